package cli

import (
	"runtime/debug"
	"runtime/metrics"
)

// newHeapLimiter returns a function that holds the Go runtime to a number of bytes, or to GOMEMLIMIT if that is less.
func newHeapLimiter() func(int64) {
	ceiling := debug.SetMemoryLimit(-1)
	return func(limit int64) {
		debug.SetMemoryLimit(min(limit, ceiling))
		// The runtime would come down to a lower limit only by and by, and the difference is wanted now.
		if runtimeMemory() > limit {
			debug.FreeOSMemory()
		}
	}
}

func runtimeMemory() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}
