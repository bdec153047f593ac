package content

import (
	"iter"
	"slices"

	"chirograph/internal/document"
)

// canvas remembers what has been painted on a page besides text.
type canvas struct {
	paints []paint
	// colours holds the distinct inks of the solid paints, up to maxColours.
	colours []ink
	// strokes are the visible level lines, which may strike text out.
	strokes []document.Box
	// chunks bounds the centres of each chunkSize glyphs, so that a search can skip them.
	chunks []document.Box
	// patterns holds those whose content has been read.
	patterns []int
}

type paint struct {
	box document.Box
	ink ink
	// solid says that all of box took the ink, and nothing shows through.
	solid bool
}

const (
	maxColours = 16
	chunkSize  = 32
	// maxPaints bounds memory on pages that are drawings.
	maxPaints = 100_000
)

func (c *canvas) reset() {
	*c = canvas{paints: c.paints[:0], colours: c.colours[:0], strokes: c.strokes[:0], chunks: c.chunks[:0]}
}

func (c *canvas) add(p paint) {
	if len(c.paints) < maxPaints {
		c.paints = append(c.paints, p)
	}
	if p.solid && p.ink.known && len(c.colours) < maxColours && !slices.ContainsFunc(c.colours, p.ink.resembles) {
		c.colours = append(c.colours, p.ink)
	}
}

// addFreehand notes a line drawn by hand, if it is flat enough to be meant as a strike.
func (c *canvas) addFreehand(box document.Box) {
	if middle := (box.Top + box.Bottom) / 2; box.Height() < 8 && box.Width() > max(4*box.Height(), 12) && len(c.strokes) < maxPaints {
		c.strokes = append(c.strokes, document.Box{Left: box.Left, Top: middle, Right: box.Right, Bottom: middle})
	}
}

func (c *canvas) mayHide(text ink) bool {
	return text.resembles(paper) || len(c.colours) == maxColours || slices.ContainsFunc(c.colours, text.resembles)
}

// blendsIn reports whether text at the point has the colour of what lies beneath it.
func (in *Interpreter) blendsIn(text ink, x, y float32) bool {
	for i := len(in.canvas.paints) - 1; i >= 0 && in.work < maxWork; i-- {
		in.work++
		if p := &in.canvas.paints[i]; p.box.Contains(x, y) && (p.solid || !p.ink.resembles(text)) {
			return p.solid && p.ink.resembles(text)
		}
	}
	return text.resembles(paper)
}

func (s *state) isOpaque(with ink) bool {
	return !s.showsThrough(with.alpha) && !s.shaped && with.pattern == nil
}

func (s *state) showsThrough(alpha float32) bool {
	return alpha*s.fade <= 1-faintest || s.blended || s.masked || s.inBlend
}

// paintBox paints within box: all of it if whole.
func (in *Interpreter) paintBox(box document.Box, with ink, whole bool) {
	if box = box.Intersect(in.state.clip); box.IsEmpty() {
		return
	}
	if min(box.Width(), box.Height()) > thickestRule {
		solid := whole && in.state.isOpaque(with)
		in.canvas.add(paint{box, with, solid})
		if solid {
			in.cover(box, false)
		}
		return
	}
	if max(box.Width(), box.Height()) < 1.5*min(box.Width(), box.Height()) || len(in.page.Rules) == maxPaints {
		return
	}
	if in.annotation == 0 {
		in.page.Rules = append(in.page.Rules, box)
	}
	if box.Width() > box.Height() && !with.resembles(paper) && len(in.canvas.strokes) < maxPaints {
		in.canvas.strokes = append(in.canvas.strokes, box)
	}
}

// cover hides the glyphs and lines that something opaque is painted over.
func (in *Interpreter) cover(box document.Box, byImage bool) {
	in.work += len(in.canvas.strokes)
	in.canvas.strokes = slices.DeleteFunc(in.canvas.strokes, func(rule document.Box) bool { return box.Union(rule) == box })
	for g := range in.glyphsIn(box) {
		switch {
		case g.Marks&document.Hidden != 0:
		case g.Angle != 0 || box.Top <= g.Y-0.5*g.Size && box.Bottom >= g.Y-0.1*g.Size:
			g.Marks |= document.Hidden
			g.unseen, g.covered = byImage, true
		case box.Height() < 0.6*g.Size:
			g.Marks |= document.Struck
		}
	}
}

// glyphsIn yields the glyphs drawn so far whose centres are in box.
func (in *Interpreter) glyphsIn(box document.Box) iter.Seq[*Glyph] {
	return func(yield func(*Glyph) bool) {
		glyphs := in.page.Glyphs
		in.canvas.index(glyphs)
		for start := 0; start < len(glyphs) && in.spend(1); start += chunkSize {
			if n := start / chunkSize; n < len(in.canvas.chunks) && !in.canvas.chunks[n].Meets(box) {
				continue
			}
			in.work += chunkSize
			for i := start; i < min(start+chunkSize, len(glyphs)); i++ {
				if box.Contains(glyphs[i].centre()) && !yield(&glyphs[i]) {
					return
				}
			}
		}
	}
}

func (c *canvas) index(glyphs []Glyph) {
	for start := len(c.chunks) * chunkSize; start+chunkSize <= len(glyphs); start += chunkSize {
		x, y := glyphs[start].centre()
		box := document.Box{Left: x, Top: y, Right: x, Bottom: y}
		for i := start + 1; i < start+chunkSize; i++ {
			x, y = glyphs[i].centre()
			box = box.Union(document.Box{Left: x, Top: y, Right: x, Bottom: y})
		}
		c.chunks = append(c.chunks, box)
	}
}

// strikeByRules marks the glyphs that a line runs through. An underline passes below the
// letters, and a border that text overflows is much longer than that text.
func (in *Interpreter) strikeByRules() {
	var crossed []*Glyph
	for _, rule := range in.canvas.strokes {
		const reach = 8 // points from a large letter's centre to its strike
		y := (rule.Top + rule.Bottom) / 2
		crossed = crossed[:0]
		left, right := rule.Right, rule.Left
		for g := range in.glyphsIn(document.Box{Left: rule.Left, Top: y - reach, Right: rule.Right, Bottom: y + reach}) {
			if above := (g.Y - y) / g.Size; g.Angle == 0 && above > 0.14 && above < 0.56 {
				crossed = append(crossed, g)
				left, right = min(left, g.X), max(right, g.X+g.Advance)
			}
		}
		for _, g := range crossed {
			if rule.Width() < 2*(right-left)+4*g.Size && rule.Width() > 0.75*(right-left) {
				g.Marks |= document.Struck
			}
		}
	}
}
