package text

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chirograph/internal/document"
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
	lines       []string
}

// tableLayouts each look for a table at the start of the lines, of which there are at least two.
// Only the first can read one in a block quote.
var tableLayouts = [...]func([]piece) grid{pipeTable, borderedTable, ruledTable, tabbedTable, alignedTable}

func cellAt(table, row, left, right int) document.Cell {
	return document.Cell{Table: table, Row: row, Columns: document.Extent{Left: float32(left), Right: float32(right)}}
}

// table reads a table if one starts at the next line.
func (r *reader) table(quoted bool) bool {
	if isBlank(r.textAt(r.next+1)) || r.notes.definitions[r.next] != "" {
		return false
	}
	for i, layout := range tableLayouts {
		if r.next < r.tried[i] || quoted && i > 0 {
			continue
		}
		found := layout(r.lines[r.next:])
		if len(found.rows) == 0 {
			r.tried[i] = r.next + found.end
			continue
		}
		r.closeParagraph()
		for _, line := range r.lines[r.next : r.next+found.end] {
			if text := strings.TrimSpace(line.text); isRule(text) && (!r.markup || !isDelimiterRow(text)) {
				r.setAside(ruleLine, text)
			}
		}
		r.writeTable(found)
		r.next += found.end
		return true
	}
	return false
}

// writeTable gives each cell the bounds of its whole row, so that bounds follow the order of the lines.
func (r *reader) writeTable(g grid) {
	r.tables++
	id := r.tables
	var pieces []piece
	for index, row := range g.rows {
		for _, c := range row.cells {
			pieces = pieces[:0]
			for _, text := range c.lines {
				pieces = append(pieces, piece{text, row.start, row.end})
			}
			if len(pieces) > 0 && !r.stopped() {
				r.write(pieces, document.Line{Flow: r.notes.flow, Cell: cellAt(id, index, c.left, c.right)})
			}
		}
	}
}

// newRow makes a row of one line, with a column for each text.
func newRow(line piece, texts []string) row {
	r := row{start: line.start, end: line.end}
	for column, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			r.cells = append(r.cells, cell{column, column + 1, []string{text}})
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
	unquoted := func(i int) string { return strings.TrimSpace(strings.TrimLeft(lines[i].text, " \t>")) }
	if !isDelimiterRow(unquoted(1)) || isBorder(unquoted(0)) {
		return grid{}
	}
	var g grid
	for ; g.end < len(lines) && strings.Contains(lines[g.end].text, "|"); g.end++ {
		text := unquoted(g.end)
		if !strings.HasPrefix(strings.TrimSpace(lines[1].text), ">") {
			text = strings.TrimSpace(lines[g.end].text)
		}
		if g.end != 1 {
			g.rows = append(g.rows, newRow(lines[g.end], splitAtPipes(text)))
		}
	}
	return g
}

func splitAtPipes(text string) []string {
	text = strings.TrimPrefix(text, "|")
	var cells []string
	start := 0
	for i := 0; i < len(text) && len(cells) < maxColumns; i++ {
		if text[i] == '|' && (i == 0 || text[i-1] != '\\') {
			cells, start = append(cells, text[start:i]), i+1
		}
	}
	cells = append(cells, text[start:])
	for i := range cells {
		cells[i] = strings.ReplaceAll(cells[i], `\|`, "|")
	}
	return cells
}

var labelLike = regexp.MustCompile(`^[*_]*(` +
	`[^\pL\d]{1,2}|o|` +
	`(?i:(article|art\.|section|clause|schedule|annex|appendix|exhibit|part|chapter|§) ?)?[(\[（]?(\d{1,3}|\pL|[ivxlc]{1,6}|[IVXLC]{1,6}|aa|bb|cc)(\.\d{1,3})*[.)\]）、:]?|` +
	`第.{1,6}[条章节條])[*_]*$`)

func isLabelLike(text string) bool {
	const longestLabel = 24
	if len(text) > longestLabel || text == "#" {
		return false
	}
	// A bullet may come before a label, and a number before a letter: "- a.", "2.1 (b)".
	first, second, _ := strings.Cut(text, " ")
	return labelLike.MatchString(text) || labelLike.MatchString(first) && labelLike.MatchString(strings.TrimSpace(second))
}

// isContents reports whether the rows all end in page numbers, and so are entries and not cells.
func isContents(rows []row) bool {
	previous := 0
	for _, r := range rows {
		if len(r.cells) == 0 {
			return false
		}
		last := r.cells[len(r.cells)-1]
		page, err := strconv.Atoi(last.lines[len(last.lines)-1])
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
		g.rows = append(g.rows, newRow(lines[g.end], strings.SplitN(lines[g.end].text, "\t", maxColumns)))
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
