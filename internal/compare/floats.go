package compare

import (
	"slices"

	"chirograph/internal/document"
)

// alignFloats pairs and aligns the notes, text boxes and tables of contents.
func (c *comparison) alignFloats() {
	c.pairSameFlows(document.Note)
	c.pairNotesByPlace()
	c.pairLikeFlows(document.Note)
	c.pairSameFlows(document.TextBox)
	c.pairLikeFlows(document.TextBox)
	c.pairBoxesByPlace()
	pairEqual(c.base.loneFlows(contentsFlow), c.candidate.loneFlows(contentsFlow), always, always, joinFlows)

	for _, s := range c.sides() {
		for _, f := range s.flows {
			if !isMargin(f.Kind) && (f.partner == nil || s.isBase) {
				guide, anchor := s.surerAnchor(f)
				c.addFlow(s, f, f.partner, c.sectionAfter(guide, anchor)).quiet = f.Kind == contentsFlow
			}
		}
	}
}

// surerAnchor gives a flow's place in the body, by the other side if only that one declares it.
func (s *side) surerAnchor(f *flow) (guide *side, anchor int) {
	if f.isAdopted() && f.cited == nil && f.partner != nil && !f.partner.isAdopted() {
		return s.other, f.partner.anchor
	}
	return s, f.anchor
}

func always(*flow) uint64 { return 0 }

func joinFlows(a, b *flow) { a.partner, b.partner = b, a }

// addFlow aligns a flow with one of the other side, or with nothing.
func (c *comparison) addFlow(s *side, own, theirs *flow, section *section) *passage {
	p := &passage{section: section, flows: [2]*flow{own, theirs}}
	if theirs != nil {
		p.pair = pairFrom(s, own.span, theirs.span)
	} else {
		at := min(c.placeAcross(s, own.anchor), s.other.body.hi)
		p.pair, p.only = pairFrom(s, own.span, span{at, at}), s
	}
	if !s.isBase {
		slices.Reverse(p.flows[:])
	}
	c.add(p)
	return p
}

// placeAcross gives the place in the other side's body that matches the one before a token of this side's.
func (c *comparison) placeAcross(s *side, at int) int {
	if at == 0 || s.body.empty() {
		return 0
	}
	return c.facingAfter(s, at-1).lo
}

// sectionAfter gives the section of what follows a body's first so many tokens, and hangs on them.
func (c *comparison) sectionAfter(s *side, at int) *section {
	return c.sections.of(s, s.clauseHolding(max(0, at-1)))
}

func (s *side) loneFlows(kind document.FlowKind) []*flow {
	return filter(s.flows, func(f *flow) bool { return f.Kind == kind && f.partner == nil })
}

func (c *comparison) pairSameFlows(kind document.FlowKind) {
	key := func(s *side) func(*flow) uint64 {
		return func(f *flow) uint64 { return fingerprint(s.keysOf(f.span)) }
	}
	byAnchor := func(flows []*flow) []*flow {
		slices.SortStableFunc(flows, func(a, b *flow) int { return a.anchor - b.anchor })
		return flows
	}
	pairEqual(byAnchor(c.base.loneFlows(kind)), byAnchor(c.candidate.loneFlows(kind)), key(c.base), key(c.candidate), joinFlows)
}

func (c *comparison) pairLikeFlows(kind document.FlowKind) {
	const leastLikeness = 0.4
	left, right := c.base.loneFlows(kind), c.candidate.loneFlows(kind)
	keys := func(s *side, flows []*flow) [][]uint64 {
		return mapped(flows, func(f *flow) []uint64 { return s.keysOf(f.span) })
	}
	for _, r := range resemblances(keys(c.base, left), keys(c.candidate, right), leastLikeness) {
		if a, b := left[r.left], right[r.right]; a.partner == nil && b.partner == nil {
			joinFlows(a, b)
		}
	}
}

func (c *comparison) pairNotesByPlace() {
	for _, own := range c.base.citations {
		if own.note.partner != nil || own.at > c.base.body.hi {
			continue
		}
		for _, theirs := range c.citationsFacing(c.base, own) {
			if theirs.note.partner == nil {
				joinFlows(own.note, theirs.note)
				break
			}
		}
	}
}

// citationsFacing lists the other side's citations at the place of one of this side's.
func (c *comparison) citationsFacing(s *side, own *citation) []*citation {
	const most = 64
	facing, all := c.facingCitation(s, own), s.other.citations
	byToken := func(cited *citation, at int) int { return cited.at - at }
	from, _ := slices.BinarySearchFunc(all, facing.lo, byToken)
	to, _ := slices.BinarySearchFunc(all, facing.hi+1, byToken)
	return all[from:min(to, from+most)]
}

func (c *comparison) facingCitation(s *side, own *citation) span { return c.facingAfter(s, own.at-1) }

func (c *comparison) pairBoxesByPlace() {
	pairEqual(c.base.loneFlows(document.TextBox), c.candidate.loneFlows(document.TextBox),
		func(f *flow) uint64 { return uint64(c.placeAcross(c.base, f.anchor)) },
		func(f *flow) uint64 { return uint64(c.gapStart(c.candidate, f.anchor)) },
		joinFlows)
}

// gapStart moves a place back over the unmatched tokens before it.
func (c *comparison) gapStart(s *side, at int) int {
	if at == 0 || s.matched(at-1) {
		return at
	}
	return c.gapOf(s, at-1).on(s).lo
}

// pairCitations pairs the citations that cite the same note at the same place.
func (c *comparison) pairCitations() {
	for _, own := range c.base.citations {
		for _, theirs := range c.citationsFacing(c.base, own) {
			if theirs.partner == nil && theirs.note == own.note.partner {
				own.partner, theirs.partner = theirs, own
				break
			}
		}
	}
}

// floatsNearby reports whether a text box that is anchored before a token could have been
// drawn before a token of the other side: in the same clause, or within a page.
func (c *comparison) floatsNearby(s *side, anchor, theirs int) bool {
	other := s.other
	if c.sectionAfter(s, anchor) == c.sectionAfter(other, theirs) {
		return true
	}
	if other.doc.Traits.LaidOut {
		return withinAPage(other.pageAt(c.placeAcross(s, anchor)), other.pageAt(theirs))
	}
	return s.doc.Traits.LaidOut && withinAPage(s.pageAt(anchor), s.pageAt(c.placeAcross(other, theirs)))
}

func withinAPage(a, b int) bool { return a-b <= 1 && b-a <= 1 }

// pageAt gives the page of a body token, or of the last if there is no such token.
func (s *side) pageAt(at int) int {
	if s.body.empty() {
		return 0
	}
	return s.lineOf(min(at, s.body.hi-1)).Page
}

// judgeFloats finds the notes that are cited elsewhere than they were, and the text boxes that changed places.
func (c *comparison) judgeFloats() {
	for _, s := range c.sides() {
		for _, own := range s.citations {
			if theirs := own.note.partner; own.partner == nil && theirs != nil && (theirs.cited != nil || !theirs.isAdopted()) {
				c.addAside(s, own.at-1, c.display(s, own.note.span), true)
			}
		}
	}
	declared := !c.base.doc.Traits.LaidOut && !c.candidate.doc.Traits.LaidOut
	last := map[*section]int{}
	for _, p := range c.passages {
		own, theirs := p.flows[0], p.flows[1]
		if own == nil || theirs == nil || own.Kind != document.TextBox {
			continue
		}
		overtaken := declared && theirs.lines[0] < last[p.section]
		last[p.section] = max(last[p.section], theirs.lines[0])
		if overtaken || !c.floatsNearby(c.base, own.anchor, theirs.anchor) {
			c.found(p, movedAt(p.pair))
		}
	}
}
