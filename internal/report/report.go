// Package report turns a Script into what callers get: the verdict, the counts and the list of differences.
package report

import (
	"fmt"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/redline"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

// Options tune the verdict and the size of the report.
type Options struct {
	Strict, StrictCosmetic bool
	// EditsOnly cuts each difference's two texts down to the changed sentences.
	EditsOnly bool
	// MaxDifferences keeps only so many differences, the gravest. 0 keeps all.
	MaxDifferences int
}

// Result is a finished comparison, as the renderers read it.
type Result struct {
	// Report lacks what only the caller knows of each side: path, format, lossiness and digest.
	Report api.Report
	// Redline is the script's merged text, with the classes and numbers of the uncut report's changes.
	Redline redline.Document
	Script  script.Script
	// Request is what was asked, for a rendering that is kept as a record.
	Request api.DocumentsRequest
	Pages   Pages
	// Word is the redline in a side's own Word file, if that was asked for and there is one.
	Word []byte
}

// New reports on a script.
func New(s script.Script, options Options) *Result {
	r := api.Report{Base: describe(s.Sides[script.Base]), Candidate: describe(s.Sides[script.Candidate])}
	sections := each.Map(each.Filter(s.Sections, func(sec script.Section) bool { return sec.Class() != api.Clean }), withoutLesserChanges)
	sections = sureFirst(sections)
	r.Warnings = append(append([]string{}, s.Warnings...), warnings(sections)...)
	r.Summary = api.Summary{
		ClausesTotal:       max(r.Base.ClausesTotal, r.Candidate.ClausesTotal),
		Renumbered:         append([]api.Renumbered{}, s.Renumbered...),
		Accepted:           append([]api.Accepted{}, s.Accepted...),
		Filled:             append([]api.Fill{}, s.Filled...),
		Unverified:         len(r.Base.Unverified) + len(r.Candidate.Unverified),
		SuppressedByFilter: len(s.Suppressed),
		Suppressed: each.Map(s.Suppressed, func(sec script.Section) api.Suppressed {
			return api.Suppressed{ClauseTitle: sec.Title, Class: sec.Class()}
		}),
	}
	for _, sec := range sections {
		count(&r.Summary, sec.Class())
		blocking := len(each.Filter(sec.Changes, func(c script.Change) bool { return options.blocks(c.Class) }))
		r.Summary.Edits += blocking
		r.Summary.ClausesBlocking += min(1, blocking)
	}
	describeTurn(&r, s, options)
	unverified := r.Summary.Unverified > 0
	if unverified {
		count(&r.Summary, api.Substantive)
	}
	r.ExitClass, r.ExitCode = verdict(r.Summary, options)
	r.OK = r.ExitCode == 0

	marked := numbered(s.Merged, sections)
	r.Differences = each.Map(cut(sections, unverified, &r, options), func(sec script.Section) api.Difference { return difference(sec, options) })
	if unverified {
		r.Differences = append(r.Differences, unverifiedDifference(r.Base, r.Candidate))
	}
	return &Result{Report: r, Redline: marked, Script: s}
}

func (o Options) blocks(class api.Class) bool {
	return class == api.Substantive || o.Strict && class == api.Typographic || o.StrictCosmetic && class == api.Cosmetic
}

// withoutLesserChanges leaves out the cosmetic changes of a section that has graver ones, which they would only bury.
func withoutLesserChanges(sec script.Section) script.Section {
	if sec.Class().Gravity() > api.Cosmetic.Gravity() {
		sec.Changes = each.Filter(sec.Changes, func(c script.Change) bool { return c.Class != api.Cosmetic })
	}
	return sec
}

// sureFirst puts the changes that may be misreadings last in their section, and the sections that have no others last of all.
func sureFirst(sections []script.Section) []script.Section {
	isDoubtful := func(c script.Change) bool { return c.Doubtful }
	var sure, doubtful []script.Section
	for _, sec := range sections {
		if slices.ContainsFunc(sec.Changes, isDoubtful) {
			sec.Changes = append(slices.DeleteFunc(slices.Clone(sec.Changes), isDoubtful), each.Filter(sec.Changes, isDoubtful)...)
		}
		if len(sec.Changes) > 0 && sec.Changes[0].Doubtful {
			doubtful = append(doubtful, sec)
		} else {
			sure = append(sure, sec)
		}
	}
	return append(sure, doubtful...)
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

func verdict(summary api.Summary, options Options) (class api.Class, exitCode int) {
	switch counts := summary.Differences; {
	case counts.Substantive+counts.Added+counts.Removed > 0, options.Strict && counts.Typographic > 0, options.StrictCosmetic && counts.Cosmetic > 0:
		return api.Substantive, 2
	case len(summary.Filled) > 0:
		return api.Filled, 5
	case counts.Typographic > 0:
		return api.Typographic, 3
	case counts.Cosmetic > 0:
		return api.Cosmetic, 3
	case counts.Moved > 0:
		return api.Moved, 4
	}
	return api.Clean, 0
}

func describe(s script.Side) api.Side {
	return api.Side{
		ClausesTotal: s.Clauses, DetectionTier: s.Tier, SetAside: tally(s.SetAside), Unverified: s.Unverified, Comments: s.Comments,
		TrackChanges: each.Map(s.Document.Revisions, func(r document.Revision) api.TrackedChange {
			change := api.TrackedChange{Op: "del", Text: r.Text, Author: r.Author, Date: r.Date}
			if r.Inserted {
				change.Op = "ins"
			}
			return change
		}),
	}
}

// tally lists what was set aside, with repeats counted.
func tally(asides []document.SetAside) []api.SetAside {
	entries, index := []api.SetAside{}, map[document.SetAside]int{}
	for _, aside := range asides {
		at, seen := index[aside]
		if !seen {
			at, index[aside] = len(entries), len(entries)
			entries = append(entries, api.SetAside{Rule: aside.Rule, Text: aside.Text})
		}
		entries[at].Count++
	}
	return entries
}

func warnings(sections []script.Section) (list []string) {
	refreshed := false
	for _, sec := range sections {
		if sec.Move != 0 && sec.Class() != api.Moved {
			list = append(list, fmt.Sprintf("clause %q also moved, from place %d to %d", wording.Shorten(sec.Title, 100), *sec.Index[script.Base], *sec.Index[script.Candidate]))
		}
		refreshed = refreshed || slices.ContainsFunc(sec.Changes, func(c script.Change) bool { return c.Refreshed })
	}
	if refreshed {
		list = append(list, "an edit is in a field, such as today's date, that is computed anew on export")
	}
	return list
}

func difference(sec script.Section, options Options) api.Difference {
	d := api.Difference{
		Class: sec.Class(), ClauseTitle: sec.Title, ClauseIndexBase: sec.Index[script.Base], ClauseIndexCandidate: sec.Index[script.Candidate],
		Edits: each.Map(sec.Changes, func(c script.Change) api.Edit { return c.Edit }),
	}
	for side, text := range []**string{&d.Base, &d.Candidate} {
		switch {
		case sec.Index[side] == nil:
		case options.EditsOnly:
			*text = new(changedSentences(sec, side))
		default:
			*text = new(sec.Text[side])
		}
	}
	return d
}

func unverifiedDifference(base, candidate api.Side) api.Difference {
	reasons := func(side api.Side) *string {
		if len(side.Unverified) == 0 {
			return nil
		}
		return new(strings.Join(slices.Compact(each.Map(side.Unverified, func(u api.Unverified) string { return u.Reason })), "\n"))
	}
	return api.Difference{Class: api.Substantive, ClauseTitle: "Unverified", Base: reasons(base), Candidate: reasons(candidate), Edits: []api.Edit{}}
}

// numbered gives each run of the merged text the class of its change and its number in the report.
// What was filtered out or accepted has neither.
func numbered(merged redline.Document, sections []script.Section) redline.Document {
	listed, last := map[int]redline.Run{}, 0
	for _, sec := range sections {
		if len(sec.Changes) == 0 {
			last++
			listed[sec.Move] = redline.Run{Class: api.Moved, Change: last}
		}
		for i, change := range sec.Changes {
			last++
			if listed[change.Number] = (redline.Run{Class: change.Class, Change: last}); sec.Whole {
				listed[change.Number] = redline.Run{Class: sec.Lone, Change: last}
			}
			if i == 0 && sec.Move != 0 {
				listed[sec.Move] = listed[change.Number]
			}
		}
	}
	return redline.Document{Paragraphs: each.Map(merged.Paragraphs, func(p redline.Paragraph) redline.Paragraph {
		p.Runs = each.Map(p.Runs, func(run redline.Run) redline.Run {
			if run.Class, run.Change = listed[run.Change].Class, listed[run.Change].Change; run.Class == "" && run.Op != redline.Kept {
				run.Class = api.Clean
			}
			return run
		})
		return p
	})}
}
