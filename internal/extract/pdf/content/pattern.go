package content

import (
	"bytes"
	"math"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/colour"
	"chirograph/internal/extract/pdf/object"
)

var unknownPattern = &doubt{reason: "a pattern that is not understood may hide some wording"}

// applyPattern makes a brush paint a gradient, or the colour that a fine texture comes to.
func (in *Interpreter) applyPattern(b *brush, with ink, box document.Box) {
	pattern := *with.pattern
	if !pattern.IsStream() {
		in.applyShading(b, pattern.Key("Shading"), matrixOf(pattern.Key("Matrix")).then(in.base))
		return
	}
	t := in.tilingOf(pattern)
	if !t.isTexture() {
		b.unknown = unknownPattern
		in.scene.doubt(&doubt{"a pattern that may show wording is repeated too often to be read", pattern.Digest()}, box.Intersect(b.clip.box))
		return
	}
	key := texture{pattern.ID(), with.colour}
	average, ok := in.textures[key]
	if !ok {
		average = in.average(t, with)
		in.textures[key] = average
	}
	b.colour, b.alpha = average.colour, b.alpha*average.alpha
	if !average.known {
		b.unknown = unknownPattern
	}
}

func (in *Interpreter) applyShading(b *brush, dict object.Value, toPage matrix) {
	shading, ok := in.shadings[dict.ID()]
	if !ok || dict.ID() == 0 {
		in.spend(2000)
		shading = colour.LoadShading(dict)
		in.shadings[dict.ID()] = shading
	}
	if shading == nil {
		b.unknown = &doubt{unknownPattern.reason, dict.Digest()}
		return
	}
	if limit := dict.Key("BBox"); limit.Len() == 4 {
		b.clip.box = b.clip.box.Intersect(toPage.bounds(limit.Floats()))
	}
	fromPage := toPage.inverse()
	b.varying = func(p point) (colour.RGB, float32, bool) {
		own := fromPage.apply(p.x, p.y)
		if c, paints := shading.At(own.x, own.y); paints {
			return c, 1, true
		}
		return colour.White, 0, true
	}
}

// shade paints a gradient all over what clipping leaves.
func (in *Interpreter) shade(dict object.Value) {
	if s := &in.state; !in.top().off {
		with := in.brush(ink{alpha: s.fill.alpha, known: true}, s.clip.box)
		in.applyShading(&with, dict, s.ctm)
		in.scene.add(paint{brush: with, box: s.clip.box, plain: true})
	}
}

// texture is a pattern with the colour that it was given.
type texture struct {
	id     int
	colour colour.RGB
}

// tiling is a pattern of tiles, as it lies on the page.
type tiling struct {
	pattern      object.Value
	toPage       matrix
	cell         document.Box
	xStep, yStep float64
	hasText      bool
}

func (in *Interpreter) tilingOf(pattern object.Value) tiling {
	in.spend(1000)
	return tiling{
		pattern: pattern, toPage: matrixOf(pattern.Key("Matrix")).then(in.base), cell: identity.bounds(pattern.Key("BBox").Floats()),
		xStep: math.Abs(pattern.Key("XStep").Float()), yStep: math.Abs(pattern.Key("YStep").Float()),
		hasText: bytes.Contains(in.formContent(pattern), []byte("BT")),
	}
}

// isTexture reports whether a tile is too small to say anything, as in hatching.
func (t *tiling) isTexture() bool {
	return !t.hasText && float64(longerSide(t.cell))*t.toPage.scale() <= smallMark
}

// drawTile draws the tile that is so many steps from the first.
func (in *Interpreter) drawTile(t *tiling, across, down float64, with ink, within clip) {
	outer, outerPath := in.state, in.path.shape
	s, m := &in.state, t.toPage
	m.shift(across*t.xStep, down*t.yStep)
	with.pattern, with.known = nil, with.known || t.pattern.Key("PaintType").Int() == 1
	s.ctm, s.clip, s.fade, with.alpha = m, within, s.fade*with.alpha, 1
	s.fill, s.stroke, in.path.shape = with, with, shape{}
	clips := in.path.clips
	in.drawContent(t.pattern)
	in.state, in.path.shape, in.path.clips = outer, outerPath, clips
}

// drawTiles fills the path with a pattern tile by tile, unless that is a texture or has too many.
func (in *Interpreter) drawTiles() bool {
	const fewTiles, manyTiles = 2, 200
	with := in.state.fill
	if !with.pattern.IsStream() {
		return false
	}
	t, within := in.tilingOf(*with.pattern), in.state.clip.within(in.path.kept())
	area := t.toPage.inverse().boundsOf(within.box)
	left, right := math.Floor(float64(area.Left-t.cell.Right)/t.xStep+1.01), math.Ceil(float64(area.Right-t.cell.Left)/t.xStep-1.01)
	top, bottom := math.Floor(float64(area.Top-t.cell.Bottom)/t.yStep+1.01), math.Ceil(float64(area.Bottom-t.cell.Top)/t.yStep-1.01)
	count := max(right-left+1, 1) * max(bottom-top+1, 1)
	if bounded := count <= manyTiles; !bounded || t.isTexture() && (count > fewTiles || isThin(within.box)) {
		return false
	}
	for down := range int(bottom - top + 1) {
		for across := range int(right - left + 1) {
			in.drawTile(&t, left+float64(across), top+float64(down), with, within)
		}
	}
	return true
}

// average draws one tile apart from the page, and returns the colour that it looks from a distance.
func (in *Interpreter) average(t tiling, with ink) ink {
	page, own, outer := in.page, in.scene, in.state
	in.page = Page{}
	in.scene = scene{page: &in.page, work: own.work, images: own.images, isTile: true}
	in.state.fade, in.state.blend, in.state.groupBlend, with.alpha = 1, nil, nil, 1
	in.drawTile(&t, 0, 0, with, clip{box: t.toPage.boundsOf(t.cell)})
	const side = 8
	sum, dark := ink{known: true}, 0
	for i := range side * side {
		at := t.toPage.apply(float64(t.cell.Left)+(float64(i%side)+0.5)/side*t.xStep, float64(t.cell.Top)+(float64(i/side)+0.5)/side*t.yStep)
		onWhite, known := in.scene.colourAt(at, 0, colour.White)
		onBlack, _ := in.scene.colourAt(at, 0, colour.RGB{})
		if onWhite.Distance(colour.RGB{}) < legible {
			dark++
		}
		sum.known, sum.alpha = sum.known && known, sum.alpha+1-(onWhite[0]-onBlack[0])
		sum.colour = colour.RGB{sum.colour[0] + onBlack[0], sum.colour[1] + onBlack[1], sum.colour[2] + onBlack[2]}
	}
	// Heavy hatching is as coarse as a letter's strokes, and blots out what a flat grey would leave legible.
	if coarse := float64(longerSide(t.cell))*t.toPage.scale() >= 2; coarse && 5*dark > 2*side*side && dark < side*side {
		sum.known = false
	}
	sum.colour, sum.alpha = colour.RGB{}.Mix(sum.colour, 1/max(sum.alpha, faintest)), sum.alpha/(side*side)
	in.page, in.scene, in.state = page, own, outer
	return sum
}
