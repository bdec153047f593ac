package judge

import (
	"slices"
	"strings"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

// wordless is where a blank, a picture or a note's marker stands. The words before and after it do not say enough:
//
//	Question   Yes   No        Question   Yes   No
//	Renew?     ✓           →   Renew?           ✓
type wordless struct {
	side *align.Side
	// index is that of its line, or of a line near it.
	index int
	// row holds the words of its line or table row. before and after hold those that no tab or wide gap parts it from.
	row, before, after []tokenize.Span
	// line is the declared one that holds it, from one offset to another. Of a picture's own paragraph it has only the indents.
	line     *document.Line
	from, to int
	// box is known on a page.
	box document.Box
}

// withinLine is for something that stands between two offsets of a line as read, before the token at.
func withinLine(s *align.Side, l *tokenize.Line, from, to, at int) wordless {
	if l.Page > 0 {
		box := l.Box
		if own := l.Origins(from, to); from < to && len(own) > 0 {
			box = own[0].Box.Union(own[len(own)-1].Box)
		} else if before := l.Origins(0, from); len(before) > 0 {
			box.Left, box.Right = before[len(before)-1].Box.Right, before[len(before)-1].Box.Right
		} else {
			box.Right = box.Left
		}
		return onPage(s, l.Index, l.Page, box)
	}
	w := wordless{side: s, index: l.Index, line: l.Line, from: from, to: to, row: cellsOfRow(s, l.Index, l.Cell)}
	if !l.InTable() && !l.Tokens.Empty() {
		w.row = []tokenize.Span{l.Tokens}
	}
	isClose := func(start, end int) bool {
		return start <= end && !isWideSpace(l.Line.Text[start:end]) && !strings.Contains(l.Line.Text[start:end], "__")
	}
	if l.Tokens.Holds(at-1) && isClose(s.Sources(tokenize.Only(at - 1))[0].End, from) {
		w.before = []tokenize.Span{tokenize.Only(at - 1)}
	}
	if l.Tokens.Holds(at) && isClose(to, s.Sources(tokenize.Only(at))[0].Start) {
		w.after = []tokenize.Span{tokenize.Only(at)}
	}
	return w
}

// atPlace is withinLine for a place in a declared cell or line. A cell without text has no line.
func atPlace(s *align.Side, place document.Place, flow document.Flow, cell document.Cell) wordless {
	if place.Line < len(s.Lines) && s.Lines[place.Line].Cell == cell && s.Lines[place.Line].Line.Flow == flow {
		l := &s.Lines[place.Line]
		offset := min(place.Offset, len(l.Line.Text))
		return withinLine(s, l, offset, offset, s.TokenAtPlace(place))
	}
	return wordless{side: s, index: place.Line, line: &document.Line{Cell: cell}, row: cellsOfRow(s, place.Line, cell)}
}

const linesAround = 40

func around(s *align.Side, index int) []tokenize.Line {
	return s.Lines[max(0, min(index, len(s.Lines))-linesAround):min(len(s.Lines), index+linesAround)]
}

func cellsOfRow(s *align.Side, index int, cell document.Cell) (row []tokenize.Span) {
	lines := around(s, index)
	for i := range lines {
		if own := lines[i].Cell; cell.Table != 0 && own.Table == cell.Table && own.Row <= cell.Row+cell.RowsBelow && cell.Row <= own.Row+own.RowsBelow && !lines[i].Tokens.Empty() {
			row = append(row, lines[i].Tokens)
		}
	}
	return row
}

// onPage is for something in a box on a page. What is taller than a few lines has no words beside it, and only a ruled row.
func onPage(s *align.Side, index, page int, box document.Box) wordless {
	const fewLines, closeBy = 40, 1.5 * usualSize
	w, lines, middle := wordless{side: s, index: index, box: box}, around(s, index), (box.Top+box.Bottom)/2
	for i := range lines {
		l := &lines[i]
		isLevel := box.Height() <= fewLines && min(box.Bottom, l.Box.Bottom)-max(box.Top, l.Box.Top) > min(box.Height(), l.Box.Height())/2
		if l.Page != page || l.Tokens.Empty() || !isLevel && (middle < l.Cell.Bounds.Top || middle > l.Cell.Bounds.Bottom) {
			continue
		}
		w.row = append(w.row, l.Tokens)
		for at := l.Tokens.Lo; at < l.Tokens.Hi && isLevel; at++ {
			word, known := placeOnPage(s, tokenize.Only(at))
			if known && word.Right > box.Left-closeBy && word.Left <= box.Left {
				w.before = append(w.before, tokenize.Only(at))
			}
			if known && word.Left < box.Right+closeBy && word.Right >= box.Right {
				w.after = append(w.after, tokenize.Only(at))
			}
		}
	}
	return w
}

// keepsCompany reports whether two things may stand with the same words. Either may have none, or lie beside another column of the page.
func (w *wordless) keepsCompany(other *wordless) bool {
	s := w.side
	eitherLacks := func(own, theirs []tokenize.Span) bool {
		return !anyWord(own, s.Matched) || !anyWord(theirs, s.Other.Matched)
	}
	share := func(own, theirs []tokenize.Span) bool {
		return anyWord(own, func(at int) bool {
			return slices.ContainsFunc(theirs, func(words tokenize.Span) bool { return words.Holds(s.Across(at)) })
		})
	}
	keepsRow := eitherLacks(w.row, other.row) || share(w.row, other.row)
	keepsNeighbour := eitherLacks(slices.Concat(w.before, w.after), slices.Concat(other.before, other.after)) || share(w.before, other.before) || share(w.after, other.after)
	return keepsRow && keepsNeighbour || w.isUnsure() || other.isUnsure()
}

// isUnsure reports whether the words level with it may be those of another column, or misread.
func (w *wordless) isUnsure() bool {
	s := w.side
	return hasColumnsBy(s, w.index) || len(s.Lines) > 0 && s.Doc.ScanOf(s.Lines[min(w.index, len(s.Lines)-1)].Page) != nil
}

func anyWord(spans []tokenize.Span, test func(at int) bool) bool {
	return slices.ContainsFunc(spans, func(words tokenize.Span) bool { return words.Any(test) })
}

// heads gives the parts of the fullest row in its table above it, or in the few lines before it.
func (w *wordless) heads() (heads []tokenize.Span) {
	const mostLoose = 3
	s, table := w.side, 0
	if w.line != nil {
		table = w.line.Cell.Table
	}
	for i, loose := min(w.index, len(s.Lines)-1), 0; i >= max(0, w.index-linesAround) && loose < mostLoose; i-- {
		l := &s.Lines[i]
		if l.Tokens.Empty() || l.Flow.Kind >= tokenize.Contents || slices.Contains(w.row, l.Tokens) || i == w.index && (w.line != nil || l.Box.Bottom > w.box.Top) {
			continue
		}
		if table != 0 && l.Cell.Table != table {
			break
		}
		parts := tabbedParts(s, l)
		if l.InTable() {
			parts = cellStarts(s, l)
		} else {
			loose++
		}
		if len(parts) > max(1, len(heads)) && allFace(s, parts) {
			heads = parts
		}
	}
	return heads
}

// column gives the head that it stands under, or -1 if that is not plain, or a word just before it decides where it stands.
func (w *wordless) column(m metric, heads []tokenize.Span) int {
	s, first := w.side, w.side.LineOf(heads[0].Lo)
	switch l := w.line; {
	case l == nil:
		if w.before != nil || !s.Doc.Traits.LaidOut {
			return -1
		}
		return m.columnAt(s, w.box.Extent(), &document.Line{}, heads)
	case l.Cell.Table != first.Cell.Table || l.RightToLeft:
		return -1
	case l.Cell.Table != 0 && first.Cell != s.LineOf(heads[1].Lo).Cell:
		return slices.IndexFunc(heads, func(head tokenize.Span) bool { return s.LineOf(head.Lo).Cell.Columns == l.Cell.Columns })
	case w.before != nil || l.Align > 0 || m.reach(s, l, w.from) > usualLine:
		return -1
	default:
		return m.columnAt(s, document.Extent{Left: m.reach(s, l, w.from), Right: m.reach(s, l, w.to)}, l, heads)
	}
}

// changeColumns reports whether as many things stand under other heads on the two sides, in whatever order each has them.
func changeColumns(own, theirs []wordless) bool {
	if len(own) != len(theirs) || own[0].isUnsure() || theirs[0].isUnsure() {
		return false
	}
	differ := func(own, theirs []wordless) bool {
		heads := own[0].heads()
		theirHeads := each.Map(heads, func(head tokenize.Span) tokenize.Span { return facing(own[0].side, head) })
		return heads != nil && !slices.ContainsFunc(typeMetrics, func(m metric) bool {
			was := slices.Sorted(slices.Values(each.Map(own, func(w wordless) int { return w.column(m, heads) })))
			is := slices.Sorted(slices.Values(each.Map(theirs, func(w wordless) int { return w.column(m, theirHeads) })))
			return was[0] < 0 || is[0] < 0 || slices.Equal(was, is)
		})
	}
	return differ(own, theirs) || differ(theirs, own)
}

// standsAlike reports whether two things keep their words and their column.
func (w *wordless) standsAlike(other *wordless) bool {
	return w.keepsCompany(other) && !changeColumns([]wordless{*w}, []wordless{*other})
}
