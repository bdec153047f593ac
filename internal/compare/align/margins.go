package align

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// Variants lists the first of each header or footer that says something other than its page's number.
func (s *Side) Variants(kind document.FlowKind) []*tokenize.Flow {
	return each.Filter(s.Flows, func(f *tokenize.Flow) bool { return f.Kind == kind && !f.Repeat })
}

// alignMargins aligns the distinct headers of the two sides, and then their footers.
func (a *Alignment) alignMargins() {
	for _, kind := range []document.FlowKind{document.Header, document.Footer} {
		section := a.section(sectionKey{kind: kind})
		a.pairMargins(a.Base.Variants(kind), a.Candidate.Variants(kind))
		for _, s := range a.Sides() {
			for _, f := range s.Variants(kind) {
				switch theirs := s.FlowPartner(f); {
				case theirs == nil || s.Other.FlowPartner(theirs) != f:
					s.addFlow(f, nil, section).Alike = theirs != nil
				case s.IsBase():
					s.addFlow(f, theirs, section).Alike = a.marginsAlike(f, theirs)
				}
			}
		}
	}
	// Repeats and page numbers are in no passage, and face nothing.
	nowhere := ^int32(len(a.gaps))
	a.gaps = append(a.gaps, Gap{Passage: &Passage{Section: a.section(sectionKey{kind: document.Header})}})
	for _, s := range a.Sides() {
		for _, f := range s.Flows {
			for at := f.Lo; f.Repeat && at < f.Hi; at++ {
				s.across[at] = nowhere
			}
		}
	}
}

// pairMargins gives a partner to each variant that the other side has too, then pairs the rest by likeness.
func (a *Alignment) pairMargins(left, right []*tokenize.Flow) {
	const mostVariants = 200
	left, right = left[:min(len(left), mostVariants)], right[:min(len(right), mostVariants)]
	for _, f := range left {
		for _, g := range right {
			ofBase, ofCandidate := &a.Base.flows[f.Index], &a.Candidate.flows[g.Index]
			if (*ofBase == nil || *ofCandidate == nil) && a.marginsAlike(f, g) {
				*ofBase, *ofCandidate = cmp.Or(*ofBase, g), cmp.Or(*ofCandidate, f)
			}
		}
	}
	for _, f := range left {
		var closest *tokenize.Flow
		best := 0.0
		for _, g := range right {
			if a.Base.FlowPartner(f) != nil || a.Candidate.FlowPartner(g) != nil {
				continue
			}
			if score := Overlap(a.Base.KeysOf(f.Span), a.Candidate.KeysOf(g.Span)); score > best || closest == nil && !f.Optional && !g.Optional {
				closest, best = g, score
			}
		}
		if closest != nil {
			a.joinFlows(f, closest)
		}
	}
}

// marginsAlike reports whether two headers or footers are the same but for their page numbers and,
// where one was read off a page, the order of their left, middle and right parts.
func (a *Alignment) marginsAlike(base, candidate *tokenize.Flow) bool {
	laidOut := a.Base.Doc.Traits.LaidOut || a.Candidate.Doc.Traits.LaidOut
	return a.sameButForPageNumbers(base.Span, candidate.Span) ||
		laidOut && (a.Base.sameSegments(base.Span, candidate.Span) || a.Candidate.sameSegments(candidate.Span, base.Span))
}

// MarginsAlike is marginsAlike for one of this side's headers or footers and one of the other's.
func (s *Side) MarginsAlike(own, theirs *tokenize.Flow) bool {
	if !s.IsBase() {
		own, theirs = theirs, own
	}
	return s.alignment.marginsAlike(own, theirs)
}

// sameButForPageNumbers lets a page number stand for nothing, for the same words, or for a number that a lone page could not tell as one.
func (a *Alignment) sameButForPageNumbers(base, candidate Span) bool {
	const longest = 400
	if base.Len() > longest || candidate.Len() > longest {
		return false
	}
	failed := map[[2]int]bool{}
	var same func(i, j int) bool
	same = func(i, j int) bool {
		if done := i == base.Hi && j == candidate.Hi; done || failed[[2]int{i, j}] {
			return done
		}
		failed[[2]int{i, j}] = true
		inStep := i < base.Hi && j < candidate.Hi && (a.sameWord(i, j) || a.Base.standsForPage(i, j) || a.Candidate.standsForPage(j, i))
		return inStep && same(i+1, j+1) || i < base.Hi && a.Base.IsPaging(i) && same(i+1, j) || j < candidate.Hi && a.Candidate.IsPaging(j) && same(i, j+1)
	}
	return same(base.Lo, candidate.Lo)
}

// sameWord reports whether two tokens are shown alike.
func (a *Alignment) sameWord(i, j int) bool {
	inCapitals := a.Base.Marked(i, document.Capitals) || a.Candidate.Marked(j, document.Capitals)
	return a.Base.Word(i) == a.Candidate.Word(j) || inCapitals && strings.EqualFold(a.Base.Word(i), a.Candidate.Word(j))
}

func (s *Side) standsForPage(own, theirs int) bool {
	if !s.Marked(own, document.PageNumber) || !s.Other.Doc.Traits.LaidOut {
		return false
	}
	// A field says that a page's number stands here, wherever the count starts. A guess does not.
	number := s.Other.Word(theirs)
	return number == strconv.Itoa(s.Other.LineOf(theirs).Page) || !s.Doc.Traits.LaidOut && wording.IsNumber(number)
}

// sameSegments reports whether the other side's text is made up of exactly this side's segments, in any order.
func (s *Side) sameSegments(own, theirs Span) bool {
	rest := wording.WithoutSpaces(strings.Join(each.Map(s.Other.Segments(theirs), s.Other.Raw), ""))
	parts := each.Map(s.Segments(own), func(sp Span) string { return wording.WithoutSpaces(s.Raw(sp)) })
	slices.SortStableFunc(parts, func(a, b string) int { return len(b) - len(a) })
	for len(parts) > 0 {
		at := slices.IndexFunc(parts, func(part string) bool { return strings.HasPrefix(rest, part) })
		if at < 0 {
			return false
		}
		rest, parts = rest[len(parts[at]):], slices.Delete(parts, at, at+1)
	}
	return rest == "" && slices.Equal(s.sortedKeys(own), s.Other.sortedKeys(theirs))
}

func (s *Side) sortedKeys(sp Span) []uint64 {
	return slices.Sorted(slices.Values(slices.Concat(each.Map(s.Segments(sp), s.KeysOf)...)))
}
