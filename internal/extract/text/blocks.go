package text

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"chirograph/internal/document"
)

// block is a block that CommonMark lacks: a table, a cell, a note, an indented sub-clause or front matter.
type block struct {
	ast.BaseBlock
	// note is the flow of a note, and indent how many columns in its later lines must start.
	note, indent int
	// cell places it in a table, and row bounds that row in the source.
	cell document.Cell
	row  text.Segment
	// hidden: its lines are not shown, and hold no markup.
	hidden bool
	// blank: it is a rule that may be a line to sign on.
	blank bool
}

var kindBlock = ast.NewNodeKind("ContractBlock")

func (b *block) Kind() ast.NodeKind            { return kindBlock }
func (b *block) IsRaw() bool                   { return b.hidden }
func (b *block) Dump(source []byte, level int) { ast.DumpHelper(b, source, level, nil, nil) }

// add appends a child that holds the lines, which goldmark must have passed.
func (r *reader) add(parent, child *block, lines ...piece) {
	for i, line := range lines {
		// Goldmark skips a line that neither ends in a break nor is the last, as one of a wrapped cell would.
		wraps := i+1 < len(lines)
		if wraps {
			r.parsed[line.end()] = '\n'
		}
		child.Lines().Append(text.NewSegment(line.start, line.end()+count(wraps)))
	}
	parent.AppendChild(parent, child)
}

// position is where a block may start: in a line of the source, after the signs of the blocks around it.
type position struct {
	piece
	index  int
	parent ast.Node
	// paragraph is the one that the block would interrupt, or nil.
	paragraph ast.Node
	cursor    text.Reader
}

// take moves to the end of so many lines, this one included.
func (p position) take(lines int) {
	for range lines - 1 {
		p.cursor.AdvanceLine()
	}
	p.cursor.AdvanceToEOL()
}

func (r *reader) position(parent ast.Node, cursor text.Reader, pc parser.Context) position {
	index, segment := cursor.Position()
	line := r.lines[index]
	r.spendOnSearch(2 * len(line.text))
	from := segment.Start + util.TrimLeftSpaceLength(r.parsed[segment.Start:line.end()])
	p := position{piece: line.from(from - line.start).trimmed(), index: index, parent: parent, cursor: cursor}
	if last := pc.LastOpenedBlock().Node; ast.IsParagraph(last) {
		p.paragraph = last
	}
	return p
}

func prioritized(inOrder ...any) (values []util.PrioritizedValue) {
	for i, value := range inOrder {
		values = append(values, util.Prioritized(value, i))
	}
	return values
}

func (r *reader) blockParsers() parser.Option {
	own := func(kinds ...func(position) *block) any { return ownBlock{r, kinds} }
	paragraph := guarded{parser.NewParagraphParser(), r, nil}
	if !r.markup {
		return parser.WithBlockParsers(prioritized(own(r.note, r.table, r.rule), paragraph)...)
	}
	return parser.WithBlockParsers(prioritized(
		own(r.frontMatter, r.note, r.comment, r.table, r.directive),
		guarded{parser.NewSetextHeadingParser(), r, underlinesHeading},
		guarded{parser.NewFencedCodeBlockParser(), r, r.opensFence},
		own(r.rule),
		guarded{parser.NewListParser(), r, nil},
		guarded{parser.NewListItemParser(), r, nil},
		guarded{parser.NewATXHeadingParser(), r, r.startsHeading},
		guarded{parser.NewBlockquoteParser(), r, r.startsQuote},
		own(subClause), paragraph,
	)...)
}

// guarded is one of goldmark's parsers, held to the limits and, if opens is set, to the lines that it accepts.
type guarded struct {
	parser.BlockParser
	r     *reader
	opens func(position) bool
}

func (g guarded) Open(parent ast.Node, cursor text.Reader, pc parser.Context) (ast.Node, parser.State) {
	at := g.r.position(parent, cursor, pc)
	if g.opens != nil && !g.opens(at) {
		return nil, parser.NoChildren
	}
	node, state := g.BlockParser.Open(parent, cursor, pc)
	if _, isItem := node.(*ast.ListItem); isItem {
		g.r.markers[node] = at.piece
	}
	g.r.opened(node, pc)
	return node, state
}

func (g guarded) Continue(node ast.Node, cursor text.Reader, pc parser.Context) parser.State {
	g.r.spendOnLevel(cursor, pc)
	return g.BlockParser.Continue(node, cursor, pc)
}

// CanAcceptIndentedLine holds for paragraphs alone, which have no trigger: nothing is code for being indented.
func (g guarded) CanAcceptIndentedLine() bool { return g.Trigger() == nil }

func (r *reader) opened(node ast.Node, pc parser.Context) {
	if node != nil && !ast.IsParagraph(node) {
		r.countMarkup()
		// A level of a list is two blocks: the list and its item.
		limit(len(pc.OpenedBlocks())/2, maxNesting, "levels of lists or HTML")
	}
}

func (r *reader) countMarkup() {
	r.signs++
	limit(r.signs, maxMarkup, "pieces of markup")
}

// spendOnLevel charges for taking a line through one open block, of which goldmark keeps a record.
func (r *reader) spendOnLevel(cursor text.Reader, pc parser.Context) {
	_, rest := cursor.Position()
	r.spend(64 + len(pc.OpenedBlocks())/16 + rest.Len()/8)
}

// ownBlock parses a block of ours, of the first kind that fits. One that is left with an indent holds further blocks.
type ownBlock struct {
	r     *reader
	kinds []func(position) *block
}

var everyByte = func() (all []byte) {
	for c := range 256 {
		all = append(all, byte(c))
	}
	return all
}()

func (ownBlock) Trigger() []byte                             { return everyByte }
func (ownBlock) CanInterruptParagraph() bool                 { return true }
func (ownBlock) CanAcceptIndentedLine() bool                 { return true }
func (ownBlock) Close(ast.Node, text.Reader, parser.Context) {}

func (o ownBlock) Open(parent ast.Node, cursor text.Reader, pc parser.Context) (ast.Node, parser.State) {
	at := o.r.position(parent, cursor, pc)
	if at.text == "" || parent.Kind() == ast.KindList {
		return nil, parser.NoChildren
	}
	for _, open := range o.kinds {
		if b := open(at); b != nil {
			if o.r.opened(b, pc); b.indent > 0 {
				return b, parser.HasChildren
			}
			return b, parser.NoChildren
		}
	}
	return nil, parser.NoChildren
}

func (o ownBlock) Continue(node ast.Node, cursor text.Reader, pc parser.Context) parser.State {
	o.r.spendOnLevel(cursor, pc)
	b, _ := node.(*block)
	if line, _ := cursor.PeekLine(); b.indent > 0 && (util.IsBlank(line) || skipIndent(cursor, b.indent)) {
		return parser.Continue | parser.HasChildren
	}
	return parser.Close
}

// skipIndent moves on by so many columns of white space, if the line has them.
func skipIndent(cursor text.Reader, columns int) bool {
	line, _ := cursor.PeekLine()
	length, padding := util.IndentPosition(line, cursor.LineOffset(), columns)
	if length >= 0 {
		cursor.AdvanceAndSetPadding(length, padding)
	}
	return length >= 0
}

// subClause reads what CommonMark takes for code: lines indented by four columns.
func subClause(at position) *block {
	const indent = 4
	if at.paragraph != nil || !skipIndent(at.cursor, indent) {
		return nil
	}
	return &block{indent: indent}
}

// underlinesHeading leaves a line of dashes under a longer paragraph or a list item to be a rule.
func underlinesHeading(at position) bool {
	return len(at.text) > 1 && at.paragraph != nil && at.paragraph.Lines().Len() == 1 && at.parent.Kind() != ast.KindListItem
}

var numberSign = regexp.MustCompile(`^#[\s\pZ]+\d[^.]{0,3}$|^#[\s\pZ]+\d[^.]{3}`)

// startsHeading refuses a # that goes on with a sentence: "invoice\n# 42".
func (r *reader) startsHeading(at position) bool {
	before := strings.TrimSpace(r.textAt(at.index - 1))
	return at.paragraph == nil || before == "" || before[len(before)-1] < 'a' || !numberSign.MatchString(at.text)
}

var figure = regexp.MustCompile(`^[\s\pZ]*[\d=\p{Sc}]`)

// startsQuote refuses a > that may read as "more than". In a text file that is any before a figure or within a sentence.
func (r *reader) startsQuote(at position) bool {
	before := strings.TrimSpace(r.textAt(at.index - 1))
	midSentence := at.paragraph != nil && !strings.HasSuffix(before, ":")
	if figure.MatchString(at.text[1:]) {
		return r.declared && !midSentence && at.text[1] == ' '
	}
	return r.declared || !midSentence || strings.HasSuffix(before, ".")
}

var fence = regexp.MustCompile("^(`{3,}|~{3,}) *([A-Za-z][\\w+-]*|\\{[^}]*\\})?$")

// opensFence refuses a fence that never closes, or whose line holds wording.
func (r *reader) opensFence(at position) bool {
	return fence.MatchString(at.text) && r.closesLater(at.text[:3], at.end())
}

// comment reads an HTML comment that starts a line. It runs on through blank lines and whatever looks like markup.
func (r *reader) comment(at position) *block {
	if !strings.HasPrefix(at.text, "<!--") || !r.closesLater("-->", at.start) {
		return nil
	}
	lines := []piece{at.piece}
	for !strings.Contains(lines[len(lines)-1].text, "-->") {
		lines = append(lines, r.lines[at.index+len(lines)])
	}
	at.take(len(lines))
	b := new(block)
	r.add(b, new(block), lines...)
	return b
}

// directiveLine matches Pandoc's fenced divisions, page breaks and raw HTML.
var directiveLine = regexp.MustCompile(`^(:{3,} *(\{[^}]*\}|[a-z][\w-]*)? *:*|\\(newpage|pagebreak|clearpage)|` + "```" + ` *\{=html\})$`)

func (r *reader) directive(at position) *block {
	switch {
	case r.inRawHTML && at.text == "```":
		r.inRawHTML = false
	case strings.IndexByte(":\\`", at.text[0]) >= 0 && directiveLine.MatchString(at.text) && !restyles.MatchString(at.text):
		r.inRawHTML = r.inRawHTML || at.text[0] == '`'
		r.setAside(ruleMarkup, strings.TrimLeft(at.text, "`"))
	default:
		return nil
	}
	at.take(1)
	return new(block)
}

func (r *reader) rule(at position) *block {
	// Within a list item's first line, "- ___" is a blank to fill in.
	if !isRule(at.text) || !r.startsLine(at) {
		return nil
	}
	r.setAside(ruleLine, at.text)
	at.take(1)
	const shortest, longest = 6, 60
	return &block{blank: strings.Trim(at.text, "_") == "" && len(at.text) >= shortest && len(at.text) <= longest}
}

// startsLine reports whether only an indent and the signs of quotes come before the position.
func (r *reader) startsLine(at position) bool {
	return len(util.TrimRight(r.parsed[r.lines[at.index].start:at.start], []byte(" \t>"))) == 0
}

// isRule reports whether a trimmed line is only drawn: three or more of one sign, or a table's border.
func isRule(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	if first == '+' || first == '|' || isBoxDrawing(first) {
		return isBorder(text)
	}
	return strings.ContainsRune("-=*_~", first) && strings.Trim(text, text[:1]+" \t") == "" && strings.Count(text, text[:1]) >= 3
}

// definitions finds link definitions as goldmark does, but not in a paragraph with a line such as "[Buyer]: Acme".
type definitions struct{ r *reader }

var (
	definitionStart = regexp.MustCompile(`(?:^|\n)[ \t>]*\[[^\]]+\]:[\s>]*(\S*)`)
	targetLike      = regexp.MustCompile(`^(<(>|[^>]*[/.#])|#|\.{0,2}/|[a-z][a-z+.-]+:\S|www\.|[\w./-]+\.[a-z]{2,4}([#?/]|$))`)
)

func (d definitions) Transform(paragraph *ast.Paragraph, cursor text.Reader, pc parser.Context) {
	written := d.r.spanned(paragraph.Lines()).trimmed().text
	// A renderer shows a sub-clause whole, as code.
	if !d.r.markup || !strings.HasPrefix(written, "[") || paragraph.Parent().Kind() == kindBlock {
		return
	}
	found := definitionStart.FindAllStringSubmatch(written, -1)
	for _, match := range found {
		if !targetLike.MatchString(match[1]) {
			return
		}
	}
	if len(found) > 0 {
		d.r.spend(len(found) * paragraph.Lines().Len())
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, cursor, pc)
	}
}

// spanned returns the source from the first of some segments to the last.
func (r *reader) spanned(segments *text.Segments) piece {
	if segments.Len() == 0 {
		return piece{}
	}
	return piece{r.source, 0}.slice(segments.At(0).Start, segments.At(segments.Len()-1).Stop)
}
