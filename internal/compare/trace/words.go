package trace

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// word is a word on a page, with the blanks and the hidden or struck text that follow it.
type word struct {
	line *document.Line
	// start and end bound it in its line's text. They are equal for a note's marker, which the reader cut out.
	start, end int32
	key        string
	box        document.Box
	page       int32
	// at is where it starts in its owner's key.
	at int32
	// owner is the paragraph whose path it lies on, or nil.
	owner *paragraph
	// marker is set on a marker that the reader cut out.
	marker *document.Citation
	// aside is the rule under which the reader set it aside, if it did.
	aside string
	// tight: it follows the word before it on one line, with no more than an ordinary space between.
	tight, raised, undecided bool
}

func (w *word) height() float32 { return min(w.box.Height(), max(w.line.Size, 1)*1.5) }
func (w *word) middle() float32 { return (w.box.Top + w.box.Bottom) / 2 }

// isLevelWith reports whether two words stand on one line. Raised type does.
func (w *word) isLevelWith(v *word) bool {
	return w.page == v.page && min(w.box.Bottom, v.box.Bottom)-max(w.box.Top, v.box.Top) > 0.4*min(w.box.Height(), v.box.Height())
}

// isAbove reports whether a word stands on an earlier line or page than another.
func (w *word) isAbove(v *word) bool {
	return w.page < v.page || w.page == v.page && w.middle() < v.middle() && !w.isLevelWith(v)
}

// sharesRuledLine reports whether two words stand on one line of a cell that the page shows, however far justifying has spread them.
func (w *word) sharesRuledLine(v *word) bool {
	return w.line == v.line && w.line.Cell.Bounds != document.Box{}
}

func isRightToLeft(w *word) bool {
	return w.owner != nil && w.owner.line.RightToLeft || wording.IsRightToLeft(wording.FirstRune(w.key))
}

// isPageNumber reports whether the reader took a word for its page's number.
func (w *word) isPageNumber() bool {
	return w.end > 0 && spanAt(w.line, int(w.end)-1).Marks&document.PageNumber != 0
}

func (w *word) isFree() bool { return w.owner == nil && w.key != "" }

// readWords lists the words of all pages. It fails for a document whose lines have no boxes.
func (t *tracer) readWords() bool {
	type source struct {
		line  *document.Line
		aside string
	}
	lines, count := make([]source, 0, len(t.pages.Lines)), 0
	markers := map[int]*document.Citation{}
	for i := range t.pages.Lines {
		l := &t.pages.Lines[i]
		if len(l.Anchors) == 0 && strings.TrimSpace(l.Text) != "" || l.Page < 1 {
			return false
		}
		lines, count = append(lines, source{line: l}), count+len(l.Anchors)+1
		for k := range l.Citations {
			markers[l.Citations[k].Note] = &l.Citations[k]
		}
	}
	for i := range t.pages.AsideLines {
		if l := &t.pages.AsideLines[i]; isOpenToDoubt(l.Rule) {
			lines = append(lines, source{&l.Line, l.Rule})
		}
	}
	slices.SortStableFunc(lines, func(a, b source) int { return a.line.Page - b.line.Page })
	t.words = make([]word, 0, count)
	for _, s := range lines {
		for len(t.pageStarts) < s.line.Page {
			t.pageStarts = append(t.pageStarts, len(t.words))
		}
		first := len(t.words)
		var head *document.Citation
		if s.line.Flow.Kind == document.Note {
			head = markers[s.line.Flow.ID]
			delete(markers, s.line.Flow.ID)
		}
		t.addLine(s.line, head)
		for i := first; i < len(t.words); i++ {
			t.words[i].aside = s.aside
		}
	}
	t.pageStarts = append(t.pageStarts, len(t.words))
	return len(t.words) > 0
}

// isOpenToDoubt picks the reader's guesses that the other side can refute: it may have the words as wording.
func isOpenToDoubt(rule string) bool {
	return rule == repeatedHeader || rule == "line_numbers"
}

// addLine appends a line's words. head is the marker that the reader cut from its start, if it opens a note.
func (t *tracer) addLine(l *document.Line, head *document.Citation) {
	const widestSpace = 0.6 // ems
	first, reach := len(t.words), l.Box.Left
	addMarker := func(c *document.Citation, at int32) {
		box := document.Box{Left: reach, Top: l.Box.Top, Right: reach, Bottom: l.Box.Bottom}
		t.words = append(t.words, word{line: l, start: at, end: at, key: keyOf(c.Marker), box: box, page: int32(l.Page), marker: c, raised: true, tight: len(t.words) > first})
	}
	if head != nil {
		addMarker(head, 0)
	}
	start, cited, lostPage := int32(0), 0, notation.LostPageNumber(l.Text)
	for _, a := range l.Anchors {
		for ; cited < len(l.Citations) && l.Citations[cited].Offset <= int(a.Start); cited++ {
			addMarker(&l.Citations[cited], start)
		}
		key, marks := visibleKey(l, int(a.Start), int(a.End))
		if lostPage >= 0 && int(a.End) > lostPage {
			key = keyOf(l.Text[min(int(a.Start), lostPage):lostPage])
			if int(start) <= lostPage {
				key += "0" // the whole message is sought as one number
			}
		}
		switch n := len(t.words); {
		case key != "":
			// In a typewriter's font a space is as wide as a letter.
			space := min(max(widestSpace*l.Size, 1.1*a.Box.Width()/float32(a.End-a.Start)), 0.7*l.Size)
			tight := n > first && (a.Box.Left-reach < space || t.words[n-1].marker == head && head != nil)
			t.words = append(t.words, word{line: l, start: start, end: a.End, key: key, box: a.Box, page: int32(l.Page), tight: tight, raised: marks&document.Raised != 0, undecided: a.Undecided})
			start = a.End
		case n > first && t.words[n-1].marker == nil && a.End == l.Anchors[len(l.Anchors)-1].End && a.Box.Left-reach > 3*l.Size && strings.HasSuffix(l.Text[:a.End], "___"):
			// A line to sign on may belong to the body, beside words of a text box.
			t.words, start = append(t.words, word{line: l, start: start, end: a.End, box: a.Box, page: int32(l.Page)}), a.End
		case n > first && t.words[n-1].marker == nil:
			t.words[n-1].end, start = a.End, a.End
		}
		reach = a.Box.Right
	}
	for ; cited < len(l.Citations); cited++ {
		addMarker(&l.Citations[cited], start)
	}
	if int(start) < len(strings.TrimRight(l.Text, " \t")) || len(t.words) == first {
		t.words = append(t.words, word{line: l, start: start, end: int32(len(l.Text)), box: l.Box, page: int32(l.Page), tight: len(t.words) > first})
	}
}

// onPages gives the range of words on some pages, which may lie outside the document.
func (t *tracer) onPages(first, last int32) (lo, hi int) {
	clamp := func(page int32) int { return t.pageStarts[min(max(int(page)-1, 0), len(t.pageStarts)-1)] }
	return clamp(first), max(clamp(first), clamp(last+1))
}

func (t *tracer) pageCount() int32 { return int32(len(t.pageStarts) - 1) }

// startsSegment and endsSegment report whether a word is the first, or the last, between two wide gaps or line ends.
func (t *tracer) startsSegment(at int) bool { return !t.words[at].tight }
func (t *tracer) endsSegment(at int) bool {
	return at+1 == len(t.words) || !t.words[at+1].tight || t.words[at+1].key == ""
}

// visibleKey is the key of Text[start:end] without what is hidden or struck, and the marks that it has.
func visibleKey(l *document.Line, start, end int) (key string, marks document.Mark) {
	from, _ := slices.BinarySearchFunc(l.Spans, start+1, func(sp document.Span, at int) int { return sp.End - at })
	for _, sp := range l.Spans[from:] {
		if sp.Start >= end {
			break
		}
		if marks |= sp.Marks; sp.Marks&(document.Hidden|document.Struck) != 0 {
			key, start = key+keyOf(l.Text[start:max(start, sp.Start)]), min(end, sp.End)
		}
	}
	return key + keyOf(l.Text[start:end]), marks
}

// keyOf reduces a word to what finds it again: no case, no accents, no stops, no strokes of a blank, and no hyphen unless it is one.
// Keys only find paths. The words along a path are still compared as text.
func keyOf(text string) string {
	plain := true
	for i := 0; i < len(text) && plain; i++ {
		plain = text[i] >= 'a' && text[i] <= 'z' || text[i] >= '0' && text[i] <= '9' || text[i] == ','
	}
	if plain {
		return text
	}
	if wording.IsASCII(text) && text != "-" {
		return asciiKey(text)
	}
	text = strings.ReplaceAll(norm.NFKD.String(text), "ß", "ss")
	key := strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf {
			if wording.IsPresentationForm(r) {
				r = wording.FirstRune(wording.PlainForm(r))
			} else if wording.IsSetAsMath(r) && r != '−' {
				if wording.PlainMath(r) == "" {
					return -1
				}
				r = wording.FirstRune(wording.PlainMath(r))
			}
			if r = wording.PlainSign(wording.WesternDigit(r)); wording.IsInvisible(r) || unicode.Is(unicode.Mn, r) || r == '\u2010' || r == '·' || r == wording.Tatweel || r >= '─' && r <= '╿' {
				return -1
			}
		}
		if r == '.' || r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return wording.FoldCase(r)
	}, text)
	if r, size := utf8.DecodeRuneInString(text); size == len(text) && wording.PlainSign(r) == '-' {
		return "-"
	}
	return key
}

// asciiKey is keyOf without its tables, for most words of most documents.
func asciiKey(text string) string {
	key := make([]byte, 0, 32)
	for _, c := range []byte(text) {
		switch {
		case c >= 'A' && c <= 'Z':
			key = append(key, c+'a'-'A')
		case c != '.' && c != '_' && c != '-' && c != ' ' && (c < '\t' || c > '\r'):
			key = append(key, c)
		}
	}
	return string(key)
}

// linkAt gives the target of the link that holds a byte of a word's line, if any.
func (w *word) linkAt(offset int32) string {
	for _, sp := range w.line.Spans {
		if sp.Start <= int(offset) && int(offset) < sp.End {
			return sp.Link
		}
	}
	return ""
}
