//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"mime/multipart"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"chirograph/api"
)

// fiveEdits turn the long contract in testdata into its copy.
var fiveEdits = []string{"1.25>12.5", "250,000>25,000", "June>July", "may>must", "not>"}

func (b *bench) documents(ctx context.Context) ([]row, error) {
	var rows []row
	for _, pair := range []struct {
		name, base, candidate string
		floor                 float64
	}{
		{"Markdown, Markdown", "agreed.md", "five-edits.md", 0.4},
		{"Word, Word", "agreed.docx", "five-edits.docx", 3},
		{"Word, PDF", "agreed.docx", "five-edits.pdf", 5},
		{"PDF, PDF", "agreed.pdf", "five-edits.pdf", 8},
	} {
		times, err := b.timePair(ctx, pair.base, pair.candidate)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", pair.name, err)
		}
		rows = append(rows, row{pair.name, times, "ms", atLeast(pair.floor)})
	}
	return rows, nil
}

// readPair gives the paths of two files of testdata, and a form that holds them.
func readPair(names ...string) (paths []string, form upload, err error) {
	var files [2]namedFile
	for side, name := range names {
		path, err := filepath.Abs(filepath.Join("bench", "testdata", name))
		if err != nil {
			return nil, form, err
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, form, err
		}
		paths, files[side] = append(paths, path), namedFile{name, content}
	}
	form, err = newUpload(files)
	return paths, form, err
}

func (b *bench) timePair(ctx context.Context, names ...string) (times [2]float64, err error) {
	paths, upload, err := readPair(names...)
	if err != nil {
		return times, err
	}
	servers, stop, err := startBoth(ctx, b.peer("documents.js"), b.ours)
	if err != nil {
		return times, err
	}
	defer stop()

	calls := [2]func() (time.Duration, error){
		func() (time.Duration, error) { return timeCompareCLI(ctx, servers[0], paths) },
		func() (time.Duration, error) {
			edits, took, err := upload.send(ctx, servers[1])
			if err == nil && !slices.Equal(edits, fiveEdits) {
				err = fmt.Errorf("the edits are %.300s, not %s", strings.Join(edits, " "), fiveEdits)
			}
			return took, err
		},
	}
	return b.inTurns(func(side int) (time.Duration, error) {
		samples, err := b.forATurn(calls[side])
		return median(samples), err
	})
}

func timeCompareCLI(ctx context.Context, s *server, paths []string) (time.Duration, error) {
	var result struct {
		ExitCode     int
		Milliseconds float64
	}
	_, err := s.post(ctx, "/?"+url.Values{"file": paths}.Encode(), "text/plain", nil, &result)
	if err == nil && result.ExitCode != 2 {
		err = fmt.Errorf("compare-cli exited with %d, not 2", result.ExitCode)
	}
	return time.Duration(result.Milliseconds * float64(time.Millisecond)), err
}

type namedFile struct {
	name    string
	content []byte
}

// upload is a form with two documents.
type upload struct {
	contentType string
	body        []byte
}

func newUpload(files [2]namedFile) (upload, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	var err error
	for side, field := range []string{"base", "candidate"} {
		part, failure := form.CreateFormFile(field, files[side].name)
		if failure == nil {
			_, failure = part.Write(files[side].content)
		}
		err = errors.Join(err, failure)
	}
	err = errors.Join(err, form.Close())
	return upload{form.FormDataContentType(), body.Bytes()}, err
}

// send returns the report's edits, sorted, each as "base>candidate".
func (u upload) send(ctx context.Context, s *server) (edits []string, took time.Duration, err error) {
	var report api.Report
	took, err = s.post(ctx, "/mcp/compare/documents", u.contentType, bytes.NewReader(u.body), &report)
	for _, difference := range report.Differences {
		for _, edit := range difference.Edits {
			edits = append(edits, edit.Base+">"+edit.Candidate)
		}
	}
	slices.Sort(edits)
	return edits, took, err
}
