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
	// prepaid is the part of held that Grow has yet to hand out.
	prepaid int64

	// The rest is guarded by the budget's lock.
	older, newer *Lease
	held, wants  int64
	client       Client
	clientSince  time.Time
	evicted      bool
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

// Held returns how many bytes are reserved.
func (l *Lease) Held() int64 {
	if l == nil {
		return 0
	}
	l.budget.mu.Lock()
	defer l.budget.mu.Unlock()
	return l.held
}

// Grow reserves n more bytes, waiting briefly for them. It fails with ErrBusy, or with
// LIMIT_EXCEEDED if they could never be had. Only one call may be under way on a lease.
func (l *Lease) Grow(ctx context.Context, n int64) error {
	_, err := l.GrowBetween(ctx, n, n)
	return err
}

// GrowBetween is Grow for an estimate. It reserves most, or if that is more than a request
// can expect to get, as much as it can but no less than least. It returns how much.
func (l *Lease) GrowBetween(ctx context.Context, least, most int64) (int64, error) {
	if l == nil || most <= 0 {
		return 0, nil
	}
	b := l.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	// A lease right at the ceiling would wait for ever for the last small request to end.
	n := max(min(most, b.total-b.total/8-l.held+l.prepaid), least, 0)
	if n > l.prepaid {
		if err := b.grow(ctx, l, n-l.prepaid); err != nil {
			return 0, err
		}
	}
	l.prepaid = max(l.prepaid-n, 0)
	return n, nil
}

// Prepay reserves up to n bytes for later calls of Grow to draw on. A request that
// will not fit is then refused before its body is read, not halfway through.
func (l *Lease) Prepay(ctx context.Context, n int64) error {
	granted, err := l.GrowBetween(ctx, 0, n)
	l.prepaid += granted
	return err
}

// Shrink gives back n of the bytes reserved.
func (l *Lease) Shrink(n int64) {
	if l == nil {
		return
	}
	l.budget.mu.Lock()
	defer l.budget.mu.Unlock()
	l.budget.shrink(l, min(n, l.held-l.prepaid))
}

// ShrinkTo gives back all but n bytes.
func (l *Lease) ShrinkTo(n int64) {
	l.budget.mu.Lock()
	defer l.budget.mu.Unlock()
	l.prepaid = 0
	l.budget.shrink(l, max(l.held-n, 0))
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
	b.shrink(l, l.held)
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
