package seqdiff

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// matched checks that the runs are true, rising and merged, and returns how many items they cover.
func matched(t *testing.T, a, b []uint64, runs []Run) int {
	t.Helper()
	total, endA, endB := 0, 0, 0
	for i, r := range runs {
		if r.Len <= 0 || r.A < endA || r.B < endB || i > 0 && r.A == endA && r.B == endB {
			t.Fatalf("run %d of %v is out of place", i, runs)
		}
		if !slices.Equal(a[r.A:r.A+r.Len], b[r.B:r.B+r.Len]) {
			t.Fatalf("run %v joins unequal items", r)
		}
		total, endA, endB = total+r.Len, r.A+r.Len, r.B+r.Len
	}
	return total
}

func commonLength(a, b []uint64) int {
	row := make([]int, len(b)+1)
	for _, x := range a {
		next := make([]int, len(b)+1)
		for j, y := range b {
			next[j+1] = max(next[j], row[j+1])
			if x == y {
				next[j+1] = row[j] + 1
			}
		}
		row = next
	}
	return row[len(b)]
}

func sequence(random *rand.Rand, length int, alphabet uint64) []uint64 {
	items := make([]uint64, length)
	for i := range items {
		items[i] = random.Uint64N(alphabet)
	}
	return items
}

func TestAlignFindsALongestCommonSubsequence(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		alphabet := 1 + random.Uint64N(12)
		a, b := sequence(random, random.IntN(60), alphabet), sequence(random, random.IntN(60), alphabet)
		if got, want := matched(t, a, b, Align(a, b)), commonLength(a, b); got != want {
			t.Fatalf("%v against %v: matched %d, want %d", a, b, got, want)
		}
		matched(t, a, b, AlignText(nil, a, b))
	}
}

func TestManyEditsInLongSequences(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, alphabet := range []uint64{1, 2, 5000} {
		a := sequence(random, 60000, alphabet)
		b := slices.Clone(a)
		const edits = 3000
		for range edits {
			b[random.IntN(len(b))] = alphabet
		}
		for _, align := range []func(a, b []uint64) []Run{Align, func(a, b []uint64) []Run { return AlignText(nil, a, b) }} {
			if got := matched(t, a, b, align(a, b)); got < len(a)-3*edits {
				t.Errorf("alphabet of %d: matched only %d of %d", alphabet, got, len(a))
			}
		}
	}
}

func TestSmallEditsFarApartLoseNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 50 {
		a := sequence(random, 5000, 1000)
		b, lost := slices.Clone(a), 0
		for at := len(a) - 400; at > 0; at -= 300 + random.IntN(400) {
			removed := random.IntN(20)
			b, lost = slices.Replace(b, at, at+removed, slices.Repeat([]uint64{1000}, random.IntN(20))...), lost+removed
		}
		if got := matched(t, a, b, AlignText(nil, a, b)); got != len(a)-lost {
			t.Fatalf("matched %d, want %d", got, len(a)-lost)
		}
	}
}

func TestAStoppedSearchMatchesOnlyTheEnds(t *testing.T) {
	stop := make(chan struct{})
	close(stop)
	a, b := []uint64{1, 2, 3, 4, 5}, []uint64{1, 8, 3, 9, 5}
	if got := matched(t, a, b, AlignText(stop, a, b)); got != 2 {
		t.Errorf("matched %d", got)
	}
}

func TestLongestRisingPrefersEarlyItems(t *testing.T) {
	for _, c := range []struct{ values, want []int }{
		{nil, []int{}},
		{[]int{1, 0}, []int{0}},
		{[]int{0, 3, 1, 2, 4}, []int{0, 2, 3, 4}},
		{[]int{0, 2, 1, 3}, []int{0, 1, 3}},
		{[]int{2, 2, 2}, []int{0}},
	} {
		if got := LongestRising(c.values); !slices.Equal(got, c.want) {
			t.Errorf("LongestRising(%v) = %v, want %v", c.values, got, c.want)
		}
	}
}
