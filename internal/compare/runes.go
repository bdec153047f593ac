package compare

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	digits        = "0123456789"
	raisedDigits  = "⁰¹²³⁴⁵⁶⁷⁸⁹"
	loweredDigits = "₀₁₂₃₄₅₆₇₈₉"
)

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

func isASCII(text string) bool {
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

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func isRaised(r rune) bool {
	return r == '¹' || r == '²' || r == '³' || r == '⁰' || r >= '⁴' && r <= '⁹'
}

func isLowered(r rune) bool { return r >= '₀' && r <= '₉' }

// isUnspaced reports whether r belongs to a script that puts no spaces between words.
func isUnspaced(r rune) bool {
	return r >= '\u0e00' && (r >= '\u4e00' && r <= '\u9fff' || r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan))
}

// isWordRune reports whether r runs together with its neighbours into one word.
func isWordRune(r rune) bool {
	return !isUnspaced(r) && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || isLowered(r))
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func hasWording(text string) bool { return strings.ContainsFunc(text, isAlphanumeric) }

// plainSign maps the variants of a sign that differ only in how they are drawn to one of them.
func plainSign(r rune) rune {
	switch r {
	case '‘', '’', '‚', '‛', '′', '‹', '›':
		return '\''
	case '“', '”', '„', '‟', '″', '«', '»':
		return '"'
	case '–', '—', '‒', '―', '−':
		return '-'
	case 'µ':
		return 'μ'
	case '￥':
		return '¥'
	}
	if r >= '！' && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

// plainDigit maps a raised or lowered digit to the ordinary one.
func plainDigit(r rune) rune {
	if isRaised(r) || isLowered(r) {
		return firstRune(norm.NFKC.String(string(r)))
	}
	return r
}

func foldCase(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }

// squeeze keeps a text's letters and digits, in lower case.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if !isAlphanumeric(r) {
			return -1
		}
		return foldCase(plainDigit(plainSign(r)))
	}, text)
}

// transpose replaces each rune of from with the one at the same place in to.
func transpose(text, from, to string) string {
	targets := []rune(to)
	return strings.Map(func(r rune) rune {
		if at := strings.IndexRune(from, r); at >= 0 {
			return targets[utf8.RuneCountInString(from[:at])]
		}
		return r
	}, text)
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// shorten cuts a text to be quoted in a message.
func shorten(text string, most int) string {
	text = strings.Join(strings.Fields(text), " ")
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
