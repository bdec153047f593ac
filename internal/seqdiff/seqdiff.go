// Package seqdiff aligns two sequences.
package seqdiff

// Run says that a[A:A+Len] equals b[B:B+Len].
type Run struct{ A, B, Len int }

// Align returns runs that a and b have in common, in rising order on both sides, none empty and
// none touching the next on both sides. Sequences that differ in a few hundred places or fewer get
// a longest common subsequence. Beyond that the work stays near-linear and the result may be shorter.
func Align(a, b []uint64) []Run { return solve(nil, a, b, true) }

// AlignText is Align for words. It anchors on phrases that occur once on each side before it looks
// for single words, as a reader would, even where another alignment would match more of them.
// Once stop is closed it returns soon, with what it has.
func AlignText(stop <-chan struct{}, a, b []uint64) []Run { return solve(stop, a, b, false) }

func solve(stop <-chan struct{}, a, b []uint64, exactFirst bool) []Run {
	s := solver{a: a, b: b, stop: stop, budget: workPerItem*(len(a)+len(b)) + workFloor}
	s.align(0, len(a), 0, len(b), exactFirst)
	return s.runs
}

func (s *solver) mayGoOn() bool {
	select {
	case <-s.stop:
		s.budget = 0
	default:
	}
	return s.budget > 0
}

const (
	workPerItem = 100
	workFloor   = 1 << 20
	// maxEdits bounds one exact search, whose time and memory grow with its square.
	maxEdits = 1000
	// shortStretch is the size below which phrases are too few to anchor on.
	shortStretch = 24
)

// phraseLengths are tried in turn: long phrases are the surest, and single items the last hope.
var phraseLengths = []int{8, 3, 1}

type solver struct {
	a, b   []uint64
	runs   []Run
	stop   <-chan struct{}
	budget int
	trace  []int32
}

func (s *solver) align(a0, a1, b0, b1 int, exactFirst bool) {
	head := 0
	for a0+head < a1 && b0+head < b1 && s.a[a0+head] == s.b[b0+head] {
		head++
	}
	s.emit(a0, b0, head)
	a0, b0 = a0+head, b0+head
	tail := 0
	for a0 < a1-tail && b0 < b1-tail && s.a[a1-tail-1] == s.b[b1-tail-1] {
		tail++
	}
	a1, b1 = a1-tail, b1-tail
	if a0 < a1 && b0 < b1 && s.mayGoOn() {
		s.alignMiddle(a0, a1, b0, b1, exactFirst)
	}
	s.emit(a1, b1, tail)
}

func (s *solver) alignMiddle(a0, a1, b0, b1 int, exactFirst bool) {
	if !exactFirst && s.alignByNearAnchors(a0, a1, b0, b1) {
		return
	}
	exactFirst = exactFirst || min(a1-a0, b1-b0) < 3 || a1-a0+b1-b0 < shortStretch
	if exactFirst && s.shortestEdit(a0, a1, b0, b1, false) {
		return
	}
	for _, length := range phraseLengths {
		if length == 1 && !exactFirst && s.shortestEdit(a0, a1, b0, b1, false) {
			return
		}
		anchors := s.anchors(a0, a1, b0, b1, length)
		if len(anchors) == 0 {
			continue
		}
		for _, anchor := range anchors {
			s.align(a0, anchor.A, b0, anchor.B, exactFirst)
			s.emit(anchor.A, anchor.B, anchor.Len)
			a0, b0 = anchor.A+anchor.Len, anchor.B+anchor.Len
		}
		s.align(a0, a1, b0, b1, exactFirst)
		return
	}
	s.shortestEdit(a0, a1, b0, b1, true)
}

func (s *solver) emit(a, b, length int) {
	if length == 0 {
		return
	}
	if n := len(s.runs); n > 0 {
		if last := &s.runs[n-1]; last.A+last.Len == a && last.B+last.Len == b {
			last.Len += length
			return
		}
	}
	s.runs = append(s.runs, Run{a, b, length})
}
