package pdfworker

import (
	"testing"
	"time"
)

func TestBudget(t *testing.T) {
	for _, c := range []struct {
		name     string
		fileSize int
		pages    int64
		perPage  time.Duration
		want     int
		within   time.Duration
	}{
		{"5,000 pages on a slow processor", 200 << 10, 5000, 10 * time.Millisecond, 0, time.Minute},
		{"large drawings", 40 << 20, 30, time.Second, 0, time.Minute},
		{"a page that never ends", 400 << 10, 1, time.Hour, exitStalled, 2 * time.Second},
		{"many slow pages in a small file", 100 << 10, 5000, 200 * time.Millisecond, exitOverworked, 2 * time.Second},
	} {
		allowed := budget{fileSize: c.fileSize}
		var spent time.Duration
		var got int
		for ; got == 0 && int64(spent/c.perPage) < c.pages; spent += watchInterval {
			got = allowed.check(spent, int64(spent/c.perPage))
		}
		if got != c.want || spent > c.within {
			t.Errorf("%s: exit code %d after %v, want %d within %v", c.name, got, spent, c.want, c.within)
		}
	}
}

func TestBudgetLeavesTimeToLayOutThePages(t *testing.T) {
	for pages, want := range map[int64]int{5000: 0, 100: exitStalled} {
		allowed := budget{fileSize: 400 << 10}
		lastPageAt := time.Duration(pages) * time.Millisecond
		allowed.check(lastPageAt, pages)
		if got := allowed.check(lastPageAt+3*time.Second, pages); got != want {
			t.Errorf("%d pages: exit code %d, want %d", pages, got, want)
		}
	}
}
