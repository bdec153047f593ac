// Package text reads Markdown and plain text.
//
// Goldmark parses both, and writer.go turns its tree into lines. Plain text gets only the parsers
// for tables, rules and typed notes. Markdown is read as CommonMark and GitHub render it, except
// where that would lose wording that contracts really hold: indented sub-clauses, <Placeholders>,
// [***], blanks and formulas. blocks.go and inline.go hold those exceptions.
package text

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"chirograph/api"
	"chirograph/internal/document"
)

const (
	maxLines  = 1_000_000
	maxMarkup = 1_000_000
	// maxNesting bounds lists, quotes and HTML elements.
	maxNesting = 1000
	// Goldmark is quadratic on some markup, such as thousands of unpaired signs in one paragraph.
	// So each step is charged what it may cost at worst, against a budget that grows with the text.
	baseBudget, budgetPerByte = 100_000_000, 32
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
	doc    *document.Document
	source string
	// parsed is what goldmark is given: see withPlainIndents.
	parsed []byte
	lines  []piece
	// lastLine is the one that lineAt last gave.
	lastLine int
	// markup: the text is read as Markdown. declared: it also says that it is, as a .txt does not.
	markup, declared bool

	budget, steps, signs int
	// lastAt remembers where each closing sign last stands in the source.
	lastAt map[string]int
	// markers holds the rest of each list item's first line, from its bullet or number on.
	markers map[ast.Node]piece
	// tried holds, for each way of laying out a table, the line before which it is known to fail.
	tried         [len(tableLayouts)]int
	tables, cells int
	// inRawHTML is set between Pandoc's ```{=html} and its ```.
	inRawHTML bool
	// spanEnds holds the offset of the ] of each [text]{.class} that has begun.
	spanEnds map[int]bool
	notes    notes
	out      writer
}

// piece is a stretch of the source, within one line.
type piece struct {
	text  string
	start int
}

func (p piece) end() int                 { return p.start + len(p.text) }
func (p piece) slice(from, to int) piece { return piece{p.text[from:to], p.start + from} }
func (p piece) from(at int) piece        { return p.slice(at, len(p.text)) }

// suffix returns the end of the piece that reads as rest.
func (p piece) suffix(rest string) piece { return p.from(len(p.text) - len(rest)) }

func (p piece) trimmed() piece {
	text := strings.TrimSpace(p.text)
	if len(text) == len(p.text) {
		return p
	}
	return piece{text, p.end() - len(strings.TrimLeftFunc(p.text, unicode.IsSpace))}
}

// split cuts the piece into at most maxColumns parts, at each sign that no backslash escapes.
func (p piece) split(sign byte) (parts []piece) {
	start := 0
	for i := 0; i < len(p.text) && len(parts) < maxColumns; i++ {
		if p.text[i] == sign && (i == 0 || sign == '\t' || p.text[i-1] != '\\') {
			parts, start = append(parts, p.slice(start, i)), i+1
		}
	}
	return append(parts, p.from(start))
}

// ReadMarkdown reads Markdown, given in valid UTF-8.
func ReadMarkdown(ctx context.Context, data []byte) (*document.Document, error) {
	return read(ctx, data, true)
}

// ReadPlain reads plain text, given in valid UTF-8. Text that unmistakably holds Markdown is read as that.
func ReadPlain(ctx context.Context, data []byte) (*document.Document, error) {
	return read(ctx, data, false)
}

// stop is the panic that ends a reading early, since goldmark's parsers cannot return an error.
type stop struct{ err error }

func read(ctx context.Context, data []byte, declared bool) (doc *document.Document, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			stopped, ok := cause.(stop)
			if !ok {
				panic(cause)
			}
			doc, err = nil, stopped.err
		}
	}()
	r := newReader(ctx, withPlainLineEnds(string(data)), declared)
	r.findTypedNotes()
	tree := parser.NewParser(r.blockParsers(), r.inlineParsers(),
		parser.WithParagraphTransformers(prioritized(definitions{r})...)).Parse(text.NewReader(r.parsed))
	r.writeBlocks(tree, document.Line{})
	r.closeElements(0, len(r.source))
	return r.doc, nil
}

func newReader(ctx context.Context, source string, declared bool) *reader {
	count := strings.Count(source, "\n") + 1
	limit(count, maxLines, "lines or table cells")
	r := &reader{
		ctx: ctx, source: source, declared: declared, lines: make([]piece, 0, count), budget: baseBudget + budgetPerByte*len(source),
		lastAt: map[string]int{}, markers: map[ast.Node]piece{}, spanEnds: map[int]bool{},
		notes: notes{ids: map[string]int{}, markers: map[int]string{}},
	}
	r.spend(0)
	start, filled := 0, 0
	for line := range strings.SplitSeq(source, "\n") {
		r.lines = append(r.lines, piece{line, start})
		start, filled = start+len(line)+1, filled+min(len(line), 1)
	}
	r.markup, r.parsed = declared || hasMarkup(r.lines), withPlainIndents(source, r.lines)
	r.doc = &document.Document{Source: source, Lines: make([]document.Line, 0, filled+filled/16), Traits: document.Traits{
		Typed:  true,
		Styled: declared || r.markup && strings.Contains(source, "**"),
		Linked: declared || r.markup && strings.Contains(source, "]("),
	}}
	return r
}

func limit(count, most int, what string) {
	if count > most {
		panic(stop{api.Errorf(api.LimitExceeded, "the text has more than the limit of %d %s", most, what)})
	}
}

// spend charges for some work, and stops if that is too much or the caller has gone.
func (r *reader) spend(cost int) {
	if r.budget -= cost; r.budget < 0 {
		panic(stop{api.Errorf(api.LimitExceeded, "the text has too much markup in one paragraph or list; part it with blank lines, or nest it less")})
	}
	if r.steps++; r.steps%256 == 1 && r.ctx.Err() != nil {
		panic(stop{r.ctx.Err()})
	}
}

// spendOnSearch charges for looking through so many bytes.
func (r *reader) spendOnSearch(length int) { r.spend(length / 8) }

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

// withPlainIndents copies the source, byte for byte, but with ordinary spaces in and after the signs that
// start a line. Text from a web page has no-break spaces there, and a Chinese keyboard types wide ones.
func withPlainIndents(source string, lines []piece) []byte {
	plain := []byte(source)
	for _, line := range lines {
		for i, c := range line.text {
			if c > unicode.MaxASCII && unicode.IsSpace(c) {
				copy(plain[line.start+i:], "   "[:len(string(c))])
			} else if !strings.ContainsRune(" \t#>-+*.)0123456789", c) {
				break
			}
		}
	}
	return plain
}

var inlineMarkup = regexp.MustCompile(`(^|[^*\w\[])\*\*[^*\s\]]([^*]*[^*\s\[])?\*\*($|[^*])|~~[^~\s]([^~]*[^~\s])?~~|\[[^\]]+\]\((https?|mailto):[^\s)]+\)|^\[\^[^\]\s]+\]: `)

// hasMarkup reports whether text holds something that nobody types unless it is Markdown.
func hasMarkup(lines []piece) bool {
	for i, line := range lines {
		typed := strings.TrimSpace(line.text)
		// A lone # also stands for "number", at the head of a column or of a wrapped line.
		level := leading(typed, '#')
		standsAlone := (i == 0 || isBlank(lines[i-1].text)) && (i+1 == len(lines) || isBlank(lines[i+1].text))
		if level > 0 && headingLine.MatchString(typed) && (level > 1 || standsAlone) {
			return true
		}
		hinted := strings.Contains(typed, "**") || strings.Contains(typed, "~~") || strings.IndexByte(typed, '[') >= 0
		if hinted && inlineMarkup.MatchString(typed) {
			return true
		}
	}
	return false
}

var headingLine = regexp.MustCompile(`^#{1,6}[\s\pZ]+[^#\s\pZ]`)

func (r *reader) setAside(rule, text string) {
	if text = strings.TrimSpace(text); text != "" {
		r.doc.SetAside = append(r.doc.SetAside, document.SetAside{Rule: rule, Text: text})
	}
}

// textAt returns a line of the source, or "" outside it.
func (r *reader) textAt(index int) string {
	if index < 0 || index >= len(r.lines) {
		return ""
	}
	return r.lines[index].text
}

// lineAt returns the line of the source that an offset is in.
func (r *reader) lineAt(offset int) piece {
	// It is nearly always the same as the last time, or one of the next.
	for at := r.lastLine; at < min(len(r.lines), r.lastLine+3); at++ {
		if line := r.lines[at]; line.start <= offset && offset <= line.end() {
			r.lastLine = at
			return line
		}
	}
	after, _ := slices.BinarySearchFunc(r.lines, offset+1, func(line piece, at int) int { return line.start - at })
	r.lastLine = after - 1
	return r.lines[r.lastLine]
}

// closesLater reports whether sign stands anywhere from an offset in the source on.
func (r *reader) closesLater(sign string, from int) bool {
	at, known := r.lastAt[sign]
	if !known {
		r.spendOnSearch(len(r.source))
		at = strings.LastIndex(r.source, sign)
		r.lastAt[sign] = at
	}
	return at >= from
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// leading counts how often text starts with c.
func leading(text string, c byte) int {
	return len(text) - len(strings.TrimLeft(text, string(rune(c))))
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
