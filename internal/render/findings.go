package render

import (
	"cmp"
	"fmt"

	"chirograph/api"
	"chirograph/internal/each"
)

// finding is a line of one of the lists beside the differences. Its ID is empty if it cannot be accepted.
type finding struct {
	ID, Text string
	// Excerpt and Edit, which follows Text, are set for HTML only.
	Edit    *htmlEntry
	Excerpt *htmlExcerpt
}

// String is the line as text and SARIF show it.
func (f finding) String() string { return withID(f.Text, f.ID) }

func withID(text, id string) string {
	if id == "" {
		return text
	}
	return text + " · id " + id
}

// unverified lists what could not be read on either side.
func unverified(report *api.Report) (list []finding) {
	for _, side := range sides(report) {
		for _, entry := range side.Unverified {
			list = append(list, unverifiedFinding(side.role, &entry))
		}
	}
	return list
}

// standsForUnverified picks the one difference that is in neither document, and only repeats what the sides list as unverified.
func standsForUnverified(report *api.Report, difference *api.Difference) bool {
	return looks(report) > 0 && difference.ClauseIndexBase == nil && difference.ClauseIndexCandidate == nil
}

func unverifiedFinding(role string, entry *api.Unverified) finding {
	if entry.Label != "" {
		role += ", " + entry.Label
	}
	if entry.Page != nil {
		role += fmt.Sprintf(", page %d", *entry.Page)
	}
	return finding{ID: entry.ID, Text: role + ": " + entry.Reason}
}

// fillValue is what stands on a blank, in words.
func fillValue(fill api.Fill) string {
	if fill.Value == nil {
		return "(a picture or ink)"
	}
	return *fill.Value
}

func fillFinding(fill api.Fill) finding {
	text := fill.Caption + ": " + fillValue(fill)
	if fill.Page != nil {
		text += fmt.Sprintf(" · page %d", *fill.Page)
	}
	return finding{ID: fill.ID, Text: text}
}

func accepted(report *api.Report) []finding {
	return each.Map(report.Summary.Accepted, func(entry api.Accepted) finding {
		switch {
		case entry.Edit != nil:
			edit := *entry.Edit
			edit.Base, edit.Candidate = excerpt(edit.Base), excerpt(edit.Candidate)
			return finding{ID: entry.ID, Text: entry.ClauseTitle + ": " + markedEdit(&edit, unpainted)}
		case entry.Fill != nil:
			return fillFinding(*entry.Fill)
		}
		return unverifiedFinding(entry.Side, entry.Unverified)
	})
}

func suppressed(report *api.Report) []finding {
	return each.Map(report.Summary.Suppressed, func(entry api.Suppressed) finding {
		return finding{Text: fmt.Sprintf("%s (%s)", entry.ClauseTitle, entry.Class)}
	})
}

// signatures says what the digests of each digital signature show.
func signatures(report *api.Report) (list []finding) {
	for _, side := range sides(report) {
		for _, signature := range side.Signatures {
			state := "intact, and covers the whole file"
			switch {
			case !signature.Intact:
				state = "NOT INTACT"
			case !signature.CoversWholeFile:
				state = "intact, but the file was added to afterwards"
			}
			text := fmt.Sprintf("%s: %s, %s: %s", side.role, cmp.Or(signature.Signer, "unnamed"), cmp.Or(signature.Time, "undated"), state)
			list = append(list, finding{Text: text})
		}
	}
	return list
}
