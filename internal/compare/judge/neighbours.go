package judge

import (
	"regexp"
	"slices"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

// pointers name a clause by its place: the one before, or the one after.
var pointers = map[int]*regexp.Regexp{
	-1: regexp.MustCompile(`(?i)\b(?:preceding|previous|foregoing|last)\s+(?:clause|section|article)|(?:clause|section|article)s?\s+(?:above|précédente?)|\bvorstehende[nr]?\s+\pL+|(?:cláusula|artículo)\s+anterior|前[条條]`),
	1:  regexp.MustCompile(`(?i)\b(?:next|following)\s+(?:clause|section|article)|(?:clause|section|article)s?\s+(?:below|suivante?)|\bnachstehende[nr]?\s+\pL+|(?:cláusula|artículo)\s+siguiente|次[条條]`),
}

// checkPointers finds words such as "the preceding clause" where a move has put another clause in that place.
func (j *judge) checkPointers() {
	s := j.Base
	if !slices.ContainsFunc(s.Clauses, func(cl *align.Clause) bool { return cl.Moved }) {
		return
	}
	neighbour := func(s *align.Side, cl *align.Clause, step int) *align.Clause {
		if at := cl.Index - 1 + step; at >= 0 && at < len(s.Clauses) {
			return s.Clauses[at]
		}
		return nil
	}
	for _, cl := range s.Clauses {
		for _, step := range []int{-1, 1} {
			was := neighbour(s, cl, step)
			if !cl.Paired() || was == nil || !was.Paired() || was.Partner == neighbour(s.Other, cl.Partner, step) {
				continue
			}
			for _, found := range pointers[step].FindAllStringIndex(s.Raw(cl.Span), -1) {
				start := int(s.Tokens[cl.Lo].Start)
				if words := tokenize.Between(s.TokenFrom(start+found[0]), s.TokenFrom(start+found[1])); !words.Empty() && !facing(s, words).Empty() {
					j.found(s.PassageOf(words.Lo), Finding{Pair: s.Pair(words, facing(s, words)), Kind: api.KindReference, Note: "another clause now stands there"})
				}
			}
		}
	}
}
