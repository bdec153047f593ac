package decimal

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func number(text string) Number { return Parse([]byte(text)) }

func rational(text string) *big.Rat {
	r, _ := new(big.Rat).SetString(text)
	return r
}

// randomNumber draws from few digits, so that equal values and exact bounds are common.
func randomNumber(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	return pick("", "", "-") + pick("0", "1", "2", "9", "10", "11", "100", "9007199254740993") +
		pick("", "", ".0", ".1", ".9", ".01", ".10", ".00000000000000000001") + pick("", "", "", "e1", "E-1", "e+2", "e-02", "e330", "e-330")
}

func TestAgreesWithRationals(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 10_000 {
		a, b := randomNumber(r), randomNumber(r)
		absolute := strings.TrimPrefix(randomNumber(r), "-")
		relative := []string{"0", "0", "0.1", "0.5", "0.09", "1", "2", "1e-16", "0.999999999999999999"}[r.IntN(9)]
		x, y := rational(a), rational(b)

		if got := Compare(number(a), number(b)); got != x.Cmp(y) {
			t.Fatalf("Compare(%s, %s) = %d", a, b, got)
		}
		equal := x.Cmp(y) == 0 && (a[0] == '-') == (b[0] == '-')
		if Equal([]byte(a), []byte(b)) != equal || (Hash([]byte(a)) == Hash([]byte(b))) != equal {
			t.Fatalf("%s and %s: want Equal and equal hashes to be %v", a, b, equal)
		}
		if IsInteger([]byte(a)) != x.IsInt() {
			t.Fatalf("IsInteger(%s) = %v", a, !x.IsInt())
		}

		distance, larger := new(big.Rat).Sub(x, y), x.Abs(x)
		if distance.Abs(distance); y.Abs(y).Cmp(larger) > 0 {
			larger = y
		}
		want := distance.Cmp(rational(absolute)) <= 0 || distance.Cmp(larger.Mul(larger, rational(relative))) <= 0
		tolerance := Tolerance{number(absolute), number(relative)}
		if tolerance.Allows(number(a), number(b)) != want || tolerance.allowsExactly(termOf(number(a)), termOf(number(b))) != want {
			t.Fatalf("%s and %s within %s or a relative %s: want %v", a, b, absolute, relative, want)
		}
	}
}

func TestVastExponents(t *testing.T) {
	const vast = "99999999999999999999999"
	long := "0." + strings.Repeat("0", 200_000) + "1e200001"
	for _, c := range []struct {
		a, b, absolute, relative string
		want                     bool
	}{
		{"1e" + vast, "1", "0.01", "0", false},
		{"1e" + vast, "1.001e" + vast, "0.01", "0", false},
		{"1e" + vast, "1.001e" + vast, "0", "0.001", true},
		{"1e" + vast, "1.002e" + vast, "0", "0.001", false},
		{"1e" + vast, "10e99999999999999999999998", "1e-" + vast, "0", true},
		{"1", "1e-" + vast, "1", "0", true},
		{"1", "-1e-" + vast, "1", "0", false},
		{"1e" + vast, "-1", "1e" + vast, "0", false},
		{long, "1.01", "0.01", "0", true},
		{long, "1.02", "0.01", "0", false},
	} {
		tolerance := Tolerance{number(c.absolute), number(c.relative)}
		if got := tolerance.Allows(number(c.a), number(c.b)); got != c.want {
			t.Errorf("%.40s and %s within %s or a relative %s: got %v", c.a, c.b, c.absolute, c.relative, got)
		}
	}
}

func TestInstant(t *testing.T) {
	origin, _ := Instant([]byte("2026-03-01T10:00:00Z"))
	for text, want := range map[string]string{
		"2026-03-01T11:00:00.000+01:00":     "0",
		"2026-03-01t10:00:00z":              "0",
		"2026-03-01 10:00:00-00:00":         "0",
		"2026-03-01T10:00:00.000000000001Z": "1",
		"0001-01-01T00:00:00.5Z":            "-1",
		"2026-03-01T10:00:00":               "none",
		"2026-03-01T10:00:00.Z":             "none",
		"2026-03-01T10:00:00,0000Z":         "none",
		"2026-03-01T10:00:00.5":             "none",
		"2026-02-30T10:00:00Z":              "none",
		"2026-03-01":                        "none",
	} {
		got := "none"
		if instant, ok := Instant([]byte(text)); ok {
			got = fmt.Sprint(Compare(instant, origin))
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
