package align

import (
	"slices"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/each"
	"chirograph/internal/seqdiff"
)

// Clause is a heading and the body up to the next one.
type Clause struct {
	Span
	// Heading is the tokens of its title, which may be none.
	Heading Span
	// Line is where it starts, or nil for the one clause of a document without headings.
	Line *tokenize.Line
	// Index counts from 1.
	Index   int
	Partner *Clause
	Moved   bool
}

// pairClauses gives the sides one outline, once their whole bodies are aligned. Where the words
// "Late Payment" are a heading on one side only, the side with the surer outline decides: a Word file lends
// its heading to a PDF that missed it, and a PDF withdraws one that it guessed from bold type.
func (a *Alignment) pairClauses() {
	better, worse := a.Base, a.Candidate
	if worse.Trust() > better.Trust() {
		better, worse = worse, better
	}
	for _, s := range a.Sides() {
		s.closeClauses()
	}
	if better.Trust() == 0 {
		joinClauses(better.Clauses[0], worse.Clauses[0])
		return
	}
	better.confirmClauses()
	worse.confirmClauses()
	a.pairByTitle()
	better.seekHeadings()
	a.pairByLikeness()
	a.confirmByBody(better)
	a.confirmByBody(worse)

	rising := map[*Clause]bool{}
	paired := each.Filter(a.Candidate.Clauses, (*Clause).Paired)
	for _, i := range seqdiff.LongestRising(each.Map(paired, func(cl *Clause) int { return cl.Partner.Index })) {
		rising[paired[i]] = true
	}
	for _, cl := range paired {
		cl.Moved, cl.Partner.Moved = !rising[cl], !rising[cl]
	}
}

func joinClauses(x, y *Clause) { x.Partner, y.Partner = y, x }

// Paired reports whether the other side has the clause.
func (cl *Clause) Paired() bool { return cl.Partner != nil }

func (cl *Clause) unpaired() bool { return cl.Partner == nil }

// Text is the clause without its heading.
func (cl *Clause) Text() Span { return tokenize.Between(cl.Heading.Hi, cl.Hi) }

// hasInText reports whether one of the clause's tokens is neither in its heading nor what it starts with.
func (cl *Clause) hasInText(at int) bool { return cl.Line == nil || at >= cl.Heading.Hi && at > cl.Lo }

// amendClauses takes in the clauses that the other side lent, which replace the one of a document without any.
func (s *Side) amendClauses(lent []*Clause) {
	if len(lent) > 0 {
		s.Clauses = append(slices.DeleteFunc(s.Clauses, func(cl *Clause) bool { return cl.Line == nil && cl.unpaired() }), lent...)
	}
	s.closeClauses()
}

// borrow makes a clause of this side start at a heading, as the partner of one that the other side has.
func (s *Side) borrow(theirs *Clause, heading Span) *Clause {
	own := &Clause{Span: heading, Heading: heading, Line: s.LineOf(heading.Lo)}
	joinClauses(own, theirs)
	return own
}

// opening gives where the other side has a clause's first words, all together.
func (s *Side) opening(cl *Clause) (at int, ok bool) {
	const firstWords = 4
	probe := cl.Heading
	if probe.Empty() {
		probe.Hi = min(cl.Hi, probe.Lo+firstWords)
	}
	if probe.Empty() || s.CountMatched(probe) < probe.Len() {
		return 0, false
	}
	at = s.Across(probe.Lo)
	return at, s.Across(probe.Hi-1) == at+probe.Len()-1
}

// ClauseStarting gives the clause whose heading starts at a token, or nil.
func (s *Side) ClauseStarting(at int) *Clause {
	if cl := s.ClauseHolding(at); cl != nil && cl.Lo == at && cl.Line != nil {
		return cl
	}
	return nil
}

// isInLoneHeading reports whether a token is in the heading of a clause that has no partner yet, which may be a reworded one.
func (s *Side) isInLoneHeading(at int) bool {
	cl := s.ClauseHolding(at)
	return cl != nil && cl.unpaired() && cl.Heading.Holds(at)
}

// confirmClauses pairs the clauses whose first words face each other.
func (s *Side) confirmClauses() {
	other := s.Other
	var lent []*Clause
	s.Clauses = slices.DeleteFunc(s.Clauses, func(cl *Clause) (withdrawn bool) {
		at, ok := s.opening(cl)
		if !ok || cl.Paired() || cl.Line == nil {
			return false
		}
		switch theirs := other.ClauseStarting(at); {
		case theirs != nil:
			if _, mutual := other.opening(theirs); mutual && theirs.unpaired() {
				joinClauses(cl, theirs)
			}
		case other.isInLoneHeading(at):
		case s.Trust() < other.Trust(), s.Doc.Traits.LaidOut && !other.StartsLine(at):
			return true
		case other.StartsLine(at) && (!s.StartsLine(cl.Heading.Hi) || other.StartsLine(at+cl.Heading.Len())):
			lent = append(lent, other.borrow(cl, tokenize.Between(at, at+cl.Heading.Len())))
		}
		return false
	})
	s.closeClauses()
	other.amendClauses(lent)
}

// pairByTitle pairs what the order of the words could not: clauses that moved.
func (a *Alignment) pairByTitle() {
	for _, part := range []func(*Clause) Span{func(cl *Clause) Span { return cl.Span }, func(cl *Clause) Span { return cl.Heading }} {
		open := func(cl *Clause) bool { return cl.unpaired() && !part(cl).Empty() }
		key := func(s *Side) func(*Clause) uint64 {
			return func(cl *Clause) uint64 { return tokenize.Fingerprint(s.KeysOf(part(cl))) }
		}
		each.PairEqual(each.Filter(a.Base.Clauses, open), each.Filter(a.Candidate.Clauses, open), key(a.Base), key(a.Candidate), joinClauses)
	}
}

// seekHeadings looks for the moved clauses whose headings the other side did not know as such.
func (s *Side) seekHeadings() {
	const firstWords, enough, most = 4, 12, 100
	other := s.Other
	sought := map[uint64][]*Clause{}
	for _, cl := range s.Clauses {
		if cl.unpaired() && cl.Len() >= firstWords {
			key := tokenize.Fingerprint(s.Keys[cl.Lo : cl.Lo+firstWords])
			sought[key] = append(sought[key], cl)
		}
	}
	var lent []*Clause
	for at := 0; len(sought) > 0 && at+firstWords <= other.Body.Hi; at++ {
		if !other.StartsLine(at) || other.ClauseStarting(at) != nil {
			continue
		}
		candidates := sought[tokenize.Fingerprint(other.Keys[at:at+firstWords])]
		found := each.Filter(candidates[:min(len(candidates), most)], func(cl *Clause) bool {
			length := min(cl.Len(), enough)
			theirs := tokenize.Between(at, min(at+length, other.Body.Hi))
			return slices.Equal(s.Keys[cl.Lo:cl.Lo+length], other.KeysOf(theirs)) && other.CountMatched(theirs) < length
		})
		if len(found) == 1 && found[0].unpaired() {
			lent = append(lent, other.borrow(found[0], tokenize.Between(at, at+found[0].Heading.Len())))
		}
	}
	other.amendClauses(lent)
}

// pairByLikeness pairs clauses whose headings were reworded. It takes less likeness where they keep their place.
func (a *Alignment) pairByLikeness() {
	const inPlace, elsewhere = 0.4, 0.7
	places := map[*Clause]*Clause{} // the last paired clause of the base before each
	for _, s := range a.Sides() {
		var place *Clause
		for _, cl := range s.Clauses {
			if cl.unpaired() {
				places[cl] = place
			} else if place = cl; !s.IsBase() {
				place = cl.Partner
			}
		}
	}
	left, right := each.Filter(a.Base.Clauses, (*Clause).unpaired), each.Filter(a.Candidate.Clauses, (*Clause).unpaired)
	textInPlace := func(s *Side) func(*Clause) uint64 {
		return func(cl *Clause) uint64 {
			if places[cl] == nil {
				return tokenize.Fingerprint(s.KeysOf(cl.Text()))
			}
			return tokenize.Fingerprint(s.KeysOf(cl.Text())) + uint64(places[cl].Index)
		}
	}
	each.PairEqual(left, right, textInPlace(a.Base), textInPlace(a.Candidate), joinClauses)

	keys := func(s *Side, clauses []*Clause) [][]uint64 {
		return each.Map(clauses, func(cl *Clause) []uint64 { return s.KeysOf(cl.Span) })
	}
	for _, r := range resemblances(keys(a.Base, left), keys(a.Candidate, right), inPlace) {
		if x, y := left[r.left], right[r.right]; x.unpaired() && y.unpaired() && (places[x] == places[y] || r.score >= elsewhere) {
			joinClauses(x, y)
		}
	}
}

// confirmByBody settles the clauses whose text is on both sides under a reworded heading that only one side knows as such.
func (a *Alignment) confirmByBody(s *Side) {
	other := s.Other
	var lent []*Clause
	taken := map[int]bool{}
	s.Clauses = slices.DeleteFunc(s.Clauses, func(cl *Clause) (withdrawn bool) {
		if cl.Paired() || cl.Line == nil || 2*s.CountMatched(cl.Span) <= cl.Len() {
			return false
		}
		if s.Trust() < other.Trust() {
			return s.CountMatched(tokenize.Between(cl.Lo, s.ParagraphEnd(cl.Lo))) > 0
		}
		// Of two sets of pages, one may wrap a heading where the other does not.
		if _, isThere := s.opening(cl); isThere && s.Doc.Traits.LaidOut && other.Doc.Traits.LaidOut {
			return true
		}
		facing := s.FacingBefore(cl.Lo)
		for at := facing.Lo; at <= min(facing.Hi, other.Body.Hi-1) && s.Trust() > other.Trust(); at++ {
			if (at < facing.Hi || s.Matched(cl.Lo)) && other.StartsParagraph(at) && other.ClauseStarting(at) == nil && !taken[at] {
				heading := tokenize.Between(at, min(other.ParagraphEnd(at), at+2*cl.Heading.Len()))
				taken[at], lent = true, append(lent, other.borrow(cl, heading))
				break
			}
		}
		return false
	})
	s.closeClauses()
	other.amendClauses(lent)
}

// closeClauses puts the clauses in order, numbers them and ends each where the next starts.
func (s *Side) closeClauses() {
	slices.SortStableFunc(s.Clauses, func(x, y *Clause) int { return x.Lo - y.Lo })
	end := s.Body.Hi
	for i, cl := range slices.Backward(s.Clauses) {
		cl.Index, cl.Hi, end = i+1, end, cl.Lo
		cl.Heading.Hi = min(cl.Heading.Hi, cl.Hi)
	}
}

// ClauseHolding gives the clause of a body token, or nil in the preamble.
func (s *Side) ClauseHolding(at int) *Clause {
	next, _ := slices.BinarySearchFunc(s.Clauses, at+1, func(cl *Clause, at int) int { return cl.Lo - at })
	if next == 0 {
		return nil
	}
	return s.Clauses[next-1]
}
