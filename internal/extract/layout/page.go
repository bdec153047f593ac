package layout

import (
	"math"

	"chirograph/internal/document"
)

// Page is what a reader has found on one page, turned so that most of its text runs from left to right.
// Distances are points from its top left corner.
type Page struct {
	Width, Height float32
	// Glyphs are in the order in which they were drawn or recognised. Spaces are left out; see Glyph.Spaced.
	Glyphs []Glyph
	// Rules are the thin horizontal and vertical lines.
	Rules []document.Box
	// Links holds the targets that Glyph.Link counts from 1.
	Links []string
	// Comments is the text of annotations that open on request.
	Comments []string
}

// Glyph is a character, or a ligature of several. Text, X, Y, Advance and Size are all that it must have.
type Glyph struct {
	// Text is never empty. It is Unknown where the reader cannot tell.
	Text string
	// Tag is nil where the file does not declare what the glyph is part of.
	Tag *Tag
	// X and Y are where the glyph starts on its baseline, and Advance is its width.
	X, Y, Advance, Size float32
	// Annotation counts from 1 the annotation or form field that shows the glyph.
	Annotation int32
	Link       int32
	// Shape tells apart the glyphs whose Text is Unknown.
	Shape int32
	// Angle is the direction of writing, in degrees clockwise from 0 to 359.
	Angle int16
	Marks document.Mark
	// Spaced says that a space was drawn just before the glyph.
	Spaced bool
	// Moved says that the glyph was put in its place, and did not just follow the one before.
	Moved bool
	// Pagination says that the file declares it part of a header, a footer or a watermark.
	Pagination bool

	class class
}

// Unknown is the text of a glyph that stands for no known character.
const Unknown = "\ufffd"

// Tag is what a tagged PDF declares about some text. Ids count from 1, and 0 is none.
type Tag struct {
	// Order is the text's place in the declared reading order.
	Order int
	// Block is the id of its paragraph.
	Block    int
	Heading  int
	Contents bool
	Cell     *TaggedCell
}

// isApartFrom reports whether both tags are known, and are of different paragraphs.
func (t *Tag) isApartFrom(u *Tag) bool { return t != nil && u != nil && t.Block != u.Block }

// TaggedCell is a declared table cell.
type TaggedCell struct {
	Table, Row int
	// Index counts the cells before it in its row, empty ones too.
	Index int
	// InRow is how many cells the row has.
	InRow *int
}

func sincos(degrees int16) (sin, cos float32) {
	s, c := math.Sincos(float64(degrees) * math.Pi / 180)
	return float32(s), float32(c)
}
