package picture

import (
	"fmt"
	"slices"

	"chirograph/internal/document"
)

// An exporter may cut a picture into strips, or clip it at the edge of a page or a cell.

// joinStrips makes one item of each run of unmatched bitmaps that abut from the top down, and reports whether it made any.
func (p *pairing) joinStrips(side int) bool {
	var joined []*item
	for items := p.items[side]; len(items) > 0; {
		parts, n := items[0].parts, 1
		for ; n < len(items) && !items[n-1].matched && !items[n].matched && abut(items[n-1].parts[0], items[n].parts[0]); n++ {
			parts = append(parts, items[n].parts[0])
		}
		if n > 1 {
			slices.SortFunc(parts, func(a, b *document.Graphic) int { return int(16 * (a.Box.Top - b.Box.Top)) })
			items[0].figure = newFigure(parts...)
		}
		joined, items = append(joined, items[0]), items[n:]
	}
	made := len(joined) < len(p.items[side])
	p.items[side] = joined
	return made
}

func abut(a, b *document.Graphic) bool {
	near := func(x, y float32) bool { return max(x-y, y-x) < 0.5 }
	inLine := near(a.Box.Left, b.Box.Left) && near(a.Box.Right, b.Box.Right)
	return a.Page > 0 && a.Page == b.Page && a.Image != nil && b.Image != nil && inLine && (near(a.Box.Bottom, b.Box.Top) || near(b.Box.Bottom, a.Box.Top))
}

// widening gives a bitmap's crop with the edges back that it lost to no effect.
type widening func(f *figure, page document.Size) document.Box

// uncut widens each unmatched bitmap on a page, and reports whether any grew.
func (p *pairing) uncut(side int, widen widening) (found bool) {
	for _, it := range p.items[side] {
		g := it.parts[0]
		if it.matched || len(it.parts) > 1 || g.Image == nil || g.Image.Crop == (document.Box{}) || g.Page == 0 || g.Page > len(p.docs[side].Pages) || g.Image.Turn != 0 {
			continue
		}
		if crop := widen(it.figure, p.docs[side].Pages[g.Page-1]); crop != g.Image.Crop {
			it.figure, found = cropped(it.figure, crop), true
		}
	}
	return found
}

// withSlivers adds what bleeds a little off the page, or is lost to the edge of a cell.
func withSlivers(f *figure, page document.Size) document.Box {
	const mostlyShown, sliver = 0.9, 4
	g := f.parts[0]
	crop := g.Image.Crop
	restore := func(edge *float32, bleeds bool, whole, length float32) {
		if bleeds || max(*edge-whole, whole-*edge)*length < sliver {
			*edge = whole
		}
	}
	restore(&crop.Left, g.Box.Left < 1, 0, g.Size.Width)
	restore(&crop.Top, g.Box.Top < 1, 0, g.Size.Height)
	restore(&crop.Right, g.Box.Right > page.Width-1, 1, g.Size.Width)
	restore(&crop.Bottom, g.Box.Bottom > page.Height-1, 1, g.Size.Height)
	if g.Image.Crop.Area() < mostlyShown*crop.Area() {
		return g.Image.Crop
	}
	return crop
}

// withBlankEdges adds each side of which all that is cut off is blank.
func (v *viewer) withBlankEdges(f *figure, _ document.Size) document.Box {
	crop := f.parts[0].Image.Crop
	restore := func(edge *float32, whole float32, strip document.Box) {
		if *edge == whole {
			return
		}
		if s := v.summary(cropped(f, strip)); s.uniform && s.blank {
			*edge = whole
		}
	}
	restore(&crop.Left, 0, document.Box{Right: crop.Left, Bottom: 1})
	restore(&crop.Top, 0, document.Box{Right: 1, Bottom: crop.Top})
	restore(&crop.Right, 1, document.Box{Left: crop.Right, Right: 1, Bottom: 1})
	restore(&crop.Bottom, 1, document.Box{Top: crop.Bottom, Right: 1, Bottom: 1})
	return crop
}

// cropped is another part of a bitmap.
func cropped(whole *figure, crop document.Box) *figure {
	g, img := *whole.parts[0], *whole.parts[0].Image
	img.Crop = crop
	g.Image, g.Digest = &img, fmt.Sprint(whole.key, crop)
	return newFigure(&g)
}
