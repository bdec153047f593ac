// Package service is what HTTP, MCP and the terminal have in common: it finds the inputs,
// holds the work to the limits on time and memory, and calls the comparers.
package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"

	"chirograph/api"
	"chirograph/internal/config"
	"chirograph/internal/extract"
	"chirograph/internal/extract/ocr"
	"chirograph/internal/extract/pdfworker"
	"chirograph/internal/memory"
	"chirograph/internal/outfile"
	"chirograph/internal/raster"
)

const forever = 100 * 365 * 24 * time.Hour

// Config sets up a Service.
type Config struct {
	config.Limits
	// Version is the program's.
	Version string
	// ReadsAnyPath lets a request name any file where there is no base folder.
	// It is for stdio, whose caller runs as the user.
	ReadsAnyPath bool
	// Stdin, if set, is read for the path "-", pipes are read like files, and nothing times out. It is for the terminal.
	Stdin io.Reader
	// LimitHeap, if set, is told how much of MemoryLimit the Go heap may use, whenever that changes.
	LimitHeap func(bytes int64)
}

// Service compares outputs and documents. It keeps nothing between requests, and is safe for concurrent use.
type Service struct {
	config     Config
	budget     *memory.Budget
	heap       heapShare
	pdfs       *pdfworker.Pool
	pdfWorkers *memory.Workers
	compilers  *memory.Workers
	// cachePlaces are for the workers, which have no environment to find them by.
	cachePlaces []string
	// tesseracts holds a kind for each number of languages, from 1.
	tesseracts [ocr.MostLanguages]*memory.Workers
	reader     extract.Reader
	errTimeout error
	inputs     outfile.Inputs
	// ballast is never touched, so it takes no real memory, but the collector counts it and runs
	// less often. Documents make much garbage beside a small live heap. Outputs make less, and
	// have a smaller one. Each is allocated on first need.
	ballast, outputsBallast func() []byte
}

// New returns a service, which must be closed.
func New(config Config) *Service {
	plan := planMemory(config.MemoryLimit)
	patience := min(15*time.Second, config.RequestTimeout/2)
	if config.Stdin != nil {
		// In the terminal nobody else is waiting, and the user can interrupt.
		config.RequestTimeout, patience = forever, forever
	}
	s := &Service{
		config:     config,
		budget:     memory.NewBudget(memory.Limits{Total: plan.room, SlowShare: plan.slowShare, Patience: patience}),
		heap:       heapShare{limit: config.LimitHeap},
		pdfs:       pdfworker.NewPool(plan.pdfs),
		pdfWorkers: plan.pdfWorkers(),
		compilers:  &memory.Workers{Count: 1, Memory: compilingMemory - pdfworker.IdleMemory},
		ballast:    sync.OnceValue(func() []byte { return make([]byte, min(32<<20, config.MemoryLimit/32)) }),
		errTimeout: api.Errorf(api.Timeout,
			"The request took longer than %v. Send less at once, or raise REQUEST_TIMEOUT.", config.RequestTimeout),
	}
	for i := range s.tesseracts {
		s.tesseracts[i] = &memory.Workers{Count: runtime.GOMAXPROCS(0), Memory: ocr.Memory(i + 1)}
	}
	s.outputsBallast = sync.OnceValue(func() []byte { return make([]byte, min(6<<20, config.MemoryLimit/128)) })
	s.cachePlaces = raster.CachePlaces()
	s.reader = extract.Reader{PDF: s.readPDF}
	s.heap.add(plan.heap)
	return s
}

// Close ends the PDF workers.
func (s *Service) Close() { s.pdfs.Close() }

// Limits returns the limits that the service was given.
func (s *Service) Limits() config.Limits { return s.config.Limits }

// Version returns the program's version.
func (s *Service) Version() string { return s.config.Version }

// Inputs returns the files that have been opened for the terminal, standard input among them.
func (s *Service) Inputs() *outfile.Inputs { return &s.inputs }

// ReservedBytes returns how much memory the requests in flight have reserved.
func (s *Service) ReservedBytes() int64 { return s.budget.Used() }

// Admit starts a request's clock and its lease on memory. Work under the returned context is
// held to REQUEST_TIMEOUT and MEMORY_LIMIT; work under any other is not.
// The caller releases the lease once the reply is sent.
func (s *Service) Admit(ctx context.Context) (context.Context, *memory.Lease) {
	return s.budget.Lease(ctx)
}

// bounded returns a context that ends when an admitted request has had its time.
func (s *Service) bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	lease := memory.From(ctx)
	if lease == nil {
		return context.WithCancel(ctx)
	}
	return context.WithDeadlineCause(ctx, lease.Started().Add(s.config.RequestTimeout), s.errTimeout)
}

// TimeoutError is the error for a request that has had its time.
func (s *Service) TimeoutError() error { return s.errTimeout }

// explain replaces a context's bare error by the reason that it ended for.
func explain(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return context.Cause(ctx)
	}
	return err
}

// Failure returns any error as a caller sees it.
func Failure(err error) *api.Error {
	if failure, ok := errors.AsType[*api.Error](err); ok {
		return failure
	}
	if errors.Is(err, context.Canceled) {
		return &api.Error{Code: api.Timeout, Message: "The request was cancelled before it was done."}
	}
	return &api.Error{Code: api.InternalError, Message: err.Error()}
}

// about says in a failure which argument it concerns.
func about(side string, err error) error { return aboutInput(api.FailedInput{Side: side}, err) }

func aboutInput(input api.FailedInput, err error) error {
	failure, ok := errors.AsType[*api.Error](err)
	if !ok || failure.Code == api.Busy || failure.Code == api.Timeout {
		return err
	}
	input.Path = cmp.Or(input.Path, failure.Input.Path)
	return &api.Error{Code: failure.Code, Message: input.Side + ": " + failure.Message, Input: input}
}

// recoverInto, deferred, turns a panic into an error. A goroutine of ours is beyond the transports' guards.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("unexpected fault: %v", cause)
	}
}
