package text

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"chirograph/internal/document"
)

// tag is the start or end of an HTML element.
type tag struct {
	piece
	// name is in lower case, and written as it was typed.
	name, written string
	closing       bool
	attributes    map[string]string
	marks         document.Mark
	// unknown names the first thing in it that the reader does not understand.
	unknown string
	// hasValue: an attribute is given one. hasWords: one is a bare word that HTML does not have, as in <a party>.
	hasValue, hasWords bool
}

var (
	tagStart  = regexp.MustCompile(`^<(/?)([A-Za-z][A-Za-z0-9-]*)`)
	attribute = regexp.MustCompile(`([\w:.-]+)(\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+)))?`)
)

func parseTag(source piece) tag {
	match := tagStart.FindStringSubmatch(source.text)
	if match == nil {
		return tag{}
	}
	t := tag{piece: source, name: strings.ToLower(match[2]), written: match[2], closing: match[1] != "", attributes: map[string]string{}}
	if t.marks = marksByTag[t.name]; tagKinds[t.name] == 0 {
		t.unknown = "the element <" + t.name + ">"
	}
	// Of two attributes with one name, the first counts.
	for _, pair := range slices.Backward(attribute.FindAllStringSubmatch(source.text[len(match[0]):], -1)) {
		name, value := strings.ToLower(pair[1]), entity.ReplaceAllStringFunc(pair[3]+pair[4]+pair[5], spelled)
		t.attributes[name], t.hasValue = value, t.hasValue || pair[2] != ""
		t.hasWords = t.hasWords || pair[2] == "" && !slices.Contains([]string{"hidden", "open", "nowrap", "reversed", "markdown"}, name)
		if !understoodAttributes(name, value) {
			t.unknown = cmp.Or(t.unknown, "the attribute "+name)
		}
	}
	if _, open := t.attributes["open"]; t.name == "details" && !t.closing && !open {
		t.unknown = cmp.Or(t.unknown, "a <details> that is folded away")
	}
	t.applyStyle()
	return t
}

var entity = regexp.MustCompile(`&#?\w{1,32};`)

func (t *tag) applyStyle() {
	// Of two declarations of one property, the last counts.
	styles := map[string]string{}
	for declaration := range strings.SplitSeq(strings.ToLower(t.attributes["style"]), ";") {
		property, value, _ := strings.Cut(declaration, ":")
		if property, value = strings.TrimSpace(property), strings.TrimSpace(value); understoodStyles(property, value) {
			styles[strings.TrimSuffix(property, "-line")] = value
		} else if property != "" {
			t.unknown = cmp.Or(t.unknown, "the style "+property[:len(property)-len(strings.TrimLeft(property, "abcdefghijklmnopqrstuvwxyz-"))])
		}
	}
	if styles["text-decoration"] != "" {
		t.marks &^= document.Struck | document.Underlined
	}
	for property, value := range styles {
		t.marks |= marksByStyle[property+":"+value]
	}
	if _, ok := t.attributes["hidden"]; ok {
		t.marks |= document.Hidden
	}
}

func (t tag) number(name string, otherwise int) int {
	if n, err := strconv.Atoi(t.attributes[name]); err == nil && understoodAttributes(name, t.attributes[name]) {
		return n
	}
	return otherwise
}

// element is an open HTML element, with all that it and those around it say.
type element struct {
	name  string
	marks document.Mark
	link  string
	// inBlock: it is in a block element, where the source's indents mean nothing. indent counts columns.
	inBlock                bool
	heading, depth, indent int
	cell                   document.Cell
	table                  *htmlTable
	list                   *htmlList
	// start is its offset in the source, and lasts says that it goes on past its paragraph.
	start int
	lasts bool
	// unverified counts, from 1, the document's entry that is about it, or is 0.
	unverified int
}

func (w *writer) current() *element {
	if len(w.open) == 0 {
		return &noElement
	}
	return &w.open[len(w.open)-1]
}

var noElement element

// writeHTML writes a comment as hidden text, applies a tag, and keeps anything else, such as <Company>, as wording.
func (r *reader) writeHTML(node *ast.RawHTML, s style) {
	source := r.spanned(node.Segments)
	from, to := source.start, source.end()
	if strings.HasPrefix(source.text, "<!--") && !strings.Contains(source.text, "--!>") {
		from, to, s.marks, s.raw = from+len("<!--"), to-len("-->"), s.marks|document.Hidden, true
	} else if t := parseTag(source); r.isElement(t) {
		r.reach(from)
		r.applyTag(t)
		r.out.source = r.lineAt(to - 1)
		return
	}
	for _, line := range node.Segments.Sliced(0, node.Segments.Len()) {
		if start, end := max(line.Start, from), min(line.Stop, to); start < end {
			r.writeSource(start, end, s)
		}
	}
}

// isElement tells a tag from a placeholder, and refuses one that would take wording away but is never closed.
func (r *reader) isElement(t tag) bool {
	known := tagKinds[t.name] != 0 && (t.written == t.name || t.written == strings.ToUpper(t.name))
	closer := "</" + t.written + ">"
	switch {
	case t.name == "":
		return false
	case t.closing:
		return known || r.out.current().name == t.name
	case t.marks&(document.Struck|document.Hidden) == 0 || tagKinds[t.name] == emptyTag:
		return t.hasValue || !t.hasWords && (known || r.closesLater(closer, t.end()))
	case t.hasWords && !t.hasValue:
		return false
	case r.outlastsParagraph(t):
		return r.closesLater(closer, t.end())
	}
	before, _, closed := strings.Cut(r.source[t.end():r.out.block.end()], closer)
	r.spendOnSearch(len(before))
	return closed
}

// outlastsParagraph reports whether a renderer leaves the tag outside any paragraph, so that it can hold several.
func (r *reader) outlastsParagraph(t tag) bool {
	return tagKinds[t.name] == blockTag || t.start == r.out.block.start && (t.name == "style" || t.name == "script" || r.lineAt(t.start).trimmed().end() <= t.end())
}

// closeElements ends the open elements from an index on, at an offset in the source.
func (r *reader) closeElements(from, offset int) {
	for _, e := range r.out.open[from:] {
		if e.unverified > 0 {
			r.spendOnSearch(offset - e.start)
			r.doc.Unverified[e.unverified-1].Digest = digest(r.source[e.start:max(e.start, offset)])
		}
	}
	r.out.open = r.out.open[:from]
}

func (r *reader) closeWithParagraph() {
	from := len(r.out.open)
	for from > 0 && (!r.out.open[from-1].lasts || r.out.open[from-1].name == "p") {
		from--
	}
	r.closeElements(from, r.out.block.end())
}

// close ends the innermost element with one of the names, unless one of the bounds lies within it.
func (r *reader) close(at tag, names, bounds []string) {
	for i, e := range slices.Backward(r.out.open) {
		if slices.Contains(names, e.name) {
			r.closeElements(i, at.start)
			return
		}
		if slices.Contains(bounds, e.name) {
			return
		}
	}
}

// impliedEnds gives the elements that a start tag closes, and those beyond which it does not look.
var impliedEnds = byName(map[string][2][]string{
	"td th":             {{"td", "th"}, {"table"}},
	"tr":                {{"tr"}, {"table"}},
	"thead tbody tfoot": {{"thead", "tbody", "tfoot"}, {"table"}},
	"li":                {{"li"}, {"ol", "ul"}},
	"dd dt":             {{"dd", "dt"}, {"dl"}},
	"a":                 {{"a"}, nil},
})

func (r *reader) applyTag(t tag) {
	w := &r.out
	if tagKinds[t.name] == blockTag || t.name == "hr" || t.name == "br" {
		r.endLine(t.name == "br")
	}
	if t.closing {
		r.close(t, []string{t.name}, nil)
		return
	}
	if tagKinds[t.name] == blockTag || t.name == "hr" {
		r.close(t, []string{"p"}, []string{"td", "th"})
	}
	r.close(t, impliedEnds[t.name][0], impliedEnds[t.name][1])
	e := *w.current()
	e.name, e.marks, e.start, e.lasts, e.unverified = t.name, e.marks|t.marks, t.start, r.outlastsParagraph(t), 0
	e.inBlock = e.inBlock || tagKinds[t.name] == blockTag
	if t.unknown != "" {
		r.doc.Unverified = append(r.doc.Unverified, document.Unverified{
			Reason: fmt.Sprintf("HTML with %s may change what is seen", t.unknown), Place: new(r.place()), Digest: digest(t.text),
		})
		e.unverified = len(r.doc.Unverified)
	}
	r.model(t, &e)
	if tagKinds[t.name] != emptyTag {
		w.open = append(w.open, e)
		limit(len(w.open), maxNesting, "levels of lists or HTML")
	}
}

// model gives an element the meaning of its start tag.
func (r *reader) model(t tag, e *element) {
	const listIndent = 4
	switch t.name {
	case "a":
		e.link = t.attributes["href"]
	case "img":
		if e.marks&document.Hidden == 0 {
			r.addPicture(t.attributes["src"], t.attributes["alt"])
		}
	case "h1", "h2", "h3", "h4", "h5", "h6":
		e.heading = int(t.name[1] - '0')
	case "blockquote", "dd":
		e.indent += listIndent
	case "ol", "ul":
		e.depth, e.indent, e.list = e.depth+1, e.indent+listIndent, nil
		if t.name == "ol" {
			e.list = &htmlList{t.attributes["type"], t.number("start", 1)}
		}
	case "li":
		if r.out.paragraph.Label = bullet; e.list != nil {
			number := t.number("value", e.list.next)
			r.out.paragraph.Label, e.list.next = numeral(number, cmp.Or(t.attributes["type"], e.list.kind))+".", number+1
		}
	case "table":
		r.tables++
		e.table = &htmlTable{id: r.tables, row: -1, coveredUntil: map[int]int{}}
		if e.cell.Table > 0 {
			e.table.outer = new(e.cell)
		}
	case "tr":
		if e.table != nil {
			e.table.row, e.table.column = e.table.row+1, 0
		}
	case "td", "th":
		if e.table != nil {
			e.cell = r.placeCell(e.table, t.number("colspan", 1), t.number("rowspan", 1))
		}
	}
}

// htmlList is an ordered list. Its kind is how it writes the number one.
type htmlList struct {
	kind string
	next int
}

func numeral(n int, kind string) string {
	written := strconv.Itoa(n)
	switch {
	case strings.EqualFold(kind, "a") && n <= 26:
		written = string(rune('a' + n - 1))
	case strings.EqualFold(kind, "i") && n < 40:
		written = strings.Repeat("x", n/10) + []string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}[n%10]
	}
	if kind == "A" || kind == "I" {
		return strings.ToUpper(written)
	}
	return written
}

type htmlTable struct {
	id, row, column int
	outer           *document.Cell
	// coveredUntil gives, for a column, the first row that no cell from above reaches.
	coveredUntil map[int]int
}

func (r *reader) placeCell(t *htmlTable, columns, rows int) document.Cell {
	t.row = max(t.row, 0)
	for ; t.coveredUntil[t.column] > t.row; t.column++ {
		r.spend(8)
	}
	cell := cellAt(t.id, t.row, t.column, t.column+columns)
	cell.RowsBelow, cell.Outer = rows-1, t.outer
	for column := t.column; rows > 1 && column < min(t.column+columns, maxColumns); column++ {
		r.spend(8)
		t.coveredUntil[column] = t.row + rows
	}
	t.column += columns
	return cell
}
