package layout

import (
	"cmp"
	"slices"
	"strings"
)

// joinTables mends the tables that run on from one page or column to the next.
func (b *Builder) joinTables(lines []*line) []*line {
	out := make([]*line, 0, len(lines))
	// head is the first part of the table that out ends in, and last its latest part.
	var head, last []*line
	for serial, part := range split(lines, func(a, b *line) bool { return !breaksBefore(a, b) }) {
		joined := false
		if len(last) > 0 {
			part, joined = b.runOn(head, last, part, serial)
		}
		rest := 0
		if joined {
			rest = rejoinRow(suffix(out, inOneRow), prefix(part, inOneRow))
		}
		out = append(out, part[:rest]...)
		if rest > 0 {
			sortCells(suffix(out, inOneRow))
		}
		out = append(out, part[rest:]...)
		if last = suffix(part, inOneTable); len(last) > 0 && (!joined || len(last) < len(part)) {
			head = last
		}
	}
	return out
}

// breaksBefore reports whether l starts a page, or a column of one.
func breaksBefore(before, l *line) bool {
	return l.page != before.page || !inOneRow(before, l) && l.left > before.right && before.y-l.y > param.tallestRow*l.size
}

func inOneTable(a, b *line) bool {
	return a.cell != nil && b.cell != nil && a.cell.table == b.cell.table
}

func inOneRow(a, b *line) bool { return inOneTable(a, b) && a.cell.row == b.cell.row }

// runOn reports whether a part starts with more of the table that ended the last. If so it
// makes them one table, and returns the part without its repeated header.
func (b *Builder) runOn(head, ending, part []*line, serial int) ([]*line, bool) {
	table, repeats := head[0].cell.table, repeatedHeader(head, part)
	starting := prefix(part[repeats:], inOneTable)
	if len(starting) == 0 {
		return part, false
	}
	// The next column, or a facing page, has the table further left or right.
	var shift float32
	if from, to := starting[0].cell.grid, head[0].cell.grid; from != nil && to != nil {
		shift = to.box.Left - from.box.Left
	} else if repeats > 0 && starting[0].cell.table != table {
		shift = head[0].left - part[0].left
	}
	if !sharesColumns(ending, starting, shift) {
		return part, false
	}
	for _, l := range part[:repeats] {
		b.setAside("repeated_table_header", l)
	}
	for _, l := range starting {
		own := *l.cell
		if own.table != table {
			own.row += serial << 24 // Each part numbers its own rows.
		}
		own.table, own.extent, own.shift = table, extent{own.left + shift, own.right + shift}, own.shift+shift
		l.cell = &own
	}
	return part[repeats:], true
}

// rejoinRow gives the first row of a part the number of the last, if it is the rest of that, and returns how many lines those are.
func rejoinRow(last, first []*line) int {
	if !isSplitRow(last, first) {
		return 0
	}
	for _, l := range first {
		l.cell.row = last[0].cell.row
	}
	return len(first)
}

func sortCells(row []*line) {
	direction := 1
	if slices.ContainsFunc(row, func(l *line) bool { return l.first().rightToLeft }) && row[0].cell.left > row[len(row)-1].cell.left {
		direction = -1
	}
	slices.SortStableFunc(row, func(a, b *line) int { return direction * compareColumns(a, b) })
}

func compareColumns(a, b *line) int {
	if a.cell.overlaps(b.cell.extent) && min(a.cell.right, b.cell.right)-max(a.cell.left, b.cell.left) > param.ruleTolerance {
		return 0
	}
	return cmp.Compare(a.cell.left, b.cell.left)
}

// sharesColumns reports whether the first cells of a part stand under the columns of the table before.
func sharesColumns(ending, starting []*line, shift float32) bool {
	before, after := ending[0].cell, starting[0].cell
	if before.table == after.table {
		return true
	}
	if before.grid != nil && after.grid != nil {
		return abs(before.grid.box.Width()-after.grid.box.Width()) < param.ruleTolerance
	}
	return !slices.ContainsFunc(prefix(starting, inOneRow), func(l *line) bool {
		own := extent{l.cell.left + shift, l.cell.right + shift}
		return !slices.ContainsFunc(ending, func(above *line) bool { return own.overlaps(above.cell.extent) })
	})
}

// isSplitRow reports whether the first row of a part is the rest of the last one before it:
// some cell breaks off in mid-sentence, or goes on beside cells that have ended.
//
//	| Hosting | The fee is payable upon |
//	|         | the first day of every  |   last, at the foot of a page
//
//	|         | month.                  |   first, at the head of the next
func isSplitRow(last, first []*line) bool {
	if a, b := last[0].cell, first[0].cell; a.tagged != nil && a.row == b.row {
		return true
	}
	lacksCells := slices.ContainsFunc(last, func(l *line) bool { return lastAbove(first, l) == nil })
	isOnlyARest := lastAbove(first, last[0]) == nil || len(first) == 1
	allFull, anyLong := true, false
	for _, lines := range split(first, func(a, b *line) bool { return compareColumns(a, b) == 0 }) {
		l, above := lines[0], lastAbove(last, lines[0])
		if above == nil {
			allFull = false
			continue
		}
		opener := firstIn(last, above.cell)
		wraps, full := opener != above, above.isFull(l, above.cell.reach(above.size))
		unfinished := full && !endsSentence(above.text())
		endsBelow := len(strings.Fields(above.text())) > 2 && reachesFoot(last, above) && strings.HasSuffix(lastAbove(first, l).text(), ".")
		turnsLower := startsLower(l.text()) && !startsLower(opener.text())
		if unfinished && (turnsLower || endsBelow && (lacksCells || wraps)) {
			return true
		}
		// A cell that goes on was filled to the foot of the page, if need be with whole paragraphs.
		allFull = allFull && (full || wraps) && reachesFoot(last, above)
		mayGoOn, isProse := unfinished || isOnlyARest || lacksCells && full, above.width() > param.proseWidth*above.size
		anyLong = anyLong || wraps && mayGoOn || unfinished && isProse
	}
	return lacksCells && allFull && anyLong
}

// reachesFoot reports whether no line of the row stands well below l.
func reachesFoot(row []*line, l *line) bool {
	return !slices.ContainsFunc(row, func(other *line) bool { return other.page == l.page && other.y-l.y > 2*l.size })
}

// lastAbove returns the row's last line in the column of l, or nil.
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

// numberRows numbers the tables, and the rows of each, from 1.
func numberRows(lines []*line) []*line {
	type table struct{ number, rows, lastRow int }
	tables := map[int]*table{}
	for _, l := range lines {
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
		own := *l.cell
		own.table, own.row, l.cell = t.number, t.rows, &own
	}
	return lines
}
