// Package layout turns the glyphs on pages into lines, tables, notes and margins, in reading order.
//
// Glyphs form strands, as they were drawn; strands form pieces, which have no wide gap; and
// pieces form lines. Pieces are made page by page. The rest waits for all pages, since only
// they show what repeats.
package layout

import (
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/content"
	"chirograph/internal/extract/pdf/font"
	"chirograph/internal/extract/pdf/structure"
)

// Builder collects pages. The zero Builder is ready for use.
type Builder struct {
	doc   document.Document
	pages []*page
	// tables, notes and boxes are the last ids given out.
	tables, notes, boxes int
	declared             map[declaredPlace]*cell
	declaredTables       map[int]*declaredTable
	setter               setter
}

// page is what is kept of a page.
type page struct {
	number        int
	width, height float32
	// pieces are the upright text that is not yet placed, from top to bottom and left to right.
	pieces []*piece
	// loose are the level rules that are no part of a table's grid.
	loose []document.Box
	// floats are the groups of text that stand apart from the body.
	floats []float

	header, body, footer []*line
	notes                []*line
	// above and below are body that stands in the margins, and so is no part of a table or a note.
	above, below []*line
}

// Add takes the next page. It changes the page's glyphs and keeps none of them.
func (b *Builder) Add(from *content.Page, tags structure.Page) {
	turnUpright(from)
	p := &page{number: len(b.pages) + 1, width: from.Width, height: from.Height}
	b.pages, b.doc.Pages = append(b.pages, p), append(b.doc.Pages, document.Size{Width: p.width, Height: p.height})
	upright, apart := separate(from.Glyphs)
	grids, loose := findGrids(from.Rules)
	b.setter.start(from.Links, tags, func(x, y float32, tag *structure.Tag) (own, ruled *cell) { return b.cellAt(grids, x, y, tag) })
	p.pieces, p.loose = b.setter.pieces(upright), loose
	for _, group := range apart {
		b.addApart(p, group)
	}
	for _, comment := range from.Comments {
		p.floats = append(p.floats, commentFloat(comment))
	}
	for range b.setter.signatureRules {
		b.doc.SetAside = append(b.doc.SetAside, document.SetAside{Rule: "signature_rule", Text: "____"})
	}
	b.setAsideStamps(p)
}

// Document lays out the pages added.
func (b *Builder) Document() *document.Document {
	b.doc.Traits.LaidOut = true
	b.setAsideLineNumbers()
	leading := commonLeading(b.pages)
	findFurniture(b.pages, leading)
	b.widenDeclaredCells()
	notes := noteFinder{builder: b}
	var body []*line
	for _, p := range b.pages {
		p.body = p.takeAnnotations(inReadingOrder(p.pieces))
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
	repeated := repeatedFloats(b.pages)
	for _, p := range b.pages {
		b.emitFlow(p.header, document.Flow{Kind: document.Header, ID: p.number})
		for _, f := range p.floats {
			if f.isFurniture(repeated) {
				b.emitFlow(f.lines(p.number), document.Flow{Kind: document.Header, ID: p.number})
			}
		}
		body.mark(p.body)
		b.emitFlow(slices.Concat(p.above, p.body, p.below), document.Flow{})
		for _, f := range p.floats {
			if !f.isFurniture(repeated) {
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
		if l := &b.doc.Lines[i]; strings.Contains(l.Text, font.Unknown) && !noted[l.Page] {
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
		for i := 1; i < len(p.pieces); i++ {
			// In columns the line above is a few pieces back.
			for j := i - 1; j >= max(i-4, 0); j-- {
				above, below := p.pieces[j], p.pieces[i]
				if step := (below.y - above.y) / below.size; step > 0.8 && above.overlaps(below.extent) {
					if step < 3 && above.width() > 12*above.size {
						steps = append(steps, step)
					}
					break
				}
			}
		}
	}
	if len(steps) < 3 {
		return 1.2
	}
	slices.Sort(steps)
	return steps[len(steps)/4]
}

func abs(v float32) float32 { return max(v, -v) }
