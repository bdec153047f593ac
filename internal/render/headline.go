package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chirograph/api"
)

// advice says what a verdict means for the person about to sign, and what to do next.
func advice(report *api.Report) string {
	meaning, next := meaningOf(report)
	if isFiltered(report) {
		next = "Compare without the filter before you sign."
	}
	if notices := qualifications(report); notices != nil {
		meaning = strings.Join(notices, " ") + " In the rest, " + strings.ToLower(meaning[:1]) + meaning[1:]
	}
	if report.Base.SHA256 != "" && report.Base.SHA256 == report.Candidate.SHA256 {
		meaning += " The two files are identical, byte for byte: check that you gave the right ones."
	}
	if len(report.Summary.Untracked) > 0 && report.ExitClass != api.Substantive {
		next = "Look over each before you accept or reject what was tracked."
	}
	return turnNotice(report) + meaning + " " + next
}

func meaningOf(report *api.Report) (meaning, next string) {
	summary, looks := &report.Summary, looks(report)
	changes := counted(summary.Edits, "change") + " in " + counted(summary.ClausesBlocking, "clause")
	needALook := counted(looks, "thing") + " need a look"
	if looks == 1 {
		needALook = "1 thing needs a look"
	}
	refusal, permission := "Do not sign", "You can sign"
	if len(summary.Filled) > 0 {
		refusal = "Do not rely on this copy"
	}
	if slices.ContainsFunc(report.Warnings, func(warning string) bool { return !strings.HasSuffix(warning, api.InferredLayout) }) {
		permission = "Read the warnings before you sign"
	}
	switch class := report.ExitClass; {
	case class == api.Clean:
		return "The wording is the same.", permission + "."
	case class == api.Moved:
		return "The wording is the same, but clauses have changed places.", "Check that the new order suits you before you sign."
	case class == api.Cosmetic:
		return "Only spacing, quotes, dashes or emphasis differ.", permission + "."
	case class == api.Typographic:
		return "Only typography differs, such as capitals or the way a number is written.", "Look over each change before you sign."
	case class == api.Filled:
		return "The wording is the same, with " + counted(len(summary.Filled), "value") + " filled in.", "Check each value" + andLesserChanges(summary.Differences) + "."
	case wordingChanged(report) && looks > 0:
		return "The wording has changed: " + changes + ". " + needALook + " too.", refusal + " without review."
	case wordingChanged(report):
		return "The wording has changed: " + changes + ".", refusal + " without review."
	case looks > 0 && summary.Edits > 0:
		return "Presentation differs, which strict mode does not allow: " + changes + ". " + needALook + " too.", refusal + " without review."
	case looks > 0:
		return "The wording is the same as far as it could be read, but " + needALook + ".", refusal + " until you have checked by eye."
	}
	return "Only presentation differs, which strict mode does not allow: " + changes + ".", "Ask for a corrected copy, or compare without strict mode."
}

func andLesserChanges(counts api.ClassCounts) string {
	if counts.Typographic+counts.Cosmetic+counts.Moved == 0 {
		return ""
	}
	return ", and the differences in presentation or order"
}

// looks counts what a person must check by eye.
func looks(report *api.Report) int { return report.Summary.Unverified }

// rewordedClauses leaves out the one substantive difference that stands for all that is unverified.
func rewordedClauses(report *api.Report) int {
	return report.Summary.Differences.Substantive - min(1, looks(report))
}

func wordingChanged(report *api.Report) bool {
	counts := report.Summary.Differences
	return rewordedClauses(report)+counts.Added+counts.Removed > 0
}

// strictnessBlocks says whether the only edits that block are those of presentation.
func strictnessBlocks(report *api.Report) bool {
	return report.Summary.Edits > 0 && !wordingChanged(report)
}

// isFiltered says whether the verdict might be graver without a filter.
func isFiltered(report *api.Report) bool {
	return report.Summary.SuppressedByFilter > 0 && !wordingChanged(report)
}

// isAccepted says whether the verdict might be graver if nothing had been accepted.
func isAccepted(report *api.Report) bool {
	return len(report.Summary.Accepted) > 0 && !wordingChanged(report)
}

// qualifications say what the caller did that may have made the verdict milder.
func qualifications(report *api.Report) (notices []string) {
	if isFiltered(report) {
		notices = append(notices, "A filter left out "+counted(report.Summary.SuppressedByFilter, "changed clause")+".")
	}
	if isAccepted(report) {
		notices = append(notices, "You accepted "+counted(len(report.Summary.Accepted), "finding")+".")
	}
	return notices
}

// standing is the verdict in a word: its class, unless a filter or an acceptance is why it does not block.
func standing(report *api.Report) string {
	switch {
	case report.ExitClass == api.Substantive:
	case len(report.Summary.Untracked) > 0 && report.ExitClass == api.Clean:
		return "untracked"
	case isFiltered(report):
		return "filtered"
	case isAccepted(report) && report.ExitClass == api.Clean:
		return "accepted"
	}
	return string(report.ExitClass)
}

// tally counts what was found, the gravest first.
func tally(report *api.Report) string {
	type entry struct {
		count int
		name  string
	}
	summary, counts := &report.Summary, report.Summary.Differences
	var parts []string
	for _, e := range slices.DeleteFunc([]entry{
		{rewordedClauses(report), "substantive"},
		{counts.Added, "added"},
		{counts.Removed, "removed"},
		{looks(report), "to look at"},
		{len(summary.Filled), "filled in"},
		{counts.Typographic, "typographic"},
		{counts.Cosmetic, "cosmetic"},
		{counts.Moved, "moved"},
		{len(summary.Accepted), "accepted"},
		{summary.SuppressedByFilter, "left out by a filter"},
	}, func(e entry) bool { return e.count <= 0 }) {
		parts = append(parts, fmt.Sprintf("%d %s", e.count, e.name))
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}
