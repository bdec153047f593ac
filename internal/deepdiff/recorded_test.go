package deepdiff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"chirograph/api"
)

func exchange(old, changed, control string) string {
	return `{"request":{"method":"GET","path":"/a"},` + request(old, changed, control, "")[1:] + "\n"
}

func answer(status int, body string) string {
	return fmt.Sprintf(`{"status":%d,"body":%s}`, status, body)
}

func TestAFailureIsNeverNoise(t *testing.T) {
	ok, refused := answer(200, `"a"`), answer(401, `"expired"`)
	digest := func(hex string) string { return answer(200, `{"sha256":"`+strings.Repeat(hex, 32)+`","bytes":9}`) }
	sound := exchange(ok, answer(200, `"c"`), answer(200, `"b"`))
	for name, c := range map[string]struct{ lines, options, want string }{
		"sound":                         {sound + exchange(refused, refused, refused), "", "match"},
		"another status":                {exchange(ok, answer(201, `"a"`), answer(202, `"a"`)), "", "$.status"},
		"another status, under options": {exchange(ok, answer(500, `"a"`), ok), `{"ignore":["$.status"]}`, "$.status"},
		"a control that failed":         {exchange(ok, answer(200, `"c"`), answer(503, `"b"`)), "", "$.body"},
		"no new answer":                 {exchange(ok, `{"status":0,"body":"a"}`, ok), "", "$.status"},
		"a digest":                      {exchange(digest("a1"), digest("c3"), digest("b2")), "", "$.body.sha256"},
		"no old answer":                 {sound + exchange(`{"status":0}`, `{"status":0}`, ""), "", "The old service gave no answer"},
		"nothing but refusals":          {exchange(refused, refused, refused), "", "no status under 400"},
		"not recorded":                  {request(answer(0, "1"), answer(2, "1"), answer(1, "1"), ""), "", "match"},
	} {
		got := mustBatch(t, []byte(c.lines), c.options)
		if reasons := marshal([]any{got.Paths, got.Errors, got.Warnings}); got.Match != (c.want == "match") || !got.Match && !strings.Contains(reasons, c.want) {
			t.Errorf("%s: want %s, got %s", name, c.want, marshal(got))
		}
		if !got.Match && !strings.Contains(c.lines, sound) && marshal(got.Learned) != "{}" {
			t.Errorf("%s: learned %s", name, marshal(got.Learned))
		}
	}
}

func TestNoiseIsLearnedWithinAGroup(t *testing.T) {
	const lines = `{"group":"tokens","oldOutput":{"id":"a1"},"newOutput":{"id":"b2"},"controlOutput":{"id":"c3"}}
{"group":"invoices","oldOutput":{"id":"i7"},"newOutput":{"id":"i8"},"controlOutput":{"id":"i7"}}
{"oldOutput":{"id":"x1"},"newOutput":{"id":"y2"},"controlOutput":{"id":"z3"}}`
	learned := mustBatch(t, []byte(lines), "").SuggestedOptions
	if len(learned.Rules) > 0 || len(learned.Groups) != 2 || learned.Groups["tokens"].Rules == nil || learned.Groups[""].Rules == nil {
		t.Fatalf("learned %s", marshal(learned))
	}
	want := `[{"group":"invoices","total":1,"mismatched":1,"paths":[{"path":"$.id","count":1,"example":{"line":2,"oldValue":"i7","newValue":"i8"}}]},` +
		`{"group":"tokens","total":1,"mismatched":0,"paths":[]},{"group":"","total":1,"mismatched":0,"paths":[]}]`
	if got := mustBatch(t, []byte(lines), marshal(learned)); marshal(got.Groups) != want || len(got.Noise) > 0 {
		t.Errorf("got %s", marshal(got))
	}
}

func TestAGroupsOptionsComeLast(t *testing.T) {
	const options = `{"groups":{"a":{"ignore":["$.x"],"rules":[{"tolerance":0}]},"unseen":{"ignore":["$.y"]}},"rules":[{"tolerance":5}]}`
	got := mustBatch(t, []byte(`{"group":"a","oldOutput":1,"newOutput":2}`+"\n"+`{"group":"b","oldOutput":1,"newOutput":2,"options":{}}`), options)
	want := `["The options of a pair are ignored. Put them on a first line of their own.","The selector $.x of the group \"a\" selected nothing."]`
	if got.Mismatched != 1 || got.Groups[0].Group != "a" || marshal(got.Warnings) != want {
		t.Errorf("got %s", marshal(got))
	}
	_, err := Batch(t.Context(), strings.NewReader(""), BatchConfig{Options: []byte(`{"groups":{"a":{"ignore":["x"]}}}`)})
	wantError(t, err, api.InvalidArgs, `options.groups["a"].ignore[0]`)
}

func TestManyGroupsStayWithinMemory(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var lines []byte
	for i := range 10_000 {
		lines = fmt.Appendf(lines, `{"group":"g%d","oldOutput":["a%[1]d",0],"newOutput":["b%[1]d",%d],"controlOutput":["c%[1]d",0]}`+"\n", i, i/9999)
	}
	got, err := Batch(t.Context(), bytes.NewReader(lines), BatchConfig{Reserve: func(int64) error { return os.ErrInvalid }})
	if err != nil || got.Mismatched != 1 || got.Groups[0].Group != "g9999" || !got.Truncated {
		t.Fatalf("got %.500s, %v", marshal(got), err)
	}
	if _, err := readOptions(t.Context(), []byte(marshal(got.SuggestedOptions))); err != nil {
		t.Error(err)
	}
}

// The files in testdata/released are as the first release read and wrote them. They must never change.
func TestReleasedFilesStillOpen(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile("testdata/released/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	for _, c := range []struct{ lines, options, summary string }{
		{"traffic.ndjson", "suggested.json", "traffic.summary.json"},
		{"settings.ndjson", "settings.json", "settings.summary.json"},
	} {
		var want api.BatchSummary
		if err := json.Unmarshal(read(c.summary), &want); err != nil {
			t.Fatal(err)
		}
		got := mustBatch(t, read(c.lines), string(read(c.options)))
		outcome := func(s *api.BatchSummary) string {
			return marshal([]any{s.Total, s.Matched, s.Invalid, s.Paths, s.SuggestedOptions})
		}
		if outcome(got) != outcome(&want) {
			t.Errorf("%s:\n got %s\nwant %s", c.lines, outcome(got), outcome(&want))
		}
	}
}
