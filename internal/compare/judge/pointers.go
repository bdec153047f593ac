package judge

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/notation"
)

// pointer is wording that names clauses by their place.
type pointer struct {
	words *regexp.Regexp
	reach
}

// reach gives the first and the last clause that are named, from the one that the words stand in, the count of all,
// and the number among the words. The preamble is 0.
type reach func(own, count, number int) (first, last int)

func oneBefore(own, _, _ int) (first, last int)    { return own - 1, own - 1 }
func allBefore(own, _, _ int) (first, last int)    { return 1, own - 1 }
func allAfter(own, count, _ int) (first, last int) { return own + 1, count }

const (
	oneClause = `(?:clause|section|article)`
	// An adjective follows the one, and goes before the other.
	foreignClause = `(?:articles?|clauses?|sections?|cláusula|artículo|estipulación|artigo|articolo|clausola)`
	germanClause  = `(?:abschnitt|artikel|paragra(?:ph|f)|ziffer|klausel|bestimmung|regelung|§)`
	someClauses   = `(?:clause|section|article|provision|term)s`
	aFew          = `\s+(?:\d\d?|two|three|four|five|six|seven|eight|nine|ten)\s+`
)

var pointers = []pointer{
	{
		regexp.MustCompile(`(?i)\b(?:preceding|previous|foregoing|last)\s+` + oneClause + `|` + oneClause + `s?\s+(?:immediately\s+)?above|` +
			foreignClause + `\s+(?:précédente?|qui\s+précède|anterior|precedente|que\s+(?:ante|pre)cede)|` +
			`\bvor(?:stehend|ig|angegangen|angehend|hergehend|herig)e[mnr]?\s+` + germanClause + `|\bvorstehende[nr]?\s+\pL+|(?:前|前一|上一)[条條]|전조|앞\s?조`),
		oneBefore,
	},
	{
		regexp.MustCompile(`(?i)\b(?:next|following)\s+` + oneClause + `|` + oneClause + `s?\s+(?:immediately\s+)?below|` +
			foreignClause + `\s+(?:suivante?|qui\s+suit|siguiente|seguinte|seguente|successiv[oa]|que\s+sigue)|` +
			`\b(?:nächst|nachfolgend)e[mnr]?\s+` + germanClause + `|\bnachstehende[nr]?\s+\pL+|(?:次|下一)[条條]|다음\s?조`),
		func(own, _, _ int) (int, int) { return own + 1, own + 1 },
	},
	{regexp.MustCompile(`(?i)\b(?:preceding|previous|foregoing)\s+` + oneClause + `s|\b` + someClauses + `\s+(?:above|before\s+this)`), allBefore},
	{regexp.MustCompile(`(?i)\bfollowing\s+` + oneClause + `s|\b` + someClauses + `\s+(?:below|after\s+this|that\s+follow)`), allAfter},
	{regexp.MustCompile(`(?i)\bfirst` + aFew + oneClause + `s`), func(_, _, number int) (int, int) { return 1, number }},
	{
		regexp.MustCompile(`(?i)\b(?:last|final)(?:\s+` + oneClause + `\b|` + aFew + oneClause + `s)`),
		func(_, count, number int) (int, int) { return count - max(number, 1) + 1, count },
	},
	{regexp.MustCompile(`(?i)\bpenultimate\s+` + oneClause), func(_, count, _ int) (int, int) { return count - 1, count - 1 }},
}

// ranking gives a meaning to the order of all clauses. "In the order in which they appear on the invoice" does not.
var ranking = regexp.MustCompile(`(?i)\border\s+(?:(?:(?:in\s+which|that)\s+)?they\s+(?:appear|stand|are\s+(?:set\s+out|written|numbered|printed))|of\s+(?:their\s+)?appearance)(?:\s+(?:here\w*|in\s+th(?:is|ese))\b|\s*[.,;])` +
	`|\b` + oneClause + `s\b[^.]{0,60}\bin\s+(?:(?:numerical|their|\w+scending)\s+order|order\s+of\s+(?:priority|precedence|importance))` +
	`|\b(?:earlier|later|(?:lower|higher)[\s-]numbered)\s+(?:` + oneClause + `|provision)s?\b[^.]{0,40}\b(?:prevail|override|govern|control|preced|priority)\w*` +
	`|\b(?:` + oneClause + `|provision|one|whichever)\s+(?:(?:that|which)\s+)?(?:appears|appearing|stands)\s+(?:first|last|earlier|later)\b`)

// checkPointers finds words such as "the preceding clause" where a move has put another clause in that place.
func (j *judge) checkPointers() {
	s := j.Base
	if !anyMoved(s) {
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
			if j.ctx.Err() == nil && s.Body.Holds(words.Lo) && p.namesOthers(s, words.Lo, numberAmong(s, words)) {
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

// numberAmong reads the second word of "first three clauses". It gives 0 if that is no number.
func numberAmong(s *align.Side, words tokenize.Span) int {
	second := strings.TrimSpace(s.Raw(tokenize.Only(min(words.Lo+1, words.Hi-1))))
	if number, err := strconv.Atoi(second); err == nil {
		return number
	}
	number, _ := notation.ReadWords(second, 0)
	return number
}

// namesOthers reports whether, from a matched token, a clause that both sides have is within reach on only one of them.
func (r reach) namesOthers(s *align.Side, at, number int) bool {
	named := func(s *align.Side, at int) (first, last int) {
		own := 0
		if cl := s.ClauseHolding(at); cl != nil {
			own = cl.Index
		}
		first, last = r(own, len(s.Clauses), number)
		return max(first, 1), min(last, len(s.Clauses))
	}
	loses := func(s *align.Side, at int) bool {
		first, last := named(s, at)
		from, to := named(s.Other, s.Across(at))
		return first <= last && slices.ContainsFunc(s.Clauses[first-1:last], func(cl *align.Clause) bool {
			return cl.Paired() && (cl.Partner.Index < from || cl.Partner.Index > to)
		})
	}
	return loses(s, at) || loses(s.Other, s.Across(at))
}
