package memory

import (
	"context"
	"errors"
	"io"
	"math/bits"
	"sync"

	"chirograph/api"
)

// Buffers from 4 KiB to 2 MiB are pooled by powers of two. Beyond that, clearing a new one
// costs little beside the work on its contents, and an idle one would hold too much.
const (
	smallestPooledBits = 12
	largestPooledBits  = 21
)

var pools [largestPooledBits + 1]sync.Pool

// ReadAll reads r to its end, reserving the memory from ctx's lease before it allocates.
// size is how much to expect, or -1. More than limit bytes give LIMIT_EXCEEDED.
// The result is valid until the lease is released.
func ReadAll(ctx context.Context, r io.Reader, size, limit int64) ([]byte, error) {
	// The spare byte lets the read that finds the end go into the same buffer.
	return readAll(ctx, r, max(size, 0)+1, size, limit)
}

// ReadUpload is ReadAll for what comes at a client's pace. Whatever size the client announces,
// the buffer takes at most 1 MiB at first, and then four times what has arrived.
func ReadUpload(ctx context.Context, r io.Reader, size, limit int64) ([]byte, error) {
	first := max(size, 0) + 1
	for first > 1<<20 {
		first = (first + 3) / 4
	}
	if lease := From(ctx); lease != nil && size > smallRequest {
		lease.announce(size)
	}
	return readAll(ctx, r, first, size, limit)
}

func readAll(ctx context.Context, r io.Reader, first, size, limit int64) ([]byte, error) {
	if size > limit {
		return nil, TooLarge(limit)
	}
	lease := From(ctx)
	buffer, err := lease.buffer(ctx, first)
	for err == nil {
		var n int
		n, err = r.Read(buffer[len(buffer):cap(buffer)])
		buffer = buffer[:len(buffer)+n]
		switch {
		case int64(len(buffer)) > limit:
			return nil, TooLarge(limit)
		case errors.Is(err, io.EOF):
			return buffer, nil
		case err == nil && len(buffer) == cap(buffer):
			most := limit
			if int64(len(buffer)) <= size {
				most = size
			}
			buffer, err = lease.enlarge(ctx, buffer, min(4*int64(len(buffer)), most+1))
		}
	}
	return nil, err
}

// TooLarge is the error for an input beyond MAX_BODY_BYTES.
func TooLarge(limit int64) error {
	return api.Errorf(api.LimitExceeded, "The input is larger than the limit of %d bytes. Send less at once, or raise MAX_BODY_BYTES.", limit)
}

// Buffer collects what is written to it, reserving the memory from a context's lease.
type Buffer struct {
	ctx   context.Context
	bytes []byte
}

// NewBuffer returns an empty buffer.
func NewBuffer(ctx context.Context) *Buffer { return &Buffer{ctx: ctx} }

// Bytes returns what was written. It is valid until the lease is released.
func (b *Buffer) Bytes() []byte { return b.bytes }

func (b *Buffer) Write(p []byte) (int, error) {
	if size := len(b.bytes) + len(p); size > cap(b.bytes) {
		larger, err := From(b.ctx).enlarge(b.ctx, b.bytes, int64(max(size, 2*cap(b.bytes))))
		if err != nil {
			return 0, err
		}
		b.bytes = larger
	}
	b.bytes = append(b.bytes, p...)
	return len(p), nil
}

func (l *Lease) enlarge(ctx context.Context, full []byte, size int64) ([]byte, error) {
	larger, err := l.buffer(ctx, size)
	if err != nil {
		return nil, err
	}
	larger = append(larger, full...)
	if cap(full) > 1<<largestPooledBits {
		l.Shrink(int64(cap(full)))
	}
	return larger, nil
}

// buffer reserves and returns an empty buffer of at least the given capacity.
func (l *Lease) buffer(ctx context.Context, size int64) ([]byte, error) {
	class := max(bits.Len64(uint64(size-1)), smallestPooledBits)
	if l == nil || class > largestPooledBits {
		if err := l.Grow(ctx, size); err != nil {
			return nil, err
		}
		return make([]byte, 0, size), nil
	}
	if err := l.Grow(ctx, 1<<class); err != nil {
		return nil, err
	}
	pooled, _ := pools[class].Get().(*pooledBuffer)
	if pooled == nil {
		pooled = &pooledBuffer{bytes: make([]byte, 0, 1<<class), class: class}
	}
	pooled.next, l.buffers = l.buffers, pooled
	return pooled.bytes, nil
}

type pooledBuffer struct {
	bytes []byte
	class int
	next  *pooledBuffer
}

func (l *Lease) recycleBuffers() {
	for l.buffers != nil {
		pooled := l.buffers
		l.buffers, pooled.next = pooled.next, nil
		pools[pooled.class].Put(pooled)
	}
}
