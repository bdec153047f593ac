package fill

import (
	"math"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/each"
)

// spot is a line's first word, and where it stands.
type spot struct {
	page, left, top int
	word            string
}

func spotOf(l *document.Line) spot {
	first := l.Anchors[0]
	return spot{l.Page, int(math.Round(float64(first.Box.Left))), int(math.Round(float64(first.Box.Top))), l.Text[first.Start:first.End]}
}

// keepOrder reads a page in the base's order, if all its lines stand whole just where they did.
// Values between two columns can make the reader go from one to the other too soon.
func (l *lifter) keepOrder() {
	order, size := map[spot]int{}, map[int]int{}
	for i := range l.base.Lines {
		if line := &l.base.Lines[i]; isInBody(line) {
			order[spotOf(line)] = i
			size[line.Page]++
		}
	}
	slots := map[int][]int{}
	for i := range l.doc.Lines {
		if line := &l.doc.Lines[i]; isInBody(line) {
			if own, found := order[spotOf(line)]; found && line.Box.Right > l.base.Lines[own].Box.Right-slack {
				slots[line.Page] = append(slots[line.Page], i)
			}
		}
	}
	for page, indexes := range slots {
		if len(indexes) != size[page] {
			continue
		}
		lines := each.Map(indexes, func(i int) document.Line { return l.doc.Lines[i] })
		slices.SortStableFunc(lines, func(a, b document.Line) int { return order[spotOf(&a)] - order[spotOf(&b)] })
		for k, i := range indexes {
			l.doc.Lines[i] = lines[k]
		}
	}
}

func isInBody(l *document.Line) bool { return l.Flow.Kind == document.Body && len(l.Anchors) > 0 }

// keepRows gives a table the rows that it has on the base's pages, if all its lines start just where they did.
// Without rules to go by, the reader takes a value that was set a little low for a row of its own.
func (l *lifter) keepRows() {
	own, size := map[spot]document.Cell{}, map[int]int{}
	for i := range l.base.Lines {
		if line := &l.base.Lines[i]; line.Cell.Table != 0 && len(line.Anchors) > 0 {
			own[spotOf(line)] = line.Cell
			size[line.Cell.Table]++
		}
	}
	tables, kept := map[int][]*document.Line{}, map[int]int{}
	for i := range l.doc.Lines {
		line := &l.doc.Lines[i]
		if len(line.Anchors) == 0 {
			continue
		}
		if kept[own[spotOf(line)].Table]++; line.Cell.Table != 0 && line.Cell.Bounds == (document.Box{}) {
			tables[line.Cell.Table] = append(tables[line.Cell.Table], line)
		}
	}
	for _, lines := range tables {
		first := own[spotOf(lines[0])]
		if first.Table == 0 || kept[first.Table] != size[first.Table] {
			continue
		}
		row := first.Row
		for _, line := range lines {
			if cell := own[spotOf(line)]; cell.Table == first.Table {
				row = cell.Row
			} else if cell.Table != 0 {
				break
			}
			line.Cell.Row = row
		}
	}
}
