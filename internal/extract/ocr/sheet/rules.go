package sheet

import (
	"image"
	"math"
	"slices"
)

// removeRules wipes out long, thin, straight lines, but not the strokes that cross them, and returns them.
// A fax breaks a thin rule up and makes it wander. But so do the feet of letters look, and so a ragged rule must stand clear.
func removeRules(page *image.Gray, r resolution) (rules []image.Rectangle) {
	shortest, thickest := r.pixels(shortestRule), r.pixels(thickestRule)
	for _, slack := range []raggedness{{gap: r.pixels(widestBreak), wander: 1}, {}} {
		upright := direction{page.Pix, page.Stride, 1, image.Pt(page.Rect.Dy(), page.Rect.Dx())}
		level := direction{page.Pix, 1, page.Stride, page.Rect.Max}
		find := func(d direction, runs [][][2]int) []image.Rectangle {
			return slices.DeleteFunc(joinRuns(len(runs), func(y int, yield func(start, end int)) {
				for _, run := range runs[y] {
					yield(run[0], run[1])
				}
			}), func(rule image.Rectangle) bool {
				return rule.Dy() > thickest+slack.wander+rule.Dx()/300 || slack.gap > 0 && !d.standsClear(rule)
			})
		}
		columns, rows := find(upright, longColumns(page, shortest, slack)), find(level, longRows(page, shortest, slack))
		for _, rule := range columns {
			upright.wipe(rule)
			rules = append(rules, image.Rect(rule.Min.Y, rule.Min.X, rule.Max.Y, rule.Max.X))
		}
		for _, rule := range rows {
			level.wipe(rule)
		}
		rules = append(rules, rows...)
	}
	return rules
}

// raggedness is in pixels: the longest break in a rule, and how far it may stray to the side.
type raggedness struct{ gap, wander int }

// longRuns gathers, for each row or column, where its long dark runs start and end.
type longRuns struct {
	found         [][][2]int
	open          [][2]int
	shortest, gap int
}

func newLongRuns(lines, shortest, gap int) *longRuns {
	return &longRuns{make([][][2]int, lines), make([][2]int, lines), shortest, gap}
}

// add takes a line's dark stretches in order.
func (l *longRuns) add(line, start, end int) {
	open := &l.open[line]
	if start > open[1]+l.gap || open[1] == 0 {
		if open[1]-open[0] >= l.shortest {
			l.found[line] = append(l.found[line], *open)
		}
		open[0] = start
	}
	open[1] = end
}

func (l *longRuns) finish() [][][2]int {
	for line := range l.open {
		l.add(line, math.MaxInt32, math.MaxInt32)
	}
	return l.found
}

func longRows(page *image.Gray, shortest int, slack raggedness) [][][2]int {
	runs, darker := newLongRuns(page.Rect.Dy(), shortest, slack.gap), make([]uint8, page.Rect.Dx())
	for y := range page.Rect.Dy() - slack.wander {
		copy(darker, row(page, y))
		below := row(page, y+slack.wander)
		darkRuns(below, ruleLevel, func(start, end int) { copy(darker[start:end], below[start:end]) })
		darkRuns(darker, ruleLevel, func(start, end int) { runs.add(y, start, end) })
	}
	return runs.finish()
}

func longColumns(page *image.Gray, shortest int, slack raggedness) [][][2]int {
	runs := newLongRuns(page.Rect.Dx(), shortest, slack.gap)
	for y := range page.Rect.Dy() {
		darkRuns(row(page, y), ruleLevel, func(start, end int) {
			for x := max(start-slack.wander, 0); x < end; x++ {
				runs.add(x, y, y+1)
			}
		})
	}
	return runs.finish()
}

// direction sees a page so that X runs along a rule and Y across it, by so many bytes of pixels each.
type direction struct {
	pixels        []uint8
	along, across int
	size          image.Point
}

func (d direction) isInk(x, y int) bool {
	return y >= 0 && y < d.size.Y && d.pixels[x*d.along+y*d.across] < inkLevel
}

// standsClear allows for the rules that cross a rule, and for the tails of letters that it underlines.
func (d direction) standsClear(rule image.Rectangle) bool {
	touched := 0
	for x := rule.Min.X; x < rule.Max.X; x++ {
		if d.isInk(x, rule.Min.Y-2) || d.isInk(x, rule.Max.Y+1) {
			touched++
		}
	}
	return 8*touched < rule.Dx()
}

// wipe clears a rule with its fringe, except where ink goes on beyond it.
func (d direction) wipe(rule image.Rectangle) {
	first, last := max(rule.Min.Y-1, 0), min(rule.Max.Y, d.size.Y-1)
	for x := max(rule.Min.X-2, 0); x < min(rule.Max.X+2, d.size.X); x++ {
		if d.isInk(x, first-1) && d.isInk(x, first) || d.isInk(x, last+1) && d.isInk(x, last) {
			continue
		}
		for y := first; y <= last; y++ {
			d.pixels[x*d.along+y*d.across] = 255
		}
	}
}
