package compare

import (
	"cmp"
	"slices"

	"chirograph/internal/document"
)

// rejoinSplitRows puts back in order the lines of a table row that a page break has split, where only the other
// side knows that they are one row. Their places on the page say which cell each is in, and their words never do:
// the order that fits best would explain a real swap away.
func (c *comparison) rejoinSplitRows(s *side, a *amendments) {
	other := s.other
	if !s.doc.Traits.LaidOut || s.body.empty() {
		return
	}
	for _, row := range other.tableRows() {
		if other.countMatched(row.span) == row.len() {
			continue
		}
		facing := span{c.facingBefore(other, row.lo).lo, min(c.facingAfter(other, row.hi-1).hi, s.body.hi)}
		if facing.empty() || facing.len() > 2*row.len() || !s.startsLine(facing.lo) || !s.startsLine(facing.hi) {
			continue
		}
		var slots []int
		for i := int(s.tokens[facing.lo].line); i <= int(s.tokens[facing.hi-1].line); i++ {
			if s.lines[i].inBody() {
				slots = append(slots, i)
			}
		}
		lines := mapped(slots, func(i int) *line { return &s.lines[i] })
		cells := byColumn(lines)
		if lines[0].Page != lines[len(lines)-1].Page && len(cells) <= row.cells && !slices.Equal(slices.Concat(cells...), lines) {
			a.claim(func() { s.rewrite(slots, cells) }, lines...)
		}
	}
}

type tableRow struct {
	span
	cells int
}

func (s *side) tableRows() (rows []tableRow) {
	var last document.Cell
	for i := range s.lines {
		l := &s.lines[i]
		if !l.inBody() || l.tokens.empty() {
			continue
		}
		switch n := len(rows); {
		case !l.inTable():
		case l.Cell.Table != last.Table || l.Cell.Row != last.Row:
			rows = append(rows, tableRow{l.tokens, 1})
		case l.Cell != last:
			rows[n-1] = tableRow{rows[n-1].join(l.tokens), rows[n-1].cells + 1}
		default:
			rows[n-1].hi = l.tokens.hi
		}
		last = l.Cell
	}
	return rows
}

// byColumn groups lines that overlap from left to right, each group in its own order.
func byColumn(lines []*line) (columns [][]*line) {
	sorted := slices.SortedStableFunc(slices.Values(lines), func(a, b *line) int { return cmp.Compare(a.Box.Left, b.Box.Left) })
	var right float32
	for _, l := range sorted {
		if len(columns) == 0 || l.Box.Left >= right {
			columns = append(columns, nil)
		}
		columns[len(columns)-1], right = append(columns[len(columns)-1], l), max(right, l.Box.Right)
	}
	for _, column := range columns {
		slices.SortFunc(column, func(a, b *line) int { return a.start - b.start })
	}
	return columns
}

// rewrite fills some places among the lines with those of a row, cell by cell.
func (s *side) rewrite(slots []int, cells [][]*line) {
	var ordered []line
	for _, cell := range cells {
		for i, l := range cell {
			moved, source := *l, *l.Line
			if source.Cell = cell[0].Cell; i > 0 && l.Page != cell[i-1].Page {
				source.Continues = !endsSentence(cell[i-1].text)
			}
			moved.Line = &source
			ordered = append(ordered, moved)
		}
	}
	for i, slot := range slots {
		if s.lines[slot] = ordered[i]; ordered[i].unit != nil {
			ordered[i].unit.line = slot
		}
	}
}
