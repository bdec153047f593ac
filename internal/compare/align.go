package compare

import (
	"slices"

	"chirograph/internal/seqdiff"
)

// pair is a span on each side.
type pair struct{ base, candidate span }

func (p pair) on(s *side) span {
	if s.isBase {
		return p.base
	}
	return p.candidate
}

func (p pair) empty() bool { return p.base.empty() && p.candidate.empty() }
func (p pair) size() int   { return max(p.base.len(), p.candidate.len()) }

func (p pair) join(q pair) pair { return pair{p.base.join(q.base), p.candidate.join(q.candidate)} }

func (p pair) shifted(by int) pair {
	return pair{span{p.base.lo + by, p.base.hi + by}, span{p.candidate.lo + by, p.candidate.hi + by}}
}

// pairFrom makes a pair of one side's span and the other side's.
func pairFrom(s *side, own, others span) pair {
	if s.isBase {
		return pair{own, others}
	}
	return pair{others, own}
}

// passage is a stretch of one side that is compared with a stretch of the other. Either may be empty.
type passage struct {
	pair
	section *section
	// flows are the base's and the candidate's, outside the body.
	flows [2]*flow
	// only is the side that alone has the passage, or nil.
	only *side
	// quiet passages are shown in the redline and not judged.
	quiet    bool
	gaps     []pair
	findings []*finding
}

// gap is a place in a passage where the sides' keys differ.
type gap struct {
	pair
	passage *passage
}

// add aligns a passage and makes it part of the comparison.
func (c *comparison) add(p *passage) { c.addAligned(p, c.gapsIn(p.pair)) }

func (c *comparison) addAligned(p *passage, gaps []pair) {
	p.gaps = gaps
	if gaps, ok := c.movesAcrossLabels(p); ok {
		p.gaps = gaps
	}
	c.record(p)
	c.passages = append(c.passages, p)
}

func (c *comparison) gapsIn(p pair) []pair { return c.joinFragments(c.slide(p, c.differences(p))) }

// movesAcrossLabels aligns a passage unit by unit, if both sides have the same labels and then differ only in words
// that went from one unit to another. The shortest edit would say instead that a number and its title had moved.
func (c *comparison) movesAcrossLabels(p *passage) (gaps []pair, ok bool) {
	left, right := c.base.unitsIn(p.base.lo+1, p.base.hi-1), c.candidate.unitsIn(p.candidate.lo+1, p.candidate.hi-1)
	inStep := len(p.gaps) == 0 && slices.EqualFunc(left, right, func(a, b *unit) bool { return a.at-p.base.lo == b.at-p.candidate.lo })
	if len(left) == 0 || inStep || len(p.gaps) > 4 || !slices.EqualFunc(left, right, func(a, b *unit) bool { return a.Text == b.Text }) {
		return nil, false
	}
	rest := p.pair
	for i := range left {
		gaps = append(gaps, c.gapsIn(pair{span{rest.base.lo, left[i].at}, span{rest.candidate.lo, right[i].at}})...)
		rest.base.lo, rest.candidate.lo = left[i].at, right[i].at
	}
	if gaps = append(gaps, c.gapsIn(rest)...); len(gaps) != 2 {
		return nil, false
	}
	s := c.soleSide(gaps[0])
	return gaps, s != nil && c.soleSide(gaps[1]) == s.other && slices.Equal(s.keysOf(gaps[0].on(s)), s.other.keysOf(gaps[1].on(s.other)))
}

// record notes for each of a passage's tokens what it faces.
func (c *comparison) record(p *passage) {
	for _, g := range p.gaps {
		for _, s := range c.sides() {
			for at := g.on(s).lo; at < g.on(s).hi; at++ {
				s.across[at] = ^int32(len(c.gaps))
			}
		}
		c.gaps = append(c.gaps, gap{g, p})
	}
	for run := range p.runs {
		for i := range run.base.len() {
			c.base.across[run.base.lo+i] = int32(run.candidate.lo + i)
			c.candidate.across[run.candidate.lo+i] = int32(run.base.lo + i)
		}
	}
}

// runs yields the stretches between a passage's gaps, in which the tokens pair off.
func (p *passage) runs(yield func(pair) bool) {
	a, b := p.base.lo, p.candidate.lo
	for _, g := range p.gaps {
		if g.base.lo > a && !yield(pair{span{a, g.base.lo}, span{b, g.candidate.lo}}) {
			return
		}
		a, b = g.base.hi, g.candidate.hi
	}
	if p.base.hi > a {
		yield(pair{span{a, p.base.hi}, span{b, p.candidate.hi}})
	}
}

func (c *comparison) differences(p pair) []pair {
	var gaps []pair
	a, b := p.base.lo, p.candidate.lo
	runs := seqdiff.AlignText(c.stop, c.base.keysOf(p.base), c.candidate.keysOf(p.candidate))
	for _, run := range append(runs, seqdiff.Run{A: p.base.len(), B: p.candidate.len()}) {
		g := pair{span{a, p.base.lo + run.A}, span{b, p.candidate.lo + run.B}}
		switch n := len(gaps); {
		case g.empty():
		case n > 0 && n+len(c.gaps) >= mostEdits:
			gaps[n-1] = gaps[n-1].join(g)
		default:
			gaps = append(gaps, g)
		}
		a, b = g.base.hi+run.Len, g.candidate.hi+run.Len
	}
	return gaps
}

// slide moves each insertion or deletion that could lie in several places to where it reads best.
func (c *comparison) slide(within pair, gaps []pair) []pair {
	var slid []pair
	for i, g := range gaps {
		room, n := within.base, len(slid)
		if n > 0 {
			room.lo = slid[n-1].base.hi
		}
		if i+1 < len(gaps) {
			room.hi = gaps[i+1].base.lo
		}
		if s := c.soleSide(g); s != nil {
			g = s.bestPlace(g, room, n > 0, i+1 < len(gaps))
		}
		if n > 0 && slid[n-1].base.hi == g.base.lo {
			slid[n-1] = slid[n-1].join(g)
		} else {
			slid = append(slid, g)
		}
	}
	return slid
}

// bestPlace slides words that only this side has within some room in the base: onto the bounds
// of paragraphs and sentences, or against the gap before or after.
func (s *side) bestPlace(g pair, room span, gapBefore, gapAfter bool) pair {
	const againstNeighbour = 7
	for g.base.lo > room.lo && s.keys[g.on(s).lo-1] == s.keys[g.on(s).hi-1] {
		g = g.shifted(-1)
	}
	best, bestScore := g, -1
	for ; ; g = g.shifted(1) {
		score := s.boundary(g.on(s).lo) + s.boundary(g.on(s).hi)
		if gapBefore && g.base.lo == room.lo || gapAfter && g.base.hi == room.hi {
			score = max(score, againstNeighbour)
		}
		if score >= bestScore {
			best, bestScore = g, score
		}
		if g.base.hi >= room.hi || s.keys[g.on(s).lo] != s.keys[g.on(s).hi] {
			return best
		}
	}
}

// soleSide gives the side that has tokens in a pair, if only one has.
func (c *comparison) soleSide(p pair) *side {
	switch {
	case p.candidate.empty():
		return c.base
	case p.base.empty():
		return c.candidate
	}
	return nil
}

// boundary says how natural a place before a token is for an edit to start or end.
func (s *side) boundary(at int) int {
	switch {
	case s.startsParagraph(at) && (at == len(s.tokens) || s.lineOf(at).unit != nil || s.lineOf(at).Heading > 0 || s.lineOf(at).inTable() && !s.isShortCell(at)):
		return 6
	case s.startsParagraph(at):
		return 5
	case s.startsSentence(at):
		return 4
	case s.startsLine(at):
		return 2
	case !s.continuesWord(at):
		return 1
	}
	return 0
}

func (s *side) startsSentence(at int) bool {
	if at == 0 || s.startsParagraph(at) {
		return true
	}
	return s.isOneOf(at-1, "。；！？") || s.isOneOf(at-1, ".;!?") && s.spaceBefore(at) != ""
}

// joinFragments makes one edit of a rewritten phrase in which a small word happens to recur.
func (c *comparison) joinFragments(gaps []pair) []pair {
	const longestAccident, longPhrase = 3, 8
	var joined []pair
	for _, g := range gaps {
		for len(joined) > 0 {
			last := joined[len(joined)-1]
			island, smaller := span{last.base.hi, g.base.lo}, min(last.size(), g.size())
			if island.len() > longestAccident || island.len() >= smaller || smaller < longPhrase && c.base.breaksParagraph(island) {
				break
			}
			g, joined = last.join(g), joined[:len(joined)-1]
		}
		joined = append(joined, g)
	}
	return joined
}

func (s *side) breaksParagraph(sp span) bool {
	for at := sp.lo; at <= sp.hi; at++ {
		if s.startsParagraph(at) {
			return true
		}
	}
	return false
}

func (s *side) matched(at int) bool { return s.across[at] >= 0 }

func (s *side) countMatched(sp span) (count int) {
	for _, partner := range s.across[sp.lo:sp.hi] {
		if partner >= 0 {
			count++
		}
	}
	return count
}

// gapOf gives the gap that an unmatched token lies in.
func (c *comparison) gapOf(s *side, at int) gap { return c.gaps[^s.across[at]] }

// facingBefore gives what the other side has in the place just before a token: its
// unmatched tokens there, or an empty span at the token's partner.
func (c *comparison) facingBefore(s *side, at int) span {
	if at >= len(s.tokens) {
		return c.facingAfter(s, at-1)
	}
	if !s.matched(at) {
		return c.gapOf(s, at).on(s.other)
	}
	partner := int(s.across[at])
	if partner > 0 && !s.other.matched(partner-1) {
		return span{c.gapOf(s.other, partner-1).on(s.other).lo, partner}
	}
	return span{partner, partner}
}

// facingAfter is facingBefore for the place just after a token.
func (c *comparison) facingAfter(s *side, at int) span {
	switch {
	case len(s.tokens) == 0:
		return s.other.body
	case at < 0:
		return c.facingBefore(s, 0)
	case !s.matched(at):
		return c.gapOf(s, at).on(s.other)
	}
	next := int(s.across[at]) + 1
	if next < len(s.other.tokens) && next != s.other.body.hi && !s.other.matched(next) {
		return span{next, c.gapOf(s.other, next).on(s.other).hi}
	}
	return span{next, next}
}
