package rules

import (
	"slices"
	"strings"
	"testing"

	"chirograph/internal/deepdiff/tape"
)

func TestBadOptionsAreNamed(t *testing.T) {
	for options, want := range map[string]string{
		`[]`:                                "options must be an object, not an array",
		`{"Ignore":[]}`:                     "options.Ignore is not an option",
		`{"ignore":"$.a"}`:                  "options.ignore must be an array, not a string",
		`{"ignore":["$.a",null]}`:           "options.ignore[1] must be a string, not null",
		`{"ignore":["id"]}`:                 `options.ignore[0] has the bad selector "id": it must begin with $`,
		`{"ignore":["$.é["]}`:               "expected an index, * or a quoted name at character 5",
		`{"ignore":["$.a."]}`:               "expected a name or * at character 5",
		`{"ignore":["$...a"]}`:              "expected a name or * at character 4",
		`{"ignore":["$a"]}`:                 "expected '.' or '[' at character 2",
		`{"ignore":["$[-1]"]}`:              "expected an index",
		`{"ignore":["$[1:2]"]}`:             "expected ']' at character 4",
		`{"ignore":["$['a]"]}`:              "expected a closing quote",
		`{"maxDiffs":1.5}`:                  "options.maxDiffs must be a whole number",
		`{"maxDiffs":-1}`:                   "options.maxDiffs must be a whole number",
		`{"rules":[{},{"tolerence":1}]}`:    "options.rules[1].tolerence is not a setting",
		`{"rules":[{"tolerance":"1"}]}`:     "options.rules[0].tolerance must be a number, not a string",
		`{"rules":[{"tolerance":-1e-999}]}`: "options.rules[0].tolerance must be 0 or more",
		`{"rules":[{"key":[]}]}`:            "options.rules[0].key is empty",
		`{"rules":[{"path":""}]}`:           "options.rules[0].path is empty",
		`{"rules":[{"path":"$]"}]}`:         "options.rules[0].path has the bad selector",
		`{"rules":[{"pattern":"a)(b"}]}`:    "options.rules[0].pattern is not usable",

		`{"rules":[{"unordered":true,"align":true}]}`:                    "options.rules[0] has both unordered",
		`{"rules":[{"relativeTolerance":0.1234567890123456789}]}`:        "more than 18 significant digits",
		`{"rules":[{"pattern":"` + strings.Repeat("a{999}", 99) + `"}]}`: "over the limit of 50000 parts",
		`{"ignore":["$.` + strings.Repeat("a", maxOptionBytes) + `"]}`:   "over the limit of 1 MiB",
		`{"rules":[{"dates":false,"timeTolerance":1}],"maxDiffs":null}`:  "turns dates off",
	} {
		v, err := new(tape.Tape).Parse([]byte(options), tape.Limits{Depth: 9})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Read(v); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", options, err, want)
		}
	}
}

// FuzzSelectors checks that any reported path selects exactly its own names, and that any
// selector that parses can be cut into its steps.
func FuzzSelectors(f *testing.F) {
	for _, seed := range [][2]string{{"a", "b c"}, {"", "*"}, {`it's\`, "a.b[0]'"}, {"$..a[*]['b'].*..[1]", `$["a\""]`}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		path := string(AppendName(AppendName([]byte("$"), []byte(first)), []byte(second)))
		want := []step{{kind: byName, name: first}, {kind: byName, name: second}}
		if got, err := parseSelector(path); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q: got %v, %v", path, got, err)
		}
		steps, err := parseSelector(first)
		if err != nil {
			return
		}
		rest := first[1:]
		for range steps {
			_, rest = CutStep(rest)
		}
		if rest != "" {
			t.Fatalf("%q: %q is left after %d steps", first, rest, len(steps))
		}
	})
}
