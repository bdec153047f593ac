package compare_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/compare"
	"chirograph/internal/document"
	"chirograph/internal/extract/text"
	reports "chirograph/internal/report"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func md(source string) *document.Document {
	return must(text.ReadMarkdown(context.Background(), []byte(source)))
}

func txt(source string) *document.Document {
	return must(text.ReadPlain(context.Background(), []byte(source)))
}

// word and pages sketch what the Word and PDF readers produce, a line to a line.
//
// A line may start with a flow (H1: F1: N1: B1:), then + (it continues), # (a heading) and <label>.
// Cells are parted by |. {x:text} marks text, {n:1} cites a note, and {@target:text} is a link.
// A line of === ends a page.
func word(sketch string) *document.Document {
	return sketched(sketch, document.Traits{Styled: true, Linked: true})
}

func pages(sketch string) *document.Document {
	return printed(sketched(sketch, document.Traits{LaidOut: true}))
}

// unruled is pages without rules round the cells, and so without any table that the reader saw.
func unruled(sketch string) *document.Document {
	doc := pages(sketch)
	for i := range doc.Lines {
		doc.Lines[i].Cell = document.Cell{}
	}
	return doc
}

// printed gives each word a box: a character is 5 points wide, a tab leads to the next hundred, and a line is 14 high.
// The sign ‸ is a gap that could be a space and was read as one, and ⁁ one that was not.
func printed(doc *document.Document) *document.Document {
	var tops map[document.FlowKind]float32
	for i := range doc.Lines {
		l, before := &doc.Lines[i], document.Line{}
		if i > 0 {
			before = doc.Lines[i-1]
		}
		for len(doc.Pages) < l.Page {
			doc.Pages = append(doc.Pages, document.Size{Width: 600, Height: 800})
			tops = map[document.FlowKind]float32{document.Header: 16, document.Body: 86, document.TextBox: 500, document.Note: 650, document.Footer: 746}
		}
		if l.Cell.Table == 0 || l.Cell.Table != before.Cell.Table || l.Cell.Row != before.Cell.Row || l.Page != before.Page {
			tops[l.Flow.Kind] += 14
		}
		top, left := tops[l.Flow.Kind], l.Box.Left+2
		if l.Size, l.Box = 10, (document.Box{Left: left, Top: top, Right: left, Bottom: top + 10}); l.Cell.Table != 0 {
			l.Cell.Bounds = document.Box{Left: l.Cell.Columns.Left, Top: top - 2, Right: l.Cell.Columns.Right, Bottom: top + 12}
		}
		text, undecided := "", false
		for _, r := range l.Text {
			startsSpan := slices.ContainsFunc(l.Spans, func(sp document.Span) bool {
				return sp.Marks&(document.Raised|document.Lowered|document.Hidden) != 0 && (sp.Start == len(text) || sp.End == len(text))
			}) || slices.ContainsFunc(l.Citations, func(c document.Citation) bool { return c.Offset == len(text) })
			switch n := len(l.Anchors); r {
			case '‸', '⁁':
				text, left, undecided = text+map[rune]string{'‸': " "}[r], left+1, true
				continue
			case '\t':
				left = float32(int(left)/100*100 + 100)
			case ' ':
				left += 3
			default:
				if n == 0 || int(l.Anchors[n-1].End) < len(text) || undecided || startsSpan {
					origin := document.Origin{Page: int32(l.Page), Box: document.Box{Left: left, Top: top, Bottom: top + 10}}
					l.Anchors = append(l.Anchors, document.Anchor{Start: int32(len(text)), Origin: origin, Undecided: undecided})
				}
				left += 5
				word := &l.Anchors[len(l.Anchors)-1]
				word.End, word.Box.Right, l.Box.Right = int32(len(text)+len(string(r))), left, left
			}
			text, undecided = text+string(r), false
		}
		l.Text = text
	}
	return doc
}

var (
	sketchLine  = regexp.MustCompile(`^(?:([HFNB])(\d):)?(\+)?(#*) ?(?:<(.*?)>)?(.*)$`)
	sketchMark  = regexp.MustCompile(`\{(@[^:]*|.):(.*?)\}`)
	sketchFlows = map[string]document.FlowKind{"H": document.Header, "F": document.Footer, "N": document.Note, "B": document.TextBox}
	sketchMarks = map[string]document.Mark{
		"b": document.Bold, "^": document.Raised, "_": document.Lowered, "~": document.Struck, "h": document.Hidden, "x": document.Clipped,
		"p": document.PageNumber, "C": document.Capitals, "r": document.Reference, "R": document.Running, "S": document.Spaced, "<": document.RightToLeft,
	}
)

func sketched(sketch string, traits document.Traits) *document.Document {
	doc := &document.Document{Traits: traits}
	page, table, row := 1, 0, 0
	for source := range strings.SplitSeq(sketch, "\n") {
		if source == "===" {
			page++
			continue
		}
		parts := sketchLine.FindStringSubmatch(source)
		id, _ := strconv.Atoi(parts[2])
		line := document.Line{Flow: document.Flow{Kind: sketchFlows[parts[1]], ID: id}, Continues: parts[3] != "", Heading: len(parts[4]), Label: parts[5]}
		width := float32(1)
		if traits.LaidOut {
			line.Page, line.Box, width = page, document.Box{Left: 72, Right: 500}, 100
		}
		cells := strings.Split(parts[6], "|")
		if row++; len(cells) == 1 {
			row = 0
		} else if row == 1 {
			table++
		}
		for column, cell := range cells {
			if len(cells) > 1 {
				line.Cell = document.Cell{Table: table, Row: row, Columns: document.Extent{Left: float32(column) * width, Right: float32(column+1) * width}}
				line.Box = document.Box{Left: line.Cell.Columns.Left, Right: line.Cell.Columns.Right}
			}
			if cell = strings.TrimSpace(cell); cell != "" {
				doc.Lines = append(doc.Lines, marked(line, cell))
			}
		}
	}
	return doc
}

func marked(line document.Line, source string) document.Line {
	for {
		at := sketchMark.FindStringSubmatchIndex(source)
		if at == nil {
			line.Text += source
			return line
		}
		line.Text += source[:at[0]]
		mark, inner := source[at[2]:at[3]], source[at[4]:at[5]]
		if source = source[at[1]:]; mark == "n" {
			line.Citations = append(line.Citations, document.Citation{Offset: len(line.Text), Note: must(strconv.Atoi(inner)), Marker: inner})
			continue
		}
		span := document.Span{Start: len(line.Text), End: len(line.Text) + len(inner), Marks: sketchMarks[mark]}
		if target, isLink := strings.CutPrefix(mark, "@"); isLink {
			span.Link = "https://" + target
		}
		line.Text, line.Spans = line.Text+inner, append(line.Spans, span)
	}
}

// options are a request's.
type options struct {
	Strict, StrictCosmetic, EditsOnly, Redline bool
	Executed                                   bool
	OnlyClauses, IgnoreClauses, Accept         []string
	MaxDifferences                             int
}

func result(t testing.TB, base, candidate *document.Document, o options) *reports.Result {
	t.Helper()
	run := compare.Documents
	if o.Executed {
		run = compare.Executed
	}
	changes, err := run(t.Context(), base, candidate, o.Redline)
	if err != nil {
		t.Fatal(err)
	}
	return reports.New(changes.Accept(o.Accept).Filter(o.OnlyClauses, o.IgnoreClauses),
		reports.Options{Strict: o.Strict, StrictCosmetic: o.StrictCosmetic, EditsOnly: o.EditsOnly, MaxDifferences: o.MaxDifferences})
}

func report(t testing.TB, base, candidate *document.Document, o ...options) api.Report {
	t.Helper()
	return result(t, base, candidate, append(o, options{})[0]).Report
}

// outline writes a report's differences as "class title: kind label base→candidate; …".
func outline(r api.Report) string {
	var lines []string
	for _, d := range r.Differences {
		var edits []string
		for _, e := range d.Edits {
			edits = append(edits, strings.Join(strings.Fields(fmt.Sprintf("%s %s %s→%s", e.Kind, e.Label, e.Base, e.Candidate)), " "))
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s: %s", d.Class, d.ClauseTitle, strings.Join(edits, "; "))))
	}
	return strings.Join(lines, "\n")
}
