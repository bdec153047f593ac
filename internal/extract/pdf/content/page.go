// Package content interprets what a PDF page draws, and says which glyphs a reader sees where.
package content

import (
	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/font"
)

// Page is what one page shows. Coordinates are points from its top left corner, as displayed.
type Page struct {
	Width, Height float32
	// Glyphs are in the order drawn. Spaces are left out; see Glyph.Spaced.
	Glyphs []Glyph
	// Rules are the thin level and upright lines.
	Rules  []document.Box
	Images []Image
	// Outlines counts the filled shapes that could be letters.
	Outlines int
	// Links holds the targets that Glyph.Link counts from 1.
	Links []string
	// Comments is the text of annotations that open on request.
	Comments []string
	// Unread says why something on the page that may be wording was not read.
	Unread []string
}

// Glyph is one glyph on a page.
type Glyph struct {
	*font.Glyph
	// X and Y are where the glyph starts on its baseline.
	X, Y, Advance, Size float32
	// Tag is a marked-content id, or one of the negative constants.
	Tag int32
	// Annotation counts from 1 the annotation or form field that shows the glyph.
	Annotation int32
	Link       int32
	// Angle is the direction of writing, in degrees clockwise from 0 to 359.
	Angle int16
	Marks document.Mark
	// Spaced says that a space was drawn just before the glyph.
	Spaced bool
	// Moved says that the glyph was put in its place, and did not just follow the one before.
	Moved bool
	// unseen marks text that is invisible or under an image, as an OCR layer is.
	unseen bool
	// covered marks text that was seen until something was painted over it.
	covered bool
}

// Values of Glyph.Tag for content that has no id.
const (
	Untagged = -1 - iota
	// Pagination is declared to be a header, a footer or a watermark.
	Pagination
)

// Image is a picture on a page.
type Image struct {
	Box document.Box
	// ID is the image's object, or 0 for an inline one.
	ID int
}

// centre is the middle of a lower-case letter.
func (g *Glyph) centre() (x, y float32) {
	if g.Angle == 0 {
		return g.X + g.Advance/2, g.Y - 0.3*g.Size
	}
	sin, cos := Direction(g.Angle)
	return g.X + cos*g.Advance/2 + sin*0.3*g.Size, g.Y + sin*g.Advance/2 - cos*0.3*g.Size
}
