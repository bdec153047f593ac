package tokenize

import (
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// Flows that a stream adds to the model's own.
const (
	Contents = document.Footer + 1 + iota
	// droppedFlow holds lines that were set aside whole.
	droppedFlow
)

// Line is a document's line with only what a person sees. Its fields hide those of the line as read.
type Line struct {
	*document.Line
	Index int
	Text  string
	// Label is the automatic label, unless that holds wording and so was put into Text.
	Label     string
	Spans     []document.Span
	Citations []document.Citation
	Flow      document.Flow
	// Concealed is the hidden text that was taken out.
	Concealed string
	// Blanks holds the offsets in Text at which a line to sign or fill in on was taken out.
	Blanks []int
	// Settled: the other side has shown which flow it belongs to.
	Settled bool
	// Tabbed: Text holds a tab or three spaces in a row.
	Tabbed bool
	Unit   *Unit
	// Skip is how much of Text is a typed label.
	Skip   int
	Tokens Span
	// Anchor is the body token before which the line stands, whatever its flow.
	Anchor int

	// Listed: it is part of a table of contents, whether or not it names a heading. Emptied: some wording was struck or hidden.
	Listed, Emptied bool
	// hadLeader: its last blank was a row of dots.
	hadLeader bool
	// start and end bound its wording in the stream's text.
	start, end int
	// paragraphEnd is the token that starts the next paragraph.
	paragraphEnd int
	// edits holds each round of replacements, so that an offset can be traced back.
	edits [][]replacement
}

// InBody reports whether the line is in the main flow.
func (l *Line) InBody() bool { return l.Flow.Kind == document.Body }

// InTable reports whether the line is in a table cell.
func (l *Line) InTable() bool { return l.Cell.Table != 0 }

// SharesRow reports whether two lines are in one row of a table. other may be nil.
func (l *Line) SharesRow(other *Line) bool {
	return other != nil && l.InTable() && other.Cell.Table == l.Cell.Table && other.Cell.Row == l.Cell.Row
}

// Wording is the line's text without its label.
func (l *Line) Wording() string { return strings.TrimSpace(l.Text[l.Skip:]) }

// replacement puts text in place of the bytes from start to end.
type replacement struct {
	start, end int
	text       string
}

// replace applies replacements, sorted and apart, and keeps spans, citations and blanks on their words.
func (l *Line) replace(replacements ...replacement) {
	if len(replacements) == 0 {
		return
	}
	var text strings.Builder
	ends, done := make([]int, len(replacements)), 0
	for i, r := range replacements {
		text.WriteString(l.Text[done:r.start])
		text.WriteString(r.text)
		ends[i], done = text.Len(), r.end
	}
	text.WriteString(l.Text[done:])
	moved := func(offset int) int {
		i, _ := slices.BinarySearchFunc(replacements, offset, func(r replacement, at int) int { return r.start - at })
		if i == 0 {
			return offset
		}
		return ends[i-1] + max(0, offset-replacements[i-1].end)
	}

	spans := make([]document.Span, 0, len(l.Spans))
	for _, sp := range l.Spans {
		if sp.Start, sp.End = moved(sp.Start), moved(sp.End); sp.Start < sp.End {
			spans = append(spans, sp)
		}
	}
	l.Citations = slices.Clone(l.Citations)
	for i := range l.Citations {
		l.Citations[i].Offset = moved(l.Citations[i].Offset)
	}
	for i, at := range l.Blanks {
		l.Blanks[i] = moved(at)
	}
	l.Text, l.Spans, l.Skip, l.edits = text.String(), spans, moved(l.Skip), append(l.edits, replacements)
}

// SourceRange traces Text[start:end] back to the line as read. It takes in all of a ligature that
// it has a part of, and nothing that was cut out just before or after it.
func (l *Line) SourceRange(start, end int) (from, to int) {
	for _, round := range slices.Backward(l.edits) {
		start, end = offsetBefore(round, start, false), offsetBefore(round, end, true)
	}
	return start, max(start, end)
}

// offsetBefore gives where an offset was before one round of replacements.
func offsetBefore(round []replacement, offset int, isEnd bool) int {
	for _, r := range round {
		inside := offset < r.start+len(r.text)
		switch {
		case offset < r.start || offset == r.start && isEnd:
			return offset
		case inside && isEnd:
			return r.end
		case inside:
			return r.start
		}
		offset += r.end - r.start - len(r.text)
	}
	return offset
}

// shownOffset turns an offset in the line as read into one in Text. It falls after what was inserted there.
func (l *Line) shownOffset(offset int) int {
	for _, round := range l.edits {
		shift := 0
		for _, r := range round {
			if r.start < offset || r.end == offset {
				shift += len(r.text) - (min(r.end, offset) - r.start)
			}
		}
		offset += shift
	}
	return min(offset, len(l.Text))
}

// wordingStart gives the offset in Text after the typed label and any white space.
func (l *Line) wordingStart() int {
	return len(l.Text) - len(strings.TrimLeftFunc(l.Text[l.Skip:], unicode.IsSpace))
}

// streamOffset turns an offset in a line's text into one in the stream's.
func (l *Line) streamOffset(offset int) int {
	return min(l.end, l.start+max(0, offset-l.wordingStart()))
}

// TextOffset turns an offset in the stream's text into one in the line's.
func (l *Line) TextOffset(offset int) int {
	return min(len(l.Text), l.wordingStart()+max(0, offset-l.start))
}

// isBoldFrom reports whether all the wording from an offset on is bold.
func (l *Line) isBoldFrom(start int) bool {
	return len(l.Spans) > 0 && wording.HasWords(l.Text[start:]) && !wording.HasWords(l.Text[l.markedUntil(start, document.Bold):])
}

// markedUntil says how far from start the letters go on having one of the marks.
func (l *Line) markedUntil(start int, marks document.Mark) int {
	for _, sp := range l.Spans {
		if sp.End <= start || sp.Marks&marks == 0 {
			continue
		}
		if sp.Start > start && wording.HasWords(l.Text[start:sp.Start]) {
			break
		}
		start = sp.End
	}
	return start
}

// allLines yields each line, to be rewritten.
func (s *Stream) allLines(yield func(*Line) bool) {
	for i := range s.Lines {
		if !yield(&s.Lines[i]) {
			return
		}
	}
}

// startsTracedParagraph reports whether the other side has a paragraph's end between two lines of a page.
func (l *Line) startsTracedParagraph(previous *Line) bool {
	return previous.Traces > 0 && l.Traces > 0 && l.Traces != previous.Traces
}
