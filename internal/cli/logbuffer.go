package cli

import (
	"bufio"
	"io"
	"sync"
	"time"
)

const logDelay = 50 * time.Millisecond

// logBuffer holds log lines back for a moment, since a system call for each costs
// a busy server about as much as a small comparison does. It never splits a line.
type logBuffer struct {
	mu     sync.Mutex
	buffer *bufio.Writer
}

func newLogBuffer(w io.Writer) *logBuffer { return &logBuffer{buffer: bufio.NewWriterSize(w, 32<<10)} }

func (l *logBuffer) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.buffer.Buffered() == 0 {
		time.AfterFunc(logDelay, l.flush)
	} else if len(line) > l.buffer.Available() {
		_ = l.buffer.Flush() // the write below repeats the error
	}
	return l.buffer.Write(line)
}

func (l *logBuffer) flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.buffer.Flush() // there is nowhere left to report it
}
