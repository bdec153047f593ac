package tokenize

import "chirograph/internal/document"

// Filled is what the other side has on one of this side's blanks.
type Filled struct {
	// Value is empty for a picture or ink.
	Value string
	// Follows: it goes on from the words before it, and not into those after it.
	Follows bool
}

// placeFills notes each fill under the token after it.
func (s *Stream) placeFills(corrections []Correction) {
	for _, c := range corrections {
		if c.Action != Fill {
			continue
		}
		if s.Fills == nil {
			s.Fills = map[int][]Filled{}
		}
		at := s.TokenAtPlace(document.Place{Line: c.Line, Offset: c.Start})
		s.Fills[at] = append(s.Fills[at], Filled{c.Marker, at > s.Lines[c.Line].Tokens.Lo || at >= s.Body.Hi})
	}
}
