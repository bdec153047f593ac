// Package decimal compares JSON numbers exactly, in time linear in their length,
// however far apart their exponents are.
package decimal

import (
	"bytes"
	"cmp"
	"math"
	"math/big"
	"strconv"
)

// Number is a valid JSON number. The zero Number is 0.
type Number struct {
	text []byte
	// float decides most comparisons. It is NaN where the text is too long to trust it.
	float float64
}

// Parse wraps the text of a valid JSON number.
func Parse(text []byte) Number {
	const longest = 400
	if len(text) > longest {
		return Number{text, math.NaN()}
	}
	float, _ := strconv.ParseFloat(string(text), 64) // out of range gives an infinity, which still orders rightly
	return Number{text, float}
}

// Text returns the number as written.
func (n Number) Text() []byte { return n.text }

// Float returns an approximation, which may be infinite or NaN.
func (n Number) Float() float64 { return n.float }

// Sign returns -1, 0 or 1.
func (n Number) Sign() int { return split(n.text).sign() }

// Digits counts the significant digits.
func (n Number) Digits() int { return split(n.text).len() }

// Compare orders two numbers. It takes -0 for 0.
func Compare(a, b Number) int {
	switch {
	case a.float < b.float:
		return -1
	case a.float > b.float:
		return 1
	case bytes.Equal(a.text, b.text):
		return 0
	}
	return signOfSum(termOf(a), termOf(b).negated())
}

// Equal reports whether two JSON numbers have the same value. It tells -0 from 0.
func Equal(a, b []byte) bool {
	x, y := split(a), split(b)
	if x.negative != y.negative || x.len() != y.len() {
		return false
	}
	for i := range x.len() {
		if x.digit(i) != y.digit(i) {
			return false
		}
	}
	if x.exponent == nil && y.exponent == nil {
		return x.point == y.point
	}
	return x.scale().Cmp(y.scale()) == 0
}

// Hash returns the same value for numbers that are Equal.
func Hash(text []byte) uint64 {
	const prime = 0x9E3779B97F4A7C15
	p := split(text)
	var hash uint64 // starts as the scale, modulo 2⁶⁴
	for _, c := range bytes.TrimLeft(p.exponent, "+-") {
		hash = hash*10 + uint64(c-'0')
	}
	if bytes.HasPrefix(p.exponent, []byte("-")) {
		hash = -hash
	}
	hash = (hash + uint64(p.point) + prime) * prime
	for i := range p.len() {
		hash = (hash ^ hash>>32 ^ uint64(p.digit(i))) * prime
	}
	if p.negative {
		return ^hash
	}
	return hash
}

// IsInteger reports whether a JSON number has no fraction.
func IsInteger(text []byte) bool {
	p := split(text)
	if p.exponent == nil {
		return p.point >= p.len()
	}
	return p.scale().Cmp(big.NewInt(int64(p.len()))) >= 0
}

// parts is a number as ±0.{head}{tail} × 10^(point+exponent), where the digits neither begin
// nor end with 0. Zero has no digits, point or exponent.
type parts struct {
	negative   bool
	head, tail []byte
	point      int
	exponent   []byte
}

func split(text []byte) parts {
	var p parts
	if len(text) > 0 && text[0] == '-' {
		p.negative, text = true, text[1:]
	}
	p.head, text = cutDigits(text)
	if len(text) > 0 && text[0] == '.' {
		p.tail, text = cutDigits(text[1:])
	}
	if len(text) > 0 {
		p.exponent = text[1:]
	}
	p.point, p.tail = len(p.head), bytes.TrimRight(p.tail, "0")
	if string(p.head) == "0" {
		digits := bytes.TrimLeft(p.tail, "0")
		p.head, p.tail, p.point = nil, digits, len(digits)-len(p.tail)
	}
	if len(p.tail) == 0 {
		p.head = bytes.TrimRight(p.head, "0")
	}
	if p.len() == 0 {
		return parts{negative: p.negative}
	}
	return p
}

func cutDigits(text []byte) (digits, rest []byte) {
	i := 0
	for i < len(text) && text[i]-'0' <= 9 {
		i++
	}
	return text[:i], text[i:]
}

func (p parts) len() int { return len(p.head) + len(p.tail) }

func (p *parts) digit(i int) byte {
	if i < len(p.head) {
		return p.head[i] - '0'
	}
	return p.tail[i-len(p.head)] - '0'
}

func (p parts) sign() int {
	if p.negative {
		return cmp.Compare(0, p.len())
	}
	return cmp.Compare(p.len(), 0)
}

// scale returns point+exponent.
func (p parts) scale() *big.Int {
	scale := big.NewInt(int64(p.point))
	if exponent, ok := new(big.Int).SetString(string(p.exponent), 10); ok {
		scale.Add(scale, exponent)
	}
	return scale
}

// Valid reports whether text is a JSON number, with an exponent short enough to work with.
// So "1.50" holds a number, and "007" and " 1" do not.
func Valid(text []byte) bool {
	const longestExponent = 1000
	digits, rest := cutDigits(bytes.TrimPrefix(text, []byte("-")))
	if len(digits) == 0 || len(digits) > 1 && digits[0] == '0' {
		return false
	}
	if len(rest) > 0 && rest[0] == '.' {
		if digits, rest = cutDigits(rest[1:]); len(digits) == 0 {
			return false
		}
	}
	if len(rest) > 1 && rest[0]|0x20 == 'e' {
		if rest = rest[1:]; rest[0] == '+' || rest[0] == '-' {
			rest = rest[1:]
		}
		digits, rest = cutDigits(rest)
	}
	return len(digits) > 0 && len(digits) <= longestExponent && len(rest) == 0
}
