// Package notation recognises how contracts number and mark things: labels, numerals, bullets, page
// numbers and note markers. Readers and the comparer share it, so that they cannot disagree.
package notation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Punctuation is what stands around a label's number.
type Punctuation uint8

// The kinds of punctuation.
const (
	Bare Punctuation = iota
	Stop
	Bracket
	Brackets
)

// Label is a number or bullet that may start a line.
type Label struct {
	// Text is the whole label as written, and Number its numerals alone.
	Text, Number string
	// Keyword is a word such as "article", in lower case.
	Keyword     string
	Punctuation Punctuation
	// Outer holds the values before the last dot of a number such as 7.2.1.
	Outer []int
	// Readings are the meanings of the last numeral. A bullet has none.
	Readings []Reading
}

// Numbered reports whether the label counts, as a bullet does not.
func (l *Label) Numbered() bool { return len(l.Readings) > 0 }

// ParseLabel reads the label that text starts with, if it could be one. Whether it is depends on the Sequence.
func ParseLabel(text string) (Label, bool) {
	first, size := utf8.DecodeRuneInString(text)
	if isBullet(first, text[size:]) {
		return Label{Text: text[:size]}, true
	}
	if first == '第' {
		return parseOrdinal(text)
	}
	var l Label
	at := l.readKeyword(text)
	if at == 0 && startsWithWord(text) {
		return Label{}, false
	}
	if l.Keyword == "" && (first == '(' || first == '（') {
		l.Punctuation, at = Brackets, size
	}
	end := l.readNumber(text, at)
	if end == at && l.Keyword != "" {
		if value, stop := ReadWords(text, at); value > 0 {
			l.Number, l.Readings, end = text[at:stop], []Reading{{Words, value}}, stop
		}
	}
	if end == at {
		return Label{}, false
	}
	next, size := utf8.DecodeRuneInString(text[end:])
	switch {
	case next == ')' || next == '）':
		l.Punctuation, end = max(l.Punctuation, Bracket), end+size
	case l.Punctuation == Brackets:
		return Label{}, false
	case next == '.' || next == '．' || next == '、', l.Keyword != "" && isLoneColon(text[end:]):
		l.Punctuation, end = Stop, end+size
	}
	l.Text = text[:end]
	return l, l.standsApart(text[end:])
}

// isLoneColon tells the colon of "Appendix A: Fees" from that of "Section 2:15".
func isLoneColon(rest string) bool {
	after, ok := strings.CutPrefix(rest, ":")
	return ok && (after == "" || skipSpaces(after, 0) > 0) || strings.HasPrefix(rest, "：")
}

// IsLabel reports whether all of text could hang beside a paragraph: a label, or any one sign.
// An amount such as 1500 or 1500.25 is taken for none.
func IsLabel(text string) bool {
	const longest = 32
	if r, size := utf8.DecodeRuneInString(text); size == len(text) || len(text) > longest {
		return size == len(text) && size > 0 && (!unicode.IsLetter(r) || r == 'o')
	}
	if inner, ok := strings.CutPrefix(text, "["); ok && strings.HasSuffix(inner, "]") {
		text = "(" + inner[:len(inner)-1] + ")"
	}
	l, ok := ParseLabel(text)
	if !ok || l.Text != text {
		return false
	}
	return l.Punctuation != Bare || l.Keyword != "" || slices.Max(append(l.Outer, l.Readings[0].Value)) < 1000
}

// startsWithWord is a quick way out for most lines: letters that run up to a space are no numeral.
func startsWithWord(text string) bool {
	at := 0
	for at < len(text) && text[at]|0x20 >= 'a' && text[at]|0x20 <= 'z' {
		at++
	}
	return at > 0 && (at == len(text) || text[at] == ' ')
}

// parseOrdinal reads labels such as 第一条.
func parseOrdinal(text string) (Label, bool) {
	var l Label
	at := skipSpaces(text, len("第"))
	end := skipSpaces(text, l.readNumber(text, at))
	for _, size := range []int{len("部分"), len("条")} {
		if l.Numbered() && end+size <= len(text) && keywordRanks[text[end:end+size]] != 0 {
			l.Keyword, l.Text = text[end:end+size], text[:end+size]
			return l, true
		}
	}
	return Label{}, false
}

func (l *Label) readKeyword(text string) (end int) {
	const longest = 24
	if text == "" || text[0] < 'A' {
		return 0
	}
	if strings.HasPrefix(text, "§") {
		end = len("§")
	} else {
		end = skip(text[:min(len(text), longest)], 0, func(r rune) bool { return unicode.IsLetter(r) && !isHanNumeral(r) })
	}
	if end < 2 || KeywordRank(text[:end]) == 0 {
		return 0
	}
	l.Keyword = strings.ToLower(text[:end])
	if end == len("art") && strings.HasPrefix(text[end:], ".") {
		end++
	}
	return skipSpaces(text, end)
}

// readNumber reads one numeral, or several joined by dots, and returns where they end.
func (l *Label) readNumber(text string, start int) (end int) {
	const deepest = 8
	end = start
	for at := start; len(l.Outer) < deepest; at = end + 1 {
		stop := numeralEnd(text, at)
		readings := ReadNumeral(text[at:stop])
		if readings == nil || at > start && !l.goesOnWith(readings[0].Numerals, text[stop:]) {
			break
		}
		if at > start {
			l.Outer = append(l.Outer, l.Readings[0].Value)
		}
		l.Readings, end = readings, stop
		if !strings.HasPrefix(text[end:], ".") {
			break
		}
	}
	l.Number = text[start:end]
	return end
}

// goesOnWith reports whether a numeral after a dot is part of the label. It is in "1.a" and "1.A.",
// but not in "1.A party" or "e.g.".
func (l *Label) goesOnWith(next Numerals, rest string) bool {
	switch {
	case next == Decimal:
		return true
	case l.Outer == nil && l.Readings[0].Numerals != Decimal:
		return false
	case next == UpperLetters || next == UpperRoman:
		return rest == "" || strings.ContainsAny(rest[:1], ".)\t")
	}
	return next == LowerLetters || next == LowerRoman
}

func numeralEnd(text string, at int) int {
	const longest = 18
	end := at
	for end < len(text) && text[end] >= '0' && text[end] <= '9' {
		end++
	}
	if end > at {
		return end
	}
	text = text[:min(len(text), at+longest)]
	first, size := utf8.DecodeRuneInString(text[at:])
	switch {
	case unicode.IsDigit(first):
		return skip(text, at, unicode.IsDigit)
	case isHanNumeral(first):
		return skip(text, at, isHanNumeral)
	case first >= '①' && first <= '⑳':
		return at + size
	}
	return skip(text, at, func(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) })
}

// standsApart tells a label from the start of a word or amount, such as "A party", "e.g." or "1.5%".
func (l *Label) standsApart(rest string) bool {
	next, size := utf8.DecodeRuneInString(rest)
	numerals := l.Readings[0].Numerals
	switch {
	case numerals == Circled:
		return true
	case l.Punctuation == Bare && l.Keyword == "" && l.Outer == nil && numerals != Decimal:
		return false
	case rest == "" || unicode.IsSpace(next):
		return true
	case l.Keyword != "":
		return strings.ContainsRune(":–—", next) || strings.HasSuffix(l.Text, "：")
	case l.Punctuation >= Bracket:
		return unicode.IsLetter(next) || unicode.In(next, unicode.Pi, unicode.Ps)
	case l.Punctuation == Bare && l.Outer == nil:
		return false
	}
	after, _ := utf8.DecodeRuneInString(rest[size:])
	return unicode.Is(unicode.Lo, next) || strings.HasSuffix(l.Text, "、") ||
		numerals == Decimal && unicode.IsUpper(next) && unicode.IsLower(after)
}

func skipSpaces(text string, at int) int { return skip(text, at, unicode.IsSpace) }

func skip(text string, at int, while func(rune) bool) int {
	for offset, r := range text[at:] {
		if !while(r) {
			return at + offset
		}
	}
	return len(text)
}
