package judge

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

// printed is the words of one declared cell as they stand on one page.
type printed struct {
	cell  document.Cell
	page  int
	box   document.Box
	texts []cellText
	// align is that of its first line.
	align float32
	// inset: an indent, spaces or a label set that line off the place that its alignment gives.
	inset bool
	// atTop: they start with the cell's first line, which is declared to stand at the top of its row.
	atTop bool
	// bounds is the box that rules draw round them, if any.
	bounds document.Box
	// nests: the cell holds a table, whose rules are not its own.
	nests bool
	// part numbers the stretch of the table, in one column of one page, that they are in.
	part int
}

func (p *printed) ruled() bool { return p.bounds != document.Box{} }

// isRuledOffFrom reports whether the words of a cell lie above or below the rules round its neighbour.
func (p *printed) isRuledOffFrom(q *printed) bool {
	return q.ruled() && p.cell.RowsBelow+q.cell.RowsBelow == 0 && (p.box.Bottom < q.bounds.Top+boxSlack || p.box.Top > q.bounds.Bottom-boxSlack)
}

// reaches reports whether a cell's words go down beside those of a later row. Lines may be set so close that their boxes overlap by half.
func (p *printed) reaches(q *printed) bool {
	return p.box.Bottom-q.box.Top >= 0.6*min(p.box.Height(), q.box.Height(), 12)
}

// runsInto reports whether only a space parts the words of a cell from the next cell's, though they start at its left and leave most of it empty.
func (p *printed) runsInto(next *printed) bool {
	const space = 4
	inOneLine := p.box.Top == next.box.Top && p.box.Bottom == next.box.Bottom
	return inOneLine && p.align == 0 && p.bounds == next.bounds && next.box.Left-p.box.Right < space && 2*p.box.Width() < p.cell.Width
}

// boxSlack is how far, in points, the words of two cells may seem to overlap.
const boxSlack = 3

// offTheirCells holds the words of one of a side's tables to their boxes on the other side's pages: the cells of a
// row lie side by side, those of a column in line, rows one under the other, and rules end a cell where it is declared to.
func offTheirCells(s *align.Side, table []cellText) (wrong []cellText) {
	cells := printedCells(s, table)
	var parts [][]*printed
	for start, end := 0, 0; start < len(cells); start = end {
		for end < len(cells) && cells[end].part == cells[start].part {
			end++
		}
		parts = append(parts, cells[start:end])
	}
	var off []*printed
	for _, part := range parts {
		off = slices.Concat(off, offTheirRows(part), offTheirTops(part), offTheirAnchors(part), offTheirRules(part), offTheirSpans(part), offTheirDividers(part, dividersOn(s.Other.Doc, part[0].page)))
	}
	for _, group := range inLine(parts) {
		off = append(off, offTheirColumns(group)...)
	}
	for _, p := range off {
		wrong = append(wrong, p.texts...)
	}
	return wrong
}

// printedCells gathers the words by cell and page, and sorts them by part and row.
func printedCells(s *align.Side, table []cellText) (cells []*printed) {
	type place struct {
		cell       document.Cell
		page, turn int
	}
	known, turns := map[place]*printed{}, map[document.Cell]int{}
	for _, text := range table {
		own, theirs := text.lines(s)
		for _, source := range s.Other.Sources(text.On(s.Other)) {
			for _, a := range s.Other.Doc.Lines[source.Line].Origins(source.Start, source.End) {
				a.Box = asDeclared(own.Cell, a.Box)
				p := known[place{own.Cell, int(a.Page), turns[own.Cell]}]
				if p != nil && a.Box.Bottom < p.box.Top && a.Box.Left > p.box.Right { // the cell goes on in the next column
					turns[own.Cell]++
					p = nil
				}
				if p == nil {
					nests := holdsTable(s, own)
					if p = (&printed{cell: own.Cell, page: int(a.Page), box: a.Box, align: own.Align, inset: own.Indent != own.FarIndent || own.Label != "" || isPushedIn(own), nests: nests || text.outer}); p.page == theirs.Page && !nests {
						p.bounds = asDeclared(own.Cell, theirs.Cell.Bounds)
						p.atTop = own.Rung == 1 && !own.Cell.Sinks && text.On(s).Lo == own.Tokens.Lo && !text.outer
					}
					known[place{own.Cell, p.page, turns[own.Cell]}], cells = p, append(cells, p)
				}
				if p.box = p.box.Union(a.Box); len(p.texts) == 0 || p.texts[len(p.texts)-1] != text {
					p.texts = append(p.texts, text)
				}
			}
		}
	}
	numberParts(s, cells)
	return cells
}

// asDeclared mirrors a box in a right-to-left table, so that its columns come in their declared order.
func asDeclared(cell document.Cell, box document.Box) document.Box {
	if cell.RightToLeft {
		box.Left, box.Right = -box.Right, -box.Left
	}
	return box
}

// numberParts starts a part at each page, and where a table goes on in the next column.
func numberParts(s *align.Side, cells []*printed) {
	slices.SortStableFunc(cells, func(a, b *printed) int { return a.page - b.page })
	columned := len(s.Doc.Sections) == 0 || slices.ContainsFunc(s.Doc.Sections, func(sec document.Section) bool { return sec.Columns > 1 })
	var sofar document.Box
	part, pageStart := 0, 0
	for i, p := range cells {
		switch {
		case i == 0 || p.page != cells[i-1].page:
			part, pageStart, sofar = part+1, i, p.box
		case columned && p.box.Left > sofar.Right && p.box.Bottom < sofar.Bottom-p.box.Height() && p.cell.Row > cells[pageStart].cell.Row:
			part, pageStart, sofar = part+1, i, p.box
		}
		p.part, sofar = part, sofar.Union(p.box)
	}
}

// holdsTable reports whether a line shares its cell with a table, whose rules are not the cell's.
func holdsTable(s *align.Side, l *tokenize.Line) bool {
	for _, step := range []int{-1, 1} {
		i := l.Index
		for i >= 0 && i < len(s.Lines) && s.Lines[i].Cell == l.Cell {
			i += step
		}
		if i >= 0 && i < len(s.Lines) && s.Lines[i].Cell.Outer != nil && *s.Lines[i].Cell.Outer == l.Cell {
			return true
		}
	}
	return false
}

// offTheirRows picks the cells that reach into the next row or the one before, and those that rules put in another row than their neighbour.
func offTheirRows(part []*printed) (off []*printed) {
	var rows [][]*printed
	for i, p := range part {
		if i == 0 || p.cell.Row != part[i-1].cell.Row {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], p)
	}
	levelWithOwnRow := func(p *printed, row []*printed) bool {
		return len(row) == 1 || slices.ContainsFunc(row, func(q *printed) bool { return q != p && q.box.Top < p.box.Bottom && p.box.Top < q.box.Bottom })
	}
	for r, row := range rows {
		for i, p := range row {
			if q := row[max(0, i-1)]; p.isRuledOffFrom(q) || q.isRuledOffFrom(p) {
				off = append(off, p)
			}
			if r+1 == len(rows) {
				continue
			}
			for _, q := range rows[r+1] {
				switch {
				case q.cell.Row <= p.cell.Row+p.cell.RowsBelow:
				case p.reaches(q) && !levelWithOwnRow(p, row):
					off = append(off, p)
				case p.reaches(q):
					off = append(off, q)
				}
			}
		}
	}
	return off
}

// inLine joins the parts of a table that stand at the same place across their pages, so that a row alone on a page is still held to its columns.
func inLine(parts [][]*printed) (groups [][]*printed) {
	for _, part := range parts {
		last := len(groups) - 1
		if last >= 0 && slices.ContainsFunc(groups[last][max(0, len(groups[last])-100):], func(q *printed) bool {
			return q.cell.Columns == part[0].cell.Columns && math.Abs(float64(q.box.Left-part[0].box.Left)) < 1
		}) {
			groups[last] = append(groups[last], part...)
		} else {
			groups = append(groups, slices.Clone(part))
		}
	}
	return groups
}

// offTheirColumns picks the cells whose words are on the wrong side of a line between two columns. The fewer are to blame.
func offTheirColumns(cells []*printed) (off []*printed) {
	for i, p := range cells[1:] {
		if before := cells[i]; before.cell.Row == p.cell.Row && before.part == p.part && before.cell.Columns.Right <= p.cell.Columns.Left && (before.box.Right > p.box.Left+boxSlack || before.runsInto(p)) {
			off = append(off, before, p)
		}
	}
	// A row whose cells have widths of their own need not line up with the others.
	widths := map[document.Extent]float32{}
	uneven, edges := map[int]bool{}, map[float32]bool{}
	for _, p := range cells {
		widths[p.cell.Columns] = cmp.Or(widths[p.cell.Columns], p.cell.Width)
		uneven[p.cell.Row] = uneven[p.cell.Row] || math.Abs(float64(widths[p.cell.Columns]-p.cell.Width)) > boxSlack
		edges[p.cell.Columns.Left] = true
	}
	cells = each.Filter(cells, func(p *printed) bool { return !uneven[p.cell.Row] })
	const mostColumns = 100
	for _, edge := range slices.Sorted(maps.Keys(edges))[:min(len(edges), mostColumns)] {
		left := each.Filter(cells, func(p *printed) bool { return p.cell.Columns.Right <= edge })
		right := each.Filter(cells, func(p *printed) bool { return p.cell.Columns.Left >= edge })
		if len(left) == 0 || len(right) == 0 {
			continue
		}
		reach := slices.Max(each.Map(left, func(p *printed) float32 { return p.box.Right }))
		start := slices.Min(each.Map(right, func(p *printed) float32 { return p.box.Left }))
		left = each.Filter(left, func(p *printed) bool { return p.box.Right > start+boxSlack })
		right = each.Filter(right, func(p *printed) bool { return p.box.Left < reach-boxSlack })
		if len(left) < len(right) || len(left) == len(right) && len(left) > 0 && left[0].cell.Row > right[0].cell.Row {
			right = left
		}
		off = append(off, right...)
	}
	return off
}

// offTheirRules picks the cells whose rules are not where their columns and rows end. A rule within a declared cell is always a change.
// One that is missing may only be a border that is turned off, so that counts where the table declares them all, or every other cell has its own.
func offTheirRules(part []*printed) (off []*printed) {
	const most, black = 400, 1 << 24
	ruled := each.Filter(part[:min(len(part), most)], (*printed).ruled)
	var wide []*printed
	for _, p := range ruled {
		divided, spills := false, false
		for _, q := range ruled {
			acrossInside := p.bounds.Left < q.bounds.Right-boxSlack && q.bounds.Left < p.bounds.Right-boxSlack
			downInside := p.bounds.Top < q.bounds.Bottom-boxSlack && q.bounds.Top < p.bounds.Bottom-boxSlack
			inColumns := p.cell.Columns.Left <= q.cell.Columns.Left && q.cell.Columns.Right <= p.cell.Columns.Right
			inRows := p.cell.Row-p.cell.RowsAbove <= q.cell.Row && q.cell.Row+q.cell.RowsBelow <= p.cell.Row+p.cell.RowsBelow
			divided = divided || inColumns && !acrossInside && (p.cell.Columns != q.cell.Columns || p.cell.Row > q.cell.Row && p.cell.Width == q.cell.Width) || inRows && !downInside && p.cell.RowsAbove+p.cell.RowsBelow > q.cell.RowsAbove+q.cell.RowsBelow
			otherColumns := q.cell.Columns.Right <= p.cell.Columns.Left || p.cell.Columns.Right <= q.cell.Columns.Left
			otherRows := q.cell.Row+q.cell.RowsBelow < p.cell.Row-p.cell.RowsAbove || p.cell.Row+p.cell.RowsBelow < q.cell.Row-q.cell.RowsAbove
			spills = spills || otherColumns && covers(p.bounds.Left, p.bounds.Right, q.bounds.Left, q.bounds.Right) || otherRows && covers(p.bounds.Top, p.bounds.Bottom, q.bounds.Top, q.bounds.Bottom)
		}
		if divided {
			off = append(off, p)
		} else if spills && p.cell.Shading != black { // a black cell shows no rule
			wide = append(wide, p)
		}
	}
	shared := func(p *printed) bool {
		return slices.ContainsFunc(ruled, func(q *printed) bool { return q != p && q.bounds == p.bounds })
	}
	// No span wraps round another cell, as an outline's heading does that is open to the indent below it.
	wrapsRound := func(p *printed) bool {
		return slices.ContainsFunc(ruled, func(q *printed) bool { return q != p && q.bounds.Grown(-boxSlack).Meets(p.bounds) })
	}
	if part[0].cell.Ruled || len(ruled) == len(part) && len(wide) == 1 && !slices.ContainsFunc(ruled, shared) && !wrapsRound(wide[0]) {
		off = append(off, wide...)
	}
	return off
}

// covers reports whether one interval holds all of another and more.
func covers(from, to, innerFrom, innerTo float32) bool {
	return from < innerFrom+boxSlack && innerTo < to+boxSlack && to-from > innerTo-innerFrom+boxSlack
}
