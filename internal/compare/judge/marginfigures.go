package judge

import (
	"slices"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// checkMarginFigures finds, between two sets of pages, a figure that one side's headers or footers keep from page to page, and
// that the other side has changed on some. "Version 2.3" on the page after "Version 1.3" looks like a page number to its own reader.
func (j *judge) checkMarginFigures() {
	j.checkNewPageFields()
	if !j.bothOnPages() || j.Base.Body.Empty() || j.Candidate.Body.Empty() {
		return
	}
	for _, s := range j.Sides() {
		running := runningMargins(s.Other)
		for _, f := range s.Flows {
			if !f.Kind.IsMargin() || !f.Any(s.IsPaging) || s.FlowPartner(f) != nil {
				continue
			}
			if own, theirs, changed := changedFigure(s, f, running); changed {
				at := min(f.Anchor, s.Body.Hi-1)
				j.found(s.PassageOf(at), Finding{
					Pair: s.Pair(tokenize.At(at), tokenize.At(s.PlaceAcross(at))), Kind: api.KindNumber,
					Texts: texts(s, s.Word(own), s.Other.Word(theirs)), Note: "in the " + f.Kind.String(),
				})
			}
		}
	}
}

// checkNewPageFields finds, between two Word files, a figure of a header's wording that is typed on one side and a page's number on the other.
// Both store "Phase 1", and one prints "Phase 5".
func (j *judge) checkNewPageFields() {
	for _, p := range j.Passages {
		for _, s := range j.Sides() {
			own := p.On(s)
			for at := own.Lo; at < own.Hi && p.Kind().IsMargin() && j.sameFormat(); at++ {
				if s.Marked(at, document.PageNumber) && s.Matched(at) && wording.IsNumber(s.Word(at)) && !s.Other.IsPaging(s.Across(at)) && s.Other.LineOf(s.Across(at)).Tokens.Len() > 1 {
					j.found(p, Finding{Pair: s.Pair(tokenize.Only(at), tokenize.Only(s.Across(at))), Kind: api.KindNumber, Note: "the page's number in the " + s.Name()})
				}
			}
		}
	}
}

// runningMargins lists the headers and footers that more than one page shows.
func runningMargins(s *align.Side) (running []*tokenize.Flow) {
	const most = 200
	for _, f := range s.Flows {
		if f.Repeats != nil && len(running) < most && !slices.Contains(running, f.Repeats) {
			running = append(running, f.Repeats)
		}
	}
	return running
}

// changedFigure holds a header or footer to those of the other side that have its words. One that has its figures too explains it.
func changedFigure(s *align.Side, f *tokenize.Flow, running []*tokenize.Flow) (own, theirs int, changed bool) {
	for _, other := range running {
		across := func(at int) int { return at - f.Lo + other.Lo }
		differs := func(at int) bool { return s.Keys[at] != s.Other.Keys[across(at)] }
		if other.Kind != f.Kind || other.Len() != f.Len() || f.Any(func(at int) bool { return differs(at) && !s.IsPaging(at) }) {
			continue
		}
		at := f.Lo
		for at < f.Hi && (!differs(at) || s.Other.IsPaging(across(at))) {
			at++
		}
		if at == f.Hi {
			return 0, 0, false
		}
		own, theirs, changed = at, across(at), true
	}
	return own, theirs, changed
}
