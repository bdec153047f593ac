package compare

import (
	"regexp"
	"slices"
)

// cut starts a stretch of a body: a clause, or a clause's last paragraphs that the other side has under another.
type cut struct {
	span
	clause  *clause
	partner *cut
}

// alignBodies cuts the bodies into passages by their clauses, and aligns each.
func (c *comparison) alignBodies() {
	whole := pair{c.base.body, c.candidate.body}
	wholeGaps := c.gapsIn(whole)
	c.record(&passage{pair: whole, gaps: wholeGaps})
	c.pairClauses()
	cuts := c.cutBodies()
	c.gaps = c.gaps[:0]

	for _, s := range c.sides() {
		facing := 0
		for _, own := range cuts[s] {
			switch {
			case own.partner == nil:
				c.add(&passage{pair: pairFrom(s, own.span, span{facing, facing}), section: c.sections.of(s, own.clause), only: s})
				continue
			case s.isBase && (pair{own.span, own.partner.span}) == whole:
				c.addAligned(&passage{pair: whole, section: c.sectionOfCut(own)}, wholeGaps)
			case s.isBase:
				c.add(&passage{pair: pair{own.span, own.partner.span}, section: c.sectionOfCut(own)})
			}
			facing = own.partner.hi
		}
	}
}

func (c *comparison) cutBodies() map[*side][]*cut {
	cuts, starts := map[*side][]*cut{}, map[*clause]*cut{}
	for _, s := range c.sides() {
		cuts[s] = []*cut{{}}
		for _, cl := range s.clauses {
			starts[cl] = &cut{span: cl.span, clause: cl}
			cuts[s] = append(cuts[s], starts[cl])
		}
	}
	joinCuts(cuts[c.base][0], cuts[c.candidate][0])
	for cl, own := range starts {
		own.partner = starts[cl.partner]
	}

	tails := map[pair]bool{}
	for _, s := range c.sides() {
		for _, cl := range s.clauses {
			at, found := s.sharedTail(cl)
			if !found {
				continue
			}
			own, theirs := &cut{span: span{at, at}}, &cut{span: span{int(s.across[at]), int(s.across[at])}}
			if place := pairFrom(s, own.span, theirs.span); !tails[place] {
				tails[place] = true
				joinCuts(own, theirs)
				cuts[s], cuts[s.other] = append(cuts[s], own), append(cuts[s.other], theirs)
			}
		}
	}

	for s, list := range cuts {
		slices.SortStableFunc(list, func(a, b *cut) int { return a.lo - b.lo })
		end := s.body.hi
		for _, own := range slices.Backward(list) {
			own.hi, end = end, own.lo
		}
	}
	return cuts
}

func joinCuts(a, b *cut) { a.partner, b.partner = b, a }

// sharedTail finds where a clause that was added, removed or moved runs into paragraphs that stayed where they were.
// A clause that is put last does not take the signatures with it.
func (s *side) sharedTail(cl *clause) (at int, found bool) {
	const leastShare = 0.7
	if cl.paired() && !cl.moved {
		return 0, false
	}
	matched := s.countMatched(cl.text())
	for at = cl.heading.hi; at < cl.hi && matched > 0; at++ {
		if !s.matched(at) {
			continue
		}
		partner := int(s.across[at])
		holder := s.other.clauseHolding(partner)
		elsewhere := holder == nil || holder != cl.partner && (partner >= holder.heading.hi && partner > holder.lo || holder.line < 0)
		if elsewhere && s.startsParagraph(at) && s.other.startsLine(partner) && float64(matched) >= leastShare*float64(cl.hi-at) {
			return at, cl.unpaired() || s.isSignatureBlock(span{at, cl.hi})
		}
		matched--
	}
	return 0, false
}

var signing = regexp.MustCompile(`(?i)\b(signed|signature|witness|executed|unterschrift|firma|assinatura)|подпис|签|盖章`)

// isSignatureBlock reports whether the paragraphs close the whole contract, and so belong to no clause.
func (s *side) isSignatureBlock(sp span) bool {
	laidOutToSign := false
	for _, l := range s.lines[s.tokens[sp.lo].line : s.tokens[sp.hi-1].line+1] {
		if l.inBody() && l.unit != nil && l.unit.Numbered() {
			return false
		}
		laidOutToSign = laidOutToSign || l.hadBlank || l.inTable() || len(l.text) < 60 && !endsSentence(l.text)
	}
	return laidOutToSign && signing.MatchString(s.raw(sp))
}

func endsSentence(text string) bool { return lastRune(text) == '.' || lastRune(text) == '。' }

// sectionOfCut gives a stretch of the base to its clause or, in a clause that is gone, to the candidate's.
func (c *comparison) sectionOfCut(own *cut) *section {
	if own.clause != nil || own.lo == 0 && own.empty() {
		return c.sections.of(c.base, own.clause)
	}
	holder := c.base.clauseHolding(own.lo)
	if theirs := c.candidate.clauseHolding(own.partner.lo); holder != nil && holder.unpaired() && (theirs == nil || theirs.paired()) {
		return c.sections.of(c.candidate, theirs)
	}
	return c.sections.of(c.base, holder)
}
