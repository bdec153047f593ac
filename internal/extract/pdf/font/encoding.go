package font

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chirograph/internal/extract/pdf/object"
)

// standardUpper is Adobe's StandardEncoding from 0xa1. A space is an unused code.
var standardUpper = []rune("¡¢£⁄¥ƒ§¤'“«‹›ﬁﬂ –†‡· ¶•‚„”»…‰ ¿ `´ˆ˜¯˘˙¨ ˚¸ ˝˛ˇ—                Æ ª    ŁØŒº     æ   ı  łøœß")

func standardText(code byte) string {
	switch i := int(code) - 0xa1; {
	case code == '\'':
		return "’"
	case code == '`':
		return "‘"
	case code >= ' ' && code <= '~':
		return string(rune(code))
	case i >= 0 && i < len(standardUpper) && standardUpper[i] != ' ':
		return string(standardUpper[i])
	}
	return ""
}

// texLower is the start of TeX's T1 encoding, which its bitmap fonts use without saying so.
var texLower = []rune("`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—\u200c\ufffdıȷﬀﬁﬂﬃﬄ")

func texText(code byte) string {
	switch {
	case int(code) < len(texLower):
		return string(texLower[code])
	case code < 0x7f:
		return standardText(code)
	case code == 0xff:
		return "ß"
	case code >= 0xc0 && code != 0xd7 && code != 0xdf && code != 0xf7:
		return string(rune(code))
	}
	return ""
}

// namesItsCode recognises the names, such as a65, that pdfTeX gives the glyphs of a bitmap font.
func namesItsCode(name string, code byte) bool { return name == "a"+strconv.Itoa(int(code)) }

// textOfName reads a glyph name as the Adobe Glyph List specification says.
func textOfName(name string) string {
	name, _, _ = strings.Cut(name, ".")
	var text strings.Builder
	for part := range strings.SplitSeq(name, "_") {
		own := textOfComponent(part)
		if own == "" {
			return ""
		}
		text.WriteString(own)
	}
	return text.String()
}

func textOfComponent(name string) string {
	if len(name) <= 1 {
		return strings.TrimFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	if digits, ok := strings.CutPrefix(name, "uni"); ok && len(digits)%4 == 0 {
		if text := hexRunes(digits, 4); text != "" {
			return text
		}
	}
	if digits, ok := strings.CutPrefix(name, "u"); ok && len(digits) >= 4 && len(digits) <= 6 {
		if text := hexRunes(digits, len(digits)); text != "" {
			return text
		}
	}
	r := cmp.Or(object.GlyphRune(name), texNames[name])
	if plain := texSize.ReplaceAllString(name, ""); r == 0 && plain != name {
		r = object.GlyphRune(plain)
	}
	// The list puts small capitals and old-style figures in the private use area, at 0xf700 above their plain forms.
	if r > 0xf720 && r <= 0xf7ff {
		r -= 0xf700
	}
	if r == 0 {
		return ""
	}
	return string(r)
}

// TeX's mathematics fonts have names of their own, and name each size of a sign.
var (
	texNames = map[string]rune{
		"epsilon1": 'ϵ', "prime": '′', "bardbl": '‖', "square": '□', "squaresolid": '■', "check": '✓', "diamondmath": '⋄',
		"lessorequalslant": '⩽', "greaterorequalslant": '⩾', "angbracketleft": '⟨', "angbracketright": '⟩', "dotlessj": 'ȷ',
	}
	texSize = regexp.MustCompile(`([bB]igg?|text|display)$`)
)

func hexRunes(digits string, each int) string {
	var runes []rune
	for ; digits != ""; digits = digits[each:] {
		n, err := strconv.ParseUint(digits[:each], 16, 24)
		if err != nil {
			return ""
		}
		runes = append(runes, rune(n))
	}
	return string(runes)
}

func isPrivate(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.Is(unicode.Co, r)
}

// baseLetters spells ligatures out and takes accents off.
func baseLetters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(NewGlyph(text).Text))
}
