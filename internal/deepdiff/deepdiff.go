// Package deepdiff compares the JSON outputs of old and experimental code: one pair, or a stream
// of them. Every input may have a byte order mark or be in UTF-16. Errors are *api.Error, unless
// they come from the context, a reader or Limits.Reserve.
package deepdiff

import (
	"context"
	"io"

	"chirograph/api"
)

// MemoryFactor is how many bytes a comparison may use for each byte of its input, beside the
// input itself, before it calls Limits.Reserve. The reply is counted in.
const MemoryFactor = 2

// Limits bound one comparison.
type Limits struct {
	// DefaultMaxDiffs holds where the options give no maxDiffs. With 0, all diffs are listed.
	DefaultMaxDiffs int
	// Reserve is asked for memory beyond MemoryFactor, which dense input, pairing and long replies
	// need. Its error ends the comparison. The caller releases all that it granted once it is
	// done with the Result. If nil, all is granted.
	Reserve func(bytes int64) error
}

// Input holds the JSON texts of one comparison. Control and Options may be nil.
type Input struct {
	Old, New, Control, Options []byte
}

// Result is the outcome of one comparison.
type Result struct {
	Match bool
	// JSON is an api.OutputsReport. It shares no memory with the input.
	JSON []byte
}

// CompareBody compares the outputs in a request body: an object with oldOutput, newOutput and
// perhaps controlOutput and options. Other members are ignored.
func CompareBody(ctx context.Context, body []byte, limits Limits) (Result, error) {
	return Result{}, api.Errorf(api.InternalError, "outputs cannot be compared yet")
}

// Compare compares outputs that come as separate texts.
func Compare(ctx context.Context, in Input, limits Limits) (Result, error) {
	return Result{}, api.Errorf(api.InternalError, "outputs cannot be compared yet")
}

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
