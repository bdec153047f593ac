package render

import (
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/compare"
	"chirograph/internal/document"
	"chirograph/internal/extract"
	"chirograph/internal/report"
)

func TestASARIFResultHasItsLinesAndKeepsItsFingerprintWhenTheyMove(t *testing.T) {
	const agreed = "# Term\n\nTwo years.\n\n# Fees\n\nThe Buyer pays to the Seller on the first day of every month\nthe sum of 900,\nor else 800.\n"
	result := func(lead string) sarifResult {
		var docs [2]*document.Document
		for side, text := range []string{agreed, lead + strings.NewReplacer("900", "950", "800", "850").Replace(agreed)} {
			var err error
			if docs[side], _, err = (extract.Reader{}).Read(t.Context(), extract.Input{Data: []byte(text), Format: api.FormatMarkdown}); err != nil {
				t.Fatal(err)
			}
		}
		changes, err := compare.Documents(t.Context(), docs[0], docs[1], false)
		if err != nil {
			t.Fatal(err)
		}
		return newSARIF(&report.New(changes, report.Options{}).Report, newSARIFPlaces(&changes), "").Runs[0].Results[0]
	}
	first, moved := result(""), result("\n\n")
	if got := [3]sarifRegion{first.Locations[0].Physical.Region, moved.Locations[0].Physical.Region, moved.Related[0].Physical.Region}; got != [3]sarifRegion{{8, 9}, {10, 11}, {8, 9}} {
		t.Errorf("the regions are %v", got)
	}
	if first.Fingerprints != moved.Fingerprints || first.Fingerprints.Primary == "" {
		t.Errorf("the fingerprints are %v and %v", first.Fingerprints, moved.Fingerprints)
	}
}
