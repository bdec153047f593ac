package compare

import (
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
		for at := range s.tokens {
			// A point proves nothing, as clause numbers have them in every language.
			word := s.word(at)
			if !isDigit(word[0]) || !strings.Contains(word, ",") {
				continue
			}
			point, comma := pointNumber.MatchString(word), commaNumber.MatchString(word)
			points = points || point && !comma
			// "1,2" may be a list that lost its space.
			if comma && !point {
				sure := len(word) > len("1,2") || at+1 < len(s.tokens) && strings.ContainsAny(s.word(at+1), "%€")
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
