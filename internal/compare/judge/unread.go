package judge

import (
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
)

// matchUnverified keeps what the readers could not vouch for, but for what both sides store alike and in one place:
// whatever that shows, it shows on both. Partners keep their order, so two scanned pages cannot change places.
func (j *judge) matchUnverified() {
	const mostTried = 200
	theirs := j.Candidate.Doc.Unverified
	var lone [2][]document.Unverified
	for _, u := range j.Base.Doc.Unverified {
		at := slices.IndexFunc(theirs[:min(len(theirs), mostTried)], func(other document.Unverified) bool { return j.isSameUnverified(u, other) })
		if at < 0 {
			lone[j.Base.Index] = append(lone[j.Base.Index], u)
			continue
		}
		lone[j.Candidate.Index], theirs = append(lone[j.Candidate.Index], theirs[:at]...), theirs[at+1:]
		for _, s := range j.Sides() {
			j.setAside(s, "same_unverified", u.Reason)
		}
	}
	lone[j.Candidate.Index] = append(lone[j.Candidate.Index], theirs...)
	for i := range lone {
		j.Unverified[i] = append(lone[i], j.Unverified[i]...)
	}
}

func (j *judge) isSameUnverified(a, b document.Unverified) bool {
	if a.Appearance == "" || a.Appearance != b.Appearance || a.Reason != b.Reason || a.Digest != b.Digest || a.Box != b.Box {
		return false
	}
	if a.Place == nil || b.Place == nil {
		return a.Place == b.Place
	}
	return flowAt(j.Base, *a.Place) == flowAt(j.Candidate, *b.Place) && faces(j.Base, j.Base.TokenAtPlace(*a.Place), j.Candidate.TokenAtPlace(*b.Place))
}

func flowAt(s *align.Side, place document.Place) document.FlowKind {
	if place.Line >= len(s.Lines) {
		return document.Body
	}
	return s.Lines[place.Line].Flow.Kind
}

// faces reports whether the places before a token of each side lie between the same matched words.
func faces(s *align.Side, own, theirs int) bool {
	if len(s.Tokens) == 0 || len(s.Other.Tokens) == 0 {
		return len(s.Tokens) == len(s.Other.Tokens)
	}
	return meet(s.FacingAfter(own-1), tokenize.At(theirs)) || meet(s.FacingBefore(own), tokenize.At(theirs))
}
