package deepdiff

import (
	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

// jitter is how far floating-point arithmetic alone moves a result.
var jitter = &decimal.Tolerance{Relative: decimal.Parse([]byte("1e-6"))}

// excused reports whether the control makes noise of a difference between old and new.
func (d *differ) excused(t trio, scope *rules.Scope) bool {
	oldKind, newKind, controlKind := t.old.Kind(), t.new.Kind(), t.control.Kind()
	switch {
	case controlKind == tape.Absent || newKind == tape.Absent:
		return false
	case controlKind != oldKind:
		return newKind == oldKind || newKind == controlKind
	case newKind != oldKind || d.equal(t.old, t.control, scope):
		return false
	case oldKind != tape.Number || decimal.IsInteger(t.old.Raw()) && decimal.IsInteger(t.control.Raw()):
		return true
	}
	old := decimal.Parse(t.old.Raw())
	return !jitter.Allows(old, decimal.Parse(t.control.Raw())) || jitter.Allows(old, decimal.Parse(t.new.Raw()))
}

// displaced compares arrays whose order counts, if the control shows that their elements do not
// keep their places. Going by index there would take every field of every element for noise.
// It returns false for handled if the arrays are to be compared as usual.
func (d *differ) displaced(t trio, scope *rules.Scope) (ok, handled bool) {
	if t.old.Len() == 0 || d.identical(t.old, t.control) {
		return false, false
	}
	control := d.newPairing(t.old, t.control)
	defer d.release(control.bytes)
	unsteady := d.follow(control, scope.Any(), nil)
	shuffled := !control.rising()
	if !shuffled && !control.shifted() || d.equal(t.old, t.control, scope) || d.equal(t.old, t.new, scope) {
		return false, false
	}

	p := d.newPairing(t.old, t.new)
	defer d.release(p.bytes)
	d.follow(p, scope.Any(), unsteady)
	if !shuffled && !p.rising() {
		// The control's shift does not excuse a new order.
		p.clear()
		p.pairByIndex()
	}
	control.pairRest()
	p.pairRest()
	if shuffled && !p.rising() {
		d.sink.reordered(control)
	}
	return d.walkPairs(p, control, scope), true
}

// follow finds where the old elements have gone, taking them to have kept their order where they can have.
func (d *differ) follow(p *pairing, scope *rules.Scope, unsteady labelSet) labelSet {
	hashes := d.hashFree(p, scope)
	p.pairInOrder(hashes)
	for olds, others := range p.pairTwins(hashes) {
		d.maximise(p, olds, others, scope)
	}
	return d.pairAlike(p, scope, unsteady)
}
