// Package wording has what the stages of a comparison all need to know about characters, words and titles.
package wording

import (
	"encoding/binary"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The digits from 0 to 9.
const (
	Digits        = "0123456789"
	RaisedDigits  = "⁰¹²³⁴⁵⁶⁷⁸⁹"
	LoweredDigits = "₀₁₂₃₄₅₆₇₈₉"
)

// FirstRune gives the first character, or utf8.RuneError.
func FirstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

// LastRune gives the last character, or utf8.RuneError.
func LastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// IsASCII reports whether text has only ASCII characters.
func IsASCII(text string) bool {
	const highBits = 0x8080808080808080
	var all uint64
	for ; len(text) >= 8; text = text[8:] {
		all |= binary.LittleEndian.Uint64([]byte(text[:8]))
	}
	for i := range len(text) {
		all |= uint64(text[i])
	}
	return all&highBits == 0
}

// IsDigit reports whether b is an ASCII digit.
func IsDigit(b byte) bool { return b >= '0' && b <= '9' }

// IsRaised reports whether r is a superscript digit.
func IsRaised(r rune) bool {
	return r == '¹' || r == '²' || r == '³' || r == '⁰' || r >= '⁴' && r <= '⁹'
}

// IsLowered reports whether r is a subscript digit.
func IsLowered(r rune) bool { return r >= '₀' && r <= '₉' }

// IsUnspaced reports whether r belongs to a script that puts no spaces between words.
func IsUnspaced(r rune) bool {
	return r >= '\u0e00' && (r >= '\u4e00' && r <= '\u9fff' || r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan))
}

// IsWordRune reports whether r runs together with its neighbours into one word.
func IsWordRune(r rune) bool {
	if r >= 0 && r < utf8.RuneSelf {
		return IsAlphanumeric(r)
	}
	return !IsUnspaced(r) && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || IsLowered(r))
}

// IsAlphanumeric reports whether r is a letter or any kind of numeral.
func IsAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// HasWords reports whether text has a letter or a numeral.
func HasWords(text string) bool { return strings.ContainsFunc(text, IsAlphanumeric) }

// PlainSign maps the variants of a sign that differ only in how they are drawn to one of them.
func PlainSign(r rune) rune {
	switch r {
	case '‘', '’', '‚', '‛', '′', '‹', '›':
		return '\''
	case '“', '”', '„', '‟', '″', '«', '»':
		return '"'
	case '–', '—', '‒', '―', '−':
		return '-'
	case 'µ':
		return 'μ'
	case 'ѐ': // as Word 2007 declares the glyph of "ё"
		return 'ё'
	case '￥':
		return '¥'
	case '戶', '戸': // regional shapes of one character, which a font may share with its radical
		return '户'
	case '黃':
		return '黄'
	case '靑':
		return '青'
	}
	if r >= '！' && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

// WesternDigit maps an Arabic or Persian digit to the ASCII one, for which Word may draw it.
func WesternDigit(r rune) rune {
	if r >= '٠' && r <= '٩' || r >= '۰' && r <= '۹' {
		return '0' + r%16
	}
	return r
}

// PlainDigit maps a raised or lowered digit to the ordinary one.
func PlainDigit(r rune) rune {
	if IsRaised(r) || IsLowered(r) {
		return FirstRune(norm.NFKC.String(string(r)))
	}
	return r
}

// FoldCase maps all cases of a letter to one.
func FoldCase(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }

// Squeeze keeps a text's letters and digits, in lower case.
func Squeeze(text string) string {
	squeezed := make([]byte, 0, 256)
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z':
			squeezed = append(squeezed, byte(r))
		case r != ' ' && IsAlphanumeric(r):
			squeezed = utf8.AppendRune(squeezed, FoldCase(PlainDigit(PlainSign(r))))
		}
	}
	return string(squeezed)
}

// Transpose replaces each rune of from with the one at the same place in to.
func Transpose(text, from, to string) string {
	targets := []rune(to)
	return strings.Map(func(r rune) rune {
		if at := strings.IndexRune(from, r); at >= 0 {
			return targets[utf8.RuneCountInString(from[:at])]
		}
		return r
	}, text)
}

// WithoutSpaces drops all white space.
func WithoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

// Set makes a set of the words in a text.
func Set(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// Shorten cuts a text to be quoted in a message.
func Shorten(text string, most int) string {
	text = strings.Join(strings.Fields(text), " ")
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

// IsSpacedLetter reports whether r is a letter of a script that puts spaces between words.
func IsSpacedLetter(r rune) bool { return (unicode.IsLetter(r) || unicode.IsMark(r)) && !IsUnspaced(r) }

// IsNumber reports whether text is ASCII digits and nothing else.
func IsNumber(text string) bool { return text != "" && strings.Trim(text, Digits) == "" }

// IsInvisible reports whether r only guides line breaking or shaping. The direction overrides do more: they can make 12 read as 21.
func IsInvisible(r rune) bool {
	return r == SoftHyphen || r >= '\u200b' && r <= '\u200f' || r >= '\u202a' && r <= '\u202c' ||
		r == '\u061c' || r == '\u2060' || r == '\ufeff' || r >= '\ufe00' && r <= '\ufe0f'
}

// SoftHyphen shows only where a line ends after it.
const SoftHyphen = '\u00ad'

// IsPresentationForm reports whether r is a ligature or another typesetter's variant of plain characters.
func IsPresentationForm(r rune) bool {
	return r >= '\ufb00' && r <= '\ufdff' || r >= '\ufe70' && r <= '\ufefc' || r >= '\u2e80' && r <= '\u2fdf'
}

// IsSetAsMath reports whether r is what an equation's page shows for a typed character, as "𝑥" for "x".
func IsSetAsMath(r rune) bool {
	return r >= '𝐀' && r <= '𝟿' || r >= '\u2061' && r <= '\u2064' || strings.ContainsRune("ℎ∗−′", r)
}

// PlainMath gives that character. An invisible operator has none.
func PlainMath(r rune) string {
	if r >= '\u2061' && r <= '\u2064' {
		return ""
	}
	return norm.NFKC.String(Transpose(string(r), "∗−′", "*-'"))
}

// Fonts draw these radicals with the glyph of a character that Unicode does not fold them to.
const (
	radicals          = "⺟⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⻑⻫⻭⻯⻲"
	radicalCharacters = "母民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟長斉歯竜亀"
)

// PlainForm spells out a presentation form.
func PlainForm(r rune) string {
	return norm.NFKC.String(Transpose(string(r), radicals, radicalCharacters))
}

// Plural counts a noun: "1 edit", "2 edits".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// WithoutAccents drops the marks that combine with letters.
func WithoutAccents(text string) string {
	if IsASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}
