package judge

import (
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
)

// checkSideHeads finds, between two sets of pages, words that stand by themselves beside a list, and have come level with another of its entries:
//
//	Supplier   Deliver          Supplier   Deliver
//	Buyer      Insure      →               Insure
//	           Store            Buyer      Store
func (j *judge) checkSideHeads() {
	const longest = 8
	s := j.Base
	for i := 0; i < len(s.Lines) && j.bothOnPages(); i++ {
		l := &s.Lines[i]
		if l.Tokens.Len() > longest || !j.isWholeOnBoth(l) {
			continue
		}
		theirs := partnerLine(s, l)
		was, is := entryBeside(s, l), entryBeside(s.Other, theirs)
		if was == nil || is == nil || !j.isWholeOnBoth(was) || partnerLine(s, was) == is || !s.Other.Matched(is.Tokens.Lo) {
			continue
		}
		// Both entries must be of one list, which stands on one page on either side.
		other := partnerLine(s.Other, is)
		if j.isWholeOnBoth(other) && other.Page == l.Page && partnerLine(s, was).Page == theirs.Page && nestingAt(other.Box.Left-was.Box.Left) == level {
			j.foundLineMoved(s, l.Tokens.Lo)
		}
	}
}

// isWholeOnBoth reports whether a line of the base's body is a line of the candidate too.
func (j *judge) isWholeOnBoth(l *tokenize.Line) bool {
	return j.startsOnBoth(l) && partnerLine(j.Base, l).Tokens == facing(j.Base, l.Tokens)
}

// entryBeside gives the one line that is level with a line without rules round it, if nothing stands just above or below that in its column.
func entryBeside(s *align.Side, l *tokenize.Line) (entry *tokenize.Line) {
	if l.Cell.Bounds != (document.Box{}) {
		return nil
	}
	lines := around(s, l.Index)
	for i := range lines {
		switch other := &lines[i]; {
		case other == l || other.Page != l.Page || other.Tokens.Empty():
		case between(other.Box, l.Box).across == 0 && other.Box.Grown(l.Box.Height()).Meets(l.Box):
			return nil
		case areLevel(l, other) && entry != nil:
			return nil
		case areLevel(l, other):
			entry = other
		}
	}
	return entry
}
