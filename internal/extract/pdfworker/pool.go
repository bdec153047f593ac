// Package pdfworker reads, draws and marks PDF files in other processes, which can be killed.
//
// A hostile file can make a PDF parser loop, overflow its stack or exhaust memory, and a
// goroutine can be stopped for none of these. The workers are this same program, so main must
// call ServeIfWorker before anything else.
package pdfworker

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"

	"chirograph/api"
	"chirograph/internal/document"
)

const (
	// DefaultWorkerMemory is enough for a file of 5,000 pages.
	DefaultWorkerMemory = 256 << 20
	// IdleMemory is the most that a worker keeps between files.
	IdleMemory = 48 << 20
)

// Config sizes a Pool, which takes at most Workers times WorkerMemory. A zero field has its default.
type Config struct {
	// Workers is how many files are read at once: by default, one for each core.
	Workers int
	// WorkerMemory is the bytes that one worker may use, its copy of the file included.
	WorkerMemory int64
}

// Pool starts workers as they are needed and keeps them warm. It is safe for concurrent use.
type Pool struct {
	workerMemory int64
	turns        chan struct{}
	// lifetime ends with Close, and kills every worker.
	lifetime context.Context
	end      context.CancelFunc
	running  sync.WaitGroup

	mu   sync.Mutex
	idle []*process
}

var errClosed = api.Errorf(api.Busy, "the server is shutting down; try again")

// NewPool returns a pool with no worker running yet.
func NewPool(config Config) *Pool {
	lifetime, end := context.WithCancel(context.Background())
	return &Pool{
		workerMemory: cmp.Or(config.WorkerMemory, DefaultWorkerMemory),
		turns:        make(chan struct{}, cmp.Or(config.Workers, runtime.GOMAXPROCS(0))),
		lifetime:     lifetime,
		end:          end,
	}
}

// Read waits for a free worker and has it read a PDF file. If ctx ends first, the worker is
// killed and the error is ctx's; any other error is an *api.Error.
func (p *Pool) Read(ctx context.Context, data []byte) (*document.Document, error) {
	answer, err := p.ask(ctx, request{data: data})
	return answer.Document, err
}

func (p *Pool) ask(ctx context.Context, r request) (reply, error) {
	if int64(len(r.order)+len(r.data)) > p.workerMemory {
		return reply{}, errOutOfMemory(p.workerMemory)
	}
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return reply{}, ctx.Err()
	}
	for ctx.Err() == nil {
		worker, warm, err := p.take()
		if err != nil {
			return reply{}, err
		}
		answer, err := worker.ask(ctx, r)
		switch {
		case err == nil:
			p.put(worker)
			return answer, answer.err()
		case p.lifetime.Err() != nil:
			return reply{}, errClosed
		case ctx.Err() != nil, warm && errors.Is(err, errNotListening):
			// A worker that died while idle is no fault of this file.
		default:
			return reply{}, err
		}
	}
	return reply{}, ctx.Err()
}

// Close kills every worker and waits for them to end. Reads in flight fail.
func (p *Pool) Close() {
	p.mu.Lock()
	p.end()
	p.idle = nil
	p.mu.Unlock()
	p.running.Wait()
}

// take returns the worker that was used last, whose caches are warmest, or else a new one.
func (p *Pool) take() (worker *process, warm bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.lifetime.Err() != nil {
		return nil, false, errClosed
	}
	if last := len(p.idle) - 1; last >= 0 {
		worker, p.idle = p.idle[last], p.idle[:last]
		return worker, true, nil
	}
	if worker, err = start(p.lifetime, p.workerMemory); err != nil {
		return nil, false, api.Errorf(api.InternalError, "cannot start a PDF worker: %v", err)
	}
	p.running.Go(worker.reap)
	return worker, false, nil
}

func (p *Pool) put(worker *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, worker)
}
