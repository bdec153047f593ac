package notation

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var noteMarker = regexp.MustCompile(`^\s*(?:\[\^?(\w{1,4})\]:?|([⁰¹²³⁴-⁹]+)|([*†‡]+)|\(?(\d{1,3}|[ivx]{1,5})[.)]?(?:\s|$))`)

// LeadingMarker reads the number or sign that a note starts with, such as "[3]", "³", "†" or the 3 of "3See above".
func LeadingMarker(note string) (marker string, end int) {
	if found := noteMarker.FindStringSubmatch(note); found != nil {
		return norm.NFKC.String(strings.Join(found[1:], "")), len(found[0])
	}
	rest := strings.TrimLeft(note, "0123456789")
	if next, _ := utf8.DecodeRuneInString(rest); len(note)-len(rest) <= 2 && unicode.In(next, unicode.Lu, unicode.Lo) {
		return note[:len(note)-len(rest)], len(note) - len(rest)
	}
	return "", 0
}
