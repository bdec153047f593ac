package layout

import (
	"cmp"
	"math"
)

// Tags say which text shares a cell and a row. The columns are taken from the page all the
// same, because text that is moved with an editor keeps its tags.

type taggedTable struct {
	id int
	// first is the first grid that the table was seen in.
	first *grid
}

// taggedPlace is a declared cell with the rules, if any, that its text stands between.
type taggedPlace struct {
	*TaggedCell
	ruled extent
}

func (b *Builder) taggedCell(tagged *TaggedCell, ruled *cell) *cell {
	if b.tagged == nil {
		b.tagged, b.taggedTables = map[taggedPlace]*cell{}, map[int]*taggedTable{}
	}
	table := b.taggedTables[tagged.Table]
	if table == nil {
		table = &taggedTable{id: b.newTable()}
		b.taggedTables[tagged.Table] = table
	}
	place, shift := taggedPlace{TaggedCell: tagged}, float32(0)
	if ruled != nil {
		place.ruled, table.first = ruled.extent, cmp.Or(table.first, ruled.grid)
		shift = table.first.box.Left - ruled.grid.box.Left
	}
	if b.tagged[place] == nil {
		columns := extent{place.ruled.left + shift, place.ruled.right + shift}
		b.tagged[place] = &cell{extent: columns, shift: shift, table: table.id, row: tagged.Row, tagged: tagged}
	}
	return b.tagged[place]
}

// column is a place in the rows of a table that have a certain number of cells.
type column struct{ table, index, of int }

func (c *cell) column() column { return column{c.table, c.tagged.Index, *c.tagged.InRow} }

// widenTaggedCells gives the cells that rules do not part the extent of their column's text.
func (b *Builder) widenTaggedCells() {
	cells, texts := textsOf(alignPageColumns(b.unruledSegments()))
	// A column's core is the text that overlaps the text above it.
	cores, above := map[column]extent{}, map[column]extent{}
	for _, c := range cells {
		if own := texts[c]; own.overlaps(above[c.column()]) {
			cores[c.column()] = cmp.Or(cores[c.column()], above[c.column()]).union(own)
		}
		above[c.column()] = texts[c]
	}
	// Its extent is that of all its cells' text, but for text that has been moved into another column's core.
	extents, moved := map[column]extent{}, map[*cell]bool{}
	for _, c := range cells {
		if moved[c] = standsInAnother(c.column(), texts[c], cores); !moved[c] {
			extents[c.column()] = cmp.Or(extents[c.column()], texts[c]).union(texts[c])
		}
	}
	for _, c := range cells {
		if c.extent = extents[c.column()]; moved[c] {
			c.extent = texts[c]
		}
	}
}

// unruledSegments returns the text of the declared cells that have no rules of their own.
func (b *Builder) unruledSegments() (segments []*segment) {
	type box struct {
		row int
		extent
	}
	sharing := map[box]int{}
	for _, c := range b.tagged {
		sharing[box{c.row, c.extent}]++
	}
	for _, p := range b.pages {
		for _, own := range p.segments {
			if c := own.cell; c != nil && c.tagged != nil && (c.width() == 0 || sharing[box{c.row, c.extent}] > 1) {
				c.shift, segments = 0, append(segments, own)
			}
		}
	}
	return segments
}

// alignPageColumns shifts the part of a table that stands in a page's second column onto the rest.
// Such a part starts to the right of a last cell, and has a last cell of its own; moved text does not.
func alignPageColumns(segments []*segment) []*segment {
	isFirst := func(seg *segment) bool { return seg.cell.tagged.Index == 0 && *seg.cell.tagged.InRow > 1 }
	isLast := func(seg *segment) bool {
		return seg.cell.tagged.Index > 0 && seg.cell.tagged.Index == *seg.cell.tagged.InRow-1
	}
	tables := map[int][]*segment{}
	for _, seg := range segments {
		tables[seg.cell.table] = append(tables[seg.cell.table], seg)
	}
	for _, table := range tables {
		start := leftmost(table, isFirst, extent{})
		again := leftmost(table, isFirst, leftmost(table, isLast, start))
		if leftmost(table, isLast, again).left == nowhere {
			continue
		}
		shifted := map[*cell]*cell{}
		for _, seg := range table {
			if seg.left < again.left-seg.size {
				continue
			}
			if shifted[seg.cell] == nil {
				own := *seg.cell
				own.shift, shifted[seg.cell] = start.left-again.left, &own
			}
			seg.cell = shifted[seg.cell]
		}
	}
	return segments
}

const nowhere = math.MaxFloat32

// leftmost returns the extent of the first wanted segment that is wholly to the right of beyond.
func leftmost(segments []*segment, wanted func(*segment) bool, beyond extent) extent {
	least := extent{nowhere, nowhere}
	for _, seg := range segments {
		if wanted(seg) && seg.left > beyond.right && seg.left < least.left {
			least = seg.extent
		}
	}
	return least
}

// textsOf returns the cells of the segments, with how far their text reaches.
func textsOf(segments []*segment) (cells []*cell, texts map[*cell]extent) {
	texts = map[*cell]extent{}
	for _, seg := range segments {
		c := seg.cell
		if _, seen := texts[c]; !seen {
			cells = append(cells, c)
		}
		own := extent{seg.left + c.shift, seg.right + c.shift}
		texts[c] = cmp.Or(texts[c], own).union(own)
	}
	return cells, texts
}

// standsInAnother reports whether a cell's text has left its own column for another of its table.
func standsInAnother(own column, text extent, cores map[column]extent) bool {
	if text.overlaps(cores[own]) {
		return false
	}
	for i := range min(own.of, maxColumns) {
		if i != own.index && text.overlaps(cores[column{own.table, i, own.of}]) {
			return true
		}
	}
	return false
}
