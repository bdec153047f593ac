//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"time"
)

func (b *bench) redline(ctx context.Context) ([]row, error) {
	paths, upload, err := readPair("agreed.docx", "five-edits.docx")
	if err != nil {
		return nil, err
	}
	servers, stop, err := startBoth(ctx, b.peer("redline.js"), b.ours)
	if err != nil {
		return nil, err
	}
	defer stop()
	routes, bodies := [2]string{"/?" + url.Values{"file": paths}.Encode(), "/mcp/compare/documents?format=docx"}, [2][]byte{nil, upload.body}
	times, err := b.inTurns(func(side int) (time.Duration, error) {
		return servers[side].processorTimeEach(func() (int, error) {
			var file []byte
			samples, err := b.forATurn(func() (took time.Duration, err error) {
				file, took, err = servers[side].fetch(ctx, routes[side], upload.contentType, bytes.NewReader(bodies[side]))
				return took, err
			})
			if err == nil {
				err = checkRedline(file)
			}
			return len(samples), err
		})
	})
	return []row{{"CPU a redline", times, "ms", atLeast(20)}}, err
}

// checkRedline looks for the five edits, each of which deletes something.
func checkRedline(file []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return err
	}
	body, err := fs.ReadFile(archive, "word/document.xml")
	if deletions := bytes.Count(body, []byte("<w:del ")); err == nil && deletions < len(fiveEdits) {
		err = fmt.Errorf("the redline has %d deletions, not %d", deletions, len(fiveEdits))
	}
	return err
}
