package mcp

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"chirograph/api"
)

func TestBatchResultFits(t *testing.T) {
	var lines strings.Builder
	for i := range 400 {
		const line = `{"group":"g%d","oldOutput":{"f%[1]d":%[2]q,"id":"a1"},"newOutput":{"f%[1]d":"","id":"b2"},"controlOutput":{"f%[1]d":%[2]q,"id":"c3"}}` + "\n{\n"
		fmt.Fprintf(&lines, line, i, strings.Repeat(`"<`, 400))
	}
	for options, mostPaths := range map[string]int{`{}`: defaultMaxDiffs, `{"maxDiffs":1}`: 1} {
		text, _ := json.Marshal(lines.String())
		a, err := newServer(t).compareBatch(t.Context(), fmt.Appendf(nil, `{"pairs":{"content_text":%s},"options":%s}`, text, options))
		var got api.BatchSummary
		if err != nil || json.Unmarshal(a.structured, &got) != nil {
			t.Fatal(err)
		}
		if a.size() > 50_000 || got.Mismatched != 400 || !got.Truncated || len(got.Paths) == 0 || len(got.Paths) > mostPaths {
			t.Errorf("%s: got %d bytes and %d paths: %.300s", options, a.size(), len(got.Paths), a.structured)
		}
	}
}

func TestOutputsToolNamesANearMiss(t *testing.T) {
	a, err := newServer(t).compareOutputs(t.Context(), []byte(`{"oldOutput":1,"newOutput":1,"control":2}`))
	if err != nil || !strings.Contains(string(a.structured), "Did you mean controlOutput?") {
		t.Errorf("got %s, %v", a.structured, err)
	}
}
