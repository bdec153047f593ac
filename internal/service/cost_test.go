package service

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/examples/contracts"
	"chirograph/internal/config"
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

func TestAWordFileCostsWhatItUnpacksTo(t *testing.T) {
	xml := strings.Repeat("<p/>", 1<<18)
	got := readingCost(archive(map[string]string{
		"word/document.xml":        xml,
		"word/media/disguised.png": xml,
		"word/media/photo.png":     "\x89PNG" + xml,
	}))
	if text, photo := 2*int64(len(xml)), int64(len(xml)+4); got.Usual != text+photo || got.Worst != densestXML*text+photo {
		t.Errorf("got %+v for %d bytes of XML and %d of a picture", got, text, photo)
	}
}

func TestADocumentThatCanNeverFitNamesTheLimit(t *testing.T) {
	s := newService(t, func(c *Config) { c.MemoryLimit = config.MinMemoryLimit })
	signs := &api.Source{Text: bytes.Repeat([]byte(",;"), 1<<20)}
	_, err := reportOn(t, s, api.DocumentsRequest{Base: signs, Candidate: signs})
	wantFailure(t, err, api.LimitExceeded, "MEMORY_LIMIT")
}

func TestAWorkerTakesItsOwnMemoryFromTheHeapAndTheRoom(t *testing.T) {
	var heapLimits, reserved []int64
	var s *Service
	s = newService(t, func(c *Config) {
		c.LimitHeap = func(bytes int64) {
			if heapLimits = append(heapLimits, bytes); s != nil {
				reserved = append(reserved, s.ReservedBytes())
			}
		}
	})
	if _, err := reportOn(t, s, api.DocumentsRequest{Base: markdown(agreed), Candidate: &api.Source{Content: contracts.Final}}); err != nil {
		t.Fatal(err)
	}
	heap, one := planMemory(s.config.MemoryLimit).heap, s.pdfWorkers.Memory
	if want := []int64{heap, heap - one, heap}; !slices.Equal(heapLimits, want) || reserved[0]>>20 != one>>20 {
		t.Errorf("the heap was limited to %v, want %v; reserved %v", heapLimits, want, reserved)
	}
}

func TestSlowClientsAlwaysLeaveRoomForAWorker(t *testing.T) {
	for limit := int64(config.MinMemoryLimit); limit < 8<<30; limit += 64 << 20 {
		plan := planMemory(limit)
		if plan.slowShare < plan.room/8 || plan.slowShare+plan.pdfWorkers().Memory >= plan.room-plan.room/16 {
			t.Errorf("%d MiB: %+v", limit>>20, plan)
		}
	}
}

func TestTokensAreCountedWhereverAWordStarts(t *testing.T) {
	for text, want := range map[string]int{"The Contractor shall pay GBP 81,500.": 9, "Übergabeprotokoll für Straße 12a": 4, "甲方应支付 undertakings\tin full": 9} {
		for indent := range 9 {
			if got := countTokens(strings.Repeat(" ", indent) + text); got != want {
				t.Errorf("%q after %d spaces: got %d, want %d", text, indent, got, want)
			}
		}
	}
}
