package deepdiff

import (
	"cmp"
	"math"
	"slices"

	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/matching"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

// measure is a number or an instant that a tolerance holds for.
type measure struct {
	label     uint64
	value     decimal.Number
	tolerance *decimal.Tolerance
}

const measureBytes = 128

// axes places elements of one coarse hash in space, with an axis for each of their measures.
// It also returns the memory that it holds.
//
// Measures in an unordered array share a label, and are taken in rising order: if two lists can be
// paired within a tolerance at all, they can be paired smallest with smallest.
func (d *differ) axes(olds, others []tape.Value, scope *rules.Scope) (axes []matching.Axis, held int) {
	var all []measure
	h := hasher{differ: d, maxDepth: math.MaxInt, strict: true, visit: func(at place, v tape.Value, scope *rules.Scope, _ uint64) {
		if m, ok := measureOf(v, scope); ok {
			if held += measureBytes; d.hold(measureBytes) {
				m.label = mix(at.label, uint64(v.Kind())+m.label)
				all = append(all, m)
			}
		}
	}}
	count := 0
	for k, element := range slices.Concat(olds, others) {
		start := len(all)
		h.hash(element, scope, place{})
		if k == 0 {
			count = len(all)
		}
		if len(all)-start != count || count == 0 {
			return nil, held // nothing to measure, or a collision of hashes
		}
		slices.SortFunc(all[start:], func(a, b measure) int {
			return cmp.Or(cmp.Compare(a.label, b.label), decimal.Compare(a.value, b.value))
		})
	}
	for k := 0; k < count && d.spend(4*len(all)/count); k++ {
		axes = append(axes, axisOf(column(all[:len(olds)*count], k, count), column(all[len(olds)*count:], k, count), all[k].tolerance))
	}
	return axes, held
}

func measureOf(v tape.Value, scope *rules.Scope) (measure, bool) {
	switch {
	case v.Kind() == tape.Number && scope.Numbers != nil && scope.Numbers.Monotonic():
		return measure{value: decimal.Parse(v.Raw()), tolerance: scope.Numbers}, true
	case v.Kind() != tape.String || scope.Pattern != nil:
	case scope.NumericStrings && decimal.Valid(v.Text()):
		return measure{value: decimal.Parse(v.Text()), tolerance: scope.Numbers, label: tagNumeral}, scope.Numbers != nil && scope.Numbers.Monotonic()
	case scope.Times != nil:
		instant, ok := decimal.Instant(v.Text())
		return measure{value: instant, tolerance: scope.Times}, ok
	}
	return measure{}, false
}

// reading is one element's value on one axis.
type reading struct {
	value   decimal.Number
	element int
}

// column returns each element's kth measure of count, in rising order.
func column(all []measure, k, count int) []reading {
	readings := make([]reading, len(all)/count)
	for i := range readings {
		readings[i] = reading{all[i*count+k].value, i}
	}
	slices.SortFunc(readings, func(a, b reading) int { return decimal.Compare(a.value, b.value) })
	return readings
}

// axisOf turns values into ranks, so that the search is exact for numbers of any size and length.
func axisOf(olds, others []reading, tolerance *decimal.Tolerance) matching.Axis {
	axis := matching.Axis{Positions: make([]int32, len(others)), Spans: make([]matching.Span, len(olds))}
	var distinct []decimal.Number
	for _, r := range others {
		if len(distinct) == 0 || decimal.Compare(distinct[len(distinct)-1], r.value) != 0 {
			distinct = append(distinct, r.value)
		}
		axis.Positions[r.element] = int32(len(distinct) - 1)
	}
	low, near, end := 0, 0, 0
	for _, r := range olds {
		for near < len(distinct) && decimal.Compare(distinct[near], r.value) < 0 {
			near++
		}
		for low < near && !tolerance.Allows(distinct[low], r.value) {
			low++
		}
		for end = max(end, near); end < len(distinct) && tolerance.Allows(distinct[end], r.value); {
			end++
		}
		axis.Spans[r.element] = matching.Span{Low: int32(low), Near: int32(near), High: int32(end - 1)}
	}
	return axis
}
