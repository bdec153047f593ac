package layout

import (
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// repeatedHeader returns how many lines at the top of a part are the table's first rows again, to the letter.
func repeatedHeader(head, lines []*line) (n int) {
	const mostRows = 4
	for range mostRows {
		original := prefix(head, inOneRow)
		count := repeatOf(segmentsOf(original), lines[n:])
		// Tags leave a repeated header out, and a second "Keys | 50" is a second charge.
		if count == 0 || slices.ContainsFunc(segmentsOf(original), func(p *segment) bool { return notation.IsAmount(p.text) && !p.isBold() }) || len(original) == len(head) && lines[n].cell != nil && lines[n].cell.tagged != nil {
			break
		}
		head, n = head[len(original):], n+count
	}
	return n
}

func segmentsOf(lines []*line) (segments []*segment) {
	for _, l := range lines {
		segments = append(segments, l.segments...)
	}
	return segments
}

// repeatOf returns how many leading lines hold just these segments, placed alike, with nothing else beside them.
func repeatOf(original []*segment, lines []*line) int {
	var repeat []*segment
	n, bottom := 0, float32(0)
	for ; n < len(lines) && len(repeat) < len(original); n++ {
		repeat, bottom = append(repeat, lines[n].segments...), max(bottom, lines[n].y)
	}
	same := slices.EqualFunc(original, repeat, func(a, b *segment) bool {
		return a.text == b.text && abs(a.left-original[0].left-(b.left-repeat[0].left)) < param.ruleTolerance && slices.Equal(a.unpaintedSpans(), b.unpaintedSpans())
	})
	if !same || n < len(lines) && lines[n].y <= bottom {
		return 0
	}
	return n
}

// withoutUnruledHeaders sets aside the repeated headers of tables that neither tags nor rules
// show. It comes before those tables are sought, since a header would part a row that runs on.
func (b *Builder) withoutUnruledHeaders(lines []*line) []*line {
	out := make([]*line, 0, len(lines))
	var header []*segment
	from := 0 // where the previous page or column starts in out
	for i := 0; i < len(lines); i++ {
		if i > 0 && breaksBefore(lines[i-1], lines[i]) {
			var n int
			header, n = headerAbove(header, out[from:], lines[i:])
			for _, l := range lines[i : i+n] {
				b.setAside("repeated_table_header", l)
			}
			from, i = len(out), i+n
		}
		out = append(out, lines[i])
	}
	return out
}

// headerAbove returns the header that after starts with again, and how many lines that takes.
// It is the first row of those that reach the end of before, or else the header known from earlier.
func headerAbove(known []*segment, before, after []*line) ([]*segment, int) {
	row := leadingUnruledRow(after)
	repeat := segmentsOf(row)
	if len(repeat) < 2 || len(row) == len(after) || notation.IsLabel(repeat[0].text) && len(repeat) == 2 {
		return nil, 0
	}
	for i := len(before) - 1; i >= 0 && before[i].cell == nil; i-- {
		if n := repeatOf(repeat, before[i:]); n > 0 {
			original := segmentsOf(before[i : i+n])
			inTable := i > 0 && before[i-1].right > original[1].left && !crosses(before[i-1:i], original) && !original[0].isBold()
			if inTable || crosses(before[i+n:], original) {
				return nil, 0
			}
			return original, len(row)
		}
	}
	if known != nil && repeatOf(known, row) == len(row) {
		return known, len(row)
	}
	return nil, 0
}

// leadingUnruledRow returns the lines up to where the text goes back to the left or on down the page.
func leadingUnruledRow(lines []*line) []*line {
	const mostLines = 3
	n := 0
	for ; n < len(lines) && lines[n].cell == nil && lines[n].page == lines[0].page; n++ {
		if n == 0 {
			continue
		}
		l, before := lines[n], lines[n-1]
		under := l.first().overlaps(before.last().extent) && l.y-before.y < param.cellLeading*l.size
		inCell := under && (len(before.segments) == 1 && before.left == lines[0].left || l.first().isBold())
		if l.y-lines[0].y > mostLines*1.5*l.size || !l.first().isSetLike(before.last()) || !inCell && l.left < before.right {
			break
		}
	}
	return lines[:n]
}

// crosses reports whether any of the lines runs from under one of the segments to under another.
func crosses(lines []*line, header []*segment) bool {
	first, last := header[0], header[len(header)-1]
	return slices.ContainsFunc(segmentsOf(lines), func(seg *segment) bool { return seg.overlaps(first.extent) && seg.right > last.left })
}

func (seg *segment) isBold() bool {
	spans := seg.unpaintedSpans()
	return len(spans) > 0 && spans[0].Marks&document.Bold != 0
}

func (seg *segment) isSetLike(q *segment) bool {
	return seg.size == q.size && seg.isBold() == q.isBold()
}
