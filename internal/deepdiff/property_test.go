package deepdiff

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chirograph/api"
)

var rounds = flag.Int("rounds", 1000, "how many cases each property test generates")

// generator makes small outputs from few values, so that elements often nearly match.
type generator struct{ *rand.Rand }

func newGenerator(seed int) generator { return generator{rand.New(rand.NewPCG(uint64(seed), 7))} }

func oneOf[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) number() any {
	return oneOf[json.Number](g, "1", "1.0", "1.05", "1.1", "1.15", "12e-1", "1.3", "2", "-1")
}

func (g generator) text() any {
	return oneOf(g, "x", "x1", "y", "1", "1.0", "1.1", "2026-01-01T00:00:00Z", "2026-01-01T01:00:00+01:00", "2026-01-01T00:00:01Z", "2026-01-01T00:00:02Z",
		`{"a":1,"b":[1,2]}`, `{"b":[2,1], "a":1.1}`, `[1,2]`, `[2, 1.05]`)
}

func (g generator) value(depth int) any {
	switch kind := g.IntN(4 + 3*depth); {
	case kind < 2:
		return g.number()
	case kind < 4:
		return oneOf(g, g.text(), g.text(), nil, any(true))
	case kind%2 == 0:
		object := map[string]any{}
		for range g.IntN(4) {
			object[oneOf(g, "a", "b", "id")] = g.value(depth - 1)
		}
		return object
	}
	array, model := []any{}, g.value(depth-1)
	for range g.IntN(1 + 8/depth) {
		array = append(array, g.varied(model, 0.6))
	}
	return array
}

// varied returns a copy in which each part has changed with about the given chance.
func (g generator) varied(value any, chance float64) any {
	if g.Float64() < chance/10 {
		return g.value(1)
	}
	switch value := value.(type) {
	case map[string]any:
		object := map[string]any{}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if g.Float64() > chance/5 {
				object[name] = g.varied(value[name], chance)
			}
		}
		return object
	case []any:
		array := []any{}
		for _, element := range value {
			if g.Float64() > chance/10 {
				array = append(array, g.varied(element, chance))
			}
		}
		if g.Float64() < 4*chance {
			g.Shuffle(len(array), func(i, j int) { array[i], array[j] = array[j], array[i] })
		}
		return array
	case json.Number:
		if g.Float64() < chance {
			return g.number()
		}
	case string:
		if g.Float64() < chance {
			return g.text()
		}
	}
	return value
}

// write spells a value with its members in any order, some of them escaped or given twice.
func (g generator) write(value any) string {
	var parts []string
	switch value := value.(type) {
	case map[string]any:
		names := slices.Sorted(maps.Keys(value))
		for _, i := range g.Perm(len(names)) {
			name := strings.Replace(names[i], "a", oneOf(g, "a", "a", `\u0061`), 1)
			parts = append(parts, oneOf(g, "", "", "", "", `"`+name+`":0,`)+`"`+name+`":`+g.write(value[names[i]]))
		}
		return "{" + strings.Join(parts, oneOf(g, ",", ",", " ,\n")) + "}"
	case []any:
		for _, element := range value {
			parts = append(parts, g.write(element))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	return marshal(value)
}

func marshal(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func (g generator) selector() string {
	steps := []string{"$"}
	for range g.IntN(3) {
		steps = append(steps, oneOf(g, ".a", ".b", "..a", "..b", "[*]", "[*]", ".*", "[0]", "[1]"))
	}
	return strings.Join(steps, "")
}

func (g generator) options() api.OutputOptions {
	options := api.OutputOptions{Rules: []api.OutputRule{{Unordered: new(g.IntN(5) > 0)}, {Tolerance: oneOf[json.Number](g, "0", "0.1", "0.15")}}}
	for range g.IntN(2) {
		options.Ignore = append(options.Ignore, g.selector()+oneOf(g, ".a", "..b", "[0]", "[2]"))
	}
	for range g.IntN(7) {
		rule := oneOf(g, api.OutputRule{Unordered: new(g.IntN(3) > 0)}, api.OutputRule{Align: new(true)},
			api.OutputRule{Tolerance: oneOf[json.Number](g, "0", "0.05", "1")}, api.OutputRule{RelativeTolerance: oneOf[json.Number](g, "0.1", "1.5")},
			api.OutputRule{Dates: new(true)}, api.OutputRule{TimeTolerance: "1"}, api.OutputRule{Pattern: new(oneOf(g, "x.?", ".*Z", `\[.*`))},
			api.OutputRule{NullIsMissing: new(g.IntN(4) > 0)}, api.OutputRule{EmbeddedJSON: new(true)},
			api.OutputRule{NumericStrings: new(true)}, api.OutputRule{EmptyIsNull: new(true)}, api.OutputRule{AllowAdded: new(true)},
			api.OutputRule{Form: oneOf(g, &api.OutputForm{Nullable: true}, &api.OutputForm{Optional: true}, &api.OutputForm{Min: "1.1", Max: "2"})})
		if rule.Path = oneOf(g, "", g.selector()); on(rule.Align) || rule.Unordered != nil && !*rule.Unordered {
			rule.Unordered = new(false)
		}
		if strings.ContainsAny(strings.Join(options.Ignore, ""), "012") {
			rule.Align = nil // the reference does not align, so it cannot ignore an insertion
		}
		options.Rules = append(options.Rules, rule)
	}
	return options
}

func TestVerdictsAgreeWithBruteForce(t *testing.T) {
	matches := 0
	for seed := range *rounds {
		g := newGenerator(seed)
		old, options := g.value(1+g.IntN(3)), g.options()
		changed := g.varied(old, oneOf(g, 0.1, 0.3, 0.6))
		body := request(g.write(old), g.write(changed), "", marshal(options))
		want := reference(options).match(old, changed, "$")
		if got := mustCompare(t, body); got.Match != want {
			t.Fatalf("seed %d: want match = %v for\n%s\ngot %s", seed, want, body, marshal(got))
		}
		if want {
			matches++
		}
	}
	if matches < *rounds/4 || matches > *rounds*4/5 {
		t.Errorf("%d of %d cases match, which tests one verdict too little", matches, *rounds)
	}
}

// With keys that compare exactly, a keyed array matches when an unordered one does, duplicate and missing keys included.
func TestKeysAgreeWithBruteForce(t *testing.T) {
	options := api.OutputOptions{Ignore: []string{"$..t"}, Rules: []api.OutputRule{{Key: []string{"id", "k"}}, {Path: "$..v", Tolerance: "0.1"}}}
	for seed := range *rounds {
		g := newGenerator(seed)
		var old []any
		for range 1 + g.IntN(7) {
			element := map[string]any{"id": oneOf[json.Number](g, "1", "1.0", "2"), "k": oneOf(g, "p", "p", "q"), "v": g.number(), "t": g.number()}
			delete(element, oneOf(g, "", "", "", "id", "k"))
			old = append(old, element)
		}
		changed := g.varied(old, 0.2)
		body := request(g.write(old), g.write(changed), "", marshal(options))
		if got, want := mustCompare(t, body), reference(options).match(old, changed, "$"); got.Match != want {
			t.Fatalf("seed %d: want match = %v for\n%s\ngot %s", seed, want, body, marshal(got))
		}
	}
}

func TestAlignmentKeepsAsManyElementsAsItCan(t *testing.T) {
	for seed := range *rounds {
		g := newGenerator(seed)
		var sides [2][]any
		for side := range sides {
			for range 1 + g.IntN(9) {
				sides[side] = append(sides[side], g.number())
			}
		}
		longest := make([]int, len(sides[1])+1)
		for _, a := range sides[0] {
			above := slices.Clone(longest)
			for j, b := range sides[1] {
				if longest[j+1] = max(longest[j], above[j+1]); within(a.(json.Number), b.(json.Number), "0.05", "") {
					longest[j+1] = max(longest[j+1], above[j]+1)
				}
			}
		}
		body := request(marshal(sides[0]), marshal(sides[1]), "", `{"rules":[{"align":true,"tolerance":0.05}]}`)
		kept := len(sides[0])
		for _, diff := range mustCompare(t, body).Diffs {
			if diff.OldValue != nil {
				kept--
			}
		}
		if want := longest[len(sides[1])]; kept != want {
			t.Fatalf("seed %d: kept %d elements, want %d, of\n%s", seed, kept, want, body)
		}
	}
}

// Whatever the options, a control that agrees with the old output excuses nothing, and one can only excuse.
func TestAControlExcusesOnlyWhereItDiffers(t *testing.T) {
	for seed := range *rounds {
		g := newGenerator(seed)
		old, options := g.value(1+g.IntN(3)), oneOf(g, "", marshal(g.options()))
		a, b := g.write(old), g.write(g.varied(old, 0.2))
		without := mustCompare(t, request(a, b, "", options))
		body := request(a, b, g.write(old), options)
		if got := mustCompare(t, body); got.Match != without.Match || len(got.Noise) > 0 {
			t.Fatalf("seed %d: want match = %v and no noise for\n%s\ngot %s", seed, without.Match, body, marshal(got))
		}
		body = request(a, b, g.write(g.varied(old, 0.2)), options)
		if got := mustCompare(t, body); without.Match && !got.Match {
			t.Fatalf("seed %d: the control made a diff in\n%s\ngot %s", seed, body, marshal(got))
		}
	}
}

// Under anyKeys an object is an unordered list of its values, and neither's diffs depend on the order.
func TestFreePairingIgnoresOrderAndKeys(t *testing.T) {
	for seed := range *rounds {
		g := newGenerator(seed)
		var sides [2][]string
		model := g.value(1)
		for side := range sides {
			for range 1 + g.IntN(9) {
				sides[side] = append(sides[side], marshal(g.varied(model, 0.7)))
			}
		}
		tolerance := oneOf(g, "0", "0.1")
		diffs := func(keyed bool) (found []string) {
			var texts [2]string
			for side, values := range sides {
				parts := pick(values, g.Perm(len(values)))
				if texts[side] = "[" + strings.Join(parts, ",") + "]"; keyed {
					for i := range parts {
						parts[i] = fmt.Sprintf(`"k%d%d":%s`, side, i, parts[i])
					}
					texts[side] = "{" + strings.Join(parts, ",") + "}"
				}
			}
			options := `{"rules":[{"path":"$","unordered":true,"anyKeys":true,"tolerance":` + tolerance + `}]}`
			for _, diff := range mustCompare(t, request(texts[0], texts[1], "", options)).Diffs {
				found = append(found, strings.ReplaceAll(fmt.Sprintf("%s>%s;", diff.OldValue, diff.NewValue), "1.0", "1"))
			}
			return slices.Sorted(slices.Values(found))
		}
		if first, second, keyed := diffs(false), diffs(false), diffs(true); !slices.Equal(first, second) || !slices.Equal(first, keyed) {
			t.Fatalf("seed %d: %v gave\n%v\n%v\n%v", seed, sides, first, second, keyed)
		}
	}
}

// pathCollector is a go-cmp reporter.
type pathCollector struct {
	current cmp.Path
	paths   []string
}

func (c *pathCollector) PushStep(step cmp.PathStep) { c.current = append(c.current, step) }
func (c *pathCollector) PopStep()                   { c.current = c.current[:len(c.current)-1] }

func (c *pathCollector) Report(result cmp.Result) {
	path := []byte("$")
	for _, step := range c.current {
		if index, ok := step.(cmp.MapIndex); ok && index.Key().CanInt() {
			path = fmt.Appendf(path, "[%d]", index.Key().Int())
		} else if ok {
			path = fmt.Appendf(path, ".%s", index.Key())
		}
	}
	if !result.Equal() {
		c.paths = append(c.paths, string(path))
	}
}

func TestPlainDiffsAgreeWithGoCmp(t *testing.T) {
	byIndex := cmp.Transformer("byIndex", func(array []any) map[int]any { return maps.Collect(slices.All(array)) })
	exactly := cmp.Comparer(func(a, b json.Number) bool { return within(a, b, "", "") })
	for seed := range *rounds {
		g := newGenerator(seed)
		old := g.value(3)
		changed := g.varied(old, 0.3)
		var want pathCollector
		cmp.Equal(old, changed, byIndex, exactly, cmp.Reporter(&want))
		body := request(g.write(old), g.write(changed), "", "")
		got := pathsOf(mustCompare(t, body))
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want.paths))) {
			t.Fatalf("seed %d: got %q, want %q for\n%s", seed, got, want.paths, body)
		}
		if pasted := request(g.write(old), g.write(changed), "", marshal(api.OutputOptions{Ignore: got})); !mustCompare(t, pasted).Match {
			t.Fatalf("seed %d: ignoring every reported path leaves a diff in\n%s", seed, pasted)
		}
	}
}

// FuzzCompare checks that every reply is a report that agrees with itself.
func FuzzCompare(f *testing.F) {
	for seed := range 40 {
		g := newGenerator(seed)
		old := g.value(2)
		f.Add(g.write(old), g.write(g.varied(old, 0.3)), g.write(g.varied(old, 0.3)), marshal(g.options()))
	}
	f.Add(`[{"id":1},{"id":1,"a":2}]`, `[{"a":3,"id":1}]`, `[7]`, `{"rules":[{"key":["id"]}],"maxDiffs":1}`)
	f.Fuzz(func(t *testing.T, old, changed, control, options string) {
		body := request(old, changed, control, options)
		result, err := CompareBody(t.Context(), []byte(body), Limits{})
		var report api.OutputsReport
		if err != nil || strings.Count(body, "[")+strings.Count(body, "{") > 9000 {
			return
		}
		if err := json.Unmarshal(result.JSON, &report); err != nil || report.Match != (report.DiffCount == 0) ||
			len(report.Diffs) != report.DiffCount && !report.Truncated {
			t.Fatalf("%s gave %s (%v)", body, result.JSON, err)
		}
		summary, err := Batch(t.Context(), strings.NewReader(strings.ReplaceAll(body, "\n", " ")), BatchConfig{Options: []byte(marshal(nil))})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := readOptions(t.Context(), []byte(marshal(summary.SuggestedOptions))); err != nil {
			t.Fatalf("%s gave the bad options %s: %v", body, marshal(summary.SuggestedOptions), err)
		}
	})
}
