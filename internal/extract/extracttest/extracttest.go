// Package extracttest helps to test readers: it writes a document in a short notation, and checks the model's rules.
package extracttest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"chirograph/api"
	"chirograph/internal/document"
)

// unnamedMarks are left out of descriptions.
const unnamedMarks = document.Painted | document.RightToLeft | document.PageCount

var (
	markNames = []string{"b", "i", "u", "caps", "sup", "sub", "struck", "hidden", "page", "ref", "refreshed", "running"}
	flowNames = []string{"body", "note", "box", "header", "footer"}
)

// Describe writes one line of text for each Line, then one for each other finding:
//
//	note1: h2 d1 T1.0.2-3 + [label] text with {b,i|marks}, {>target|links} and citations^(marker→note)
//
// T gives a cell's table, row and columns, and + says that the line continues a paragraph.
func Describe(doc *document.Document) string {
	var out []string
	for _, line := range doc.Lines {
		out = append(out, strings.TrimSpace(prefix(line)+markedText(line)))
	}
	for _, r := range doc.Revisions {
		out = append(out, fmt.Sprintf("%s by %q: %s", map[bool]string{true: "inserted", false: "deleted"}[r.Inserted], r.Author, r.Text))
	}
	for _, s := range doc.SetAside {
		out = append(out, "aside "+s.Rule+": "+s.Text)
	}
	if len(doc.Graphics) > 0 {
		out = append(out, fmt.Sprintf("pictures: %d", len(doc.Graphics)))
	}
	for _, u := range doc.Unverified {
		out = append(out, "unverified: "+u.Reason)
	}
	for _, warning := range doc.Warnings {
		out = append(out, "warning: "+warning)
	}
	return strings.Join(out, "\n")
}

func prefix(line document.Line) string {
	var out strings.Builder
	add := func(when bool, format string, args ...any) {
		if when {
			fmt.Fprintf(&out, format, args...)
		}
	}
	add(line.Flow.Kind != document.Body, "%s%d: ", flowNames[line.Flow.Kind], line.Flow.ID)
	add(line.Flow.Optional, "optional ")
	add(line.Contents, "contents ")
	add(line.Heading > 0, "h%d ", line.Heading)
	add(line.Depth > 0, "d%d ", line.Depth)
	add(line.Cell.Table > 0, "T%d.%d.%v", line.Cell.Table, line.Cell.Row, line.Cell.Columns.Left)
	add(line.Cell.Columns.Right > line.Cell.Columns.Left+1, "-%v", line.Cell.Columns.Right-1)
	add(line.Cell.Table > 0, " ")
	add(line.Continues, "+ ")
	add(line.Label != "", "[%s] ", line.Label)
	return out.String()
}

func markedText(line document.Line) string {
	inserts := make([]string, len(line.Text)+1)
	line.Spans = slices.DeleteFunc(slices.Clone(line.Spans), func(span document.Span) bool { return span.Marks&^unnamedMarks == 0 && span.Link == "" })
	for _, span := range line.Spans {
		inserts[span.End] = "}"
	}
	for _, c := range line.Citations {
		inserts[c.Offset] += fmt.Sprintf("^(%s→%d)", c.Marker, c.Note)
	}
	for _, span := range line.Spans {
		var names []string
		for bit, name := range markNames {
			if span.Marks&(1<<bit) != 0 {
				names = append(names, name)
			}
		}
		if span.Link != "" {
			names = append(names, ">"+span.Link)
		}
		inserts[span.Start] += "{" + strings.Join(names, ",") + "|"
	}
	var out strings.Builder
	for i, insert := range inserts {
		out.WriteString(insert)
		if i < len(line.Text) {
			out.WriteByte(line.Text[i])
		}
	}
	return out.String()
}

// Check fails the test if the document breaks a rule that the model states.
func Check(t testing.TB, doc *document.Document) {
	t.Helper()
	for _, line := range doc.Lines {
		if problem := problemWith(line, doc.Source); problem != "" {
			t.Fatalf("%s: %+v", problem, line)
		}
	}
}

func problemWith(line document.Line, source string) string {
	switch {
	case !utf8.ValidString(line.Text) || !utf8.ValidString(line.Label):
		return "not UTF-8"
	case strings.Contains(line.Text, "\n"):
		return "a break in a line"
	case strings.TrimSpace(line.Text) == "" && line.Label == "" && len(line.Citations) == 0:
		return "an empty line"
	case line.SourceStart > line.SourceEnd || source != "" && line.SourceEnd > len(source):
		return "bounds outside the source"
	}
	at := 0
	for _, span := range line.Spans {
		if span.Start < at || span.End <= span.Start || span.End > len(line.Text) || !utf8.ValidString(line.Text[span.Start:span.End]) {
			return "a misplaced span"
		}
		if span.Marks&^unnamedMarks >= 1<<len(markNames) {
			return "an unknown mark"
		}
		at = span.End
	}
	at = 0
	for _, c := range line.Citations {
		if c.Offset < at || c.Offset > len(line.Text) {
			return "a misplaced citation"
		}
		at = c.Offset
	}
	return ""
}

// Want fails the test unless reading succeeded and the document is described by want.
func Want(t testing.TB, doc *document.Document, err error, want string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	Check(t, doc)
	if got := Describe(doc); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

// WantError fails the test unless err has the code and its message holds the words.
func WantError(t testing.TB, err error, code api.Code, words string) {
	t.Helper()
	if failure, ok := errors.AsType[*api.Error](err); !ok || failure.Code != code || !strings.Contains(failure.Message, words) {
		t.Errorf("got error %v, want %s with %q", err, code, words)
	}
}
