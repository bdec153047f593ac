package compare

import (
	"iter"
	"regexp"
	"strings"
)

// decimalSign is what the two documents, taken together, put before decimals.
type decimalSign uint8

const (
	notYetKnown decimalSign = iota
	decimalPoint
	decimalComma
	// eitherSign: they are not consistent, so only a number with one reading can be simplified.
	eitherSign
)

var (
	// Each matches a number in its own notation, with the whole part and the decimals as groups.
	pointNumber = regexp.MustCompile(`^([1-9]\d{0,2}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3}|(?:['’]\d{3})+)|\d+)(?:\.(\d+))?$`)
	commaNumber = regexp.MustCompile(`^([1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,(\d+))?$`)
)

func (c *comparison) decimalSign() decimalSign {
	if c.decimals != notYetKnown {
		return c.decimals
	}
	var points, commas, loneCommas bool
	for _, s := range c.sides() {
		// Only numbers with a comma tell, as clause numbers have points in every language.
		for word, next := range numbersWithCommas(s.text) {
			point, comma := pointNumber.MatchString(word), commaNumber.MatchString(word)
			points = points || point && !comma
			// "1,2" may be a list that lost its space.
			if comma && !point {
				sure := len(word) > len("1,2") || next == '%' || next == '€'
				commas, loneCommas = commas || sure, loneCommas || !sure
			}
		}
	}
	switch {
	case commas && !points:
		c.decimals = decimalComma
	case commas || loneCommas:
		c.decimals = eitherSign
	default:
		c.decimals = decimalPoint
	}
	return c.decimals
}

// numbersWithCommas yields each number of a text that holds a comma, with the first sign after it.
// The commonest kind, 12,345, reads both ways and is passed over.
func numbersWithCommas(text string) iter.Seq2[string, rune] {
	return func(yield func(string, rune) bool) {
		for rest := text; ; {
			before, after, found := strings.Cut(rest, ",")
			if !found {
				return
			}
			whole := len(before) - len(strings.TrimRight(before, digits+"."))
			if whole == 0 || after == "" || !isDigit(after[0]) {
				rest = after
				continue
			}
			tail := strings.TrimRight(after[:len(after)-len(strings.TrimLeft(after, digits+".,"))], ".,")
			word := strings.TrimLeft(rest[len(before)-whole:len(before)+1+len(tail)], ".")
			if rest = after[len(tail):]; (whole > 3 || len(tail) != 3) && !yield(word, firstRune(strings.TrimSpace(rest[:min(len(rest), 8)]))) {
				return
			}
		}
	}
}

// plainNumber drops a number's thousands separators and zero decimals, where every reading agrees that they are such.
func (c *comparison) plainNumber(word string) string {
	figures := strings.TrimRightFunc(word, isSpacedLetter)
	if figures == "" || !isDigit(figures[0]) || !strings.ContainsAny(figures, ".,'’") {
		return word
	}
	point, comma := pointNumber.FindStringSubmatch(figures), commaNumber.FindStringSubmatch(figures)
	parts, sign := point, "."
	switch both := point != nil && comma != nil; {
	case both && c.decimalSign() == eitherSign, point == nil && comma == nil:
		return word
	case point == nil || both && c.decimalSign() == decimalComma:
		parts, sign = comma, ","
	}
	whole, decimals := squeeze(parts[1]), parts[2]
	// Three zeros could be thousands in the other notation.
	if decimals != "" && (strings.Trim(decimals, "0") != "" || len(decimals) == 3) {
		whole += sign + decimals
	}
	return whole + word[len(figures):]
}
