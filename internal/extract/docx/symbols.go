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
	otherDingbats
)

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

var signsByFont = [...]map[rune]rune{symbolFont: symbols.Symbol, wingdings: symbols.Wingdings, wingdings2: symbols.Wingdings2, otherDingbats: nil}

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
