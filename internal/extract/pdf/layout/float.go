package layout

import (
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/content"
	"chirograph/internal/extract/pdf/structure"
)

// float is text that stands apart from the body: turned, laid over it, or in an annotation.
type float struct {
	pieces []*piece
	// watermark is sure; marginal text is furniture only if it repeats.
	watermark, marginal bool
}

func (f float) text() string {
	var text strings.Builder
	for _, p := range f.pieces {
		text.WriteString(p.text)
	}
	return text.String()
}

func (f float) lines(page int) []*line {
	lines := inReadingOrder(f.pieces)
	(&wrapping{leading: 1.3}).mark(lines)
	return onPage(lines, page)
}

func (f float) isFurniture(repeated map[string]int) bool {
	return f.watermark || f.marginal && repeated[f.text()] > 1
}

func repeatedFloats(pages []*page) map[string]int {
	counts := map[string]int{}
	for _, p := range pages {
		for _, f := range p.floats {
			counts[f.text()]++
		}
	}
	return counts
}

var wordPattern = regexp.MustCompile(`\S+`)

// commentFloat holds a comment that opens on request. Its words have no boxes.
func commentFloat(comment string) float {
	var f float
	for i, text := range strings.FieldsFunc(comment, func(r rune) bool { return r == '\r' || r == '\n' }) {
		p := &piece{text: text, y: float32(i) * 20, size: 10, row: i, rank: rank{drawn: i}}
		for _, at := range wordPattern.FindAllStringIndex(text, -1) {
			p.anchors = append(p.anchors, document.Anchor{Start: int32(at[0]), End: int32(at[1])})
		}
		f.pieces = append(f.pieces, p)
	}
	return f
}

// turnUpright turns the page so that most of its text runs from left to right.
func turnUpright(p *content.Page) {
	var counts [4]int
	for i := range p.Glyphs {
		if angle := p.Glyphs[i].Angle; angle%90 == 0 {
			counts[angle/90]++
		}
	}
	for range slices.Index(counts[:], slices.Max(counts[:])) {
		for i := range p.Glyphs {
			g := &p.Glyphs[i]
			g.X, g.Y, g.Angle = g.Y, p.Width-g.X, (g.Angle+270)%360
		}
		for i, r := range p.Rules {
			p.Rules[i] = document.Box{Left: r.Top, Top: p.Width - r.Right, Right: r.Bottom, Bottom: p.Width - r.Left}
		}
		p.Width, p.Height = p.Height, p.Width
	}
}

// group is glyphs that are laid out by themselves.
type group struct {
	glyphs []content.Glyph
	// drawn is how many upright glyphs were drawn before it.
	drawn int
}

// watermarkSize is the least size, in points, of text that may be a watermark.
const watermarkSize = 28

// separate takes out of the upright text whatever would be shuffled into its lines.
func separate(glyphs []content.Glyph) (upright []content.Glyph, apart []group) {
	n := 0
	for start, end := 0, 0; start < len(glyphs); start = end {
		first := &glyphs[start]
		for end < len(glyphs) && glyphs[end].Angle == first.Angle && glyphs[end].Annotation == first.Annotation &&
			(glyphs[end].Size >= watermarkSize) == (first.Size >= watermarkSize) {
			end++
		}
		own := glyphs[start:end]
		if first.Angle != 0 || first.Annotation != 0 && !isOneLine(own) || len(apart) < 16 && liesOverText(own, glyphs) {
			apart = append(apart, group{slices.Clone(own), n})
			continue
		}
		if n != start {
			copy(glyphs[n:], own)
		}
		n += len(own)
	}
	return glyphs[:n], apart
}

func isOneLine(glyphs []content.Glyph) bool {
	return !slices.ContainsFunc(glyphs, func(g content.Glyph) bool { return abs(g.Y-glyphs[0].Y) > rowHeight*g.Size })
}

// liesOverText reports whether large glyphs have small ones within them.
func liesOverText(large, all []content.Glyph) bool {
	first, last := large[0], large[len(large)-1]
	if first.Size < watermarkSize || len(large) < 3 || len(all)/len(large) > 10_000 || !isOneLine(large) {
		return false
	}
	box := document.Box{Left: first.X, Top: first.Y - 0.6*first.Size, Right: last.X + last.Advance, Bottom: first.Y}
	return slices.ContainsFunc(all, func(g content.Glyph) bool { return 2*g.Size < first.Size && box.Contains(g.X, g.Y) })
}

// addApart lays a group out in its own direction. Turned text within the body, such as a column's heading, stays body.
func (b *Builder) addApart(p *page, g group) {
	first := g.glyphs[0]
	sin, cos := content.Direction(first.Angle)
	for i := range g.glyphs {
		own := &g.glyphs[i]
		own.X, own.Y = own.X*cos+own.Y*sin, own.Y*cos-own.X*sin
	}
	cellAt := b.setter.cellAt
	b.setter.cellAt = func(float32, float32, *structure.Tag) (own, ruled *cell) { return nil, nil }
	f := float{pieces: b.setter.pieces(g.glyphs)}
	b.setter.cellAt = cellAt
	for _, own := range f.pieces {
		for i := range own.anchors {
			own.anchors[i].Box = turned(own.anchors[i].Box, sin, cos)
		}
		own.measure()
	}
	quarter := first.Angle%90 == 0 && first.Angle != 0
	f.watermark = first.Annotation == 0 && (first.Tag == content.Pagination || !quarter && first.Size >= watermarkSize)
	f.marginal = !quarter || min(first.X, p.width-first.X) < 0.1*p.width
	if !f.watermark && !f.marginal && first.Annotation == 0 {
		for _, own := range f.pieces {
			along, across := own.left+min(own.width(), own.size)/2, own.y-0.3*own.size
			x, y := along*cos-across*sin, along*sin+across*cos
			own.extent, own.y = extent{x - own.size/2, x + own.size/2}, y
			own.cell, own.ruled = cellAt(x, y, own.tag)
			own.rank.drawn, own.row = g.drawn-1, -1-len(p.pieces)
			at := len(p.pieces)
			for at > max(len(p.pieces)-maxOrdered, 0) && p.pieces[at-1].y > y {
				at--
			}
			p.pieces = slices.Insert(p.pieces, at, own)
		}
		return
	}
	p.floats = append(p.floats, f)
}

// turned returns the upright box round one that is turned about the page's corner.
func turned(b document.Box, sin, cos float32) document.Box {
	corner := func(along, across float32) document.Box {
		x, y := along*cos-across*sin, along*sin+across*cos
		return document.Box{Left: x, Top: y, Right: x, Bottom: y}
	}
	return corner(b.Left, b.Top).Union(corner(b.Right, b.Top)).Union(corner(b.Left, b.Bottom)).Union(corner(b.Right, b.Bottom))
}

// takeAnnotations moves to the floats those annotations that have no place in a line or a cell.
func (p *page) takeAnnotations(lines []*line) []*line {
	return onPage(slices.DeleteFunc(lines, func(l *line) bool {
		if l.cell != nil || slices.ContainsFunc(l.pieces, func(own *piece) bool { return !own.annotation }) {
			return false
		}
		p.floats = append(p.floats, float{pieces: l.pieces})
		return true
	}), p.number)
}

func onPage(lines []*line, page int) []*line {
	for _, l := range lines {
		l.page = page
	}
	return lines
}
