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
	// Digest identifies an Unmapped glyph.
	Digest string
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
	if first > 0xffff && text == string(first)+string(first) { // Word names such a character once for each half of its UTF-16
		text = string(first)
	}
	if private := string(0xf000 + first); first < 0x100 && text == string(first)+private { // macOS names a symbol by both of its codes
		text, first = private, 0xf000+first
	}
	class := classOf(first)
	switch {
	case class == Unmapped:
		text = Unknown
	case text == "\u00ad": // A soft hyphen that is drawn is a hyphen.
		text = "-"
	case strings.ContainsFunc(text[utf8.RuneLen(first):], func(r rune) bool { return classOf(r) == Plain }):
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
	case r == utf8.RuneError || r >= 0xfffe && r <= 0xffff || unicode.IsControl(r):
		return Unmapped
	case r < 0x300:
		return Plain
	case unicode.Is(unicode.Cf, r):
		return Invisible
	}
	return Plain
}
