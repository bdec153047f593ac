package content

import (
	"cmp"
	"slices"

	"chirograph/internal/document"
)

// findDividers notes the level lines that may part a table's rows: rules, and the edges of shading. Pieces that abut are one.
func (s *scene) findDividers() {
	const mostPanels, mostDividers, shortest = 1500, 500, 36
	var pieces []document.Divider
	var panels []*paint
	for i := range s.paints {
		switch p := &s.paints[i]; {
		case !p.plain || p.picture != nil || p.accounted || p.isUnderline || p.crosses || p.annotation != 0 || p.isWhite() || p.disputed != nil:
		case p.box.Height() <= thickestRule && p.box.Width() > p.box.Height():
			pieces = append(pieces, document.Divider{Extent: p.box.Extent(), Y: float32(middle(p.box).y)})
		case s.isShading(p) && len(panels) < mostPanels:
			panels = append(panels, p)
		}
	}
	for _, p := range panels {
		*s.work += len(panels) / 8
		for _, edge := range [][2]float32{{p.box.Top, -1}, {p.box.Bottom, 1}} {
			goesOn := func(q *paint) bool {
				return q.colour == p.colour && q.box.Contains(float32(middle(p.box).x), edge[0]+edge[1])
			}
			if !slices.ContainsFunc(panels, goesOn) {
				pieces = append(pieces, document.Divider{Extent: p.box.Extent(), Y: edge[0]})
			}
		}
	}
	whole := slices.DeleteFunc(joinedDividers(pieces), func(d document.Divider) bool { return d.Right-d.Left < shortest })
	s.page.Dividers = whole[:min(len(whole), mostDividers)]
}

// joinedDividers lists them from the top down.
func joinedDividers(pieces []document.Divider) (whole []document.Divider) {
	const inLine, joint = 1, 3
	slices.SortFunc(pieces, func(a, b document.Divider) int { return cmp.Compare(a.Y, b.Y) })
	for len(pieces) > 0 {
		end := 1
		for end < len(pieces) && pieces[end].Y-pieces[0].Y <= inLine {
			end++
		}
		level := pieces[:end]
		slices.SortFunc(level, func(a, b document.Divider) int { return cmp.Compare(a.Left, b.Left) })
		for i, piece := range level {
			if last := len(whole) - 1; i > 0 && piece.Left <= whole[last].Right+joint {
				whole[last].Right = max(whole[last].Right, piece.Right)
			} else {
				whole = append(whole, piece)
			}
		}
		pieces = pieces[end:]
	}
	return whole
}
