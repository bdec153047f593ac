package tokenize

import (
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// markPageNumbers flags the page numbers in headers and footers, with the words and signs that go
// with them, and then finds the headers and footers that say nothing new.
func (s *Stream) markPageNumbers() {
	type variant struct {
		kind document.FlowKind
		text string
	}
	seen, numbers := map[variant]*Flow{}, map[string][][]int{}
	for _, f := range s.Flows {
		if !f.Kind.IsMargin() {
			continue
		}
		if !f.Empty() {
			s.markPageNumbersIn(f.Span, numbers)
		}
		own := variant{f.Kind, s.MarginText(f)}
		if f.Repeats = seen[own]; f.Repeats != nil {
			f.Repeats.Optional = f.Repeats.Optional && f.Optional
		}
		if f.Repeat = f.Repeats != nil || !wording.HasWords(own.text) && !notation.IsAnswer(own.text); !f.Repeat {
			seen[own] = f
		}
	}
}

// markPageNumbersIn notes in known where each text has them, since most pages repeat one.
func (s *Stream) markPageNumbersIn(sp Span, known map[string][][]int) {
	start, text := int(s.Tokens[sp.Lo].Start), []byte(s.Raw(sp))
	for at := sp.Lo; at < sp.Hi; at++ {
		if s.Marked(at, document.PageNumber) && wording.HasWords(s.Word(at)) {
			copy(text[int(s.Tokens[at].Start)-start:], strings.Repeat(notation.PageField, len(s.Word(at))))
		}
	}
	for at := sp.Lo; at < sp.Hi; at++ {
		if s.Marked(at, document.Running) {
			s.Tokens[at].flags |= paging
		}
	}
	if _, ok := known[string(text)]; !ok {
		known[string(text)] = notation.FindPageNumbers(text)
	}
	for _, found := range known[string(text)] {
		for at := s.tokenFrom(sp, start+found[0]); at < sp.Hi && int(s.Tokens[at].End) <= start+found[1]; at++ {
			s.Tokens[at].flags |= paging
		}
	}
}

// IsPaging reports whether a token is part of a page number's wording in a header or footer, as all of "Page 2 of 9" is.
func (s *Stream) IsPaging(at int) bool { return at < len(s.Tokens) && s.Tokens[at].flags&paging != 0 }

// MarginOf says whether a line on a page stands above or below the usual text area.
func (s *Stream) MarginOf(l *Line) document.FlowKind {
	const usualMargin = 70
	switch {
	case l.Page == 0 || l.Page > len(s.Doc.Pages):
	case l.Box.Bottom < usualMargin:
		return document.Header
	case l.Box.Top > s.Doc.Pages[l.Page-1].Height-usualMargin:
		return document.Footer
	}
	return document.Body
}

// MarginText is a header's or footer's text without its page number.
func (s *Stream) MarginText(f *Flow) string {
	return strings.Join(strings.Fields(strings.Join(each.Map(s.Segments(f.Span), s.Raw), " ")), " ")
}

// Segments splits a header or footer into its left, middle and right parts: at line ends, tabs and page numbers.
func (s *Stream) Segments(sp Span) (found []Span) {
	for at := sp.Lo; at < sp.Hi; at++ {
		switch n, space := len(found), s.SpaceBefore(at); {
		case s.IsPaging(at):
		case n > 0 && found[n-1].Hi == at && !strings.ContainsAny(space, "\t\n") && len(space) < len("   "):
			found[n-1].Hi++
		default:
			found = append(found, Only(at))
		}
	}
	return found
}
