package deepdiff

import (
	"context"

	"chirograph/api"
)

// The work that one comparison may take, in steps of about one value each. A walk without pairing
// takes under one step a byte, so only pairing among many near-equal elements reaches the limit.
const (
	baseSteps    = 30_000_000
	stepsPerByte = 20
	// checkEvery is the number of steps between looks at the context.
	checkEvery = 1 << 14
	// bytesPerStep is how much text can be hashed or compared for the cost of a step.
	bytesPerStep = 64
)

// meter bounds a comparison's work and memory. Once err is set, its methods return false and the
// comparison unwinds.
type meter struct {
	ctx context.Context
	err error

	// steps may be spent before the next check, and budget after it.
	steps, budget int64

	// room is the memory that is granted and not in use.
	room    int64
	reserve func(bytes int64) error
}

// start begins a comparison of that many bytes of input.
func (m *meter) start(ctx context.Context, size int) {
	m.ctx, m.err = ctx, ctx.Err()
	m.steps, m.budget = 0, baseSteps+stepsPerByte*int64(size)
}

func (m *meter) spend(steps int) bool {
	m.steps -= int64(steps)
	return m.steps >= 0 || m.check()
}

func (m *meter) check() bool {
	if m.err != nil {
		return false
	}
	if m.budget += m.steps - checkEvery; m.budget < 0 {
		return m.fail(api.Errorf(api.LimitExceeded, "Pairing these arrays exactly is over the limit of work, so there is no verdict. "+
			"Give them a key, or narrow the tolerances and patterns that make their elements look alike."))
	}
	m.steps = checkEvery
	return m.fail(m.ctx.Err())
}

// fail records err, if it is the first, and reports whether all is still well.
func (m *meter) fail(err error) bool {
	if err != nil && m.err == nil {
		m.err, m.steps = err, -1
	}
	return m.err == nil
}

// hold accounts for memory before it is allocated.
func (m *meter) hold(bytes int) bool {
	const smallestGrant = 1 << 20
	if m.room -= int64(bytes); m.room < 0 && m.reserve != nil && m.err == nil {
		more := max(-m.room, smallestGrant)
		m.room += more
		m.fail(m.reserve(more))
	}
	return m.err == nil
}

// holdScope accounts for a new scope. Under many selectors one takes long to make, so it looks at the context too.
func (m *meter) holdScope(bytes int) {
	m.hold(bytes)
	m.fail(m.ctx.Err())
}

func (m *meter) release(bytes int) { m.room += int64(bytes) }

// grow returns buffer with room for n more bytes, or false.
func (m *meter) grow(buffer []byte, n int) ([]byte, bool) {
	if cap(buffer)-len(buffer) >= n {
		return buffer, true
	}
	size := max(len(buffer)+n, min(2*cap(buffer), maxReplyBytes), 512)
	if !m.hold(size) {
		return buffer, false
	}
	m.release(cap(buffer))
	return append(make([]byte, 0, size), buffer...), true
}
