package matching

import (
	"cmp"
	"slices"
)

// tree is a k-d tree of the right vertices, from which they are taken one by one. It is implicit:
// the root of the slots from lo to hi is the middle one.
type tree struct {
	*Graph
	slots []slot
	// reach is the mean width of each axis's spans, against which its spread is judged.
	reach []float64
}

type slot struct {
	vertex, axis int32
	// remaining counts the vertices not yet taken here and beneath.
	remaining int32
	present   bool
}

// preference says which side of a split a search tries first.
type preference bool

const (
	nearFirst preference = false
	lowFirst  preference = true
)

const noAxis = -1

func newTree(g *Graph) *tree {
	t := &tree{Graph: g, slots: make([]slot, g.Right), reach: make([]float64, len(g.Axes))}
	for i := range t.slots {
		t.slots[i] = slot{vertex: int32(i), axis: noAxis}
	}
	for a, axis := range g.Axes {
		for _, span := range axis.Spans {
			t.reach[a] += float64(max(span.High-span.Low, 0)+1) / float64(g.Left)
		}
	}
	t.split(t.slots, noAxis)
	return t
}

func (t *tree) split(slots []slot, sortedBy int32) {
	axis := t.widest(slots)
	if axis == noAxis || !t.Spend(len(slots)) {
		return
	}
	if axis != sortedBy {
		positions := t.Axes[axis].Positions
		slices.SortFunc(slots, func(a, b slot) int {
			return cmp.Or(int(positions[a.vertex]-positions[b.vertex]), int(a.vertex-b.vertex))
		})
	}
	middle := len(slots) / 2
	slots[middle].axis = axis
	t.split(slots[:middle], axis)
	t.split(slots[middle+1:], axis)
}

// widest returns the axis that best tells the slots apart, or noAxis if none does.
func (t *tree) widest(slots []slot) int32 {
	best, bestSpread := int32(noAxis), 0.0
	if len(slots) < 2 {
		return best
	}
	for a, axis := range t.Axes {
		low, high := int32(t.Right), int32(0)
		for _, s := range slots {
			low, high = min(low, axis.Positions[s.vertex]), max(high, axis.Positions[s.vertex])
		}
		if spread := float64(high-low) / t.reach[a]; spread > bestSpread {
			best, bestSpread = int32(a), spread
		}
	}
	return best
}

func (t *tree) mainAxis() int32 { return max(t.slots[len(t.slots)/2].axis, 0) }

// isLine reports whether the main axis is the only one that tells vertices apart.
func (t *tree) isLine() bool {
	return !slices.ContainsFunc(t.slots, func(s slot) bool { return s.axis != noAxis && s.axis != t.mainAxis() })
}

// fill makes the wanted vertices, and no others, available to take.
func (t *tree) fill(wanted func(right int) bool) { fill(t.slots, wanted) }

func fill(slots []slot, wanted func(right int) bool) int32 {
	if len(slots) == 0 {
		return 0
	}
	middle := len(slots) / 2
	s := &slots[middle]
	s.present = wanted(int(s.vertex))
	s.remaining = fill(slots[:middle], wanted) + fill(slots[middle+1:], wanted)
	if s.present {
		s.remaining++
	}
	return s.remaining
}

// take removes and returns a neighbour of left, or None.
func (t *tree) take(left int, prefer preference) int { return t.search(t.slots, left, prefer) }

func (t *tree) search(slots []slot, left int, prefer preference) int {
	middle := len(slots) / 2
	if len(slots) == 0 || slots[middle].remaining == 0 || !t.Spend(1) {
		return None
	}
	s := &slots[middle]
	first, second := slots[:middle], slots[middle+1:]
	if s.axis != noAxis {
		position, span := t.Axes[s.axis].Positions[s.vertex], t.Axes[s.axis].Spans[left]
		if position < span.Low {
			first = nil
		}
		if position > span.High {
			second = nil
		}
		if prefer == nearFirst && span.Near > position {
			first, second = second, first
		}
	} else if len(t.Axes) > 0 && !t.inSpans(left, s.vertex) {
		return None // all beneath are at this same point
	}
	found := t.search(first, left, prefer)
	if found == None && s.present && t.inSpans(left, s.vertex) && t.Edge(left, int(s.vertex)) {
		found, s.present = int(s.vertex), false
	}
	if found == None {
		found = t.search(second, left, prefer)
	}
	if found != None {
		s.remaining--
	}
	return found
}

func (t *tree) inSpans(left int, right int32) bool {
	for _, axis := range t.Axes {
		if position, span := axis.Positions[right], axis.Spans[left]; position < span.Low || position > span.High {
			return false
		}
	}
	return true
}
