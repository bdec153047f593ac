package content

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/object"
)

// drawing is shapes that belong together.
type drawing struct {
	box document.Box
	// members are indexes of the scene's paints.
	members    []int
	annotation int32
	running    bool
}

const (
	// drawingGap is how far apart, in points, the shapes of one drawing may be: as far as outlined words and lines are.
	drawingGap = 9
	// maxDrawings is how many a page may have before they count as one.
	maxDrawings = 200
)

// findDrawings makes graphics of the shapes that are more than decoration.
func (s *scene) findDrawings() {
	var pictures []int
	for i := range s.paints {
		if p := &s.paints[i]; p.picture != nil && !p.accounted {
			pictures = append(pictures, i)
		}
	}
	large := s.findFramework()
	var found []drawing
	taken := make([]bool, len(s.paints))
	for i := range s.paints {
		if p := &s.paints[i]; p.picture == nil && !p.accounted && s.saysSomething(i, large, pictures) {
			found, taken[i] = s.merged(found, drawing{p.box, []int{i}, p.annotation, p.running}), true
		}
	}
	var whole []drawing
	for _, d := range found {
		if !s.isDecoration(&d) {
			whole = s.merged(whole, s.withPlainShapes(d, taken))
		}
	}
	for _, d := range whole {
		s.page.Graphics = append(s.page.Graphics, s.graphicOf(d))
	}
}

// saysSomething reports whether a paint is other than a rule, a border or shading that keeps clear of letters and pictures.
func (s *scene) saysSomething(i int, large []member, pictures []int) bool {
	p := &s.paints[i]
	*s.work += len(pictures)
	switch {
	case p.crosses:
		return p.disputed != secondAccount
	case p.alpha < faintest || p.disputed == secondAccount:
		return false
	case slices.ContainsFunc(pictures, func(k int) bool { return k < i && s.defaces(i, &s.paints[k]) }):
		return true
	case p.isWhite() && !s.hasPaintBeneath(i):
		return false
	case !p.plain && longerSide(p.box) > thickestRule || s.kindOf(p, document.Drawing) != document.Drawing:
		return true
	case p.isWhite() && s.erasesRule(i), s.blacksOutCell(i), s.isSignOfFigure(p):
		return true
	}
	return longerSide(p.box) <= smallMark && (p.backed == 0 || min(p.box.Width(), p.box.Height()) < 2) && !s.adjoins(i, large) && !s.underlines(p) && !s.flanks(p)
}

// defaces reports whether a paint lies within an earlier picture, other than as the tables of a page lie on its background.
func (s *scene) defaces(i int, picture *paint) bool {
	p := &s.paints[i]
	if !p.box.Meets(picture.box.Grown(-thickestRule)) || p.halfWidth > 0 && encloses(p.box, picture.box) {
		return false
	}
	return picture.backed == 0 || p.backed == 0 && (!isThin(p.box) || !s.isBackground(picture) && !s.goesWithLabel(i, picture.box))
}

// isBackground tells a picture that a page's text is set on from a plan that has a few labels.
func (s *scene) isBackground(picture *paint) bool {
	const manyLetters = 200
	return picture.running || picture.backed >= manyLetters || picture.box.Area() > s.page.box().Area()/2
}

// goesWithLabel reports whether a rule may underline or frame words on a picture: it has letters by both ends, or edges the panel that they stand on.
func (s *scene) goesWithLabel(i int, picture document.Box) bool {
	const reach, lately = 2 * smallMark, 8
	box := s.paints[i].box
	isByWords := func(x, y float32) bool {
		return s.wordingIn(document.Box{Left: x, Top: y, Right: x, Bottom: y}.Grown(reach).Intersect(picture)) != ""
	}
	return isByWords(box.Left, box.Top) && isByWords(box.Right, box.Bottom) || slices.ContainsFunc(s.paints[max(0, i-lately):i], func(panel paint) bool {
		return panel.picture == nil && panel.backed > 0 && encloses(panel.box.Grown(thickestRule), box)
	})
}

func (s *scene) hasPaintBeneath(i int) bool {
	for k := i - 1; k >= 0 && *s.work < maxWork; k-- {
		if *s.work++; s.paints[k].box.Meets(s.paints[i].box) && !s.paints[k].isWhite() {
			return true
		}
	}
	return false
}

// underlines reports whether a short rule lies at the foot of a line's letters, or of the space between them.
func (s *scene) underlines(p *paint) bool {
	if !p.plain || p.box.Height() > min(2, p.box.Width()) {
		return false
	}
	for _, g := range s.glyphsAt(p.box.Grown(smallMark)) {
		if below := (p.box.Top+p.box.Bottom)/2 - g.Y; below > 0 && below < 0.35*g.Size {
			return true
		}
	}
	return false
}

// merged adds d to the drawings, joined with all that it comes near.
func (s *scene) merged(drawings []drawing, d drawing) []drawing {
	for i := len(drawings) - 1; i >= 0; i-- {
		other := drawings[i]
		together := other.annotation == d.annotation && other.running == d.running && (d.annotation != 0 || other.box.Grown(drawingGap).Meets(d.box))
		if *s.work++; together || len(drawings) >= maxDrawings {
			d.box, d.members = other.box.Union(d.box), append(other.members, d.members...)
			drawings = slices.Delete(drawings, i, i+1)
			if d.box != other.box {
				i = len(drawings)
			}
		}
	}
	return append(drawings, d)
}

// isDecoration picks out what only shows as a whole: a dotted rule or border, a bullet, and a speck too fine to see.
func (s *scene) isDecoration(d *drawing) bool {
	onEdge := true
	for _, i := range d.members {
		p := &s.paints[i]
		if p.crosses || d.annotation != 0 {
			return false
		}
		onEdge = onEdge && isThin(p.box) && !p.box.Meets(d.box.Grown(-thickestRule-0.1))
	}
	const fewDashes, hair = 4, 0.1
	if min(d.box.Width(), d.box.Height()) < hair && longerSide(d.box) <= thickestRule {
		return true // as LibreOffice draws a rule of no width
	}
	isFrame := len(d.members) >= 4*fewDashes && min(d.box.Width(), d.box.Height()) > smallMark
	return onEdge && (isFrame || len(d.members) >= fewDashes && isThin(d.box) && longerSide(d.box) > smallMark) || s.isBullet(d)
}

// isBullet reports whether a drawing is a dot or a square, well under a letter's size, at the start of a line.
func (s *scene) isBullet(d *drawing) bool {
	box, first := d.box, &s.paints[d.members[0]]
	if len(d.members) > 4 || abs(box.Width()-box.Height()) > 0.2*box.Height() || !first.plain && (first.shape == nil || first.shape.parts[0].curves < 4) {
		return false
	}
	leads := false
	for _, g := range s.glyphsAt(document.Box{Left: box.Left - smallMark/2, Top: box.Top, Right: box.Right + 2*smallMark, Bottom: box.Bottom}) {
		if g.X < box.Right {
			return false
		}
		leads = leads || box.Height() < 0.5*g.Size && g.Y-float32(middle(box).y) > 0.15*g.Size
	}
	return leads
}

// withPlainShapes adds the rules and panels that are part of a drawing: those drawn along with it, as the
// boxes of a diagram are, and the patches that are put on it later.
func (s *scene) withPlainShapes(d drawing, taken []bool) drawing {
	const along = 5
	first, last, near := slices.Min(d.members), slices.Max(d.members), d.box.Grown(thickestRule)
	*s.work += len(s.paints) - first
	for i := max(first-along, 0); i < len(s.paints); i++ {
		p := &s.paints[i]
		if isFree := !taken[i] && p.picture == nil && !p.accounted && p.disputed != secondAccount; !isFree || !p.box.Meets(near) {
			continue
		}
		isPart := p.annotation == d.annotation && p.running == d.running && i <= last+along && !encloses(p.box, d.box) && (i > first && i < last || encloses(near, p.box))
		if isPatch := i > last && p.backed == 0 && (!d.running || p.isWhite()) && !isThin(p.box) && p.box.Meets(d.box.Grown(-1)); isPart || isPatch {
			d.members, taken[i] = append(d.members, i), true
			if isPart {
				d.box = d.box.Union(p.box)
			}
		}
	}
	return d
}

// kindOf returns the kind that a paint's annotation gives it, or else usual.
func (s *scene) kindOf(p *paint, usual document.GraphicKind) document.GraphicKind {
	if kind, ok := s.kinds[p.annotation]; ok {
		return kind
	}
	return usual
}

func (s *scene) graphicOf(d drawing) document.Graphic {
	slices.Sort(d.members)
	paints, crosses := make([]*paint, len(d.members)), false
	for n, i := range d.members {
		paints[n] = &s.paints[i]
		crosses = crosses || paints[n].crosses && (paints[n].after > 0 || paints[n].plain)
	}
	g := document.Graphic{Kind: s.kindOf(paints[0], document.Drawing), Box: d.box, Size: document.Size{Width: d.box.Width(), Height: d.box.Height()}}
	g.Digest, g.Border = object.Digest(digestOf(paints), s.subjectOf(d.box, crosses)), s.isOnlyBorders(d)
	if i := slices.IndexFunc(paints, func(p *paint) bool { return p.disputed != nil }); i >= 0 && d.annotation == 0 {
		s.doubtOf(paints[i].disputed, d.box, g.Digest)
	}
	return g
}

// subjectOf says what a mark refers to, since the same ring round another word, or the same tick
// in another column, is another mark.
func (s *scene) subjectOf(box document.Box, crosses bool) string {
	const markSize, reach = 3 * smallMark, 2 * smallMark
	if longerSide(box) > markSize {
		if crosses || box.Height() <= markSize {
			return s.wordingIn(box)
		}
		return ""
	}
	column, centre := 0, middle(box)
	*s.work += len(s.page.Rules)
	for _, rule := range s.page.Rules {
		if isUprightAt(rule, centre) && rule.Right < box.Left {
			column++
		}
	}
	before, after := box, box
	before.Left, before.Right, after.Left, after.Right = box.Left-reach, box.Left, box.Right, box.Right+reach
	return object.Digest(s.wordingIn(before), s.wordingIn(box), s.wordingIn(after), column)
}

// digestOf identifies shapes and their colours, at any scale or place.
func digestOf(paints []*paint) string {
	low, high := point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	for _, p := range paints {
		for _, points := range p.outlines() {
			for _, at := range points {
				low, high = point{min(low.x, at.x), min(low.y, at.y)}, point{max(high.x, at.x), max(high.y, at.y)}
			}
		}
	}
	// The offset keeps round fractions, which shapes often have, off the edges of the steps.
	const steps, offset = 512, 0.4142
	scale := steps / max(high.x-low.x, high.y-low.y, 1e-3)
	h := sha256.New()
	var out []byte
	for _, p := range paints {
		shade := p.colour.Bytes()
		out = append(out[:0], shade[0]>>3, shade[1]>>3, shade[2]>>3, byte(p.alpha*16), byte(math.Log2(1+float64(p.halfWidth)*scale)+offset))
		if p.unknown != nil {
			out = append(out, p.unknown.cause...)
		}
		if p.shape != nil && p.shape.evenOdd && len(p.shape.parts) > 1 {
			out = append(out, '*')
		}
		for _, points := range p.outlines() {
			out = binary.AppendUvarint(out, uint64(len(points)))
			for _, at := range points {
				out = binary.AppendVarint(binary.AppendVarint(out, int64((at.x-low.x)*scale+offset)), int64((at.y-low.y)*scale+offset))
			}
		}
		h.Write(out)
	}
	return object.Digest(h.Sum(nil))
}

// outlines returns the points that bound a paint: its own, and those of the clipping that cuts into it.
func (p *paint) outlines() [][]point {
	var all [][]point
	whole := p.box
	switch {
	case p.shape != nil:
		whole = p.shape.bounds()
		for i := range p.shape.parts {
			all = append(all, p.shape.parts[i].points)
		}
	case p.corners != nil:
		whole = p.corners[0].box().Union(p.corners[len(p.corners)/2].box())
		all = append(all, p.corners)
	}
	if all == nil || p.box != (document.Box{}) && !encloses(p.box.Grown(1), whole) {
		all = append(all, rectangle(p.box))
	}
	for o := p.clip.outlines; o != nil; o = o.outer {
		for i := range o.parts {
			if encloses(p.box.Grown(1), o.parts[i].box) {
				all = append(all, o.parts[i].points)
			}
		}
	}
	return all
}
