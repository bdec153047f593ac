package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/content"
	"chirograph/internal/extract/pdf/font"
)

// newPiece spells out strands that stand side by side, sorted by their left ends.
func (s *setter) newPiece(strands []strand) *piece {
	p := &piece{extent: strands[0].extent, annotation: true}
	var levels tally
	main := &strands[0]
	s.glyphs = s.glyphs[:0]
	seen, hidden := p.left, false // seen is how far the visible text reaches
	for i := range strands {
		st := &strands[i]
		s.gather(st, st.left < seen-0.3*st.size)
		if isHidden(&st.glyphs[0]) {
			hidden = true
		} else {
			seen = max(seen, st.right)
		}
		p.extent = p.union(st.extent)
		levels.add(st.y, st.size, len(st.glyphs))
		p.annotation = p.annotation && st.glyphs[0].Annotation != 0
		if st.glyphs[0].Annotation == 0 && (len(st.glyphs) > len(main.glyphs) || main.glyphs[0].Annotation != 0) {
			main = st
		}
	}
	p.y, p.size = levels.best()
	p.rank, p.tag, p.cell, p.pagination = main.rank, main.tag, main.cell, main.glyphs[0].Tag == content.Pagination
	p.ruled = main.ruled
	if hidden && seen > p.left {
		s.dropRedrawn()
	}
	if unusual := s.findSpaces(); unusual {
		s.dropSignatureRules()
		p.rightToLeft = s.toLogicalOrder()
	}
	s.spell(p)
	return p
}

// lookBack bounds, in glyphs, the search for what a strand is drawn over.
const lookBack = 300

// gather appends a strand's glyphs. One that is drawn over the others may repeat them, to
// look bold, or fill their gaps, as when each font is drawn in turn.
func (s *setter) gather(st *strand, overlaid bool) {
	from := max(len(s.glyphs)-lookBack, 0)
	beneath := s.glyphs[from:]
	fillsGaps := overlaid && !isHidden(&st.glyphs[0]) && len(st.glyphs) < lookBack
	for i := range st.glyphs {
		g := &st.glyphs[i]
		if overlaid && !isHidden(g) {
			under := glyphUnder(beneath, g)
			if under != nil && merge(under, g) {
				continue
			}
			fillsGaps = fillsGaps && under == nil
		}
		s.glyphs = append(s.glyphs, g)
	}
	if fillsGaps {
		slices.SortStableFunc(s.glyphs[from:], func(a, b *content.Glyph) int { return cmp.Compare(a.X, b.X) })
	}
}

// dropRedrawn removes hidden words that are seen after all, because they are drawn again in the same place.
func (s *setter) dropRedrawn() {
	all := slices.Clone(s.glyphs)
	s.glyphs = s.glyphs[:0]
	var end int
	for start := 0; start < len(all); start = end {
		redrawn := isHidden(all[start])
		for end = start; end == start || end < len(all) && isHidden(all[end]) == isHidden(all[start]) && !all[end].Spaced; end++ {
			g, near := all[end], all[max(end-lookBack, 0):min(end+lookBack, len(all))]
			redrawn = redrawn && slices.ContainsFunc(near, func(other *content.Glyph) bool { return !isHidden(other) && isDouble(other, g) })
		}
		if !redrawn {
			s.glyphs = append(s.glyphs, all[start:end]...)
		}
	}
}

func glyphUnder(glyphs []*content.Glyph, g *content.Glyph) *content.Glyph {
	middle := g.X + g.Advance/2
	for _, other := range glyphs {
		if middle >= other.X && middle < other.X+other.Advance && !isHidden(other) {
			return other
		}
	}
	return nil
}

func isHidden(g *content.Glyph) bool { return g.Marks&document.Hidden != 0 }

// Gaps between glyphs, in ems.
const (
	// A space that kerning has closed up is not seen.
	leastSpace = 0.04
	// TeX's tightest space is 0.22, and kerning seldom opens more than 0.1.
	impliedSpace = 0.14
	// Where spaces are drawn, a gap without one has to be wider to count.
	unexplainedSpace = 0.18
	// Chinese text is justified between its characters, and set off from Latin letters.
	ideographSpace = 0.55
	// Kerning and rounding leave less than this between letters that follow each other.
	widestKern = 0.08
	// Where spaces are drawn, a gap without one is surely a space only from this width.
	plainSpace = 0.3
)

// gap is what stands before a glyph.
type gap struct{ space, undecided bool }

// isUndecided reports whether the gap before glyph i could as well be read the other way.
func (s *setter) isUndecided(i int, space, drawsSpaces bool) bool {
	before, g, width := s.glyphs[i-1], s.glyphs[i], s.gapBefore(i)
	switch {
	case g.Spaced:
		return width < impliedSpace
	case !space:
		return width > widestKern
	case isHangul(before) != isHangul(g): // Word sets Korean off from Latin letters and figures.
		return width < ideographSpace
	case drawsSpaces:
		return width < plainSpace
	}
	return width < unexplainedSpace
}

// partsNumbers reports whether the gap before glyph i has a number on each side, as in "1 1/2" and "1, 500".
// There a space changes the meaning, so what a reader sees must decide.
func (s *setter) partsNumbers(i int) bool {
	isNumber := func(at, step int) bool {
		if text := s.glyphs[at].Text; (text == "." || text == ",") && at+step >= 0 && at+step < len(s.glyphs) {
			at += step
		}
		return unicode.IsNumber(firstRune(s.glyphs[at]))
	}
	return isNumber(i-1, -1) && isNumber(i, 1)
}

// findSpaces decides before which glyphs a space stands. It reports whether any glyph is unmapped or right-to-left.
func (s *setter) findSpaces() (unusual bool) {
	s.gaps = slices.Grow(s.gaps[:0], len(s.glyphs))[:len(s.glyphs)]
	threshold := float32(impliedSpace)
	if slices.ContainsFunc(s.glyphs, func(g *content.Glyph) bool { return g.Spaced }) {
		threshold = unexplainedSpace
	}
	for i, g := range s.glyphs {
		unusual = unusual || g.Class == font.Unmapped || g.Class == font.RightToLeft
		if i == 0 {
			s.gaps[i] = gap{}
			continue
		}
		before := s.glyphs[i-1]
		width := g.X - before.X - before.Advance
		switch {
		case width < -g.Size/2 && g.Class != font.Combining && before.Class != font.Combining:
			s.gaps[i] = gap{space: s.partsOverlaid(i)}
		case width <= leastSpace*g.Size:
			s.gaps[i] = gap{undecided: g.Spaced && !s.partsNumbers(i)}
		default:
			space := s.isSpace(i, threshold)
			s.gaps[i] = gap{space, s.isUndecided(i, space, threshold == unexplainedSpace) && !s.partsNumbers(i)}
		}
	}
	return unusual
}

// partsOverlaid decides for a glyph that starts before the previous one ends. Over hidden
// text, what counts is the gap to the text that is seen.
func (s *setter) partsOverlaid(i int) bool {
	g := s.glyphs[i]
	if !isHidden(s.glyphs[i-1]) || isHidden(g) {
		return !isHidden(g)
	}
	for _, seen := range slices.Backward(s.glyphs[max(i-lookBack, 0):i]) {
		if !isHidden(seen) {
			return g.X-seen.X-seen.Advance > impliedSpace*g.Size
		}
	}
	return true
}

// gapBefore is in ems.
func (s *setter) gapBefore(i int) float32 {
	before, g := s.glyphs[i-1], s.glyphs[i]
	return (g.X - before.X - before.Advance) / max(g.Size, before.Size)
}

func (s *setter) isSpace(i int, threshold float32) bool {
	before, g, gap := s.glyphs[i-1], s.glyphs[i], s.gapBefore(i)
	switch {
	case g.Spaced && g.Class != font.RightToLeft:
		return true
	case (g.Moved || gap > unexplainedSpace) && i <= longestLabel && s.startsWithLabel(i):
		return true
	case g.Class == font.Ideograph || before.Class == font.Ideograph:
		return gap > ideographSpace
	case gap < threshold && g.Class != font.RightToLeft || gap < impliedSpace:
		return false
	}
	return !s.isLetterSpacing(i, gap, threshold)
}

// startsWithLabel reports whether the first n glyphs are a label that all but touches its text.
func (s *setter) startsWithLabel(n int) bool {
	var label strings.Builder
	for _, g := range s.glyphs[:n] {
		label.WriteString(g.Text)
	}
	next := s.glyphs[n].Text[0]
	return n > 2 && next >= 'A' && s.gapBefore(n) > 1.5*leastSpace && isLabel(label.String())
}

// isLetterSpacing reports whether the gap is one of several alike in a row, as between the letters of a spaced-out word.
func (s *setter) isLetterSpacing(i int, gap, threshold float32) bool {
	const enough = 3
	if (!isLetter(s.glyphs[i]) || !isLetter(s.glyphs[i-1]) || s.glyphs[i].Marks&document.Italic != 0) && gap > 0.2 && threshold != unexplainedSpace {
		return false // Where no spaces are drawn, "1 2 3 4" looks the same.
	}
	alike := 1
	for _, step := range []int{-1, 1} {
		for j := i + step; j > 0 && j < len(s.glyphs) && alike < enough && max(j-i, i-j) <= enough+1; j += step {
			own := s.gapBefore(j)
			if s.glyphs[j].Spaced || own > gap+impliedSpace {
				continue // The end of a word, after which the spacing may go on.
			}
			if abs(own-gap) > 0.11 || s.glyphs[j].Y != s.glyphs[j-1].Y || own < impliedSpace/2 {
				break
			}
			alike++
		}
	}
	return alike >= enough || alike >= min(2, len(s.glyphs)-1) && threshold == unexplainedSpace && gap < 0.35 && !s.glyphs[i].Moved
}

func firstRune(g *content.Glyph) rune {
	r, _ := utf8.DecodeRuneInString(g.Text)
	return r
}

func isLetter(g *content.Glyph) bool { return unicode.IsLetter(firstRune(g)) }

func isHangul(g *content.Glyph) bool { return unicode.Is(unicode.Hangul, firstRune(g)) }

// dropSignatureRules removes words that are one unmapped glyph many times over.
func (s *setter) dropSignatureRules() {
	const least = 8
	kept := 0
	var end int
	for start := 0; start < len(s.glyphs); start = end {
		same := true
		for end = start + 1; end < len(s.glyphs) && !s.gaps[end].space; end++ {
			same = same && s.glyphs[end].Glyph == s.glyphs[start].Glyph
		}
		if same && end-start >= least && s.glyphs[start].Class == font.Unmapped {
			s.signatureRules++
			continue
		}
		copy(s.gaps[kept:], s.gaps[start:end])
		kept += copy(s.glyphs[kept:], s.glyphs[start:end])
	}
	s.glyphs, s.gaps = s.glyphs[:kept], s.gaps[:kept]
}

// The height of type above and below its baseline, in ems.
const ascent, descent = 0.8, 0.2

// endsWord are the marks whose change ends a word: "Rent" and its raised "1" are two.
const endsWord = document.Raised | document.Lowered | document.Hidden

// spell writes the piece's text, spans and anchors.
func (s *setter) spell(p *piece) {
	text, words := s.text[:0], s.anchors[:0]
	var open document.Span
	link := int32(0)
	for i, g := range s.glyphs {
		end := len(text)
		if i > 0 && s.gaps[i].space {
			text = append(text, s.spaceBefore(i, text))
		}
		if p.firstWord == 0 && i > 0 && (s.gaps[i].space || g.Class == font.Ideograph || s.glyphs[i-1].Text == "-") {
			p.firstWord = abs(s.glyphs[i-1].X + s.glyphs[i-1].Advance - s.glyphs[0].X)
		}
		marks := g.Marks
		if g.Y != p.y {
			marks |= p.levelOf(g)
		}
		box := document.Box{Left: g.X, Top: g.Y - ascent*g.Size, Right: g.X + g.Advance, Bottom: g.Y + descent*g.Size}
		if i == 0 || s.gaps[i] != (gap{}) || (marks^open.Marks)&endsWord != 0 {
			words = append(words, document.Anchor{Start: int32(len(text)), Origin: document.Origin{Box: box}, Undecided: i > 0 && s.gaps[i].undecided})
		}
		if marks != open.Marks || g.Link != link {
			s.closeSpan(p, open, end, link)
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
	s.closeSpan(p, open, len(text), link)
	p.firstWord = cmp.Or(p.firstWord, p.width())
	p.text, s.text = string(text), text
	p.anchors, s.anchors = slices.Clone(words), words
	p.measure()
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
func (s *setter) spaceBefore(i int, text []byte) byte {
	if len(text) > longestLabel || s.gapBefore(i) < 0.4 || !isLabel(string(text)) {
		return ' '
	}
	usual := float32(0.5)
	if next := slices.IndexFunc(s.gaps[i+1:], func(g gap) bool { return g.space }); next >= 0 {
		usual = s.gapBefore(i + 1 + next)
	}
	if s.gapBefore(i) < 1.3*usual {
		return ' '
	}
	return '\t'
}

func (s *setter) closeSpan(p *piece, span document.Span, end int, link int32) {
	if span.End = end; link != 0 {
		span.Link = s.links[link-1]
	}
	if span.Marks != 0 || link != 0 {
		p.spans = append(p.spans, span)
	}
}

// levelOf says whether a glyph stands above or below the piece's baseline.
func (p *piece) levelOf(g *content.Glyph) document.Mark {
	rise, least := (p.y-g.Y)/p.size, float32(0.24)
	if g.Size < 0.9*p.size {
		least = 0.07
	}
	switch {
	case g.Annotation != 0 || g.Class == font.Underscore || g.Class == font.Combining:
		return 0
	case rise > max(least, 0.15):
		return document.Raised
	case -rise > least:
		return document.Lowered
	}
	return 0
}
