package deepdiff

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"

	"chirograph/api"
	"chirograph/internal/charset"
	"chirograph/internal/deepdiff/summary"
)

// chunkBytes is enough lines that handing them over costs nothing, and few enough to stay in a core's cache.
const chunkBytes = 128 << 10

// chunk is some whole lines of a batch, and then their results.
type chunk struct {
	text      []byte
	firstLine int
	// maxLine is the length past which a line is invalid. Of such a line, text may have only the beginning.
	maxLine int

	results      []summary.Line
	findings     []summary.Finding
	observations []summary.Observation
	// held is the memory that the results have from the batch's account.
	held int64
	done chan error
}

// lines yields the lines that are not blank, with their numbers.
func (c *chunk) lines() iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		number := c.firstLine
		for line := range bytes.Lines(c.text) {
			// Files that were joined have a byte order mark in the middle.
			if line = bytes.TrimSuffix(line, []byte("\n")); len(line) <= c.maxLine+len("\r") {
				line = bytes.TrimPrefix(bytes.TrimRight(line, " \t\r"), []byte("\uFEFF"))
			}
			if len(line) > 0 && !yield(number, line) {
				return
			}
			number++
		}
	}
}

func (c *chunk) blank() bool {
	for range c.lines() {
		return false
	}
	return true
}

func (c *chunk) tooLong() string {
	return fmt.Sprintf("The line is over the limit of %d bytes (MAX_BODY_BYTES).", c.maxLine)
}

// reset empties the chunk, and returns how many bytes it let go of.
func (c *chunk) reset() int64 {
	const keep = 4096
	freed := c.held
	clear(c.results)
	clear(c.findings)
	clear(c.observations)
	c.text, c.results, c.findings, c.observations, c.held = c.text[:0], c.results[:0], c.findings[:0], c.observations[:0], 0
	if cap(c.text) > chunkBytes {
		freed, c.text = freed+int64(cap(c.text)), nil
	}
	if cap(c.results)+cap(c.findings)+cap(c.observations) > keep {
		c.results, c.findings, c.observations = nil, nil, nil
	}
	return freed
}

// splitter cuts a stream into chunks.
type splitter struct {
	source  *sourceReader
	text    io.Reader
	maxLine int
	account *account

	// rest is the beginning of the next chunk's first line, which has the number line.
	rest []byte
	line int
}

func newSplitter(r io.Reader, maxLine int, account *account) *splitter {
	source := &sourceReader{reader: r}
	return &splitter{source: source, text: charset.NewReader(source), maxLine: maxLine, account: account, line: 1}
}

// fill reads the next lines into an empty chunk, and reports whether more may follow.
func (s *splitter) fill(c *chunk) (more bool, err error) {
	c.firstLine, c.maxLine = s.line, s.maxLine
	if err := s.resize(c, max(chunkBytes, cap(c.text))); err != nil {
		return false, err
	}
	c.text = append(c.text, s.rest...)
	for {
		start := len(c.text)
		// Reading no more than a chunk at a time keeps rest shorter than one.
		n, err := s.read(c.text[start:min(cap(c.text), start+chunkBytes)])
		if c.text = c.text[:start+n]; err != nil {
			return false, s.explain(err)
		}
		if last := bytes.LastIndexByte(c.text[start:], '\n'); last >= 0 {
			end := start + last + 1
			c.text, s.rest = c.text[:end], append(s.rest[:0], c.text[end:]...)
			s.line += bytes.Count(c.text, []byte("\n"))
			return true, nil
		}
		// Of a line that is too long, only enough is kept to show that it is.
		longest := s.maxLine + len("\r") + 1
		if c.text = c.text[:min(len(c.text), longest)]; len(c.text) == cap(c.text) {
			if err := s.resize(c, min(2*cap(c.text), longest+chunkBytes)); err != nil {
				return false, err
			}
		}
	}
}

// read is io.ReadFull, but keeps a reader's own io.ErrUnexpectedEOF apart from the end of the stream.
func (s *splitter) read(into []byte) (n int, err error) {
	for n < len(into) && err == nil {
		var more int
		more, err = s.text.Read(into[n:])
		n += more
	}
	return n, err
}

func (s *splitter) resize(c *chunk, size int) error {
	was := cap(c.text)
	if size == was {
		return nil
	}
	if err := s.account.take(int64(size)); err != nil {
		return err
	}
	c.text = append(make([]byte, 0, size), c.text...)
	s.account.give(int64(was))
	return nil
}

func (s *splitter) explain(err error) error {
	if err == io.EOF || s.source.err != nil { //nolint:errorlint // readers return io.EOF itself
		return s.source.err
	}
	return api.Errorf(api.InvalidArgs, "The batch is not valid NDJSON: %v.", err)
}

// sourceReader remembers a failure to read, to tell it from a failure to decode.
type sourceReader struct {
	reader io.Reader
	err    error
}

func (r *sourceReader) Read(p []byte) (int, error) {
	n, err := r.reader.Read(p)
	if err != io.EOF {
		r.err = cmp.Or(r.err, err)
	}
	return n, err
}
