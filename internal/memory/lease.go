package memory

import (
	"context"
	"time"
)

// Lease is one request's share of a Budget. A nil *Lease grants everything.
type Lease struct {
	budget  *Budget
	started time.Time
	buffers *pooledBuffer

	// The rest is guarded by the budget's lock.
	older, newer *Lease
	// held is the request's data, working what its steps have, and announced the size of a body on its way.
	held, working, announced int64
	// begun says that a step has had room.
	begun       bool
	claims      []*claim
	client      Client
	clientSince time.Time
	evicted     bool
}

// Client is the far end of a transfer.
type Client interface {
	// Abort makes the transfer fail. It must not block, or call the lease.
	Abort()
}

type leaseKey struct{}

// Lease starts an empty lease, and returns it with a context that carries it.
func (b *Budget) Lease(ctx context.Context) (context.Context, *Lease) {
	l := &Lease{budget: b, started: time.Now()}
	b.mu.Lock()
	defer b.mu.Unlock()
	if l.older = b.newest; l.older != nil {
		l.older.newer = l
	} else {
		b.oldest = l
	}
	b.newest = l
	return context.WithValue(ctx, leaseKey{}, l), l
}

// From returns the lease that ctx carries, or nil.
func From(ctx context.Context) *Lease {
	l, _ := ctx.Value(leaseKey{}).(*Lease)
	return l
}

// Started returns when the request arrived.
func (l *Lease) Started() time.Time { return l.started }

// Grow reserves n more bytes for the request's data, waiting briefly for them.
// It fails with ErrBusy, or with LIMIT_EXCEEDED if they could never be had.
func (l *Lease) Grow(ctx context.Context, n int64) error {
	if l == nil || n <= 0 {
		return nil
	}
	return l.await(ctx, &claim{lease: l, estimate: Estimate{n, n}})
}

func (l *Lease) await(ctx context.Context, c *claim) (err error) {
	b := l.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.grant(c, b.queued > 0) {
		// The copy keeps a claim that does not queue off the heap.
		queued := *c
		err = b.queue(ctx, &queued)
		c.granted = queued.granted
	}
	if err == nil && c.granted > smallRequest {
		b.collectIfCrowded()
	}
	return err
}

// queue waits for a claim's answer. The caller holds b.mu, which is let go meanwhile.
func (b *Budget) queue(ctx context.Context, c *claim) error {
	c.since, c.answer = time.Now(), make(chan error, 1)
	c.lease.claims = append(c.lease.claims, c)
	b.queued++
	b.serve()
	b.mu.Unlock()
	select {
	case err := <-c.answer:
		b.mu.Lock()
		return err
	case <-ctx.Done():
	}
	if b.mu.Lock(); len(c.answer) == 0 {
		b.answer(c, context.Cause(ctx))
		b.serve()
	}
	return <-c.answer
}

// Shrink gives back n of the bytes reserved.
func (l *Lease) Shrink(n int64) {
	if l == nil {
		return
	}
	l.budget.mu.Lock()
	defer l.budget.mu.Unlock()
	l.shrink(min(n, l.held))
}

// ShrinkTo gives back all but n bytes.
func (l *Lease) ShrinkTo(n int64) {
	l.budget.mu.Lock()
	defer l.budget.mu.Unlock()
	l.shrink(max(l.held-n, 0))
}

func (l *Lease) shrink(n int64) {
	l.held -= n
	l.budget.used -= n
	l.budget.garbage.returned += n
	l.budget.serve()
}

// announce keeps the first pieces of a large body out of the room for small requests.
func (l *Lease) announce(size int64) {
	l.budget.mu.Lock()
	defer l.budget.mu.Unlock()
	l.announced = size
}

func (l *Lease) isSlow(now time.Time) bool {
	isClientsTurn := l.client != nil && !l.evicted && len(l.claims) == 0
	return isClientsTurn && now.Sub(l.clientSince) >= slowAfter
}

// BeginTransfer says that the request now goes at the client's pace. If that is slow while
// others wait for room, the transfer may be aborted. Calling it again shows progress.
func (l *Lease) BeginTransfer(client Client) {
	l.budget.mu.Lock()
	defer l.budget.mu.Unlock()
	l.client, l.clientSince = client, time.Now()
}

// EndTransfer ends what BeginTransfer began, and returns ErrBusy if it was aborted.
func (l *Lease) EndTransfer() error {
	l.budget.mu.Lock()
	defer l.budget.mu.Unlock()
	l.client = nil
	if l.evicted {
		return ErrBusy
	}
	return nil
}

// Release ends the lease. It must be called exactly once.
func (l *Lease) Release() {
	l.recycleBuffers()
	b := l.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	l.shrink(l.held)
	if l.older != nil {
		l.older.newer = l.newer
	} else {
		b.oldest = l.newer
	}
	if l.newer != nil {
		l.newer.older = l.older
	} else {
		b.newest = l.older
	}
}
