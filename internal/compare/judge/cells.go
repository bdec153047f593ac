package judge

import (
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// cellText is words that both sides have, within one line of each, at least one of them in a table.
type cellText struct {
	align.Pair
	Passage *align.Passage
	// outer: they are in a nested table, and are taken for words of the cell that holds it.
	outer bool
}

// checkCells finds words that are in another table cell than they were, which their order need not show.
func (j *judge) checkCells() {
	var texts []cellText
	if len(j.Base.Columns)+len(j.Candidate.Columns) > 0 {
		texts = j.cellTexts()
	}
	moved := map[align.Pair]bool{}
	for _, s := range j.Sides() {
		// A side that declares its tables is held against the boxes on the other's pages, and not against what was guessed from those.
		byBoxes := s.Other.Doc.Traits.LaidOut && !s.Doc.Traits.LaidOut
		type place struct{ table, page, otherPage int }
		tables := map[place][]cellText{}
		for _, p := range texts {
			own, theirs := p.lines(s)
			key := place{own.Cell.Table, own.Page, theirs.Page}
			if byBoxes {
				key.otherPage = 0
			}
			if own.InTable() && (!s.Doc.Traits.LaidOut || !s.Other.Doc.Traits.Styled || s.Other.Doc.Traits.LaidOut) {
				tables[key] = append(tables[key], p)
			}
		}
		check := misplaced
		if byBoxes {
			check = offTheirCells
		}
		for _, table := range tables {
			for _, p := range check(s, table) {
				moved[p.Pair] = true
			}
		}
	}
	j.checkDividers()
	inPrint((*judge).checkLostDividers)(j)
	j.checkParagraphsInCells()
	for _, p := range texts {
		if moved[p.Pair] && !p.outer && !j.isRewrapped(p) {
			j.foundMoved(p.Passage, p.Pair)
		}
	}
}

// isRewrapped reports whether, between two sets of pages, words without rules round them are part of a longer line on one side.
// That the other side's reader took them for a cell only shows that its line ended elsewhere, or was stretched.
func (j *judge) isRewrapped(p cellText) bool {
	own, theirs := p.lines(j.Base)
	isRunning := func(s *align.Side, l *tokenize.Line) bool {
		words := p.On(s)
		return words.Lo > l.Tokens.Lo && runsOnAt(s, words.Lo) || words.Hi < l.Tokens.Hi && runsOnAt(s, words.Hi)
	}
	unruled := own.Cell.Bounds == document.Box{} && theirs.Cell.Bounds == document.Box{}
	return j.bothOnPages() && unruled && (isRunning(j.Base, own) || isRunning(j.Candidate, theirs))
}

// checkParagraphsInCells finds a paragraph that is declared outside any table, and that a page has within the rules of the cell before or after it.
func (j *judge) checkParagraphsInCells() {
	for _, s := range j.Sides() {
		for i := 1; i < len(s.Lines) && !s.Other.Doc.Traits.LaidOut; i++ {
			inside, outside := &s.Lines[i-1], &s.Lines[i]
			if outside.InTable() {
				inside, outside = outside, inside
			}
			sharesRules := inside.Cell.Bounds != document.Box{} && inside.Cell.Bounds == outside.Cell.Bounds && inside.Page == outside.Page
			if sharesRules && inside.InTable() && !outside.InTable() && inside.Flow == outside.Flow && inside.Traces > 0 && outside.Traces > 0 &&
				!outside.Tokens.Empty() && j.isJudgedAt(s, outside.Tokens.Lo) {
				j.foundLineMoved(s, outside.Tokens.Lo)
			}
		}
	}
}

func (j *judge) cellTexts() (texts []cellText) {
	for _, p := range j.Passages {
		if !j.keepsLayout(p) {
			continue
		}
		for run := range p.Runs {
			for a, b := run.Base.Lo, run.Candidate.Lo; a < run.Base.Hi; {
				la, lb := j.Base.LineOf(a), j.Candidate.LineOf(b)
				length := max(1, min(run.Base.Hi-a, la.Tokens.Hi-a, lb.Tokens.Hi-b))
				if own := (tokenize.Between(a, a+length)); (la.InTable() || lb.InTable()) && (own == la.Tokens || wording.HasWords(j.Base.Raw(own))) {
					text := cellText{Pair: j.Base.Pair(own, tokenize.Between(b, b+length)), Passage: p}
					texts = append(texts, text)
					if text.outer = isNested(la, lb) || isNested(lb, la); text.outer {
						texts = append(texts, text)
					}
				}
				a, b = a+length, b+length
			}
		}
	}
	return texts
}

// isNested reports whether a line is declared in a nested table, and its partner is too or is on a page.
func isNested(own, theirs *tokenize.Line) bool {
	return own.Page == 0 && own.Cell.Outer != nil && (theirs.Cell.Outer != nil || theirs.Page > 0)
}

func (p cellText) lines(s *align.Side) (own, theirs *tokenize.Line) {
	own, theirs = s.LineOf(p.On(s).Lo), s.Other.LineOf(p.On(s.Other).Lo)
	if p.outer {
		return inOuterCell(own), inOuterCell(theirs)
	}
	return own, theirs
}

func inOuterCell(l *tokenize.Line) *tokenize.Line {
	if l.Cell.Outer == nil {
		return l
	}
	moved := *l
	moved.Line = new(*l.Line)
	moved.Cell = *l.Cell.Outer
	return &moved
}

// placement is a cellText's column on one side, and where it lies on the other.
type placement struct {
	cellText
	own, theirs document.Extent
	// inCell: theirs is a column, not just the reach of the text.
	inCell bool
	table  int
}

// misplaced picks, from the texts of one of this side's tables, those that the other side has elsewhere.
func misplaced(s *align.Side, table []cellText) (wrong []cellText) {
	var placements []placement
	var outside []cellText
	for _, p := range table {
		switch own, theirs := p.lines(s); {
		case theirs.InTable():
			placements = append(placements, placement{p, own.Cell.Columns, theirs.Cell.Columns, true, theirs.Cell.Table})
		case s.Other.Doc.Traits.LaidOut && theirs.Tokens == p.On(s.Other):
			placements = append(placements, placement{p, own.Cell.Columns, theirs.Box.Extent(), false, 0})
		case s.Doc.Traits == s.Other.Doc.Traits && !s.Doc.Traits.LaidOut:
			outside = append(outside, p)
		}
	}
	if len(outside) < len(placements) {
		wrong = outside
	}
	return slices.Concat(wrong, inOtherRows(s, placements), inOtherColumns(s, placements))
}

// inOtherRows picks the texts that start a row on this side and not on the other.
func inOtherRows(s *align.Side, placements []placement) (wrong []cellText) {
	for i := 1; i < len(placements); i++ {
		ownBefore, theirsBefore := placements[i-1].lines(s)
		own, theirs := placements[i].lines(s)
		adjacent := placements[i-1].Base.Hi == placements[i].Base.Lo && placements[i-1].Candidate.Hi == placements[i].Candidate.Lo
		// On a page, rows are only sure between a row's first cell and a value that stands alone to the right of it.
		standsAlone := isLeftOf(s, ownBefore.Cell.Columns, own.Cell.Columns) && isLeftOf(s.Other, theirsBefore.Cell.Columns, theirs.Cell.Columns)
		sure := standsAlone || !s.Doc.Traits.LaidOut && !s.Other.Doc.Traits.LaidOut
		if adjacent && sure && theirs.InTable() && own.Cell.Row != ownBefore.Cell.Row && theirs.Cell.Table == theirsBefore.Cell.Table && theirs.Cell.Row == theirsBefore.Cell.Row {
			wrong = append(wrong, placements[i].cellText)
		}
	}
	return wrong
}

// slack is how far, in grid columns or points, two neighbouring columns may seem to overlap.
func slack(s *align.Side) float32 {
	if s.Doc.Traits.LaidOut {
		return 3
	}
	return 0
}

func isLeftOf(s *align.Side, a, b document.Extent) bool { return a.Right <= b.Left+slack(s) }
func areApart(s *align.Side, a, b document.Extent) bool {
	return isLeftOf(s, a, b) || isLeftOf(s, b, a)
}

// inOtherColumns picks the texts that break the left-to-right order of this side's columns on the other side.
func inOtherColumns(s *align.Side, all []placement) (wrong []cellText) {
	other := s.Other
	placements := withoutMergedCells(s, all)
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
		sameGrid = sameGrid || k.own == k.theirs && s.Doc.Traits.LaidOut == other.Doc.Traits.LaidOut
	}
	for _, p := range placements {
		own := kind{p.own, p.theirs, p.table}
		misfit := sameGrid && len(placements) == len(all) && p.inCell && hasSameColumnCount(s, p.cellText) && areApart(s, p.own, p.theirs) && (!s.Doc.Traits.LaidOut || counts[own] == 1)
		for _, k := range kinds {
			crossed := isLeftOf(s, p.own, k.own) && !isLeftOf(other, p.theirs, k.theirs) || isLeftOf(s, k.own, p.own) && !isLeftOf(other, k.theirs, p.theirs)
			misfit = misfit || crossed && (k.table == p.table || !p.inCell) && counts[own] <= counts[k]
		}
		if misfit {
			wrong = append(wrong, p.cellText)
		}
	}
	return wrong
}

// hasSameColumnCount is false where a column was added or removed, which shifts its neighbours and moves nothing.
func hasSameColumnCount(s *align.Side, p cellText) bool {
	own, theirs := p.lines(s)
	return len(s.Columns[own.Cell.Table]) == len(s.Other.Columns[theirs.Cell.Table])
}

// withoutMergedCells leaves out the cells that span several columns, on which formats disagree.
func withoutMergedCells(s *align.Side, placements []placement) []placement {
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
	spansSeveral := func(s *align.Side, cell document.Extent, columns map[document.Extent]bool) bool {
		inner := cell
		for column := range columns {
			if !areApart(s, cell, column) {
				inner = document.Extent{Left: max(inner.Left, column.Left), Right: min(inner.Right, column.Right)}
			}
		}
		const narrower = 0.8
		return inner.Right-inner.Left < narrower*(cell.Right-cell.Left)
	}
	return each.Filter(placements, func(p placement) bool {
		return !spansSeveral(s, p.own, own) && (!p.inCell || !spansSeveral(s.Other, p.theirs, theirs))
	})
}
