package deepdiff

import (
	"cmp"
	"iter"
	"slices"

	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/matching"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

// inCanonicalOrder lets pair work on the free elements sorted by what they hold, so that no tie is
// broken by where they happen to stand. Whether all can be matched depends on no tie.
func (d *differ) inCanonicalOrder(p *pairing, scope *rules.Scope, pair func(*pairing)) {
	olds, others := p.free()
	if !d.probing && len(olds) > 0 && len(others) > 0 && len(olds)+len(others) > 2 {
		d.sortByContent(olds, p.old, scope)
		d.sortByContent(others, p.other, scope)
	}
	p.within(olds, others, pair)
}

// sortByContent puts numbers in rising order, so that those left over pair smallest with smallest.
func (d *differ) sortByContent(indexes []int, values []tape.Value, scope *rules.Scope) {
	type content struct {
		number float64
		hash   uint64
		index  int
	}
	contents := make([]content, len(indexes))
	for k, i := range indexes {
		if contents[k] = (content{hash: d.fingerprint(values[i], scope).fine, index: i}); values[i].Kind() == tape.Number {
			contents[k].number = decimal.Parse(values[i].Raw()).Float()
		}
	}
	slices.SortFunc(contents, func(a, b content) int {
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.hash, b.hash), a.index-b.index)
	})
	for k, c := range contents {
		indexes[k] = c.index
	}
}

// pairMatching pairs the elements of an unordered array so that, if any pairing makes the arrays
// match, this one does.
func (d *differ) pairMatching(p *pairing, array *rules.Scope) {
	d.pairLikely(p, array.Any())
	if array.SpellsIndexes() {
		d.pairSpelledOut(p, array)
	}
}

// pairLikely makes as many matching pairs as can be made. An element with only one possible
// partner gets it untested, since the walk will test it anyway.
func (d *differ) pairLikely(p *pairing, scope *rules.Scope) {
	if olds, others := p.free(); len(olds) == 1 && len(others) == 1 {
		p.join(olds[0], others[0])
		return
	}
	for olds, others := range p.pairTwins(d.hashFree(p, scope)) {
		if len(olds) == 1 && len(others) == 1 {
			p.join(olds[0], others[0])
		} else {
			d.maximise(p, olds, others, scope)
		}
	}
}

// pairTwins pairs the free elements that have the same fine hash. It returns the groups of them
// in which a tolerance might allow more pairs.
func (p *pairing) pairTwins(hashes hashes) iter.Seq2[[]int, []int] {
	olds, others := p.free()
	for olds, others := range groups(olds, others, hashes.fine) {
		p.joinInOrder(olds, others)
	}
	return func(yield func(olds, others []int) bool) {
		if !anyFree(p.partner, olds) || !anyFree(p.owner, others) {
			return
		}
		for olds, others := range groups(olds, others, hashes.coarse) {
			if anyFree(p.partner, olds) && anyFree(p.owner, others) && !yield(olds, others) {
				return
			}
		}
	}
}

func anyFree(links, indexes []int) bool {
	return slices.ContainsFunc(indexes, func(i int) bool { return links[i] == unpaired })
}

// maximise pairs elements that differ only where a tolerance holds. Matching within a tolerance
// is not transitive, so a pair of twins may have to part for two others to find partners.
func (d *differ) maximise(p *pairing, olds, others []int, scope *rules.Scope) {
	// A few elements are tested quicker than they are measured.
	const few = 6
	graph := matching.Graph{Left: len(olds), Right: len(others), Spend: d.spend, Edge: func(left, right int) bool {
		return d.equal(p.old[olds[left]], p.other[others[right]], scope)
	}}
	if len(olds) <= few && len(others) <= few {
		graph.Edge = remembering(graph.Edge)
	} else {
		var held int
		graph.Axes, held = d.axes(pick(p.old, olds), pick(p.other, others), scope)
		defer d.release(held)
		if graph.Axes == nil {
			d.pairAlikeThatMatch(p, olds, others, scope)
		}
	}
	rematch(p, olds, others, graph.Maximise)
}

// pairAlikeThatMatch gives a search a head start where nothing can be measured, as when each new element has one more key.
func (d *differ) pairAlikeThatMatch(p *pairing, olds, others []int, scope *rules.Scope) {
	olds = slices.DeleteFunc(slices.Clone(olds), func(i int) bool { return p.partner[i] != unpaired })
	others = slices.DeleteFunc(slices.Clone(others), func(j int) bool { return p.owner[j] != unpaired })
	p.within(olds, others, func(rest *pairing) {
		d.pairAlike(rest, scope, nil)
		rest.keepIf(func(i, j int) bool { return d.equal(rest.old[i], rest.other[j], scope) })
	})
}

// remembering tests each edge once. Testing again would multiply through nested arrays.
func remembering(edge func(left, right int) bool) func(left, right int) bool {
	var tested, found uint64
	return func(left, right int) bool {
		bit := uint64(1) << (8*left + right)
		if tested&bit == 0 && edge(left, right) {
			found |= bit
		}
		tested |= bit
		return found&bit != 0
	}
}

// rematch lets grow change the pairs among some elements, which it knows by their places in the
// two rising lists. A pair that leads out of the lists is undone.
func rematch(p *pairing, olds, others []int, grow func(partners []int)) {
	partners := make([]int, len(olds))
	for left, i := range olds {
		right, listed := slices.BinarySearch(others, p.partner[i])
		if partners[left] = unpaired; listed {
			partners[left] = right
		}
		if j := p.partner[i]; j != unpaired {
			p.partner[i], p.owner[j] = unpaired, unpaired
		}
	}
	grow(partners)
	for left, right := range partners {
		if right != unpaired && p.owner[others[right]] == unpaired {
			p.join(olds[left], others[right])
		}
	}
}

// pairSpelledOut mends a pairing for selectors that name an index. A pair goes by the scope of
// its old index. An ignored old element takes any partner or none, and an ignored new one may stay free.
func (d *differ) pairSpelledOut(p *pairing, array *rules.Scope) {
	scopeOf := func(i int) *rules.Scope { return array.Index(placeOf(p.oldIndex, i)) }
	optional := func(j int) bool { return array.Index(placeOf(p.otherIndex, j)).Ignored }
	p.keepIf(func(i, j int) bool {
		return !scopeOf(i).Ignored && !optional(j) && d.equal(p.old[i], p.other[j], scopeOf(i))
	})
	var olds, wild, all, required []int
	for i := range p.old {
		if scopeOf(i).Ignored {
			wild = append(wild, i)
		} else {
			olds = append(olds, i)
		}
	}
	for j := range p.other {
		if all = append(all, j); !optional(j) {
			required = append(required, j)
		}
	}
	for _, others := range [][]int{required, all} {
		graph := matching.Graph{Left: len(olds), Right: len(others), Spend: d.spend, Edge: func(left, right int) bool {
			return d.equal(p.old[olds[left]], p.other[others[right]], scopeOf(olds[left]))
		}}
		rematch(p, olds, others, graph.Extend)
	}
	p.joinInOrder(wild, slices.DeleteFunc(unlinked(p.owner), optional))
}
