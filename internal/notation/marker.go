package notation

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var raisedMarker = regexp.MustCompile(`[\[(]?(\d{1,3}|[*∗†‡§¶]{1,4}|[a-zA-Z]{1,4})[\])]?`)

// Marker is a note's number or sign. Start and End bound it with its brackets.
type Marker struct {
	Sign       string
	Start, End int
}

// FindMarkers gives the first so many markers that raised text could hold, as "1, (b)" does two.
func FindMarkers(raised string, most int) []Marker {
	var markers []Marker
	for _, at := range raisedMarker.FindAllStringSubmatchIndex(raised, most) {
		markers = append(markers, Marker{raised[at[2]:at[3]], at[0], at[1]})
	}
	return markers
}

var noteMarker = regexp.MustCompile(`^\s*(?:\[\^?(\w{1,4})\]:?|([⁰¹²³⁴-⁹]+)|([*∗†‡]+)|\(?(\d{1,3}|[ivx]{1,5})[.)]?(?:\s|$))`)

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
