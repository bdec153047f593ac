//go:build linux

package main

import (
	"context"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// crowd has 24 clients, and 4, send the long Word and PDF pair for ten seconds in all. Any BUSY is a failure.
func (b *bench) crowd(ctx context.Context) ([]row, error) {
	var files [2]namedFile
	for side, name := range []string{"agreed.docx", "five-edits.pdf"} {
		content, err := os.ReadFile(filepath.Join("bench", "testdata", name))
		if err != nil {
			return nil, err
		}
		files[side] = namedFile{name, content}
	}
	upload, err := newUpload(files)
	if err != nil {
		return nil, err
	}
	servers, stop, err := startBoth(ctx, b.ours, b.ours)
	if err != nil {
		return nil, err
	}
	defer stop()

	clients, turn := [2]int{24, 4}, 10*time.Second/time.Duration(b.rounds)
	millisecondsEach, err := b.inTurns(func(side int) (time.Duration, error) {
		var answered atomic.Int64
		var all errgroup.Group
		began := time.Now()
		for range clients[side] {
			all.Go(func() (err error) {
				for more := true; more && err == nil; more = time.Since(began) < turn {
					_, _, err = upload.send(ctx, servers[side])
					answered.Add(1)
				}
				return err
			})
		}
		err := all.Wait()
		return time.Since(began) / time.Duration(answered.Load()), err
	})
	return []row{{"Word, PDF: answers", [2]float64{1000 / millisecondsEach[0], 1000 / millisecondsEach[1]}, "a second", atLeast(0.9)}}, err
}
