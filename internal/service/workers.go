package service

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdfworker"
	"chirograph/internal/memory"
)

// programMemory covers what the Go runtime does not count: the program's code and data.
const programMemory = 40 << 20

// memoryPlan divides MEMORY_LIMIT.
type memoryPlan struct {
	workers pdfworker.Config
	// busyWorkers is what the PDF workers may take beyond what they keep when idle.
	busyWorkers int64
	// heap is the Go runtime's share while no PDF is being read.
	heap int64
	// room is the part of heap that requests reserve. The rest is the collector's slack.
	room int64
}

func planMemory(limit int64) memoryPlan {
	each := min(pdfworker.DefaultWorkerMemory, limit/2)
	count := min(int64(runtime.GOMAXPROCS(0)), limit/2/each)
	heap := limit - programMemory - count*pdfworker.IdleMemory
	return memoryPlan{
		workers:     pdfworker.Config{Workers: int(count), WorkerMemory: each},
		busyWorkers: count * (each - pdfworker.IdleMemory),
		heap:        heap,
		room:        heap - heap/8,
	}
}

// pdfReader lends the workers their memory from the requests' room, for as long as any PDF is
// being read or is queued. A service that only compares outputs thus has the whole room.
type pdfReader struct {
	pool      *pdfworker.Pool
	plan      memoryPlan
	budget    *memory.Budget
	patience  time.Duration
	limitHeap func(int64)

	// queued is what the requests that are waiting in enter hold.
	queued atomic.Int64

	mu    sync.Mutex
	users int
	lease atomic.Pointer[memory.Lease]
}

func newPDFReader(plan memoryPlan, budget *memory.Budget, patience time.Duration, limitHeap func(int64)) *pdfReader {
	if limitHeap == nil {
		limitHeap = func(int64) {}
	}
	limitHeap(plan.heap)
	return &pdfReader{pool: pdfworker.NewPool(plan.workers), plan: plan, budget: budget, patience: patience, limitHeap: limitHeap}
}

func (p *pdfReader) read(ctx context.Context, data []byte) (*document.Document, error) {
	if err := p.enter(ctx); err != nil {
		return nil, err
	}
	defer p.leave()
	return p.pool.Read(ctx, data)
}

// enter keeps the workers' memory reserved until leave.
func (p *pdfReader) enter(ctx context.Context) error {
	if p.lease.Load() == nil {
		held := memory.From(ctx).Held()
		if err := p.budget.Allows(held + p.plan.busyWorkers); err != nil {
			return err
		}
		// Requests that wait for the workers must not be what keeps the room from them.
		defer p.queued.Add(-held)
		if p.budget.Allows(p.queued.Add(held)+p.plan.busyWorkers) != nil {
			return memory.ErrBusy
		}
	}
	// Time spent behind another request that waits for the same room counts as waiting.
	ctx, cancel := context.WithTimeoutCause(ctx, p.patience, memory.ErrBusy)
	defer cancel()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.users == 0 {
		_, lease := p.budget.Lease(ctx)
		if err := lease.Grow(ctx, p.plan.busyWorkers); err != nil {
			lease.Release()
			return err
		}
		p.lease.Store(lease)
		p.limitHeap(p.plan.heap - p.plan.busyWorkers)
	}
	p.users++
	return nil
}

func (p *pdfReader) leave() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.users--; p.users == 0 {
		p.limitHeap(p.plan.heap)
		p.lease.Swap(nil).Release()
	}
}
