package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// toLogicalOrder guesses the order in which glyphs that stand from left to right are read, and keeps the levels that undo the guess.
// It reports whether the segment as a whole runs leftward: if it is known to, or a third of its letters do.
func (s *segmenter) toLogicalOrder(rightToLeft bool) bool {
	var text []rune
	leftward, rightward := 0, 0
	for i, g := range s.glyphs {
		if s.gaps[i].space {
			text = append(text, ' ')
		}
		r := g.firstRune()
		switch {
		case unicode.IsDigit(r):
			r = '0'
		case isRightToLeft(r) && !strings.ContainsRune("٫٬٪", r):
			// A mark may stand on either side of its letter, and Arabic's own rules for numbers need the order that is sought.
			r, leftward = 'א', leftward+1
		case unicode.Is(unicode.Co, r):
			r = '•'
		case unicode.IsLetter(r):
			rightward++
		}
		text = append(text, r)
	}
	if leftward == 0 && !rightToLeft {
		return false
	}
	rightToLeft = rightToLeft || 2*leftward >= rightward
	// Glyphs take the even places, and the gaps between them the odd ones.
	levels, resolved := make([]uint8, 2*len(s.glyphs)-1), wording.Levels(text, rightToLeft)
	for i := range s.glyphs {
		space := resolved[0]
		if s.gaps[i].space {
			resolved = resolved[1:]
		}
		if levels[2*i], resolved = resolved[0], resolved[1:]; i > 0 {
			levels[2*i-1] = min(levels[2*i-2], space, levels[2*i])
		}
	}
	glyphs, gaps := slices.Clone(s.glyphs), slices.Clone(s.gaps)
	for to, from := range wording.Reordered(levels) {
		if s.levels = append(s.levels, levels[from]); to%2 == 0 {
			s.glyphs[to/2] = glyphs[from/2]
		} else {
			s.gaps[to/2+1] = gaps[from/2+1]
		}
	}
	s.mendBrackets()
	return rightToLeft
}

// levelsByByte gives a level to each byte of the segment's text.
func (s *segmenter) levelsByByte() (levels []uint8) {
	for i, level := range s.levels {
		if i%2 == 0 {
			levels = append(levels, slices.Repeat([]uint8{level}, len(s.glyphs[i/2].Text))...)
		} else if s.gaps[i/2+1].space {
			levels = append(levels, level)
		}
	}
	return levels
}

// levelsWithin gives a segment's levels as part of a line that has one.
func (seg *segment) levelsWithin(line uint8) []uint8 {
	levels := make([]uint8, len(seg.text))
	copy(levels, seg.levels)
	for i := 0; i < len(levels) && !seg.rightToLeft; i++ {
		levels[i] += 2 * line
	}
	return levels
}

// distanceBefore is gapBefore for glyphs that may have been reordered.
func (s *segmenter) distanceBefore(i int) float32 {
	if len(s.levels) == 0 {
		return s.gapBefore(i)
	}
	before, g := s.glyphs[i-1], s.glyphs[i]
	return max(g.X-before.right(), before.X-g.right()) / max(g.Size, before.Size)
}

// mendBrackets turns leftward brackets round where the file names them by their shape, which is
// mirrored there, and not by their meaning. It shows in a closing one that starts a word.
func (s *segmenter) mendBrackets() {
	const opening, closing = "([{", ")]}"
	var brackets []*Glyph
	backward := 0
	for i, g := range s.glyphs {
		if len(g.Text) > 1 || !strings.Contains(opening+closing, g.Text) || s.levels[2*i]%2 == 0 {
			continue
		}
		startsWord := (i == 0 || s.gaps[i].space) && i+1 < len(s.glyphs) && !s.gaps[i+1].space
		if brackets = append(brackets, g); strings.Contains(closing, g.Text) == startsWord {
			backward++
		} else {
			backward--
		}
	}
	for _, g := range brackets {
		if backward > 0 {
			g.Text = wording.Transpose(g.Text, opening+closing, closing+opening)
		}
	}
}

// isLabelOf reports whether a segment is the label of a right-to-left paragraph, whose text stands to its left: "•", or ".1" for "1.".
func (seg *segment) isLabelOf(text *segment) bool {
	if seg.text == "" || len(seg.text) > longestLabel || seg.cell != text.cell || seg.left-text.right > param.widestIndent*text.size || seg.pagination != text.pagination {
		return false
	}
	numeral := strings.Trim(seg.text, ".-()")
	isShort := utf8.RuneCountInString(numeral) <= 2 && numeral != "" && numeral != seg.text
	return seg.endsInBullet() && !strings.Contains(seg.text, " ") || (isShort || notation.IsLabel(numeral)) && (text.levels != nil || seg.rightToLeft || seg.text[0] == '.')
}

func (seg *segment) endsInBullet() bool {
	r, size := utf8.DecodeRuneInString(seg.text[strings.LastIndexByte(seg.text, ' ')+1:])
	return (notation.IsMereBullet(r) || unicode.Is(unicode.Co, r)) && strings.HasSuffix(seg.text, string(r)) && size > 1
}
