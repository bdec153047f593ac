package trace

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/script"
	"chirograph/internal/seqdiff"
	"chirograph/internal/wording"
)

var declaredDirection = script.Rule{
	Name: "declared_direction",
	Doc:  "Where a Word file has right-to-left text, glyphs that stand on a line as it lays them out are read in its order, and in its spelling of letters and digits that share a shape.",
}

// ordering reads lines in the order that the other side declares. A page cannot tell it: "20 - 10" is how a
// Hebrew paragraph shows "10 - 20", and how an English one shows "20 - 10".
//
// It finds the stretch of declared text that has a line's characters, lays that out, and matches the two from left
// to right. Each glyph that matches takes the place of its match, and any other stays with its neighbour.
type ordering struct {
	shapes
	declared, pages *document.Document
	// lines are the declared ones as Word lays them out, and next is the place in them after the last match.
	lines []typeset
	next  place
	// matches has one for each line of the pages.
	matches []match
	// crossed holds the lines on which a further paragraph stands in another order than it is laid out.
	crossed map[int]bool
	// wanted counts the characters that a stretch still lacks, by their shape.
	wanted []int32
	steps  int
}

// place is a declared line, and an index of its printed characters.
type place struct{ line, at int }

// match is a line of a page, matched with a stretch of a declared one.
type match struct {
	place
	// matches gives each of the line's characters the index of its declared one, or -1. It is nil if no stretch is like the line.
	matches []int
	matched int
	// declared is the line's layout that was matched.
	declared []char
}

// newOrdering is nil unless a side declares something to run from right to left.
func newOrdering(declared, pages *document.Document) *ordering {
	const stepsPerLine, leastSteps = 1 << 15, 1 << 26
	if !slices.ContainsFunc(declared.Lines, func(l document.Line) bool { return l.RightToLeft || slices.ContainsFunc(l.Spans, isRightToLeftRun) }) {
		return nil
	}
	o := &ordering{shapes: shapesOf(declared), declared: declared, pages: pages, crossed: map[int]bool{}, wanted: make([]int32, 1<<16), steps: leastSteps + stepsPerLine*len(pages.Lines)}
	for i := range declared.Lines {
		o.lines = append(o.lines, o.declaredLine(&declared.Lines[i], true))
	}
	for i := range pages.Lines {
		o.matches = append(o.matches, o.find(o.pageLine(&pages.Lines[i]), 0, len(o.lines)))
	}
	return o
}

// find gives the best match among some declared lines. Of equals, the first after the last match wins.
func (o *ordering) find(shown typeset, lo, hi int) (best match) {
	mostTries, count := 16, len(shown.printed)
	if o.next.line < lo || o.next.line >= hi {
		o.next = place{line: lo}
	}
	for _, i := range shown.printed {
		o.wanted[uint16(shown.chars[i].shape)]++
	}
	likeliest, most := place{}, 0
	for turn := 0; turn <= hi-lo && best.matched < count && o.steps > 0; turn++ {
		from := place{line: lo + (o.next.line-lo+turn)%(hi-lo)}
		if turn == 0 {
			from = o.next
		}
		for at, shared := range o.stretches(from, count) {
			if shared > most {
				likeliest, most = at, shared
			}
			if shared == count && mostTries > 0 {
				if r := o.match(shown, at); r.matched > best.matched {
					best = r
				}
				if mostTries--; best.matched == count {
					break
				}
			}
		}
	}
	for _, i := range shown.printed {
		o.wanted[uint16(shown.chars[i].shape)] = 0
	}
	if best.matches == nil && 2*most > count {
		best = o.match(shown, likeliest)
	}
	if 2*best.matched > count {
		o.next = place{best.line, min(best.at+best.matched, len(o.lines[best.line].printed))}
	}
	return best
}

// stretches yields each stretch of a declared line that has so many characters, or all that are left, and how many of them are wanted.
func (o *ordering) stretches(from place, length int) iter.Seq2[place, int] {
	return func(yield func(place, int) bool) {
		l := &o.lines[from.line]
		wanted := func(at int) *int32 { return &o.wanted[uint16(l.chars[l.printed[at]].shape)] }
		start, end, shared := from.at, from.at, 0
		for more := true; more && end < len(l.printed); {
			if *wanted(end)--; *wanted(end) >= 0 {
				shared++
			}
			if end++; end-start > length {
				if *wanted(start)++; *wanted(start) > 0 {
					shared--
				}
				start++
			}
			if end-start == length || end == len(l.printed) {
				more = yield(place{from.line, start}, shared)
			}
		}
		for o.steps -= end - from.at + 1; start < end; start++ {
			*wanted(start)++
		}
	}
}

// stretch gives the bounds in its characters of so many printed ones, or all that are left.
func (t typeset) stretch(at, length int) (start, end int) {
	return t.printed[at], t.printed[min(at+length, len(t.printed))-1] + 1
}

// match prefers Word's layout to that of other programs.
func (o *ordering) match(shown typeset, from place) match {
	const stepsToLayOut = 16
	best := matchLayout(shown, o.lines[from.line], from)
	if best.matched < len(shown.printed) {
		o.steps -= stepsToLayOut * len(o.lines[from.line].chars)
		if other := matchLayout(shown, o.declaredLine(&o.declared.Lines[from.line], false), from); other.matched > best.matched {
			return other
		}
	}
	return best
}

func matchLayout(shown, declared typeset, from place) match {
	r := match{place: from, declared: declared.chars, matches: slices.Repeat([]int{-1}, len(shown.chars))}
	start, end := declared.stretch(from.at, len(shown.printed))
	ours, ourKeys := keysOf(shown.chars)
	theirs, theirKeys := keysOf(declared.chars[start:end])
	for _, run := range seqdiff.Align(ourKeys, theirKeys) {
		for k := range run.Len {
			r.matches[ours[run.A+k]] = start + theirs[run.B+k]
		}
		r.matched += run.Len
	}
	return r
}

// holdToOwners reads a line again if its words lie on the path of another paragraph than it was read by, whose direction may differ.
func (o *ordering) holdToOwners(t *tracer) (changed bool) {
	index := map[*document.Line]int{}
	for i := range t.pages.Lines {
		index[&t.pages.Lines[i]] = i
	}
	for start, end := range runs(len(t.words), func(i, k int) bool { return t.words[i].line == t.words[k].line }) {
		i, isLine := index[t.words[start].line]
		longest := slices.MaxFunc(t.words[start:end], func(a, b word) int { return a.ownedLength() - b.ownedLength() })
		if !isLine || longest.owner == nil {
			continue
		}
		if p, r := longest.owner, o.matches[i]; r.matches == nil || r.line < p.source || r.line > p.lastSource {
			o.matches[i], changed = o.find(o.pageLine(&o.pages.Lines[i]), p.source, p.lastSource+1), true
		}
		// Where cells share a line, the others are still in the reader's order.
		for k := start; k < end; k++ {
			if p := t.words[k].owner; p != nil && p != longest.owner && int(p.path[0]) == k && int(p.path[len(p.path)-1]) < end && p.line.RightToLeft &&
				!strings.Contains(spelling(fromTheLeft(o.pageLine(&o.pages.Lines[i]).chars)), spelling(fromTheLeft(o.lines[p.source].chars))) {
				o.crossed[i], changed = true, true
			}
		}
	}
	return changed
}

func (w *word) ownedLength() int {
	if w.owner == nil {
		return 0
	}
	return len(w.owner.key)
}

// reordered gives the pages with their lines as they are read, and counts those that differ.
func (o *ordering) reordered() (pages *document.Document, changed int) {
	pages = withOwnLines(o.pages)
	if o.steps <= 0 {
		pages.Unverified = append(pages.Unverified, document.Unverified{Reason: "too many lines are unlike the other side's to tell the direction of each"})
	}
	for i, r := range o.matches {
		l, reason := &o.pages.Lines[i], ""
		if r.matches != nil && len(l.Anchors) > 0 {
			shown := o.pageLine(l)
			// Any two lines of one language share some letters, which tell nothing.
			if 2*r.matched <= len(shown.printed) {
				r.matches = slices.Repeat([]int{-1}, len(shown.chars))
			}
			order := r.order(shown)
			if pages.Lines[i], reason = r.rewrite(l, shown.chars, order), o.doubt(r, shown, order); pages.Lines[i].Text != l.Text {
				changed++
			}
		}
		if o.crossed[i] {
			reason = otherOrder
		}
		if reason != "" {
			pages.Unverified = append(pages.Unverified, document.Unverified{
				Page: l.Page, Box: l.Box, Place: &document.Place{Line: i}, Digest: l.Text, Reason: fmt.Sprintf("%s: %q", reason, wording.Shorten(pages.Lines[i].Text, 120)),
			})
		}
	}
	return pages, changed
}

const otherOrder = "words or figures stand in another order than Word lays them out"

// doubt says why a line needs a look, if it does. Neither another program's layout nor the guess that places
// what has no match may mend a difference that a reader would see beside the Word file.
func (o *ordering) doubt(r match, shown typeset, order []int) string {
	if slices.ContainsFunc(r.matches, func(at int) bool { return at >= 0 && r.declared[at].isMirroredComparison() }) {
		return "a sign is mirrored in right-to-left text, and a PDF may name it either way"
	}
	start, end := o.lines[r.line].stretch(r.at, len(shown.printed))
	declared, read := o.lines[r.line].chars[start:end], each.Map(order, func(i int) char { return shown.chars[i] })
	if spelling(read) == spelling(declared) && spelling(fromTheLeft(shown.chars)) != spelling(fromTheLeft(declared)) {
		return otherOrder
	}
	return ""
}
