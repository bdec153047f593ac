package deepdiff

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"chirograph/api"
)

func nested(open, inner, closing string, depth int) string {
	return strings.Repeat(open, depth) + inner + strings.Repeat(closing, depth)
}

func arrayOf(n int, element func(i int) string) string {
	elements := make([]string, n)
	for i := range elements {
		elements[i] = element(i)
	}
	return "[" + strings.Join(elements, ",") + "]"
}

func TestNestingLimit(t *testing.T) {
	deep := func(depth int, inner string) string { return nested("[", inner, "]", depth) }
	if got := mustCompare(t, request(deep(maxDepth, "1"), deep(maxDepth, "2"), "", "")); got.Diffs[0].Path != "$"+strings.Repeat("[0]", maxDepth) {
		t.Errorf("got the path %.50s…", got.Diffs[0].Path)
	}
	_, err := CompareBody(t.Context(), []byte(request(deep(maxDepth+1, "1"), "1", "", "")), Limits{})
	wantError(t, err, api.LimitExceeded, "10,000 levels")

	old, changed := "1", "2"
	for range maxEmbedding + 1 {
		old, changed = strconv.Quote("["+old+"]"), strconv.Quote("["+changed+"]")
	}
	_, err = CompareBody(t.Context(), []byte(request(old, changed, "", `{"rules":[{"embeddedJson":true}]}`)), Limits{})
	wantError(t, err, api.LimitExceeded, "one inside another")
}

func TestReplyIsCappedAndItsMemoryReserved(t *testing.T) {
	const diffs = 100_000
	many := func(value string) string {
		return nested(`{"name":`, arrayOf(diffs, func(int) string { return value }), "}", 5000)
	}
	body, reserved := []byte(request(many("0"), many("1"), "", "")), int64(0)
	got, err := CompareBody(t.Context(), body, Limits{Reserve: func(bytes int64) error { reserved += bytes; return nil }})
	if err != nil || len(got.JSON) > maxReplyBytes || len(got.JSON) < maxReplyBytes-1<<20 || reserved < int64(len(got.JSON)) {
		t.Fatalf("got %d bytes with %d reserved, %v", len(got.JSON), reserved, err)
	}
	if !bytes.HasPrefix(got.JSON, []byte(`{"match":false,"diffCount":100000,`)) || !bytes.HasSuffix(got.JSON, []byte(`}],"truncated":true}`)) {
		t.Errorf("got %.50s…%s", got.JSON, got.JSON[len(got.JSON)-50:])
	}
	refusal := errors.New("no room")
	if _, err := CompareBody(t.Context(), body, Limits{Reserve: func(int64) error { return refusal }}); !errors.Is(err, refusal) {
		t.Errorf("got %v, want the refusal", err)
	}
}

// growthCases make a body of about n values, each in a shape that invites quadratic work.
var growthCases = map[string]struct {
	body  func(n int) string
	match bool
}{
	"reversed": {match: true, body: func(n int) string {
		return request(arrayOf(n, strconv.Itoa), arrayOf(n, func(i int) string { return strconv.Itoa(n-1-i) + ".001" }), "", loosely("0.01"))
	}},
	"drifted": {match: true, body: func(n int) string {
		return request(arrayOf(n, strconv.Itoa), arrayOf(n, func(i int) string { return strconv.Itoa(n + 49 - i) }), "", loosely("50"))
	}},
	"crowded": {body: func(n int) string {
		return request(arrayOf(n, func(i int) string { return fmt.Sprintf("1.%07d", i) }), arrayOf(n, func(i int) string { return fmt.Sprintf("%d.%07d1", 1+i%2*8, i) }), "", loosely("0.5"))
	}},
	"large ids": {match: true, body: func(n int) string {
		row := func(i int, price string) string { return fmt.Sprintf(`{"id":%d,"price":%s}`, 1<<62+i, price) }
		return request(arrayOf(n, func(i int) string { return row(i, "5") }), arrayOf(n, func(i int) string { return row(n-1-i, "5.001") }), "", loosely("0.01"))
	}},
	"grid": {match: true, body: func(n int) string {
		point := func(i int, fraction string) string {
			return fmt.Sprintf("[%d%s,%d,%d]", i%30, fraction, i/30%30, i/900)
		}
		options := `{"rules":[{"tolerance":0.01},{"path":"$","unordered":true}]}`
		return request(arrayOf(n, func(i int) string { return point(i, "") }), arrayOf(n, func(i int) string { return point(n-1-i, ".001") }), "", options)
	}},
	"cloud": {match: true, body: func(n int) string {
		r := rand.New(rand.NewPCG(5, 5))
		var moved []string
		old := arrayOf(n, func(int) string {
			x, y := r.Float64(), r.Float64()
			moved = append(moved, fmt.Sprintf(`{"x":%.6f,"y":%.6f}`, x+(r.Float64()-0.5)/100, y+(r.Float64()-0.5)/100))
			return fmt.Sprintf(`{"x":%.6f,"y":%.6f}`, x, y)
		})
		slices.Reverse(moved)
		return request(old, "["+strings.Join(moved, ",")+"]", "", loosely("0.01"))
	}},
	"times": {match: true, body: func(n int) string {
		at := func(i int, fraction string) string {
			return fmt.Sprintf(`"2026-01-%02dT%02d:%02d:%02d%sZ"`, 1+i/86400, i/3600%24, i/60%60, i%60, fraction)
		}
		options := `{"rules":[{"unordered":true,"timeTolerance":5}]}`
		return request(arrayOf(n, func(i int) string { return at(i, "") }), arrayOf(n, func(i int) string { return at(n-1-i, ".5") }), "", options)
	}},
	"one key for all": {body: func(n int) string {
		row := func(i int) string { return fmt.Sprintf(`{"id":1,"n":%d}`, i) }
		return request(arrayOf(n, row), arrayOf(n, func(i int) string { return row(2 * (n - i)) }), "", `{"rules":[{"key":["id"]}]}`)
	}},
	"unrelated, aligned": {body: func(n int) string {
		return request(arrayOf(n, strconv.Itoa), arrayOf(n, func(i int) string { return strconv.Itoa(-i - 1) }), "", `{"rules":[{"align":true,"tolerance":0.1}]}`)
	}},
	"shuffled control": {match: true, body: func(n int) string {
		r := rand.New(rand.NewPCG(6, 6))
		run := func() string {
			order := r.Perm(n)
			return arrayOf(n, func(i int) string {
				return fmt.Sprintf(`{"a":%d,"b":%d,"t":%d}`, order[i]%300, order[i]/300, 1<<40+r.IntN(1<<41))
			})
		}
		return request(run(), run(), run(), "")
	}},
	"deep": {body: func(n int) string {
		chain := func(last string) string { return nested(`[1,`, `"`+strings.Repeat("x", 100*n)+last+`"`, `]`, n/20) }
		return request(chain("a"), chain("b"), "", "")
	}},
	"deep, unordered": {body: func(n int) string {
		chain := func(last string) string {
			return nested(`[1,`, arrayOf(n, func(int) string { return last }), `]`, n/20)
		}
		return request(chain("1"), chain("2"), "", loosely("0.1"))
	}},
	"deep, with a control": {body: func(n int) string {
		chain := func(last string) string { return nested(`[1,`, `[`+arrayOf(n, strconv.Itoa)+`,`+last+`]`, `]`, n/20) }
		return request(chain("1"), chain(`"2"`), chain("3"), "")
	}},
	"deep, keyed and aligned": {body: func(n int) string {
		chain := func(last string) string {
			return nested(`[{"id":1},{"id":2,"a":[1,`, `[`+arrayOf(n, strconv.Itoa)+`,`+last+`]`, `]}]`, n/60)
		}
		return request(chain("1"), chain("2"), "", `{"rules":[{"key":["id"]},{"path":"$..a","align":true}]}`)
	}},
}

func loosely(tolerance string) string {
	return `{"rules":[{"unordered":true,"tolerance":` + tolerance + `}]}`
}

// stepsFor counts a comparison's work, which unlike its time is the same on every run.
func stepsFor(t testing.TB, body string) (steps int64, match bool) {
	t.Helper()
	var d differ
	d.start(t.Context(), len(body))
	before := d.budget
	request := envelopeOf(d.read(0, "body", []byte(body), maxDepth+1))
	result, err := d.answer(request, 1)
	if err != nil {
		t.Fatal(err)
	}
	return before - d.budget - d.steps, result.Match
}

func TestWorkGrowsNearLinearly(t *testing.T) {
	for name, c := range growthCases {
		t.Run(name, func(t *testing.T) {
			small, _ := stepsFor(t, c.body(1000))
			large, match := stepsFor(t, c.body(10_000))
			if match != c.match || large > 25*small {
				t.Errorf("got match = %v, and %d steps against %d for a tenth of the size", match, large, small)
			}
		})
	}
}

// lookalikes has elements that neither a hash nor a number tells apart.
func lookalikes(n int) []byte {
	side := func(sign string) string {
		return arrayOf(n, func(i int) string { return sign + strconv.Itoa(i+1) })
	}
	return []byte(request(side(""), side("-"), "", `{"rules":[{"unordered":true,"relativeTolerance":1}]}`))
}

func TestPairingThatIsTooMuchWorkHasNoVerdict(t *testing.T) {
	var d differ
	body := lookalikes(2000)
	d.start(t.Context(), len(body))
	d.budget /= 100
	request := envelopeOf(d.read(0, "body", body, maxDepth))
	_, err := d.answer(request, 0)
	wantError(t, err, api.LimitExceeded, "Give them a key")
}

func TestCancellingStopsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// Pairing asks for memory as it begins.
	_, err := CompareBody(ctx, lookalikes(20_000), Limits{Reserve: func(int64) error { cancel(); return nil }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Wherever the work or the memory runs out, the result is an error, never another verdict.
func TestRunningOutAnywhereGivesAnError(t *testing.T) {
	refusal := errors.New("no room")
	for seed := range *rounds {
		g := newGenerator(seed)
		old := g.value(2)
		body := []byte(request(g.write(old), g.write(g.varied(old, 0.3)), oneOf(g, "", g.write(g.varied(old, 0.3))), marshal(g.options())))
		want, _ := CompareBody(t.Context(), body, Limits{})

		var d differ
		d.start(t.Context(), 0)
		request := envelopeOf(d.read(0, "body", body, maxDepth))
		if seed%2 == 0 {
			d.steps, d.budget = g.Int64N(300), 0
		} else {
			d.room, d.reserve = g.Int64N(8000), func(int64) error { return refusal }
		}
		if got, err := d.answer(request, 0); err == nil && !bytes.Equal(got.JSON, want.JSON) {
			t.Fatalf("seed %d: got %s, want %s", seed, got.JSON, want.JSON)
		}
	}
}
