package text

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/text"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// maxColumns is more than any table has. A line with more cells is read as text.
const maxColumns = 1000

// grid is a table that was found in the source.
type grid struct {
	rows []row
	// end is the index of the line after it or, if it has no rows, of the line before which there is none.
	end int
}

type row struct {
	cells []cell
	// start and end bound its lines in the source.
	start, end int
}

type cell struct {
	// left and right are the columns that it covers.
	left, right int
	lines       []piece
}

// tableLayouts each look for a table at the start of the lines, of which there are at least two.
// Only the first can read one in a block quote.
var tableLayouts = [...]func([]piece) grid{pipeTable, borderedTable, ruledTable, tabbedTable, alignedTable}

func cellAt(table, row, left, right int) document.Cell {
	return document.Cell{Table: table, Row: row, Columns: document.Extent{Left: float32(left), Right: float32(right)}}
}

// table reads a table if one starts here. Each cell gets the bounds of its whole row, so that bounds follow the order of the lines.
func (r *reader) table(at position) *block {
	if isBlank(r.textAt(at.index+1)) || !r.startsLine(at) {
		return nil
	}
	quoted := r.markup && strings.HasPrefix(strings.TrimSpace(r.textAt(at.index)), ">")
	for i, layout := range tableLayouts {
		if at.index < r.tried[i] || quoted && i > 0 {
			continue
		}
		found := layout(r.lines[at.index:])
		if len(found.rows) == 0 {
			r.tried[i] = at.index + found.end
			continue
		}
		for _, line := range r.lines[at.index : at.index+found.end] {
			if drawn := strings.TrimSpace(line.text); isRule(drawn) && (!r.markup || !isDelimiterRow(drawn)) {
				r.setAside(ruleLine, drawn)
			}
		}
		at.take(found.end)
		r.tables++
		table := new(block)
		for index, row := range found.rows {
			for _, c := range row.cells {
				r.cells++
				limit(r.cells, maxLines, "lines or table cells")
				r.add(table, &block{cell: cellAt(r.tables, index, c.left, c.right), row: text.NewSegment(row.start, row.end)}, c.lines...)
			}
		}
		return table
	}
	return nil
}

// newRow makes a row of one line, with a column for each part.
func newRow(line piece, parts []piece) row {
	r := row{start: line.start, end: line.end()}
	for column, part := range parts {
		if part = part.trimmed(); part.text != "" {
			r.cells = append(r.cells, cell{column, column + 1, []piece{part}})
		}
	}
	return r
}

// extend adds the next line of a row's wrapped cells.
func (r *row) extend(next row) {
	r.end = next.end
	for _, c := range next.cells {
		at, found := slices.BinarySearchFunc(r.cells, c.left, func(own cell, left int) int { return own.left - left })
		if found {
			r.cells[at].lines = append(r.cells[at].lines, c.lines...)
		} else {
			r.cells = slices.Insert(r.cells, at, c)
		}
	}
}

func isDelimiterRow(text string) bool {
	return strings.Trim(text, "|-:+ \t") == "" && strings.Contains(text, "|") && strings.Contains(text, "-")
}

// pipeTable reads Markdown's tables. Unlike a renderer, it keeps cells beyond the header's.
func pipeTable(lines []piece) grid {
	unquoted := func(i int) piece { return lines[i].suffix(strings.TrimLeft(lines[i].text, " \t>")).trimmed() }
	if !isDelimiterRow(unquoted(1).text) || isBorder(unquoted(0).text) {
		return grid{}
	}
	var g grid
	for ; g.end < len(lines) && strings.Contains(lines[g.end].text, "|"); g.end++ {
		line := lines[g.end].trimmed()
		if strings.HasPrefix(strings.TrimSpace(lines[1].text), ">") {
			line = unquoted(g.end)
		}
		if g.end != 1 {
			g.rows = append(g.rows, newRow(lines[g.end], line.suffix(strings.TrimPrefix(line.text, "|")).split('|')))
		}
	}
	return g
}

func isLabelLike(text string) bool {
	const longestLabel = 24
	if len(text) > longestLabel || text == "#" {
		return false
	}
	// A bullet may come before a label, and a number before a letter: "- a.", "2.1 (b)".
	first, second, _ := strings.Cut(text, " ")
	return isLabel(text) || isLabel(first) && isLabel(strings.TrimSpace(second))
}

// isLabel also takes one in bold, and a bare "A", but not a bare year.
func isLabel(text string) bool {
	bare := cmp.Or(strings.Trim(text, "*_"), text)
	return notation.IsLabel(bare) || strings.ContainsFunc(bare, unicode.IsLetter) && notation.IsLabel(bare+".")
}

// isContents reports whether the rows all end in page numbers, and so are entries and not cells.
func isContents(rows []row) bool {
	previous := 0
	for _, r := range rows {
		if len(r.cells) == 0 {
			return false
		}
		last := r.cells[len(r.cells)-1]
		page, err := strconv.Atoi(last.lines[len(last.lines)-1].text)
		if err != nil || page < previous {
			return false
		}
		previous = page
	}
	return true
}

// tabbedTable reads rows whose cells are parted by tabs. A tab after a clause's number makes no table.
func tabbedTable(lines []piece) grid {
	first, _, tabbed := strings.Cut(strings.TrimSpace(lines[0].text), "\t")
	if !tabbed || isLabelLike(strings.TrimSpace(first)) {
		return grid{}
	}
	var g grid
	for ; g.end < len(lines) && strings.Contains(lines[g.end].text, "\t") && !isBlank(lines[g.end].text); g.end++ {
		g.rows = append(g.rows, newRow(lines[g.end], lines[g.end].split('\t')))
	}
	if len(g.rows) < 2 || isContents(g.rows) || !settleTabs(g.rows) {
		g.rows = nil
	}
	return g
}

// settleTabs decides whether each tab starts a column or several only line the columns up,
// and reports whether either fits.
func settleTabs(rows []row) bool {
	head := rows[0].cells
	indent, width := head[0].left, head[len(head)-1].right
	oneEach, sameCount := width-indent == len(head), true
	for _, r := range rows {
		indent = min(indent, r.cells[0].left)
		oneEach = oneEach && r.cells[len(r.cells)-1].right <= width
		sameCount = sameCount && len(r.cells) == len(head)
	}
	for _, r := range rows {
		for i := range r.cells {
			if c := &r.cells[i]; oneEach {
				c.left, c.right = c.left-indent, c.right-indent
			} else {
				c.left, c.right = i, i+1
			}
		}
	}
	return oneEach || sameCount
}
