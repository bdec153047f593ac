package charset

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestAMarkDecides(t *testing.T) {
	for _, data := range []string{"€5", "\xEF\xBB\xBF€5", "\xFF\xFE\xAC\x205\x00", "\xFE\xFF\x20\xAC\x005"} {
		decoded, _ := Decode([]byte(data), "")
		whole, _ := UTF8([]byte(data))
		streamed, _ := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(data))))
		if got := string(decoded) + string(whole) + string(streamed); got != "€5€5€5" {
			t.Errorf("%q: got %q", data, got)
		}
	}
}

func TestNothingIsGuessed(t *testing.T) {
	for _, data := range []string{"\x80500", "\xEF\xBB\xBF\x80500", "cut \xE2\x82"} {
		if text, err := Decode([]byte(data), ""); err == nil {
			t.Errorf("%q was read as %q", data, text)
		}
	}
	for name, data := range map[string]string{"windows-1252": "\x80500", "macintosh": "\xDB500", "GB18030": "\xA2\xE3500", "latin1": "\xEF\xBB\xBF€500"} {
		if text, err := Decode([]byte(data), name); err != nil || string(text) != "€500" {
			t.Errorf("%s: got %q, %v", name, text, err)
		}
	}
}
