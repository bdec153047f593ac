package cli

import (
	"cmp"
	"fmt"
	"slices"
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
	p.groups(s.Groups, width)
	section(p, "Noise, which differs in the control too", s.Noise, func(noise api.BatchNoise) {
		p.printf("  %*s  %s\n", width, grouped(noise.Count), p.paint(styleFaint, noise.Path))
	})
	p.invalidLines(s)
	if learned := countOptions(s.Learned); learned > 0 {
		p.printf("\n%s\n", p.paint(styleBold, "Suggested options, for --learn FILE to save and --options FILE to apply"))
		if learned <= rowsShown {
			p.printf("%s", optionsText(s.SuggestedOptions))
		} else {
			p.printf("  There are %s.\n", grouped(learned))
		}
	}
	p.notes(s)
}

func (p page) invalidLines(s *api.BatchSummary) {
	section(p, "Invalid lines", s.Errors, func(e api.BatchError) {
		p.printf("  %s %s\n", p.paint(styleWarning, fmt.Sprintf("line %d:", e.Line)), render.Harmless(e.Error))
	})
}

func (p page) notes(s *api.BatchSummary) {
	p.warnings(s.Warnings)
	if s.Truncated {
		p.printf("\nThere was more than the lists can hold. The totals are whole.\n")
	}
}

// groups lists those with a mismatch, which come first.
func (p page) groups(groups []api.BatchGroup, width int) {
	const pathsShown = 3
	if sound := slices.IndexFunc(groups, func(g api.BatchGroup) bool { return g.Mismatched == 0 }); sound >= 0 {
		groups = groups[:sound]
	}
	section(p, "Groups that differ", groups, func(g api.BatchGroup) {
		var paths []string
		for _, path := range g.Paths[:min(len(g.Paths), pathsShown)] {
			paths = append(paths, path.Path)
		}
		if len(g.Paths) > pathsShown {
			paths = append(paths, "…")
		}
		p.printf("  %*s of %-*s  %s  %s\n", width, grouped(g.Mismatched), width, grouped(g.Total),
			p.paint(styleBold, groupTitle(g.Group)), p.paint(styleFaint, strings.Join(paths, ", ")))
	})
}

func groupTitle(name string) string { return cmp.Or(name, "(no group)") }

func (p page) verdict(s *api.BatchSummary) {
	switch {
	case s.Total == 0:
		p.printf("%s\n", p.paint(styleBad, "There are no pairs to compare."))
	case s.Match:
		p.printf("%s\n", p.paint(styleGood, "The outputs match in "+counted(s.Total, "pair")+"."))
	case s.Matched == s.Total:
		p.printf("%s\n", p.paint(styleBad, counted(s.Total, "pair")+" matched, but the run does not pass: see the warnings."))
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
