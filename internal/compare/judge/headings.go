package judge

import (
	"cmp"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// checkHeadingLevels finds a heading without a number that goes under the one before it, or comes out. Formats rank headings differently.
func (j *judge) checkHeadingLevels() {
	if !j.sameFormat() {
		return
	}
	var was, is *tokenize.Line
	for i := range j.Base.Lines {
		own := &j.Base.Lines[i]
		if own.Continues || !own.InBody() || own.Tokens.Empty() || !j.isJudgedAt(j.Base, own.Tokens.Lo) {
			continue
		}
		theirs := j.Candidate.LineOf(j.Base.Across(own.Tokens.Lo))
		changesKind := own.Heading > 0 && isBodyText(j.Candidate, theirs) || theirs.Heading > 0 && isBodyText(j.Base, own)
		if was != nil && own.Unit == nil && changesKind {
			j.foundLineMoved(j.Base, own.Tokens.Lo)
		}
		if own.Heading*theirs.Heading == 0 || own.Tokens.Lo == 0 { // the title stands above them all, whatever its level
			continue
		}
		if was != nil && own.Unit == nil && theirs.Index > is.Index && cmp.Compare(own.Heading, was.Heading) != cmp.Compare(theirs.Heading, is.Heading) && own.Heading != theirs.Heading {
			j.foundLineMoved(j.Base, own.Tokens.Lo)
		}
		was, is = own, theirs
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
		if own.Size*theirs.Size == 0 || isShrunk || isEntry || isFilled {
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
