package text

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chirograph/internal/document"
)

// removing are the marks that take wording away, so a tag that is never closed may not set them.
const removing = document.Struck | document.Hidden

// tagKind is what an element does to the lines.
type tagKind uint8

const (
	inlineTag tagKind = iota + 1
	blockTag
	emptyTag
)

var tagKinds = func() map[string]tagKind {
	kinds := map[string]tagKind{}
	for kind, names := range map[tagKind]string{
		inlineTag: "a abbr b big cite code del em font i ins kbd mark nobr s script small span strike strong style sub sup template tt u var",
		blockTag:  "blockquote caption center dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 li ol p pre section summary table tbody td tfoot th thead tr ul colgroup",
		emptyTag:  "br col hr img wbr",
	} {
		for name := range strings.FieldsSeq(names) {
			kinds[name] = kind
		}
	}
	return kinds
}()

var marksByTag = map[string]document.Mark{
	"b": document.Bold, "strong": document.Bold, "i": document.Italic, "em": document.Italic, "cite": document.Italic,
	"u": document.Underlined, "ins": document.Underlined, "sup": document.Raised, "sub": document.Lowered,
	"s": document.Struck, "del": document.Struck, "strike": document.Struck,
	"script": document.Hidden, "style": document.Hidden, "template": document.Hidden,
}

var marksByStyle = map[string]document.Mark{
	"display:none": document.Hidden, "visibility:hidden": document.Hidden, "line-through": document.Struck,
	"font-weight:bold": document.Bold, "font-style:italic": document.Italic, "decoration:underline": document.Underlined,
	"vertical-align:super": document.Raised, "vertical-align:sub": document.Lowered,
}

// htmlTag is a start or end tag of a known element.
type htmlTag struct {
	name, written string
	closing       bool
	attributes    map[string]string
}

var (
	tagShape  = regexp.MustCompile(`^<(/?)([a-z][a-z0-9]*|[A-Z][A-Z0-9]*)((?:\s+(?:[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'>]+)|hidden|open|nowrap|reversed|markdown))*)\s*/?>$`)
	attribute = regexp.MustCompile(`([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+)))?`)
)

// parseTag refuses <Company>, <a party> and <SECTION 5>, which are placeholders.
func parseTag(text string) (htmlTag, bool) {
	match := tagShape.FindStringSubmatch(text)
	if match == nil {
		return htmlTag{}, false
	}
	t := htmlTag{name: strings.ToLower(match[2]), written: match[2], closing: match[1] != ""}
	if match[3] != "" {
		t.attributes = map[string]string{}
		for _, pair := range attribute.FindAllStringSubmatch(match[3], -1) {
			t.attributes[strings.ToLower(pair[1])] = unescapeTarget(pair[2] + pair[3] + pair[4])
		}
	}
	return t, tagKinds[t.name] != 0
}

func (t htmlTag) marks() document.Mark {
	marks := marksByTag[t.name]
	if _, ok := t.attributes["hidden"]; ok {
		marks |= document.Hidden
	}
	if style := strings.ToLower(strings.ReplaceAll(t.attributes["style"], " ", "")); style != "" {
		for declaration, mark := range marksByStyle {
			if strings.Contains(style, declaration) {
				marks |= mark
			}
		}
	}
	return marks
}

func (t htmlTag) number(name string) int {
	const largest = 1000
	n, err := strconv.Atoi(t.attributes[name])
	if err != nil || n < 1 || n > largest {
		return 1
	}
	return n
}

// element is an open HTML element, with all that it and those around it say.
type element struct {
	name    string
	marks   document.Mark
	link    string
	heading int
	depth   int
	cell    document.Cell
	table   *htmlTable
	// nextItem is the number of an ordered list's next item.
	nextItem int
}

type htmlTable struct {
	id, row, column int
	// coveredUntil gives, for a column, the first row that no cell from above reaches.
	coveredUntil map[int]int
}

// htmlState outlasts a paragraph, as elements do.
type htmlState struct {
	open []element
	// lastAt remembers where each closing sign last stands in the source.
	lastAt map[string]int
}

func (h *htmlState) current() element {
	if len(h.open) == 0 {
		return element{}
	}
	return h.open[len(h.open)-1]
}

// closesLater reports whether sign stands anywhere from an offset in the source on.
func (r *reader) closesLater(sign string, from int) bool {
	at, known := r.html.lastAt[sign]
	if !known {
		if r.html.lastAt == nil {
			r.html.lastAt = map[string]int{}
		}
		at = strings.LastIndex(r.source, sign)
		r.html.lastAt[sign] = at
	}
	return at >= from
}

// close ends the innermost element with one of the names, unless one of the bounds lies within it.
func (h *htmlState) close(names, bounds []string) {
	for i, e := range slices.Backward(h.open) {
		if slices.Contains(names, e.name) {
			h.open = h.open[:i]
			return
		}
		if slices.Contains(bounds, e.name) {
			return
		}
	}
}

func (r *reader) applyTag(t htmlTag) {
	if tagKinds[t.name] == blockTag || t.name == "hr" {
		r.endLine(false)
	}
	switch {
	case t.name == "br":
		r.endLine(true)
	case t.name == "img":
		r.doc.Pictures = append(r.doc.Pictures, document.Picture{Digest: t.attributes["src"]})
		r.setAside(ruleDescription, t.attributes["alt"])
	case tagKinds[t.name] == emptyTag:
	case t.closing:
		r.html.close([]string{t.name}, nil)
	default:
		r.openElement(t)
	}
}

// impliedEnds gives the elements that a start tag closes, and those beyond which it does not look.
var impliedEnds = map[string][2][]string{
	"td": {{"td", "th"}, {"table"}},
	"th": {{"td", "th"}, {"table"}},
	"tr": {{"tr"}, {"table"}},
	"li": {{"li"}, {"ol", "ul"}},
	"p":  {{"p"}, {"div", "td", "li"}},
	"a":  {{"a"}, nil},
}

func (r *reader) openElement(t htmlTag) {
	h := &r.html
	if ends, ok := impliedEnds[t.name]; ok {
		h.close(ends[0], ends[1])
	}
	e := h.current()
	e.name, e.marks = t.name, e.marks|t.marks()
	switch t.name {
	case "a":
		e.link = t.attributes["href"]
	case "h1", "h2", "h3", "h4", "h5", "h6":
		e.heading = int(t.name[1] - '0')
	case "ol":
		e.depth, e.nextItem = e.depth+1, t.number("start")
	case "ul":
		e.depth, e.nextItem = e.depth+1, 0
	case "li":
		if r.out.line.Label = bullet; e.nextItem > 0 {
			r.out.line.Label = strconv.Itoa(e.nextItem) + "."
			h.open[len(h.open)-1].nextItem++
		}
	case "table":
		r.tables++
		e.table = &htmlTable{id: r.tables, row: -1, coveredUntil: map[int]int{}}
	case "tr":
		if e.table != nil {
			e.table.row, e.table.column = e.table.row+1, 0
		}
	case "td", "th":
		if e.table != nil {
			e.cell = e.table.place(t.number("colspan"), t.number("rowspan"))
		}
	}
	if len(h.open) == maxNesting {
		r.err = errTooDeep()
		return
	}
	h.open = append(h.open, e)
}

func (t *htmlTable) place(columns, rows int) document.Cell {
	t.row = max(t.row, 0)
	for t.coveredUntil[t.column] > t.row {
		t.column++
	}
	const widestTracked = 64
	left := t.column
	t.column += columns
	for column := left; rows > 1 && column < min(t.column, widestTracked); column++ {
		t.coveredUntil[column] = t.row + rows
	}
	return cellAt(t.id, t.row, left, t.column)
}
