package judge

import (
	"fmt"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

// checkBareNumbers asks for a look at a number that stays while the unit that had it is renumbered, if it may be a reference.
// "Subject to 4.1" may be one in any language. A plain 4 may only where the words that would announce it are not known.
func (j *judge) checkBareNumbers() {
	if !j.numberingChanged() {
		return
	}
	s := j.Base
	base, candidate, keywordsAreKnown := newDirectory(s), newDirectory(s.Other), knowsKeywords(s)
	for at := 0; at < len(s.Tokens); at++ {
		if ref, ok := s.ReferenceAt(at); ok {
			at = ref.Hi - 1
			continue
		}
		ref, ok := s.BareNumberAt(at)
		if !ok || !j.isJudgedAt(s, at) {
			continue
		}
		at = ref.Hi - 1
		for _, t := range ref.Targets {
			kept := facing(s, t.Span)
			if kept.Empty() || keywordsAreKnown && len(t.Path) == 1 || isAllOfLine(s, t.Span) {
				continue
			}
			was, _ := base.resolve(ref, t)
			is, _ := candidate.resolve(tokenize.Reference{At: kept.Lo}, t)
			if was != nil && s.KeepsNumber(was) && j.leftBehind(base, was, is) {
				j.doubtWords(s.Other, kept, fmt.Sprintf("a number may refer to what was %s and is now %s", was.FullLabel(), s.UnitPartner(was).FullLabel()))
			}
		}
	}
}

// isAllOfLine holds for a figure in a cell of its own.
func isAllOfLine(s *align.Side, words tokenize.Span) bool { return s.LineOf(words.Lo).Tokens == words }

var commonEnglish = keyed(map[string]bool{"the and shall": true})

// knowsKeywords reports whether a document is in English, or shows that it names its own units with a keyword that is known.
// One in two languages gives each reference in both.
func knowsKeywords(s *align.Side) bool {
	return slices.ContainsFunc(s.Units, func(u *tokenize.Unit) bool { return u.Keyword != "" }) || s.Body.Any(func(at int) bool {
		ref, ok := s.ReferenceAt(at)
		return commonEnglish[s.Keys[at]] || ok && ref.Keyword != "" && ref.Scope == tokenize.ThisDocument
	})
}
