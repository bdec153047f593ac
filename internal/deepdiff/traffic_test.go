package deepdiff

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"chirograph/api"
)

// order is what a service would return if it had no noise.
type order struct {
	id      uint64
	total   float64
	status  string
	tags    []string
	items   []item
	request string // a format for the request id
	meta    string
}

type item struct {
	sku      int
	quantity int
	price    float64
}

func newOrder(r *rand.Rand) order {
	o := order{id: 1<<53 + 2*r.Uint64N(1<<40), status: "200", request: `"requestId":"%x",`, meta: "eu"}
	for _, tag := range r.Perm(9)[:2+r.IntN(4)] {
		o.tags = append(o.tags, `"tag`+strconv.Itoa(tag)+`"`)
	}
	for _, sku := range r.Perm(500)[:1+r.IntN(14)] {
		it := item{sku, 1 + r.IntN(3), float64(1+r.IntN(90_000)) / 100}
		o.items, o.total = append(o.items, it), o.total+it.price*float64(it.quantity)
	}
	return o
}

// respond writes an order with fresh noise.
func (o order) respond(r *rand.Rand) string {
	jittered := func(x float64) float64 { return x * (1 + float64(r.IntN(41)-20)*1e-13) }
	var tags, items []string
	for _, i := range r.Perm(len(o.tags)) {
		tags = append(tags, o.tags[i])
	}
	for _, i := range r.Perm(len(o.items)) {
		it := o.items[i]
		items = append(items, fmt.Sprintf(`{"product":"P%d","quantity":%d,"price":%v,"shard":%d,"warm":%t}`,
			it.sku, it.quantity, jittered(it.price), r.IntN(3), r.IntN(2) == 0))
	}
	request := o.request
	if strings.Contains(request, "%") {
		request = fmt.Sprintf(request, r.Uint64())
	}
	return fmt.Sprintf(`{%s"id":%d,"status":%s,"at":%q,"tookMs":%d,"total":%v,"tags":[%s],"items":[%s],"raw":"{\"region\":\"%s\",\"span\":%d}"}`,
		request, o.id, o.status, time.Unix(1.8e9+r.Int64N(3), 0).UTC().Format(time.RFC3339), 5+r.IntN(30), jittered(o.total),
		strings.Join(tags, ","), strings.Join(items, ","), o.meta, r.Int())
}

var bugs = []struct {
	path  string
	plant func(*order)
}{
	{"$.id", func(o *order) { o.id++ }},
	{"$.total", func(o *order) { o.total += 0.01 }},
	{"$.tags[*]", func(o *order) { o.tags = o.tags[1:] }},
	{"$.status", func(o *order) { o.status = `"200"` }},
	{"$.items[*].quantity", func(o *order) { o.items[0].quantity++ }},
	{"$.items[*].price", func(o *order) { o.items[0].price -= 0.01 }},
	{"$.requestId", func(o *order) { o.request = "" }},
	{"$.raw.region", func(o *order) { o.meta = "us" }},
}

// traffic returns a shadow run, the same without its controls, and the number of pairs with each bug.
func traffic(seed uint64, pairs int) (withControl, without []byte, planted map[string]int) {
	r, planted := rand.New(rand.NewPCG(seed, 4)), map[string]int{}
	for line := range pairs {
		old := newOrder(r)
		changed := old
		changed.items = slices.Clone(old.items)
		if bug := r.IntN(10 * len(bugs)); bug < len(bugs) {
			bugs[bug].plant(&changed)
			planted[bugs[bug].path]++
		}
		start := fmt.Sprintf(`{"id":%d,"oldOutput":%s,"newOutput":%s`, line, old.respond(r), changed.respond(r))
		without = append(append(without, start...), "}\n"...)
		withControl = fmt.Appendf(withControl, `%s,"controlOutput":%s}`+"\n", start, old.respond(r))
	}
	return withControl, without, planted
}

func mustBatch(t testing.TB, lines []byte, options string) *api.BatchSummary {
	t.Helper()
	config := BatchConfig{}
	if options != "" {
		config.Options = []byte(options)
	}
	summary, err := Batch(t.Context(), bytes.NewReader(lines), config)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func TestSuggestedOptionsFindEveryBugAndNothingElse(t *testing.T) {
	for seed := range uint64(max(*rounds/1000, 1)) {
		withControl, without, planted := traffic(seed, 3000)
		options := marshal(mustBatch(t, withControl, "").SuggestedOptions)
		summary := mustBatch(t, without, options)

		found, buggy := map[string]int{}, 0
		for _, path := range summary.Paths {
			found[path.Path] = path.Count
		}
		for _, count := range planted {
			buggy += count
		}
		if marshal(found) != marshal(planted) || len(planted) != len(bugs) || summary.Mismatched != buggy {
			t.Fatalf("seed %d: with %s\n  found %v\nplanted %v", seed, options, found, planted)
		}
		if strings.Contains(options, `"ignore"`) {
			t.Errorf("seed %d: %s ignores a field that is always there", seed, options)
		}
	}
}

func TestSuggestions(t *testing.T) {
	// repeated makes lines in which # stands for the line's number.
	repeated := func(count int, old, changed, control string) string {
		var all strings.Builder
		for i := range count {
			all.WriteString(strings.NewReplacer("#", strconv.Itoa(1000+i), "'", `"`).Replace(request(old, changed, control, "")) + "\n")
		}
		return all.String()
	}
	// A field that each run has by a small chance, so that no two runs of a pair both have it.
	const with, without = `{'a':{'n':1}}`, `{}`
	dropped := repeated(20, with, without, without)
	byChance := dropped + repeated(20, without, with, without)
	for name, c := range map[string]struct{ lines, want string }{
		"a field by chance":                   {byChance, `{"ignore":["$.a"]}`},
		"a field by chance, now never":        {dropped, `{}`},
		"a field by chance, now always":       {byChance + repeated(200, without, with, without), `{}`},
		"a field by chance, with a bug in it": {byChance + repeated(1, with, `{'a':{'n':2}}`, with), `{}`},
		"a field by chance, retyped":          {byChance + repeated(1, with, `{'a':1}`, with), `{}`},
		"a number by chance, changed": {
			repeated(9, `{'a':1}`, without, without) + repeated(9, without, `{'a':1}`, without) + repeated(1, `{'a':1}`, `{'a':2}`, `{'a':1}`), `{}`,
		},
		"a field that only the new code moves":  {repeated(20, with, without, with) + repeated(20, without, with, without), `{}`},
		"a field without controls":              {repeated(20, with, without, "") + repeated(20, without, with, ""), `{}`},
		"a random id beside a wrong one":        {repeated(1, `'a1'`, `'b2'`, `'c3'`) + repeated(1, `'i7'`, `'i8'`, `'i7'`), `{}`},
		"a random token beside a wrong one":     {repeated(90, `'ab#cd#'`, `'ef#cd#'`, `'cd#ab#'`) + repeated(1, `'ab#cd#'`, `'ab#ce#'`, `'ab#cd#'`), `{}`},
		"a shuffled list beside a reversed one": {repeated(9, `[1,2,3]`, `[2,3,1]`, `[3,1,2]`) + repeated(9, `[1,2,3]`, `[3,2,1]`, `[1,2,3]`), `{}`},
		"a control that failed once":            {repeated(1, with, with, `{'error':1}`) + repeated(60, with, with, with), `{}`},
		"empty or null":                         {repeated(1, `[[]]`, `[null]`, `[null]`), `{"rules":[{"path":"$[*]","emptyIsNull":true}]}`},
		"empty or null, beside a new null":      {repeated(1, `[[]]`, `[null]`, `[null]`) + repeated(9, `[[]]`, `[null]`, `[[]]`), `{}`},
		"random words as keys":                  {repeated(1, `{'qwzrtplm':1}`, `{'xkvbnmty':1}`, `{'hjsdruiw':1}`), `{"rules":[{"path":"$","anyKeys":true,"form":{"keys":"[a-z]{8}"}}]}`},
		"a counter of the new service's own":    {repeated(9, `8#`, `4#`, `9#`), `{"rules":[{"path":"$","relativeTolerance":0.9}]}`},
		"data that changed once":                {repeated(1, `5`, `4`, `4`) + repeated(60, `5`, `5`, `5`), `{}`},
		"a field by chance, often seen":         {byChance + repeated(5, with, with, without), `{"rules":[{"path":"$.a","form":{"optional":true}}]}`},
		"no noise":                              {repeated(3, `1`, `2`, `1`), `{}`},
		"own options stay":                      {`{"options":{"ignore":["$.a"]}}` + "\n" + repeated(1, `{'a':1,'b.c':1}`, `{'a':2,'b.c':2}`, `{'a':3,'b.c':3}`), `{"ignore":["$.a"],"rules":[{"path":"$['b.c']","form":{"min":1,"max":10,"integer":true}}]}`},
		"absolute jitter": {
			repeated(1, `0.5`, `0.500000001`, `0.499999999`) + repeated(1, `90000.5`, `90000.500000001`, `90000.499999999`),
			`{"rules":[{"path":"$","tolerance":3e-8}]}`,
		},
		"jitter about zero":   {repeated(1, `0`, `2e-17`, `-1e-17`), `{"rules":[{"path":"$","tolerance":2e-16}]}`},
		"a cent in millions":  {repeated(1, `2000000.5`, `2000000.51`, `2000000.5000001`), `{"rules":[{"path":"$","tolerance":0.000002}]}`},
		"a score that drifts": {repeated(9, `0.5`, `0.501`, `0.499`), `{"rules":[{"path":"$","tolerance":0.004}]}`},
		"respelled dates": {
			repeated(1, `'2026-01-01T00:00:00Z'`, `'2026-01-01T01:00:00+01:00'`, `'2026-01-01T00:00:00.0Z'`), `{"rules":[{"path":"$","dates":true}]}`,
		},
		"null or missing":           {repeated(1, `{}`, `{'a':null}`, `{'a':null}`), `{"rules":[{"path":"$.a","nullIsMissing":true}]}`},
		"one flake among real bugs": {repeated(1, `'ok'`, `'late'`, `'slow'`) + repeated(20, `'ok'`, `'failed'`, `'ok'`), `{}`},
		"one leap among jitter and a cent": {
			repeated(30, `0.5`, `0.500000001`, `0.499999999`) + repeated(1, `0.5`, `7`, `7`) + repeated(1, `0.5`, `0.51`, `0.499999999`),
			`{"rules":[{"path":"$","tolerance":2e-9}]}`,
		},
		"a noisy number retyped":        {repeated(9, `10`, `30`, `20`) + repeated(1, `10`, `'30'`, `20`), `{"rules":[{"path":"$","form":{"min":2,"max":60,"integer":true}}]}`},
		"a noisy tag among steady ones": {repeated(9, `['new','run-x#']`, `['new','run-y#']`, `['new','run-z#']`), `{"rules":[{"path":"$[1]","pattern":"run-[0-9a-z]{5}"}]}`},
		"a noisy tag in lists of any length": {
			repeated(9, `['new','run-x#']`, `['new','run-y#']`, `['new','run-z#']`) + repeated(1, `['run-x']`, `['run-y']`, `['run-z']`),
			`{"rules":[{"path":"$[*]","pattern":"run-[0-9a-z]{1,12}"}]}`,
		},
		"rows with a time":     {repeated(9, `[[17980#1,7,'a'],[17981#1,8,'b']]`, `[[17980#2,7,'a'],[17981#2,8,'b']]`, `[[17980#3,7,'a'],[17981#3,8,'b']]`), `{"rules":[{"path":"$[*][0]","tolerance":10}]}`},
		"a row that drifts":    {repeated(9, `[7,0.5]`, `[7,0.501]`, `[7,0.499]`), `{"rules":[{"path":"$[1]","tolerance":0.004}]}`},
		"rare noise in a list": {repeated(1, `[1,4,7,0]`, `[2,5,8,0]`, `[3,6,9,0]`), `{"rules":[{"path":"$[*]","tolerance":4}]}`},
		"a row of only noise":  {repeated(9, `[1,4]`, `[2,5]`, `[3,6]`), `{"rules":[{"path":"$[*]","form":{"min":1,"max":20,"integer":true}}]}`},
		"a row with an object": {repeated(9, `[1,{'t':1}]`, `[2,{'t':2}]`, `[3,{'t':3}]`), `{"rules":[{"path":"$[0]","form":{"min":1,"max":10,"integer":true}},{"path":"$[*].t","form":{"min":1,"max":10,"integer":true}}]}`},
		"a flaky element above a bug": {
			repeated(5, `[]`, `[{'n':1}]`, `[{'n':1}]`) + repeated(1, `[{'n':1}]`, `[{'n':2}]`, `[{'n':1}]`), `{}`,
		},
		"a key that is not always one": {
			repeated(1, `[{'id':1},{'id':2}]`, `[{'id':2},{'id':1}]`, `[{'id':2},{'id':1}]`) +
				repeated(1, `[{'id':1},{'id':1,'n':1}]`, `[{'id':1,'n':1},{'id':1}]`, `[{'id':1,'n':1},{'id':1}]`),
			`{"rules":[{"path":"$","unordered":true}]}`,
		},
		"ids as keys": {
			repeated(3000, `{'u#':{'t':1,'n':1}}`, `{'u#':{'t':2,'n':1}}`, `{'u#':{'t':3,'n':1}}`) + repeated(1, `{'u7':{'n':1}}`, `{'u7':{'n':2}}`, `{'u7':{'n':1}}`),
			`{"rules":[{"path":"$.*.t","form":{"min":1,"max":10,"integer":true}}]}`,
		},
		"ids beside a field with a bug": {repeated(100, `{'u#':1,'n':1}`, `{'u#':2,'n':2}`, `{'u#':3,'n':1}`), `{}`},
	} {
		if got := marshal(mustBatch(t, []byte(c.lines), "").SuggestedOptions); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}
