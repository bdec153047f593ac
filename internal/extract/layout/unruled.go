package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"chirograph/internal/notation"
)

// tableText is a segment with its place in a table.
type tableText struct {
	*segment
	line        *line
	row, column int
}

// markRules notes the horizontal rules between lines, which part the rows of many tables that have no vertical ones.
func (p *page) markRules() {
	for i := 1; i < min(len(p.body), maxOrdered); i++ {
		above, l := p.body[i-1], p.body[i]
		for _, r := range p.freeRules {
			if reach := (extent{r.Left, r.Right}); r.Top > above.y+0.2*above.size && r.Top < l.y-0.6*l.size && reach.overlaps(l.extent) {
				l.rule = reach
			}
		}
	}
}

// crossedBy reports whether a rule reaches from the first column to the last.
func (c columns) crossedBy(rule extent) bool {
	return rule.overlaps(c[0]) && rule.overlaps(c[len(c)-1])
}

// place starts a row under a rule, and where the text goes back to the left, or on to the right below all before it.
func (c columns) place(block []*line) []tableText {
	var all []tableText
	row, column, bottom := 0, -1, block[0].y
	for _, l := range block {
		if len(all) > 0 && l.page != all[len(all)-1].line.page {
			row, column, bottom = row+1, -1, l.y
		}
		for _, seg := range l.segments {
			own := c.of(seg)
			ruledOff := seg == l.first() && seg.y > bottom && c.crossedBy(l.rule) && column >= 0
			if own < column || own > column && seg.y > bottom+0.8*seg.size || ruledOff {
				row++
			}
			if own > column && column >= 0 && splitLevelWith(all, row, seg, c[column].right) {
				row++
			}
			column, bottom = own, max(bottom, seg.y)
			all = append(all, tableText{seg, l, row, own})
		}
	}
	return all
}

// splitLevelWith starts the next row within a row's first cell, at the paragraph that seg stands beside,
// and reports whether there was one. Here "500" shows that "Hosting" starts a row:
//
//	Set-up is included.
//	Hosting                500
func splitLevelWith(all []tableText, row int, seg *segment, margin float32) bool {
	at := -1
	for i := len(all) - 1; i >= 0 && all[i].row == row; i-- {
		if all[i].column != all[len(all)-1].column {
			return false
		}
		if i == 0 || all[i-1].row != row || at > 0 || all[i].y > seg.y+0.2*seg.size {
			continue
		}
		own, above := all[i], all[i-1]
		level, short := abs(own.y-seg.y) < 0.2*seg.size, above.right+seg.size+own.firstWord < margin
		apart := own.y-above.y > 1.9*seg.size && !startsLower(own.text)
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
	if len(cols) < 2 || len(cols) == 2 && notation.IsLabel(block[0].first().text) {
		return block
	}
	for i := len(cols) - 2; i >= 0; i-- {
		if holdsLabels(cols.place(block), i, len(cols)) {
			cols = cols.joined(i)
		}
	}
	for i := 0; i+1 < len(cols); i++ {
		if areOneColumn(cols.place(block), i) {
			cols, i = cols.joined(i), i-1
		}
	}
	all := cols.place(block)
	if cols.holdProse(all) {
		return cols.oneAfterAnother(all)
	}
	if !cols.showTable(all) || isContents(all, len(cols)-1) {
		return block
	}
	table := b.newTable()
	return linesOf(all, func(e tableText) *cell { return &cell{extent: cols[e.column], table: table, row: e.row} })
}

// linesOf makes a line of each cell's part of a line.
func linesOf(all []tableText, cellOf func(tableText) *cell) (lines []*line) {
	for _, part := range split(all, func(a, b tableText) bool { return a.line == b.line && a.row == b.row && a.column == b.column }) {
		l := newLine(part[0].segment)
		for _, e := range part[1:] {
			l.add(e.segment)
		}
		l.page, l.cell, lines = part[0].line.page, cellOf(part[0]), append(lines, l)
	}
	return lines
}

// showTable reports whether the columns are more than a stray tab: by many rows, or by a gutter wider than any indent.
func (c columns) showTable(all []tableText) bool {
	rows := fullRows(all)
	wide := rows > 0 && len(all) > len(c) && all[0].line == all[1].line && c[1].left-c[0].right > param.widestIndent*all[0].size
	return rows >= 2 && rows*len(c) >= 6 || wide
}

// areOneColumn reports whether a column and the next differ only in alignment: they share no
// row, and one is the other's heading, or has words where the other has figures.
func areOneColumn(all []tableText, left int) bool {
	if rowsWithBoth(all, left, left+1) > 0 {
		return false
	}
	var words, figures [2]bool
	for _, e := range all {
		worded := strings.ContainsFunc(e.text, unicode.IsLetter)
		heading := e.row == 0 && (worded || e.isBold())
		if side := e.column - left; (side == 0 || side == 1) && !heading {
			words[side], figures[side] = words[side] || worded, figures[side] || !worded
		}
	}
	alike := words[0] && words[1] || figures[0] && figures[1]
	return !alike
}

// holdProse reports whether the block is the columns of a page, drawn straight across line by line:
// in each of them sentences run on from one row to the next.
func (c columns) holdProse(all []tableText) bool {
	runOn, last := make([]int, len(c)), make([]tableText, len(c))
	for _, e := range all {
		above := last[e.column]
		nextRow := above.segment != nil && above.row < e.row && e.y-above.y < 2.2*e.size
		if nextRow && above.width() > param.proseWidth*e.size && startsLower(e.text) && !endsSentence(above.text) {
			runOn[e.column]++
		}
		last[e.column] = e
	}
	return len(c) > 1 && 4*slices.Min(runOn) >= max(fullRows(all), 8)
}

// oneAfterAnother reads the columns in turn, each from top to bottom.
func (c columns) oneAfterAnother(all []tableText) []*line {
	slices.SortStableFunc(all, func(a, b tableText) int { return cmp.Or(a.line.page-b.line.page, a.column-b.column) })
	return linesOf(all, func(tableText) *cell { return nil })
}

// holdsLabels reports whether a column is the hanging labels of the text beside it. Numbers under a heading are a column.
func holdsLabels(all []tableText, column, of int) bool {
	labels, others, headed := 0, 0, false
	for _, e := range all {
		switch {
		case e.column != column:
		case notation.IsLabel(e.text) && (column == 0 || strings.Trim(e.text, "0123456789.-–—") != "" || strings.HasSuffix(e.text, ".")):
			labels++
		default:
			headed = headed || labels == 0
			others++
		}
	}
	return labels > others && (!headed || of == 2)
}

func rowsWithBoth(all []tableText, left, right int) (rows int) {
	for i := 1; i < len(all); i++ {
		if all[i-1].row == all[i].row && all[i-1].column == left && all[i].column == right {
			rows++
		}
	}
	return rows
}

// fullRows counts the rows that have more than one cell.
func fullRows(all []tableText) (rows int) {
	counted := -1
	for i := 1; i < len(all); i++ {
		if e := all[i]; all[i-1].row == e.row && all[i-1].column != e.column && e.row != counted {
			rows, counted = rows+1, e.row
		}
	}
	return rows
}

// isContents reports whether the last column is page numbers, which never fall.
func isContents(all []tableText, last int) bool {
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
