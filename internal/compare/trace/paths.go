package trace

import (
	"cmp"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// search is the hunt for one paragraph's path.
type search struct {
	*tracer
	p *paragraph
	// allowed says which free words the path may use. Nil allows all.
	allowed func(*word) bool
	path    []int32
	ats     []int32
	detours float32
	// deadEnds holds the words from which no path spelled the rest of the key, with that place in it. Many ways lead to each, among the short words of a table or an equation.
	deadEnds map[[2]int]bool
}

// route is a path that spells a paragraph, with the place in its key at which each word starts.
type route struct {
	path, ats []int32
	// detours is the cost of its steps that leave the reader's order.
	detours float32
}

// spell finds a path that starts at a word and spells the paragraph's key from a place on.
func (s *search) spell(first, at int) (route, bool) {
	s.path, s.ats, s.detours = s.path[:0], s.ats[:0], 0
	if !s.take(first, at) {
		return route{}, false
	}
	return route{slices.Clone(s.path), slices.Clone(s.ats), s.detours}, true
}

func (s *search) mayUse(i int) bool {
	return s.words[i].isFree() && (s.allowed == nil || s.allowed(&s.words[i]))
}

// take adds a word to the path and tries to finish it from there. It leaves the path as it was if it cannot.
func (s *search) take(i, at int) bool {
	length := len(s.path)
	var forks []int // where the path could have left its line
	for s.steps--; i < len(s.words) && s.mayUse(i) && s.steps > 0; i++ {
		next, ok := s.p.advance(at, &s.words[i])
		if !ok {
			break
		}
		s.path, s.ats, at = append(s.path, int32(i)), append(s.ats, int32(at)), next
		if at == len(s.p.key) {
			return true
		}
		// A contents entry need not show its page, and the next one's label is none.
		if s.p.line.Contents && s.p.key[at:] == string(rune(anyNumber)) && !s.endsLineWithNumber(i+1) {
			if s.endsSegment(i) {
				return true
			}
			break
		}
		if s.splitsOpeningNumber(i, at) {
			break
		}
		// Two cells may stand no further apart than two words.
		if s.endsSegment(i) || s.p.line.Cell.Table != 0 && s.words[i].line.Cell.Bounds == (document.Box{}) {
			forks = append(forks, len(s.path), at)
		}
		if i+1 < len(s.words) && !s.words[i+1].tight && !s.words[i].sharesRuledLine(&s.words[i+1]) && s.stepCost(&s.words[i+1], at) > nearby*s.words[i].height() {
			break
		}
	}
	// The reader's order led nowhere. Try the other ways on, from the last fork back.
	const mostForks = 12
	for k := len(forks); k > max(0, len(forks)-2*mostForks); k -= 2 {
		s.path, s.ats, at = s.path[:forks[k-2]], s.ats[:forks[k-2]], forks[k-1]
		for _, next := range s.waysOn(at, k < len(forks) || i > int(s.path[len(s.path)-1])+1) {
			if s.goesOn(next.word, at) {
				s.detours += next.detour
				return true
			}
		}
	}
	s.path, s.ats = s.path[:length], s.ats[:length]
	return false
}

// goesOn is take, but tries each word only once for a place in the key.
func (s *search) goesOn(i, at int) bool {
	if s.deadEnds[[2]int{i, at}] {
		return false
	}
	if s.take(i, at) {
		return true
	}
	if s.deadEnds == nil {
		s.deadEnds = map[[2]int]bool{}
	}
	s.deadEnds[[2]int{i, at}] = true
	return false
}

// splitsOpeningNumber reports whether a path would piece its first number together, as 5.1.1 from one entry's page "5" and the next one's "1.1".
func (s *search) splitsOpeningNumber(i, at int) bool {
	inProse := s.p.line.Cell.Table == 0 && s.p.flow.Kind == document.Body
	return inProse && len(s.path) == 1 && s.endsSegment(i) && wording.IsNumber(s.words[i].key) && !s.p.hasSpaceAt(int32(at))
}

// endsLineWithNumber reports whether a word is a number with nothing after it on its line.
func (s *search) endsLineWithNumber(i int) bool {
	return i < len(s.words) && notation.TrailingPageNumber(s.words[i].key) == 0 && (i+1 == len(s.words) || s.words[i+1].line != s.words[i].line)
}

// nearby is the cost, in line heights, of a step that needs no second thought.
const nearby = 3

// way is a word that a path could go on with, and the cost of the step to it.
type way struct {
	word int
	cost float32
	// detour is what it adds to the route's.
	detour float32
}

// waysOn lists the likeliest words to follow the path's last and go on with the key. With triedNext it leaves out the reader's own next word.
func (s *search) waysOn(at int, triedNext bool) []way {
	const most = 3
	var ways []way
	last := int(s.path[len(s.path)-1])
	// A note or a picture may fill a whole page in between.
	lo, hi := s.onPages(s.words[last].page, s.words[last].page+2)
	s.steps -= hi - lo
	for i, c := lo, s.p.key[at]; i < hi; i++ {
		if w := &s.words[i]; w.key == "" || w.key[0] != c && c > anyHeading || !s.mayUse(i) || triedNext && i == last+1 {
			continue
		}
		if _, ok := s.p.advance(at, &s.words[i]); ok && s.mayStartAfterBreak(i) && !slices.Contains(s.path, int32(i)) {
			if cost := s.stepCost(&s.words[i], at); cost < impossible {
				ways = append(ways, s.wayTo(i, cost))
			}
		}
	}
	slices.SortFunc(ways, func(a, b way) int { return cmp.Compare(a.cost, b.cost) })
	return ways[:min(len(ways), most)]
}

// wayTo weighs a step. The middle of a line of another cell, page or flow is the last place to go on from, and from the
// foot of a page to the head of the next is hardly a detour.
func (s *search) wayTo(i int, cost float32) way {
	const edge = 0.25
	from, to := &s.words[s.path[len(s.path)-1]], &s.words[i]
	switch {
	case !s.startsSegment(i) && s.words[i-1].owner == nil && (to.line.Cell.Bounds != document.Box{} || to.page != from.page || to.line.Flow != from.line.Flow):
		return way{i, cost + 3*pageTurn, pageTurn}
	case to.line == from.line && from.isLevelWith(to) && i > int(s.path[len(s.path)-1])+1 && !s.startsSegment(i):
		return way{i, cost + 3*pageTurn, 2 * pageTurn} // it leaps over words, to one in mid-phrase
	case s.p.line.Cell.Table != 0 && to.page == from.page && inOtherColumn(from.line.Cell, to.line.Cell):
		return way{i, cost + pageTurn/10, pageTurn / 10}
	case to.page == from.page+1 && to.box.Top < from.box.Top && !s.goesOnBelow() && s.isNearEdge(from, edge) && s.isNearEdge(to, edge):
		return way{i, cost, min(cost-pageTurn-to.box.Top+from.height(), pageTurn/10)}
	}
	return way{i, cost, min(cost, pageTurn/10)}
}

// inOtherColumn reports whether the reader has two cells side by side in one table.
func inOtherColumn(a, b document.Cell) bool {
	return a.Table != 0 && a.Table == b.Table && (a.Columns.Right <= b.Columns.Left || b.Columns.Right <= a.Columns.Left)
}

// goesOnBelow reports whether the reader has more of the path's last paragraph on the same page.
func (s *search) goesOnBelow() bool {
	last := int(s.path[len(s.path)-1])
	from, next := &s.words[last], &s.words[min(last+1, len(s.words)-1)]
	return next.page == from.page && next.line.Continues && next.line.Flow == from.line.Flow && from.isAbove(next)
}

// mayStartAfterBreak reports whether a word could be the first of a line of this paragraph.
func (s *search) mayStartAfterBreak(i int) bool {
	return s.startsSegment(i) || s.words[i-1].owner != nil || s.p.line.Cell.Table != 0
}

const pageTurn, impossible = 2000, 1e9

// stepCost says how far a reader's eye goes from the path's last word to another: along the line, down to the next
// line of the column, or to the head of the next column or page. Any other step is impossible.
func (s *search) stepCost(to *word, at int) float32 {
	from := &s.words[s.path[len(s.path)-1]]
	size, left := from.height(), s.lineStart().box.Left
	// sideways is how far the word lies outside the column, which reaches left of an indented first line.
	sideways := max(0, to.box.Left-from.box.Right, left-to.box.Right)
	if at == s.p.labelled || s.p.line.Cell.Table == 0 {
		sideways /= 8
	}
	_, tabbed := slices.BinarySearch(s.p.tabs, int32(at))
	if tabbed && !from.isLevelWith(to) {
		sideways += size
	}
	switch {
	case to.page > from.page:
		return pageTurn*float32(to.page-from.page) + to.box.Top + sideways
	case to.page < from.page:
		return impossible
	case from.isLevelWith(to) && tabbed && s.p.line.RightToLeft:
		if to.box.Left > from.box.Left {
			return impossible
		}
		return (from.box.Left - to.box.Right) / 40
	case from.isLevelWith(to) && to.box.Left > from.box.Left:
		if tabbed || at == s.p.labelled {
			return (to.box.Left - from.box.Right) / 40
		}
		return 2 * (to.box.Left - from.box.Right)
	case from.isAbove(to):
		return to.box.Top - from.box.Top + 2*sideways
	case s.mayChangeColumn(s.p, from, to):
		return pageTurn/2 + to.box.Top
	case isTurned(from) || isTurned(to):
		return 2 * (abs(to.box.Left-from.box.Left) + abs(to.box.Top-from.box.Top))
	}
	return impossible
}

// isTurned reports whether a word's line runs up or down the page.
func isTurned(w *word) bool { return w.box.Height() > 1.8*w.line.Size && w.line.Size > 0 }

// lineStart gives the first word of the path's last line.
func (s *search) lineStart() *word {
	k := len(s.path) - 1
	for k > 0 && s.words[s.path[k-1]].isLevelWith(&s.words[s.path[k]]) {
		k--
	}
	return &s.words[s.path[k]]
}

// mayChangeColumn reports whether text may go on higher up and further right: where columns are declared, or where the
// format cannot declare them and the jump is a long one. A short one would read "Ash 500 / Birch 700" into "Ash Birch / 500 700".
func (t *tracer) mayChangeColumn(p *paragraph, from, to *word) bool {
	const narrowestColumn = 60
	if to.box.Left < from.box.Right || to.box.Left < from.line.Box.Left+narrowestColumn {
		return false
	}
	if sections := t.declared.Sections; p.line.Section < len(sections) {
		return sections[p.line.Section].Columns > 1
	}
	return from.box.Top-to.box.Top > 8*from.height() && to.start == 0 && to.box.Left > from.line.Box.Right
}

func abs(v float32) float32 { return max(v, -v) }

// claim gives a route's words to a paragraph.
func (t *tracer) claim(p *paragraph, r route) {
	p.path, p.extent, t.taken = r.path, t.extentOf(r.path), t.taken+len(r.path)
	for k, i := range r.path {
		t.words[i].owner, t.words[i].at = p, r.ats[k]
	}
}

func (t *tracer) release(p *paragraph) {
	for _, i := range p.path {
		t.words[i].owner = nil
	}
	p.path, t.taken = nil, t.taken-len(p.path)
}

func (t *tracer) extentOf(path []int32) document.Extent {
	box := t.words[path[0]].box
	for _, i := range path[1:] {
		box = box.Union(t.words[i].box)
	}
	return box.Extent()
}

func (t *tracer) first(p *paragraph) *word { return &t.words[p.path[0]] }
func (t *tracer) last(p *paragraph) *word  { return &t.words[p.path[len(p.path)-1]] }

// detourWeight makes a straight route beat a crooked one that starts earlier on the page.
const detourWeight = 30

// best claims for a paragraph its cheapest route within its pages. cost is impossible for one that will not do.
func (t *tracer) best(p *paragraph, allowed func(*word) bool, cost func(route) float32) bool {
	s := search{tracer: t, p: p, allowed: allowed}
	lo, hi := t.onPages(p.pages[0], p.pages[1])
	// A clause that was renumbered is still found, without its label.
	for _, at := range slices.Compact([]int{0, p.labelled}) {
		if at == len(p.key) || at > 0 && p.key[0] == markerStart {
			break
		}
		var cheapest route
		least := float32(impossible)
		t.steps -= hi - lo
		for i, c := lo, p.key[at]; i < hi && t.steps > 0; i++ {
			if w := &t.words[i]; w.key == "" || w.key[0] != c && c > anyHeading {
				continue
			}
			if r, ok := s.spell(i, at); ok {
				if own := cost(r) + detourWeight*r.detours; own < least {
					cheapest, least = r, own
				}
			}
		}
		if least < impossible {
			t.claim(p, cheapest)
			return true
		}
	}
	return false
}

// skipsItsOwnKind reports whether a path passes over words of its own kind of flow, as a reader never would. What a
// page's foot and the next one's head hold between two lines of the body is notes, margins and repeated table heads.
func (t *tracer) skipsItsOwnKind(p *paragraph) bool {
	for k := 1; k < len(p.path); k++ {
		from, to := &t.words[p.path[k-1]], &t.words[p.path[k]]
		if from.page == to.page && (p.path[k] == p.path[k-1]+1 && from.line == to.line || from.isAbove(to) && to.box.Top-from.box.Bottom < 0.7*from.height()) {
			continue
		}
		lo, hi := t.onPages(from.page, to.page)
		for i := lo; i < hi; i++ {
			w := &t.words[i]
			if other := w.owner; other != nil && other.flow.Kind == p.flow.Kind && other.aside == "" && !floats(other) && liesBetween(w, from, to) {
				return true
			}
		}
	}
	return false
}

// liesBetween reports whether a reader who goes from one word to another would come to w on the way.
func liesBetween(w, from, to *word) bool {
	inColumnOf := func(v *word) bool { return w.box.Left < v.box.Right && v.box.Left < w.box.Right }
	switch {
	case from.isLevelWith(to):
		return w.isLevelWith(from) && w.box.Left >= from.box.Right && w.box.Right <= to.box.Left && w != from && w != to
	case from.page == to.page && from.isAbove(to):
		return from.isAbove(w) && w.isAbove(to) && (inColumnOf(from) || inColumnOf(to))
	}
	// Columns may start and end in mid-page, so only a page's turn leaves nothing below and above.
	return from.page != to.page && (w.page == from.page && from.isAbove(w) && inColumnOf(from) || w.page == to.page && w.isAbove(to) && inColumnOf(to))
}

func floats(p *paragraph) bool { return p.line.Cell.Floats }
