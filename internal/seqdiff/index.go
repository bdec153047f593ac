package seqdiff

import (
	"math/bits"
	"math/rand/v2"
)

// phrase is a hash with its place on each side.
type phrase struct {
	hash uint64
	a, b int32
}

// phraseIndex finds phrases by their hash, several times as fast as a map does.
type phraseIndex struct {
	found []phrase
	// slots count in found from 1. More than half are empty.
	slots []int32
	// scatter is random, so that no text can be made to crowd the slots.
	scatter uint64
}

func newPhraseIndex(expected int) *phraseIndex {
	return &phraseIndex{make([]phrase, 0, expected+expected/8), make([]int32, 4*expected+4), rand.Uint64() | 1}
}

// slot gives the one that has a hash, or the empty one that would.
func (x *phraseIndex) slot(hash uint64) *int32 {
	hi, lo := bits.Mul64(hash, x.scatter)
	at, _ := bits.Mul64((hi^lo)*x.scatter, uint64(len(x.slots)))
	for x.slots[at] > 0 && x.found[x.slots[at]-1].hash != hash {
		if at++; at == uint64(len(x.slots)) {
			at = 0
		}
	}
	return &x.slots[at]
}

func (x *phraseIndex) add(slot *int32, p phrase) {
	x.found = append(x.found, p)
	if *slot = int32(len(x.found)); 2*len(x.found) >= len(x.slots) {
		x.slots = make([]int32, 2*len(x.slots))
		for i, p := range x.found {
			*x.slot(p.hash) = int32(i + 1)
		}
	}
}
