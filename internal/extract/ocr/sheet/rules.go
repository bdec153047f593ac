package sheet

import (
	"image"
	"slices"
)

// removeRules wipes out long, thin, straight lines, but not the strokes that cross them, and returns them.
func removeRules(page *image.Gray, r resolution) []image.Rectangle {
	shortest, thickest := r.pixels(shortestRule), r.pixels(thickestRule)
	isThick := func(rule image.Rectangle) bool { return rule.Dy() > thickest+rule.Dx()/300 }
	level := slices.DeleteFunc(joinRuns(page.Rect.Dy(), func(y int, yield func(start, end int)) {
		darkRuns(row(page, y), ruleLevel, func(start, end int) {
			if end-start >= shortest {
				yield(start, end)
			}
		})
	}), isThick)
	columns := longColumns(page, shortest)
	upright := slices.DeleteFunc(joinRuns(len(columns), func(x int, yield func(start, end int)) {
		for _, c := range columns[x] {
			yield(c[0], c[1])
		}
	}), isThick)
	for i, rule := range upright {
		wipe(page.Pix, rule, page.Stride, 1, image.Pt(page.Rect.Dy(), page.Rect.Dx()))
		upright[i] = image.Rect(rule.Min.Y, rule.Min.X, rule.Max.Y, rule.Max.X)
	}
	for _, rule := range level {
		wipe(page.Pix, rule, 1, page.Stride, page.Rect.Max)
	}
	return append(level, upright...)
}

// longColumns lists, for each column of pixels, where its long dark runs start and end.
func longColumns(page *image.Gray, shortest int) [][][2]int {
	found, open := make([][][2]int, page.Rect.Dx()), make([][2]int, page.Rect.Dx())
	finish := func(x int) {
		if open[x][1]-open[x][0] >= shortest {
			found[x] = append(found[x], open[x])
		}
	}
	for y := range page.Rect.Dy() {
		darkRuns(row(page, y), ruleLevel, func(start, end int) {
			for x := start; x < end; x++ {
				if open[x][1] != y {
					finish(x)
					open[x][0] = y
				}
				open[x][1] = y + 1
			}
		})
	}
	for x := range open {
		finish(x)
	}
	return found
}

// wipe clears a rule with its fringe, except where ink goes on beyond it. X runs along the rule and Y
// across it, by so many bytes of pixels each, and size is the page's in the same terms.
func wipe(pixels []uint8, rule image.Rectangle, along, across int, size image.Point) {
	first, last := max(rule.Min.Y-1, 0), min(rule.Max.Y, size.Y-1)
	isInk := func(x, y int) bool { return y >= 0 && y < size.Y && pixels[x*along+y*across] < inkLevel }
	for x := max(rule.Min.X-2, 0); x < min(rule.Max.X+2, size.X); x++ {
		if isInk(x, first-1) && isInk(x, first) || isInk(x, last+1) && isInk(x, last) {
			continue
		}
		for y := first; y <= last; y++ {
			pixels[x*along+y*across] = 255
		}
	}
}
