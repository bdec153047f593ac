package pdf

import (
	"cmp"
	"slices"

	"chirograph/internal/extract/layout"
	"chirograph/internal/extract/pdf/content"
	"chirograph/internal/extract/pdf/font"
	"chirograph/internal/extract/pdf/structure"
)

// pageBuilder feeds a PDF's pages to the layout analysis.
type pageBuilder struct {
	layout.Builder
	glyphs []layout.Glyph
	// waiting is the page that is still to be analysed. It shares nothing with the interpreter, which may draw the next meanwhile.
	waiting *layout.Page
}

// catchUp analyses the page that is waiting.
func (b *pageBuilder) catchUp() {
	if b.waiting != nil {
		b.Add(*b.waiting)
		b.waiting = nil
	}
}

// take makes a page the one that is waiting.
func (b *pageBuilder) take(page *content.Page, tags structure.Page) {
	b.glyphs = slices.Grow(b.glyphs[:0], len(page.Glyphs))[:len(page.Glyphs)]
	var tag *layout.Tag
	shapes := map[*font.Glyph]int32{}
	for i := range page.Glyphs {
		g := &page.Glyphs[i]
		if i == 0 || g.Tag != page.Glyphs[i-1].Tag {
			tag = tags[g.Tag]
		}
		// To build it first and then copy it in would take much longer.
		to := &b.glyphs[i]
		*to = layout.Glyph{}
		to.Text, to.Tag, to.X, to.Y, to.Advance, to.Size, to.Angle = g.Text, tag, g.X, g.Y, g.Advance, g.Size, g.Angle
		to.Annotation, to.Link, to.Marks, to.Spaced, to.Moved = g.Annotation, g.Link, g.Marks, g.Spaced, g.Moved
		to.Pagination = g.Tag == content.Pagination
		if g.Class == font.Unmapped {
			shapes[g.Glyph] = cmp.Or(shapes[g.Glyph], int32(i+1))
			to.Shape = shapes[g.Glyph]
		}
	}
	b.waiting = &layout.Page{
		Width: page.Width, Height: page.Height, Glyphs: b.glyphs,
		Rules: slices.Clone(page.Rules), Links: slices.Clone(page.Links), Comments: slices.Clone(page.Comments),
	}
}
