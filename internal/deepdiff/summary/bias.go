package summary

import (
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"chirograph/internal/deepdiff/tape"
)

// beyondChance is how many times a value must go one way: chance does that once in 32,768 batches.
const beyondChance = 16

// eachBias finds the faults that no one pair can show, since each new value has the form of the old ones:
// a duration that has turned from milliseconds to seconds, or a nonce that has become a constant.
func (n *node) eachBias(path string, found func(path, how string)) {
	switch {
	case max(n.shrunk, n.grown) >= beyondChance*(1+min(n.shrunk, n.grown)):
		found(path, fmt.Sprintf("it is absent, empty or far smaller %d times in the new output, and %d times in the old", n.shrunk, n.grown))
	case n.constant.isStuck():
		found(path, fmt.Sprintf("the new output has one value all %d times, and the old does not repeat itself", n.constant.pairs))
	}
	for _, step := range n.steps() {
		n.children[step].eachBias(path+step, found)
	}
}

// constancy watches for a string that is always fresh in the old code and always the same in the new.
// A name from a pool, such as a host's, repeats in the old code too, and the new one may well have just one.
type constancy struct {
	pairs   int
	cleared bool
	// changed is the hash of the new value, and olds has those of the first old ones.
	changed uint64
	olds    []uint64
}

// observe returns how many bytes it has taken.
func (c *constancy) observe(o *Observation) (size int) {
	const watched, hashBytes = 64, 8
	if c.cleared || !o.Recorded || o.Blind || o.Old.Kind != tape.String || o.New.Kind != tape.String {
		return 0
	}
	old, changed := xxhash.Sum64(o.Old.Text), xxhash.Sum64(o.New.Text)
	if c.pairs > 0 && (changed != c.changed || slices.Contains(c.olds, old)) {
		size, *c = -hashBytes*len(c.olds), constancy{cleared: true}
		return size
	}
	if c.pairs, c.changed = c.pairs+1, changed; len(c.olds) == watched {
		return 0
	}
	c.olds = append(c.olds, old)
	return hashBytes
}

func (c *constancy) isStuck() bool { return c.pairs >= beyondChance }
