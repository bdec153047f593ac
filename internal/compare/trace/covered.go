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

var coveredWords = script.Rule{Name: "covered_words", Blocks: true, Doc: "Words that a page hides, where the other side floats a picture or box that may hide them too, are unverified, and no edit."}

// uncovered gives the pages with those hidden words shown that a paragraph without a path lacks, on a page where the
// other side has something floating. Only a layout could say whether that covers them there too. It is nil if there are none.
func (t *tracer) uncovered() *document.Document {
	floating := each.Filter(t.declared.Graphics, func(g document.Graphic) bool { return g.Floats && g.Page == 0 && !g.Flow.Kind.IsMargin() })
	lost := each.Filter(slices.Concat(append(t.flowsOf(document.TextBox), t.body)...), func(p *paragraph) bool { return !p.found() })
	var shown *document.Document
	for i := 0; i < len(t.pages.Lines) && len(floating) > 0 && t.steps > 0; i++ {
		l := &t.pages.Lines[i]
		for k, sp := range l.Spans {
			if sp.Marks&document.Hidden == 0 {
				continue
			}
			text, page := l.Text[sp.Start:sp.End], int32(l.Page)
			key := keyOf(text)
			t.steps -= len(lost)
			lacks := func(p *paragraph) bool {
				return p.pages[0] <= page && page <= p.pages[1] && strings.Contains(p.key, key)
			}
			if key == "" || !slices.ContainsFunc(lost, lacks) || !slices.ContainsFunc(floating, func(g document.Graphic) bool { return t.mayCover(g, l) }) {
				continue
			}
			if shown == nil {
				shown = new(*t.pages)
				shown.Lines, shown.Unverified = slices.Clone(shown.Lines), slices.Clone(shown.Unverified)
			}
			shown.Lines[i].Spans = slices.Clone(shown.Lines[i].Spans)
			shown.Lines[i].Spans[k].Marks &^= document.Hidden
			shown.Unverified = append(shown.Unverified, document.Unverified{
				Page: l.Page, Box: l.Box, Place: &document.Place{Line: i, Offset: sp.Start}, Digest: text,
				Reason: fmt.Sprintf("the page hides words that the other side has, perhaps under a picture or box too: %q", wording.Shorten(text, 120)),
			})
		}
	}
	return shown
}

// mayCover reports whether a declared graphic is anchored on a line's page and, unless text does not make way for it, the page has a graphic over the line.
func (t *tracer) mayCover(g document.Graphic, l *document.Line) bool {
	t.steps -= len(t.pages.Graphics)
	first, last := t.pagesBetween(t.neighbours(g.Place.Line, closeBy))
	return int(first) <= l.Page && l.Page <= int(last) &&
		(g.Plain || g.Box != document.Box{} || slices.ContainsFunc(t.pages.Graphics, func(drawn document.Graphic) bool { return drawn.Page == l.Page && drawn.Box.Meets(l.Box) }))
}
