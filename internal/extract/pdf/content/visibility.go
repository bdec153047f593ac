package content

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/colour"
	"chirograph/internal/notation"
)

var (
	faintLetters   = &doubt{reason: "some wording is too faint to be sure that it is read"}
	cutLetters     = &doubt{reason: "some letters are partly cut off or covered"}
	erasedLetters  = &doubt{reason: "some letters are painted over others in the colour of the page"}
	piledLetters   = &doubt{reason: "some letters are piled on each other"}
	groupedLetters = &doubt{reason: "some wording lies with other paint in a see-through group"}
	unknownPicture = &doubt{reason: "a picture or a line that cannot be worked out may hide some wording"}
)

// look decides which glyphs are seen, by mixing their paint with all that lies under and over them.
func (s *scene) look() {
	for i := len(s.paints) - 1; i >= 0 && len(s.touches) < maxTouches; i-- {
		for k := range s.glyphsAt(s.paints[i].box) {
			s.touches = append(s.touches, touch{int32(i), s.letters[k].touch})
			s.letters[k].touch = int32(len(s.touches))
		}
	}
	if len(s.touches) >= maxTouches {
		s.doubt(tooIntricate, s.page.box())
	}
	current, ordinary := int32(-1), false
	var blended []int
	for k := range s.letters {
		l, g := &s.letters[k], &s.page.Glyphs[k]
		with := &s.pens[l.pen]
		if l.pen != current {
			current, ordinary = l.pen, with.isOrdinary()
		}
		if before := &s.page.Glyphs[max(k-1, 0)]; k > 0 && g.X < before.X+max(0.3*before.Advance, before.Advance-document.SmallOverlap*g.Size) {
			l.noteOverlap(before, g)
		}
		if g.Size < document.SmallSign {
			s.markSmallSign(k)
		}
		if ordinary && l.touch == 0 && encloses(with.clip.box, bodyOf(g)) || *s.work > maxWork {
			continue
		}
		s.markGround(k)
		if l.doubt = cmp.Or(l.doubt, with.disputed); isSeen(g) && s.judge(k) {
			blended = append(blended, k)
		}
	}
	s.hideCoveredStrokes()
	for _, k := range blended {
		for j := range s.glyphsIn(bodyOf(&s.page.Glyphs[k])) {
			if j < k && isSeen(&s.page.Glyphs[j]) {
				s.letters[j].doubt = erasedLetters
			}
		}
	}
}

// hideCoveredStrokes hides the underscores that a white patch covers. Their ink lies below the body that is sampled of other glyphs.
func (s *scene) hideCoveredStrokes() {
	const depth, reach = -0.11, 4
	for i := range s.paints {
		p := &s.paints[i]
		if !p.isWhite() {
			continue
		}
		for k, g := range s.glyphsAt(p.box.Grown(reach)) {
			if ink := pointOf(g, 0.5, depth); g.Text == "_" && p.after > k && ink.in(p.box) && s.isOpaque(p, ink) {
				g.Marks |= document.Hidden
			}
		}
	}
}

// noteOverlap takes a glyph that starts well within the one before it.
func (l *letter) noteOverlap(before, g *Glyph) {
	if markCrowded(before, g); g.X < before.X+0.3*before.Advance && isPiledOn(g, before) {
		l.doubt = piledLetters
	}
}

// isPiledOn reports whether a letter that does not get past the one before it makes both illegible. Bold repeats the same one.
func isPiledOn(g, before *Glyph) bool {
	return abs(g.Y-before.Y) < 0.1*g.Size && g.X > before.X-0.3*g.Advance && g.Text != before.Text && isPlainLetter(g) && isPlainLetter(before)
}

// maxTouches bounds memory where many shapes lie over many letters.
const maxTouches = 4_000_000

// isOrdinary reports whether it paints legibly on bare paper, for everyone.
func (p *pen) isOrdinary() bool {
	return p.isFlat() && p.disputed == nil && p.clip.outlines == nil && p.on(colour.White, p.colour, p.alpha).Distance(colour.White) >= legible
}

// sight counts what became of the points at which a glyph was sampled.
type sight struct {
	samples int
	// lost points look the same without the glyph. Of those, some are clipped, or covered by something opaque.
	lost, clipped, covered int
	faint                  int
	// picture says that an image covers some.
	picture bool
	unknown *doubt
}

// isHidden forgives one row of samples, since a patch need not reach the tops of tall letters.
func (v sight) isHidden() bool { return 5*v.lost >= 4*v.samples }

// judge marks a glyph as hidden or doubtful. It reports whether the glyph is hidden only by its colour.
func (s *scene) judge(k int) (blends bool) {
	l, g := &s.letters[k], &s.page.Glyphs[k]
	v := s.sample(k, false)
	for t := l.touch; t != 0; t = s.touches[t-1].next {
		p := &s.paints[s.touches[t-1].paint]
		if p.after <= k && !v.isHidden() && centreOf(g).in(p.box) {
			p.backed++
		}
		if p.disputed != nil && p.disputed != l.doubt {
			if other := s.sample(k, true); other.isHidden() != v.isHidden() || other.unknown != v.unknown || other.faint > v.faint {
				l.doubt = p.disputed
			}
		}
	}
	switch {
	case v.unknown != nil:
		l.doubt = v.unknown
	case v.isHidden() || isClipped(g, s.pens[l.pen].clip.box):
		if g.Marks |= document.Hidden; v.clipped > v.covered {
			g.Marks |= document.Clipped
		}
		l.unseen, l.covered = v.picture, v.covered > 0
		return v.lost > 0 && v.covered+v.clipped == 0
	case 2*(v.faint+v.lost-v.covered-v.clipped) > v.samples && g.Size < watermarkSize:
		l.doubt = faintLetters
	case isLetterOrDigit(g) && (2*v.clipped > v.samples || v.picture && 2*v.covered > v.samples):
		l.doubt = cutLetters
	}
	return false
}

// watermarkSize is the least size, in points, of letters that may be faint and lie across the page.
const watermarkSize = 28

// isClipped allows that tight cells shave legible glyphs.
func isClipped(g *Glyph, box document.Box) bool {
	return !centreOf(g).in(box) && (min(box.Width(), box.Height()) < smallestLegible || !centreOf(g).in(box.Grown(0.15*g.Size)))
}

func isLetterOrDigit(g *Glyph) bool {
	r, _ := utf8.DecodeRuneInString(g.Text)
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

// sample looks at a grid of points on a glyph, or at one if all are alike. It leaves out the paints
// that only some viewers show, unless disputed is set.
func (s *scene) sample(k int, disputed bool) (v sight) {
	const columns, rows = 3, 5
	l, g := &s.letters[k], &s.page.Glyphs[k]
	with, body := &s.pens[l.pen], bodyOf(g)
	alike := with.varying == nil && with.clip.outlines == nil && encloses(with.clip.box, body)
	for t := l.touch; t != 0 && alike; t = s.touches[t-1].next {
		p := &s.paints[s.touches[t-1].paint]
		alike = p.shape == nil && p.varying == nil && p.clip.outlines == nil && encloses(p.box, body)
	}
	if alike {
		s.sampleAt(k, centreOf(g), disputed, &v)
		return v
	}
	for i := range columns * rows {
		along := bodyLeft + (bodyRight-bodyLeft)*(float32(i%columns)+0.5)/columns
		s.sampleAt(k, pointOf(g, along, bodyFoot+(bodyHead-bodyFoot)*(float32(i/columns)+0.5)/rows), disputed, &v)
	}
	return v
}

// sampleAt mixes the paints at a point twice, with the glyph and without it, and compares the results.
func (s *scene) sampleAt(k int, at point, disputed bool, v *sight) {
	l := &s.letters[k]
	with := &s.pens[l.pen]
	if v.samples++; !with.clip.contains(at, s.work) {
		v.lost, v.clipped = v.lost+1, v.clipped+1
		return
	}
	// Only what lies over the highest opaque paint counts, and that spares decoding a picture beneath it.
	from := l.touch
	for t := from; t != 0; t = s.touches[t-1].next {
		p := &s.paints[s.touches[t-1].paint]
		if *s.work += 4; p.disputed != nil && !disputed || !s.isOpaque(p, at) {
			continue
		}
		if from = t; p.after > k {
			v.lost, v.covered, v.picture = v.lost+1, v.covered+1, v.picture || p.picture != nil
			return
		}
	}
	own, ownAlpha, known := with.at(at)
	if !known {
		v.unknown = cmp.Or(with.unknown, unknownPicture)
	}
	ground, inked, drawn := colour.White, colour.White, false
	for t := from; t != 0; t = s.touches[t-1].next {
		p := &s.paints[s.touches[t-1].paint]
		if p.disputed != nil && !disputed || p.after <= k && with.ownGround {
			continue
		}
		if p.after > k && !drawn {
			inked, drawn = with.on(ground, own, ownAlpha), true
		}
		c, alpha, known := s.at(p, at)
		switch {
		case alpha == 0:
			continue
		case !known:
			v.unknown = cmp.Or(p.unknown, unknownPicture)
		case p.group != 0 && p.group == with.group:
			v.unknown = groupedLetters
		}
		ground, inked = p.on(ground, c, alpha), p.on(inked, c, alpha)
	}
	if !drawn {
		inked = with.on(ground, own, ownAlpha)
	}
	if contrast := inked.Distance(ground); contrast < faintest {
		v.lost++
	} else if contrast < legible || document.IsLostOn(packed(inked), packed(ground)) {
		v.faint++
	}
}

func (s *scene) isOpaque(p *paint, at point) bool {
	if p.blend != nil || p.unknown != nil || p.alpha <= 1-faintest || !at.in(p.box) {
		return false
	}
	if p.picture != nil {
		opacity, known := p.picture.opacity(s.images, at)
		return known && opacity > 1-faintest && p.clip.contains(at, s.work)
	}
	_, alpha, _ := s.at(p, at)
	return alpha > 1-faintest
}

// findCrossings marks the letters that a line strikes out, and the other rules and panels that cut across letters.
func (s *scene) findCrossings() {
	var crossed []int
	for i := range s.paints {
		p := &s.paints[i]
		if p.picture != nil || p.accounted {
			continue
		}
		crossed = crossed[:0]
		for k, g := range s.glyphsAt(s.reachOf(p)) {
			if isSeen(g) && s.cutsAcross(i, k) {
				crossed = append(crossed, k)
			}
		}
		if len(crossed) > 0 && !s.strike(p, crossed) {
			p.crosses = true
		}
	}
}

// reachOf widens a small patch, which can change a letter by its tail alone: a "y" to a "v", or a comma to a stop.
func (s *scene) reachOf(p *paint) document.Box {
	if box := p.box; longerSide(box) <= smallMark && p.isWhite() {
		return document.Box{Left: box.Left, Top: box.Top - 2, Right: box.Right, Bottom: box.Bottom + 1}
	}
	return p.box
}

// cutsAcross reports whether a paint's edge runs visibly through a glyph.
func (s *scene) cutsAcross(i, k int) bool {
	p, g := &s.paints[i], &s.page.Glyphs[k]
	with, body := &s.pens[s.letters[k].pen], bodyOf(g)
	over := p.after > k
	if with.ownGround && !over || g.Size >= watermarkSize && (g.Angle%90 != 0 || !with.isOrdinary() || with.colour.Distance(colour.White) < 0.5) {
		return false
	}
	// What lies under a letter matters if it is near the letter's colour, or a line. What lies over it, unless it is see-through.
	isLine := isThin(p.box) || p.halfWidth > 0 && 2*p.halfWidth <= thickestRule || isStrikeOf(p, g)
	hides := over && p.blend == nil && p.alpha > 0.6 || p.isFlat() && p.on(colour.White, p.colour, p.alpha).Distance(with.colour) < legible
	if !hides && (!isLine || p.isWhite()) || isLine && !p.isWhite() && !isLetterOrDigit(g) && !notation.StartsWithBox(g.Text) && !isStrikeOf(p, g) {
		return false
	}
	if p.shape == nil && p.clip.outlines == nil {
		// A border may graze a letter, where a cell is tight.
		inner := body.Intersect(centreOf(g).box().Grown(0.2 * g.Size))
		small := over && longerSide(p.box) <= smallMark && p.isWhite()
		cutsFeet := over && isLine && !p.isWhite() && p.box.Height() < p.box.Width() && (p.box.Top+p.box.Bottom)/2 < body.Bottom && p.box.Top > inner.Bottom && !s.isBorder(p)
		return !encloses(p.box, body) && (small || cutsFeet || p.box.Meets(inner)) && s.shows(i, k, middle(p.box.Intersect(body)))
	}
	if isLine && isStrikeOf(p, g) {
		return true
	}
	const side = 6
	inside := 0
	for n := range side * side {
		at := pointOf(g, bodyLeft+(bodyRight-bodyLeft)*float32(n%side)/(side-1), 0.1+0.4*float32(n/side)/(side-1))
		if _, alpha, _ := s.at(p, at); alpha > 0 && s.shows(i, k, at) {
			inside++
		}
	}
	return inside > 0 && inside < side*side
}

// shows reports whether a paint changes how a glyph looks at a point: no later one covers it, and it is not lost on its ground.
func (s *scene) shows(i, k int, at point) bool {
	p, ground := &s.paints[i], colour.White
	for t := s.letters[k].touch; t != 0; t = s.touches[t-1].next {
		switch j := int(s.touches[t-1].paint); {
		case j > i && s.paints[j].disputed == nil && s.isOpaque(&s.paints[j], at) && !isThin(s.paints[j].box):
			return false
		case j < i && s.paints[j].picture == nil && !isThin(s.paints[j].box):
			c, alpha, _ := s.at(&s.paints[j], at)
			ground = s.paints[j].on(ground, c, alpha)
		}
	}
	return p.after > k || !p.isFlat() || p.on(ground, p.colour, p.alpha).Distance(ground) >= faintest
}

// isStrikeOf reports whether a paint is a flat line at the height of a strike. An underline passes lower.
func isStrikeOf(p *paint, g *Glyph) bool {
	above := (g.Y - (p.box.Top+p.box.Bottom)/2) / g.Size
	flat := p.box.Height() < 0.7*g.Size && p.box.Width() > 2*p.box.Height() && (p.plain || p.halfWidth > 0 && p.box.Width() > 4*p.box.Height())
	return g.Angle == 0 && flat && above > 0.14 && above < 0.56 && !p.isWhite() && p.unknown == nil
}

// strike marks the crossed glyphs as struck, if the paint is a line that is about as long as they are, and no table's border.
func (s *scene) strike(p *paint, crossed []int) bool {
	left, right, size := p.box.Right, p.box.Left, float32(0)
	for _, k := range crossed {
		g := &s.page.Glyphs[k]
		if !isStrikeOf(p, g) {
			return false
		}
		left, right, size = min(left, g.X), max(right, g.X+g.Advance), max(size, g.Size)
	}
	if width := p.box.Width(); width >= 2*(right-left)+4*size || width <= 0.75*(right-left) {
		return false
	}
	if overruns(p.box, left, right, size) && s.isBorder(p) {
		return false
	}
	reachesMiddle := func(k int) bool {
		return centreOf(&s.page.Glyphs[k]).x >= float64(p.box.Left) && centreOf(&s.page.Glyphs[k]).x <= float64(p.box.Right)
	}
	if !slices.ContainsFunc(crossed, reachesMiddle) && s.isSignOfFigure(p) {
		return false
	}
	for _, k := range crossed {
		switch g := &s.page.Glyphs[k]; {
		case !reachesMiddle(k):
		case p.disputed == nil:
			g.Marks |= document.Struck
		case g.Marks&document.Struck == 0:
			s.letters[k].doubt = p.disputed
		}
	}
	p.accounted = true
	return true
}
