package record

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// queueLength copies may wait for their turn, and all copies together may hold copyMemory.
	queueLength = 1024
	copyMemory  = 64 << 20
)

// copier is the proxy's transport. It calls the old service, and queues a copy of what passes.
type copier struct {
	*Recorder
	requests atomic.Int64
	broken   func(error)

	mutex  sync.Mutex
	queue  chan *pending
	closed bool
	err    error
}

// pending is a request that the old service has answered, or failed to.
type pending struct {
	request *Request
	// weight is what the two heads take of the budget.
	weight         int
	sent, received content
	response       *http.Response
	err            error
	queued         time.Time
}

func newCopier(r *Recorder, broken func(error)) *copier {
	r.budget = &budget{}
	r.budget.give(copyMemory)
	return &copier{Recorder: r, broken: broken, queue: make(chan *pending, queueLength)}
}

func (c *copier) RoundTrip(request *http.Request) (*http.Response, error) {
	number := c.requests.Add(1)
	out := c.config.Old.address(request, c.config.Header)
	if uncopied := c.uncopied(request); uncopied != nil {
		uncopied.Add(1)
		return c.transport.RoundTrip(out)
	}
	p := &pending{request: &Request{Number: number, Method: request.Method, URL: request.URL, Header: request.Header}}
	sent := &tap{end: io.EOF}
	if out.Body != nil {
		sent = &tap{ReadCloser: out.Body, content: content{budget: c.budget}}
		out.Body = sent
	}
	began := time.Now()
	finish := func(stream bool) {
		var end error
		p.sent, end = sent.seal()
		callerLeft := p.err != nil && request.Context().Err() != nil
		switch {
		case stream || callerLeft || time.Since(began) > c.config.Timeout:
			c.discard(p, &c.Counts.Streams)
		case end != io.EOF || !p.sent.whole():
			c.discard(p, &c.Counts.Dropped)
		default:
			c.enqueue(p)
		}
	}
	response, err := c.transport.RoundTrip(out)
	if p.response, p.err = response, err; err != nil || isStream(response) {
		finish(err == nil)
		return response, err
	}
	received := &tap{ReadCloser: response.Body, content: content{budget: c.budget}}
	received.closed = sync.OnceFunc(func() {
		var end error
		if p.received, end = received.seal(); end != io.EOF {
			p.err = end
		}
		finish(end == nil)
	})
	response.Body = received
	return response, nil
}

func isStream(response *http.Response) bool {
	return response.StatusCode == http.StatusSwitchingProtocols || strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream")
}

// uncopied returns the count to which a request belongs that is only passed on, or else nil.
func (c *copier) uncopied(request *http.Request) *atomic.Int64 {
	switch {
	case !c.repeats(request.Method):
		return &c.Counts.Skipped
	case len(c.queue) == cap(c.queue):
		return &c.Counts.Dropped
	}
	return nil
}

func (c *copier) enqueue(p *pending) {
	weight := len(p.request.URL.Path) + len(p.request.URL.RawQuery) + headerSize(p.request.Header)
	if p.response != nil {
		weight += headerSize(p.response.Header)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed || c.err != nil || len(c.queue) == cap(c.queue) || !c.budget.take(weight) {
		c.discard(p, &c.Counts.Dropped)
		return
	}
	p.weight, p.queued = weight, time.Now()
	c.queue <- p
}

func headerSize(header http.Header) (size int) {
	const perValue = 64
	for name, values := range header {
		for _, value := range values {
			size += len(name) + len(value) + perValue
		}
	}
	return size
}

func (c *copier) discard(p *pending, count *atomic.Int64) {
	count.Add(1)
	c.release(p)
}

func (c *copier) release(p *pending) {
	p.sent.release()
	p.received.release()
	c.budget.give(p.weight)
}

func (c *copier) close() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.closed = true
	close(c.queue)
}

func (c *copier) failure() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.err
}

func (c *copier) fail(err error) {
	c.mutex.Lock()
	first := c.err == nil
	if first {
		c.err = err
	}
	c.mutex.Unlock()
	if first {
		c.broken(err)
	}
}

func (c *copier) work(ctx context.Context) {
	for p := range c.queue {
		// The data may have changed under a copy that is late, and that would look like noise.
		if time.Since(p.queued) > c.config.Timeout || c.failure() != nil || !c.record(ctx, p) {
			c.Counts.Dropped.Add(1)
		}
		c.release(p)
	}
}

func (c *copier) record(ctx context.Context, p *pending) bool {
	p.request.Body = p.sent.data
	// Some clients offer an upgrade with every request. The old service did not take this one.
	if p.request.Header.Get("Upgrade") != "" {
		p.request.Header = p.request.Header.Clone()
		p.request.Header.Del("Upgrade")
		p.request.Header.Del("Connection")
	}
	e := &exchange{request: p.request, old: c.oldAnswer(ctx, p)}
	defer e.old.body.release()
	if e.old.body.starved {
		return false
	}
	c.repeat(ctx, e)
	defer e.new.body.release()
	defer e.control.body.release()
	if e.new.body.starved || e.control.body.starved || ctx.Err() != nil {
		return false
	}
	err := c.write(e)
	if err != nil {
		c.fail(err)
	}
	return err == nil
}

// oldAnswer unpacks what the caller got, away from the caller.
func (c *copier) oldAnswer(ctx context.Context, p *pending) *answer {
	ctx, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	switch {
	case p.err != nil:
		return c.failed(ctx, p.err)
	case encodingOf(p.response) == "":
		a := &answer{status: p.response.StatusCode, header: p.response.Header, body: p.received}
		p.received = content{}
		return a
	case !p.received.whole():
		return &answer{body: content{starved: true}}
	}
	return c.receive(ctx, p.response, bytes.NewReader(p.received.data))
}

// tap keeps what is read through it. The transport may go on reading a request's body after the answer, hence the lock.
type tap struct {
	io.ReadCloser
	closed func()

	mutex   sync.Mutex
	content content
	// end is io.EOF once the body has been read whole.
	end error
}

func (t *tap) Read(p []byte) (int, error) {
	n, err := t.ReadCloser.Read(p)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	_, _ = t.content.Write(p[:n]) // it cannot fail
	t.end = err
	return n, err
}

func (t *tap) Close() error {
	if t.closed != nil {
		defer t.closed()
	}
	return t.ReadCloser.Close()
}

// seal hands over what was kept, and keeps no more.
func (t *tap) seal() (kept content, end error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	kept, t.content = t.content, content{starved: true}
	return kept, t.end
}
