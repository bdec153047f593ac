package layout

import (
	"cmp"
	"math"
	"slices"
)

// marginRow is a row of text near the top or the bottom of a page.
type marginRow struct {
	page     *page
	segments []*segment
	// depth is its distance from that edge, and gap to the next row inward, in ems.
	depth, gap float32
	// pattern is its text with the numbers taken out.
	pattern string
	numbers []*number

	repeats, accepted bool
	// likeBody says that nothing but repeating would tell it from the body.
	likeBody bool
	// outlying says that it is body for all we know, but stands where a header or footer would.
	outlying bool
}

// pageEdge holds the rows at one edge of each page, outermost first.
type pageEdge [][]*marginRow

// findRunningText moves running headers and footers out of the pages' segments.
func findRunningText(pages []*page, leading float32) {
	top, bottom := make(pageEdge, len(pages)), make(pageEdge, len(pages))
	for i, p := range pages {
		rows := rowsOf(p.segments)
		top[i] = marginRows(p, rows, 0)
		slices.Reverse(rows)
		bottom[i] = marginRows(p, rows, p.height)
	}
	for _, e := range []pageEdge{top, bottom} {
		e.findRepeats()
		e.accept(leading)
		e.markPageNumbers()
	}
	for i, p := range pages {
		slices.Reverse(bottom[i])
		accepted, outlying := func(b *marginRow) bool { return b.accepted }, func(b *marginRow) bool { return b.outlying }
		p.header, p.footer = p.takeRows(top[i], accepted), p.takeRows(bottom[i], accepted)
		p.above, p.below = p.takeRows(top[i], outlying), p.takeRows(bottom[i], outlying)
	}
}

func rowsOf(segments []*segment) [][]*segment {
	var rows [][]*segment
	for start, end := 0, 0; start < len(segments); start = end {
		for end < len(segments) && segments[end].row == segments[start].row {
			end++
		}
		rows = append(rows, segments[start:end])
	}
	return rows
}

func marginRows(p *page, all [][]*segment, edgeY float32) []*marginRow {
	var rows []*marginRow
	size := commonSize(p.segments)
	for i, row := range all[:min(len(all), param.marginRows)] {
		b := &marginRow{page: p, segments: slices.Clone(row), depth: abs(row[0].y - edgeY), gap: math.MaxFloat32}
		if b.depth > param.marginShare*p.height {
			break
		}
		if i+1 < len(all) {
			b.gap = abs(all[i+1][0].y-row[0].y) / min(row[0].size, all[i+1][0].size)
		}
		b.findNumbers()
		b.likeBody = b.isSetLikeBody(size)
		rows = append(rows, b)
	}
	return rows
}

// commonSize returns the median size of type, or 0.
func commonSize(segments []*segment) float32 {
	sizes := make([]float32, max(len(segments), 1))
	for i, p := range segments {
		sizes[i] = p.size
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// isSetLikeBody reports whether the row could be the body's first or last line, by its place, type and wording.
func (b *marginRow) isSetLikeBody(size float32) bool {
	first, last := b.segments[0], b.segments[len(b.segments)-1]
	return b.depth > param.narrowMargin*b.page.height && first.size > 0.97*size &&
		(b.gap < param.paragraphGap || startsLower(first.text) || endsSentence(last.text)) &&
		!slices.ContainsFunc(b.numbers, (*number).isWordedAsPage)
}

// findRepeats finds the rows that a nearby page has in the same place, but for its number.
func (e pageEdge) findRepeats() {
	for i, rows := range e {
		for _, later := range e[i+1 : min(i+1+param.nearPages, len(e))] {
			for _, a := range rows {
				for _, b := range later {
					if abs(a.depth-b.depth) < float32(param.sameDepth) && matchRows(a, b) {
						a.repeats, b.repeats = true, true
					}
				}
			}
		}
	}
}

// accept decides which rows are running text, from the edge inward.
func (e pageEdge) accept(leading float32) {
	m := e.survey(leading)
	for _, rows := range e {
		inner := 0
		for i, b := range rows {
			b.accepted = b.isDeclared() && (i == 0 || !m.hasBodyAt(rows[i-1], b)) || m.holds(b) || i == 0 && b.isLonePageNumber(leading+1)
			if b.accepted {
				inner = i + 1
			} else if i > 0 && !rows[i-1].accepted {
				break
			}
		}
		for ; inner > 0 && (!rows[inner-1].accepted || !rows[inner-1].mayBeInnermost(leading)); inner-- {
			rows[inner-1].accepted = false
		}
		outer := 0
		for i, b := range rows {
			if b.depth < param.outerMargin*b.page.height && b.mayBeInnermost(leading) && 2*m.startsBefore(b) <= max(len(e), 2) {
				outer = i + 1
			}
		}
		for _, b := range rows[:outer] {
			b.outlying = !b.accepted && b.segments[0].cell == nil
		}
	}
}

// marginSurvey is what all pages together say about one edge. Headings and table headers repeat too,
// but only at depths where other pages have text of their own.
type marginSurvey struct {
	// repeating holds the rows that repeat, by their depth in whole points.
	repeating map[int][]*marginRow
	// starts is the depth at which each page's own text starts, sorted.
	starts []float32
	// limit is the least depth of a page's own text beyond some running text, which shows where the margin ends.
	limit float32
	// limits is the same for each kind of running text, by the pattern of its innermost row.
	limits map[string]float32
	pages  int
}

func (e pageEdge) survey(leading float32) marginSurvey {
	m := marginSurvey{repeating: map[int][]*marginRow{}, limit: math.MaxFloat32, limits: map[string]float32{}, pages: len(e)}
	for _, b := range slices.Concat(e...) {
		b.repeats = b.repeats || b.isLonePageNumber(leading)
		for at := int(b.depth) - param.sameDepth + 1; at < int(b.depth)+param.sameDepth && b.repeats; at++ {
			m.repeating[at] = append(m.repeating[at], b)
		}
	}
	for _, rows := range e {
		own := slices.IndexFunc(rows, func(b *marginRow) bool { return !b.repeats && !b.isDeclared() })
		if own < 0 {
			continue
		}
		m.starts = append(m.starts, rows[own].depth)
		if own > 0 && !m.isVariant(rows[own], leading) {
			depth, after := rows[own].depth, rows[own-1].pattern
			m.limit, m.limits[after] = min(m.limit, depth), min(cmp.Or(m.limits[after], depth), depth)
		}
	}
	slices.Sort(m.starts)
	return m
}

// isVariant reports whether a row that does not repeat is set just like those that do.
func (m marginSurvey) isVariant(b *marginRow, leading float32) bool {
	like := m.repeating[int(b.depth)]
	return len(like) > 0 && b.gap > 1.1*leading && abs(like[0].depth-b.depth) < 1 &&
		len(like[0].segments) == len(b.segments) && like[0].segments[0].size == b.segments[0].size
}

// holds reports whether the row stands in the margin. One that differs there is proposed too, if two pages agree.
func (m marginSurvey) holds(b *marginRow) bool {
	repeating, against := len(m.repeating[int(b.depth)]), m.startsBefore(b)
	if b.likeBody && repeating < m.pages {
		against = 2*against + 2 // Two pages may start or end alike by chance.
	}
	return repeating > against && b.reach() < m.limit && (b.repeats || repeating > 1)
}

// hasBodyAt reports whether another page with the running text outer has its own text where b stands.
// Tags declare a table's repeated header just as they do a page's.
func (m marginSurvey) hasBodyAt(outer, b *marginRow) bool {
	limit, known := m.limits[outer.pattern]
	return known && limit <= b.reach()
}

// startsBefore counts the pages whose own text starts no further in than the row.
func (m marginSurvey) startsBefore(b *marginRow) int {
	count, _ := slices.BinarySearch(m.starts, b.reach())
	return count
}

func (b *marginRow) reach() float32 { return b.depth + b.segments[0].size/2 }

func (b *marginRow) isDeclared() bool {
	return !slices.ContainsFunc(b.segments, func(p *segment) bool { return !p.pagination })
}

// mayBeInnermost reports whether the row may be the innermost: the body neither runs on from it nor shares its table.
func (b *marginRow) mayBeInnermost(leading float32) bool {
	if c := b.segments[0].cell; c != nil && slices.ContainsFunc(b.page.segments, func(p *segment) bool {
		return p.cell != nil && p.cell.table == c.table && !p.pagination && min(p.y, b.page.height-p.y) > b.depth+p.size
	}) {
		return false
	}
	return b.isDeclared() || b.gap > min(1.1*leading, 1.6) || slices.ContainsFunc(b.numbers, func(n *number) bool { return n.steps })
}

func (p *page) takeRows(rows []*marginRow, wanted func(*marginRow) bool) []*line {
	var lines []*line
	taken := map[*segment]bool{}
	for _, b := range rows {
		if !wanted(b) {
			continue
		}
		l := newLine(b.segments[0])
		for i, own := range b.segments {
			if taken[own] = true; i > 0 {
				l.add(own)
			}
		}
		l.cell, lines = nil, append(lines, l)
	}
	if len(taken) > 0 {
		p.segments = slices.DeleteFunc(p.segments, func(own *segment) bool { return taken[own] })
	}
	return onPage(lines, p.number)
}
