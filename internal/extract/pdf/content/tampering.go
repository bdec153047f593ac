package content

import (
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/colour"
)

// This file picks out plain shapes that would pass for decoration, but for where they lie.

// isSignOfFigure reports whether a short stroke or a dot stands level with a figure and next to it, as a minus or a decimal point does.
func (s *scene) isSignOfFigure(p *paint) bool {
	box := p.box
	if box.Height() > 2.5 || box.Width() < 0.8*box.Height() || box.Width() < 2.5 && thickness(box) < 0.9 || box.Width() > smallMark || p.isWhite() {
		return false
	}
	beside := false
	for k, g := range s.glyphsAt(box.Grown(smallMark / 2)) {
		above := (g.Y - box.Top) / g.Size
		isStroke := box.Width() > 2*box.Height()
		if isStroke && above < 0.04 && above > -0.35 && g.X < box.Right && box.Left < g.X+g.Advance {
			return false // It underlines a raised letter, or is a fraction's bar.
		}
		beside = beside || isDigit(g) && isSeen(g) && g.Angle == 0 && (above > 0.04 || !isStroke && above > -0.08) && above < 0.55 && p.colour.Distance(s.pens[s.letters[k].pen].colour) < 0.5
	}
	// The dots of a border lie in a line with others.
	for j := range s.paints {
		if !beside {
			break
		}
		q := &s.paints[j]
		*s.work++
		beside = q == p || !isThin(q.box) || !encloses(q.box.Grown(0.3), box) && (longerSide(q.box) > thickestRule || !q.box.Grown(thickestRule).Meets(box))
	}
	return beside
}

// blacksOutCell reports whether a dark bar without letters lies in a ruled cell. Shading would reach both its sides.
func (s *scene) blacksOutCell(i int) bool {
	const padding = 9
	p := &s.paints[i]
	if p.backed > 0 || !s.isShading(p) || !p.isBlack() {
		return false
	}
	centre := middle(p.box)
	left, right := float32(-1), s.page.Width+1
	*s.work += len(s.page.Rules)
	for _, rule := range s.page.Rules {
		switch {
		case !isUprightAt(rule, centre):
		case float64(rule.Right) < centre.x:
			left = max(left, rule.Right)
		default:
			right = min(right, rule.Left)
		}
	}
	return left >= 0 && right <= s.page.Width && max(p.box.Left-left, right-p.box.Right) > padding && p.box.Height() < 3*smallMark && !s.repaints(i)
}

// repaints reports whether a paint lies on its own colour.
func (s *scene) repaints(i int) bool {
	p := &s.paints[i]
	for k := i - 1; k >= 0 && *s.work < maxWork; k-- {
		if *s.work++; s.paints[k].colour == p.colour && encloses(s.paints[k].box.Grown(1), p.box) {
			return true
		}
	}
	return false
}

// erasesRule reports whether a white patch without letters takes out an earlier rule, or a stretch of a table's, and nothing draws that again.
func (s *scene) erasesRule(i int) bool {
	p := &s.paints[i]
	if p.backed > 0 || p.annotation != 0 || p.shape != nil || p.alpha < 1-faintest || p.blend != nil {
		return false
	}
	*s.work += i
	for k := range i {
		rule := &s.paints[k]
		if !isThin(rule.box) || !rule.box.Meets(p.box) || rule.isWhite() {
			continue
		}
		lost := rule.box.Intersect(p.box)
		if longerSide(lost) > smallMark && thickness(lost) > 0.9*thickness(rule.box) && thickness(p.box) > thickness(rule.box)+0.5 && (longerSide(lost) > 0.8*longerSide(rule.box) || s.isOfGrid(rule.box)) {
			if now, _ := s.colourAt(middle(lost), i, colour.White); now.Distance(colour.White) < faintest {
				return true
			}
		}
	}
	return false
}

// isOfGrid reports whether another rule meets one at a right angle.
func (s *scene) isOfGrid(rule document.Box) bool {
	*s.work += len(s.page.Rules)
	return slices.ContainsFunc(s.page.Rules, func(other document.Box) bool {
		return other.Width() > other.Height() != (rule.Width() > rule.Height()) && longerSide(other) > 2*thickestRule && other.Grown(1).Meets(rule)
	})
}

func thickness(box document.Box) float32 { return min(box.Width(), box.Height()) }
