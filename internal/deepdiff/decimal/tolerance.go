package decimal

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// MaxFactorDigits is how many significant digits a relative tolerance may have.
const MaxFactorDigits = 18

// Tolerance lets numbers differ by up to Absolute, or by up to Relative times the larger
// magnitude. Neither is negative.
type Tolerance struct{ Absolute, Relative Number }

// IsZero reports whether the tolerance allows no difference.
func (t *Tolerance) IsZero() bool { return t.Absolute.Sign() == 0 && t.Relative.Sign() == 0 }

// Monotonic reports whether the numbers that any x allows form an interval whose ends rise with x.
func (t *Tolerance) Monotonic() bool { return t.Relative.float < 1 }

// Allows reports whether a and b are within the tolerance, bounds included.
func (t *Tolerance) Allows(a, b Number) bool {
	// Floats decide unless rounding could matter. An infinity or NaN fails both tests.
	larger, distance := max(math.Abs(a.float), math.Abs(b.float)), math.Abs(a.float-b.float)
	limit := max(t.Absolute.float, t.Relative.float*larger)
	rounding := (larger+limit)*1e-15 + 1e-300
	if distance+rounding < limit {
		return true
	}
	if distance-rounding > limit {
		return false
	}
	return t.allowsExactly(termOf(a), termOf(b))
}

func (t *Tolerance) allowsExactly(high, low term) bool {
	if signOfSum(high, low.negated()) < 0 {
		high, low = low, high
	}
	if signOfSum(termOf(t.Absolute), high.negated(), low) >= 0 {
		return true
	}
	larger := high
	if signOfSum(high, low) < 0 {
		larger = low.negated()
	}
	return signOfSum(larger.times(termOf(t.Relative)), high.negated(), low) >= 0
}

// term is sign × 0.{digits} × 10^scale.
type term struct {
	sign   int
	digits []byte
	scale  *big.Int
}

func termOf(n Number) term {
	p := split(n.text)
	digits := make([]byte, p.len())
	for i := range digits {
		digits[i] = p.digit(i)
	}
	return term{p.sign(), digits, p.scale()}
}

func (t term) negated() term {
	t.sign = -t.sign
	return t
}

// times multiplies by a factor of at most MaxFactorDigits digits.
func (t term) times(factor term) term {
	var multiplier, carry uint64
	for _, digit := range factor.digits {
		multiplier = multiplier*10 + uint64(digit)
	}
	digits := append(make([]byte, len(factor.digits), len(factor.digits)+len(t.digits)), t.digits...)
	for i, digit := range slices.Backward(digits) {
		carry += uint64(digit) * multiplier
		digits[i], carry = byte(carry%10), carry/10
	}
	return term{t.sign * factor.sign, digits, new(big.Int).Add(t.scale, factor.scale)}
}

// signOfSum adds up to three terms column by column from the left, and stops once the columns
// that remain are too small to turn the sign.
func signOfSum(terms ...term) int {
	slices.SortFunc(terms, func(a, b term) int { return b.scale.Cmp(a.scale) })
	starts, end := columns(terms)
	sum := 0
	for column := 0; column < end && -len(terms) < sum && sum < len(terms); column++ {
		sum *= 10
		for i, t := range terms {
			if at := column - starts[i]; at >= 0 && at < len(t.digits) {
				sum += t.sign * int(t.digits[at])
			}
		}
	}
	return cmp.Compare(sum, 0)
}

// columns places terms, sorted by falling scale, in columns. One empty column weighs as much for
// the sign as a billion, so longer gaps are closed up.
func columns(terms []term) (starts [3]int, end int) {
	for i, t := range terms {
		if i > 0 {
			starts[i] = end + 1
			gap := new(big.Int).Sub(terms[i-1].scale, t.scale)
			if gap.IsInt64() && gap.Int64() < int64(starts[i]-starts[i-1]) {
				starts[i] = starts[i-1] + int(gap.Int64())
			}
		}
		end = max(end, starts[i]+len(t.digits))
	}
	return starts, end
}
