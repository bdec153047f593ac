package deepdiff

import (
	"bytes"
	"errors"
	"io"
	"regexp"

	"chirograph/api"
	"chirograph/internal/deepdiff/decimal"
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
		if scope.Numbers != nil {
			return scope.Numbers.Allows(decimal.Parse(x), decimal.Parse(y))
		}
		return decimal.Equal(x, y)
	case tape.String:
		x, y = a.Text(), b.Text()
		return bytes.Equal(x, y) || d.matches(scope.Pattern, x) && d.matches(scope.Pattern, y) ||
			scope.Dates && instantsMatch(x, y, scope.Times)
	default:
		return false
	}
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
