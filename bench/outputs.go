//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

func (b *bench) outputs(ctx context.Context) ([]row, error) {
	var processor, memory []row
	for _, load := range []struct {
		name  string
		body  []byte
		floor float64
	}{
		{"4 KB", outputsBody(4000, false), 5},
		{"1 MB", outputsBody(1_000_000, false), 8},
		{"1 MB, keys shuffled", outputsBody(1_000_000, true), 3},
	} {
		times, peaks, err := b.underWrk(ctx, load.body)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", load.name, err)
		}
		processor = append(processor, row{"CPU a request, " + load.name, times, "ms", atLeast(load.floor)})
		memory = append(memory, row{"Peak memory, " + load.name, peaks, "MiB", atLeast(2)})
	}
	return append(processor, memory...), nil
}

func (b *bench) underWrk(ctx context.Context, body []byte) (times, peaks [2]float64, err error) {
	servers, stop, err := startBoth(ctx, b.peer("outputs.js"), b.ours)
	if err != nil {
		return times, peaks, err
	}
	defer stop()
	for _, s := range servers {
		if _, err := compareOutputs(ctx, s, body); err != nil {
			return times, peaks, err
		}
	}
	bodyFile := filepath.Join(b.scratch, "body.json")
	if err := os.WriteFile(bodyFile, body, 0o600); err != nil {
		return times, peaks, err
	}
	times, err = b.inTurns(func(side int) (time.Duration, error) {
		return servers[side].processorTimeEach(func() (int, error) { return b.wrk(ctx, servers[side], bodyFile) })
	})
	if err != nil {
		return times, peaks, err
	}
	peaks, err = peakMemory(servers)
	return times, peaks, err
}

// compareOutputs posts one of outputsBody's requests, and checks the answer.
func compareOutputs(ctx context.Context, s *server, body []byte) (time.Duration, error) {
	var result struct{ DiffCount int }
	took, err := s.post(ctx, "/mcp/compare", "application/json", bytes.NewReader(body), &result)
	if err == nil && result.DiffCount != changedValues {
		err = fmt.Errorf("%s found %d diffs, not %d", s.cmd, result.DiffCount, changedValues)
	}
	return took, err
}

// wrk loads a server for a turn, and returns how many requests it answered.
func (b *bench) wrk(ctx context.Context, s *server, bodyFile string) (int, error) {
	text, err := output(exec.CommandContext(ctx, "wrk", "--threads=1", "--connections=8", "--timeout=30s",
		fmt.Sprintf("--duration=%.0fs", b.turn.Seconds()), "--script=bench/post.lua", s.url+"/mcp/compare", "--", bodyFile, token))
	if err != nil {
		return 0, err
	}
	var answered, failed int
	_, totals, _ := bytes.Cut(text, []byte("totals:"))
	if _, err := fmt.Sscan(string(totals), &answered, &failed); err != nil || answered == 0 || failed > 0 {
		return 0, fmt.Errorf("requests to %s failed:\n%s", s.cmd, text)
	}
	return answered, nil
}
