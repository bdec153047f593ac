package object

import (
	"iter"
	"reflect"

	"github.com/ledongthuc/pdf"

	"chirograph/internal/extract/pdf/syntax"
)

// Value is a PDF object. Asking a value for what it is not gives a zero result, so
// lookups chain. An object that cannot be parsed is null, and sets the file's error.
type Value struct {
	file *File
	raw  pdf.Value
	id   int
}

// ID is the number of an indirect object, and 0 for a direct one.
func (v Value) ID() int { return v.id }

// IsNull reports whether the value is absent.
func (v Value) IsNull() bool { return v.raw.IsNull() }

// IsNumber reports whether the value is an integer or a real number.
func (v Value) IsNumber() bool { return v.raw.Kind() == pdf.Integer || v.raw.Kind() == pdf.Real }

// IsArray reports whether the value is an array.
func (v Value) IsArray() bool { return v.raw.Kind() == pdf.Array }

// IsStream reports whether the value is a stream.
func (v Value) IsStream() bool { return v.raw.Kind() == pdf.Stream }

// Bool returns a boolean's value.
func (v Value) Bool() bool { return v.raw.Bool() }

// Int returns a number's whole part.
func (v Value) Int() int { return int(v.raw.Float64()) }

// Float returns a number.
func (v Value) Float() float64 { return v.raw.Float64() }

// Name returns a name without its slash.
func (v Value) Name() string { return v.raw.Name() }

// Bytes returns a string undecoded.
func (v Value) Bytes() []byte { return []byte(v.raw.RawString()) }

// Text returns a text string as UTF-8.
func (v Value) Text() string { return syntax.Text(v.Bytes()) }

// Len returns an array's length.
func (v Value) Len() int { return v.raw.Len() }

// Keys returns a dictionary's keys, sorted.
func (v Value) Keys() []string { return v.raw.Keys() }

// Key returns an entry of a dictionary, or of a stream's dictionary.
func (v Value) Key(key string) Value {
	member := entryOf(v.raw, key)
	if !member.IsValid() {
		return Value{}
	}
	return v.file.resolve(referenceIn(member), func() pdf.Value { return v.raw.Key(key) })
}

// KeyID is Key(key).ID() without parsing the entry.
func (v Value) KeyID(key string) int { return referenceIn(entryOf(v.raw, key)) }

// Index returns an element of an array.
func (v Value) Index(i int) Value {
	if i < 0 || i >= v.Len() {
		return Value{}
	}
	return v.file.resolve(referenceIn(dataOf(v.raw).Index(i)), func() pdf.Value { return v.raw.Index(i) })
}

// Each yields the elements of an array, or else the value itself unless it is null.
func (v Value) Each() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if !v.IsArray() && !v.IsNull() {
			yield(v)
		}
		for i := range v.Len() {
			if !yield(v.Index(i)) {
				return
			}
		}
	}
}

// Floats returns the numbers of an array.
func (v Value) Floats() []float64 {
	numbers := make([]float64, v.Len())
	for i := range numbers {
		numbers[i] = v.Index(i).Float()
	}
	return numbers
}

// maxAncestors ends a chain of /Parent entries that loops.
const maxAncestors = 64

// Inherited returns the entry from v or from the nearest of its /Parent entries that has it.
func (v Value) Inherited(key string) Value {
	for range maxAncestors {
		if found := v.Key(key); !found.IsNull() || v.IsNull() {
			return found
		}
		v = v.Key("Parent")
	}
	return Value{}
}

// The library parses an object anew each time it is reached, and keeps to itself which
// object that is and where a stream starts. Caching, finding cycles and bounded unpacking
// need both, so the functions below look at its fields, read-only. The tests fail if these change.

var dataField = func() int {
	field, _ := reflect.TypeFor[pdf.Value]().FieldByName("data")
	return field.Index[0]
}()

func dataOf(v pdf.Value) reflect.Value { return reflect.ValueOf(v).Field(dataField).Elem() }

func entryOf(v pdf.Value, key string) reflect.Value {
	var dict reflect.Value
	switch v.Kind() {
	case pdf.Dict:
		dict = dataOf(v)
	case pdf.Stream:
		dict = dataOf(v).FieldByName("hdr")
	default:
		return reflect.Value{}
	}
	return dict.MapIndex(reflect.ValueOf(key).Convert(dict.Type().Key()))
}

func referenceIn(member reflect.Value) int {
	if !member.IsValid() {
		return 0
	}
	if held := member.Elem(); held.Kind() == reflect.Struct && held.Type().Name() == "objptr" {
		return int(held.Field(0).Uint())
	}
	return 0
}

func streamOffset(v pdf.Value) int { return int(dataOf(v).FieldByName("offset").Int()) }
