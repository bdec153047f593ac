package judge

import (
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

// checkOrder holds lines that follow each other in one cell or column to their boxes on the other side's pages.
// Tracing gives up a line that is out of order, but regrouping the rest may still leave it just where it is declared.
func (j *judge) checkOrder() {
	s := j.declared()
	for i := 1; i < len(s.Lines) && s.Other.Doc.Traits.LaidOut; i++ {
		before, l := &s.Lines[i-1], &s.Lines[i]
		if before.Tokens.Empty() || l.Tokens.Empty() || !isNextDown(s, before, l) || !j.isJudgedAt(s, l.Tokens.Lo) || !s.Matched(before.Tokens.Hi-1) {
			continue
		}
		first, second := s.Other.LineOf(s.Across(before.Tokens.Hi-1)), partnerLine(s, l)
		isAbove := second.Page == first.Page && between(second.Box, first.Box) == direction{down: -1}
		if second.Index > first.Index && (isAbove || second.Page < first.Page) {
			j.foundLineMoved(s, l.Tokens.Lo)
		}
	}
}

func isNextDown(s *align.Side, before, l *tokenize.Line) bool {
	if !l.InBody() || !before.InBody() || l.Cell != before.Cell {
		return false
	}
	if l.Page > 0 {
		return l.Page == before.Page && between(before.Box, l.Box) == direction{down: -1}
	}
	return !hasColumns(s, l.Section) && l.Section == before.Section
}
