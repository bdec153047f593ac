package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestAStalledLogDropsWholeLinesAndSaysHowMany(t *testing.T) {
	const lines = 5 * maxLogBacklog / 1000
	line := strings.Repeat("x", 999)
	reader, writer := io.Pipe()
	defer reader.Close()
	log := newLogBuffer(writer)
	for range lines {
		fmt.Fprintln(log, line)
	}
	dropped := log.dropped.Load()
	go func() {
		log.writeBacklog()
		writer.Close()
	}()
	kept, notes := int64(0), ""
	for scanner := bufio.NewScanner(reader); scanner.Scan(); {
		if scanner.Text() == line {
			kept++
		} else {
			notes += scanner.Text()
		}
	}
	if dropped == 0 || kept+dropped != lines || !strings.HasSuffix(notes, fmt.Sprintf(`"log lines dropped","count":%d}`, dropped)) {
		t.Errorf("kept %d and dropped %d of %d; noted %.200s", kept, dropped, lines, notes)
	}
}
