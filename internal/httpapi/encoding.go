package httpapi

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"chirograph/api"
	"chirograph/internal/memory"
)

func contentEncoding(r *http.Request) string {
	encoding := strings.ToLower(strings.Join(r.Header["Content-Encoding"], ","))
	if encoding == "identity" {
		return ""
	}
	return encoding
}

const knownEncodings = "gzip, deflate, br, zstd"

// errUnknownEncoding is the one INVALID_ARGS whose status is 415.
var errUnknownEncoding = api.Errorf(api.InvalidArgs, "This Content-Encoding is not supported. Use one of %s, or none.", knownEncodings)

// zstdWindow is what RFC 9659 asks of HTTP's zstd, and enough for levels up to 19.
const zstdWindow = 8 << 20

var decompressors = map[string]struct {
	// memory is the most that the decompressor takes.
	memory int64
	open   func(*bufio.Reader) (io.ReadCloser, error)
}{
	"gzip":    {128 << 10, openGzip},
	"x-gzip":  {128 << 10, openGzip},
	"deflate": {128 << 10, openDeflate},
	"br":      {36 << 20, func(r *bufio.Reader) (io.ReadCloser, error) { return io.NopCloser(brotli.NewReader(r)), nil }},
	"zstd":    {3 * zstdWindow, openZstd},
}

func decompress(ctx context.Context, encoding string, compressed io.Reader, consume func(io.Reader) error) error {
	decompressor, ok := decompressors[encoding]
	if !ok {
		return errUnknownEncoding
	}
	lease := memory.From(ctx)
	if err := lease.Grow(ctx, decompressor.memory); err != nil {
		return err
	}
	defer lease.Shrink(decompressor.memory)
	source := bufio.NewReader(compressed)
	plain, err := decompressor.open(source)
	if err != nil {
		return badCompression(encoding, err)
	}
	defer plain.Close()
	return consume(decompressed{plain, source, encoding})
}

// decompressed blames its reader's failures on the compressed data.
type decompressed struct {
	reader   io.Reader
	source   *bufio.Reader
	encoding string
}

func (d decompressed) Read(p []byte) (int, error) {
	n, err := d.reader.Read(p)
	// Some decompressors stop at the end of a stream, and what follows it would be lost unseen.
	if errors.Is(err, io.EOF) {
		if _, err = d.source.Peek(1); err == nil {
			err = errors.New("more data follows its end")
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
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

func openGzip(r *bufio.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }

// openDeflate takes the zlib wrapping that the standard asks for, and the bare stream that many clients send.
func openDeflate(r *bufio.Reader) (io.ReadCloser, error) {
	head, err := r.Peek(2)
	if err != nil {
		return nil, err
	}
	if head[0]&0x0f == 8 && (int(head[0])<<8|int(head[1]))%31 == 0 {
		return zlib.NewReader(r)
	}
	return flate.NewReader(r), nil
}

func openZstd(r *bufio.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(zstdWindow), zstd.WithDecoderMaxMemory(zstdWindow))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}
