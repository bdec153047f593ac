package compare

import (
	"strings"
	"unicode"

	"chirograph/internal/document"
)

// shownWord is a token as a person would type it, whole where a line's end split it.
func (c *comparison) shownWord(s *side, at int) string {
	word := s.word(at)
	head, tail, split := strings.Cut(word, "-\n")
	if !split {
		return word
	}
	if c.compounds == nil {
		c.compounds = map[string]bool{}
		for _, s := range c.sides() {
			for i := range s.tokens {
				if word := s.word(i); len(word) > 1 && strings.Contains(word, "-") {
					c.compounds[strings.ToLower(word)] = true
				}
			}
		}
	}
	tail = strings.ReplaceAll(tail, "-\n", "")
	if c.compounds[strings.ToLower(head+"-"+tail)] || !s.doc.Traits.LaidOut || unicode.IsUpper(firstRune(tail)) && !isCapitals(head) {
		return head + "-" + tail
	}
	return head + tail
}

// shownSpace is the space before a token in running text.
func (s *side) shownSpace(at int) string {
	space := s.spaceBefore(at)
	switch {
	case at == 0:
		return ""
	case !strings.ContainsAny(space, "\n\t"):
		return space
	case !s.startsParagraph(at) && (isWide(lastRune(s.word(at-1))) || isWide(firstRune(s.word(at)))):
		return ""
	case s.doc.Traits.LaidOut && s.continuesWord(at) && isDigit(s.word(at)[0]):
		return "" // the line broke after a minus
	}
	return " "
}

func isWide(r rune) bool {
	return isUnspaced(r) || r >= '\u3000' && r <= '\u303f' || r >= '\uff00' && r <= '\uff5e'
}

// display gives a span's words on one line.
func (c *comparison) display(s *side, sp span) string {
	if raw := s.raw(sp); !strings.ContainsAny(raw, "\n\t") {
		return raw
	}
	var text strings.Builder
	for at := sp.lo; at < sp.hi; at++ {
		if at > sp.lo {
			text.WriteString(s.shownSpace(at))
		}
		text.WriteString(c.shownWord(s, at))
	}
	return text.String()
}

// context gives a few words on either side of a span, from its own paragraph where that has any.
func (c *comparison) context(s *side, sp, within span) (before, after string) {
	const reach = 6
	if sp.lo < within.lo || sp.hi > within.hi {
		return "", ""
	}
	weight := func(at int) int {
		if isUnspaced(firstRune(s.word(at))) {
			return 1
		}
		return 2
	}
	lo, hi := sp.lo, sp.hi
	for n := 0; lo > within.lo && (n < 2*reach || n < 4*reach && s.isGlued(lo)) && (!s.startsParagraph(lo) || s.isShortCell(lo)); lo-- {
		n += weight(lo - 1)
	}
	for n := 0; hi < within.hi && (n < 2*reach || n < 4*reach && s.isGlued(hi)) && (!s.startsParagraph(hi) || s.isShortCell(hi) || lo == hi); hi++ {
		n += weight(hi)
	}
	before, after = c.display(s, span{lo, sp.lo}), c.display(s, span{sp.hi, hi})
	if before != "" && sp.lo < hi {
		before += s.shownSpace(sp.lo)
	}
	if after != "" && !sp.empty() {
		after = s.shownSpace(sp.hi) + after
	}
	return before, after
}

// isGlued reports whether a token follows the one before without the space that its script would put between words.
func (s *side) isGlued(at int) bool {
	return s.spaceBefore(at) == "" && !isWide(firstRune(s.word(at))) && !isWide(firstRune(s.word(at-1)))
}

// isShortCell reports whether a token starts a cell that goes on with its row, and so needs its neighbours to be understood.
func (s *side) isShortCell(at int) bool {
	if at == 0 || at >= len(s.tokens) {
		return false
	}
	own, before := s.lineOf(at).Cell, s.lineOf(at-1).Cell
	return own.Table != 0 && own.Table == before.Table && own.Row == before.Row
}

// paragraphs gives a span's text with its labels, a paragraph or table row to a line.
func (c *comparison) paragraphs(s *side, sp span, labelFirst bool) string {
	var text strings.Builder
	for at := sp.lo; at < sp.hi; at++ {
		switch {
		case at == sp.lo:
		case s.startsParagraph(at) && s.isShortCell(at):
			text.WriteByte('\t')
		case s.startsParagraph(at):
			text.WriteByte('\n')
		default:
			text.WriteString(s.shownSpace(at))
		}
		if s.startsLine(at) && (at > sp.lo || labelFirst) {
			for _, u := range s.unitsIn(at, at) {
				if !u.spelled {
					text.WriteString(u.Text + " ")
				}
			}
		}
		text.WriteString(c.shownWord(s, at))
	}
	return text.String()
}

// ownUnit gives the clause's number, if it has one.
func (s *side) ownUnit(cl *clause) *unit {
	if cl.line < 0 {
		return nil
	}
	if u := s.lines[cl.line].unit; u != nil {
		return u
	}
	if units := s.unitsIn(cl.lo, cl.lo); len(units) > 0 && s.lines[units[0].line].inBody() {
		return units[0]
	}
	return nil
}

// title gives a clause's heading, and the same without its number.
func (c *comparison) title(s *side, cl *clause) (numbered, bare string) {
	if cl.line < 0 {
		return "Document", "Document"
	}
	bare = c.display(s, cl.heading)
	if !s.startsLine(cl.heading.hi) {
		bare = strings.TrimRight(bare, ".:")
	}
	l, u := &s.lines[cl.line], s.ownUnit(cl)
	switch {
	case u == nil || u.spelled:
		return bare, bare
	case s.doc.Traits.Typed && l.skip > 0 && cl.heading == l.tokens:
		return strings.TrimSpace(l.text), bare
	}
	return strings.TrimSpace(u.Text + " " + bare), bare
}

// clauseText gives a clause's text without its heading, or with nil the preamble's.
func (c *comparison) clauseText(s *side, cl *clause) string {
	if s.doc.Traits.Typed {
		return s.clauseSource(cl)
	}
	whole, text := s.preamble(), s.preamble()
	if cl != nil {
		whole, text = cl.span, cl.text()
	}
	parts := []string{c.paragraphs(s, text, cl == nil || cl.line < 0 || !cl.heading.empty())}
	for _, f := range s.floatsAfter(whole) {
		parts = append(parts, c.paragraphs(s, f.span, true))
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

func (s *side) preamble() span {
	if len(s.clauses) == 0 {
		return s.body
	}
	return span{0, s.clauses[0].lo}
}

// floatsAfter lists the notes and text boxes that hang on the tokens of a span.
func (s *side) floatsAfter(sp span) []*flow {
	return filter(s.flows, func(f *flow) bool {
		return (f.Kind == document.Note || f.Kind == document.TextBox) && sp.holds(max(0, f.anchor-1))
	})
}

func (s *side) clauseSource(cl *clause) string {
	source, next := s.doc.Source, 0
	start, end := 0, len(source)
	if cl != nil {
		start, next = s.sourceAfterHeading(cl), cl.index
	}
	if next < len(s.clauses) {
		if end = 0; s.clauses[next].line >= 0 {
			end = s.lines[s.clauses[next].line].SourceStart
		}
	}
	return strings.TrimSpace(source[min(start, end):end])
}

func (s *side) sourceAfterHeading(cl *clause) int {
	if cl.line < 0 {
		return 0
	}
	l, source := &s.lines[cl.line], s.doc.Source
	last := ""
	if u := l.unit; u != nil {
		last = u.Text
	}
	if !cl.heading.empty() {
		l, last = s.lineOf(cl.heading.hi-1), strings.TrimRight(s.raw(cl.heading), ".:")
	}
	if s.startsLine(cl.heading.hi) && (!cl.heading.empty() || l.tokens.empty()) {
		// A heading's underline is part of it.
		rest := strings.TrimPrefix(source[l.SourceEnd:], "\n")
		if underline, _, _ := strings.Cut(rest, "\n"); l.Heading > 0 && len(underline) > 1 && strings.Trim(underline, "-= ") == "" {
			return len(source) - len(rest) + len(underline)
		}
		return l.SourceEnd
	}
	_, rest, found := strings.Cut(source[l.SourceStart:l.SourceEnd], last)
	if !found {
		return l.SourceStart
	}
	return l.SourceEnd - len(strings.TrimLeft(rest, "*_.:"))
}
