package content

import (
	"slices"

	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
)

// marked is an open marked-content sequence.
type marked struct {
	tag int32
	// off says that the content is in a layer that is not shown.
	off bool
	// disputed says why only some viewers show it.
	disputed *doubt
	// actual replaces the glyphs from first on.
	actual string
	first  int
	// opened is false for what a form or an annotation inherits, which its content cannot end.
	opened bool
}

func (in *Interpreter) top() marked {
	if len(in.marked) == 0 {
		return marked{tag: Untagged}
	}
	return in.marked[len(in.marked)-1]
}

func (in *Interpreter) beginMarked(args operands) {
	outer := in.top()
	m := marked{tag: outer.tag, off: outer.off, disputed: outer.disputed, first: len(in.page.Glyphs), opened: true}
	if len(args) == 2 && args[1].Kind == syntax.Name {
		named := in.resources.find("Properties", args[1].Bytes)
		if string(args[0].Bytes) == "OC" {
			m = in.layers.apply(m, named)
		}
		args = slices.Concat(args[:1], inline(named))
	}
	// The ids within a form count in that form, not on the page.
	if id, ok := args.entry("MCID"); ok && len(in.open) == 0 && id.Number >= 0 && id.Number < 1<<30 {
		m.tag = int32(id.Number)
	}
	if kind, _ := args.entry("Type"); kind.Kind == syntax.Name && string(kind.Bytes) == "Pagination" {
		m.tag = Pagination
	}
	if actual, ok := args.entry("ActualText"); ok && actual.Kind == syntax.String {
		m.actual = syntax.Text(actual.Bytes)
	}
	if in.marked = append(in.marked, m); len(in.marked) > maxNesting {
		in.exceed("nests its drawing more than %d levels deep", maxNesting)
	}
}

// inline spells the properties that matter as if they had been given in the content stream.
func inline(properties object.Value) (tokens operands) {
	add := func(key string, value syntax.Token) {
		if !properties.Key(key).IsNull() {
			tokens = append(tokens, syntax.Token{Kind: syntax.Name, Bytes: []byte(key)}, value)
		}
	}
	add("MCID", syntax.Token{Kind: syntax.Number, Number: properties.Key("MCID").Float()})
	add("Type", syntax.Token{Kind: syntax.Name, Bytes: []byte(properties.Key("Type").Name())})
	add("ActualText", syntax.Token{Kind: syntax.String, Bytes: properties.Key("ActualText").Bytes()})
	return tokens
}

func (in *Interpreter) endMarked() {
	m := in.top()
	if m.opened {
		in.marked = in.marked[:len(in.marked)-1]
	}
	if m.actual != "" && m.first < len(in.page.Glyphs) && in.spend(len(m.actual)) {
		in.scene.replace(m.first, m.actual)
	}
}
