package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// columns are the intervals that text covers, sorted, with gutters between them.
type columns []extent

// maxColumns is as many as Word allows, and one more.
const maxColumns = 64

// with adds a line's pieces, in place. It fails if one of them crosses a gutter.
func (c columns) with(l *line) (columns, bool) {
	for _, p := range l.pieces {
		reach := extent{p.left - p.size/2, p.right + p.size/2}
		at := slices.IndexFunc(c, func(e extent) bool { return e.right > reach.left })
		switch {
		case len(c) == maxColumns || at >= 0 && at+1 < len(c) && c[at+1].left < reach.right:
			return nil, false
		case at < 0:
			c = append(c, p.extent)
		case c[at].left < reach.right:
			c[at] = c[at].union(p.extent)
		default:
			c = slices.Insert(c, at, p.extent)
		}
	}
	return c, true
}

func (c columns) of(p *piece) int {
	return max(slices.IndexFunc(c, func(e extent) bool { return e.right >= p.right }), 0)
}

// joined merges column i with the next.
func (c columns) joined(i int) columns {
	c[i] = c[i].union(c[i+1])
	return slices.Delete(c, i+1, i+2)
}

// tallestRow is in ems. Text that starts again further up is the next column of the page.
const tallestRow = 16

// withGutterTables finds the tables that only their gutters show.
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
	for start > 0 && lines[start-1].page == l.page && lines[start-1].cell == nil && lines[start-1].right < l.left && lines[start-1].y > l.y-l.size {
		start--
	}
	if l.cell != nil || start == i && len(l.pieces) == 1 || start < i && lines[i-1].y-l.y > tallestRow*l.size {
		return -1
	}
	return start
}

// extendBlock returns the leading lines that share gutters, less those at the end that only reach the first column.
func extendBlock(lines []*line) ([]*line, columns) {
	var cols, kept columns
	n, bottom, labelled := 0, lines[0].y, isLabel(lines[0].first().text)
	opening := 0 // the latest line at which another table could start
	for i, l := range lines {
		if i > 0 && (l.page != lines[i-1].page || isTitle(lines[i:], bottom) && l.left > cols[0].right) {
			opening = i
		}
		if opening > 0 && l.y-lines[opening].y < 5*l.size && cols.hideGutter(piecesOf(lines[max(i-1, opening):i+1])) {
			return extendBlock(lines[:opening])
		}
		known := len(cols)
		wider, ok := cols.with(l)
		if i > 0 && l.page != lines[i-1].page {
			bottom, ok = l.y, ok && len(wider) == known
		}
		if !ok || l.cell != nil || l.y-bottom > 4*l.size || bottom-l.y > tallestRow*l.size && len(wider) > known {
			break
		}
		// A block that starts with a hanging label ends where something else stands under that.
		if labelled && i > 0 && wider.of(l.first()) == 0 && !isLabel(l.first().text) {
			break
		}
		cols, bottom = wider, max(bottom, l.y)
		if cols.of(l.last()) > 0 || n == i && len(cols) > 1 && !labelled && finishesCell(lines[:i], l) {
			n, kept = i+1, append(kept[:0], cols...)
		}
	}
	return lines[:n], kept
}

// isTitle reports whether the first line stands well below the text before it, with nothing beside it.
func isTitle(lines []*line, bottom float32) bool {
	l := lines[0]
	return len(lines) > 1 && len(l.pieces) == 1 && l.y-bottom > 1.5*l.size && lines[1].y > l.y+l.size
}

// hideGutter reports whether two of the pieces stand side by side, well apart, in one column.
func (c columns) hideGutter(pieces []*piece) bool {
	for i := 1; i < len(pieces); i++ {
		a, b := pieces[i-1], pieces[i]
		holdsBoth := func(e extent) bool { return e.overlaps(a.extent) && e.overlaps(b.extent) }
		if b.left-a.right > 2*b.size && b.y < a.y+a.size && !isLabel(a.text) && slices.ContainsFunc(c, holdsBoth) {
			return true
		}
	}
	return false
}

// finishesCell reports whether a line in the first column belongs to the row before it all the same.
func finishesCell(before []*line, l *line) bool {
	last := before[len(before)-1]
	if last.page == l.page {
		return last.left == l.left && len(last.pieces) == 1 && l.y-last.y < 1.8*l.size && !endsSentence(last.text())
	}
	for _, above := range slices.Backward(before) {
		if above.first().overlaps(l.extent) {
			return !endsSentence(above.first().text) && (startsLower(l.text()) || above.first().width() > 12*l.size) && !l.hasLabel()
		}
	}
	return false
}

// entry is a piece with its place in a table.
type entry struct {
	*piece
	line        *line
	row, column int
}

// entries starts a row where the text goes back to the left, or on to the right below all before it.
func (c columns) entries(block []*line) []entry {
	var all []entry
	row, column, bottom := 0, -1, block[0].y
	for _, l := range block {
		if len(all) > 0 && l.page != all[len(all)-1].line.page {
			row, column, bottom = row+1, -1, l.y
		}
		for _, p := range l.pieces {
			own := c.of(p)
			if own < column || own > column && p.y > bottom+0.8*p.size {
				row++
			}
			if own > column && column >= 0 && splitLevelWith(all, row, p, c[column].right) {
				row++
			}
			column, bottom = own, max(bottom, p.y)
			all = append(all, entry{p, l, row, own})
		}
	}
	return all
}

// splitLevelWith starts the next row within a row's first cell, at the paragraph that p stands beside.
// It reports whether there was one: then the lines before it had nothing beside them.
func splitLevelWith(all []entry, row int, p *piece, margin float32) bool {
	at := -1
	for i := len(all) - 1; i >= 0 && all[i].row == row; i-- {
		if all[i].column != all[len(all)-1].column {
			return false
		}
		if i == 0 || all[i-1].row != row || at > 0 || all[i].y > p.y+0.2*p.size {
			continue
		}
		own, above := all[i], all[i-1]
		level, short := abs(own.y-p.y) < 0.2*p.size, above.right+p.size+own.firstWord < margin
		apart := own.y-above.y > 1.9*p.size && !startsLower(own.text)
		if endsSentence(above.text) && (level || short) || level && apart {
			at = i
		}
	}
	for i := at; i > 0 && i < len(all); i++ {
		all[i].row++
	}
	return at > 0
}

// asTable splits a block's lines into cells, if it surely is a table.
func (b *Builder) asTable(block []*line, cols columns) []*line {
	if len(cols) < 2 || len(cols) == 2 && isLabel(block[0].first().text) {
		return block
	}
	for i := len(cols) - 2; i >= 0; i-- {
		if all := cols.entries(block); holdsLabels(all, i, len(cols)) || rowsWithBoth(all, i, i+1) == 0 {
			cols = cols.joined(i)
		}
	}
	all := cols.entries(block)
	if cols.holdProse(all) {
		return cols.oneAfterAnother(all)
	}
	if rows := fullRows(all); rows < 2 || rows*len(cols) < 6 || isContents(all, len(cols)-1) {
		return block
	}
	table := b.newTable()
	var out []*line
	for i, e := range all {
		sameCell := i > 0 && all[i-1].row == e.row && all[i-1].column == e.column
		if sameCell && all[i-1].line == e.line {
			out[len(out)-1].add(e.piece)
			continue
		}
		l := newLine(e.piece)
		l.page, l.cell = e.line.page, &cell{extent: cols[e.column], table: table, row: e.row}
		out = append(out, l)
	}
	return out
}

// holdProse reports whether the block is the columns of a page, drawn straight across line by line:
// in each of them sentences run on from one row to the next.
func (c columns) holdProse(all []entry) bool {
	runOn, last := make([]int, len(c)), make([]entry, len(c))
	for _, e := range all {
		if above := last[e.column]; above.piece != nil && above.row < e.row && e.y-above.y < 2.2*e.size &&
			above.width() > 12*e.size && startsLower(e.text) && !endsSentence(above.text) {
			runOn[e.column]++
		}
		last[e.column] = e
	}
	return len(c) > 1 && 4*slices.Min(runOn) >= max(fullRows(all), 8)
}

func (c columns) oneAfterAnother(all []entry) []*line {
	slices.SortStableFunc(all, func(a, b entry) int { return cmp.Or(a.line.page-b.line.page, a.column-b.column) })
	var out []*line
	for i, e := range all {
		if i > 0 && all[i-1].line == e.line && all[i-1].column == e.column {
			out[len(out)-1].add(e.piece)
			continue
		}
		out = append(out, onPage([]*line{newLine(e.piece)}, e.line.page)...)
	}
	return out
}

// holdsLabels reports whether a column is the hanging labels of the text beside it. Numbers under a heading are a column.
func holdsLabels(all []entry, column, of int) bool {
	labels, others, headed := 0, 0, false
	for _, e := range all {
		switch {
		case e.column != column:
		case isLabel(e.text) && (column == 0 || strings.Trim(e.text, "0123456789.-–—") != "" || strings.HasSuffix(e.text, ".")):
			labels++
		default:
			headed = headed || labels == 0
			others++
		}
	}
	return labels > others && (!headed || of == 2)
}

func rowsWithBoth(all []entry, left, right int) (rows int) {
	for i := 1; i < len(all); i++ {
		if all[i-1].row == all[i].row && all[i-1].column == left && all[i].column == right {
			rows++
		}
	}
	return rows
}

// fullRows counts the rows that have more than one cell.
func fullRows(all []entry) (rows int) {
	counted := -1
	for i := 1; i < len(all); i++ {
		if e := all[i]; all[i-1].row == e.row && all[i-1].column != e.column && e.row != counted {
			rows, counted = rows+1, e.row
		}
	}
	return rows
}

// isContents reports whether the last column is page numbers, which never fall.
func isContents(all []entry, last int) bool {
	page := 0
	for _, e := range all {
		if e.column != last {
			continue
		}
		next, err := strconv.Atoi(strings.TrimLeft(e.text, ". "))
		if err != nil && page == 0 {
			continue // a heading, or front matter in roman numerals
		}
		if err != nil || next < page || next > 999 {
			return false
		}
		page = next
	}
	return page > 0 && last == 1
}
