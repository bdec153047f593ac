package xmltree

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
)

// The limits on one document.
const (
	MaxDepth = 10_000
	MaxNodes = 10_000_000
)

// The errors for a document past a limit.
var (
	ErrTooDeep  = errors.New("nested too deeply")
	ErrTooLarge = errors.New("too many nodes")
)

var errUnfinished = errors.New("it ends before its elements are closed")

type openElement struct {
	index uint32
	// shadowed is how many bindings had been shadowed before the element declared its own.
	shadowed int
}

type binding struct {
	prefix string
	space  Space
}

type parser struct {
	tree
	spaces   map[string]Space
	pos      int
	open     []openElement
	scope    map[string]Space
	shadowed []binding
	// recent saves a map look-up for nearly every element. Its prefix is never "" while it holds.
	recent binding
}

// Parse returns the root element of source, which must be UTF-8. Spaces maps namespace URIs.
func Parse(ctx context.Context, source string, spaces map[string]Space) (Node, error) {
	if uint64(len(source)) > math.MaxUint32 {
		return Node{}, ErrTooLarge
	}
	p := &parser{spaces: spaces, scope: map[string]Space{}}
	p.source, p.prefixes = source, map[string]Space{}
	// In a Word file about two tags in three bring a node.
	p.entries = make([]entry, 0, min(strings.Count(source, "<")*4/5+1, MaxNodes))
	for steps := 0; len(p.entries) == 0 || len(p.open) > 0; steps++ {
		if steps%(1<<16) == 0 && ctx.Err() != nil {
			return Node{}, ctx.Err()
		}
		if len(p.entries) >= MaxNodes {
			return Node{}, ErrTooLarge
		}
		if err := p.step(); err != nil {
			return Node{}, err
		}
	}
	return Node{tree: &p.tree}, nil
}

// step reads up to the end of the next tag.
func (p *parser) step() error {
	start := p.pos
	if start < len(p.source) && p.source[start] != '<' {
		length := strings.IndexByte(p.source[start:], '<')
		if length < 0 {
			return errUnfinished
		}
		p.pos += length
	}
	if p.pos+1 >= len(p.source) {
		return errUnfinished
	}
	kind := p.source[p.pos+1]
	if p.pos > start && !p.isIndent(start, kind) {
		p.addText(start, p.pos, false)
	}
	switch kind {
	case '/':
		return p.endTag()
	case '?':
		return p.skipPast("?>")
	case '!':
		return p.declaration()
	}
	return p.startTag()
}

// isIndent reports whether the text before a tag of the given kind is white space beside a child element.
func (p *parser) isIndent(start int, kind byte) bool {
	if len(p.open) == 0 {
		return true
	}
	if TrimSpace(p.source[start:p.pos]) != "" {
		return false
	}
	last := len(p.entries) - 1
	atStart := int(p.open[len(p.open)-1].index) == last
	afterText := p.entries[last].space == CharData && !p.followsEndTag(start)
	return kind != '/' && kind != '!' && kind != '?' || !atStart && !afterText
}

// followsEndTag tells an end tag from a comment, an instruction or a CDATA section.
func (p *parser) followsEndTag(pos int) bool {
	before := p.source[:pos]
	return !strings.HasSuffix(before, "-->") && !strings.HasSuffix(before, "]]>") && !strings.HasSuffix(before, "?>")
}

func (p *parser) addText(start, end int, cdata bool) {
	p.entries = append(p.entries, entry{start: uint32(start), end: uint32(end), next: uint32(len(p.entries) + 1), space: CharData, cdata: cdata})
}

func (p *parser) skipPast(end string) error {
	length := strings.Index(p.source[p.pos:], end)
	if length < 0 {
		return errUnfinished
	}
	p.pos += length + len(end)
	return nil
}

func (p *parser) declaration() error {
	const comment, cdata, cdataEnd = "<!--", "<![CDATA[", "]]>"
	switch rest := p.source[p.pos:]; {
	case strings.HasPrefix(rest, comment):
		p.pos += len(comment)
		return p.skipPast("-->")
	case strings.HasPrefix(rest, cdata) && len(p.open) > 0:
		start := p.pos + len(cdata)
		if err := p.skipPast(cdataEnd); err != nil {
			return err
		}
		p.addText(start, p.pos-len(cdataEnd), true)
		return nil
	}
	return errors.New("it has a document type declaration")
}

func (p *parser) startTag() error {
	source, start := p.source, p.pos+1
	local, end := start, start
	for ; end < len(source) && source[end] > ' ' && source[end] != '>' && source[end] != '/'; end++ {
		if source[end] == ':' {
			local = end + 1
		}
	}
	if end == local || end-start > math.MaxUint8 {
		return fmt.Errorf("it has a broken tag at byte %d", p.pos)
	}
	closer, declares := findTagEnd(source, end)
	if closer < 0 {
		return errUnfinished
	}
	if len(p.open) >= MaxDepth {
		return ErrTooDeep
	}
	p.open = append(p.open, openElement{uint32(len(p.entries)), len(p.shadowed)})
	if declares {
		p.declare(source[end:closer])
	}
	if prefix := source[start:max(start, local-1)]; prefix != p.recent.prefix || prefix == "" {
		p.recent = binding{prefix, p.scope[prefix]}
	}
	p.entries = append(p.entries, entry{
		start: uint32(local), end: uint32(closer),
		nameLen: uint8(end - local), prefixLen: uint8(local - start), space: p.recent.space,
	})
	p.pos = closer + 1
	if source[closer-1] == '/' {
		p.closeElement()
	}
	return nil
}

// findTagEnd returns where the '>' of a tag is, or -1, and whether it passed a namespace declaration.
func findTagEnd(source string, from int) (closer int, declares bool) {
	for i := from; i < len(source); i++ {
		switch c := source[i]; c {
		case '>':
			return i, declares
		case 'x':
			declares = declares || strings.HasPrefix(source[i:], "xmlns")
		case '"', '\'':
			length := strings.IndexByte(source[i+1:], c)
			if length < 0 {
				return -1, false
			}
			i += length + 1
		}
	}
	return -1, false
}

func (p *parser) declare(attrs string) {
	for key, value, rest := nextAttr(attrs); key != ""; key, value, rest = nextAttr(rest) {
		if head, prefix, _ := strings.Cut(key, ":"); head == "xmlns" {
			space := p.spaces[unescape(value)]
			p.shadowed = append(p.shadowed, binding{prefix, p.scope[prefix]})
			p.scope[prefix], p.prefixes[prefix], p.recent = space, space, binding{}
		}
	}
}

func (p *parser) endTag() error {
	if len(p.open) == 0 {
		return fmt.Errorf("it has a stray end tag at byte %d", p.pos)
	}
	e := &p.entries[p.open[len(p.open)-1].index]
	name := p.source[e.start-uint32(e.prefixLen) : e.start+uint32(e.nameLen)]
	rest, matches := strings.CutPrefix(p.source[p.pos+2:], name)
	for rest != "" && rest[0] <= ' ' {
		rest = rest[1:]
	}
	if !matches || rest == "" || rest[0] != '>' {
		return fmt.Errorf("its element %q is not closed at byte %d", name, p.pos)
	}
	p.pos = len(p.source) - len(rest) + 1
	p.closeElement()
	return nil
}

func (p *parser) closeElement() {
	top := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	p.entries[top.index].next, p.entries[top.index].after = uint32(len(p.entries)), uint32(p.pos)
	for len(p.shadowed) > top.shadowed {
		old := p.shadowed[len(p.shadowed)-1]
		p.shadowed = p.shadowed[:len(p.shadowed)-1]
		p.scope[old.prefix], p.recent = old.space, binding{}
	}
}
