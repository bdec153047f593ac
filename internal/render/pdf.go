package render

import (
	"cmp"
	"fmt"
	"strings"

	"chirograph/api"
	"chirograph/internal/annotate"
	"chirograph/internal/each"
	"chirograph/internal/report"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

var (
	markRed    = annotate.Colour{0.95, 0.15, 0.15}
	markAmber  = annotate.Colour{1, 0.65, 0}
	markBlue   = annotate.Colour{0.05, 0.35, 0.85}
	markViolet = annotate.Colour{0.6, 0.15, 0.75}
)

// PlanPDF says what to add to one side's own pages.
func PlanPDF(result *report.Result, side int, options Options) annotate.Plan {
	plan := annotate.Plan{Author: "Chirograph", Time: options.Time, Record: pdfRecord(result, side, options)}
	for _, f := range result.Findings(side) {
		mark := markOf(f)
		mark.ID, mark.Subject, mark.Text = f.ID, plain(mark.Subject), Harmless(mark.Text)+"\nid "+f.ID
		if f.Side != side || len(f.Places) == 0 {
			f.Places = []report.Place{{Page: 1}}
		}
		for _, place := range f.Places {
			placed := mark
			if placed.Page, placed.Quads = place.Page, place.Quads; place.Between {
				placed.Shape = annotate.Caret
			} else if place.Quads == nil {
				placed.Shape = annotate.Note
			}
			plan.Marks = append(plan.Marks, placed)
		}
	}
	return plan
}

func markOf(f report.Finding) annotate.Mark {
	switch {
	case f.Fill != nil:
		return annotate.Mark{Shape: annotate.Square, Colour: markBlue, Subject: "Filled in", Text: "Filled in. " + fillFinding(*f.Fill).Text}
	case f.Unverified != nil:
		return annotate.Mark{Shape: annotate.Square, Colour: markViolet, Subject: "Needs a look", Text: "Needs a look. " + unverifiedFinding(script.SideNames[f.Side], f.Unverified).Text}
	}
	mark := annotate.Mark{Shape: annotate.Highlight, Colour: markAmber, Subject: fmt.Sprintf("%s (%s)", f.Title, f.Class)}
	if f.Class == api.Substantive && !f.Edit.Doubtful {
		mark.Colour = markRed
	}
	versions := versionsOf(f.Edit, 2000)
	mark.Text = strings.Join([]string{versions[1-f.Side], versions[f.Side], caption(f.Class, f.Edit)}, "\n")
	return mark
}

// versionsOf says what the base has, and what the candidate has, in so many characters each.
func versionsOf(edit *api.Edit, most int) (versions [2]string) {
	for side, text := range []string{edit.Base, edit.Candidate} {
		if versions[side] = "The " + script.SideNames[side] + " has nothing here."; text != "" {
			versions[side] = "The " + script.SideNames[side] + " has “" + wording.Shorten(visible(text), most) + "”."
		}
	}
	return versions
}

func pdfRecord(result *report.Result, side int, options Options) (record []annotate.Paragraph) {
	report := &result.Report
	add := func(style annotate.Style, texts ...string) {
		for _, text := range texts {
			record = append(record, annotate.Paragraph{Style: style, Text: plain(text)})
		}
	}
	list := func(heading string, items []finding) {
		if len(items) > 0 {
			add(annotate.Heading, heading)
			add(annotate.Plain, each.Map(items, finding.String)...)
		}
	}
	add(annotate.Title, "Record of comparison")
	add(annotate.Heading, "Verdict: "+standing(report))
	add(annotate.Plain, advice(report), "Differences: "+tally(report)+".")
	for _, s := range sides(report) {
		add(annotate.Plain, "The "+s.role+": "+s.Path+" ("+describeSide(s.Side)+")")
		add(annotate.Detail, "SHA-256 "+s.SHA256)
	}
	add(annotate.Plain, circumstances(result, options)...)
	add(annotate.Plain, "The pages before this record are the "+script.SideNames[side]+"'s, with marks added. This file is not the original, and carries no digital signature.")
	if labels := renumbering(report.Summary); labels != "" {
		add(annotate.Plain, "Renumbered: "+labels)
	}
	list("Not tracked", each.Map(report.Summary.Untracked, untrackedFinding))
	for _, difference := range gravestFirst(report) {
		if standsForUnverified(report, difference.Difference) {
			continue
		}
		add(annotate.Heading, fmt.Sprintf("%s (%s)", difference.ClauseTitle, difference.Class))
		if len(difference.Edits) == 0 {
			add(annotate.Plain, excerpt(withoutEdits(difference.Difference)))
		}
		for _, edit := range difference.Edits {
			add(annotate.Plain, withID(caption(difference.Class, &edit), edit.ID))
			for i, text := range []string{edit.Base, edit.Candidate} {
				add(annotate.Detail, script.SideNames[i]+": "+leadIn(&edit)+"["+cmp.Or(wording.Shorten(visible(text), 600), " ")+"]"+edit.After)
			}
		}
	}
	list("Needs a look", unverified(report))
	list("Filled in", each.Map(report.Summary.Filled, fillFinding))
	list("Digital signatures of the originals", signatures(report))
	list("Accepted", accepted(report))
	list("Left out by a filter", suppressed(report))
	list("Warnings", each.Map(report.Warnings, func(warning string) finding { return finding{Text: warning} }))
	return record
}
