package tokenize

import (
	"regexp"
	"strings"

	"chirograph/internal/document"
)

var underlinedSigns = map[string]string{"<": "≤", ">": "≥", "+": "±", "=": "≡"}

var bound = regexp.MustCompile(`^[<>] ?[\d.,]+ ?%?$`)

// spellOutUnderlined writes a sign that is underlined by itself, or a < or > with only its number, as the sign that it then shows.
func (s *Stream) spellOutUnderlined() {
	const underlined = document.Underlined | document.Ruled
	for l := range s.allLines {
		var changes []replacement
		for i, sp := range l.Spans {
			if sp.Marks&underlined == 0 {
				continue
			}
			text := l.Text[sp.Start:sp.End]
			sign := strings.TrimSpace(text)
			if bound.MatchString(sign) {
				sign = sign[:1]
			}
			before := i > 0 && l.Spans[i-1].Marks&underlined != 0 && strings.TrimSpace(l.Text[l.Spans[i-1].End:sp.Start]) == ""
			after := i+1 < len(l.Spans) && l.Spans[i+1].Marks&underlined != 0 && strings.TrimSpace(l.Text[sp.End:l.Spans[i+1].Start]) == ""
			if shown := underlinedSigns[sign]; shown != "" && !before && !after {
				at := sp.Start + strings.Index(text, sign)
				changes = append(changes, replacement{at, at + len(sign), shown})
			}
		}
		s.rewrite("underlined_sign", l, changes)
	}
}
