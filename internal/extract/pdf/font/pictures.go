package font

import (
	"math"
	"strings"
	"unicode/utf8"

	"chirograph/internal/extract/symbols"
)

// substitutedTicks are the faces, boxes and ticks of Wingdings, whose codes LibreOffice keeps when it draws them from a font of its own.
var substitutedTicks = func() map[rune]rune {
	ticks := map[rune]rune{}
	for _, code := range []rune{0x4A, 0x4C, 0x6F, 0xA8, 0xFB, 0xFC, 0xFD, 0xFE} {
		ticks[code] = symbols.Wingdings[code]
	}
	return ticks
}()

// substitutes gives, for each font that LibreOffice stands in for, the widths of its own signs in thousandths of an em.
// The fonts share their codes, so only the width tells Symbol's "≤" from the empty box of Wingdings 2.
var substitutes = []struct {
	signs  map[rune]rune
	widths map[rune]float64
}{
	{symbols.Symbol, map[rune]float64{0xA3: 794, 0xB1: 794, 0xB3: 794, 0xB4: 794, 0xB8: 794, 0xB9: 794, 0xD6: 532}},
	{symbols.Wingdings, map[rune]float64{0x6C: 1000, 0x6E: 762, 0x70: 928, 0x71: 900, 0x72: 878, 0x78: 605, 0xA1: 891, 0xE9: 1000, 0xEA: 1000}},
	{symbols.Wingdings2, map[rune]float64{0x4F: 479, 0x50: 787, 0x51: 919, 0x52: 925, 0x53: 919, 0x54: 919, 0x98: 958, 0x99: 891, 0xA2: 996, 0xA3: 890}},
	{symbols.Webdings, map[rune]float64{0x67: 996, 0x6E: 958}},
}

// substituted returns the sign that a glyph's width shows it to be, or else text: one that LibreOffice drew for another
// font's code, or one of Symbol's whose code passes for Latin-1, as its arrow does for "®".
func (s *source) substituted(text string, width float64) string {
	isAsWide := func(own float64) bool { return math.Abs(1000*width-own) < 2 }
	switch r, size := utf8.DecodeRuneInString(text); {
	case size != len(text):
	case strings.HasPrefix(s.name, "opensymbol"):
		for _, font := range substitutes {
			if own, ok := font.widths[r-symbols.Area]; ok && isAsWide(own) {
				return string(font.signs[r-symbols.Area])
			}
		}
	case strings.HasPrefix(s.name, "symbol") && r > 0xA0 && r < 0x100 && symbols.Symbol[r] != 0 && isAsWide(standardWidth("Symbol", byte(r))):
		return string(symbols.Symbol[r])
	}
	return text
}

// pictures returns what the codes of a well-known font of symbols show, or nil for any other font.
func (s *source) pictures() map[rune]rune {
	name := strings.TrimSpace(s.name)
	switch {
	case strings.HasPrefix(name, "symbol") && !strings.HasPrefix(name, "symbola"):
		return symbols.Symbol
	case strings.Contains(name, "dingbats") || name == "zadb":
		return symbols.Dingbats
	case strings.HasPrefix(name, "wingdings") && strings.HasPrefix(strings.TrimLeft(name[len("wingdings"):], " -"), "2"):
		return symbols.Wingdings2
	case strings.HasPrefix(name, "wingdings") && !strings.Contains(name, "3"):
		return symbols.Wingdings
	case strings.HasPrefix(name, "webdings"):
		return symbols.Webdings
	case strings.HasPrefix(name, "wingdings"):
		return map[rune]rune{' ': ' '}
	case strings.HasPrefix(name, "opensymbol"):
		return substitutedTicks
	}
	return nil
}

// adobeSigns are the private codes that Adobe's glyph list gives to Symbol's serif and sans-serif signs.
var adobeSigns = map[string]string{"\uF6D9": "©", "\uF8E9": "©", "\uF6DA": "®", "\uF8E8": "®", "\uF6DB": "™", "\uF8EA": "™"}

// pictured replaces a code that a font of symbols passes off as a character by what it shows.
// A symbol that is not known stays in the private use area.
func (s *source) pictured(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if sign, ok := adobeSigns[text]; ok {
		return sign
	}
	table := s.pictures()
	if table == nil || size != len(text) {
		return text
	}
	// Symbol has digits and signs, but no Latin letters, and little else of Latin-1.
	notInSymbol := r >= 'A' && isAlphanumeric(text) || r > 0xA0 && r < 0x100 && !strings.ContainsRune("©¬®°±µ·×÷", r)
	if r < 0x100 && strings.Contains(s.name, "dings") || notInSymbol && strings.HasPrefix(s.name, "symbol") {
		r += symbols.Area
	}
	if shown, ok := table[r-symbols.Area]; ok {
		return string(shown)
	}
	if text == "" {
		return ""
	}
	return string(r)
}
