package compose

import (
	"cmp"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/notation"
	"chirograph/internal/redline"
	"chirograph/internal/wording"
)

// writeKept writes words that both sides have.
func (m *merger) writeKept(p align.Pair) {
	own := p.On(m.lead)
	if m.lead.IsPaging(own.Lo) {
		return
	}
	m.writeLeadIn([2]int{p.Base.Lo, p.Candidate.Lo}, unreported)
	m.writeBlanksBefore(redline.Kept, m.lead, own.Lo, unreported)
	m.writeFills(p.Base.Lo, false)
	m.write(redline.Kept, m.display(m.lead, own), m.lead.Tokens[own.Lo].Marks, unreported)
	m.writeFills(p.Base.Hi, true)
	m.afterEdit = false
	for _, s := range m.Sides() {
		m.describeParagraph(s, p.On(s).Lo)
		for _, cited := range m.of(s).citations[p.On(s).Hi-1] {
			if theirs, there := s.FlowPartner(cited.Note), s.CitationPartner(cited); theirs == nil || theirs.Cited != nil && (there == nil || there.At != p.On(s.Other).Hi) {
				m.writeCitation(m.of(s).op, s, cited, unreported)
			} else if s == m.lead || theirs.Cited == nil {
				m.writeCitation(redline.Kept, s, cited, unreported)
			}
		}
	}
	// A blank that only the base has stays, as it does under a value or where a page draws it.
	if s := m.Base; len(s.LineOf(p.Base.Hi-1).Blanks) > 0 && len(m.lead.LineOf(own.Hi-1).Blanks) == 0 {
		m.writeBlanksAfter(redline.Kept, s, p.Base.Hi-1, unreported)
	} else {
		m.writeBlanksAfter(redline.Kept, m.lead, own.Hi-1, unreported)
	}
}

// writeFills writes the values that stand before one of the base's tokens: those that follow the words before, or the others.
func (m *merger) writeFills(at int, following bool) {
	for _, filled := range m.Base.Fills[at] {
		switch {
		case filled.Value == "" || filled.Follows != following:
		case following:
			m.write(redline.Inserted, " "+filled.Value, 0, unreported)
		default:
			m.write(redline.Inserted, filled.Value+" ", 0, unreported)
		}
	}
}

// writeSpan writes words that one side has.
func (m *merger) writeSpan(s *align.Side, sp tokenize.Span, change int, replaced bool) {
	h := m.of(s)
	for at := sp.Lo; at < sp.Hi; at++ {
		if s.IsPaging(at) {
			continue
		}
		tokens := [2]int{absent, absent}
		tokens[s.Index] = at
		m.writeLeadIn(tokens, change)
		m.writeBlanksBefore(h.op, s, at, change)
		m.write(h.op, m.shownWord(s, at), s.Tokens[at].Marks, change)
		m.describeParagraph(s, at)
		for _, cited := range h.citations[at] {
			m.writeCitation(h.op, s, cited, change)
		}
		// A blank after words that are replaced is both sides', and is written once.
		if !replaced || at < sp.Hi-1 {
			m.writeBlanksAfter(h.op, s, at, change)
		}
		m.afterEdit = true
	}
}

func (m *merger) writeCitation(op redline.Op, s *align.Side, cited *tokenize.Citation, change int) {
	m.marker = noteNumber(s, cited.Note)
	m.write(op, cited.Marker, document.Raised, change)
	m.marker = 0
}

// writeNoteMarker starts a note with the leading side's marker, or with that of the only side.
func (m *merger) writeNoteMarker(tokens [2]int, change int) {
	s, op := m.lead, redline.Kept
	if missing := slices.Index(tokens[:], absent); missing >= 0 {
		s = m.Sides()[1-missing]
		op = m.of(s).op
	} else {
		change = unreported
	}
	if at := tokens[s.Index]; s.LineOf(at).Flow.Kind == document.Note {
		m.marker = noteNumber(s, s.FlowOf(at))
		m.write(op, noteMarkerAt(s, at), 0, change)
		m.marker = 0
	}
}

// writeLeadIn writes what comes before a token of each side: a space or a paragraph's start, a note's marker, labels.
func (m *merger) writeLeadIn(tokens [2]int, change int) {
	var breaks [2]bool
	var spaces [2]string
	for i, s := range m.Sides() {
		if tokens[i] == m.states[i].ledIn {
			tokens[i] = absent
		}
		if at := tokens[i]; at != absent {
			if breaks[i], spaces[i] = startsShownLine(s, at), shownSpace(s, at); breaks[i] && s.Body.Holds(at) {
				m.writeBoxes(s, at)
			}
		}
	}
	if lead := m.lead.Index; !slices.Contains(tokens[:], absent) && !m.afterEdit && (m.Base.Doc.Traits.LaidOut || m.Candidate.Doc.Traits.LaidOut) {
		breaks[1-lead], spaces[1-lead] = breaks[lead], spaces[lead]
	}
	switch {
	case breaks[0] && breaks[1]:
		m.startParagraph(redline.Kept)
	case breaks[0] || breaks[1]:
		breaking := slices.Index(breaks[:], true)
		m.write(m.states[1-breaking].op, spaces[1-breaking], 0, change)
		m.startParagraph(m.states[breaking].op)
	default:
		m.writeEither(spaces, m.marksBetween(tokens), [2]int{change, change})
	}
	if breaks[0] || breaks[1] {
		m.writeNoteMarker(tokens, change)
		m.writeLabels(tokens, change)
	}
	for i, at := range tokens {
		if at != absent {
			m.states[i].ledIn = at
		}
	}
}

// startsShownLine also counts the line breaks that are not mere wrapping: a word processor's, and those between contents entries.
func startsShownLine(s *align.Side, at int) bool {
	traits := s.Doc.Traits
	return s.StartsParagraph(at) || s.StartsLine(at) && !traits.LaidOut && (!traits.Typed || s.LineOf(at).Flow.Kind == tokenize.Contents)
}

// marksBetween gives the emphasis that runs through the space before a token.
func (m *merger) marksBetween(tokens [2]int) document.Mark {
	s := m.lead
	if tokens[s.Index] == absent {
		s = s.Other
	}
	if at := tokens[s.Index]; at > 0 {
		return s.Tokens[at].Marks & s.Tokens[at-1].Marks
	}
	return 0
}

func (m *merger) writeLabels(tokens [2]int, change int) {
	var labels [2]string
	changes := [2]int{unreported, unreported}
	numbered := false
	for i, s := range m.Sides() {
		at := tokens[i]
		if at == absent {
			continue
		}
		if tokens[1-i] == absent {
			changes[i] = change
		}
		for _, u := range s.UnitsIn(at, at) {
			if u.Spelled || u.Line.Flow != s.LineOf(at).Flow {
				continue
			}
			labels[i], numbered = labels[i]+shownLabel(u)+" ", numbered || u.Numbered()
			m.paragraphs[len(m.paragraphs)-1].Depth = depthOf(u)
			changes[i] = cmp.Or(m.labels[u], m.labels[s.UnitPartner(u)], changes[i])
		}
	}
	if lead := m.lead.Index; !numbered && !slices.Contains(tokens[:], absent) {
		labels[1-lead] = labels[lead]
	}
	m.writeEither(labels, 0, changes)
}

// noteMarkerAt gives the marker of the note that starts at a token, if one does.
func noteMarkerAt(s *align.Side, at int) string {
	note := s.FlowOf(at)
	if note.Lo != at || note.Cited == nil {
		return ""
	}
	return wording.Transpose(note.Cited.Marker, wording.Digits, wording.RaisedDigits) + " "
}

func shownLabel(u *tokenize.Unit) string {
	if !u.Numbered() && notation.Choice(u.Text) == "" {
		return "•"
	}
	return u.Text
}

func depthOf(u *tokenize.Unit) int {
	if u.Parent == nil {
		return 0
	}
	return 1 + depthOf(u.Parent)
}

// writeEither writes the base's and the candidate's text, once if they are the same.
func (m *merger) writeEither(texts [2]string, marks document.Mark, changes [2]int) {
	if texts[0] == texts[1] {
		m.write(redline.Kept, texts[0], marks, unreported)
		return
	}
	for i, text := range texts {
		m.write(m.states[i].op, text, marks, changes[i])
	}
}

func (m *merger) write(op redline.Op, text string, marks document.Mark, change int) {
	if text == "" {
		return
	}
	if len(m.paragraphs) == 0 {
		m.startParagraph(redline.Kept)
	}
	run := redline.Run{Op: op, Marks: marks & (document.Emphasis | document.Raised | document.Lowered), Change: change, Note: m.marker}
	if first := wording.FirstRune(text); wording.IsRaised(first) || wording.IsLowered(first) {
		run.Marks &= document.Emphasis
	}
	if p := &m.paragraphs[len(m.paragraphs)-1]; len(p.Runs) == 0 || p.Runs[len(p.Runs)-1] != run {
		m.closeRun()
		p.Runs = append(p.Runs, run)
	}
	m.text.WriteString(text)
}

func (m *merger) closeRun() {
	if m.text.Len() > 0 {
		runs := m.paragraphs[len(m.paragraphs)-1].Runs
		runs[len(runs)-1].Text = m.text.String()
		m.text.Reset()
	}
}

// startParagraph ends the last paragraph, for one side or both.
func (m *merger) startParagraph(end redline.Op) {
	if n := len(m.paragraphs); n > 0 {
		m.closeRun()
		m.paragraphs[n-1].End = end
	}
	m.paragraphs = append(m.paragraphs, paragraph{})
}

// describeParagraph lets the first word that a side has in a paragraph say what kind of paragraph it is.
func (m *merger) describeParagraph(s *align.Side, at int) {
	p := &m.paragraphs[len(m.paragraphs)-1]
	if p.lines[s.Index] != nil {
		return
	}
	l := s.LineOf(at)
	if p.lines[s.Index] = l; l.Page != 0 && (p.Page == 0 || !s.IsBase()) {
		p.Page = l.Page
	}
	if s == m.lead || p.lines[m.lead.Index] == nil {
		cl := s.ClauseStarting(at)
		p.Heading = l.Heading > 0 || l.InBody() && cl != nil && !cl.Heading.Empty() && s.StartsLine(cl.Heading.Hi)
		if p.Flow = l.Flow.Kind; p.Flow == tokenize.Contents {
			p.Flow = document.Body
		}
		if p.Note = 0; p.Flow == document.Note {
			p.Note = noteNumber(s, s.FlowOf(at))
		}
	}
}

// finish gives a paragraph that one side has whole its own end, as a word processor does, and lays out the tables.
func (m *merger) finish() redline.Document {
	m.closeRun()
	for i := range slices.Backward(m.paragraphs) {
		p := &m.paragraphs[i]
		if len(p.Runs) == 0 || p.Runs[0].Op == redline.Kept || slices.ContainsFunc(p.Runs, func(r redline.Run) bool { return r.Op != p.Runs[0].Op }) {
			continue
		}
		if op := p.Runs[0].Op; p.End != op {
			if p.End = op; i > 0 && m.paragraphs[i-1].End == op {
				m.paragraphs[i-1].End = redline.Kept
			}
		}
	}
	m.layOutTables()
	return redline.Document{Paragraphs: each.Map(m.paragraphs, func(d paragraph) redline.Paragraph { return d.Paragraph })}
}

// noteNumber is shared by a note and its counterpart.
func noteNumber(s *align.Side, note *tokenize.Flow) int {
	if theirs := s.FlowPartner(note); !s.IsBase() && theirs != nil {
		s, note = s.Other, theirs
	}
	return 2*note.Lo + s.Index + 1
}
