package judge

import (
	"slices"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

// This file finds what a table says by where words stand within their cells.

// cellAt gives the lines of the cell that starts with a line, if the other side has each as a line of a cell too.
func (j *judge) cellAt(s *align.Side, first int) (lines []*tokenize.Line, next int) {
	whole := true
	for next = first; next < len(s.Lines) && s.Lines[next].Cell == s.Lines[first].Cell; next++ {
		l := &s.Lines[next]
		whole = whole && l.InTable() && !l.Tokens.Empty() && j.isJudgedAt(s, l.Tokens.Lo) && partnerLine(s, l).InTable() && partnerLine(s, l).Tokens == facing(s, l.Tokens) && !isBroken(partnerLine(s, l)) && !isBroken(l)
		if whole {
			lines = append(lines, l)
		}
	}
	if !whole {
		return nil, next
	}
	return lines, next
}

// isBroken reports whether a line holds a word that its cell has broken over two.
func isBroken(l *tokenize.Line) bool { return l.Page > 0 && l.Box.Height() > 1.8*l.Size }

func partnerLine(s *align.Side, l *tokenize.Line) *tokenize.Line {
	return s.Other.LineOf(s.Across(l.Tokens.Lo))
}

// checkCellLines finds a value that stands level with another entry of the list in another cell of its row.
func (j *judge) checkCellLines() {
	const most = 50
	s := j.Base
	var entries []*tokenize.Line
	for i := 0; i < len(s.Lines) && len(s.Columns) > 0; {
		var values []*tokenize.Line
		if values, i = j.cellAt(s, i); len(values) == 0 || len(values) > most {
			entries = nil
			continue
		}
		if len(entries) < 2 || !values[0].SharesRow(entries[0]) {
			entries = values
			continue
		}
		// Programs differ in how high they set a cell's text.
		if first := entries[0]; j.bothOnPages() && (first.Box.Extent() != partnerLine(s, first).Box.Extent() || isCutOtherwise(s, entries)) {
			continue
		}
		j.holdLevel(values, entries)
		if len(values) > len(entries) {
			j.holdLevel(entries, values)
		}
	}
}

// isCutOtherwise reports whether a page ends within a cell on only one side, or after another of its lines.
func isCutOtherwise(s *align.Side, lines []*tokenize.Line) bool {
	return slices.ContainsFunc(lines, func(l *tokenize.Line) bool {
		return l.Page-lines[0].Page != partnerLine(s, l).Page-partnerLine(s, lines[0]).Page
	})
}

func (j *judge) holdLevel(values, entries []*tokenize.Line) {
	s := j.Base
	for _, value := range values {
		was := slices.IndexFunc(entries, func(l *tokenize.Line) bool { return areLevel(l, value) })
		is := slices.IndexFunc(entries, func(l *tokenize.Line) bool { return areLevel(partnerLine(s, l), partnerLine(s, value)) })
		if was >= 0 && is >= 0 && was != is {
			words := s.Pair(value.Tokens, facing(s, value.Tokens))
			j.found(s.PassageOf(value.Tokens.Lo), Finding{Pair: words, Kind: api.KindMoved, Note: fromTo("beside "+quoteLine(entries[was]), "beside "+quoteLine(entries[is]))})
		}
	}
}

// areLevel takes two lines of one row.
func areLevel(a, b *tokenize.Line) bool {
	if a.Page > 0 {
		return a.Page == b.Page && abs(a.Box.Bottom-b.Box.Bottom) < 1
	}
	return a.Rung > 0 && a.Rung == b.Rung
}

// checkRowLevels finds a row that is indented into a group of rows, or out of it.
func (j *judge) checkRowLevels() {
	s := j.Base
	// group is the row that the last ones are indented under on both sides.
	var group, before *tokenize.Line
	for i := 0; i < len(s.Lines) && len(s.Columns) > 0; i++ {
		l := &s.Lines[i]
		if !l.InTable() || l.Tokens.Empty() || i > 0 && l.SharesRow(&s.Lines[i-1]) {
			continue
		}
		if !j.isJudgedAt(s, l.Tokens.Lo) || partnerLine(s, l).Tokens.Lo != s.Across(l.Tokens.Lo) {
			group, before = nil, nil
			continue
		}
		under := func(item *tokenize.Line) (was, is nesting) {
			if item == nil {
				return unknown, unknown
			}
			return rowNesting(s, l, item), rowNesting(s.Other, partnerLine(s, l), partnerLine(s, item))
		}
		switch was, is := under(group); {
		case was == deeper && is == deeper:
		case was == deeper && is == level, was == level && is == deeper:
			j.foundLineMoved(s, l.Tokens.Lo)
		default:
			was, is := under(before)
			if group = nil; was == deeper && is == deeper {
				group = before
			} else if differ(was, is) && was != shallower && is != shallower && before.Index > 0 && s.Lines[before.Index-1].Cell.Table == l.Cell.Table {
				j.foundLineMoved(s, l.Tokens.Lo) // every row may be indented under the table's head
			}
		}
		before = l
	}
}

// rowNesting is nestingOf for the first cells of two rows. Centred text says nothing by where it starts.
func rowNesting(s *align.Side, l, item *tokenize.Line) nesting {
	isAligned := l.Align+item.Align > 0 || l.Page > 0 && (areCentred(l, item) || l.Box.Left != item.Box.Left && abs(l.Box.Right-item.Box.Right) < 1)
	if !l.InTable() || l.Cell.Table != item.Cell.Table || l.Cell.Columns != item.Cell.Columns || l.Page != item.Page || l.Unit != nil || isAligned || s.Doc.Traits.Typed {
		return unknown
	}
	return nestingAt(leftEdge(s, l) - leftEdge(s, item))
}
