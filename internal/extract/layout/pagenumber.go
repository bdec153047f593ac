package layout

import (
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// number is an arabic or roman number in a row.
type number struct {
	segment    *segment
	start, end int
	value      int
	// steps says that a nearby page has, in its place, the number that counting the pages gives.
	steps bool
}

func (r *marginRow) findNumbers() {
	var pattern []byte
	for _, seg := range r.segments {
		var end int
		for start := 0; start < len(seg.text); start = end {
			end = endOfWord(seg.text, start)
			if value, ok := notation.PageValue(seg.text[start:end]); ok {
				r.numbers = append(r.numbers, &number{segment: seg, start: start, end: end, value: value})
				pattern = append(pattern, 0)
			} else if seg.text[start] != ' ' {
				pattern = append(pattern, seg.text[start:end]...)
			}
		}
	}
	r.pattern = string(pattern)
}

// endOfWord returns the end of the digits or ASCII letters at start, or of the one other byte.
func endOfWord(text string, start int) int {
	isDigit := func(i int) bool { return text[i]-'0' < 10 }
	isLetter := func(i int) bool { return text[i]|0x20-'a' < 26 }
	end := start + 1
	for end < len(text) && (isDigit(start) && isDigit(end) || isLetter(start) && isLetter(end)) {
		end++
	}
	return end
}

// matchRows reports whether two rows are the same running text, and notes the numbers that step from one to the other.
func matchRows(a, r *marginRow) bool {
	step := r.page.number - a.page.number
	if a.pattern != r.pattern || len(a.numbers) != len(r.numbers) {
		// A running title may change with every page, while the number at the far side of it steps.
		m, n := a.outlyingNumber(), r.outlyingNumber()
		if m == nil || n == nil || n.value-m.value != step {
			return false
		}
		m.steps, n.steps = true, true
		return true
	}
	for i, m := range a.numbers {
		if rise := r.numbers[i].value - m.value; rise != 0 && rise != step {
			return false
		}
	}
	for i, m := range a.numbers {
		if n := r.numbers[i]; n.value != m.value {
			m.steps, n.steps = true, true
		}
	}
	return true
}

// outlyingNumber returns a page number that stands far from the rest of its row.
func (r *marginRow) outlyingNumber() *number {
	for _, n := range r.numbers {
		far := !slices.ContainsFunc(r.segments, func(seg *segment) bool {
			return seg != n.segment && max(seg.left-n.segment.right, n.segment.left-seg.right) < param.pageNumberGap*seg.size
		})
		if len(r.segments) <= 4 && far && n.segment.cell == nil && notation.MayBePageNumber(n.segment.text) {
			return n
		}
	}
	return nil
}

// isLonePageNumber reports whether the row holds its page's own number, well clear of the body.
func (r *marginRow) isLonePageNumber(leading float32) bool {
	if r.gap < 1.3*leading || r.depth > param.pageNumberMargin*r.page.height {
		return false
	}
	n := r.outlyingNumber()
	return n != nil && n.value == r.page.number
}

// markPageNumbers marks, in running text, the numbers that step with the pages and the counts of pages after them.
func (e pageEdge) markPageNumbers() {
	type position struct {
		pattern string
		index   int
	}
	stepping, counts := map[position]bool{}, map[int]bool{len(e): true}
	lastOfRun := map[int]int{} // by how far the numbers are from the pages' own
	for _, r := range slices.Concat(e...) {
		for i, n := range r.numbers {
			if n.steps && r.accepted {
				stepping[position{r.pattern, i}], lastOfRun[n.value-r.page.number] = true, n.value
			}
		}
	}
	for _, last := range lastOfRun {
		counts[last] = true
	}
	for _, r := range slices.Concat(e...) {
		var page *number
		for i, n := range r.numbers {
			own := n.value == r.page.number
			switch {
			case !r.accepted:
			case n.steps || (own || n.value == 1) && stepping[position{r.pattern, i}] || own && page == nil && n.isWordedAsPage():
				page = n
				n.segment.mark(n.start, n.end, document.PageNumber)
			case i > 0 && page == r.numbers[i-1] && (counts[n.value] || n.value == page.value) && n.countsPages(page):
				n.segment.mark(n.start, n.end, document.PageNumber)
			}
		}
	}
}

func (n *number) isWordedAsPage() bool {
	return notation.MayBePageNumber(n.segment.text) || notation.EndsInPageWord(n.segment.text[:n.start])
}

// countsPages reports whether n follows a page's number as closely as in "3 of 9".
func (n *number) countsPages(page *number) bool {
	return n.segment == page.segment && n.start-page.end <= 12
}
