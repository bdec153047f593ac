// Package align pairs two streams: their words, clauses, labels, notes, text boxes and margins.
// It owns every pairing, and judges none.
//
// Whole bodies are aligned on phrases first, since the sides may disagree about headings. Then
// clauses and the other flows are paired, and each pair is aligned as a passage of its own.
package align

import (
	"context"
	"slices"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/each"
	"chirograph/internal/script"
)

// Alignment says what each thing on one side faces on the other. Nothing changes it once Streams has returned.
type Alignment struct {
	Base, Candidate *Side
	// Passages cover every token of both sides once, but for repeated headers and footers. Those of the body come first.
	Passages []*Passage
	Sections []*Section

	gaps     []Gap
	sections map[sectionKey]*Section
	stop     <-chan struct{}
}

// Side is a stream with its partners on the other side.
type Side struct {
	*tokenize.Stream
	Other *Side
	// Index is script.Base or script.Candidate.
	Index int
	// Clauses is the outline that the sides agreed on.
	Clauses []*Clause

	alignment *Alignment
	// across gives, for each token, its partner on the other side, or firstGap-n if it lies in gap n.
	across []int32
	// units and flows hold the partners of the stream's, by their place in it.
	units     []*tokenize.Unit
	flows     []*tokenize.Flow
	citations map[*tokenize.Citation]*tokenize.Citation
	// passages are those that hold its tokens, in their order.
	passages []*Passage
}

// Streams aligns an agreed document with a candidate.
func Streams(ctx context.Context, base, candidate *tokenize.Stream) (*Alignment, error) {
	a := &Alignment{stop: ctx.Done(), sections: map[sectionKey]*Section{}}
	a.Base, a.Candidate = a.newSide(base, script.Base), a.newSide(candidate, script.Candidate)
	a.Base.Other, a.Candidate.Other = a.Candidate, a.Base
	for _, step := range []func(){a.alignBodies, a.alignFloats, a.alignMargins, a.pairUnits, a.pairCitations} {
		if step(); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	for _, s := range a.Sides() {
		s.passages = each.Filter(a.Passages, func(p *Passage) bool { return !p.On(s).Empty() })
		slices.SortFunc(s.passages, func(p, q *Passage) int { return p.On(s).Lo - q.On(s).Lo })
	}
	return a, nil
}

func (a *Alignment) newSide(stream *tokenize.Stream, index int) *Side {
	s := &Side{
		Stream: stream, Index: index, alignment: a, across: make([]int32, len(stream.Tokens)),
		units: make([]*tokenize.Unit, len(stream.Units)), flows: make([]*tokenize.Flow, len(stream.Flows)),
		citations: map[*tokenize.Citation]*tokenize.Citation{},
		Clauses:   each.Map(stream.Headings, func(h tokenize.Heading) *Clause { return &Clause{Span: h.Span, Heading: h.Span, Line: h.Line} }),
	}
	if len(s.Clauses) == 0 {
		s.Clauses = []*Clause{{}}
	}
	return s
}

// Sides gives the base, then the candidate.
func (a *Alignment) Sides() [2]*Side { return [2]*Side{a.Base, a.Candidate} }

// IsBase reports whether this is the agreed side.
func (s *Side) IsBase() bool { return s.Index == script.Base }

// Name is what messages call the side.
func (s *Side) Name() string { return script.SideNames[s.Index] }

// Matched reports whether a token has a partner.
func (s *Side) Matched(at int) bool { return s.across[at] >= 0 }

// firstGap is below -1, so that no test for "the token before the partner" takes a gap for the one before token 0.
const firstGap = -2

// Across gives a token's partner, or a negative number.
func (s *Side) Across(at int) int { return int(s.across[at]) }

// CountMatched counts a span's tokens that have a partner.
func (s *Side) CountMatched(sp Span) (count int) {
	for _, partner := range s.across[sp.Lo:sp.Hi] {
		if partner >= 0 {
			count++
		}
	}
	return count
}

// LinesWithGaps lists the lines that hold a token without a partner, in their order.
func (s *Side) LinesWithGaps() (lines []*tokenize.Line) {
	for _, g := range s.alignment.gaps {
		for at := g.On(s).Lo; at < g.On(s).Hi; at = max(at+1, s.LineOf(at).Tokens.Hi) {
			lines = append(lines, s.LineOf(at))
		}
	}
	slices.SortFunc(lines, func(l, m *tokenize.Line) int { return l.Index - m.Index })
	return slices.Compact(lines)
}

// GapOf gives the gap that an unmatched token lies in.
func (s *Side) GapOf(at int) Gap { return s.alignment.gaps[firstGap-s.across[at]] }

// PassageOf gives the passage that holds a token, or the last before it.
func (s *Side) PassageOf(at int) *Passage {
	next, _ := slices.BinarySearchFunc(s.passages, at+1, func(p *Passage, at int) int { return p.On(s).Lo - at })
	if next == 0 {
		return s.alignment.Passages[0]
	}
	return s.passages[next-1]
}

// FacingBefore gives what the other side has in the place just before a token: its
// unmatched tokens there, or an empty span at the token's partner.
func (s *Side) FacingBefore(at int) Span {
	if at >= len(s.Tokens) {
		return s.FacingAfter(at - 1)
	}
	if !s.Matched(at) {
		return s.GapOf(at).On(s.Other)
	}
	partner := s.Across(at)
	if partner > 0 && !s.Other.Matched(partner-1) {
		return tokenize.Between(s.Other.GapOf(partner-1).On(s.Other).Lo, partner)
	}
	return tokenize.At(partner)
}

// FacingAfter is FacingBefore for the place just after a token.
func (s *Side) FacingAfter(at int) Span {
	switch {
	case len(s.Tokens) == 0:
		return s.Other.Body
	case at < 0:
		return s.FacingBefore(0)
	case !s.Matched(at):
		return s.GapOf(at).On(s.Other)
	}
	next := s.Across(at) + 1
	if next < len(s.Other.Tokens) && next != s.Other.Body.Hi && !s.Other.Matched(next) {
		return tokenize.Between(next, s.Other.GapOf(next).On(s.Other).Hi)
	}
	return tokenize.At(next)
}

// PlaceAcross gives the place in the other side's body that matches the one before a token of this side's.
func (s *Side) PlaceAcross(at int) int {
	if at == 0 || s.Body.Empty() {
		return 0
	}
	return s.FacingAfter(at - 1).Lo
}
