package deepdiff

import (
	"bytes"
	"io"
	"regexp"

	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/form"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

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
	f := scope.Form
	same := func(a, b []byte) bool { return bytes.Equal(d.masked(a, f), d.masked(b, f)) }
	if f.Seconds < 0 {
		return same(a, b)
	}
	return d.spend((len(a)+len(b))/8) && form.Near(a, b, f.Seconds, same) && form.EpochsNear(f.Mask, a, b, f.Seconds)
}

// masked blanks the parts of a text that may vary. A long text stays as it is.
func (d *differ) masked(text []byte, f *rules.Form) []byte {
	if f.Mask == nil || len(text) > form.MaxMaskedBytes || !d.spend(len(text)) {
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
