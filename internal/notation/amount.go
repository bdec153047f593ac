package notation

import (
	"strings"
	"unicode"
)

// IsAmount reports whether a cell's text is mostly figures, as "EUR 1,500" is, and not a year, which may head a column.
func IsAmount(text string) bool {
	digits, letters := 0, 0
	for _, r := range text {
		if unicode.IsDigit(r) {
			digits++
		} else if unicode.IsLetter(r) {
			letters++
		}
	}
	isYear := digits >= 4 && (strings.Contains(text, "20") || strings.Contains(text, "19")) && !strings.ContainsAny(text, ",$€£")
	return digits > 0 && digits >= letters && !isYear
}
