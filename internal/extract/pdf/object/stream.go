package object

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/pdfcpu/pdfcpu/pkg/filter"

	"chirograph/api"
)

// MaxUnpacked is how many bytes a file's streams may come to, counted each time one is used.
const MaxUnpacked = 256 << 20

var errSwollen = api.Errorf(api.LimitExceeded, "the PDF unpacks to more than %d MiB, which is the limit", MaxUnpacked>>20)

// Spend counts n bytes against MaxUnpacked, and reports whether reading may go on.
func (f *File) Spend(n int) bool {
	if f.unpacked += n; f.unpacked > MaxUnpacked {
		f.err = errSwollen
	}
	if f.err == nil {
		f.Progress.Add(n)
	}
	return f.err == nil
}

// Raw returns a stream's bytes as they are stored.
func (v Value) Raw() []byte {
	if !v.IsStream() {
		return nil
	}
	start := streamOffset(v.raw) - len(header)
	if start > len(v.file.data) {
		return nil
	}
	rest, keyword := v.file.data[start:], []byte("endstream")
	if n := v.Key("Length").Int(); n >= 0 && n <= len(rest) && bytes.Contains(rest[n:min(n+16, len(rest))], keyword) {
		return rest[:n]
	}
	raw, _, _ := bytes.Cut(rest, keyword)
	return raw
}

// Stream appends a stream's decoded bytes to dst. A stream that is cut short is an error.
func (v Value) Stream(dst []byte) ([]byte, error) {
	if !v.IsStream() {
		return dst, fmt.Errorf("object %d is not a stream", v.id)
	}
	data, filters := v.Raw(), v.Key("Filter")
	out := dst
	var err error
	if only := filters.Name() + filters.Index(0).Name(); only == filter.Flate && filters.Len() <= 1 && v.Key("DecodeParms").IsNull() {
		out, err = v.file.inflate(dst, data)
	} else if data, err = v.decode(data); v.file.Spend(len(data)) {
		out = append(dst, data...)
	}
	if errors.Is(v.file.err, errSwollen) {
		return dst, errSwollen
	}
	if err != nil {
		return dst, fmt.Errorf("the stream in object %d is damaged or cut short", v.id)
	}
	return out, nil
}

// decode applies any chain of filters, with their predictors.
func (v Value) decode(data []byte) ([]byte, error) {
	i, parameters := 0, v.Key("DecodeParms")
	for name := range v.Key("Filter").Each() {
		own := parameters
		if parameters.IsArray() {
			own = parameters.Index(i)
		}
		var err error
		if data, err = v.file.applyFilter(name.Name(), own, data); err != nil {
			return nil, err
		}
		i++
	}
	return data, nil
}

func (f *File) applyFilter(name string, parameters Value, data []byte) ([]byte, error) {
	switch name {
	case "Crypt":
		return data, nil
	case filter.Flate:
		// pdfcpu would pass a stream that is cut short.
		if plain, err := f.inflate(nil, data); err != nil || parameters.Key("Predictor").Int() <= 1 {
			return plain, err
		}
	case filter.LZW, filter.ASCII85, filter.ASCIIHex, filter.RunLength:
	default:
		return nil, errors.ErrUnsupported
	}
	numbers := map[string]int{}
	for _, key := range parameters.Keys() {
		numbers[key] = parameters.Key(key).Int()
	}
	decoder, err := filter.NewFilter(name, numbers, int64(max(MaxUnpacked-f.unpacked, 1)))
	if err != nil {
		return nil, err
	}
	decoded, err := decoder.Decode(bytes.NewReader(data))
	if errors.Is(err, filter.ErrDecodeLimitExceeded) {
		f.err = errSwollen
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(decoded)
}

// largeStream is the size from which a stream is measured before it is kept, so that one
// that swells past the limit is refused without the memory having been taken.
const largeStream = 8 << 20

// inflate ignores the zlib checksum, as viewers do, but not a missing end.
func (f *File) inflate(dst, data []byte) ([]byte, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return dst, nil
	}
	out := bytes.NewBuffer(dst)
	size, err := out.ReadFrom(io.LimitReader(f.inflating(data), largeStream))
	if size < largeStream {
		f.Spend(int(size))
		return out.Bytes(), unlessFlushed(err, data)
	}
	rest, err := io.Copy(io.Discard, io.LimitReader(f.inflater, int64(MaxUnpacked-f.unpacked)))
	if err = unlessFlushed(err, data); !f.Spend(int(size+rest)) || err != nil {
		return dst, cmp.Or(f.err, err)
	}
	whole := make([]byte, len(dst)+int(size+rest))
	_, err = io.ReadFull(f.inflating(data), whole[copy(whole, dst):])
	return whole, err
}

// inflating reuses one decompressor, whose tables cost more than a page's content.
func (f *File) inflating(data []byte) io.Reader {
	const zlibHeader = 2
	source := bytes.NewReader(data[min(zlibHeader, len(data)):])
	if reusable, ok := f.inflater.(flate.Resetter); !ok || reusable.Reset(source, nil) != nil {
		f.inflater = flate.NewReader(source)
	}
	return f.inflater
}

// unlessFlushed forgives a writer that flushed its compressor and never closed it.
func unlessFlushed(err error, data []byte) error {
	if errors.Is(err, io.ErrUnexpectedEOF) && bytes.HasSuffix(data, []byte{0, 0, 0xff, 0xff}) {
		return nil
	}
	return err
}
