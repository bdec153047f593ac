package summary

import (
	"cmp"
	"math"
	"slices"

	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/tape"
)

const (
	// The largest relative differences that are jitter, and drift.
	jitterShare, driftShare = 1e-6, 1e-2
	// rounding is what arithmetic leaves of a result that should be 0.
	rounding = 1e-9
	// invisible is far below a cent, or any other amount that someone would call wrong.
	invisible = 1e-4
)

// Evidence is what is known about the differences at a path. That of one pair counts each kind once.
type Evidence struct {
	// changes counts the diffs in value that a control confirms, and reshapes those in type or presence.
	changes, reshapes int
	// retypes counts those of reshapes in which both sides have a value.
	retypes  int
	presence presence

	// jitter is the noise of floating-point arithmetic, and drift is larger but still small.
	jitter, drift spread
	// wild counts the noise that no tolerance describes.
	wild int
	// wildDistance is the most that it moved a number.
	wildDistance float64
	wildForm     form
	seen         kinds
	columns      columns

	// key has the fields that told the elements apart each time that an array here was shuffled.
	key []string
}

// kinds is a set of the kinds of noise.
type kinds uint8

const (
	wildString kinds = 1 << iota
	wildNumber
	wildBool
	wildShape
	respelledDate
	nullForMissing
	embeddedJSON
	shuffled
)

// presence counts the pairs in which only one side has a field.
type presence struct {
	added, dropped int
	// echoed counts those in which the control did as the new run, and arrivals those of them that added it.
	echoed, arrivals int
}

func (p *presence) add(other presence) {
	*p = presence{p.added + other.added, p.dropped + other.dropped, p.echoed + other.echoed, p.arrivals + other.arrivals}
}

// isChance reports whether the field comes and goes as it does between two runs of the old code:
// about as often in each direction, with the control as often on either side.
func (p presence) isChance() bool {
	return min(p.added, p.dropped, p.echoed) > 0 &&
		!outweigh(max(p.added, p.dropped), min(p.added, p.dropped)) && !outweigh(p.added+p.dropped-p.echoed, p.echoed)
}

// spread bounds small differences between numbers.
type spread struct {
	pairs              int
	absolute, relative float64
	// smallest and largest bound the numbers' magnitudes.
	smallest, largest float64
}

func (s *spread) add(other spread) {
	if other.pairs > 0 {
		*s = spread{
			pairs:    s.pairs + other.pairs,
			absolute: max(s.absolute, other.absolute),
			relative: max(s.relative, other.relative),
			smallest: min(cmp.Or(s.smallest, other.smallest), other.smallest),
			largest:  max(s.largest, other.largest),
		}
	}
}

func (s *spread) isJitter() bool { return s.relative <= jitterShare || s.absolute <= rounding }

func spreadOf(a, b float64) spread {
	// Floats cannot measure a difference of less than a few units in their last place.
	const lastPlaces, least = 2e-15, 1e-300
	magnitude := max(math.Abs(a), math.Abs(b), least)
	distance := max(math.Abs(a-b), magnitude*lastPlaces)
	return spread{pairs: 1, absolute: distance, relative: distance / magnitude, smallest: magnitude, largest: magnitude}
}

// Diff records a difference that the control did not excuse.
func (e *Evidence) Diff(old, changed, control tape.Value) {
	switch {
	case old.Kind() != changed.Kind():
		e.reshapes = 1
		if old.Present() && changed.Present() {
			e.retypes = 1
		}
	case control.Kind() == old.Kind():
		e.changes = 1
	}
}

// Noise records a difference that the control excused.
func (e *Evidence) Noise(old, changed, control tape.Value) {
	switch kind := old.Kind(); {
	case kind == tape.Absent && changed.Kind() == tape.Null:
		e.seen |= nullForMissing
	case kind != changed.Kind():
		e.addWild(wildShape)
	case kind == tape.Number:
		e.numbers(old.Raw(), changed.Raw(), control)
	case kind == tape.String && sameInstant(old, changed) && sameInstant(old, control):
		e.seen |= respelledDate
	case kind == tape.String:
		e.addWild(wildString)
		e.wildForm.add(formOf(old.Text()))
		e.wildForm.add(formOf(changed.Text()))
	default:
		e.addWild(wildBool)
	}
}

// OneSided records a field that only old or changed has. A null is left to nullIsMissing.
func (e *Evidence) OneSided(old, changed, control tape.Value) {
	p := &e.presence
	switch {
	case old.Kind() == tape.Null || changed.Kind() == tape.Null:
		return
	case changed.Present():
		p.added = 1
	default:
		p.dropped = 1
	}
	if control.Kind() == changed.Kind() {
		p.echoed = 1
		if changed.Present() {
			p.arrivals = 1
		}
	}
}

// Embedded records noise in a string of JSON, whose evidence lies at the paths inside.
func (e *Evidence) Embedded() { e.seen |= embeddedJSON }

// Shuffled records that the order of an array is noise, with the fields that could be its key, the best first.
func (e *Evidence) Shuffled(key []string) { e.add(&Evidence{seen: shuffled, key: key}) }

func (e *Evidence) addWild(kind kinds) { e.wild, e.seen = 1, e.seen|kind }

func sameInstant(a, b tape.Value) bool {
	if b.Kind() != tape.String {
		return false
	}
	x, ok := decimal.Instant(a.Text())
	if !ok {
		return false
	}
	y, ok := decimal.Instant(b.Text())
	return ok && decimal.Compare(x, y) == 0
}

func (e *Evidence) numbers(oldText, newText []byte, control tape.Value) {
	old := decimal.Parse(oldText).Float()
	moved := spreadOf(old, decimal.Parse(newText).Float())
	if control.Kind() == tape.Number && (!decimal.IsInteger(oldText) || !decimal.IsInteger(control.Raw())) {
		noise := spreadOf(old, decimal.Parse(control.Raw()).Float())
		into := &e.drift
		if noise.isJitter() {
			into = &e.jitter
		}
		if noise.isJitter() || noise.relative <= driftShare {
			// Where the new run moved much further than the control, that may be a bug, and must not widen the tolerance.
			if moved.absolute <= 4*noise.absolute || moved.isJitter() && moved.absolute <= invisible {
				noise.add(moved)
			}
			into.add(noise)
			into.pairs = 1
			return
		}
	}
	e.addWild(wildNumber)
	e.wildDistance = max(e.wildDistance, moved.absolute)
}

func (e *Evidence) add(other *Evidence) {
	e.changes, e.reshapes, e.wild = e.changes+other.changes, e.reshapes+other.reshapes, e.wild+other.wild
	e.retypes += other.retypes
	e.presence.add(other.presence)
	e.columns.add(other.columns)
	e.wildForm.add(other.wildForm)
	e.jitter.add(other.jitter)
	e.drift.add(other.drift)
	e.wildDistance = max(e.wildDistance, other.wildDistance)
	switch {
	case other.seen&shuffled == 0:
	case e.seen&shuffled == 0:
		e.key = slices.Clone(other.key)
	default:
		e.key = slices.DeleteFunc(e.key, func(field string) bool { return !slices.Contains(other.key, field) })
	}
	e.seen |= other.seen
}

func (e *Evidence) noisy() bool { return e.seen != 0 || e.jitter.pairs+e.drift.pairs > 0 }

// bugs counts the diffs here that no noise here accounts for.
func (e *Evidence) bugs() int {
	if e.noisy() {
		return 0
	}
	return e.changes + e.reshapes
}

// changesLookReal reports whether the diffs in value are more than the noise beyond jitter explains.
// A number that only jitters in nearly every pair is not taken to move freely because of a few.
func (e *Evidence) changesLookReal() bool {
	const nearlyAll = 20
	noise := e.drift.pairs + e.wild
	return outweigh(e.changes, noise) || e.changes > 0 && e.jitter.pairs > nearlyAll*noise
}

// outweigh reports whether there are too many diffs for so much noise. When the two old runs agree
// by chance, noise passes for a diff, but on average no more often than it is seen as noise.
func outweigh(diffs, noise int) bool { return diffs > 2*noise+3 }
