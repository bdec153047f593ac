package deepdiff

import (
	"bytes"

	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

// trio is what the old, the new and the control output have at one path. Any may be absent.
type trio struct{ old, new, control tape.Value }

// sink receives what a walk finds, at the differ's current path.
type sink interface {
	diff(t trio)
	// noise is a difference that the control excuses: in a value, an array's order or an object's keys.
	noise()
	// inForm is a difference that a rule's form or pattern allows.
	inForm(t trio, scope *rules.Scope)
}

// differ walks outputs side by side. Its walking methods return false when the walk should end:
// after an error, or at the first difference while probing.
type differ struct {
	meter
	path path
	sink sink
	// probing is set while the walk only asks whether two values match.
	probing bool
	// digest is an old value in which no control excuses anything.
	digest tape.Value

	tapes    [4]tape.Tape
	joiner   tape.Joiner
	likeness likeness

	// embedded has the values of strings that were read as JSON, and embedding counts those that the walk is inside.
	embedded  map[tape.Value]tape.Value
	embedding int
	prints    map[scopedValue]fingerprint
}

// forget lets go of the input, and of all but small buffers.
func (d *differ) forget() {
	const keep = 4 << 20
	for i := range d.tapes {
		d.tapes[i].Release(keep)
	}
	d.joiner.Release(keep)
	if cap(d.path.text) > keep {
		d.path.text = nil
	}
	d.embedded, d.prints, d.digest = nil, nil, tape.Value{}
}

// equal reports whether two values match under the rules, and reports nothing to the sink.
func (d *differ) equal(a, b tape.Value, scope *rules.Scope) bool {
	was := d.probing
	d.probing = true
	same := d.walk(trio{old: a, new: b}, scope)
	d.probing = was
	return same
}

func (d *differ) walk(t trio, scope *rules.Scope) bool {
	if scope.Ignored {
		return true
	}
	if !d.spend(1) {
		return false
	}
	if d.identical(t.old, t.new) {
		return true
	}
	switch kind := t.old.Kind(); {
	case kind != t.new.Kind():
		if nullMatches(t.old, t.new, scope) {
			return d.allow(t, scope)
		}
		return d.report(t, scope)
	case t.old == d.digest:
		return d.objects(trio{old: t.old, new: t.new}, scope)
	case kind == tape.Object:
		return d.objects(t.keepingControl(kind), scope)
	case kind == tape.Array:
		return d.arrays(t.keepingControl(kind), scope)
	case d.scalarsMatch(t.old, t.new, scope):
		return d.allow(t, scope)
	case kind == tape.String && scope.EmbeddedJSON:
		return d.strings(t, scope)
	}
	return d.report(t, scope)
}

// identical reports whether two values are written alike, which settles most of a real output at
// the speed of memory. Far down it passes over long containers, or a difference at the bottom of
// a deep output would have all before it compared again at every level.
func (d *differ) identical(a, b tape.Value) bool {
	const shallow, short = 24, 256
	x, y := a.Raw(), b.Raw()
	if len(x) != len(y) || len(x) > short && len(d.path.steps) > shallow && a.Kind().Container() {
		return false
	}
	d.steps -= int64(len(x) / bytesPerStep)
	return bytes.Equal(x, y)
}

// keepingControl drops a control of another kind, which excuses nothing beneath.
func (t trio) keepingControl(kind tape.Kind) trio {
	if t.control.Kind() != kind {
		t.control = tape.Value{}
	}
	return t
}

func (d *differ) objects(t trio, scope *rules.Scope) bool {
	members := (t.old.Len() + t.new.Len()) / 2
	defer d.release(members * tape.RowBytes)
	if !d.hold(members*tape.RowBytes) || !d.spend(members) {
		return false
	}
	free := d.freeKeys(scope)
	if free == nil && t.control.Present() {
		if free = d.randomKeys(t.old, t.control); free != nil {
			if d.equal(t.old, t.new, scope) {
				return true
			}
			d.sink.noise()
		}
	}
	rows := d.joiner.Join(t.old, t.new, t.control, members)
	defer d.joiner.Pop(rows)
	for i := range rows {
		row := &rows[i]
		member := trio{old: row.Value(0, t.old), new: row.Value(1, t.new)}
		if d.identical(member.old, member.new) {
			continue
		}
		name := row.Name(t.old, t.new)
		inner := scope.Field(name)
		if free != nil && free(name) {
			continue
		}
		member.control = row.Value(2, t.control)
		d.path.pushName(name)
		ok := absenceMatches(member.old, member.new, inner) && d.allow(member, inner) || d.walk(member, inner)
		d.path.pop()
		if !ok {
			return false
		}
	}
	return free == nil || d.entries(t, scope, free)
}

// absenceMatches reports whether the rules let a member be on one side only.
func absenceMatches(old, changed tape.Value, scope *rules.Scope) bool {
	if old.Present() && changed.Present() {
		return false
	}
	return countsAsMissing(old, scope) && countsAsMissing(changed, scope) ||
		scope.AllowAdded && !old.Present() || scope.Form != nil && scope.Form.Optional
}

func countsAsMissing(v tape.Value, scope *rules.Scope) bool {
	return !v.Present() || scope.NullIsMissing && countsAsNull(v, scope)
}

func countsAsNull(v tape.Value, scope *rules.Scope) bool {
	return v.Kind() == tape.Null || scope.EmptyIsNull && v.Kind().Container() && v.Len() == 0
}

// nullMatches compares two values of different kinds.
func nullMatches(a, b tape.Value, scope *rules.Scope) bool {
	if min(a.Kind(), b.Kind()) != tape.Null {
		return false
	}
	return scope.Form != nil && scope.Form.Nullable || countsAsNull(a, scope) && countsAsNull(b, scope)
}

// element walks the elements that the path knows by index i.
func (d *differ) element(i int, t trio, array *rules.Scope) bool {
	d.path.pushIndex(i, 0)
	ok := d.walk(t, array.Index(i))
	d.path.pop()
	return ok
}

// allow passes on a difference that the rules allow.
func (d *differ) allow(t trio, scope *rules.Scope) bool {
	if (scope.Form != nil || scope.Pattern != nil) && !d.probing {
		d.sink.inForm(t, scope)
	}
	return true
}

// report passes on a difference that goes no deeper.
func (d *differ) report(t trio, scope *rules.Scope) bool {
	switch {
	case d.probing:
		return false
	case d.excused(t, scope):
		d.sink.noise()
	default:
		d.sink.diff(t)
	}
	return d.err == nil
}
