package deepdiff

import (
	"slices"

	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/seqdiff"
)

// aligned compares arrays whose order counts, but in which elements may have come or gone.
func (d *differ) aligned(t trio, scope *rules.Scope) bool {
	if d.probing && !scope.SpellsIndexes() {
		return d.byIndex(t, scope)
	}
	if scope.SpellsIndexes() && d.matchByIndex(t, scope) {
		return true
	}
	p, control := d.newPairing(t.old, t.new), d.newPairing(t.old, t.control)
	defer d.release(p.bytes + control.bytes)
	d.align(control, scope)
	d.align(p, scope)

	extras, next := control.spareValues(), 0
	addedBefore := func(end int) bool {
		for ; next < end; next++ {
			if p.owner[next] == unpaired && !d.element(next, trio{new: p.other[next], control: extras()}, scope) {
				return false
			}
		}
		return true
	}
	for i, old := range p.old {
		if !addedBefore(p.partner[i]) || !d.element(i, trio{old, p.partnerOf(i), control.partnerOf(i)}, scope) {
			return false
		}
	}
	return addedBefore(len(p.other)) && d.err == nil
}

func (d *differ) matchByIndex(t trio, scope *rules.Scope) bool {
	was := d.probing
	d.probing = true
	same := d.byIndex(trio{old: t.old, new: t.new}, scope)
	d.probing = was
	return same
}

// align pairs elements without crossing: those that match, and in the gaps those that changed.
func (d *differ) align(p *pairing, array *rules.Scope) {
	scope := array.Any()
	if array.Key != nil {
		_, scope = array.KeyScopes()
	}
	if len(p.old) == 1 && len(p.other) == 1 && array.Key == nil {
		p.join(0, 0)
		return
	}
	if hashes := d.hashFree(p, scope); !d.pairShortestEdit(p, hashes, scope) {
		p.pairInOrder(hashes)
	}
	if array.Key != nil {
		return
	}
	p.eachGap(func(gap *pairing) {
		d.pairAlike(gap, scope, nil)
		gap.keepLongestRising()
		gap.eachGap((*pairing).pairByIndex)
	})
}

// pairInOrder pairs twins without crossing, in near-linear time. It needs a pairing with no pairs.
func (p *pairing) pairInOrder(h hashes) {
	if h.prints == nil {
		return
	}
	fine := make([]uint64, len(h.prints))
	for k, f := range h.prints {
		fine[k] = f.fine
	}
	for _, run := range seqdiff.Align(fine[:len(p.old)], fine[len(p.old):]) {
		for k := range run.Len {
			p.join(run.A+k, run.B+k)
		}
	}
}

// pairShortestEdit is Myers's algorithm on a test rather than on hashes, which tolerances defeat.
// It gives up, with no pairs made, if that takes many edits or many tests.
func (d *differ) pairShortestEdit(p *pairing, h hashes, scope *rules.Scope) bool {
	const maxEdits = 256
	n, m := len(p.old), len(p.other)
	tests := 4*(n+m) + maxEdits*maxEdits
	if h.prints == nil {
		return true
	}
	matches := func(i, j int) bool {
		tests--
		x, y := h.prints[i], h.prints[n+j]
		return x.fine == y.fine || x.coarse == y.coarse && d.equal(p.old[i], p.other[j], scope)
	}
	// reach[e][k] is how far along old e edits get, if k of them are removals.
	var reach [][]int
	for edits := 0; edits <= maxEdits && tests > 0 && d.spend(edits); edits++ {
		row := make([]int, edits+1)
		for k := range row {
			i, _ := afterEdit(reach, k)
			j := i + edits - 2*k
			for i < n && j < m && matches(i, j) {
				i, j = i+1, j+1
			}
			if i >= n && j >= m {
				p.joinSnakes(reach, k, i)
				return true
			}
			row[k] = i
		}
		reach = append(reach, row)
	}
	return false
}

// afterEdit returns where one more edit leads along old, with k removals in all, and how many came before it.
func afterEdit(reach [][]int, k int) (i, removals int) {
	if len(reach) == 0 {
		return 0, 0
	}
	row := reach[len(reach)-1]
	if k == 0 || k < len(row) && row[k-1] < row[k] {
		return row[k], k
	}
	return row[k-1] + 1, k - 1
}

// joinSnakes follows the edits back from the end, and pairs what lies between them.
func (p *pairing) joinSnakes(reach [][]int, k, end int) {
	for edits := len(reach); ; edits-- {
		start, before := afterEdit(reach[:edits], k)
		for i := start; i < end; i++ {
			p.join(i, i+edits-2*k)
		}
		if edits == 0 {
			return
		}
		k, end = before, reach[edits-1][before]
	}
}

// eachGap lets pair work on the free elements between one pair and the next. The pairs must be rising.
func (p *pairing) eachGap(pair func(gap *pairing)) {
	var olds, others []int
	next := 0
	for i, j := range append(slices.Clone(p.partner), len(p.other)) {
		if j == unpaired {
			olds = append(olds, i)
			continue
		}
		for ; next < j; next++ {
			others = append(others, next)
		}
		p.within(olds, others, pair)
		olds, others, next = olds[:0], others[:0], j+1
	}
}

func (p *pairing) keepLongestRising() {
	partners := slices.DeleteFunc(slices.Clone(p.partner), func(j int) bool { return j == unpaired })
	kept := pick(partners, seqdiff.LongestRising(partners))
	p.keepIf(func(_, j int) bool {
		_, found := slices.BinarySearch(kept, j)
		return found
	})
}
