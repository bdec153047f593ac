package wording

import "strings"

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
