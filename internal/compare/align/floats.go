package align

import (
	"slices"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

// FlowPartner gives a flow's counterpart, or nil. Several headers may have one partner, which then names only the first of them.
func (s *Side) FlowPartner(f *tokenize.Flow) *tokenize.Flow { return s.flows[f.Index] }

// CitationPartner gives the citation of the same note at the same place, or nil.
func (s *Side) CitationPartner(c *tokenize.Citation) *tokenize.Citation { return s.citations[c] }

// LoneFlows lists the flows of a kind that have no partner.
func (s *Side) LoneFlows(kind document.FlowKind) []*tokenize.Flow {
	return each.Filter(s.Flows, func(f *tokenize.Flow) bool { return f.Kind == kind && s.FlowPartner(f) == nil })
}

// joinFlows pairs two flows, unless one of them is paired already.
func (a *Alignment) joinFlows(base, candidate *tokenize.Flow) {
	if a.Base.FlowPartner(base) == nil && a.Candidate.FlowPartner(candidate) == nil {
		a.Base.flows[base.Index], a.Candidate.flows[candidate.Index] = candidate, base
	}
}

// alignFloats pairs and aligns the notes, text boxes and tables of contents.
func (a *Alignment) alignFloats() {
	// Many notes say the same, such as "Ibid.", so their places decide first.
	a.pairNotesByPlace(0.8)
	a.pairSameFlows(document.Note)
	a.pairNotesByPlace(0)
	a.pairLikeFlows(document.Note)
	a.pairSameFlows(document.TextBox)
	a.pairLikeFlows(document.TextBox)
	each.PairEqual(a.Base.LoneFlows(document.TextBox), a.Candidate.LoneFlows(document.TextBox),
		func(f *tokenize.Flow) int { return a.Base.PlaceAcross(f.Anchor) },
		func(f *tokenize.Flow) int { return a.Candidate.gapStart(f.Anchor) }, a.joinFlows)
	inOrder := func(*tokenize.Flow) bool { return true }
	each.PairEqual(a.Base.LoneFlows(tokenize.Contents), a.Candidate.LoneFlows(tokenize.Contents), inOrder, inOrder, a.joinFlows)

	for _, s := range a.Sides() {
		for _, f := range s.Flows {
			if theirs := s.FlowPartner(f); !f.Kind.IsMargin() && (theirs == nil || s.IsBase()) {
				guide, anchor := s.SurerAnchor(f)
				s.addFlow(f, theirs, guide.sectionOf(guide.clauseBefore(anchor)))
			}
		}
	}
}

// SurerAnchor gives a flow's place in the body, by the other side if only that one declares it.
func (s *Side) SurerAnchor(f *tokenize.Flow) (guide *Side, anchor int) {
	if theirs := s.FlowPartner(f); f.WasInBody() && f.Cited == nil && theirs != nil && !theirs.WasInBody() {
		return s.Other, theirs.Anchor
	}
	return s, f.Anchor
}

// clauseBefore gives the clause that a note or text box belongs to. One that is anchored
// between clauses 2 and 3 hangs on the last word of clause 2.
func (s *Side) clauseBefore(anchor int) *Clause { return s.ClauseHolding(max(0, anchor-1)) }

// addFlow aligns a flow with one of the other side, or with nothing.
func (s *Side) addFlow(own, theirs *tokenize.Flow, section *Section) *Passage {
	p := &Passage{Section: section}
	if p.Flows[s.Index], p.Flows[s.Other.Index] = own, theirs; theirs != nil {
		p.Pair = s.Pair(own.Span, theirs.Span)
	} else {
		p.Pair, p.Only = s.Pair(own.Span, tokenize.At(min(s.PlaceAcross(own.Anchor), s.Other.Body.Hi))), s
	}
	s.alignment.add(p)
	return p
}

func (a *Alignment) pairSameFlows(kind document.FlowKind) {
	key := func(s *Side) func(*tokenize.Flow) uint64 {
		return func(f *tokenize.Flow) uint64 { return tokenize.Fingerprint(s.KeysOf(f.Span)) }
	}
	byAnchor := func(s *Side) []*tokenize.Flow {
		return slices.SortedStableFunc(slices.Values(s.LoneFlows(kind)), func(f, g *tokenize.Flow) int { return f.Anchor - g.Anchor })
	}
	each.PairEqual(byAnchor(a.Base), byAnchor(a.Candidate), key(a.Base), key(a.Candidate), a.joinFlows)
}

func (a *Alignment) pairLikeFlows(kind document.FlowKind) {
	const leastLikeness = 0.4
	left, right := a.Base.LoneFlows(kind), a.Candidate.LoneFlows(kind)
	keys := func(s *Side, flows []*tokenize.Flow) [][]uint64 {
		return each.Map(flows, func(f *tokenize.Flow) []uint64 { return s.KeysOf(f.Span) })
	}
	for _, r := range resemblances(keys(a.Base, left), keys(a.Candidate, right), leastLikeness) {
		a.joinFlows(left[r.left], right[r.right])
	}
}

func (a *Alignment) pairNotesByPlace(leastLikeness float64) {
	for _, own := range a.Base.Citations {
		if own.At > a.Base.Body.Hi {
			break
		}
		for _, theirs := range a.citationsFacing(own) {
			if Overlap(a.Base.KeysOf(own.Note.Span), a.Candidate.KeysOf(theirs.Note.Span)) >= leastLikeness {
				a.joinFlows(own.Note, theirs.Note)
			}
		}
	}
}

// citationsFacing lists the candidate's citations at the place of one of the base's.
func (a *Alignment) citationsFacing(own *tokenize.Citation) []*tokenize.Citation {
	const most = 64
	facing, all := a.Base.FacingAfter(own.At-1), a.Candidate.Citations
	byToken := func(cited *tokenize.Citation, at int) int { return cited.At - at }
	from, _ := slices.BinarySearchFunc(all, facing.Lo, byToken)
	to, _ := slices.BinarySearchFunc(all, facing.Hi+1, byToken)
	return all[from:min(max(from, to), from+most)]
}

// gapStart moves a place back over the unmatched tokens before it.
func (s *Side) gapStart(at int) int {
	if at == 0 || s.Matched(at-1) {
		return at
	}
	return s.GapOf(at - 1).On(s).Lo
}

// pairCitations pairs the citations that cite the same note at the same place.
func (a *Alignment) pairCitations() {
	for _, own := range a.Base.Citations {
		for _, theirs := range a.citationsFacing(own) {
			if a.Candidate.citations[theirs] == nil && theirs.Note == a.Base.FlowPartner(own.Note) {
				a.Base.citations[own], a.Candidate.citations[theirs] = theirs, own
				break
			}
		}
	}
}

// FloatsNearby reports whether something that is anchored before a token could have been
// drawn before a token of the other side: in the same clause, or within a page.
func (s *Side) FloatsNearby(anchor, theirs int) bool {
	other := s.Other
	withinAPage := func(paged *Side, a, b int) bool {
		if !paged.Doc.Traits.LaidOut || paged.Body.Empty() {
			return paged.Doc.Traits.LaidOut
		}
		distance := paged.LineOf(min(a, paged.Body.Hi-1)).Page - paged.LineOf(min(b, paged.Body.Hi-1)).Page
		return -1 <= distance && distance <= 1
	}
	return s.sectionKey(s.clauseBefore(anchor)) == other.sectionKey(other.clauseBefore(theirs)) ||
		withinAPage(other, s.PlaceAcross(anchor), theirs) || withinAPage(s, anchor, other.PlaceAcross(theirs))
}
