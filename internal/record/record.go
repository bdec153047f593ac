// Package record sends requests to an old and a new service, and writes their answers as the lines of a batch.
package record

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Config says where requests go, and which.
type Config struct {
	Old, New, Control *Service
	// Header is set on every request.
	Header http.Header
	// Methods are repeated, beside GET and HEAD.
	Methods []string
	// Routes name the groups that cannot be told from a path, such as /users/{name}.
	Routes []string
	// Timeout limits each call, its body included.
	Timeout time.Duration
	// Concurrency is how many requests are being repeated at once.
	Concurrency int
}

// Counts says what has become of the requests so far.
type Counts struct {
	Recorded atomic.Int64
	// Skipped have a method that is not repeated.
	Skipped atomic.Int64
	// Streams are upgrades, event streams, and answers that outlasted the timeout or their caller.
	Streams atomic.Int64
	// Dropped found no room or time to be copied.
	Dropped atomic.Int64
	// Digests are the recorded lines in which a body is only its digest.
	Digests atomic.Int64

	Old, New, Control Failures
}

// Failures counts the recorded calls that a service did not answer.
type Failures struct {
	Count atomic.Int64
	// First is why the first one failed. It may be read once the recording has ended.
	First string
}

func (f *Failures) note(a *answer) {
	if a.failure != "" && f.Count.Add(1) == 1 {
		f.First = a.failure
	}
}

// Recorder makes one recording, with Replay or Proxy.
type Recorder struct {
	Counts Counts

	config    Config
	transport *http.Transport
	// budget is nil where the concurrency alone bounds memory.
	budget *budget

	writing sync.Mutex
	out     io.Writer
	line    lineWriter
}

// New returns a recorder that gives out each line in one write.
func New(config Config, out io.Writer) *Recorder {
	if config.Control == nil {
		config.Control = config.Old
	}
	return &Recorder{config: config, transport: newTransport(), out: out, line: newLineWriter(config)}
}

func (r *Recorder) repeats(method string) bool {
	return method == http.MethodGet || method == http.MethodHead ||
		slices.ContainsFunc(r.config.Methods, func(named string) bool { return strings.EqualFold(strings.TrimSpace(named), method) })
}

// exchange is a request, and the answers to it.
type exchange struct {
	request           *Request
	old, new, control *answer
}

// repeat asks the new service, and only then the control. So whatever moves with time, such as a
// clock in seconds, cannot differ in the new answer while the two old ones agree.
func (r *Recorder) repeat(ctx context.Context, e *exchange) {
	e.new = r.call(ctx, r.config.New, e.request)
	e.control = r.call(ctx, r.config.Control, e.request)
}

func (r *Recorder) write(e *exchange) error {
	r.writing.Lock()
	defer r.writing.Unlock()
	line, digested, err := r.line.format(e)
	if err != nil {
		return err
	}
	if _, err := r.out.Write(line); err != nil {
		return err
	}
	r.Counts.Recorded.Add(1)
	if digested {
		r.Counts.Digests.Add(1)
	}
	r.Counts.Old.note(e.old)
	r.Counts.New.note(e.new)
	r.Counts.Control.note(e.control)
	return nil
}
