package accuracy

import (
	"slices"
	"strings"
	"testing"
)

func TestEditsPlantedInPassingPairsAreFound(t *testing.T) {
	var pairs []Pair
	for _, set := range []string{"built", "subtle"} {
		all, err := Load("testdata/" + set + "/cases.jsonl")
		if err != nil {
			t.Fatal(err)
		}
		pairs = append(pairs, slices.DeleteFunc(all, func(p Pair) bool {
			return p.Expect != "same" || !strings.HasSuffix(p.Base, ".docx") || !strings.HasSuffix(p.Candidate, ".pdf") || strings.HasPrefix(p.ID, "long")
		})[:5]...)
	}
	passing, err := Run(t.Context(), pairs)
	if err != nil {
		t.Fatal(err)
	}
	mutants, err := RunMutants(t.Context(), passing, 1)
	if err != nil || len(mutants) < 30 {
		t.Fatalf("got %d mutants and %v", len(mutants), err)
	}
	for _, o := range mutants {
		if faults := o.Score().String(); faults != "" {
			t.Errorf("%s: %s", faults, o)
		}
	}
}
