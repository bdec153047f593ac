package compose

import (
	"slices"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// layOutTables numbers the cells of the redline, whose tables have the rows of both sides.
func (m *merger) layOutTables() {
	columns := [2]map[int][]float32{m.Base.Columns, m.Candidate.Columns}
	var cell redline.Cell
	var last [2]document.Cell // each side's latest cell in the current table
	var inRow [2]bool
	for i := range m.paragraphs {
		p, guide := &m.paragraphs[i], m.lead.Index
		if p.lines[guide] == nil {
			guide = 1 - guide
		}
		if p.lines[guide] == nil || !p.lines[guide].InTable() {
			continue
		}
		own := p.lines[guide].Cell
		column, _ := slices.BinarySearch(columns[guide][own.Table], own.Columns.Left)
		switch {
		case i == 0 || m.paragraphs[i-1].Cell.Table == 0 || last[guide].Table != 0 && last[guide].Table != own.Table:
			cell, last, inRow = redline.Cell{Table: cell.Table + 1}, [2]document.Cell{}, [2]bool{}
		case column < cell.Column || leavesRow(p.lines[0], inRow[0], last[0]) || leavesRow(p.lines[1], inRow[1], last[1]):
			cell.Row, inRow = cell.Row+1, [2]bool{}
		}
		cell.Column = column
		p.Cell = cell
		for side, l := range p.lines {
			if l != nil && l.InTable() {
				last[side], inRow[side] = l.Cell, true
			}
		}
	}
}

// leavesRow says whether a side that has a cell in the current row goes on in another.
func leavesRow(l *tokenize.Line, inRow bool, last document.Cell) bool {
	return inRow && l != nil && l.InTable() && l.Cell.Row != last.Row
}
