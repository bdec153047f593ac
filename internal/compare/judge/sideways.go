package judge

import (
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

// checkSideways finds, among columns of any kind, a line that one side starts under an earlier one and the other a column away from it:
//
//	Supplier       Customer        Supplier       Customer
//	Pays the duty              →                  Pays the duty
//
// Tracing cannot see that, since a reader may step sideways on the way down.
func (j *judge) checkSideways() {
	const reach = 8 // lines after a row that it still heads
	s := j.declared()
	if s.Doc.Traits.Typed || s.Other.Doc.Traits.Typed {
		return
	}
	// above is the last line that both sides have in its place.
	var above *tokenize.Line
	lastRow := -reach - 1
	for i := range s.Lines {
		l := &s.Lines[i]
		if !l.InBody() || l.Tokens.Empty() {
			continue
		}
		if len(tabbedParts(s, l)) > 1 || i > 0 && l.SharesRow(&s.Lines[i-1]) {
			lastRow = i
		} else if l.Heading > 0 {
			lastRow = -reach - 1
		}
		underRow := i-lastRow <= reach
		if !underRow && j.spacingIsKnown() || !j.isJudgedAt(s, l.Tokens.Lo) || !s.Other.StartsLine(s.Across(l.Tokens.Lo)) || !hasPlainStart(s, l) || !hasPlainStart(s.Other, partnerLine(s, l)) {
			continue
		}
		if above != nil && i-above.Index <= reach && hasCrossed(s, above, l) && (underRow || amongColumns(s, above, l)) {
			j.foundLineMoved(s, l.Tokens.Lo)
		} else if l.Align == 0 && partnerLine(s, l).Align == 0 {
			above = l
		}
	}
}

// hasPlainStart reports whether it can be told where across the page a line starts.
func hasPlainStart(s *align.Side, l *tokenize.Line) bool {
	switch {
	case !l.InBody():
		return false
	case l.Page > 0:
		return l.Levels == nil && !isAgainstGraphic(s, l)
	case l.RightToLeft || l.Cell.RightToLeft || l.Cell.Floats && l.Cell.Across == 0 || l.Cell.Across != 0 && hasColumns(s, l.Section) || l.Cell.Outer != nil || l.Cell.Columns.Left > 0:
		return false
	}
	return l.Align == 0 || l.Align == 1 && !l.InTable() && !l.Tabbed && l.FarIndent == 0 && !hasColumns(s, l.Section)
}

// In points: how far apart two lines of one column start at most, and two of different columns at least.
const sameColumn, columnAway = 40, 150

// keepsItsEdge spares most lines the measuring.
func keepsItsEdge(above, l *tokenize.Line) bool {
	edge := func(l *tokenize.Line) float32 { return l.Box.Left + l.Indent - l.Hanging + l.Cell.Across }
	return abs(edge(l)-edge(above)) < columnAway-sameColumn && l.Align == 0 && !l.Tabbed && !above.Tabbed && !isPushedIn(l) && !isPushedIn(above)
}

func hasCrossed(s *align.Side, above, l *tokenize.Line) bool {
	if keepsItsEdge(above, l) && keepsItsEdge(partnerLine(s, above), partnerLine(s, l)) {
		return false
	}
	own, theirs := stepsAcross(s, above, l), stepsAcross(s.Other, partnerLine(s, above), partnerLine(s, l))
	return own != nil && theirs != nil && (slices.Max(own) < sameColumn && slices.Min(theirs) > columnAway || slices.Max(theirs) < sameColumn && slices.Min(own) > columnAway)
}

// stepsAcross says how far to one side of an earlier line a line starts, by each metric. It is nil where a new column or page may come between them.
func stepsAcross(s *align.Side, above, l *tokenize.Line) []float32 {
	if l.Page > 0 {
		for i := above.Index; i < l.Index; i++ {
			if a, b := &s.Lines[i], &s.Lines[i+1]; a.InBody() && b.InBody() && !a.InTable() && b.Box.Bottom <= a.Box.Top {
				return nil
			}
		}
		from, _ := placeOnPage(s, tokenize.Only(above.Tokens.Lo))
		to, _ := placeOnPage(s, tokenize.Only(l.Tokens.Lo))
		if l.Page != above.Page || l.Box.Top < above.Box.Bottom-above.Size/2 {
			return nil
		}
		return []float32{abs(to.Left - from.Left)}
	}
	if l.Section != above.Section && (hasColumns(s, l.Section) || hasColumns(s, above.Section)) {
		return nil
	}
	var steps []float32
	for _, m := range typeMetrics {
		from, _ := m.place(s, tokenize.Only(above.Tokens.Lo))
		to, _ := m.place(s, tokenize.Only(l.Tokens.Lo))
		if max(from.Right, to.Right) > usualLine && (isPushedIn(l) || opensWithBlank(s, l) || opensWithBlank(s, above)) {
			return nil // its words may wrap after its tabs or a blank
		}
		steps = append(steps, abs(to.Left+l.Cell.Across-from.Left-above.Cell.Across))
	}
	return steps
}

func opensWithBlank(s *align.Side, l *tokenize.Line) bool {
	before, _ := blanksBeside(s, l)
	return before
}

// amongColumns reports whether a page has other lines of the body beside one of two lines.
func amongColumns(s *align.Side, a, b *tokenize.Line) bool {
	return hasLineBeside(s, a) || hasLineBeside(s, b) || hasLineBeside(s.Other, partnerLine(s, a)) || hasLineBeside(s.Other, partnerLine(s, b))
}

func hasLineBeside(s *align.Side, l *tokenize.Line) bool {
	const reach = 100
	return l.Page > 0 && slices.ContainsFunc(s.Lines[max(0, l.Index-reach):min(len(s.Lines), l.Index+reach)], func(other tokenize.Line) bool {
		d := between(l.Box, other.Box)
		return other.InBody() && other.Page == l.Page && d.across != 0 && d.down == 0
	})
}
