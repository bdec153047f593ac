package summary

import (
	"bytes"
	"math"
	"slices"

	"chirograph/internal/deepdiff/tape"
)

// Event is what a survey of one line saw at a path.
type Event uint8

// The events. Each kind of noise has a counterpart, in which the old runs agree and the new one does not.
const (
	// Varied is a value that differs between the old runs.
	Varied Event = iota
	Changed
	// Shuffled is an array that the control has in another order.
	Shuffled
	Reordered
	// Rekeyed is an object that the control has under other keys.
	Rekeyed
	KeysChanged
	// KeptOrder is an array that differs in the control, but not in its order.
	KeptOrder
	// Embedded is a string of JSON that varies. What varies is observed at the paths inside.
	Embedded
	// Shrunk and Grown are values that a form excused, of which the new or the old one is empty or far smaller.
	Shrunk
	Grown
	// Allowed is a string of a recorded line that a pattern or a form excused.
	Allowed
	// Events counts them.
	Events
)

// Sample is one run's value.
type Sample struct {
	Kind tape.Kind
	// Raw is the value as written, and Text a string's content.
	Raw, Text []byte
}

func (s Sample) isEmpty() bool {
	return s.Kind.Container() && len(bytes.TrimSpace(s.Raw[1:len(s.Raw)-1])) == 0
}

// Observation is an event with its values.
type Observation struct {
	Event Event
	// Path is folded, and has MaxPathBytes+1 bytes if it was cut.
	Path              string
	Old, Control, New Sample
	// Blind says that New means nothing, and Moved that an array above was shuffled.
	Blind, Moved bool
	// Recorded says that the line is an exchange with a service.
	Recorded bool
	// Echoed says that the new run did as one of the old ones, and Fits that it kept their form.
	Echoed, Fits bool
	// Index and Length place an element in its array. Length is 0 for anything else.
	Index, Length int
	// Keys are some of a rekeyed object's, or the fields that could be a shuffled array's key, the best first.
	Keys [][]byte
	// Elements counts those of a shuffled array.
	Elements int
}

// odds weigh a kind of noise against the diffs that an option for it would excuse.
type odds struct{ varied, echoed, changed int }

func (o *odds) add(other odds) {
	*o = odds{o.varied + other.varied, o.echoed + other.echoed, o.changed + other.changed}
}

func (o *odds) vary(echoed bool) {
	if o.varied++; echoed {
		o.echoed++
	}
}

// allows reports whether chance explains so many diffs. Where the two old runs agree by chance, noise
// passes for a diff; but then the new run agrees with one of them at least as often. unique says that
// the values are too many to coincide at all.
func (o odds) allows(changed int, unique bool) bool {
	switch {
	case o.echoed > 0:
		return float64(changed) <= float64(o.echoed)+2*math.Sqrt(float64(o.echoed))+2
	case unique:
		return changed == 0
	}
	return changed <= min(o.varied/8, 3)
}

func (o odds) isChance() bool { return o.varied > 0 && o.allows(o.changed, false) }

// toggle is the evidence on a value that may be there or not.
type toggle struct {
	odds
	// gained and lost count the pairs in which only the new run, or only the old one, has it.
	gained, lost int
}

func (t *toggle) observe(old, control, changed, blind bool) {
	switch {
	case old != control:
		t.vary(!blind)
	case !blind && old != changed:
		t.changed++
	}
	switch {
	case blind || old == changed:
	case changed:
		t.gained++
	default:
		t.lost++
	}
}

func (t *toggle) add(other toggle) {
	t.odds.add(other.odds)
	t.gained, t.lost = t.gained+other.gained, t.lost+other.lost
}

// isChance reports whether the value comes and goes in the new run as it does in the old ones:
// about as often in each direction, within three standard deviations.
func (t toggle) isChance() bool {
	excess := t.gained - t.lost
	return t.odds.isChance() && excess*excess <= 9*(t.gained+t.lost)
}

// evidence is all that a batch has seen at a path.
type evidence struct {
	values
	// rows has the values by index too, while they may be the columns of rows such as [time, value].
	rows rows

	presence, null, truth toggle
	// nullForMissing and emptyForNull are for runs that differ only so.
	nullForMissing, emptyForNull odds
	// twice counts the times that the new run and just one old run had a value, and steady those when it was the same.
	twice, steady int
	// diffs counts all in which the old runs agreed, and retypes those of them to another type.
	diffs, retypes int
	embedded       bool

	order     odds
	keptOrder int
	// longest is the most elements that were shuffled, and key has the fields that always told them apart.
	longest int
	key     []string

	shrunk, grown int
	constant      constancy

	rekeying odds
	keys     lazyTexts
}

// observe returns how many bytes it has taken.
func (e *evidence) observe(o *Observation) (bytes int) {
	switch o.Event {
	case Varied:
		return e.constant.observe(o) + e.observeValue(o)
	case Changed:
		return e.observeValue(o)
	case Allowed:
		return e.constant.observe(o)
	case Shuffled:
		shuffle := evidence{longest: o.Elements}
		shuffle.order.vary(o.Echoed)
		for _, field := range o.Keys {
			shuffle.key = append(shuffle.key, string(field))
		}
		e.addOrder(&shuffle)
	case Reordered:
		e.order.changed, e.diffs = e.order.changed+1, e.diffs+1
	case Rekeyed:
		e.rekeying.varied++
		for _, key := range o.Keys {
			e.keys.get(&bytes).AddKey(key)
		}
	case KeysChanged:
		e.rekeying.changed++
	case KeptOrder:
		e.keptOrder++
	case Shrunk:
		e.shrunk++
	case Grown:
		e.grown++
	case Embedded:
		e.embedded = true
	}
	return bytes
}

func (e *evidence) observeValue(o *Observation) (size int) {
	old, control, changed := o.Old.Kind, o.Control.Kind, o.New.Kind
	other := o.Control
	if o.Event == Changed {
		other = o.New
	}
	if respelling := e.respelling(o.Old, other); respelling != nil && o.Event == Changed {
		respelling.changed++
		return 0
	} else if respelling != nil {
		respelling.vary(o.Echoed)
		return 0
	}
	switch {
	case o.Event == Changed && old != changed && min(old, changed) > tape.Null:
		e.diffs, e.retypes = e.diffs+1, e.retypes+1
	case o.Event == Changed && old == changed:
		e.diffs++
	case old == control:
	case changed > tape.Null:
		if e.twice++; o.Echoed {
			e.steady++
		}
	}
	e.presence.observe(old != tape.Absent, control != tape.Absent, changed != tape.Absent, o.Blind)
	if min(old, control) != tape.Absent {
		e.null.observe(old != tape.Null, control != tape.Null, changed != tape.Null, o.Blind || changed == tape.Absent)
	}
	switch {
	case old != control:
	case old == tape.Bool:
		isTrue := func(s Sample) bool { return string(s.Raw) == "true" }
		e.truth.observe(isTrue(o.Old), isTrue(o.Control), isTrue(o.New), o.Blind || changed != tape.Bool)
	case old == tape.Number || old == tape.String:
		return e.values.observe(o) + e.rows.observe(o)
	}
	return 0
}

// respelling returns the odds that two values count in, if they are two ways of saying nothing.
func (e *evidence) respelling(a, b Sample) *odds {
	switch {
	case max(a.Kind, b.Kind) == tape.Null:
		return &e.nullForMissing
	case min(a.Kind, b.Kind) == tape.Null && (a.isEmpty() || b.isEmpty()):
		return &e.emptyForNull
	}
	return nil
}

func (e *evidence) addOrder(other *evidence) {
	switch {
	case other.order.varied == 0:
	case e.order.varied == 0:
		e.key = slices.Clone(other.key)
	default:
		e.key = slices.DeleteFunc(e.key, func(field string) bool { return !slices.Contains(other.key, field) })
	}
	e.order.add(other.order)
	e.keptOrder, e.longest = e.keptOrder+other.keptOrder, max(e.longest, other.longest)
}

func (e *evidence) add(other *evidence) {
	e.values.add(&other.values)
	e.rows.add(&other.rows)
	e.presence.add(other.presence)
	e.null.add(other.null)
	e.truth.add(other.truth)
	e.nullForMissing.add(other.nullForMissing)
	e.emptyForNull.add(other.emptyForNull)
	e.steady, e.diffs, e.retypes = e.steady+other.steady, e.diffs+other.diffs, e.retypes+other.retypes
	e.twice, e.embedded = e.twice+other.twice, e.embedded || other.embedded
	e.shrunk, e.grown = e.shrunk+other.shrunk, e.grown+other.grown
	e.addOrder(other)
	e.rekeying.add(other.rekeying)
	e.keys.add(other.keys)
}

// variations counts the times that the value itself differed between the old runs.
func (e *evidence) variations() int { return e.number.varied + e.text.varied + e.truth.varied }

// bugs counts the diffs here that no noise here accounts for.
func (e *evidence) bugs() int {
	bugs := e.retypes
	if e.variations()+e.order.varied == 0 {
		bugs = e.diffs
	}
	for _, t := range []toggle{e.presence, e.null} {
		if !t.isChance() {
			bugs += t.changed
		}
	}
	for _, o := range []odds{e.nullForMissing, e.emptyForNull} {
		if !o.isChance() {
			bugs += o.changed
		}
	}
	return bugs
}
