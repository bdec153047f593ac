package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"chirograph/api"
	"chirograph/internal/each"
)

// style is an ANSI graphic rendition.
type style string

const (
	bold       style = "1"
	dim        style = "2"
	red        style = "31"
	green      style = "32"
	boldRed    style = "1;31"
	boldGreen  style = "1;32"
	boldYellow style = "1;33"
)

func classStyle(class api.Class) style {
	switch class {
	case api.Clean:
		return boldGreen
	case api.Moved, api.Cosmetic, api.Typographic, api.Filled:
		return boldYellow
	default:
		return boldRed
	}
}

type textWriter struct {
	out     *bufio.Writer
	options Options
}

func writeText(w io.Writer, report *api.Report, options Options) error {
	t := textWriter{bufio.NewWriter(w), options}
	t.verdict(report)
	t.untracked(report.Summary.Untracked)
	for _, difference := range gravestFirst(report) {
		if !standsForUnverified(report, difference.Difference) {
			t.difference(difference.Difference)
		}
	}
	t.list("unverified:", unverified(report))
	t.list("filled:", each.Map(report.Summary.Filled, fillFinding))
	t.list("comments:", comments(report))
	t.list("digital signatures:", signatures(report))
	t.list("accepted:", accepted(report))
	t.list("left out by a filter:", suppressed(report))
	t.list("warnings:", each.Map(report.Warnings, func(warning string) finding { return finding{Text: warning} }))
	return t.out.Flush()
}

// line indents each line of a text, so that a document's words never pass for the report's own.
func (t textWriter) line(indent, text string) {
	fmt.Fprintln(t.out, indent+strings.ReplaceAll(text, "\n", "\n"+indent))
}

func (t textWriter) paint(s style, text string) string {
	if !t.options.Colour {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func plain(text string) string { return Harmless(oneLine(text)) }

func verdictStyle(report *api.Report) style {
	if standing(report) != string(report.ExitClass) {
		return boldYellow
	}
	return classStyle(report.ExitClass)
}

func unpainted(_ style, text string) string { return text }

func (t textWriter) verdict(report *api.Report) {
	t.line("", t.paint(verdictStyle(report), "verdict: "+string(report.ExitClass)+".")+" "+advice(report))
	field := func(name, value string) { t.line("  ", t.paint(dim, fmt.Sprintf("%-12s", name+":"))+" "+plain(value)) }
	for _, side := range sides(report) {
		field(side.role, side.Path+" ("+describeSide(side.Side)+")")
	}
	field("differences", tally(report))
	if labels := renumbering(report.Summary); labels != "" {
		field("renumbered", labels)
	}
}

func (t textWriter) difference(difference *api.Difference) {
	class := t.paint(classStyle(difference.Class), "["+string(difference.Class)+"]")
	t.line("", "\n"+class+" "+t.paint(bold, plain(difference.ClauseTitle)))
	switch base, candidate := orEmpty(difference.Base), orEmpty(difference.Candidate); {
	case t.options.WholeClauses && base != candidate:
		t.version("- ", red, base)
		t.version("+ ", green, candidate)
	case len(difference.Edits) == 0:
		t.line("  ", Harmless(withoutEdits(difference)))
	default:
		for _, edit := range difference.Edits {
			t.line("  ", t.paint(dim, plain(withID(caption(difference.Class, &edit), edit.ID))))
			t.line("    ", markedEdit(&edit, t.paint))
		}
	}
}

func (t textWriter) version(sign string, s style, text string) {
	for line := range strings.Lines(text) {
		t.line("  ", t.paint(s, sign+Harmless(strings.TrimSuffix(line, "\n"))))
	}
}

// markedEdit shows an edit in its context, in the brackets of git's word diff. Words that read the same on both sides get [! !].
func markedEdit(edit *api.Edit, paint func(style, string) string) string {
	text := plain(leadIn(edit))
	if edit.Base == edit.Candidate {
		return text + paint(boldYellow, "[!"+plain(edit.Base)+"!]") + plain(edit.After)
	}
	if edit.Base != "" {
		text += paint(red, "[-"+Harmless(visible(edit.Base))+"-]")
	}
	if edit.Candidate != "" {
		text += paint(green, "{+"+Harmless(visible(edit.Candidate))+"+}")
	}
	return text + plain(edit.After)
}

func (t textWriter) list(heading string, items []finding) {
	if len(items) == 0 {
		return
	}
	t.line("", "\n"+t.paint(boldYellow, heading))
	for _, item := range items {
		t.line("  - ", plain(item.String()))
	}
}
