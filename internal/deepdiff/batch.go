package deepdiff

import (
	"context"
	"io"

	"chirograph/api"
)

// BatchConfig says how to run a batch.
type BatchConfig struct {
	// Options is JSON, or nil. A batch that also begins with an options line is refused.
	Options []byte
	// MaxLineBytes makes a longer line invalid. With 0, it is 64 MiB.
	MaxLineBytes int
	// Reserve is asked for memory beyond BatchMemory, which only very long lines need. Calls do
	// not overlap, and an error ends the batch. The caller releases all that it granted once
	// Batch returns. If nil, all is granted.
	Reserve func(bytes int64) error
}

// BatchMemory is how many bytes a batch of any length may use before it calls Reserve.
const BatchMemory = 48 << 20

// Batch summarises the pairs in an NDJSON stream, on all cores. It reads only from the calling
// goroutine, and the summary does not depend on scheduling.
func Batch(ctx context.Context, r io.Reader, config BatchConfig) (*api.BatchSummary, error) {
	return nil, api.Errorf(api.InternalError, "outputs cannot be compared yet")
}
