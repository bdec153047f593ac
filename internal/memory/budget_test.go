package memory

import (
	"bytes"
	"context"
	"errors"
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
		b := NewBudget(160*mib, patience)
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
		if waited := time.Since(started); !errors.Is(err, ErrBusy) || waited < stalledAfter || waited > stalledAfter+time.Second {
			t.Errorf("got %v after %v", err, waited)
		}
	})
}

func TestAQueueThatMovesIsWorthALongerWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const turn = 2 * time.Second
		b := NewBudget(160*mib, patience)
		var served atomic.Int64
		var group sync.WaitGroup
		for range 20 {
			l := holding(t, b, 0)
			group.Go(func() {
				defer l.Release()
				if l.Grow(t.Context(), 100*mib) == nil {
					served.Add(1)
					time.Sleep(turn)
				}
			})
		}
		group.Wait()
		if want := int64(patience/turn) + 1; served.Load() != want {
			t.Errorf("%d were served, want %d", served.Load(), want)
		}
	})
}

func TestWhatCanNeverFitIsNotBusy(t *testing.T) {
	err := holding(t, NewBudget(160*mib, patience), 0).Grow(t.Context(), 151*mib)
	if codeOf(err) != api.LimitExceeded || !strings.Contains(err.Error(), "MEMORY_LIMIT") {
		t.Errorf("got %v", err)
	}
}

func TestSmallRequestsPassAQueueOfLargeOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := NewBudget(160*mib, patience)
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
		b := NewBudget(160*mib, patience)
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

func TestTheYoungerOfTwoThatBlockEachOtherGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := NewBudget(160*mib, patience)
		older, younger := holding(t, b, 70), holding(t, b, 70)
		started := time.Now()
		youngerGrows := growing(t.Context(), younger, 50)
		olderGrows := growing(t.Context(), older, 50)
		if err := <-youngerGrows; !errors.Is(err, ErrBusy) || time.Since(started) > slowAfter {
			t.Fatalf("the younger got %v after %v", err, time.Since(started))
		}
		younger.Release()
		if err := <-olderGrows; err != nil {
			t.Errorf("the older got %v", err)
		}
	})
}

type abortFunc func()

func (f abortFunc) Abort() { f() }

func TestSlowClientsKeepAtMostHalfWhileOthersWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := NewBudget(160*mib, patience)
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
		b := NewBudget(160*mib, patience)
		holding(t, b, 150)
		ctx, cancel := context.WithCancel(t.Context())
		waiter := growing(ctx, holding(t, b, 0), 50)
		cancel()
		if err := <-waiter; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestGrowDrawsOnWhatWasPrepaid(t *testing.T) {
	b := NewBudget(160*mib, patience)
	l := holding(t, b, 0)
	err := errors.Join(l.Prepay(t.Context(), 30*mib), l.Grow(t.Context(), 20*mib), l.Grow(t.Context(), 20*mib))
	if err != nil || b.Used() != 40*mib {
		t.Errorf("%d MiB are reserved; error %v", b.Used()/mib, err)
	}
	if err := l.Prepay(t.Context(), 1000*mib); err != nil || b.Used() != 140*mib {
		t.Errorf("a high guess reserved %d MiB; error %v", b.Used()/mib, err)
	}
}

func TestNeverOverTheTotalAndNothingLeaks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := NewBudget(160*mib, patience)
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
		if b.Used() != 0 || b.oldest != nil || b.newest != nil || b.waiting != 0 {
			t.Errorf("left over: %d bytes, %d waiting", b.Used(), b.waiting)
		}
	})
}

func TestReadAll(t *testing.T) {
	const limit = 5 * mib
	b := NewBudget(160*mib, patience)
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
	ctx, l := NewBudget(16*mib, patience).Lease(t.Context())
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
