package compare

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
)

func (c *comparison) report(options Options) api.Report {
	report := api.Report{Base: c.describe(c.base), Candidate: c.describe(c.candidate)}
	c.comparePictures(&report)

	differing := c.differing()
	kept := c.applyFilters(differing, options)
	var findings []*finding
	for _, sec := range kept {
		findings = append(findings, sec.findings...)
	}
	c.markMoves(findings)
	c.numberChanges(kept)
	c.warnOfMovesAndFields(kept)

	summary := &report.Summary
	summary.ClausesTotal = max(report.Base.ClausesTotal, report.Candidate.ClausesTotal)
	summary.SuppressedByFilter = len(differing) - len(kept)
	summary.Renumbered = c.renumbered()
	unverified := len(report.Base.Unverified)+len(report.Candidate.Unverified) > 0
	for _, sec := range kept {
		count(summary, sec.class)
	}
	if unverified {
		count(summary, api.Substantive)
	}
	report.ExitClass, report.ExitCode = verdict(summary.Differences, options)
	report.OK = report.ExitCode == 0

	report.Differences = mapped(c.cut(kept, unverified, &report, options), func(sec *section) api.Difference { return c.difference(sec, options) })
	if unverified {
		report.Differences = append(report.Differences, unverifiedDifference(report.Base, report.Candidate))
	}
	report.Warnings = append([]string{}, c.warnings...)
	return report
}

func count(summary *api.Summary, class api.Class) {
	counts := &summary.Differences
	*map[api.Class]*int{
		api.Cosmetic: &counts.Cosmetic, api.Typographic: &counts.Typographic, api.Substantive: &counts.Substantive,
		api.Added: &counts.Added, api.Removed: &counts.Removed, api.Moved: &counts.Moved,
	}[class]++
	summary.ClausesChanged = counts.Cosmetic + counts.Typographic + counts.Substantive
	summary.ClausesAdded, summary.ClausesRemoved, summary.ClausesMoved = counts.Added, counts.Removed, counts.Moved
}

func verdict(counts api.ClassCounts, options Options) (class api.Class, exitCode int) {
	switch {
	case counts.Substantive+counts.Added+counts.Removed > 0, options.Strict && counts.Typographic > 0, options.StrictCosmetic && counts.Cosmetic > 0:
		return api.Substantive, 2
	case counts.Typographic > 0:
		return api.Typographic, 3
	case counts.Cosmetic > 0:
		return api.Cosmetic, 3
	case counts.Moved > 0:
		return api.Moved, 4
	}
	return api.Clean, 0
}

func (c *comparison) describe(s *side) api.Side {
	for _, warning := range s.doc.Warnings {
		c.warn("the %s %s", s.name(), warning)
	}
	if n := len(s.doc.Revisions); n > 0 {
		c.warn("the %s has %s, read as accepted", s.name(), plural(n, "pending tracked change"))
	}
	return api.Side{
		ClausesTotal:  len(s.clauses),
		DetectionTier: s.tier,
		SetAside:      tally(slices.Concat(s.flowAsides(), s.asides)),
		TrackChanges: mapped(s.doc.Revisions, func(r document.Revision) api.TrackedChange {
			change := api.TrackedChange{Op: "del", Text: r.Text, Author: r.Author, Date: r.Date}
			if r.Inserted {
				change.Op = "ins"
			}
			return change
		}),
		Unverified: mapped(s.doc.Unverified, func(u document.Unverified) api.Unverified {
			return api.Unverified{Page: pageOrNil(u.Page), Reason: u.Reason}
		}),
	}
}

// comparePictures can only tell whether pictures are the same files, and only where both formats keep them as files.
func (c *comparison) comparePictures(report *api.Report) {
	byDigest := c.base.doc.Traits.StoresPictures && c.candidate.doc.Traits.StoresPictures
	for s, described := range map[*side]*api.Side{c.base: &report.Base, c.candidate: &report.Candidate} {
		theirs := map[string]int{}
		for _, picture := range s.other.doc.Pictures {
			theirs[picture.Digest]++
		}
		lone := 0
		for _, picture := range s.doc.Pictures {
			if theirs[picture.Digest]--; !byDigest || theirs[picture.Digest] < 0 {
				lone++
			}
		}
		if lone > 0 && byDigest {
			reason := "the " + s.name() + " has " + plural(lone, "picture") + " that the " + s.other.name() + " lacks"
			described.Unverified = append(described.Unverified, api.Unverified{Reason: reason})
		} else if lone > 0 {
			described.SetAside = append(described.SetAside, api.SetAside{Rule: "picture", Count: lone})
		}
	}
	for _, s := range c.sides() {
		if n := len(s.doc.Pictures); n > 0 && !byDigest {
			c.warn("the %s has %s, not compared", s.name(), plural(n, "picture"))
		}
	}
}

func unverifiedDifference(base, candidate api.Side) api.Difference {
	reasons := func(side api.Side) *string {
		if len(side.Unverified) == 0 {
			return nil
		}
		return new(strings.Join(slices.Compact(mapped(side.Unverified, func(u api.Unverified) string { return u.Reason })), "\n"))
	}
	return api.Difference{Class: api.Substantive, ClauseTitle: "Unverified", Base: reasons(base), Candidate: reasons(candidate), Edits: []api.Edit{}}
}

func (c *comparison) numberChanges(kept []*section) {
	change := 0
	for _, sec := range kept {
		if sec.isWhole() || len(sec.findings) == 0 {
			change++
			sec.change = change
		}
		for _, f := range sec.findings {
			if f.change = sec.change; f.change == 0 {
				change++
				f.change = change
			}
		}
	}
}

// isWhole reports whether the section is a clause that only one side has, with nothing else to report.
func (sec *section) isWhole() bool {
	return (sec.class == api.Added || sec.class == api.Removed) && !slices.ContainsFunc(sec.findings, func(f *finding) bool { return f.passage.only == nil })
}

func (c *comparison) warnOfMovesAndFields(kept []*section) {
	refreshed := false
	for _, sec := range kept {
		if sec.moved() && sec.class != api.Moved {
			title, _ := c.titles(sec)
			c.warn("clause %q also moved, from place %d to %d", shorten(title, 100), sec.clauses[0].index, sec.clauses[1].index)
		}
		for _, f := range sec.findings {
			for _, s := range c.sides() {
				refreshed = refreshed || s.anyToken(f.on(s), func(s *side, at int) bool { return s.tokens[at].marks&document.Refreshed != 0 })
			}
		}
	}
	if refreshed {
		c.warn("an edit is in a field, such as today's date, that is computed anew on export")
	}
}

func (c *comparison) difference(sec *section, options Options) api.Difference {
	d := api.Difference{Class: sec.class, ClauseIndexBase: sec.index(0), ClauseIndexCandidate: sec.index(1), Edits: mapped(sec.findings, c.edit)}
	d.ClauseTitle, _ = c.titles(sec)
	if sec.isWhole() {
		d.Edits = []api.Edit{joinEdits(d.Edits)}
	}
	for i, text := range []**string{&d.Base, &d.Candidate} {
		switch s := c.sides()[i]; {
		case sec.index(i) == nil:
		case options.EditsOnly:
			*text = new(c.changedSentences(s, sec))
		case sec.kind != document.Body:
			*text = new(strings.Join(mapped(filter(s.flows, func(f *flow) bool { return f.Kind == sec.kind && !f.repeat }), s.marginText), "\n"))
		default:
			*text = new(c.clauseText(s, sec.clauses[i]))
		}
	}
	return d
}

// joinEdits makes one edit of a clause and its notes.
func joinEdits(edits []api.Edit) api.Edit {
	join := func(text func(api.Edit) string) string {
		return strings.TrimSpace(strings.Join(mapped(edits, text), " "))
	}
	whole := edits[0]
	whole.Base, whole.Candidate = join(func(e api.Edit) string { return e.Base }), join(func(e api.Edit) string { return e.Candidate })
	if whole.Kind != api.KindMoved {
		whole.Kind = api.KindWording
	}
	return whole
}

func (c *comparison) edit(f *finding) api.Edit {
	e := api.Edit{Op: api.OpReplace, Kind: c.kindOf(f), Base: c.display(c.base, f.base), Candidate: c.display(c.candidate, f.candidate)}
	if f.texts != nil {
		e.Base, e.Candidate = f.texts[0], f.texts[1]
	}
	shown := c.base
	switch {
	case e.Base == "":
		e.Op, shown = api.OpInsert, c.candidate
	case e.Candidate == "":
		e.Op = api.OpDelete
	}
	e.Before, e.After = c.context(shown, f.on(shown), f.passage.on(shown))
	e.Label = c.labelOf(shown, f)
	e.PageBase, e.PageCandidate = c.base.pageOf(f), c.candidate.pageOf(f)
	return e
}

// labelOf gives the finest number that a finding lies under, from the other side if this one has none.
func (c *comparison) labelOf(s *side, f *finding) string {
	if isMarginPassage(f.passage) {
		return ""
	}
	labelOn := func(s *side) string {
		at := s.tokenOf(f)
		if own := f.passage.flowOn(s); own != nil {
			s, at = s.surerAnchor(own)
			at--
		}
		if u := s.unitHolding(min(at, s.body.hi-1)); u != nil && f.passage.only != s.other {
			return u.fullLabel()
		}
		return ""
	}
	return cmp.Or(labelOn(s), labelOn(s.other))
}

func (p *passage) flowOn(s *side) *flow {
	if s.isBase {
		return p.flows[0]
	}
	return p.flows[1]
}

// tokenOf gives a finding's first token or, where it has none on this side, the one that it is next to.
func (s *side) tokenOf(f *finding) int {
	own := f.on(s)
	joinsPrevious := !s.other.startsParagraph(f.on(s.other).lo) || own.lo >= f.passage.on(s).hi
	if own.empty() && own.lo > 0 && joinsPrevious && (f.texts == nil || s.startsParagraph(own.lo) && f.kind == "") {
		return own.lo - 1
	}
	return min(own.lo, len(s.tokens)-1)
}

func (s *side) pageOf(f *finding) *int {
	if len(s.tokens) == 0 {
		return nil
	}
	return pageOrNil(s.lineOf(s.tokenOf(f)).Page)
}

func pageOrNil(page int) *int {
	if page == 0 {
		return nil
	}
	return &page
}
