package compare_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chirograph/internal/compare"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/rules.md")

// All of the page from its first table on is made from the list of rules.
func TestTheManualListsExactlyTheRules(t *testing.T) {
	const path, firstHeading, tableHead = "../../docs/rules.md", "## Rules that forgive\n", "\n| Rule | |\n|---|---|\n"
	rows := map[bool]string{}
	for _, r := range compare.Rules() {
		rows[r.Blocks] += "| `" + r.Name + "` | " + r.Doc + " |\n"
	}
	manual := string(must(os.ReadFile(path)))
	introduction, _, _ := strings.Cut(manual, firstHeading)
	want := introduction + firstHeading + tableHead + rows[false] + "\n## Rules that block\n" + tableHead + rows[true]
	if *update {
		must(0, os.WriteFile(path, []byte(want), 0o644))
	} else if diff := cmp.Diff(manual, want); diff != "" {
		t.Errorf("docs/rules.md is out of date; run go test ./internal/compare -run Manual -update\n%s", diff)
	}
}
