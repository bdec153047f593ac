//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"chirograph/api"
)

const batchPairs = 20_000

// request makes one request of a server, and checks the answer.
type request func(context.Context, *server) (time.Duration, error)

func (b *bench) growth(ctx context.Context) ([]row, error) {
	var rows []row
	for _, load := range []struct {
		name       string
		size       int
		prepare    func(size int) (request, error)
		flatMemory bool
	}{
		{"outputs of 1 MB", 1_000_000, outputsRequest, false},
		{"500 clauses, each edited", 500, contractsRequest, false},
		{"a batch of 20,000 pairs", batchPairs, func(pairs int) (request, error) { return b.batchRequest(pairs, 0) }, true},
		{"a batch of 10,000 groups", batchPairs, func(pairs int) (request, error) { return b.batchRequest(pairs, pairs/2) }, true},
	} {
		large, errLarge := load.prepare(10 * load.size)
		small, errSmall := load.prepare(load.size)
		if err := errors.Join(errLarge, errSmall); err != nil {
			return nil, err
		}
		times, peaks, err := b.sideBySide(ctx, [2]request{large, small})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", load.name, err)
		}
		rows = append(rows, row{"CPU, " + load.name, times, "ms", atMost(15)})
		if load.flatMemory {
			rows = append(rows, row{"Peak memory, " + load.name, peaks, "MiB", atMost(1.25)})
		}
	}
	return rows, nil
}

// sideBySide gives each request a server of its own.
func (b *bench) sideBySide(ctx context.Context, requests [2]request) (times, peaks [2]float64, err error) {
	servers, stop, err := startBoth(ctx, b.ours, b.ours)
	if err != nil {
		return times, peaks, err
	}
	defer stop()
	times, err = b.inTurns(func(side int) (time.Duration, error) {
		return servers[side].processorTimeEach(func() (int, error) {
			samples, err := b.forATurn(func() (time.Duration, error) { return requests[side](ctx, servers[side]) })
			return len(samples), err
		})
	})
	if err != nil {
		return times, peaks, err
	}
	peaks, err = peakMemory(servers)
	return times, peaks, err
}

func outputsRequest(size int) (request, error) {
	body := outputsBody(size, false)
	return func(ctx context.Context, s *server) (time.Duration, error) { return compareOutputs(ctx, s, body) }, nil
}

func contractsRequest(clauses int) (request, error) {
	base, candidate := contracts(clauses)
	upload, err := newUpload([2]namedFile{{"base.md", base}, {"candidate.md", candidate}})
	return func(ctx context.Context, s *server) (time.Duration, error) {
		edits, took, err := upload.send(ctx, s)
		if err == nil && len(edits) != clauses {
			err = fmt.Errorf("%d edits were found, not %d", len(edits), clauses)
		}
		return took, err
	}, err
}

func (b *bench) batchRequest(pairs, groups int) (request, error) {
	name, err := b.batchFile(pairs, groups)
	return func(ctx context.Context, s *server) (time.Duration, error) {
		file, err := os.Open(name)
		if err != nil {
			return 0, err
		}
		defer file.Close()
		var summary api.BatchSummary
		took, err := s.post(ctx, "/mcp/compare/batch", "application/x-ndjson", file, &summary)
		if err != nil {
			return 0, err
		}
		return took, checkSummary(summary, pairs)
	}, err
}

func (b *bench) batchFile(pairs, groups int) (string, error) {
	name := filepath.Join(b.scratch, fmt.Sprintf("%d-%d.ndjson", pairs, groups))
	_, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = writeBatch(name, pairs, groups)
	}
	return name, err
}

func checkSummary(summary api.BatchSummary, pairs int) error {
	if want := pairs / mismatchEvery; summary.Mismatched != want || summary.Matched != pairs-want {
		return fmt.Errorf("%d pairs matched and %d did not, of %d with %d planted", summary.Matched, summary.Mismatched, pairs, want)
	}
	return nil
}

func (b *bench) cores(ctx context.Context) ([]row, error) {
	const pairs = 10 * batchPairs
	name, err := b.batchFile(pairs, 0)
	if err != nil {
		return nil, err
	}
	cores, err := twoCores()
	if err != nil {
		return nil, err
	}
	times, err := b.inTurns(func(side int) (time.Duration, error) {
		samples, err := b.forATurn(func() (time.Duration, error) {
			began := time.Now()
			cmd := exec.CommandContext(ctx, "taskset", "--cpu-list", strings.Join(cores[:1+side], ","), b.program, "batch", name, "--json")
			text, err := cmd.Output()
			took := time.Since(began)
			var summary api.BatchSummary
			if json.Unmarshal(text, &summary) != nil {
				return 0, errors.Join(fmt.Errorf("%s gave no summary", cmd), err)
			}
			return took, checkSummary(summary, pairs)
		})
		return median(samples), err
	})
	return []row{{"200,000 pairs", times, "ms", atLeast(1.6)}}, err
}

// twoCores names two of the cores that this process may use.
func twoCores() ([]string, error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return nil, err
	}
	if allowed.Count() < 2 {
		return nil, errors.New("this machine has only one core")
	}
	var cores []string
	for core := 0; len(cores) < 2; core++ {
		if allowed.IsSet(core) {
			cores = append(cores, strconv.Itoa(core))
		}
	}
	return cores, nil
}
