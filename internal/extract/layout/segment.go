package layout

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/internal/document"
)

// extent is a horizontal interval.
type extent struct{ left, right float32 }

func (e extent) width() float32 { return e.right - e.left }

func (e extent) overlaps(f extent) bool { return min(e.right, f.right)-max(e.left, f.left) > 0.5 }

func (e extent) union(f extent) extent { return extent{min(e.left, f.left), max(e.right, f.right)} }

// segment is text on one baseline, with no wide gap in it.
type segment struct {
	extent
	y, size   float32
	text      string
	spans     []document.Span
	citations []document.Citation
	anchors   []document.Anchor
	// levels are those of document.Line.
	levels []uint8
	// box holds all its words, those that have been cut out too.
	box document.Box
	// firstWord is the width of the first word.
	firstWord float32
	// row is shared by the segments that stand at about the same height.
	row   int
	order order
	tag   *Tag
	// cell is declared or else ruled, and ruled is what rules alone say.
	cell, ruled *cell

	pagination, annotation, rightToLeft bool
}

// order is a place in the reading order that the file suggests: by its tags, and else as it is drawn.
type order struct{ tagged, drawn int }

func (o order) compare(other order) int {
	return cmp.Or(cmp.Compare(o.tagged, other.tagged), cmp.Compare(o.drawn, other.drawn))
}

// measure sets the box from the anchors.
func (seg *segment) measure() {
	for i := range seg.anchors {
		if i == 0 {
			seg.box = seg.anchors[0].Box
		}
		extend(&seg.box, seg.anchors[i].Box)
	}
}

// cut removes text[start:end].
func (seg *segment) cut(start, end int) {
	moved := func(at int) int { return at - max(min(at, end)-start, 0) }
	seg.text = seg.text[:start] + seg.text[end:]
	if seg.levels != nil {
		seg.levels = slices.Concat(seg.levels[:start], seg.levels[end:])
	}
	for i := range seg.spans {
		seg.spans[i].Start, seg.spans[i].End = moved(seg.spans[i].Start), moved(seg.spans[i].End)
	}
	seg.spans = slices.DeleteFunc(seg.spans, func(s document.Span) bool { return s.Start == s.End })
	for i := range seg.anchors {
		a := &seg.anchors[i]
		a.Start, a.End = int32(moved(int(a.Start))), int32(moved(int(a.End)))
		a.Undecided = a.Undecided && a.Start > 0
	}
	seg.anchors = slices.DeleteFunc(seg.anchors, func(a document.Anchor) bool { return a.Start == a.End })
	for i := range seg.citations {
		seg.citations[i].Offset = moved(seg.citations[i].Offset)
	}
}

// mark adds a mark to text[start:end].
func (seg *segment) mark(start, end int, mark document.Mark) {
	var spans []document.Span
	add := func(like document.Span, from, to int, extra document.Mark) {
		if from < to {
			spans = append(spans, document.Span{Start: from, End: to, Marks: like.Marks | extra, Link: like.Link})
		}
	}
	done := start
	for _, s := range seg.spans {
		add(document.Span{}, done, min(s.Start, end), mark)
		add(s, s.Start, min(s.End, start), 0)
		add(s, max(s.Start, start), min(s.End, end), mark)
		add(s, max(s.Start, end), s.End, 0)
		done = max(done, s.End)
	}
	add(document.Span{}, done, end, mark)
	seg.spans = spans
}

// unpaintedSpans gives the spans as they would be without colours and the like, which say nothing of structure.
func (seg *segment) unpaintedSpans() (spans []document.Span) {
	if !slices.ContainsFunc(seg.spans, func(s document.Span) bool { return s.Marks&document.Painted != 0 }) {
		return seg.spans
	}
	for _, s := range seg.spans {
		s.Marks &^= document.Painted
		if n := len(spans) - 1; n >= 0 && spans[n].Marks == s.Marks && spans[n].Link == s.Link && s.Start-spans[n].End <= 1 && strings.TrimSpace(seg.text[spans[n].End:s.Start]) == "" {
			spans[n].End = s.End
		} else if s.Marks != 0 || s.Link != "" {
			spans = append(spans, s)
		}
	}
	return spans
}
