package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const longestLabel = 12

// isLabel reports whether text looks like the number or bullet of a list item: 7, 7.2, A.1, (iv), b) or one sign.
func isLabel(text string) bool {
	if text == "" || len(text) > longestLabel {
		return false
	}
	if r, n := utf8.DecodeRuneInString(text); n == len(text) {
		return !unicode.IsLetter(r) || r == 'o'
	}
	core := strings.TrimRight(text, ".)）]、")
	closed := len(core) < len(text)
	if closed {
		core = strings.TrimLeft(core, "(（[")
	}
	if first, rest, dotted := strings.Cut(core, "."); dotted {
		return (isShortNumber(first) || len(first) == 1 && first[0]-'A' < 26) && areShortNumbers(rest)
	}
	return isShortNumber(core) || closed && isLettering(core)
}

func isShortNumber(text string) bool {
	return text != "" && len(text) <= 3 && strings.Trim(text, "0123456789") == ""
}

func areShortNumbers(dotted string) bool {
	for part := range strings.SplitSeq(dotted, ".") {
		if !isShortNumber(part) {
			return false
		}
	}
	return true
}

// isLettering reports whether text counts in letters: b, bb or iv.
func isLettering(text string) bool {
	r, n := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(r) && (n == len(text) || text[:n] == text[n:] || strings.Trim(text, "ivxlIVXL") == "")
}

func (l *line) isLabel() bool { return len(l.segments) == 1 && isLabel(l.first().text) }

const (
	bullets = "•▪◦❖➢➔⇨" + Unknown
	// choiceMarks are bullets too, but on a form it matters whether they are filled.
	choiceMarks = "●○■□◆◇"
)

// signLength returns how many bytes one of the signs, or a symbol font's own, takes at the start of text with the space after it.
func signLength(text, signs string) int {
	if text == "" || text[0] < utf8.RuneSelf {
		return 0
	}
	r, n := utf8.DecodeRuneInString(text)
	rest := strings.TrimLeft(text[n:], " \t")
	symbol := unicode.Is(unicode.Co, r) || strings.ContainsRune(signs, r)
	// A sign with nothing after it may be a cell's value.
	if !symbol || rest == "" || len(rest) == len(text)-n {
		return 0
	}
	return len(text) - len(rest)
}
