package judge

import (
	"cmp"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// bothShowRanks is false if a side is plain text, which has no way to show what ranks under what.
func (j *judge) bothShowRanks() bool {
	return shownMarkings(j.Base) != 0 && shownMarkings(j.Candidate) != 0
}

// checkHeadingLevels finds a heading without a number that goes under the one before it, or comes out.
func (j *judge) checkHeadingLevels() {
	if !j.sameFormat() && (!j.spacingIsKnown() || !j.bothShowRanks()) {
		return
	}
	// Formats differ in where they start to count, and so in whether the first heading ranks above the next as a title.
	isFirst := !j.sameFormat()
	var was, is *tokenize.Line
	for i := range j.Base.Lines {
		own := &j.Base.Lines[i]
		if own.Continues || !own.InBody() || own.Tokens.Empty() || !j.isJudgedAt(j.Base, own.Tokens.Lo) {
			continue
		}
		theirs := j.Candidate.LineOf(j.Base.Across(own.Tokens.Lo))
		changesKind := own.Heading > 0 && isBodyText(j.Candidate, theirs) || theirs.Heading > 0 && isBodyText(j.Base, own)
		// Word files set all manner of text in a heading's style, which Markdown then has as it reads.
		if was != nil && own.Unit == nil && changesKind && (j.sameFormat() || wording.LooksLikeTitle(own.Wording())) {
			j.foundLineMoved(j.Base, own.Tokens.Lo)
		}
		if own.Heading*theirs.Heading == 0 {
			continue
		}
		// The title stands above them all, whatever its level.
		if isFirst || own.Tokens.Lo == 0 {
			isFirst = false
			continue
		}
		if was != nil && own.Unit == nil && theirs.Index > is.Index && cmp.Compare(own.Heading, was.Heading) != cmp.Compare(theirs.Heading, is.Heading) && (own.Heading != theirs.Heading || !j.sameFormat()) {
			j.foundLineMoved(j.Base, own.Tokens.Lo)
		}
		was, is = own, theirs
	}
}

// checkPrintedLevels finds a Markdown heading without a number that a page sets in another size than most of its level.
// Two levels may share a size, so that says nothing.
func (j *judge) checkPrintedLevels() {
	s := j.declared()
	if !s.Doc.Traits.Typed || !s.Doc.Traits.Styled || !s.Other.Doc.Traits.LaidOut {
		return
	}
	var levels [7][]*tokenize.Line
	for i := range s.Lines {
		if l := &s.Lines[i]; l.Heading > 0 && l.Heading < len(levels) && !l.Continues && !l.Tokens.Empty() && l.Tokens.Lo > 0 && j.isJudgedAt(s, l.Tokens.Lo) {
			levels[l.Heading] = append(levels[l.Heading], l)
		}
	}
	for _, headings := range levels {
		counts := map[int]int{}
		var usual *tokenize.Line
		size := func(l *tokenize.Line) int { return int(l.Size + 0.5) }
		for _, l := range headings {
			shown := partnerLine(s, l)
			if counts[size(shown)]++; usual == nil || counts[size(shown)] > counts[size(usual)] {
				usual = shown
			}
		}
		for _, l := range headings {
			if l.Unit == nil && bySize(partnerLine(s, l), usual) != 0 {
				j.foundLineMoved(s, l.Tokens.Lo)
			}
		}
	}
}

// isHeading reports whether a line is declared a heading and reads as one. Many contracts set every numbered clause in a heading's style.
func isHeading(s *align.Side, l *tokenize.Line) bool {
	const longestSentence, longest = 8, 30 // tokens
	if l.Heading == 0 || l.Tokens.Empty() {
		return l.Heading > 0
	}
	whole := tokenize.Between(l.Tokens.Lo, s.ParagraphEnd(l.Tokens.Lo))
	for whole.Len() <= longest && whole.Lo > 0 && !s.StartsParagraph(whole.Lo) {
		whole.Lo--
	}
	return whole.Len() <= longestSentence || whole.Len() <= longest && !s.IsOneOf(whole.Hi-1, ".;:,。；：")
}

// isBodyText reports whether nothing in a line's type would make a reader take it for a heading.
func isBodyText(s *align.Side, l *tokenize.Line) bool {
	next := &s.Lines[min(l.Index+1, len(s.Lines)-1)]
	// A traced page has the other side's headings, whatever it shows.
	return (l.Heading == 0 && s.Doc.Traits.Styled || s.Doc.Traits.LaidOut) && l.Size <= next.Size && !wording.IsCapitals(l.Text) && !s.Marked(l.Tokens.Lo, document.Emphasis|document.Capitals)
}

// checkHeadingSizes finds the same where headings are ranked by their type, as on a page: one has another size, and so another
// rank beside the one before it, which has kept its own, or none at all.
func (j *judge) checkHeadingSizes() {
	s := j.Base
	var was, is *tokenize.Line
	for i := range s.Lines {
		own := &s.Lines[i]
		if own.Tokens.Empty() || !own.InBody() || own.InTable() || own.Tokens.Lo == 0 || !s.Matched(own.Tokens.Lo) {
			continue
		}
		theirs := s.Other.LineOf(s.Across(own.Tokens.Lo))
		if !isSetAsHeading(s, own) && !isSetAsHeading(s.Other, theirs) || !j.isJudgedAt(s, own.Tokens.Lo) || theirs.Tokens != facing(s, own.Tokens) {
			continue
		}
		isEntry := own.Contents || theirs.Contents || len(own.Blanks)+len(theirs.Blanks) > 0
		const shrunk = document.Capitals | document.Raised | document.Lowered // a page has these in another size
		isShrunk := s.Marked(own.Tokens.Lo, shrunk) || s.Other.Marked(theirs.Tokens.Lo, shrunk)
		isFilled := s.Fills[own.Tokens.Hi] != nil || s.Other.Fills[theirs.Tokens.Hi] != nil // the line has its value's size
		isMixed := !j.sameFormat() && (own.MixesSizes || theirs.MixesSizes)                 // a page goes by the largest
		if own.Size*theirs.Size == 0 || isMixed || isShrunk || isEntry || isFilled {
			was = nil
			continue
		}
		isDeclared := j.spacingIsKnown() && own.Heading > 0
		resized := was != nil && !isDeclared && own.Unit == nil && bySize(was, is) == 0 && bySize(own, theirs) != 0
		if resized && (bySize(own, was) != bySize(theirs, is) || isBodyText(s, own) || isBodyText(s.Other, theirs)) {
			j.foundLineMoved(s, own.Tokens.Lo)
		}
		was, is = own, theirs
	}
}

// isSetAsHeading reports whether a line is declared a heading, or is a bold title.
func isSetAsHeading(s *align.Side, l *tokenize.Line) bool {
	isPlain := func(at int) bool { return !s.Marked(at, document.Bold) }
	return l.Heading > 0 || !l.Continues && !l.Tokens.Any(isPlain) && wording.LooksLikeTitle(l.Wording())
}

// bySize allows for an exporter's rounding.
func bySize(a, b *tokenize.Line) int {
	if abs(a.Size-b.Size) < 0.7 {
		return 0
	}
	return cmp.Compare(a.Size, b.Size)
}
