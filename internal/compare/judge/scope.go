package judge

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// nesting is how a paragraph is indented beside an item before it. Only this is compared, never an indent itself.
type nesting uint8

const (
	unknown nesting = iota
	shallower
	level
	deeper
)

// nestingAt reads a step to the right, in points. One of a few points may be sloppiness, or a label that is set flush right.
func nestingAt(step float32) nesting {
	const sloppy, meant = 2.5, 8
	switch {
	case step >= meant:
		return deeper
	case step <= -meant:
		return shallower
	case step <= sloppy && step >= -sloppy:
		return level
	}
	return unknown
}

// leftEdge is where a line or its label starts.
func leftEdge(s *align.Side, l *tokenize.Line) float32 {
	switch {
	case s.Doc.Traits.LaidOut:
		return l.Box.Left
	case l.Continues && l.Unit == nil && (s.Doc.Traits.Typed || !isPushedIn(l)):
		return l.Indent
	case s.Doc.Traits.Typed || l.Line.Label != "":
		return l.Indent - l.Hanging
	}
	text := l.Line.Text
	return typeMetrics[0].reach(s, l.Line, len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace)))
}

// nestingOf is unknown where the two lines are not measured from one margin.
func nestingOf(s *align.Side, l, item *tokenize.Line) nesting {
	readsLeftwards := l.RightToLeft || item.RightToLeft || wording.IsRightToLeft(wording.FirstRune(item.Wording()))
	switch {
	case l.Flow != item.Flow || l.Cell.Table != item.Cell.Table || l.Cell.Row != item.Cell.Row || l.Cell.Columns != item.Cell.Columns:
		return unknown
	case l.Align+item.Align > 0 && s.Doc.Traits != s.Other.Doc.Traits:
		return unknown
	case s.Other.Doc.Traits.LaidOut && s.Doc.Traits.Styled && !s.Doc.Traits.Typed && isPushedIn(l) && (isPushedIn(item) && leadingSpace(l) != leadingSpace(item) || mayWrapSpaces(l) || mayWrapSpaces(item)):
		return unknown
	case !s.Doc.Traits.LaidOut:
	case readsLeftwards, l.Page == item.Page && l.Box.Bottom < item.Box.Top, l.Box.Left > item.Box.Right+defaultTab:
		return unknown
	case isAgainstGraphic(s, l) || isAgainstGraphic(s, item), s.Other.Doc.Traits.LaidOut && (areCentred(l, item) || l.Index > 0 && areCentred(l, &s.Lines[l.Index-1])):
		return unknown
	case l.Page != item.Page && nestingAt(pageExtent(s, l).Left-pageExtent(s, item).Left) != level:
		return unknown
	}
	return nestingAt(leftEdge(s, l) - leftEdge(s, item))
}

// areCentred reports whether two lines on a page have one middle, and so start where their length puts them.
func areCentred(a, b *tokenize.Line) bool {
	return abs(a.Box.Left+a.Box.Right-b.Box.Left-b.Box.Right) < boxSlack && abs(a.Box.Left-b.Box.Left) > boxSlack
}

// isAgainstGraphic reports whether a line starts where a picture lets it, and so perhaps not where its indent would.
func isAgainstGraphic(s *align.Side, l *tokenize.Line) bool {
	return l.Box.Left < s.Doc.RoomBeside(l.Line).Left+usualSize/2
}

// isPushedIn reports whether a line is indented with typed spaces or tabs. Only a layout could tell two unlike such indents apart.
func isPushedIn(l *tokenize.Line) bool { return leadingSpace(l) != "" }

// mayWrapSpaces reports whether a line starts with spaces and may wrap. Justifying then stretches them, or a long word leaves them behind.
func mayWrapSpaces(l *tokenize.Line) bool {
	const shortestFull = 60
	return strings.HasPrefix(l.Line.Text, "  ") && utf8.RuneCountInString(l.Line.Text) > shortestFull
}

func leadingSpace(l *tokenize.Line) string {
	return l.Line.Text[:len(l.Line.Text)-len(strings.TrimLeft(l.Line.Text, " \t"))]
}

// pageExtent is how far the body reaches across a line's page, in that line's column.
func pageExtent(s *align.Side, from *tokenize.Line) document.Extent {
	const most = 100
	box := from.Box
	for _, step := range []int{-1, 1} {
		for i := from.Index; i >= 0 && i < len(s.Lines) && (i-from.Index)*step < most; i += step {
			if l := &s.Lines[i]; l.InBody() && l.Page == from.Page && l.Box.Left < from.Box.Right && from.Box.Left < l.Box.Right {
				box = box.Union(l.Box)
			}
		}
	}
	return box.Extent()
}

// itemsBefore lists the items of the list that ends just before a token, from the last to the first. Each is one that the other side has too.
func itemsBefore(s *align.Side, at int) (items []*tokenize.Unit) {
	const most, longestItem = 30, 400
	for _, u := range slices.Backward(s.UnitsIn(at-most*longestItem, at-1)) {
		if len(items) == most || at-u.At > longestItem || s.UnitPartner(u) == nil || !isListItem(s, u) || !runsOn(s, u, at) {
			break
		}
		items, at = append(items, u), u.At
	}
	return items
}

// runsOn reports whether an item goes on up to a token, in paragraphs that are indented under it, or in a table that a sentence runs round.
// A page's guess at a new paragraph is believed only if the other side has one there too.
func runsOn(s *align.Side, item *tokenize.Unit, end int) bool {
	for at := s.ParagraphEnd(item.At); at < end; at = s.ParagraphEnd(at) {
		isParagraph := !s.Doc.Traits.LaidOut || !s.Matched(at) || s.Other.StartsParagraph(s.Across(at))
		isItsTable := s.LineOf(at).InTable() && !item.Line.InTable() && !s.Doc.Traits.Typed && !s.Other.Doc.Traits.Typed && goesOnInLowerCase(s, end)
		if l := s.LineOf(at); isParagraph && !isItsTable && (isHeading(s, l) || !hangsUnder(s, l, item)) {
			return false
		}
	}
	return true
}

func goesOnInLowerCase(s *align.Side, at int) bool {
	return at < len(s.Tokens) && unicode.IsLower(wording.FirstRune(s.Word(at)))
}

// isListItem tells an item from a numbered clause, whose later paragraphs belong to it wherever they start.
func isListItem(s *align.Side, u *tokenize.Unit) bool {
	if u.Numbered() && (u.Heading && u.Line.Heading == 0 || isHeading(s, u.Line)) {
		return false
	}
	isLedInto := u.First != nil && u.First.At > 0 && s.IsOneOf(u.First.At-1, ":：—–")
	return !u.Numbered() || u.Rank == notation.ListItem && (u.Lower || u.Punctuation >= notation.Bracket || u.Parent != nil) || isLedInto
}

// checkItemLevels finds the items that hang under another item than they did.
func (j *judge) checkItemLevels() {
	moved := map[*tokenize.Unit]bool{}
	for _, u := range j.Base.Units {
		theirs := j.Base.UnitPartner(u)
		if theirs == nil || u.Number != theirs.Number {
			continue
		}
		// A number that stays says where it hangs, unless it fits two lists, as (i) does after (h).
		followsH := u.Number == "i" && u.Order > 0 && j.Base.Units[u.Order-1].Number == "h"
		if u.Numbered() && (u.Outer != nil || u.Keyword != "" || j.Base.UnitPartner(u.Parent) == theirs.Parent && !followsH) || !j.isJudgedAt(j.Base, u.At) {
			continue
		}
		for _, item := range itemsBefore(j.Base, u.At) {
			if moved[item] {
				continue
			}
			was, is := itemNesting(j.Base, u, item), itemNesting(j.Candidate, theirs, j.Base.UnitPartner(item))
			if j.bothOnPages() && u.Line.Page != item.Line.Page && theirs.Line.Page == u.Line.Page && isUnmoved(j.Base, item.At) {
				// The margins are as they were, whatever little the next page shows of them.
				was, is = nestingAt(u.Line.Box.Left-item.Line.Box.Left), nestingAt(theirs.Line.Box.Left-item.Line.Box.Left)
			}
			if moved[u] = differ(was, is) && (!item.Numbered() || !j.mayHangLevel(was, is)); moved[u] {
				j.foundLineMoved(j.Base, u.At)
			}
			if was != shallower || is != shallower {
				break
			}
		}
	}
	j.checkHeadingLevels()
	inPrint((*judge).checkHeadingSizes)(j)
	inPrint((*judge).checkPrintedLevels)(j)
	j.checkRowLevels()
	j.checkUnlabelledItems()
}

func differ(was, is nesting) bool { return was != is && was != unknown && is != unknown }

// checkUnlabelledItems finds the same change in a list that only its indents show: a paragraph goes on with the sentence of the one before, or stands among options to tick.
func (j *judge) checkUnlabelledItems() {
	s := j.Base
	// A text file may have lost its indents, unless some option has one. Markdown keeps those of its options, which are items of a list.
	oneIsTyped := s.Doc.Traits.Typed != s.Other.Doc.Traits.Typed
	if oneIsTyped && !j.bothShowRanks() && !indentsOption(s) && !indentsOption(s.Other) {
		return
	}
	isPlain := func(s *align.Side, at int) bool {
		return s.StartsParagraph(at) && (s.LineOf(at).Unit == nil && !(oneIsTyped && s.Doc.Traits.Typed) || oneIsTyped && isOption(s, at))
	}
	const longestOption = 3
	sinceOption := longestOption
	for before, at := 0, s.ParagraphEnd(0); at < s.Body.Hi; before, at = at, s.ParagraphEnd(at) {
		goesOn := !oneIsTyped && s.IsOneOf(at-1, ",;") && goesOnInLowerCase(s, at) && goesOnInLowerCase(s, before)
		// An option may have a line or two of its own terms under it.
		if sinceOption++; isOption(s, before) {
			sinceOption = 0
		}
		areOptions := sinceOption == 0 || sinceOption <= longestOption && isOption(s, at)
		if !goesOn && !areOptions {
			continue
		}
		words, wordsBefore := afterBox(s, at), afterBox(s, before)
		if !j.isJudgedAt(s, words) || !s.Matched(wordsBefore) {
			continue
		}
		theirs, theirsBefore := beforeBox(s.Other, s.Across(words)), beforeBox(s.Other, s.Across(wordsBefore))
		if isPlain(s, at) && isPlain(s, before) && isPlain(s.Other, theirs) && isPlain(s.Other, theirsBefore) &&
			differ(nestingOf(s, s.LineOf(at), s.LineOf(before)), nestingOf(s.Other, s.Other.LineOf(theirs), s.Other.LineOf(theirsBefore))) {
			j.foundLineMoved(s, words)
		}
	}
}

// afterBox passes over a box to tick that the other side spells otherwise, as "[x]" does ☒.
func afterBox(s *align.Side, at int) int {
	words := at
	for isOption(s, at) && !s.Matched(words) && words < min(at+len("[x]"), s.Body.Hi-1) {
		words++
	}
	return words
}

// beforeBox gives the start of a line, if only such a box lies between that and a token.
func beforeBox(s *align.Side, words int) int {
	if start := s.LineOf(words).Tokens.Lo; afterBox(s, start) == words {
		return start
	}
	return words
}

func isOption(s *align.Side, at int) bool { return notation.StartsWithBox(s.Text[s.Tokens[at].Start:]) }

func indentsOption(s *align.Side) bool {
	return s.Doc.Traits.Typed && slices.ContainsFunc(s.Lines, func(l tokenize.Line) bool { return l.Indent > 0 && !l.Tokens.Empty() && isOption(s, l.Tokens.Lo) })
}

// mayHangLevel allows for bullets that one format sets level with the numbered item that they follow, and another further in.
func (j *judge) mayHangLevel(was, is nesting) bool {
	return j.Base.Doc.Traits != j.Candidate.Doc.Traits && j.Base.Doc.Traits.Typed != j.Candidate.Doc.Traits.Typed && was != shallower && is != shallower
}

// itemNesting is unknown where a text file, which may have lost its indents, tells two levels by their bullets.
func itemNesting(s *align.Side, u, item *tokenize.Unit) nesting {
	found := nestingOf(s, u.Line, item.Line)
	if found == level && s.Doc.Traits.Typed && !u.Automatic && u.Text != item.Text && !s.Other.Doc.Traits.Typed {
		return unknown
	}
	return found
}

// checkListTails finds the words after a list that qualify all of it on one side, and only its last item on the other.
func (j *judge) checkListTails() {
	reported := map[int]bool{}
	for _, s := range j.Sides() {
		for i := range s.Lines {
			l := &s.Lines[i]
			at := l.Tokens.Lo
			if l.Tokens.Empty() || l.Unit != nil || isHeading(s, l) || at == 0 || !j.startsOnPurpose(s, at) || !j.isJudgedAt(s, at) || !s.Matched(at-1) {
				continue
			}
			if tailMoved(s, l) && !reported[s.Pair(l.Tokens, tokenize.At(s.Across(at))).Base.Lo] {
				reported[s.Pair(l.Tokens, tokenize.At(s.Across(at))).Base.Lo] = true
				j.foundLineMoved(s, at)
			}
		}
	}
}

// startsOnPurpose reports whether the author, and no wrapping, started a line at a token.
func (j *judge) startsOnPurpose(s *align.Side, at int) bool {
	isAfterBreak := s.Doc.Traits.Styled && !s.Doc.Traits.Typed && !s.Doc.Traits.LaidOut && s.LineOf(at-1).Unit != nil && isPushedIn(s.LineOf(at-1))
	return s.StartsParagraph(at) || isAfterBreak || j.followsShortLine(s, at)
}

// followsShortLine reports whether, between text files, a line was not merely wrapped from an item that ends in a sign.
func (j *judge) followsShortLine(s *align.Side, at int) bool {
	const narrowest = 50
	before := s.LineOf(at - 1)
	return j.sameFormat() && s.Doc.Traits.Typed && !s.Doc.Traits.Styled && before.Unit != nil && s.IsOneOf(at-1, ",;.") && len(before.Text)+len(s.Word(at)) < narrowest &&
		s.Matched(at) && s.Other.StartsLine(s.Across(at))
}

// tailMoved reports whether a paragraph is outside one of the items before it, and on the other side inside that item.
func tailMoved(s *align.Side, l *tokenize.Line) bool {
	at, other := s.Across(l.Tokens.Lo), s.Other
	items, theirs := itemsBefore(s, l.Tokens.Lo), other.LineOf(at)
	if len(items) == 0 || items[0].Continued || s.Across(l.Tokens.Lo-1) != at-1 || theirs.Unit != nil && other.StartsLine(at) {
		return false
	}
	if s.Doc.Traits.LaidOut && !other.StartsParagraph(at) && !endsEarly(s, l) {
		return false
	}
	for _, item := range items {
		own := nestingOf(s, l, item.Line)
		if !other.StartsLine(at) {
			return own == level || own == shallower || own == deeper && !hangsUnder(s, l, item)
		}
		if own == unknown || own == deeper || isFlat(s, l, item) {
			continue
		}
		partner := s.UnitPartner(item)
		if hangsUnder(other, theirs, partner) {
			return true
		}
		// An item without a hanging label is a block, and what is level with it is part of it.
		isBlock := s.Doc.Traits == other.Doc.Traits && !s.Doc.Traits.LaidOut && item.Line.Hanging == 0 && partner.Line.Hanging == 0
		if isBlock && own == shallower && nestingOf(other, theirs, partner.Line) == level {
			return true
		}
	}
	return false
}

// isFlat reports whether a text file may only have lost the indents that another format has. A paragraph
// that goes on with the list's sentence is taken at its word.
func isFlat(s *align.Side, l *tokenize.Line, item *tokenize.Unit) bool {
	lostIndents := s.Doc.Traits.Typed && !s.Other.Doc.Traits.Typed && !item.Automatic && item.Line.Indent == 0
	return lostIndents && !unicode.IsLower(wording.FirstRune(l.Wording()))
}

// hangsUnder reports whether a line is indented to go on with an item. One that is centred, or only starts
// with an indent as the paragraph before the list does, is not.
func hangsUnder(s *align.Side, l *tokenize.Line, item *tokenize.Unit) bool {
	if nestingOf(s, l, item.Line) != deeper {
		return false
	}
	next := &s.Lines[min(l.Index+1, len(s.Lines)-1)]
	if s.Doc.Traits.LaidOut {
		text, known := placeOnPage(s, item.Line.Tokens)
		wrapsBack := next != l && next.Continues && next.Unit == nil && next.Flow == l.Flow && nestingAt(next.Box.Left-l.Box.Left) == shallower
		return known && !wrapsBack && l.Box.Left < text.Left+1.5*defaultTab
	}
	if l.Continues || nestingAt(l.Indent-leftEdge(s, item.Line)) == deeper {
		return true
	}
	// Only its first line is indented. That is the style of the document if other paragraphs have it too.
	return !slices.ContainsFunc(s.Lines[max(0, item.Line.Index-40):item.Line.Index], func(other tokenize.Line) bool {
		return other.Unit == nil && math.Abs(float64(leftEdge(s, &other)-leftEdge(s, l))) < 1
	})
}

// endsEarly reports whether the line before on a page had room for a line's first word, and so did not merely wrap.
func endsEarly(s *align.Side, l *tokenize.Line) bool {
	before := s.LineOf(l.Tokens.Lo - 1)
	word := l.Tokens.Lo + 1
	isTied := func(at int) bool { return s.Matched(at) && s.Other.SpaceBefore(s.Across(at)) == "\u00a0" }
	for word < l.Tokens.Hi && (s.SpaceBefore(word) == "" || isTied(word)) {
		word++
	}
	first, _ := placeOnPage(s, tokenize.Between(l.Tokens.Lo, word))
	end := min(pageExtent(s, before).Right, s.Doc.RoomBeside(before.Line).Right)
	if s.Matched(l.Tokens.Lo - 1) {
		end -= max(0, s.Other.LineOf(s.Across(l.Tokens.Lo-1)).FarIndent)
	}
	return before.Box.Right+first.Right-first.Left+2*cmp.Or(l.Size, usualSize) < end
}

// isJudgedAt reports whether a token has a partner, in a passage whose layout is compared.
func (j *judge) isJudgedAt(s *align.Side, at int) bool {
	return at < len(s.Tokens) && s.Matched(at) && j.keepsLayout(s.PassageOf(at))
}

// keepsLayout reports whether a passage must keep its layout. A header with the same words must too, unless one side is a text file.
func (j *judge) keepsLayout(p *align.Passage) bool {
	if p.Kind().IsMargin() {
		return p.Alike && p.Only == nil && !j.Base.Doc.Traits.Typed && !j.Candidate.Doc.Traits.Typed
	}
	return j.isJudged(p)
}

// foundLineMoved reports the words from a token to the end of its line, as far as the other side has them too.
func (j *judge) foundLineMoved(s *align.Side, at int) {
	length, p := 1, s.PassageOf(at)
	for at+length < min(s.LineOf(at).Tokens.Hi, p.On(s).Hi) && s.Across(at+length) == s.Across(at)+length {
		length++
	}
	j.foundMoved(p, s.Pair(tokenize.Between(at, at+length), tokenize.Between(s.Across(at), s.Across(at)+length)))
}
