package content

import (
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// readRoots brackets what lies under the bar of each root sign, as a Word equation is read. Only the bar tells √(a+b) from √a+b.
func (s *scene) readRoots() {
	var signs []int
	for k := range s.page.Glyphs {
		if g := &s.page.Glyphs[k]; g.Text == "√" && isSeen(g) && g.Angle == 0 {
			signs = append(signs, k)
		}
	}
	for _, k := range signs {
		bar := s.barOf(&s.page.Glyphs[k])
		if bar == nil {
			continue
		}
		bar.accounted = true
		s.page.Rules = slices.DeleteFunc(s.page.Rules, func(rule document.Box) bool { return encloses(bar.box.Grown(1), rule) })
		under := s.under(bar.box, k)
		var text strings.Builder
		for _, i := range under {
			text.WriteString(s.page.Glyphs[i].Text)
		}
		if len(under) == 0 {
			continue
		}
		sign, first, last := &s.page.Glyphs[k], &s.page.Glyphs[under[0]], &s.page.Glyphs[under[len(under)-1]]
		if sign.Size > 1.5*first.Size { // LibreOffice stretches the sign by its size, which would take it out of its line.
			sign.Y, sign.Size = (sign.Y+first.Y)/2, first.Size
		}
		if !notation.IsOneTerm(text.String()) || first.Y != last.Y {
			s.extend(k, "(")
			s.extend(s.lastTerm(under), ")")
		}
	}
}

// barOf finds the rule that starts at the top of a root sign. A tall sign reaches far above its own baseline, and may have a fraction's bar beside it.
func (s *scene) barOf(sign *Glyph) (bar *paint) {
	const lowest, aboveFraction, tallest = -0.3, 0.5, 4 // ems
	rise := func(p *paint) float32 { return (sign.Y - p.box.Top) / sign.Size }
	*s.work += len(s.paints)
	for i := 0; i < len(s.paints) && *s.work < maxWork; i++ {
		p := &s.paints[i]
		startsAtSign := abs(p.box.Left-sign.X-sign.Advance) < 0.25*sign.Size && rise(p) > lowest && rise(p) < tallest
		isRule := !p.accounted && p.picture == nil && p.box.Height() < min(0.2*sign.Size, p.box.Width()) && !p.isWhite()
		if startsAtSign && isRule && (bar == nil || rise(bar) < aboveFraction && rise(p) > rise(bar) || rise(p) > aboveFraction && rise(p) < rise(bar)) {
			bar = p
		}
	}
	return bar
}

// under lists the glyphs that follow a root's sign beneath its bar, as far as the sign reaches down.
func (s *scene) under(bar document.Box, sign int) (under []int) {
	g := &s.page.Glyphs[sign]
	// A sign that is stretched stands with its baseline about half way down.
	bar.Bottom = max(bar.Top+g.Size, 2*g.Y-bar.Top-g.Size)
	for k, g := range s.glyphsAt(bar) {
		if x := float32(centreOf(g).x); k != sign && isSeen(g) && x > bar.Left && x < bar.Right && g.Y > bar.Top && g.Y < bar.Bottom+0.4*g.Size {
			under = append(under, k)
		}
	}
	return under
}

// lastTerm gives the glyph that a root ends with. A denominator's subscript may be left on a line of its own, where "i)" would be a label.
func (s *scene) lastTerm(under []int) int {
	first := &s.page.Glyphs[under[0]]
	for _, k := range slices.Backward(under) {
		if g := &s.page.Glyphs[k]; g.Size >= first.Size || g.Y < first.Y+0.5*first.Size {
			return k
		}
	}
	return under[0]
}

func (s *scene) extend(glyph int, text string) {
	longer := *s.page.Glyphs[glyph].Glyph
	longer.Text += text
	s.page.Glyphs[glyph].Glyph = &longer
}
