// Package tape validates JSON once into a flat list of offsets, and reads values in place.
package tape

import "iter"

// Kind is a value's JSON type.
type Kind uint8

// The kinds. Absent is that of the zero Value.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

var kinds = [256]Kind{
	'n': Null, 't': Bool, 'f': Bool, '"': String, '[': Array, '{': Object, '-': Number,
	'0': Number, '1': Number, '2': Number, '3': Number, '4': Number,
	'5': Number, '6': Number, '7': Number, '8': Number, '9': Number,
}

func (k Kind) String() string {
	return [...]string{"nothing", "null", "a boolean", "a number", "a string", "an array", "an object"}[k]
}

// Container reports whether k is Array or Object.
func (k Kind) Container() bool { return k >= Array }

// node is one value or one member's name. A container's node is followed by all that it holds.
type node struct {
	start, end uint32
	// inner counts the nodes inside a container. A string has none, and may have the escaped bit.
	inner uint32
}

const (
	nodeBytes = 12
	escaped   = 1 << 31
)

// Tape is a parsed JSON text. The zero Tape is ready for Parse, and may be parsed into again.
type Tape struct {
	text  []byte
	nodes []node
	depth int
}

// Depth returns how many containers nest at the deepest place.
func (t *Tape) Depth() int { return t.depth }

// Release lets go of the text, and of the nodes too if they take more than keep bytes.
func (t *Tape) Release(keep int) {
	t.text = nil
	if cap(t.nodes)*nodeBytes > keep {
		t.nodes = nil
	}
}

// next returns the index that follows node i and all inside it.
func (t *Tape) next(i uint32) uint32 { return i + 1 + t.nodes[i].inner&^escaped }

// Value is a place in a Tape, valid until that is parsed into again. The zero Value is absent.
type Value struct {
	tape  *Tape
	index uint32
}

// Present reports whether there is a value.
func (v Value) Present() bool { return v.tape != nil }

// Kind returns the value's type.
func (v Value) Kind() Kind {
	if v.tape == nil {
		return Absent
	}
	return kinds[v.tape.text[v.tape.nodes[v.index].start]]
}

// Raw returns the value as written, or nil if it is absent.
func (v Value) Raw() []byte {
	if v.tape == nil {
		return nil
	}
	n := &v.tape.nodes[v.index]
	return v.tape.text[n.start:n.end]
}

// Text returns a string's unescaped content, in which a lone surrogate has three bytes of its own.
// Callers must not change it.
func (v Value) Text() []byte {
	n := &v.tape.nodes[v.index]
	text := v.tape.text[n.start+1 : n.end-1]
	if n.inner == escaped {
		return unescape(text)
	}
	return text
}

// Len counts an array's elements, or an object's names and values. It is 0 for anything else.
func (v Value) Len() int {
	count := 0
	for c := v.Children(); c.Next().Present(); {
		count++
	}
	return count
}

// Cursor steps through what a container holds.
type Cursor struct {
	tape    *Tape
	at, end uint32
}

// Children returns a cursor on an array's elements, or on an object's names and values in turn.
func (v Value) Children() Cursor {
	if v.tape == nil {
		return Cursor{}
	}
	return Cursor{v.tape, v.index + 1, v.tape.next(v.index)}
}

// Next returns the next value, which is absent past the end.
func (c *Cursor) Next() Value {
	if c.at == c.end {
		return Value{}
	}
	v := Value{c.tape, c.at}
	c.at = c.tape.next(c.at)
	return v
}

// Elements yields an array's elements with their indexes.
func (v Value) Elements() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i, c := 0, v.Children(); c.at != c.end; i++ {
			if !yield(i, c.Next()) {
				return
			}
		}
	}
}

// Members yields an object's names and values as written, duplicates included.
func (v Value) Members() iter.Seq2[[]byte, Value] {
	return func(yield func([]byte, Value) bool) {
		for c := v.Children(); c.at != c.end; {
			name := c.Next().Text()
			if !yield(name, c.Next()) {
				return
			}
		}
	}
}

// Field returns an object's last member of that name.
func (v Value) Field(name string) Value {
	var found Value
	if v.Kind() == Object {
		for key, value := range v.Members() {
			if string(key) == name {
				found = value
			}
		}
	}
	return found
}
