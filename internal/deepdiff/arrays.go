package deepdiff

import (
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

func (d *differ) orderOf(t trio, scope *rules.Scope) rules.Order {
	if scope.Order == rules.Keyed && !d.holdsObjects(t.old, scope) && !d.holdsObjects(t.new, scope) {
		return rules.ByIndex // a key says nothing about a list of numbers or names
	}
	return scope.Order
}

func (d *differ) arrays(t trio, scope *rules.Scope) bool {
	order := d.orderOf(t, scope)
	if t.control.Present() && (order == rules.ByIndex || order == rules.Aligned) {
		if ok, handled := d.displaced(t, scope); handled {
			return ok
		}
	}
	switch {
	case order == rules.ByIndex:
		return d.byIndex(t, scope)
	case order == rules.Aligned:
		return d.aligned(t, scope)
	case scope.Any().Ignored:
		return true
	}
	p := d.newPairing(t.old, t.new)
	defer d.release(p.bytes)
	if d.probing && len(p.old) != len(p.other) && !scope.SpellsIndexes() {
		return false
	}
	control := d.newPairing(t.old, t.control)
	defer d.release(control.bytes)
	d.pairFreely(p, scope, d.pairFreely(control, scope, nil))
	return d.walkPairs(p, control, scope)
}

func (d *differ) holdsObjects(array tape.Value, scope *rules.Scope) bool {
	for _, element := range array.Elements() {
		if element.Kind() == tape.Object || scope.Any().EmbeddedJSON && d.inside(element).Kind() == tape.Object {
			return true
		}
	}
	return false
}

func (d *differ) byIndex(t trio, scope *rules.Scope) bool {
	olds, news, controls := t.old.Children(), t.new.Children(), t.control.Children()
	for i := 0; ; i++ {
		elements := trio{olds.Next(), news.Next(), controls.Next()}
		if !elements.old.Present() && !elements.new.Present() {
			return true
		}
		if !d.element(i, elements, scope) {
			return false
		}
	}
}

// pairFreely pairs the elements of unordered or keyed arrays: as many as can be with one that they
// match, and then, so that diffs point inside them, the rest with one that they resemble.
// It takes and returns the fields that are known to be unsteady.
func (d *differ) pairFreely(p *pairing, scope *rules.Scope, unsteady labelSet) labelSet {
	if len(p.old) == 0 || len(p.other) == 0 {
		return nil
	}
	if scope.Order == rules.Keyed {
		d.pairByKey(p, scope)
		return nil
	}
	d.inCanonicalOrder(p, scope.Any(), func(p *pairing) {
		switch d.pairMatching(p, scope); {
		case d.probing:
		case scope.Key != nil:
			d.pairByKey(p, scope)
		default:
			unsteady = d.pairAlike(p, scope.Any(), unsteady)
			p.pairRest()
		}
	})
	return unsteady
}

// pairByKey pairs the free elements whose keys are equal, and then those whose keys match by
// their settings. Elements that share a key, or lack it, are paired like unordered ones.
func (d *differ) pairByKey(p *pairing, scope *rules.Scope) {
	exact, lenient := scope.KeyScopes()
	olds, others := p.free()
	for olds, others := range groups(olds, others, d.hashFree(p, exact).fine) {
		if len(olds) == 1 && len(others) == 1 {
			p.join(olds[0], others[0])
			continue
		}
		p.within(olds, others, func(group *pairing) {
			d.inCanonicalOrder(group, scope.Any(), func(group *pairing) {
				if d.pairMatching(group, scope); !d.probing {
					d.pairAlike(group, scope.Any(), nil)
				}
				group.pairRest()
			})
		})
	}
	for _, by := range []*rules.Scope{scope.Any(), lenient} {
		olds, others = p.free()
		p.within(olds, others, func(rest *pairing) {
			d.pairLikely(rest, by)
			rest.keepIf(func(i, j int) bool { return d.equal(rest.old[i], rest.other[j], lenient) })
		})
	}
}

// walkPairs walks each old element with its partners, and then each element that only the new
// array has with one that only the control has.
func (d *differ) walkPairs(p, control *pairing, scope *rules.Scope) bool {
	for i, old := range p.old {
		if !d.element(i, trio{old, p.partnerOf(i), control.partnerOf(i)}, scope) {
			return false
		}
	}
	_, added := p.free()
	extras := control.spareValues()
	for _, j := range added {
		if !d.element(j, trio{new: p.other[j], control: extras()}, scope) {
			return false
		}
	}
	return d.err == nil
}
