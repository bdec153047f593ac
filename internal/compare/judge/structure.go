package judge

import (
	"strings"
	"unicode"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

// checkBlanks finds a line whose words stand before its blank on one side and after it on the other, as when the other party signs.
func (j *judge) checkBlanks() {
	for i := range j.Base.Lines {
		own := &j.Base.Lines[i]
		before, after := blanksBeside(j.Base, own)
		if before == after || own.Tokens.Empty() || j.Base.CountMatched(own.Tokens) < own.Tokens.Len() {
			continue
		}
		at, p := j.Base.Across(own.Tokens.Lo), j.Base.PassageOf(own.Tokens.Lo)
		theirs := j.Candidate.LineOf(at)
		if theirsBefore, theirsAfter := blanksBeside(j.Candidate, theirs); theirsBefore == after && theirsAfter == before && theirs.Tokens == tokenize.Between(at, at+own.Tokens.Len()) && j.isJudged(p) {
			j.foundMoved(p, align.Pair{Base: own.Tokens, Candidate: theirs.Tokens})
		}
	}
}

// blanksBeside reports whether a blank stands before all of a line's words, and after them. Where
// the line is all of its cell, a neighbouring cell that is only a blank counts.
func blanksBeside(s *align.Side, l *tokenize.Line) (before, after bool) {
	if n := len(l.Blanks); n > 0 {
		before, after = !wording.HasWords(l.Text[:l.Blanks[0]]), !wording.HasWords(l.Text[l.Blanks[n-1]:])
	}
	isWholeCell := func(i int) bool {
		return (i == 0 || s.Lines[i-1].Cell != s.Lines[i].Cell) && (i+1 == len(s.Lines) || s.Lines[i+1].Cell != s.Lines[i].Cell)
	}
	isBlankCell := func(i int) bool {
		if i < 0 || i >= len(s.Lines) || !l.SharesRow(&s.Lines[i]) {
			return false
		}
		return isWholeCell(l.Index) && isWholeCell(i) && len(s.Lines[i].Blanks) > 0 && !wording.HasWords(s.Lines[i].Text)
	}
	return before || isBlankCell(l.Index-1), after || isBlankCell(l.Index+1)
}

// checkListTails finds the words that follow a list and qualify all of it, where the other side has them in the last item.
func (j *judge) checkListTails() {
	for _, s := range j.Sides() {
		for i := range s.Lines {
			l := &s.Lines[i]
			at := l.Tokens.Lo
			if s.Doc.Traits.LaidOut || !l.InBody() || l.InTable() || l.Unit != nil || l.Tokens.Empty() || at == 0 {
				continue
			}
			joined := s.StartsParagraph(at) && s.Matched(at) && s.Across(at-1) == s.Across(at)-1 && !s.Other.StartsLine(s.Across(at))
			if !joined || !unicode.IsLower(wording.FirstRune(s.Word(at))) || !s.IsOneOf(at-1, ",;") {
				continue
			}
			if item := s.UnitHolding(at - 1); item != nil && item != s.UnitHolding(at) {
				j.foundMoved(s.PassageOf(at), s.Pair(tokenize.Only(at), tokenize.Only(s.Across(at))))
			}
		}
	}
}

// checkTabColumns finds a word that stands after another number of tabs, in rows that are lined up with tabs.
func (j *judge) checkTabColumns() {
	if !j.sameFormat() {
		return
	}
	for i := 1; i < len(j.Base.Lines); i++ {
		l := &j.Base.Lines[i]
		if len(l.Blanks) > 0 || !strings.Contains(j.Base.Lines[i-1].Wording(), "\t") {
			continue
		}
		for a := l.Tokens.Lo + 1; a < l.Tokens.Hi; a++ {
			b := j.Base.Across(a)
			if b < 1 || j.Base.Across(a-1) != b-1 || len(j.Candidate.LineOf(b).Blanks) > 0 {
				continue
			}
			own, theirs := strings.Count(j.Base.SpaceBefore(a), "\t"), strings.Count(j.Candidate.SpaceBefore(b), "\t")
			if p := j.Base.PassageOf(a); own != theirs && own > 0 && theirs > 0 && j.isJudged(p) {
				j.foundMoved(p, tokens(a, b))
			}
		}
	}
}

// checkFloats finds the notes that are cited elsewhere than they were, and the text boxes that changed places.
func (j *judge) checkFloats() {
	for _, s := range j.Sides() {
		for _, own := range s.Citations {
			if theirs := s.FlowPartner(own.Note); s.CitationPartner(own) == nil && theirs != nil && (theirs.Cited != nil || !theirs.WasInBody()) {
				j.foundAside(s, own.At-1, strings.Join(strings.Fields(s.Raw(own.Note.Span)), " "), api.KindMoved)
			}
		}
	}
	last := map[*align.Section]int{}
	for _, p := range j.Passages {
		if p.Only != nil || p.Kind() != document.TextBox {
			continue
		}
		own, theirs := p.Flows[script.Base], p.Flows[script.Candidate]
		overtaken := j.spacingIsKnown() && theirs.Lines[0].Index < last[p.Section]
		last[p.Section] = max(last[p.Section], theirs.Lines[0].Index)
		if overtaken || !j.Base.FloatsNearby(own.Anchor, theirs.Anchor) {
			j.foundMoved(p, p.Pair)
		}
	}
	j.checkFrames()
}
