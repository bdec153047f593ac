package compare

import (
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// pen writes the tokens of both sides into the paragraphs of one redline.
type pen struct {
	*comparison
	// lead is the side whose paragraphs and spelling are followed where the sides agree.
	lead       *side
	hands      [2]hand
	paragraphs []draft
	// text is that of the last run, until another starts.
	text strings.Builder
	// afterEdit: the last word written is not on both sides.
	afterEdit bool
	// marker is the note whose marker is being written, or 0.
	marker int
}

// hand is what the pen knows of one side.
type hand struct {
	op redline.Op
	// citations and boxes are keyed by the token that they follow, and that they stand before.
	citations map[int][]*citation
	boxes     map[int][]*passage
	// ledIn is the token whose break and label were written last.
	ledIn int
}

// draft is a paragraph with the first line that each side has in it.
type draft struct {
	redline.Paragraph
	lines [2]*line
}

// absent stands for the token of a side that has none at a place.
const absent = -1

func newPen(c *comparison) *pen {
	w := &pen{comparison: c, lead: c.candidate}
	if c.candidate.doc.Traits.LaidOut && !c.base.doc.Traits.LaidOut {
		w.lead = c.base
	}
	for i, s := range c.sides() {
		h := hand{op: redline.Deleted + redline.Op(i), citations: map[int][]*citation{}, boxes: map[int][]*passage{}, ledIn: absent}
		for _, cited := range s.citations {
			h.citations[cited.at-1] = append(h.citations[cited.at-1], cited)
		}
		w.hands[i] = h
	}
	return w
}

func (s *side) number() int {
	if s.isBase {
		return 0
	}
	return 1
}

func (w *pen) of(s *side) *hand { return &w.hands[s.number()] }

// writeKept writes words that both sides have.
func (w *pen) writeKept(p pair) {
	own := p.on(w.lead)
	if w.lead.has(own.lo, paging) {
		return
	}
	w.writeLeadIn([2]int{p.base.lo, p.candidate.lo}, unreported)
	w.write(redline.Kept, w.display(w.lead, own), w.lead.tokens[own.lo].marks, style{})
	w.afterEdit = false
	for _, s := range w.sides() {
		w.noteLine(s, p.on(s).lo)
		for _, cited := range w.of(s).citations[p.on(s).hi-1] {
			if theirs := cited.note.partner; theirs == nil || theirs.cited != nil && (cited.partner == nil || cited.partner.at != p.on(s.other).hi) {
				w.writeCitation(w.of(s).op, s, cited, unreported)
			} else if s == w.lead || theirs.cited == nil {
				w.writeCitation(redline.Kept, s, cited, style{})
			}
		}
	}
}

// writeSpan writes words that one side has.
func (w *pen) writeSpan(s *side, sp span, look style) {
	h := w.of(s)
	for at := sp.lo; at < sp.hi; at++ {
		if s.has(at, paging) {
			continue
		}
		tokens := [2]int{absent, absent}
		tokens[s.number()] = at
		w.writeLeadIn(tokens, look)
		w.write(h.op, w.shownWord(s, at), s.tokens[at].marks, look)
		w.noteLine(s, at)
		for _, cited := range h.citations[at] {
			w.writeCitation(h.op, s, cited, look)
		}
		w.afterEdit = true
	}
}

func (w *pen) writeCitation(op redline.Op, s *side, cited *citation, look style) {
	w.marker = s.noteNumber(cited.note)
	w.write(op, cited.marker, document.Raised, look)
	w.marker = 0
}

// writeNoteMarker starts a note with the leading side's marker, or with that of the only side.
func (w *pen) writeNoteMarker(tokens [2]int, look style) {
	s, op := w.lead, redline.Kept
	if missing := slices.Index(tokens[:], absent); missing >= 0 {
		s = w.sides()[1-missing]
		op = w.of(s).op
	} else {
		look = style{}
	}
	if at := tokens[s.number()]; s.lineOf(at).flow.Kind == document.Note {
		w.marker = s.noteNumber(s.flowHolding(at))
		w.write(op, s.noteMarkerAt(at), 0, look)
		w.marker = 0
	}
}

// writeLeadIn writes what comes before a token of each side: a space or a paragraph's start, a note's marker, labels.
func (w *pen) writeLeadIn(tokens [2]int, look style) {
	var breaks [2]bool
	var spaces [2]string
	for i, s := range w.sides() {
		if tokens[i] == w.hands[i].ledIn {
			tokens[i] = absent
		}
		if at := tokens[i]; at != absent {
			if breaks[i], spaces[i] = s.startsShownLine(at), s.shownSpace(at); breaks[i] && s.body.holds(at) {
				w.writeBoxes(s, at)
			}
		}
	}
	if lead := w.lead.number(); !slices.Contains(tokens[:], absent) && !w.afterEdit && !w.spacingIsKnown() {
		breaks[1-lead], spaces[1-lead] = breaks[lead], spaces[lead]
	}
	switch {
	case breaks[0] && breaks[1]:
		w.startParagraph(redline.Kept)
	case breaks[0] || breaks[1]:
		breaking := slices.Index(breaks[:], true)
		w.write(w.hands[1-breaking].op, spaces[1-breaking], 0, look)
		w.startParagraph(w.hands[breaking].op)
	default:
		w.writeEither(spaces, w.marksBetween(tokens), [2]style{look, look})
	}
	if breaks[0] || breaks[1] {
		w.writeNoteMarker(tokens, look)
		w.writeLabels(tokens, look)
	}
	for i, at := range tokens {
		if at != absent {
			w.hands[i].ledIn = at
		}
	}
}

// startsShownLine also counts the line breaks that are not mere wrapping: a word processor's, and those between contents entries.
func (s *side) startsShownLine(at int) bool {
	traits := s.doc.Traits
	return s.startsParagraph(at) || s.startsLine(at) && !traits.LaidOut && (!traits.Typed || s.lineOf(at).flow.Kind == contentsFlow)
}

// marksBetween gives the emphasis that runs through the space before a token.
func (w *pen) marksBetween(tokens [2]int) document.Mark {
	s := w.lead
	if tokens[s.number()] == absent {
		s = s.other
	}
	if at := tokens[s.number()]; at > 0 {
		return s.tokens[at].marks & s.tokens[at-1].marks
	}
	return 0
}

func (w *pen) writeLabels(tokens [2]int, look style) {
	var labels [2]string
	looks := [2]style{unreported, unreported}
	numbered := false
	for i, s := range w.sides() {
		at := tokens[i]
		if at == absent {
			continue
		}
		if tokens[1-i] == absent {
			looks[i] = look
		}
		for _, u := range s.unitsIn(at, at) {
			if u.spelled || s.lines[u.line].flow != s.lineOf(at).flow {
				continue
			}
			labels[i], numbered = labels[i]+u.shown()+" ", numbered || u.Numbered()
			w.paragraphs[len(w.paragraphs)-1].Depth = u.depth()
			for _, labelled := range []*unit{u, u.partner} {
				if labelled != nil && labelled.finding != nil && labelled.finding.change != 0 {
					looks[i] = style{labelled.finding.class, labelled.finding.change}
				}
			}
		}
	}
	if lead := w.lead.number(); !numbered && !slices.Contains(tokens[:], absent) {
		labels[1-lead] = labels[lead]
	}
	w.writeEither(labels, 0, looks)
}

// noteMarkerAt gives the marker of the note that starts at a token, if one does.
func (s *side) noteMarkerAt(at int) string {
	i, found := slices.BinarySearchFunc(s.flows, at, func(f *flow, at int) int { return f.lo - at })
	if !found || s.flows[i].cited == nil {
		return ""
	}
	return transpose(s.flows[i].cited.marker, digits, raisedDigits) + " "
}

func (u *unit) shown() string {
	if !u.Numbered() && choices[u.Text] == "" {
		return "•"
	}
	return u.Text
}

func (u *unit) depth() int {
	if u.parent == nil {
		return 0
	}
	return 1 + u.parent.depth()
}

// writeEither writes the base's and the candidate's text, once if they are the same.
func (w *pen) writeEither(texts [2]string, marks document.Mark, looks [2]style) {
	if texts[0] == texts[1] {
		w.write(redline.Kept, texts[0], marks, style{})
		return
	}
	for i, text := range texts {
		w.write(w.hands[i].op, text, marks, looks[i])
	}
}

func (w *pen) write(op redline.Op, text string, marks document.Mark, look style) {
	if text == "" {
		return
	}
	if len(w.paragraphs) == 0 {
		w.startParagraph(redline.Kept)
	}
	run := redline.Run{Op: op, Marks: marks & (document.Emphasis | document.Raised | document.Lowered), Class: look.class, Change: look.change, Note: w.marker}
	if first := firstRune(text); isRaised(first) || isLowered(first) {
		run.Marks &= document.Emphasis
	}
	if p := &w.paragraphs[len(w.paragraphs)-1]; len(p.Runs) == 0 || p.Runs[len(p.Runs)-1] != run {
		w.closeRun()
		p.Runs = append(p.Runs, run)
	}
	w.text.WriteString(text)
}

func (w *pen) closeRun() {
	if w.text.Len() > 0 {
		runs := w.paragraphs[len(w.paragraphs)-1].Runs
		runs[len(runs)-1].Text = w.text.String()
		w.text.Reset()
	}
}

// startParagraph ends the last paragraph, for one side or both.
func (w *pen) startParagraph(end redline.Op) {
	if n := len(w.paragraphs); n > 0 {
		w.closeRun()
		w.paragraphs[n-1].End = end
	}
	w.paragraphs = append(w.paragraphs, draft{})
}

// noteLine lets the first word that a side has in a paragraph say what kind of paragraph it is.
func (w *pen) noteLine(s *side, at int) {
	p := &w.paragraphs[len(w.paragraphs)-1]
	if p.lines[s.number()] != nil {
		return
	}
	l := s.lineOf(at)
	if p.lines[s.number()] = l; l.Page != 0 && (p.Page == 0 || !s.isBase) {
		p.Page = l.Page
	}
	if s == w.lead || p.lines[w.lead.number()] == nil {
		cl := s.clauseStarting(at)
		p.Heading = l.Heading > 0 || l.inBody() && cl != nil && !cl.heading.empty() && s.startsLine(cl.heading.hi)
		if p.Flow = l.flow.Kind; p.Flow == contentsFlow {
			p.Flow = document.Body
		}
		if p.Note = 0; p.Flow == document.Note {
			p.Note = s.noteNumber(s.flowHolding(at))
		}
	}
}

// finish gives a paragraph that one side has whole its own end, as a word processor does, and lays out the tables.
func (w *pen) finish() redline.Document {
	w.closeRun()
	for i := range slices.Backward(w.paragraphs) {
		p := &w.paragraphs[i]
		if len(p.Runs) == 0 || p.Runs[0].Op == redline.Kept || slices.ContainsFunc(p.Runs, func(r redline.Run) bool { return r.Op != p.Runs[0].Op }) {
			continue
		}
		if op := p.Runs[0].Op; p.End != op {
			if p.End = op; i > 0 && w.paragraphs[i-1].End == op {
				w.paragraphs[i-1].End = redline.Kept
			}
		}
	}
	w.layOutTables()
	return redline.Document{Paragraphs: mapped(w.paragraphs, func(d draft) redline.Paragraph { return d.Paragraph })}
}
