// Package matching finds a maximum matching in a bipartite graph whose edges are costly to test.
// Where vertices have coordinates, only the nearby ones are tested.
package matching

import "slices"

// None marks a vertex without a partner.
const None = -1

// Graph is a bipartite graph, given by a test.
type Graph struct {
	Left, Right int
	Edge        func(left, right int) bool
	// Axes rule edges out: one can exist only if the right vertex is in the left's span on each.
	Axes []Axis
	// Spend is told of work done, and ends the search by returning false.
	Spend func(steps int) bool
}

// Axis gives each right vertex a position, and each left vertex a span of positions.
type Axis struct {
	Positions []int32
	Spans     []Span
}

// Span is the positions from Low to High, both included, of which Near is the likeliest.
type Span struct{ Low, Near, High int32 }

// Maximise grows a matching, in which partners[left] is a right vertex or None, to the largest size.
func (g *Graph) Maximise(partners []int) {
	t := newTree(g)
	g.takeNearest(t, partners)
	if short := g.shortfall(partners); short > 0 && len(g.Axes) > 0 {
		// Where everything has drifted one way, the nearest is the wrong choice every time. But on
		// several axes, what a sweep leaves over lies far apart and is slow to mend.
		const muchFewer = 16
		if swept := g.sweep(t); g.shortfall(swept) < short && t.isLine() || g.shortfall(swept)*muchFewer < short {
			copy(partners, swept)
		}
	}
	g.extend(t, partners)
}

// Extend is Maximise for a matching whose vertices must all keep some partner.
func (g *Graph) Extend(partners []int) { g.extend(newTree(g), partners) }

func (g *Graph) extend(t *tree, partners []int) {
	for grew := true; grew; {
		grew = g.augment(t, partners)
	}
}

// shortfall counts the free vertices of the smaller side.
func (g *Graph) shortfall(partners []int) int { return min(g.Left, g.Right) - count(partners) }

func count(partners []int) int {
	size := 0
	for _, right := range partners {
		if right != None {
			size++
		}
	}
	return size
}

// owners inverts a matching.
func (g *Graph) owners(partners []int) []int {
	owners := slices.Repeat([]int{None}, g.Right)
	for left, right := range partners {
		if right != None {
			owners[right] = left
		}
	}
	return owners
}

func (g *Graph) takeNearest(t *tree, partners []int) {
	owners := g.owners(partners)
	t.fill(func(right int) bool { return owners[right] == None })
	for left, right := range partners {
		if right == None {
			partners[left] = t.take(left, nearFirst)
		}
	}
}

// sweep gives each left vertex, from the lowest up, the lowest free neighbour.
// With a single axis, and spans that rise together, no matching is larger.
func (g *Graph) sweep(t *tree) []int {
	spans := g.Axes[t.mainAxis()].Spans
	order := indexes(g.Left)
	slices.SortStableFunc(order, func(a, b int) int {
		return int(spans[a].High-spans[b].High) + int(spans[a].Low-spans[b].Low)
	})
	t.fill(everyVertex)
	partners := make([]int, g.Left)
	for _, left := range order {
		partners[left] = t.take(left, lowFirst)
	}
	return partners
}

// augment searches breadth first from all free left vertices at once, reaching each right vertex
// at most once, and flips each path that ends at a free one. It reports whether it found any.
func (g *Graph) augment(t *tree, partners []int) bool {
	if g.shortfall(partners) == 0 || !g.Spend(g.Left+g.Right) {
		return false
	}
	type visit struct{ left, root int }
	var queue []visit
	for left, right := range partners {
		if right == None {
			queue = append(queue, visit{left, left})
		}
	}
	owners, reachedFrom, grew := g.owners(partners), make([]int, g.Right), false
	t.fill(everyVertex)
	for ; len(queue) > 0; queue = queue[1:] {
		for at := queue[0]; partners[at.root] == None; {
			right := t.take(at.left, nearFirst)
			if right == None {
				break
			}
			reachedFrom[right] = at.left
			if owners[right] != None {
				queue = append(queue, visit{owners[right], at.root})
				continue
			}
			for right != None {
				left := reachedFrom[right]
				partners[left], right = right, partners[left]
			}
			grew = true
		}
	}
	return grew
}

func everyVertex(int) bool { return true }

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
