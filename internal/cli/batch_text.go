package cli

import (
	"fmt"
	"strings"

	"chirograph/api"
	"chirograph/internal/render"
)

// rowsShown is how much of each list fits on a screen or two.
const rowsShown = 25

func (p page) summary(s *api.BatchSummary) {
	p.verdict(s)
	width := len(grouped(s.Total))
	section(p, "Differences, by number of pairs", s.Paths, func(path api.BatchPath) {
		where := fmt.Sprintf("line %d", path.Example.Line)
		if id, _ := excerpts(compacted(path.Example.ID), ""); id != "" {
			where += ", id " + id
		}
		p.printf("  %*s  %s  %s\n", width, grouped(path.Count), p.paint(styleBold, path.Path), p.paint(styleFaint, "("+where+")"))
		p.values(strings.Repeat(" ", width+6), path.Example.OldValue, path.Example.NewValue)
	})
	section(p, "Noise, which differs in the control too", s.Noise, func(noise api.BatchNoise) {
		p.printf("  %*s  %s\n", width, grouped(noise.Count), p.paint(styleFaint, noise.Path))
	})
	section(p, "Invalid lines", s.Errors, func(e api.BatchError) {
		p.printf("  %s %s\n", p.paint(styleWarning, fmt.Sprintf("line %d:", e.Line)), render.Harmless(e.Error))
	})
	if len(s.Noise) > 0 && len(s.SuggestedOptions.Ignore)+len(s.SuggestedOptions.Rules) > 0 {
		p.printf("\n%s\n", p.paint(styleBold, "Suggested options, to save and pass to --options"))
		p.options(s.SuggestedOptions)
	}
	if s.Truncated {
		p.printf("\nThere was more than the lists can hold. The totals are whole.\n")
	}
}

func (p page) verdict(s *api.BatchSummary) {
	switch {
	case s.Total == 0:
		p.printf("%s\n", p.paint(styleBad, "There are no pairs to compare."))
	case s.Match:
		p.printf("%s\n", p.paint(styleGood, "The outputs match in "+counted(s.Total, "pair")+"."))
	default:
		p.printf("%s\n", p.paint(styleBad, fmt.Sprintf("%s: %s matched, %s mismatched, %s invalid.",
			counted(s.Total, "pair"), grouped(s.Matched), grouped(s.Mismatched), grouped(s.Invalid))))
	}
}

func section[Row any](p page, title string, rows []Row, write func(Row)) {
	if len(rows) == 0 {
		return
	}
	p.printf("\n%s\n", p.paint(styleBold, title))
	for _, row := range rows[:min(len(rows), rowsShown)] {
		write(row)
	}
	if more := len(rows) - rowsShown; more > 0 {
		p.printf("  … and %s more. Use --json to list them.\n", grouped(more))
	}
}

// options writes JSON with one selector or rule on each line.
func (p page) options(o api.OutputOptions) {
	var members []string
	if len(o.Ignore) > 0 {
		members = append(members, jsonList("ignore", o.Ignore))
	}
	if len(o.Rules) > 0 {
		members = append(members, jsonList("rules", o.Rules))
	}
	if o.MaxDiffs != nil {
		members = append(members, fmt.Sprintf(`  "maxDiffs": %d`, *o.MaxDiffs))
	}
	p.printf("{\n%s\n}\n", strings.Join(members, ",\n"))
}

func jsonList[Item any](name string, items []Item) string {
	lines := make([]string, len(items))
	for i, item := range items {
		var text strings.Builder
		_ = writeJSON(&text, item) // strings and rules always encode
		lines[i] = "    " + render.Harmless(strings.TrimSpace(text.String()))
	}
	return fmt.Sprintf("  %q: [\n%s\n  ]", name, strings.Join(lines, ",\n"))
}
