package align

import (
	"slices"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/notation"
)

// UnitPartner gives the unit whose label stands at the same place in the wording, or nil. u may be nil.
func (s *Side) UnitPartner(u *tokenize.Unit) *tokenize.Unit {
	if u == nil {
		return nil
	}
	return s.units[u.Order]
}

// KeepsNumber reports whether the other side has the unit, with a number.
func (s *Side) KeepsNumber(u *tokenize.Unit) bool {
	theirs := s.UnitPartner(u)
	return theirs != nil && theirs.Numbered()
}

// UnitHolding gives the finest numbered unit that a body token lies in.
func (s *Side) UnitHolding(at int) *tokenize.Unit {
	from := 0
	if cl := s.ClauseHolding(at); cl != nil {
		from = cl.Lo
	}
	units := s.UnitsIn(from, at)
	if len(units) == 0 {
		return nil
	}
	u := units[len(units)-1].LastNumbered
	if u == nil || u.At < from {
		return nil
	}
	// A paragraph after a list goes on with the unit that the list is in.
	if u.Rank == notation.ListItem && at >= s.ParagraphEnd(u.At) && !u.Continued && u.Punctuation >= notation.Bracket {
		return u.Parent
	}
	return u
}

// pairUnits pairs the labels that stand at the same place in the wording.
func (a *Alignment) pairUnits() {
	// In the common case, both sides have the same labels before the same words.
	if slices.EqualFunc(a.Base.Units, a.Candidate.Units, func(u, v *tokenize.Unit) bool {
		return u.Text == v.Text && !u.Spelled && !v.Spelled && u.At < len(a.Base.Tokens) && a.Base.Across(u.At) == v.At
	}) {
		copy(a.Base.units, a.Candidate.Units)
		copy(a.Candidate.units, a.Base.Units)
		return
	}
	for _, p := range a.Passages {
		if p.Only == nil && !p.Base.Empty() && !p.Candidate.Empty() {
			a.pairUnitsAt(p.Base.Lo, p.Candidate.Lo)
		}
	}
	for _, u := range a.Base.Units {
		if a.Base.isFree(u) && u.At < len(a.Base.Tokens) && a.Base.Matched(u.At) {
			a.pairUnitsAt(u.At, a.Base.Across(u.At))
		}
	}
	// A unit's first words may be reworded, put in or taken out.
	for _, g := range a.gaps {
		if g.Passage.Only == nil && g.Base.Lo < g.Passage.Base.Hi && g.Candidate.Lo < g.Passage.Candidate.Hi {
			a.pairUnitsAt(g.Base.Lo, g.Candidate.Lo)
		}
	}
	a.pairUnitsAt(len(a.Base.Tokens), len(a.Candidate.Tokens))
}

// pairUnitsAt pairs the free labels before two tokens. Where one side has more, those with the same text go first.
func (a *Alignment) pairUnitsAt(base, candidate int) {
	const most = 16
	left, right := a.Base.UnitsIn(base, base), a.Candidate.UnitsIn(candidate, candidate)
	left, right = left[max(0, len(left)-most):], right[max(0, len(right)-most):]
	for _, anyText := range []bool{false, true} {
		for _, own := range slices.Backward(left) {
			for _, theirs := range slices.Backward(right) {
				if a.Base.isFree(own) && a.Candidate.isFree(theirs) && (anyText || own.Text == theirs.Text) {
					a.Base.units[own.Order], a.Candidate.units[theirs.Order] = theirs, own
				}
			}
		}
	}
}

func (s *Side) isFree(u *tokenize.Unit) bool { return s.UnitPartner(u) == nil && !u.Spelled }
