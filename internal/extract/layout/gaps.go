package layout

import (
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// gap is what stands before a glyph. If it is undecided, space is only the likelier reading.
type gap struct{ space, undecided bool }

// isUndecided reports whether the gap before glyph i could as well be read the other way.
func (s *segmenter) isUndecided(i int, space, drawsSpaces bool) bool {
	before, g, width := s.glyphs[i-1], s.glyphs[i], s.gapBefore(i)
	switch {
	case g.Spaced:
		return width < param.impliedSpace
	case !space:
		return width > param.widestKern
	case before.isHangul() != g.isHangul(): // Word sets Korean off from Latin letters and figures.
		return width < param.ideographSpace
	case drawsSpaces || s.pageDrawsSpaces:
		return width < param.plainSpace
	}
	return width < param.undrawnSpace
}

// partsNumbers reports whether the gap before glyph i has a number on each side, as in "1 1/2" and "1, 500".
// There a space changes the meaning, so what a reader sees must decide.
func (s *segmenter) partsNumbers(i int) bool {
	isNumber := func(at, step int) bool {
		if text := s.glyphs[at].Text; (text == "." || text == ",") && at+step >= 0 && at+step < len(s.glyphs) {
			at += step
		}
		return unicode.IsNumber(s.glyphs[at].firstRune())
	}
	return isNumber(i-1, -1) && isNumber(i, 1)
}

// findSpaces decides before which glyphs a space stands. It reports whether any glyph is unmapped or right-to-left.
func (s *segmenter) findSpaces() (unusual bool) {
	s.gaps = slices.Grow(s.gaps[:0], len(s.glyphs))[:len(s.glyphs)]
	drawsSpaces := slices.ContainsFunc(s.glyphs, func(g *Glyph) bool { return g.Spaced })
	for i, g := range s.glyphs {
		unusual = unusual || g.class == unmapped || g.class == rightToLeft
		if i == 0 {
			s.gaps[i] = gap{}
			continue
		}
		before := s.glyphs[i-1]
		width := g.X - before.X - before.Advance
		switch {
		case width < -g.Size/2 && g.class != combining && before.class != combining:
			s.gaps[i] = gap{space: s.partsOverlaid(i)}
		case width <= param.closedGap*g.Size:
			s.gaps[i] = gap{undecided: g.Spaced && !s.partsNumbers(i)}
		default:
			space := s.isSpace(i, drawsSpaces)
			s.gaps[i] = gap{space, s.isUndecided(i, space, drawsSpaces) && !s.partsNumbers(i)}
		}
	}
	return unusual
}

// partsOverlaid decides for a glyph that starts before the previous one ends. Over hidden
// text, what counts is the gap to the text that is seen.
func (s *segmenter) partsOverlaid(i int) bool {
	g := s.glyphs[i]
	if !s.glyphs[i-1].isHidden() || g.isHidden() {
		return !g.isHidden()
	}
	for _, seen := range slices.Backward(s.glyphs[max(i-lookBack, 0):i]) {
		if !seen.isHidden() {
			return g.X-seen.X-seen.Advance > param.impliedSpace*g.Size
		}
	}
	return true
}

// gapBefore is in ems.
func (s *segmenter) gapBefore(i int) float32 {
	before, g := s.glyphs[i-1], s.glyphs[i]
	return (g.X - before.X - before.Advance) / max(g.Size, before.Size)
}

func (s *segmenter) isSpace(i int, drawsSpaces bool) bool {
	before, g, gap := s.glyphs[i-1], s.glyphs[i], s.gapBefore(i)
	switch {
	case g.Spaced && g.class != rightToLeft:
		return true
	case (g.Moved || gap > param.undrawnSpace) && i <= longestLabel && s.startsWithLabel(i):
		return true
	case g.class == ideograph || before.class == ideograph:
		return gap > param.ideographSpace
	case g.class == rightToLeft || before.class == rightToLeft:
		// Runs are drawn from right to left, so a drawn space may belong elsewhere.
		return gap >= param.impliedSpace
	case gap < param.impliedSpace, drawsSpaces && gap < param.undrawnSpace:
		return false
	}
	return !s.isLetterSpacing(i, gap, drawsSpaces)
}

// startsWithLabel reports whether the first n glyphs are a label that all but touches its text.
func (s *segmenter) startsWithLabel(n int) bool {
	var label strings.Builder
	for _, g := range s.glyphs[:n] {
		label.WriteString(g.Text)
	}
	next := s.glyphs[n].Text[0]
	return n > 2 && next >= 'A' && s.gapBefore(n) > 1.5*param.closedGap && notation.IsLabel(label.String())
}

// isLetterSpacing reports whether the gap is one of several alike in a row, as between the letters of a spaced-out word.
func (s *segmenter) isLetterSpacing(i int, gap float32, drawsSpaces bool) bool {
	const enough = 3
	uprightLetters := s.glyphs[i].isLetter() && s.glyphs[i-1].isLetter() && s.glyphs[i].Marks&document.Italic == 0
	if !uprightLetters && gap > 0.2 && !drawsSpaces {
		return false // Where no spaces are drawn, "1 2 3 4" looks the same.
	}
	alike := 1
	for _, step := range []int{-1, 1} {
		for j := i + step; j > 0 && j < len(s.glyphs) && alike < enough && max(j-i, i-j) <= enough+1; j += step {
			own := s.gapBefore(j)
			if s.glyphs[j].Spaced || own > gap+param.impliedSpace {
				continue // The end of a word, after which the spacing may go on.
			}
			if abs(own-gap) > param.trackingSpread || s.glyphs[j].Y != s.glyphs[j-1].Y || own < param.impliedSpace/2 {
				break
			}
			alike++
		}
	}
	// Where spaces are drawn, a narrow gap without one needs less proof, as in "O F".
	needsLess := drawsSpaces && gap < 0.35 && !s.glyphs[i].Moved
	return alike >= enough || needsLess && alike >= min(2, len(s.glyphs)-1)
}

// drawsSpaces reports whether glyphs have about as many spaces among them as words would.
func drawsSpaces(glyphs []Glyph) bool {
	const longestWord = 15
	spaces := 0
	for i := range glyphs {
		if glyphs[i].Spaced {
			spaces++
		}
	}
	return spaces*longestWord > len(glyphs)
}
