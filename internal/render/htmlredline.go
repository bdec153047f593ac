package render

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/redline"
)

type (
	// htmlPart is the header, body, notes or footer.
	htmlPart struct {
		Name   string
		Blocks []htmlBlock
	}
	// htmlBlock is a paragraph or a table.
	htmlBlock struct {
		// Changed blocks, and the headings that lead to them, stay when the rest is hidden.
		Changed, Leads bool
		// Restyled blocks have cosmetic changes.
		Restyled bool
		// Page is set where a page begins.
		Page      int
		Paragraph *htmlParagraph
		Rows      [][][]*htmlParagraph
	}
	htmlParagraph struct {
		Heading, Boxed bool
		Depth          int
		Runs           []htmlRun
	}
	htmlRun struct {
		Text string
		// Element is "ins", "del", "mark", or empty for unchanged text.
		Element, Classes string
		Change           int
		// Anchor is set on a change's first run.
		Anchor bool
	}
)

// htmlRedline turns a layout into what the template shows.
type htmlRedline struct {
	facts    map[int]changeFacts
	anchored map[int]bool
	page     int
}

func newHTMLRedline(facts map[int]changeFacts) *htmlRedline {
	return &htmlRedline{facts: facts, anchored: map[int]bool{}}
}

func (h *htmlRedline) parts(l layout) []htmlPart {
	parts := []htmlPart{
		{"header", h.blocks(l.Header, false)},
		{"body", h.blocks(l.Body, true)},
		{"notes", h.blocks(l.Notes, false)},
		{"footer", h.blocks(l.Footer, false)},
	}
	return slices.DeleteFunc(parts, func(part htmlPart) bool { return len(part.Blocks) == 0 })
}

func (h *htmlRedline) blocks(blocks []block, paged bool) []htmlBlock {
	shown := make([]htmlBlock, len(blocks))
	var heading *htmlBlock
	for i, source := range blocks {
		b := &shown[i]
		if source.paragraph != nil {
			b.Paragraph = h.paragraph(source.paragraph, b, paged)
			if source.paragraph.Heading {
				heading = b
			}
		}
		for _, cells := range source.rows {
			shownCells := make([][]*htmlParagraph, len(cells))
			for column, paragraphs := range cells {
				for _, paragraph := range paragraphs {
					shownCells[column] = append(shownCells[column], h.paragraph(paragraph, b, paged))
				}
			}
			b.Rows = append(b.Rows, shownCells)
		}
		if b.Changed && heading != nil {
			heading.Leads = true
		}
	}
	return shown
}

// paragraph also notes on the block that holds it whether it is changed and begins a page.
func (h *htmlRedline) paragraph(source *redline.Paragraph, holder *htmlBlock, paged bool) *htmlParagraph {
	if paged && source.Page > h.page && holder.Page == 0 && whole(source).Op != redline.Deleted {
		h.page, holder.Page = source.Page, source.Page
	}
	paragraph := &htmlParagraph{Heading: source.Heading, Boxed: source.Flow == document.TextBox, Depth: min(source.Depth, maxDepth)}
	for _, run := range source.Runs {
		if run.Class == api.Cosmetic {
			run.Class = cmp.Or(h.facts[run.Change].class, run.Class)
		}
		if run.Class == api.Cosmetic {
			holder.Restyled = true
		} else if isMarked(run) && !isUncounted(run) {
			holder.Changed = true
		}
		paragraph.Runs = append(paragraph.Runs, h.run(run))
	}
	return paragraph
}

func (h *htmlRedline) run(source redline.Run) htmlRun {
	run := htmlRun{Text: source.Text, Classes: runClasses(source), Change: source.Change}
	// The same words are shown once. The base's are there for the side-by-side view.
	switch same := h.facts[source.Change].sameWords(); {
	case same && source.Op == redline.Deleted:
		run.Element, run.Classes = "mark", run.Classes+" was"
		return run
	case same && source.Op == redline.Inserted:
		run.Element, run.Classes = "mark", run.Classes+" now"
	case source.Op == redline.Inserted:
		run.Element = "ins"
	case source.Op == redline.Deleted:
		run.Element = "del"
	case source.Change != 0:
		run.Element = "mark"
	}
	if source.Change != 0 && !h.anchored[source.Change] {
		h.anchored[source.Change], run.Anchor = true, true
	}
	return run
}

var markClasses = []struct {
	mark  document.Mark
	class string
}{
	{document.Bold, "bold"},
	{document.Italic, "italic"},
	{document.Underlined, "underlined"},
	{document.Raised, "raised"},
	{document.Lowered, "lowered"},
}

func runClasses(run redline.Run) string {
	var classes []string
	switch {
	case isUncounted(run):
		classes = append(classes, "uncounted")
	case isMarked(run) && run.Class == api.Moved:
		classes = append(classes, "moved")
	case isMarked(run) && run.Class == api.Cosmetic:
		classes = append(classes, "cosmetic")
	}
	for _, entry := range markClasses {
		if run.Marks&entry.mark != 0 {
			classes = append(classes, entry.class)
		}
	}
	return strings.Join(classes, " ")
}
