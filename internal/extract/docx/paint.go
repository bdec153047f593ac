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

// labelLook says how a paragraph's bullet or number is shown, which goes by its list or else by its paragraph mark.
func (s *story) labelLook(shape *layout, mark paragraphMark) (marks document.Mark, sign rune) {
	list := s.numbering.list(shape.listID)
	if list == nil {
		return 0, 0
	}
	level := &list.levels[list.levelOf(*shape)]
	if ink := cmp.Or(level.format.ink, mark.ink); ink.isRGB() {
		marks = document.InkOf(uint32(ink))
	}
	if level.format.on&flagsStruck != 0 || mark.struck && level.format.set&flagStrike == 0 {
		marks |= document.Struck
	}
	if level.numeral == "bullet" && s.draft.label == bullet {
		sign, _ = utf8.DecodeRuneInString(strings.TrimSpace(level.format.font.translate(level.pattern)))
	}
	return marks, sign
}
