package sheet

import (
	"image"
	"math"
	"slices"
)

func letters(all []image.Rectangle, r resolution) []image.Rectangle {
	return slices.DeleteFunc(all, func(c image.Rectangle) bool {
		longer := max(c.Dx(), c.Dy())
		return longer < r.pixels(smallestLetter) || longer > r.pixels(largestLetter)
	})
}

// howItLies says how many quarter turns anticlockwise make a page's letters upright, and how its lines then slope.
// Letters stand closer to those beside them than to those above, and share their feet more often than their tops.
// Capitals and ideographs share both, and are taken as they lie.
func howItLies(letters []image.Rectangle) (quarters int, skew float64) {
	sideways := make([]image.Rectangle, len(letters))
	for i, c := range letters {
		sideways[i] = image.Rect(c.Min.Y, -c.Max.X, c.Max.Y, -c.Min.X)
	}
	votes, other := neighbours(letters), neighbours(sideways)
	if other.pairs > votes.pairs*5/4+4 {
		quarters, votes, letters = 1, other, sideways
	}
	if votes.tops > votes.feet*5/4+4 {
		quarters += 2
	}
	return quarters, slope(letters)
}

// alignment counts pairs of neighbours, and those that are level only at their feet, or only at their tops.
type alignment struct{ pairs, feet, tops int }

func neighbours(letters []image.Rectangle) (a alignment) {
	const sample = 500
	for i := 0; i < len(letters); i += 1 + len(letters)/sample {
		c := letters[i]
		size := max(c.Dx(), c.Dy())
		for _, next := range letters {
			gap := next.Min.X - c.Max.X
			if gap < 0 || 3*gap > size || 2*(min(c.Max.Y, next.Max.Y)-max(c.Min.Y, next.Min.Y)) < min(c.Dy(), next.Dy()) {
				continue
			}
			a.pairs++
			switch feet, tops := abs(c.Max.Y-next.Max.Y), abs(c.Min.Y-next.Min.Y); {
			case 6*(tops-feet) > c.Dy():
				a.feet++
			case 6*(feet-tops) > c.Dy():
				a.tops++
			}
		}
	}
	return a
}

// slope finds the angle at which the letters' feet and tops fall into the fewest rows.
func slope(letters []image.Rectangle) (best float64) {
	const degree, fewestLetters = math.Pi / 180, 12
	if len(letters) < fewestLetters {
		return 0
	}
	rows := make([]int32, 1<<13)
	sharpness := func(angle float64) (sum int) {
		clear(rows)
		tan := math.Tan(angle)
		for _, c := range letters {
			for _, y := range [2]int{c.Min.Y, c.Max.Y} {
				at := (y - int(tan*float64(c.Min.X+c.Max.X)/2)) >> 1 & (len(rows) - 1)
				sum += int(2*rows[at] + rows[(at+1)&(len(rows)-1)] + rows[(at-1)&(len(rows)-1)])
				rows[at]++
			}
		}
		return sum
	}
	sharpest := sharpness(0)
	for _, search := range []struct{ reach, step float64 }{{8 * degree, degree / 5}, {degree / 5, degree / 50}} {
		for angle, last := best-search.reach, best+search.reach; angle <= last; angle += search.step {
			if own := sharpness(angle); own > sharpest {
				best, sharpest = angle, own
			}
		}
	}
	if math.Abs(best) < degree/25 {
		return 0
	}
	return best
}

// turned gives a page so many quarter turns anticlockwise, and then levels it about its centre.
func turned(page *image.Gray, quarters int, skew float64) *image.Gray {
	if quarters == 0 && skew == 0 {
		return page
	}
	size := page.Rect.Max
	if quarters%2 == 1 {
		size = image.Pt(size.Y, size.X)
	}
	out := image.NewGray(image.Rectangle{Max: size})
	sin, cos := math.Sincos(skew + float64(quarters)*math.Pi/2)
	// Places in the page have 16 bits after the point.
	fixed := func(v float64) int { return int(math.Round(v * (1 << 16))) }
	stepX, stepY, lastX, lastY := fixed(cos), fixed(sin), uint(page.Rect.Dx()-1), uint(page.Rect.Dy()-1)
	for y := range size.Y {
		left, down := -float64(size.X-1)/2, float64(y)-float64(size.Y-1)/2
		fromX, fromY := fixed(float64(lastX)/2+left*cos-down*sin), fixed(float64(lastY)/2+left*sin+down*cos)
		for x, pixels := 0, row(out, y); x < len(pixels); x, fromX, fromY = x+1, fromX+stepX, fromY+stepY {
			pixels[x] = 255
			if column, line := uint(fromX>>16), uint(fromY>>16); column < lastX && line < lastY {
				at := page.Pix[int(line)*page.Stride+int(column):]
				a, b, c, d := int(at[0]), int(at[1]), int(at[page.Stride]), int(at[page.Stride+1])
				if a&b&c&d != 255 {
					across, below := fromX>>8&255, fromY>>8&255
					upper, lower := a<<8+(b-a)*across, c<<8+(d-c)*across
					pixels[x] = uint8((upper<<8 + (lower-upper)*below) >> 16)
				}
			}
		}
	}
	return out
}

func abs(v int) int { return max(v, -v) }
