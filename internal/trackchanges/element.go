package trackchanges

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"chirograph/internal/extract/docx"
	"chirograph/internal/extract/docx/xmltree"
)

// element is XML that can be edited. One from the file is opened only when its children are asked for,
// and even then is written back byte for byte, but for what was changed.
type element struct {
	// name is the local name of a WordprocessingML element, and "" for any other.
	name   string
	source xmltree.Node
	opened bool
	// lead is the text before it, and tail that after its last child. end is "" where tag closes itself.
	lead, tag, tail, end string
	// text is that of a new w:t, not yet escaped.
	text string
	// fieldless is set on a paragraph once it is known to have no field.
	fieldless bool
	// revision is set on a tracked change of ours, whose attributes are written last, so that a copy gets an id of its own.
	revision *revision

	parent, previous, next, first, last *element
	// stored lists the children that it had in the file, wherever they are now.
	stored []*element
}

// fromFile gives a fresh element for a node, or nil if there is none.
func fromFile(n xmltree.Node) *element {
	if !n.Exists() {
		return nil
	}
	e := &element{source: n}
	if n.Space() == docx.Word {
		e.name = n.Name()
	}
	return e
}

// create makes an element from its name and attributes, such as `b w:val="0"`.
func create(tag string, children ...*element) *element {
	name, _, _ := strings.Cut(tag, " ")
	e := &element{name: name, opened: true, tag: "<w:" + tag + "/>"}
	e.add(children...)
	return e
}

func (e *element) open() *element {
	if e.opened {
		return e
	}
	text := e.source.Source()
	start, end := e.source.Bounds()
	e.opened, e.tag = true, e.source.Tag()
	at := start + len(e.tag)
	if at == end {
		return e
	}
	for n := range e.source.Children() {
		if n.Space() != xmltree.CharData {
			child := fromFile(n)
			from, to := n.Bounds()
			child.lead, at = text[at:from], to
			e.link(child, nil)
			e.stored = append(e.stored, child)
		}
	}
	closing := strings.LastIndexByte(text[:end], '<')
	e.tail, e.end = text[at:closing], text[closing:end]
	return e
}

// shell gives an empty element with the same tags.
func (e *element) shell() *element {
	e.open()
	return &element{name: e.name, source: e.source, opened: true, tag: e.tag, end: e.end, revision: e.revision}
}

func (e *element) clone() *element {
	if e == nil {
		return nil
	}
	if !e.opened {
		return fromFile(e.source)
	}
	twin := e.shell()
	twin.tail, twin.text = e.tail, e.text
	for child := range e.children {
		twin.add(child.clone())
	}
	return twin
}

// is reports whether it has one of some names. e may be nil.
func (e *element) is(names ...string) bool { return e != nil && slices.Contains(names, e.name) }

// children lets the loop's body move the child that it is given.
func (e *element) children(yield func(*element) bool) {
	if e == nil {
		return
	}
	for child := e.open().first; child != nil; {
		next := child.next
		if !yield(child) {
			return
		}
		child = next
	}
}

func (e *element) child(names ...string) *element {
	for child := range e.children {
		if child.is(names...) {
			return child
		}
	}
	return nil
}

// all yields the outermost elements of a name beneath e.
func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) { e.visit(name, yield) }
}

func (e *element) visit(name string, yield func(*element) bool) bool {
	for child := range e.children {
		if child.name == name && !yield(child) || child.name != name && !child.is("pPr", "r") && !child.visit(name, yield) {
			return false
		}
	}
	return true
}

// within gives the nearest element around e that has one of some names, or nil.
func (e *element) within(names ...string) *element {
	for e != nil {
		if e = e.parent; e.is(names...) {
			break
		}
	}
	return e
}

func (e *element) holds(inner *element) bool {
	for inner != nil && inner != e {
		inner = inner.parent
	}
	return inner != nil
}

// find gives the element that starts at an offset of the part, or nil.
func (e *element) find(offset int) *element {
	for {
		if start, _ := e.source.Bounds(); start == offset {
			return e
		}
		stored := e.open().stored
		i := sort.Search(len(stored), func(i int) bool {
			_, end := stored[i].source.Bounds()
			return end > offset
		})
		if i == len(stored) {
			return nil
		}
		e = stored[i]
	}
}

// link makes child the child of e before another, or its last.
func (e *element) link(child, before *element) {
	child.remove()
	child.parent, child.next, child.previous = e, before, e.last
	if before != nil {
		child.previous, before.previous = before.previous, child
	} else {
		e.last = child
	}
	if child.previous != nil {
		child.previous.next = child
	} else {
		e.first = child
	}
}

// remove takes e out of its parent. e may be nil.
func (e *element) remove() {
	if e == nil || e.parent == nil {
		return
	}
	if e.previous != nil {
		e.previous.next = e.next
	} else {
		e.parent.first = e.next
	}
	if e.next != nil {
		e.next.previous = e.previous
	} else {
		e.parent.last = e.previous
	}
	e.parent, e.previous, e.next = nil, nil, nil
}

// add appends the children that are not nil.
func (e *element) add(children ...*element) {
	for _, child := range children {
		if child != nil {
			e.open().link(child, nil)
		}
	}
}

func (e *element) putBefore(sibling *element) { e.parent.link(sibling, e) }

func (e *element) putAfter(sibling *element) {
	sibling.remove()
	e.parent.link(sibling, e.next)
}

// drop removes the children that have one of some names, and returns e, which may be nil.
func (e *element) drop(names ...string) *element {
	for child := range e.children {
		if child.is(names...) {
			child.remove()
		}
	}
	return e
}

// childOrder is the schema's order, without which Word refuses a file. "*" stands for all that is not named.
var childOrder = map[string][]string{
	"p":      {"pPr", "*"},
	"r":      {"rPr", "*"},
	"tr":     {"tblPrEx", "trPr", "*"},
	"trPr":   {"*", "ins", "del", "trPrChange"},
	"sectPr": {"headerReference", "footerReference", "footnotePr", "endnotePr", "type", "*"},
	"pPr": strings.Fields("pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs suppressAutoHyphens" +
		" kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid spacing ind * rPr sectPr pPrChange"),
	"rPr": strings.Fields("ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof" +
		" snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText vertAlign * rPrChange"),
}

// place adds a child where the schema has it, and returns it.
func (e *element) place(child *element) *element {
	order := childOrder[e.name]
	rank := func(name string) int {
		if i := slices.Index(order, name); i >= 0 {
			return i
		}
		return slices.Index(order, "*")
	}
	before := e.open().first
	for before != nil && rank(before.name) <= rank(child.name) {
		before = before.next
	}
	e.link(child, before)
	return child
}

// set replaces the child of that name.
func (e *element) set(child *element) { e.drop(child.name).place(child) }

// need gives the child of a name, and makes it if there is none.
func (e *element) need(name string) *element {
	if child := e.child(name); child != nil {
		return child
	}
	return e.place(create(name))
}

func (e *element) qualifiedName() string { return e.tag[1:strings.IndexAny(e.tag, " \t\r\n/>")] }

func (e *element) rename(name string) {
	old := e.open().qualifiedName()
	renamed := strings.TrimSuffix(old, e.name) + name
	e.name, e.tag, e.end = name, strings.Replace(e.tag, old, renamed, 1), strings.Replace(e.end, old, renamed, 1)
}

// write appends the markup. attributes gives those of a tracked change.
func (e *element) write(out *strings.Builder, attributes func(*revision) string) {
	out.WriteString(e.lead)
	if !e.opened {
		start, end := e.source.Bounds()
		out.WriteString(e.source.Source()[start:end])
		return
	}
	tag, end := e.tag, e.end
	if e.revision != nil {
		tag = strings.TrimSuffix(tag, "/>") + attributes(e.revision) + "/>"
	}
	if end == "" && (e.first != nil || e.tail != "" || e.text != "") {
		tag, end = strings.TrimSuffix(tag, "/>")+">", "</"+e.qualifiedName()+">"
	}
	out.WriteString(tag)
	for child := e.first; child != nil; child = child.next {
		child.write(out, attributes)
	}
	out.WriteString(e.tail + escape(e.text))
	out.WriteString(end)
}

// content is the markup of its children, to compare by. e may be nil.
func (e *element) content() string {
	var out strings.Builder
	for child := range e.children {
		child.write(&out, func(*revision) string { return "" })
	}
	return out.String()
}

var escapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// escape makes text fit for an element or an attribute. What XML bars becomes the replacement character.
func escape(text string) string {
	return escapes.Replace(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' || r == '\ufffe' || r == '\uffff' {
			return '\ufffd'
		}
		return r
	}, text))
}
