package judge

import (
	"fmt"
	"slices"
	"strings"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

// longestName bounds the words by which a note names a place.
const longestName = 40

// placeNamers say where a token stands, in the terms of each rule that finds the same words in another place.
var placeNamers = map[string]func(s *align.Side, at int) string{
	"item_level": hangingPlace, "list_tail": hangingPlace, "plain_list": hangingPlace,
	"other_cell": cellPlace, "cell_span": cellPlace,
}

// noteOnMove tells from where to where some words went, or is "" if the two places cannot be told apart in words.
func (j *judge) noteOnMove(words align.Pair) string {
	name := placeNamers[j.rule]
	if name == nil || words.Base.Empty() || words.Candidate.Empty() || j.count > align.MostEdits {
		return ""
	}
	return fromTo(name(j.Base, words.Base.Lo), name(j.Candidate, words.Candidate.Lo))
}

func fromTo(was, is string) string {
	if was == is || was == "" || is == "" {
		return ""
	}
	return "was " + was + ", now " + is
}

func quoteLine(l *tokenize.Line) string {
	return fmt.Sprintf("“%s”", wording.Shorten(strings.Join(strings.Fields(l.Wording()), " "), longestName))
}

// hangingPlace names the nearest line before that a token's line is indented under, or ranks below.
func hangingPlace(s *align.Side, at int) string {
	const reach = 60
	own := s.LineOf(at)
	if !s.StartsLine(at) {
		return "part of " + quoteLine(own)
	}
	for i := own.Index - 1; i >= max(0, own.Index-reach); i-- {
		switch l := &s.Lines[i]; {
		case l.Flow != own.Flow || l.Tokens.Empty() || l.Continues && l.Unit == nil:
		case l.Heading > 0 && (own.Heading == 0 || l.Heading < own.Heading), own.Heading == 0 && nestingOf(s, own, l) == deeper:
			return "under " + quoteLine(l)
		}
	}
	return "at the margin"
}

// cellPlace names the rows and columns that a token's cell covers by their first cells.
func cellPlace(s *align.Side, at int) string {
	const reach, most = 2000, 3
	own := s.LineOf(at)
	if !own.InTable() {
		return ""
	}
	var rows, columns []string
	headRow, lastRow := -1, -1
	for i := max(0, own.Index-reach); i < min(len(s.Lines), own.Index+reach); i++ {
		l := &s.Lines[i]
		if l.Cell.Table != own.Cell.Table || l.Tokens.Empty() {
			continue
		}
		if headRow < 0 {
			headRow = l.Cell.Row
		}
		opensCell := i == 0 || s.Lines[i-1].Cell != l.Cell
		if l.Cell.Row == headRow && l.Cell != own.Cell && opensCell && !areApart(s, l.Cell.Columns, own.Cell.Columns) {
			columns = append(columns, quoteLine(l))
		}
		if l.Cell.Row != lastRow && l.Cell != own.Cell && l.Cell.Row >= own.Cell.Row && l.Cell.Row <= own.Cell.Row+own.Cell.RowsBelow {
			rows = append(rows, quoteLine(l))
		}
		lastRow = l.Cell.Row
	}
	named := func(word string, names []string) string {
		if len(names) == 0 {
			return ""
		}
		return word + strings.Join(names[:min(len(names), most)], " and ")
	}
	return strings.Join(slices.DeleteFunc([]string{named("beside ", rows), named("under ", columns)}, func(part string) bool { return part == "" }), " ")
}
