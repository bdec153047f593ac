package trace

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

var coveredWords = script.Rule{
	Name: "covered_words", Blocks: true,
	Doc: "Words that a page hides are unverified, and no edit, where the other side has them under a floating picture or box, or in a cell or box that may cut them off.",
}

// cover is the two sides without the words that the pages hide and the other side may hide too.
type cover struct {
	declared, pages *document.Document
	// cuts take them out of the declared side as it is compared.
	cuts []tokenize.Correction
}

// findCovered looks for hidden words that a paragraph without a path lacks, where something floats on that page or the paragraph
// may be cut off. Only a layout could tell whether both sides hide them. Their boxes say nothing, as they may lie behind the next row.
func (t *tracer) findCovered() (c cover) {
	floating := each.Filter(t.declared.Graphics, func(g document.Graphic) bool { return g.Floats && g.Page == 0 && !g.Flow.Kind.IsMargin() })
	lost := each.Filter(slices.Concat(append(slices.Clip(t.flows), t.body)...), func(p *paragraph) bool { return !p.found() })
	inMargins := map[string]bool{}
	for i := 0; i < len(t.pages.Lines) && t.steps > 0; i++ {
		l := &t.pages.Lines[i]
		for _, sp := range hiddenSpans(l) {
			text := l.Text[sp.Start:sp.End]
			before, after := t.wordsAround(i, sp)
			p := t.lacking(lost, int32(l.Page), before+text, text+after, text)
			if p == nil || !mayBeCutOff(p, sp) && !t.mayLieUnderBox(p) && (p.flow.Kind.IsMargin() || !slices.ContainsFunc(floating, func(g document.Graphic) bool { return t.mayCover(g, l) })) {
				continue
			}
			if c.pages == nil {
				c.declared, c.pages = withOwnLines(t.declared), withOwnLines(t.pages)
			}
			if !inMargins[text] || !p.flow.Kind.IsMargin() {
				if !c.cut(p, before, text, after) {
					continue
				}
				c.pages.Unverified = append(c.pages.Unverified, document.Unverified{
					Page: l.Page, Box: l.Box, Place: &document.Place{Line: i, Offset: sp.Start}, Digest: text,
					Reason: fmt.Sprintf("the page hides words that the other side has, and may cover or cut off too: %q", wording.Shorten(text, 120)),
				})
			}
			inMargins[text] = inMargins[text] || p.flow.Kind.IsMargin()
			erase(&c.pages.Lines[i], sp.Start, sp.End)
		}
	}
	return c
}

// mayBeCutOff holds in a row or box of fixed height, and for what the page clips in any cell or box, which may be too narrow.
func mayBeCutOff(p *paragraph, hidden document.Span) bool {
	isHeld := p.line.Cell.Table != 0 || p.line.Floats || p.flow.Kind == document.TextBox
	return p.line.Confined > 0 || isHeld && hidden.Marks&document.Clipped == document.Clipped
}

// mayLieUnderBox reports whether a paragraph is in a text box, and there is another that could overlap it.
func (t *tracer) mayLieUnderBox(p *paragraph) bool {
	return p.flow.Kind == document.TextBox && len(t.flowsOf(document.TextBox)) > 1
}

// wordsAround gives the few letters that the pages have before and after some of a line.
func (t *tracer) wordsAround(line int, sp document.Span) (before, after string) {
	const context = 8
	lines := t.pages.Lines
	head := []rune(cmp.Or(lines[line].Text[:sp.Start], lines[max(line-1, 0)].Text))
	tail := []rune(cmp.Or(lines[line].Text[sp.End:], lines[min(line+1, len(lines)-1)].Text))
	return string(head[max(0, len(head)-context):]), string(tail[:min(len(tail), context)])
}

// hiddenSpans joins those that only their type parts.
func hiddenSpans(l *document.Line) (hidden []document.Span) {
	for _, sp := range l.Spans {
		switch n := len(hidden); {
		case sp.Marks&document.Hidden == 0:
		case n > 0 && strings.TrimSpace(l.Text[hidden[n-1].End:sp.Start]) == "":
			hidden[n-1].End = sp.End
		default:
			hidden = append(hidden, sp)
		}
	}
	return hidden
}

func withOwnLines(doc *document.Document) *document.Document {
	own := *doc
	own.Lines, own.Unverified = slices.Clone(doc.Lines), slices.Clone(doc.Unverified)
	return &own
}

// erase puts spaces for some of a line's text, so that its offsets hold.
func erase(l *document.Line, start, end int) {
	l.Text = l.Text[:start] + strings.Repeat(" ", end-start) + l.Text[end:]
	l.Spans = each.Filter(l.Spans, func(sp document.Span) bool { return sp.Start < start || sp.End > end })
}

// cut takes words out of a declared paragraph: where they stand beside what the page has beside them, or else where they last stand.
func (c *cover) cut(p *paragraph, before, words, after string) bool {
	const spaces = `[\s\pZ]*`
	spelled := func(text string) string {
		return strings.Join(each.Map(strings.Split(wording.WithoutSpaces(text), ""), regexp.QuoteMeta), spaces)
	}
	for _, around := range [][2]string{{before, ""}, {"", after}, {}} {
		pattern, err := regexp.Compile(`(?i)^.*` + spelled(around[0]) + spaces + `(` + spelled(words) + `)` + spaces + spelled(around[1]))
		for i := p.source; err == nil && i < len(c.declared.Lines) && (i == p.source || c.declared.Lines[i].Continues); i++ {
			if at := pattern.FindStringSubmatchIndex(c.declared.Lines[i].Text); at != nil {
				erase(&c.declared.Lines[i], at[2], at[3])
				c.cuts = append(c.cuts, tokenize.Correction{Rule: coveredWords.Name, Action: tokenize.Cut, Line: i, Start: at[2], End: at[3]})
				return true
			}
		}
	}
	return false
}

// lacking gives a paragraph that may be on a page and holds the first of some texts that any does, or nil. One that may be cut off comes before others.
func (t *tracer) lacking(lost []*paragraph, page int32, texts ...string) (found *paragraph) {
	for i := 0; i < len(texts) && found == nil && keyOf(texts[len(texts)-1]) != ""; i++ {
		t.steps -= len(lost)
		key := keyOf(texts[i])
		for _, p := range lost {
			onPage := p.flow.Kind.IsMargin() || p.pages[0] <= page && page <= p.pages[1]
			if onPage && strings.Contains(p.key, key) && (found == nil || found.line.Confined == 0 && (p.line.Confined > 0 || found.flow.Kind.IsMargin())) {
				found = p
			}
		}
	}
	return found
}

// mayCover reports whether a declared graphic is anchored on a line's page and, unless text does not make way for it, the page has a graphic over the line.
func (t *tracer) mayCover(g document.Graphic, l *document.Line) bool {
	t.steps -= len(t.pages.Graphics)
	first, last := t.pagesBetween(t.neighbours(g.Place.Line, closeBy))
	return int(first) <= l.Page && l.Page <= int(last) &&
		(g.Plain || g.Box != document.Box{} || slices.ContainsFunc(t.pages.Graphics, func(drawn document.Graphic) bool { return drawn.Page == l.Page && drawn.Box.Meets(l.Box) }))
}
