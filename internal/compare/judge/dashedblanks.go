package judge

import (
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/tokenize"
)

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
