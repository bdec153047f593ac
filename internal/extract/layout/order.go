package layout

import (
	"slices"

	"chirograph/internal/notation"
)

// maxOrdered is the most lines on a page whose order is checked against their places, which takes quadratic time.
const maxOrdered = 1500

// inReadingOrder joins segments into lines. Producers draw text in the order in which it is
// read, column by column and cell by cell, so that order is kept unless the page contradicts it.
func inReadingOrder(segments []*segment) []*line {
	ordered := slices.Clone(segments)
	if len(segments) <= 4*maxOrdered {
		slices.SortStableFunc(ordered, func(a, b *segment) int { return a.order.compare(b.order) })
	}
	lines := make([]*line, 0, len(ordered))
	for _, p := range ordered {
		if n := len(lines); n > 0 && lines[n-1].isOnLineWith(p) && !lines[n-1].isBeyond(p) {
			lines[n-1].add(p)
		} else {
			lines = append(lines, newLine(p))
		}
	}
	if len(lines) > maxOrdered {
		return lines
	}
	return topDown(joinStrays(lines))
}

func (l *line) isOnLineWith(seg *segment) bool {
	return l.cell == seg.cell && seg.row >= 0 && abs(l.y-seg.y) < param.lineSpread*min(l.size, seg.size)
}

// isBeyond reports whether seg is another paragraph, in a column that the line has already passed.
func (l *line) isBeyond(seg *segment) bool {
	return l.first().tag.isApartFrom(seg.tag) && seg.right < l.left && !seg.rightToLeft && !notation.IsLabel(seg.text)
}

// joinStrays puts into its line what was drawn out of turn: a form field, a label, a word added later.
func joinStrays(lines []*line) []*line {
	for i, stray := range lines {
		if !isAlone(lines, i) && !stray.isLabel() && !stray.first().annotation {
			continue
		}
		if j := nearestLevel(lines, i); j >= 0 && belongsIn(lines, i, j) {
			for _, seg := range stray.segments {
				lines[j].add(seg)
			}
			lines[i] = nil
		}
	}
	return slices.DeleteFunc(lines, func(l *line) bool { return l == nil })
}

// isAlone reports whether neither of the lines drawn next to this one is just above or below it.
func isAlone(lines []*line, i int) bool {
	for _, j := range []int{i - 1, i + 1} {
		if j >= 0 && j < len(lines) && lines[j] != nil && lines[j].overlaps(lines[i].extent) && abs(lines[j].y-lines[i].y) < param.paragraphGap*lines[i].size {
			return false
		}
	}
	return true
}

// nearestLevel returns the nearest other line at the height of line i, or -1.
func nearestLevel(lines []*line, i int) int {
	best, least := -1, float32(0)
	for j, l := range lines {
		if l == nil || j == i || !l.isOnLineWith(lines[i].first()) {
			continue
		}
		if gap := max(l.left-lines[i].right, lines[i].left-l.right); best < 0 || gap < least {
			best, least = j, gap
		}
	}
	return best
}

// belongsIn reports whether line i is part of line j, and not of a column or a cell beside it.
func belongsIn(lines []*line, i, j int) bool {
	stray, host := lines[i], lines[j]
	if stray.first().annotation || stray.overlaps(host.extent) {
		return true
	}
	if stray.right < host.left && host.left-stray.right < param.widestIndent*host.size && stray.isLabel() {
		// A number centred beside a cell of several lines is followed by the first of them.
		next := lines[min(i+1, len(lines)-1)]
		return next == nil || next.left < stray.right || next.y > stray.y || stray.y-next.y > 8*stray.size
	}
	// Columns and cells are drawn with nothing between them that crosses their gutter.
	gutter := extent{min(stray.right, host.right), max(stray.left, host.left)}
	return isAlone(lines, i) && slices.ContainsFunc(lines[min(i, j)+1:max(i, j)], func(l *line) bool {
		return l != nil && l.left < gutter.left && l.right > gutter.right
	})
}

// topDown keeps the order of lines, except that none comes before a line that stands above it.
func topDown(lines []*line) []*line {
	above := func(a, b *line) bool { return a.y < b.y && a.overlaps(b.extent) }
	waiting := make([]int, len(lines))
	inOrder := true
	for i, l := range lines {
		for _, later := range lines[i+1:] {
			inOrder = inOrder && !above(later, l)
		}
	}
	if inOrder {
		return lines
	}
	for i, l := range lines {
		for _, other := range lines {
			if above(other, l) {
				waiting[i]++
			}
		}
	}
	ordered := make([]*line, 0, len(lines))
	for range lines {
		next := slices.Index(waiting, 0)
		waiting[next], ordered = -1, append(ordered, lines[next])
		for i, l := range lines {
			if above(lines[next], l) {
				waiting[i]--
			}
		}
	}
	return ordered
}
