package judge

import (
	"strings"
	"unicode"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

// checkPlainLists goes through the paragraphs without labels that follow a lead-in. One may not be
// indented into that list or out of it, and two short ones may not become one: "Oil", "Filters".
func (j *judge) checkPlainLists() {
	const most = 40
	for _, s := range j.Sides() {
		for lead, first := 0, entryEnd(s, 0); first < s.Body.Hi; lead, first = first, entryEnd(s, first) {
			if !leadsIn(s, lead, first) || !s.Matched(lead) {
				continue
			}
			for n, before, at := 0, first, entryEnd(s, first); n < most && at < s.Body.Hi; n, before, at = n+1, at, entryEnd(s, at) {
				if !j.isPlainParagraph(s, before) || !j.isPlainParagraph(s, at) || !j.checkPlainItem(s, lead, before, at) {
					break
				}
			}
		}
	}
}

// entryEnd gives the end of a token's paragraph, or in a Word file the line break before that.
func entryEnd(s *align.Side, at int) int {
	if at < len(s.Tokens) && !s.Doc.Traits.LaidOut && !s.Doc.Traits.Typed {
		return max(at+1, s.LineOf(at).Tokens.Hi)
	}
	return s.ParagraphEnd(at)
}

// leadsIn reports whether a paragraph ends in a colon, heads a row of short lines, or goes on with its sentence in an indented one.
func leadsIn(s *align.Side, lead, next int) bool {
	if after := entryEnd(s, next); isEntry(s, lead) && isEntry(s, next) && s.LineOf(lead).Align == 0 && after < s.Body.Hi && entryEnd(s, after) < s.Body.Hi && isEntry(s, entryEnd(s, after)) {
		return true
	}
	return s.IsOneOf(next-1, ":：") || unicode.IsLower(wording.FirstRune(s.Word(next))) && !s.IsOneOf(next-1, ".;") && s.StartsParagraph(next) &&
		s.Matched(next) && s.Other.StartsParagraph(s.Across(next)) && nestingOf(s, s.LineOf(next), s.LineOf(lead)) == deeper
}

func (j *judge) isPlainParagraph(s *align.Side, at int) bool {
	l := s.LineOf(at)
	return l.Unit == nil && l.Heading == 0 && !l.InTable() && j.isJudgedAt(s, at) && !s.Other.LineOf(s.Across(at)).InTable()
}

// checkPlainItem takes the starts of the lead-in and of two paragraphs in a row, and reports whether the list may go on.
func (j *judge) checkPlainItem(s *align.Side, lead, before, at int) bool {
	other, theirs := s.Other, s.Across(at)
	areEntries := isEntry(s, before) && isEntry(s, at)
	if !other.StartsLine(theirs) {
		// A text file may break a line that another format runs on.
		if areEntries && s.Doc.Traits.Typed == other.Doc.Traits.Typed && s.Across(at-1) == theirs-1 && other.SpaceBefore(theirs) == " " && (!s.Doc.Traits.LaidOut || endsEarly(s, s.LineOf(at))) {
			j.foundLineMoved(s, at)
		}
		return areEntries
	}
	under := func(at int) (own, theirs nesting) {
		return nestingOf(s, s.LineOf(at), s.LineOf(lead)), nestingOf(other, other.LineOf(s.Across(at)), other.LineOf(s.Across(lead)))
	}
	if was, is := under(before); was != deeper || is != deeper || !other.StartsParagraph(s.Across(lead)) {
		return areEntries
	}
	own, there := under(at)
	if own == deeper && differ(own, there) && other.LineOf(theirs).Unit == nil && other.StartsParagraph(theirs) {
		j.foundLineMoved(s, at)
	}
	return true
}

// isEntry reports whether a paragraph is a few words with no sign or blank that would keep them apart from the next.
func isEntry(s *align.Side, at int) bool {
	const longest = 5
	words := tokenize.Between(at, entryEnd(s, at))
	return words.Len() <= longest && len(s.LineOf(at).Blanks) == 0 && !words.Any(func(at int) bool { return !wording.HasWords(s.Word(at)) })
}

// checkParagraphBreaks finds those that only one of two Word files has. Text files have theirs as white space.
func (j *judge) checkParagraphBreaks() {
	if !j.sameFormat() || j.spacingIsAuthors() {
		return
	}
	for p, run := range j.unlikeRuns {
		for a, b := run.Base.Lo+1, run.Candidate.Lo+1; a < run.Base.Hi; a, b = a+1, b+1 {
			if j.Base.StartsParagraph(a) && !j.Candidate.StartsLine(b) || j.Candidate.StartsParagraph(b) && !j.Base.StartsLine(a) {
				if j.Base.LineOf(a).Unit == nil && j.Candidate.LineOf(b).Unit == nil && !strings.Contains(j.Base.SpaceBefore(a)+j.Candidate.SpaceBefore(b), "\t") {
					j.found(p, Finding{Pair: tokens(a-1, b-1).Join(tokens(a, b)), Class: api.Cosmetic})
				}
			}
		}
	}
}
