package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The manual shows what these commands print.
func TestLearnAndGate(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	manual := contentOf(t, filepath.Join("..", "..", "docs", "noise.md"))
	options, differ := filepath.Join(t.TempDir(), "learned.json"), filepath.Join(t.TempDir(), "differ.ndjson")
	code, stdout, stderr := runOnOutputs(t, "", "batch", "traffic.ndjson", "--learn", options)
	if stdout = strings.Replace(stdout, options, "learned.json", 1); code != 0 || !strings.Contains(manual, stdout) {
		t.Errorf("got %d %s, and the manual does not show\n%s", code, stderr, stdout)
	}
	code, stdout, _ = runOnOutputs(t, "", "batch", "traffic.ndjson", "--options", options, "--mismatches", differ)
	if code != 1 || !strings.HasPrefix(stdout, "24 pairs: 20 matched, 4 mismatched") {
		t.Errorf("got %d:\n%s", code, stdout)
	}
	if _, stdout, _ = runOnOutputs(t, "", "batch", differ, "--options", options); !strings.HasPrefix(stdout, "4 pairs: 0 matched, 4 mismatched") {
		t.Errorf("the mismatches give\n%s", stdout)
	}
}

func TestGroupsAndMismatches(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	const first, wrong = `{"options":{"ignore":["$.t"]}}` + "\n", `{"group":"GET /a\u001b","oldOutput":{"t":1,"n":1},"newOutput":{"n":2}}` + "\n"
	differ := filepath.Join(t.TempDir(), "differ")
	_, stdout, _ := runOnOutputs(t, first+`{"group":"b","oldOutput":1,"newOutput":1}`+"\nbroken\n"+wrong, "batch", "-", "--mismatches", differ)
	if !strings.Contains(stdout, "Groups that differ\n  1 of 1  GET /a<U+001B>  $.n\n\n") || contentOf(t, differ) != first+wrong {
		t.Errorf("got\n%s\nand the file\n%s", stdout, contentOf(t, differ))
	}
}

func TestBatchReplacesNoFileUnasked(t *testing.T) {
	const pair = `{"oldOutput":1,"newOutput":2}` + "\n"
	for _, flag := range []string{"--learn", "--mismatches"} {
		pairs, options, taken, free := savedOutput(t, pair), savedOutput(t, "{ }"), savedOutput(t, "kept"), filepath.Join(t.TempDir(), "free")
		for _, args := range [][]string{
			{pairs, flag, taken},
			{pairs, flag, pairs, "--force"},
			{pairs, "--options", options, flag, options, "--force"},
			{savedOutput(t, gzippedOutput(pair)[:30]), flag, taken, "--force"},
			{savedOutput(t, "broken"), "--learn", taken, "--force"},
			{pairs, "--learn", free, "--mismatches", free},
			{pairs, flag, "-"},
		} {
			code, _, stderr := runOnOutputs(t, "", append([]string{"batch"}, args...)...)
			if code != 2 || stderr == "" || contentOf(t, pairs)+contentOf(t, options)+contentOf(t, taken) != pair+"{ }kept" {
				t.Fatalf("%v: got %d, %s", args, code, stderr)
			}
		}
		if runOnOutputs(t, "", "batch", pairs, flag, taken, "--force"); contentOf(t, taken) == "kept" {
			t.Errorf("%s --force did not replace the file", flag)
		}
	}
}
