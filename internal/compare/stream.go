package compare

import (
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/document"
)

// stream is a side's wording as one row of tokens: the body first, then each other flow.
type stream struct {
	// text holds the lines' wording, with "\n" after each.
	text   string
	tokens []token
	// keys are equal for tokens that may be the same. They align tokens and never judge them.
	keys      []uint64
	body      span
	flows     []*flow
	citations []*citation
	links     []link
	// paragraphs lists the tokens that start one.
	paragraphs []int
}

// span is the tokens from lo up to hi.
type span struct{ lo, hi int }

func (s span) len() int            { return s.hi - s.lo }
func (s span) empty() bool         { return s.hi <= s.lo }
func (s span) holds(at int) bool   { return s.lo <= at && at < s.hi }
func (s span) touches(at int) bool { return s.lo <= at && at <= s.hi }
func (s span) join(t span) span    { return span{min(s.lo, t.lo), max(s.hi, t.hi)} }

// flow is a note, text box, header, footer or table of contents.
type flow struct {
	document.Flow
	span
	lines []int
	// anchor is the body token that it belongs before.
	anchor  int
	partner *flow
	cited   *citation
	// repeat: a header or footer that says nothing new. unmatched: one that the other side has nothing to compare with.
	repeat, unmatched bool
	// repeats is the first header or footer with the same text.
	repeats *flow
}

type citation struct {
	// at is the token that follows the marker.
	at      int
	line    int
	marker  string
	note    *flow
	partner *citation
}

type link struct {
	span
	target string
}

// build makes the stream anew from the lines.
func (s *side) build() {
	const bytesPerToken = 5
	size, tokens := 0, len(s.lines)
	for i := range s.lines {
		if size += len(s.lines[i].text) + 1; s.lines[i].skimKey == 0 {
			tokens += len(s.lines[i].text) / bytesPerToken
		}
	}
	body, flows := s.groupFlows()
	s.stream = stream{flows: flows, tokens: make([]token, 0, tokens), keys: make([]uint64, 0, tokens)}

	var text strings.Builder
	text.Grow(size)
	add := func(lines []int) span {
		lo := len(s.tokens)
		var previous *line
		for _, i := range lines {
			l := &s.lines[i]
			l.start = text.Len()
			text.WriteString(l.wording())
			l.end = text.Len()
			text.WriteByte('\n')
			s.text = text.String()
			s.addLine(i, previous)
			previous = l
		}
		return span{lo, len(s.tokens)}
	}
	s.body = add(body)
	for _, f := range s.flows {
		f.span = add(f.lines)
	}
	s.placeFlows()
	s.placeUnits()
}

func (s *side) groupFlows() (body []int, flows []*flow) {
	body = make([]int, 0, len(s.lines))
	index := map[document.Flow]*flow{}
	for i := range s.lines {
		switch id := s.lines[i].flow; {
		case id.Kind == document.Body:
			body = append(body, i)
		case id.Kind == droppedFlow:
		case index[id] == nil:
			index[id] = &flow{Flow: id, lines: []int{i}}
			flows = append(flows, index[id])
		default:
			index[id].lines = append(index[id].lines, i)
		}
	}
	return body, flows
}

// placeFlows finds each flow's place in the body. A note's is where it is first cited.
func (s *side) placeFlows() {
	at := 0
	for i := range s.lines {
		l := &s.lines[i]
		if l.anchor = at; l.inBody() {
			at = l.tokens.hi
		}
	}
	notes := map[int]*flow{}
	for _, f := range s.flows {
		if f.anchor = s.lines[f.lines[0]].anchor; f.Kind == document.Note {
			notes[f.ID] = f
		}
	}
	for i := range s.lines {
		l := &s.lines[i]
		for _, c := range l.citations {
			if notes[c.Note] == nil || l.flow.Kind == droppedFlow {
				continue
			}
			cited := &citation{at: s.tokenAt(l, c.Offset), line: i, marker: c.Marker, note: notes[c.Note]}
			s.citations = append(s.citations, cited)
			if cited.note.cited == nil {
				if cited.note.cited, cited.note.anchor = cited, l.anchor; l.inBody() {
					cited.note.anchor = cited.at
				}
			}
		}
	}
	slices.SortStableFunc(s.citations, func(a, b *citation) int { return a.at - b.at })
}

// streamOffset turns an offset in a line's text into one in the stream's.
func (l *line) streamOffset(offset int) int {
	lead := len(l.text) - len(strings.TrimLeftFunc(l.text[l.skip:], unicode.IsSpace))
	return min(l.end, l.start+max(0, offset-lead))
}

// textOffset is the inverse of streamOffset.
func (l *line) textOffset(offset int) int {
	return len(l.text) - len(strings.TrimLeftFunc(l.text[l.skip:], unicode.IsSpace)) + offset - l.start
}

// tokenAt gives the first token that starts at or after an offset in the line's text.
func (s *side) tokenAt(l *line, offset int) int { return s.tokenFrom(l.tokens, l.streamOffset(offset)) }

// tokenFrom gives the first token within a span that starts at or after an offset in the stream's text.
func (s *side) tokenFrom(within span, offset int) int {
	at, _ := slices.BinarySearchFunc(s.tokens[within.lo:within.hi], offset, func(t token, at int) int { return int(t.start) - at })
	return within.lo + at
}

func (s *side) word(at int) string  { return s.text[s.tokens[at].start:s.tokens[at].end] }
func (s *side) lineOf(at int) *line { return &s.lines[s.tokens[at].line] }

// isOneOf reports whether a token is one of some signs.
func (s *side) isOneOf(at int, signs string) bool { return strings.Contains(signs, s.word(at)) }

// raw is the text of a span as the stream has it, line breaks included.
func (s *side) raw(sp span) string {
	if sp.empty() {
		return ""
	}
	return s.text[s.tokens[sp.lo].start:s.tokens[sp.hi-1].end]
}

// spaceBefore is the white space between a token and the one before.
func (s *side) spaceBefore(at int) string {
	if at == 0 {
		return "\n"
	}
	return s.text[s.tokens[at-1].end:s.tokens[at].start]
}

func (s *side) keysOf(sp span) []uint64 { return s.keys[sp.lo:sp.hi] }

func (s *side) has(at int, flags tokenFlags) bool {
	return at < len(s.tokens) && s.tokens[at].flags&flags != 0
}

// startsLine and startsParagraph also hold at the end of the stream.
func (s *side) startsLine(at int) bool { return at >= len(s.tokens) || s.has(at, lineStart) }
func (s *side) startsParagraph(at int) bool {
	return at >= len(s.tokens) || s.has(at, paragraphStart)
}

// paragraphEnd gives the start of the paragraph after the one that holds a token.
func (s *side) paragraphEnd(at int) int {
	if next, _ := slices.BinarySearch(s.paragraphs, at+1); next < len(s.paragraphs) {
		return s.paragraphs[next]
	}
	return len(s.tokens)
}
