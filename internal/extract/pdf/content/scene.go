package content

import (
	"iter"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/bitmap"
	"chirograph/internal/extract/pdf/colour"
	"chirograph/internal/extract/pdf/font"
)

// scene is all that a page paints, in order. What a reader sees of it is worked out once the page is whole.
type scene struct {
	page   *Page
	work   *int
	images *bitmap.Store
	// isTile says that it is a pattern's, and so has no paper beneath it.
	isTile bool

	paints []paint
	// letters has an entry for each of the page's glyphs, and pens one for each way in which some are painted.
	letters []letter
	pens    []pen
	// frames are the small squares that may be tick boxes.
	frames []document.Box
	// kinds says, by its number, what sort of graphic an annotation's drawing is.
	kinds map[int32]document.GraphicKind
	// chunks bounds each chunkSize glyphs, so that a search can skip them.
	chunks  []document.Box
	touches []touch
}

// paint is one shape or image.
type paint struct {
	brush
	box document.Box
	// shape is nil where all of box is painted. Then corners are the points that gave the box.
	shape   *shape
	corners []point
	// halfWidth is 0 for a shape that is filled.
	halfWidth float32
	dashed    bool
	picture   *picture
	// after is how many glyphs were drawn before it.
	after int
	// plain: it is a rule, a border or a panel, and so decoration unless it crosses a letter.
	plain, crosses bool
	// accounted: it is read as something else, such as a strike or a tick box.
	accounted bool
	// isUnderline: it is as long as the letters over it.
	isUnderline bool
	// backed counts the letters that stand on it.
	backed int32
}

// letter is what the scene knows of a glyph.
type letter struct {
	pen int32
	// touch is the first of the paints that reach it, as an index of touches from 1.
	touch int32
	// unseen marks text that is invisible or under an image, as an OCR layer is; covered, that it is painted over.
	unseen, covered bool
	doubt           *doubt
}

// pen is how some glyphs are painted.
type pen struct {
	brush
	// ownGround: they stand for what a viewer sets on a ground of its own choice.
	ownGround bool
}

// touch is a link in the list of the paints that reach one glyph, from the lowest up.
type touch struct{ paint, next int32 }

const (
	chunkSize = 32
	// maxPaints bounds memory on pages that are drawings.
	maxPaints = 100_000
	// smallMark is the size in points up to which a shape could be a letter, a sign or a tick.
	smallMark = 14
)

func (s *scene) reset() {
	*s = scene{
		page: s.page, work: s.work, images: s.images, paints: s.paints[:0], letters: s.letters[:0], pens: s.pens[:0],
		chunks: s.chunks[:0], touches: s.touches[:0], kinds: map[int32]document.GraphicKind{},
	}
}

// read works out what a reader sees.
func (s *scene) read() {
	s.look()
	s.noteCovered()
	var fractions []fraction
	if len(s.paints) > 0 {
		s.findBitmaps()
		s.findCrossings()
		s.readTickBoxes()
		s.readRoots()
		fractions = s.findFractions()
		s.findDrawings()
		s.findBlanks()
		s.findMarkings()
		s.findDividers()
	}
	s.reportLetters()
	s.spellOut(fractions)
	s.dropUnknownHidden()
}

var tooIntricate = &doubt{reason: "the page has too many shapes to tell what they show"}

func (s *scene) add(p paint) {
	p.box, p.after = p.box.Intersect(p.clip.box), len(s.page.Glyphs)
	isPaper := !s.isTile && len(s.paints)+p.after == 0 && p.isWhite()
	if p.box.IsEmpty() || p.alpha < faintest/10 && p.unknown == nil || isPaper {
		return
	}
	// Clipping can cut any shape out of a panel.
	for o := p.clip.outlines; o != nil && p.plain && !isThin(p.box); o = o.outer {
		*s.work += len(o.parts)
		for i := range o.parts {
			part := &o.parts[i]
			p.plain = p.plain && (part.isPanel() || part.isRule() || !encloses(p.box.Grown(1), part.box))
		}
	}
	if len(s.paints) < maxPaints {
		s.paints = append(s.paints, p)
	} else {
		s.doubt(tooIntricate, p.box)
	}
}

// at returns what the paint puts at a point.
func (s *scene) at(p *paint, at point) (c colour.RGB, alpha float32, known bool) {
	switch {
	case !at.in(p.box) || !p.clip.contains(at, s.work),
		p.shape != nil && p.halfWidth > 0 && !p.shape.passes(at, float64(p.halfWidth), s.work),
		p.shape != nil && p.halfWidth == 0 && !p.shape.contains(at, s.work):
		return c, 0, true
	case p.dashed: // Where the dashes fall is not worked out.
		return p.colour, p.alpha / 2, p.isFlat() && isThin(p.box) || p.isFlat() && 2*p.halfWidth <= thickestRule
	}
	return p.at(at)
}

func (b *brush) at(p point) (c colour.RGB, alpha float32, known bool) {
	switch {
	case b.unknown != nil:
		return c, 0.5, false
	case b.varying != nil:
		c, alpha, known = b.varying(p)
		return c, alpha * b.alpha, known
	}
	return b.colour, b.alpha, true
}

// colourAt returns what the paints from first on make of a point, over a ground.
func (s *scene) colourAt(at point, first int, ground colour.RGB) (colour.RGB, bool) {
	sure := true
	*s.work += len(s.paints) - first
	for i := first; i < len(s.paints); i++ {
		if c, alpha, known := s.at(&s.paints[i], at); alpha > 0 {
			ground, sure = s.paints[i].on(ground, c, alpha), sure && known
		}
	}
	return ground, sure
}

// dropUnknownHidden forgets the glyphs that nobody sees and that stand for no known character. It leaves the scene spent.
func (s *scene) dropUnknownHidden() {
	s.page.Glyphs = slices.DeleteFunc(s.page.Glyphs, func(g Glyph) bool { return g.Class == font.Unmapped && !isSeen(&g) })
}

// truncate forgets the glyphs from first on.
func (s *scene) truncate(first int) {
	s.page.Glyphs, s.letters, s.chunks = s.page.Glyphs[:first], s.letters[:first], s.chunks[:min(len(s.chunks), first/chunkSize)]
	for i := len(s.paints) - 1; i >= 0 && s.paints[i].after > first; i-- {
		s.paints[i].after = first
	}
}

// penFor returns the index of a pen for the brush. Most text is painted like that before it.
func (s *scene) penFor(with *brush) int32 {
	if n := len(s.pens) - 1; n < 0 || s.pens[n].ownGround || !s.pens[n].isLike(with) {
		s.pens = append(s.pens, pen{brush: *with})
	}
	return int32(len(s.pens) - 1)
}

// write adds a glyph that the page does not draw as one, in the given brush.
func (s *scene) write(g Glyph, with brush) {
	s.pens = append(s.pens, pen{with, true})
	s.page.Glyphs, s.letters = append(s.page.Glyphs, g), append(s.letters, letter{pen: int32(len(s.pens) - 1)})
}

// glyphsAt yields the glyphs whose bodies reach into box, with their indexes.
func (s *scene) glyphsAt(box document.Box) iter.Seq2[int, *Glyph] {
	return func(yield func(int, *Glyph) bool) {
		glyphs := s.page.Glyphs
		s.index()
		*s.work += len(s.chunks)
		for start := 0; start < len(glyphs) && *s.work < maxWork; start += chunkSize {
			if n := start / chunkSize; n < len(s.chunks) && !s.chunks[n].Meets(box) {
				continue
			}
			*s.work += chunkSize
			for i := start; i < min(start+chunkSize, len(glyphs)); i++ {
				if bodyOf(&glyphs[i]).Meets(box) && !yield(i, &glyphs[i]) {
					return
				}
			}
		}
	}
}

// glyphsIn yields the glyphs whose centres are in box.
func (s *scene) glyphsIn(box document.Box) iter.Seq2[int, *Glyph] {
	return func(yield func(int, *Glyph) bool) {
		for i, g := range s.glyphsAt(box) {
			if centreOf(g).in(box) && !yield(i, g) {
				return
			}
		}
	}
}

func (s *scene) index() {
	glyphs := s.page.Glyphs
	for start := len(s.chunks) * chunkSize; start+chunkSize <= len(glyphs); start += chunkSize {
		box := bodyOf(&glyphs[start])
		for i := start + 1; i < start+chunkSize; i++ {
			box = box.Union(bodyOf(&glyphs[i]))
		}
		s.chunks = append(s.chunks, box)
	}
}

// The body of a glyph is where its ink surely is, in shares of its advance and of its size above the baseline.
const (
	bodyLeft, bodyRight = 0.15, 0.85
	bodyFoot, bodyHead  = 0.04, 0.6
)

// pointOf returns a point of a glyph, by shares of its advance and size.
func pointOf(g *Glyph, along, above float32) point {
	along, above = along*g.Advance, above*g.Size
	if g.Angle == 0 {
		return point{float64(g.X + along), float64(g.Y - above)}
	}
	sin, cos := Direction(g.Angle)
	return point{float64(g.X + cos*along + sin*above), float64(g.Y + sin*along - cos*above)}
}

// centreOf is the middle of a lower-case letter.
func centreOf(g *Glyph) point { return pointOf(g, 0.5, 0.3) }

func bodyOf(g *Glyph) document.Box {
	if g.Angle == 0 {
		return document.Box{Left: g.X + bodyLeft*g.Advance, Top: g.Y - bodyHead*g.Size, Right: g.X + bodyRight*g.Advance, Bottom: g.Y - bodyFoot*g.Size}
	}
	return turnedBodyOf(g)
}

func turnedBodyOf(g *Glyph) document.Box {
	return pointOf(g, bodyLeft, bodyFoot).box().Union(pointOf(g, bodyRight, bodyFoot).box()).
		Union(pointOf(g, bodyLeft, bodyHead).box()).Union(pointOf(g, bodyRight, bodyHead).box())
}

func isSeen(g *Glyph) bool { return g.Marks&document.Hidden == 0 }
