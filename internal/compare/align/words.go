package align

import (
	"slices"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/seqdiff"
)

// MostEdits bounds a report's memory. Past it, what is left of each passage makes one edit.
const MostEdits = 50_000

// add aligns a passage and makes it part of the comparison.
func (a *Alignment) add(p *Passage) { a.addAligned(p, a.gapsIn(p.Pair)) }

func (a *Alignment) addAligned(p *Passage, gaps []Pair) {
	p.Gaps = gaps
	if gaps, ok := a.movesAcrossLabels(p); ok {
		p.Gaps = gaps
	}
	a.record(p)
	p.Index, p.Section.Passages, a.Passages = len(a.Passages), append(p.Section.Passages, p), append(a.Passages, p)
}

func (a *Alignment) gapsIn(p Pair) []Pair { return a.joinFragments(a.slide(p, a.differences(p))) }

// movesAcrossLabels aligns a passage unit by unit, if both sides have the same labels and then differ only in words
// that went from one unit to another. The shortest edit would say instead that a number and its title had moved.
func (a *Alignment) movesAcrossLabels(p *Passage) (gaps []Pair, ok bool) {
	left, right := a.Base.UnitsIn(p.Base.Lo+1, p.Base.Hi-1), a.Candidate.UnitsIn(p.Candidate.Lo+1, p.Candidate.Hi-1)
	inStep := len(p.Gaps) == 0 && slices.EqualFunc(left, right, func(x, y *tokenize.Unit) bool { return x.At-p.Base.Lo == y.At-p.Candidate.Lo })
	if len(left) == 0 || inStep || len(p.Gaps) > 4 || !slices.EqualFunc(left, right, func(x, y *tokenize.Unit) bool { return x.Text == y.Text }) {
		return nil, false
	}
	rest := p.Pair
	for i := range left {
		gaps = append(gaps, a.gapsIn(Pair{tokenize.Between(rest.Base.Lo, left[i].At), tokenize.Between(rest.Candidate.Lo, right[i].At)})...)
		rest.Base.Lo, rest.Candidate.Lo = left[i].At, right[i].At
	}
	if gaps = append(gaps, a.gapsIn(rest)...); len(gaps) != 2 {
		return nil, false
	}
	s := a.SoleSide(gaps[0])
	return gaps, s != nil && a.SoleSide(gaps[1]) == s.Other && slices.Equal(s.KeysOf(gaps[0].On(s)), s.Other.KeysOf(gaps[1].On(s.Other)))
}

// record fills in Side.across for a passage's tokens.
func (a *Alignment) record(p *Passage) {
	for _, g := range p.Gaps {
		for _, s := range a.Sides() {
			for at := g.On(s).Lo; at < g.On(s).Hi; at++ {
				s.across[at] = firstGap - int32(len(a.gaps))
			}
		}
		a.gaps = append(a.gaps, Gap{g, p})
	}
	for run := range p.Runs {
		countFrom(run.Candidate.Lo, a.Base.across[run.Base.Lo:run.Base.Hi])
		countFrom(run.Base.Lo, a.Candidate.across[run.Candidate.Lo:run.Candidate.Hi])
	}
}

func countFrom(first int, into []int32) {
	for i := range into {
		into[i] = int32(first + i)
	}
}

// differences gives the shortest edit that a reader would make: anchored on phrases, then on words.
func (a *Alignment) differences(p Pair) []Pair {
	var gaps []Pair
	x, y := p.Base.Lo, p.Candidate.Lo
	runs := seqdiff.AlignText(a.stop, a.Base.KeysOf(p.Base), a.Candidate.KeysOf(p.Candidate))
	for _, run := range append(runs, seqdiff.Run{A: p.Base.Len(), B: p.Candidate.Len()}) {
		g := Pair{tokenize.Between(x, p.Base.Lo+run.A), tokenize.Between(y, p.Candidate.Lo+run.B)}
		switch n := len(gaps); {
		case g.Empty():
		case n > 0 && n+len(a.gaps) >= MostEdits:
			gaps[n-1] = gaps[n-1].Join(g)
		default:
			gaps = append(gaps, g)
		}
		x, y = g.Base.Hi+run.Len, g.Candidate.Hi+run.Len
	}
	return gaps
}

// slide moves each insertion or deletion that could lie in several places to where it reads best. From
// "It may end. It must pay." to "It must pay.", it deletes "It may end." and not "may end. It".
func (a *Alignment) slide(within Pair, gaps []Pair) []Pair {
	var slid []Pair
	for i, g := range gaps {
		room, n := within.Base, len(slid)
		if n > 0 {
			room.Lo = slid[n-1].Base.Hi
		}
		if i+1 < len(gaps) {
			room.Hi = gaps[i+1].Base.Lo
		}
		if s := a.SoleSide(g); s != nil {
			g = s.bestPlace(g, room, n > 0, i+1 < len(gaps))
		}
		if n > 0 && slid[n-1].Base.Hi == g.Base.Lo {
			slid[n-1] = slid[n-1].Join(g)
		} else {
			slid = append(slid, g)
		}
	}
	return slid
}

// bestPlace slides words that only this side has within some room in the base: onto the bounds
// of paragraphs and sentences, or against the gap before or after.
func (s *Side) bestPlace(g Pair, room Span, gapBefore, gapAfter bool) Pair {
	const againstNeighbour = 7
	for g.Base.Lo > room.Lo && s.Keys[g.On(s).Lo-1] == s.Keys[g.On(s).Hi-1] {
		g = g.Shifted(-1)
	}
	best, bestScore := g, -1
	for ; ; g = g.Shifted(1) {
		score := s.boundary(g.On(s).Lo) + s.boundary(g.On(s).Hi)
		if gapBefore && g.Base.Lo == room.Lo || gapAfter && g.Base.Hi == room.Hi {
			score = max(score, againstNeighbour)
		}
		if score >= bestScore {
			best, bestScore = g, score
		}
		if g.Base.Hi >= room.Hi || s.Keys[g.On(s).Lo] != s.Keys[g.On(s).Hi] {
			return best
		}
	}
}

// boundary says how natural a place before a token is for an edit to start or end, from 0 in mid-word to 6 before a clause.
func (s *Side) boundary(at int) int {
	switch {
	case at == len(s.Tokens) || s.startsItem(at):
		return 6
	case s.StartsParagraph(at):
		return 5
	case s.StartsSentence(at):
		return 4
	case s.StartsLine(at):
		return 2
	case !s.ContinuesWord(at):
		return 1
	}
	return 0
}

// startsItem reports whether a token starts a numbered paragraph, a heading or a table row.
func (s *Side) startsItem(at int) bool {
	l := s.LineOf(at)
	return s.StartsParagraph(at) && (l.Unit != nil || l.Heading > 0 || l.InTable() && !s.StartsLaterCell(at))
}

// joinFragments makes one edit of a rewritten phrase in which a small word happens to recur.
func (a *Alignment) joinFragments(gaps []Pair) []Pair {
	const longestAccident, longPhrase = 3, 8
	var joined []Pair
	for _, g := range gaps {
		for len(joined) > 0 {
			last := joined[len(joined)-1]
			island, smaller := tokenize.Between(last.Base.Hi, g.Base.Lo), min(last.Size(), g.Size())
			if island.Len() > longestAccident || island.Len() >= smaller || smaller < longPhrase && a.Base.breaksParagraph(island) {
				break
			}
			g, joined = last.Join(g), joined[:len(joined)-1]
		}
		joined = append(joined, g)
	}
	return joined
}

func (s *Side) breaksParagraph(sp Span) bool {
	for at := sp.Lo; at <= sp.Hi; at++ {
		if s.StartsParagraph(at) {
			return true
		}
	}
	return false
}
