package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsOneTerm reports whether text is one character or one number, and so needs no brackets in an equation on one line. "bc" does: a/(bc) is not a/b·c.
func IsOneTerm(text string) bool {
	return utf8.RuneCountInString(text) <= 1 || !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) && r != '.' && r != ',' })
}
