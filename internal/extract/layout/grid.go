package layout

import (
	"cmp"
	"slices"

	"chirograph/internal/document"
)

// cell is a table cell, or the part of one that is on a page.
type cell struct {
	// extent is that of its columns.
	extent
	table, row int
	// top is the rule above a cell that was found from rules alone.
	top float32
	// bounds and rowsBelow are set where rules are drawn all round it.
	bounds    document.Box
	rowsBelow int
	// shift is how far the columns have been moved from their place on the page, to match the table's first part.
	shift  float32
	grid   *grid
	tagged *TaggedCell
}

// reach returns how far to the right the cell's text can go.
func (c *cell) reach(size float32) float32 { return c.right - c.shift - param.cellPadding*size }

// isSame works on nil cells, which stand for text outside tables.
func (c *cell) isSame(d *cell) bool {
	return c == d || c != nil && d != nil && c.table == d.table && c.row == d.row && c.overlaps(d.extent)
}

// grid is a connected set of rules that encloses cells.
type grid struct {
	box                  document.Box
	horizontal, vertical []document.Box
	table                int
	cells                map[[3]float32]*cell
}

// maxRules is the most rules on a page that are searched for grids. More are a drawing.
const maxRules = 2000

// findGrids returns a page's grids, smallest first, and the horizontal rules that are in none.
func findGrids(rules []document.Box) (grids []*grid, freeRules []document.Box) {
	var horizontal, vertical []document.Box
	for _, r := range rules {
		if r.Width() > r.Height() {
			horizontal = append(horizontal, r)
		} else {
			vertical = append(vertical, transposed(r))
		}
	}
	horizontal, vertical = mergeCollinear(horizontal), mergeCollinear(vertical)
	if len(horizontal)+len(vertical) > maxRules {
		return nil, nil
	}
	for i, r := range vertical {
		vertical[i] = transposed(r)
	}
	for _, g := range connected(horizontal, vertical) {
		inner := func(r document.Box) bool {
			return r.Left > g.box.Left+2*param.ruleTolerance && r.Right < g.box.Right-2*param.ruleTolerance
		}
		if len(g.horizontal) >= 2 && slices.ContainsFunc(g.vertical, inner) {
			grids = append(grids, g)
		} else if len(g.horizontal) == 1 {
			freeRules = append(freeRules, g.horizontal...)
		}
	}
	slices.SortStableFunc(grids, func(a, b *grid) int { return cmp.Compare(a.box.Area(), b.box.Area()) })
	return grids, freeRules
}

func transposed(b document.Box) document.Box {
	return document.Box{Left: b.Top, Top: b.Left, Right: b.Bottom, Bottom: b.Right}
}

// mergeCollinear joins horizontal rules that are drawn a cell at a time, or doubled.
func mergeCollinear(rules []document.Box) []document.Box {
	slices.SortFunc(rules, func(a, b document.Box) int { return cmp.Compare(a.Top, b.Top) })
	var merged []document.Box
	for len(rules) > 0 {
		level := prefix(rules, func(a, b document.Box) bool { return b.Top-a.Top < param.ruleTolerance })
		slices.SortFunc(level, func(a, b document.Box) int { return cmp.Compare(a.Left, b.Left) })
		for i, r := range level {
			if last := len(merged) - 1; i > 0 && r.Left < merged[last].Right+param.ruleTolerance {
				merged[last] = merged[last].Union(r)
			} else {
				merged = append(merged, r)
			}
		}
		rules = rules[len(level):]
	}
	return merged
}

// connected groups rules that touch.
func connected(horizontal, vertical []document.Box) []*grid {
	all := slices.Concat(horizontal, vertical)
	taken := make([]bool, len(all))
	var groups []*grid
	for seed := range horizontal {
		if taken[seed] {
			continue
		}
		g := &grid{box: all[seed], cells: map[[3]float32]*cell{}}
		taken[seed] = true
		for queue := []int{seed}; len(queue) > 0; queue = queue[1:] {
			r, from, to := all[queue[0]], 0, len(horizontal)
			if queue[0] < len(horizontal) {
				g.horizontal, from, to = append(g.horizontal, r), len(horizontal), len(all)
			} else {
				g.vertical = append(g.vertical, r)
			}
			g.box = g.box.Union(r)
			for i := from; i < to; i++ {
				if !taken[i] && r.Grown(param.ruleTolerance).Meets(all[i]) {
					taken[i], queue = true, append(queue, i)
				}
			}
		}
		groups = append(groups, g)
	}
	return groups
}

// around returns the box that the nearest rules make round a point. A side without a rule is the
// grid's own, and then the box is not closed.
func (g *grid) around(x, y float32) (box document.Box, closed bool) {
	box = g.box
	var left, top, right, bottom bool
	for _, r := range g.vertical {
		switch at := (r.Left + r.Right) / 2; {
		case y < r.Top || y > r.Bottom:
		case at <= x:
			box.Left, left = max(box.Left, at), true
		default:
			box.Right, right = min(box.Right, at), true
		}
	}
	for _, r := range g.horizontal {
		switch {
		case x < r.Left || x > r.Right:
		case left && right && r.Right < box.Right-param.ruleTolerance: // an underline, in a cell without padding
		case r.Top <= y:
			box.Top, top = max(box.Top, r.Top), true
		default:
			box.Bottom, bottom = min(box.Bottom, r.Top), true
		}
	}
	return box, left && top && right && bottom
}

// rowsBelow counts the heights at which rules part the cells beside a box, within its own height.
func (g *grid) rowsBelow(box document.Box) int {
	var heights []float32
	for _, r := range g.horizontal {
		beside := r.Right < box.Left+param.ruleTolerance || r.Left > box.Right-param.ruleTolerance
		known := func(y float32) bool { return abs(y-r.Top) < param.ruleTolerance }
		if beside && r.Top > box.Top+param.ruleTolerance && r.Top < box.Bottom-param.ruleTolerance && !slices.ContainsFunc(heights, known) {
			heights = append(heights, r.Top)
		}
	}
	return len(heights)
}

// cellAt returns the cell that tags declare, or else the one that rules draw round the point; and the latter.
func (b *Builder) cellAt(grids []*grid, x, y float32, tag *Tag) (own, ruled *cell) {
	for _, g := range grids {
		if g.box.Contains(x, y) {
			ruled = b.ruledCell(g, x, y)
			break
		}
	}
	if tag == nil || tag.Cell == nil {
		return ruled, ruled
	}
	return b.taggedCell(tag.Cell, ruled), ruled
}

func (b *Builder) ruledCell(g *grid, x, y float32) *cell {
	box, closed := g.around(x, y)
	key := [3]float32{box.Left, box.Right, box.Top}
	if g.table == 0 {
		g.table = b.newTable()
	}
	if g.cells[key] == nil {
		c := &cell{extent: extent{box.Left, box.Right}, table: g.table, top: box.Top, grid: g}
		if g.cells[key] = c; closed {
			c.bounds, c.rowsBelow = box, g.rowsBelow(box)
		}
	}
	return g.cells[key]
}

func (b *Builder) newTable() int {
	b.tables++
	return b.tables
}

// orderRuledTables puts the lines of each grid in the order of its cells, and numbers its rows.
func orderRuledTables(lines []*line) []*line {
	gridOf := func(l *line) *grid {
		if l.cell == nil {
			return nil
		}
		return l.cell.grid
	}
	// Values that were filled in later are drawn after the text below their table.
	for i := 0; i < len(lines) && len(lines) <= maxOrdered; i++ {
		g, at := gridOf(lines[i]), i
		for g != nil && at > 0 && lines[at-1].y > g.box.Bottom {
			at--
		}
		if l := lines[i]; at > 0 && at < i && gridOf(lines[at-1]) == g {
			copy(lines[at+1:], lines[at:i])
			lines[at] = l
		}
	}
	for _, part := range split(lines, func(a, b *line) bool { return gridOf(a) == gridOf(b) }) {
		if g := gridOf(part[0]); g != nil {
			g.order(part)
		}
	}
	return lines
}

// order trusts the horizontal rules to part the rows, unless the text starts afresh at the left
// between two of them, cell by cell, as in a table that rules only its columns.
func (g *grid) order(lines []*line) {
	byRules := func(a, b *line) int {
		if abs(a.cell.top-b.cell.top) > param.ruleTolerance {
			return cmp.Compare(a.cell.top, b.cell.top)
		}
		if a.first().rightToLeft || b.first().rightToLeft {
			return 0
		}
		return cmp.Compare(a.cell.left, b.cell.left)
	}
	if len(g.horizontal) > 3 {
		slices.SortStableFunc(lines, byRules)
	}
	var before *line
	var ruled *cell
	for _, l := range lines {
		own := l.cell
		if own == ruled {
			l.cell = before.cell
		} else {
			l.cell = &cell{extent: own.extent, table: own.table, top: own.top, grid: g, row: int(l.y)}
			if before != nil && abs(own.top-ruled.top) <= param.ruleTolerance && (own.left > ruled.left || l.y <= before.y) {
				l.cell.row = before.cell.row
			}
		}
		before, ruled = l, own
	}
}
