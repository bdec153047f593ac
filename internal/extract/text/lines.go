package text

import (
	"bytes"
	"cmp"
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
)

// place is where the next text will stand.
func (r *reader) place() document.Place {
	return document.Place{Line: len(r.doc.Lines), Offset: len(bytes.TrimRightFunc(r.out.text, unicode.IsSpace))}
}

var escape = regexp.MustCompile(`\\[[:punct:]]|&#?\w{1,32};`)

// spelled gives what an escape or entity stands for. One that is unknown, such as &copyright;, stands for itself.
func spelled(written string) string {
	if written[0] == '\\' {
		return written[1:]
	}
	// The decoder also takes a known name off the front of an unknown one.
	shown := html.UnescapeString(written)
	if len(shown) > 1 && strings.HasSuffix(shown, ";") || shown == string(utf8.RuneError) {
		return written
	}
	return strings.Map(func(c rune) rune { return max(c, ' ') }, shown)
}

func unescaped(written string) string {
	if !hasEscape(written) {
		return written
	}
	return escape.ReplaceAllStringFunc(written, spelled)
}

func hasEscape(text string) bool {
	return strings.IndexByte(text, '\\') >= 0 || strings.IndexByte(text, '&') >= 0
}

// reach ends the line if an offset lies in a later line of the source.
func (r *reader) reach(offset int) {
	if w := &r.out; offset > w.source.end() {
		r.endLine(true)
		w.source = r.lineAt(offset)
		w.line.SourceStart = w.source.start
	}
}

// writeSource writes a stretch of one line of the source.
func (r *reader) writeSource(from, to int, s style) {
	if to > from && r.parsed[to-1] == '\n' {
		to--
	}
	// Goldmark may have cut a wide space, which it sees as several. It goes with the first part.
	for from < to && !utf8.RuneStart(r.source[from]) {
		from++
	}
	for to > from && to < len(r.source) && !utf8.RuneStart(r.source[to]) {
		to++
	}
	written, done := r.source[from:to], 0
	for !s.raw && hasEscape(written[done:]) {
		match := escape.FindStringIndex(written[done:])
		if match == nil {
			break
		}
		r.countMarkup()
		start, end := done+match[0], done+match[1]
		r.writeText(written[done:start], from+done, false, s)
		r.writeText(spelled(written[start:end]), from+start, true, s)
		done = end
	}
	r.writeText(written[done:], from+done, false, s)
}

// writeText adds text that comes from an offset in the source, or is derived from what is there.
func (r *reader) writeText(text string, offset int, derived bool, s style) {
	w := &r.out
	if text == "" {
		return
	}
	if r.reach(offset); len(w.text) == 0 {
		trimmed := strings.TrimLeftFunc(text, unicode.IsSpace)
		if text, offset = trimmed, offset+len(text)-len(trimmed); text == "" {
			return
		}
	}
	start, end := len(w.text), len(w.text)+len(text)
	w.text = append(w.text, text...)

	anchors := w.line.Anchors
	if last := len(anchors) - 1; last >= 0 && !derived && !anchors[last].Derived && int(anchors[last].Offset-anchors[last].Start) == offset-start {
		anchors[last].End = int32(end)
	} else {
		w.line.Anchors = append(anchors, document.Anchor{Start: int32(start), End: int32(end), Origin: document.Origin{Offset: int32(offset)}, Derived: derived})
	}

	e := w.current()
	span := document.Span{Start: start, End: end, Marks: s.marks | w.toggled | e.marks, Link: cmp.Or(s.link, e.link)}
	if strings.HasPrefix(span.Link, "#") {
		span.Link = ""
	}
	spans := w.line.Spans
	switch last := len(spans) - 1; {
	case span.Marks == 0 && span.Link == "":
	case last >= 0 && spans[last].End == start && spans[last].Marks == span.Marks && spans[last].Link == span.Link:
		spans[last].End = end
	default:
		w.line.Spans = append(spans, span)
	}
}

// endLine ends the line, if it has anything in it, and says whether the next goes on with its paragraph.
func (r *reader) endLine(continues bool) {
	w := &r.out
	if len(w.text) == 0 && w.line.Citations == nil {
		w.paragraph.Continues = w.paragraph.Continues && continues
		return
	}
	limit(len(r.doc.Lines)+1, maxLines, "lines or table cells")
	r.spend(0)
	r.doc.Lines = append(r.doc.Lines, w.paragraph)
	line, e := &r.doc.Lines[len(r.doc.Lines)-1], w.current()
	line.Spans, line.Anchors, line.Citations = w.line.Spans, w.line.Anchors, w.line.Citations
	if len(line.Anchors) == 1 && !line.Anchors[0].Derived {
		line.Text = r.source[line.Anchors[0].Offset:][:len(w.text)]
	} else {
		line.Text = string(w.text)
	}
	if e != &noElement {
		line.Heading, line.Depth, line.Cell = cmp.Or(e.heading, line.Heading), line.Depth+e.depth, cmp.Or(e.cell, line.Cell)
	}
	switch line.SourceStart, line.SourceEnd = w.line.SourceStart, w.source.end(); {
	case w.row.text != "":
		line.SourceStart, line.SourceEnd, line.Indent = w.row.start, w.row.end(), 0
	case e.inBlock:
		line.Indent += float32(e.indent * pointsPerColumn)
	default:
		line.Indent = max(line.Indent, float32(indentOf(w.source.text)*pointsPerColumn))
	}
	w.line, w.text = document.Line{SourceStart: w.source.start}, w.text[:0]
	w.paragraph.Label, w.paragraph.Continues = "", continues
}

// indentOf counts the columns of white space that a line starts with.
func indentOf(line string) (columns int) {
	for _, c := range line {
		if !unicode.IsSpace(c) || columns > widestTable {
			break
		}
		columns += screenWidth(c) + count(c == '\t')*(3-columns%4)
	}
	return columns
}
