// Package jsonargs reads a request's arguments from JSON in one pass. It exists for two things
// that a general decoder does not give: strings of megabytes at the speed of a memory scan,
// and errors that name the argument, or the line and column, in a caller's terms.
package jsonargs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"chirograph/api"
)

// Kind is the type of a JSON value, as a message names it.
type Kind string

// The kinds. Invalid stands for bad syntax, and for anything after a failure.
const (
	Invalid Kind = ""
	Null    Kind = "null"
	Bool    Kind = "true or false"
	Number  Kind = "a number"
	String  Kind = "a string"
	Array   Kind = "an array"
	Object  Kind = "an object"
)

// Decoder is a cursor in a JSON text. The first failure sticks: all that follows yields
// nothing, and Finish returns it. Failures are *api.Error.
type Decoder struct {
	data []byte
	pos  int
	// path holds the names of the members that the cursor is in.
	path []string
	err  error
	// skipper validates the values that are not decoded.
	skipper *jsontext.Decoder
}

// NewDecoder returns a decoder at the start of data, which is UTF-8.
func NewDecoder(data []byte) *Decoder { return &Decoder{data: data} }

// Finish returns the first failure. Anything but white space after the value is one.
func (d *Decoder) Finish() error {
	if d.skipSpace(); d.pos < len(d.data) {
		d.failSyntax("unexpected text after the end of the value")
	}
	return d.err
}

// Offset returns how many bytes have been read.
func (d *Decoder) Offset() int { return d.pos }

// Kind returns the kind of the next value.
func (d *Decoder) Kind() Kind {
	switch c := d.peek(); {
	case c == '"':
		return String
	case c == '{':
		return Object
	case c == '[':
		return Array
	case c == 't' || c == 'f':
		return Bool
	case c == 'n':
		return Null
	case c == '-' || '0' <= c && c <= '9':
		return Number
	}
	d.failSyntax("expected a value")
	return Invalid
}

// Members yields the names of an object. The loop's body must read each one's value, and not break.
func (d *Decoder) Members() iter.Seq[string] {
	return func(yield func(string) bool) {
		for more := d.open(Object, '}'); more; more = d.next('}') {
			if d.peek() != '"' {
				d.failSyntax("expected a name in double quotes")
				return
			}
			name := string(d.Text())
			if !d.take(':') {
				d.failSyntax("expected a colon after the name")
				return
			}
			d.path = append(d.path, name)
			if !yield(name) {
				return
			}
			d.path = d.path[:len(d.path)-1]
		}
	}
}

// Arguments is Members without those whose value is null, which many clients send for "not given".
func (d *Decoder) Arguments() iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := range d.Members() {
			if d.Kind() == Null {
				d.Raw()
			} else if !yield(name) {
				return
			}
		}
	}
}

// LenientMembers is Members, but takes a value of another kind for an empty object.
func (d *Decoder) LenientMembers() iter.Seq[string] {
	if d.Kind() == Object {
		return d.Members()
	}
	d.Raw()
	return func(func(string) bool) {}
}

// Elements yields the indexes of an array. The loop's body must read each element, and not break.
func (d *Decoder) Elements() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, more := 0, d.open(Array, ']'); more && yield(i); i++ {
			more = d.next(']')
		}
	}
}

// Raw validates a value of any kind, and returns it as written.
func (d *Decoder) Raw() []byte {
	if d.Kind() == Invalid {
		return nil
	}
	if d.skipper == nil {
		d.skipper = new(jsontext.Decoder)
	}
	// jsontext reads a bytes.Buffer in place.
	d.skipper.Reset(bytes.NewBuffer(d.data[d.pos:]), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	value, err := d.skipper.ReadValue()
	if err != nil {
		d.failSkipping(err)
		return nil
	}
	d.pos += len(value)
	return d.data[d.pos-len(value) : d.pos]
}

// Bool reads true or false.
func (d *Decoder) Bool() bool { return d.expect(Bool) && string(d.Raw()) == "true" }

// Count reads a whole number of at least 1.
func (d *Decoder) Count() int {
	if !d.expect(Number) {
		return 0
	}
	n, err := strconv.ParseFloat(string(d.Raw()), 64)
	if n = min(n, 1<<31-1); err != nil || n < 1 || n != float64(int(n)) {
		d.Fail("must be a whole number, 1 or more")
		return 0
	}
	return int(n)
}

// Unknown fails on the present member, and lists those that are known.
func (d *Decoder) Unknown(known ...string) {
	if len(known) == 0 {
		d.Fail("is not an argument; there are none")
		return
	}
	d.Fail("is not an argument; use " + strings.Join(known, ", "))
}

// Fail records what is wrong with the present member, in words that follow its name.
func (d *Decoder) Fail(problem string) {
	if d.err == nil {
		d.err = api.Errorf(api.InvalidArgs, "%s %s.", d.name(), problem)
	}
}

func (d *Decoder) name() string {
	if len(d.path) == 0 {
		return "The request"
	}
	return fmt.Sprintf("%.100s", strings.Join(d.path, "."))
}

func (d *Decoder) expect(want Kind) bool {
	got := d.Kind()
	if got != want {
		// Bad syntax is the better thing to report.
		d.Raw()
		d.Fail(fmt.Sprintf("must be %s, not %s", want, got))
	}
	return got == want
}

// open enters an object or array, and reports whether it holds anything.
func (d *Decoder) open(kind Kind, closer byte) bool {
	if !d.expect(kind) {
		return false
	}
	d.pos++
	return !d.take(closer)
}

// next steps over a comma, or out of the object or array.
func (d *Decoder) next(closer byte) bool {
	if d.take(',') {
		return true
	}
	if !d.take(closer) {
		d.failSyntax("expected a comma or " + string(closer))
	}
	return false
}

func (d *Decoder) take(c byte) bool {
	if d.peek() != c {
		return false
	}
	d.pos++
	return true
}

// peek returns the next byte that is not white space, or 0 at the end or after a failure.
func (d *Decoder) peek() byte {
	if d.skipSpace(); d.err != nil || d.pos == len(d.data) {
		return 0
	}
	return d.data[d.pos]
}

func (d *Decoder) skipSpace() {
	for d.pos < len(d.data) && strings.IndexByte(" \n\r\t", d.data[d.pos]) >= 0 {
		d.pos++
	}
}

func (d *Decoder) failSkipping(err error) {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok || errors.Is(err, io.ErrUnexpectedEOF):
		d.pos = len(d.data)
		d.failSyntax("")
	case strings.Contains(syntax.Err.Error(), "max depth"): // jsontext does not export this error
		d.err = api.Errorf(api.LimitExceeded, "The JSON is nested deeper than the limit of 10,000 levels.")
	default:
		d.pos += int(syntax.ByteOffset)
		d.failSyntax(syntax.Err.Error())
	}
}

func (d *Decoder) failSyntax(problem string) {
	if d.err != nil {
		return
	}
	if d.pos >= len(d.data) {
		d.pos, problem = len(d.data), "it ends too soon"
	}
	before := d.data[:d.pos]
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	d.err = api.Errorf(api.InvalidArgs, "Invalid JSON at line %d, column %d: %s.", line, column, problem)
}
