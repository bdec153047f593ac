package layout

import (
	"cmp"
	"slices"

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

func (r order) compare(s order) int {
	return cmp.Or(cmp.Compare(r.tagged, s.tagged), cmp.Compare(r.drawn, s.drawn))
}

// measure sets the box from the anchors.
func (p *segment) measure() {
	for i := range p.anchors {
		if i == 0 {
			p.box = p.anchors[0].Box
		}
		extend(&p.box, p.anchors[i].Box)
	}
}

// cut removes text[start:end].
func (p *segment) cut(start, end int) {
	moved := func(at int) int { return at - max(min(at, end)-start, 0) }
	p.text = p.text[:start] + p.text[end:]
	for i := range p.spans {
		p.spans[i].Start, p.spans[i].End = moved(p.spans[i].Start), moved(p.spans[i].End)
	}
	p.spans = slices.DeleteFunc(p.spans, func(s document.Span) bool { return s.Start == s.End })
	for i := range p.anchors {
		a := &p.anchors[i]
		a.Start, a.End = int32(moved(int(a.Start))), int32(moved(int(a.End)))
		a.Undecided = a.Undecided && a.Start > 0
	}
	p.anchors = slices.DeleteFunc(p.anchors, func(a document.Anchor) bool { return a.Start == a.End })
	for i := range p.citations {
		p.citations[i].Offset = moved(p.citations[i].Offset)
	}
}

// mark adds a mark to text[start:end].
func (p *segment) mark(start, end int, mark document.Mark) {
	var spans []document.Span
	add := func(like document.Span, from, to int, extra document.Mark) {
		if from < to {
			spans = append(spans, document.Span{Start: from, End: to, Marks: like.Marks | extra, Link: like.Link})
		}
	}
	done := start
	for _, s := range p.spans {
		add(document.Span{}, done, min(s.Start, end), mark)
		add(s, s.Start, min(s.End, start), 0)
		add(s, max(s.Start, start), min(s.End, end), mark)
		add(s, max(s.Start, end), s.End, 0)
		done = max(done, s.End)
	}
	add(document.Span{}, done, end, mark)
	p.spans = spans
}
