// Package layout turns the glyphs and rules on pages into lines, tables, notes, headers and footers,
// in reading order. It knows no file format: the glyphs may come from a PDF or from OCR.
//
// Each page is first taken by itself:
//
//	glyphs → runs       drawn one after the other, close together (runs.go)
//	runs → segments     words on one baseline with no wide gap among them (words.go, gaps.go)
//
// so that "7.2    Liability cap" is two segments. The rest waits for all pages, since only they show what repeats:
//
//	running text        headers, footers and their page numbers (running.go, pagenumber.go)
//	segments → lines    in reading order (order.go)
//	footnotes           (notes.go)
//	tables              by tags (tagged.go), rules (grid.go) or gutters (gutter.go), joined across pages (table.go)
//	paragraphs          which lines only wrap (wrapping.go)
//
// params.go has the thresholds.
package layout

import (
	"slices"
	"strings"

	"chirograph/internal/document"
)

// Builder collects pages. The zero Builder is ready for use.
type Builder struct {
	doc   document.Document
	pages []*page
	// tables, notes and boxes are the last ids given out.
	tables, notes, boxes int
	tagged               map[taggedPlace]*cell
	taggedTables         map[int]*taggedTable
	segmenter            segmenter
}

// page is what is kept of a page.
type page struct {
	number        int
	width, height float32
	// segments are the upright text that is not yet placed, from top to bottom and left to right.
	segments []*segment
	// freeRules are the horizontal rules that are no part of a table's grid.
	freeRules []document.Box
	// textBoxes are the groups of text that stand apart from the body.
	textBoxes []textBox

	header, body, footer []*line
	notes                []*line
	// above and below are body that stands in the margins, and so is no part of a table or a note.
	above, below []*line
}

// Add takes the next page. It changes the page's glyphs and keeps none of them.
func (b *Builder) Add(from Page) {
	b.segmenter.pageRunsLeftward = false
	for i := range from.Glyphs {
		if from.Glyphs[i].class = from.Glyphs[i].classify(); from.Glyphs[i].class == rightToLeft {
			b.segmenter.pageRunsLeftward = true
		}
	}
	p := &page{number: len(b.pages) + 1, width: from.Width, height: from.Height}
	b.pages, b.doc.Pages = append(b.pages, p), append(b.doc.Pages, document.Size{Width: p.width, Height: p.height})
	upright, apart := separate(from.Glyphs)
	grids, freeRules := findGrids(from.Rules)
	cellAt := func(x, y float32, tag *Tag) (own, ruled *cell) { return b.cellAt(grids, x, y, tag) }
	b.segmenter.links, b.segmenter.signatureRules = from.Links, nil
	b.segmenter.pageDrawsSpaces = drawsSpaces(upright)
	p.segments, p.freeRules = b.segmenter.segments(upright, cellAt), freeRules
	for _, group := range apart {
		b.addTextBox(p, group, cellAt)
	}
	for _, comment := range from.Comments {
		p.textBoxes = append(p.textBoxes, commentBox(comment))
	}
	for _, box := range b.segmenter.signatureRules {
		b.doc.Blanks = append(b.doc.Blanks, document.Blank{Page: p.number, Box: box})
		b.doc.SetAside = append(b.doc.SetAside, document.SetAside{Rule: "signature_rule", Text: "____"})
	}
	b.setAsideStamps(p)
}

// Document lays out the pages added.
func (b *Builder) Document() *document.Document {
	b.doc.Traits.LaidOut = true
	b.setAsideLineNumbers()
	leading := commonLeading(b.pages)
	findRunningText(b.pages, leading)
	b.widenTaggedCells()
	notes := noteFinder{builder: b}
	var body []*line
	for _, p := range b.pages {
		p.body = p.takeAnnotations(inReadingOrder(p.segments))
		notes.take(p)
		p.markRules()
		body, p.body = append(body, orderRuledTables(p.body)...), p.body[:0]
	}
	cite(notes.markers)
	reached := 0 // A row that is put back together may step back a page.
	for _, l := range numberRows(b.joinTables(b.withGutterTables(b.withoutUnruledHeaders(body)))) {
		reached = max(reached, l.page)
		b.pages[reached-1].body = append(b.pages[reached-1].body, l)
	}
	b.emit(leading)
	b.noteUnmapped()
	return &b.doc
}

// setAside keeps lines out of the wording, as one entry.
func (b *Builder) setAside(rule string, lines ...*line) {
	var texts []string
	for _, l := range lines {
		texts = append(texts, l.text())
		b.doc.AsideLines = append(b.doc.AsideLines, document.AsideLine{Rule: rule, Line: l.render()})
	}
	b.doc.SetAside = append(b.doc.SetAside, document.SetAside{Rule: rule, Text: strings.Join(texts, " ")})
}

func (b *Builder) emit(leading float32) {
	count := 0
	for _, p := range b.pages {
		count += len(p.header) + len(p.body) + len(p.notes) + len(p.footer)
	}
	b.doc.Lines = make([]document.Line, 0, count)
	body, notes := wrapping{leading: leading}, wrapping{leading: leading}
	repeated := repeatedBoxes(b.pages)
	for _, p := range b.pages {
		b.emitFlow(p.header, document.Flow{Kind: document.Header, ID: p.number})
		for _, f := range p.textBoxes {
			if f.isRunningText(repeated) {
				b.emitFlow(f.lines(p.number), document.Flow{Kind: document.Header, ID: p.number})
			}
		}
		body.mark(p.body)
		b.emitFlow(slices.Concat(p.above, p.body, p.below), document.Flow{})
		for _, f := range p.textBoxes {
			if !f.isRunningText(repeated) {
				b.boxes++
				b.emitFlow(f.lines(p.number), document.Flow{Kind: document.TextBox, ID: b.boxes})
			}
		}
		notes.mark(p.notes)
		for _, l := range p.notes {
			b.emitFlow([]*line{l}, document.Flow{Kind: document.Note, ID: l.note})
		}
		b.emitFlow(p.footer, document.Flow{Kind: document.Footer, ID: p.number})
	}
}

func (b *Builder) emitFlow(lines []*line, flow document.Flow) {
	for _, l := range lines {
		out := l.render()
		out.Flow = flow
		if strings.TrimSpace(out.Text) != "" || out.Label != "" || len(out.Citations) > 0 {
			b.doc.Lines = append(b.doc.Lines, out)
		}
	}
}

// noteUnmapped reports the pages that have unknown glyphs other than bullets and signature rules.
func (b *Builder) noteUnmapped() {
	noted := map[int]bool{}
	for i := range b.doc.Lines {
		if l := &b.doc.Lines[i]; strings.Contains(l.Text, Unknown) && !noted[l.Page] {
			noted[l.Page] = true
			b.doc.Unverified = append(b.doc.Unverified, document.Unverified{
				Page: l.Page, Reason: "some glyphs have no known characters, because their font does not say what they are",
			})
		}
	}
}

// commonLeading returns the usual distance between lines of a paragraph, as a multiple of their size.
func commonLeading(pages []*page) float32 {
	var steps []float32
	for _, p := range pages {
		for i := 1; i < len(p.segments); i++ {
			// In columns the line above is a few segments back.
			for j := i - 1; j >= max(i-4, 0); j-- {
				above, below := p.segments[j], p.segments[i]
				if step := (below.y - above.y) / below.size; step > 0.8 && above.overlaps(below.extent) {
					if step < 3 && above.width() > param.proseWidth*above.size {
						steps = append(steps, step)
					}
					break
				}
			}
		}
	}
	if len(steps) < 3 {
		return param.leading
	}
	slices.Sort(steps)
	return steps[len(steps)/4]
}

func abs(v float32) float32 { return max(v, -v) }

// prefix returns the items at the start of a list that are like its first.
func prefix[T any](list []T, alike func(a, b T) bool) []T {
	n := 0
	for n < len(list) && alike(list[0], list[n]) {
		n++
	}
	return list[:n]
}

// suffix returns the items at the end of a list that are like its last.
func suffix[T any](list []T, alike func(a, b T) bool) []T {
	n := len(list)
	for n > 0 && alike(list[len(list)-1], list[n-1]) {
		n--
	}
	return list[n:]
}

// split cuts a list wherever an item does not go on with the one before.
func split[T any](list []T, goesOn func(before, next T) bool) (parts [][]T) {
	start := 0
	for end := 1; end <= len(list); end++ {
		if end == len(list) || !goesOn(list[end-1], list[end]) {
			parts, start = append(parts, list[start:end]), end
		}
	}
	return parts
}
