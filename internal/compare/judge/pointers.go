package judge

import (
	"regexp"
	"slices"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

// pointer is wording that names clauses by their place.
type pointer struct {
	words *regexp.Regexp
	// names gives the first and the last that it names, from where it stands among so many. The preamble is 0.
	names func(own, count int) (first, last int)
}

const (
	oneClause   = `(?:clause|section|article)`
	someClauses = `(?:clause|section|article|provision|term)s`
)

var pointers = []pointer{
	{
		regexp.MustCompile(`(?i)\b(?:preceding|previous|foregoing|last)\s+` + oneClause + `|` + oneClause + `s?\s+(?:above|précédente?)|\bvorstehende[nr]?\s+\pL+|(?:cláusula|artículo)\s+anterior|前[条條]`),
		func(own, _ int) (int, int) { return own - 1, own - 1 },
	},
	{
		regexp.MustCompile(`(?i)\b(?:next|following)\s+` + oneClause + `|` + oneClause + `s?\s+(?:below|suivante?)|\bnachstehende[nr]?\s+\pL+|(?:cláusula|artículo)\s+siguiente|次[条條]`),
		func(own, _ int) (int, int) { return own + 1, own + 1 },
	},
	{
		regexp.MustCompile(`(?i)\b(?:preceding|previous|earlier)\s+` + oneClause + `s|\b` + someClauses + `\s+(?:above|before\s+this)|\b(?:any|every|each|no)\s+earlier\s+` + oneClause),
		func(own, _ int) (int, int) { return 1, own - 1 },
	},
	{
		regexp.MustCompile(`(?i)\b(?:following|subsequent|later)\s+` + oneClause + `s|\b` + someClauses + `\s+(?:below|after\s+this|that\s+follow)|\b(?:any|every|each|no)\s+later\s+` + oneClause),
		func(own, count int) (int, int) { return own + 1, count },
	},
	{
		regexp.MustCompile(`(?i)\b(?:last|final)\s+` + oneClause + `\b`),
		func(_, count int) (int, int) { return count, count },
	},
}

// ranking gives a meaning to the order of all clauses. "In the order in which they appear on the invoice" does not.
var ranking = regexp.MustCompile(`(?i)\border\s+(?:(?:(?:in\s+which|that)\s+)?they\s+(?:appear|stand|are\s+(?:set\s+out|written|numbered|printed))|of\s+(?:their\s+)?appearance)(?:\s+(?:here\w*|in\s+th(?:is|ese))\b|\s*[.,;])` +
	`|\b` + someClauses + `\b[^.]{0,60}\bin\s+(?:numerical|their)\s+order` +
	`|\b(?:earlier|later|(?:lower|higher)[\s-]numbered)\s+(?:` + oneClause + `s?|provisions?|one)\b[^.]{0,40}\b(?:prevail|override|govern|control|preced|priority)\w*` +
	`|\b(?:` + oneClause + `|provision|one|whichever)\s+(?:(?:that|which)\s+)?(?:appears|appearing|stands)\s+(?:first|last|earlier|later)\b`)

// checkPointers finds words such as "the preceding clause" where a move has put another clause in that place.
func (j *judge) checkPointers() {
	s := j.Base
	if !slices.ContainsFunc(s.Clauses, func(cl *align.Clause) bool { return cl.Moved }) {
		return
	}
	report := func(words tokenize.Span, note string) {
		j.found(s.PassageOf(words.Lo), Finding{Pair: s.Pair(words, facing(s, words)), Kind: api.KindReference, Note: note})
	}
	for _, words := range keptPhrases(s, ranking) {
		report(words, "the clauses now stand in another order")
	}
	for _, p := range pointers {
		for _, words := range keptPhrases(s, p.words) {
			if j.ctx.Err() == nil && s.Body.Holds(words.Lo) && (p.losesClause(s, words.Lo) || p.losesClause(s.Other, s.Across(words.Lo))) {
				report(words, "another clause now stands there")
			}
		}
	}
}

// keptPhrases finds the matches that the other side has too.
func keptPhrases(s *align.Side, pattern *regexp.Regexp) (kept []tokenize.Span) {
	for _, found := range pattern.FindAllStringIndex(s.Text, -1) {
		if words := tokenize.Between(s.TokenFrom(found[0]), s.TokenFrom(found[1])); !words.Empty() && !facing(s, words).Empty() {
			kept = append(kept, words)
		}
	}
	return kept
}

// losesClause reports whether the pointer at a token names a clause that the other side has, and does not name there.
func (p pointer) losesClause(s *align.Side, at int) bool {
	named := func(s *align.Side, at int) (first, last int) {
		if cl := s.ClauseHolding(at); cl != nil {
			return p.names(cl.Index, len(s.Clauses))
		}
		return p.names(0, len(s.Clauses))
	}
	first, last := named(s, at)
	from, to := named(s.Other, s.Across(at))
	if first < 1 || last > len(s.Clauses) || first > last {
		return false
	}
	return slices.ContainsFunc(s.Clauses[first-1:last], func(cl *align.Clause) bool {
		return cl.Paired() && (cl.Partner.Index < from || cl.Partner.Index > to)
	})
}
