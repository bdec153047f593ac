package matching

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// largest is the textbook algorithm, which tests every edge.
func largest(g *Graph) int {
	owners := slices.Repeat([]int{None}, g.Right)
	var place func(left int, seen []bool) bool
	place = func(left int, seen []bool) bool {
		for right := range g.Right {
			if !seen[right] && g.Edge(left, right) {
				if seen[right] = true; owners[right] == None || place(owners[right], seen) {
					owners[right] = left
					return true
				}
			}
		}
		return false
	}
	for left := range g.Left {
		place(left, make([]bool, g.Right))
	}
	return count(owners)
}

func randomGraph(r *rand.Rand) *Graph {
	g := &Graph{Left: 1 + r.IntN(40), Right: 1 + r.IntN(40), Spend: func(int) bool { return true }}
	for range r.IntN(4) {
		var axis Axis
		for range g.Right {
			axis.Positions = append(axis.Positions, r.Int32N(min(12, int32(g.Right))))
		}
		for range g.Left {
			near := r.Int32N(12)
			axis.Spans = append(axis.Spans, Span{near - r.Int32N(4), near, near + r.Int32N(4)})
		}
		g.Axes = append(g.Axes, axis)
	}
	edges, density := r.Perm(g.Left*g.Right), r.Float64()
	g.Edge = func(left, right int) bool {
		return (&tree{Graph: g}).inSpans(left, int32(right)) && float64(edges[left*g.Right+right]) < density*density*float64(len(edges))
	}
	return g
}

func TestMaximiseFindsALargestMatching(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for round := range 3000 {
		g := randomGraph(r)
		partners := slices.Repeat([]int{None}, g.Left)
		g.Maximise(partners)
		for left, right := range partners {
			if right != None && (!g.Edge(left, right) || slices.Index(partners, right) != left) {
				t.Fatalf("round %d: %v is not a matching", round, partners)
			}
		}
		if got, want := count(partners), largest(g); got != want {
			t.Fatalf("round %d: got %d pairs, want %d", round, got, want)
		}
	}
}
