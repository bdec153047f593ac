package memory

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"chirograph/api"
)

const (
	mib      = 1 << 20
	patience = 15 * time.Second
)

func newBudget(size int64) *Budget {
	return NewBudget(Limits{Total: size * mib, SlowShare: size * mib / 2, Patience: patience})
}

// holding returns a lease that holds so many MiB.
func holding(t *testing.T, b *Budget, size int64) *Lease {
	t.Helper()
	_, l := b.Lease(t.Context())
	if err := l.Grow(t.Context(), size*mib); err != nil {
		t.Fatalf("reserving %d MiB: %v", size, err)
	}
	return l
}

// growing starts to grow a lease, and returns once that has ended or is waiting.
func growing(ctx context.Context, l *Lease, size int64) <-chan error {
	result := make(chan error, 1)
	go func() { result <- l.Grow(ctx, size*mib) }()
	synctest.Wait()
	return result
}

func codeOf(err error) api.Code {
	if failure, ok := errors.AsType[*api.Error](err); ok {
		return failure.Code
	}
	return ""
}

func TestWaitsForRoomAndThenIsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget(160)
		first := holding(t, b, 100)
		second := growing(t.Context(), holding(t, b, 0), 100)
		if len(second) > 0 {
			t.Fatalf("did not wait: %v", <-second)
		}
		first.Release()
		if err := <-second; err != nil {
			t.Fatalf("once there was room: %v", err)
		}

		started := time.Now()
		err := <-growing(t.Context(), holding(t, b, 0), 100)
		if waited := time.Since(started); !errors.Is(err, ErrBusy) || waited < patience || waited > patience+time.Second {
			t.Errorf("got %v after %v", err, waited)
		}
	})
}

// Sixteen requests that each read one file, have a worker read another, and compare.
func TestABurstOfStepsIsServedWithoutAPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const requests, job = 16, 100 * time.Millisecond
		b, workers := newBudget(160), &Workers{Count: 2, Memory: 40 * mib}
		var running atomic.Int64
		work := func(step Step, err error) {
			if err != nil {
				t.Error(err)
				return
			}
			if step.claim.workers != nil {
				if running.Add(1) > 2 {
					t.Error("a third worker ran")
				}
				time.Sleep(job)
				running.Add(-1)
			}
			time.Sleep(time.Millisecond)
			step.End(mib)
		}
		started := time.Now()
		var all sync.WaitGroup
		for range requests {
			l := holding(t, b, 1)
			all.Go(func() {
				defer l.Release()
				var sides sync.WaitGroup
				sides.Go(func() { work(l.Begin(t.Context(), Estimate{mib, 30 * mib})) })
				work(l.BeginWorker(t.Context(), workers))
				sides.Wait()
				work(l.Begin(t.Context(), Estimate{mib, 20 * mib}))
			})
		}
		all.Wait()
		if took := time.Since(started); took > requests/2*job*5/4 || b.Used() != 0 {
			t.Errorf("took %v, and left %d bytes", took, b.Used())
		}
	})
}

// What the first requests make of their first files would, with the bodies of the rest, leave no room for the worker that reads their second.
func TestABurstDoesNotCrowdOutItsOwnWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, workers := newBudget(160), &Workers{Count: 1, Memory: 80 * mib}
		work := func(step Step, err error, takes time.Duration) {
			if err != nil {
				t.Error(err)
				return
			}
			time.Sleep(takes)
			step.End(3 * mib)
		}
		var all sync.WaitGroup
		for range 40 {
			l := holding(t, b, 1)
			all.Go(func() {
				defer l.Release()
				var sides sync.WaitGroup
				sides.Go(func() {
					step, err := l.Begin(t.Context(), Estimate{mib, 18 * mib})
					work(step, err, time.Millisecond)
				})
				step, err := l.BeginWorker(t.Context(), workers)
				work(step, err, 100*time.Millisecond)
				sides.Wait()
			})
			time.Sleep(2 * time.Millisecond)
		}
		all.Wait()
	})
}

func TestWaitingForAWorkerHoldsNothingUpAndNeverRunsOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, workers := newBudget(160), &Workers{Count: 1, Memory: 40 * mib}
		first, _ := holding(t, b, 0).BeginWorker(t.Context(), workers)
		second, l := make(chan error), holding(t, b, 0)
		go func() {
			_, err := l.BeginWorker(t.Context(), workers)
			second <- err
		}()
		time.Sleep(2 * patience)
		holding(t, b, 110)
		first.End(0)
		if err := <-second; err != nil {
			t.Error(err)
		}
	})
}

func TestAStepTakesItsWorstCaseOrAllThatItMay(t *testing.T) {
	b := newBudget(160)
	l := holding(t, b, 10)
	for worst, want := range map[int64]int64{50: 50, 1000: 130} {
		step, err := l.Begin(t.Context(), Estimate{mib, worst * mib})
		if step.End(0); err != nil || step.Size() != want*mib {
			t.Errorf("for %d MiB, got %d; error %v", worst, step.Size()/mib, err)
		}
	}
}

func TestWhatCanNeverFitIsNotBusy(t *testing.T) {
	err := holding(t, newBudget(160), 0).Grow(t.Context(), 151*mib)
	if codeOf(err) != api.LimitExceeded || !strings.Contains(err.Error(), "MEMORY_LIMIT") {
		t.Errorf("got %v", err)
	}
}

func TestSmallRequestsPassAQueueOfLargeOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget(160)
		holding(t, b, 150)
		large := growing(t.Context(), holding(t, b, 0), 5)
		holding(t, b, 4)
		if err := <-large; !errors.Is(err, ErrBusy) {
			t.Errorf("a large request got into the room kept for small ones: %v", err)
		}
	})
}

func TestLargeRequestsGoInOrderOfArrival(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget(160)
		first := holding(t, b, 100)
		second := growing(t.Context(), holding(t, b, 0), 100)
		third := growing(t.Context(), holding(t, b, 0), 20)
		if len(third) > 0 {
			t.Fatal("the third went ahead of the second")
		}
		first.Release()
		if err := errors.Join(<-second, <-third); err != nil {
			t.Error(err)
		}
	})
}

func TestOfThoseWhoBlockTheFirstTheLargestGivesWayAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget(160)
		first, large, modest := holding(t, b, 60), holding(t, b, 70), holding(t, b, 10)
		modestGrows, largeGrows := growing(t.Context(), modest, 20), growing(t.Context(), large, 50)
		firstGrows := growing(t.Context(), first, 50)
		if len(largeGrows) == 0 || !errors.Is(<-largeGrows, ErrBusy) {
			t.Fatal("the largest was not refused")
		}
		large.Release()
		if err := errors.Join(<-firstGrows, <-modestGrows); err != nil {
			t.Error(err)
		}
	})
}

type abortFunc func()

func (f abortFunc) Abort() { f() }

func TestSlowClientsKeepAtMostHalfWhileOthersWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget(160)
		aborted := make(chan *Lease, 3)
		var slow []*Lease
		for range 3 {
			l := holding(t, b, 50)
			l.BeginTransfer(abortFunc(func() { aborted <- l }))
			slow = append(slow, l)
		}
		time.Sleep(time.Minute)
		if len(aborted) > 0 {
			t.Fatal("a slow client was ended though nobody was waiting")
		}
		waiter := growing(t.Context(), holding(t, b, 0), 60)
		for range 2 {
			l := <-aborted
			if err := l.EndTransfer(); l == slow[0] || !errors.Is(err, ErrBusy) {
				t.Errorf("is the oldest: %t; got %v", l == slow[0], err)
			}
			l.Release()
		}
		if err := errors.Join(<-waiter, slow[0].EndTransfer()); err != nil {
			t.Error(err)
		}
	})
}

func TestWaitingEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget(160)
		holding(t, b, 150)
		ctx, cancel := context.WithCancel(t.Context())
		waiter := growing(ctx, holding(t, b, 0), 50)
		cancel()
		if err := <-waiter; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAnUploadIsChargedAsItArrives(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const size = 50 * mib
		b := newBudget(160)
		ctx, l := b.Lease(t.Context())
		body, client := io.Pipe()
		var got []byte
		go func() { got, _ = ReadUpload(ctx, body, size, 64*mib) }()
		for sent := int64(0); sent < size; sent += mib {
			if synctest.Wait(); b.Used() > min(4*sent, size+1)+mib {
				t.Fatalf("%d MiB are reserved after %d", b.Used()/mib, sent/mib)
			}
			_, _ = client.Write(make([]byte, mib))
		}
		client.Close()
		if synctest.Wait(); len(got) != size {
			t.Errorf("read %d bytes", len(got))
		}
		l.Release()
	})
}

func TestNeverOverTheTotalAndNothingLeaks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget(160)
		var group sync.WaitGroup
		for seed := range uint64(60) {
			group.Go(func() {
				random := rand.New(rand.NewPCG(seed, 0))
				time.Sleep(time.Duration(random.IntN(1000)) * time.Millisecond)
				_, l := b.Lease(t.Context())
				defer l.Release()
				for i := 0; i < 4 && l.Grow(t.Context(), random.Int64N(30*mib)) == nil; i++ {
					if used := b.Used(); used > 160*mib {
						t.Errorf("%d bytes are reserved", used)
					}
					time.Sleep(time.Duration(random.IntN(100)) * time.Millisecond)
					l.Shrink(random.Int64N(10 * mib))
				}
			})
		}
		group.Wait()
		if b.Used() != 0 || b.oldest != nil || b.newest != nil || b.queued != 0 {
			t.Errorf("left over: %d bytes, %d waiting", b.Used(), b.queued)
		}
	})
}

func TestReadAll(t *testing.T) {
	const limit = 5 * mib
	b := newBudget(160)
	for _, size := range []int64{0, 1, 4095, 4096, 4097, 2 * mib, limit, limit + 1} {
		data := bytes.Repeat([]byte("0123456"), int(size))[:size]
		for _, expected := range []int64{size, -1, size / 2} {
			ctx, l := b.Lease(t.Context())
			got, err := ReadAll(ctx, iotest.DataErrReader(bytes.NewReader(data)), expected, limit)
			switch {
			case size > limit && codeOf(err) != api.LimitExceeded:
				t.Errorf("%d bytes, expecting %d: got %v", size, expected, err)
			case size <= limit && (err != nil || !bytes.Equal(got, data) || b.Used() < int64(cap(got))):
				t.Errorf("%d bytes, expecting %d: read %d, reserved %d, error %v", size, expected, len(got), b.Used(), err)
			}
			l.Release()
		}
	}
}

func TestBufferStopsAtTheBudget(t *testing.T) {
	ctx, l := newBudget(16).Lease(t.Context())
	defer l.Release()
	buffer, chunk := NewBuffer(ctx), bytes.Repeat([]byte("x"), mib)
	var err error
	for i := 0; i < 16 && err == nil; i++ {
		_, err = buffer.Write(chunk)
	}
	if written := buffer.Bytes(); codeOf(err) != api.LimitExceeded || bytes.Count(written, chunk) < 4 {
		t.Errorf("wrote %d bytes; error %v", len(written), err)
	}
}
