package docx

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
)

// paintMarks says how a run's text is painted: its colours, its border, and whether it is hard to make out.
func (s *story) paintMarks(text string, f *format) (marks document.Mark) {
	if f.ink.isRGB() {
		marks = document.InkOf(uint32(f.ink))
	}
	switch ground := f.highlight.over(f.shade.over(s.background)); {
	case ground == s.paper:
	case ground.isRGB():
		marks |= document.GroundOf(uint32(ground))
	case f.shade == unknownColour || s.cell != nil: // a pattern, such as 10% grey
		marks |= document.Grey.Ground()
	}
	return marks | f.slightness(text)
}

// shownSize is the type size in points, or 0 where none is given.
func (f *format) shownSize() float32 {
	if f.on&(flagComplex|flagRightToLeft) != 0 {
		return cmp.Or(f.complexSize, f.size)
	}
	return f.size
}

func (f *format) slightness(text string) document.Mark {
	// Exports shrink raised letters and small capitals about so much.
	const shrunk = 0.58
	size := cmp.Or(f.shownSize(), defaultSize)
	width, overlap, least := cmp.Or(f.width, 1), f.condensed/size, size
	if overlap > 0 && !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLower(r) || unicode.IsDigit(r) }) {
		overlap -= document.Kerning
	}
	if f.fit > 0 {
		width = min(width, f.fit/(float32(utf8.RuneCountInString(text))*size*narrowLetter))
	}
	if f.on&(flagSuperscript|flagSubscript|flagSmallCaps) != 0 {
		least *= shrunk
	}
	isSign := least < document.SmallSign && !strings.ContainsFunc(text, isLetterOrDigit)
	switch {
	case size < document.SlightSize, width < document.SlightWidth, overlap > document.SlightOverlap,
		isSign && size < document.SlightSign && len(text) <= len("−") && strings.ContainsAny(text, ".,-−"):
		return document.Slight | document.Small
	case least < document.SmallSize, width < document.SmallWidth, overlap > document.SmallOverlap, isSign:
		return document.Small
	}
	return 0
}

// labelInk gives the colour of a paragraph's bullet or number, which is its list's or else its paragraph mark's.
func (s *story) labelInk(shape *layout, ofMark colour) document.Mark {
	if list := s.numbering.list(shape.listID); list != nil {
		if ink := cmp.Or(list.levels[list.levelOf(*shape)].format.ink, ofMark); ink.isRGB() {
			return document.InkOf(uint32(ink))
		}
	}
	return 0
}
