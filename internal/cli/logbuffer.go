package cli

import (
	"io"
	"sync"
	"time"
)

const (
	logDelay      = 50 * time.Millisecond
	maxLogBacklog = 32 << 10
)

// logBuffer holds log lines back for a moment, so that a busy server does not make a system
// call for each. Unlike a bufio.Writer, it never splits a line, and goes on after a failure.
type logBuffer struct {
	out     io.Writer
	mu      sync.Mutex
	backlog []byte
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.backlog) == 0 {
		time.AfterFunc(logDelay, l.flush)
	}
	if l.backlog = append(l.backlog, line...); len(l.backlog) > maxLogBacklog {
		l.writeBacklog()
	}
	return len(line), nil
}

func (l *logBuffer) flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.backlog) > 0 {
		l.writeBacklog()
	}
}

func (l *logBuffer) writeBacklog() {
	_, _ = l.out.Write(l.backlog) // there is nowhere left to report it
	l.backlog = l.backlog[:0]
}
