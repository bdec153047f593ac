package deepdiff

import (
	"cmp"
	"iter"
	"slices"

	"github.com/cespare/xxhash/v2"

	"chirograph/internal/deepdiff/matching"
	"chirograph/internal/deepdiff/tape"
)

const (
	unpaired = matching.None
	// elementBytes covers an element's part in a pairing and in the tables that build it.
	elementBytes = 128
)

// pairing links the elements of an old array with those of another: the new one, or the control.
type pairing struct {
	old, other []tape.Value
	// partner is indexed like old, and owner like other. Each is the inverse of the other.
	partner, owner []int
	// oldIndex and otherIndex are the elements' places in their arrays. They are nil unless this is part of a larger pairing.
	oldIndex, otherIndex []int
	// bytes is what the caller releases when it is done.
	bytes int
}

// newPairing returns a pairing with no pairs. After an error it has no elements either.
func (d *differ) newPairing(old, other tape.Value) *pairing {
	if !other.Present() {
		return &pairing{}
	}
	n, m := old.Len(), other.Len()
	p := &pairing{bytes: (n + m) * elementBytes}
	if d.hold(p.bytes) && d.spend(n+m) {
		p.old, p.other = elementsOf(old, n), elementsOf(other, m)
		p.clear()
	}
	return p
}

func elementsOf(array tape.Value, n int) []tape.Value {
	elements, cursor := make([]tape.Value, n), array.Children()
	for i := range elements {
		elements[i] = cursor.Next()
	}
	return elements
}

func (p *pairing) clear() {
	links := slices.Repeat([]int{unpaired}, len(p.old)+len(p.other))
	p.partner, p.owner = links[:len(p.old)], links[len(p.old):]
}

func (p *pairing) join(i, j int) { p.partner[i], p.owner[j] = j, i }

// joinInOrder pairs the first with the first, and so on, while both lists last.
func (p *pairing) joinInOrder(olds, others []int) {
	for k := range min(len(olds), len(others)) {
		p.join(olds[k], others[k])
	}
}

// keepIf undoes the pairs that fail a test.
func (p *pairing) keepIf(test func(i, j int) bool) {
	for i, j := range p.partner {
		if j != unpaired && !test(i, j) {
			p.partner[i], p.owner[j] = unpaired, unpaired
		}
	}
}

func (p *pairing) partnerOf(i int) tape.Value {
	if i >= len(p.partner) || p.partner[i] == unpaired {
		return tape.Value{}
	}
	return p.other[p.partner[i]]
}

// free returns the elements that have no partner.
func (p *pairing) free() (olds, others []int) {
	return unlinked(p.partner), unlinked(p.owner)
}

func unlinked(links []int) []int {
	indexes := make([]int, 0, min(len(links), 16))
	for i, link := range links {
		if link == unpaired {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// spareValues returns a function that gives the other array's free elements in turn, then absent ones.
func (p *pairing) spareValues() func() tape.Value {
	spare := unlinked(p.owner)
	return func() (v tape.Value) {
		if len(spare) > 0 {
			v, spare = p.other[spare[0]], spare[1:]
		}
		return v
	}
}

// within lets pair work on some free elements as a pairing of their own, and adopts its pairs.
func (p *pairing) within(olds, others []int, pair func(part *pairing)) {
	if len(olds) == 0 || len(others) == 0 {
		return
	}
	part := &pairing{old: pick(p.old, olds), other: pick(p.other, others), oldIndex: olds, otherIndex: others}
	if p.oldIndex != nil {
		part.oldIndex, part.otherIndex = pick(p.oldIndex, olds), pick(p.otherIndex, others)
	}
	part.clear()
	pair(part)
	for i, j := range part.partner {
		if j != unpaired {
			p.join(olds[i], others[j])
		}
	}
}

func pick[T any](all []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for k, i := range indexes {
		picked[k] = all[i]
	}
	return picked
}

// placeOf returns an element's index in its array, given oldIndex or otherIndex.
func placeOf(indexes []int, i int) int {
	if indexes == nil {
		return i
	}
	return indexes[i]
}

func (p *pairing) pairByIndex() { p.joinInOrder(p.free()) }

// pairRest pairs whatever is free in order, first with elements of the same shape, and then of the same type.
func (p *pairing) pairRest() {
	for _, class := range []func(tape.Value) uint64{shapeOf, func(v tape.Value) uint64 { return uint64(v.Kind()) }} {
		olds, others := p.free()
		for olds, others := range groups(olds, others, func(e element) uint64 { return class(p.value(e)) }) {
			p.joinInOrder(olds, others)
		}
	}
	p.joinInOrder(p.free())
}

// shapeOf hashes a value's type, and an object's names.
func shapeOf(v tape.Value) uint64 {
	shape := uint64(v.Kind())
	if v.Kind() == tape.Object {
		for name := range v.Members() {
			shape += xxhash.Sum64(name)
		}
	}
	return shape
}

// movedByChance reports whether the elements that seem to have moved are numbers, and no more than
// those that found no partner. In a row of small random numbers, some always turn up elsewhere.
func (p *pairing) movedByChance() bool {
	moved, lost := 0, 0
	for i, j := range p.partner {
		switch {
		case j == unpaired:
			lost++
		case j != i && p.old[i].Kind() != tape.Number:
			return false
		case j != i:
			moved++
		}
	}
	return len(p.old) == len(p.other) && moved > 0 && moved <= lost
}

// rising reports whether the pairs are in the same order on both sides.
func (p *pairing) rising() bool {
	last := -1
	for _, j := range p.partner {
		if j != unpaired && j < last {
			return false
		}
		last = max(last, j)
	}
	return true
}

// shifted reports whether some element has moved because others came or went before it.
// Among as many numbers as before, that is more likely to be chance.
func (p *pairing) shifted() bool {
	for i, j := range p.partner {
		if j != unpaired && j != i && (len(p.old) != len(p.other) || p.old[i].Kind() >= tape.String) {
			return true
		}
	}
	return false
}

// element names an element of a pairing: i for old[i], and ^j for other[j].
type element int32

func otherElement(j int) element { return element(^j) }

func (p *pairing) value(e element) tape.Value {
	if e < 0 {
		return p.other[^e]
	}
	return p.old[e]
}

// slot numbers the elements of both sides from 0.
func (p *pairing) slot(e element) int {
	if e < 0 {
		return len(p.old) + int(^e)
	}
	return int(e)
}

// both yields the given elements of the two sides.
func both(olds, others []int) iter.Seq[element] {
	return func(yield func(element) bool) {
		for _, i := range olds {
			if !yield(element(i)) {
				return
			}
		}
		for _, j := range others {
			if !yield(otherElement(j)) {
				return
			}
		}
	}
}

// keyed is an element under a hash.
type keyed struct {
	key     uint64
	element element
	// field is the index of a trait's field.
	field int32
}

// groups yields, for each key that both sides have, the elements that have it, in rising order.
func groups(olds, others []int, key func(element) uint64) iter.Seq2[[]int, []int] {
	return func(yield func(olds, others []int) bool) {
		if len(olds) == 0 || len(others) == 0 {
			return
		}
		entries := make([]keyed, 0, len(olds)+len(others))
		for e := range both(olds, others) {
			entries = append(entries, keyed{key: key(e), element: e})
		}
		sortKeyed(entries)
		indexes := make([]int, 0, len(entries))
		for run := range runs(entries) {
			olds, others := sides(run, indexes)
			if len(olds) > 0 && len(others) > 0 && !yield(olds, others) {
				return
			}
		}
	}
}

func sortKeyed(entries []keyed) {
	slices.SortFunc(entries, func(a, b keyed) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return int(a.element) - int(b.element)
	})
}

// runs yields the sorted entries of each key.
func runs(entries []keyed) iter.Seq[[]keyed] {
	return func(yield func([]keyed) bool) {
		for start, end := 0, 0; start < len(entries); start = end {
			for end < len(entries) && entries[end].key == entries[start].key {
				end++
			}
			if !yield(entries[start:end]) {
				return
			}
		}
	}
}

// sides returns a run's distinct elements of each side, in rising order, in buffer's memory.
func sides(run []keyed, buffer []int) (olds, others []int) {
	buffer, count := buffer[:0], 0
	for k, entry := range run {
		switch {
		case k > 0 && entry.element == run[k-1].element:
		case entry.element < 0:
			buffer, count = append(buffer, int(^entry.element)), count+1
		default:
			buffer = append(buffer, int(entry.element))
		}
	}
	slices.Reverse(buffer[:count])
	return buffer[count:], buffer[:count]
}
