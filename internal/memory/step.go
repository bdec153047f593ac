package memory

import "context"

// Estimate is the memory that a step needs on ordinary input of its size, and on the worst.
type Estimate struct{ Usual, Worst int64 }

// Plus adds two estimates.
func (e Estimate) Plus(other Estimate) Estimate {
	return Estimate{e.Usual + other.Usual, e.Worst + other.Worst}
}

// Workers is one kind of process that does steps outside the heap. It belongs to one Budget.
type Workers struct {
	// Count is how many may be at work at once, and Memory what each then takes.
	Count  int
	Memory int64

	busy int
}

// Step is the room for one piece of work. Whoever holds it must not ask for more room until End.
type Step struct{ claim *claim }

// Begin waits for room for a step's worst case. Where that could never be had, it takes all that a
// request may, so that the step runs without other large ones beside it. It fails as Grow does.
func (l *Lease) Begin(ctx context.Context, estimate Estimate) (Step, error) {
	return l.begin(ctx, claim{estimate: estimate})
}

// BeginWorker waits until one of the workers is free and has room.
func (l *Lease) BeginWorker(ctx context.Context, workers *Workers) (Step, error) {
	return l.begin(ctx, claim{estimate: Estimate{workers.Memory, workers.Memory}, workers: workers})
}

func (l *Lease) begin(ctx context.Context, c claim) (Step, error) {
	c.lease, c.isStep = l, true
	if l == nil {
		return Step{}, nil
	}
	err := l.await(ctx, &c)
	return Step{&c}, err
}

// Size returns how many bytes the step was given.
func (s Step) Size() int64 {
	if s.claim == nil {
		return 0
	}
	return s.claim.granted
}

// End gives the room back, and charges the lease for what the step has made. It must be called once.
func (s Step) End(made int64) {
	c := s.claim
	if c == nil {
		return
	}
	l, b := c.lease, c.lease.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	if l.working -= c.granted; c.workers != nil {
		c.workers.busy--
	} else {
		b.garbage.returned += max(c.granted-made, 0)
	}
	l.held += made
	b.used += made - c.granted
	b.serve()
}
