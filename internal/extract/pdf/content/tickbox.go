package content

import (
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/colour"
	"chirograph/internal/extract/pdf/font"
)

var emptyBox, tickedBox = font.NewGlyph("☐"), font.NewGlyph("☒")

// typedTicks are the signs that people type into a box.
const typedTicks = "xX×✓✔✕✖✗✘√"

func (s *scene) noteFrame(box document.Box, with *brush) {
	const smallest, largest, most = 5, 20, 2000
	isSquare := abs(box.Width()-box.Height()) <= 0.25*box.Height() && box.Height() >= smallest && box.Height() <= largest
	isPlain := with.isFlat() && !with.isWhite() && with.disputed == nil && with.annotation == 0 && encloses(with.clip.box.Grown(1), box)
	if isSquare && isPlain && len(s.frames) < most {
		s.frames = append(s.frames, box)
	}
}

// readTickBoxes turns each square that stands by itself beside words into ☐ or ☒, if it is plainly one or the other.
func (s *scene) readTickBoxes() {
	var typed []int
	for _, box := range s.frames {
		neighbour, inside, ok := s.wordsAround(box)
		if !ok {
			continue
		}
		parts, ok := s.partsOf(box)
		if !ok || s.isInked(box, 0) != slices.ContainsFunc(parts, func(p *paint) bool { return !p.plain }) {
			continue // It is filled with colour, as in a chart's key, or its mark is too slight.
		}
		shown := &emptyBox
		if len(inside) > 0 || s.isInked(box, 0) {
			shown = &tickedBox
		}
		for _, p := range parts {
			p.accounted = true
		}
		typed = append(typed, inside...)
		s.page.Rules = slices.DeleteFunc(s.page.Rules, func(rule document.Box) bool { return encloses(box.Grown(2), rule) })
		s.write(Glyph{
			Glyph: shown, X: box.Left, Y: neighbour.Y, Advance: box.Width(), Size: neighbour.Size, Tag: neighbour.Tag, Spaced: true, Moved: true,
		}, brush{alpha: 1})
	}
	slices.Sort(typed)
	for _, k := range slices.Backward(slices.Compact(typed)) {
		s.remove(k)
	}
}

// wordsAround returns the nearest glyph that is level with a box, and the tick that is typed in it. It fails if anything else is.
func (s *scene) wordsAround(box document.Box) (neighbour Glyph, inside []int, ok bool) {
	distance := func(g *Glyph) float32 { return max(g.X-box.Right, box.Left-g.X-g.Advance) }
	for k, g := range s.glyphsIn(document.Box{Top: box.Top, Right: s.page.Width, Bottom: box.Bottom}) {
		switch within := centreOf(g).in(box); {
		case !isSeen(g):
		case within && (g.Text == "" || !strings.Contains(typedTicks, g.Text) || s.letters[k].doubt != nil):
			return neighbour, nil, false
		case within:
			inside = append(inside, k)
		case g.Angle == 0 && (!ok || distance(g) < distance(&neighbour)):
			neighbour, ok = *g, true
		}
	}
	return neighbour, inside, ok
}

// partsOf returns the paints that make a box and its mark. It fails if the box is joined to anything, or covered.
func (s *scene) partsOf(box document.Box) (parts []*paint, ok bool) {
	*s.work += len(s.paints)
	for i := range s.paints {
		switch p := &s.paints[i]; {
		case !p.box.Meets(box.Grown(0.5)), runsPast(p, box):
		case p.accounted || p.disputed != nil || !p.isFlat():
			return nil, false
		case encloses(box.Grown(box.Height()/2), p.box):
			if len(parts) > 0 && p.isWhite() && p.box.Meets(box) && slices.ContainsFunc(parts, func(q *paint) bool { return !q.isWhite() }) {
				return nil, false
			}
			parts = append(parts, p)
		case len(parts) > 0 && p.blend == nil || !p.plain || !encloses(p.box, box):
			return nil, false
		}
	}
	return parts, len(parts) > 0
}

// runsPast reports whether a paint is a level rule that only touches a box's top or foot, as a row's does where the cell has no padding.
func runsPast(p *paint, box document.Box) bool {
	const touch = 1
	isLevelRule := p.plain && p.disputed == nil && p.box.Height() <= thickestRule && p.box.Left < box.Left-2*touch && p.box.Right > box.Right+2*touch
	return isLevelRule && (p.box.Bottom < box.Top+touch || p.box.Top > box.Bottom-touch)
}

// isInked reports whether the paints from first on put anything dark in the middle of a box.
func (s *scene) isInked(box document.Box, first int) bool {
	const side, pale = 15, 0.22
	inner := box.Grown(-0.22 * min(box.Width(), box.Height()))
	for i := first; i < len(s.paints); i++ {
		p := &s.paints[i]
		if *s.work++; !p.box.Meets(inner) || p.isFlat() && p.on(colour.White, p.colour, p.alpha).Distance(colour.White) < pale {
			continue
		}
		// A hairline is widened, so that it cannot slip between the samples.
		wide := *p
		if wide.halfWidth > 0 {
			wide.halfWidth = max(wide.halfWidth, inner.Height()/side)
		}
		for n := range side * side {
			at := point{float64(inner.Left + inner.Width()*float32(n%side)/(side-1)), float64(inner.Top + inner.Height()*float32(n/side)/(side-1))}
			if _, alpha, _ := s.at(&wide, at); alpha > 0 {
				return true
			}
		}
	}
	return false
}

// remove forgets a glyph.
func (s *scene) remove(k int) {
	s.page.Glyphs, s.letters, s.chunks = slices.Delete(s.page.Glyphs, k, k+1), slices.Delete(s.letters, k, k+1), s.chunks[:0]
	*s.work += len(s.paints) + len(s.letters)
	for i := range s.paints {
		if s.paints[i].after > k {
			s.paints[i].after--
		}
	}
}
