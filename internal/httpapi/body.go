package httpapi

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"chirograph/api"
	"chirograph/internal/charset"
	"chirograph/internal/memory"
)

const abortGrace = 250 * time.Millisecond

// upload is a request's body on its way from the client. Its errors are *api.Error.
type upload struct {
	x    *exchange
	body io.Reader
	// silence, if set, replaces the request's deadline by a limit on each pause.
	silence    time.Duration
	errTimeout error
	aborted    atomic.Bool
	err        error
}

func (u *upload) Read(p []byte) (int, error) {
	if u.silence > 0 && u.x.unread {
		_ = u.x.connection().SetReadDeadline(time.Now().Add(u.silence)) // fails only if the read will
	}
	// The new deadline may have undone an abort.
	if u.aborted.Load() {
		u.err = memory.ErrBusy
		return 0, u.err
	}
	n, err := u.body.Read(p)
	switch {
	case err == nil:
		return n, nil
	case err == io.EOF:
		u.x.unread = false
		return n, err
	case errors.Is(err, os.ErrDeadlineExceeded):
		u.err = u.errTimeout
	default:
		u.err = api.Errorf(api.InvalidArgs, "The request's body broke off: %v.", err)
	}
	return n, u.err
}

// Abort implements memory.Client. A client that is still sending is stopped between two reads,
// because a chunked body cannot be drained once a read has failed.
func (u *upload) Abort() {
	u.aborted.Store(true)
	_ = u.x.connection().SetReadDeadline(time.Now().Add(abortGrace))
}

// paced gives an upload a fresh start with each stride that it delivers.
type paced struct {
	reader    io.Reader
	upload    *upload
	delivered int
}

func (p *paced) Read(buffer []byte) (int, error) {
	n, err := p.reader.Read(buffer)
	if p.delivered += n; p.delivered >= stride {
		p.delivered = 0
		p.upload.x.lease.BeginTransfer(p.upload)
	}
	return n, err
}

// receive calls consume with the body, decompressed, and the number of bytes to expect or -1.
func (u *upload) receive(ctx context.Context, r *http.Request, consume func(io.Reader, int64) error) error {
	u.x.lease.BeginTransfer(u)
	var err error
	if encoding := contentEncoding(r); encoding == "" {
		err = consume(&paced{reader: u, upload: u}, r.ContentLength)
	} else {
		err = decompress(ctx, encoding, u, func(plain io.Reader) error { return consume(&paced{reader: plain, upload: u}, -1) })
	}
	if aborted := u.x.lease.EndTransfer(); aborted != nil {
		// An abort spoils the connection even if it came after the last byte.
		u.x.unread = true
		return aborted
	}
	return cmp.Or(u.err, err)
}

// readBody returns the whole body, decompressed. It is valid until the request ends.
func (s *server) readBody(ctx context.Context, x *exchange, r *http.Request) (body []byte, err error) {
	limit := s.limits.MaxBodyBytes
	if contentEncoding(r) == "" && r.ContentLength > limit {
		return nil, memory.TooLarge(limit)
	}
	readAll := func(plain io.Reader, size int64) (err error) {
		body, err = memory.ReadUpload(ctx, plain, size, limit)
		return err
	}
	u := &upload{x: x, body: r.Body, errTimeout: s.Service.TimeoutError()}
	if err := u.receive(ctx, r, readAll); err != nil {
		return nil, err
	}
	// People post a .gz file as it is, without the header.
	if bytes.HasPrefix(body, []byte("\x1f\x8b")) {
		err = decompress(ctx, "gzip", bytes.NewReader(body), func(plain io.Reader) error { return readAll(plain, -1) })
	}
	return body, err
}

// toUTF8 is charset.UTF8 with the memory for a converted copy reserved.
func toUTF8(ctx context.Context, body []byte) ([]byte, error) {
	if isWide := bytes.IndexByte(body[:min(len(body), 4)], 0) >= 0; isWide {
		if err := memory.From(ctx).Grow(ctx, 2*int64(len(body))); err != nil {
			return nil, err
		}
	}
	body, err := charset.UTF8(body)
	if err != nil {
		return nil, api.Errorf(api.InvalidArgs, "The request's body cannot be read as text: %v", err)
	}
	return body, nil
}
