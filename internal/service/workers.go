package service

import (
	"context"
	"runtime"
	"sync"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdfworker"
	"chirograph/internal/memory"
)

// programMemory covers what the Go runtime does not count: the program's code and data.
const programMemory = 40 << 20

// memoryPlan divides MEMORY_LIMIT.
type memoryPlan struct {
	pdfs pdfworker.Config
	// heap is the Go runtime's share while no worker is busy.
	heap int64
	// room is the part of heap that requests and busy workers reserve. The rest is slack for the collector and the connections.
	room int64
	// slowShare leaves room for the largest kind of worker.
	slowShare int64
}

func planMemory(limit int64) memoryPlan {
	each := min(pdfworker.DefaultWorkerMemory, limit/2)
	count := min(int64(runtime.GOMAXPROCS(0)), limit/2/each)
	heap := limit - programMemory - count*pdfworker.IdleMemory
	room, largestWorker := heap-heap/8, each-pdfworker.IdleMemory
	return memoryPlan{
		pdfs:      pdfworker.Config{Workers: int(count), WorkerMemory: each},
		heap:      heap,
		room:      room,
		slowShare: min(room/2, room-room/8-largestWorker),
	}
}

// pdfWorkers reserve what they take beyond what they keep when idle.
func (p memoryPlan) pdfWorkers() *memory.Workers {
	return &memory.Workers{Count: p.pdfs.Workers, Memory: p.pdfs.WorkerMemory - pdfworker.IdleMemory}
}

// heapShare is what the workers that are busy leave to the Go heap.
type heapShare struct {
	mu    sync.Mutex
	bytes int64
	limit func(int64)
}

func (h *heapShare) add(bytes int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.bytes += bytes; h.limit != nil {
		h.limit(h.bytes)
	}
}

// withWorker runs one job of another process, once one of its kind is free and has room.
// Neither the caller nor the job may hold another step meanwhile.
func (s *Service) withWorker(ctx context.Context, kind *memory.Workers, job func() error) error {
	step, err := memory.From(ctx).BeginWorker(ctx, kind)
	if err != nil {
		return err
	}
	defer step.End(0)
	s.heap.add(-kind.Memory)
	defer s.heap.add(kind.Memory)
	return job()
}

func (s *Service) readPDF(ctx context.Context, data []byte) (doc *document.Document, err error) {
	err = s.withWorker(ctx, s.pdfWorkers, func() (err error) {
		doc, err = s.pdfs.Read(ctx, data)
		return err
	})
	return doc, err
}
