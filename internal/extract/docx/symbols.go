package docx

import (
	"cmp"
	"strings"

	"chirograph/internal/extract/symbols"
)

// font tells the fonts that draw other signs than their codes say. Zero is none given.
type font uint8

const (
	textFont font = iota + 1
	symbolFont
	wingdings
	wingdings2
	webdings
	zapfDingbats
	otherDingbats
)

var symbolFonts = map[string]font{
	"symbol": symbolFont, "wingdings": wingdings, "wingdings 2": wingdings2, "webdings": webdings,
	"zapfdingbats": zapfDingbats, "zapf dingbats": zapfDingbats, "itc zapf dingbats": zapfDingbats, "monotype sorts": zapfDingbats,
	"wingdings 3": otherDingbats, "marlett": otherDingbats, "mt extra": otherDingbats,
	"bookshelf symbol 7": otherDingbats, "ms outlook": otherDingbats, "ms reference specialty": otherDingbats,
}

func fontNamed(name string) font {
	if name == "" {
		return 0
	}
	return cmp.Or(symbolFonts[strings.ToLower(name)], textFont)
}

var signsByFont = [...]map[rune]rune{symbolFont: symbols.Symbol, wingdings: symbols.Wingdings, wingdings2: symbols.Wingdings2, webdings: symbols.Webdings, zapfDingbats: symbols.Dingbats, otherDingbats: nil}

// translate returns the signs that the font draws for text.
func (f font) translate(text string) string {
	if f <= textFont {
		return text
	}
	return strings.Map(func(r rune) rune {
		code := r
		if r&^0xFF == symbols.Area {
			code = r - symbols.Area
		}
		if code == ' ' || code == '\t' || code > 0xFF || r == '\u00A0' {
			return code
		}
		return cmp.Or(signsByFont[f][code], symbols.Area+code)
	}, text)
}
