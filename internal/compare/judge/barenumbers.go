package judge

import (
	"fmt"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

// checkBareNumbers asks for a look at a number that stays while the unit that had it is renumbered, if it may be a reference.
// "Subject to 4.1" may be one in any language. A plain 4 may where it counts nothing, or the words that would announce it are not known.
func (j *judge) checkBareNumbers() {
	if !j.numberingChanged() {
		return
	}
	s := j.Base
	base, candidate, keywordsAreKnown := newDirectory(s), newDirectory(s.Other), knowsKeywords(s)
	for at := 0; at < len(s.Tokens); at++ {
		if ref, ok := s.ReferenceAt(at); ok {
			at = ref.Hi - 1
			continue
		}
		ref, ok := s.BareNumberAt(at)
		if !ok || !j.isJudgedAt(s, at) {
			continue
		}
		at = ref.Hi - 1
		isHeaded := isHeadedByKeyword(s, s.LineOf(ref.Lo))
		countsNothing := ref.At < ref.Lo || ref.Targets[0].Relative || isHeaded // "No. 3", "#3", "(C)"
		for _, t := range ref.Targets {
			kept := facing(s, t.Span)
			if kept.Empty() || keywordsAreKnown && len(t.Path) == 1 && !countsNothing || isAllOfLine(s, t.Span) && !isHeaded {
				continue
			}
			t.Relative = false // "(C)" is sought among the clauses
			was, _ := base.resolve(ref, t)
			is, _ := candidate.resolve(tokenize.Reference{At: kept.Lo}, t)
			if was != nil && s.KeepsNumber(was) && j.leftBehind(base, was, is) {
				j.doubtWords(s.Other, kept, fmt.Sprintf("a number may refer to what was %s and is now %s", was.FullLabel(), s.UnitPartner(was).FullLabel()))
			}
		}
	}
}

// isHeadedByKeyword reports whether a cell's column or row opens with a word such as "Clause".
func isHeadedByKeyword(s *align.Side, own *tokenize.Line) bool {
	const reach = 2000
	var inColumn, inRow *tokenize.Line
	for i := own.Index - 1; i >= max(0, own.Index-reach) && own.InTable() && s.Lines[i].Cell.Table == own.Cell.Table; i-- {
		if l := &s.Lines[i]; l.SharesRow(own) {
			inRow = l
		} else if l.Cell.Columns == own.Cell.Columns {
			inColumn = l
		}
	}
	return slices.ContainsFunc([]*tokenize.Line{inColumn, inRow}, func(l *tokenize.Line) bool { return l != nil && !l.Tokens.Empty() && s.NamesUnits(l.Tokens.Lo) })
}

// isAllOfLine holds for a figure in a cell of its own.
func isAllOfLine(s *align.Side, words tokenize.Span) bool { return s.LineOf(words.Lo).Tokens == words }

var commonEnglish = keyed(map[string]bool{"the and shall": true})

// knowsKeywords reports whether a document is in a language whose keywords are known, or names its own units with one.
// One in two languages gives each reference in both.
func knowsKeywords(s *align.Side) bool {
	const oneIn = 40
	common := 0
	for at, key := range s.Keys {
		if ref, ok := s.ReferenceAt(at); ok && ref.Keyword != "" && ref.Scope == tokenize.ThisDocument {
			return true
		}
		if commonEnglish[key] || commaLanguages[key] {
			common++
		}
	}
	return common*oneIn > len(s.Keys) || slices.ContainsFunc(s.Units, func(u *tokenize.Unit) bool { return u.Keyword != "" })
}
