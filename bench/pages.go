//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/ocr/scantest"
	"chirograph/internal/extract/pdf"
	"chirograph/internal/raster"
)

// noRenderer takes the place of the one file that links PDFium.
const noRenderer = `package raster

type Engine struct{}

func NewEngine([]string) (*Engine, error) { panic("no renderer") }

func (*Engine) Open([]byte, int64) (*File, error) { panic("no renderer") }
`

// usage is that of a program and all that it started.
type usage struct{ processor, wall time.Duration }

func runMeasured(cmd *exec.Cmd, exitCode int) (stdout []byte, used usage, err error) {
	began := time.Now()
	if stdout, err = cmd.Output(); cmd.ProcessState.ExitCode() != exitCode {
		return nil, used, errors.Join(fmt.Errorf("%s did not exit with %d: %.300s", cmd, exitCode, stdout), err)
	}
	state := cmd.ProcessState
	return stdout, usage{state.UserTime() + state.SystemTime(), time.Since(began)}, nil
}

// renderer shows what carrying PDFium costs a comparison that wants no picture.
func (b *bench) renderer(ctx context.Context) ([]row, error) {
	stub, overlay, without := filepath.Join(b.scratch, "stub.go"), filepath.Join(b.scratch, "overlay.json"), filepath.Join(b.scratch, "without")
	if err := errors.Join(
		os.WriteFile(stub, []byte(noRenderer), 0o600),
		os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace": {"internal/raster/pdfium.go": %q}}`, stub), 0o600),
	); err != nil {
		return nil, err
	}
	if err := build(ctx, without, "-overlay", overlay); err != nil {
		return nil, err
	}
	times, err := b.inTurns(func(side int) (time.Duration, error) {
		samples, err := b.forATurn(func() (time.Duration, error) {
			program := []string{b.program, without}[side]
			_, used, err := runMeasured(exec.CommandContext(ctx, program, "compare", "examples/contracts/agreed.docx", "examples/contracts/final.pdf"), 2)
			return used.processor, err
		})
		return median(samples), err
	})
	if err != nil {
		return nil, err
	}
	// A child's own peak is never less than its parent's was, so memory is read from servers that live on.
	servers, stop, err := startBoth(ctx, b.ours, func(ctx context.Context) (*server, error) { return b.start(ctx, exec.CommandContext(ctx, without)) })
	if err != nil {
		return nil, err
	}
	defer stop()
	var files [2]namedFile
	for side, name := range []string{"agreed.docx", "final.pdf"} {
		content, err := os.ReadFile("examples/contracts/" + name)
		if files[side] = (namedFile{name, content}); err != nil {
			return nil, err
		}
	}
	upload, err := newUpload(files)
	for i := 0; i < len(servers) && err == nil; i++ {
		_, _, err = upload.send(ctx, servers[i])
	}
	if err != nil {
		return nil, err
	}
	peaks, err := peakMemory(servers)
	own, ownErr := memoryOf(servers, "RssAnon:")
	return []row{
		{"CPU, from start to exit", times, "ms", atMost(1.1)},
		{"A server's own memory", own, "MiB", atMost(1.1)},
		{"Its peak, with the program's shared pages", peaks, "MiB", atMost(1.1)},
	}, errors.Join(err, ownErr)
}

const scannedPages, scanDPI = 20, 200

func (b *bench) scans(ctx context.Context) ([]row, error) {
	base, scan, pictures, err := b.writeScan()
	if err != nil {
		return nil, err
	}
	text, ours, err := runMeasured(exec.CommandContext(ctx, b.program, "compare", "--ocr", "--json", base, scan), 2)
	if err != nil {
		return nil, err
	}
	if err := checkScanReport(text); err != nil {
		return nil, err
	}
	// One run on one thread is Tesseract at its most frugal.
	plain := exec.CommandContext(ctx, "tesseract", pictures, "stdout", "--dpi", fmt.Sprint(scanDPI))
	plain.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	_, theirs, err := runMeasured(plain, 0)
	return []row{
		{"CPU, against plain Tesseract's", [2]float64{ours.processor.Seconds(), theirs.processor.Seconds()}, "s", atMost(1.5)},
		{"CPU, against all that the cores had", [2]float64{ours.processor.Seconds(), ours.wall.Seconds() * float64(runtime.NumCPU())}, "s", atLeast(0.8)},
	}, err
}

// writeScan scans the first pages of the long contract, and changes one word of their text for a base.
func (b *bench) writeScan() (base, scan, pictureList string, err error) {
	data, err := os.ReadFile("bench/testdata/agreed.pdf")
	if err != nil {
		return "", "", "", err
	}
	doc, err := pdf.Read(data)
	if err != nil {
		return "", "", "", err
	}
	// This also compiles the renderer, as is done once on each machine.
	engine, err := raster.NewEngine(raster.CachePlaces())
	if err != nil {
		return "", "", "", err
	}
	file, err := engine.Open(data, 256<<20)
	if err != nil {
		return "", "", "", err
	}
	defer file.Close()
	write := func(name string, content []byte) string {
		path := filepath.Join(b.scratch, name)
		err = errors.Join(err, os.WriteFile(path, content, 0o600))
		return path
	}
	var pages []scantest.Page
	var pictures []string
	for number := 1; number <= scannedPages; number++ {
		drawn, _, failure := file.Draw(raster.View{Page: number, DPI: scanDPI, MostPixels: 1e7})
		if failure != nil {
			return "", "", "", failure
		}
		page := scantest.GreyPage(scantest.Scanned(drawn, 0.8), scanDPI)
		pages, pictures = append(pages, page), append(pictures, write(fmt.Sprintf("page%d.jpg", number), page.Data))
	}
	var text []byte
	for _, l := range doc.Lines {
		if l.Page <= scannedPages && l.Flow.Kind == document.Body {
			text = append(append(text, map[bool]string{true: " ", false: "\n\n"}[l.Continues]...), strings.TrimSpace(l.Label+" "+l.Text)...)
		}
	}
	base = write("agreed.txt", []byte(strings.Replace(string(text), " shall ", " may ", 1)))
	scan, pictureList = write("scan.pdf", scantest.PDF(pages...)), write("pages.txt", []byte(strings.Join(pictures, "\n")))
	return base, scan, pictureList, err
}

func checkScanReport(text []byte) error {
	var report api.Report
	if err := json.Unmarshal(text, &report); err != nil {
		return err
	}
	var sure []string
	for _, difference := range report.Differences {
		for _, edit := range difference.Edits {
			// The base has no header or footer.
			if !edit.Doubtful && edit.Label != "" {
				sure = append(sure, edit.Base+">"+edit.Candidate)
			}
		}
	}
	if want := []string{"may>shall"}; !slices.Equal(sure, want) {
		return fmt.Errorf("the sure edits are %.300q, not %q", sure, want)
	}
	return nil
}
