package layout

import (
	"cmp"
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
	// likeBody says that nothing but repeating would tell it from the body.
	likeBody bool
	// outlying says that it is body for all we know, but stands where a header or footer would.
	outlying bool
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
		accepted, outlying := func(b *band) bool { return b.accepted }, func(b *band) bool { return b.outlying }
		p.header, p.footer = p.takeBands(top[i], accepted), p.takeBands(bottom[i], accepted)
		p.above, p.below = p.takeBands(top[i], outlying), p.takeBands(bottom[i], outlying)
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
	size := commonSize(p.pieces)
	for i, row := range rows[:min(len(rows), maxBands)] {
		b := &band{page: p, pieces: slices.Clone(row), depth: abs(row[0].y - edgeY), gap: math.MaxFloat32}
		if b.depth > marginShare*p.height {
			break
		}
		if i+1 < len(rows) {
			b.gap = abs(rows[i+1][0].y-row[0].y) / min(row[0].size, rows[i+1][0].size)
		}
		b.findNumbers()
		b.likeBody = b.isSetLikeBody(size)
		bands = append(bands, b)
	}
	return bands
}

// commonSize returns the median size of type, or 0.
func commonSize(pieces []*piece) float32 {
	sizes := make([]float32, max(len(pieces), 1))
	for i, p := range pieces {
		sizes[i] = p.size
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// isSetLikeBody reports whether the band could be the body's first or last line, by its place, type and wording.
func (b *band) isSetLikeBody(size float32) bool {
	const narrowMargin, paragraphGap = 0.06, 2.6
	first, last := b.pieces[0], b.pieces[len(b.pieces)-1]
	return b.depth > narrowMargin*b.page.height && first.size > 0.97*size &&
		(b.gap < paragraphGap || startsLower(first.text) || endsSentence(last.text)) &&
		!slices.ContainsFunc(b.numbers, (*number).isWordedAsPage)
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

// accept decides which bands are furniture, from the edge inward.
func (e edge) accept(leading float32) {
	m := e.survey(leading)
	for _, bands := range e {
		inner := 0
		for i, b := range bands {
			b.accepted = b.isDeclared() && (i == 0 || !m.hasBodyAt(bands[i-1], b)) || m.holds(b) || i == 0 && b.isLonePageNumber(leading+1)
			if b.accepted {
				inner = i + 1
			} else if i > 0 && !bands[i-1].accepted {
				break
			}
		}
		for ; inner > 0 && (!bands[inner-1].accepted || !bands[inner-1].endsFurniture(leading)); inner-- {
			bands[inner-1].accepted = false
		}
		outer := 0
		for i, b := range bands {
			if b.depth < 0.08*b.page.height && b.endsFurniture(leading) && 2*m.startsBefore(b) <= max(len(e), 2) {
				outer = i + 1
			}
		}
		for _, b := range bands[:outer] {
			b.outlying = !b.accepted && b.pieces[0].cell == nil
		}
	}
}

// margin is what all pages together say about one edge. Headings and table headers repeat too,
// but only at depths where other pages have text of their own.
type margin struct {
	// repeating holds the bands that repeat, by their depth in whole points.
	repeating map[int][]*band
	// starts is the depth at which each page's own text starts, sorted.
	starts []float32
	// limit is the least depth of a page's own text beyond some furniture, which shows where the margin ends.
	limit float32
	// limits is the same for each kind of furniture, by the pattern of its innermost band.
	limits map[string]float32
	pages  int
}

func (e edge) survey(leading float32) margin {
	m := margin{repeating: map[int][]*band{}, limit: math.MaxFloat32, limits: map[string]float32{}, pages: len(e)}
	for _, b := range slices.Concat(e...) {
		b.repeats = b.repeats || b.isLonePageNumber(leading)
		for at := int(b.depth) - sameDepth + 1; at < int(b.depth)+sameDepth && b.repeats; at++ {
			m.repeating[at] = append(m.repeating[at], b)
		}
	}
	for _, bands := range e {
		own := slices.IndexFunc(bands, func(b *band) bool { return !b.repeats && !b.isDeclared() })
		if own < 0 {
			continue
		}
		m.starts = append(m.starts, bands[own].depth)
		if own > 0 && !m.isVariant(bands[own], leading) {
			depth, after := bands[own].depth, bands[own-1].pattern
			m.limit, m.limits[after] = min(m.limit, depth), min(cmp.Or(m.limits[after], depth), depth)
		}
	}
	slices.Sort(m.starts)
	return m
}

// isVariant reports whether a band that does not repeat is set just like those that do.
func (m margin) isVariant(b *band, leading float32) bool {
	like := m.repeating[int(b.depth)]
	return len(like) > 0 && b.gap > 1.1*leading && abs(like[0].depth-b.depth) < 1 &&
		len(like[0].pieces) == len(b.pieces) && like[0].pieces[0].size == b.pieces[0].size
}

// holds reports whether the band stands in the margin. One that differs there is proposed too, if two pages agree.
func (m margin) holds(b *band) bool {
	repeating, against := len(m.repeating[int(b.depth)]), m.startsBefore(b)
	if b.likeBody && repeating < m.pages {
		against = 2*against + 2 // Two pages may start or end alike by chance.
	}
	return repeating > against && b.reach() < m.limit && (b.repeats || repeating > 1)
}

// hasBodyAt reports whether another page with the furniture outer has its own text where b stands.
// Tags declare a table's repeated header just as they do a page's.
func (m margin) hasBodyAt(outer, b *band) bool {
	limit, known := m.limits[outer.pattern]
	return known && limit <= b.reach()
}

// startsBefore counts the pages whose own text starts no further in than the band.
func (m margin) startsBefore(b *band) int {
	count, _ := slices.BinarySearch(m.starts, b.reach())
	return count
}

func (b *band) reach() float32 { return b.depth + b.pieces[0].size/2 }

func (b *band) isDeclared() bool {
	return !slices.ContainsFunc(b.pieces, func(p *piece) bool { return !p.pagination })
}

// endsFurniture reports whether the band may be the innermost: the body neither runs on from it nor shares its table.
func (b *band) endsFurniture(leading float32) bool {
	if c := b.pieces[0].cell; c != nil && slices.ContainsFunc(b.page.pieces, func(p *piece) bool {
		return p.cell != nil && p.cell.table == c.table && !p.pagination && min(p.y, b.page.height-p.y) > b.depth+p.size
	}) {
		return false
	}
	return b.isDeclared() || b.gap > min(1.1*leading, 1.6) || slices.ContainsFunc(b.numbers, func(n *number) bool { return n.steps })
}

func (p *page) takeBands(bands []*band, wanted func(*band) bool) []*line {
	var lines []*line
	taken := map[*piece]bool{}
	for _, b := range bands {
		if !wanted(b) {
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
