package judge

import (
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

func (j *judge) checkSpacing() {
	if !j.spacingIsKnown() {
		return
	}
	for p, run := range j.runs {
		sameText := j.Base.Raw(run.Base) == j.Candidate.Raw(run.Candidate)
		for a := run.Base.Lo + 1; a < run.Base.Hi; a++ {
			if b := j.Base.Across(a); sameText && !j.Base.StartsLine(a) {
				a = max(a, j.Base.LineOf(a).Tokens.Hi-1)
			} else if j.spacedOtherwise(a, b) {
				j.found(p, Finding{Pair: tokens(a-1, b-1).Join(tokens(a, b)), Class: api.Cosmetic})
			}
		}
	}
}

// spacedOtherwise reports whether the author changed the white space before a token.
func (j *judge) spacedOtherwise(a, b int) bool {
	base, candidate := j.Base, j.Candidate
	spaceA, spaceB, lineA, lineB := base.SpaceBefore(a), candidate.SpaceBefore(b), base.LineOf(a), candidate.LineOf(b)
	breaks := "\n\t" // what formats turn into each other
	if j.sameFormat() {
		breaks = "\n"
	}
	// What was taken out of a line leaves its spaces behind.
	intact := func(l *tokenize.Line) bool { return len(l.Text) >= len(l.Line.Text) }
	prose := func(l *tokenize.Line) bool { return !l.InTable() && len(l.Blanks) == 0 }
	switch {
	case !strings.ContainsAny(spaceA, breaks) && !strings.ContainsAny(spaceB, breaks):
		return spaceA != spaceB && intact(lineA) && intact(lineB)
	case !j.spacingIsAuthors() || !prose(lineA) || !prose(lineB):
		return false
	case base.StartsLine(a) && candidate.StartsLine(b):
		if breakBefore(base, a) == breakBefore(candidate, b) {
			return false
		}
		cl := base.ClauseHolding(a)
		return cl == nil || cl.Heading.Hi != a
	}
	return spaceA != spaceB
}

// typedBreak is the white space that the author put at a line break.
type typedBreak struct {
	trailing, indent string
	lines            int
}

func breakBefore(s *align.Side, at int) typedBreak {
	next := s.LineOf(at)
	previous := &s.Lines[max(0, next.Index-1)]
	if previous.SourceEnd > next.SourceStart {
		return typedBreak{}
	}
	source := s.Doc.Source
	before, own := source[previous.SourceStart:previous.SourceEnd], source[next.SourceStart:next.SourceEnd]
	between := source[previous.SourceEnd:next.SourceStart]
	if strings.TrimSpace(between) != "" {
		between = "\n\n" // markup, such as a heading's underline
	}
	return typedBreak{before[len(strings.TrimRight(before, " \t")):], own[:len(own)-len(strings.TrimLeft(own, " \t"))], strings.Count(between, "\n")}
}
