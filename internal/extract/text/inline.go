package text

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// inline is markup that CommonMark lacks. It is of one of these kinds.
type inline struct {
	ast.BaseInline
	// marks are those of its children. toggles go on, or off again, for the text after it.
	marks, toggles document.Mark
	// shown is a sign that stands for its source.
	shown string
	// note is the flow that it cites, and end the offset of its last byte.
	note, end int
}

var kindInline = ast.NewNodeKind("ContractInline")

func (n *inline) Kind() ast.NodeKind            { return kindInline }
func (n *inline) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// sign is where markup may start. Its piece runs to the end of the line or cell.
type sign struct {
	piece
	parent ast.Node
	cursor text.Reader
	pc     parser.Context
}

// take moves on by so many bytes, and returns the node that stands for them.
func (s sign) take(length int, node ast.Node) ast.Node {
	s.cursor.Advance(length)
	return node
}

func (s sign) textNode(from, to int) ast.Node {
	return ast.NewTextSegment(text.NewSegment(s.start+from, s.start+to))
}

// inlineParser tries each of its readers in turn, within the limits.
type inlineParser struct {
	r       *reader
	trigger string
	readers []func(sign) ast.Node
}

func (r *reader) inlineParsers() parser.Option {
	on := func(trigger string, readers ...func(sign) ast.Node) any { return inlineParser{r, trigger, readers} }
	if !r.markup {
		return parser.WithInlineParsers(prioritized(on("[", r.citation), prose{})...)
	}
	// The link parser stands in the list itself, to be told where a paragraph ends.
	return parser.WithInlineParsers(prioritized(
		on("[", checkBox, r.citation, r.spanStart), on("]", r.spanEnd), parser.NewLinkParser(),
		on("`", goldmarks(parser.NewCodeSpanParser())), on("<", autoLink, goldmarks(parser.NewRawHTMLParser())),
		on("^", r.writtenNote, script), on("~", script, emphasis), on("*_", emphasis), on("{", r.headingAnchor), prose{},
	)...)
}

func (p inlineParser) Trigger() []byte { return []byte(p.trigger) }

func (p inlineParser) Parse(parent ast.Node, cursor text.Reader, pc parser.Context) ast.Node {
	_, rest := cursor.Position()
	s := sign{piece{p.r.source[rest.Start:rest.Stop], rest.Start}, parent, cursor, pc}
	p.r.countMarkup()
	// A closing sign may be tried against all that its paragraph holds so far, or start a search through the rest.
	if p.r.markup && strings.IndexByte("*_~]", s.text[0]) >= 0 {
		p.r.spend(parent.ChildCount())
	}
	if p.r.markup && strings.IndexByte("`]", s.text[0]) >= 0 {
		p.r.spendOnSearch(len(p.r.paragraphFrom(s)))
	}
	for _, read := range p.readers {
		if node := read(s); node != nil {
			return node
		}
	}
	return nil
}

// prose takes the words up to the next sign that may be markup in one step. Left to goldmark, they cost a third of a comparison.
type prose struct{}

var endsProse = func() (ends [256]bool) {
	for _, c := range []byte("[]!`<^~*_{\\&\r\n") {
		ends[c] = true
	}
	return ends
}()

func (prose) Trigger() []byte { return []byte(" ") }

func (prose) Parse(_ ast.Node, cursor text.Reader, _ parser.Context) ast.Node {
	line, at := cursor.PeekLine()
	end := 0
	for end < len(line) && !endsProse[line[end]] {
		end++
	}
	// The last letter is left, since spaces at a line's end are a break, and a sign is read by what stands before it.
	if end = len(bytes.TrimRight(line[:end], " \t")) - 1; end < 16 || at.Padding > 0 {
		return nil
	}
	for !utf8.RuneStart(line[end]) {
		end--
	}
	cursor.Advance(end)
	return ast.NewTextSegment(at.WithStop(at.Start + end))
}

func goldmarks(p parser.InlineParser) func(sign) ast.Node {
	return func(s sign) ast.Node { return p.Parse(s.parent, s.cursor, s.pc) }
}

func (r *reader) paragraphFrom(s sign) string {
	return r.source[s.start:r.spanned(s.parent.Lines()).end()]
}

var address = regexp.MustCompile(`^<((https?|ftps?|sftp|file)://|mailto:|tel:|[\w.+-]+@)`)

// autoLink leaves a placeholder such as <Date:day> alone.
func autoLink(s sign) ast.Node {
	if !address.MatchString(s.text[:min(len(s.text), 100)]) {
		return nil
	}
	return goldmarks(parser.NewAutoLinkParser())(s)
}

func checkBox(s sign) ast.Node {
	typed, isApart := strings.CutSuffix(s.text[:min(len(s.text), len("[x] "))], " ")
	box, item := notation.TypedBox(typed), s.parent.Parent()
	if box == "" || !isApart || item.Kind() != ast.KindListItem || item.FirstChild() != s.parent || s.parent.HasChildren() {
		return nil
	}
	return s.take(len("[x]"), &inline{shown: box})
}

var scripted = regexp.MustCompile("^(\\^[^\\s\\\\\\[\\]*_`<&^~]{1,15}\\^|~[^\\s\\\\\\[\\]*_`<&^~]{1,15}~)")

// script reads Pandoc's 10^2^ and H~2~O. Lowered text follows its word directly, as "about ~5" does not.
func script(s sign) ast.Node {
	length, node := len(scripted.FindString(s.text[:min(len(s.text), 64)])), &inline{marks: document.Raised}
	if length == 0 || s.text[0] == '~' && unicode.IsSpace(s.cursor.PrecendingCharacter()) {
		return nil
	}
	if s.text[0] == '~' {
		node.marks = document.Lowered
	}
	node.AppendChild(node, s.textNode(1, length-1))
	return s.take(length, node)
}

// emphasisSign pairs runs of *, _ or ~.
type emphasisSign byte

func (e emphasisSign) IsDelimiter(c byte) bool                   { return c == byte(e) }
func (e emphasisSign) CanOpenCloser(a, b *parser.Delimiter) bool { return a.Char == b.Char }

func (e emphasisSign) OnMatch(length int) ast.Node {
	switch {
	case e == '~':
		return &inline{marks: document.Struck}
	case length > 1:
		return &inline{marks: document.Bold}
	}
	return &inline{marks: document.Italic}
}

// emphasis narrows CommonMark's rules, so that [***], 20___ and 5*3*2 keep their signs.
func emphasis(s sign) ast.Node {
	// The longest run is bold italics inside bold italics. A longer one is a line to write on, or a redaction.
	const longestRun = 6
	line, _ := s.cursor.PeekLine()
	before := s.cursor.PrecendingCharacter()
	run := parser.ScanDelimiter(line, before, 1, emphasisSign(line[0]))
	after, _ := utf8.DecodeRuneInString(s.text[run.Length:min(len(s.text), run.Length+utf8.UTFMax)] + " ")
	enclosed := before == '[' && after == ']' || before == '(' && after == ')'
	misfits := run.Length > longestRun || run.Char == '~' && run.Length != 2 || run.Char == '_' && run.Length > 3
	inNumber := unicode.IsDigit(before) && unicode.IsDigit(after)
	switch {
	case enclosed || misfits:
		run.CanOpen, run.CanClose = false, false
	case run.Char == '_':
		run.CanOpen = run.CanOpen && !strings.ContainsRune(",.;:)/%", after)
	case run.Length > 1:
		// CommonMark wants a space beyond punctuation, which Chinese never has.
		run.CanOpen, run.CanClose = !unicode.IsSpace(after) && !inNumber, !unicode.IsSpace(before)
	default:
		multiplies := before < utf8.RuneSelf && (unicode.IsLetter(before) || strings.ContainsRune("0123456789)%", before))
		run.CanOpen, run.CanClose = run.CanOpen && !multiplies, run.CanClose && !inNumber
	}
	if !run.CanOpen && !run.CanClose {
		return s.take(run.Length, s.textNode(0, run.Length))
	}
	run.Segment = text.NewSegment(s.start, s.start+run.Length)
	s.pc.PushDelimiter(run)
	return s.take(run.Length, run)
}

var (
	pandocAttributes = regexp.MustCompile(`^\{:? *(-|[#.][\pL_][\pL\d_:.-]*)( +([#.][\w:.-]+|[\w-]+="[^"]*"))* *\}`)
	// restyles finds attributes of Pandoc's that may change what is seen. They stay in the wording.
	restyles    = regexp.MustCompile(`(?i)[{\s](style|hidden|dir)\b`)
	spanClasses = map[string]document.Mark{"{.underline}": document.Underlined, "{.ul}": document.Underlined, "{.smallcaps}": document.Capitals}
)

// attributesAt returns the attributes, such as {#fees}, that text starts with.
func attributesAt(text string) string {
	const longest = 200
	if found := pandocAttributes.FindString(text[:min(len(text), longest)]); !restyles.MatchString(found) {
		return found
	}
	return ""
}

func (r *reader) headingAnchor(s sign) ast.Node {
	if s.parent.Kind() != ast.KindHeading || attributesAt(s.text) != s.text {
		return nil
	}
	if last, ok := s.parent.LastChild().(*ast.Text); ok {
		last.Segment = last.Segment.TrimRightSpace(r.parsed)
	}
	r.setAside(ruleMarkup, s.text)
	return s.take(len(s.text), new(inline))
}

// closingBracket returns the index of the ] that closes the first [ of text, or 0 if none does soon.
func closingBracket(text string) int {
	const longest, deepest = 2000, 8
	for i, depth := 0, 0; i < min(len(text), longest) && depth <= deepest; i++ {
		if depth += count(text[i] == '[') - count(text[i] == ']'); depth == 0 && text[i] == ']' {
			return i
		}
		i += count(text[i] == '\\')
	}
	return 0
}

// spanStart and spanEnd read Pandoc's [text]{.underline}.
func (r *reader) spanStart(s sign) ast.Node {
	rest := r.paragraphFrom(s)
	end := closingBracket(rest)
	attributes := attributesAt(rest[end+1:])
	if end == 0 || attributes == "" {
		return nil
	}
	r.spanEnds[s.start+end] = true
	return s.take(1, &inline{toggles: spanClasses[attributes]})
}

func (r *reader) spanEnd(s sign) ast.Node {
	attributes := attributesAt(s.text[1:])
	if !r.spanEnds[s.start] || attributes == "" {
		return nil
	}
	return s.take(1+len(attributes), &inline{toggles: spanClasses[attributes]})
}
