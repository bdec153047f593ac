package seqdiff

import (
	"math/bits"
	"slices"
	"sort"
)

// sampleAbove is the size from which only one phrase in eight is indexed. Phrases are picked by
// their hash, so both sides pick the same ones, and the table stays within the processor's cache.
const sampleAbove = 2048

// anchors finds phrases of the given length that occur once on each side, and returns the longest
// chain of them that rises on both, without overlaps.
func (s *solver) anchors(a0, a1, b0, b1, length int) []Run {
	size := a1 - a0 + b1 - b0
	s.budget -= size
	var sample uint64
	if size > sampleAbove && length == phraseLengths[0] {
		sample = 7
	}
	const absent, repeated = -1, -2
	type places struct{ a, b int32 }
	var found []places
	index := make(map[uint64]int32, (a1-a0)/int(sample+1))
	eachPhrase(s.a[a0:a1], length, sample, func(at int, hash uint64) {
		if i, seen := index[hash]; seen {
			found[i].b = repeated
			return
		}
		index[hash] = int32(len(found))
		found = append(found, places{int32(a0 + at), absent})
	})
	eachPhrase(s.b[b0:b1], length, sample, func(at int, hash uint64) {
		switch i, seen := index[hash]; {
		case seen && found[i].b == absent:
			found[i].b = int32(b0 + at)
		case seen:
			found[i].b = repeated
		}
	})

	var inA, inB []int
	for _, p := range found {
		if a, b := int(p.a), int(p.b); b >= 0 && slices.Equal(s.a[a:a+length], s.b[b:b+length]) {
			inA, inB = append(inA, a), append(inB, b)
		}
	}
	var chain []Run
	for _, i := range LongestRising(inB) {
		if n := len(chain); n > 0 {
			last := &chain[n-1]
			if inA[i]-last.A == inB[i]-last.B && inA[i] <= last.A+last.Len {
				last.Len = inA[i] + length - last.A
				continue
			}
			if inA[i] < last.A+last.Len || inB[i] < last.B+last.Len {
				continue
			}
		}
		chain = append(chain, Run{inA[i], inB[i], length})
	}
	return chain
}

// alignByNearAnchors goes from edit to edit while they are small and far apart, which spares indexing all the phrases. It does nothing if the first is not.
func (s *solver) alignByNearAnchors(a0, a1, b0, b1 int) bool {
	next, found := s.nearAnchor(a0, a1, b0, b1)
	if !found {
		return false
	}
	for ; found; next, found = s.nearAnchor(a0, a1, b0, b1) {
		s.align(a0, next.A, b0, next.B, true)
		s.emit(next.A, next.B, next.Len)
		a0, b0 = next.A+next.Len, next.B+next.Len
	}
	s.align(a0, a1, b0, b1, false)
	return true
}

// nearAnchor finds a long run that starts within a few items on both sides.
func (s *solver) nearAnchor(a0, a1, b0, b1 int) (anchor Run, found bool) {
	const reach, long = 16, 256
	for skipped := 1; skipped <= reach && min(a1-a0, b1-b0) > reach+long; skipped++ {
		for inA := range skipped + 1 {
			run := Run{A: a0 + inA, B: b0 + skipped - inA}
			for run.A+run.Len < a1 && run.B+run.Len < b1 && s.a[run.A+run.Len] == s.b[run.B+run.Len] {
				run.Len++
			}
			if s.budget -= run.Len + 1; run.Len >= long {
				return run, true
			}
		}
	}
	return anchor, false
}

func eachPhrase(items []uint64, length int, sample uint64, visit func(at int, hash uint64)) {
	const turn, spread = 7, 0x9e3779b97f4a7c15
	var hash uint64
	for i, item := range items {
		hash = bits.RotateLeft64(hash, turn) ^ item*spread
		if i >= length {
			hash ^= bits.RotateLeft64(items[i-length]*spread, turn*length)
		}
		if i >= length-1 && (hash>>40)&sample == 0 {
			visit(i-length+1, hash)
		}
	}
}

// LongestRising returns the indexes of a longest strictly rising subsequence of values.
// Of several, it takes the one that ends first, and so on backwards.
func LongestRising(values []int) []int {
	if isRising(values) {
		chain := make([]int, len(values))
		for i := range chain {
			chain[i] = i
		}
		return chain
	}
	var piles [][]int // piles[n] holds the indexes that end a subsequence of n+1, their values falling
	for i, value := range values {
		n := len(piles)
		if n > 0 && values[piles[n-1][len(piles[n-1])-1]] >= value {
			n = sort.Search(n, func(n int) bool { return values[piles[n][len(piles[n])-1]] >= value })
		}
		if n == len(piles) {
			piles = append(piles, nil)
		}
		piles[n] = append(piles[n], i)
	}
	chain := make([]int, len(piles))
	for n, pile := range slices.Backward(piles) {
		first := 0
		if n+1 < len(piles) {
			first = sort.Search(len(pile), func(k int) bool { return values[pile[k]] < values[chain[n+1]] })
		}
		chain[n] = pile[first]
	}
	return chain
}

func isRising(values []int) bool {
	for i := 1; i < len(values); i++ {
		if values[i] <= values[i-1] {
			return false
		}
	}
	return true
}
