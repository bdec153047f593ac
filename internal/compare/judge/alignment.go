package judge

import (
	"fmt"
	"slices"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

// checkCellAlignment finds a value that has crossed its own cell, where the cell lies under several heads:
//
//	| Debit    Credit |      | Debit    Credit |
//	| 400             |  →   |             400 |
func (j *judge) checkCellAlignment() {
	const longestValue = 4
	s := j.declared()
	if s.Doc.Traits.Typed || s.Other.Doc.Traits.Typed || len(s.Columns) == 0 {
		return
	}
	var head []*tokenize.Line
	for i := range s.Lines {
		l := &s.Lines[i]
		switch {
		case !l.InTable() || l.Tokens.Empty():
		case len(head) == 0 || head[0].Cell.Table != l.Cell.Table:
			head = []*tokenize.Line{l}
		case head[0].SharesRow(l):
			head = append(head, l)
		case l.Tokens.Len() <= longestValue && !l.Tabbed && l.Cell.Columns.Left > head[0].Cell.Columns.Left && j.isJudgedAt(s, l.Tokens.Lo):
			j.holdToEnd(s, l, headsOver(s, l, head))
		}
	}
}

// headsOver lists the cells of a table's first row, and their tabbed parts, that lie over a line's cell.
func headsOver(s *align.Side, l *tokenize.Line, row []*tokenize.Line) (heads []tokenize.Span) {
	for i, h := range row {
		opensCell := i == 0 || row[i-1].Cell != h.Cell
		if opensCell && h.Cell.Columns.Left >= l.Cell.Columns.Left-slack(s) && h.Cell.Columns.Right <= l.Cell.Columns.Right+slack(s) {
			heads = append(heads, s.Segments(h.Tokens)...)
		}
	}
	return heads
}

func (j *judge) holdToEnd(s *align.Side, l *tokenize.Line, heads []tokenize.Span) {
	if len(heads) < 2 || !allFace(s, append(slices.Clip(heads), l.Tokens)) {
		return
	}
	first, last := heads[0], heads[len(heads)-1]
	own, theirs := endUnder(s, l.Tokens, first, last), endUnder(s.Other, facing(s, l.Tokens), facing(s, first), facing(s, last))
	if own >= 0 && theirs >= 0 && own != theirs {
		ends := [2]string{wording.Shorten(s.Raw(first), longestName), wording.Shorten(s.Raw(last), longestName)}
		names := texts(s, ends[own], ends[theirs])
		j.found(s.PassageOf(l.Tokens.Lo), Finding{Pair: s.Pair(l.Tokens, facing(s, l.Tokens)), Kind: api.KindMoved, Note: fmt.Sprintf("was under “%s”, now under “%s”", names[0], names[1])})
	}
}

// endUnder is 0 for a value under the first head and 1 for one under the last, or -1 if that is not plain.
func endUnder(s *align.Side, value, first, last tokenize.Span) int {
	l := s.LineOf(value.Lo)
	if l.Page == 0 {
		if l.Align == 0 && l.Cell.Width > 0 && leftEdge(s, l) > l.Cell.Width*2/3 && !l.RightToLeft && !l.Cell.RightToLeft {
			return 1
		}
		if l.Align == 0.5 || l.Indent+l.FarIndent > usualSize || isPushedIn(l) || l.RightToLeft || l.Cell.RightToLeft {
			return -1
		}
		return int(l.Align)
	}
	own, _ := placeOnPage(s, value)
	left, _ := placeOnPage(s, first)
	right, _ := placeOnPage(s, last)
	switch reachesLeft, reachesRight := own.Left < left.Right, own.Right > right.Left; {
	case reachesLeft == reachesRight || l.Page != s.LineOf(first.Lo).Page:
		return -1
	case reachesLeft:
		return 0
	}
	return 1
}
