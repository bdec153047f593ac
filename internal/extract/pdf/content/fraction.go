package content

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/font"
	"chirograph/internal/notation"
)

// fraction is two terms with a bar between them. Each lists its glyphs from the left.
type fraction struct {
	bar          document.Box
	above, below []int
	// y and size are those of the line that it stands in.
	y, size float32
}

var slash, opening, closing = font.NewGlyph("/"), font.NewGlyph("("), font.NewGlyph(")")

// findFractions accounts for the rules that are fractions' bars.
func (s *scene) findFractions() (found []fraction) {
	const thickest, longest = 1.5, 200 // in points; a paragraph's border is longer
	taken := map[int]bool{}
	for i := range s.paints {
		p := &s.paints[i]
		if !p.plain || p.accounted || p.crosses || p.disputed != nil || p.box.Height() > thickest || p.box.Width() < 2*thickest || p.box.Width() > longest || p.isWhite() {
			continue
		}
		// An equation draws its bar along with its terms, which spares a table's rules the search.
		if p.after == 0 || !bodyOf(&s.page.Glyphs[p.after-1]).Grown(2*smallMark).Meets(p.box) {
			continue
		}
		f, ok := s.fractionAt(p)
		if terms := slices.Concat(f.above, f.below); ok && !slices.ContainsFunc(terms, func(k int) bool { return taken[k] }) && !s.isOfGrid(p.box) {
			for _, k := range terms {
				taken[k] = true
			}
			p.accounted, found = true, append(found, f)
			s.page.Rules = slices.DeleteFunc(s.page.Rules, func(rule document.Box) bool { return encloses(p.box.Grown(1), rule) })
		}
	}
	return found
}

// fractionAt reads the terms over and under a rule, of which the longer is as long as it is. An underline is closer to its words.
// A table's rule is not level with the words beside it, nor drawn in one go with just those terms.
func (s *scene) fractionAt(p *paint) (f fraction, ok bool) {
	f, ok = s.termsAt(p.box)
	if !ok {
		return f, false
	}
	terms, top := slices.Concat(f.above, f.below), &s.page.Glyphs[f.above[0]]
	first, last := slices.Min(terms), slices.Max(terms)
	overSlack, overCentred := s.fit(f.above, f.bar)
	underSlack, underCentred := s.fit(f.below, f.bar)
	clearance, centred := (f.bar.Top-top.Y)/top.Size, overCentred && underCentred
	if f.size == 0 && clearance > 0.22 && last-first+1 == len(terms) && p.after >= first && p.after <= last+1 {
		f.y, f.size = f.bar.Top+0.3*top.Size, top.Size
	}
	if overSlack < 0.6 {
		return f, f.size > 0 && clearance > 0.17 && centred && !s.isTypewritten(f.above)
	}
	return f, f.size > 0 && clearance > 0.17 && (underSlack < 0.4 || centred && underSlack < 0.6)
}

// fit sorts a term from the left. It gives how far its ends are from a bar's, in ems, and whether it is centred on it.
func (s *scene) fit(term []int, bar document.Box) (slack float32, centred bool) {
	slices.SortStableFunc(term, func(a, b int) int { return cmp.Compare(s.page.Glyphs[a].X, s.page.Glyphs[b].X) })
	start, end := &s.page.Glyphs[term[0]], &s.page.Glyphs[term[len(term)-1]]
	left, right := (start.X-bar.Left)/start.Size, (bar.Right-end.X-end.Advance)/start.Size
	return abs(left) + abs(right), abs(left-right) < 0.35
}

// isTypewritten reports whether a term is set in a font such as Courier, whose underline is as low as a bar.
func (s *scene) isTypewritten(term []int) bool {
	const width = 0.6
	return !slices.ContainsFunc(term, func(k int) bool { return math.Abs(s.page.Glyphs[k].Width-width) > 0.005 })
}

// termsAt gathers the glyphs round a rule. It fails if it has none on one side, or their line goes on beyond it.
func (s *scene) termsAt(bar document.Box) (f fraction, ok bool) {
	f.bar = bar
	for k, g := range s.glyphsAt(bar.Grown(smallMark)) {
		x, drop := float32(centreOf(g).x), (g.Y-bar.Top)/g.Size
		above, below, within := drop < 0 && drop > -0.9, drop > 0.6 && drop < 1.4, x >= bar.Left && x <= bar.Right
		switch {
		case !isSeen(g) || g.Angle != 0:
		case within && above:
			f.above = append(f.above, k)
		case within && below:
			f.below = append(f.below, k)
		case drop > 0.15 && drop < 0.45 && g.Size > f.size:
			f.y, f.size = g.Y, g.Size
		case (above && drop > -0.5 || below && drop < 1.2) && max(bar.Left-g.X-g.Advance, g.X-bar.Right) < 0.5*g.Size:
			return f, false
		}
	}
	return f, len(f.above) > 0 && len(f.below) > 0
}

// spellOut writes each fraction on its line as a Word equation is read, "(a+b)/c", in the room of its bar. It leaves the scene spent.
func (s *scene) spellOut(fractions []fraction) {
	if len(fractions) == 0 {
		return
	}
	spelled := map[int][]Glyph{}
	for _, f := range fractions {
		sign := s.page.Glyphs[f.above[0]]
		sign.Glyph, sign.Y, sign.Size, sign.Spaced = &slash, f.y, f.size, false
		line := slices.Concat(s.term(f.above, sign), []Glyph{sign}, s.term(f.below, sign))
		step := f.bar.Width() / float32(len(line))
		for i := range line {
			g := &line[i]
			if g.X, g.Advance, g.Moved = f.bar.Left+step*float32(i), step, false; g.Spaced && i > 0 {
				g.X, g.Advance = g.X+step/2, step/2
			}
		}
		line[0].Spaced = true
		terms := slices.Concat(f.above, f.below)
		for _, k := range terms {
			spelled[k] = nil
		}
		spelled[slices.Min(terms)] = line
	}
	var glyphs []Glyph
	for k, g := range s.page.Glyphs {
		if line, ok := spelled[k]; ok {
			glyphs = append(glyphs, line...)
		} else {
			glyphs = append(glyphs, g)
		}
	}
	s.page.Glyphs = glyphs
}

// term moves glyphs to the line of a sign, and brackets them unless they are a single term.
func (s *scene) term(indexes []int, sign Glyph) (term []Glyph) {
	var text strings.Builder
	first, compound := s.page.Glyphs[indexes[0]], false
	end := first.X
	for i, k := range indexes {
		g := s.page.Glyphs[k]
		g.Spaced, end = i > 0 && (g.Spaced || g.X-end > 0.2*g.Size), g.X+g.Advance
		compound = compound || g.Spaced || abs(g.Y-first.Y) > 0.1*g.Size
		text.WriteString(g.Text)
		g.Y, g.Size = g.Y-first.Y+sign.Y, g.Size*sign.Size/first.Size
		term = append(term, g)
	}
	// A root over the fraction has put its closing bracket on the last glyph.
	if !compound && notation.IsOneTerm(strings.TrimRight(text.String(), ")")) {
		return term
	}
	left, right := sign, sign
	left.Glyph, right.Glyph = &opening, &closing
	return slices.Concat([]Glyph{left}, term, []Glyph{right})
}
