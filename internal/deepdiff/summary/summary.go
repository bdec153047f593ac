// Package summary adds up the results of many pairs of outputs in bounded memory, and works out
// the options that explain their noise.
package summary

import (
	"slices"

	"chirograph/api"
)

// MaxPathBytes is the longest path that is kept whole.
const MaxPathBytes = 1024

const (
	maxPathsListed  = 250
	maxErrorsListed = 100
)

// Line is the result of one line of a batch. A Summary keeps none of its memory but its strings.
type Line struct {
	Number int
	// ID is JSON, or nil.
	ID []byte
	// Error says why the line is invalid.
	Error    string
	Findings []Finding
}

// Finding is all that one pair shows at one folded path.
type Finding struct {
	// Path has MaxPathBytes+1 bytes if it was cut.
	Path string
	// Diff and Noise say which lists the pair counts in.
	Diff, Noise bool
	// Old and New are the first diff's values, nil where absent.
	Old, New []byte
	Evidence Evidence
}

// Summary adds up lines. Given the same lines in the same order, it gives the same result.
// The zero Summary is empty.
type Summary struct {
	result       api.BatchSummary
	diffs, noise tally
	tree         tree
}

// Add counts in the next line.
func (s *Summary) Add(line *Line) {
	s.result.Total++
	if line.Error != "" {
		if s.result.Invalid++; s.result.Invalid <= maxErrorsListed {
			s.result.Errors = append(s.result.Errors, api.BatchError{Line: line.Number, Error: line.Error})
		}
		return
	}
	differs := false
	for i := range line.Findings {
		f := &line.Findings[i]
		if f.Diff {
			differs = true
			s.diffs.count(f.Path, func() *api.BatchExample { return exampleOf(line, f) })
		}
		if f.Noise {
			s.noise.count(f.Path, func() *api.BatchExample { return nil })
		}
		s.tree.add(f.Path, &f.Evidence)
	}
	if differs {
		s.result.Mismatched++
	} else {
		s.result.Matched++
	}
}

// Bytes estimates the memory in use.
func (s *Summary) Bytes() int { return s.diffs.bytes + s.noise.bytes + s.tree.bytes }

// Result returns the summary of a batch that ran with the given options.
func (s *Summary) Result(given api.OutputOptions) *api.BatchSummary {
	result := s.result
	result.Match = result.Total > 0 && result.Matched == result.Total
	result.Errors = append([]api.BatchError{}, result.Errors...)
	result.Paths, result.Noise = []api.BatchPath{}, []api.BatchNoise{}
	diffs, diffsCut := s.diffs.commonest(maxPathsListed)
	for _, e := range diffs {
		result.Paths = append(result.Paths, api.BatchPath{Path: shownPath(e.path), Count: e.count, Example: *e.example})
	}
	noise, noiseCut := s.noise.commonest(maxPathsListed)
	for _, e := range noise {
		result.Noise = append(result.Noise, api.BatchNoise{Path: shownPath(e.path), Count: e.count})
	}
	learned, learnedCut := s.tree.suggest()
	result.SuggestedOptions = api.OutputOptions{
		Ignore:   slices.Concat(given.Ignore, learned.Ignore),
		Rules:    slices.Concat(given.Rules, learned.Rules),
		MaxDiffs: given.MaxDiffs,
	}
	result.Truncated = diffsCut || noiseCut || learnedCut || result.Invalid > maxErrorsListed
	return &result
}
