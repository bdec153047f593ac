package picture

import (
	"image"
	"slices"
)

// tolerance is how far two planes may differ at any one place. No mean is taken: one digit is a tiny part of a page.
type tolerance struct {
	// noise is what compression may add anywhere, in levels of 255.
	noise int
	// ringing is what it may add to that, in hundredths of the contrast nearby. So pale figures count too.
	ringing int
	// edge is what scaling may add beside an edge, in hundredths of the step to a neighbouring pixel.
	edge int
	// shift is how many pixels a tile may have moved as a whole, since exporters round a crop in their own ways.
	shift int
	// whole allows only shifts by whole pixels.
	whole bool
}

var (
	brightness = tolerance{noise: 5, ringing: 13, edge: 10, shift: 2}
	// JPEG keeps colour coarsely.
	colour = tolerance{noise: 24, edge: 60, shift: 1}
	// A thumbnail tells most different pictures apart at little cost.
	thumbnail = tolerance{noise: 24, edge: 50}
)

const (
	thumbnailSize = 16
	// tileSize is a few letters wide, so that no shift can make one of them another.
	tileSize = 32
	// rim is how many pixels round a picture are left out, where exporters pad or blend it.
	rim = 2
)

// admits reports whether planes of one size show the same.
func (t tolerance) admits(a, b plane) bool {
	a, b = a.blurred(), b.blurred()
	var shift image.Point
	inner := image.Rect(0, 0, a.width, a.height)
	if min(a.width, a.height) > thumbnailSize {
		inner = inner.Inset(rim)
	}
	for y := inner.Min.Y; y < inner.Max.Y; y += tileSize {
		for x := inner.Min.X; x < inner.Max.X; x += tileSize {
			if !t.admitsShifted(a, b, image.Rect(x, y, x+tileSize, y+tileSize).Intersect(inner), &shift) {
				return false
			}
		}
	}
	return true
}

// admitsShifted looks for a shift, in half pixels, at which a tile agrees. It tries that of the last tile first, and leaves its own there.
func (t tolerance) admitsShifted(a, b plane, tile image.Rectangle, last *image.Point) bool {
	if t.admitsTile(a, b, tile, *last) {
		return true
	}
	// JPEG's blocks straddle the tile's edges, and carry ringing in from beside it.
	const block = 8
	t.noise += min(a.levels(tile.Inset(-block)).contrast(), b.levels(tile.Inset(-block)).contrast()) * t.ringing / 100
	step := 1
	if t.whole {
		step = 2
	}
	for reach := 0; reach <= 2*t.shift; reach += step {
		for down := -reach; down <= reach; down += step {
			for across := -reach; across <= reach; across += step {
				if shift := image.Pt(across, down); max(across, -across, down, -down) == reach && t.admitsTile(a, b, tile, shift) {
					*last = shift
					return true
				}
			}
		}
	}
	return false
}

func (t tolerance) admitsTile(a, b plane, tile image.Rectangle, shift image.Point) bool {
	// between gives the pixels on either side of a shifted place, which may be one and the same.
	between := func(at, halves, length int) (int, int) {
		return min(max(at+halves>>1, 0), length-1), min(max(at+(halves+1)>>1, 0), length-1)
	}
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		top, bottom := between(y, shift.Y, b.height)
		own, upper, lower := a.row(y), b.row(top), b.row(bottom)
		for x := tile.Min.X; x < tile.Max.X; x++ {
			left, right := between(x, shift.X, b.width)
			v, w := int(own[x]), (int(upper[left])+int(upper[right])+int(lower[left])+int(lower[right])+2)/4
			if max(v-w, w-v) > t.noise && (!t.reaches(a.around(x, y, x, y), v, w) || !t.reaches(b.around(left, top, right, bottom), w, v)) {
				return false
			}
		}
	}
	return true
}

// reaches reports whether a pixel could have come to another level by noise, or by a slight move of an edge beside it.
func (t tolerance) reaches(nearby levels, own, other int) bool {
	return other >= own-(own-nearby.least)*t.edge/100-t.noise && other <= own+(nearby.most-own)*t.edge/100+t.noise
}

// alike reports whether two rasters show the same, at the resolution of the coarser.
func alike(a, b *raster) bool {
	width, height := min(a[0].width, b[0].width), min(a[0].height, b[0].height)
	admits := func(t tolerance, i, reduced int) bool {
		width, height := (width+reduced-1)/reduced, (height+reduced-1)/reduced
		t.whole = a[0].width == b[0].width && a[0].height == b[0].height
		return t.admits(a[i].scaled(width, height), b[i].scaled(width, height))
	}
	sameBrightness := admits(brightness, 0, 1) || alikeButForRim(a[0], b[0]) || alikeButForDepth(a[0].scaled(width, height), b[0].scaled(width, height))
	return sameBrightness && admits(colour, 1, 3) && admits(colour, 2, 3)
}

// alikeButForRim allows for a crop that was rounded to a pixel or two more. Scaling by so little would only blur one side.
func alikeButForRim(a, b plane) bool {
	width, height := min(a.width, b.width), min(a.height, b.height)
	across, down := max(a.width, b.width)-width, max(a.height, b.height)-height
	exact := brightness
	exact.whole = true
	return across+down > 0 && max(across, down) <= rim && exact.admits(a.cropped(width, height), b.cropped(width, height))
}

// alikeButForDepth allows for a colour profile, which makes all of a picture's tones a little deeper or paler.
func alikeButForDepth(a, b plane) bool {
	const leastDeepened, mostDeepened = 1.04, 1.25
	gain := min(max(b.darkness()/a.darkness(), 1/mostDeepened), mostDeepened)
	return max(gain, 1/gain) > leastDeepened && brightness.admits(a.deepened(gain), b)
}

// isUniform reports whether a raster is all one colour.
func (r *raster) isUniform() bool {
	const noise = 8
	return !slices.ContainsFunc(r[:], func(p plane) bool { return slices.Max(p.pixels)-slices.Min(p.pixels) > noise })
}
