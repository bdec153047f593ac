package compare

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/redline"
	"chirograph/internal/seqdiff"
)

// style is how a stretch of the redline is marked.
type style struct {
	class  api.Class
	change int
}

func (s *side) flowHolding(at int) *flow {
	return s.flows[sort.Search(len(s.flows), func(i int) bool { return s.flows[i].lo > at })-1]
}

// noteNumber is shared by a note and its counterpart.
func (s *side) noteNumber(note *flow) int {
	if !s.isBase && note.partner != nil {
		s, note = s.other, note.partner
	}
	return 2*note.lo + s.number() + 1
}

var unreported = style{class: api.Clean}

func (c *comparison) redline() redline.Document {
	w := newPen(c)
	byKind := map[document.FlowKind][]*passage{}
	for _, p := range c.passages {
		s := cmp.Or(p.only, w.lead)
		switch own := p.flowOn(s); {
		case own == nil:
			byKind[document.Body] = append(byKind[document.Body], p)
		case own.Kind == document.TextBox || own.Kind == contentsFlow:
			at := s.paragraphEnd(own.anchor - 1)
			w.of(s).boxes[at] = append(w.of(s).boxes[at], p)
		case own.partner != nil && p.only != nil: // another way to lay out a header that is already there
		default:
			byKind[own.Kind] = append(byKind[own.Kind], p)
		}
	}
	w.writeAll(byKind[document.Header])
	w.writeBody(byKind[document.Body])
	w.writeAll(byKind[document.Note])
	w.writeAll(byKind[document.Footer])
	return w.finish()
}

func (w *pen) writeAll(passages []*passage) {
	for _, p := range passages {
		w.writePassage(p)
	}
}

// writeBody follows the candidate's order. What is gone or has moved away is struck where the base had it.
func (w *pen) writeBody(passages []*passage) {
	in := func(s *side) []*passage {
		list := filter(passages, func(p *passage) bool { return p.only != s.other })
		slices.SortStableFunc(list, func(a, b *passage) int { return cmp.Or(a.on(s).lo-b.on(s).lo, a.on(s).hi-b.on(s).hi) })
		return list
	}
	left, right := in(w.base), in(w.candidate)
	staying := w.stayingPassages(left, right)
	for len(left)+len(right) > 0 {
		switch {
		case len(left) > 0 && !staying[left[0]]:
			w.writeOneSide(left[0], w.base)
			left = left[1:]
		case !staying[right[0]]:
			w.writeOneSide(right[0], w.candidate)
			right = right[1:]
		default:
			w.writePassage(right[0])
			left, right = left[1:], right[1:]
		}
	}
	for _, s := range w.sides() {
		for _, at := range slices.Sorted(maps.Keys(w.of(s).boxes)) {
			w.writeBoxes(s, at)
		}
	}
}

// stayingPassages picks the passages that both sides have in the same order.
func (w *pen) stayingPassages(left, right []*passage) map[*passage]bool {
	places := map[*passage]int{}
	for i, p := range left {
		places[p] = i
	}
	unmoved := filter(right, func(p *passage) bool {
		return p.only == nil && (!p.section.moved() || p.base.lo != p.section.clauses[0].lo)
	})
	staying := map[*passage]bool{}
	for _, i := range seqdiff.LongestRising(mapped(unmoved, func(p *passage) int { return places[p] })) {
		staying[unmoved[i]] = true
	}
	return staying
}

func (w *pen) writeOneSide(p *passage, s *side) {
	look := unreported
	if p.section.change != 0 {
		look = style{p.section.class, p.section.change}
	} else if i := slices.IndexFunc(p.findings, func(f *finding) bool { return f.change != 0 }); i >= 0 {
		look = style{p.findings[i].class, p.findings[i].change}
	}
	w.writeSpan(s, p.on(s), look)
}

// stretch is a place in a passage where the redline shows both sides.
type stretch struct {
	pair
	style
}

func (w *pen) writePassage(p *passage) {
	if p.only != nil {
		w.writeOneSide(p, p.only)
		return
	}
	a, b := p.base.lo, p.candidate.lo
	for _, st := range append(w.stretches(p), stretch{pair: pair{span{p.base.hi, p.base.hi}, span{p.candidate.hi, p.candidate.hi}}}) {
		for ; a < st.base.lo; a, b = a+1, b+1 {
			w.writeKept(pair{span{a, a + 1}, span{b, b + 1}})
		}
		w.writeStretch(p, st)
		a, b = st.base.hi, st.candidate.hi
	}
}

// stretches merges a passage's findings with the gaps that are not reported.
func (w *pen) stretches(p *passage) []stretch {
	all := mapped(p.gaps, func(g pair) stretch { return stretch{g, unreported} })
	for _, f := range p.findings {
		st := stretch{f.pair, unreported}
		if f.change != 0 {
			st.style = style{f.class, f.change}
		}
		// A link's target is not among the words, so its first word is marked for it.
		if f.texts != nil && f.kind == api.KindReference {
			st.pair = st.join(st.shifted(1))
		}
		if !st.empty() {
			all = append(all, st)
		}
	}
	slices.SortStableFunc(all, func(x, y stretch) int { return x.base.lo + x.candidate.lo - y.base.lo - y.candidate.lo })
	var merged []stretch
	for _, st := range all {
		n := len(merged)
		if n == 0 || st.base.lo >= merged[n-1].base.hi && st.candidate.lo >= merged[n-1].candidate.hi {
			merged = append(merged, st)
			continue
		}
		if merged[n-1].pair = merged[n-1].join(st.pair); merged[n-1].change == 0 {
			merged[n-1].style = st.style
		}
	}
	return merged
}

func (w *pen) writeStretch(p *passage, st stretch) {
	switch s := w.soleSide(st.pair); {
	case st.empty():
		return
	case s == nil && st.change == 0 && w.classify(st.pair) == api.Clean:
		w.writeKept(st.pair)
		return
	case s == nil, st.on(s).hi < p.on(s).hi && s.startsParagraph(st.on(s).lo) && !s.startsParagraph(st.on(s).hi) && s.other.startsParagraph(st.on(s.other).lo):
		// Both sides' paragraph starts here, though perhaps not with the same words.
		w.writeLeadIn([2]int{st.base.lo, st.candidate.lo}, st.style)
	}
	w.writeSpan(w.base, st.base, st.style)
	w.writeSpan(w.candidate, st.candidate, st.style)
}

// writeBoxes writes the text boxes and contents that stand before a token.
func (w *pen) writeBoxes(s *side, at int) {
	boxes := w.of(s).boxes[at]
	delete(w.of(s).boxes, at)
	w.writeAll(boxes)
}
