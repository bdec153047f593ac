package compare

import (
	"fmt"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/notation"
)

// directory finds a side's units by their numbers.
type directory struct {
	*side
	// byPath counts within a schedule as if it were the whole document.
	byPath map[string][]*unit
}

func newDirectory(s *side) directory {
	d := directory{s, map[string][]*unit{}}
	for _, u := range s.units {
		if u.Numbered() && s.lines[u.line].inBody() {
			key := fmt.Sprint(u.localPath())
			d.byPath[key] = append(d.byPath[key], u)
		}
	}
	return d
}

func (u *unit) localPath() []int {
	if u.isAbsolute() || u.parent.Rank == notation.Attachment {
		return u.Values()
	}
	return append(u.parent.localPath(), u.Reading.Value)
}

// attachment gives the schedule that a unit lies in or is, or nil.
func (u *unit) attachment() *unit {
	if u == nil || u.root().Rank != notation.Attachment {
		return nil
	}
	return u.root()
}

// resolve finds the unit that a reference names. sure is false if several would do.
func (d directory) resolve(ref reference, t target) (found *unit, sure bool) {
	switch {
	case ref.within != nil:
		outer, sure := d.resolve(*ref.within, ref.within.targets[0])
		if outer == nil {
			return nil, sure
		}
		return d.inside(outer, ref.keyword, t)
	case notation.KeywordRank(ref.keyword) == notation.Attachment:
		outer, sure := d.choose(t.path[:1], func(u *unit) bool { return u.Keyword == ref.keyword }, "")
		if outer == nil || len(t.path) == 1 {
			return outer, sure
		}
		return d.inside(outer, "", target{path: t.path[1:]})
	case ref.keyword == "recital":
		return d.choose(t.path, func(u *unit) bool {
			return u.parent == nil && u.Rank == notation.ListItem && u.Reading.Numerals == notation.UpperLetters
		}, "")
	case t.relative:
		return d.nearby(ref, t), true
	}
	// In a schedule, a paragraph is its own and a clause is the body's.
	places := []*unit{nil, d.unitHolding(min(ref.at, d.body.hi)).attachment()}
	if ref.keyword == "" || strings.HasPrefix(ref.keyword, "para") {
		slices.Reverse(places)
	}
	for _, place := range places {
		isParty := func(u *unit) bool { return u.parent == nil && u.Punctuation == notation.Brackets }
		if found, sure = d.choose(t.path, func(u *unit) bool { return u.attachment() == place && u != place && !isParty(u) }, ref.keyword); found != nil || !sure {
			break
		}
	}
	return found, sure
}

func (d directory) inside(outer *unit, keyword string, t target) (found *unit, sure bool) {
	path := t.path
	if outer.Rank != notation.Attachment && t.relative {
		path = slices.Concat(outer.localPath(), t.path)
	}
	return d.choose(path, func(u *unit) bool { return u.liesIn(outer) }, keyword)
}

func (u *unit) liesIn(outer *unit) bool {
	return u.parent != nil && (u.parent == outer || u.parent.liesIn(outer))
}

// nearby finds an item such as (b) in a unit around a reference, or else the nearest in its clause.
func (d directory) nearby(ref reference, t target) *unit {
	at := min(ref.at, d.body.hi)
	isItem := func(u *unit) bool { return u.Punctuation >= notation.Bracket }
	for outer := d.unitHolding(at); outer != nil; outer = outer.parent {
		if found, _ := d.inside(outer, "", t); found != nil && isItem(found) {
			return found
		}
	}
	clause := d.clauseHolding(at)
	if clause == nil {
		return nil
	}
	const most = 200
	units := d.unitsIn(at, clause.hi-1)
	if units = units[:min(len(units), most)]; !ref.below {
		units = d.unitsIn(clause.lo, at)
		units = slices.Clone(units[max(0, len(units)-most):])
		slices.Reverse(units)
	}
	for _, u := range units {
		if path := u.localPath(); isItem(u) && u.Numbered() && slices.Equal(path[max(0, len(path)-len(t.path)):], t.path) {
			return u
		}
	}
	return nil
}

// choose picks among the allowed units with a path: one with the keyword, else a clause before a list's item.
func (d directory) choose(path []int, allowed func(*unit) bool, keyword string) (found *unit, sure bool) {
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

func (u *unit) root() *unit {
	for u.parent != nil {
		u = u.parent
	}
	return u
}

// judgeReferences excuses the cross-references that followed a renumbered target, and reports those that did not.
func (c *comparison) judgeReferences() {
	if !c.numberingChanged() {
		return
	}
	base, candidate := newDirectory(c.base), newDirectory(c.candidate)
	for at := 0; at < len(c.base.tokens); at++ {
		own, ok := c.base.referenceAt(at)
		if !ok {
			continue
		}
		at = own.hi - 1
		theirs, ok := c.counterpart(own)
		if !ok || c.passageOf(c.base, own.at).quiet {
			continue
		}
		if own, theirs = c.base.qualify(own), c.candidate.qualify(theirs); own.scope != anotherDocument && theirs.scope != anotherDocument {
			c.judgeReference(base, candidate, own, theirs)
		}
	}
}

func (c *comparison) judgeReference(base, candidate directory, own, theirs reference) {
	var previous *unit
	for i, a := range own.targets {
		b := theirs.targets[i]
		was, sureWas := base.resolve(own, a)
		is, sureIs := candidate.resolve(theirs, b)
		follows, same := sureWas && sureIs && followsItsTarget(was, is), slices.Equal(a.path, b.path)
		switch {
		case a.endsRange && follows && previous != nil && (base.rangeLosesUnit(previous, was) || candidate.rangeLosesUnit(previous.partner, is)):
			c.reportReference(pair{a.span, b.span})
		case !same && follows && own.scope == thisDocument:
			c.excuse(own, theirs, i)
		case same && sureWas && sureIs && (c.leftBehind(base, was, is) || c.leftBehind(candidate, is, was)):
			c.reportReference(pair{a.span, b.span})
		}
		if previous = nil; follows {
			previous = was
		}
	}
}

// rangeLosesUnit reports whether a unit between the two ends of a range lies outside them on the other side.
func (s *side) rangeLosesUnit(first, last *unit) bool {
	return slices.ContainsFunc(s.unitsIn(first.at, last.at), func(u *unit) bool {
		return u.isKept() && (u.partner.at < first.partner.at || u.partner.at > last.partner.at)
	})
}

func (c *comparison) numberingChanged() bool {
	changed := func(u *unit) bool {
		return u.Numbered() && !u.spelled && (!u.isKept() || !u.CountsAs(&u.partner.Item))
	}
	return slices.ContainsFunc(c.base.units, changed) || slices.ContainsFunc(c.candidate.units, changed)
}

// counterpart finds the candidate's reference at the place of one of the base's, if it has as many targets.
func (c *comparison) counterpart(own reference) (reference, bool) {
	at := int(c.base.across[own.at])
	if at < 0 {
		if at = c.gapOf(c.base, own.at).candidate.lo; own.lo != own.at || at >= len(c.candidate.tokens) {
			return reference{}, false
		}
	}
	theirs, ok := c.candidate.referenceAt(at)
	return theirs, ok && len(theirs.targets) == len(own.targets)
}

func followsItsTarget(was, is *unit) bool { return was != nil && is != nil && was.partner == is }

// leftBehind reports whether a reference that names a unit on one side names another, or none, on the other.
func (c *comparison) leftBehind(d directory, named, there *unit) bool {
	switch {
	case named == nil || named.spelled || named.partner == there && there != nil:
		return false
	case named.isKept():
		// A side whose numbers repeat has lost count, and says nothing about what was meant.
		return !slices.Equal(named.localPath(), named.partner.localPath()) && !named.partner.repeats
	}
	// Another format may have lost the number and kept the unit.
	gone := named.partner == nil && c.goesWithEdit(d.side, named) || d.doc.Traits == d.other.doc.Traits && !d.doc.Traits.LaidOut
	return gone && (there == nil || there.partner != nil)
}

// excuse flags a target, and what joins it to its neighbours if that is unchanged: the alignment may have paired one target with the next.
func (c *comparison) excuse(own, theirs reference, index int) {
	p := pair{own.targets[index].span, theirs.targets[index].span}
	if index > 0 {
		joiner := pair{span{own.targets[index-1].hi, p.base.lo}, span{theirs.targets[index-1].hi, p.candidate.lo}}
		if c.classify(joiner) == api.Clean {
			p = p.join(joiner)
		}
	}
	for _, s := range c.sides() {
		for at := p.on(s).lo; at < p.on(s).hi; at++ {
			s.tokens[at].flags |= retargeted
		}
	}
}

func (c *comparison) reportReference(p pair) {
	if c.base.countMatched(p.base) == p.base.len() && int(c.base.across[p.base.lo]) == p.candidate.lo {
		within := c.passageOf(c.base, p.base.lo)
		c.found(within, &finding{pair: p, class: api.Substantive, kind: api.KindReference})
	}
}
