// Package memory shares a fixed number of bytes among requests. A request reserves
// what it expects to need before it allocates, and is refused if that does not come free soon.
package memory

import (
	"context"
	"sync"
	"time"

	"chirograph/api"
)

const (
	// smallLease is the most that a request may hold and still use the room kept for small ones.
	smallLease = 4 << 20
	// stalledAfter is how long a request waits in a queue that does not move.
	stalledAfter = 3 * time.Second
	// slowAfter is how long a client may go without showing progress before it is slow.
	slowAfter = time.Second
	// recheckInterval is how often a waiting request looks for clients that have become slow.
	recheckInterval = 50 * time.Millisecond
)

// ErrBusy says that there is no room now.
var ErrBusy = api.Errorf(api.Busy, "The server has no room for this request now (MEMORY_LIMIT). Try again shortly.")

// Budget is the room that all requests share. It keeps these promises:
//
//   - the leases together never hold more than the total;
//   - large leases leave a sixteenth of it to small ones, and are admitted in order of arrival;
//   - leases that wait for each other's bytes do not all fail: the youngest gives way;
//   - while a request waits for room, slow clients keep no more than half of it.
type Budget struct {
	total int64
	// patience is how long a request waits in a queue that moves.
	patience time.Duration

	mu             sync.Mutex
	used           int64
	oldest, newest *Lease
	waiting        int
	queueMoved     time.Time
	freed          chan struct{}
	garbage        garbage
}

// NewBudget returns a budget of total bytes, for which a request waits at most patience.
func NewBudget(total int64, patience time.Duration) *Budget {
	return &Budget{total: total, patience: patience, freed: make(chan struct{})}
}

// Used returns the number of bytes reserved.
func (b *Budget) Used() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.used
}

// ceiling is how full the budget may become for the sake of a lease of the given size.
func (b *Budget) ceiling(size int64) int64 {
	if size <= smallLease {
		return b.total
	}
	return b.total - b.total/16
}

// Allows returns LIMIT_EXCEEDED if a request of the given size would not fit even alone.
func (b *Budget) Allows(size int64) error {
	if size <= b.ceiling(size) {
		return nil
	}
	return api.Errorf(api.LimitExceeded,
		"This request needs about %d MiB of memory, and MEMORY_LIMIT leaves one request %d MiB. Send less at once, or raise MEMORY_LIMIT.",
		size>>20+1, b.ceiling(size)>>20)
}

// grow adds n bytes to l. The caller holds b.mu, as for all that follows.
func (b *Budget) grow(ctx context.Context, l *Lease, n int64) error {
	if err := b.Allows(l.held + n); err != nil {
		return err
	}
	if !b.admits(l, n) {
		if err := b.await(ctx, l, n); err != nil {
			return err
		}
	}
	l.held += n
	b.used += n
	b.collectIfCrowded(l)
	return nil
}

func (b *Budget) admits(l *Lease, n int64) bool {
	size := l.held + n
	if b.used+n > b.ceiling(size) {
		return false
	}
	// A lease that is under way goes first, since finishing is what frees room.
	if size <= smallLease || l.held > smallLease || b.waiting == 0 {
		return true
	}
	for older := l.older; older != nil; older = older.older {
		if older.wants > 0 {
			return false
		}
	}
	return true
}

func (b *Budget) await(ctx context.Context, l *Lease, n int64) error {
	l.wants = n
	b.waiting++
	defer func() {
		l.wants = 0
		b.waiting--
		b.wake()
	}()
	recheck := time.NewTicker(recheckInterval)
	defer recheck.Stop()
	for started := time.Now(); !b.admits(l, n); {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		waited := time.Since(started)
		if l.evicted || b.blocksOlder(l) || waited > b.patience || min(waited, time.Since(b.queueMoved)) > stalledAfter {
			return ErrBusy
		}
		b.evictSlow()
		freed := b.freed
		b.mu.Unlock()
		select {
		case <-freed:
		case <-recheck.C:
		case <-ctx.Done():
		}
		b.mu.Lock()
	}
	b.queueMoved = time.Now()
	return nil
}

// blocksOlder reports whether an older lease that is under way cannot grow until l gives up.
func (b *Budget) blocksOlder(l *Lease) bool {
	if l.held <= smallLease {
		return false
	}
	stuck, wanted := l.held, int64(0)
	for older := l.older; older != nil; older = older.older {
		if older.wants > 0 && older.held > smallLease {
			stuck += older.held
			wanted = older.wants
		}
	}
	return wanted > 0 && stuck+wanted > b.ceiling(stuck)
}

// evictSlow lets slow clients keep half of the room, the oldest first, and ends the rest.
func (b *Budget) evictSlow() {
	now, kept := time.Now(), int64(0)
	for l := b.oldest; l != nil; l = l.newer {
		if l.client == nil || l.evicted || now.Sub(l.clientSince) < slowAfter {
			continue
		}
		if kept+l.held <= b.total/2 {
			kept += l.held
			continue
		}
		l.evicted = true
		l.client.Abort()
	}
}

func (b *Budget) shrink(l *Lease, n int64) {
	l.held -= n
	b.used -= n
	b.garbage.returned += n
	b.wake()
}

func (b *Budget) wake() {
	if b.waiting > 0 {
		close(b.freed)
		b.freed = make(chan struct{})
	}
}
