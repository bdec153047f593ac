//go:build unix

package service

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/ocr/scantest"
)

// standIn puts a script in Tesseract's place, which knows English and does this with a page.
func standIn(t *testing.T, onPage string) {
	folder := t.TempDir()
	script := "#!/bin/sh\nif [ $1 = --list-langs ]; then echo List; echo eng; exit; fi\n" + onPage + "\n"
	if err := os.WriteFile(filepath.Join(folder, "tesseract"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+":/usr/bin:/bin")
}

// blots is a page with ink on it.
func blots() *image.Gray {
	page := image.NewGray(image.Rect(0, 0, 60, 60))
	for i := range page.Pix {
		page.Pix[i] = uint8(255 * min(1, i%7+i/60%7))
	}
	return page
}

func scanRequest(scan []byte, languages ...string) api.DocumentsRequest {
	return api.DocumentsRequest{Base: markdown("Pay 900."), Candidate: &api.Source{Content: scan}, OCR: true, OCRLanguages: languages}
}

func TestEachFailureOfOCRIsNamed(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, blots()); err != nil {
		t.Fatal(err)
	}
	scan, s := file.Bytes(), newService(t, patient)
	for _, c := range []struct {
		onPage  string
		request api.DocumentsRequest
		code    api.Code
		words   string
	}{
		{"", scanRequest(scan, "deu"), api.OCRUnavailable, `no data for the language "deu"`},
		{"", scanRequest(scan, "../eng"), api.OCRUnavailable, "no data for the language"},
		{"", scanRequest(scan[:len(scan)/2]), api.InputMalformed, "candidate: the image is damaged"},
		{"kill -9 $$", scanRequest(scan), api.InternalError, "Tesseract ended unexpectedly (signal: killed)"},
		{"echo words", scanRequest(scan), api.InternalError, "version 4 or later"},
	} {
		standIn(t, c.onPage)
		_, err := reportOn(t, s, c.request)
		wantFailure(t, err, c.code, c.words)
	}
	t.Setenv("PATH", t.TempDir())
	_, err := reportOn(t, s, scanRequest(scan))
	wantFailure(t, err, api.OCRUnavailable, "apt-get install tesseract-ocr")

	standIn(t, "exec sleep 3600")
	_, err = reportOn(t, newService(t, func(c *Config) { c.RequestTimeout = time.Second }), scanRequest(scan))
	wantFailure(t, err, api.Timeout, "REQUEST_TIMEOUT")
}

func TestALongScanIsRefusedAfterItsFirstPages(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	readFour := func(pages int) (err error) {
		progress := scanProgress{pages: pages, atOnce: 2}
		for range 4 {
			err = progress.pageRead(ctx, time.Minute)
		}
		return err
	}
	if err := readFour(100); err != nil {
		t.Errorf("50 minutes' work was refused: %v", err)
	}
	wantFailure(t, readFour(400), api.Timeout, "400 scanned pages would take about 3h20m")
}

func TestAVastPageIsReadAtABoundedSize(t *testing.T) {
	vast := scantest.GreyPage(blots(), 72)
	vast.Width, vast.Height, vast.Content = 10_000, 10_000, "10000 0 0 10000 0 0 cm /Scan Do"
	page := must(draw(t.Context(), newService(t, patient), prepareSheet, scantest.PDF(vast), sheetOrder{Page: 1}))
	if pixels := page.Bounds.Dx() * page.Bounds.Dy(); pixels > mostScanPixels || len(page.Ink) == 0 {
		t.Errorf("got %v, with %d pieces of ink", page.Bounds, len(page.Ink))
	}
	doc := document.Document{Pages: []document.Size{page.Size}, Turns: []document.Turn{page.Turn}}
	if whole := doc.Displayed(1, document.Box{Right: page.Size.Width, Bottom: page.Size.Height}); whole.Width() < 9990 || whole.Width() > 11_500 {
		t.Errorf("what was read is displayed at %v", whole)
	}
}

func TestCompilingTheRendererKeepsToTheMemoryLimit(t *testing.T) {
	s := newService(t, patient, func(c *Config) { c.MemoryLimit = 256 << 20 })
	s.cachePlaces = nil
	_, err := draw(t.Context(), s, countPages, scantest.PDF(scantest.GreyPage(blots(), 72)), true)
	wantFailure(t, err, api.LimitExceeded, "MEMORY_LIMIT of 512MiB")
}
