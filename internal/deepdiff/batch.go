package deepdiff

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"runtime"
	"sync"

	"chirograph/api"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/summary"
	"chirograph/internal/deepdiff/tape"
)

// BatchConfig says how to run a batch.
type BatchConfig struct {
	// Options is JSON, or nil. Its rules come after those of the batch's own options line, and so win.
	Options []byte
	// MaxLineBytes makes a longer line invalid. With 0, it is 64 MiB.
	MaxLineBytes int
	// Reserve is asked for memory beyond BatchMemory, which long lines and very many paths need.
	// Calls do not overlap, and an error ends the batch. The caller releases all that it granted
	// once Batch returns. If nil, all is granted.
	Reserve func(bytes int64) error
	// Mismatches, if set, receives the batch's options line and each line that differs, in their order.
	Mismatches io.Writer
}

// BatchMemory is how many bytes a batch of any length may use before it calls Reserve.
const BatchMemory = 32 << 20

const (
	defaultMaxLineBytes = 64 << 20
	// maxPendingBytes is how much input may wait for its results before reading pauses.
	maxPendingBytes = 16 << 20
)

// Batch summarises the pairs in an NDJSON stream, on all cores. It reads only from the calling
// goroutine, and the summary does not depend on scheduling.
func Batch(ctx context.Context, r io.Reader, config BatchConfig) (*api.BatchSummary, error) {
	given, err := readOptions(ctx, config.Options)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	b := &batch{ctx: ctx, cancel: cancel, set: given, mismatches: config.Mismatches, account: account{granted: BatchMemory, reserve: config.Reserve}}
	defer b.stop()
	if err := b.run(newSplitter(r, cmp.Or(config.MaxLineBytes, defaultMaxLineBytes), &b.account)); err != nil {
		return nil, err
	}
	coverage := b.set.NewCoverage(nil)
	for _, c := range b.coverages {
		coverage.Merge(c)
	}
	b.summary.Warn(coverage.Warnings())
	return b.summary.Result(b.set.Options, judge(ctx)), nil
}

// judge lets a summary try a rule before it suggests it. What cannot be tried counts as excused.
func judge(ctx context.Context) summary.Judge {
	return func(rule api.OutputRule) func(old, changed []byte) bool {
		text, _ := json.Marshal(api.OutputOptions{Rules: []api.OutputRule{rule}})
		set, err := readOptions(ctx, text)
		var d differ
		return func(old, changed []byte) bool {
			d.start(ctx, len(old)+len(changed))
			return err != nil || d.equal(d.read(0, "", old, maxDepth), d.read(1, "", changed, maxDepth), set.Root(d.holdScope)) || d.err != nil
		}
	}
}

func readOptions(ctx context.Context, text []byte) (*rules.Set, error) {
	var (
		d       differ
		options tape.Value
	)
	if d.start(ctx, len(text)); text != nil {
		options = d.read(0, "The options text", text, maxDepth)
	}
	if d.err != nil {
		return nil, d.err
	}
	return rules.Read(options)
}

// batch hands chunks of lines to workers, and adds up their results in the order of the input.
type batch struct {
	ctx     context.Context
	cancel  context.CancelFunc
	set     *rules.Set
	account account

	// work is nil until the first line has been looked at for options.
	work    chan *chunk
	workers sync.WaitGroup
	// coverages are the workers' own, to be read once all chunks are done.
	coverages  []*rules.Coverage
	mismatches io.Writer

	pending      []*chunk
	pendingBytes int
	spare        []*chunk

	summary      summary.Summary
	summaryBytes int
}

func (b *batch) run(lines *splitter) error {
	for {
		c := b.nextChunk()
		more, err := lines.fill(c)
		if err == nil {
			err = b.submit(c)
		}
		for err == nil && len(b.pending) > 0 && (!more || len(b.pending) == cap(b.work) || b.pendingBytes > maxPendingBytes) {
			err = b.collect()
		}
		if err = cmp.Or(err, b.ctx.Err()); err != nil || !more {
			return err
		}
	}
}

func (b *batch) nextChunk() *chunk {
	if len(b.spare) == 0 {
		return &chunk{done: make(chan error, 1)}
	}
	c := b.spare[len(b.spare)-1]
	b.spare = b.spare[:len(b.spare)-1]
	return c
}

func (b *batch) submit(c *chunk) error {
	if b.work == nil {
		if c.blank() {
			b.recycle(c)
			return nil
		}
		if err := b.takeOptionsLine(c); err != nil {
			return err
		}
		b.startWorkers()
	}
	b.pending, b.pendingBytes = append(b.pending, c), b.pendingBytes+cap(c.text)
	b.work <- c
	return nil
}

// takeOptionsLine applies the chunk's first line, and blanks it, if it has options and no outputs.
func (b *batch) takeOptionsLine(c *chunk) error {
	for _, text := range c.lines() {
		w := newWorker(b.ctx, b.set, &b.account)
		defer w.settle()
		line, err := w.envelope(text)
		if err != nil || !line.onlyOptions() {
			return nil //nolint:nilerr // a worker will count the line as invalid
		}
		own, err := rules.Read(line.options)
		if err != nil {
			return err
		}
		b.set = own.Then(b.set)
		b.summary.Warn(w.warningsFor(line))
		if err := b.keep(text); err != nil {
			return err
		}
		for i := range text {
			text[i] = ' '
		}
		break
	}
	return nil
}

func (b *batch) startWorkers() {
	// With several chunks each, workers keep busy while the results of a slow one are awaited.
	const chunksPerWorker = 4
	count := runtime.GOMAXPROCS(0)
	b.work = make(chan *chunk, count*chunksPerWorker)
	for range count {
		w := newWorker(b.ctx, b.set, &b.account)
		b.coverages = append(b.coverages, w.coverage)
		b.workers.Go(func() {
			for c := range b.work {
				c.done <- w.compareAll(c)
			}
		})
	}
}

// collect waits for the oldest chunk, and adds up its results.
func (b *batch) collect() error {
	c := b.pending[0]
	b.pending, b.pendingBytes = b.pending[1:], b.pendingBytes-cap(c.text)
	if err := <-c.done; err != nil {
		return err
	}
	for i := range c.results {
		line := &c.results[i]
		if b.summary.Add(line); line.Differs() {
			if err := b.keep(line.Text); err != nil {
				return err
			}
		}
	}
	b.recycle(c)
	grown := b.summary.Bytes() - b.summaryBytes
	b.summaryBytes += grown
	return b.account.take(int64(grown))
}

// keep writes a line to the mismatches.
func (b *batch) keep(line []byte) error {
	if b.mismatches == nil {
		return nil
	}
	_, err := b.mismatches.Write(append(line[:len(line):len(line)], '\n'))
	return err
}

func (b *batch) recycle(c *chunk) {
	b.account.give(c.reset())
	b.spare = append(b.spare, c)
}

func (b *batch) stop() {
	b.cancel()
	if b.work != nil {
		close(b.work)
	}
	b.workers.Wait()
}

// account shares a batch's memory among its goroutines.
type account struct {
	mu            sync.Mutex
	used, granted int64
	reserve       func(bytes int64) error
	// err is the first refusal, which ends the batch.
	err error
}

func (a *account) take(bytes int64) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.used += bytes; a.used > a.granted && a.reserve != nil && a.err == nil {
		a.err, a.granted = a.reserve(a.used-a.granted), a.used
	}
	return a.err
}

func (a *account) give(bytes int64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.used -= bytes
}

func (a *account) refusal() error { return a.take(0) }
