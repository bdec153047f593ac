package layout

import (
	"cmp"
	"slices"
)

// joinTables mends the tables that run on from one page to the next, and numbers all tables and rows from 1.
func (b *Builder) joinTables() {
	// head is the first part of the table that the previous page ends in, and tail the page that holds its last row.
	var head []*line
	var tail *page
	for _, p := range b.pages {
		joined := tail != nil && b.runOn(tail, p, head)
		if len(p.body) == 0 && joined {
			continue
		}
		last := trailingTable(p.body)
		if len(last) == 0 {
			head, tail = nil, nil
			continue
		}
		if !joined || len(last) < len(p.body) {
			head = slices.Clone(last)
		}
		tail = p
	}
	b.numberRows()
}

func trailingTable(lines []*line) []*line {
	n := len(lines)
	for n > 0 && lines[n-1].cell != nil && lines[n-1].cell.table == lines[len(lines)-1].cell.table {
		n--
	}
	return lines[n:]
}

func leadingTable(lines []*line) []*line {
	n := 0
	for n < len(lines) && lines[n].cell != nil && lines[n].cell.table == lines[0].cell.table {
		n++
	}
	return lines[:n]
}

func leadingRow(lines []*line) []*line {
	n := 0
	for n < len(lines) && lines[n].cell != nil && lines[n].cell.table == lines[0].cell.table && lines[n].cell.row == lines[0].cell.row {
		n++
	}
	return lines[:n]
}

func trailingRow(lines []*line) []*line {
	table := trailingTable(lines)
	n := len(table)
	for n > 0 && table[n-1].cell.row == table[len(table)-1].cell.row {
		n--
	}
	return table[n:]
}

// runOn reports whether the table that ends one page goes on at the top of the next, and if so makes them one.
func (b *Builder) runOn(before, after *page, head []*line) bool {
	ending := trailingTable(before.body)
	repeats := repeatedHeader(head, after.body)
	starting := leadingTable(after.body[repeats:])
	if len(starting) == 0 || !sameTable(ending, starting) {
		return false
	}
	for _, l := range after.body[:repeats] {
		b.setAside("repeated_table_header", l.text())
	}
	after.body = after.body[repeats:]
	last, first := trailingRow(before.body), leadingRow(after.body)
	split := isSplitRow(last, first)
	end := *last[0].cell
	for i, l := range starting {
		own := *l.cell
		// Rows found from the page are numbered by their place on it.
		if own.table != end.table {
			own.row += after.number << 24
		}
		if split && i < len(first) {
			own.row = end.row
		}
		own.table, l.cell = end.table, &own
	}
	if split {
		before.body, after.body = append(before.body, first...), after.body[len(first):]
		row := trailingRow(before.body)
		if !slices.ContainsFunc(row, func(l *line) bool { return l.first().rightToLeft }) {
			slices.SortStableFunc(row, compareColumns)
		}
	}
	return true
}

func compareColumns(a, b *line) int {
	if a.cell.overlaps(b.cell.extent) && min(a.cell.right, b.cell.right)-max(a.cell.left, b.cell.left) > touch {
		return 0
	}
	return cmp.Compare(a.cell.left, b.cell.left)
}

// repeatedHeader returns how many lines at the top of a page are whole rows equal to the table's first ones.
func repeatedHeader(head, lines []*line) int {
	const mostRows = 4
	n := 0
	for range mostRows {
		original, repeat := leadingRow(head[n:]), leadingRow(lines[n:])
		same := slices.EqualFunc(original, repeat, func(a, b *line) bool {
			return a.text() == b.text() && abs(a.left-original[0].left-(b.left-repeat[0].left)) < touch &&
				slices.Equal(a.first().spans, b.first().spans)
		})
		// A table of one row has no header, and tags leave a repeated one out.
		if !same || len(original) == 0 || n+len(original) == len(head) && repeat[0].cell.declared != nil {
			break
		}
		n += len(original)
	}
	return n
}

// sameTable reports whether each of the first cells on a page stands under a column of the table before.
func sameTable(ending, starting []*line) bool {
	if ending[0].cell.table == starting[0].cell.table {
		return true
	}
	for _, l := range leadingRow(starting) {
		under := func(above *line) bool {
			if l.cell.grid != nil && above.cell.grid != nil {
				return abs(l.cell.left-above.cell.left) < touch
			}
			return l.cell.overlaps(above.cell.extent)
		}
		if !slices.ContainsFunc(ending, under) {
			return false
		}
	}
	return true
}

// isSplitRow reports whether the first row on a page is the rest of the last one on the page before.
func isSplitRow(last, first []*line) bool {
	if a, b := last[0].cell, first[0].cell; a.declared != nil && a.table == b.table && a.row == b.row {
		return true
	}
	top, bottom := last[0].y, last[0].y
	for _, l := range last {
		if l.page == last[len(last)-1].page {
			top, bottom = min(top, l.y), max(bottom, l.y)
		}
	}
	wraps, midSentence := false, false
	for i, l := range first {
		if i > 0 && l.cell.isSame(first[i-1].cell) {
			continue
		}
		// A cell that goes on must have been filled to the foot of the page.
		above := lastAbove(last, l)
		if above == nil || bottom-above.y > 2*above.size {
			return false
		}
		full := above.isFull(l, above.cell.right-0.6*above.size) && above.width() > 5*above.size
		wraps = wraps || full
		midSentence = midSentence || full && startsLower(l.text()) && !endsSentence(above.text()) && !startsLower(firstIn(last, above.cell).text())
	}
	lacksFirstCell := compareColumns(last[0], first[0]) < 0
	return midSentence || lacksFirstCell && (wraps || bottom-top > last[0].size)
}

func lastAbove(row []*line, l *line) *line {
	for _, above := range slices.Backward(row) {
		if compareColumns(above, l) == 0 {
			return above
		}
	}
	return nil
}

func firstIn(row []*line, c *cell) *line {
	return row[slices.IndexFunc(row, func(l *line) bool { return l.cell == c || l.cell.isSame(c) })]
}

func (b *Builder) numberRows() {
	type table struct{ number, rows, lastRow int }
	tables := map[int]*table{}
	for _, p := range b.pages {
		for _, l := range p.body {
			if l.cell == nil {
				continue
			}
			t := tables[l.cell.table]
			if t == nil {
				t = &table{number: len(tables) + 1}
				tables[l.cell.table] = t
			}
			if t.rows == 0 || l.cell.row != t.lastRow {
				t.rows, t.lastRow = t.rows+1, l.cell.row
			}
			l.cell = &cell{extent: l.cell.extent, table: t.number, row: t.rows}
		}
	}
}
