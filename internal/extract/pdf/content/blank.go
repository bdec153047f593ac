package content

import (
	"cmp"
	"math"
	"slices"

	"chirograph/internal/document"
)

// shortestBlank is in points. Underlined spaces between words are shorter.
const shortestBlank = 18

// findBlanks notes the rules to write on: those that are no part of a table, and have a caption beside or under them.
func (s *scene) findBlanks() {
	var level, upright []document.Box
	for i := range s.paints {
		switch p := &s.paints[i]; {
		case !p.plain || p.accounted || p.crosses || p.annotation != 0 || !isThin(p.box) || p.isWhite():
		case p.box.Height() > thickestRule:
			upright = append(upright, p.box.Grown(1.5))
		case len(level) > 0 && abs(level[len(level)-1].Top-p.box.Top) < 0.3 && level[len(level)-1].Grown(3).Meets(p.box):
			level[len(level)-1] = level[len(level)-1].Union(p.box)
		default:
			level = append(level, p.box)
		}
	}
	for _, rule := range level {
		if *s.work += len(upright); rule.Width() >= shortestBlank && *s.work < maxWork && !slices.ContainsFunc(upright, rule.Meets) {
			s.blanksOn(rule)
		}
	}
}

// blanksOn notes the stretches of a rule that no letters stand on.
func (s *scene) blanksOn(rule document.Box) {
	const lineHeight = 12
	var onLine, higher []*Glyph
	for _, g := range s.glyphsAt(document.Box{Top: rule.Top - lineHeight, Right: s.page.Width, Bottom: rule.Bottom}) {
		// An underline is nearer to the baseline than the border of a paragraph or a cell is.
		switch below := rule.Top - g.Y; {
		case !isSeen(g) || g.Angle != 0 || below <= -0.1*g.Size:
		case below < 0.19*g.Size:
			onLine = append(onLine, g)
		case below < 0.35*g.Size && g.X < rule.Right && rule.Left < g.X+g.Advance:
			higher = append(higher, g)
		}
	}
	if len(onLine) == 0 && !s.hasCaptionUnder(rule) {
		return
	}
	// Those make no blank, but they fill one: a typewriter's font has its underline that far down.
	onLine = append(onLine, higher...)
	slices.SortFunc(onLine, func(a, b *Glyph) int { return cmp.Compare(a.X, b.X) })
	free := document.Box{Left: rule.Left, Top: rule.Top - lineHeight, Bottom: rule.Bottom}
	note := func(until float32) {
		if free.Right = min(until, rule.Right); free.Width() >= shortestBlank {
			s.page.Blanks = append(s.page.Blanks, free)
		}
	}
	spread := narrowestSpace(onLine)
	for i, g := range onLine {
		// Justifying widens every space of a line alike, and the underline of a link runs through them.
		if underlined := i > 0 && onLine[i-1].X >= rule.Left-1 && g.X < rule.Right; !underlined || g.X-free.Left > 1.1*spread {
			note(g.X)
		}
		free.Left = max(free.Left, g.X+g.Advance)
	}
	note(rule.Right)
}

// narrowestSpace measures the spaces between glyphs that are sorted from the left.
func narrowestSpace(line []*Glyph) float32 {
	least := float32(math.MaxFloat32)
	for i := 1; i < len(line); i++ {
		if gap := line[i].X - line[i-1].X - line[i-1].Advance; gap > 0.15*line[i].Size {
			least = min(least, gap)
		}
	}
	return least
}

// hasCaptionUnder reports whether a short rule has room to sign above it, and a few words just below.
func (s *scene) hasCaptionUnder(rule document.Box) bool {
	const room = 14
	if rule.Width() > 0.5*s.page.Width || s.wordingIn(document.Box{Left: rule.Left, Top: rule.Top - room, Right: rule.Right, Bottom: rule.Top}) != "" {
		return false
	}
	under := document.Box{Left: rule.Left - 2, Top: rule.Bottom, Right: rule.Right, Bottom: rule.Bottom + room}
	beyond := document.Box{Left: rule.Right, Top: under.Top, Right: rule.Right + room/2, Bottom: under.Bottom}
	return s.wordingIn(under) != "" && s.wordingIn(beyond) == ""
}
