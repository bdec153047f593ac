package judge

import (
	"cmp"
	"fmt"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/document"
)

// cellPair is a cell of the base with the one that has its words in the candidate.
type cellPair struct {
	cellText
	cells [2]document.Cell
}

// cellPairs lists them by table, where the sides know their cells in the same way: both declared, or both by the rules on their pages.
func (j *judge) cellPairs() (tables [][]cellPair) {
	if len(j.Base.Columns) == 0 || len(j.Candidate.Columns) == 0 || j.Base.Doc.Traits.LaidOut != j.Candidate.Doc.Traits.LaidOut {
		return nil
	}
	places, seen := map[[4]int]int{}, map[[2]document.Cell]bool{}
	for _, text := range j.cellTexts() {
		own, theirs := text.lines(j.Base)
		cells, place := [2]document.Cell{own.Cell, theirs.Cell}, [4]int{own.Cell.Table, own.Page, theirs.Cell.Table, theirs.Page}
		unruled := j.Base.Doc.Traits.LaidOut && (own.Cell.Bounds == document.Box{} || theirs.Cell.Bounds == document.Box{})
		if !own.InTable() || !theirs.InTable() || unruled || seen[cells] {
			continue
		}
		if _, known := places[place]; !known {
			places[place], tables = len(tables), append(tables, nil)
		}
		seen[cells], tables[places[place]] = true, append(tables[places[place]], cellPair{text, cells})
	}
	return tables
}

// checkSpans finds the cells that reach beside, above or below another cell on only one side.
func (j *judge) checkSpans() {
	const mostKinds = 200
	rows := func(c document.Cell) document.Extent {
		if j.Base.Doc.Traits.LaidOut {
			return document.Extent{Left: c.Bounds.Top, Right: c.Bounds.Bottom}
		}
		return document.Extent{Left: float32(c.Row - c.RowsAbove), Right: float32(c.Row + c.RowsBelow + 1)}
	}
	columns := func(c document.Cell) document.Extent { return c.Columns }
	inPrint((*judge).checkCentring)(j)
	for _, table := range j.cellPairs() {
		// One cell of each width stands for its column. Rows need only be sought nearby.
		var kinds []cellPair
		known := map[[2]document.Extent]bool{}
		for _, p := range table {
			if kind := [2]document.Extent{p.cells[0].Columns, p.cells[1].Columns}; !known[kind] && len(kinds) < mostKinds {
				known[kind], kinds = true, append(kinds, p)
			}
		}
		for i, p := range table {
			spansRows := p.cells[0].RowsBelow+p.cells[1].RowsBelow+p.cells[0].RowsAbove+p.cells[1].RowsAbove > 0
			// A pipe table cannot span, so it sets a title or a total in its first column.
			isCaption := !j.sameFormat() && j.spacingIsKnown() && p.cells[0].Columns.Left == 0 && p.cells[1].Columns.Left == 0
			if spansRows && j.spansOtherwise(p, table[max(0, i-mostKinds):min(len(table), i+mostKinds)], rows) || !isCaption && j.spansOtherwise(p, kinds, columns) {
				j.foundMoved(p.Passage, p.Pair)
			}
		}
	}
}

// spansOtherwise reports whether a cell takes in all of a smaller one's rows or columns on one side, and none of them on the other.
func (j *judge) spansOtherwise(p cellPair, others []cellPair, reach func(document.Cell) document.Extent) bool {
	takesIn := func(s *align.Side, outer, inner document.Extent) bool {
		return outer.Left <= inner.Left+slack(s) && inner.Right <= outer.Right+slack(s) && outer.Right-outer.Left > inner.Right-inner.Left+2*slack(s)
	}
	for _, q := range others {
		for _, s := range j.Sides() {
			own, theirs := s.Index, s.Other.Index
			if takesIn(s, reach(p.cells[own]), reach(q.cells[own])) && areApart(s.Other, reach(p.cells[theirs]), reach(q.cells[theirs])) {
				return true
			}
		}
	}
	return false
}

// checkShading holds the shading of each cell with words to its partner's, and that of a row's empty cells to the other row's.
func (j *judge) checkShading() {
	const white = 1<<25 - 1
	if inPrint((*judge).checkPatches)(j); !j.sameFormat() {
		return
	}
	var tables shadedTables
	type row struct{ side, table, row int }
	empty, grounds := map[row]string{}, map[row]document.Mark{}
	for _, s := range j.Sides() {
		for _, c := range s.Doc.Shaded {
			empty[row{s.Index, c.Table, c.Row}] += fmt.Sprint(c.Columns, c.Shading)
			grounds[row{s.Index, c.Table, c.Row}] |= document.GroundOf(c.Shading)
		}
	}
	if len(empty) > 0 {
		tables = j.shadedTables()
	}
	for _, table := range j.cellPairs() {
		for _, p := range table {
			own, theirs := row{j.Base.Index, p.cells[0].Table, p.cells[0].Row}, row{j.Candidate.Index, p.cells[1].Table, p.cells[1].Row}
			was, is := cmp.Or(p.cells[0].Shading, white), cmp.Or(p.cells[1].Shading, white)
			if empty[own] != empty[theirs] {
				telling := j.meaningful(j.Base, p.Base.Lo)&(grounds[own]|grounds[theirs]) != 0 || tables.sayOtherwise(p.Base.Lo, p.Candidate.Lo)
				j.foundMarking(p.Passage, Finding{Pair: p.Pair, Kind: api.KindEmphasis, Note: otherCellsShaded}, telling)
			} else if was != is {
				j.foundMarking(p.Passage, Finding{Pair: p.Pair, Kind: api.KindEmphasis, Note: cmp.Or(markingNote(document.GroundOf(was), document.GroundOf(is)), "now in another shade")}, false)
			}
			delete(empty, own)
			delete(empty, theirs)
		}
	}
}
