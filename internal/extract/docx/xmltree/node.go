// Package xmltree parses XML into a flat array of offsets and reads it as a tree.
//
// A Word file is mostly attributes that nobody asks for, so they are only parsed on demand.
// That makes it several times faster than encoding/xml, which the tests hold it to.
package xmltree

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Space stands for one or more namespace URIs. The caller numbers its own from FirstSpace.
type Space uint8

// The spaces that every tree has.
const (
	// Unknown is any namespace that the caller did not name.
	Unknown Space = iota
	// CharData is the space of text nodes, which have no name.
	CharData
	FirstSpace
)

type tree struct {
	source  string
	entries []entry
	// prefixes holds the last binding of each prefix, which is enough for attributes.
	prefixes map[string]Space
}

// entry is an element, whose local name and attributes are source[start:end], or that much text.
type entry struct {
	start, end uint32
	// next is the index of the entry after this one's descendants.
	next uint32
	// after is where the element's end tag ends.
	after     uint32
	nameLen   uint8
	prefixLen uint8
	space     Space
	cdata     bool
}

// Node is an element or a piece of text. The zero Node is absent, and has no name, attributes or children.
type Node struct {
	tree  *tree
	index uint32
}

// Exists reports whether the node is present.
func (n Node) Exists() bool { return n.tree != nil }

// Name returns the local name.
func (n Node) Name() string {
	if n.tree == nil {
		return ""
	}
	e := &n.tree.entries[n.index]
	return n.tree.source[e.start : e.start+uint32(e.nameLen)]
}

// Bounds returns where an element's start tag begins and its end tag ends, in bytes of the source.
func (n Node) Bounds() (start, end int) {
	if n.tree == nil {
		return 0, 0
	}
	e := &n.tree.entries[n.index]
	return int(e.start) - int(e.prefixLen) - len("<"), int(e.after)
}

// Source returns all the text that the node was parsed from.
func (n Node) Source() string { return n.tree.source }

// Root returns the element that holds all others.
func (n Node) Root() Node { return Node{n.tree, 0} }

// Tag returns an element's start tag as it is written.
func (n Node) Tag() string {
	start, _ := n.Bounds()
	return n.tree.source[start : n.tree.entries[n.index].end+1]
}

// Space returns the namespace.
func (n Node) Space() Space {
	if n.tree == nil {
		return Unknown
	}
	return n.tree.entries[n.index].space
}

// Is reports whether the node is the given element.
func (n Node) Is(space Space, name string) bool { return n.Space() == space && n.Name() == name }

// SpaceOf returns the namespace of a prefix that the node's document declares.
func (n Node) SpaceOf(prefix string) Space { return n.tree.prefixes[prefix] }

// Children yields the child elements and text, but not the white space between elements.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.tree == nil {
			return
		}
		entries := n.tree.entries
		for i := n.index + 1; i < entries[n.index].next; i = entries[i].next {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Descendants yields every node beneath this one, in document order.
func (n Node) Descendants() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.tree == nil {
			return
		}
		for i := n.index + 1; i < n.tree.entries[n.index].next; i++ {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Child returns the first child with the given name in the node's own namespace.
func (n Node) Child(name string) Node { return n.ChildIn(n.Space(), name) }

// ChildIn returns the first child with the given namespace and name.
func (n Node) ChildIn(space Space, name string) Node {
	for child := range n.Children() {
		if child.Is(space, name) {
			return child
		}
	}
	return Node{}
}

// Attr returns the attribute that has no prefix or is in the node's own namespace, or "".
func (n Node) Attr(name string) string { return n.AttrIn(n.Space(), name) }

// AttrIn returns the attribute with the given namespace and name, or "".
func (n Node) AttrIn(space Space, name string) string {
	if n.tree == nil {
		return ""
	}
	e := &n.tree.entries[n.index]
	own := n.tree.source[e.start-uint32(e.prefixLen) : e.start]
	for key, value, rest := nextAttr(n.attrs()); key != ""; key, value, rest = nextAttr(rest) {
		prefix, ok := strings.CutSuffix(key, name)
		switch {
		case !ok:
		case prefix == own || prefix == "":
			if space == e.space {
				return unescape(value)
			}
		case space != Unknown && prefix[len(prefix)-1] == ':' && n.tree.prefixes[prefix[:len(prefix)-1]] == space:
			return unescape(value)
		}
	}
	return ""
}

// Attrs yields each attribute's local name and value, without the declarations of namespaces.
func (n Node) Attrs() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		if n.tree == nil || n.Space() == CharData {
			return
		}
		for key, value, rest := nextAttr(n.attrs()); key != ""; key, value, rest = nextAttr(rest) {
			if !strings.HasPrefix(key, "xmlns") && !yield(key[strings.IndexByte(key, ':')+1:], unescape(value)) {
				return
			}
		}
	}
}

// PreservesSpace reports whether the element itself has xml:space="preserve".
func (n Node) PreservesSpace() bool {
	for key, value, rest := nextAttr(n.attrs()); key != ""; key, value, rest = nextAttr(rest) {
		if key == "xml:space" {
			return value == "preserve"
		}
	}
	return false
}

func (n Node) attrs() string {
	e := &n.tree.entries[n.index]
	return n.tree.source[e.start+uint32(e.nameLen) : e.end]
}

// Text returns all the text in and beneath the node.
func (n Node) Text() string {
	if n.tree == nil {
		return ""
	}
	entries := n.tree.entries[n.index:n.tree.entries[n.index].next]
	if len(entries) <= 2 {
		return n.tree.text(&entries[len(entries)-1])
	}
	var all strings.Builder
	for i := range entries {
		all.WriteString(n.tree.text(&entries[i]))
	}
	return all.String()
}

func (t *tree) text(e *entry) string {
	switch {
	case e.space != CharData:
		return ""
	case e.cdata:
		return t.source[e.start:e.end]
	}
	return unescape(t.source[e.start:e.end])
}

// nextAttr splits off the first attribute. Its key is "" if there is none.
func nextAttr(attrs string) (key, value, rest string) {
	key, rest, _ = strings.Cut(attrs, "=")
	if rest = TrimSpace(rest); rest == "" {
		return "", "", ""
	}
	value, rest, _ = strings.Cut(rest[1:], rest[:1])
	return TrimSpace(key), value, rest
}

// TrimSpace removes what XML calls white space from both ends.
func TrimSpace(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}

// unescape resolves references, and leaves a broken one as it was written.
func unescape(s string) string {
	if strings.IndexByte(s, '&') < 0 {
		return s
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(s, "&")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		const longestReference = 32
		name, _, closed := strings.Cut(after[:min(len(after), longestReference)], ";")
		if r, ok := reference(name); ok && closed {
			out.WriteRune(r)
			s = after[len(name)+1:]
		} else {
			out.WriteByte('&')
			s = after
		}
	}
}

var entities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}

func reference(name string) (rune, bool) {
	digits, numeric := strings.CutPrefix(name, "#")
	if !numeric {
		r, ok := entities[name]
		return r, ok
	}
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(digits, base, 31)
	return rune(code), err == nil && utf8.ValidRune(rune(code))
}
