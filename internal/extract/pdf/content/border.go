package content

import (
	"slices"

	"chirograph/internal/document"
)

// isBorder reports whether a level rule belongs to a table: both its ends meet upright rules,
// or another rule, a row or more away, has the same ends.
func (s *scene) isBorder(p *paint) bool {
	const joint, lowestRow = 1.5, 6
	if !p.plain || p.annotation != 0 || p.box.Height() > thickestRule {
		return false
	}
	left, right := p.box, p.box
	left.Right, right.Left = left.Left, right.Right
	var meetsLeft, meetsRight bool
	for i := 0; i < len(s.paints) && *s.work < maxWork; i++ {
		other := &s.paints[i]
		switch *s.work++; {
		case !other.plain || other.annotation != 0 || other.isWhite() || !isThin(other.box):
		case other.box.Height() > thickestRule:
			meetsLeft, meetsRight = meetsLeft || other.box.Grown(joint).Meets(left), meetsRight || other.box.Grown(joint).Meets(right)
		case abs(other.box.Top-p.box.Top) > lowestRow && abs(other.box.Left-p.box.Left) < joint && abs(other.box.Right-p.box.Right) < joint:
			return true
		}
	}
	return meetsLeft && meetsRight
}

// isOnlyBorders reports whether a drawing is nothing but a table's rules, of which a level one runs through letters.
func (s *scene) isOnlyBorders(d drawing) bool {
	return d.box.Height() <= 2*thickestRule && !slices.ContainsFunc(d.members, func(i int) bool {
		p := &s.paints[i]
		return !p.plain || p.disputed != nil || p.isWhite() || p.crosses && !s.isBorder(p)
	}) && slices.ContainsFunc(d.members, func(i int) bool { return s.paints[i].crosses })
}

// overruns reports whether a rule goes on beyond the letters from left to right, as a strike does not.
func overruns(rule document.Box, left, right, size float32) bool {
	return left-rule.Left > size/3 || rule.Right-right > size/3
}
