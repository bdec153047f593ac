// Package text reads Markdown and plain text.
//
// Both go through the same steps: the source's lines are gathered into paragraphs and tables
// (blocks.go), a paragraph's markup is found (inline.go), and what is left is written as
// lines (writer.go). Plain text skips the markup.
//
// Markdown is read as CommonMark and GitHub render it, except where that would lose wording
// that contracts really hold: indented sub-clauses, <Placeholders>, [***], blanks and formulas.
package text

import (
	"context"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/api"
	"chirograph/internal/charset"
	"chirograph/internal/document"
)

const (
	maxLines = 1_000_000
	// maxNesting bounds lists and HTML elements.
	maxNesting = 1000
)

// The rules under which text is set aside.
const (
	ruleLine        = "rule_line"
	ruleMarkup      = "markup"
	ruleLink        = "link_definition"
	ruleDescription = "picture_description"
)

type reader struct {
	ctx    context.Context
	err    error
	doc    *document.Document
	source string
	markup bool
	// lines are the source's, and next is the first that has not been read.
	lines []piece
	next  int

	open  paragraph
	lists []listLevel
	// tried holds, for each way of laying out a table, the line before which it is known to fail.
	tried  [len(tableLayouts)]int
	tables int

	links  map[string]string
	notes  notes
	html   htmlState
	inline inline
	out    writer
}

// piece is some text of a source line, with the bounds of that whole line.
type piece struct {
	text       string
	start, end int
}

func (p piece) with(text string) piece { return piece{text, p.start, p.end} }

// ReadMarkdown reads a Markdown file.
func ReadMarkdown(ctx context.Context, data []byte) (*document.Document, error) {
	r, err := newReader(ctx, data)
	if err != nil {
		return nil, err
	}
	r.markup, r.doc.Traits.Styled, r.doc.Traits.Linked = true, true, true
	return r.read()
}

// ReadPlain reads a text file. One that unmistakably holds Markdown is read as that.
func ReadPlain(ctx context.Context, data []byte) (*document.Document, error) {
	r, err := newReader(ctx, data)
	if err != nil {
		return nil, err
	}
	if r.markup = hasMarkup(r.lines); r.markup {
		r.doc.Traits.Styled = strings.Contains(r.source, "**")
		r.doc.Traits.Linked = strings.Contains(r.source, "](")
	}
	return r.read()
}

func newReader(ctx context.Context, data []byte) (*reader, error) {
	source, guessed, err := charset.Decode(data)
	if errors.Is(err, charset.ErrBinary) {
		return nil, api.Errorf(api.InputMalformed, "the file is binary data of an unknown kind; send a Word (.docx), PDF, Markdown or text file")
	}
	if err != nil {
		return nil, api.Errorf(api.InputMalformed, "the file is damaged: %v; get a fresh copy, or save it as UTF-8", err)
	}
	source = withPlainLineEnds(source)
	count := strings.Count(source, "\n") + 1
	if count > maxLines {
		return nil, errTooManyLines()
	}
	r := &reader{ctx: ctx, source: source, lines: make([]piece, 0, count)}
	r.doc = &document.Document{Source: source, Traits: document.Traits{Typed: true}}
	if guessed != "" {
		r.doc.Warnings = append(r.doc.Warnings, "is not UTF-8, and was read as "+guessed+"; save it as UTF-8 if its letters look wrong")
	}
	start, filled := 0, 0
	for text := range strings.SplitSeq(source, "\n") {
		r.lines = append(r.lines, piece{text, start, start + len(text)})
		start += len(text) + 1
		filled += min(len(text), 1)
	}
	r.doc.Lines = make([]document.Line, 0, filled+filled/16)
	return r, nil
}

func errTooManyLines() error {
	return api.Errorf(api.LimitExceeded, "the text has more than the limit of %d lines or table cells", maxLines)
}

func errTooDeep() error {
	return api.Errorf(api.LimitExceeded, "the text nests lists or HTML deeper than the limit of %d levels", maxNesting)
}

// lineEnds also holds the codes with which Word saves its two special hyphens.
var lineEnds = [][2]string{
	{"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}, {"\n\f\n", "\n\n"}, {"\n\f", "\n"}, {"\f", "\n"}, {"\v", "\n"},
	{"\u0085", "\n"}, {"\u2028", "\n"}, {"\u2029", "\n\n"}, {"\x1E", "\u2011"}, {"\x1F", "\u00AD"},
}

func withPlainLineEnds(source string) string {
	for _, pair := range lineEnds {
		// Looking for one byte that few texts hold is much quicker than looking for the sequence.
		rare := strings.Trim(pair[0], "\n")
		if strings.IndexByte(source, rare[len(rare)-1]) >= 0 {
			source = strings.ReplaceAll(source, pair[0], pair[1])
		}
	}
	return source
}

func (r *reader) read() (*document.Document, error) {
	if r.markup {
		r.findDefinitions()
		r.frontMatter()
	}
	r.findTypedNotes()
	for steps := 0; r.next < len(r.lines) && r.err == nil; steps++ {
		if steps%256 == 0 && r.stopped() {
			break
		}
		r.block()
	}
	r.closeParagraph()
	r.finishNotes()
	if r.stopped() {
		return nil, r.err
	}
	return r.doc, nil
}

func (r *reader) stopped() bool {
	if r.err == nil {
		r.err = r.ctx.Err()
	}
	return r.err != nil
}

func (r *reader) setAside(rule, text string) {
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	if len(r.doc.SetAside) == maxLines {
		r.err = errTooManyLines()
		return
	}
	r.doc.SetAside = append(r.doc.SetAside, document.SetAside{Rule: rule, Text: text})
}

// textAt returns a line of the source, or "" outside it.
func (r *reader) textAt(index int) string {
	if index < 0 || index >= len(r.lines) {
		return ""
	}
	return r.lines[index].text
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// leading counts how often text starts with c.
func leading(text string, c byte) int {
	count := 0
	for count < len(text) && text[count] == c {
		count++
	}
	return count
}

// noBreakSpace stands for every space in text that was copied from a web page.
const noBreakSpace = '\u00A0'

// startsWithSpace takes any kind of space, such as the wide one that Chinese and Japanese keyboards type.
func startsWithSpace(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsSpace(first)
}

// cutIndent returns the width of the indent and the text after it.
func cutIndent(text string) (int, string) {
	width := 0
	for i, r := range text {
		switch r {
		case ' ', noBreakSpace:
			width++
		case '\t':
			width += 4 - width%4
		default:
			return width, text[i:]
		}
	}
	return width, ""
}
