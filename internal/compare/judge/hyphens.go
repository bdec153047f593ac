package judge

import (
	"fmt"
	"regexp"
	"strings"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

const doubtfulHyphen = "doubtful_hyphen"

// hasDoubtfulHyphen reports whether the two sides are the same only if a hyphen that matters is there just because its line ends.
func (j *judge) hasDoubtfulHyphen(d *difference) bool {
	return (j.mayOwnHyphen(j.Base, d.Pair) || j.mayOwnHyphen(j.Candidate, d.Pair)) && d.sameButForLineEnds()
}

func (j *judge) mayOwnHyphen(s *align.Side, p align.Pair) bool {
	own, theirs := s.Raw(p.On(s)), s.Other.Raw(p.On(s.Other))
	return s.Doc.Traits.LaidOut && strings.Contains(own, "-\n") && strings.Count(own, "-") > strings.Count(theirs, "-") && changesByHyphen(s, p.On(s)) && !j.hyphenates(s)
}

func (j *judge) doubtHyphen(words align.Pair) {
	s := j.Candidate
	if !j.mayOwnHyphen(s, words) {
		s = j.Base
	}
	own := strings.ReplaceAll(wholeWord(s, words.On(s).Lo), "\n", "")
	reason := fmt.Sprintf("a line ends at the hyphen of %q, which the %s lacks, and no other word is hyphenated", own, s.Other.Name())
	j.Unverified[s.Index] = append(j.Unverified[s.Index], unverifiedAt(s, words.On(s), reason, own))
}

// hyphenatesAddress reports whether a page that hyphenates words has done so after a dot within an address.
func (j *judge) hyphenatesAddress(d *difference) bool {
	s := j.SoleSide(d.Pair)
	if s == nil || !s.Doc.Traits.LaidOut || s.Raw(d.On(s)) != "-" {
		return false
	}
	at, theirs := d.On(s).Lo, d.On(s.Other).Lo
	return at > 0 && s.Word(at-1) == "." && s.SpaceBefore(at) == "" && s.StartsLine(at+1) && s.Other.ContinuesWord(theirs) && address.MatchString(wholeWord(s.Other, theirs)) && j.hyphenates(s)
}

var twoWordsByHyphen = regexp.MustCompile(`\p{Ll}-\n\p{Lu}\p{Ll}|^[Rr]e-\n(?:sign|cover|leas|form|sort|serv|creat|solv|pair|count|sent)`)

// changesByHyphen reports whether a word that a line's end has split is another with a hyphen than without: "re-sign", "Ash-Vale", "pay@ash-vale.example".
func changesByHyphen(s *align.Side, sp tokenize.Span) bool {
	return address.MatchString(wholeWord(s, sp.Lo)) || twoWordsByHyphen.MatchString(s.Raw(sp))
}

// wholeWord gives all that a reader would take for one word with a token.
func wholeWord(s *align.Side, at int) string {
	const longest = 40
	word := tokenize.Only(at)
	for s.ContinuesWord(word.Lo) && word.Len() < longest {
		word.Lo--
	}
	for s.ContinuesWord(word.Hi) && word.Len() < longest {
		word.Hi++
	}
	return s.Raw(word)
}

// hyphenates reports whether a side splits some ordinary word at a line's end that the other side has whole.
func (j *judge) hyphenates(s *align.Side) bool {
	if j.hyphenated[s.Index] == nil {
		j.hyphenated[s.Index] = new(s.Body.Any(func(at int) bool {
			return strings.Contains(s.Word(at), "-\n") && s.Matched(at) && !strings.Contains(s.Other.Word(s.Across(at)), "-") && !changesByHyphen(s, tokenize.Only(at))
		}))
	}
	return *j.hyphenated[s.Index]
}
