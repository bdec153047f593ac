package seqdiff

import "slices"

// shortestEdit runs Myers' greedy search and reports whether it reached the end within maxEdits.
// With inStages it keeps the furthest path at each such limit and searches on from there.
func (s *solver) shortestEdit(a0, a1, b0, b1 int, inStages bool) bool {
	for s.mayGoOn() {
		a, b := s.a[a0:a1], s.b[b0:b1]
		edits, diagonal, done := s.search(a, b)
		if !done && !inStages {
			return false
		}
		x := s.reach(edits, diagonal)
		s.emitPath(a0, b0, len(a), len(b), edits, diagonal)
		if done {
			return true
		}
		a0, b0 = a0+x, b0+x-diagonal
	}
	return false
}

// reach is how far along a the path with so many edits got on a diagonal (x - y), or -1.
func (s *solver) reach(edits, diagonal int) int {
	if diagonal < -edits || diagonal > edits {
		return -1
	}
	return int(s.trace[edits*(edits+1)/2+(diagonal+edits)/2])
}

// step gives the point that a path starts from after its last edit, and the diagonal that it left.
func (s *solver) step(edits, diagonal, n, m int) (x, from int) {
	if edits == 0 {
		return 0, 0
	}
	x, from = -1, diagonal
	if left := s.reach(edits-1, diagonal-1); left >= 0 && left < n {
		x, from = left+1, diagonal-1
	}
	if above := s.reach(edits-1, diagonal+1); above >= 0 && above-diagonal <= m && above >= x {
		x, from = above, diagonal+1
	}
	return x, from
}

func (s *solver) search(a, b []uint64) (edits, diagonal int, done bool) {
	s.trace = s.trace[:0]
	for edits = 0; ; edits++ {
		furthest := -1
		for k := -edits; k <= edits; k += 2 {
			x, _ := s.step(edits, k, len(a), len(b))
			start := x
			for x >= 0 && x < len(a) && x-k < len(b) && a[x] == b[x-k] {
				x++
			}
			s.budget -= 1 + x - start
			s.trace = append(s.trace, int32(x))
			if x == len(a) && x-k == len(b) {
				return edits, k, true
			}
			if x >= 0 && 2*x-k > furthest {
				furthest, diagonal = 2*x-k, k
			}
		}
		if edits == maxEdits || s.budget <= 0 {
			return edits, diagonal, false
		}
	}
}

func (s *solver) emitPath(a0, b0, n, m, edits, diagonal int) {
	var path []Run
	for ; edits >= 0; edits-- {
		x, from := s.step(edits, diagonal, n, m)
		if length := s.reach(edits, diagonal) - x; length > 0 {
			path = append(path, Run{a0 + x, b0 + x - diagonal, length})
		}
		diagonal = from
	}
	for _, run := range slices.Backward(path) {
		s.emit(run.A, run.B, run.Len)
	}
}
