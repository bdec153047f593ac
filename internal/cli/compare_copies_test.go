package cli

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestManyCopiesAreListedWorstFirst(t *testing.T) {
	inContractFolder(t)
	code, stdout, _ := compareWith(t, "agreed.md spaced.md agreed.md absent.md moved.md changed.md")
	rows := `^5 copies, the worst first:\n  error +absent.md +candidate: cannot read.*\n  substantive +changed.md +1 substantive\n` +
		`  cosmetic +spaced.md .*\n  moved +moved.md .*\n  clean +agreed.md +none\n\n── changed.md ──\nverdict: substantive`
	if code != 1 || !regexp.MustCompile(rows).MatchString(stdout) || strings.Count(stdout, "verdict: ") != 4 {
		t.Errorf("code %d with\n%s", code, stdout)
	}
	for arguments, want := range map[string]int{
		"agreed.md moved.md upper.md":                       3,
		"agreed.md upper.md changed.md moved.md":            2,
		"agreed.md agreed.md agreed.md":                     0,
		"--from-negotiation done.json agreed.md moved.md":   4,
		"--from-negotiation open.json agreed.md changed.md": 2,
	} {
		if code, stdout, _ := compareWith(t, arguments+" --check"); code != want || stdout != "" {
			t.Errorf("%s: code %d with %q", arguments, code, stdout)
		}
	}
}

func TestManyCopiesAreLinesOfJSONInTheirOrder(t *testing.T) {
	inContractFolder(t)
	_, stdout, _ := compareWith(t, "agreed.md upper.md absent.md changed.md --json")
	var got []string
	for line := range strings.Lines(stdout) {
		var report struct {
			Class     string `json:"exit_class"`
			Path      string
			Candidate struct{ Path string }
		}
		if err := json.Unmarshal([]byte(line), &report); err != nil {
			t.Fatal(err)
		}
		got = append(got, report.Class+" "+report.Path+report.Candidate.Path)
	}
	if want := "typographic upper.md, error absent.md, substantive changed.md"; strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestAFailedRunRemovesTheListOfAnEarlierOne(t *testing.T) {
	inContractFolder(t)
	compareWith(t, "agreed.md upper.md changed.md -o list.txt")
	if list, _ := os.ReadFile("list.txt"); !strings.HasPrefix(string(list), "2 copies") {
		t.Fatalf("got %q", list)
	}
	code, _, stderr := compareWith(t, "absent.md upper.md changed.md -o list.txt")
	if _, err := os.Stat("list.txt"); code != 1 || err == nil || strings.Count(stderr, "absent.md") != 1 {
		t.Errorf("code %d with %q, and the file gives %v", code, stderr, err)
	}
}
