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
}

// Add takes the next page.
func (b *pageBuilder) Add(page *content.Page, tags structure.Page) {
	b.glyphs = slices.Grow(b.glyphs[:0], len(page.Glyphs))[:len(page.Glyphs)]
	var tag *layout.Tag
	shapes := map[*font.Glyph]int32{}
	for i := range page.Glyphs {
		g := &page.Glyphs[i]
		if i == 0 || g.Tag != page.Glyphs[i-1].Tag {
			tag = tags[g.Tag]
		}
		b.glyphs[i] = layout.Glyph{
			Text: g.Text, Tag: tag, X: g.X, Y: g.Y, Advance: g.Advance, Size: g.Size, Angle: g.Angle,
			Annotation: g.Annotation, Link: g.Link, Marks: g.Marks, Spaced: g.Spaced, Moved: g.Moved,
			Pagination: g.Tag == content.Pagination,
		}
		if g.Class == font.Unmapped {
			shapes[g.Glyph] = cmp.Or(shapes[g.Glyph], int32(i+1))
			b.glyphs[i].Shape = shapes[g.Glyph]
		}
	}
	b.Builder.Add(layout.Page{
		Width: page.Width, Height: page.Height, Glyphs: b.glyphs, Rules: page.Rules, Links: page.Links, Comments: page.Comments,
	})
}
