package sheet

import (
	"image"
	"slices"
)

// histogram counts pixels by their level of grey.
type histogram struct {
	counts [256]int
	total  int
}

func histogramOf(page *image.Gray, area image.Rectangle, everyRow int) (h histogram) {
	for y := area.Min.Y; y < area.Max.Y; y += everyRow {
		for _, level := range row(page, y)[area.Min.X:area.Max.X] {
			h.counts[level]++
		}
		h.total += area.Dx()
	}
	return h
}

// level is the one that a share of the pixels are no lighter than.
func (h *histogram) level(share float64) int {
	seen := 0
	for level, count := range h.counts {
		if seen += count; float64(seen) > share*float64(h.total) {
			return level
		}
	}
	return 255
}

// remap makes one level black and another white, and spreads those between.
func remap(page *image.Gray, area image.Rectangle, black, white int) {
	var table [256]uint8
	for level := range table {
		table[level] = uint8(min(max(255*(level-black)/(white-black), 0), 255))
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		pixels := row(page, y)[area.Min.X:area.Max.X]
		for x, level := range pixels {
			pixels[x] = table[level]
		}
	}
}

// leastContrast is how far letters must differ from their ground, and not be its grain.
const leastContrast = 60

// stretch makes the paper white, and faint print black.
func stretch(page *image.Gray) {
	h := histogramOf(page, page.Rect, 3)
	black, white := h.level(0.0005), h.level(0.6)
	if white-black < leastContrast {
		black = 0
	}
	if white > black && white-black < 255 {
		remap(page, page.Rect, black, white)
	}
}

// bandLevel is the lightest ground that white letters are set on.
const bandLevel = 165

// invertBands turns white letters on a dark ground, as in a table's head, into black ones on white.
// It returns the bands' edges, as rules. A dark box with nothing in it stays, since it may hide words.
func invertBands(page *image.Gray, r resolution) (edges []image.Rectangle) {
	const mostBands = 400
	var bands []image.Rectangle
	probe, step := r.pixels(24), r.pixels(0.5)
	for y := 0; y < page.Rect.Dy() && len(bands) < mostBands; y += step {
		darkRuns(row(page, y), bandLevel, func(start, end int) {
			if end-start < probe || holds(bands, image.Pt((start+end)/2, y)) {
				return
			}
			band := bandFrom(page, start, end, y, r)
			if band.Dy() < r.pixels(7) {
				return
			}
			bands = append(bands, band)
			h := histogramOf(page, band.Inset(step), 1)
			ground, letters := h.level(0.4), h.level(0.997)
			if letters-ground < leastContrast || letters-ground < ground-h.level(0.003) {
				return
			}
			remap(page, band, letters, ground+(letters-ground)/4)
			for _, edge := range edgesOf(band) {
				fill(page, edge.Inset(-r.pixels(0.7)), 255)
				edges = append(edges, edge)
			}
		})
	}
	return edges
}

// bandFrom follows a dark run down, and ends at the last row that is dark nearly all the way across.
// The rows between have letters in them, and so less.
func bandFrom(page *image.Gray, start, end, top int, r resolution) image.Rectangle {
	darkShare := func(y int) float64 {
		dark := 0
		darkRuns(row(page, y)[start:end], bandLevel, func(from, to int) { dark += to - from })
		return float64(dark) / float64(end-start)
	}
	band, solidRows := image.Rect(start, top, end, top+1), 0
	for y := top; y < page.Rect.Dy() && y-band.Max.Y < r.pixels(40); y++ {
		share := darkShare(y)
		if share < 0.15 {
			break
		}
		if share > 0.9 {
			band.Max.Y, solidRows = y+1, solidRows+1
		}
	}
	// A page that is not quite level shows the top edge a part at a time.
	inside := row(page, min(top+r.pixels(0.8), band.Max.Y-1))
	for band.Min.X > 0 && inside[band.Min.X-1] < bandLevel {
		band.Min.X--
	}
	for band.Max.X < len(inside) && inside[band.Max.X] < bandLevel {
		band.Max.X++
	}
	// Two rules with close print between are no band.
	if h := histogramOf(page, band, 2); h.level(0.5) >= bandLevel {
		return image.Rectangle{}
	}
	return band
}

func holds(areas []image.Rectangle, p image.Point) bool {
	return slices.ContainsFunc(areas, p.In)
}

func edgesOf(r image.Rectangle) []image.Rectangle {
	return []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y),
	}
}

// flatten whitens shading, shadows and grain. The ground is what is left when all strokes are
// closed over, at a quarter of the resolution.
func flatten(page *image.Gray, r resolution) {
	const cell, darkestGround = 4, 130
	ground := image.NewGray(image.Rect(0, 0, (page.Rect.Dx()+cell-1)/cell, (page.Rect.Dy()+cell-1)/cell))
	for y := 0; y < page.Rect.Dy(); y += cell {
		for x, pixels, cells := 0, row(page, y), row(ground, y/cell); x < len(pixels); x += cell {
			cells[x/cell] = pixels[x]
		}
	}
	reach := max(1, r.pixels(widestStroke)/cell/2+1)
	spread(ground, reach, func(a, b uint8) uint8 { return max(a, b) })
	spread(ground, reach+1, func(a, b uint8) uint8 { return min(a, b) })
	var gains [256]int
	for level := range gains {
		gains[level] = 255 * 255 << 8 / (max(level, darkestGround) * paperLevel)
	}
	for y := range page.Rect.Dy() {
		cells, pixels := row(ground, y/cell), row(page, y)
		darkRuns(pixels, 255, func(start, end int) {
			for x := start; x < end; x++ {
				pixels[x] = uint8(min(int(pixels[x])*gains[cells[x/cell]]>>8, 255))
			}
		})
	}
}

// spread gives each pixel the pick of those within reach of it.
func spread(picture *image.Gray, reach int, pick func(a, b uint8) uint8) {
	before := make([]uint8, len(picture.Pix))
	for _, step := range []int{1, picture.Stride} {
		copy(before, picture.Pix)
		for offset := step; offset <= reach*step && offset < len(before); offset += step {
			for i, level := range before[offset:] {
				picture.Pix[i], picture.Pix[i+offset] = pick(picture.Pix[i], level), pick(picture.Pix[i+offset], before[i])
			}
		}
	}
}
