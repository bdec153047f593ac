// Package memory shares a fixed number of bytes among requests and their workers.
//
// A request's Lease holds its data: its body, charged as it arrives, and what has been made of it.
// Each Step of work, such as reading a file or running a worker, reserves for itself alone, in one
// piece, and waits for nothing until it ends. What does not fit queues, the oldest request first,
// but small requests pass and have a sixteenth of the room to themselves. While anything lacks room,
// slow clients keep only their share. If the data of those who wait is what keeps the first of them
// out, the one with the most gets BUSY at once, so the queue cannot deadlock. That is rare, since no
// request begins its work while the data of those who wait for a worker is near to crowding it out.
//
// A semaphore would not do: it serves in order of asking, so a request's next step would wait behind
// newcomers, a small request behind large ones, and nothing would see that the queue is stuck.
package memory

import (
	"slices"
	"sync"
	"time"

	"chirograph/api"
)

const (
	// smallRequest is the most that a request may need and still use the room kept for small ones.
	smallRequest = 4 << 20
	// slowAfter is how long a client may go without showing progress before it is slow.
	slowAfter = time.Second
	// recheckInterval is how often a queue is served though nothing was given back.
	recheckInterval = 50 * time.Millisecond
)

// ErrBusy says that there is no room now.
var ErrBusy = api.Errorf(api.Busy, "The server has no room for this request now (MEMORY_LIMIT). Try again shortly.")

// Limits size a Budget.
type Limits struct {
	Total int64
	// SlowShare is how much slow clients may keep while another request lacks room.
	SlowShare int64
	// Patience is how long a request may lack room before it gets BUSY.
	Patience time.Duration
}

// Budget is the room that all requests share.
type Budget struct {
	limits Limits

	mu             sync.Mutex
	used           int64
	oldest, newest *Lease
	queued         int
	recheck        *time.Timer
	garbage        garbage
}

// claim is a wish for room: for a lease's data, or for a step.
type claim struct {
	lease    *Lease
	estimate Estimate
	isStep   bool
	workers  *Workers

	granted int64
	since   time.Time
	answer  chan error
}

// NewBudget returns an unused budget.
func NewBudget(limits Limits) *Budget {
	b := &Budget{limits: limits}
	b.recheck = time.AfterFunc(time.Hour, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.serve()
	})
	b.recheck.Stop()
	return b
}

// Used returns the number of bytes reserved.
func (b *Budget) Used() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.used
}

// ceiling is how full the budget may become for the sake of a request that is not small.
// The caller holds b.mu, as for all that follows.
func (b *Budget) ceiling() int64 { return b.limits.Total - b.limits.Total/16 }

// size is the worst case or, if no request can expect that much, all that it can. That stops short
// of the ceiling, or it would wait for ever for the last small request to end.
func (c *claim) size() int64 {
	total := c.lease.budget.limits.Total
	return max(min(c.estimate.Worst, total-total/8-c.lease.held), c.estimate.Usual, 0)
}

// need is all that the request would have if the claim were granted.
func (c *claim) need() int64 { return c.lease.held + c.size() }

func (c *claim) isSmall() bool { return max(c.need(), c.lease.announced) <= smallRequest }

func (c *claim) lacksWorker() bool { return c.workers != nil && c.workers.busy == c.workers.Count }

// grant gives a claim its room, if there is any. Only a small one passes another that waits ahead.
func (b *Budget) grant(c *claim, isBehind bool) bool {
	size, room := c.size(), b.limits.Total
	if size == 0 && c.workers == nil {
		return true
	}
	if !c.isSmall() {
		if room = b.ceiling(); isBehind {
			return false
		}
	}
	if b.used+size > room || c.lacksWorker() {
		return false
	}
	b.used, c.granted = b.used+size, size
	if !c.isStep {
		c.lease.held += size
		return true
	}
	if c.lease.working, c.lease.begun = c.lease.working+size, true; c.workers != nil {
		c.workers.busy++
	}
	return true
}

// serve answers the claims that can be answered. All the rules of the queue are here.
func (b *Budget) serve() {
	if b.queued == 0 {
		return
	}
	now := time.Now()
	heldBySlow := sync.OnceValue(func() int64 { return b.endSlowClients(now) })
	var (
		first *claim
		ahead backlog
	)
	for l := b.oldest; l != nil; ahead, l = ahead.with(l), l.newer {
		for _, c := range slices.Clone(l.claims) {
			// To wait for a worker's turn, or for one's own other step, is not to lack room.
			heldBack := c.isStep && !l.begun && ahead.data+ahead.worker > b.ceiling()/4*3
			if c.lacksWorker() || l.working > 0 || heldBack {
				c.since = now
			}
			switch {
			case c.need() > b.ceiling():
				b.answer(c, api.Errorf(api.LimitExceeded,
					"This request needs about %d MiB of memory, and MEMORY_LIMIT leaves one request %d MiB. Send less at once, or raise MEMORY_LIMIT.",
					c.need()>>20+1, b.ceiling()>>20))
			case b.grant(c, first != nil || heldBack):
				b.answer(c, nil)
			case now.Sub(c.since) > b.limits.Patience:
				b.answer(c, ErrBusy)
			case first == nil && !c.lacksWorker() && !heldBack && heldBySlow()+c.need() <= b.ceiling():
				// Nobody waits behind a claim that slow clients alone keep out.
				first = c
			}
		}
	}
	if first != nil {
		b.unjam(first, heldBySlow())
	}
	if b.queued > 0 {
		b.recheck.Reset(recheckInterval)
	}
}

// backlog is the data of the requests that wait for a worker, and the most that such a worker takes.
type backlog struct{ data, worker int64 }

func (b backlog) with(l *Lease) backlog {
	if i := slices.IndexFunc(l.claims, (*claim).lacksWorker); i >= 0 {
		return backlog{b.data + l.held + l.working, max(b.worker, l.claims[i].workers.Memory)}
	}
	return b
}

func (b *Budget) answer(c *claim, err error) {
	l := c.lease
	l.claims = slices.DeleteFunc(l.claims, func(other *claim) bool { return other == c })
	// Time in the queue was not the client's to lose.
	l.clientSince = time.Now()
	b.queued--
	c.answer <- err
}

// endSlowClients lets the oldest keep their share, and returns how much they hold.
func (b *Budget) endSlowClients(now time.Time) (kept int64) {
	for l := b.oldest; l != nil; l = l.newer {
		switch {
		case !l.isSlow(now):
		case kept+l.held <= b.limits.SlowShare:
			kept += l.held
		default:
			l.evicted = true
			l.client.Abort()
		}
	}
	return kept
}

// unjam refuses those who wait behind the first, the largest first, until it would fit once all running steps had ended.
func (b *Budget) unjam(first *claim, heldBySlow int64) {
	for {
		var largest *Lease
		held := heldBySlow + first.need()
		for l := first.lease.newer; l != nil; l = l.newer {
			if len(l.claims) == 0 {
				continue
			}
			if held += l.held; largest == nil || l.held >= largest.held {
				largest = l
			}
		}
		if held <= b.ceiling() {
			return
		}
		for len(largest.claims) > 0 {
			b.answer(largest.claims[0], ErrBusy)
		}
	}
}
