package content

import (
	"encoding/binary"
	"hash/crc32"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/colour"
)

// This file reads the paint that marks words: their colour and ground, a line under them and a frame round them.

func packed(c colour.RGB) uint32 {
	parts := c.Bytes()
	return uint32(parts[0])<<16 | uint32(parts[1])<<8 | uint32(parts[2])
}

// inkMark gives the colour of letters that are painted with the brush.
func (b *brush) inkMark() document.Mark {
	if b.colour == (colour.RGB{}) && b.alpha == 1 || !b.isFlat() {
		return 0
	}
	return document.InkOf(packed(b.on(colour.White, b.colour, b.alpha)))
}

// slightness marks type by its size in points, and by its width as a share of that.
func slightness(size, width float32) document.Mark {
	switch {
	case size < document.SlightSize || width < document.SlightWidth:
		return document.Slight | document.Small
	case size < document.SmallSize || width < document.SmallWidth:
		return document.Small
	}
	return 0
}

// markCrowded marks two letters that overlap.
func markCrowded(before, g *Glyph) {
	if abs(g.Y-before.Y) > 0.1*g.Size || g.X < before.X+0.1*before.Advance || !isPlainLetter(g) || !isPlainLetter(before) || g.Annotation != before.Annotation {
		return
	}
	overlap, marks := (before.X+before.Advance-g.X)/g.Size, document.Small
	if isCapital := func(g *Glyph) bool { return g.Text[0] >= 'A' && g.Text[0] <= 'Z' }; isCapital(g) || isCapital(before) {
		overlap -= document.Kerning
	}
	if overlap > document.SlightOverlap {
		marks |= document.Slight
	} else if overlap <= document.SmallOverlap {
		return
	}
	before.Marks, g.Marks = before.Marks|marks, g.Marks|marks
}

func isPlainLetter(g *Glyph) bool {
	return len(g.Text) == 1 && g.Angle == 0 && isLetterOrDigit(g) && isSeen(g)
}

func isDigit(g *Glyph) bool { return len(g.Text) == 1 && g.Text[0] >= '0' && g.Text[0] <= '9' }

// markSmallSign marks a small point or minus, which is slight next to a figure of twice its size.
func (s *scene) markSmallSign(k int) {
	glyphs := s.page.Glyphs
	g := &glyphs[k]
	if g.Text != "." && g.Text != "," && g.Text != "-" && g.Text != "−" {
		return
	}
	g.Marks |= document.Small
	if k+1 < len(glyphs) && g.Size < document.SlightSign && isDigit(&glyphs[k+1]) && glyphs[k+1].Size > 1.8*g.Size && abs(glyphs[k+1].X-g.X) < glyphs[k+1].Size {
		g.Marks |= document.Slight
	}
}

// isShading reports whether a paint is a patch of one colour, and less than the page's own background.
func (s *scene) isShading(p *paint) bool {
	return p.plain && p.picture == nil && p.isFlat() && !isThin(p.box) && (p.shape == nil || p.halfWidth == 0) &&
		p.disputed != secondAccount && p.box.Area() < 0.8*s.page.box().Area()
}

// markGround gives a glyph the colour of the highlights and shading at its middle.
func (s *scene) markGround(k int) {
	g, ground := &s.page.Glyphs[k], colour.White
	centre := centreOf(g)
	for t := s.letters[k].touch; t != 0; t = s.touches[t-1].next {
		if p := &s.paints[s.touches[t-1].paint]; s.isShading(p) {
			if c, alpha, _ := s.at(p, centre); alpha > 0 {
				ground = p.on(ground, c, alpha)
			}
		}
	}
	if ground != colour.White {
		g.Marks |= document.GroundOf(packed(ground))
	}
}

// findMarkings notes underlines, frames, and shading without words.
func (s *scene) findMarkings() {
	var sides []document.Box
	var frame document.Box
	for i := range s.paints {
		p := &s.paints[i]
		if p.plain && !p.isWhite() {
			s.page.Decoration += p.checksum()
		}
		switch {
		case !p.plain || p.picture != nil || p.accounted || p.disputed == secondAccount || p.isWhite():
		case isThin(p.box):
			if len(sides) > 0 && !frame.Grown(1).Meets(p.box) {
				s.markFramed(frame, sides)
				sides = sides[:0]
			}
			if sides = append(sides, p.box); len(sides) == 1 {
				frame = p.box
			}
			frame = frame.Union(p.box)
			s.markUnderlined(p, i > 0 && areTwinRules(s.paints[i-1].box, p.box))
		case p.shape != nil && p.halfWidth > 0:
			s.markBoxed(p.box)
		case p.backed == 0 && p.box.Width() > 2*thickestRule && s.isShading(p):
			s.notePatch(i)
		}
	}
	s.markFramed(frame, sides)
}

// checksum is that of a paint's place and colour.
func (p *paint) checksum() uint32 {
	data := binary.BigEndian.AppendUint32(nil, packed(p.colour))
	for _, edge := range []float32{p.box.Left, p.box.Top, p.box.Right, p.box.Bottom} {
		data = binary.BigEndian.AppendUint32(data, uint32(int32(edge)))
	}
	return crc32.ChecksumIEEE(data)
}

// markUnderlined marks the glyphs over a rule that is close under them, or a little lower and just as long as they are.
func (s *scene) markUnderlined(p *paint, doubled bool) {
	const reach, tight, near = 5, 0.19, 0.35
	rule, byHand := p.box, p.annotation != 0 && s.kinds[p.annotation] != document.Ink
	if rule.Width() < 2*rule.Height() {
		return
	}
	above := document.Box{Left: rule.Left, Top: rule.Top - reach, Right: rule.Right, Bottom: rule.Top}
	// A table's rules mostly reach far past their words, so one end is tried first.
	start, found := above, byHand
	start.Right = min(start.Left+smallMark/2, rule.Right)
	for _, g := range s.glyphsAt(start) {
		found = found || g.X-rule.Left < 0.35*g.Size
	}
	if !found {
		return
	}
	var over []*Glyph
	right := rule.Left
	for _, g := range s.glyphsAt(above) {
		x := float32(centreOf(g).x)
		if below := (rule.Top - g.Y) / g.Size; g.Angle == 0 && below > -0.02 && below < near && x > rule.Left && x < rule.Right {
			over, right = append(over, g), max(right, g.X+g.Advance)
		}
	}
	if len(over) == 0 {
		return
	}
	overhangs := !byHand && rule.Right-right >= 0.35*over[0].Size
	if overhangs && s.isOfGrid(rule) {
		return
	}
	p.isUnderline = !overhangs && !s.isOfGrid(rule)
	for _, g := range over {
		if rule.Top-g.Y < tight*g.Size || !overhangs {
			g.Marks |= document.Ruled
		}
		if doubled && g.Marks&document.Ruled != 0 {
			g.Marks |= document.Doubled
		}
	}
}

// areTwinRules reports whether two rules are as long as each other, with a little paper between them.
func areTwinRules(a, b document.Box) bool {
	gap := max(b.Top-a.Bottom, a.Top-b.Bottom)
	return isThin(a) && abs(a.Left-b.Left) < 1 && abs(a.Right-b.Right) < 1 && gap > 0.1 && gap < 3
}

// markFramed takes rules that were drawn in a row, and marks what they enclose if they are one frame and no grid.
func (s *scene) markFramed(frame document.Box, sides []document.Box) {
	inner, length := frame.Grown(-thickestRule-0.1), float32(0)
	for _, side := range sides {
		if length += longerSide(side); !inner.IsEmpty() && side.Meets(inner) {
			return
		}
	}
	if len(sides) >= 4 && length > 1.8*(frame.Width()+frame.Height()) {
		s.markBoxed(frame)
	}
}

// markBoxed leaves out frames as large as a paragraph's or a table's.
func (s *scene) markBoxed(frame document.Box) {
	if frame.Height() < 2*smallMark && frame.Width() < s.page.Width/2 {
		for _, g := range s.glyphsIn(frame) {
			g.Marks = g.Marks&^(document.Ruled|document.Doubled) | document.Boxed
		}
	}
}

// notePatch passes over a patch within one of its colour, as Word paints for each line of a shaded cell.
func (s *scene) notePatch(i int) {
	const recent, most = 16, 2000
	p := &s.paints[i]
	ground := document.GroundOf(packed(p.on(colour.White, p.colour, p.alpha)))
	if ground == 0 || len(s.page.Patches) >= most || slices.ContainsFunc(s.paints[max(i-recent, 0):i], func(q paint) bool {
		return q.colour == p.colour && encloses(q.box.Grown(1), p.box)
	}) {
		return
	}
	var edges []int
	centre := middle(p.box)
	*s.work += len(s.page.Rules)
	for _, rule := range s.page.Rules {
		if edge := int(rule.Left / thickestRule); isUprightAt(rule, centre) && float64(rule.Right) < centre.x && !slices.Contains(edges, edge) {
			edges = append(edges, edge)
		}
	}
	s.page.Patches = append(s.page.Patches, document.Patch{Box: p.box, Column: len(edges) - 1, Ground: ground, Black: p.isBlack() && !s.coversLetters(p.box)})
}

func (s *scene) coversLetters(box document.Box) bool {
	for range s.glyphsIn(box) {
		return true
	}
	return false
}

func (p *paint) isBlack() bool {
	return p.on(colour.White, p.colour, p.alpha).Distance(colour.RGB{}) <= 0.25
}

func isUprightAt(rule document.Box, level point) bool {
	return rule.Height() > rule.Width() && float64(rule.Top) <= level.y && float64(rule.Bottom) > level.y
}
