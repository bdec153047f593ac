package compare

import (
	"slices"

	"chirograph/internal/document"
)

// dropRepeatedTableHeads sets aside the lines at the top of a page that say again the first rows
// of the table that the other side is in at that place.
func (c *comparison) dropRepeatedTableHeads(s *side, a *amendments) {
	if !s.doc.Traits.LaidOut || !s.other.hasTables() {
		return
	}
	heads := s.other.tableHeads()
	for i := 1; i < len(s.lines); i++ {
		at := s.lines[i].anchor
		if s.lines[i].Page == s.lines[i-1].Page || at == 0 || s.other.body.empty() {
			continue
		}
		facing := c.facingAfter(s, at-1)
		if facing.lo == 0 || facing.lo > s.other.body.hi {
			continue
		}
		// The table must go on after this place.
		table := s.other.lineOf(facing.lo - 1).Cell.Table
		if table == 0 || !c.goesOnWithTable(s, at, table) {
			continue
		}
		top := s.unmatchedTop(i)
		for _, head := range slices.Backward(heads[table]) {
			if lines := s.linesSpelling(top, s.other.keysOf(head)); lines != nil && head.hi <= facing.lo {
				a.claim(func() { s.dropLines("repeated_table_header", lines...) }, lines...)
				break
			}
		}
	}
}

// goesOnWithTable reports whether the other side's table has words that come after a token of this side, or that are not yet placed.
func (c *comparison) goesOnWithTable(s *side, at, table int) bool {
	other := s.other
	next := c.facingAfter(s, at-1).lo
	if next < other.body.hi && other.lineOf(next).Cell.Table == table {
		return true
	}
	// What is left of a row that the page break split may have been passed over.
	for row := other.lineOf(next - 1).Cell; next > 0 && other.lineOf(next-1).Cell.Table == table && other.lineOf(next-1).Cell.Row == row.Row; next-- {
		if !other.matched(next - 1) {
			return true
		}
	}
	return false
}

func (s *side) dropLines(rule string, lines ...*line) {
	for _, l := range lines {
		l.flow.Kind = droppedFlow
		s.setAside(rule, l.text)
	}
}

// tableHeads gives the first row of each table, and its first two and three.
func (s *side) tableHeads() map[int][]span {
	const mostRows = 3
	heads, rows := map[int][]span{}, map[int]int{}
	for i := range s.lines {
		l := &s.lines[i]
		if !l.inTable() || !l.inBody() {
			continue
		}
		switch own, n := heads[l.Cell.Table], len(heads[l.Cell.Table]); {
		case n == 0:
			heads[l.Cell.Table], rows[l.Cell.Table] = []span{l.tokens}, l.Cell.Row
		case rows[l.Cell.Table] == l.Cell.Row:
			own[n-1].hi = l.tokens.hi
		case n < mostRows:
			heads[l.Cell.Table], rows[l.Cell.Table] = append(own, span{own[0].lo, l.tokens.hi}), l.Cell.Row
		}
	}
	return heads
}

// unmatchedTop lists the header lines of the page that starts at a line, and its body lines up to the first that the other side has.
func (s *side) unmatchedTop(first int) (top []*line) {
	const most = 40
	for i := first; i < min(len(s.lines), first+most) && s.lines[i].Page == s.lines[first].Page; i++ {
		switch l := &s.lines[i]; {
		case l.flow.Kind == document.Header || l.inBody() && s.countMatched(l.tokens) == 0:
			top = append(top, l)
		case l.inBody():
			return top
		}
	}
	return top
}

// linesSpelling finds consecutive lines whose keys are exactly the given ones.
func (s *side) linesSpelling(lines []*line, keys []uint64) []*line {
	for start := range lines {
		rest := keys
		for end, l := range lines[start:] {
			own := s.keysOf(l.tokens)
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
