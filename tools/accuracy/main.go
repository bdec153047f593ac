// Command accuracy prints the document gate's accuracy on labelled pairs, as a Markdown table.
//
//	go run ./tools/accuracy [-v] [-only TEXT] [-mutate SEED] [MANIFEST...]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chirograph/internal/accuracy"
	"chirograph/internal/extract/pdfworker"
)

const ownManifests = "internal/accuracy/testdata/*/cases.jsonl"

func main() {
	pdfworker.ServeIfWorker()
	verbose := flag.Bool("v", false, "print each failing pair with its edits")
	only := flag.String("only", "", "run only the pairs whose id holds this `text`")
	seed := flag.Uint64("mutate", 0, "score edits planted, by this `seed`, in the Word side of the pairs that pass")
	flag.Parse()
	if err := run(os.Stdout, flag.Args(), *only, *verbose, *seed); err != nil {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, manifests []string, only string, verbose bool, seed uint64) error {
	if len(manifests) == 0 {
		if manifests, _ = filepath.Glob(ownManifests); len(manifests) == 0 {
			return errors.New("name a manifest, or run this from the project's root")
		}
	}
	var rows []string
	for _, manifest := range manifests {
		pairs, err := accuracy.Load(manifest)
		if err != nil {
			return err
		}
		pairs = slices.DeleteFunc(pairs, func(p accuracy.Pair) bool { return !strings.Contains(p.ID, only) })
		if len(pairs) == 0 {
			continue
		}
		outcomes, err := accuracy.Run(context.Background(), pairs)
		if err == nil && seed != 0 {
			outcomes, err = accuracy.RunMutants(context.Background(), outcomes, seed)
		}
		if err != nil {
			return err
		}
		if verbose {
			printFailing(out, outcomes)
		}
		rows = append(rows, row(setName(manifest), outcomes))
	}
	if len(rows) == 0 {
		return errors.New("no pairs were selected")
	}
	_, err := fmt.Fprintf(out, "| Set | Pairs | Missed | False alarms | Looks | Not pinpointed | Misreported |\n|---|---|---|---|---|---|---|\n%s", strings.Join(rows, ""))
	return err
}

func printFailing(out io.Writer, outcomes []accuracy.Outcome) {
	for _, o := range outcomes {
		if faults := o.Score().String(); faults != "" {
			fmt.Fprintf(out, "%s: %s", faults, o)
			if o.Refusal != nil {
				fmt.Fprintf(out, "    %q\n", o.Refusal.Message)
			}
			fmt.Fprintln(out)
		}
	}
}

func setName(manifest string) string {
	if folder := filepath.Dir(manifest); filepath.Base(manifest) == "cases.jsonl" && folder != "." {
		return filepath.Base(folder)
	}
	return manifest
}

func row(set string, outcomes []accuracy.Outcome) string {
	tried, found := map[accuracy.Fault]int{}, map[accuracy.Fault]int{}
	for _, o := range outcomes {
		for fault, has := range o.Score() {
			tried[fault]++
			if has {
				found[fault]++
			}
		}
	}
	cells := []string{set, fmt.Sprint(len(outcomes))}
	for _, fault := range accuracy.Faults {
		if tried[fault] == 0 {
			cells = append(cells, "–")
		} else {
			cells = append(cells, fmt.Sprintf("%d of %d", found[fault], tried[fault]))
		}
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}
