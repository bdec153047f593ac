package judge

import (
	"fmt"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/notation"
)

// directory finds a side's units by their numbers.
type directory struct {
	*align.Side
	// byPath counts within a schedule as if it were the whole document.
	byPath map[string][]*tokenize.Unit
}

func newDirectory(s *align.Side) directory {
	d := directory{s, map[string][]*tokenize.Unit{}}
	for _, u := range s.Units {
		if u.Numbered() && u.Line.InBody() {
			key := fmt.Sprint(u.LocalPath())
			d.byPath[key] = append(d.byPath[key], u)
		}
	}
	return d
}

// resolve finds the unit that a reference names. sure is false if several would do.
func (d directory) resolve(ref tokenize.Reference, t tokenize.Target) (found *tokenize.Unit, sure bool) {
	switch {
	case ref.Within != nil:
		outer, sure := d.resolve(*ref.Within, ref.Within.Targets[0])
		if outer == nil {
			return nil, sure
		}
		return d.inside(outer, ref.Keyword, t)
	case notation.KeywordRank(ref.Keyword) == notation.Attachment:
		outer, sure := d.choose(t.Path[:1], func(u *tokenize.Unit) bool { return u.Keyword == ref.Keyword }, "")
		if outer == nil || len(t.Path) == 1 {
			return outer, sure
		}
		return d.inside(outer, "", tokenize.Target{Path: t.Path[1:]})
	case ref.Keyword == "recital":
		return d.choose(t.Path, func(u *tokenize.Unit) bool {
			return u.Parent == nil && u.Rank == notation.ListItem && u.Reading.Numerals == notation.UpperLetters
		}, "")
	case t.Relative:
		return d.nearby(ref, t), true
	}
	// In a schedule, a paragraph is its own and a clause is the body's.
	places := []*tokenize.Unit{nil, d.UnitHolding(min(ref.At, d.Body.Hi)).Attachment()}
	if ref.Keyword == "" || strings.HasPrefix(ref.Keyword, "para") {
		slices.Reverse(places)
	}
	for _, place := range places {
		isParty := func(u *tokenize.Unit) bool { return u.Parent == nil && u.Punctuation == notation.Brackets }
		if found, sure = d.choose(t.Path, func(u *tokenize.Unit) bool { return u.Attachment() == place && u != place && !isParty(u) }, ref.Keyword); found != nil || !sure {
			break
		}
	}
	return found, sure
}

func (d directory) inside(outer *tokenize.Unit, keyword string, t tokenize.Target) (found *tokenize.Unit, sure bool) {
	path := t.Path
	if outer.Rank != notation.Attachment && t.Relative {
		path = slices.Concat(outer.LocalPath(), t.Path)
	}
	return d.choose(path, func(u *tokenize.Unit) bool { return u.LiesIn(outer) }, keyword)
}

// nearby finds an item such as (b) in a unit around a reference, or else the nearest in its clause.
func (d directory) nearby(ref tokenize.Reference, t tokenize.Target) *tokenize.Unit {
	at := min(ref.At, d.Body.Hi)
	isItem := func(u *tokenize.Unit) bool { return u.Punctuation >= notation.Bracket }
	for outer := d.UnitHolding(at); outer != nil; outer = outer.Parent {
		if found, _ := d.inside(outer, "", t); found != nil && isItem(found) {
			return found
		}
	}
	clause := d.ClauseHolding(at)
	if clause == nil {
		return nil
	}
	const most = 200
	units := d.UnitsIn(at, clause.Hi-1)
	if units = units[:min(len(units), most)]; !ref.Below {
		units = d.UnitsIn(clause.Lo, at)
		units = slices.Clone(units[max(0, len(units)-most):])
		slices.Reverse(units)
	}
	for _, u := range units {
		if path := u.LocalPath(); isItem(u) && u.Numbered() && slices.Equal(path[max(0, len(path)-len(t.Path)):], t.Path) {
			return u
		}
	}
	return nil
}

// choose picks among the allowed units with a path: one with the keyword, else a clause before a list's item.
func (d directory) choose(path []int, allowed func(*tokenize.Unit) bool, keyword string) (found *tokenize.Unit, sure bool) {
	const most = 200
	units := d.byPath[fmt.Sprint(path)]
	if len(units) > most {
		return nil, false
	}
	best, sure := 0, true
	for _, u := range units {
		score := 1
		switch {
		case !allowed(u):
			continue
		case keyword != "" && u.Keyword == keyword:
			score = 3
		case u.Rank < notation.ListItem:
			score = 2
		}
		if score >= best {
			found, sure, best = u, score > best, score
		}
	}
	return found, sure
}

// checkReferences excuses the cross-references that followed a renumbered target, and reports those that did not.
func (j *judge) checkReferences() {
	if !j.numberingChanged() {
		return
	}
	base, candidate := newDirectory(j.Base), newDirectory(j.Candidate)
	for at := 0; at < len(j.Base.Tokens); at++ {
		own, ok := j.Base.ReferenceAt(at)
		if !ok {
			continue
		}
		at = own.Hi - 1
		theirs, ok := j.counterpart(own)
		if p := j.Base.PassageOf(own.At); !ok || !j.isJudged(p) && !p.Alike {
			continue
		}
		if own, theirs = j.Base.Qualify(own), j.Candidate.Qualify(theirs); own.Scope != tokenize.AnotherDocument && theirs.Scope != tokenize.AnotherDocument {
			j.judgeReference(base, candidate, own, theirs)
		}
	}
}

func (j *judge) judgeReference(base, candidate directory, own, theirs tokenize.Reference) {
	var previous *tokenize.Unit
	for i, a := range own.Targets {
		b := theirs.Targets[i]
		was, sureWas := base.resolve(own, a)
		is, sureIs := candidate.resolve(theirs, b)
		follows, same := sureWas && sureIs && was != nil && is != nil && j.Base.UnitPartner(was) == is, slices.Equal(a.Path, b.Path)
		switch {
		case a.EndsRange && follows && previous != nil && (rangeLosesUnit(j.Base, previous, was) || rangeLosesUnit(j.Candidate, j.Base.UnitPartner(previous), is)):
			j.reportReference(j.Base.Pair(a.Span, b.Span))
		case own.Onwards && i == len(own.Targets)-1 && follows && (tailLosesUnit(j.Base, was) || tailLosesUnit(j.Candidate, is)):
			j.reportReference(j.Base.Pair(a.Span, b.Span))
		case !same && follows && own.Scope == tokenize.ThisDocument:
			j.noteRetargeted(own, theirs, i)
		case same && follows && j.isRelettered(was, is) && a.Numerals == b.Numerals:
			j.reportReference(j.Base.Pair(a.Span, b.Span))
		case same && sureWas && sureIs && (j.leftBehind(base, was, is) || j.leftBehind(candidate, is, was)):
			j.reportReference(j.Base.Pair(a.Span, b.Span))
		}
		if previous = nil; follows {
			previous = was
		}
	}
}

// rangeLosesUnit reports whether a unit between the two ends of a range lies outside them on the other side.
func rangeLosesUnit(s *align.Side, first, last *tokenize.Unit) bool {
	return slices.ContainsFunc(s.UnitsIn(first.At, last.At), func(u *tokenize.Unit) bool {
		return s.KeepsNumber(u) && (s.UnitPartner(u).At < s.UnitPartner(first).At || s.UnitPartner(u).At > s.UnitPartner(last).At)
	})
}

// tailLosesUnit is the same for a range that runs to the end.
func tailLosesUnit(s *align.Side, first *tokenize.Unit) bool {
	return slices.ContainsFunc(s.UnitsIn(first.At, s.Body.Hi-1), func(u *tokenize.Unit) bool {
		return s.KeepsNumber(u) && s.UnitPartner(u).At < s.UnitPartner(first).At
	})
}

// isRelettered reports whether letters took the place of numbers or the reverse, so that "item (b)" names nothing.
// An export to text or Markdown may number every list alike.
func (j *judge) isRelettered(was, is *tokenize.Unit) bool {
	keepsStyle := j.sameFormat() || !j.Base.Doc.Traits.Typed && !j.Candidate.Doc.Traits.Typed
	return keepsStyle && was.Number != is.Number && isLettered(was.Reading.Numerals) != isLettered(is.Reading.Numerals)
}

func isLettered(n notation.Numerals) bool {
	return n == notation.LowerLetters || n == notation.UpperLetters
}

func (j *judge) numberingChanged() bool {
	changed := func(s *align.Side) bool {
		return slices.ContainsFunc(s.Units, func(u *tokenize.Unit) bool {
			return u.Numbered() && !u.Spelled && (!s.KeepsNumber(u) || !u.CountsAs(&s.UnitPartner(u).Item) || j.isRelettered(u, s.UnitPartner(u)))
		})
	}
	return changed(j.Base) || changed(j.Candidate)
}

// counterpart finds the candidate's reference at the place of one of the base's, if it has as many targets.
func (j *judge) counterpart(own tokenize.Reference) (tokenize.Reference, bool) {
	at := j.Base.Across(own.At)
	if at < 0 {
		if at = j.Base.GapOf(own.At).Candidate.Lo; own.Lo != own.At || at >= len(j.Candidate.Tokens) {
			return tokenize.Reference{}, false
		}
	}
	theirs, ok := j.Candidate.ReferenceAt(at)
	return theirs, ok && len(theirs.Targets) == len(own.Targets)
}

// leftBehind reports whether a reference that names a unit on one side names another, or none, on the other.
func (j *judge) leftBehind(d directory, named, there *tokenize.Unit) bool {
	partner := d.UnitPartner(named)
	switch {
	case named == nil || named.Spelled || partner == there && there != nil:
		return false
	case d.KeepsNumber(named):
		// A side whose numbers repeat has lost count, and says nothing about what was meant.
		return !slices.Equal(named.LocalPath(), partner.LocalPath()) && !partner.Repeats
	}
	// Another format may have lost the number and kept the unit.
	gone := partner == nil && j.goesWithEdit(d.Side, named) || j.sameFormat()
	return gone && (there == nil || d.Other.UnitPartner(there) != nil)
}

// noteRetargeted flags a target, and what joins it to its neighbours if that is unchanged: the alignment may have paired one target with the next.
func (j *judge) noteRetargeted(own, theirs tokenize.Reference, index int) {
	p := j.Base.Pair(own.Targets[index].Span, theirs.Targets[index].Span)
	if index > 0 {
		joiner := j.Base.Pair(tokenize.Between(own.Targets[index-1].Hi, p.Base.Lo), tokenize.Between(theirs.Targets[index-1].Hi, p.Candidate.Lo))
		if class, _ := j.classify(joiner); class == api.Clean {
			p = p.Join(joiner)
		}
	}
	for _, s := range j.Sides() {
		for at := p.On(s).Lo; at < p.On(s).Hi; at++ {
			j.retargeted[s.Index][at] = true
		}
	}
}

func (j *judge) reportReference(p align.Pair) {
	if j.Base.CountMatched(p.Base) == p.Base.Len() && j.Base.Across(p.Base.Lo) == p.Candidate.Lo {
		within := j.Base.PassageOf(p.Base.Lo)
		j.found(within, Finding{Pair: p, Kind: api.KindReference})
	}
}
