package deepdiff

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"chirograph/api"
)

const smallBatch = `
{"options":{"ignore":["$.t"]}}
{"id":"a","oldOutput":{"t":1,"v":[1,1],"r":1},"newOutput":{"v":[2,3],"r":2},"controlOutput":{"r":3}}
{broken

{"oldOutput":{"v":[],"é":1},"newOutput":{"v":[null]}}
{"oldOutput":1}
{"options":{}}
{"oldOutput":null,"newOutput":null}`

func TestBatchSummary(t *testing.T) {
	want := `{"match":false,"total":6,"matched":1,"mismatched":2,"invalid":3,"paths":[` +
		`{"path":"$.v[*]","count":2,"example":{"line":3,"id":"a","oldValue":1,"newValue":2}},{"path":"$.é","count":1,"example":{"line":6,"oldValue":1}}],` +
		`"noise":[{"path":"$.r","count":1}],"errors":[` +
		`{"line":4,"error":"The line is not valid JSON: line 4, column 2: expected a name in double quotes, found 'b'."},` +
		`{"line":7,"error":"Missing oldOutput or newOutput in the line."},{"line":8,"error":"Options must be on the first line."}],` +
		`"suggestedOptions":{"ignore":["$.t"],"rules":[{"path":"$.r","form":{"min":1,"max":10,"integer":true}},{"path":"$.v","form":{"optional":true}}]}}`
	for name, lines := range map[string][]byte{
		"plain":  []byte(smallBatch),
		"CRLF":   []byte(strings.ReplaceAll(smallBatch+"\n \n", "\n", "\r\n")),
		"joined": []byte("\uFEFF" + strings.ReplaceAll(smallBatch, "\n{", "\n\uFEFF{")),
		"UTF-16": inUTF16(smallBatch),
	} {
		summary, err := Batch(t.Context(), iotest.OneByteReader(bytes.NewReader(lines)), BatchConfig{})
		if got := marshal(summary); err != nil || got != want {
			t.Errorf("%s (%v):\n got %s\nwant %s", name, err, got, want)
		}
	}
}

func TestEmptyBatchDoesNotMatch(t *testing.T) {
	for _, lines := range []string{"", "\n\n", `{"options":{}}`} {
		want := `{"match":false,"total":0,"matched":0,"mismatched":0,"invalid":0,"paths":[],"noise":[],"errors":[],"suggestedOptions":{}}`
		if got := marshal(mustBatch(t, []byte(lines), "")); got != want {
			t.Errorf("%q: got %s", lines, got)
		}
	}
}

func TestOtherLayoutsAreNamed(t *testing.T) {
	pair := request("1", "1", "", "")
	for _, lines := range []string{pair + "\r" + pair, pair + pair, "[" + pair + "]", "{\n" + pair[1:]} {
		if got := mustBatch(t, []byte(lines), "").Errors; len(got) == 0 || !strings.Contains(got[0].Error, "one whole object on each line") {
			t.Errorf("%q: got %v", lines, got)
		}
	}
}

func TestBatchOptions(t *testing.T) {
	pair := request(`{"a":1,"b":1}`, `{"a":2,"b":2}`, "", "")
	lines := strings.Repeat("\n", 2*chunkBytes) + `{"options":{"rules":[{"tolerance":1}]}}` + "\n" + pair
	if got := mustBatch(t, []byte(lines), `{"rules":[{"path":"$.b","tolerance":0}]}`); len(got.Paths) != 1 || got.Paths[0].Path != "$.b" {
		t.Errorf("got %s, want only $.b to differ", marshal(got))
	}
	_, err := Batch(t.Context(), strings.NewReader(`{"options":{"ignore":["a"]}}`+"\n"+pair), BatchConfig{})
	wantError(t, err, api.InvalidArgs, "options.ignore[0]")
}

func TestLongLines(t *testing.T) {
	const limit = 3 * chunkBytes
	padded := func(size int) string {
		short := request(`""`, "1", "", "")
		return request(`"`+strings.Repeat("x", size-len(short))+`"`, "1", "", "")
	}
	lines := strings.Join([]string{padded(limit), padded(limit + 1), padded(100), padded(4 * limit), padded(limit), padded(2 * limit)}, "\r\n")
	got, err := Batch(t.Context(), strings.NewReader(lines), BatchConfig{MaxLineBytes: limit})
	if err != nil || got.Mismatched != 3 || len(got.Errors) != 3 {
		t.Fatalf("got %s, %v", marshal(got), err)
	}
	for i, e := range got.Errors {
		if e.Line != 2*(i+1) || !strings.Contains(e.Error, "MAX_BODY_BYTES") {
			t.Errorf("got %v", e)
		}
	}
	if example := got.Paths[0].Example; !example.Truncated || len(example.OldValue) > 2048 {
		t.Errorf("the example has %d bytes", len(example.OldValue))
	}
}

// idsAsKeys has two new paths on each line, a bug that starts late, and some broken lines.
func idsAsKeys(lines int) []byte {
	var text []byte
	for i := range lines {
		total := 1
		if i > lines/2 && i%50 == 0 {
			total = 2
		}
		text = fmt.Appendf(text, `{"oldOutput":{"total":1,"u%d":{"n":1,"t":1}},"newOutput":{"total":%d,"u%[1]d":{"n":2,"t":2}},"controlOutput":{"u%[1]d":{"t":3}}}`+"\n", i, total)
		if i%100 == 0 {
			text = append(text, "broken\n"...)
		}
	}
	return text
}

func TestCutSummaryIsTheSameOnAnyNumberOfCores(t *testing.T) {
	lines := idsAsKeys(20_000)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := mustBatch(t, lines, "")
	if top := want.Paths[0]; !want.Truncated || want.Invalid != 200 || top.Path != "$.total" || top.Count != 199 {
		t.Errorf("got truncated = %v, %d invalid and first %s", want.Truncated, want.Invalid, marshal(top))
	}
	runtime.GOMAXPROCS(7)
	if got := mustBatch(t, lines, ""); marshal(got) != marshal(want) {
		t.Errorf("the summaries differ:\n%.2000s\n%.2000s", marshal(got), marshal(want))
	}
}

func TestBatchStaysWithinItsMemory(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	refusal := errors.New("no room")
	config := BatchConfig{Reserve: func(int64) error { return refusal }}
	if _, err := Batch(t.Context(), bytes.NewReader(idsAsKeys(100_000)), config); err != nil {
		t.Errorf("short lines: %v", err)
	}
	dense := request("["+strings.Repeat("0,", 4<<20)+"0]", "1", "", "")
	if _, err := Batch(t.Context(), strings.NewReader(dense), config); !errors.Is(err, refusal) {
		t.Errorf("a long line: got %v, want the refusal", err)
	}
}

func TestBatchEndsWithItsReaderOrContext(t *testing.T) {
	lines := idsAsKeys(3000)
	if _, err := Batch(t.Context(), io.MultiReader(bytes.NewReader(lines), iotest.ErrReader(io.ErrUnexpectedEOF)), BatchConfig{}); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a stream cut short: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Batch(ctx, bytes.NewReader(lines), BatchConfig{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}
