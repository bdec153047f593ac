package judge

import (
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

// Dashes say "nil" where a value could be written, and elsewhere are only a rule.

func (b *blank) isDashes() bool { return b.typed != "" && strings.Trim(b.typed, "-–— ") == "" }

// cancelsCell reports whether a row of dashes is all that a cell holds, which says "nil". A text file may draw its rules so.
func cancelsCell(s *align.Side, l *tokenize.Line) bool {
	isAlone := func(step int) bool {
		at := l.Index + step
		return at < 0 || at >= len(s.Lines) || s.Lines[at].Cell != l.Cell
	}
	return l.InTable() && isAlone(-1) && isAlone(1) && !s.Doc.Traits.Typed && !s.Other.Doc.Traits.Typed
}

// isDashedOut reports whether a blank after a caption is a row of dashes, which says "nil", where the other side has a line to write on.
func isDashedOut(s *align.Side, b, other *blank) bool {
	isCaptioned := b.inText && other.inText || b.line.InTable() && other.line.InTable()
	return isCaptioned && b.isDashes() && strings.Contains(other.typed, "_") && (!s.Doc.Traits.Typed || s.Other.Doc.Traits.Typed)
}

// checkDashedBlanks finds a row of dashes that only one side has on a line to write on. It says "nil", and would pass for more of that line.
func (j *judge) checkDashedBlanks(blanks [2][]*blank) {
	for _, s := range j.Sides() {
		own, theirs := blanks[s.Index], blanks[s.Other.Index]
		for i, b := range own {
			isUnder := func(line *blank) bool {
				return line.at == b.at && line.line == b.line && strings.Contains(line.typed, "_")
			}
			if !b.isDashes() || len(s.Tokens) == 0 || !slices.ContainsFunc(own[max(0, i-1):min(len(own), i+2)], isUnder) {
				continue
			}
			places := placesAcross(s, b)
			from, _ := slices.BinarySearchFunc(theirs, places.Lo, func(other *blank, at int) int { return other.at - at })
			to, _ := slices.BinarySearchFunc(theirs, places.Hi+1, func(other *blank, at int) int { return other.at - at })
			if !slices.ContainsFunc(theirs[from:max(from, to)], (*blank).isDashes) {
				j.found(s.PassageOf(max(0, b.at-1)), Finding{Pair: s.Pair(tokenize.At(b.at), tokenize.At(places.Lo)), Kind: api.KindWording, Texts: texts(s, b.typed, "")})
				b.answered = true
			}
		}
	}
}
