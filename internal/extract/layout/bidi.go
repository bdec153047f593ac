package layout

import (
	"slices"
	"strings"
	"unicode"
)

// direction is how a glyph takes part in bidirectional text.
type direction uint8

const (
	neutral direction = iota
	// leftward is Hebrew or Arabic, and rightward any other letter.
	leftward
	rightward
	digit
)

func directionOf(g *Glyph) direction {
	switch r := g.firstRune(); {
	case unicode.IsDigit(r):
		return digit
	case isRightToLeft(r) && r != '٫' && r != '٬' && r != '٪':
		return leftward
	case unicode.IsLetter(r):
		return rightward
	}
	return neutral
}

// toLogicalOrder puts glyphs that stand from left to right in the order in which they are
// read, undoing the Unicode bidirectional algorithm. It reports whether the segment as a whole runs leftward.
func (s *segmenter) toLogicalOrder() bool {
	var count [digit + 1]int
	for _, g := range s.glyphs {
		count[directionOf(g)]++
	}
	if count[leftward] == 0 {
		return false
	}
	if 2*count[leftward] >= count[rightward] {
		s.readLeftward(0, len(s.glyphs))
		s.mendBrackets()
		return true
	}
	for start := 0; start < len(s.glyphs); start++ {
		if directionOf(s.glyphs[start]) == leftward {
			end := s.endOfRun(start, len(s.glyphs), rightward, leftward)
			s.readLeftward(start, end)
			start = end
		}
	}
	return false
}

// endOfRun returns the position after the last glyph of a wanted direction that comes before one of direction stop.
func (s *segmenter) endOfRun(start, limit int, stop direction, wanted ...direction) int {
	end := start + 1
	for i := end; i < limit && directionOf(s.glyphs[i]) != stop; i++ {
		if slices.Contains(wanted, directionOf(s.glyphs[i])) {
			end = i + 1
		}
	}
	return end
}

// readLeftward reverses a stretch, but for the numbers and Latin words within it.
func (s *segmenter) readLeftward(from, to int) {
	for start := from; start < to; {
		end := start + 1
		switch directionOf(s.glyphs[start]) {
		case rightward:
			end = s.endOfRun(start, to, leftward, rightward, digit)
		case digit:
			end = s.endOfNumber(start, to)
		default:
		}
		s.reverse(start, end)
		start = end
	}
	s.reverse(from, to)
}

func (s *segmenter) endOfNumber(start, limit int) int {
	end := start + 1
	for ; end < limit && !s.gaps[end].space; end++ {
		g := s.glyphs[end]
		joins := strings.Contains(".,:/-٫٬", g.Text) && end+1 < limit && !s.gaps[end+1].space && directionOf(s.glyphs[end+1]) == digit
		if own := directionOf(g); own != digit && own != rightward && g.Text != "%" && !joins {
			break
		}
	}
	return end
}

func (s *segmenter) reverse(from, to int) {
	slices.Reverse(s.glyphs[from:to])
	slices.Reverse(s.gaps[from+1 : to])
}

// mendBrackets turns brackets round where the file names them by their shape, which is
// mirrored in leftward text, and not by their meaning. It shows in a closing one that starts a word.
func (s *segmenter) mendBrackets() {
	const opening, closing = "([{", ")]}"
	backward := 0
	for i, g := range s.glyphs {
		startsWord := (i == 0 || s.gaps[i].space) && i+1 < len(s.glyphs) && !s.gaps[i+1].space
		if strings.Contains(closing, g.Text) && startsWord || strings.Contains(opening, g.Text) && !startsWord {
			backward++
		} else if strings.Contains(opening, g.Text) || strings.Contains(closing, g.Text) {
			backward--
		}
	}
	for _, g := range s.glyphs {
		if at := strings.Index(opening+closing, g.Text); at >= 0 && backward > 0 {
			g.Text = (closing + opening)[at : at+1]
		}
	}
}
