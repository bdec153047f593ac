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
	Rules  []Box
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
	Box Box
	// ID is the image's object, or 0 for an inline one.
	ID int
}

// Box is an upright rectangle.
type Box struct{ Left, Top, Right, Bottom float32 }

// Width is the box's width.
func (b Box) Width() float32 { return b.Right - b.Left }

// Height is the box's height.
func (b Box) Height() float32 { return b.Bottom - b.Top }

// Union returns the least box that holds both.
func (b Box) Union(c Box) Box {
	return Box{min(b.Left, c.Left), min(b.Top, c.Top), max(b.Right, c.Right), max(b.Bottom, c.Bottom)}
}

// Contains reports whether the point is in the box or on its edge.
func (b Box) Contains(x, y float32) bool {
	return x >= b.Left && x <= b.Right && y >= b.Top && y <= b.Bottom
}

// Grown returns the box with a margin all round.
func (b Box) Grown(by float32) Box { return Box{b.Left - by, b.Top - by, b.Right + by, b.Bottom + by} }

// Meets reports whether the boxes share a point.
func (b Box) Meets(c Box) bool {
	return b.Left <= c.Right && c.Left <= b.Right && b.Top <= c.Bottom && c.Top <= b.Bottom
}

func (b Box) intersect(c Box) Box {
	return Box{max(b.Left, c.Left), max(b.Top, c.Top), min(b.Right, c.Right), min(b.Bottom, c.Bottom)}
}

func (b Box) area() float32 { return max(b.Width(), 0) * max(b.Height(), 0) }

func (b Box) isEmpty() bool { return b.Left > b.Right || b.Top > b.Bottom }

// centre is the middle of a lower-case letter.
func (g *Glyph) centre() (x, y float32) {
	if g.Angle == 0 {
		return g.X + g.Advance/2, g.Y - 0.3*g.Size
	}
	sin, cos := Direction(g.Angle)
	return g.X + cos*g.Advance/2 + sin*0.3*g.Size, g.Y + sin*g.Advance/2 - cos*0.3*g.Size
}
