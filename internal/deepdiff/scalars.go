package deepdiff

import (
	"bytes"
	"errors"
	"io"
	"regexp"

	"chirograph/api"
	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/form"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

// maxEmbedding is how many strings of JSON may lie one inside another.
const maxEmbedding = 16

// scalarsMatch compares two values of one kind that are written differently.
func (d *differ) scalarsMatch(a, b tape.Value, scope *rules.Scope) bool {
	x, y := a.Raw(), b.Raw()
	d.spend((len(x) + len(y)) / bytesPerStep)
	switch a.Kind() {
	case tape.Number:
		return numbersMatch(x, y, scope)
	case tape.String:
		return d.textsMatch(a.Text(), b.Text(), scope)
	default:
		return scope.Form != nil && scope.Form.Boolean
	}
}

func numbersMatch(a, b []byte, scope *rules.Scope) bool {
	switch {
	case scope.Form.Holds(a) && scope.Form.Holds(b):
		return true
	case scope.Numbers != nil:
		return scope.Numbers.Allows(decimal.Parse(a), decimal.Parse(b))
	}
	return decimal.Equal(a, b)
}

func (d *differ) textsMatch(a, b []byte, scope *rules.Scope) bool {
	switch {
	case bytes.Equal(a, b), d.matches(scope.Pattern, a) && d.matches(scope.Pattern, b):
		return true
	case scope.Dates && instantsMatch(a, b, scope.Times):
		return true
	case scope.NumericStrings && decimal.Valid(a) && decimal.Valid(b) && numbersMatch(a, b, scope):
		return true
	case scope.Form == nil:
		return false
	}
	same := func(a, b []byte) bool { return bytes.Equal(d.masked(a, scope.Form), d.masked(b, scope.Form)) }
	if scope.Form.Seconds < 0 {
		return same(a, b)
	}
	return d.spend((len(a)+len(b))/8) && form.Near(a, b, scope.Form.Seconds, same)
}

// masked blanks the parts of a text that may vary. A search cannot be cancelled, so a long text stays as it is.
func (d *differ) masked(text []byte, f *rules.Form) []byte {
	const longest = 64 << 10
	if f.Mask == nil || len(text) > longest || !d.spend(len(text)) {
		return text
	}
	return form.Masked(f.Mask, text)
}

func instantsMatch(a, b []byte, tolerance *decimal.Tolerance) bool {
	x, ok := decimal.Instant(a)
	if !ok {
		return false
	}
	y, ok := decimal.Instant(b)
	if !ok || tolerance == nil {
		return ok && decimal.Compare(x, y) == 0
	}
	return tolerance.Allows(x, y)
}

// matches runs a pattern, which may be nil. A long text is read through the meter, so that the
// match can be cancelled.
func (d *differ) matches(pattern *regexp.Regexp, text []byte) bool {
	const short = 1024
	switch {
	case pattern == nil:
		return false
	case len(text) <= short:
		return d.spend(len(text)/4) && pattern.Match(text)
	}
	return pattern.MatchReader(meteredRunes{bytes.NewReader(text), &d.meter}) && d.err == nil
}

type meteredRunes struct {
	io.RuneReader
	meter *meter
}

func (r meteredRunes) ReadRune() (rune, int, error) {
	if !r.meter.spend(1) {
		return 0, 0, io.EOF
	}
	return r.RuneReader.ReadRune()
}

// strings compares two different strings as JSON, if both hold some.
func (d *differ) strings(t trio, scope *rules.Scope) bool {
	inner := d.insides(t)
	if !inner.old.Present() || !inner.new.Present() {
		return d.report(t, scope)
	}
	return d.walkInside(inner, scope)
}

func (d *differ) insides(t trio) trio {
	return trio{d.inside(t.old), d.inside(t.new), d.inside(t.control)}
}

func (d *differ) walkInside(inner trio, scope *rules.Scope) bool {
	defer d.leaveString()
	return d.enterString() && d.walk(inner, scope)
}

func (d *differ) enterString() bool {
	if d.embedding++; d.embedding > maxEmbedding {
		d.fail(api.Errorf(api.LimitExceeded, "JSON in strings is over the limit of %d strings, one inside another.", maxEmbedding))
	}
	return d.err == nil
}

func (d *differ) leaveString() { d.embedding-- }

// inside returns the object or array that a string holds, or else an absent value.
func (d *differ) inside(v tape.Value) tape.Value {
	const overhead = 192
	if v.Kind() != tape.String {
		return tape.Value{}
	}
	if inner, known := d.embedded[v]; known {
		return inner
	}
	text := bytes.TrimLeft(v.Text(), " \t\r\n")
	if len(text) == 0 || text[0] != '{' && text[0] != '[' || !d.hold(len(text)+overhead) || !d.spend(len(text)/8) {
		return tape.Value{}
	}
	inner, err := d.parse(new(tape.Tape), text, maxDepth)
	if fault, ok := errors.AsType[*tape.Error](err); ok && fault.Limit {
		d.fail(explain("The JSON in a string", err))
	}
	if d.embedded == nil {
		d.embedded = map[tape.Value]tape.Value{}
	}
	d.embedded[v] = inner
	return inner
}
