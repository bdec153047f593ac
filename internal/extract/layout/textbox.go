package layout

import (
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/document"
)

// textBox is text that stands apart from the body: turned, laid over it, or in an annotation.
type textBox struct {
	segments []*segment
	// watermark is sure; marginal text is running text only if it repeats.
	watermark, marginal bool
}

func (f textBox) text() string {
	var text strings.Builder
	for _, seg := range f.segments {
		text.WriteString(seg.text)
	}
	return text.String()
}

func (f textBox) lines(page int) []*line {
	lines := inReadingOrder(f.segments)
	(&wrapping{leading: param.boxLeading}).mark(lines)
	return onPage(lines, page)
}

func (f textBox) isRunningText(repeated map[string]int) bool {
	return f.watermark || f.marginal && repeated[f.text()] > 1
}

func repeatedBoxes(pages []*page) map[string]int {
	counts := map[string]int{}
	for _, p := range pages {
		for _, f := range p.textBoxes {
			counts[f.text()]++
		}
	}
	return counts
}

var wordPattern = regexp.MustCompile(`\S+`)

// commentBox holds a comment that opens on request. Its words have no boxes.
func commentBox(comment string) textBox {
	var f textBox
	for i, text := range strings.FieldsFunc(comment, func(r rune) bool { return r == '\r' || r == '\n' }) {
		seg := &segment{text: text, y: float32(i) * 20, size: 10, row: i, order: order{drawn: i}}
		for _, at := range wordPattern.FindAllStringIndex(text, -1) {
			seg.anchors = append(seg.anchors, document.Anchor{Start: int32(at[0]), End: int32(at[1])})
		}
		f.segments = append(f.segments, seg)
	}
	return f
}

// group is glyphs that are laid out by themselves.
type group struct {
	glyphs []Glyph
	// drawn is how many upright glyphs were drawn before it.
	drawn int
}

// separate takes out of the upright text whatever would be shuffled into its lines.
func separate(glyphs []Glyph) (upright []Glyph, apart []group) {
	n := 0
	for start, end := 0, 0; start < len(glyphs); start = end {
		first := &glyphs[start]
		for end < len(glyphs) && glyphs[end].Angle == first.Angle && glyphs[end].Annotation == first.Annotation &&
			(glyphs[end].Size >= param.watermarkSize) == (first.Size >= param.watermarkSize) {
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

func isOneLine(glyphs []Glyph) bool {
	return !slices.ContainsFunc(glyphs, func(g Glyph) bool { return abs(g.Y-glyphs[0].Y) > param.lineSpread*g.Size })
}

// liesOverText reports whether large glyphs have small ones within them.
func liesOverText(large, all []Glyph) bool {
	first, last := large[0], large[len(large)-1]
	if first.Size < param.watermarkSize || len(large) < 3 || len(all)/len(large) > 10_000 || !isOneLine(large) {
		return false
	}
	box := document.Box{Left: first.X, Top: first.Y - 0.6*first.Size, Right: last.X + last.Advance, Bottom: first.Y}
	return slices.ContainsFunc(all, func(g Glyph) bool { return 2*g.Size < first.Size && box.Contains(g.X, g.Y) })
}

// addTextBox lays a group out in its own direction. Turned text within the body, such as a column's heading, stays body.
func (b *Builder) addTextBox(p *page, g group, cellAt cellFinder) {
	first := g.glyphs[0]
	sin, cos := sincos(first.Angle)
	for i := range g.glyphs {
		own := &g.glyphs[i]
		own.X, own.Y = own.X*cos+own.Y*sin, own.Y*cos-own.X*sin
	}
	f := textBox{segments: b.segmenter.segments(g.glyphs, noCells)}
	for _, own := range f.segments {
		for i := range own.anchors {
			own.anchors[i].Box = turned(own.anchors[i].Box, sin, cos)
		}
		own.measure()
	}
	quarter := first.Angle%90 == 0 && first.Angle != 0
	f.watermark = first.Annotation == 0 && (first.Pagination || !quarter && first.Size >= param.watermarkSize)
	f.marginal = !quarter || min(first.X, p.width-first.X) < param.sideMargin*p.width
	if !f.watermark && !f.marginal && first.Annotation == 0 {
		for _, own := range f.segments {
			along, across := own.left+min(own.width(), own.size)/2, own.y-param.letterMiddle*own.size
			x, y := along*cos-across*sin, along*sin+across*cos
			own.extent, own.y = extent{x - own.size/2, x + own.size/2}, y
			own.cell, own.ruled = cellAt(x, y, own.tag)
			own.order.drawn, own.row = g.drawn-1, -1-len(p.segments)
			at := len(p.segments)
			for at > max(len(p.segments)-maxOrdered, 0) && p.segments[at-1].y > y {
				at--
			}
			p.segments = slices.Insert(p.segments, at, own)
		}
		return
	}
	p.textBoxes = append(p.textBoxes, f)
}

// turned returns the upright box round one that is turned about the page's corner.
func turned(b document.Box, sin, cos float32) document.Box {
	corner := func(along, across float32) document.Box {
		x, y := along*cos-across*sin, along*sin+across*cos
		return document.Box{Left: x, Top: y, Right: x, Bottom: y}
	}
	return corner(b.Left, b.Top).Union(corner(b.Right, b.Top)).Union(corner(b.Left, b.Bottom)).Union(corner(b.Right, b.Bottom))
}

// takeAnnotations moves to the text boxes those annotations that have no place in a line or a cell.
func (p *page) takeAnnotations(lines []*line) []*line {
	return onPage(slices.DeleteFunc(lines, func(l *line) bool {
		if l.cell != nil || slices.ContainsFunc(l.segments, func(own *segment) bool { return !own.annotation }) {
			return false
		}
		p.textBoxes = append(p.textBoxes, textBox{segments: l.segments})
		return true
	}), p.number)
}

func onPage(lines []*line, page int) []*line {
	for _, l := range lines {
		l.page = page
	}
	return lines
}
