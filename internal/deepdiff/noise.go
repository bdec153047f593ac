package deepdiff

import (
	"chirograph/internal/deepdiff/form"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

// excused reports whether the control makes noise of a difference between old and new: the two old
// runs differ too, and the new value has the form that they share.
func (d *differ) excused(t trio, scope *rules.Scope) bool {
	oldKind, newKind, controlKind := t.old.Kind(), t.new.Kind(), t.control.Kind()
	switch {
	case controlKind == tape.Absent || newKind == tape.Absent:
		return false
	case newKind != oldKind && newKind != controlKind || d.equal(t.old, t.control, scope):
		return false
	case d.equal(t.control, t.new, scope):
		return true
	case newKind != controlKind:
		return resembles(t.old, t.new)
	case newKind != oldKind:
		return resembles(t.control, t.new)
	case oldKind == tape.Number:
		return form.NumberFits(t.old.Raw(), t.control.Raw(), t.new.Raw())
	}
	if inner := d.insides(t); inner.old.Present() && inner.control.Present() {
		return inner.new.Present() && d.onlyNoiseInside(inner, scope)
	}
	return d.spend(len(t.old.Raw())/8) && form.TextFits(t.old.Text(), t.control.Text(), t.new.Text())
}

// resembles compares a new value with the one old run that had its type.
func resembles(model, changed tape.Value) bool {
	switch model.Kind() {
	case tape.Number:
		return form.NumberResembles(model.Raw(), changed.Raw())
	case tape.String:
		return form.TextResembles(model.Text(), changed.Text())
	case tape.Array:
		return (model.Len() == 0) == (changed.Len() == 0)
	default:
		return shapeOf(model) == shapeOf(changed)
	}
}

// onlyNoiseInside judges strings of JSON by what they hold, or one timestamp would excuse all else in them.
func (d *differ) onlyNoiseInside(inner trio, scope *rules.Scope) bool {
	var found diffFinder
	outer := d.sink
	d.sink = &found
	d.walkInside(inner, scope)
	d.sink = outer
	return !bool(found)
}

// diffFinder is a sink that notes whether there was a diff.
type diffFinder bool

func (f *diffFinder) diff(trio)                 { *f = true }
func (f *diffFinder) inForm(trio, *rules.Scope) {}
func (f *diffFinder) noise()                    {}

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
		d.sink.noise()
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
	unsteady = d.pairAlike(p, scope, unsteady)
	if p.movedByChance() {
		p.clear()
		p.pairByIndex()
	}
	return unsteady
}
