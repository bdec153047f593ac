package judge

import (
	"regexp"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

// These point up (-1) or down (1) the text, and do not say how far.
var (
	pointingWords = keyed(map[string]int{
		"above above-mentioned above-named aforesaid aforementioned foregoing hereinabove hereinbefore last-mentioned ci-dessus précède précèdent susmentionné susmentionnés " +
			"oben vorgenannte vorgenannten vorstehend bovenstaande hierboven anteriormente sopra acima": -1,
		"below hereinafter hereinbelow ci-dessous suivent unten nachstehend onderstaande hieronder abaixo": 1,
	})
	// These do so only beside a word such as "paragraph", or before "in this": "the previous year" and "following termination" do not.
	pointingAdjectives = keyed(map[string]int{
		"preceding previous prior earlier precedes précédent précédents précédente précédentes vorige vorigen voorgaande anterior anteriores precedente precedenti":               -1,
		"following subsequent succeeding later follows suivant suivants suivante suivantes folgende folgenden volgende siguiente siguientes seguente seguenti seguinte seguintes": 1,
	})
	// These stand round a word that points at no clause: "above the cap", "below £5", "hereinafter called", "rated A or above", "the address given above".
	otherSenseAfter  = regexp.MustCompile(`(?i)^\s+(?:[\d\p{Sc}"“‘'(]|(?:the|an?|that|this|its|their|called|referred|known|collectively|(?:and|or)\s+(?:below|beyond))\b)`)
	otherSenseBefore = regexp.MustCompile(`(?i)\b(?:or|and|(?:add?ress\w*|date)(?:\s+\S+){0,3})\s+$`)
)

// checkLoosePointers asks for a look at a word such as "aforesaid" that a clause has moved past. It may mean its own clause, or all of them.
func (j *judge) checkLoosePointers() {
	s := j.Base
	if !anyMoved(s) {
		return
	}
	for _, cl := range s.Clauses {
		if words := carriesOn(s, cl); !words.Empty() && !facing(s, words).Empty() && reach(oneBefore).namesOthers(s, words.Lo, 0) {
			j.doubtWords(s.Other, facing(s, words), "a clause seems to carry on from the one before it, which is now another")
		}
	}
	precise := map[int]bool{}
	for _, p := range pointers {
		for _, words := range keptPhrases(s, p.words) {
			for at := words.Lo; at < words.Hi; at++ {
				precise[at] = true
			}
		}
	}
	for at := s.Body.Lo; at < s.Body.Hi && j.ctx.Err() == nil; at++ {
		way := pointsAlong(s, at)
		if way == 0 || precise[at] || !s.Matched(at) {
			continue
		}
		if all := map[int]reach{-1: allBefore, 1: allAfter}[way]; all.namesOthers(s, at, 0) {
			j.doubtWords(s.Other, tokenize.Only(s.Across(at)), "a clause has moved past a word that may point at it")
		}
	}
}

var (
	sequel = regexp.MustCompile(`^(?:(?:Th(?:is|at|ese|ose)|Such|Said|The\s+(?:same|latter|former)|In\s+(?:that|such|this))\s+\p{Ll}+|(?:If|Failing)\s+(?:that|this|so|not)\b|` +
		`Alternatively|Otherwise|Thereafter|However|Nevertheless|Instead|(?:Gleiches|Dasselbe|Entsprechendes|Dies)\s+gilt|Il\s+en\s+va\s+de\s+même|Lo\s+mismo)`)
	// "This agreement" and "these terms" are the document itself.
	wholeDocument = keyed(map[string]bool{"agreement contract lease deed letter document terms conditions clause section article": true})
)

// carriesOn gives the words with which a clause opens, if they lean on what came before: "Such sum", "The same applies", "Alternatively".
func carriesOn(s *align.Side, cl *align.Clause) tokenize.Span {
	text := cl.Text()
	if text.Empty() {
		return tokenize.Span{}
	}
	start := int(s.Tokens[text.Lo].Start)
	words := tokenize.Between(text.Lo, s.TokenFrom(start+len(sequel.FindString(s.Raw(text)))))
	if words.Empty() || wholeDocument[s.Keys[words.Hi-1]] {
		return tokenize.Span{}
	}
	return words
}

// pointsAlong gives the way that a token points, or 0 if it does not, or what it points at is beyond doubt.
func pointsAlong(s *align.Side, at int) int {
	way := pointingWords[s.Keys[at]]
	near := tokenize.Between(max(0, at-1), min(at+3, len(s.Tokens)))
	if way == 0 && pointingAdjectives[s.Keys[at]] != 0 && (near.Any(s.NamesUnits) || isFollowedBy(s, min(at+1, near.Hi-1), "in this", "in these")) {
		way = pointingAdjectives[s.Keys[at]]
	} else if way == 0 || otherSenseAfter.MatchString(s.Text[s.Tokens[at].End:]) || otherSenseBefore.MatchString(s.Text[s.Tokens[max(0, at-6)].Start:s.Tokens[at].Start]) {
		return 0
	}
	sentence, cl := sentenceAround(s, at), s.ClauseHolding(at)
	isNumbered := at > 0 && (s.IsOneOf(at-1, ")") || s.InReference(tokenize.Only(at-1)))
	leadsIn := way > 0 && tokenize.Between(at, sentence.Hi).Any(func(at int) bool { return s.IsOneOf(at, ":") })
	// After a sentence of its own clause, "notwithstanding the foregoing," means that sentence.
	followsOn := s.Keys[at] == tokenize.KeyOf("foregoing") && cl != nil && sentence.Lo > cl.Heading.Hi && (at+1 == sentence.Hi || !wording.HasWords(s.Word(at+1)))
	if isNumbered || leadsIn || followsOn {
		return 0
	}
	return way
}

func sentenceAround(s *align.Side, at int) tokenize.Span {
	const farthest = 100
	sentence := tokenize.Only(at)
	for !s.StartsSentence(sentence.Lo) && at-sentence.Lo < farthest {
		sentence.Lo--
	}
	for sentence.Hi < len(s.Tokens) && !s.StartsSentence(sentence.Hi) && sentence.Hi-at < farthest {
		sentence.Hi++
	}
	return sentence
}

func anyMoved(s *align.Side) bool {
	return slices.ContainsFunc(s.Clauses, func(cl *align.Clause) bool { return cl.Moved })
}
