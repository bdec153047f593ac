package deepdiff

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// A text is the answer to request n. It has a fact that the request decides, among noise from the generator.
type noisyText func(n, fact int, r *rand.Rand) string

func encoded(format string, values ...any) string {
	return base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, format, values...))
}

var noisyTexts = map[string]noisyText{
	"a page with three kinds of noise": func(n, fact int, r *rand.Rand) string {
		return fmt.Sprintf(`<script nonce="%s"></script><h1>Bill %d</h1><p>Due: $%d</p>%s<input name=csrf value="%016x"><i>in %.3fs</i>`,
			encoded("%s", randomUUID(r)[:12]+"\xfb\xff"[:r.IntN(3)]+"  ")[:18], n, fact, strings.Repeat("<p>Some words.</p>", 30+n%3), r.Uint64(), r.Float64()/2)
	},
	"a table": func(n, fact int, r *rand.Rand) string {
		return strings.Repeat("<hr>", n%3) + fmt.Sprintf("<tr><td>%d</td><td>%d</td></tr>", fact, r.IntN(900))
	},
	"a sentence": func(_, fact int, r *rand.Rand) string {
		return fmt.Sprintf("You owe %d euros. %s", fact, []string{"Thanks", "Have a nice day", "See you soon", "Bye now"}[r.IntN(4)])
	},
	"a web token": func(n, fact int, r *rand.Rand) string {
		return encoded(`{"alg":"HS256"}`) + "." + encoded(`{"sub":%d,"iat":%d,"jti":"%016x"}`, fact, moment(n, r).Unix(), r.Uint64()) + "." + fmt.Sprintf("%016x", r.Uint64())
	},
	"a cursor": func(n, fact int, r *rand.Rand) string {
		return encoded(`{"after":%d,"at":%d}`, fact, moment(n, r).UnixMilli())
	},
	"a link that expires": func(n, fact int, r *rand.Rand) string {
		return fmt.Sprintf("/scan.pdf?expires=%d&sig=%016x", moment(n, r).Unix()+3600*int64(fact), r.Uint64())
	},
}

func TestAFactAmongNoiseStillDiffers(t *testing.T) {
	const requests = 60
	for name, text := range noisyTexts {
		day := func(day, wrong int) (lines []byte) {
			r := rand.New(rand.NewPCG(7, uint64(day)))
			for n := day * 1000; n < day*1000+requests; n++ {
				fact := 100 + n*37%800
				lines = append(lines, request(marshal(text(n, fact, r)), marshal(text(n, fact+wrong, r)), marshal(text(n, fact, r)), "")+"\n"...)
			}
			return lines
		}
		options := marshal(mustBatch(t, day(0, 0), "").SuggestedOptions)
		if got := mustBatch(t, day(1, 0), options); !got.Match {
			t.Errorf("%s: a sound release gives %s under %s", name, marshal(got.Paths), options)
		}
		if got := mustBatch(t, day(2, 1), options); got.Mismatched != requests {
			t.Errorf("%s: a wrong fact differs in %d of %d pairs under %s", name, got.Mismatched, requests, options)
		}
	}
}

func TestNoMaskIsBetterThanOneThatHidesAFact(t *testing.T) {
	var lines []byte
	for n := range 30 {
		row := func(noise int) string {
			return fmt.Sprintf(`"%s %d %d"`, strings.Repeat("7 ", n%3), 100+n, noise+n)
		}
		lines = append(lines, request(row(200), row(300), row(400), "")+"\n"...)
	}
	if got := marshal(mustBatch(t, lines, "").SuggestedOptions); got != "{}" {
		t.Errorf("got %s", got)
	}
}

func TestJSONInBase64(t *testing.T) {
	const options = `{"rules":[{"embeddedJson":true}]}`
	cursor := encoded(`{"a":1,"b":22}`)
	for changed, want := range map[string]string{
		encoded(`{"b":22,"a":1}`):       "",
		encoded(`{"a":1,"b":23}`):       "$.base64.b",
		encoded(`{"b":22,"a":1}`) + "=": "$",
		encoded(`{"a":1,"b":22`):        "$",
		`{"a":1,"b":22}`:                "$.base64",
	} {
		got := mustCompare(t, request(marshal(cursor), marshal(changed), "", options))
		if got.Match != (want == "") || !got.Match && got.Diffs[0].Path != want {
			t.Errorf("%s: got %s, want a diff at %q", changed, marshal(got), want)
		}
	}
}

func TestAQuotaThatEachServiceCountsDownIsLearned(t *testing.T) {
	for _, limit := range []int{210, 100_000} {
		day := func(requests int) (lines []byte) {
			for n := range requests {
				lines = fmt.Appendf(lines, `{"oldOutput":"%d","newOutput":"%d","controlOutput":"%d"}`+"\n", limit-2*n, limit-n, limit-2*n-1)
			}
			return lines
		}
		options := marshal(mustBatch(t, day(90), "").SuggestedOptions)
		if got := mustBatch(t, day(104), options); !got.Match {
			t.Errorf("from %d: got %s", limit, marshal(got))
		}
		if mustCompare(t, request(`"200"`, `"0"`, "", options)).Match {
			t.Errorf("from %d: %s excuses 0", limit, options)
		}
	}
}

func TestARandomValueMayNotBecomeAConstant(t *testing.T) {
	for _, options := range []string{"", `{"rules":[{"path":"$.body","pattern":"id-[0-9a-f]{8}"}]}`} {
		for name, c := range map[string]struct {
			old, changed int // how many values each has
			match        bool
		}{"a nonce": {99, 99, true}, "a constant": {99, 1, false}, "one host for three": {3, 1, true}} {
			var lines []byte
			for n := range 20 {
				id := func(n int) string { return answer(200, fmt.Sprintf(`"id-%08x"`, uint32(n+1)*0x9E3779B1)) }
				lines = append(lines, exchange(id(n%c.old), id(100+n%c.changed), id(200+n))...)
			}
			if got := mustBatch(t, lines, options); got.Match != c.match || got.Mismatched > 0 || !c.match && !strings.Contains(got.Warnings[0], "$.body has changed") {
				t.Errorf("%s under %s: got %s", name, options, marshal(got))
			}
		}
	}
}
