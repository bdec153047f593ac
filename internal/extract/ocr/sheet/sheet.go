// Package sheet prepares a scanned page for OCR: upright, level, black on white, and without its rules.
//
// Tesseract takes a shaded table for a picture and drops its figures, reads rules as dashes and bars,
// and passes over ink that it cannot read. So shading and rules are taken out first, and all ink is listed.
package sheet

import (
	"image"
	"math"
)

// Sheet is a page that is ready to be read. Rectangles are in its pixels.
type Sheet struct {
	Image *image.Gray
	// Quarters counts the quarter turns anticlockwise that it was given, and Skew is by how many
	// radians its lines then ran downhill.
	Quarters int
	Skew     float64
	// Rules are the straight lines that were taken out, and Ink each connected piece that is left.
	Rules, Ink []image.Rectangle
}

// resolution is pixels to the point.
type resolution float64

func (r resolution) pixels(points float64) int { return max(1, int(math.Round(points*float64(r)))) }

// Sizes in points.
const (
	// Letters, as far as they tell how a page lies.
	smallestLetter, largestLetter = 2.5, 20
	// A speck is smaller than any full stop, and a crumb is dirt unless other ink is within crumbReach.
	largestSpeck, largestCrumb, crumbReach = 0.5, 2, 5
	// A rule is longer than any letter's stroke.
	shortestRule, thickestRule = 26, 3.2
	// widestBreak in a rule is less than the room between two lines of print.
	widestBreak = 1.1
	// widestStroke is of bold type in a title. What is wider is background.
	widestStroke = 5
)

// Levels of grey on a page whose paper is 255.
const (
	inkLevel   = 150
	ruleLevel  = 205
	paperLevel = 222
)

// Prepare takes over a page's pixels, of which there are perPoint to the point. It turns the page
// as its letters suggest, and by extraQuarters more.
func Prepare(page *image.Gray, perPoint float64, extraQuarters int) Sheet {
	r := resolution(perPoint)
	stretch(page)
	quarters, skew := howItLies(letters(components(page, inkLevel), r))
	s := Sheet{Quarters: (quarters + extraQuarters) % 4, Skew: skew}
	s.Image = turned(page, s.Quarters, skew)
	s.Rules = invertBands(s.Image, r)
	flatten(s.Image, r)
	s.Rules = append(s.Rules, removeRules(s.Image, r)...)
	s.Ink = removeDirt(s.Image, r)
	return s
}

// removeDirt wipes out specks, lone crumbs and the shadow of the paper's edge, and returns the rest.
func removeDirt(page *image.Gray, r resolution) (ink []image.Rectangle) {
	all := components(page, inkLevel)
	longerSide := func(c image.Rectangle) int { return max(c.Dx(), c.Dy()) }
	// near marks the cells of a coarse grid that are within reach of something larger than a crumb.
	cell := r.pixels(crumbReach / 2.0)
	near := image.NewGray(image.Rectangle{Max: page.Rect.Max.Div(cell).Add(image.Pt(1, 1))})
	for _, c := range all {
		if longerSide(c) > r.pixels(largestCrumb) {
			fill(near, image.Rectangle{c.Min.Div(cell), c.Max.Div(cell).Add(image.Pt(1, 1))}.Inset(-2), 1)
		}
	}
	inner := page.Rect.Inset(r.pixels(12))
	for _, c := range all {
		isCrumb := longerSide(c) <= r.pixels(largestCrumb) && near.GrayAt(c.Min.X/cell, c.Min.Y/cell).Y == 0
		if longerSide(c) <= int(largestSpeck*r) || isCrumb || !c.Overlaps(inner) {
			fill(page, c.Inset(-1), 255)
		} else {
			ink = append(ink, c)
		}
	}
	return ink
}

func fill(page *image.Gray, area image.Rectangle, level uint8) {
	area = area.Intersect(page.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x, pixels := area.Min.X, row(page, y); x < area.Max.X; x++ {
			pixels[x] = level
		}
	}
}

func row(page *image.Gray, y int) []uint8 { return page.Pix[y*page.Stride:][:page.Rect.Dx()] }
