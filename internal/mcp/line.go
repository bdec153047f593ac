package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"regexp"
)

// edgeBytes is how much is remembered of each end of a line.
const edgeBytes = 256

const idMember = `"id"\s*:\s*(-?(?:0|[1-9]\d*)|"[ !#-\[\]-~]*")\s*`

// Clients put a message's id either before its params or last.
var (
	leadingID  = regexp.MustCompile(`^\s*\{(?:\s*"\w+"\s*:\s*"[^"\\]*"\s*,)*\s*` + idMember + `,`)
	trailingID = regexp.MustCompile(`,\s*` + idMember + `(?:,\s*"\w+"\s*:\s*"[^"\\]*"\s*)*\}\s*$`)
)

// line reads one line of in, with its end.
type line struct {
	in         *bufio.Reader
	ended      bool
	head, tail []byte
}

func (l *line) Read(p []byte) (int, error) {
	if l.ended {
		return 0, io.EOF
	}
	if _, err := l.in.Peek(1); err != nil {
		return 0, err
	}
	chunk, _ := l.in.Peek(min(len(p), l.in.Buffered()))
	if end := bytes.IndexByte(chunk, '\n'); end >= 0 {
		chunk, l.ended = chunk[:end+1], true
	}
	l.head = append(l.head, chunk[:min(len(chunk), edgeBytes-len(l.head))]...)
	l.tail = append(l.tail[max(len(l.tail)-edgeBytes, 0):], chunk[max(len(chunk)-edgeBytes, 0):]...)
	return l.in.Discard(copy(p, chunk))
}

// skipToID discards the rest of a line that is too long to keep, and returns its message's id
// if that stands at either end. Without the id, a client would wait for its reply in vain.
func (l *line) skipToID() json.RawMessage {
	_, _ = io.Copy(io.Discard, l) // a failure shows again at the next line
	if match := leadingID.FindSubmatch(l.head); match != nil {
		return match[1]
	}
	if match := trailingID.FindSubmatch(l.tail); match != nil {
		return match[1]
	}
	return nil
}
