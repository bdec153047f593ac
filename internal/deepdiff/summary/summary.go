// Package summary adds up the results of many pairs of outputs in bounded memory, and works out
// the options that explain their noise.
package summary

import (
	"fmt"
	"slices"

	"chirograph/api"
	"chirograph/internal/deepdiff/rules"
)

// MaxPathBytes is the longest path that is kept whole.
const MaxPathBytes = 1024

const (
	maxPathsListed  = 250
	maxErrorsListed = 100
	maxWarnings     = 40
)

// Line is the result of one line of a batch. A Summary keeps none of its memory but its strings.
type Line struct {
	Number int
	// Text is the line, and ID its id as JSON, or nil.
	Text, ID []byte
	Group    []byte
	// Error says why the line is invalid.
	Error string
	// Recorded says that it is an exchange with a service, and Succeeded that the old status is under 400.
	Recorded, Succeeded bool
	Warnings            []string
	Findings            []Finding
	Observations        []Observation
}

// Differs reports whether the line is a pair that does not match.
func (l *Line) Differs() bool { return AnyDiff(l.Findings) }

// AnyDiff reports whether some finding is more than noise.
func AnyDiff(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Diff })
}

// Finding is all that one pair shows at one folded path.
type Finding struct {
	// Path has MaxPathBytes+1 bytes if it was cut.
	Path string
	// Diff and Noise say which lists the pair counts in.
	Diff, Noise bool
	// Old and New are the first diff's values, nil where absent.
	Old, New []byte
}

// Summary adds up lines. Given the same lines in the same order, it gives the same result.
// The zero Summary is empty.
type Summary struct {
	result              api.BatchSummary
	diffs, noise        tally
	groups              groups
	forest              forest
	recorded, succeeded bool
}

// Add counts in the next line.
func (s *Summary) Add(line *Line) {
	s.result.Total++
	s.Warn(line.Warnings)
	if line.Error != "" {
		if s.result.Invalid++; s.result.Invalid <= maxErrorsListed {
			s.result.Errors = append(s.result.Errors, api.BatchError{Line: line.Number, Error: line.Error})
		}
		return
	}
	s.recorded, s.succeeded = s.recorded || line.Recorded, s.succeeded || line.Succeeded
	differs := line.Differs()
	if differs {
		s.result.Mismatched++
	} else {
		s.result.Matched++
	}
	for i := range line.Findings {
		f := &line.Findings[i]
		if f.Diff {
			s.diffs.count(f.Path, func() *api.BatchExample { return exampleOf(line, f, maxExampleBytes) })
		}
		if f.Noise {
			s.noise.count(f.Path, func() *api.BatchExample { return nil })
		}
	}
	if g := s.groups.of(line.Group, differs); g != nil {
		s.addToGroup(g, line, differs)
	}
}

func (s *Summary) addToGroup(g *group, line *Line, differs bool) {
	if g.total++; differs {
		g.mismatched++
	}
	for i := range line.Findings {
		if f := &line.Findings[i]; f.Diff {
			s.groups.count(g, line, f)
		}
	}
	for i := 0; i < len(line.Observations) && !g.late; i++ {
		s.forest.add(&g.root, &line.Observations[i])
	}
}

// Warn adds the warnings that are new, up to a limit.
func (s *Summary) Warn(warnings []string) {
	for _, warning := range warnings {
		if len(s.result.Warnings) < maxWarnings && !slices.Contains(s.result.Warnings, warning) {
			s.result.Warnings = append(s.result.Warnings, warning)
		}
	}
}

// Bytes estimates the memory in use.
func (s *Summary) Bytes() int {
	return s.diffs.bytes + s.noise.bytes + s.groups.bytes + s.groups.pathBytes + s.forest.bytes
}

// Result returns the summary of a batch that ran with the given options.
func (s *Summary) Result(given api.OutputOptions, judge Judge) *api.BatchSummary {
	result := s.result
	result.Match = result.Total > 0 && result.Matched == result.Total
	if objections := s.objections(); len(objections) > 0 {
		result.Match, result.Warnings = false, append(objections, result.Warnings...)
	}
	result.Errors = append([]api.BatchError{}, result.Errors...)
	diffs, diffsCut := s.diffs.commonest(maxPathsListed)
	result.Paths, result.Noise = pathsOf(diffs), []api.BatchNoise{}
	noise, noiseCut := s.noise.commonest(maxPathsListed)
	for _, e := range noise {
		result.Noise = append(result.Noise, api.BatchNoise{Path: shownPath(e.path), Count: e.count})
	}
	var groupsCut, learnedCut bool
	result.Groups, groupsCut = s.groups.list()
	result.Learned, learnedCut = s.learn(given, judge)
	result.SuggestedOptions = rules.Join(given, result.Learned)
	result.Truncated = diffsCut || noiseCut || groupsCut || learnedCut || result.Invalid > maxErrorsListed
	return &result
}

// objections are the reasons that a batch does not match, whatever its pairs do.
func (s *Summary) objections() (reasons []string) {
	if s.recorded && !s.succeeded {
		reasons = append(reasons, "The old service gave no status under 400, so this run proves nothing. "+
			"Check the requests and their credentials, and record again.")
	}
	for _, g := range s.groups.sorted() {
		g.root.eachBias("$", func(path, how string) {
			if g.name != "" {
				path += fmt.Sprintf(" of the group %.100q", g.name)
			}
			if len(reasons) < maxWarnings {
				reasons = append(reasons, fmt.Sprintf("%s has changed: %s. If that is meant, ignore the path.", path, how))
			}
		})
	}
	return reasons
}

// learn keeps each group's options to that group. Where any line has one, those with none count as the group "".
func (s *Summary) learn(given api.OutputOptions, judge Judge) (learned api.OutputOptions, cut bool) {
	suggester := suggester{judge: judge, budget: rules.NewBudget(given), cut: s.forest.cut}
	for _, g := range s.groups.sorted() {
		switch options := suggester.suggest(g); {
		case !s.groups.named:
			learned.Ignore, learned.Rules = options.Ignore, options.Rules
		case len(options.Ignore)+len(options.Rules) == 0:
		case learned.Groups == nil:
			learned.Groups = map[string]api.GroupOptions{g.name: options}
		default:
			learned.Groups[g.name] = options
		}
	}
	return learned, suggester.cut
}

func pathsOf(entries []*entry) []api.BatchPath {
	paths := make([]api.BatchPath, len(entries))
	for i, e := range entries {
		paths[i] = api.BatchPath{Path: shownPath(e.path), Count: e.count, Example: *e.example}
	}
	return paths
}
