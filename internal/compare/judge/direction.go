package judge

import (
	"slices"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// setter is something that sets words side by side, so that they change places with its direction.
type setter struct {
	name string
	// at gives which one holds a line, or -1, and whether that runs from right to left.
	at func(s *align.Side, l *tokenize.Line) (id int, rightToLeft bool)
}

var setters = []setter{
	{"table's columns", func(_ *align.Side, l *tokenize.Line) (int, bool) { return l.Cell.Table - 1, l.Cell.RightToLeft }},
	{"page's columns", func(s *align.Side, l *tokenize.Line) (int, bool) {
		if !hasColumns(s, l.Section) {
			return -1, false
		}
		return l.Section, s.Doc.Sections[l.Section].RightToLeft
	}},
	{"line's tabs", func(s *align.Side, l *tokenize.Line) (int, bool) {
		if !l.Tabbed && !s.Lines[max(0, l.Index-1)].Tabbed {
			return -1, false
		}
		return l.Index, l.RightToLeft
	}},
}

// checkDirection finds figures and columns that are shown in the other order, since a Word file sets them from right to left.
func (j *judge) checkDirection() {
	if !hasRightToLeft(j.Base) && !hasRightToLeft(j.Candidate) {
		return
	}
	if !j.sameFormat() {
		j.checkTabOrder()
		return
	}
	turned := map[[2]int]bool{}
	for p, run := range j.runs {
		for a, b := run.Base.Lo, run.Candidate.Lo; a < run.Base.Hi; a, b = a+1, b+1 {
			own, theirs := j.Base.LineOf(a), j.Candidate.LineOf(b)
			for kind, set := range setters {
				id, was := set.at(j.Base, own)
				if other, is := set.at(j.Candidate, theirs); min(id, other) >= 0 && was != is && !turned[[2]int{kind, id}] {
					turned[[2]int{kind, id}] = true
					j.found(p, Finding{Pair: tokens(a, b), Kind: api.KindMoved, Note: "the " + set.name + " now run " + writingDirection(is)})
				}
			}
			inRun := j.Candidate.Marked(b, document.RightToLeft)
			if byRun := j.Base.Marked(a, document.RightToLeft) != inRun; (byRun || own.RightToLeft != theirs.RightToLeft) && a+1 < run.Base.Hi && a > run.Base.Lo && partsFigures(j.Base, a) {
				j.found(p, Finding{Pair: tokens(a-1, b-1).Join(tokens(a+1, b+1)), Kind: api.KindMoved, Note: "now runs " + writingDirection(byRun && inRun || !byRun && theirs.RightToLeft)})
			}
		}
	}
}

// checkTabOrder finds tabbed parts of a line that a page has side by side against their paragraph's direction.
func (j *judge) checkTabOrder() {
	s := j.declared()
	for i := 0; i < len(s.Lines) && s.Other.Doc.Traits.LaidOut; i++ {
		parts := tabbedParts(s, &s.Lines[i])
		for k := 1; k < len(parts) && allFace(s, parts[k-1:k+1]) && j.isJudgedAt(s, parts[k].Lo); k++ {
			a, b := facing(s, parts[k-1]), facing(s, parts[k])
			from, _ := placeOnPage(s.Other, tokenize.Only(a.Hi-1))
			to, _ := placeOnPage(s.Other, tokenize.Only(b.Lo))
			if areLevel(s.Other.LineOf(a.Hi-1), s.Other.LineOf(b.Lo)) && (to.Left < from.Left) != s.Lines[i].RightToLeft {
				j.foundMoved(s.PassageOf(parts[k].Lo), s.Pair(parts[k], b))
			}
		}
	}
}

func hasRightToLeft(s *align.Side) bool {
	for i := range s.Doc.Lines {
		l := &s.Doc.Lines[i]
		if l.RightToLeft || l.Cell.RightToLeft || l.HasMark(document.RightToLeft) {
			return true
		}
	}
	return slices.ContainsFunc(s.Doc.Sections, func(sec document.Section) bool { return sec.RightToLeft })
}

// partsFigures reports whether a token is a sign with spaces between two numbers, which change places with the direction of writing.
func partsFigures(s *align.Side, at int) bool {
	isNumber := func(at int) bool { return wording.IsDigit(s.Word(at)[0]) }
	return !wording.HasWords(s.Word(at)) && isNumber(at-1) && isNumber(at+1) && !s.StartsLine(at) && !s.StartsLine(at+1) &&
		(s.SpaceBefore(at)+s.SpaceBefore(at+1) != "" || !s.IsOneOf(at, "-+/:"))
}

func writingDirection(rightToLeft bool) string {
	if rightToLeft {
		return "from right to left"
	}
	return "from left to right"
}
