package content

import (
	"cmp"
	"math"
	"regexp"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/bitmap"
	"chirograph/internal/extract/pdf/colour"
	"chirograph/internal/extract/pdf/object"
)

// picture is an image in its place.
type picture struct {
	*bitmap.Bitmap
	// toPage maps fractions of the image, from its top left, to the page.
	toPage, fromPage matrix
}

func newPicture(b *bitmap.Bitmap, toPage matrix) *picture {
	return &picture{b, toPage, toPage.inverse()}
}

var wholeImage = document.Box{Right: 1, Bottom: 1}

func (p *picture) opacity(images *bitmap.Store, at point) (float32, bool) {
	if at = p.fromPage.apply(at.x, at.y); !at.in(wholeImage) {
		return 0, true
	}
	return images.Opacity(p.Bitmap, float32(at.x), float32(at.y))
}

func (p *picture) at(images *bitmap.Store, at point) (c colour.RGB, alpha float32, known bool) {
	if alpha, known = p.opacity(images, at); alpha > 0 && known {
		at = p.fromPage.apply(at.x, at.y)
		c, known = images.Colour(p.Image, float32(at.x), float32(at.y))
	}
	return c, alpha, known
}

var otherInPrint = &doubt{reason: "a picture is replaced by another in print"}

func (in *Interpreter) drawImage(dict object.Value) {
	s := &in.state
	toPage := matrix{a: 1, d: -1, f: 1}.then(s.ctm)
	box := toPage.boundsOf(wholeImage)
	if in.top().off || box.Intersect(s.clip.box).IsEmpty() {
		return
	}
	with := s.fill
	if !dict.Key("ImageMask").Bool() {
		with = ink{alpha: with.alpha, known: true}
	}
	p := paint{brush: in.brush(with, box), box: box}
	p.picture = newPicture(in.images.Load(dict, func() *colour.Space {
		if space := dict.Key("ColorSpace"); space.Name() == "" {
			return in.spaceOf(space)
		}
		return in.spaceNamed(dict.Key("ColorSpace").Name())
	}, p.colour), toPage)
	p.varying = func(at point) (colour.RGB, float32, bool) { return p.picture.at(&in.images, at) }
	if !dict.Key("Alternates").IsNull() || !dict.Key("OPI").IsNull() {
		in.scene.doubt(&doubt{otherInPrint.reason, dict.Digest()}, box)
	}
	if min(box.Width(), box.Height()) < 1.5 { // Some producers draw their rules so.
		in.noteRule(box, &p.brush)
	}
	in.scene.add(p)
}

// continues reports whether q is the next strip of the picture that p is a strip of, above or below it.
func (p *picture) continues(q *picture) bool {
	m, n := p.toPage, q.toPage
	near := func(a, b float64) bool { return math.Abs(a-b) < 0.3 }
	upright := m.keepsAxes() && n.keepsAxes() && m.a > 0 && m.d*n.d > 0
	return upright && p.Width == q.Width && near(m.a, n.a) && near(m.e, n.e) && (near(m.f+m.d, n.f) || near(n.f+n.d, m.f))
}

// joinStrips returns the picture that starts with paint i, and how many paints it takes.
func (s *scene) joinStrips(i int) (whole paint, count int) {
	const flat = 4 // Two pictures of ordinary shape may well stand one on the other.
	whole = s.paints[i]
	strips := []*picture{whole.picture}
	for _, next := range s.paints[i+1:] {
		if whole.picture.Width < flat*whole.picture.Height || next.picture == nil || !strips[len(strips)-1].continues(next.picture) {
			break
		}
		strips, whole.box = append(strips, next.picture), whole.box.Union(next.box)
	}
	if len(strips) == 1 {
		return whole, 1
	}
	slices.SortStableFunc(strips, func(a, b *picture) int {
		return cmp.Compare(a.toPage.f*a.toPage.d/math.Abs(a.toPage.d), b.toPage.f*b.toPage.d/math.Abs(b.toPage.d))
	})
	bitmaps, toPage, last := make([]*bitmap.Bitmap, len(strips)), strips[0].toPage, strips[len(strips)-1].toPage
	for k, strip := range strips {
		bitmaps[k] = strip.Bitmap
	}
	toPage.d = last.f + last.d - toPage.f
	whole.picture = newPicture(s.images.Join(bitmaps), toPage)
	return whole, len(strips)
}

// findBitmaps makes graphics of the images. One that is only a line or a dot is left to be judged as a shape.
func (s *scene) findBitmaps() {
	for i := 0; i < len(s.paints); {
		if p := &s.paints[i]; p.picture == nil || p.accounted || p.alpha < faintest {
			i++
			continue
		}
		whole, count := s.joinStrips(i)
		isLine := min(whole.box.Width(), whole.box.Height()) < 1.5 || isThin(whole.box) && min(whole.picture.Width, whole.picture.Height) <= 4
		for ; count > 0; i, count = i+1, count-1 {
			if p := &s.paints[i]; isLine {
				p.colour, _, _ = p.varying(middle(p.box))
				p.picture, p.varying, p.plain = nil, nil, true
			}
		}
		if !isLine {
			g := s.bitmapOf(&whole)
			g.Layer = len(s.page.Graphics)
			s.page.Graphics = append(s.page.Graphics, g)
		}
	}
}

func (s *scene) bitmapOf(p *paint) document.Graphic {
	m, box := p.picture.toPage, p.box
	mirrored := m.a*m.d < m.b*m.c
	turn := (int(math.Round(math.Atan2(-m.c, m.d)*180/math.Pi)) + 360) % 360
	crop := p.picture.fromPage.boundsOf(box).Intersect(wholeImage)
	if !m.keepsAxes() && p.clip.outlines != nil { // A turned picture is cropped by a turned rectangle.
		crop = crop.Intersect(p.clip.outlines.boundsIn(p.picture.fromPage))
	}
	size := document.Size{Width: box.Width(), Height: box.Height()}
	if !m.keepsAxes() {
		size = document.Size{Width: crop.Width() * float32(math.Hypot(m.a, m.b)), Height: crop.Height() * float32(math.Hypot(m.c, m.d))}
	}
	percent := func(v float32) int { return int(v*200 + 0.5) }
	g := document.Graphic{Kind: s.kindOf(p, document.Bitmap), Box: box, Size: size}
	g.Digest = object.Digest(p.picture.Digest, percent(crop.Left), percent(crop.Top), percent(crop.Right), percent(crop.Bottom), mirrored, turn)
	// Pixels that are not shown as they are stored must not be matched.
	if altered := s.alterationOf(p); altered != "" {
		g.Digest = object.Digest(g.Digest, altered)
	} else if p.picture.Image != nil {
		shown := *p.picture.Image
		if shown.Mirrored, shown.Turn = mirrored, turn; !encloses(crop.Grown(0.002), wholeImage) {
			shown.Crop = crop
		}
		g.Image = &shown
	}
	if p.disputed != nil {
		s.doubtOf(p.disputed, box, g.Digest)
	}
	return g
}

// alterationOf digests what makes a picture look other than its pixels, crop and turn say, or returns "".
func (s *scene) alterationOf(p *paint) string {
	if p.unknown != nil {
		return object.Digest(*p.unknown)
	}
	if p.alpha < legible {
		return object.Digest(int(p.alpha * 100))
	}
	// A frame may round its corners, but not cut into it.
	for o := p.clip.outlines; o != nil; o = o.outer {
		own := subpath{points: slices.Clone(o.parts[0].points), lines: o.parts[0].lines, curves: o.parts[0].curves}
		for i, at := range own.points {
			own.points[i] = p.picture.fromPage.apply(at.x, at.y)
		}
		if own.box = o.boundsIn(p.picture.fromPage); len(o.parts) > 1 && s.cutsInto(o, p.box) || abs(own.area()) < 0.75*own.box.Area() {
			return digestOf([]*paint{{shape: o.shape}})
		}
	}
	return ""
}

func (s *scene) cutsInto(o *outline, box document.Box) bool {
	return slices.ContainsFunc(o.parts, func(part subpath) bool { return part.box.Meets(box.Grown(-1)) && !encloses(part.box.Grown(1), box) })
}

func (s *shape) boundsIn(space matrix) document.Box {
	box := space.apply(s.parts[0].points[0].x, s.parts[0].points[0].y).box()
	for i := range s.parts {
		for _, p := range s.parts[i].points {
			box = box.Union(space.apply(p.x, p.y).box())
		}
	}
	return box
}

var (
	emoji = regexp.MustCompile(`^\p{So}`)
	// pictograph leaves out tick boxes and plain shapes, which answer questions on forms. Those need a look.
	pictograph = regexp.MustCompile(`^[\x{231a}-\x{23ff}\x{2600}-\x{260f}\x{2614}-\x{2712}\x{2719}-\x{27bf}\x{2b50}\x{1f300}-\x{1faff}]`)
)

// noteCovered reports wording under a picture, which may show other words in its place.
func (s *scene) noteCovered() {
	if s.revealOCR() {
		return
	}
	for i := range s.paints {
		p := &s.paints[i]
		if p.picture == nil || isThin(p.box) {
			continue
		}
		covers := &doubt{"a picture stands in the place of some wording", p.picture.Digest}
		for k, g := range s.glyphsIn(p.box) {
			switch l := &s.letters[k]; {
			case !l.unseen:
			// Word draws an emoji as a picture of its own size over invisible text.
			case !l.covered && longerSide(p.box) < 2*g.Size && emoji.MatchString(g.Text):
				g.Marks &^= document.Hidden
				if l.unseen, p.accounted = false, true; !pictograph.MatchString(g.Text) {
					l.doubt = covers
				}
			case isLetterOrDigit(g):
				l.doubt = covers
			}
		}
	}
}

// revealOCR makes the text behind a scan count as visible, if that is what the page is.
func (s *scene) revealOCR() bool {
	for i := range s.paints {
		if p := &s.paints[i]; p.picture != nil {
			s.page.ImageShare += p.box.Area() / max(s.page.box().Area(), 1)
		}
	}
	if s.page.ImageShare < 0.3 {
		return false
	}
	unseen := 0
	for k := range s.letters {
		if s.letters[k].unseen {
			unseen++
		}
	}
	if s.page.TextLayer = 3*unseen > len(s.letters); !s.page.TextLayer {
		return false
	}
	for k := range s.letters {
		if s.letters[k].unseen {
			s.page.Glyphs[k].Marks &^= document.Hidden
		}
	}
	return true
}
