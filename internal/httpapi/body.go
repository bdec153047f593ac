package httpapi

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"chirograph/api"
	"chirograph/internal/charset"
	"chirograph/internal/memory"
	"chirograph/internal/service"
)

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

// Abort implements memory.Client.
func (u *upload) Abort() {
	u.aborted.Store(true)
	_ = u.x.connection().SetReadDeadline(time.Now())
}

// receive calls consume with the body, decompressed, and the number of bytes to expect or -1.
func (u *upload) receive(ctx context.Context, r *http.Request, consume func(io.Reader, int64) error) error {
	u.x.lease.BeginTransfer(u)
	var err error
	if encoding := contentEncoding(r); encoding == "" {
		err = consume(u, r.ContentLength)
	} else {
		err = decompress(ctx, encoding, u, func(plain io.Reader) error { return consume(plain, -1) })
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
	if err := x.lease.Prepay(ctx, service.BodyCost*min(r.ContentLength, limit)); err != nil {
		return nil, err
	}
	readAll := func(plain io.Reader, size int64) (err error) {
		body, err = memory.ReadAll(ctx, plain, size, limit)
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

func contentEncoding(r *http.Request) string {
	encoding := strings.ToLower(strings.Join(r.Header["Content-Encoding"], ","))
	if encoding == "identity" {
		return ""
	}
	return encoding
}

// zstdWindow is what RFC 9659 asks of HTTP's zstd, and enough for levels up to 19.
const zstdWindow = 8 << 20

var decompressors = map[string]struct {
	// memory is the most that the decompressor takes.
	memory int64
	open   func(io.Reader) (io.ReadCloser, error)
}{
	"gzip":    {128 << 10, openGzip},
	"x-gzip":  {128 << 10, openGzip},
	"deflate": {128 << 10, openDeflate},
	"br":      {36 << 20, func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(brotli.NewReader(r)), nil }},
	"zstd":    {3 * zstdWindow, openZstd},
}

func decompress(ctx context.Context, encoding string, compressed io.Reader, consume func(io.Reader) error) error {
	decompressor, ok := decompressors[encoding]
	if !ok {
		return api.Errorf(api.InvalidArgs, "Content-Encoding %.40q is not supported. Use one of gzip, deflate, br and zstd, or none.", encoding)
	}
	lease := memory.From(ctx)
	if err := lease.Grow(ctx, decompressor.memory); err != nil {
		return err
	}
	defer lease.Shrink(decompressor.memory)
	plain, err := decompressor.open(compressed)
	if err != nil {
		return badCompression(encoding, err)
	}
	defer plain.Close()
	return consume(decompressed{plain, encoding})
}

// decompressed blames its reader's failures on the compressed data.
type decompressed struct {
	reader   io.Reader
	encoding string
}

func (d decompressed) Read(p []byte) (int, error) {
	n, err := d.reader.Read(p)
	if err != nil && err != io.EOF {
		err = badCompression(d.encoding, err)
	}
	return n, err
}

func badCompression(encoding string, cause error) error {
	if errors.Is(cause, zstd.ErrWindowSizeExceeded) || errors.Is(cause, zstd.ErrDecoderSizeExceeded) {
		return api.Errorf(api.LimitExceeded, "The body needs a zstd window above the limit of 8 MiB. Compress it without --long or --ultra.")
	}
	return api.Errorf(api.InvalidArgs, "The body is not valid %s: %v. Check Content-Encoding.", encoding, cause)
}

func openGzip(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }

// openDeflate takes the zlib wrapping that the standard asks for, and the bare stream that many clients send.
func openDeflate(r io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(2)
	if err != nil {
		return nil, err
	}
	if head[0]&0x0f == 8 && (int(head[0])<<8|int(head[1]))%31 == 0 {
		return zlib.NewReader(buffered)
	}
	return flate.NewReader(buffered), nil
}

func openZstd(r io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(zstdWindow), zstd.WithDecoderMaxMemory(zstdWindow))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}
