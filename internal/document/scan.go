package document

import "math"

// Turn is how a page was turned to be read.
type Turn struct {
	Page int
	// Quarters counts quarter turns anticlockwise.
	Quarters int
	// Skew is by how many radians its lines then still ran downhill, before it was straightened about its centre.
	Skew float32
}

// TurnOf gives how a page was turned, which for most is not at all.
func (d *Document) TurnOf(page int) Turn {
	for _, turn := range d.Turns {
		if turn.Page == page {
			return turn
		}
	}
	return Turn{Page: page}
}

// Displayed gives the place on a page as it is displayed of a box on the page as it was read.
func (d *Document) Displayed(page int, b Box) Box {
	turn := d.TurnOf(page)
	if turn == (Turn{Page: page}) {
		return b
	}
	size := d.Pages[page-1]
	if turn.Skew != 0 {
		sin, cos := math.Sincos(float64(turn.Skew))
		point := func(x, y float32) Box {
			x, y = x-size.Width/2, y-size.Height/2
			x, y = size.Width/2+x*float32(cos)-y*float32(sin), size.Height/2+x*float32(sin)+y*float32(cos)
			return Box{x, y, x, y}
		}
		b = point(b.Left, b.Top).Union(point(b.Right, b.Top)).Union(point(b.Left, b.Bottom)).Union(point(b.Right, b.Bottom))
	}
	for range turn.Quarters {
		b = Box{size.Height - b.Bottom, b.Left, size.Height - b.Top, b.Right}
		size = Size{size.Height, size.Width}
	}
	return b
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
