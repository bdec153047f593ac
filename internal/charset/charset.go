// Package charset turns text, as people and their programs save it, into UTF-8.
package charset

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/transform"
)

const (
	utf8BOM = "\xEF\xBB\xBF"
	// headSize is how many bytes it takes to tell the Unicode encodings apart.
	headSize = 4
)

// UTF8 strips a byte order mark, and turns UTF-16 and UTF-32 into UTF-8. Without a mark they
// are recognised by a first character in ASCII. Anything else is returned uncopied and unchecked.
// A lone surrogate becomes three bytes that are not valid UTF-8, so that it stays distinct.
func UTF8(data []byte) ([]byte, error) {
	if form, mark := detectWide(data); form.size != 0 {
		var err error
		if data, _, err = transform.Bytes(form, data[mark:]); err != nil {
			return nil, err
		}
	}
	for bytes.HasPrefix(data, []byte(utf8BOM)) {
		data = data[len(utf8BOM):]
	}
	return data, nil
}

// NewReader does the work of UTF8 on a stream. It reads nothing before the first call of Read.
func NewReader(r io.Reader) io.Reader { return &reader{source: r} }

type reader struct {
	source  io.Reader
	decoded io.Reader
}

func (r *reader) Read(p []byte) (int, error) {
	if r.decoded == nil {
		buffered := bufio.NewReaderSize(r.source, headSize)
		head, err := buffered.Peek(headSize)
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		form, mark := detectWide(head)
		if bytes.HasPrefix(head, []byte(utf8BOM)) {
			mark = len(utf8BOM)
		}
		if _, err := buffered.Discard(mark); err != nil {
			return 0, err
		}
		r.decoded = buffered
		if form.size != 0 {
			r.decoded = transform.NewReader(buffered, form)
		}
	}
	return r.decoded.Read(p)
}
