package pdfworker

import (
	"os"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// Allowances are in processor time, which a busy machine does not use up. The reader reports steps:
// a page, or a like amount of parsing, unpacking or drawing, which take about a millisecond each.
const (
	// The longest wait for the next step, or for the end. It grows with the file, which may be
	// rewritten whole first, and with the steps taken, since pages are laid out together last.
	stallAllowance        = 1200 * time.Millisecond
	stallAllowancePerMiB  = 150 * time.Millisecond
	stallAllowancePerStep = 2 * time.Millisecond
	// The whole file has that much and these besides, so that many slow steps cannot add up.
	allowancePerStep = 15 * time.Millisecond
	allowancePerMiB  = time.Second

	watchInterval = 5 * time.Millisecond
)

// budget judges the processor time spent on one file.
type budget struct {
	fileSize int
	// perPage is what a task may spend on each step beyond what reading does.
	perPage time.Duration
	steps   int64
	// lastStepAt is what had been spent when steps last rose.
	lastStepAt time.Duration
}

// check returns the exit code that the work so far has earned, or 0 if it may go on.
func (b *budget) check(spent time.Duration, steps int64) int {
	if steps > b.steps {
		b.steps, b.lastStepAt = steps, spent
	}
	stall := stallAllowance + b.perPage + b.forSize(stallAllowancePerMiB) + stallAllowancePerStep*time.Duration(steps)
	switch {
	case spent-b.lastStepAt > stall:
		return exitStalled
	case spent > stall+b.forSize(allowancePerMiB)+(allowancePerStep+b.perPage)*time.Duration(steps):
		return exitOverworked
	default:
		return 0
	}
}

func (b *budget) forSize(perMiB time.Duration) time.Duration {
	return perMiB * time.Duration(b.fileSize) >> 20
}

// watchdog ends the worker when a file loops or swells.
type watchdog struct {
	steps, memory atomic.Int64
	allowed       budget
	stopped       chan struct{}
}

func startWatchdog(memory int64, allowed budget) *watchdog {
	w := &watchdog{allowed: allowed, stopped: make(chan struct{})}
	w.memory.Store(memory)
	began := processorTime()
	go w.watch(exitOutOfMemory, func() int { return allowed.check(processorTime()-began, w.steps.Load()) })
	return w
}

// startMemoryWatchdog starts one that does not mind the time.
func startMemoryWatchdog(memory int64, exitCode int) *watchdog {
	w := &watchdog{stopped: make(chan struct{})}
	w.memory.Store(memory)
	go w.watch(exitCode, func() int { return 0 })
	return w
}

func (w *watchdog) pageRead() { w.steps.Add(1) }

func (w *watchdog) stop() { w.stopped <- struct{}{} }

func (w *watchdog) watch(exitIfSwollen int, checkTime func() (exitCode int)) {
	ticks := time.Tick(watchInterval)
	for {
		select {
		case <-w.stopped:
			return
		case <-ticks:
		}
		if memoryInUse() > w.memory.Load() {
			os.Exit(exitIfSwollen)
		}
		if code := checkTime(); code != 0 {
			os.Exit(code)
		}
	}
}

// memoryInUse is what the Go runtime has taken from the system and not given back.
func memoryInUse() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}
