// Package compose writes a judgement out as a Script: findings become changes that quote their
// words and know their origins, gathered by clause. It decides nothing.
package compose

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/judge"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

// composer is the work on one script.
type composer struct {
	*align.Alignment
	judgement judge.Judgement
	// numbers holds the Number of each finding's change, and moves that of each section's move.
	numbers map[*judge.Finding]int
	moves   map[*align.Section]int
	last    int
	// searched counts the tokens that were searched for ids.
	searched int

	// These are worked out on first need.
	compounds    map[string]bool
	definedTerms map[uint64]bool
}

// Script composes the result. With merged, it holds both documents as one marked-up text too.
func Script(a *align.Alignment, judgement judge.Judgement, merged bool) script.Script {
	c := &composer{Alignment: a, judgement: judgement, numbers: map[*judge.Finding]int{}, moves: map[*align.Section]int{}}
	result := script.Script{Renumbered: judgement.Renumbered, Warnings: slices.Clip(judgement.Warnings), Fired: maps.Clone(judgement.Fired)}
	for _, s := range a.Sides() {
		result.Sides[s.Index] = c.side(s)
		for _, warning := range s.Doc.Warnings {
			result.Warnings = append(result.Warnings, "the "+s.Name()+" "+warning)
		}
		if n := len(s.Doc.Revisions); n > 0 {
			result.Warnings = append(result.Warnings, "the "+s.Name()+" has "+wording.Plural(n, "pending tracked change")+", read as accepted")
		}
		for rule, count := range s.Fired {
			result.Fired[rule] += count
		}
	}
	moved := c.movedWords()
	for _, sec := range inReportOrder(a.Sections) {
		if sec.Clauses != [2]*align.Clause{} || slices.ContainsFunc(sec.Passages, func(p *align.Passage) bool { return !p.Empty() || len(judgement.Findings[p.Index]) > 0 }) {
			result.Sections = append(result.Sections, c.section(sec, moved))
		}
	}
	if merged {
		result.Merged = c.merge()
	}
	if a.Base.Doc.File != nil || a.Candidate.Doc.File != nil {
		result.Flows = c.flows
	}
	return result
}

func (c *composer) side(s *align.Side) script.Side {
	side := script.Side{
		Document: s.Doc, Clauses: len(s.Clauses), Tier: s.Tier,
		SetAside:   slices.Concat(c.judgement.SetAside[s.Index], s.SetAside),
		Unverified: []api.Unverified{}, Places: map[string][2]script.Source{}, Comments: c.comments(s),
	}
	for _, u := range c.judgement.Unverified[s.Index] {
		entry := c.unverified(s, u)
		if side.Unverified = append(side.Unverified, entry); u.Place != nil && s.Body.Hi > 0 && s.Other.Body.Hi > 0 {
			side.Places[entry.ID] = placesOf(s, *u.Place)
		}
	}
	return side
}

func (c *composer) unverified(s *align.Side, u document.Unverified) api.Unverified {
	entry := api.Unverified{ID: c.unverifiedID(s, u), Page: pageOrNil(u.Page), Reason: u.Reason}
	if u.Box != (document.Box{}) {
		round := func(v float32) float32 { return float32(math.Round(float64(v))) }
		box := s.Doc.Displayed(u.Page, u.Box)
		entry.Box = &api.Box{round(box.Left), round(box.Top), round(box.Right), round(box.Bottom)}
	}
	if u.Place != nil {
		if at := s.TokenAtPlace(*u.Place); at <= s.Body.Hi && s.UnitHolding(min(at, s.Body.Hi-1)) != nil {
			entry.Label = s.UnitHolding(min(at, s.Body.Hi-1)).FullLabel()
		}
	}
	return entry
}

// inReportOrder sorts sections by the base's outline, then the candidate's.
func inReportOrder(sections []*align.Section) []*align.Section {
	order := func(sec *align.Section, side int) int { return *cmp.Or(indexOf(sec, side), new(math.MaxInt32)) }
	return slices.SortedStableFunc(slices.Values(sections), func(a, b *align.Section) int {
		return cmp.Or(order(a, script.Base)-order(b, script.Base), order(a, script.Candidate)-order(b, script.Candidate), int(a.Kind)-int(b.Kind))
	})
}

func indexOf(sec *align.Section, side int) *int {
	switch {
	case sec.Clauses == [2]*align.Clause{}:
		return new(0)
	case sec.Clauses[side] == nil:
		return nil
	}
	return new(sec.Clauses[side].Index)
}

func (c *composer) section(sec *align.Section, moved map[*judge.Finding]bool) script.Section {
	out := script.Section{Index: [2]*int{indexOf(sec, script.Base), indexOf(sec, script.Candidate)}, Lone: loneClass(sec)}
	out.Title, out.Titles = c.titles(sec)
	if sec.Moved() {
		c.last++
		out.Move, c.moves[sec] = c.last, c.last
	}
	findings := slices.Concat(each.Map(sec.Passages, func(p *align.Passage) []*judge.Finding { return c.judgement.Findings[p.Index] })...)
	out.Whole = out.Lone != "" && !slices.ContainsFunc(findings, func(f *judge.Finding) bool { return f.Passage.Only == nil })
	for i, f := range findings {
		if change := c.change(f, moved[f]); out.Whole && i > 0 {
			join(&out.Changes[0], change)
		} else {
			c.last++
			change.Number = c.last
			out.Changes = append(out.Changes, change)
		}
		c.numbers[f] = c.last
	}
	for _, s := range c.Sides() {
		if out.Class() != api.Clean && out.Index[s.Index] != nil {
			out.Text[s.Index] = c.sectionText(s, sec)
		}
	}
	return out
}

// loneClass is Added or Removed for a clause that one side lacks. A document without headings, whose words the other side has under some, is neither.
func loneClass(sec *align.Section) api.Class {
	switch lone := cmp.Or(sec.Clauses[:]...); {
	case lone == nil || lone.Paired() || lone.Line == nil && slices.ContainsFunc(sec.Passages, func(p *align.Passage) bool { return p.Only == nil }):
		return ""
	case sec.Clauses[script.Candidate] == nil:
		return api.Removed
	}
	return api.Added
}

// titles gives the section's title for the report, and its titles without their numbers, the base's first.
func (c *composer) titles(sec *align.Section) (shown string, bare []string) {
	for _, s := range c.Sides() {
		if cl := sec.Clauses[s.Index]; cl != nil {
			numbered, plain := c.title(s, cl)
			shown, bare = cmp.Or(shown, numbered), append(bare, plain)
		}
	}
	if bare == nil {
		shown = map[document.FlowKind]string{document.Body: "Preamble", document.Header: "Header", document.Footer: "Footer"}[sec.Kind]
		bare = []string{shown}
	}
	return shown, bare
}
