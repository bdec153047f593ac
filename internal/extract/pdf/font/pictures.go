package font

import (
	"strings"
	"unicode/utf8"

	"chirograph/internal/extract/symbols"
)

// substitutedTicks are the boxes and ticks of Wingdings, whose codes LibreOffice keeps when it draws them from a font of its own.
var substitutedTicks = func() map[rune]rune {
	ticks := map[rune]rune{}
	for _, code := range []rune{0x6F, 0xA8, 0xFB, 0xFC, 0xFD, 0xFE} {
		ticks[code] = symbols.Wingdings[code]
	}
	return ticks
}()

// pictures returns what the codes of a well-known font of symbols show, or nil for any other font.
func (s *source) pictures() map[rune]rune {
	name := strings.TrimSpace(s.name)
	switch {
	case strings.HasPrefix(name, "symbol") && !strings.HasPrefix(name, "symbola"):
		return symbols.Symbol
	case strings.Contains(name, "dingbats") || name == "zadb":
		return symbols.Dingbats
	case strings.HasPrefix(strings.NewReplacer(" ", "", "-", "").Replace(name), "wingdings2"):
		return symbols.Wingdings2
	case strings.HasPrefix(name, "wingdings") && !strings.Contains(name, "3"):
		return symbols.Wingdings
	case strings.HasPrefix(name, "wingdings") || strings.HasPrefix(name, "webdings"):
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
	// Symbol has digits and signs, but no Latin letters.
	if r < 0x100 && strings.Contains(s.name, "dings") || r >= 'A' && isAlphanumeric(text) && strings.HasPrefix(s.name, "symbol") {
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
