// Package compare judges whether two documents say the same. It never asks which format it has.
//
// It aligns the words of both sides, pairs their clauses, notes and margins, and lets each side settle
// what the other's reader could only guess. What then still differs is a finding, unless a named rule
// explains it. Findings are gathered by clause into the report.
package compare

import (
	"context"
	"sync"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// Options tune the verdict and the size of the report.
type Options struct {
	Strict, StrictCosmetic     bool
	OnlyClauses, IgnoreClauses []string
	// EditsOnly cuts each difference's two texts down to the changed sentences.
	EditsOnly bool
	// MaxDifferences keeps only so many differences, the gravest. 0 keeps all.
	MaxDifferences int
	// Redline asks for Result.Redline.
	Redline bool
}

// Result is a finished comparison.
type Result struct {
	// Report lacks what only the caller knows of each side: path, format, lossiness and digest.
	Report  api.Report
	Redline redline.Document
}

// comparison is the work on one pair of documents.
type comparison struct {
	base, candidate *side
	stop            <-chan struct{}
	// passages cover every token of both sides once. Those of the body come first.
	passages []*passage
	gaps     []gap
	sections sections
	warnings []string
	// findings counts them, up to mostEdits.
	findings int

	// These are worked out on first need.
	decimals     decimalSign
	compounds    map[string]bool
	definedTerms map[uint64]bool
}

// settlingRounds bounds how often the sides are amended and aligned again. What is left unsettled is reported.
const settlingRounds = 6

// Documents compares an agreed document with a candidate.
func Documents(ctx context.Context, base, candidate *document.Document, options Options) (*Result, error) {
	c := &comparison{stop: ctx.Done()}
	together(func() { c.base = newSide(base, true) }, func() { c.candidate = newSide(candidate, false) })
	c.base.other, c.candidate.other = c.candidate, c.base

	skimming := !options.Redline && c.skim()
	for round := 0; ; round++ {
		if err := c.align(ctx); err != nil {
			return nil, err
		}
		if skimming && !c.skimmingSufficed() {
			c.stopSkimming()
			skimming, round = false, round-1
		} else if round == settlingRounds || !c.settle() {
			break
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c.judge()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := &Result{Report: c.report(options)}
	if options.Redline {
		result.Redline = c.redline()
	}
	return result, nil
}

func (c *comparison) sides() [2]*side { return [2]*side{c.base, c.candidate} }

// align reads the sides' lines as they now stand, and pairs all that can be paired.
func (c *comparison) align(ctx context.Context) error {
	for _, step := range []func(){c.read, c.alignBodies, c.alignFloats, c.alignMargins, c.pairUnits, c.pairCitations} {
		if err := ctx.Err(); err != nil {
			return err
		}
		step()
	}
	return nil
}

func (c *comparison) read() {
	c.passages, c.gaps, c.sections, c.warnings = nil, nil, sections{}, nil
	read := func(s *side) {
		s.build()
		s.markPaging()
		s.findClauses()
		s.across = make([]int32, len(s.tokens))
	}
	together(func() { read(c.base) }, func() { read(c.candidate) })
}

// together runs two jobs at once. A panic in either reaches the caller, who can recover from it.
func together(first, second func()) {
	var failure any
	var done sync.WaitGroup
	done.Go(func() {
		defer func() { failure = recover() }()
		first()
	})
	second()
	if done.Wait(); failure != nil {
		panic(failure)
	}
}
