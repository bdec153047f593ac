package deepdiff

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

func randomUUID(r *rand.Rand) string {
	return fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", r.Uint32(), r.IntN(1<<16), r.IntN(1<<12), r.IntN(1<<12), r.Int64N(1<<48))
}

// moment is when request n is answered. The days cross a new year's midnight.
func moment(n int, r *rand.Rand) time.Time {
	return time.Unix(1_798_761_000+3*int64(n), r.Int64N(2e9)).UTC()
}

// noises make a field's value for request n. The generator is for their noise alone.
var noises = map[string]func(n int, r *rand.Rand) any{
	"uuid":  func(_ int, r *rand.Rand) any { return randomUUID(r) },
	"key":   func(_ int, r *rand.Rand) any { return fmt.Sprintf("sk_live_%016x", r.Uint64()) },
	"code":  func(_ int, r *rand.Rand) any { return fmt.Sprintf("%06d", r.IntN(1e6)) },
	"link":  func(n int, r *rand.Rand) any { return fmt.Sprintf("/files/%d?sig=%08x", n, r.Uint32()) },
	"cache": func(_ int, r *rand.Rand) any { return []string{"HIT", "MISS"}[r.IntN(2)] },
	"cursor": func(_ int, r *rand.Rand) any {
		return base64.StdEncoding.EncodeToString(binary.BigEndian.AppendUint64(nil, r.Uint64()))
	},
	"note": func(n int, r *rand.Rand) any {
		return fmt.Sprintf("%sorder %d took %d ms", strings.Repeat("big ", n%3), n, 5+r.IntN(90))
	},
	"nanos":   func(n int, r *rand.Rand) any { return moment(n, r).Format(time.RFC3339Nano) },
	"sql":     func(n int, r *rand.Rand) any { return moment(n, r).Format(time.DateTime) },
	"expires": func(n int, r *rand.Rand) any { return moment(n, r).Format(http.TimeFormat) },
	"seconds": func(n int, r *rand.Rand) any { return float64(moment(n, r).Unix()) },
	"millis":  func(n int, r *rand.Rand) any { return float64(moment(n, r).UnixMilli()) },
	"took":    func(_ int, r *rand.Rand) any { return float64(5 + r.IntN(40)) },
	"latency": func(_ int, r *rand.Rand) any { return 3 + 20*r.Float64()*r.Float64() },
	"eta":     func(n int, r *rand.Rand) any { return float64(100 + n%50*20 + r.IntN(9)) },
	"sum":     func(n int, r *rand.Rand) any { return (float64(n%90) + 3.9) * (1 + r.Float64()*1e-12) },
	"score":   func(n int, r *rand.Rand) any { return float64(1+n%97) / 100 * (1 + r.Float64()*1e-4) },
	"total":   func(n int, r *rand.Rand) any { return fmt.Sprintf("%.12f", float64(n%90)+3.9+r.Float64()*1e-9) },
	"tags":    func(n int, r *rand.Rand) any { return pick([]any{"a", "b", "c", n}, r.Perm(4)) },
	"row":     func(n int, r *rand.Rand) any { return []any{moment(n, r).UnixMilli(), n, r.IntN(20)} },
	"members": func(n int, r *rand.Rand) any { return map[string]any{randomUUID(r): n, randomUUID(r): "viewer"} },
	"raw":     func(n int, r *rand.Rand) any { return marshal(map[string]any{"n": n, "id": randomUUID(r)}) },
}

// A fault returns a broken value, or missing{}.
var faults = map[string]func(any) any{
	"lost":    func(any) any { return missing{} },
	"null":    func(any) any { return nil },
	"retyped": func(v any) any { return map[bool]any{true: 7, false: marshal(v)}[marshal(v)[0] == '"'] },
	"emptied": func(v any) any {
		return map[byte]json.RawMessage{'"': []byte(`""`), '[': []byte("[]"), '{': []byte("{}"), 0: []byte("0")}[kindByte(v)]
	},
	"scaled up":   scaled(1000),
	"scaled down": scaled(0.001),
}

func kindByte(v any) byte {
	if first := marshal(v)[0]; strings.IndexByte(`"[{`, first) >= 0 {
		return first
	}
	return 0
}

// scaled multiplies a number, repeats a string and cuts anything else.
func scaled(factor float64) func(any) any {
	return func(v any) any {
		switch v := v.(type) {
		case float64:
			return v * factor
		case string:
			return v + " " + v
		case []any:
			return v[1:]
		}
		return map[string]any{"only": 1}
	}
}

// dayOf records requests with a group for each field. The fault, if any, is in one line of every few.
func dayOf(seed, day, requests int, fault func(any) any, every int) []byte {
	r := rand.New(rand.NewPCG(uint64(seed), uint64(day)))
	var lines []byte
	for _, name := range slices.Sorted(maps.Keys(noises)) {
		for n := day * 1000; n < day*1000+requests; n++ {
			old, changed, control := noises[name](n, r), noises[name](n, r), noises[name](n, r)
			if fault != nil && n%every == 0 {
				changed = fault(changed)
			}
			output := func(v any) string {
				if isMissing(v) {
					return "{}"
				}
				return `{"v":` + marshal(v) + "}"
			}
			lines = fmt.Appendf(lines, `{"group":%q,%s`+"\n", name, request(output(old), output(changed), output(control), "")[1:])
		}
	}
	return lines
}

func TestWhateverIsLearnedAFaultStillDiffers(t *testing.T) {
	const requests = 20
	names := slices.Sorted(maps.Keys(faults))
	for seed := range max(*rounds/500, 1) {
		sound := marshal(mustBatch(t, dayOf(seed, 0, 250, nil, 0), "").SuggestedOptions)
		if got := mustBatch(t, dayOf(seed, 1, 100, nil, 0), sound); !got.Match || got.Warnings != nil {
			t.Fatalf("seed %d: a sound release gives %s", seed, marshal(got))
		}
		// Options that were learned from a broken release, and from little traffic, hide no more.
		tainted := marshal(mustBatch(t, dayOf(seed, 0, 30, faults[names[seed%len(names)]], 1+seed%3), "").SuggestedOptions)
		for _, name := range names {
			for _, options := range []string{sound, tainted} {
				for _, group := range mustBatch(t, dayOf(seed, 2, requests, faults[name], 1), options).Groups {
					if group.Mismatched != requests {
						t.Errorf("seed %d: %s, %s, differs in %d of %d pairs under %s", seed, group.Group, name, group.Mismatched, requests, options)
					}
				}
			}
		}
	}
}

func TestAValueInItsFormMayNotGoOnlyOneWay(t *testing.T) {
	const options = `{"rules":[{"path":"$.a","form":{"optional":true,"nullable":true,"min":0,"max":9}}]}`
	for _, empty := range []string{`{}`, `{"a":null}`, `{"a":0}`, `{"a":0.001}`} {
		lost := strings.Repeat(request(`{"a":1}`, empty, "", "")+"\n", 16)
		if got := mustBatch(t, []byte(lost), options); got.Match || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], "$.a has changed") {
			t.Errorf("%s: got %s", empty, marshal(got))
		}
		if got := mustBatch(t, []byte(lost+request(empty, `{"a":1}`, "", "")), options); !got.Match {
			t.Errorf("%s, both ways: got %s", empty, marshal(got))
		}
	}
}
