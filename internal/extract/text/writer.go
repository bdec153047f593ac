package text

import (
	"cmp"
	"strings"

	"chirograph/internal/document"
)

// writer turns a paragraph and its tokens into lines.
type writer struct {
	// line is the one being written, and pieces[0] is the source line that it is in.
	line   document.Line
	pieces []piece
	// text holds the text of many lines, so that each need not be allocated. The line's starts at lineStart.
	text      strings.Builder
	lineStart int

	counts markCounts
	link   string
	// description gathers an image's alternative text while images is above 0.
	description strings.Builder
	images      int
}

// write adds a paragraph's lines to the document. The first starts out as given.
func (r *reader) write(pieces []piece, first document.Line) {
	if r.err != nil {
		return
	}
	text := pieces[0].text
	if len(pieces) > 1 && (r.markup || r.notes.ids != nil) {
		text = joined(pieces)
	}
	r.findMarkup(text, piece{start: pieces[0].start, end: pieces[len(pieces)-1].end})
	if len(r.inline.tokens) == 0 && len(r.html.open) == 0 {
		r.writePlain(pieces, first)
		return
	}

	w := &r.out
	w.line, w.pieces, w.counts, w.link, w.images = first, pieces, markCounts{}, "", 0
	w.reserve(len(text), len(r.source)-pieces[0].start)
	done := 0
	for i := range r.inline.tokens {
		if r.err != nil {
			return
		}
		t := &r.inline.tokens[i]
		r.writeLines(text[done:t.start])
		r.writeToken(t)
		for range strings.Count(text[t.start:t.end], "\n") {
			w.pieces = w.pieces[1:]
		}
		done = t.end
	}
	r.writeLines(text[done:])
	r.endLine(false)
	if w.line.Label != "" && w.line.Label != bullet {
		r.addLine(w.line)
	}
}

func joined(pieces []piece) string {
	var text strings.Builder
	for i, p := range pieces {
		if i > 0 {
			text.WriteByte('\n')
		}
		text.WriteString(p.text)
	}
	return text.String()
}

func (r *reader) writePlain(pieces []piece, line document.Line) {
	for _, p := range pieces {
		if !isBlank(p.text) || line.Label != "" {
			line.Text, line.SourceStart, line.SourceEnd = p.text, p.start, p.end
			r.addLine(line)
			line.Label, line.Continues = "", true
		}
	}
}

func (r *reader) addLine(line document.Line) {
	if len(r.doc.Lines) == maxLines {
		r.err = errTooManyLines()
		return
	}
	r.doc.Lines = append(r.doc.Lines, line)
}

// reserve makes room for a paragraph, and for some of the source that is left.
func (w *writer) reserve(size, left int) {
	const chunk = 32 << 10
	if w.text.Cap()-w.text.Len() < size {
		w.text, w.lineStart = strings.Builder{}, 0
		w.text.Grow(max(size, min(left, chunk)))
	}
}

func (r *reader) writeToken(t *token) {
	w := &r.out
	switch t.kind {
	case literal:
		r.writeText(t.text)
	case delimiter:
		w.counts.add(t.closes, -1)
		r.writeText(t.text)
		w.counts.add(t.opens, 1)
	case marked:
		w.counts.add(t.opens, 1)
		r.writeText(t.text)
		w.counts.add(t.opens, -1)
	case linkStart, linkEnd:
		w.link = t.text
	case imageStart:
		w.images++
		r.doc.Pictures = append(r.doc.Pictures, document.Picture{Digest: t.text})
	case imageEnd:
		w.images--
		r.setAside(ruleDescription, w.description.String())
		w.description.Reset()
	case citation:
		w.line.Citations = append(w.line.Citations, document.Citation{Offset: w.text.Len() - w.lineStart, Note: t.note, Marker: t.text})
	case tag:
		parsed, _ := parseTag(t.text)
		r.applyTag(parsed)
	}
}

func (c *markCounts) add(other markCounts, sign int16) {
	if other == (markCounts{}) {
		return
	}
	for i := range c {
		c[i] += sign * other[i]
	}
}

func (c *markCounts) marks() (marks document.Mark) {
	for i, n := range c {
		if n > 0 {
			marks |= countedMarks[i]
		}
	}
	return marks
}

func (r *reader) writeLines(text string) {
	for {
		line, rest, wraps := strings.Cut(text, "\n")
		r.writeText(line)
		if !wraps {
			return
		}
		r.endLine(true)
		if r.out.images > 0 {
			r.out.description.WriteByte(' ')
		}
		r.out.pieces, text = r.out.pieces[1:], rest
	}
}

func (r *reader) writeText(text string) {
	w := &r.out
	if w.images > 0 {
		w.description.WriteString(text)
		return
	}
	start := w.text.Len() - w.lineStart
	if start == 0 {
		text = strings.TrimLeft(text, " \t")
		w.line.SourceStart = w.pieces[0].start
	}
	if text == "" {
		return
	}
	w.text.WriteString(text)
	span := document.Span{Start: start, End: start + len(text), Marks: w.counts.marks(), Link: w.link}
	if open := r.html.open; len(open) > 0 {
		span.Marks, span.Link = span.Marks|open[len(open)-1].marks, cmp.Or(span.Link, open[len(open)-1].link)
	}
	if strings.HasPrefix(span.Link, "#") {
		span.Link = ""
	}
	spans := w.line.Spans
	switch last := len(spans) - 1; {
	case span.Marks == 0 && span.Link == "":
	case last >= 0 && spans[last].End == start && spans[last].Marks == span.Marks && spans[last].Link == span.Link:
		spans[last].End = span.End
	default:
		w.line.Spans = append(w.line.Spans, span)
	}
}

// endLine ends the line, if it has anything in it, and says whether the next goes on with its paragraph.
func (r *reader) endLine(continues bool) {
	w := &r.out
	line := w.line
	line.Text, w.lineStart = w.text.String()[w.lineStart:], w.text.Len()
	w.line.Spans, w.line.Citations = nil, nil
	if line.Text == "" {
		line.SourceStart = w.pieces[0].start
	}
	line.SourceEnd = w.pieces[0].end
	if isBlank(line.Text) && line.Citations == nil {
		w.line.Continues = w.line.Continues && continues
		w.line.SourceStart, w.line.SourceEnd = line.SourceStart, line.SourceEnd
		return
	}
	if len(r.html.open) > 0 {
		e := r.html.current()
		line.Heading, line.Depth, line.Cell = cmp.Or(e.heading, line.Heading), line.Depth+e.depth, cmp.Or(e.cell, line.Cell)
	}
	r.addLine(line)
	w.line.Label, w.line.Continues = "", continues
}
