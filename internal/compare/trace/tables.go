package trace

import (
	"cmp"
	"maps"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// findRepeatedHeads seeks each table's first rows again wherever the table goes on in another page or column.
func (t *tracer) findRepeatedHeads() {
	tableOf := func(i int) int { return outermost(t.body[i].line.Cell).Table }
	for start, end := range runs(len(t.body), func(i, k int) bool { return tableOf(i) == tableOf(k) }) {
		if tableOf(start) == 0 {
			continue
		}
		for _, top := range append(t.resumptions(t.body[start:end]), t.wordAfterTurn(start, end)...) {
			if !startsWithValues(t.body[start:end]) {
				t.findHead(t.body[start:end], top)
				continue
			}
			for i, end := t.onPages(top.page, top.page); i < end; i++ {
				if t.words[i].aside == repeatedHeader {
					t.words[i].aside = ""
				}
			}
		}
	}
}

const repeatedHeader = "repeated_table_header"

// startsWithValues reports whether a table's first row has an amount and is not declared to repeat, or on a page is not bold.
// A second "Keys | 50" is then a second charge.
func startsWithValues(table []*paragraph) bool {
	for _, p := range table {
		if p.line.Cell.Row != table[0].line.Cell.Row {
			break
		}
		isPlainOnPage := p.line.Page > 0 && !p.line.HasMark(document.Bold)
		if (p.line.Cell.Once || isPlainOnPage) && notation.IsAmount(p.line.Text) {
			return true
		}
	}
	return false
}

func outermost(cell document.Cell) document.Cell {
	for cell.Outer != nil {
		cell = *cell.Outer
	}
	return cell
}

// resumptions gives the table's topmost word on each page after its first, and where it jumps to the head of a column.
func (t *tracer) resumptions(table []*paragraph) (tops []*word) {
	byPage := map[int32]*word{}
	var previous *paragraph
	for _, p := range table {
		for _, i := range p.path {
			if w := &t.words[i]; byPage[w.page] == nil || w.isAbove(byPage[w.page]) {
				byPage[w.page] = w
			}
		}
		if p.found() {
			if previous != nil && p.line.Cell.Row > previous.line.Cell.Row && t.first(p).page == t.first(previous).page && t.first(p).isAbove(t.first(previous)) {
				tops = append(tops, t.first(p))
			}
			previous = p
		}
	}
	pages := slices.Sorted(maps.Keys(byPage))
	// The head may be all that a page has of the table, or all that it has unedited.
	for k := 1; k < len(pages); k++ {
		for page := pages[k-1] + 1; page <= pages[k]; page++ {
			tops = append(tops, cmp.Or(byPage[page], &word{page: page, box: document.Box{Top: impossible, Bottom: impossible}}))
		}
	}
	return tops
}

// wordAfterTurn gives the first word after a table, if it is on the page after the table's last word. The rows before it may be empty.
func (t *tracer) wordAfterTurn(start, end int) []*word {
	if end == len(t.body) || !t.body[end].found() || !t.body[end-1].found() || t.body[start].line.Cell.Once || t.first(t.body[end]).page != t.last(t.body[end-1]).page+1 {
		return nil
	}
	return []*word{t.first(t.body[end])}
}

// findHead sets aside as many of a table's first rows as stand again, whole and in their order, above a word.
func (t *tracer) findHead(table []*paragraph, top *word) {
	const mostRows = 5
	above := func(w *word) bool { return w.page == top.page && !top.isAbove(w) }
	var head []*paragraph
	for start, end, rows := 0, 0, 0; start < len(table) && rows < mostRows && (rows == 0 || !table[start].line.Cell.Once || !startsWithValues(table[start:])); start, rows = end, rows+1 {
		for row := outermost(table[start].line.Cell).Row; end < len(table) && outermost(table[end].line.Cell).Row == row; end++ {
			p := *table[end]
			p.index, p.path, p.pages, p.aside = len(head), nil, [2]int32{top.page, top.page}, repeatedHeader
			head = append(head, &p)
		}
		for _, p := range longestFirst(head[start:]) {
			if !t.best(p, above, func(r route) float32 { return t.costAmong(head, p, r) }) {
				for _, other := range head[start:] {
					t.release(other)
				}
				return
			}
		}
	}
}

// overfills reports whether the start of a word fills its line in a table cell or text box, or a line wider than any word or nearly as wide as the page, so that the rest had to go on in the next.
func (t *tracer) overfills(p *paragraph, start document.Box, size float32) bool {
	const padding = 12    // points, on the two sides together
	const widestWord = 25 // ems
	cell := p.line.Cell
	if t.widest == nil {
		t.widest = map[document.Cell]float32{}
		for _, other := range t.body {
			if column := (document.Cell{Table: other.line.Cell.Table, Columns: other.line.Cell.Columns}); other.found() {
				t.widest[column] = max(t.widest[column], other.extent.Right-other.extent.Left)
			}
		}
	}
	room := max(p.extent.Right-p.extent.Left, t.widest[document.Cell{Table: cell.Table, Columns: cell.Columns}]-padding-p.line.Indent)
	if frame := p.line.Frame; frame != nil && cell.Table == 0 {
		room = max(p.extent.Right-p.extent.Left, frame.Box.Width()-padding-p.line.Indent)
	} else if p.line.Drawn && cell.Table == 0 { // a label in a diagram, whose width is not declared
		room = p.extent.Right - p.extent.Left
	}
	isAsWideAsText := start.Width() > widestWord*size || int(t.first(p).page) <= len(t.pages.Pages) && start.Width() > t.pages.Pages[t.first(p).page-1].Width*2/3
	// A declared width is only a wish, which a word processor may halve.
	return (cell.Table+int(p.flow.Kind) != 0 || isAsWideAsText) && start.Width()+size >= max(room, cell.Width/2-padding-p.line.Indent)
}
