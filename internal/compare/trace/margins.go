package trace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// findRunningMargins seeks the declared headers and footers among the words that the reader found repeated in the margins.
// It comes before the body, which must not make up for a lost line with a header that has the same words.
func (t *tracer) findRunningMargins() {
	for page := range t.pageCount() {
		t.findMargins(page+1, func(w *word) bool { return w.line.Flow.Kind.IsMargin() }, true)
	}
}

// findLoneMargins seeks them among the words that are left above, below or beside the body, or that are no part of its lines.
func (t *tracer) findLoneMargins() {
	for page := range t.pageCount() {
		body := t.bodyBox(page + 1)
		t.findMargins(page+1, func(w *word) bool {
			return w.line.Flow.Kind >= document.TextBox || w.middle() < body.Top || w.middle() > body.Bottom || w.box.Right < body.Left || w.box.Left > body.Right
		}, false)
	}
}

// bodyBox is the box round the words of a page that are placed in the body or in notes. Without any it is inside out.
func (t *tracer) bodyBox(page int32) document.Box {
	box := document.Box{Left: impossible, Top: impossible}
	lo, hi := t.onPages(page, page)
	for i := lo; i < hi; i++ {
		if w := &t.words[i]; w.owner != nil && w.owner.flow.Kind <= document.Note && w.owner.aside == "" {
			box = box.Union(w.box)
		}
	}
	return box
}

// findMargins places, on one page, the header and then the footer that explain most. With whole it takes only one that is all there.
func (t *tracer) findMargins(page int32, allowed func(*word) bool, whole bool) {
	const mostTried = 40
	if words, _ := t.freeWords(page, allowed); words == nil {
		return
	}
	for _, kind := range []document.FlowKind{document.Header, document.Footer} {
		if slices.ContainsFunc(t.margins[page], func(p *paragraph) bool { return p.flow.Kind == kind }) {
			continue
		}
		var best []*paragraph
		most := 0
		variants := t.marginVariants(kind)
		for _, variant := range variants[:min(len(variants), mostTried)] {
			parts, size := t.findMargin(variant, page, allowed)
			for _, p := range parts {
				t.release(p)
			}
			if len(parts) == len(variant) {
				size += size
			}
			if size > most && (!whole || len(parts) == len(variant)) {
				best, most = variant, size
			}
		}
		parts, _ := t.findMargin(best, page, allowed)
		t.margins[page] = append(t.margins[page], parts...)
	}
}

// findMargin places what it can of one header or footer, and counts the bytes that it explains.
func (t *tracer) findMargin(variant []*paragraph, page int32, allowed func(*word) bool) (parts []*paragraph, size int) {
	for _, declared := range longestFirst(variant) {
		p := *declared
		p.pages, p.flow = [2]int32{page, page}, document.Flow{Kind: declared.flow.Kind, ID: int(page)}
		onPage := func(w *word) bool { return w.page == page && allowed(w) && !t.isInOtherMargin(&p, w) }
		if p.key == string(rune(anyHeading)) && t.findHeading(&p, onPage) || t.best(&p, onPage, func(r route) float32 { return t.marginCost(&p, r) }) {
			parts, size = append(parts, &p), size+len(p.key)
		}
	}
	slices.SortFunc(parts, func(a, b *paragraph) int { return a.index - b.index })
	// Only what floats may stand anywhere. Lines and parts that have changed places stay in the page's order.
	fixed := each.Filter(parts, func(p *paragraph) bool { return !p.line.Floats && !floats(p) })
	for k := 1; k < len(fixed); k++ {
		if t.disorder(fixed[k-1], fixed[k]) >= outOfOrder {
			slices.SortFunc(parts, func(a, b *paragraph) int { return int(a.path[0] - b.path[0]) })
			break
		}
	}
	return parts, size
}

// isInOtherMargin keeps a header from taking its words out of the footer, and the reverse.
func (t *tracer) isInOtherMargin(p *paragraph, w *word) bool {
	kind := w.line.Flow.Kind
	return kind.IsMargin() && kind != p.flow.Kind && !p.line.Floats && !floats(p) && t.isNearEdge(w, 0.2)
}

// marginCost prefers the route nearest to its edge of the page. A number alone must count the pages, or it could be any amount.
func (t *tracer) marginCost(p *paragraph, r route) float32 {
	w := &t.words[r.path[0]]
	if p.key == string(rune(anyNumber)) && !w.line.Flow.Kind.IsMargin() && !t.countsPages(w) {
		return impossible
	}
	if last := int(r.path[len(r.path)-1]); p.key[len(p.key)-1] == anyNumber && last+1 < len(t.words) && t.words[last+1].line == t.words[last].line &&
		t.words[last+1].owner == nil && t.words[last+1].isPageNumber() && !t.words[last].isPageNumber() {
		return impossible // in "Buyer __X__ 7" the page's number is not ten
	}
	cost := w.box.Top
	if p.flow.Kind == document.Footer {
		cost = perPage - cost
	}
	if !t.startsSegment(int(r.path[0])) || !t.endsSegment(int(r.path[len(r.path)-1])) {
		if w.line.Flow.Kind == document.Body && !t.isNearEdge(w, 0.2) {
			return impossible
		}
		cost += partOfALine
	}
	return cost
}

// countsPages reports whether a number is its page's own, or counts on from that of a nearby page.
func (t *tracer) countsPages(w *word) bool {
	return t.countsOn(w) || valueOf(w) == int(w.page) || valueOf(w) == 1 && t.isNearEdge(w, 0.1)
}

func valueOf(w *word) int {
	readings := append(notation.ReadNumeral(w.key), notation.Reading{Value: -2})
	return readings[0].Value
}

// countsOn reports whether a nearby page has, as far down, a number that differs by the pages between. Odd and even pages may each have their own place.
func (t *tracer) countsOn(w *word) bool {
	value := valueOf(w)
	lo, hi := t.onPages(w.page-2, w.page+2)
	for i := lo; i < hi; i++ {
		if v := &t.words[i]; v.page != w.page && abs(v.box.Top-w.box.Top) < 1 && valueOf(v)-value == int(v.page-w.page) {
			return true
		}
	}
	return false
}

// isNearEdge reports whether a word lies within a share of its page's height from the top or the foot.
func (t *tracer) isNearEdge(w *word, margin float32) bool {
	height := t.pages.Pages[min(int(w.page), len(t.pages.Pages))-1].Height
	return w.box.Top < margin*height || w.box.Bottom > (1-margin)*height
}

// findHeading places a field that repeats a heading: on the longest run of a line's words that is a paragraph of the body, or its label.
func (t *tracer) findHeading(p *paragraph, allowed func(*word) bool) bool {
	const longest = 300
	if t.headings == nil {
		t.headings = map[string]bool{}
		for _, own := range t.body {
			t.headings[own.key], t.headings[own.key[own.labelled:]], t.headings[own.key[:own.labelled]] = true, true, true
		}
	}
	free, _ := t.freeWords(p.pages[0], allowed)
	var best []int32
	for from := range free {
		key := ""
		for to := from; to < len(free) && len(key) < longest && int(free[to]-free[from]) == to-from; to++ {
			if key += t.words[free[to]].key; t.headings[key] && to+1-from > len(best) && !wording.IsNumber(key) {
				best = free[from : to+1]
			}
		}
	}
	if best != nil {
		t.claim(p, route{path: best, ats: make([]int32, len(best))})
	}
	return best != nil
}

// marginVariants lists the declared headers or footers that differ, each cut into the parts that its tabs and heading fields leave.
func (t *tracer) marginVariants(kind document.FlowKind) [][]*paragraph {
	if variants, known := t.variants[kind]; known {
		return variants
	}
	var variants [][]*paragraph
	seen := map[string]bool{}
	for _, flow := range t.flowsOf(kind) {
		parts := slices.Concat(each.Map(flow, (*paragraph).parts)...)
		for i, part := range parts {
			part.index = i
		}
		if text := strings.Join(each.Map(parts, func(p *paragraph) string { return p.key }), "\n"); !seen[text] {
			seen[text], variants = true, append(variants, parts)
		}
	}
	t.variants[kind] = variants
	return variants
}

func (p *paragraph) parts() (parts []*paragraph) {
	for from, to := 0, 1; from < len(p.key); to++ {
		if to < len(p.key) && p.key[to] != anyHeading && p.key[to-1] != anyHeading && !slices.Contains(p.tabs, int32(to)) {
			continue
		}
		part := &paragraph{line: p.line, flow: p.flow, key: p.key[from:to], hint: -1}
		for _, at := range p.spaces {
			part.spaces = append(part.spaces, at-int32(from))
		}
		for _, word := range p.spaced {
			part.spaced = append(part.spaced, [2]int32{word[0] - int32(from), word[1] - int32(from)})
		}
		parts, from = append(parts, part), to
	}
	return parts
}

// findLineNumbers sets aside the numbers that stand alone beside the body, where the other side declares that its lines are numbered.
func (t *tracer) findLineNumbers() {
	if !slices.ContainsFunc(t.declared.Sections, func(s document.Section) bool { return s.LineNumbers }) {
		return
	}
	last := 0
	for page := range t.pageCount() {
		margin := float32(impossible)
		lo, hi := t.onPages(page+1, page+1)
		for i := lo; i < hi; i++ {
			if w := &t.words[i]; w.line.Flow.Kind == document.Body && w.key != "" && (w.owner != nil || !wording.IsNumber(w.key)) {
				margin = min(margin, w.box.Left)
			}
		}
		numbers, _ := t.freeWords(page+1, func(w *word) bool {
			return w.start == 0 && wording.IsNumber(w.text()) && w.box.Left < margin-w.height()/4
		})
		slices.SortFunc(numbers, func(a, b int32) int { return cmp.Compare(t.words[a].box.Top, t.words[b].box.Top) })
		numbers, last = t.countingLines(numbers, last)
		if len(numbers) > 0 {
			t.setAside("line_numbers", numbers)
		}
	}
}

// countingLines keeps the numbers that rise from the last one, or start again with a small one. One that leaps, as after
// a section that counts from 1, counts only if the next goes on from it: 31, 779, 780, but not 31, 322, 33.
func (t *tracer) countingLines(numbers []int32, last int) (kept []int32, newLast int) {
	const small, longestGap = 10, 200
	valueOf := func(i int32) int {
		value, _ := strconv.Atoi(t.words[i].text())
		return value
	}
	for k, i := range numbers {
		value, next := valueOf(i), valueOf(numbers[min(k+1, len(numbers)-1)])
		if value <= small || value > last && (value < last+longestGap || next > value && next <= value+small) {
			kept, last = append(kept, i), value
		}
	}
	return kept, last
}
