package summary

import (
	"maps"
	"slices"
	"strings"

	"chirograph/internal/deepdiff/rules"
)

const (
	// maxFanOut is how many names, and how many ids, one object keeps apart. The rest share anyMember.
	maxFanOut = 1000
	// Ids stop getting nodes of their own at half of maxTreeBytes, which leaves room for names.
	maxTreeBytes = 12 << 20
	nodeBytes    = 1408

	anyMember  = ".*"
	anyElement = "[*]"
)

// forest grows the groups' trees, which hold the evidence by path, within one limit on memory.
type forest struct {
	bytes int
	// cut says that some noise found no room.
	cut bool
}

type node struct {
	evidence
	// children goes by the step that leads to each, as a path writes it.
	children map[string]*node
	// pairs counts the observations here and beneath.
	pairs      int
	names, ids int
	// manyNames and manyIDs say which of them have gone to anyMember.
	manyNames, manyIDs bool
	// lostDiffs says that diffs beneath found no room.
	lostDiffs bool
}

func (t *forest) add(at *node, o *Observation) {
	for rest := o.Path[len("$"):]; rest != ""; {
		var step string
		step, rest = rules.CutStep(rest)
		next := at.children[step]
		if next == nil && (rest != "" || len(o.Path) <= MaxPathBytes) {
			next = t.sprout(at, step)
		}
		if next == nil {
			at.lostDiffs, t.cut = at.lostDiffs || o.Event == Changed, t.cut || o.Event != Changed
			return
		}
		at = next
		at.pairs++
	}
	t.bytes += at.observe(o)
}

// sprout returns the node for a step that has none, or nil if there is no room.
func (t *forest) sprout(parent *node, step string) *node {
	switch {
	case step == anyElement || step == anyMember:
	case holdsID(step) && (parent.ids == maxFanOut || t.bytes > maxTreeBytes/2):
		step, parent.manyIDs = anyMember, true
	case holdsID(step):
		parent.ids++
	case parent.names == maxFanOut:
		step, parent.manyNames = anyMember, true
	case t.bytes <= maxTreeBytes:
		parent.names++
	}
	if parent.children[step] == nil && t.bytes <= maxTreeBytes {
		t.bytes += nodeBytes + len(step)
		return parent.child(strings.Clone(step))
	}
	return parent.children[step]
}

// child returns the node for a step, which it makes if need be.
func (n *node) child(step string) *node {
	if n.children == nil {
		n.children = map[string]*node{}
	}
	if n.children[step] == nil {
		n.children[step] = &node{}
	}
	return n.children[step]
}

func (n *node) steps() []string { return slices.Sorted(maps.Keys(n.children)) }

// bugsWithin counts the unexplained diffs here and beneath.
func (n *node) bugsWithin() int {
	bugs := n.bugs()
	if n.lostDiffs {
		bugs++
	}
	for _, child := range n.children {
		bugs += child.bugsWithin()
	}
	return bugs
}

func (n *node) variationsWithin() int {
	count := n.variations()
	for _, child := range n.children {
		count = max(count, child.variationsWithin())
	}
	return count
}

// generalise folds the members of an object that is a map of ids into anyMember, so that one
// selector covers them all, and tomorrow's too. Fields, and ids with a bug that recurs, stay apart.
func (n *node) generalise() {
	const manyIDs, recurring = 16, 3
	ids, passing := 0, 0
	for step, child := range n.children {
		if looksLikeID(step) {
			if ids++; child.pairs < recurring*child.leaves() {
				passing++
			}
		}
	}
	foldIDs := n.manyIDs || n.manyNames || passing > manyIDs && 2*passing > ids
	for _, step := range n.steps() {
		child := n.children[step]
		if step == anyMember || step == anyElement {
			continue
		}
		if foldIDs && looksLikeID(step) && child.bugsWithin() < recurring || n.manyNames && child.bugsWithin() == 0 {
			n.child(anyMember).absorb(child)
			delete(n.children, step)
		}
	}
}

// looksLikeID is bolder than holdsID, for where there are many names alike.
func looksLikeID(step string) bool { return strings.ContainsAny(step, "0123456789") }

func (n *node) leaves() int {
	count := 0
	for _, child := range n.children {
		count += child.leaves()
	}
	return max(count, 1)
}

func (n *node) absorb(other *node) {
	n.add(&other.evidence)
	n.pairs += other.pairs
	n.manyNames, n.manyIDs, n.lostDiffs = n.manyNames || other.manyNames, n.manyIDs || other.manyIDs, n.lostDiffs || other.lostDiffs
	for _, step := range other.steps() {
		n.child(step).absorb(other.children[step])
	}
}
