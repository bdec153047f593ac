package deepdiff

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

const (
	// traitDepth is how far into an element its traits are sought.
	traitDepth                 = 5
	traitBytes, candidateBytes = 64, 96
	// maxVotes is the most pairs that one trait votes for. A commoner trait says little, and would cost much.
	maxVotes = 64
	// steady is the share of a field's values that both sides must have for it to identify elements.
	steady = 0.9
)

// labelSet holds places inside elements.
type labelSet map[uint64]bool

// field sums up the traits at one place.
type field struct {
	// worth says how unlikely it is that two elements agree here by chance.
	worth                float64
	olds, others, shared int
	// steadiness is the share of the values that both sides have.
	steadiness float64
}

// likeness pairs the elements of a pairing by the traits that they share.
type likeness struct {
	*pairing
	meter *meter
	// traits has an entry for each value at each place in each element.
	traits []keyed
	fields []field
	// fieldAt gives the index in fields for a label.
	fieldAt map[uint64]int32
}

// pairAlike pairs the free elements that have something in common, the most alike first. Fields that
// are unsteady count for little. It returns those that it found to be so.
func (d *differ) pairAlike(p *pairing, scope *rules.Scope, unsteady labelSet) labelSet {
	olds, others := p.free()
	if len(olds) == 0 || len(others) == 0 {
		return nil
	}
	if len(olds) == 1 && slices.Equal(olds, others) {
		p.join(olds[0], others[0]) // the one element that changed is where it was
		return nil
	}
	l := &d.likeness
	l.pairing, l.meter = p, &d.meter
	defer l.reset()
	for e := range both(olds, others) {
		h := hasher{differ: d, maxDepth: traitDepth, visit: func(at place, v tape.Value, _ *rules.Scope, fine uint64) {
			if before := len(l.traits); d.spend(8) {
				l.describe(e, at, v, fine)
				d.hold((len(l.traits) - before) * traitBytes)
			}
		}}
		h.hash(p.value(e), scope, place{})
	}
	if d.err != nil {
		return nil
	}
	sortKeyed(l.traits)
	found := l.weigh(unsteady)
	if len(olds)*len(others) > maxVotes {
		// Among many elements, steady fields may tell them apart only all together,
		// and a value of an unsteady one is soon shared by chance.
		signature := l.signatures()
		for olds, others := range groups(olds, others, signature) {
			if len(olds) == 1 && len(others) == 1 {
				p.join(olds[0], others[0])
			}
		}
		l.vote(0.75)
		olds, others = p.free()
		for olds, others := range groups(olds, others, signature) {
			if signature(element(olds[0])) != 0 {
				p.joinInOrder(olds, others)
			}
		}
	}
	l.vote(0)
	return found
}

// reset keeps small tables for the next array.
func (l *likeness) reset() {
	const keep = 4096
	l.meter.release(len(l.traits) * traitBytes)
	if len(l.traits) > keep {
		*l = likeness{}
	}
	clear(l.fieldAt)
	l.pairing, l.traits, l.fields = nil, l.traits[:0], l.fields[:0]
}

// describe records the traits of one leaf.
func (l *likeness) describe(e element, at place, v tape.Value, fine uint64) {
	worth := worthOf(at.name, v.Kind())
	l.add(e, at.label, fine, worth)
	if at.loose != at.label {
		l.add(e, mix(at.loose, tagArray), fine, worth/2) // the arrays inside may be shuffled too
	}
	if v.Kind() != tape.Number {
		return
	}
	// A number that jitters stays in its cell on one of two staggered grids, and mostly on a finer one.
	const coarseCell, fineCell, largeInteger = 36, 27, 1e5
	x := decimal.Parse(v.Raw()).Float()
	bits, whole := math.Float64bits(x), x == math.Trunc(x)
	if !whole || math.Abs(x) < largeInteger {
		l.add(e, mix(at.label, 1), (bits+1<<(coarseCell-1))>>coarseCell, worth/8) // a small integer is in the middle of its cell
	}
	const fractionWorth = 3 // fractions seldom agree by chance
	if !whole {
		l.add(e, mix(at.label, 2), bits>>coarseCell, fractionWorth)
		l.add(e, mix(at.label, 3), (bits+1<<(fineCell-1))>>fineCell, fractionWorth)
	}
}

func (l *likeness) add(e element, label, value uint64, worth float64) {
	index, known := l.fieldAt[label]
	if !known {
		if l.fieldAt == nil {
			l.fieldAt = map[uint64]int32{}
		}
		index = int32(len(l.fields))
		l.fields, l.fieldAt[label] = append(l.fields, field{worth: worth}), index
	}
	l.traits = append(l.traits, keyed{mix(label, value), e, index})
}

func worthOf(name []byte, kind tape.Kind) float64 {
	switch {
	case namesAnIdentity(name):
		return 6
	case kind >= tape.String:
		return 3
	case kind == tape.Number:
		return 1
	}
	return 0.5
}

// namesAnIdentity reports whether a field is named as those are that tell elements apart.
func namesAnIdentity(name []byte) bool {
	for _, word := range []string{"id", "key", "uuid", "sku", "slug"} {
		if start := len(name) - len(word); start >= 0 && bytes.EqualFold(name[start:], []byte(word)) {
			return start == 0 || name[start] < 'a' || name[start-1] == '_' || name[start-1] == '-'
		}
	}
	return false
}

// weigh finds how steady each field is, and returns the unsteady ones.
func (l *likeness) weigh(known labelSet) labelSet {
	var buffer []int
	for run := range runs(l.traits) {
		buffer = slices.Grow(buffer, len(run))
		olds, others := sides(run, buffer)
		f := &l.fields[run[0].field]
		f.olds, f.others, f.shared = f.olds+len(olds), f.others+len(others), f.shared+min(len(olds), len(others))
	}
	unsteady := labelSet{}
	for label, index := range l.fieldAt {
		f := &l.fields[index]
		f.steadiness = float64(f.shared) / float64(max(min(f.olds, f.others), 1))
		if f.steadiness < steady {
			unsteady[label] = true
		}
		if known[label] {
			f.steadiness /= 4
		}
	}
	return unsteady
}

// signatures hashes each element's steady traits together.
func (l *likeness) signatures() func(element) uint64 {
	sums := make([]uint64, len(l.old)+len(l.other))
	for _, t := range l.traits {
		if l.fields[t.field].steadiness >= steady {
			sums[l.slot(t.element)] += t.key
		}
	}
	return func(e element) uint64 { return sums[l.slot(e)] }
}

// candidate is a possible pair.
type candidate struct {
	old, other int
	score      float64
}

// vote lets each trait, of a field that is at least so steady, speak for the free pairs that
// share it, and then takes the pairs with the most in their favour.
func (l *likeness) vote(steadiness float64) {
	olds, others := l.free()
	if len(olds) == 0 || len(others) == 0 {
		return
	}
	everyone := len(olds) * len(others)
	scores, held := map[[2]int]float64{}, 0
	defer func() { l.meter.release(held) }()
	var buffer []int
	for run := range runs(l.traits) {
		buffer = slices.Grow(buffer, len(run))
		olds, others := sides(run, buffer)
		olds = slices.DeleteFunc(olds, func(i int) bool { return l.partner[i] != unpaired })
		others = slices.DeleteFunc(others, func(j int) bool { return l.owner[j] != unpaired })
		f, pairs := &l.fields[run[0].field], len(olds)*len(others)
		if pairs == 0 || pairs > maxVotes || pairs == everyone && pairs > 1 || f.steadiness < steadiness {
			continue
		}
		weight := f.worth * (0.05 + f.steadiness*f.steadiness) / float64(max(len(olds), len(others)))
		for _, i := range olds {
			for _, j := range others {
				scores[[2]int{i, j}] += weight
			}
		}
		more := len(scores)*candidateBytes - held
		if held += more; !l.meter.hold(more) || !l.meter.spend(pairs) {
			return
		}
	}
	candidates := make([]candidate, 0, len(scores))
	for pair, score := range scores {
		candidates = append(candidates, candidate{pair[0], pair[1], score})
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.old-b.old, a.other-b.other)
	})
	for _, c := range candidates {
		if l.partner[c.old] == unpaired && l.owner[c.other] == unpaired {
			l.join(c.old, c.other)
		}
	}
}
