package picture

import (
	"slices"

	"chirograph/internal/document"
)

// isShadow reports whether a bitmap on a page is the shadow of a picture that has a partner: Word prints one as a blur just under it.
func (p *pairing) isShadow(side int, it *item) bool {
	const reach = 30 // points
	g := it.parts[0]
	if g.Kind != document.Bitmap || g.Page == 0 || len(it.parts) > 1 {
		return false
	}
	casts := func(above *item) bool {
		h := above.parts[0]
		return above.matched && h.Page == g.Page && h.Layer == g.Layer+1 && max(h.Box.Left-g.Box.Left, h.Box.Top-g.Box.Top, g.Box.Right-h.Box.Right, g.Box.Bottom-h.Box.Bottom) < reach
	}
	return p.spend(len(p.items[side])) && slices.ContainsFunc(p.items[side], casts) && p.isBlur(it.figure)
}

// isBlur reports whether a figure has no edge, and so no letter or mark: no spot is much darker than the next, a point away. Word may keep a pixel for every two.
func (v *viewer) isBlur(f *figure) bool {
	const steepestByPoint, widestPixel = 24, 2.5
	r := v.raster(f)
	if r == nil || !v.spend(3*len(r[0].pixels)) {
		return false
	}
	width, height := r.size()
	steepest := uint8(steepestByPoint * min(max(1, f.size.Width/float32(width)), widestPixel))
	return !slices.ContainsFunc(r[:], func(levels plane) bool {
		levels = levels.scaled(max(1, min(width, int(f.size.Width))), max(1, min(height, int(f.size.Height))))
		differ := func(a, b int) bool {
			return b < len(levels.pixels) && max(levels.pixels[a], levels.pixels[b])-min(levels.pixels[a], levels.pixels[b]) > steepest
		}
		for at := range levels.pixels {
			if (at+1)%levels.width > 0 && differ(at, at+1) || differ(at, at+levels.width) {
				return true
			}
		}
		return false
	})
}
