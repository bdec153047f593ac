package tokenize

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// Correction overrules a guess about one line. The reconcile stage makes them, and Read applies them.
type Correction struct {
	// Rule names the rule that found the evidence.
	Rule string
	// Aside is what a dropped line is listed under, if not under Rule.
	Aside  string
	Action Action
	// Line is an index of the document's lines. Start and End are offsets in its text as read.
	Line, Start, End int
	Flow             document.Flow
	// Marker is a note's number or sign, and Label the label to confirm.
	Marker string
	Label  notation.Label
}

// Action says what a correction does to its line.
type Action uint8

// The actions.
const (
	// Move puts the line into Flow.
	Move Action = iota
	// Drop sets the line aside.
	Drop
	// Omit takes out a line that is reported in another way.
	Omit
	// Cut takes out the text from Start to End. At the head of a note, that is its Marker.
	Cut
	// Cite takes out the text from Start to End, and cites the note Flow there.
	Cite
	// ConfirmLabel reads the start of the line as Label, and SpellLabel reads its label as wording.
	ConfirmLabel
	SpellLabel
	// Fill takes out the placeholder from Start to End, if there is one, and notes that the other side has the value Marker there.
	Fill
)

// cutMarkers goes first, while the offsets of the lines are still those of the document.
func (s *Stream) cutMarkers(corrections []Correction) {
	cuts := map[*Line][]replacement{}
	for _, c := range corrections {
		l := &s.Lines[c.Line]
		if c.Action == Cut || c.Action == Cite || c.Action == Fill && c.Start < c.End {
			cuts[l] = append(cuts[l], replacement{c.Start, c.End, ""})
		}
		if c.Action == Cite {
			l.Citations = append(slices.Clip(l.Citations), document.Citation{Offset: c.Start, Note: c.Flow.ID, Marker: c.Marker})
		}
	}
	for l, own := range cuts {
		slices.SortFunc(own, func(a, b replacement) int { return a.start - b.start })
		l.replace(slices.CompactFunc(own, func(a, b replacement) bool { return a.start < b.end && b.start < a.end })...)
	}
}

func (s *Stream) moveLines(corrections []Correction) {
	for _, c := range corrections {
		s.Fired[c.Rule]++
		switch l := &s.Lines[c.Line]; c.Action {
		case Move:
			l.Flow, l.Settled = c.Flow, true
		case Omit:
			l.Flow.Kind = droppedFlow
		case Drop:
			l.Flow.Kind = droppedFlow
			s.SetAside = append(s.SetAside, document.SetAside{Rule: cmp.Or(c.Aside, c.Rule), Text: strings.TrimSpace(l.Text)})
		}
	}
}
