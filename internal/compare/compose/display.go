package compose

import (
	"strings"
	"unicode"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// shownWord is a token as a person would type it, whole where a line's end split it.
func (c *composer) shownWord(s *align.Side, at int) string {
	word := s.Word(at)
	head, tail, split := strings.Cut(word, "-\n")
	if !split {
		return word
	}
	if c.compounds == nil {
		c.compounds = map[string]bool{}
		for _, s := range c.Sides() {
			for i := range s.Tokens {
				if word := s.Word(i); len(word) > 1 && strings.Contains(word, "-") {
					c.compounds[strings.ToLower(word)] = true
				}
			}
		}
	}
	tail = strings.ReplaceAll(tail, "-\n", "")
	if c.compounds[strings.ToLower(head+"-"+tail)] || !s.Doc.Traits.LaidOut || unicode.IsUpper(wording.FirstRune(tail)) && !wording.IsCapitals(head) {
		return head + "-" + tail
	}
	return head + tail
}

// shownSpace is the space before a token in running text.
func shownSpace(s *align.Side, at int) string {
	space := s.SpaceBefore(at)
	switch {
	case at == 0:
		return ""
	case !strings.ContainsAny(space, "\n\t"):
		return space
	case !s.StartsParagraph(at) && (isWide(wording.LastRune(s.Word(at-1))) || isWide(wording.FirstRune(s.Word(at)))):
		return ""
	case s.Doc.Traits.LaidOut && s.ContinuesWord(at) && wording.IsDigit(s.Word(at)[0]):
		return "" // the line broke after a minus
	}
	return " "
}

func isWide(r rune) bool {
	return wording.IsUnspaced(r) || r >= '\u3000' && r <= '\u303f' || r >= '\uff00' && r <= '\uff5e'
}

// display gives a span's words on one line.
func (c *composer) display(s *align.Side, sp tokenize.Span) string {
	if raw := s.Raw(sp); !strings.ContainsAny(raw, "\n\t") {
		return raw
	}
	var text strings.Builder
	for at := sp.Lo; at < sp.Hi; at++ {
		if at > sp.Lo {
			text.WriteString(shownSpace(s, at))
		}
		text.WriteString(c.shownWord(s, at))
	}
	return text.String()
}

// context gives a few words on either side of a span, from its own paragraph where that has any.
func (c *composer) context(s *align.Side, sp, within tokenize.Span) (before, after string) {
	const reach = 6
	if sp.Lo < within.Lo || sp.Hi > within.Hi {
		return "", ""
	}
	// A word counts as two characters of Chinese.
	weight := func(at int) int {
		if wording.IsUnspaced(wording.FirstRune(s.Word(at))) {
			return 1
		}
		return 2
	}
	lo, hi := sp.Lo, sp.Hi
	wantsMore := func(n, at int) bool { return n < 2*reach || n < 4*reach && isGlued(s, at) }
	runsOn := func(at int) bool { return !s.StartsParagraph(at) || s.StartsLaterCell(at) }
	for n := 0; lo > within.Lo && wantsMore(n, lo) && runsOn(lo); lo-- {
		n += weight(lo - 1)
	}
	for n := 0; hi < within.Hi && wantsMore(n, hi) && (runsOn(hi) || lo == hi); hi++ {
		n += weight(hi)
	}
	before, after = c.display(s, tokenize.Between(lo, sp.Lo)), c.display(s, tokenize.Between(sp.Hi, hi))
	if before != "" && sp.Lo < hi {
		before += shownSpace(s, sp.Lo)
	}
	if after != "" && !sp.Empty() {
		after = shownSpace(s, sp.Hi) + after
	}
	return before, after
}

// isGlued reports whether a token follows the one before without the space that its script would put between words.
func isGlued(s *align.Side, at int) bool {
	return s.SpaceBefore(at) == "" && !isWide(wording.FirstRune(s.Word(at))) && !isWide(wording.FirstRune(s.Word(at-1)))
}

// paragraphs gives a span's text with its labels, a paragraph or table row to a line.
func (c *composer) paragraphs(s *align.Side, sp tokenize.Span, labelFirst bool) string {
	var text strings.Builder
	for at := sp.Lo; at < sp.Hi; at++ {
		switch {
		case at == sp.Lo:
		case s.StartsParagraph(at) && s.StartsLaterCell(at):
			text.WriteByte('\t')
		case s.StartsParagraph(at):
			text.WriteByte('\n')
		default:
			text.WriteString(shownSpace(s, at))
		}
		if s.StartsLine(at) && (at > sp.Lo || labelFirst) {
			for _, u := range s.UnitsIn(at, at) {
				if !u.Spelled {
					text.WriteString(u.Text + " ")
				}
			}
		}
		text.WriteString(c.shownWord(s, at))
	}
	return text.String()
}

// ownUnit gives the clause's number, if it has one.
func ownUnit(s *align.Side, cl *align.Clause) *tokenize.Unit {
	if u := cl.Line.Unit; u != nil {
		return u
	}
	if units := s.UnitsIn(cl.Lo, cl.Lo); len(units) > 0 && units[0].Line.InBody() {
		return units[0]
	}
	return nil
}

// title gives a clause's heading, and the same without its number.
func (c *composer) title(s *align.Side, cl *align.Clause) (numbered, bare string) {
	if cl.Line == nil {
		return "Document", "Document"
	}
	bare = c.display(s, cl.Heading)
	if !s.StartsLine(cl.Heading.Hi) {
		bare = strings.TrimRight(bare, ".:")
	}
	l, u := cl.Line, ownUnit(s, cl)
	switch {
	case u == nil || u.Spelled:
		return bare, bare
	case s.Doc.Traits.Typed && l.Skip > 0 && cl.Heading == l.Tokens:
		return strings.TrimSpace(l.Text), bare
	}
	return strings.TrimSpace(u.Text + " " + bare), bare
}

// sectionText gives a side's text of a section, without its heading.
func (c *composer) sectionText(s *align.Side, sec *align.Section) string {
	if sec.Kind.IsMargin() {
		return strings.Join(each.Map(s.Variants(sec.Kind), s.MarginText), "\n")
	}
	cl := sec.Clauses[s.Index]
	if s.Doc.Traits.Typed {
		return clauseSource(s, cl)
	}
	whole, text := preamble(s), preamble(s)
	if cl != nil {
		whole, text = cl.Span, cl.Text()
	}
	parts := []string{c.paragraphs(s, text, cl == nil || cl.Line == nil || !cl.Heading.Empty())}
	for _, f := range floatsAfter(s, whole) {
		parts = append(parts, c.paragraphs(s, f.Span, true))
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

func preamble(s *align.Side) tokenize.Span {
	if len(s.Clauses) == 0 {
		return s.Body
	}
	return tokenize.Between(0, s.Clauses[0].Lo)
}

// floatsAfter lists the notes and text boxes that are cited or anchored just after some token of a span.
func floatsAfter(s *align.Side, sp tokenize.Span) []*tokenize.Flow {
	return each.Filter(s.Flows, func(f *tokenize.Flow) bool {
		return (f.Kind == document.Note || f.Kind == document.TextBox) && sp.Holds(max(0, f.Anchor-1))
	})
}

// clauseSource gives a clause without its heading, or with nil the preamble, as it was typed, markup included.
func clauseSource(s *align.Side, cl *align.Clause) string {
	source, next := s.Doc.Source, 0
	start, end := 0, len(source)
	if cl != nil {
		start, next = sourceAfterHeading(s, cl), cl.Index
	}
	if next < len(s.Clauses) {
		if end = 0; s.Clauses[next].Line != nil {
			end = s.Clauses[next].Line.SourceStart
		}
	}
	return strings.TrimSpace(source[min(start, end):end])
}

// sourceAfterHeading gives the offset in the source at which a clause's text starts: in "**2. Term.** It ends", that of " It".
func sourceAfterHeading(s *align.Side, cl *align.Clause) int {
	if cl.Line == nil {
		return 0
	}
	l, source := cl.Line, s.Doc.Source
	last := ""
	if u := l.Unit; u != nil {
		last = u.Text
	}
	if !cl.Heading.Empty() {
		l, last = s.LineOf(cl.Heading.Hi-1), strings.TrimRight(s.Raw(cl.Heading), ".:")
	}
	if s.StartsLine(cl.Heading.Hi) && (!cl.Heading.Empty() || l.Tokens.Empty()) {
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
