package trackchanges

import (
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/redline"
	"chirograph/internal/wording"
)

// atom is a word, a space, a line break or a citation: the least that is tracked.
type atom struct {
	// text is "\n" for a line break, and "" for a citation of the flow note.
	text string
	note int
	// index is its line's in the document. A break belongs to the line after it.
	index, start, end int
	marks             document.Mark
	link              string
	// ends says that a line ends here, if only for want of room.
	ends bool
}

func (a atom) isSpace() bool { return a.text != "" && strings.TrimSpace(a.text) == "" }

// isFiller reports whether it is a space or a blank, which formats draw in their own ways.
func (a atom) isFiller() bool {
	return a.isSpace() || len(a.text) > 1 && strings.Trim(a.text, "_＿.…-–—") == "" && (len([]rune(a.text)) > 3 || a.text[0] == '_')
}

// segment is what one side has of one paragraph in a gap.
type segment struct {
	// first and last are indexes of the flow's lines, or -1 beyond its ends.
	first, last int
	atoms       []atom
	// seat is the other side's cell for it, if that is not its line's.
	seat *document.Cell
}

func (s segment) exists() bool { return s.first >= 0 }

func hasWording(atoms []atom) bool {
	return slices.ContainsFunc(atoms, func(a atom) bool { return !a.isFiller() })
}

// wordsOf spells atoms out so that equal wording is equal in any format.
func wordsOf(atoms []atom) string {
	var text strings.Builder
	for _, a := range atoms {
		text.WriteString(a.text)
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// segments gives a side's text between two points. The first segment ends the paragraph of from, which has
// the line -1 at the flow's start, and the last begins that of to.
func (f *flow) segments(side int, from, to redline.Point) []segment {
	lines := f.Lines[side]
	all := []segment{{first: from.Line, last: from.Line}}
	for i := max(from.Line, 0); i <= to.Line; i++ {
		if i == len(lines) {
			return append(all, segment{first: -1, last: -1})
		}
		l := &lines[i]
		start, end := l.Start, l.End
		switch s := &all[len(all)-1]; {
		case i == from.Line:
			start = from.Offset
		case l.Starts:
			all = append(all, segment{first: i, last: i})
		case l.Join != "":
			s.atoms = append(s.atoms, atom{text: l.Join, index: l.Index, ends: true})
			// A label after a line break is not the paragraph's, and so is among its words.
			if l.Label.Text != "" {
				start, _ = typedLabel(&f.document(side).Lines[l.Index], l)
			}
		}
		if i == to.Line {
			end = to.Offset
		}
		s := &all[len(all)-1]
		s.last, s.atoms = i, f.appendAtoms(s.atoms, side, l, min(start, end), end)
	}
	return all
}

func (w *writer) document(side int) *document.Document {
	if side == w.host {
		return w.doc
	}
	return w.theirs
}

// appendAtoms cuts a part of a line wherever a space starts or ends, the format changes or a note is cited.
func (w *writer) appendAtoms(atoms []atom, side int, l *redline.Line, start, end int) []atom {
	line := &w.document(side).Lines[l.Index]
	cite := func(at int) {
		for _, c := range l.Notes {
			if min(max(c.Offset, l.Start), l.End) == at {
				atoms = append(atoms, atom{note: c.Flow, index: l.Index, start: at, end: at})
			}
		}
	}
	for cite(start); start < end; cite(start) {
		a, aside := atom{index: l.Index, start: start, end: end}, false
		stopAt := func(from, to int) (within bool) {
			if from > start {
				a.end = min(a.end, from)
			} else if to > start {
				a.end, within = min(a.end, to), true
			}
			return within
		}
		first, _ := slices.BinarySearchFunc(line.Spans, start+1, func(s document.Span, at int) int { return s.End - at })
		if spans := line.Spans[first:]; len(spans) > 0 && stopAt(spans[0].Start, spans[0].End) {
			a.marks, a.link = spans[0].Marks, spans[0].Link
		}
		for _, r := range l.Aside {
			aside = stopAt(r[0], r[1]) || aside
		}
		for _, c := range l.Notes {
			stopAt(c.Offset, 0)
		}
		space := unicode.IsSpace(wording.FirstRune(line.Text[start:]))
		if length := strings.IndexFunc(line.Text[start:a.end], func(r rune) bool { return unicode.IsSpace(r) != space }); length > 0 {
			a.end = start + length
		}
		if a.text, start = line.Text[start:a.end], a.end; !aside && a.marks&(document.Hidden|document.Struck) == 0 {
			atoms = append(atoms, a)
		}
	}
	return atoms
}

// same reports whether the host's atom and the other's need no change of wording.
func (w *writer) same(ours, theirs atom) bool {
	switch {
	case ours.note != theirs.note:
		return false
	case !w.bothWord && ours.isFiller() && theirs.isFiller():
		return ours.isSpace() == theirs.isSpace()
	}
	linked := ours.link == theirs.link || theirs.link == "" && !w.theirs.Traits.Linked
	return ours.text == theirs.text && linked && (ours.marks^theirs.marks)&shifts == 0
}
