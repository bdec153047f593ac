package document

import (
	"cmp"
	"math"
)

// Turn is how a page was turned to be read.
type Turn struct {
	Page int
	// Quarters counts quarter turns anticlockwise.
	Quarters int
	// Skew is by how many radians its lines then still ran downhill, before it was straightened about its centre.
	Skew float32
	// Zoom is how many times larger it is displayed than it was read. It is 0 for most.
	Zoom float32
}

// Scale is Zoom, or else 1.
func (t Turn) Scale() float32 { return cmp.Or(t.Zoom, 1) }

// TurnOf gives how a page was turned, which for most is not at all.
func (d *Document) TurnOf(page int) Turn {
	for _, turn := range d.Turns {
		if turn.Page == page {
			return turn
		}
	}
	return Turn{Page: page}
}

// Quad is a box that may be turned: its top left, top right, bottom left and bottom right corners, as its words are read.
type Quad [4]struct{ X, Y float32 }

// Quad gives the box's corners.
func (b Box) Quad() Quad {
	return Quad{{b.Left, b.Top}, {b.Right, b.Top}, {b.Left, b.Bottom}, {b.Right, b.Bottom}}
}

// Bounds is the upright box round the corners.
func (q Quad) Bounds() Box {
	b := Box{q[0].X, q[0].Y, q[0].X, q[0].Y}
	for _, corner := range q[1:] {
		b = b.Union(Box{corner.X, corner.Y, corner.X, corner.Y})
	}
	return b
}

// Displayed gives the place on a page as it is displayed of a box on the page as it was read.
func (d *Document) Displayed(page int, b Box) Box { return d.DisplayedQuad(page, b).Bounds() }

// DisplayedQuad is Displayed, and keeps the slant.
func (d *Document) DisplayedQuad(page int, b Box) Quad {
	turn, quad := d.TurnOf(page), b.Quad()
	if turn == (Turn{Page: page}) {
		return quad
	}
	sin, cos := math.Sincos(float64(turn.Skew))
	for i, corner := range quad {
		size := d.Pages[page-1]
		x, y := corner.X-size.Width/2, corner.Y-size.Height/2
		x, y = size.Width/2+x*float32(cos)-y*float32(sin), size.Height/2+x*float32(sin)+y*float32(cos)
		for range turn.Quarters {
			x, y, size = size.Height-y, x, Size{size.Height, size.Width}
		}
		quad[i].X, quad[i].Y = x*turn.Scale(), y*turn.Scale()
	}
	return quad
}

// Scan is a page that was read by OCR.
type Scan struct {
	Page  int
	Words []ScannedWord
	// Unread is ink that gave no word.
	Unread []Box
	// Illegible: so little could be read that none of it is in the document.
	Illegible bool
}

// ScannedWord is a word that OCR read.
type ScannedWord struct {
	Box Box
	// Sure: it was read with confidence, and no second reading disputes it.
	Sure bool
}

// IsSure reports whether the word that takes up most of a box was surely read.
func (s *Scan) IsSure(box Box) (sure bool) {
	var most float32
	for _, w := range s.Words {
		if shared := w.Box.Intersect(box).Area(); shared > most {
			most, sure = shared, w.Sure
		}
	}
	return sure
}

// ScanOf gives the scan that a page is, or nil.
func (d *Document) ScanOf(page int) *Scan {
	for i := range d.Scans {
		if d.Scans[i].Page == page {
			return &d.Scans[i]
		}
	}
	return nil
}
