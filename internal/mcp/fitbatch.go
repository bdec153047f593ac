package mcp

import (
	"encoding/json"
	"maps"
	"slices"

	"chirograph/api"
)

// fitSummary lists no more paths than maxDiffs allows, and then halves the largest list until the result fits.
func fitSummary(s *api.BatchSummary) (a answer, err error) {
	maxDiffs := defaultMaxDiffs
	if s.SuggestedOptions.MaxDiffs != nil {
		maxDiffs = *s.SuggestedOptions.MaxDiffs
	}
	keepPaths := func(paths *[]api.BatchPath, count int) {
		s.Truncated = s.Truncated || len(*paths) > count
		*paths = (*paths)[:min(len(*paths), count)]
	}
	keepPaths(&s.Paths, maxDiffs)
	for i := range s.Groups {
		keepPaths(&s.Groups[i].Paths, maxDiffs)
	}
	for {
		if a.structured, err = json.Marshal(s); err != nil || a.size() <= maxResultBytes {
			return a, err
		}
		s.Truncated = true
		halveSummary(s)
	}
}

func halveSummary(s *api.BatchSummary) {
	// Options are of use only whole, so they may take more room than any list.
	const optionsWeight = 8
	parts := []part{
		partOf(&s.Paths), partOf(&s.Groups), partOf(&s.Noise), partOf(&s.Errors), partOf(&s.Warnings),
		{jsonSize(s.SuggestedOptions) / optionsWeight, func() { halveOptions(s) }},
	}
	slices.MaxFunc(parts, func(a, b part) int { return a.size - b.size }).halve()
}

// part is something in a summary that can be cut.
type part struct {
	size  int
	halve func()
}

// partOf gives up a list's last item last.
func partOf[T any](list *[]T) part {
	const lastWeight = 32
	p := part{jsonSize(*list), func() { *list = (*list)[:len(*list)/2] }}
	if len(*list) <= 1 {
		p.size /= lastWeight
	}
	return p
}

// halveOptions drops whole groups, and then all the rest, since a part of a list of rules may mean something else.
func halveOptions(s *api.BatchSummary) {
	const notice = "suggestedOptions was cut to stay under 50 KB. chirograph batch --learn writes them whole."
	options := &s.SuggestedOptions
	names := slices.Sorted(maps.Keys(options.Groups))
	if len(names) == 0 {
		options.Ignore, options.Rules = nil, nil
	}
	for _, name := range names[len(names)/2:] {
		delete(options.Groups, name)
	}
	if !slices.Contains(s.Warnings, notice) {
		s.Warnings = slices.Insert(s.Warnings, 0, notice)
	}
}
