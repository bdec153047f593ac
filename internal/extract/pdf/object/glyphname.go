package object

import (
	"fmt"
	"unicode/utf8"

	"github.com/ledongthuc/pdf"
)

// GlyphRune looks a name up in the Adobe Glyph List, and returns 0 if it is not there.
// The library holds the list, and consults it only to decode a font's text.
func GlyphRune(name string) rune {
	source := []byte("<</Encoding<</Differences[0/")
	for _, b := range []byte(name) {
		source = fmt.Appendf(source, "#%02x", b)
	}
	font := pdf.Font{V: new(File).mount(nil, nil, append(source, "]>>>>"...)).raw}
	r, _ := utf8.DecodeRuneInString(font.Encoder().Decode("\x00"))
	return r
}
