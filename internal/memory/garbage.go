package memory

import (
	"runtime"
	"runtime/metrics"
)

// garbage counts the bytes that have been given back. They stay in memory until they are
// collected, and the runtime's own limit is soft: it lets a large allocation land on top of them.
type garbage struct{ returned, collected int64 }

// collectIfCrowded collects before what is reserved and the garbage together outgrow the budget.
// The caller holds b.mu, which is let go meanwhile.
func (b *Budget) collectIfCrowded() {
	returned, free := b.garbage.returned, b.limits.Total-b.used
	// Most of what is given back was a worst case that never came about, so the heap has its say too.
	if returned-b.garbage.collected <= free || heapObjectBytes() <= free {
		return
	}
	b.mu.Unlock()
	runtime.GC()
	b.mu.Lock()
	b.garbage.collected = max(b.garbage.collected, returned)
}

func heapObjectBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
