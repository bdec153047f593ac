package judge

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

// checkMovedBreaks finds words that left one paragraph or line for the next: the break on one side of them
// went, and one came on the other. A break that only comes or goes regroups nothing, unless it parts an answer from what follows.
func (j *judge) checkMovedBreaks() {
	for p, run := range j.remarkedRuns {
		if p.Kind().IsMargin() && !j.spacingIsKnown() {
			continue
		}
		j.checkMovedGaps(p, run)
		// last is the side that alone had the latest break, before the tokens at from.
		var last *align.Side
		var from align.Pair
		for a, b := run.Base.Lo+1, run.Candidate.Lo+1; a < run.Base.Hi; a, b = a+1, b+1 {
			if own, theirs := j.Base.StartsLine(a), j.Candidate.StartsLine(b); own == theirs && (!own || last == nil) {
				continue
			}
			s, shared := j.soleBreak(a, b)
			switch {
			case s != nil && last == s.Other:
				j.foundMoved(p, from.Join(tokens(a-1, b-1)))
				last = nil
			case s != nil && (endsAnswer(s, tokens(a, b).On(s).Lo-1) || j.partsEntries(s, tokens(a, b).On(s).Lo) || speaksOfItself(s.Other, tokens(a, b).On(s.Other).Lo)):
				j.foundMoved(p, tokens(a-1, b-1).Join(tokens(a, b)))
			case s != nil || shared:
				last, from = s, tokens(a, b)
			}
		}
	}
}

// checkMovedGaps finds a value that has left the caption on one side of it for that on the other: "Yes X ⇥ No", "Yes ⇥ X No".
// Between two sets of pages, it also finds one that has left its column for the words before it: "Cat ⇥ 6", "Cat 6".
func (j *judge) checkMovedGaps(p *align.Passage, run align.Pair) {
	const longestValue = 4
	var last *align.Side
	var from align.Pair
	for a, b := run.Base.Lo+1, run.Candidate.Lo+1; a < run.Base.Hi; a, b = a+1, b+1 {
		if !j.Base.LineOf(a).Tabbed && !j.Candidate.LineOf(b).Tabbed && j.Base.StartsLine(a) == j.Candidate.StartsLine(b) {
			continue
		}
		for _, s := range j.Sides() {
			here := tokens(a, b)
			if !hasWideGap(s, here.On(s).Lo) || s.Other.StartsLine(here.On(s.Other).Lo) || !runsOnAt(s.Other, here.On(s.Other).Lo) {
				continue
			}
			if last == s.Other && a-from.Base.Lo <= longestValue {
				j.foundMoved(p, from.Join(tokens(a-1, b-1)))
			} else if j.bothOnPages() && hasLeftColumn(s, here.On(s).Lo) {
				j.foundMoved(p, here)
			}
			last, from = s, here
		}
	}
}

// hasLeftColumn reports whether a token is only on this side in line with one of a nearby row, which has a wide gap before it on both.
func hasLeftColumn(s *align.Side, at int) bool {
	const reach = 40
	inLine := func(s *align.Side, a, b int) bool {
		own, other := boxAt(s, a), boxAt(s, b)
		return min(abs(own.Left-other.Left), abs(own.Right-other.Right)) < 1
	}
	return tokenize.Between(max(1, at-reach), min(s.Body.Hi, at+reach)).Any(func(other int) bool {
		if other == at || !s.Matched(other) || s.Across(other) == 0 || !hasWideGap(s, other) || !hasWideGap(s.Other, s.Across(other)) {
			return false
		}
		return s.LineOf(other).Page == s.LineOf(at).Page && inLine(s, at, other) && !inLine(s.Other, s.Across(at), s.Across(other))
	})
}

// hasWideGap reports whether a tab or a row of spaces stands before a token on its line.
func hasWideGap(s *align.Side, at int) bool {
	if s.Doc.Traits.LaidOut {
		return areLevel(s.LineOf(at-1), s.LineOf(at)) && gapOnPage(s, at) > 2*usualSize && !isStretched(s, at)
	}
	return !s.StartsLine(at) && isWideSpace(s.SpaceBefore(at))
}

// isStretched reports whether justifying has widened the gap before a token: its line wraps, and ends in three or more gaps that are all as wide.
func isStretched(s *align.Side, at int) bool {
	const fewest = 3
	l, alike := s.LineOf(at), 0
	for other := l.Tokens.Hi - 1; other > l.Tokens.Lo; other-- {
		if abs(gapOnPage(s, other)-gapOnPage(s, at)) < 1 {
			alike++
		} else if s.SpaceBefore(other) != "" {
			break
		}
	}
	return alike >= fewest && l.Tokens.Hi < len(s.Tokens) && s.LineOf(l.Tokens.Hi).Continues
}

// soleBreak gives the side whose author ended a line before a token, where the other side runs on. shared says that both did.
func (j *judge) soleBreak(a, b int) (s *align.Side, shared bool) {
	own, theirs := breaksBefore(j.Base, a), breaksBefore(j.Candidate, b)
	switch {
	case own && !theirs && runsOnAt(j.Candidate, b):
		return j.Base, false
	case theirs && !own && runsOnAt(j.Base, a):
		return j.Candidate, false
	}
	return nil, own || theirs
}

var thisParagraph = regexp.MustCompile(`(?i)\b(?:this\s+paragraph|diese[mnrs]\s+absatz|(?:ce|présent)\s+(?:paragraphe|alinéa)|este\s+párrafo)`)

// speaksOfItself reports whether the paragraph round a token says "this paragraph", so that its breaks bound what that covers.
func speaksOfItself(s *align.Side, at int) bool {
	const reach = 400
	start := at
	for start > max(0, at-reach) && !s.StartsParagraph(start) {
		start--
	}
	return thisParagraph.MatchString(s.Raw(tokenize.Between(start, min(at+reach, s.ParagraphEnd(at)))))
}

// endsAnswer reports whether a line ends in a word that answers by itself: a lone "No", or the "Free" of "Parking: Free", unless the next line's own caption keeps them apart.
func endsAnswer(s *align.Side, at int) bool {
	if s.StartsLine(at) {
		return answers[s.Keys[at]] < 0
	}
	isWord := unicode.IsLetter(wording.FirstRune(s.Word(at)))
	nextIsCaption := tokenize.Between(at+1, min(s.LineOf(at+1).Tokens.Hi, at+4)).Any(func(at int) bool { return s.IsOneOf(at, ":：") })
	return s.IsOneOf(at-1, ":：?") && (answers[s.Keys[at]] < 0 || isWord && !nextIsCaption)
}

// partsEntries reports whether a break keeps two short entries of a cell or of tabbed rows apart, as "Apprentice" and "Driver", which would read as one without it.
func (j *judge) partsEntries(s *align.Side, at int) bool {
	const longest = 5
	before, l := s.LineOf(at-1), s.LineOf(at)
	// A page may end a cell's line for reasons that the other side's format does not show.
	if s.Doc.Traits.LaidOut && !j.bothOnPages() || s.Doc.Traits.Typed || before.Heading > 0 || l.Unit != nil || before.Cell != l.Cell || len(before.Blanks)+len(l.Blanks) > 0 {
		return false
	}
	isTabbed := func(l *tokenize.Line) bool { return l.Tabbed || strings.Contains(l.Line.Text, "\t") }
	isEntry := func(words tokenize.Span) bool {
		return words.Len() <= longest && unicode.IsUpper(wording.FirstRune(s.Word(words.Lo))) && !words.Any(func(at int) bool { return !wording.HasWords(s.Word(at)) })
	}
	ends, starts := s.Segments(before.Tokens), s.Segments(l.Tokens)
	if len(ends) == 0 || len(starts) == 0 { // a page number is no part
		return false
	}
	return (l.InTable() || isTabbed(before) || isTabbed(l)) && isEntry(ends[len(ends)-1]) && isEntry(starts[0])
}

func runsOnAt(s *align.Side, at int) bool {
	return s.SpaceBefore(at) == " " && gapOnPage(s, at) < usualSize
}

// breaksBefore reports whether a line ends before a token by the author's choice, and not for want of room.
func breaksBefore(s *align.Side, at int) bool {
	l, before := s.LineOf(at), s.LineOf(at-1)
	switch {
	case !s.StartsLine(at):
		return false
	case s.Doc.Traits.Typed:
		return s.StartsParagraph(at) && l.Cell == before.Cell
	case !s.Doc.Traits.LaidOut:
		return true
	}
	if l.InTable() || before.InTable() {
		cell := before.Cell.Bounds
		word, _ := placeOnPage(s, tokenize.Only(at))
		return l.Cell == before.Cell && cell.Right-before.Box.Right > cell.Width()/3+word.Right-word.Left && before.Box.Left-cell.Left < usualSize && !s.ContinuesWord(at+1)
	}
	return (s.IsOneOf(at-1, ".;:") && s.StartsParagraph(at) || isShortLine(s, before)) && endsEarly(s, l)
}

// isShortLine reports whether a line on a page leaves more room than an indent from the right would.
func isShortLine(s *align.Side, l *tokenize.Line) bool {
	if n := l.Page; n >= 1 && n <= len(s.Doc.Pages) && s.Doc.Pages[n-1].Width-l.Box.Right < l.Box.Width()/3 {
		return false // the paper itself has no such room, which spares most lines the search
	}
	// A justified column may be narrow, under a title that runs across the page. Typewritten lines of one length are as wide by themselves.
	const narrowestColumn = 150
	if slices.ContainsFunc(s.Lines[max(0, l.Index-1):min(len(s.Lines), l.Index+2)], func(near tokenize.Line) bool {
		return len(near.Text) != len(l.Text) && l.Box.Width() > narrowestColumn && abs(near.Box.Left-l.Box.Left)+abs(near.Box.Right-l.Box.Right) < 1
	}) {
		return false
	}
	page := pageExtent(s, l)
	return page.Right-l.Box.Right > (page.Right-page.Left)/3 && nestingAt(l.Box.Left-page.Left-2*defaultTab) != deeper
}
