package layout

import (
	"cmp"
	"slices"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// newSegment makes a segment of runs that stand side by side, sorted by their left ends. With leftward, it is known to run so.
func (s *segmenter) newSegment(runs []run, leftward bool) *segment {
	seg := &segment{extent: runs[0].extent, annotation: true}
	var levels baselineVote
	main := &runs[0]
	s.glyphs, s.levels = s.glyphs[:0], s.levels[:0]
	seen, hidden := seg.left, false // seen is how far the visible text reaches
	for i := range runs {
		r := &runs[i]
		s.gather(r, r.left < seen-min(0.3*r.size, r.width()/2))
		if r.glyphs[0].isHidden() {
			hidden = true
		} else {
			seen = max(seen, r.right)
		}
		seg.extent = seg.union(r.extent)
		levels.add(r.y, r.size, len(r.glyphs))
		seg.annotation = seg.annotation && r.glyphs[0].Annotation != 0
		if r.outweighs(main) {
			main = r
		}
	}
	seg.y, seg.size = levels.best()
	seg.order, seg.tag, seg.cell, seg.pagination = main.order, main.tag, main.cell, main.glyphs[0].Pagination
	seg.ruled = main.ruled
	if hidden && seen > seg.left {
		s.dropRedrawn()
	}
	if unusual := s.findSpaces(); unusual || leftward {
		s.dropSignatureRules()
		seg.rightToLeft = s.toLogicalOrder(leftward)
		seg.levels = s.levelsByByte()
	}
	s.writeText(seg)
	return seg
}

// outweighs reports whether a segment should take its cell and its order from r: the page's own text
// comes before a form field's, a tagged cell's before other text, and then the longer run.
func (r *run) outweighs(other *run) bool {
	inCell := func(r *run) bool { return r.tag != nil && r.tag.Cell != nil }
	switch {
	case r.glyphs[0].Annotation != 0 || other.glyphs[0].Annotation != 0:
		return r.glyphs[0].Annotation == 0
	case inCell(r) != inCell(other):
		return inCell(r)
	}
	return len(r.glyphs) > len(other.glyphs)
}

// lookBack bounds, in glyphs, the search for what a run is drawn over.
const lookBack = 300

// gather appends a run's glyphs. One that is drawn over the others may repeat them, to
// look bold, or fill their gaps, as when each font is drawn in turn.
func (s *segmenter) gather(r *run, overlaid bool) {
	from := max(len(s.glyphs)-lookBack, 0)
	beneath := s.glyphs[from:]
	fillsGaps := overlaid && !r.glyphs[0].isHidden() && len(r.glyphs) < lookBack
	for i := range r.glyphs {
		g := &r.glyphs[i]
		if overlaid && !g.isHidden() {
			under := glyphUnder(beneath, g)
			if under != nil && merge(under, g) {
				continue
			}
			fillsGaps = fillsGaps && under == nil
		}
		s.glyphs = append(s.glyphs, g)
	}
	if fillsGaps {
		slices.SortStableFunc(s.glyphs[from:], func(a, b *Glyph) int { return cmp.Compare(a.X, b.X) })
	}
}

// dropRedrawn removes hidden words that are seen after all, because they are drawn again in the same place.
func (s *segmenter) dropRedrawn() {
	all := slices.Clone(s.glyphs)
	s.glyphs = s.glyphs[:0]
	var end int
	for start := 0; start < len(all); start = end {
		redrawn := all[start].isHidden()
		for end = start; end == start || end < len(all) && all[end].isHidden() == all[start].isHidden() && !all[end].Spaced; end++ {
			g, near := all[end], all[max(end-lookBack, 0):min(end+lookBack, len(all))]
			redrawn = redrawn && slices.ContainsFunc(near, func(other *Glyph) bool { return !other.isHidden() && isDouble(other, g) })
		}
		if !redrawn {
			s.glyphs = append(s.glyphs, all[start:end]...)
		}
	}
}

func glyphUnder(glyphs []*Glyph, g *Glyph) *Glyph {
	middle := g.X + g.Advance/2
	for _, other := range glyphs {
		if middle >= other.X && middle < other.X+other.Advance && !other.isHidden() {
			return other
		}
	}
	return nil
}

// dropSignatureRules removes words that are one unmapped glyph many times over.
func (s *segmenter) dropSignatureRules() {
	const least = 8
	kept := 0
	var end int
	for start := 0; start < len(s.glyphs); start = end {
		same := true
		for end = start + 1; end < len(s.glyphs) && !s.gaps[end].space; end++ {
			same = same && s.glyphs[end].Shape == s.glyphs[start].Shape
		}
		if same && end-start >= least && s.glyphs[start].class == unmapped {
			s.signatureRules = append(s.signatureRules, s.glyphs[start].box().Union(s.glyphs[end-1].box()))
			continue
		}
		copy(s.gaps[kept:], s.gaps[start:end])
		kept += copy(s.glyphs[kept:], s.glyphs[start:end])
	}
	s.glyphs, s.gaps = s.glyphs[:kept], s.gaps[:kept]
}

// endsWord are the marks whose change ends a word: "Rent" and its raised "1" are two.
const endsWord = document.Raised | document.Lowered | document.Hidden

// partsSmallFigure reports whether one of two neighbours is a figure in much smaller type. Some versions of Word for Mac print a note's marker so, on the line.
func partsSmallFigure(a, b *Glyph) bool {
	if a.Size > b.Size {
		a, b = b, a
	}
	return a.Size < 0.75*b.Size && unicode.IsDigit(a.firstRune())
}

// edgesLeader reports whether a row of dots or strokes starts or ends before a glyph. The figures of "£400......£90" have their own places, under their own heads.
func (s *segmenter) edgesLeader(i int) bool {
	const fewest = 4
	isLeader := func(from int) bool {
		if from < 0 || from+fewest > len(s.glyphs) {
			return false
		}
		stroke := s.glyphs[from].Text
		return (stroke == "." || stroke == "_" || stroke == "-") && !slices.ContainsFunc(s.glyphs[from:from+fewest], func(g *Glyph) bool { return g.Text != stroke })
	}
	return (isLeader(i) || isLeader(i-fewest)) && s.glyphs[i].Text != s.glyphs[i-1].Text
}

// writeText writes the segment's text, spans and anchors.
func (s *segmenter) writeText(seg *segment) {
	text, words := s.text[:0], s.anchors[:0]
	var open document.Span
	link := int32(0)
	for i, g := range s.glyphs {
		end := len(text)
		if i > 0 && s.gaps[i].space {
			text = append(text, s.spaceBefore(i, text))
		}
		if seg.firstWord == 0 && i > 0 && (s.gaps[i].space || g.class == ideograph || s.glyphs[i-1].Text == "-") {
			seg.firstWord = abs(s.glyphs[i-1].X + s.glyphs[i-1].Advance - s.glyphs[0].X)
		}
		marks := g.Marks
		if g.Y != seg.y {
			marks |= seg.levelOf(g)
		}
		box := g.box()
		if i == 0 || s.gaps[i] != (gap{}) || (marks^open.Marks)&endsWord != 0 || g.Size != s.glyphs[i-1].Size && partsSmallFigure(s.glyphs[i-1], g) || s.edgesLeader(i) {
			words = append(words, document.Anchor{Start: int32(len(text)), Origin: document.Origin{Box: box}, Undecided: i > 0 && s.gaps[i].undecided})
		}
		if marks != open.Marks || g.Link != link {
			s.closeSpan(seg, open, end, link)
			open, link = document.Span{Start: len(text), Marks: marks}, g.Link
		}
		if len(g.Text) == 1 {
			text = append(text, g.Text[0])
		} else {
			text = append(text, g.Text...)
		}
		word := &words[len(words)-1]
		word.End = int32(len(text))
		extend(&word.Box, box)
	}
	s.closeSpan(seg, open, len(text), link)
	seg.firstWord = cmp.Or(seg.firstWord, seg.width())
	seg.text, s.text = string(text), text
	seg.anchors, s.anchors = slices.Clone(words), words
	seg.measure()
}

// extend is Box.Union without the care for NaN that makes min and max slow. It runs for each glyph.
func extend(b *document.Box, by document.Box) {
	if by.Left < b.Left || by.Top < b.Top || by.Bottom > b.Bottom {
		*b = b.Union(by)
	} else if by.Right > b.Right {
		b.Right = by.Right
	}
}

// spaceBefore returns a tab after a label that hangs, which shows in a gap wider than the line's next space.
func (s *segmenter) spaceBefore(i int, text []byte) byte {
	if len(text) > longestLabel || s.distanceBefore(i) < param.labelTab || !notation.IsLabel(string(text)) || string(text) == "§" {
		return ' '
	}
	usual := float32(0.5)
	if next := slices.IndexFunc(s.gaps[i+1:], func(g gap) bool { return g.space }); next >= 0 {
		usual = s.distanceBefore(i + 1 + next)
	}
	if s.distanceBefore(i) < 1.3*usual {
		return ' '
	}
	return '\t'
}

func (s *segmenter) closeSpan(seg *segment, span document.Span, end int, link int32) {
	if span.End = end; link != 0 {
		span.Link = s.links[link-1]
	}
	if span.Marks != 0 || link != 0 {
		seg.spans = append(seg.spans, span)
	}
}

// levelOf says whether a glyph stands above or below the segment's baseline.
func (seg *segment) levelOf(g *Glyph) document.Mark {
	rise, least := (seg.y-g.Y)/seg.size, param.fullSizeShift
	if g.Size < param.scriptSize*seg.size {
		least = param.scriptDrop
	}
	switch {
	case g.Annotation != 0 || g.class == underscore || g.class == combining:
		return 0
	case rise > max(least, param.scriptRise):
		return document.Raised
	case -rise > least:
		return document.Lowered
	}
	return 0
}
