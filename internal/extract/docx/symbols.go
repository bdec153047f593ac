package docx

import "strings"

// font tells the fonts that draw other signs than their codes say. Zero is none given.
type font uint8

const (
	textFont font = iota + 1
	symbolFont
	wingdings
	wingdings2
	otherDingbats
)

// symbolArea is where Word keeps the 256 codes of a symbol font.
const symbolArea = 0xF000

func fontNamed(name string) font {
	switch {
	case name == "":
		return 0
	case strings.EqualFold(name, "Symbol"):
		return symbolFont
	case strings.EqualFold(name, "Wingdings"):
		return wingdings
	case strings.EqualFold(name, "Wingdings 2"):
		return wingdings2
	case strings.EqualFold(name, "Wingdings 3") || strings.EqualFold(name, "Webdings"):
		return otherDingbats
	}
	return textFont
}

// The Symbol font from code 0x20 and from 0xA0. A NUL stands for a piece of a larger sign.
var (
	symbolLow  = []rune(" !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼")
	symbolHigh = []rune("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…\x00\x00↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑")
)

var dingbats = map[font]map[rune]rune{
	wingdings: {
		0x28: '☎', 0x2A: '✉', 0x4A: '☺', 0x4C: '☹', 0x6C: '●', 0x6E: '■', 0x6F: '☐', 0x70: '☐', 0x71: '☐', 0x72: '☐',
		0x75: '◆', 0x76: '❖', 0x78: '☒', 0x9F: '•', 0xA1: '○', 0xA7: '▪', 0xA8: '☐', 0xD8: '➢', 0xDF: '←', 0xE0: '→',
		0xE8: '➔', 0xF0: '⇨', 0xFB: '✗', 0xFC: '✓', 0xFD: '☒', 0xFE: '☑',
	},
	wingdings2: {0x4F: '✗', 0x50: '✓', 0x51: '☒', 0x52: '☑', 0x53: '☒', 0x54: '☒', 0xA3: '☐'},
}

// translate returns the signs that the font draws for text. One without a known
// equivalent stays in the private-use area, where it equals nothing but itself.
func (f font) translate(text string) string {
	if f <= textFont {
		return text
	}
	return strings.Map(func(r rune) rune {
		code := r
		if r&^0xFF == symbolArea {
			code = r - symbolArea
		}
		if code <= ' ' || code > 0xFF || r == '\u00A0' {
			return code
		}
		if sign := f.sign(code); sign != 0 {
			return sign
		}
		return symbolArea + code
	}, text)
}

func (f font) sign(code rune) rune {
	switch {
	case f != symbolFont:
		return dingbats[f][code]
	case int(code-0x20) < len(symbolLow):
		return symbolLow[code-0x20]
	case code >= 0xA0 && int(code-0xA0) < len(symbolHigh):
		return symbolHigh[code-0xA0]
	}
	return 0
}
