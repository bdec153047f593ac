package text

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"chirograph/internal/document"
)

// paragraph is the run of source lines that is being gathered.
type paragraph struct {
	pieces []piece
	// first holds what its first line gets besides text.
	first document.Line
	quote int
}

// block reads the next line, and as many more as belong with it.
func (r *reader) block() {
	line := r.lines[r.next]
	quote := 0
	if r.markup {
		quote, line.text = r.cutQuote(line.text)
	}
	indent, rest := cutIndent(line.text)
	if isBlank(rest) {
		r.closeParagraph()
		r.next++
		return
	}
	// Pandoc starts a list item's quote in mid-sentence, on the item's second line.
	if quote > r.open.quote && r.open.first.Depth == 0 {
		r.closeParagraph()
	}
	if len(r.open.pieces) == 0 {
		r.open.quote = quote
		r.notes.leaveUnless(indent >= 2 || r.notes.typed)
	}
	if r.table(quote > 0) {
		return
	}
	r.next++
	line.text = strings.TrimSpace(rest)
	switch {
	case r.noteDefinition(&line):
	case r.markup && r.markupBlock(line, indent):
		return
	case isRule(line.text):
		r.closeParagraph()
		r.setAside(ruleLine, line.text)
		return
	case r.markup:
		r.listItem(&line, indent)
	}
	r.addToParagraph(line)
}

func (r *reader) addToParagraph(line piece) {
	if !r.markup {
		r.open.pieces = append(r.open.pieces, line)
		return
	}
	if level, title := cutHeading(line.text); level > 0 && (len(r.open.pieces) == 0 || level > 1 || !r.isWrapped()) {
		if len(r.open.pieces) > 0 {
			r.closeParagraph()
		}
		r.open.first.Heading = level
		r.open.pieces = append(r.open.pieces, line.with(r.cutAttributes(title)))
		r.closeParagraph()
		return
	}
	r.open.pieces = append(r.open.pieces, line)
	// A comment runs on through blank lines and whatever looks like markup.
	if strings.HasPrefix(line.text, "<!--") && !strings.Contains(line.text, "-->") && r.closesLater("-->", line.end) {
		for closed := false; !closed; r.next++ {
			next := r.lines[r.next]
			r.open.pieces = append(r.open.pieces, next.with(strings.TrimSpace(next.text)))
			closed = strings.Contains(next.text, "-->")
		}
	}
}

// isWrapped reports whether the line just read, which starts with one #, goes on with a sentence: "invoice\n# 42".
func (r *reader) isWrapped() bool {
	previous := r.open.pieces[len(r.open.pieces)-1].text
	_, title := cutHeading(strings.TrimSpace(r.textAt(r.next - 1)))
	return previous != "" && previous[len(previous)-1] >= 'a' && title != "" && isDigit(title[0]) && !strings.Contains(title[:min(len(title), 4)], ".")
}

func (r *reader) closeParagraph() {
	if len(r.open.pieces) > 0 {
		r.open.first.Flow = r.notes.flow
		r.write(r.open.pieces, r.open.first)
	}
	r.open.pieces, r.open.first = r.open.pieces[:0], document.Line{}
}

// cutQuote strips the signs of a block quote. One that reads as "more than" stays.
func (r *reader) cutQuote(text string) (depth int, rest string) {
	for rest = text; ; depth++ {
		_, trimmed := cutIndent(rest)
		after, ok := strings.CutPrefix(trimmed, ">")
		if !ok {
			return depth, rest
		}
		quoted := strings.TrimPrefix(after, " ")
		next, _ := utf8.DecodeRuneInString(quoted)
		midSentence := len(r.open.pieces) > 0 && depth >= r.open.quote && !strings.HasSuffix(r.open.pieces[len(r.open.pieces)-1].text, ":")
		if strings.ContainsRune("0123456789=$€£", next) && (quoted == after || midSentence) {
			return depth, rest
		}
		rest = quoted
	}
}

// markupBlock reads a line that is Markdown's own, and reports whether it was one.
func (r *reader) markupBlock(line piece, indent int) bool {
	text := line.text
	switch text[0] {
	case '=', '-':
		if run := leading(text, text[0]); run == len(text) && run > 1 && len(r.open.pieces) == 1 && r.open.first.Depth == 0 && indent < 4 {
			r.open.first.Heading = strings.IndexByte("=-", text[0]) + 1
			r.open.pieces[0].end = line.end
			r.closeParagraph()
			return true
		}
	case '`', '~':
		return r.fenced(text)
	case '[':
		if _, _, ok := parseDefinition(text); ok {
			r.closeParagraph()
			r.setAside(ruleLink, text)
			return true
		}
	case ':', '\\':
		if directive.MatchString(text) {
			r.closeParagraph()
			r.setAside(ruleMarkup, text)
			return true
		}
	}
	return false
}

// directive matches Pandoc's fenced divisions and page breaks.
var directive = regexp.MustCompile(`^(:{3,} *(\{[^}]*\}|[a-z][\w-]*)? *:*|\\(newpage|pagebreak|clearpage))$`)

var fence = regexp.MustCompile("^(`{3,}|~{3,}) *([A-Za-z][\\w+-]*|\\{[^}]*\\})?$")

// fenced reads a block of code, whose lines are wording without markup, or of Pandoc's raw HTML.
func (r *reader) fenced(opening string) bool {
	match := fence.FindStringSubmatch(opening)
	if match == nil || !r.closesLater(opening[:3], r.lines[r.next-1].end) {
		return false
	}
	r.closeParagraph()
	r.setAside(ruleMarkup, match[2])
	r.markup = match[2] == "{=html}"
	for ; r.next < len(r.lines); r.next++ {
		text := r.lines[r.next].text
		for range r.open.quote {
			text = strings.TrimPrefix(strings.TrimLeft(text, " "), ">")
		}
		text = strings.TrimSpace(text)
		if run := leading(text, opening[0]); run >= len(match[1]) && run == len(text) {
			r.next++
			break
		}
		if text == "" {
			r.closeParagraph()
		} else {
			r.open.pieces = append(r.open.pieces, r.lines[r.next].with(text))
		}
	}
	r.closeParagraph()
	r.markup = true
	return true
}

// cutHeading returns the level and title of a line such as "## Title", or 0.
func cutHeading(text string) (level int, title string) {
	level = leading(text, '#')
	if level == 0 || level > 6 || level < len(text) && !startsWithSpace(text[level:]) {
		return 0, ""
	}
	title = strings.TrimSpace(text[level:])
	if open := strings.TrimRight(title, "#"); open == "" || strings.HasSuffix(open, " ") {
		title = strings.TrimSpace(open)
	}
	return level, title
}

var attributes = regexp.MustCompile(`^\{:? *(-|[#.][\pL_][\pL\d_:.-]*)( +([#.][\w:.-]+|[\w-]+="[^"]*"))* *\}`)

// cutAttributes takes an anchor such as {#fees} off a heading.
func (r *reader) cutAttributes(title string) string {
	if !strings.HasSuffix(title, "}") {
		return title
	}
	if at := strings.LastIndexByte(title, '{'); at >= 0 && attributes.FindString(title[at:]) == title[at:] {
		r.setAside(ruleMarkup, title[at:])
		return strings.TrimSpace(title[:at])
	}
	return title
}

// isRule reports whether a trimmed line is only drawn: three or more of one sign, or a table's border.
func isRule(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	signs := string(first)
	switch {
	case first == '+' || first == '|' || isBoxDrawing(first):
		return isBorder(text)
	case first != '-' && first != '=' && first != '*' && first != '_' && first != '~':
		return false
	}
	return strings.Count(text, signs) >= 3 && strings.Trim(text, signs+" \t") == ""
}

func isBoxDrawing(r rune) bool { return r >= '─' && r <= '╿' }

func isBorder(text string) bool {
	strokes := 0
	for _, r := range text {
		switch {
		case r == '-' || r == '=' || isBoxDrawing(r) && !isBar(r):
			strokes++
		case r != '+' && r != ':' && r != ' ' && r != '\t' && !isBar(r):
			return false
		}
	}
	return strokes >= 3
}

func isBar(r rune) bool { return r == '|' || r == '│' || r == '║' || r == '┃' }
