package render

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"

	"chirograph/api"
	"chirograph/internal/report"
)

// Copy is what became of one of many copies that are compared with one base.
type Copy struct {
	// ExitCode is that of its verdict, or 1.
	ExitCode int
	// gravity orders copies: a failure, changed wording, things to look at, and then the milder verdicts.
	gravity              int
	path, verdict, tally string
	tone                 style
	// details is its whole report, as text or as a line of JSON.
	details []byte
}

// NewCopy renders a copy's report as Text or JSON.
func NewCopy(format Format, result *report.Result, options Options) (Copy, error) {
	r := &result.Report
	c := Copy{ExitCode: r.ExitCode, gravity: r.ExitClass.Gravity(), path: r.Candidate.Path, verdict: standing(r), tally: tally(r), tone: verdictStyle(r)}
	if r.ExitClass == api.Substantive && r.Summary.Edits > 0 {
		c.gravity++
	}
	var details bytes.Buffer
	options.Indent = false
	err := Write(&details, format, result, options)
	c.details = details.Bytes()
	return c, err
}

// FailedCopy stands for a copy that could not be compared.
func FailedCopy(format Format, path string, failure *api.Error) (Copy, error) {
	c := Copy{ExitCode: 1, gravity: api.Substantive.Gravity() + 2, path: path, verdict: "error", tally: failure.Message, tone: boldRed}
	if format != JSON {
		return c, nil
	}
	var line bytes.Buffer
	err := newEncoder(&line).Encode(failureReport{Error: failure, ExitClass: "error", ExitCode: 1, Path: path})
	c.details = line.Bytes()
	return c, err
}

// WorstFirst sorts copies, and keeps those of one gravity in their order.
func WorstFirst(copies []Copy) []Copy {
	return slices.SortedStableFunc(slices.Values(copies), func(a, b Copy) int { return cmp.Compare(b.gravity, a.gravity) })
}

// WriteCopies writes a line of JSON for each copy, in their order; or a row of text for each, the worst first, and then their reports.
func WriteCopies(w io.Writer, format Format, copies []Copy, options Options) error {
	t := textWriter{bufio.NewWriter(w), options}
	if format == JSON {
		for _, c := range copies {
			fmt.Fprint(t.out, HarmlessJSON(string(c.details)))
		}
		return t.out.Flush()
	}
	const widest = 60
	copies, width := WorstFirst(copies), 0
	for _, c := range copies {
		width = max(width, min(widest, len([]rune(plain(c.path)))))
	}
	t.line("", fmt.Sprintf("%d copies, the worst first:", len(copies)))
	for _, c := range copies {
		t.line("  ", fmt.Sprintf("%s  %-*s  %s", t.paint(c.tone, fmt.Sprintf("%-11s", c.verdict)), width, plain(c.path), plain(c.tally)))
	}
	for _, c := range copies {
		if c.details != nil {
			fmt.Fprintf(t.out, "\n%s\n%s", t.paint(dim, "── "+plain(c.path)+" ──"), c.details)
		}
	}
	return t.out.Flush()
}
