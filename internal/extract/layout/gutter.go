package layout

import (
	"slices"

	"chirograph/internal/notation"
)

// columns are the intervals that text covers, sorted, with gutters between them.
type columns []extent

// maxColumns is as many as Word allows, and one more.
const maxColumns = 64

// with adds a line's segments, in place. It fails if one of them crosses a gutter.
func (c columns) with(l *line) (columns, bool) {
	for _, seg := range l.segments {
		reach := extent{seg.left - seg.size/2, seg.right + seg.size/2}
		at := slices.IndexFunc(c, func(e extent) bool { return e.right > reach.left })
		switch {
		case len(c) == maxColumns || at >= 0 && at+1 < len(c) && c[at+1].left < reach.right:
			return nil, false
		case at < 0:
			c = append(c, seg.extent)
		case c[at].left < reach.right:
			c[at] = c[at].union(seg.extent)
		default:
			c = slices.Insert(c, at, seg.extent)
		}
	}
	return c, true
}

func (c columns) of(seg *segment) int {
	return max(slices.IndexFunc(c, func(e extent) bool { return e.right >= seg.right }), 0)
}

// joined merges column i with the next.
func (c columns) joined(i int) columns {
	c[i] = c[i].union(c[i+1])
	return slices.Delete(c, i+1, i+2)
}

// withGutterTables finds the tables that only their gutters show: stripes of white that no line of a block crosses.
//
//	Item      Debit     Credit
//	Rent                500
func (b *Builder) withGutterTables(lines []*line) []*line {
	out := make([]*line, 0, len(lines))
	free := 0 // the first line that no table has taken or been refused for
	for i := 0; i < len(lines); i++ {
		start := startOfRow(lines[free:], i-free)
		if start < 0 {
			continue
		}
		start += free
		block, cols := extendBlock(lines[start:])
		if start+len(block) <= i {
			continue
		}
		out = append(out, lines[free:start]...)
		out = append(out, b.asTable(block, cols)...)
		free = start + len(block)
		i = free - 1
	}
	return append(out, lines[free:]...)
}

// startOfRow returns the first line of the row, if line i has text to its left, or else -1.
func startOfRow(lines []*line, i int) int {
	l, start := lines[i], i
	isToTheLeft := func(m *line) bool { return m.page == l.page && m.cell == nil && m.right < l.left && m.y > l.y-l.size }
	for start > 0 && isToTheLeft(lines[start-1]) {
		start--
	}
	alone, startsColumn := start == i && len(l.segments) == 1, start < i && lines[i-1].y-l.y > param.tallestRow*l.size
	if l.cell != nil || alone || startsColumn {
		return -1
	}
	return start
}

// extendBlock returns the leading lines that share gutters, less those at the end that only reach the first column.
func extendBlock(lines []*line) ([]*line, columns) {
	var cols, kept columns
	n, bottom, labelled := 0, lines[0].y, notation.IsLabel(lines[0].first().text)
	opening := 0 // the latest line at which another table could start
	for i, l := range lines {
		if i > 0 && (l.page != lines[i-1].page || isTitle(lines[i:], bottom) && l.left > cols[0].right) {
			opening = i
		}
		if opening > 0 && l.y-lines[opening].y < 5*l.size && cols.hideGutter(segmentsOf(lines[max(i-1, opening):i+1])) {
			return extendBlock(lines[:opening])
		}
		known := len(cols)
		wider, ok := cols.with(l)
		if i > 0 && l.page != lines[i-1].page {
			bottom, ok = l.y, ok && len(wider) == known
		}
		startsColumn := bottom-l.y > param.tallestRow*l.size && len(wider) > known
		if !ok || l.cell != nil || l.y-bottom > param.rowGap*l.size || startsColumn {
			break
		}
		// A block that starts with a hanging label ends where something else stands under that.
		if labelled && i > 0 && wider.of(l.first()) == 0 && !notation.IsLabel(l.first().text) {
			break
		}
		cols, bottom = wider, max(bottom, l.y)
		followsRow := n == i && len(cols) > 1 && !labelled
		if cols.of(l.last()) > 0 || followsRow && (finishesCell(lines[:i], l) || isLoneValue(lines[i-1], l, cols[0])) {
			n, kept = i+1, append(kept[:0], cols...)
		}
	}
	return lines[:n], kept
}

// isTitle reports whether the first line stands well below the text before it, with nothing beside it.
func isTitle(lines []*line, bottom float32) bool {
	l := lines[0]
	return len(lines) > 1 && len(l.segments) == 1 && l.y-bottom > param.titleGap*l.size && lines[1].y > l.y+l.size
}

// hideGutter reports whether two of the segments stand side by side, well apart, in one column.
func (c columns) hideGutter(segments []*segment) bool {
	for i := 1; i < len(segments); i++ {
		a, b := segments[i-1], segments[i]
		holdsBoth := func(e extent) bool { return e.overlaps(a.extent) && e.overlaps(b.extent) }
		if b.left-a.right > param.tabGap*b.size && b.y < a.y+a.size && !notation.IsLabel(a.text) && slices.ContainsFunc(c, holdsBoth) {
			return true
		}
	}
	return false
}

// finishesCell reports whether a line in the first column belongs to the row before it all the same.
func finishesCell(before []*line, l *line) bool {
	last := before[len(before)-1]
	if last.page == l.page {
		return last.left == l.left && len(last.segments) == 1 && l.y-last.y < param.cellLeading*l.size && !endsSentence(last.text())
	}
	for _, above := range slices.Backward(before) {
		if above.first().overlaps(l.extent) {
			return !endsSentence(above.first().text) && (startsLower(l.text()) || above.first().width() > param.proseWidth*l.size) && !l.hasLabel()
		}
	}
	return false
}

// isLoneValue reports whether a line in the first column is a row whose other cells are empty, and no heading or sentence.
func isLoneValue(before, l *line, column extent) bool {
	seg := l.first()
	nextRow := l.page == before.page && l.y > before.y && l.y-before.y < 3*l.size && l.size == before.size
	value := !seg.isBold() && !l.hasLabel() && !endsSentence(seg.text) && l.width() < param.proseWidth*l.size
	return before.right > column.right && nextRow && value
}
