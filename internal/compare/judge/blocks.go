package judge

import (
	"cmp"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

// checkBlocks finds a short line that has left the block of lines above it for the one below, or the reverse:
//
//	Leeds depot          Leeds depot
//	Free of charge       Free of charge
//	                 →   York depot
//	York depot
//	Hull depot           Hull depot
func (j *judge) checkBlocks() {
	s := j.Base
	for i := 1; i+1 < len(s.Lines); i++ {
		l := &s.Lines[i]
		if l.Tokens.Empty() || l.Tokens.Lo == 0 || l.Tokens.Hi >= s.Body.Hi {
			continue
		}
		own := leaning(s, l)
		if own == 0 || !j.isJudgedAt(s, l.Tokens.Lo) {
			continue
		}
		round := tokenize.Between(l.Tokens.Lo-1, l.Tokens.Hi+1)
		if theirs := partnerLine(s, l); !facing(s, round).Empty() && theirs.Tokens == facing(s, l.Tokens) && leaning(s.Other, theirs) == -own {
			j.foundLineMoved(s, l.Tokens.Lo)
		}
	}
}

// leaning is -1 for a line that stands closer to the one before it than to the next, 1 for the reverse, and 0 if it does neither, or may have been wrapped.
func leaning(s *align.Side, l *tokenize.Line) int {
	const longest, plainly = 12, 3 // tokens, points
	if l.Tokens.Len() > longest || l.Index == 0 || l.Index+1 == len(s.Lines) {
		return 0
	}
	before, after := &s.Lines[l.Index-1], &s.Lines[l.Index+1]
	for _, near := range []*tokenize.Line{before, l, after} {
		if !near.InBody() || near.Cell != l.Cell || near.Page != l.Page || near.Heading > 0 || near.Unit != nil || bySize(near, l) != 0 {
			return 0
		}
	}
	if before.Tokens.Len() > longest {
		return 0
	}
	if l.Page == 0 {
		return cmp.Compare(gapBefore(l), gapBefore(after))
	}
	above, below := l.Box.Top-before.Box.Bottom, after.Box.Top-l.Box.Bottom
	// Lines of one block have no room for a picture or an empty line between them.
	if abs(above-below) < plainly || min(above, below) < -plainly || min(above, below) > l.Size*0.75 {
		return 0
	}
	return cmp.Compare(above, below)
}

// gapBefore is 1 if a declared line opens a block, and else 0.
func gapBefore(l *tokenize.Line) int {
	if l.Continues && !l.FollowsEmpty {
		return 0
	}
	return 1
}
