package render

import (
	"iter"
	"slices"
	"unicode"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// maxDepth is the deepest indent; beyond it there would be no room left for text.
const maxDepth = 5

// layout arranges a redline's paragraphs as both the HTML and the Word rendering show them.
type layout struct {
	Header, Body, Notes, Footer []block
}

// block is a paragraph, or else a table whose rows all have the same number of cells.
type block struct {
	paragraph *redline.Paragraph
	rows      []row
}

type (
	row  []cell
	cell []*redline.Paragraph
)

func newLayout(paragraphs []redline.Paragraph) layout {
	var l layout
	sameTable := func(a, b *redline.Paragraph) bool {
		return a.Cell.Table != 0 && a.Cell.Table == b.Cell.Table && l.part(a.Flow) == l.part(b.Flow)
	}
	for group := range groups(paragraphs, sameTable) {
		part := l.part(group[0].Flow)
		if group[0].Cell.Table == 0 {
			*part = append(*part, block{paragraph: &group[0]})
		} else {
			*part = append(*part, block{rows: newRows(group)})
		}
	}
	return l
}

func (l *layout) part(flow document.FlowKind) *[]block {
	switch flow {
	case document.Header:
		return &l.Header
	case document.Footer:
		return &l.Footer
	case document.Note:
		return &l.Notes
	default:
		return &l.Body
	}
}

// groups splits items between each two neighbours that do not belong together.
func groups[T any](items []T, together func(a, b *T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		start := 0
		for end := 1; end <= len(items); end++ {
			if end < len(items) && together(&items[end-1], &items[end]) {
				continue
			}
			if !yield(items[start:end]) {
				return
			}
			start = end
		}
	}
}

// newRows never reorders text: a paragraph whose column lies behind it starts a new row.
func newRows(paragraphs []redline.Paragraph) []row {
	const maxColumns = 63 // Word opens no wider table.
	sameRow := func(a, b *redline.Paragraph) bool { return a.Cell.Row == b.Cell.Row && a.Cell.Column <= b.Cell.Column }
	var rows []row
	width := 0
	for group := range groups(paragraphs, sameRow) {
		cells := make(row, min(group[len(group)-1].Cell.Column+1, maxColumns))
		for i := range group {
			column := min(group[i].Cell.Column, maxColumns-1)
			cells[column] = append(cells[column], &group[i])
		}
		rows, width = append(rows, cells), max(width, len(cells))
	}
	for i, cells := range rows {
		rows[i] = append(cells, make(row, width-len(cells))...)
	}
	return rows
}

// whole returns a run that stands for paragraphs which only one side has, or else a kept run.
func whole(paragraphs ...*redline.Paragraph) redline.Run {
	var first redline.Run
	for _, paragraph := range paragraphs {
		for _, run := range paragraph.Runs {
			if first.Op == redline.Kept {
				first = run
			}
			if run.Op == redline.Kept || run.Op != first.Op {
				return redline.Run{}
			}
		}
	}
	return first
}

func (r row) whole() redline.Run { return whole(slices.Concat(r...)...) }

// isMarked says whether a run is shown as a change. A reference can change its meaning and keep its text.
func isMarked(run redline.Run) bool { return run.Op != redline.Kept || run.Change != 0 }

// isUncounted says whether the sides differ here in something that the verdict leaves out.
func isUncounted(run redline.Run) bool {
	return run.Op != redline.Kept && run.Class.Gravity() == api.Clean.Gravity()
}

// isRightToLeft goes by a text's first letter.
func isRightToLeft(runs ...redline.Run) bool {
	for _, run := range runs {
		for _, r := range run.Text {
			if unicode.IsLetter(r) {
				return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana)
			}
		}
	}
	return false
}

// numbered is a difference with the number that the redline gives its first change.
type numbered struct {
	*api.Difference
	first int
}

// numberChanges counts as the redline does. A report that was cut short gives no numbers.
func numberChanges(report *api.Report) []numbered {
	c := report.Summary.Differences
	uncut := len(report.Differences) >= c.Cosmetic+c.Typographic+c.Substantive+c.Added+c.Removed+c.Moved
	differences := make([]numbered, len(report.Differences))
	next := 1
	for i := range report.Differences {
		differences[i].Difference = &report.Differences[i]
		if uncut {
			differences[i].first = next
		}
		next += max(1, len(report.Differences[i].Edits))
	}
	return differences
}

// change is the number of the difference's edit at an index, or 0 if that is unknown.
func (n numbered) change(index int) int {
	if n.first == 0 {
		return 0
	}
	return n.first + index
}
