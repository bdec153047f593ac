package tokenize

import (
	"slices"
	"strings"

	"chirograph/internal/document"
)

// build lays the lines out as tokens, flow by flow.
func (s *Stream) build(corrections []Correction) {
	const bytesPerToken = 5
	size := 0
	for l := range s.allLines {
		size += len(l.Text) + 1
	}
	s.Tokens, s.Keys = make([]Token, 0, len(s.Lines)+size/bytesPerToken), make([]uint64, 0, len(s.Lines)+size/bytesPerToken)

	var text strings.Builder
	text.Grow(size)
	add := func(lines []*Line) Span {
		lo := len(s.Tokens)
		var previous *Line
		for _, l := range lines {
			l.start, l.Tabbed = text.Len(), strings.Contains(l.Text, "\t") || strings.Contains(l.Text, "   ")
			text.WriteString(l.Wording())
			l.end = text.Len()
			text.WriteByte('\n')
			s.Text = text.String()
			s.addLine(l, previous)
			previous = l
		}
		return Span{lo, len(s.Tokens)}
	}
	body, flows := s.groupFlows()
	s.Body = add(body)
	for _, f := range s.Flows {
		f.Span = add(f.Lines)
	}
	for _, c := range corrections {
		if f := flows[c.Flow]; c.Action == Cut && c.Marker != "" && f != nil {
			f.Marker = c.Marker
		}
	}
	s.endParagraphs()
	s.placeFlows()
	s.placeUnits()
	s.listColumns()
}

func (s *Stream) endParagraphs() {
	end := len(s.Tokens)
	for at := end - 1; at >= 0; {
		l := s.LineOf(at)
		if l.paragraphEnd, at = end, l.Tokens.Lo-1; s.StartsParagraph(l.Tokens.Lo) {
			end = l.Tokens.Lo
		}
	}
}

func (s *Stream) listColumns() {
	s.Columns = map[int][]float32{}
	for l := range s.allLines {
		if !l.InTable() {
			continue
		}
		if at, known := slices.BinarySearch(s.Columns[l.Cell.Table], l.Cell.Columns.Left); !known {
			s.Columns[l.Cell.Table] = slices.Insert(s.Columns[l.Cell.Table], at, l.Cell.Columns.Left)
		}
	}
}

func (s *Stream) groupFlows() (body []*Line, flows map[document.Flow]*Flow) {
	body, flows = make([]*Line, 0, len(s.Lines)), map[document.Flow]*Flow{}
	for l := range s.allLines {
		switch {
		case l.InBody():
			body = append(body, l)
		case l.Flow.Kind == droppedFlow:
		case flows[l.Flow] == nil:
			flows[l.Flow] = &Flow{Flow: l.Flow, Index: len(s.Flows), Lines: []*Line{l}}
			s.Flows = append(s.Flows, flows[l.Flow])
		default:
			flows[l.Flow].Lines = append(flows[l.Flow].Lines, l)
		}
	}
	return body, flows
}

// placeFlows finds each flow's place in the body. A note's is where it is first cited.
func (s *Stream) placeFlows() {
	at := 0
	for l := range s.allLines {
		if l.Anchor = at; l.InBody() {
			at = l.Tokens.Hi
		}
	}
	notes := map[int]*Flow{}
	for _, f := range s.Flows {
		if f.Anchor = f.Lines[0].Anchor; f.Kind == document.Note {
			notes[f.ID] = f
		}
	}
	for l := range s.allLines {
		for _, c := range l.Citations {
			note := notes[c.Note]
			if note == nil || l.Flow.Kind == droppedFlow {
				continue
			}
			cited := &Citation{At: s.TokenAt(l, c.Offset), Marker: c.Marker, Note: note, Line: l, Offset: c.Offset}
			if s.Citations = append(s.Citations, cited); note.Cited == nil {
				if note.Cited, note.Anchor = cited, l.Anchor; l.InBody() {
					note.Anchor = cited.At
				}
			}
		}
	}
	slices.SortStableFunc(s.Citations, func(a, b *Citation) int { return a.At - b.At })
}
