package content

import (
	"cmp"
	"slices"

	"chirograph/internal/document"
)

// This file tells the small pieces of borders from marks. Word draws a border line by line, and each joint of a table by itself.

// member is a rule or a panel that is larger than any mark, with the index of its first paint.
type member struct {
	first int
	box   document.Box
}

// findFramework lists the page's members in the order of painting. Pieces that abut in a line are one rule.
func (s *scene) findFramework() (members []member) {
	var pieces []member
	for i := range s.paints {
		if p := &s.paints[i]; p.plain && longerSide(p.box) > smallMark {
			members = append(members, member{i, p.box})
		} else if p.plain && p.shape == nil && p.annotation == 0 && isThin(p.box) {
			pieces = append(pieces, member{i, p.box})
		}
	}
	level := func(b document.Box) document.Box { return b }
	upright := func(b document.Box) document.Box {
		return document.Box{Left: b.Top, Top: b.Left, Right: b.Bottom, Bottom: b.Right}
	}
	members = slices.Concat(members, joined(pieces, level), joined(pieces, upright))
	slices.SortStableFunc(members, func(a, b member) int { return a.first - b.first })
	return members
}

// joined gives the long rules that pieces make from left to right, once they are turned.
func joined(pieces []member, turned func(document.Box) document.Box) (rules []member) {
	const hair = 0.1
	slices.SortFunc(pieces, func(a, b member) int {
		return cmp.Or(cmp.Compare(turned(a.box).Top, turned(b.box).Top), cmp.Compare(turned(a.box).Left, turned(b.box).Left))
	})
	for len(pieces) > 0 {
		rule := pieces[0]
		for pieces = pieces[1:]; len(pieces) > 0; pieces = pieces[1:] {
			if own, next := turned(rule.box), turned(pieces[0].box); next.Top != own.Top || next.Left > own.Right+hair || !isThin(own.Union(next)) {
				break
			}
			rule = member{min(rule.first, pieces[0].first), rule.box.Union(pieces[0].box)}
		}
		if longerSide(rule.box) > smallMark {
			rules = append(rules, rule)
		}
	}
	return rules
}

// adjoins reports whether a small paint touches the edge of a member, as the joints and the padding of a table do.
// The specks in the joint of a double or shaded border lie a little further from its ends.
func (s *scene) adjoins(i int, members []member) bool {
	const touching, inJoint = 0.6, 2
	own := s.paints[i].box
	isSpeck := s.paints[i].shape == nil && longerSide(own) <= thickestRule
	next, _ := slices.BinarySearchFunc(members, i, func(m member, i int) int { return m.first - i })
	for step := 0; step < 2*len(members) && *s.work < maxWork; step++ { // Those drawn just before or after are the likeliest.
		k := next + step/2
		if *s.work++; step%2 == 1 {
			k = next - 1 - step/2
		}
		if k < 0 || k >= len(members) {
			continue
		}
		box := members[k].box
		if box.Meets(own.Grown(touching)) && !encloses(box, own.Grown(2*touching)) ||
			isSpeck && isThin(box) && box.Meets(own.Grown(inJoint)) && longerSide(box.Union(own.Grown(inJoint))) > longerSide(box) {
			return true
		}
	}
	return false
}

// flanks reports whether an upright rule stands beside a line as a paragraph's border or a change bar does: taller than its letters, and clear of them.
func (s *scene) flanks(p *paint) bool {
	const clearance = 3
	if !p.plain || p.annotation != 0 || p.box.Width() > 1.5 {
		return false
	}
	var left, right bool
	for _, g := range s.glyphsAt(document.Box{Top: p.box.Top, Right: s.page.Width, Bottom: p.box.Bottom}) {
		if !isSeen(g) || g.Y < p.box.Top || g.Y > p.box.Bottom {
			continue
		}
		if g.Size > p.box.Height() || g.X < p.box.Right+clearance && g.X+g.Advance > p.box.Left-clearance {
			return false
		}
		left, right = left || g.X < p.box.Left, right || g.X > p.box.Left
	}
	return right && !left
}
