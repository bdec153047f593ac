package memory

import "runtime"

// garbage counts the bytes that leases have given back. They stay in memory until they are
// collected, and the runtime's own limit is soft: it lets a large allocation land on top of them.
type garbage struct{ returned, collected int64 }

// collectIfCrowded collects before the leases and the garbage together outgrow the budget.
// The caller holds b.mu, which is let go meanwhile.
func (b *Budget) collectIfCrowded(l *Lease) {
	returned := b.garbage.returned
	if l.held <= smallLease || b.used+returned-b.garbage.collected <= b.total {
		return
	}
	b.mu.Unlock()
	runtime.GC()
	b.mu.Lock()
	b.garbage.collected = max(b.garbage.collected, returned)
}
