package align

import (
	"cmp"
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
					s.addFlow(f, theirs, section).Alike = a.sameButForPageNumbers(f.Span, theirs.Span)
				}
			}
		}
	}
	// Repeats and page numbers are in no passage, and face nothing.
	nowhere := firstGap - int32(len(a.gaps))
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
			if (*ofBase == nil || *ofCandidate == nil) && a.sameButForPageNumbers(f.Span, g.Span) {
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

// MarginsAlike reports whether one of this side's headers or footers is one of the other's, but for its page number.
func (s *Side) MarginsAlike(own, theirs *tokenize.Flow) bool {
	p := s.Pair(own.Span, theirs.Span)
	return s.alignment.sameButForPageNumbers(p.Base, p.Candidate)
}

// sameButForPageNumbers reports whether two headers or footers have the same words, once page numbers are left
// out or paired: "Lease – Page 2 of 9" is the same as "Lease", and as "Lease – Page 1 of 8".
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

// standsForPage reports whether a token is a page number that the other side has as a plain one, as a one-page PDF does.
func (s *Side) standsForPage(own, theirs int) bool {
	if !s.Marked(own, document.PageNumber) || !s.Other.Doc.Traits.LaidOut {
		return false
	}
	// A field says that a page's number stands here, wherever the count starts. A guess does not.
	number := s.Other.Word(theirs)
	return number == strconv.Itoa(s.Other.LineOf(theirs).Page) || !s.Doc.Traits.LaidOut && wording.IsNumber(number)
}
