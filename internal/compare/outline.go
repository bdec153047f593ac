package compare

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/notation"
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

// clause is a heading and the body up to the next one.
type clause struct {
	span
	// heading is the tokens of its title, which may be none.
	heading span
	// line is where it starts, or -1 for the one clause of a document without headings.
	line int
	// index counts from 1.
	index   int
	partner *clause
	moved   bool
}

// findClauses outlines the body by the first way that finds any clause.
func (s *side) findClauses() {
	type way struct {
		tier  string
		opens func(*line) bool
	}
	ways := []way{{tierH2, func(l *line) bool { return l.Heading == 2 }}, {tierBold, isBoldNumbered}}
	if !s.doc.Traits.Typed {
		ways = []way{{tierStyles, s.styledHeadings()}}
	}
	titled := slices.ContainsFunc(s.units, func(u *unit) bool {
		return u.Rank > notation.Attachment && u.Rank <= notation.Titled && u.root().Rank != notation.Attachment
	})
	ways = append(ways,
		way{tierNumbered, func(l *line) bool { return isNumberedHeading(l) || !titled && isNumberedParagraph(l) }},
		way{tierNumbered, isNumberedParagraph})
	if !s.doc.Traits.Typed {
		ways = append(ways, way{tierType, isBoldTitle})
	}
	ways = append(ways, way{tierCapitals, isCapitalsTitle})

	s.clauses = nil
	for _, w := range ways {
		for i := range s.lines {
			if l := &s.lines[i]; l.inBody() && w.opens(l) && s.mayOpenClause(l, w.tier) {
				s.clauses = append(s.clauses, s.clauseAt(i, w.tier))
			}
		}
		// One number alone, as on an exhibit, is no outline of a document that does not declare it.
		if s.tier = w.tier; len(s.clauses) > 1 || len(s.clauses) == 1 && s.doc.Traits.Typed {
			return
		}
		s.clauses = nil
	}
	s.tier, s.clauses = tierSynthetic, []*clause{{line: -1}}
}

func (s *side) mayOpenClause(l *line, tier string) bool {
	if n := len(s.clauses); n > 0 && (l.tokens.lo < s.clauses[n-1].heading.hi || l.tokens.lo == s.clauses[n-1].lo) {
		return false
	}
	switch {
	case l.tokens.empty() && l.unit == nil, l.inTable() && l.Heading == 0 && l.unit == nil:
		return false
	case s.doc.Traits.Typed:
		return tier != tierCapitals || !l.Continues || strings.ContainsFunc(s.wordingBefore(l), unicode.IsLower)
	case tier == tierType || tier == tierCapitals:
		return !l.Continues && s.startsParagraph(l.tokens.hi)
	}
	return !l.Continues || l.unit != nil
}

func (s *side) wordingBefore(l *line) string {
	if l.tokens.lo == 0 {
		return ""
	}
	return s.lineOf(l.tokens.lo - 1).text
}

// styledHeadings takes the highest level of heading that is used more than once.
// It takes none where the numbers show clauses that those headings only group.
func (s *side) styledHeadings() func(*line) bool {
	var uses, numbered [10]int
	clauses := 0
	for i := range s.lines {
		l := &s.lines[i]
		if !l.inBody() || l.Continues && l.unit == nil {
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
	return func(l *line) bool {
		return level > 0 && (l.Heading == level || l.Heading > 0 && l.Heading < level && len(s.clauses) > 0)
	}
}

func isBoldNumbered(l *line) bool {
	if l.autoLabel != "" || !l.isBoldFrom(0) {
		return false
	}
	found, _, _ := l.firstLabel()
	return found.Numbered() && found.Keyword == "" && found.Readings[0].Numerals == notation.Decimal && found.Punctuation != notation.Brackets
}

func isNumberedHeading(l *line) bool {
	return l.unit != nil && l.unit.Numbered() && l.unit.Rank <= notation.Titled
}

func isNumberedParagraph(l *line) bool {
	u := l.unit
	return u != nil && u.Numbered() && u.Fits && u.Punctuation != notation.Brackets && u.Reading.Numerals != notation.LowerLetters &&
		(u.parent == nil || u.parent.Punctuation == notation.Brackets && u.parent.parent == nil) && !u.Lower
}

func isBoldTitle(l *line) bool {
	return looksLikeTitle(l.wording()) && l.isBoldFrom(l.skip)
}

func isCapitalsTitle(l *line) bool {
	const fewestLetters = 4
	text := l.wording()
	return len(text) < 100 && isCapitals(text) && utf8.RuneCountInString(squeeze(text)) >= fewestLetters && !strings.HasSuffix(text, ",")
}

// clauseAt makes the clause that starts at a line, and finds where its heading ends.
func (s *side) clauseAt(index int, tier string) *clause {
	l := &s.lines[index]
	c := &clause{line: index, span: l.tokens, heading: l.tokens}
	if l.tokens.empty() && l.tokens.lo < s.body.hi {
		// "ARTICLE IV" may have its title on the next line.
		if next := s.lineOf(l.tokens.lo); next.unit == nil && looksLikeTitle(next.wording()) && tier != tierH2 && tier != tierCapitals {
			c.heading = next.tokens
		}
		return c
	}
	wholeLine := tier == tierH2 || tier == tierBold || tier == tierCapitals || l.unit == nil || l.unit.Title
	if wholeLine && (len(l.text) < 200 || s.doc.Traits.Typed) {
		for !s.doc.Traits.Typed && !s.startsParagraph(c.heading.hi) && s.lineOf(c.heading.hi).sharesTypeWith(l) {
			c.heading.hi = s.lineOf(c.heading.hi).tokens.hi
		}
		return c
	}
	c.heading.hi = s.tokenAt(l, l.runInTitleEnd(l.skip))
	return c
}

func (l *line) sharesTypeWith(heading *line) bool {
	return heading.Heading > 0 && l.Heading == heading.Heading ||
		l.isBoldFrom(0) && heading.isBoldFrom(heading.skip)
}

// runInTitleEnd says where a title that opens a paragraph ends, as in "Term. This Agreement…". It is start if there is none.
func (l *line) runInTitleEnd(start int) int {
	text := l.text[start:]
	if end := l.markedUntil(start, document.Emphasis); end > start && looksLikeTitle(strings.Trim(l.text[start:end], " \t.:")) {
		return end + len(l.text[end:]) - len(strings.TrimLeft(l.text[end:], ".:"))
	}
	text = text[:min(len(text), 100)]
	if stop := strings.IndexAny(text, ".:"); stop > 0 && !isAlphanumeric(firstRune(text[stop+1:])) && looksLikeTitle(strings.TrimSpace(text[:stop+1])) {
		return start + stop + 1
	}
	return start
}

// trust says how well a side's own outline is known.
func (s *side) trust() int {
	switch {
	case s.tier == tierSynthetic:
		return 0
	case s.tier == tierType || s.tier == tierCapitals:
		return 1
	case s.doc.Traits.LaidOut:
		return 2
	case s.tier == tierNumbered:
		return 3
	}
	return 4
}

// closeClauses puts the clauses in order, numbers them and ends each where the next starts.
func (s *side) closeClauses() {
	slices.SortStableFunc(s.clauses, func(a, b *clause) int { return a.lo - b.lo })
	end := s.body.hi
	for i, c := range slices.Backward(s.clauses) {
		c.index, c.hi, end = i+1, end, c.lo
		c.heading.hi = min(c.heading.hi, c.hi)
	}
}

// clauseHolding gives the clause of a body token, or nil in the preamble.
func (s *side) clauseHolding(at int) *clause {
	next, _ := slices.BinarySearchFunc(s.clauses, at+1, func(c *clause, at int) int { return c.lo - at })
	if next == 0 {
		return nil
	}
	return s.clauses[next-1]
}
