// Package content interprets what a PDF page draws, and says what a reader sees where.
//
// The Interpreter records glyphs and paints in a scene. It lists what it understands, and puts a
// doubt on whatever is painted under anything else. The scene then mixes the paints over each glyph,
// and makes graphics of those that are more than decoration.
package content

import (
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/font"
)

// Page is what one page shows. Coordinates are points from its top left corner, as it is read.
type Page struct {
	Width, Height float32
	// Quarters is how many quarter turns anticlockwise it takes, from how it is displayed, to set its text upright.
	Quarters int
	// Glyphs are in the order drawn. Spaces are left out; see Glyph.Spaced.
	Glyphs []Glyph
	// Rules are the thin level and upright lines.
	Rules []document.Box
	// Graphics and Unverified do not yet say which page, or where in the wording, they are.
	Graphics   []document.Graphic
	Unverified []document.Unverified
	// Blanks are the empty form fields and the rules to write on.
	Blanks []document.Box
	// Patches and Dividers do not yet say which page they are on.
	Patches  []document.Patch
	Dividers []document.Divider
	// Decoration is a checksum of its rules and shading, in whatever order they are drawn.
	Decoration uint32
	// ImageShare is how much of the page images take up. TextLayer says that its text is unseen behind them, as OCR's is.
	ImageShare float32
	TextLayer  bool
	// Outlines counts the filled shapes that could be letters.
	Outlines int
	// Links holds the targets that Glyph.Link counts from 1.
	Links []string
	// Comments is the text of annotations that open on request.
	Comments []string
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
}

// Values of Glyph.Tag for content that has no id.
const (
	Untagged = -1 - iota
	// Pagination is declared to be a header, a footer or a watermark.
	Pagination
)

func (p *Page) box() document.Box { return document.Box{Right: p.Width, Bottom: p.Height} }

// quartersToUpright returns the commonest direction of writing, in quarter turns clockwise.
func (p *Page) quartersToUpright() int {
	var counts [4]int
	for i := range p.Glyphs {
		if angle := p.Glyphs[i].Angle; angle%90 == 0 {
			counts[angle/90]++
		}
	}
	return slices.Index(counts[:], slices.Max(counts[:]))
}
