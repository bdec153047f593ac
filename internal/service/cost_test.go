package service

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"chirograph/api"
	"chirograph/examples/contracts"
	"chirograph/internal/config"
	"chirograph/internal/document"
)

func archive(parts map[string]string) []byte {
	var buffer bytes.Buffer
	w := zip.NewWriter(&buffer)
	for name, content := range parts {
		part, _ := w.Create(name)
		_, _ = io.WriteString(part, content)
	}
	w.Close()
	return buffer.Bytes()
}

func TestAWordFileCostsWhatItsXMLUnpacksTo(t *testing.T) {
	xml := strings.Repeat("<p/>", 1<<18)
	got := readingCost(archive(map[string]string{
		"word/document.xml":        xml,
		"word/media/disguised.png": xml,
		"word/media/photo.png":     "\x89PNG" + xml,
	}))
	if want := 2 * int64(len(xml)); got.usual != want || got.worst <= want {
		t.Errorf("got %+v, want %d and more at worst", got, want)
	}
}

func TestADocumentThatCanNeverFitNamesTheLimit(t *testing.T) {
	s := newService(t, func(c *Config) { c.MemoryLimit = config.MinMemoryLimit })
	signs := &api.Source{Text: bytes.Repeat([]byte(",;"), 1<<20)}
	_, err := report(t, s, api.DocumentsRequest{Base: signs, Candidate: signs})
	wantFailure(t, err, api.LimitExceeded, "MEMORY_LIMIT")
}

func TestASideThatMayNeedMuchIsReadAlone(t *testing.T) {
	s := newService(t, func(c *Config) { c.MemoryLimit = config.MinMemoryLimit })
	var reserved []int64
	s.reader.PDF = func(context.Context, []byte) (*document.Document, error) {
		reserved = append(reserved, s.ReservedBytes())
		return &document.Document{Lines: []document.Line{{Text: "Agreed."}}}, nil
	}
	blankLines := &api.Source{Text: bytes.Repeat([]byte("\n"), 200_000)}
	_, err := report(t, s, api.DocumentsRequest{Base: anyPDF, Candidate: blankLines})
	if want := []int64{readingCost(anyPDF.Content).worst}; err != nil || !slices.Equal(reserved, want) {
		t.Errorf("reserved %v, want %v; error %v", reserved, want, err)
	}
}

func TestTheWorkersMemoryComesOutOfTheHeapAndTheRoom(t *testing.T) {
	var heapLimits []int64
	s := newService(t, func(c *Config) {
		c.LimitHeap = func(bytes int64) { heapLimits = append(heapLimits, bytes) }
	})
	request := api.DocumentsRequest{Base: markdown(agreed), Candidate: &api.Source{Content: contracts.Final}}
	if _, err := report(t, s, request); err != nil {
		t.Fatal(err)
	}
	plan := s.pdfs.plan
	workers := int64(plan.workers.Workers) * plan.workers.WorkerMemory
	if want := []int64{plan.heap, s.config.MemoryLimit - programMemory - workers, plan.heap}; !slices.Equal(heapLimits, want) {
		t.Errorf("the heap was limited to %v, want %v", heapLimits, want)
	}

	ctx, other := s.Admit(t.Context())
	defer other.Release()
	if err := other.Grow(ctx, plan.room-plan.busyWorkers); err != nil {
		t.Fatal(err)
	}
	s.pdfs.patience = time.Millisecond
	_, err := report(t, s, request)
	wantFailure(t, err, api.Busy, "MEMORY_LIMIT")
}

func TestRequestsThatWaitForTheWorkersLeaveThemRoom(t *testing.T) {
	s := newService(t)
	plan := s.pdfs.plan
	holding := func(size int64) (context.Context, func()) {
		ctx, lease := s.Admit(t.Context())
		if err := lease.Grow(ctx, size); err != nil {
			t.Fatal(err)
		}
		return ctx, lease.Release
	}
	tooLarge, release := holding(plan.room - plan.busyWorkers)
	wantFailure(t, s.pdfs.enter(tooLarge), api.LimitExceeded, "MEMORY_LIMIT")
	release()

	share := (plan.room - plan.busyWorkers) / 2
	first, releaseFirst := holding(share)
	defer releaseFirst()
	second, releaseSecond := holding(share)
	entered := make(chan error)
	go func() { entered <- s.pdfs.enter(first) }()
	for s.pdfs.queued.Load() == 0 {
		time.Sleep(time.Millisecond)
	}
	wantFailure(t, s.pdfs.enter(second), api.Busy, "")
	releaseSecond()
	if err := <-entered; err != nil {
		t.Fatalf("the first got %v", err)
	}
	s.pdfs.leave()
}
