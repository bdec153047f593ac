package tokenize

import (
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

// Stream is a document's wording as one row of tokens: the body first, then each other flow.
// Nothing changes it once Read has returned.
type Stream struct {
	Doc   *document.Document
	Lines []Line
	// Text holds the lines' wording, with "\n" after each.
	Text   string
	Tokens []Token
	// Keys are equal for tokens that may be the same. They align tokens and never judge them.
	Keys      []uint64
	Body      Span
	Flows     []*Flow
	Citations []*Citation
	Links     []Link
	Units     []*Unit
	// Entries are those of tables of contents that mirror a heading.
	Entries []Entry
	Fills   map[int][]Filled
	// Columns lists where the columns of each table start, from left to right.
	Columns map[int][]float32
	// Headings is the outline as this side alone suggests it, and Tier names how it was found.
	Headings []Heading
	Tier     string
	SetAside []document.SetAside
	Fired    script.Fired
	// Marks holds every mark that some token may have.
	Marks document.Mark

	// unitStarts lists the tokens that start one, to search by.
	unitStarts []int
}

// Span is the tokens from Lo up to Hi.
type Span struct{ Lo, Hi int }

// At is the empty span before a token.
func At(token int) Span { return Span{token, token} }

// Only is the span of one token.
func Only(token int) Span { return Span{token, token + 1} }

// Between is the span from lo up to hi.
func Between(lo, hi int) Span { return Span{lo, hi} }

// Len counts the tokens.
func (s Span) Len() int { return s.Hi - s.Lo }

// Empty reports whether there are none.
func (s Span) Empty() bool { return s.Hi <= s.Lo }

// Holds reports whether a token is one of them.
func (s Span) Holds(at int) bool { return s.Lo <= at && at < s.Hi }

// Join gives the least span that holds both.
func (s Span) Join(t Span) Span { return Span{min(s.Lo, t.Lo), max(s.Hi, t.Hi)} }

// Flow is a note, text box, header, footer or table of contents.
type Flow struct {
	document.Flow
	Span
	Index int
	Lines []*Line
	// Anchor is the body token that it belongs before.
	Anchor int
	// Cited is a note's first citation. Marker is what one that was found in the body started with.
	Cited  *Citation
	Marker string
	// Repeats is the first header or footer with the same words, if this is a later one. Repeat is also set on one without any.
	Repeats *Flow
	Repeat  bool
}

// WasInBody reports whether a note or text box was found among the body's lines, where its marker may have been lost with its form.
func (f *Flow) WasInBody() bool { return f.ID < 0 }

// Citation is a place where a note is cited.
type Citation struct {
	// At is the token that follows the marker.
	At     int
	Marker string
	Note   *Flow
	// Line holds it, at an Offset in its text.
	Line   *Line
	Offset int
}

// Link is tokens that lead to an address.
type Link struct {
	Span
	Target string
}

// Word is a token's text.
func (s *Stream) Word(at int) string { return s.Text[s.Tokens[at].Start:s.Tokens[at].End] }

// LineOf gives the line that a token starts on.
func (s *Stream) LineOf(at int) *Line { return &s.Lines[s.Tokens[at].Line] }

// IsOneOf reports whether a token is one of some signs.
func (s *Stream) IsOneOf(at int, signs string) bool { return strings.Contains(signs, s.Word(at)) }

// Raw is the text of a span as the stream has it, line breaks included.
func (s *Stream) Raw(sp Span) string {
	if sp.Empty() {
		return ""
	}
	return s.Text[s.Tokens[sp.Lo].Start:s.Tokens[sp.Hi-1].End]
}

// SpaceBefore is the white space between a token and the one before.
func (s *Stream) SpaceBefore(at int) string {
	if at == 0 {
		return "\n"
	}
	return s.Text[s.Tokens[at-1].End:s.Tokens[at].Start]
}

// KeysOf gives the keys of a span.
func (s *Stream) KeysOf(sp Span) []uint64 { return s.Keys[sp.Lo:sp.Hi] }

// Marked reports whether a token has any of some marks.
func (s *Stream) Marked(at int, marks document.Mark) bool { return s.Tokens[at].Marks&marks != 0 }

// Any reports whether a test holds for some token of a span.
func (s Span) Any(test func(at int) bool) bool {
	for at := s.Lo; at < s.Hi; at++ {
		if test(at) {
			return true
		}
	}
	return false
}

// StartsLine also holds at the end of the stream.
func (s *Stream) StartsLine(at int) bool {
	return at >= len(s.Tokens) || s.Tokens[at].flags&lineStart != 0
}

// StartsParagraph also holds at the end of the stream.
func (s *Stream) StartsParagraph(at int) bool {
	return at >= len(s.Tokens) || s.Tokens[at].flags&paragraphStart != 0
}

// StartsSentence reports whether a token starts a paragraph or follows a stop.
func (s *Stream) StartsSentence(at int) bool {
	return at == 0 || s.StartsParagraph(at) || s.IsOneOf(at-1, "。；！？") || s.IsOneOf(at-1, ".;!?") && s.SpaceBefore(at) != ""
}

// StartsLaterCell reports whether a token starts a cell that goes on with its row, and so needs its neighbours to be understood.
func (s *Stream) StartsLaterCell(at int) bool {
	return at > 0 && at < len(s.Tokens) && s.LineOf(at).SharesRow(s.LineOf(at-1))
}

// ParagraphEnd gives the start of the paragraph after the one that holds a token.
func (s *Stream) ParagraphEnd(at int) int {
	if at < 0 && s.StartsParagraph(0) {
		return 0
	} else if at >= len(s.Tokens) {
		return len(s.Tokens)
	}
	return s.LineOf(max(0, at)).paragraphEnd
}

// SetAlike reports whether a span reads as one of another stream that is as long: with the same text, marks, breaks and ink of labels.
func (s *Stream) SetAlike(sp Span, other *Stream, theirs Span) bool {
	if s.Raw(sp) != other.Raw(theirs) {
		return false
	}
	partners := other.Tokens[theirs.Lo:theirs.Hi]
	for i, t := range s.Tokens[sp.Lo:sp.Hi] {
		u := &partners[i]
		if t.Marks != u.Marks || t.flags != u.flags || t.flags != 0 && s.Lines[t.Line].LabelInk != other.Lines[u.Line].LabelInk {
			return false
		}
	}
	return true
}

// ContinuesWord reports whether a reader would take a token and the one before it for one word, as in -20, 10² or a.example.
func (s *Stream) ContinuesWord(at int) bool {
	if at == 0 || at >= len(s.Tokens) {
		return false
	}
	if space := s.SpaceBefore(at); space != "" && (space != "\n" || s.Word(at-1) != "-" || s.StartsParagraph(at)) {
		return false
	}
	solid := func(at int) bool {
		return at >= 0 && at < len(s.Tokens) && (wording.IsWordRune(wording.FirstRune(s.Word(at))) || wording.IsRaised(wording.FirstRune(s.Word(at))))
	}
	joinsTwo := func(at int) bool {
		return s.IsOneOf(at, "-/.'’@_") && solid(at-1) && solid(at+1) && (s.SpaceBefore(at) == "" || s.SpaceBefore(at+1) == "")
	}
	return solid(at) && (solid(at-1) || isSign(s.Word(at-1)) || joinsTwo(at-1) && s.SpaceBefore(at-1) == "") || joinsTwo(at) && s.SpaceBefore(at+1) == ""
}

// TokenAt gives the first token that starts at or after an offset in a line's text.
func (s *Stream) TokenAt(l *Line, offset int) int {
	return s.tokenFrom(l.Tokens, l.streamOffset(offset))
}

// TokenAtPlace gives the first token at or after a place in the document as read.
func (s *Stream) TokenAtPlace(place document.Place) int {
	if place.Line >= len(s.Lines) {
		return s.Body.Hi
	}
	l := &s.Lines[place.Line]
	if l.Flow.Kind == droppedFlow {
		return l.Anchor
	}
	return s.TokenAt(l, l.shownOffset(place.Offset))
}

// StartsMarked reports whether a token's first letter has one of the marks.
func (s *Stream) StartsMarked(at int, marks document.Mark) bool {
	l := s.LineOf(at)
	start := l.TextOffset(int(s.Tokens[at].Start))
	return l.markedUntil(start, marks) > start
}

// IsAllMarked reports whether all of a token has one of the marks.
func (s *Stream) IsAllMarked(at int, marks document.Mark) bool {
	l := s.LineOf(at)
	return l.markedUntil(l.TextOffset(int(s.Tokens[at].Start)), marks) >= l.TextOffset(int(s.Tokens[at].End))
}

// TokenFrom gives the first token that starts at or after an offset in the stream's text.
func (s *Stream) TokenFrom(offset int) int { return s.tokenFrom(Span{0, len(s.Tokens)}, offset) }

// tokenFrom gives the first token within a span that starts at or after an offset in the stream's text.
func (s *Stream) tokenFrom(within Span, offset int) int {
	at, _ := slices.BinarySearchFunc(s.Tokens[within.Lo:within.Hi], offset, func(t Token, at int) int { return int(t.Start) - at })
	return within.Lo + at
}

// FlowOf gives the flow that holds a token, or nil in the body.
func (s *Stream) FlowOf(at int) *Flow {
	next, _ := slices.BinarySearchFunc(s.Flows, at+1, func(f *Flow, at int) int { return f.Lo - at })
	if next == 0 {
		return nil
	}
	return s.Flows[next-1]
}

// Sources says where a span's text stands in the document as read: a range for each line that it touches.
func (s *Stream) Sources(sp Span) (sources []script.Source) {
	if sp.Empty() {
		return nil
	}
	start, end := int(s.Tokens[sp.Lo].Start), int(s.Tokens[sp.Hi-1].End)
	for l := s.LineOf(sp.Lo); l != nil; l = s.nextLine(l) {
		if from, to := max(start, l.start), min(end, l.end); from < to {
			from, to = l.SourceRange(l.TextOffset(from), l.TextOffset(to))
			sources = append(sources, script.Source{Line: l.Index, Start: from, End: to})
		}
		if l.end >= end {
			break
		}
	}
	return sources
}

// nextLine gives the line that follows in the same flow, or nil.
func (s *Stream) nextLine(l *Line) *Line {
	for i := l.Index + 1; i < len(s.Lines); i++ {
		if s.Lines[i].Flow == l.Flow {
			return &s.Lines[i]
		}
	}
	return nil
}
