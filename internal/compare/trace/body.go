package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/notation"
	"chirograph/internal/seqdiff"
)

// The costs by which one of several routes is chosen. One that is out of order is never taken.
const (
	outOfOrder  = 1e7
	outOfLine   = 5e4
	partOfALine = 1e5
	otherFlow   = 2e4
	perPage     = 2e3
)

// A paragraph is sought on at most widestSearch pages. Those that lie closeBy in the declared order say on which.
const widestSearch, closeBy = 10, 30

// findBody first places the paragraphs that the reader has in the right order, then the longest of the rest. They are the surest, they keep a short one from being found
// inside them, and they then tell one "Yes" from the next by its row and column.
func (t *tracer) findBody() {
	t.estimatePages()
	for _, p := range t.body {
		if s := (search{tracer: t, p: p}); p.sure {
			if r, ok := s.spell(p.hint, 0); ok && r.detours < pageTurn && t.costAmong(t.body, p, r) < otherFlow {
				t.claim(p, r)
			}
		}
	}
	for _, p := range longestFirst(each.Filter(t.body, func(p *paragraph) bool { return !p.found() })) {
		if before, after := t.neighbours(p.source, closeBy); before != nil && after != nil {
			p.pages = [2]int32{t.first(before).page - 1, min(t.last(after).page, t.last(before).page+widestSearch) + 1}
		}
		t.best(p, nil, func(r route) float32 { return t.costAmong(t.body, p, r) })
	}
	t.followCells()
	t.keepInOrder(t.body)
}

// followCells seeks each lost paragraph of a cell just after the one before it. The order of the words says little of its page
// where cells run side by side for many pages, as the two languages of a contract may.
func (t *tracer) followCells() {
	var last, rowStart *paragraph
	for _, p := range t.body {
		cell := p.line.Cell
		if rowStart == nil || cell.Table != rowStart.line.Cell.Table || cell.Row != rowStart.line.Cell.Row {
			last, rowStart = nil, p
		}
		if p.opensCell {
			last = nil
		}
		if !p.found() && cell.Table != 0 && (last.found() || rowStart.found()) {
			page := t.first(cmp.Or(last, rowStart)).page
			p.pages = [2]int32{page, t.last(cmp.Or(last, rowStart)).page + 1}
			t.best(p, nil, func(r route) float32 { return t.costAmong(t.body, p, r) })
		}
		if p.found() {
			last = p
		}
	}
}

func longestFirst(paragraphs []*paragraph) []*paragraph {
	return slices.SortedStableFunc(slices.Values(paragraphs), func(a, b *paragraph) int { return len(b.key) - len(a.key) })
}

// estimatePages aligns the body's words with those on the pages, in the reader's order, to learn roughly where each paragraph is.
func (t *tracer) estimatePages() {
	const leastRun, sureRun = 4, 16
	var declared, printed []uint64
	starts := make([]int, 0, len(t.body)+1)
	for _, p := range t.body {
		starts = append(starts, len(declared))
		for key := range p.wordKeys {
			declared = append(declared, xxhash.Sum64String(key))
		}
	}
	starts = append(starts, len(declared))
	printed = make([]uint64, len(t.words))
	for i := range t.words {
		printed[i] = xxhash.Sum64String(t.words[i].key)
	}
	matches := slices.DeleteFunc(seqdiff.AlignText(nil, declared, printed), func(r seqdiff.Run) bool { return r.Len < leastRun })
	next := 0
	for k, p := range t.body {
		for next < len(matches) && matches[next].A+matches[next].Len <= starts[k] {
			next++
		}
		p.pages = [2]int32{1, t.pageCount()}
		if next > 0 {
			p.pages[0] = t.words[matches[next-1].B+matches[next-1].Len-1].page
		}
		if next < len(matches) {
			r := matches[next]
			if p.pages[1] = t.words[r.B].page; r.A <= starts[k] {
				p.hint, p.sure = r.B+starts[k]-r.A, r.Len >= sureRun
				p.pages = [2]int32{t.words[p.hint].page, t.words[p.hint].page}
			}
		}
		// A row that a page break splits puts its later cells on the page before.
		p.pages = [2]int32{p.pages[0] - 1, min(p.pages[1]+1, p.pages[0]+widestSearch)}
	}
}

// position is a small cost that rises with a route's place on its pages, and is none at the paragraph's hint.
func (t *tracer) position(p *paragraph, r route) float32 {
	if int(r.path[0]) == p.hint {
		return 0
	}
	w := &t.words[r.path[0]]
	return perPage*float32(min(w.page-p.pages[0], 8)) + w.box.Top + w.box.Left/100
}

// costAmong weighs a route against the paragraphs of its flow that are already placed. Of equals the first on the page wins,
// since equal paragraphs are sought in their order.
func (t *tracer) costAmong(flow []*paragraph, p *paragraph, r route) float32 {
	const mostNeighbours, reach = 12, 200
	first, last := int(r.path[0]), int(r.path[len(r.path)-1])
	cost := t.position(p, r)
	if !t.startsSegment(first) && !t.followsLabel(first) {
		cost += partOfALine
	}
	if !t.endsSegment(last) {
		cost += partOfALine
	}
	if cost >= partOfALine && p.flow.Kind == document.Body && (t.words[first].line.Flow.Kind.IsMargin() || t.words[last].line.Flow.Kind.IsMargin()) {
		return impossible // part of a running header is never the body's
	}
	if w := &t.words[first]; first == last && p.flow.Kind == document.Body && w.line.Flow.Kind.IsMargin() && w.isPageNumber() && t.countsOn(w) && !t.declared.TypesPageNumber(p.line, t.pages) {
		return impossible // page 15's number cannot make up for a lost amount of 15
	}
	if w := &t.words[first]; w.line.Flow.Kind != p.flow.Kind || w.aside != "" || t.mayBeItsHeader(p, w) {
		cost += otherFlow
	}
	trial := *p
	trial.path, trial.extent = r.path, t.extentOf(r.path)
	for _, step := range []int{-1, 1} {
		for k, seen := p.index+step, 0; k >= 0 && k < len(flow) && seen < mostNeighbours && (k-p.index)*step < reach; k += step {
			if other := flow[k]; other.found() {
				if seen++; step < 0 {
					cost += t.disorder(other, &trial)
				} else {
					cost += t.disorder(&trial, other)
				}
				if p.line.Cell.Table == 0 && seen == 2 {
					break
				}
			}
		}
	}
	t.steps -= 2 * mostNeighbours
	if cost >= outOfOrder {
		return impossible
	}
	return cost
}

// mayBeItsHeader reports whether a word stands where a header would that says the same as a paragraph, as one may repeat the title.
func (t *tracer) mayBeItsHeader(p *paragraph, w *word) bool {
	const margin = 0.07
	return p.flow.Kind == document.Body && t.isNearEdge(w, margin) && slices.ContainsFunc(t.marginVariants(document.Header), func(parts []*paragraph) bool {
		return slices.ContainsFunc(parts, func(part *paragraph) bool { return part.key == p.key })
	})
}

// followsLabel reports whether only a bullet or number stands before a word in its segment.
func (t *tracer) followsLabel(at int) bool {
	w := &t.words[at-1]
	return t.startsSegment(at-1) && w.owner == nil && (notation.MayBeBullet(w.text()) || notation.IsLabel(w.text()))
}

func (w *word) text() string { return strings.TrimSpace(w.line.Text[w.start:w.end]) }

// disorder is the cost of two paragraphs that do not stand on the pages as their declared places demand. a is declared first.
func (t *tracer) disorder(a, b *paragraph) float32 {
	const slack = 2
	x, y, apart := separateCells(a.line.Cell, b.line.Cell)
	crossed := apart && (x.IsLeftOf(*y) && a.extent.Right > b.extent.Left+slack || y.IsLeftOf(*x) && b.extent.Right > a.extent.Left+slack)
	switch {
	case !apart && !t.follows(a, b), crossed && x.Row == y.Row && t.first(a).page == t.first(b).page:
		return outOfOrder
	case apart && y.Row > x.Row+x.RowsBelow && (!t.follows(a, b) || t.last(a).isLevelWith(t.first(b))):
		return outOfOrder
	case apart && x.Row == y.Row && a.opensCell && b.opensCell && t.first(a).page != t.first(b).page:
		return outOfLine
	case crossed:
		// Rows need not line up, and a table may stand elsewhere in the next column or on a facing page.
		return outOfLine
	}
	return 0
}

// separateCells gives the two cells of one table in which, or in tables within which, two lines lie.
func separateCells(a, b document.Cell) (x, y *document.Cell, apart bool) {
	for x := &a; x != nil && x.Table != 0; x = x.Outer {
		for y := &b; y != nil && y.Table != 0; y = y.Outer {
			if x.Table == y.Table {
				return x, y, x.Row != y.Row || x.Columns != y.Columns
			}
		}
	}
	return nil, nil, false
}

// follows reports whether a reader comes to one paragraph after the end of another.
func (t *tracer) follows(a, b *paragraph) bool {
	from, to := t.last(a), t.first(b)
	switch {
	case floats(a) != floats(b) || floats(a) && a.line.Cell.Table != b.line.Cell.Table:
		return from.page <= to.page+1
	case from.isAbove(to) || from.line == to.line && b.path[0] > a.path[len(a.path)-1]:
		return true
	case opensColumn(a.line, b.line) && a.extent.Right <= b.extent.Left:
		return from.page <= to.page+1 // where a page ends within two columns, the first goes on after the second has begun
	case from.page != to.page || to.box.Left < from.box.Left && !isRightToLeft(from):
		return false
	}
	return from.isLevelWith(to) || isTurned(from) || t.mayChangeColumn(b, from, to)
}

// opensColumn reports whether the other side's own pages have a line higher up and to the right of one before it, as the second party's block is.
func opensColumn(a, b *document.Line) bool {
	return a.Page > 0 && a.Page == b.Page && b.Box.Left >= a.Box.Right && b.Box.Top < a.Box.Top
}

// keepInOrder gives up the paths that would hide a move: those that pass over other wording, and of two
// that are out of order the shorter. Their words are then compared where they stand. Cells are for the judge.
func (t *tracer) keepInOrder(flow []*paragraph) {
	for _, p := range each.Filter(flow, func(p *paragraph) bool { return p.found() && (t.skipsItsOwnKind(p) || t.borrowsFromMargin(p)) }) {
		t.release(p)
	}
	var kept []*paragraph
	for _, p := range flow {
		for p.found() && len(kept) > 0 {
			before := kept[len(kept)-1]
			if _, _, apart := separateCells(before.line.Cell, p.line.Cell); apart || t.follows(before, p) && t.followsTable(kept, p) {
				break
			}
			if len(before.key) >= len(p.key) {
				t.release(p)
			} else {
				t.release(before)
				kept = kept[:len(kept)-1]
			}
		}
		if p.found() {
			kept = append(kept, p)
		}
	}
}

// borrowsFromMargin reports whether a path runs through a line that other pages have as a header or footer, as one
// for "under this ⏎ Works Agreement ⏎ shall" could where the page has lost those two words.
func (t *tracer) borrowsFromMargin(p *paragraph) bool {
	inMargin := func(i int32) bool { return t.words[i].line.Flow.Kind.IsMargin() }
	at := slices.IndexFunc(p.path, inMargin)
	if at < 0 || !slices.ContainsFunc(p.path, func(i int32) bool { return !inMargin(i) }) {
		return false
	}
	taken := &t.words[p.path[at]]
	lo, hi := t.onPages(taken.page-2, taken.page+2)
	return slices.ContainsFunc(t.words[lo:hi], func(w word) bool {
		return w.key == taken.key && w.box == taken.box && (w.owner == nil || w.owner.flow.Kind.IsMargin())
	})
}

// followsTable reports whether a paragraph comes after the whole of the last row before it, and not only after its last cell.
func (t *tracer) followsTable(before []*paragraph, p *paragraph) bool {
	row := before[len(before)-1].line.Cell
	if row.Table == 0 || row.Table == p.line.Cell.Table || p.line.Cell.Outer != nil || row.Outer != nil {
		return true
	}
	for _, other := range slices.Backward(before) {
		if other.line.Cell.Table != row.Table || other.line.Cell.Row != row.Row {
			break
		}
		if !t.follows(other, p) {
			return false
		}
	}
	return true
}
