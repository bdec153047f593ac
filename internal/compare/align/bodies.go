package align

import (
	"regexp"
	"slices"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

// block is a stretch of a body: the preamble, a clause, or a clause's last paragraphs that the other side has under another.
type block struct {
	Span
	clause  *Clause
	partner *block
}

// alignBodies cuts the bodies into passages by their clauses, and aligns each.
func (a *Alignment) alignBodies() {
	whole := Pair{a.Base.Body, a.Candidate.Body}
	wholeGaps := a.gapsIn(whole)
	a.record(&Passage{Pair: whole, Gaps: wholeGaps})
	a.pairClauses()
	blocks := a.splitBodies()
	a.gaps = a.gaps[:0]

	for _, s := range a.Sides() {
		facing := 0
		for _, own := range blocks[s] {
			switch {
			case own.partner == nil:
				a.add(&Passage{Pair: s.Pair(own.Span, tokenize.At(facing)), Section: s.sectionOf(own.clause), Only: s})
				continue
			case s.IsBase() && (Pair{own.Span, own.partner.Span}) == whole:
				a.addAligned(&Passage{Pair: whole, Section: a.sectionOfBlock(own)}, wholeGaps)
			case s.IsBase():
				a.add(&Passage{Pair: Pair{own.Span, own.partner.Span}, Section: a.sectionOfBlock(own)})
			}
			facing = own.partner.Hi
		}
	}
}

// splitBodies cuts each body into blocks that cover it, in order, and pairs those that both sides have.
func (a *Alignment) splitBodies() map[*Side][]*block {
	blocks, starts := map[*Side][]*block{}, map[*Clause]*block{}
	for _, s := range a.Sides() {
		blocks[s] = []*block{{}}
		for _, cl := range s.Clauses {
			starts[cl] = &block{Span: cl.Span, clause: cl}
			blocks[s] = append(blocks[s], starts[cl])
		}
	}
	joinBlocks(blocks[a.Base][0], blocks[a.Candidate][0])
	for cl, own := range starts {
		own.partner = starts[cl.Partner]
	}

	tails := map[Pair]bool{}
	for _, s := range a.Sides() {
		for _, cl := range s.Clauses {
			at, found := s.sharedTail(cl)
			if !found {
				continue
			}
			own, theirs := &block{Span: tokenize.At(at)}, &block{Span: tokenize.At(s.Across(at))}
			if place := s.Pair(own.Span, theirs.Span); !tails[place] {
				tails[place] = true
				joinBlocks(own, theirs)
				blocks[s], blocks[s.Other] = append(blocks[s], own), append(blocks[s.Other], theirs)
			}
		}
	}

	for s, list := range blocks {
		slices.SortStableFunc(list, func(x, y *block) int { return x.Lo - y.Lo })
		end := s.Body.Hi
		for _, own := range slices.Backward(list) {
			own.Hi, end = end, own.Lo
		}
	}
	return blocks
}

func joinBlocks(x, y *block) { x.partner, y.partner = y, x }

// sharedTail finds where a clause that was added, removed or moved runs into paragraphs that stayed where they were.
// A clause that is put last does not take the signatures with it.
func (s *Side) sharedTail(cl *Clause) (at int, found bool) {
	const leastShare = 0.7
	if cl.Paired() && !cl.Moved {
		return 0, false
	}
	matched := s.CountMatched(cl.Text())
	for at = cl.Heading.Hi; at < cl.Hi && matched > 0; at++ {
		if !s.Matched(at) {
			continue
		}
		partner := s.Across(at)
		holder := s.Other.ClauseHolding(partner)
		elsewhere := holder == nil || holder != cl.Partner && holder.hasInText(partner)
		// A table that lost half its rows is still the same table.
		rest := cl.Hi - at
		if holder != nil && s.LineOf(at).InTable() && s.Other.LineOf(partner).InTable() {
			rest = min(rest, holder.Hi-partner)
		}
		restIsShared := float64(matched) >= leastShare*float64(rest)
		if elsewhere && restIsShared && s.StartsParagraph(at) && s.Other.StartsLine(partner) {
			return at, cl.unpaired() || s.isSignatureBlock(tokenize.Between(at, cl.Hi))
		}
		matched--
	}
	return 0, false
}

var signing = regexp.MustCompile(`(?i)\b(signed|signature|witness|executed|unterschrift|firma|assinatura)|подпис|签|盖章`)

// isSignatureBlock reports whether the paragraphs close the whole contract, and so belong to no clause.
func (s *Side) isSignatureBlock(sp Span) bool {
	laidOutToSign := false
	for _, l := range s.Lines[s.Tokens[sp.Lo].Line : s.Tokens[sp.Hi-1].Line+1] {
		if l.InBody() && l.Unit != nil && l.Unit.Numbered() {
			return false
		}
		laidOutToSign = laidOutToSign || len(l.Blanks) > 0 || l.InTable() || len(l.Text) < 60 && !wording.EndsSentence(l.Text)
	}
	return laidOutToSign && signing.MatchString(s.Raw(sp))
}

// sectionOfBlock gives a stretch of the base to its clause or, in a clause that is gone, to the candidate's.
func (a *Alignment) sectionOfBlock(own *block) *Section {
	if own.clause != nil || own.Lo == 0 && own.Empty() {
		return a.Base.sectionOf(own.clause)
	}
	holder := a.Base.ClauseHolding(own.Lo)
	if theirs := a.Candidate.ClauseHolding(own.partner.Lo); holder != nil && holder.unpaired() && (theirs == nil || theirs.Paired()) {
		return a.Candidate.sectionOf(theirs)
	}
	return a.Base.sectionOf(holder)
}
