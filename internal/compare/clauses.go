package compare

import (
	"slices"

	"chirograph/internal/seqdiff"
)

// pairClauses gives the sides one outline, once their whole bodies are aligned. The words go first:
// a heading that they pair is lent to a side that missed it, or withdrawn by a side that only guessed it.
func (c *comparison) pairClauses() {
	better, worse := c.base, c.candidate
	if worse.trust() > better.trust() {
		better, worse = worse, better
	}
	for _, s := range c.sides() {
		s.closeClauses()
	}
	if better.tier == tierSynthetic {
		joinClauses(better.clauses[0], worse.clauses[0])
		return
	}
	better.confirmClauses()
	worse.confirmClauses()
	c.pairByTitle()
	better.seekHeadings()
	c.pairByLikeness()
	c.confirmByBody(better)
	c.confirmByBody(worse)

	rising := map[*clause]bool{}
	paired := filter(c.candidate.clauses, (*clause).paired)
	for _, i := range seqdiff.LongestRising(mapped(paired, func(cl *clause) int { return cl.partner.index })) {
		rising[paired[i]] = true
	}
	for _, cl := range paired {
		cl.moved, cl.partner.moved = !rising[cl], !rising[cl]
	}
}

func joinClauses(a, b *clause)    { a.partner, b.partner = b, a }
func (cl *clause) paired() bool   { return cl.partner != nil }
func (cl *clause) unpaired() bool { return cl.partner == nil }
func (cl *clause) text() span     { return span{cl.heading.hi, cl.hi} }

// amendClauses takes in the clauses that the other side lent, which replace the one of a document without any.
func (s *side) amendClauses(lent []*clause) {
	if len(lent) > 0 {
		s.clauses = append(slices.DeleteFunc(s.clauses, func(cl *clause) bool { return cl.line < 0 && cl.unpaired() }), lent...)
	}
	s.closeClauses()
}

// borrow makes the other side's clause start here too.
func (s *side) borrow(theirs *clause, heading span) *clause {
	own := &clause{span: heading, heading: heading, line: int(s.tokens[heading.lo].line)}
	joinClauses(own, theirs)
	return own
}

// opening gives where the other side has a clause's first words, all together.
func (s *side) opening(cl *clause) (at int, ok bool) {
	const firstWords = 4
	probe := cl.heading
	if probe.empty() {
		probe.hi = min(cl.hi, probe.lo+firstWords)
	}
	if probe.empty() || s.countMatched(probe) < probe.len() {
		return 0, false
	}
	at = int(s.across[probe.lo])
	return at, int(s.across[probe.hi-1]) == at+probe.len()-1
}

func (s *side) clauseStarting(at int) *clause {
	if cl := s.clauseHolding(at); cl != nil && cl.lo == at && cl.line >= 0 {
		return cl
	}
	return nil
}

// isInLoneHeading reports whether a token is in the heading of a clause that has no partner yet, which may be a reworded one.
func (s *side) isInLoneHeading(at int) bool {
	cl := s.clauseHolding(at)
	return cl != nil && cl.unpaired() && cl.heading.holds(at)
}

func (s *side) confirmClauses() {
	other := s.other
	var lent []*clause
	s.clauses = slices.DeleteFunc(s.clauses, func(cl *clause) (withdrawn bool) {
		at, ok := s.opening(cl)
		if !ok || cl.paired() || cl.line < 0 {
			return false
		}
		switch theirs := other.clauseStarting(at); {
		case theirs != nil:
			if _, mutual := other.opening(theirs); mutual && theirs.unpaired() {
				joinClauses(cl, theirs)
			}
		case other.isInLoneHeading(at):
		case s.trust() < other.trust():
			return true
		case other.startsLine(at) && (!s.startsLine(cl.heading.hi) || other.startsLine(at+cl.heading.len())):
			lent = append(lent, other.borrow(cl, span{at, at + cl.heading.len()}))
		}
		return false
	})
	s.closeClauses()
	other.amendClauses(lent)
}

// pairByTitle pairs what the order of the words could not: clauses that moved.
func (c *comparison) pairByTitle() {
	for _, part := range []func(*clause) span{func(cl *clause) span { return cl.span }, func(cl *clause) span { return cl.heading }} {
		open := func(cl *clause) bool { return cl.unpaired() && !part(cl).empty() }
		key := func(s *side) func(*clause) uint64 {
			return func(cl *clause) uint64 { return fingerprint(s.keysOf(part(cl))) }
		}
		pairEqual(filter(c.base.clauses, open), filter(c.candidate.clauses, open), key(c.base), key(c.candidate), joinClauses)
	}
}

// seekHeadings looks for the moved clauses whose headings the other side did not know as such.
func (s *side) seekHeadings() {
	const firstWords = 12
	other := s.other
	sought := map[uint64][]*clause{}
	for _, cl := range s.clauses {
		if cl.unpaired() && cl.len() >= firstWords {
			key := fingerprint(s.keys[cl.lo : cl.lo+firstWords])
			sought[key] = append(sought[key], cl)
		}
	}
	var lent []*clause
	for at := 0; len(sought) > 0 && at+firstWords <= other.body.hi; at++ {
		if !other.startsLine(at) || other.clauseStarting(at) != nil || other.countMatched(span{at, at + firstWords}) == firstWords {
			continue
		}
		if found := sought[fingerprint(other.keys[at:at+firstWords])]; len(found) == 1 && found[0].unpaired() {
			lent = append(lent, other.borrow(found[0], span{at, at + found[0].heading.len()}))
		}
	}
	other.amendClauses(lent)
}

// pairByLikeness pairs clauses whose headings were reworded. It takes less likeness where they keep their place.
func (c *comparison) pairByLikeness() {
	const inPlace, elsewhere = 0.4, 0.7
	places := map[*clause]*clause{} // the last paired clause of the base before each
	for _, s := range c.sides() {
		var place *clause
		for _, cl := range s.clauses {
			if cl.unpaired() {
				places[cl] = place
			} else if place = cl; !s.isBase {
				place = cl.partner
			}
		}
	}
	left, right := filter(c.base.clauses, (*clause).unpaired), filter(c.candidate.clauses, (*clause).unpaired)
	textInPlace := func(s *side) func(*clause) uint64 {
		return func(cl *clause) uint64 {
			if places[cl] == nil {
				return fingerprint(s.keysOf(cl.text()))
			}
			return fingerprint(s.keysOf(cl.text())) + uint64(places[cl].index)
		}
	}
	pairEqual(left, right, textInPlace(c.base), textInPlace(c.candidate), joinClauses)

	keys := func(s *side, clauses []*clause) [][]uint64 {
		return mapped(clauses, func(cl *clause) []uint64 { return s.keysOf(cl.span) })
	}
	for _, r := range resemblances(keys(c.base, left), keys(c.candidate, right), inPlace) {
		if a, b := left[r.left], right[r.right]; a.unpaired() && b.unpaired() && (places[a] == places[b] || r.score >= elsewhere) {
			joinClauses(a, b)
		}
	}
}

// confirmByBody settles the clauses whose text is on both sides under a reworded heading that only one side knows as such.
func (c *comparison) confirmByBody(s *side) {
	other := s.other
	var lent []*clause
	taken := map[int]bool{}
	s.clauses = slices.DeleteFunc(s.clauses, func(cl *clause) (withdrawn bool) {
		if cl.paired() || cl.line < 0 || 2*s.countMatched(cl.span) <= cl.len() {
			return false
		}
		if s.trust() < other.trust() {
			return s.countMatched(span{cl.lo, s.paragraphEnd(cl.lo)}) > 0
		}
		facing := c.facingBefore(s, cl.lo)
		for at := facing.lo; at <= min(facing.hi, other.body.hi-1) && s.trust() > other.trust(); at++ {
			if (at < facing.hi || s.matched(cl.lo)) && other.startsParagraph(at) && other.clauseStarting(at) == nil && !taken[at] {
				heading := span{at, min(other.paragraphEnd(at), at+2*cl.heading.len())}
				taken[at], lent = true, append(lent, other.borrow(cl, heading))
				break
			}
		}
		return false
	})
	s.closeClauses()
	other.amendClauses(lent)
}
