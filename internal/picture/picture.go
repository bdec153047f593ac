// Package picture says which graphics of two documents show the same.
//
// Graphics with one digest do. Otherwise their pixels decide, as cropped, masked and turned: scaling
// and recompression are no change, and one other digit is. Where it cannot tell, they differ.
package picture

import (
	"context"
	"fmt"

	"chirograph/internal/document"
)

const (
	// maxWork is the most pixels that one comparison of documents decodes and compares: about half a minute.
	maxWork = 1 << 30
	// maxCached is the most pixels that it keeps, at three bytes each.
	maxCached = 3 * maxKept
	// thinnest, in points, tells a picture from a rule.
	thinnest = 3
	// largestSignal, in points, tells a status light from a panel.
	largestSignal = 48
)

// decoding lets only so many pictures be unpacked at once in the process, since each may take maxDecoded times eight bytes.
var decoding = make(chan struct{}, 2)

// figure is one graphic, or the strips that an exporter cut one into, from the top down.
type figure struct {
	parts []*document.Graphic
	// key is equal for figures that are stored alike.
	key  string
	size document.Size
}

func newFigure(parts ...*document.Graphic) *figure {
	f := &figure{parts: parts, size: document.Size{Width: parts[0].Size.Width}}
	for _, g := range parts {
		f.key, f.size.Height = f.key+g.Digest, f.size.Height+g.Size.Height
		if g.Digest == "" {
			f.key += fmt.Sprintf("%p", g)
		}
	}
	return f
}

// summary is what is remembered of a figure's pixels. The zero value is for one that has none.
type summary struct {
	thumbnail     plane
	width, height int
	// uniform: it is all one colour, and blank: that colour is white.
	uniform, blank bool
	// corner is the colour of its first pixel.
	corner [3]byte
}

func (s summary) differsInColour(other summary) bool {
	for i, level := range s.corner {
		if int(max(level, other.corner[i])-min(level, other.corner[i])) > colour.noise {
			return true
		}
	}
	return false
}

// viewer looks at figures, within a budget, and remembers what it saw.
type viewer struct {
	ctx       context.Context
	work      int
	summaries map[string]summary
	verdicts  map[[2]string]bool
	rasters   map[string]*raster
	cached    int
}

func newViewer(ctx context.Context) *viewer {
	return &viewer{ctx: ctx, summaries: map[string]summary{}, verdicts: map[[2]string]bool{}, rasters: map[string]*raster{}}
}

// spend reports whether there is time left for so much work.
func (v *viewer) spend(pixels int) bool {
	v.work += pixels
	return v.work <= maxWork && v.ctx.Err() == nil
}

// raster returns a figure's pixels, or nil.
func (v *viewer) raster(f *figure) *raster {
	if r := v.rasters[f.key]; r != nil {
		return r
	}
	select {
	case decoding <- struct{}{}:
		defer func() { <-decoding }()
	case <-v.ctx.Done():
		return nil
	}
	var strips []*raster
	height := 0
	for _, g := range f.parts {
		if g.Image == nil || !v.spend(pixelCount(g.Image)) || g.Image.Mask != nil && !v.spend(pixelCount(g.Image.Mask)) {
			return nil
		}
		strip := render(g.Image)
		if strip == nil {
			return nil
		}
		strips, height = append(strips, strip), height+strip[0].height
		if max(strip[0].width, strips[0][0].width)*height > maxCached {
			return nil
		}
	}
	r := strips[0]
	if len(strips) > 1 {
		r = stack(strips)
	}
	if v.cached += len(r[0].pixels); v.cached > maxCached {
		v.cached = len(r[0].pixels)
		clear(v.rasters)
	}
	v.rasters[f.key] = r
	return r
}

func (v *viewer) summary(f *figure) summary {
	s, known := v.summaries[f.key]
	if !known {
		if r := v.raster(f); r != nil {
			s = summary{r[0].scaled(thumbnailSize, thumbnailSize), r[0].width, r[0].height, r.isUniform(), r[0].pixels[0] > 0xF4, [3]byte{r[0].pixels[0], r[1].pixels[0], r[2].pixels[0]}}
		}
		v.summaries[f.key] = s
	}
	return s
}

// samePixels reports whether two figures are seen to show the same.
func (v *viewer) samePixels(a, b *figure) bool {
	if a.parts[0].Image == nil || b.parts[0].Image == nil {
		return false
	}
	sa, sb := v.summary(a), v.summary(b)
	if sa.width == 0 || sb.width == 0 || sa.losesDetailOf(sb, b.size) || sb.losesDetailOf(sa, a.size) {
		return false
	}
	same, known := v.verdicts[[2]string{a.key, b.key}]
	if !known && v.spend(4*len(sa.thumbnail.pixels)) {
		// In a picture that is hardly larger than its thumbnail, that would show the rim, where exporters pad or blend.
		isTiny := min(sa.width, sa.height, sb.width, sb.height) < 2*thumbnailSize
		if (isTiny || thumbnail.admits(sa.thumbnail, sb.thumbnail)) && v.spend(sa.width*sa.height+sb.width*sb.height) {
			ra, rb := v.raster(a), v.raster(b)
			same = ra != nil && rb != nil && alike(ra, rb)
		}
		v.verdicts[[2]string{a.key, b.key}] = same
	}
	return same
}

// losesDetailOf reports whether a picture is too coarse to show what another does at its size. Any price list
// looks like any other at twenty pixels. Word keeps at least 96 to the inch, and other exporters 72.
func (s summary) losesDetailOf(other summary, shown document.Size) bool {
	loses := func(own, theirs int, points float32) bool {
		if points == 0 {
			points = float32(theirs) / 2
		}
		return float32(own) < 0.9*min(float32(theirs), points)-1
	}
	return loses(s.width, other.width, shown.Width) || loses(s.height, other.height, shown.Height)
}

// isDecoration reports whether a figure is a rule, or a bitmap that is blank or a panel of one colour. A small square of colour may be a signal.
func (v *viewer) isDecoration(f *figure) bool {
	isRule := f.size != document.Size{} && min(f.size.Width, f.size.Height) < thinnest
	long, short := max(f.size.Width, f.size.Height), min(f.size.Width, f.size.Height)
	isSignal := long > 0 && long <= largestSignal && long < 2*short
	return f.parts[0].Kind == document.Bitmap && (isRule || v.summary(f).uniform && (!isSignal || v.summary(f).blank))
}
