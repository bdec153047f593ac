package compare

import (
	"slices"
	"strings"

	"chirograph/internal/document"
)

// piece is words that both sides have, within one line of each, at least one of them in a table.
type piece struct {
	pair
	passage *passage
}

// judgeCells finds words that are in another table cell than they were, which their order need not show.
func (c *comparison) judgeCells() {
	var pieces []piece
	if c.base.hasTables() || c.candidate.hasTables() {
		pieces = c.pieces()
	}
	misplaced := map[pair]bool{}
	for _, s := range c.sides() {
		type place struct{ table, page, otherPage int }
		tables := map[place][]piece{}
		for _, p := range pieces {
			if own, theirs := p.lines(s); own.inTable() {
				key := place{own.Cell.Table, own.Page, theirs.Page}
				tables[key] = append(tables[key], p)
			}
		}
		for _, table := range tables {
			for _, p := range s.misplaced(table) {
				misplaced[p.pair] = true
			}
		}
	}
	for _, p := range pieces {
		if misplaced[p.pair] {
			c.found(p.passage, movedAt(p.pair))
		}
	}
}

// changedTabColumn reports whether a word stands after another number of tabs, in rows that are lined up with tabs.
func (c *comparison) changedTabColumn(a, b int) bool {
	tabsA, tabsB := strings.Count(c.base.spaceBefore(a), "\t"), strings.Count(c.candidate.spaceBefore(b), "\t")
	if tabsA == tabsB || tabsA == 0 || tabsB == 0 || c.base.lineOf(a).hadBlank || c.candidate.lineOf(b).hadBlank {
		return false
	}
	index := c.base.tokens[a].line
	return index > 0 && strings.Contains(c.base.lines[index-1].wording(), "\t")
}

// fillsOtherBlank reports whether a line's words stand before its blank on one side and after it on the other, as when the other party signs.
func (c *comparison) fillsOtherBlank(a, b int, run pair) bool {
	own, theirs := c.base.lineOf(a), c.candidate.lineOf(b)
	return own.blankFirst != own.blankLast && theirs.blankFirst == own.blankLast && theirs.blankLast == own.blankFirst &&
		own.tokens.len() == theirs.tokens.len() && own.tokens.hi <= run.base.hi
}

func (s *side) hasTables() bool {
	for i := range s.lines {
		if s.lines[i].inTable() {
			return true
		}
	}
	return false
}

func (c *comparison) pieces() (pieces []piece) {
	for _, p := range c.passages {
		if p.quiet || p.flows[0] != nil && isMargin(p.flows[0].Kind) {
			continue
		}
		for run := range p.runs {
			for a, b := run.base.lo, run.candidate.lo; a < run.base.hi; {
				la, lb := c.base.lineOf(a), c.candidate.lineOf(b)
				length := max(1, min(run.base.hi-a, la.tokens.hi-a, lb.tokens.hi-b))
				if own := (span{a, a + length}); (la.inTable() || lb.inTable()) && (own == la.tokens || hasWording(c.base.raw(own))) {
					pieces = append(pieces, piece{pair{own, span{b, b + length}}, p})
				}
				a, b = a+length, b+length
			}
		}
	}
	return pieces
}

func (p piece) lines(s *side) (own, theirs *line) {
	return s.lineOf(p.on(s).lo), s.other.lineOf(p.on(s.other).lo)
}

// placement is a piece's column on one side, and where it lies on the other.
type placement struct {
	piece
	own, theirs document.Extent
	// inCell: theirs is a column, not just the reach of the text.
	inCell bool
	table  int
}

// misplaced picks, from the pieces of one of this side's tables, those that the other side has elsewhere.
func (s *side) misplaced(table []piece) (wrong []piece) {
	var placements []placement
	var outside []piece
	for _, p := range table {
		switch own, theirs := p.lines(s); {
		case theirs.inTable():
			placements = append(placements, placement{p, own.Cell.Columns, theirs.Cell.Columns, true, theirs.Cell.Table})
		case s.other.doc.Traits.LaidOut && theirs.tokens == p.on(s.other):
			placements = append(placements, placement{p, own.Cell.Columns, theirs.Box.Extent(), false, 0})
		case s.doc.Traits == s.other.doc.Traits && !s.doc.Traits.LaidOut:
			outside = append(outside, p)
		}
	}
	if len(outside) < len(placements) {
		wrong = outside
	}
	return slices.Concat(wrong, s.inOtherRows(placements), s.inOtherColumns(placements))
}

// inOtherRows picks the pieces that start a row on this side and not on the other.
func (s *side) inOtherRows(placements []placement) (wrong []piece) {
	for i := 1; i < len(placements); i++ {
		ownBefore, theirsBefore := placements[i-1].lines(s)
		own, theirs := placements[i].lines(s)
		adjacent := placements[i-1].base.hi == placements[i].base.lo && placements[i-1].candidate.hi == placements[i].candidate.lo
		// On a page, rows are only sure between a row's first cell and a value that stands alone to the right of it.
		standsAlone := s.isLeftOf(ownBefore.Cell.Columns, own.Cell.Columns) && s.other.isLeftOf(theirsBefore.Cell.Columns, theirs.Cell.Columns)
		sure := standsAlone || !s.doc.Traits.LaidOut && !s.other.doc.Traits.LaidOut
		if adjacent && sure && theirs.inTable() && own.Cell.Row != ownBefore.Cell.Row && theirs.Cell.Table == theirsBefore.Cell.Table && theirs.Cell.Row == theirsBefore.Cell.Row {
			wrong = append(wrong, placements[i].piece)
		}
	}
	return wrong
}

// slack is how far, in grid columns or points, two neighbouring columns may seem to overlap.
func (s *side) slack() float32 {
	if s.doc.Traits.LaidOut {
		return 3
	}
	return 0
}

func (s *side) isLeftOf(a, b document.Extent) bool { return a.Right <= b.Left+s.slack() }
func (s *side) areApart(a, b document.Extent) bool { return s.isLeftOf(a, b) || s.isLeftOf(b, a) }

// inOtherColumns picks the pieces that break the left-to-right order of this side's columns on the other side.
func (s *side) inOtherColumns(all []placement) (wrong []piece) {
	other := s.other
	placements := s.withoutMergedCells(all)
	// Each placement is held against one of each kind, and the commoner kind is believed.
	type kind struct {
		own, theirs document.Extent
		table       int
	}
	const mostKinds = 100
	counts := map[kind]int{}
	var kinds []kind
	for _, p := range placements {
		k := kind{p.own, p.theirs, p.table}
		if counts[k]++; counts[k] == 1 && len(kinds) < mostKinds {
			kinds = append(kinds, k)
		}
	}
	sameGrid := false
	for _, k := range kinds {
		sameGrid = sameGrid || k.own == k.theirs && s.doc.Traits.LaidOut == other.doc.Traits.LaidOut
	}
	for _, p := range placements {
		own := kind{p.own, p.theirs, p.table}
		misfit := sameGrid && len(placements) == len(all) && p.inCell && s.hasSameColumnCount(p.piece) && s.areApart(p.own, p.theirs) && (!s.doc.Traits.LaidOut || counts[own] == 1)
		for _, k := range kinds {
			crossed := s.isLeftOf(p.own, k.own) && !other.isLeftOf(p.theirs, k.theirs) || s.isLeftOf(k.own, p.own) && !other.isLeftOf(k.theirs, p.theirs)
			misfit = misfit || crossed && (k.table == p.table || !p.inCell) && counts[own] <= counts[k]
		}
		if misfit {
			wrong = append(wrong, p.piece)
		}
	}
	return wrong
}

// hasSameColumnCount is false where a column was added or removed, which shifts its neighbours and moves nothing.
func (s *side) hasSameColumnCount(p piece) bool {
	own, theirs := p.lines(s)
	return len(s.columnStarts()[own.Cell.Table]) == len(s.other.columnStarts()[theirs.Cell.Table])
}

// columnStarts lists where the columns of each table start, from left to right.
func (s *side) columnStarts() map[int][]float32 {
	if s.columns != nil {
		return s.columns
	}
	s.columns = map[int][]float32{}
	for i := range s.lines {
		if cell := s.lines[i].Cell; cell.Table != 0 {
			if at, known := slices.BinarySearch(s.columns[cell.Table], cell.Columns.Left); !known {
				s.columns[cell.Table] = slices.Insert(s.columns[cell.Table], at, cell.Columns.Left)
			}
		}
	}
	return s.columns
}

// withoutMergedCells leaves out the cells that span several columns, on which formats disagree.
func (s *side) withoutMergedCells(placements []placement) []placement {
	const mostColumns = 100
	own, theirs := map[document.Extent]bool{}, map[document.Extent]bool{}
	for _, p := range placements {
		if len(own) < mostColumns {
			own[p.own] = true
		}
		if p.inCell && len(theirs) < mostColumns {
			theirs[p.theirs] = true
		}
	}
	spansSeveral := func(s *side, cell document.Extent, columns map[document.Extent]bool) bool {
		inner := cell
		for column := range columns {
			if !s.areApart(cell, column) {
				inner = document.Extent{Left: max(inner.Left, column.Left), Right: min(inner.Right, column.Right)}
			}
		}
		const narrower = 0.8
		return inner.Right-inner.Left < narrower*(cell.Right-cell.Left)
	}
	return filter(placements, func(p placement) bool {
		return !spansSeveral(s, p.own, own) && (!p.inCell || !spansSeveral(s.other, p.theirs, theirs))
	})
}
