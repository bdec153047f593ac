package render

import (
	"cmp"
	"fmt"
	"strings"

	"chirograph/api"
	"chirograph/internal/each"
)

// turnNotice opens the headline of a candidate with tracked changes, and is "" for any other.
func turnNotice(report *api.Report) string {
	turn := report.Summary.Turn
	if turn == nil {
		return ""
	}
	all := counted(turn.Tracked+turn.Untracked, "change")
	switch {
	case turn.Untracked == 1:
		return "1 of " + all + " was not tracked. "
	case turn.Untracked > 1:
		return fmt.Sprintf("%d of %s were not tracked. ", turn.Untracked, all)
	case looks(report) > 0:
		return "No untracked change is in what could be read. "
	}
	return "There is no untracked change. "
}

// untrackedCaption says where an untracked edit is, and what it is.
func untrackedCaption(edit api.Edit) string {
	if edit.ID == "" {
		return "the clause moved"
	}
	return caption(api.Substantive, &edit)
}

func untrackedFinding(edit api.Edit) finding {
	return finding{Text: untrackedCaption(edit) + ": " + markedEdit(&edit, unpainted)}
}

// Headline says what a verdict means, and what to do next.
func Headline(report *api.Report) string { return advice(report) }

// comments lists both sides' comments, each with its author and clause.
func comments(report *api.Report) (list []finding) {
	for _, side := range sides(report) {
		list = append(list, each.Map(side.Comments, func(c api.Comment) finding {
			text := strings.TrimSuffix(side.role+", "+c.Label, ", ") + ", " + cmp.Or(c.Author, "unnamed")
			if c.Quote != "" {
				text += ", on “" + c.Quote + "”"
			}
			return finding{Text: text + ": " + c.Text}
		})...)
	}
	return list
}

func (t textWriter) untracked(edits []api.Edit) {
	if len(edits) > 0 {
		t.line("", "\n"+t.paint(boldRed, "not tracked:"))
	}
	for _, edit := range edits {
		t.line("  ", t.paint(dim, plain(untrackedCaption(edit))))
		t.line("    ", markedEdit(&edit, t.paint))
	}
}

func newUntrackedEntry(edit api.Edit) htmlEntry {
	entry := newHTMLEntry(api.Substantive, &edit, changeFacts{})
	entry.Caption = untrackedCaption(edit)
	return entry
}
