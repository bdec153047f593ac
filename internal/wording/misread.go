package wording

import (
	"strings"
	"unicode"
)

// lookAlikes are the letters and figures that OCR takes for each other, in lower case.
var lookAlikes = strings.NewReplacer("rn", "m", "vv", "w", "1", "l", "i", "l", "|", "l", "!", "l", "0", "o", "5", "s")

// MayBeMisread reports whether two texts differ only as OCR often slips: in stops, spaces and case,
// or as "l" does from "1" and "rn" from "m". One figure for another is no such slip, nor a sign such as "%" or "$".
func MayBeMisread(a, b string) bool {
	outline := func(text string) string {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune(" \t\n.,:;'\"‘’“”`-–—_()[]{}·•*°~", r) {
				return -1
			}
			return r
		}, lookAlikes.Replace(strings.ToLower(text)))
	}
	return outline(a) == outline(b)
}

// IsNearly reports whether two texts have the same figures, are as long but for one letter, and differ in
// no more than one letter and one more in every six: "employce" is nearly "employee", and "unlawful" is not nearly "lawful".
func IsNearly(a, b string) bool {
	const longest = 300
	figures := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), " ")
	}
	x, y := []rune(Squeeze(a)), []rune(Squeeze(b))
	if figures(a) != figures(b) || max(len(x)-len(y), len(y)-len(x)) > 1 || min(len(x), len(y)) == 0 || len(x) > longest {
		return false
	}
	return editDistance(x, y) <= min(1+len(x)/6, 3)
}

func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
