//go:build linux

package main

import (
	"fmt"
	"os"
	"slices"
	"text/tabwriter"
	"time"
)

// row holds two figures, and a goal for the first divided by the second.
type row struct {
	name    string
	figures [2]float64
	unit    string
	goal    goal
}

type goal struct {
	ratio   float64
	ceiling bool
}

func atLeast(ratio float64) goal { return goal{ratio: ratio} }

func atMost(ratio float64) goal { return goal{ratio: ratio, ceiling: true} }

func (g goal) metBy(ratio float64) bool {
	if g.ceiling {
		return ratio <= g.ratio
	}
	return ratio >= g.ratio
}

func (g goal) String() string {
	if g.ceiling {
		return fmt.Sprintf("at most %gx", g.ratio)
	}
	return fmt.Sprintf("at least %gx", g.ratio)
}

func printTable(title string, rows []row) (missed int) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	defer table.Flush()
	fmt.Fprintf(table, "\n%s\tRatio\tGoal\t\n", title)
	for _, r := range rows {
		ratio, verdict := r.figures[0]/r.figures[1], "met"
		if !r.goal.metBy(ratio) {
			verdict = "MISSED"
			missed++
		}
		fmt.Fprintf(table, "%s\t%s %s\t%s %s\t%.2fx\t%v\t%s\n",
			r.name, rounded(r.figures[0]), r.unit, rounded(r.figures[1]), r.unit, ratio, r.goal, verdict)
	}
	return missed
}

func rounded(figure float64) string {
	if figure >= 100 {
		return fmt.Sprintf("%.0f", figure)
	}
	return fmt.Sprintf("%.3g", figure)
}

// inTurns warms both sides up and returns the median of each, in milliseconds. They alternate, so
// that whatever else the machine does falls on both.
func (b *bench) inTurns(takeTurn func(side int) (time.Duration, error)) (medians [2]float64, err error) {
	var samples [2][]time.Duration
	for range 1 + b.rounds {
		for side := range samples {
			sample, err := takeTurn(side)
			if err != nil {
				return medians, err
			}
			samples[side] = append(samples[side], sample)
		}
	}
	for side := range samples {
		medians[side] = median(samples[side][1:]).Seconds() * 1000
	}
	return medians, nil
}

// forATurn repeats a call, at least once, until a turn is over.
func (b *bench) forATurn(call func() (time.Duration, error)) ([]time.Duration, error) {
	var samples []time.Duration
	for began := time.Now(); len(samples) == 0 || time.Since(began) < b.turn; {
		sample, err := call()
		if err != nil {
			return nil, err
		}
		samples = append(samples, sample)
	}
	return samples, nil
}

func median(samples []time.Duration) time.Duration {
	if len(samples) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
