package align

import (
	"cmp"
	"slices"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/seqdiff"
)

// Phrases gives the distinct pairs of neighbouring keys in a text, or its one key.
func Phrases(keys []uint64) []uint64 {
	if len(keys) < 2 {
		return keys
	}
	found := make([]uint64, len(keys)-1)
	for i := range found {
		found[i] = tokenize.Fingerprint(keys[i : i+2])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// PhraseIndex lists the texts that hold each phrase.
type PhraseIndex map[uint64][]int

// Add indexes a text. It leaves a phrase's list short: a common phrase tells little, and would make searches quadratic.
func (index PhraseIndex) Add(text int, phrases []uint64) {
	const longestList = 32
	for _, phrase := range phrases {
		if len(index[phrase]) < longestList {
			index[phrase] = append(index[phrase], text)
		}
	}
}

// Shared counts, for each text, how many of the phrases it holds.
func (index PhraseIndex) Shared(phrases []uint64) map[int]int {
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
	index, sizes := PhraseIndex{}, make([]int, len(right))
	for j, keys := range right {
		own := Phrases(keys)
		index.Add(j, own)
		sizes[j] = len(own)
	}
	closestFirst := func(a, b resemblance) int {
		return cmp.Or(cmp.Compare(b.score, a.score), a.left-b.left, a.right-b.right)
	}
	var found []resemblance
	for i, keys := range left {
		own, start := Phrases(keys), len(found)
		for j, count := range index.Shared(own) {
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

// Overlap is the share of two texts' keys that align, from 0 to 1.
func Overlap(a, b []uint64) float64 {
	common := 0
	for _, run := range seqdiff.Align(a, b) {
		common += run.Len
	}
	return float64(2*common) / float64(max(1, len(a)+len(b)))
}
