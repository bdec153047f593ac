package trace

import (
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/each"
)

// findNotes seeks each note from the page of its citation on: a footnote is on that page or the next, an endnote anywhere later.
func (t *tracer) findNotes() {
	cited := map[int]int32{}
	for _, p := range t.body {
		for _, c := range p.citations {
			if cited[c.note] = max(1, p.pages[0]); p.found() {
				cited[c.note] = t.wordAt(p, c.at).page
			}
		}
	}
	for _, flow := range t.flowsOf(document.Note) {
		page := max(1, cited[flow[0].flow.ID])
		if !t.findFlow(flow, page, page+1) {
			t.findFlow(flow, page+2, t.pageCount())
		}
	}
	for _, flow := range t.flowsOf(document.Note) {
		t.keepInOrder(flow)
	}
}

// wordAt gives the word of a path that holds a place in its key.
func (t *tracer) wordAt(p *paragraph, at int32) *word {
	next, _ := slices.BinarySearchFunc(p.path, at+1, func(i, at int32) int { return int(t.words[i].at - at) })
	return &t.words[p.path[max(0, next-1)]]
}

func (t *tracer) flowsOf(kind document.FlowKind) [][]*paragraph {
	return each.Filter(t.flows, func(flow []*paragraph) bool { return flow[0].flow.Kind == kind })
}

// findFlow places all the paragraphs of a note or text box, each on lines of its own, or none: the comparison finds the edited ones.
func (t *tracer) findFlow(flow []*paragraph, firstPage, lastPage int32) bool {
	for _, p := range flow {
		p.pages = [2]int32{firstPage, lastPage + int32(min(p.index, 2))}
	}
	for _, p := range longestFirst(flow) {
		if !t.best(p, nil, func(r route) float32 {
			if t.cutsIntoBody(r) {
				return impossible
			}
			cost := t.costAmong(flow, p, r) + t.distanceFromFlow(flow, r)
			if extent, frame := t.extentOf(r.path), p.line.Frame; frame != nil && extent.Right-extent.Left > frame.Box.Width() {
				cost += 3 * partOfALine // it may have strayed into the next box
			}
			return cost
		}) {
			for _, other := range flow {
				t.release(other)
			}
			return false
		}
	}
	return true
}

// distanceFromFlow keeps the lines of one text box together, where several boxes have the same line. Among a box's own lines it prefers none.
func (t *tracer) distanceFromFlow(flow []*paragraph, r route) float32 {
	own, least := &t.words[r.path[0]], float32(impossible)
	t.steps -= len(flow)
	for _, p := range flow {
		if p.found() {
			other := t.first(p)
			across := max(0, p.extent.Left-own.box.Right, own.box.Left-p.extent.Right)
			down := max(0, abs(own.box.Top-other.box.Top)-nearby*own.height())
			least = min(least, across+down+perPage*abs(float32(own.page-other.page)))
		}
	}
	if least == impossible {
		return 0
	}
	return min(partOfALine, 10*least)
}

// cutsIntoBody reports whether a route starts or ends in mid-segment among words that no other float has.
func (t *tracer) cutsIntoBody(r route) bool {
	first, last := int(r.path[0]), int(r.path[len(r.path)-1])
	inBody := func(w *word) bool { return w.owner != nil && w.owner.flow.Kind == document.Body }
	return !t.startsSegment(first) && inBody(&t.words[first-1]) || !t.endsSegment(last) && inBody(&t.words[last+1])
}

// findTextBoxes seeks each within a page of the paragraph that anchors it, the longest first.
func (t *tracer) findTextBoxes() {
	boxes := t.flowsOf(document.TextBox)
	size := func(flow []*paragraph) (size int) {
		for _, p := range flow {
			size += len(p.key)
		}
		return size
	}
	slices.SortStableFunc(boxes, func(a, b []*paragraph) int { return size(b) - size(a) })
	for _, flow := range boxes {
		before, after := t.neighbours(flow[0].source, len(t.body))
		first, last := t.pagesBetween(before, after)
		own := first
		if before != nil && before.line.Section != flow[0].line.Section {
			own = min(first+1, last)
		}
		if t.findFlow(flow, first, last) || t.findFlow(flow, first-1, last+1) || t.findInMargins(flow, own) {
			t.keepInOrder(flow)
		}
		for _, p := range flow {
			p.pages = [2]int32{first - 1, last + 1} // where a lost one may lie covered
		}
	}
}

// findInMargins lets a text box have words that were taken for a header or footer, as on a cover that repeats the header in a box.
// The judge then holds that page to the margins that are declared for it.
func (t *tracer) findInMargins(flow []*paragraph, page int32) bool {
	// Where the page has a header's words twice, the box's own are the others.
	parts := each.Filter(t.margins[page], func(p *paragraph) bool { return !t.hasFreeCopy(page, p.path) })
	routes := each.Map(parts, t.routeOf)
	for _, p := range parts {
		t.release(p)
	}
	found := t.findFlow(flow, page, page)
	for i, p := range parts {
		if !slices.ContainsFunc(routes[i].path, func(w int32) bool { return t.words[w].owner != nil }) {
			t.claim(p, routes[i])
		}
	}
	t.margins[page] = each.Filter(t.margins[page], (*paragraph).found)
	return found
}

// hasFreeCopy reports whether a page has the words of a path again, on no path.
func (t *tracer) hasFreeCopy(page int32, path []int32) bool {
	lo, hi := t.onPages(page, page)
	t.steps -= hi - lo
	for i := lo; i+len(path) <= hi; i++ {
		if slices.EqualFunc(t.words[i:i+len(path)], path, func(w word, own int32) bool { return w.isFree() && w.key == t.words[own].key }) {
			return true
		}
	}
	return false
}

func (t *tracer) routeOf(p *paragraph) route {
	return route{path: p.path, ats: each.Map(p.path, func(i int32) int32 { return t.words[i].at })}
}

// neighbours gives the placed paragraphs of the body that are declared next before a line, and at it or next after, within so many paragraphs.
func (t *tracer) neighbours(line, reach int) (before, after *paragraph) {
	next, _ := slices.BinarySearchFunc(t.body, line, func(p *paragraph, line int) int { return p.source - line })
	for k := next - 1; k >= max(0, next-reach) && before == nil; k-- {
		if t.steps--; t.body[k].found() {
			before = t.body[k]
		}
	}
	for k := next; k < min(len(t.body), next+reach) && after == nil; k++ {
		if t.steps--; t.body[k].found() {
			after = t.body[k]
		}
	}
	return before, after
}

// pagesBetween gives the pages from the end of one paragraph to the start of another. Nil stands for an end of the document.
func (t *tracer) pagesBetween(before, after *paragraph) (first, last int32) {
	if first, last = 1, t.pageCount(); before != nil {
		first = t.last(before).page
	}
	if after != nil {
		last = t.first(after).page
	}
	return first, last
}

// freeWords picks some of a page's free words, and gives the box round them.
func (t *tracer) freeWords(page int32, pick func(*word) bool) (path []int32, box document.Box) {
	lo, hi := t.onPages(page, page)
	t.steps -= hi - lo
	for i := lo; i < hi; i++ {
		if w := &t.words[i]; w.isFree() && w.aside == "" && pick(w) {
			if path = append(path, int32(i)); len(path) == 1 {
				box = w.box
			}
			box = box.Union(w.box)
		}
	}
	return path, box
}

// setAside takes words out of the wording under a rule.
func (t *tracer) setAside(rule string, path []int32) {
	t.claim(&paragraph{line: t.words[path[0]].line, aside: rule}, route{path: path, ats: make([]int32, len(path))})
}
