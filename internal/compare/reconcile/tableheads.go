package reconcile

import (
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
)

// dropRepeatedTableHeads sets aside the lines at the top of a page that say again the first rows
// of the table that the other side is in at that place.
func (p *proposal) dropRepeatedTableHeads(s *align.Side) {
	if !s.Doc.Traits.LaidOut {
		return
	}
	heads := tableHeads(s.Other)
	for i := 1; i < len(s.Lines); i++ {
		at := s.Lines[i].Anchor
		if s.Lines[i].Page == s.Lines[i-1].Page || at == 0 || s.Other.Body.Empty() {
			continue
		}
		facing := s.FacingAfter(at - 1)
		if facing.Lo == 0 || facing.Lo > s.Other.Body.Hi {
			continue
		}
		// The table must go on after this place.
		table := s.Other.LineOf(facing.Lo - 1).Cell.Table
		if table == 0 || !goesOnWithTable(s, at, table) {
			continue
		}
		top := unmatchedTop(s, i)
		for _, head := range slices.Backward(heads[table]) {
			if lines := linesSpelling(s, top, s.Other.KeysOf(head)); lines != nil && head.Hi <= facing.Lo {
				p.claim(s, tokenize.Correction{Action: tokenize.Drop}, lines...)
				break
			}
		}
	}
}

// goesOnWithTable reports whether the other side's table has words that come after a token of this side, or that are not yet placed.
func goesOnWithTable(s *align.Side, at, table int) bool {
	other := s.Other
	next := s.FacingAfter(at - 1).Lo
	if next < other.Body.Hi && other.LineOf(next).Cell.Table == table {
		return true
	}
	// What is left of a row that the page break split may have been passed over.
	for row := other.LineOf(next - 1).Cell; next > 0 && other.LineOf(next-1).Cell.Table == table && other.LineOf(next-1).Cell.Row == row.Row; next-- {
		if !other.Matched(next - 1) {
			return true
		}
	}
	return false
}

// tableHeads gives the first row of each table, and its first two and three.
func tableHeads(s *align.Side) map[int][]tokenize.Span {
	const mostRows = 3
	heads, rows := map[int][]tokenize.Span{}, map[int]int{}
	for i := range s.Lines {
		l := &s.Lines[i]
		if !l.InTable() || !l.InBody() {
			continue
		}
		switch own, n := heads[l.Cell.Table], len(heads[l.Cell.Table]); {
		case n == 0:
			heads[l.Cell.Table], rows[l.Cell.Table] = []tokenize.Span{l.Tokens}, l.Cell.Row
		case rows[l.Cell.Table] == l.Cell.Row:
			own[n-1].Hi = l.Tokens.Hi
		case n < mostRows:
			heads[l.Cell.Table], rows[l.Cell.Table] = append(own, tokenize.Between(own[0].Lo, l.Tokens.Hi)), l.Cell.Row
		}
	}
	return heads
}

// unmatchedTop lists the header lines of the page that starts at a line, and its body lines up to the first that the other side has.
func unmatchedTop(s *align.Side, first int) (top []*tokenize.Line) {
	const most = 40
	for i := first; i < min(len(s.Lines), first+most) && s.Lines[i].Page == s.Lines[first].Page; i++ {
		switch l := &s.Lines[i]; {
		case l.Flow.Kind == document.Header || l.InBody() && s.CountMatched(l.Tokens) == 0:
			top = append(top, l)
		case l.InBody():
			return top
		}
	}
	return top
}

// linesSpelling finds consecutive lines whose keys are exactly the given ones.
func linesSpelling(s *align.Side, lines []*tokenize.Line, keys []uint64) []*tokenize.Line {
	for start := range lines {
		rest := keys
		for end, l := range lines[start:] {
			own := s.KeysOf(l.Tokens)
			if len(own) > len(rest) || !slices.Equal(own, rest[:len(own)]) {
				break
			}
			if rest = rest[len(own):]; len(rest) == 0 {
				return lines[start : start+end+1]
			}
		}
	}
	return nil
}
