package service

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"time"

	"chirograph/api"
	"chirograph/internal/deepdiff"
	"chirograph/internal/memory"
)

// Outputs holds the JSON texts of one comparison. Control and Options may be nil.
type Outputs = deepdiff.Input

// CompareOutputsBody compares the outputs in a request body, and returns an api.OutputsReport as JSON.
func (s *Service) CompareOutputsBody(ctx context.Context, body []byte) ([]byte, error) {
	return s.compareOutputs(ctx, len(body), func(ctx context.Context, limits deepdiff.Limits) (deepdiff.Result, error) {
		return deepdiff.CompareBody(ctx, body, limits)
	})
}

// CompareOutputs is CompareOutputsBody for separate texts. defaultMaxDiffs holds unless the options say otherwise.
func (s *Service) CompareOutputs(ctx context.Context, outputs Outputs, defaultMaxDiffs int) ([]byte, error) {
	size := len(outputs.Old) + len(outputs.New) + len(outputs.Control) + len(outputs.Options)
	return s.compareOutputs(ctx, size, func(ctx context.Context, limits deepdiff.Limits) (deepdiff.Result, error) {
		limits.DefaultMaxDiffs = defaultMaxDiffs
		return deepdiff.Compare(ctx, outputs, limits)
	})
}

func (s *Service) compareOutputs(ctx context.Context, size int, compare func(context.Context, deepdiff.Limits) (deepdiff.Result, error)) ([]byte, error) {
	s.outputsBallast()
	ctx, cancel := s.bounded(ctx)
	defer cancel()
	reserve := reserver(ctx)
	if err := reserve(deepdiff.MemoryFactor * int64(size)); err != nil {
		return nil, err
	}
	result, err := compare(ctx, deepdiff.Limits{Reserve: reserve})
	return result.JSON, explain(ctx, err)
}

func reserver(ctx context.Context) func(int64) error {
	lease := memory.From(ctx)
	return func(bytes int64) error { return lease.Grow(ctx, bytes) }
}

// CompareBatchFile is CompareBatch on a file, which may be gzipped.
func (s *Service) CompareBatchFile(ctx context.Context, path string, options []byte) (*api.BatchSummary, error) {
	file, _, err := s.OpenOutputs(path)
	if err != nil {
		return nil, about("pairs", err)
	}
	defer file.Close()
	return s.CompareBatch(ctx, file, options)
}

// CompareBatch summarises a stream of NDJSON pairs, which may be gzipped. It may take any time,
// so long as it never goes for REQUEST_TIMEOUT without reading.
func (s *Service) CompareBatch(ctx context.Context, pairs io.Reader, options []byte) (*api.BatchSummary, error) {
	return s.SiftBatch(ctx, pairs, options, nil)
}

// SiftBatch is CompareBatch, and writes the lines that differ to mismatches unless that is nil.
func (s *Service) SiftBatch(ctx context.Context, pairs io.Reader, options []byte, mismatches io.Writer) (*api.BatchSummary, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	reserve := reserver(ctx)
	if err := reserve(deepdiff.BatchMemory); err != nil {
		return nil, err
	}
	watchdog := time.AfterFunc(s.config.RequestTimeout, func() { cancel(s.SilenceError()) })
	defer watchdog.Stop()
	source := &watchedReader{reader: pairs, progress: func() { watchdog.Reset(s.config.RequestTimeout) }}
	summary, err := deepdiff.Batch(ctx, gunzipped(source), deepdiff.BatchConfig{
		Options:      options,
		MaxLineBytes: int(s.config.MaxBodyBytes),
		Reserve:      reserve,
		Mismatches:   mismatches,
	})
	if err != nil {
		return nil, cmp.Or(source.err, explain(ctx, err))
	}
	return summary, nil
}

// SilenceError is the error for a batch that has stalled.
func (s *Service) SilenceError() error {
	return api.Errorf(api.Timeout, "The batch made no progress for %v. Keep sending, or raise REQUEST_TIMEOUT.", s.config.RequestTimeout)
}

// watchedReader reports progress, and keeps its first failure from being mistaken for bad gzip.
type watchedReader struct {
	reader   io.Reader
	progress func()
	err      error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.reader.Read(p)
	if n > 0 {
		w.progress()
	}
	if err != io.EOF {
		w.err = cmp.Or(w.err, err)
	}
	return n, err
}

// gunzipped unpacks a stream if it begins as gzip does.
func gunzipped(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	magic, err := buffered.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return &gzipReader{err: err}
	}
	if string(magic) != "\x1f\x8b" {
		return buffered
	}
	unpacker, err := gzip.NewReader(buffered)
	return &gzipReader{unpacker, err}
}

type gzipReader struct {
	unpacker *gzip.Reader
	err      error
}

func (g *gzipReader) Read(p []byte) (n int, err error) {
	if g.err == nil {
		n, g.err = g.unpacker.Read(p)
	}
	if g.err != nil && !errors.Is(g.err, io.EOF) {
		return n, api.Errorf(api.InvalidArgs, "The input is not valid gzip: %v.", g.err)
	}
	return n, g.err
}
