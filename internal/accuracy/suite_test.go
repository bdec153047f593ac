package accuracy

import (
	"errors"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"chirograph/internal/extract/pdfworker"
)

var update = flag.Bool("update", false, "rewrite the recorded results and the list of failing pairs")

const failingList = "testdata/failing.txt"

func TestMain(m *testing.M) {
	pdfworker.ServeIfWorker()
	os.Exit(m.Run())
}

func TestPairs(t *testing.T) { runSets(t, false) }

// runSets runs either the pairs that need OCR or the rest. What OCR reads depends on Tesseract's version, so it is judged and not recorded.
func runSets(t *testing.T, ocr bool) {
	manifests, _ := filepath.Glob("testdata/*/cases.jsonl")
	if len(manifests) == 0 {
		t.Fatal("no manifests")
	}
	listed, failing := readEntries(t, failingList, "\n", ": "), map[string]string{}
	for _, manifest := range manifests {
		set := filepath.Base(filepath.Dir(manifest))
		pairs, err := Load(manifest)
		if err != nil {
			t.Fatal(err)
		}
		for _, pair := range pairs {
			failing[set+"/"+pair.ID] = listed[set+"/"+pair.ID]
		}
		t.Run(set, func(t *testing.T) {
			outcomes, err := Run(t.Context(), slices.DeleteFunc(pairs, func(p Pair) bool { return p.ocr != ocr }))
			if err != nil {
				t.Fatal(err)
			}
			for _, o := range outcomes {
				name, score := set+"/"+o.Pair.ID, o.Score()
				failing[name] = score.String()
				// Said with -update too, so that no new fault is recorded unseen.
				if slices.ContainsFunc(Faults, func(f Fault) bool { return score[f] && !strings.Contains(listed[name], string(f)) }) {
					t.Errorf("NEW FAULT (%s): %s", score, o)
				}
			}
			if !ocr {
				checkRecorded(t, filepath.Join("testdata", set, "results.txt"), outcomes)
			}
		})
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(failing)) {
		if failing[name] != "" {
			lines = append(lines, name+": "+failing[name]+"\n")
		}
	}
	settle(t, failingList, strings.Join(lines, ""), "\n", ": ")
}

func checkRecorded(t *testing.T, path string, outcomes []Outcome) {
	var blocks strings.Builder
	for _, o := range outcomes {
		blocks.WriteString(o.String() + "\n")
	}
	settle(t, path, blocks.String(), "\n\n", "\n")
}

// settle rewrites a file with -update, and otherwise reports each entry of it that differs.
func settle(t *testing.T, path, text, entryEnd, nameEnd string) {
	if *update {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	recorded, got := readEntries(t, path, entryEnd, nameEnd), entries(text, entryEnd, nameEnd)
	both := maps.Clone(recorded)
	maps.Copy(both, got)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if got[name] != recorded[name] {
			t.Errorf("%s: %s differs; if that is right, run with -update\nrecorded:\n%s\nnow:\n%s", path, name, recorded[name], got[name])
		}
	}
}

func readEntries(t *testing.T, path, entryEnd, nameEnd string) map[string]string {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return entries(string(data), entryEnd, nameEnd)
}

func entries(text, entryEnd, nameEnd string) map[string]string {
	found := map[string]string{}
	for entry := range strings.SplitSeq(text, entryEnd) {
		name, value, _ := strings.Cut(entry, nameEnd)
		found[name] = value
	}
	return found
}
