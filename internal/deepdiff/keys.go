package deepdiff

import (
	"bytes"

	"github.com/cespare/xxhash/v2"

	"chirograph/internal/deepdiff/form"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

// shortestRandomWord is the length from which keys of letters alone, all as long as each other, pass for ids.
const shortestRandomWord = 8

// keyTest says which members of an object pair by their values, whatever their keys. It is nil if none do.
type keyTest func(name []byte) bool

// freeKeys returns the test that anyKeys asks for. A key that a selector spells out is a name.
func (d *differ) freeKeys(scope *rules.Scope) keyTest {
	if !scope.AnyKeys {
		return nil
	}
	return func(name []byte) bool {
		return scope.Field(name) == scope.Any() && (scope.Form == nil || scope.Form.Keys == nil || d.matches(scope.Form.Keys, name))
	}
}

// randomKeys returns a test if the control shows that an object's keys are made up anew in each run:
// it has as many members as the old one, under other keys that look like ids. A new key must have their form.
func (d *differ) randomKeys(old, control tape.Value) keyTest {
	members := old.Len()
	if members != control.Len() || sameNamesInOrder(old, control) {
		return nil
	}
	defer d.release(members * tape.RowBytes)
	if !d.hold(members*tape.RowBytes) || !d.spend(members) {
		return nil
	}
	rows := d.joiner.Join(old, control, tape.Value{}, members)
	defer d.joiner.Pop(rows)
	var sample [2][]byte
	passing, generated, oneLength := 0, 0, true
	for i := range rows {
		for side, object := range [...]tape.Value{control, old} {
			if !rows[i].Value(1-side, object).Present() {
				key := rows[i].Name(old, control)
				oneLength = oneLength && len(key) >= shortestRandomWord && (passing == 0 || len(key) == len(sample[0]) || len(key) == len(sample[1]))
				if sample[side], passing = key, passing+1; form.LooksGenerated(key) {
					generated++
				}
			}
		}
	}
	if sample[0] == nil || sample[1] == nil || 2*generated <= passing && !oneLength {
		return nil
	}
	free := make(map[string]bool, len(rows))
	for i := range rows {
		free[string(rows[i].Name(old, control))] = !rows[i].Value(0, old).Present() || !rows[i].Value(1, control).Present()
	}
	return func(name []byte) bool {
		is, known := free[string(name)]
		return is || !known && form.TextFits(sample[0], sample[1], name)
	}
}

func sameNamesInOrder(a, b tape.Value) bool {
	for x, y := a.Children(), b.Children(); ; x.Next() {
		name := x.Next()
		if !bytes.Equal(name.Raw(), y.Next().Raw()) {
			return false
		}
		if y.Next(); !name.Present() {
			return true
		}
	}
}

// entries are the members of an object that pair by their values.
type entries struct {
	keys   [][]byte
	values []tape.Value
}

func (d *differ) entriesOf(object tape.Value, scope *rules.Scope, free keyTest) (e entries) {
	rows := d.joiner.Join(object, tape.Value{}, tape.Value{}, object.Len()/2)
	defer d.joiner.Pop(rows)
	for i := range rows {
		key, value := rows[i].Name(object, object), rows[i].Value(0, object)
		if free(key) && !countsAsMissing(value, scope.Any()) {
			e.keys, e.values = append(e.keys, key), append(e.values, value)
		}
	}
	return e
}

// entryPairing is the free members of a trio of objects, with the old ones paired with the new and the control's.
type entryPairing struct {
	old, new, control entries
	toNew, toControl  *pairing
}

// pairEntries holds memory that the caller releases with bytes.
func (d *differ) pairEntries(t trio, scope *rules.Scope, free keyTest) (e entryPairing, bytes int) {
	bytes = (2*t.old.Len() + t.new.Len() + t.control.Len()) * elementBytes
	if d.hold(bytes) && d.spend(bytes/elementBytes) {
		e.old, e.new, e.control = d.entriesOf(t.old, scope, free), d.entriesOf(t.new, scope, free), d.entriesOf(t.control, scope, free)
	}
	var unsteady labelSet
	pair := func(other entries) *pairing {
		p := &pairing{old: e.old.values, other: other.values}
		p.clear()
		d.inCanonicalOrder(p, scope.Any(), func(p *pairing) { d.pairLikely(p, scope.Any()) })
		if d.probing {
			return p
		}
		olds, others := p.free()
		for olds, others := range groups(olds, others, func(at element) uint64 {
			if at < 0 {
				return xxhash.Sum64(other.keys[^at])
			}
			return xxhash.Sum64(e.old.keys[at])
		}) {
			p.joinInOrder(olds, others)
		}
		d.inCanonicalOrder(p, scope.Any(), func(p *pairing) {
			unsteady = d.pairAlike(p, scope.Any(), unsteady)
			p.pairRest()
		})
		return p
	}
	e.toControl = pair(e.control)
	e.toNew = pair(e.new)
	return e, bytes
}

// entries walks the free members of objects. A diff carries the old key, and an added member its own.
func (d *differ) entries(t trio, scope *rules.Scope, free keyTest) bool {
	e, bytes := d.pairEntries(t, scope, free)
	defer d.release(bytes)
	entry := func(key []byte, t trio) bool {
		d.path.pushKey(key)
		defer d.path.pop()
		return d.walk(t, scope.Any())
	}
	for i, old := range e.old.values {
		if !entry(e.old.keys[i], trio{old, e.toNew.partnerOf(i), e.toControl.partnerOf(i)}) {
			return false
		}
	}
	_, added := e.toNew.free()
	for _, j := range added {
		if !entry(e.new.keys[j], trio{new: e.new.values[j]}) {
			return false
		}
	}
	return d.err == nil
}
