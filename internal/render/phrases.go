package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chirograph/api"
)

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// describeSide says what kind of document a side is.
func describeSide(side *api.Side) string {
	format := map[api.Format]string{api.FormatDOCX: "Word", api.FormatPDF: "PDF", api.FormatMarkdown: "Markdown"}[side.Format]
	return cmp.Or(format, string(side.Format)) + ", " + counted(side.ClausesTotal, "clause")
}

// whereabouts gives an edit's label, page and flow. The page is the candidate's, unless only the base has pages.
func whereabouts(edit *api.Edit) []string {
	var parts []string
	if edit.Label != "" {
		parts = append(parts, edit.Label)
	}
	switch {
	case edit.PageCandidate != nil:
		parts = append(parts, fmt.Sprintf("page %d", *edit.PageCandidate))
	case edit.PageBase != nil:
		parts = append(parts, fmt.Sprintf("base page %d", *edit.PageBase))
	}
	if edit.In != "" {
		parts = append(parts, "in a "+edit.In)
	}
	if edit.Tracked {
		parts = append(parts, strings.TrimSuffix("tracked by "+edit.Author, " by "))
	}
	return parts
}

// nature says what sort of edit it is, and explains those that cannot be seen by looking.
func nature(class api.Class, edit *api.Edit) string {
	switch {
	case edit.Doubtful:
		return "doubtful: the scan may be misread"
	case edit.Note != "" && edit.Kind == api.KindEmphasis:
		return edit.Note
	case edit.Note != "":
		plain := *edit
		plain.Note = ""
		return nature(class, &plain) + ": " + edit.Note
	case class == api.Cosmetic || class == api.Typographic:
		return presentation(class, edit)
	case edit.Kind == api.KindLookalike:
		letters := append(foreignLetters(edit.Candidate, edit.Base), foreignLetters(edit.Base, edit.Candidate)...)
		if len(letters) == 0 {
			return "look-alike characters"
		}
		return "look-alike characters: " + strings.Join(letters, ", ")
	case edit.Kind == api.KindReference && edit.Base == edit.Candidate:
		return "reference that now points elsewhere"
	case isLink(edit):
		return "link"
	case edit.Kind == api.KindModal:
		return "obligation"
	default:
		return strings.ReplaceAll(string(edit.Kind), "_", " ")
	}
}

func isLink(edit *api.Edit) bool {
	return edit.Kind == api.KindReference && strings.ContainsAny(edit.Base+edit.Candidate, "/@")
}

// leadIn is the context before an edit, less the end of the sentence before.
func leadIn(edit *api.Edit) string {
	if rest := strings.TrimLeft(edit.Before, ".,;:!?)”’"); strings.HasPrefix(rest, " ") {
		return rest[1:]
	}
	return edit.Before
}

// caption heads an edit: where it is and what it is.
func caption(class api.Class, edit *api.Edit) string {
	return strings.Join(append(whereabouts(edit), nature(class, edit)), " · ")
}

// withoutEdits describes a difference that has no edit to show.
func withoutEdits(difference *api.Difference) string {
	from, to := difference.ClauseIndexBase, difference.ClauseIndexCandidate
	switch {
	case difference.Class == api.Moved && from != nil && to != nil:
		return fmt.Sprintf("Moved from position %d to position %d.", *from, *to)
	default:
		return cmp.Or(orEmpty(difference.Candidate), orEmpty(difference.Base))
	}
}

func orEmpty(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}

// renumbering lists the first few units whose numbers changed.
func renumbering(summary api.Summary) string {
	const most = 8
	var parts []string
	for _, labels := range summary.Renumbered[:min(most, len(summary.Renumbered))] {
		parts = append(parts, labels.Base+" → "+labels.Candidate)
	}
	if rest := len(summary.Renumbered) - most; rest > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", rest))
	}
	return strings.Join(parts, ", ")
}

type namedSide struct {
	role string
	*api.Side
}

func sides(report *api.Report) [2]namedSide {
	return [2]namedSide{{"base", &report.Base}, {"candidate", &report.Candidate}}
}

// gravestFirst keeps the documents' order among differences of equal gravity.
func gravestFirst(report *api.Report) []numbered {
	differences := numberChanges(report)
	slices.SortStableFunc(differences, func(a, b numbered) int { return b.Class.Gravity() - a.Class.Gravity() })
	return differences
}

// excerpt shortens a long text to its start.
func excerpt(text string) string {
	const most = 160
	runes := []rune(text)
	if len(runes) <= most {
		return text
	}
	start := string(runes[:most])
	if space := strings.LastIndexByte(start, ' '); space > most/2 {
		start = start[:space]
	}
	return start + " …"
}
