// Package charset turns bytes into UTF-8. It guesses nothing: a byte order mark decides, or else the caller.
package charset

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns valid UTF-8 or, with an error, as much of it as there was. Data without a mark
// is in the encoding that a web page would declare by that name, or in UTF-8 if the name is "".
func Decode(data []byte, name string) ([]byte, error) {
	var unmarked transform.Transformer = transform.Nop
	if name != "" {
		named, err := htmlindex.Get(name)
		if err != nil {
			return nil, err
		}
		unmarked = named.NewDecoder()
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(unmarked), encoding.UTF8Validator), data)
	return text, err
}

// UTF8 is for formats whose parsers check their own text, such as JSON. Data without a mark is returned uncopied.
func UTF8(data []byte) ([]byte, error) {
	const lowestMark = 0xEF
	if len(data) == 0 || data[0] < lowestMark {
		return data, nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// NewReader does the work of UTF8 on a stream.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(r, 64<<10), unicode.BOMOverride(transform.Nop))
}
