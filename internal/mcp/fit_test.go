package mcp

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"chirograph/api"
)

// contract has so many clauses, each with a sentence that holds the term and some that never change.
func contract(clauses, sentences int, term string) string {
	var text strings.Builder
	for i := range clauses {
		fmt.Fprintf(&text, "## Lot k%d\n\nLot k%d is due in %s days.", i, i, term)
		for j := range sentences {
			fmt.Fprintf(&text, " The carrier shall keep crate c%dx%d dry.", i, j)
		}
		text.WriteString("\n\n")
	}
	return text.String()
}

func TestALargeReportIsShortenedUnlessAskedFor(t *testing.T) {
	oneClause := func(term string) string { return strings.ReplaceAll(contract(600, 0, term), "## ", "") }
	s := newServer(t)
	for name, c := range map[string]struct {
		base, candidate, more string
		changed               int
		listsAll, isLarge     bool
		warning               string
	}{
		"small":         {contract(3, 9, "30"), contract(3, 9, "10"), "", 3, true, false, ""},
		"long clauses":  {contract(9, 99, "30"), contract(9, 99, "10"), "", 9, true, false, `has detail \"edits\"`},
		"many clauses":  {contract(300, 1, "30"), contract(300, 1, "10"), `,"include_human_report":true`, 300, false, false, "gravest of 300"},
		"one of edits":  {"## All\n\n" + oneClause("30"), "## All\n\n" + oneClause("10"), "", 1, true, false, "cut short: differences[0].edits"},
		"full detail":   {contract(9, 99, "30"), contract(9, 99, "10"), `,"detail":"full"`, 9, true, true, ""},
		"so many asked": {contract(300, 1, "30"), contract(300, 1, "10"), `,"max_differences":300`, 300, true, true, `has detail \"edits\"`},
	} {
		got := s.post(t, toolCall(1, "compare_files",
			fmt.Sprintf(`{"base":{"content_text":%q,"format":"md"},"candidate":{"content_text":%q,"format":"md"}%s}`, c.base, c.candidate, c.more)))
		var report api.Report
		if err := json.Unmarshal(got.Result.StructuredContent, &report); err != nil || report.ExitClass != api.Substantive || report.Summary.ClausesChanged != c.changed {
			t.Fatalf("%s: got %.600s", name, got.text)
		}
		if got.wantResult(t, c.warning); (len(got.text) > 50_000) != c.isLarge || (len(report.Differences) == c.changed) != c.listsAll ||
			strings.Contains(got.text, "50 KB") != (c.warning != "") {
			t.Errorf("%s: %d bytes, %d differences, warnings %q", name, len(got.text), len(report.Differences), report.Warnings)
		}
	}
}
