package wording

import (
	"strings"
	"testing"
)

func TestOctetTestsEachByteAlone(t *testing.T) {
	for c := range 256 {
		isLetter := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
		for at := range 8 {
			text, want := []byte("\xff\x00\xff@[`{\x7f"), Octet(0)
			if text[at] = byte(c); isLetter {
				want = 0x80 << (8 * at)
			}
			if got := OctetAt(string(text), 0).Letters(); got != want {
				t.Fatalf("%q: got %#x, want %#x", text, got, want)
			}
		}
	}
}

func TestAWideGapIsFoundAnywhere(t *testing.T) {
	for gap, want := range map[string]bool{"  ": false, "  \u00a0 ": false, "   ": true, "\t": true} {
		for before := range 20 {
			for after := range 20 {
				if text := strings.Repeat("a", before) + gap + strings.Repeat("b", after); HasWideGap(text) != want {
					t.Fatalf("%q: want %v", text, want)
				}
			}
		}
	}
}
