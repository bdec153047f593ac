package compare

import (
	"cmp"
	"math/bits"
	"slices"

	"chirograph/internal/seqdiff"
)

// fingerprint hashes a row of keys.
func fingerprint(keys []uint64) uint64 {
	hash := uint64(keySeed)
	for _, key := range keys {
		hash = (bits.RotateLeft64(hash, 23) ^ key) * keyFactor
	}
	return hash
}

// phrases gives the distinct pairs of neighbouring keys in a text, or its one key.
func phrases(keys []uint64) []uint64 {
	if len(keys) < 2 {
		return keys
	}
	found := make([]uint64, len(keys)-1)
	for i := range found {
		found[i] = fingerprint(keys[i : i+2])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// phraseIndex lists the texts that hold each phrase.
type phraseIndex map[uint64][]int

// add leaves a phrase's list short: a common phrase tells little, and would make searches quadratic.
func (index phraseIndex) add(text int, phrases []uint64) {
	const longestList = 32
	for _, phrase := range phrases {
		if len(index[phrase]) < longestList {
			index[phrase] = append(index[phrase], text)
		}
	}
}

// shared counts, for each text, how many of the phrases it holds.
func (index phraseIndex) shared(phrases []uint64) map[int]int {
	counts := map[int]int{}
	for _, phrase := range phrases {
		for _, text := range index[phrase] {
			counts[text]++
		}
	}
	return counts
}

// resemblance scores two texts from 0, for no phrase in common, to 1.
type resemblance struct {
	left, right int
	score       float64
}

// resemblances lists the pairs of texts that score at least so much, the closest first.
func resemblances(left, right [][]uint64, least float64) []resemblance {
	const mostPerText = 8
	index, sizes := phraseIndex{}, make([]int, len(right))
	for j, keys := range right {
		own := phrases(keys)
		index.add(j, own)
		sizes[j] = len(own)
	}
	closestFirst := func(a, b resemblance) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.left-b.left, a.right-b.right)
	}
	var found []resemblance
	for i, keys := range left {
		own, start := phrases(keys), len(found)
		for j, count := range index.shared(own) {
			if score := float64(2*count) / float64(len(own)+sizes[j]); score >= least {
				found = append(found, resemblance{i, j, score})
			}
		}
		slices.SortFunc(found[start:], closestFirst)
		found = found[:min(len(found), start+mostPerText)]
	}
	slices.SortFunc(found, closestFirst)
	return found
}

// overlap is the share of two texts' keys that align, from 0 to 1.
func overlap(a, b []uint64) float64 {
	common := 0
	for _, run := range seqdiff.Align(a, b) {
		common += run.Len
	}
	return float64(2*common) / float64(max(1, len(a)+len(b)))
}

// indexOf finds part in whole, or gives -1. It gives up on a whole too long to be a stray line or label.
func indexOf(whole, part []uint64) int {
	const longest = 4000
	for at := 0; len(part) > 0 && at+len(part) <= len(whole) && len(whole) <= longest; at++ {
		if whole[at] == part[0] && slices.Equal(whole[at:at+len(part)], part) {
			return at
		}
	}
	return -1
}

// pairEqual joins the items of two lists that have the same key, in their order.
func pairEqual[T any](left, right []T, leftKey, rightKey func(T) uint64, join func(T, T)) {
	waiting := map[uint64][]T{}
	for _, item := range right {
		key := rightKey(item)
		waiting[key] = append(waiting[key], item)
	}
	for _, item := range left {
		key := leftKey(item)
		if queue := waiting[key]; len(queue) > 0 {
			join(item, queue[0])
			waiting[key] = queue[1:]
		}
	}
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func mapped[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
