package trace

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
)

// order lists a line's characters but its spaces, as they are read.
func (r match) order(shown typeset) (order []int) {
	ranks := slices.Clone(r.matches)
	// What has no match goes with the rest of its word, or else with what the reader had before it.
	for start, end := range runs(len(ranks), func(i, k int) bool { return r.matches[i] < 0 && r.matches[k] < 0 }) {
		for i := start; i < end && r.matches[start] < 0 && end-start < len(ranks); i++ {
			if end < len(ranks) && (start == 0 || slices.ContainsFunc(shown.chars[start:i], char.isSpace) && !slices.ContainsFunc(shown.chars[i:end], char.isSpace)) {
				ranks[i] = r.matches[end]
			} else {
				ranks[i] = r.matches[start-1]
			}
		}
	}
	for i, c := range shown.chars {
		if !c.isSpace() {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
	return order
}

// rewrite gives a line with its characters in an order, each with its marks, its box and any note that is cited after it.
func (r match) rewrite(l *document.Line, shown []char, order []int) document.Line {
	const endsWord = document.Raised | document.Lowered | document.Hidden
	out := *l
	out.Spans, out.Anchors, out.Citations, out.Levels = nil, nil, nil, nil
	var text []byte
	var marks document.Mark
	for k, i := range order {
		c := shown[i]
		at, startsWord := slices.BinarySearchFunc(l.Anchors, c.offset, func(a document.Anchor, offset int) int { return int(a.Start) - offset })
		if !startsWord {
			at = max(at-1, 0)
		}
		anchor, span, space := l.Anchors[at], spanAt(l, c.offset), ""
		if anchor.Undecided = anchor.Undecided && startsWord && k > 0; k > 0 {
			var isOwn bool
			if space, isOwn = r.spaceBetween(shown, order[k-1], i, anchor.Undecided); !isOwn {
				startsWord, anchor.Undecided = false, false
			}
		}
		if to := r.matches[i]; to >= 0 && c.mayStandFor(r.declared[to]) {
			c.r = r.declared[to].r
		}
		text = append(text, space...)
		span.Start, span.End = len(text), len(text)+utf8.RuneLen(c.r)
		if anchor.Start, anchor.End = int32(span.Start), int32(span.End); k == 0 || startsWord || space != "" || (marks^span.Marks)&endsWord != 0 {
			out.Anchors = append(out.Anchors, anchor)
		} else {
			word := &out.Anchors[len(out.Anchors)-1]
			word.End, word.Box = anchor.End, word.Box.Union(anchor.Box)
		}
		if marks = span.Marks; marks != 0 || span.Link != "" {
			out.Spans = appendSpan(out.Spans, span, text)
		}
		text = utf8.AppendRune(text, c.r)
		for _, cited := range l.Citations {
			if before := strings.TrimRightFunc(l.Text[:cited.Offset], unicode.IsSpace); len(before) == c.offset+utf8.RuneLen(shown[i].r) || before == "" && k == 0 {
				cited.Offset = len(text)
				out.Citations = append(out.Citations, cited)
			}
		}
	}
	out.Text = string(text)
	return out
}

// spaceBetween gives the white space between two characters that are read in turn, and whether it is the page's own.
// Where the direction changes, a space may stand at either end of a run, so there the declared text decides.
func (r match) spaceBetween(shown []char, a, b int, undecided bool) (space string, isOwn bool) {
	follows := a < b && !slices.ContainsFunc(shown[a+1:b], func(c char) bool { return !c.isSpace() })
	switch from, to := r.matches[a], r.matches[b]; {
	case from >= 0 && to > from && (!follows || undecided || turns(r.declared[from:to+1]) || turns(shown[a:b+1])):
		return spaceEnding(r.declared[:to]), false
	case follows:
		return spaceEnding(shown[:b]), true
	}
	return cmp.Or(spaceEnding(shown[:b]), spaceEnding(shown[:min(a+2, len(shown))])), false
}

// turns reports whether the direction changes among some characters.
func turns(chars []char) bool {
	return slices.ContainsFunc(chars, func(c char) bool { return c.level != chars[0].level })
}

// spaceEnding gives the white space that some characters end in, as one tab or space.
func spaceEnding(chars []char) (space string) {
	for _, c := range slices.Backward(chars) {
		switch {
		case c.r == '\t':
			return "\t"
		case c.isSpace():
			space = " "
		case !unicode.Is(unicode.Cf, c.r):
			return space
		}
	}
	return space
}

func spanAt(l *document.Line, offset int) document.Span {
	if at, _ := slices.BinarySearchFunc(l.Spans, offset+1, func(sp document.Span, at int) int { return sp.End - at }); at < len(l.Spans) && l.Spans[at].Start <= offset {
		return l.Spans[at]
	}
	return document.Span{}
}
