package judge

import (
	"sort"
	"strconv"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// checkPageReferences finds a field such as the 7 of "the prices on page 7" that has come to mean other words.
// Its number alone proves nothing, since that follows the layout.
func (j *judge) checkPageReferences() {
	var targets [2]map[int]tokenize.Span
	for _, s := range j.Sides() {
		targets[s.Index] = pageTargets(s)
	}
	for _, s := range j.Sides() {
		if len(targets[s.Index]) == 0 {
			continue
		}
		numbers := pageNumbers(s.Other)
		for _, reference := range s.Doc.PageReferences {
			at := s.TokenAtPlace(reference.Place)
			target, known := targets[s.Index][at]
			if !known {
				continue
			}
			shown := tokenize.Only(s.Across(at))
			if !s.Matched(at) {
				shown = s.GapOf(at).On(s.Other)
			}
			across := s.FacingBefore(target.Lo).Join(s.FacingAfter(target.Hi - 1))
			theirs := targets[s.Other.Index][shown.Lo]
			retargeted := j.sameFormat() && !shown.Empty() && s.Other.Marked(shown.Lo, document.PageNumber) && (theirs.Hi <= across.Lo || across.Hi <= theirs.Lo)
			// A stored number may be stale, and be printed so. One that was brought up to date is right.
			misprinted := s.Other.Doc.Traits.LaidOut && !s.Matched(at) && shown.Len() == 1 &&
				!across.Any(func(at int) bool { return numbers[s.Other.LineOf(at).Page] == s.Other.Raw(shown) })
			if (retargeted || misprinted) && !across.Empty() {
				j.found(s.PassageOf(at), Finding{Pair: s.Pair(tokenize.Only(at), shown), Kind: api.KindReference, Note: "points at another page"})
			}
		}
	}
}

// pageTargets gives, by the token of each page reference, the paragraph that it points at.
// A bookmark between two paragraphs may be on the page of either.
func pageTargets(s *align.Side) map[int]tokenize.Span {
	targets := map[int]tokenize.Span{}
	for _, reference := range s.Doc.PageReferences {
		at := s.TokenAtPlace(reference.Place)
		if at == len(s.Tokens) || !s.Marked(at, document.PageNumber) || s.Body.Empty() || s.LineOf(at).Flow.Kind.IsMargin() {
			continue
		}
		first := sort.Search(s.Body.Hi-1, func(at int) bool { return s.LineOf(at).SourceEnd > reference.Target })
		target := tokenize.Between(first, s.ParagraphEnd(first))
		if s.LineOf(first).SourceStart > reference.Target {
			target.Lo = max(0, first-1)
		}
		targets[at] = target
	}
	return targets
}

// pageNumbers gives the number that each page bears, or else its place among them.
func pageNumbers(s *align.Side) map[int]string {
	numbers := map[int]string{}
	for page := range s.Doc.Pages {
		numbers[page+1] = strconv.Itoa(page + 1)
	}
	for at := len(s.Tokens) - 1; at >= s.Body.Hi; at-- { // backwards, so that the 2 of "2 of 9" stands
		if s.IsPaging(at) && wording.IsNumber(s.Word(at)) {
			numbers[s.LineOf(at).Page] = s.Word(at)
		}
	}
	return numbers
}
