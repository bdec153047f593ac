package trace

import (
	"fmt"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

var coveredWords = script.Rule{
	Name: "covered_words", Blocks: true,
	Doc: "Words that a page hides are unverified, and no edit, where the other side has them under a floating picture or box, or in a row of fixed height.",
}

// uncovered gives the pages with those hidden words shown that a paragraph without a path lacks, if the other side may hide
// them too: something floats on that page, or the paragraph may be cut off. Only a layout could tell. It is nil if there are none.
func (t *tracer) uncovered() (shown *document.Document) {
	floating := each.Filter(t.declared.Graphics, func(g document.Graphic) bool { return g.Floats && g.Page == 0 && !g.Flow.Kind.IsMargin() })
	lost := each.Filter(slices.Concat(append(slices.Clip(t.flows), t.body)...), func(p *paragraph) bool { return !p.found() })
	listed := map[string]bool{}
	for i := 0; i < len(t.pages.Lines) && t.steps > 0; i++ {
		l := &t.pages.Lines[i]
		for k, sp := range l.Spans {
			if sp.Marks&document.Hidden == 0 {
				continue
			}
			text := l.Text[sp.Start:sp.End]
			p := t.lacking(lost, keyOf(text), int32(l.Page))
			if p == nil || !p.line.Confined && (p.flow.Kind.IsMargin() || !slices.ContainsFunc(floating, func(g document.Graphic) bool { return t.mayCover(g, l) })) {
				continue
			}
			if shown == nil {
				shown = new(*t.pages)
				shown.Lines, shown.Unverified = slices.Clone(shown.Lines), slices.Clone(shown.Unverified)
			}
			shown.Lines[i].Spans = slices.Clone(shown.Lines[i].Spans)
			if shown.Lines[i].Spans[k].Marks &^= document.Hidden; listed[text] && p.flow.Kind.IsMargin() {
				continue
			}
			listed[text], shown.Unverified = true, append(shown.Unverified, document.Unverified{
				Page: l.Page, Box: l.Box, Place: &document.Place{Line: i, Offset: sp.Start}, Digest: text,
				Reason: fmt.Sprintf("the page hides words that the other side has, and may cover or cut off too: %q", wording.Shorten(text, 120)),
			})
		}
	}
	return shown
}

// lacking gives a paragraph that may be on a page and has a key within its own, one that may be cut off before others, or nil.
func (t *tracer) lacking(lost []*paragraph, key string, page int32) (found *paragraph) {
	t.steps -= len(lost)
	for _, p := range lost {
		onPage := p.flow.Kind.IsMargin() || p.pages[0] <= page && page <= p.pages[1]
		if key != "" && onPage && strings.Contains(p.key, key) && (found == nil || p.line.Confined || found.flow.Kind.IsMargin() && !found.line.Confined) {
			found = p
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
