package trackchanges

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// row names a row of a side's table, and cell one of its cells by where it starts.
type (
	row  struct{ table, row int }
	cell struct {
		row
		left float32
	}
)

func rowOf(c *document.Cell) row   { return row{c.Table, c.Row} }
func cellOf(c *document.Cell) cell { return cell{rowOf(c), c.Columns.Left} }

// grid is how the other side's tables lie on the host's. Lines are the host's, with words that both sides have.
type grid struct {
	// rows, cells and tables give a line in the counterpart of each of the other side's.
	rows   map[row]int
	cells  map[cell]int
	tables map[int]int
	// columns gives the host's grid column for those of each table.
	columns map[int]map[document.Extent]int
	// kept holds the host's rows with such a line, and its tables as their row -1.
	kept map[row]bool
	// addedRows and addedTables hold what was made for the other side's.
	addedRows   map[row]*element
	addedTables map[int]*element
	// outlines are of the other side's tables on its pages, and seatedRows gives the row for each that their reader guessed.
	outlines   map[int]outline
	seatedRows map[row]int
}

// withinCells drops the matches that tie a changed row or cell to a second one. They are chance, as
// "each" is in a deleted row and the next, and would leave words in the wrong cell.
func (f *flow) withinCells(matches []redline.Match) []redline.Match {
	cellsOf := func(m redline.Match) (ours, theirs *document.Cell, ok bool) {
		if m.From[f.host].Line == len(f.Lines[f.host]) {
			return nil, nil, false
		}
		ours, theirs = &f.ourLine(m.From[f.host].Line).Cell, &f.theirLine(m.From[f.other].Line).Cell
		return ours, theirs, ours.Table != 0 && theirs.Table != 0
	}
	rows, cells, changed := newVotes[row](), newVotes[cell](), map[row]bool{}
	for i, m := range matches {
		if ours, theirs, ok := cellsOf(m); ok {
			weight := max(1, m.To[f.host].Offset-m.From[f.host].Offset)
			rows.add(rowOf(ours), rowOf(theirs), weight)
			cells.add(cellOf(ours), cellOf(theirs), weight)
			changed[rowOf(ours)] = changed[rowOf(ours)] || m.Differs || matches[i+1].Differs
		}
	}
	kept, differs := make([]redline.Match, 0, len(matches)), false
	for _, m := range matches {
		ours, theirs, ok := cellsOf(m)
		if ok && changed[rowOf(ours)] && (!rows.agree(rowOf(ours), rowOf(theirs)) || !cells.agree(cellOf(ours), cellOf(theirs))) {
			differs = true
			continue
		}
		m.Differs, differs = m.Differs || differs, false
		kept = append(kept, m)
	}
	return kept
}

// votes finds the pairs in which each has more in common with the other than with any third.
type votes[K comparable] struct {
	weights map[[2]K]int
	best    [2]map[K][2]K
}

func newVotes[K comparable]() votes[K] {
	return votes[K]{map[[2]K]int{}, [2]map[K][2]K{{}, {}}}
}

func (v votes[K]) add(ours, theirs K, weight int) {
	pair := [2]K{ours, theirs}
	v.weights[pair] += weight
	for side, own := range pair {
		if v.weights[pair] > v.weights[v.best[side][own]] {
			v.best[side][own] = pair
		}
	}
}

func (v votes[K]) agree(ours, theirs K) bool {
	return v.best[0][ours] == [2]K{ours, theirs} && v.best[1][theirs] == [2]K{ours, theirs}
}

func (f *flow) pairCells(matches []redline.Match) {
	f.grid = grid{
		rows: map[row]int{}, cells: map[cell]int{}, tables: map[int]int{}, columns: map[int]map[document.Extent]int{}, kept: map[row]bool{},
		addedRows: map[row]*element{}, addedTables: map[int]*element{}, seatedRows: map[row]int{},
	}
	for _, m := range matches {
		line := m.From[f.host].Line
		ours, theirs := &f.ourLine(line).Cell, &f.theirLine(m.From[f.other].Line).Cell
		for c := ours; c != nil && c.Table != 0; c = c.Outer {
			f.kept[rowOf(c)], f.kept[row{c.Table, -1}] = true, true
		}
		if theirs.Table != 0 {
			f.pairCell(theirs, line)
		}
	}
}

// pairCell notes that a cell of the other side has words of one of the host's lines.
func (f *flow) pairCell(theirs *document.Cell, line int) {
	ours := &f.ourLine(line).Cell
	if f.tables[theirs.Table] = line; ours.Table == 0 {
		return
	}
	if f.columns[theirs.Table] == nil {
		f.columns[theirs.Table] = map[document.Extent]int{}
	}
	f.rows[rowOf(theirs)], f.cells[cellOf(theirs)], f.columns[theirs.Table][theirs.Columns] = line, line, int(ours.Columns.Left)
}

// isInTable is false for a table of the other side's that the host sets with tabs.
func (f *flow) isInTable(side int, s segment) bool {
	if side == f.host {
		return f.ourLine(s.first).Cell.Table != 0
	}
	table := f.theirCell(s).Table
	_, matched := f.tables[table]
	return table != 0 && (!matched || f.columns[table] != nil)
}

func (f *flow) theirCell(s segment) *document.Cell { return cmp.Or(s.seat, &f.theirLine(s.first).Cell) }

func (f *flow) ourCell(line int) *element { return f.paragraph(f.ourLine(line)).within("tc") }

// cellFor gives the w:tc for a paragraph of either side, or nil if the file has none yet.
func (f *flow) cellFor(side int, s segment) *element {
	if !f.isInTable(side, s) {
		return nil
	}
	if side == f.host {
		return f.ourCell(s.first)
	}
	c := f.theirCell(s)
	if own, ok := f.cells[cellOf(c)]; ok {
		return f.ourCell(own)
	}
	tr := f.addedRows[rowOf(c)]
	if own, ok := f.rows[rowOf(c)]; ok {
		tr = f.ourCell(own).within("tr")
	}
	column, known := f.columnFor(c)
	if tr == nil || !known {
		return nil
	}
	at := number(tr.child("trPr").child("gridBefore"), 0)
	for tc := range tr.all("tc") {
		if at += number(tc.child("tcPr").child("gridSpan"), 1); column < at {
			return tc
		}
	}
	return nil
}

func number(setting *element, fallback int) int {
	if setting == nil {
		return fallback
	}
	n, err := strconv.Atoi(setting.source.Attr("val"))
	if err != nil {
		return fallback
	}
	return n
}

// columnFor gives the host's grid column for a cell of the other side: that of the known column which is most like it.
func (f *flow) columnFor(c *document.Cell) (column int, known bool) {
	columns, least := f.columns[c.Table], float32(0)
	for extent, own := range columns {
		distance := max(extent.Left-c.Columns.Left, c.Columns.Left-extent.Left)
		overlaps := extent.Left < c.Columns.Right && c.Columns.Left < extent.Right
		if (distance == 0 || overlaps && f.theirs.Traits.LaidOut) && (!known || distance < least || distance == least && own < column) {
			column, known, least = own, true, distance
		}
	}
	if known || f.theirs.Traits.LaidOut {
		return column, known
	}
	// A column without kept words is the one of its own number, unless another has taken that.
	return int(c.Columns.Left), !slices.Contains(slices.Collect(maps.Values(columns)), int(c.Columns.Left))
}

// withdrawRow tracks the row of a host's line if none of its words are kept, and reports whether it is tracked.
func (f *flow) withdrawRow(line int, r *revision) bool {
	c, tr := &f.ourLine(line).Cell, f.ourCell(line).within("tr")
	if tr == nil || c.Table == 0 || f.kept[rowOf(c)] {
		return false
	}
	if tr.child("trPr").child(f.own) != nil {
		return true
	}
	rows := []*element{tr}
	if !f.kept[row{c.Table, -1}] {
		rows = slices.Collect(tr.within("tbl").all("tr"))
	}
	for _, tr := range rows {
		if tr.child("trPr").child(f.own) == nil {
			tr.need("trPr").place(tracked(f.own, r))
		}
	}
	f.withdrawals = append(f.withdrawals, withdrawal{rows, r})
	return true
}

// withdrawal is rows whose labels, marks and empty cells are still to be tracked, once their words have been.
type withdrawal struct {
	rows []*element
	*revision
}

func (w *writer) finishRows() {
	for _, gone := range w.withdrawals {
		for _, tr := range gone.rows {
			for p := range tr.all("p") {
				w.withdrawParagraph(p, gone.revision)
			}
		}
	}
}

// addToTable puts a paragraph of the other side into its cell, in a new row or table if need be. It reports whether it did.
func (f *flow) addToTable(s segment) bool {
	if !f.isInTable(f.other, s) {
		return false
	}
	c, r := f.theirCell(s), &revision{author: f.authorOf(f.other, s)}
	if _, exists := f.rows[rowOf(c)]; !exists && f.addedRows[rowOf(c)] == nil {
		f.addRow(s, r)
	}
	tc := f.cellFor(f.other, s)
	if tc == nil {
		// Word tracks no new column, so its words join the cell before.
		if tr := f.addedRows[rowOf(c)]; tr != nil && !tr.holds(f.cursor) {
			tc = tr.child("tc")
		} else if tc = f.cursor.within("tc"); tc == nil {
			return false
		}
	}
	p, look := f.newParagraph(s)
	keepReadable(p, look.model.within("tc"), tc)
	switch only := tc.open().last; {
	case only.is("p") && neighbour(only, false) == nil && isEmpty(only):
		if only.source.Exists() {
			p.drop("pPr")
			only.add(slices.Collect(p.children)...)
			f.edited, p = append(f.edited, only), only
		} else {
			only.putBefore(p)
			only.remove()
		}
	case f.cursor != nil && f.cursor.parent == tc:
		f.cursor.putAfter(p)
	case f.ahead != nil && f.ahead.parent == tc:
		f.ahead.putBefore(p)
	default:
		tc.add(p)
	}
	f.cursor = p
	return true
}

// isEmpty reports whether a paragraph has no text.
func isEmpty(p *element) bool {
	for run := range p.all("r") {
		for child := range run.children {
			if textOf(child) != "" {
				return false
			}
		}
	}
	return true
}

// addRow adds an empty copy of a neighbouring row for the row of a paragraph of the other side.
func (f *flow) addRow(s segment, r *revision) {
	c := f.theirCell(s)
	if f.columns[c.Table] == nil {
		f.addTable(s.first, r)
	}
	above, below := f.neighbourRow(c, -1), f.neighbourRow(c, 1)
	if c.Row < 0 {
		above, below = f.cursor.within("tr"), f.ahead.within("tr")
		if above != nil && below != nil && above.parent != below.parent {
			below = nil
		}
	}
	model := cmp.Or(above, below)
	if below != nil && (above == nil || above.previous == nil || !above.previous.is("tr")) {
		model = below // the first row is the head
	}
	tr := create("tr")
	if model == nil {
		table := f.addedTables[c.Table]
		if table == nil {
			table = f.ourCell(f.tables[c.Table]).within("tbl")
		}
		if table == nil {
			return
		}
		for range table.child("tblGrid").children {
			tr.add(create("tc", create("p")))
		}
		table.add(tr)
	} else {
		tr.add(model.child("tblPrEx").clone().drop("tblPrExChange"), model.child("trPr").clone().drop("tblHeader", "ins", "del", "trPrChange"))
		for tc := range model.all("tc") {
			tr.add(create("tc", tc.child("tcPr").clone().drop("vMerge", "cellIns", "cellDel", "cellMerge", "tcPrChange"), create("p", shape(tc.child("p").child("pPr")).drop("numPr"))))
		}
		if above == nil {
			below.putBefore(tr)
		} else {
			for above.next.is("tr") && above.next.child("trPr").child(f.own) != nil {
				above = above.next
			}
			above.putAfter(tr)
		}
	}
	tr.need("trPr").place(tracked(f.added, r))
	for p := range tr.all("p") {
		f.trackMark(p, f.added, r)
	}
	f.addedRows[rowOf(c)] = tr
}

// neighbourRow gives the w:tr for the nearest row of the other side's above a cell, or below it, that has one.
func (f *flow) neighbourRow(c *document.Cell, step int) *element {
	const reach = 1000
	for at := (row{c.Table, c.Row + step}); at.row >= 0 && at.row < c.Row+reach; at.row += step {
		if line, ok := f.rows[at]; ok {
			return f.ourCell(line).within("tr")
		}
		if tr := f.addedRows[at]; tr != nil {
			return tr
		}
	}
	return nil
}

// addTable adds a ruled table without rows for the table of one of the other side's lines.
func (f *flow) addTable(line int, r *revision) {
	const textWidth = 9000
	id := f.theirLine(line).Cell.Table
	starts := map[float32]bool{}
	var extents []document.Extent
	for i := line; i < len(f.partners) && f.theirLine(i).Cell.Table != 0; i++ {
		if c := &f.theirLine(i).Cell; c.Table == id {
			starts[c.Columns.Left], extents = true, append(extents, c.Columns)
		}
	}
	lefts := slices.Sorted(maps.Keys(starts))
	f.columns[id] = map[document.Extent]int{}
	for _, extent := range extents {
		f.columns[id][extent], _ = slices.BinarySearch(lefts, extent.Left)
	}
	borders, columns := create("tblBorders"), create("tblGrid")
	for _, side := range []string{"top", "left", "bottom", "right", "insideH", "insideV"} {
		borders.add(create(side + ` w:val="single" w:sz="4" w:space="0" w:color="auto"`))
	}
	for range lefts {
		columns.add(create(fmt.Sprintf(`gridCol w:w="%d"`, textWidth/len(lefts))))
	}
	table := create("tbl", create("tblPr", create(`tblW w:w="5000" w:type="pct"`), borders), columns)
	f.addBlock(table)
	f.addedTables[id] = table
	// Word joins tables that touch, and ends nothing with one.
	for _, after := range []bool{false, true} {
		if beside := neighbour(table, after); beside.is("tbl") || beside == nil && after {
			p := create("p")
			if f.trackMark(p, f.added, r); after {
				table.putAfter(p)
			} else {
				table.putBefore(p)
			}
		}
	}
}
