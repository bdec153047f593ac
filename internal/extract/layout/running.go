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
	// pattern is its text without spaces and with a zero byte for each number, so that "Page 2" and "Page 3" have one.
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
		accepted, outlying := func(r *marginRow) bool { return r.accepted }, func(r *marginRow) bool { return r.outlying }
		p.header, p.footer = p.takeRows(top[i], accepted), p.takeRows(bottom[i], accepted)
		p.above, p.below = p.takeRows(top[i], outlying), p.takeRows(bottom[i], outlying)
	}
}

func rowsOf(segments []*segment) [][]*segment {
	return split(segments, func(a, b *segment) bool { return a.row == b.row })
}

// marginRows returns the rows near the page's top (edgeY is 0) or bottom. all has its rows from that edge inward.
func marginRows(p *page, all [][]*segment, edgeY float32) []*marginRow {
	var rows []*marginRow
	size := commonSize(p.segments)
	for i, row := range all[:min(len(all), param.marginRows)] {
		r := &marginRow{page: p, segments: slices.Clone(row), depth: abs(row[0].y - edgeY), gap: math.MaxFloat32}
		if r.depth > param.marginShare*p.height {
			break
		}
		if i+1 < len(all) {
			r.gap = abs(all[i+1][0].y-row[0].y) / min(row[0].size, all[i+1][0].size)
		}
		r.findNumbers()
		r.likeBody = r.isSetLikeBody(size)
		rows = append(rows, r)
	}
	return rows
}

// commonSize returns the median size of type, or 0.
func commonSize(segments []*segment) float32 {
	sizes := make([]float32, max(len(segments), 1))
	for i, seg := range segments {
		sizes[i] = seg.size
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// isSetLikeBody reports whether the row could be the body's first or last line, by its place, type and wording.
func (r *marginRow) isSetLikeBody(size float32) bool {
	first, last := r.segments[0], r.segments[len(r.segments)-1]
	setAlike := r.depth > param.narrowMargin*r.page.height && first.size > 0.97*size
	runsOn := r.gap < param.paragraphGap || startsLower(first.text) || endsSentence(last.text)
	return setAlike && runsOn && !slices.ContainsFunc(r.numbers, (*number).isWordedAsPage)
}

// findRepeats finds the rows that a nearby page has in the same place, but for its number.
func (e pageEdge) findRepeats() {
	for i, rows := range e {
		for _, later := range e[i+1 : min(i+1+param.nearPages, len(e))] {
			for _, a := range rows {
				for _, r := range later {
					if abs(a.depth-r.depth) < float32(param.sameDepth) && matchRows(a, r) {
						a.repeats, r.repeats = true, true
					}
				}
			}
		}
	}
}

// accept decides which rows are running text, that is, a header or a footer.
func (e pageEdge) accept(leading float32) {
	m := e.survey(leading)
	for _, rows := range e {
		m.acceptRows(rows, leading)
		// A row far out that was not accepted stays body, but must not be taken for part of a table or a note.
		outer := 0
		for i, r := range rows {
			if r.depth < param.outerMargin*r.page.height && r.mayBeInnermost(leading) && 2*m.startsBefore(r) <= max(len(e), 2) {
				outer = i + 1
			}
		}
		for _, r := range rows[:outer] {
			r.outlying = !r.accepted && r.segments[0].cell == nil
		}
	}
}

// acceptRows goes from the edge inward until two rows in turn fail, then back to a row at which a header could end.
func (m marginSurvey) acceptRows(rows []*marginRow, leading float32) {
	inner := 0
	for i, r := range rows {
		declared := r.isDeclared() && (i == 0 || !m.hasBodyAt(rows[i-1], r))
		if r.accepted = declared || m.holds(r) || i == 0 && r.isLonePageNumber(leading+1); r.accepted {
			inner = i + 1
		} else if i > 0 && !rows[i-1].accepted {
			break
		}
	}
	for ; inner > 0 && (!rows[inner-1].accepted || !rows[inner-1].mayBeInnermost(leading)); inner-- {
		rows[inner-1].accepted = false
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
	for _, r := range slices.Concat(e...) {
		r.repeats = r.repeats || r.isLonePageNumber(leading)
		for at := int(r.depth) - param.sameDepth + 1; at < int(r.depth)+param.sameDepth && r.repeats; at++ {
			m.repeating[at] = append(m.repeating[at], r)
		}
	}
	for _, rows := range e {
		own := slices.IndexFunc(rows, func(r *marginRow) bool { return !r.repeats && !r.isDeclared() })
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
func (m marginSurvey) isVariant(r *marginRow, leading float32) bool {
	like := m.repeating[int(r.depth)]
	if len(like) == 0 || r.gap <= 1.1*leading {
		return false
	}
	return abs(like[0].depth-r.depth) < 1 && len(like[0].segments) == len(r.segments) && like[0].segments[0].size == r.segments[0].size
}

// holds reports whether the row stands in the margin: more pages have repeating text at its depth than have
// begun their own text by then. A row that does not itself repeat counts too, if two other pages agree.
func (m marginSurvey) holds(r *marginRow) bool {
	if r.repeats && r.depth < param.narrowMargin*r.page.height && r.gap > param.paragraphGap {
		return true // other sections may each have a header of their own, on too few pages to repeat
	}
	repeating, against := len(m.repeating[int(r.depth)]), m.startsBefore(r)
	if r.likeBody && repeating < m.pages {
		against = 2*against + 2 // Two pages may start or end alike by chance.
	}
	return repeating > against && r.reach() < m.limit && (r.repeats || repeating > 1)
}

// hasBodyAt reports whether another page with the running text outer has its own text where r stands.
// Tags declare a table's repeated header just as they do a page's.
func (m marginSurvey) hasBodyAt(outer, r *marginRow) bool {
	limit, known := m.limits[outer.pattern]
	return known && limit <= r.reach()
}

// startsBefore counts the pages whose own text starts no further in than the row.
func (m marginSurvey) startsBefore(r *marginRow) int {
	count, _ := slices.BinarySearch(m.starts, r.reach())
	return count
}

// reach is the depth from which text is further in than the row.
func (r *marginRow) reach() float32 { return r.depth + r.segments[0].size/2 }

func (r *marginRow) isDeclared() bool {
	return !slices.ContainsFunc(r.segments, func(seg *segment) bool { return !seg.pagination })
}

// mayBeInnermost reports whether the row may be the innermost: the body neither runs on from it nor shares its table.
func (r *marginRow) mayBeInnermost(leading float32) bool {
	if c := r.segments[0].cell; c != nil && slices.ContainsFunc(r.page.segments, func(seg *segment) bool {
		return seg.cell != nil && seg.cell.table == c.table && !seg.pagination && min(seg.y, r.page.height-seg.y) > r.depth+seg.size
	}) {
		return false
	}
	return r.isDeclared() || r.gap > min(1.1*leading, 1.6) || slices.ContainsFunc(r.numbers, func(n *number) bool { return n.steps })
}

// takeRows moves the wanted rows out of the page's segments, a line for each.
func (p *page) takeRows(rows []*marginRow, wanted func(*marginRow) bool) []*line {
	var lines []*line
	taken := map[*segment]bool{}
	for _, r := range rows {
		if !wanted(r) {
			continue
		}
		l := newLine(r.segments[0])
		for i, own := range r.segments {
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
