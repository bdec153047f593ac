package pdf

import (
	"slices"

	"chirograph/internal/document"
)

// places finds where in the wording a box on a page stands.
type places struct {
	doc *document.Document
	// onPage lists the indexes of each page's lines.
	onPage [][]int
}

func newPlaces(doc *document.Document) places {
	p := places{doc, make([][]int, len(doc.Pages)+1)}
	for i := range doc.Lines {
		p.onPage[doc.Lines[i].Page] = append(p.onPage[doc.Lines[i].Page], i)
	}
	return p
}

// marginShare is how much of a page's height lies outside the body, at its top and at its foot, with usual margins.
const marginShare = 0.075

// flowOf puts a box in the header or the footer if it reaches into that margin and keeps clear of the body.
func (p places) flowOf(page int, box document.Box) document.Flow {
	height := p.doc.Pages[page-1].Height
	high, low := box.Top < marginShare*height && box.Bottom < height/3, box.Bottom > (1-marginShare)*height && box.Top > 2*height/3
	above, below := true, true
	for _, i := range p.onPage[page] {
		switch l := &p.doc.Lines[i]; l.Flow.Kind {
		case document.Header:
			high = high || l.Box.Bottom > box.Top && l.Box.Bottom < height/4 && box.Bottom < height/3
		case document.Footer:
			low = low || l.Box.Top < box.Bottom && box.Top > 2*height/3
		case document.Body:
			above, below = above && middleOf(l.Box) > box.Bottom, below && middleOf(l.Box) < box.Top
		default:
		}
	}
	switch {
	case high && above:
		return document.Flow{Kind: document.Header, ID: page}
	case low && below:
		return document.Flow{Kind: document.Footer, ID: page}
	}
	return document.Flow{}
}

func middleOf(box document.Box) float32 { return (box.Top + box.Bottom) / 2 }

// of returns the start of the first line that is level with a box or below it. For a box that is
// no taller than a few lines, it goes on past the words to its left.
func (p places) of(page int, box document.Box) document.Place {
	const fewLines = 40
	flow := p.flowOf(page, box)
	own := slices.DeleteFunc(slices.Clone(p.onPage[page]), func(i int) bool { return p.doc.Lines[i].Flow != flow })
	level := func(i int) bool { y := middleOf(p.doc.Lines[i].Box); return y >= box.Top && y <= box.Bottom }
	before := -1
	for _, i := range own {
		if left := p.doc.Lines[i].Box.Left; box.Height() <= fewLines && level(i) && left < box.Left && (before < 0 || left > p.doc.Lines[before].Box.Left) {
			before = i
		}
	}
	// Where the text goes back up to a line over the box, what lies to its left is another column.
	for k, i := range slices.Backward(own) {
		if over := p.doc.Lines[i].Box; before >= 0 && i > before && middleOf(over) < box.Top && over.Left < box.Right && box.Left < over.Right {
			if k+1 == len(own) {
				return p.end(page, own)
			}
			return document.Place{Line: own[k+1]}
		}
	}
	if before >= 0 {
		l := &p.doc.Lines[before]
		if next := slices.IndexFunc(l.Anchors, func(a document.Anchor) bool { return a.Box.Left+a.Box.Right > 2*box.Left }); next >= 0 {
			return document.Place{Line: before, Offset: int(l.Anchors[next].Start)}
		}
		return document.Place{Line: before, Offset: len(l.Text)}
	}
	// Of two columns, the one that the box stands in counts.
	inColumn := func(i int) bool { return p.doc.Lines[i].Box.Right > box.Left }
	after := func(i int) bool { return middleOf(p.doc.Lines[i].Box) >= box.Top }
	first := slices.IndexFunc(own, after)
	if first < 0 {
		return p.end(page, own)
	}
	if right := slices.IndexFunc(own, func(i int) bool { return after(i) && inColumn(i) }); right > first && slices.ContainsFunc(own[first:right], func(i int) bool { return !after(i) }) {
		first = right
	}
	return document.Place{Line: own[p.columnEnd(own, first, box)]}
}

// columnEnd goes back from a line in the column to the right of a box to the head of that column, if the box ends the one before.
func (p places) columnEnd(own []int, from int, box document.Box) int {
	boxOf := func(at int) document.Box { return p.doc.Lines[own[at]].Box }
	head := from
	for head > 0 && boxOf(head).Left >= box.Right && boxOf(head-1).Left >= box.Right {
		head--
	}
	if head > 0 && boxOf(head).Left >= box.Right && boxOf(head).Bottom <= boxOf(head-1).Top && boxOf(head-1).Right > box.Left {
		return head
	}
	return from
}

// end is the place after the given lines of a page, or after all that comes before the page if it has none.
func (p places) end(page int, own []int) document.Place {
	if len(own) > 0 {
		return document.Place{Line: own[len(own)-1] + 1}
	}
	for ; page > 0; page-- {
		for _, i := range slices.Backward(p.onPage[page]) {
			if p.doc.Lines[i].Flow.Kind == document.Body {
				return document.Place{Line: i + 1}
			}
		}
	}
	return document.Place{}
}

// isAboveNote reports whether a rule is the one that parts the footnotes from the body.
func (p places) isAboveNote(page int, rule document.Box) bool {
	return slices.ContainsFunc(p.onPage[page], func(i int) bool {
		l := &p.doc.Lines[i]
		return l.Flow.Kind == document.Note && l.Box.Top > rule.Top && l.Box.Top < rule.Bottom+rule.Height()
	})
}
