package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// widestTable, in bytes of a line, spares paragraphs the search for columns.
const widestTable = 600

// stretch is some text and the screen columns that it takes up.
type stretch struct {
	piece
	left, right int
}

func screenWidth(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return count(!unicode.Is(unicode.Mn, r))
}

// stretches splits a line at each tab, and wherever gap or more spaces stand.
func stretches(line piece, gap int) []stretch {
	var found []stretch
	start, column, tabbed := 0, 0, false
	for i, r := range line.text {
		next := column + screenWidth(r)
		switch last := len(found) - 1; {
		case r == '\t':
			next, tabbed = column+8-column%8, true
		case r == ' ':
		case last >= 0 && !tabbed && column-found[last].right < gap:
			found[last].text, found[last].right = line.text[start:i+utf8.RuneLen(r)], next
		default:
			found, start, tabbed = append(found, stretch{line.slice(i, i+utf8.RuneLen(r)), column, next}), i, false
		}
		column = next
	}
	return found
}

// placed makes a row of a line, by the columns that each of its stretches overlaps.
func placed(line piece, parts, columns []stretch) row {
	r := row{start: line.start, end: line.end()}
	for _, part := range parts {
		left := slices.IndexFunc(columns, func(c stretch) bool { return c.right > part.left })
		if left < 0 {
			left = len(columns) - 1
		}
		right := left + 1
		for right < len(columns) && columns[right].left < part.right {
			right++
		}
		if last := len(r.cells) - 1; last >= 0 && r.cells[last].right > left {
			words := &r.cells[last].lines[0]
			*words = line.slice(words.start-line.start, part.end()-line.start)
			r.cells[last].right = max(r.cells[last].right, right)
		} else {
			r.cells = append(r.cells, cell{left, right, []piece{part.piece}})
		}
	}
	return r
}

// addLine appends a line to rows that nothing separates, guessing whether it wraps the cells above.
func (g *grid) addLine(next row) {
	if last := len(g.rows) - 1; last >= 0 && wraps(g.rows[last], next) {
		g.rows[last].extend(next)
	} else {
		g.rows = append(g.rows, next)
	}
}

func wraps(above, next row) bool {
	if len(next.cells) == 0 || len(next.cells) >= len(above.cells) {
		return false
	}
	startsWith := func(is func(rune) bool) func(cell) bool {
		return func(c cell) bool {
			first, _ := utf8.DecodeRuneInString(c.lines[0].text)
			return is(first)
		}
	}
	if next.cells[0].left > above.cells[0].left {
		return slices.ContainsFunc(next.cells, startsWith(unicode.IsLetter)) || len(next.cells) == 1
	}
	return slices.ContainsFunc(next.cells, startsWith(unicode.IsLower)) && !slices.ContainsFunc(next.cells, startsWith(unicode.IsDigit))
}

// addGroups adds the lines of a table that rules or blank lines divide. With more than
// a header set off, each group is one row.
func (g *grid) addGroups(groups [][]row) {
	groups = slices.DeleteFunc(groups, func(group []row) bool { return len(group) == 0 })
	for index, group := range groups {
		var part grid
		for i, line := range group {
			if i > 0 && (len(groups) > 2 && !isListOfRows(group) || len(groups) == 2 && index == 0) {
				part.rows[0].extend(line)
			} else {
				part.addLine(line)
			}
		}
		g.rows = append(g.rows, part.rows...)
	}
}

// isListOfRows recognises the rows between a header and a total: each line ends in a figure.
func isListOfRows(group []row) bool {
	return !slices.ContainsFunc(group, func(r row) bool {
		if len(r.cells) < 2 {
			return true
		}
		last := r.cells[len(r.cells)-1].lines[0].text
		return strings.ContainsFunc(last, unicode.IsLetter) || !strings.ContainsFunc(last, unicode.IsDigit)
	})
}

// borderedTable reads a table drawn with +---+ or box-drawing signs.
func borderedTable(lines []piece) grid {
	top := strings.TrimSpace(lines[0].text)
	if first, _ := utf8.DecodeRuneInString(top); first != '+' && first != '-' && first != '=' && !isBoxDrawing(first) || !isBorder(top) {
		return grid{}
	}
	var g grid
	var edges []int
	for ; g.end < len(lines) && len(lines[g.end].text) <= 3*widestTable; g.end++ {
		text := strings.TrimSpace(lines[g.end].text)
		if isBorder(text) {
			continue
		}
		if first, _ := utf8.DecodeRuneInString(text); !isBar(first) {
			break
		}
		if own, _ := betweenBars(lines[g.end]); len(own) > len(edges) {
			edges = own
		}
	}
	if len(edges) < 2 {
		return g
	}
	groups := [][]row{nil}
	for _, line := range lines[:g.end] {
		if isBorder(strings.TrimSpace(line.text)) {
			groups = append(groups, nil)
		} else {
			groups[len(groups)-1] = append(groups[len(groups)-1], borderedRow(line, edges))
		}
	}
	g.addGroups(groups)
	return g
}

// betweenBars returns the screen columns of a line's bars, and the text after each.
func betweenBars(line piece) (edges []int, texts []piece) {
	start, column := 0, 0
	for i, r := range line.text {
		if isBar(r) {
			if len(edges) > 0 {
				texts = append(texts, line.slice(start, i))
			}
			edges, start = append(edges, column), i+utf8.RuneLen(r)
		}
		column += screenWidth(r)
	}
	return edges, append(texts, line.from(start))
}

func borderedRow(line piece, allEdges []int) row {
	edges, texts := betweenBars(line)
	r := newRow(line, texts)
	if len(edges) == len(allEdges) {
		return r
	}
	// With fewer bars, some cells span columns.
	for i := range r.cells {
		c := &r.cells[i]
		left, _ := slices.BinarySearch(allEdges, edges[c.left])
		right, _ := slices.BinarySearch(allEdges, edges[min(c.right, len(edges)-1)])
		if i > 0 {
			left = max(left, r.cells[i-1].right)
		}
		c.left, c.right = left, max(right, left+1)
	}
	return r
}

// ruledColumns returns the columns that a line of dashes such as "----- ---" marks, or nil.
func ruledColumns(line piece) []stretch {
	if !isDashes(strings.TrimSpace(line.text)) {
		return nil
	}
	columns := stretches(line, 1)
	if len(columns) < 2 || slices.ContainsFunc(columns, func(c stretch) bool { return len(c.text) < 2 }) {
		return nil
	}
	return columns
}

func isDashes(trimmed string) bool {
	return trimmed != "" && len(trimmed) <= widestTable && (trimmed[0] == '-' || trimmed[0] == '=') && isRule(trimmed)
}

// ruledTable reads a table whose columns are underlined with dashes. Between a rule above and
// one below, blank lines part its rows; otherwise a blank line ends it.
func ruledTable(lines []piece) grid {
	const deepestHeader = 5
	framed := isDashes(strings.TrimSpace(lines[0].text))
	var columns []stretch
	ruleAt := 0
	for ; ruleAt < len(lines) && !isBlank(lines[ruleAt].text) && (ruleAt <= 1 || framed && ruleAt <= deepestHeader); ruleAt++ {
		if columns = ruledColumns(lines[ruleAt]); columns != nil {
			break
		}
	}
	if columns == nil {
		return grid{}
	}
	g := grid{end: ruledEnd(lines, columns, ruleAt, framed)}
	if g.end <= ruleAt {
		return grid{}
	}
	groups := [][]row{nil}
	for _, line := range lines[:g.end] {
		if trimmed := strings.TrimSpace(line.text); trimmed == "" || isDashes(trimmed) {
			groups = append(groups, nil)
		} else {
			r, _ := ruledRow(line, columns)
			groups[len(groups)-1] = append(groups[len(groups)-1], r)
		}
	}
	g.addGroups(groups)
	return g
}

// ruledEnd returns the index of the line after a ruled table. Only a closing rule takes it past a blank line.
func ruledEnd(lines []piece, columns []stretch, ruleAt int, framed bool) int {
	end, pastBlank := 0, false
	for i, line := range lines {
		switch trimmed := strings.TrimSpace(line.text); {
		case trimmed == "" && (!framed || end == i && i-1 > ruleAt && isDashes(strings.TrimSpace(lines[i-1].text))):
			return end
		case trimmed == "":
			pastBlank = true
		case isDashes(trimmed) && pastBlank:
			return i + 1
		default:
			if _, fits := ruledRow(line, columns); !fits && !isDashes(trimmed) {
				return end
			}
			if !pastBlank {
				end = i + 1
			}
		}
	}
	return end
}

// ruledRow places a line word by word, since one space may part two columns. No word may lie across two.
func ruledRow(line piece, columns []stretch) (row, bool) {
	if len(line.text) > widestTable {
		return row{}, false
	}
	r := placed(line, stretches(line, 2), columns)
	isSpanning := func(c cell) bool { return c.right-c.left > 1 }
	if slices.ContainsFunc(r.cells, isSpanning) {
		r = placed(line, stretches(line, 1), columns)
	}
	return r, !slices.ContainsFunc(r.cells, isSpanning)
}

// alignedTable reads columns that only white space keeps apart: gutters of two or more that run through every line.
func alignedTable(lines []piece) grid {
	head := strings.TrimSpace(lines[0].text)
	if len(head) > widestTable || !strings.Contains(head, "   ") && !strings.Contains(head, "\t\t") {
		return grid{}
	}
	columns := stretches(lines[0], 2)
	if len(columns) < 2 || isLabelLike(columns[0].text) || isRule(head) {
		return grid{}
	}
	g, full := grid{end: 1}, 1
	for ; g.end < len(lines) && !isBlank(lines[g.end].text) && len(lines[g.end].text) <= widestTable; g.end++ {
		if isRule(strings.TrimSpace(lines[g.end].text)) {
			continue
		}
		parts := stretches(lines[g.end], 2)
		merged := mergeColumns(columns, parts)
		if len(merged) < len(columns) {
			break
		}
		columns, full = merged, full+count(len(parts) > 1)
	}
	if full < 2 {
		return g
	}
	for _, line := range lines[:g.end] {
		if !isRule(strings.TrimSpace(line.text)) {
			g.addLine(placed(line, stretches(line, 2), columns))
		}
	}
	if isContents(g.rows) {
		g.rows = nil
	}
	return g
}

// mergeColumns widens the columns by a line's stretches, and joins those that no gutter parts any more.
func mergeColumns(columns, parts []stretch) []stretch {
	all := slices.Concat(columns, parts)
	slices.SortFunc(all, func(a, b stretch) int { return a.left - b.left })
	merged := all[:1]
	for _, s := range all[1:] {
		if last := &merged[len(merged)-1]; s.left-last.right < 2 {
			last.right = max(last.right, s.right)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

func isBoxDrawing(r rune) bool { return r >= '─' && r <= '╿' }

func isBar(r rune) bool { return r == '|' || r == '│' || r == '║' || r == '┃' }

func isBorder(text string) bool {
	strokes := 0
	for _, r := range text {
		switch {
		case r == '-' || r == '=' || isBoxDrawing(r) && !isBar(r):
			strokes++
		case !strings.ContainsRune("+: \t", r) && !isBar(r):
			return false
		}
	}
	return strokes >= 3
}
