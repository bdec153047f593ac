// Package form says what noisy values have in common. For one pair it judges whether a new value
// has the form that two old runs share; over a batch it learns that form as a rule.
//
// Only the old runs ever shape a form, so a fault in the new code cannot widen one.
package form

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"chirograph/api"
)

// Candidate is a rule that covers some noise. It has no path.
type Candidate struct {
	Rule api.OutputRule
	// Clock says that it is for times, and Jitter that it allows no more than rounding.
	Clock, Jitter bool
	// Unique says that the values are so many that two runs cannot agree by chance.
	Unique bool
	// Narrow is how many pairs chance alone would bring within jitter of each other.
	Narrow int
}

// roundUp returns the least round number, such as 1.5 or 400, that is not under a positive bound.
func roundUp(bound float64) float64 {
	bound = min(max(bound, 1e-300), 1e300) * 0.9995 // or rounding would turn 0.02 into 0.03
	for exponent := int(math.Floor(math.Log10(bound))); ; exponent++ {
		for _, digits := range []string{"1", "1.5", "2", "3", "4", "5", "6", "8"} {
			if round, _ := strconv.ParseFloat(fmt.Sprintf("%se%d", digits, exponent), 64); round >= bound {
				return round
			}
		}
	}
}

// roundDown keeps the first digit of a positive bound.
func roundDown(bound float64) float64 {
	digits := strconv.FormatFloat(bound, 'e', 6, 64)
	round, _ := strconv.ParseFloat(digits[:1]+digits[len("1.000000"):], 64)
	return round
}

func written(x float64) json.Number {
	text, _ := json.Marshal(x) // every bound is finite
	return json.Number(text)
}

func isDigit(c byte) bool  { return c-'0' <= 9 }
func isLetter(c byte) bool { return c|0x20-'a' <= 'z'-'a' }

func hasDigit(text []byte) bool { return bytes.ContainsAny(text, "0123456789") }
func isBlank(text []byte) bool  { return len(bytes.TrimSpace(text)) == 0 }

// digitsAt counts the digits that text has from i on.
func digitsAt(text []byte, i int) int {
	start := i
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i - start
}

// byteAt is 0 outside the text.
func byteAt(text []byte, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

func commonPrefix[A, B string | []byte](a A, b B) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func commonSuffix[A, B string | []byte](a A, b B) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
