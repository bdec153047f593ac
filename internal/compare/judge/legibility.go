package judge

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// checkSlightText asks for a look at words that are hard to make out on one side, and plain to read on the other.
func (j *judge) checkSlightText() {
	j.checkRowHeights()
	j.checkFaintText()
	for _, s := range j.Sides() {
		if s.Marks&document.Slight == 0 {
			continue
		}
		for at := 0; at < len(s.Tokens); at++ {
			if !s.Marked(at, document.Slight) || !j.isSlighter(s, at) {
				continue
			}
			words := tokenize.Only(at)
			for words.Hi < len(s.Tokens) && s.Marked(words.Hi, document.Slight) && j.isSlighter(s, words.Hi) {
				words.Hi++
			}
			j.doubtWords(s, words, fmt.Sprintf("text is too small, narrow or crowded to be sure that a reader sees it, and is not so in the %s", s.Other.Name()))
			at = words.Hi
		}
	}
}

// isSlighter leaves out a token that the other side lacks, which is an edit or was set aside.
func (j *judge) isSlighter(s *align.Side, at int) bool {
	theirs := tokenize.Only(s.Across(at))
	if !s.Matched(at) {
		gap := s.GapOf(at)
		if theirs = gap.On(s.Other); theirs.Empty() || j.isSubstantive(gap.Pair) {
			return false
		}
	}
	if s.Other.Doc.Traits.LaidOut && len(s.Word(at)) == 1 && s.Marked(max(at-1, 0), document.Slight) {
		theirs.Lo = max(theirs.Lo-1, 0) // On a page, one letter by itself cannot be crowded.
	}
	return !theirs.Any(func(at int) bool { return s.Other.Marked(at, document.Small) || s.Other.LineOf(at).Drawn })
}

// checkFaintText asks for a look at a paragraph that only a drawing behind it could show, where the other side has it on plain paper.
func (j *judge) checkFaintText() {
	for _, s := range j.Sides() {
		for i := range s.Doc.Lines {
			l := &s.Lines[i]
			if l.Faint && !l.Tokens.Empty() && s.Matched(l.Tokens.Lo) && isOnPlainPaper(s.Other, s.Across(l.Tokens.Lo)) {
				j.doubtWords(s, l.Tokens, fmt.Sprintf("text has the colour of the paper, and is not so in the %s", s.Other.Name()))
			}
		}
	}
}

func isOnPlainPaper(s *align.Side, at int) bool {
	l := s.LineOf(at)
	if l.Page == 0 {
		return !l.Faint
	}
	return !s.Marked(at, document.Grounds) && !slices.ContainsFunc(s.Doc.Graphics, func(g document.Graphic) bool { return g.Page == l.Page && g.Box.Meets(l.Box) })
}

// doubtWords reports some of a side's words as unverified, and quotes them after the reason.
func (j *judge) doubtWords(s *align.Side, words tokenize.Span, reason string) {
	if j.passesOver(s.Pair(words, tokenize.At(s.PlaceAcross(words.Lo)))) {
		return
	}
	text := strings.Join(strings.Fields(s.Raw(words)), " ")
	u := document.Unverified{Page: s.LineOf(words.Lo).Page, Digest: text, Reason: fmt.Sprintf("%s: %q", reason, wording.Shorten(text, 80))}
	if sources := s.Sources(words); len(sources) > 0 {
		first := sources[0]
		u.Place = &document.Place{Line: first.Line, Offset: first.Start}
		if origins := s.Doc.Lines[first.Line].Origins(first.Start, first.End); len(origins) > 0 {
			u.Box = origins[0].Box.Union(origins[len(origins)-1].Box)
		}
	}
	j.foundUnverified(s, u)
}

// checkRowHeights asks for a look at words that wrap in a row or box to which the candidate gives a fixed height, or a lower one.
func (j *judge) checkRowHeights() {
	s := j.Candidate
	for i := 0; i < len(s.Lines) && j.sameFormat(); i++ {
		l := &s.Lines[i]
		if l.Confined == 0 || l.Cell.Width == 0 || l.Tokens.Empty() || !j.isJudgedAt(s, l.Tokens.Lo) {
			continue
		}
		const leading = 1.2
		rows := float32(math.Ceil(float64(typeMetrics[0].reach(s, l.Line, len(l.Line.Text)) / l.Cell.Width)))
		if was := partnerLine(s, l).Confined; (was == 0 || was > l.Confined) && rows*leading*cmp.Or(l.Size, usualSize) > l.Confined && rows > 1 {
			j.doubtWords(s, l.Tokens, "a row has been given a fixed height, which may cut off its words")
		}
	}
}

// checkExponents finds a letter or a sign that is raised on one side only, as the n of (1+r)ⁿ. Figures are spelled out as raised.
func (j *judge) checkExponents() {
	for _, s := range j.Sides() {
		if traits := s.Doc.Traits; !traits.Styled && !traits.LaidOut {
			return
		}
	}
	for p, run := range j.unlikeRuns {
		for a, b := run.Base.Lo, run.Candidate.Lo; a < run.Base.Hi; a, b = a+1, b+1 {
			if (j.Base.Tokens[a].Marks^j.Candidate.Tokens[b].Marks)&document.Raised == 0 || !mayBeExponent(j.Base, a) || !mayBeExponent(j.Candidate, b) || j.inDoubtedEquation(a, b) {
				continue
			}
			if stepsDown(j.Base, a) && stepsDown(j.Candidate, b) {
				continue
			}
			note := "no longer raised"
			if j.Candidate.Marked(b, document.Raised) {
				note = "now raised"
			}
			j.found(p, Finding{Pair: tokens(a, b), Kind: api.KindEmphasis, Note: note})
		}
	}
}

// stepsDown reports whether a word goes on lower than it starts. A page may have a subscript on the line, and its letter above that.
func stepsDown(s *align.Side, at int) bool {
	if s.Marked(at, document.Raised) {
		return s.Doc.Traits.LaidOut && s.StartsMarked(at, document.Raised) && !s.IsAllMarked(at, document.Raised)
	}
	return s.Marked(at, document.Lowered) && !s.StartsMarked(at, document.Lowered)
}

// mayBeExponent holds for a letter or an operator that hangs on what is before it, and for a variable with its power, such as "xn".
func mayBeExponent(s *align.Side, at int) bool {
	word := s.Word(at)
	isPower := len(word) == 2 && !wording.IsDigit(word[0]) && strings.Contains("ijkmnxy", word[1:]) && !s.StartsMarked(at, document.Raised)
	if isPower || s.LineOf(at).Equation && wording.HasWords(word) && !wording.IsNumber(word) {
		return true
	}
	isTerm := len(word) == 1 && wording.HasWords(word) && !wording.IsDigit(word[0]) || s.IsOneOf(at, "+-−")
	return isTerm && s.SpaceBefore(at) == "" && !s.IsOneOf(at-1, ".,;:")
}
