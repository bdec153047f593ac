package layout

import (
	"math"
	"slices"
)

// band is a row of text near the top or the bottom of a page.
type band struct {
	page   *page
	pieces []*piece
	// depth is its distance from that edge, and gap to the next row inward, in ems.
	depth, gap float32
	// pattern is its text with the numbers taken out.
	pattern string
	numbers []*number

	repeats, accepted bool
}

const (
	// marginShare is how much of a page's height may be header, or footer.
	marginShare = 0.2
	maxBands    = 8
	// sameDepth is in points.
	sameDepth = 3
	// nearPages reaches the next page of the same hand, beyond one that differs.
	nearPages = 4
)

// edge holds the bands at one edge of each page, outermost first.
type edge [][]*band

// findFurniture moves running headers and footers out of the pages' pieces.
func findFurniture(pages []*page, leading float32) {
	top, bottom := make(edge, len(pages)), make(edge, len(pages))
	for i, p := range pages {
		rows := rowsOf(p.pieces)
		top[i] = bandsOf(p, rows, 0)
		slices.Reverse(rows)
		bottom[i] = bandsOf(p, rows, p.height)
	}
	for _, e := range []edge{top, bottom} {
		e.findRepeats()
		e.accept(leading)
		e.markPageNumbers()
	}
	for i, p := range pages {
		slices.Reverse(bottom[i])
		p.header, p.footer = p.takeBands(top[i]), p.takeBands(bottom[i])
	}
}

func rowsOf(pieces []*piece) [][]*piece {
	var rows [][]*piece
	for start, end := 0, 0; start < len(pieces); start = end {
		for end < len(pieces) && pieces[end].row == pieces[start].row {
			end++
		}
		rows = append(rows, pieces[start:end])
	}
	return rows
}

func bandsOf(p *page, rows [][]*piece, edgeY float32) []*band {
	var bands []*band
	for i, row := range rows[:min(len(rows), maxBands)] {
		b := &band{page: p, pieces: slices.Clone(row), depth: abs(row[0].y - edgeY), gap: math.MaxFloat32}
		if b.depth > marginShare*p.height {
			break
		}
		if i+1 < len(rows) {
			b.gap = abs(rows[i+1][0].y-row[0].y) / min(row[0].size, rows[i+1][0].size)
		}
		b.findNumbers()
		bands = append(bands, b)
	}
	return bands
}

// findRepeats finds the bands that a nearby page has in the same place, but for its number.
func (e edge) findRepeats() {
	for i, bands := range e {
		for _, later := range e[i+1 : min(i+1+nearPages, len(e))] {
			for _, a := range bands {
				for _, b := range later {
					if abs(a.depth-b.depth) < sameDepth && matchBands(a, b) {
						a.repeats, b.repeats = true, true
					}
				}
			}
		}
	}
}

// accept decides which bands are furniture. A place is in the margin if most of what stands
// there, on all pages, repeats; where the body starts, lines that look alike are the exception.
func (e edge) accept(leading float32) {
	type census struct{ all, repeating int }
	places := map[int]census{}
	for _, bands := range e {
		for _, b := range bands {
			for at := int(b.depth) - sameDepth + 1; at < int(b.depth)+sameDepth; at++ {
				c := places[at]
				if c.all++; b.repeats || b.isLonePageNumber(leading) {
					c.repeating++
				}
				places[at] = c
			}
		}
	}
	for _, bands := range e {
		inner := 0
		for i, b := range bands {
			c := places[int(b.depth)]
			inMargin := 2*c.repeating > c.all && (b.repeats || c.repeating > 1 || b.isLonePageNumber(leading))
			if !inMargin && !b.isDeclared() && !b.isLonePageNumber(leading+1) && i > 0 && !bands[i-1].accepted {
				break
			}
			if b.accepted = inMargin || b.isDeclared() || i == 0 && b.isLonePageNumber(leading+1); b.accepted {
				inner = i + 1
			}
		}
		for ; inner > 0 && !bands[inner-1].endsFurniture(leading); inner-- {
			bands[inner-1].accepted = false
		}
	}
}

func (b *band) isDeclared() bool {
	return !slices.ContainsFunc(b.pieces, func(p *piece) bool { return !p.pagination })
}

// endsFurniture reports whether the band may be the innermost: the body neither runs on from it nor shares its table.
func (b *band) endsFurniture(leading float32) bool {
	if !b.accepted || b.isDeclared() {
		return b.accepted
	}
	if c := b.pieces[0].cell; c != nil && slices.ContainsFunc(b.page.pieces, func(p *piece) bool {
		return p.cell != nil && p.cell.table == c.table && min(p.y, b.page.height-p.y) > b.depth+p.size
	}) {
		return false
	}
	return b.gap > min(1.1*leading, 1.6) || slices.ContainsFunc(b.numbers, func(n *number) bool { return n.steps })
}

func (p *page) takeBands(bands []*band) []*line {
	var lines []*line
	taken := map[*piece]bool{}
	for _, b := range bands {
		if !b.accepted {
			continue
		}
		l := newLine(b.pieces[0])
		for i, own := range b.pieces {
			if taken[own] = true; i > 0 {
				l.add(own)
			}
		}
		l.cell, lines = nil, append(lines, l)
	}
	if len(taken) > 0 {
		p.pieces = slices.DeleteFunc(p.pieces, func(own *piece) bool { return taken[own] })
	}
	return onPage(lines, p.number)
}
