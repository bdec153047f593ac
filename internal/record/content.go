package record

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"crypto/sha256"
	"hash"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
)

// MaxBody is the longest body that is written out. Three fit a line of a batch, even with every byte escaped once.
const MaxBody = 8 << 20

// budget is the memory that bodies may still take. Nothing waits for it.
type budget struct{ left atomic.Int64 }

func (b *budget) take(n int) bool {
	if b != nil && b.left.Add(-int64(n)) < 0 {
		b.give(n)
		return false
	}
	return true
}

func (b *budget) give(n int) {
	if b != nil {
		b.left.Add(int64(n))
	}
}

// content keeps a body, or only its digest once it is too long.
type content struct {
	budget *budget
	data   []byte
	size   int64
	digest hash.Hash
	// starved means that the budget ran out, and the content is lost.
	starved bool
}

func (c *content) Write(p []byte) (int, error) {
	c.size += int64(len(p))
	switch {
	case c.starved:
	case c.digest != nil:
		c.digest.Write(p)
	case c.size > MaxBody:
		c.digest = sha256.New()
		c.digest.Write(c.data)
		c.digest.Write(p)
		c.release()
	case c.budget.take(len(p)):
		c.data = append(c.data, p...)
	default:
		c.starved = true
		c.release()
	}
	return len(p), nil
}

func (c *content) release() {
	c.budget.give(len(c.data))
	c.data = nil
}

func (c *content) whole() bool { return !c.starved && c.digest == nil }

func (c *content) sha256() []byte {
	if c.digest != nil {
		return c.digest.Sum(nil)
	}
	sum := sha256.Sum256(c.data)
	return sum[:]
}

// encodingOf is "" for a range, since a part of a compressed body cannot be unpacked.
func encodingOf(response *http.Response) string {
	if response.StatusCode == http.StatusPartialContent {
		return ""
	}
	return strings.ToLower(response.Header.Get("Content-Encoding"))
}

func (c *content) readFrom(ctx context.Context, body io.Reader, encoding string) error {
	plain, err := unpack(body, encoding)
	if err != nil {
		return err
	}
	defer plain.Close()
	buffer := buffers.Get()
	defer buffers.Put(buffer)
	// A few compressed bytes can unpack for minutes, without another read that would see the timeout.
	for err == nil {
		var n int
		n, err = plain.Read(buffer)
		_, _ = c.Write(buffer[:n]) // it cannot fail
		if err == nil {
			err = ctx.Err()
		}
	}
	if err == io.EOF {
		return nil
	}
	return err
}

// unpack leaves a body as it is where the encoding is unknown, or there is no body, as after HEAD.
func unpack(body io.Reader, encoding string) (io.ReadCloser, error) {
	if encoding == "" {
		return io.NopCloser(body), nil
	}
	packed := bufio.NewReader(body)
	head, err := packed.Peek(1)
	switch {
	case err == io.EOF:
	case err != nil:
		return nil, err
	case encoding == "gzip" || encoding == "x-gzip":
		return gzip.NewReader(packed)
	case encoding == "deflate" && head[0]&0x0f == 8:
		return zlib.NewReader(packed)
	case encoding == "deflate":
		return flate.NewReader(packed), nil
	case encoding == "br":
		return io.NopCloser(brotli.NewReader(packed)), nil
	case encoding == "zstd":
		const window = 8 << 20 // RFC 9659
		decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return io.NopCloser(packed), nil
}

type copyBuffer = [32 << 10]byte

// bufferPool is an httputil.BufferPool.
type bufferPool struct{ pool sync.Pool }

var buffers = &bufferPool{sync.Pool{New: func() any { return new(copyBuffer) }}}

func (p *bufferPool) Get() []byte { return p.pool.Get().(*copyBuffer)[:] }

func (p *bufferPool) Put(buffer []byte) { p.pool.Put((*copyBuffer)(buffer)) }
