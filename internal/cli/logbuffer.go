package cli

import (
	"bytes"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	logDelay = 50 * time.Millisecond
	// logBatch is how much is written without waiting for logDelay, and maxLogBacklog how much waits for a slow reader.
	logBatch, maxLogBacklog = 32 << 10, 4 << 20
	// logPatience is how long flush waits for a reader.
	logPatience = time.Second
)

// logBuffer stands between a server and whoever reads its log. It never blocks: lines that the
// reader does not take are dropped whole, and counted. It also spares each line a system call.
type logBuffer struct {
	out     io.Writer
	dropped atomic.Int64

	mu      sync.Mutex
	backlog []byte
	timer   *time.Timer

	// writing guards spare, which is the backlog before this one, and reported.
	writing  sync.Mutex
	spare    []byte
	reported int64
}

func newLogBuffer(out io.Writer) *logBuffer {
	// Unless the signal is asked for, Go ends a program whose standard error has lost its reader.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	l := &logBuffer{out: out}
	l.timer = time.AfterFunc(logDelay, l.writeBacklog)
	return l
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch before := len(l.backlog); {
	case before > maxLogBacklog:
		l.dropped.Add(1)
		return len(line), nil
	case before == 0:
		l.timer.Reset(logDelay)
	case before < logBatch && before+len(line) >= logBatch:
		l.timer.Reset(0)
	}
	l.backlog = append(l.backlog, line...)
	return len(line), nil
}

// flush returns once the lines so far are written, or the reader has been given up on.
func (l *logBuffer) flush() {
	written := make(chan struct{})
	go func() {
		l.writeBacklog()
		close(written)
	}()
	select {
	case <-written:
	case <-time.After(logPatience):
	}
}

func (l *logBuffer) writeBacklog() {
	l.writing.Lock()
	defer l.writing.Unlock()
	l.mu.Lock()
	l.backlog, l.spare = l.spare[:0], l.backlog
	l.mu.Unlock()
	if len(l.spare) == 0 {
		return
	}
	if n, err := l.out.Write(l.spare); err != nil {
		l.dropped.Add(int64(bytes.Count(l.spare[n:], []byte("\n"))))
	} else if dropped := l.dropped.Load(); dropped > l.reported {
		slog.New(slog.NewJSONHandler(l.out, nil)).Warn("log lines dropped", "count", dropped-l.reported)
		l.reported = dropped
	}
}
