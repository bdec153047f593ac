package tokenize

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// The ways of finding clauses, as the report names them.
const (
	tierH2        = "h2"
	tierStyles    = "heading-style"
	tierBold      = "bold-prefix"
	tierNumbered  = "numbered"
	tierType      = "type"
	tierCapitals  = "all-caps"
	tierSynthetic = "synthetic"
)

// Heading starts a clause. Its span is the tokens of its title, which may be none.
type Heading struct {
	Span
	Line *Line
}

// findClauses outlines the body by the first way that finds any clause.
func (s *Stream) findClauses() {
	type way struct {
		tier  string
		opens func(*Line) bool
	}
	ways := []way{{tierH2, func(l *Line) bool { return l.Heading == 2 }}, {tierBold, isBoldNumbered}}
	if !s.Doc.Traits.Typed {
		ways = []way{{tierStyles, s.styledHeadings()}}
	}
	titled := slices.ContainsFunc(s.Units, func(u *Unit) bool {
		return u.Rank > notation.Attachment && u.Rank <= notation.Titled && u.Root().Rank != notation.Attachment
	})
	ways = append(ways,
		way{tierNumbered, func(l *Line) bool { return isNumberedHeading(l) || !titled && isNumberedParagraph(l) }},
		way{tierNumbered, isNumberedParagraph})
	if !s.Doc.Traits.Typed {
		ways = append(ways, way{tierType, isBoldTitle})
	}
	ways = append(ways, way{tierCapitals, isCapitalsTitle})

	for _, w := range ways {
		for l := range s.allLines {
			if l.InBody() && w.opens(l) && s.mayOpenClause(l, w.tier) {
				s.Headings = append(s.Headings, s.headingAt(l, w.tier))
			}
		}
		// One number alone, as on an exhibit, is no outline of a document that does not declare it.
		if s.Tier = w.tier; len(s.Headings) > 1 || len(s.Headings) == 1 && s.Doc.Traits.Typed {
			return
		}
		s.Headings = nil
	}
	s.Tier = tierSynthetic
}

func (s *Stream) mayOpenClause(l *Line, tier string) bool {
	if n := len(s.Headings); n > 0 && (l.Tokens.Lo < s.Headings[n-1].Hi || l.Tokens.Lo == s.Headings[n-1].Lo) {
		return false
	}
	switch {
	case l.Tokens.Empty() && l.Unit == nil, l.InTable() && l.Heading == 0 && l.Unit == nil:
		return false
	case s.Doc.Traits.Typed:
		return tier != tierCapitals || !l.Continues || strings.ContainsFunc(s.wordingBefore(l), unicode.IsLower)
	case tier == tierType || tier == tierCapitals:
		return !l.Continues && s.StartsParagraph(l.Tokens.Hi)
	}
	return !l.Continues || l.Unit != nil
}

func (s *Stream) wordingBefore(l *Line) string {
	if l.Tokens.Lo == 0 {
		return ""
	}
	return s.LineOf(l.Tokens.Lo - 1).Text
}

// styledHeadings takes the highest level of heading that is used more than once.
// It takes none where the numbers show clauses that those headings only group.
func (s *Stream) styledHeadings() func(*Line) bool {
	var uses, numbered [10]int
	clauses := 0
	for l := range s.allLines {
		if !l.InBody() || l.Continues && l.Unit == nil {
			continue
		}
		level := min(l.Heading, len(uses)-1)
		if uses[level]++; isNumberedHeading(l) {
			clauses++
			numbered[level]++
		}
	}
	level := 1 + slices.IndexFunc(uses[1:], func(n int) bool { return n > 1 })
	if level > 0 && numbered[level] == 0 && clauses > uses[level] {
		level = 0
	}
	return func(l *Line) bool {
		return level > 0 && (l.Heading == level || l.Heading > 0 && l.Heading < level && len(s.Headings) > 0)
	}
}

func isBoldNumbered(l *Line) bool {
	if l.Label != "" || !l.isBoldFrom(0) {
		return false
	}
	found, _, _ := l.firstLabel()
	return found.Numbered() && found.Keyword == "" && found.Readings[0].Numerals == notation.Decimal && found.Punctuation != notation.Brackets
}

func isNumberedHeading(l *Line) bool {
	return l.Unit != nil && l.Unit.Numbered() && l.Unit.Rank <= notation.Titled
}

func isNumberedParagraph(l *Line) bool {
	u := l.Unit
	if u == nil || !u.Numbered() || !u.Fits {
		return false
	}
	isListItem := u.Punctuation == notation.Brackets || u.Reading.Numerals == notation.LowerLetters || u.Lower
	// The parties or recitals before the first clause are often "(1)" or "(A)".
	isOutermost := u.Parent == nil || u.Parent.Punctuation == notation.Brackets && u.Parent.Parent == nil
	return isOutermost && !isListItem
}

func isBoldTitle(l *Line) bool {
	return wording.LooksLikeTitle(l.Wording()) && l.isBoldFrom(l.Skip)
}

func isCapitalsTitle(l *Line) bool {
	const fewestLetters = 4
	text := l.Wording()
	return len(text) < 100 && wording.IsCapitals(text) && utf8.RuneCountInString(wording.Squeeze(text)) >= fewestLetters && !strings.HasSuffix(text, ",")
}

// headingAt finds where the heading ends that starts at a line.
func (s *Stream) headingAt(l *Line, tier string) Heading {
	h := Heading{l.Tokens, l}
	if l.Tokens.Empty() && l.Tokens.Lo < s.Body.Hi {
		// "ARTICLE IV" may have its title on the next line.
		if next := s.LineOf(l.Tokens.Lo); next.Unit == nil && wording.LooksLikeTitle(next.Wording()) && tier != tierH2 && tier != tierCapitals {
			h.Span = next.Tokens
		}
		return h
	}
	wholeLine := tier == tierH2 || tier == tierBold || tier == tierCapitals || l.Unit == nil || l.Unit.Title
	if wholeLine && (len(l.Text) < 200 || s.Doc.Traits.Typed) {
		for !s.Doc.Traits.Typed && !s.StartsParagraph(h.Hi) && s.LineOf(h.Hi).sharesTypeWith(l) {
			h.Hi = s.LineOf(h.Hi).Tokens.Hi
		}
		return h
	}
	h.Hi = s.TokenAt(l, l.runInTitleEnd(l.Skip))
	return h
}

func (l *Line) sharesTypeWith(heading *Line) bool {
	return heading.Heading > 0 && l.Heading == heading.Heading ||
		l.isBoldFrom(0) && heading.isBoldFrom(heading.Skip)
}

// runInTitleEnd says where a title that opens a paragraph ends, as in "Term. This Agreement…". It is start if there is none.
func (l *Line) runInTitleEnd(start int) int {
	text := l.Text[start:]
	if end := l.markedUntil(start, document.Emphasis); end > start && wording.LooksLikeTitle(strings.Trim(l.Text[start:end], " \t.:")) {
		return end + len(l.Text[end:]) - len(strings.TrimLeft(l.Text[end:], ".:"))
	}
	text = text[:min(len(text), 100)]
	if stop := strings.IndexAny(text, ".:"); stop > 0 && !wording.IsAlphanumeric(wording.FirstRune(text[stop+1:])) && wording.LooksLikeTitle(strings.TrimSpace(text[:stop+1])) {
		return start + stop + 1
	}
	return start
}

// Trust says how well a side's own outline is known, from 0 for a document without headings.
func (s *Stream) Trust() int {
	switch {
	case s.Tier == tierSynthetic:
		return 0
	case s.Tier == tierType || s.Tier == tierCapitals:
		return 1
	case s.Doc.Traits.LaidOut:
		return 2
	case s.Tier == tierNumbered:
		return 3
	}
	return 4
}
