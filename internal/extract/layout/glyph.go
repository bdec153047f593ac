package layout

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chirograph/internal/document"
)

// class says how a glyph takes part in a line.
type class uint8

const (
	plain class = iota
	// accent is a spacing accent, which belongs to a letter if it is drawn over one.
	accent
	// combining belongs to the letter before it.
	combining
	// underscore is what blanks to fill in are made of.
	underscore
	rightToLeft
	// ideograph is of a script that has no spaces between its words.
	ideograph
	unmapped
)

// accents maps spacing accents to combining ones.
var accents = map[string]string{
	"`": "\u0300", "´": "\u0301", "^": "\u0302", "ˆ": "\u0302", "~": "\u0303", "˜": "\u0303", "¯": "\u0304", "ˉ": "\u0304",
	"˘": "\u0306", "˙": "\u0307", "¨": "\u0308", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327", "˛": "\u0328",
}

func (g *Glyph) classify() class {
	switch r := g.firstRune(); {
	case r < '^' || r >= 'a' && r <= 'z':
		return plain
	case g.Text == "_":
		return underscore
	case accents[g.Text] != "":
		return accent
	case g.Text == Unknown:
		return unmapped
	case unicode.Is(unicode.Mn, r):
		return combining
	case isRightToLeft(r):
		return rightToLeft
	case isIdeograph(r):
		return ideograph
	}
	return plain
}

// isRightToLeft reports whether r is a letter or sign of a script that runs from right to left.
func isRightToLeft(r rune) bool { return r >= 0x590 && r <= 0x8ff && !unicode.IsDigit(r) }

// isIdeograph reports whether r is a Chinese or Japanese character or full-width sign.
func isIdeograph(r rune) bool {
	return r >= 0x2e80 && r <= 0x30ff || r >= 0x3400 && r <= 0x9fff || r >= 0xf900 && r <= 0xfaff ||
		r >= 0xff01 && r <= 0xff60 || r >= 0x20000 && r <= 0x3ffff
}

func (g *Glyph) firstRune() rune {
	r, _ := utf8.DecodeRuneInString(g.Text)
	return r
}

func (g *Glyph) isLetter() bool { return unicode.IsLetter(g.firstRune()) }

func (g *Glyph) isHangul() bool { return unicode.Is(unicode.Hangul, g.firstRune()) }

func (g *Glyph) isHidden() bool { return g.Marks&document.Hidden != 0 }

func (g *Glyph) right() float32 { return g.X + g.Advance }

func (g *Glyph) box() document.Box {
	return document.Box{Left: g.X, Top: g.Y - param.ascent*g.Size, Right: g.right(), Bottom: g.Y + param.descent*g.Size}
}

// compose puts accents on their letters, and drops a glyph that is struck twice to look bold.
func compose(glyphs []Glyph) []Glyph {
	n := min(len(glyphs), 1)
	for i := 1; i < len(glyphs); i++ {
		before, g := &glyphs[n-1], &glyphs[i]
		apart := g.X > before.X+0.6*before.Advance && g.class != combining
		if apart || !merge(before, g) {
			if n != i {
				glyphs[n] = *g
			}
			n++
		}
	}
	return glyphs[:n]
}

// merge reports whether it has made g part of the glyph before it.
func merge(before, g *Glyph) bool {
	const longestCluster = 32
	if before.isHidden() != g.isHidden() || abs(g.Y-before.Y) > param.lineSpread*g.Size || len(before.Text) > longestCluster {
		return false
	}
	centred := abs(g.X+g.Advance/2-before.X-before.Advance/2) < 0.35*max(g.Advance, before.Advance)
	// The marks of Hebrew and later scripts stay glyphs of their own, since their order may yet be reversed.
	combines := g.class == combining && before.class != rightToLeft && g.Text < "\u0590"
	switch {
	case isDouble(before, g):
		before.Marks |= document.Bold
	case combines && abs(g.X-before.X) < 1.5*g.Size, g.class == accent && before.class == plain && centred:
		before.Text = withAccent(before.Text, g.Text)
	case before.class == accent && g.class == plain && centred:
		g.Text, g.Spaced = withAccent(g.Text, before.Text), before.Spaced
		*before = *g
	default:
		return false
	}
	return true
}

// withAccent makes "í" of "i" or the dotless "ı", and a spacing or combining acute.
func withAccent(letter, mark string) string {
	return norm.NFC.String(strings.ReplaceAll(letter, "ı", "i") + cmp.Or(accents[mark], mark))
}

// isDouble reports whether two glyphs are one character, drawn twice in much the same place.
func isDouble(a, b *Glyph) bool {
	return abs(a.X-b.X) < min(0.1*a.Size, 0.4*a.Advance) && abs(a.Y-b.Y) < 0.15*a.Size && a.Text == b.Text
}
