package render_test

import (
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/render"
	"chirograph/internal/report"
)

func TestHeadline(t *testing.T) {
	blocked := func(summary api.Summary) api.Report { return api.Report{ExitClass: api.Substantive, Summary: summary} }
	for want, given := range map[string]api.Report{
		"clean. The wording is the same. You can sign.": {ExitClass: api.Clean},
		"is the same. Read the warnings":                {ExitClass: api.Clean, Warnings: []string{"x"}},
		"is the same. You can sign.":                    {ExitClass: api.Clean, Warnings: []string{"base" + api.InferredLayout}},
		"identical, byte for byte":                      {ExitClass: api.Clean, Base: api.Side{SHA256: "a"}, Candidate: api.Side{SHA256: "a"}},
		"changed places. Check":                         {ExitClass: api.Moved},
		"emphasis differ. You can sign":                 {ExitClass: api.Cosmetic},
		"is written. Look over":                         {ExitClass: api.Typographic},
		"with 2 values filled in. Check each value.":    {ExitClass: api.Filled, Summary: api.Summary{Filled: make([]api.Fill, 2)}},

		"could be read, but 2 things need a look. Do not sign": blocked(api.Summary{Unverified: 2, Differences: api.ClassCounts{Substantive: 1}}),
		"does not allow: 1 change in 1 clause. Ask for":        blocked(api.Summary{Edits: 1, ClausesBlocking: 1, Differences: api.ClassCounts{Cosmetic: 1}}),
		"has changed: 13 changes in 3 clauses. Do not sign":    blocked(api.Summary{Edits: 13, ClausesBlocking: 3, Differences: api.ClassCounts{Added: 3}}),

		"The wording has changed: 1 change in 1 clause. 1 thing needs a look too.": blocked(api.Summary{Edits: 1, ClausesBlocking: 1, Unverified: 1, Differences: api.ClassCounts{Substantive: 2}}),
		"A filter left out 1 changed clause. In the rest, the wording is the same": blocked(api.Summary{SuppressedByFilter: 1, Unverified: 1, Differences: api.ClassCounts{Substantive: 1}}),
	} {
		if got := rendered(t, render.Text, &report.Result{Report: given}, render.Options{}); !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestAVerdictThatTheCallerAlteredSaysSoAndIsNotGreen(t *testing.T) {
	for want, summary := range map[string]api.Summary{
		"A filter left out 2 changed clauses.": {SuppressedByFilter: 2},
		"You accepted 1 finding.":              {Accepted: []api.Accepted{{Edit: &api.Edit{}}}},
	} {
		for _, format := range []render.Format{render.Text, render.HTML, render.SARIF} {
			got := rendered(t, format, &report.Result{Report: api.Report{ExitClass: api.Clean, Summary: summary}}, render.Options{Colour: true})
			if !strings.Contains(got, want) || strings.Contains(got, "\x1b[1;32m") || strings.Contains(got, `"verdict clean"`) {
				t.Errorf("%s:\n%s", format, got)
			}
		}
	}
}

func TestEachRenderingShowsTheIdsAndTheFlow(t *testing.T) {
	for _, format := range []render.Format{render.Text, render.HTML, render.SARIF} {
		got := rendered(t, format, sample(), render.Options{})
		for _, want := range []string{"a41b09c7e5d8f236", "5c0a77e1d2b34f60", "0d1e", "9f3c", "in a note"} {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q", format, want)
			}
		}
	}
}
