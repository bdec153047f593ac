package font

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Glyph is what one character code shows.
type Glyph struct {
	Text string
	// Width is the advance, as a share of the font size.
	Width float64
	Class Class
	// Disputed says that the font's own tables take the glyph for something else.
	Disputed bool
	known    bool
}

// Class says how a glyph takes part in a line.
type Class uint8

// The classes.
const (
	Plain Class = iota
	// Space leaves no ink.
	Space
	// Invisible neither leaves ink nor parts words, like a zero-width space.
	Invisible
	// Accent is a spacing accent, which belongs to a letter if it is drawn over one.
	Accent
	// Combining belongs to the letter before it.
	Combining
	// Underscore is what blanks to fill in are made of.
	Underscore
	RightToLeft
	// Ideograph is of a script that has no spaces between its words.
	Ideograph
	// Unmapped has no known meaning. Its text is Unknown.
	Unmapped
)

// Unknown stands for a glyph that the file does not map to a character.
const Unknown = "\ufffd"

// NewGlyph returns the glyph for a text, with ligatures and other forms that only shape letters undone.
func NewGlyph(text string) Glyph {
	first, _ := utf8.DecodeRuneInString(text)
	if strings.ContainsFunc(text, isShapedForm) {
		text = norm.NFKC.String(text)
		first, _ = utf8.DecodeRuneInString(text)
	}
	class := classOf(first)
	switch {
	case class == Unmapped:
		text = Unknown
	case text == "\u00ad": // A soft hyphen that is drawn is a hyphen.
		text = "-"
	case class != RightToLeft && class != Ideograph && class != Combining && strings.TrimSpace(text[utf8.RuneLen(first):]) != "":
		class = Plain
	}
	return Glyph{Text: text, Class: class, known: true}
}

// isShapedForm covers Latin ligatures, Hebrew and Arabic presentation forms, and the
// radicals to which font subsetters map the ideographs that share their glyphs.
func isShapedForm(r rune) bool {
	return r >= 0xfb00 && r <= 0xfdff || r >= 0xfe70 && r <= 0xfefc || r >= 0x2e80 && r <= 0x2fdf
}

func classOf(r rune) Class {
	switch {
	case unicode.IsSpace(r):
		return Space
	case r == '_':
		return Underscore
	case accents[r] != 0:
		return Accent
	case r == utf8.RuneError || r >= 0xfffe && r <= 0xffff || unicode.IsControl(r):
		return Unmapped
	case r < 0x300:
		return Plain
	case unicode.Is(unicode.Cf, r):
		return Invisible
	case unicode.Is(unicode.Mn, r):
		return Combining
	case IsRightToLeft(r):
		return RightToLeft
	case IsIdeograph(r):
		return Ideograph
	}
	return Plain
}

// IsRightToLeft reports whether r is a letter or sign of a script that runs from right to left.
func IsRightToLeft(r rune) bool { return r >= 0x590 && r <= 0x8ff && !unicode.IsDigit(r) }

// IsIdeograph reports whether r is a Chinese or Japanese character or full-width sign.
func IsIdeograph(r rune) bool {
	return r >= 0x2e80 && r <= 0x30ff || r >= 0x3400 && r <= 0x9fff || r >= 0xf900 && r <= 0xfaff ||
		r >= 0xff01 && r <= 0xff60 || r >= 0x20000 && r <= 0x3ffff
}

// accents maps spacing accents to combining ones.
var accents = map[rune]rune{
	'`': 0x300, '´': 0x301, '^': 0x302, 'ˆ': 0x302, '~': 0x303, '˜': 0x303, '¯': 0x304, 'ˉ': 0x304, '˘': 0x306,
	'˙': 0x307, '¨': 0x308, '˚': 0x30a, '˝': 0x30b, 'ˇ': 0x30c, '¸': 0x327, '˛': 0x328,
}

// With returns the letter g under an Accent or Combining glyph.
func (g *Glyph) With(accent *Glyph) *Glyph {
	mark := accent.Text
	if r, _ := utf8.DecodeRuneInString(mark); accent.Class == Accent {
		mark = string(accents[r])
	}
	joined := *g
	if joined.Text == "ı" {
		joined.Text = "i"
	}
	joined.Text = norm.NFC.String(joined.Text + mark)
	return &joined
}
