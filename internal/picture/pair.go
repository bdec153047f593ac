package picture

import (
	"context"
	"slices"

	"chirograph/internal/document"
)

// Standing says whether two graphics are where they could be each other's partner.
type Standing uint8

// The standings.
const (
	Apart Standing = iota
	// Together: in one place of the wording.
	Together
	// Repeated: in a header or footer, where one may face any number of copies.
	Repeated
)

// Placer tells the Standing of a graphic of the first document and one of the second, by their indexes.
type Placer func(first, second int) Standing

// item is a figure of one side, with the index of its first graphic.
type item struct {
	*figure
	index   int
	matched bool
	// partner is the item that it was paired with in one place of the wording.
	partner *item
}

type pairing struct {
	*viewer
	docs     [2]*document.Document
	items    [2][]*item
	standing Placer
	Matching
}

// Matching names graphics by their indexes in two documents.
type Matching struct {
	// Lone holds each side's that have no partner and are more than decoration.
	Lone [2][]int
	// Pairs show the same in one place of the wording, in the first side's order. Repeats do so in a header or footer.
	Pairs, Repeats [][2]int
}

// Match pairs the graphics of two documents.
func Match(ctx context.Context, docs [2]*document.Document, standing Placer) Matching {
	p := &pairing{viewer: newViewer(ctx), docs: docs, standing: standing}
	for side, doc := range docs {
		for i := range doc.Graphics {
			p.items[side] = append(p.items[side], &item{figure: newFigure(&doc.Graphics[i]), index: i})
		}
	}
	// Nothing is decoded where the digests agree.
	p.pairBy(func(a, b *figure) bool { return a.key == b.key })
	p.pairBy(p.showSame)
	if joined := []bool{p.joinStrips(0), p.joinStrips(1)}; slices.Contains(joined, true) {
		p.pairBy(p.showSame)
	}
	if docs[0].Traits.LaidOut != docs[1].Traits.LaidOut {
		p.pairBy(p.showSameInBorder)
		p.pairBy(sameStroke)
	}
	for _, widen := range []widening{withSlivers, p.withBlankEdges} {
		if uncut := []bool{p.uncut(0, widen), p.uncut(1, widen)}; slices.Contains(uncut, true) {
			p.pairBy(p.showSame)
		}
	}
	recoloured := p.recoloured()
	for side := range docs {
		for _, it := range p.items[side] {
			if recoloured[it] || !it.matched && !p.needsNoPartner(side, it) {
				p.Lone[side] = append(p.Lone[side], it.index)
			}
			if it.partner != nil {
				p.Pairs = append(p.Pairs, [2]int{it.index, it.partner.index})
			}
		}
	}
	return p.Matching
}

// recoloured finds the panels of one colour that have given way to one of another, as a sample of paint may.
func (p *pairing) recoloured() map[*item]bool {
	found := map[*item]bool{}
	isPanel := func(f *figure) bool {
		return f.parts[0].Kind == document.Bitmap && min(f.size.Width, f.size.Height) >= thinnest && p.summary(f).uniform && !p.summary(f).blank
	}
	for _, a := range p.items[0] {
		if a.matched || !isPanel(a.figure) {
			continue
		}
		for _, b := range p.items[1] {
			if !b.matched && p.spend(placeCost) && p.standing(a.index, b.index) == Together && isPanel(b.figure) && p.summary(a.figure).differsInColour(p.summary(b.figure)) {
				found[a], found[b] = true, true
			}
		}
	}
	return found
}

// showSame compares pixels. Those of a vector picture are a stand-in, which an exporter may use but two Word files may share.
func (p *pairing) showSame(a, b *figure) bool {
	standIn := a.parts[0].Kind == document.Drawing || b.parts[0].Kind == document.Drawing
	return (!standIn || p.docs[0].Traits.LaidOut || p.docs[1].Traits.LaidOut) && p.samePixels(a, b)
}

// showSameInBorder leaves out the few points by which a page's picture is larger all round, as Word prints a border into its pixels.
func (p *pairing) showSameInBorder(a, b *figure) bool {
	const widestBorder = 3
	if a.parts[0].Page > 0 {
		a, b = b, a
	}
	g := b.parts[0]
	across, down := (b.size.Width-a.size.Width)/2, (b.size.Height-a.size.Height)/2
	if len(b.parts) > 1 || g.Image == nil || g.Image.Turn != 0 || g.Image.Crop != (document.Box{}) || min(across, down) <= 0 || max(across, down) > widestBorder {
		return false
	}
	across, down = across/b.size.Width, down/b.size.Height
	inner := cropped(b, document.Box{Left: across, Top: down, Right: 1 - across, Bottom: 1 - down})
	inner.size = a.size
	return p.samePixels(a, inner)
}

// placeCost is the work of asking where two graphics stand, in pixels.
const placeCost = 16

func (p *pairing) pairBy(same func(a, b *figure) bool) {
	// next is the first of the second side that is not yet matched, which spares the search where all agree.
	next := 0
	for i, a := range p.items[0] {
		for next < len(p.items[1]) && p.items[1][next].matched {
			next++
		}
		from := next
		if a.mayRepeat(p.docs[0]) {
			from = 0
		} else if a.matched {
			continue
		}
		for _, b := range p.items[1][from:] {
			if !p.spend(placeCost) {
				return
			}
			standing := p.standing(a.index, b.index)
			isFree := standing == Together && !a.matched && !b.matched && !swaps(p.items[0][max(0, i-1):min(len(p.items[0]), i+2)], a, b) || standing == Repeated && !(a.matched && b.matched)
			if !isFree || isStretched(a.size, b.size) || isSpeckOf(a.size, b.size) || isSpeckOf(b.size, a.size) || !same(a.figure, b.figure) {
				continue
			}
			a.matched, b.matched = true, true
			if standing == Together {
				a.partner = b
				break
			}
			p.Repeats = append(p.Repeats, [2]int{a.index, b.index})
		}
	}
}

// isStretched reports whether two sizes are of plainly other shapes, as when a circle becomes an oval. A rule has no shape.
func isStretched(a, b document.Size) bool {
	const plainly = 1.5
	own, theirs := a.Width*b.Height, b.Width*a.Height
	return min(a.Width, a.Height, b.Width, b.Height) >= thinnest && max(own, theirs) > plainly*min(own, theirs)
}

// isSpeckOf reports whether a picture is shrunk until it no longer shows what it did, as a signature is to a dot.
func isSpeckOf(small, large document.Size) bool {
	const speck, times = 14, 4
	length := max(small.Width, small.Height)
	return length > 0 && length < speck && max(large.Width, large.Height) > times*length
}

func (it *item) mayRepeat(doc *document.Document) bool {
	return it.parts[0].Flow.Kind.IsMargin() || doc.Traits.LaidOut
}

// swaps reports whether pairing a and b would cross the pair of a neighbour, where all four stand in a row with no word between.
func swaps(neighbours []*item, a, b *item) bool {
	inRow := func(x, y *item) bool {
		g, h := x.parts[0], y.parts[0]
		return !g.Floats && !h.Floats && g.Place == h.Place && g.Flow == h.Flow
	}
	return slices.ContainsFunc(neighbours, func(n *item) bool {
		return n.partner != nil && (n.index < a.index) != (n.partner.index < b.index) && inRow(n, a) && inRow(n.partner, b)
	})
}

// needsNoPartner reports whether the other side may lack a graphic. A blank picture or a plain box laid over
// a Word file's text may hide words, so another Word file must have it too. A page shows for itself whether it does.
func (p *pairing) needsNoPartner(side int, it *item) bool {
	g, other := it.parts[0], p.docs[1-side]
	if g.Flow.Optional && other.Traits.LaidOut {
		return true
	}
	if isOverlaid := g.Page == 0 && g.Box != (document.Box{}); isOverlaid && len(other.Parts) > 0 {
		return false
	}
	return g.Plain || p.isDecoration(it.figure) || p.isShadow(side, it)
}
