package object

import (
	"bytes"
	"fmt"
	"io"
	"regexp"

	"github.com/pdfcpu/pdfcpu/pkg/filter"
)

// Packed returns a stream with all its filters undone but the last, and that filter.
func (v Value) Packed() (data []byte, name string, parameters Value) {
	data, i := v.Raw(), 0
	for next := range v.Key("Filter").Each() {
		if i > 0 {
			var err error
			if data, err = v.file.applyFilter(name, parameters, data); err != nil {
				return nil, "", Value{}
			}
		}
		if name, parameters = next.Name(), v.Key("DecodeParms"); parameters.IsArray() {
			parameters = parameters.Index(i)
		}
		i++
	}
	return data, name, parameters
}

// Samples unpacks an image that should have size bytes. The caller bounds that size.
func (v Value) Samples(size int) ([]byte, error) {
	data, name, parameters := v.Packed()
	if name == filter.Flate && parameters.Key("Predictor").Int() <= 1 {
		samples := make([]byte, size)
		_, err := io.ReadFull(v.file.inflating(data), samples)
		return samples, err
	}
	if name == "" {
		return data, nil
	}
	return v.file.applyFilter(name, parameters, data)
}

var (
	nameToken = regexp.MustCompile(`/[A-Za-z0-9]+`)
	// longNames spells out what an inline image may abbreviate. "/I" is left, as it has two meanings.
	longNames = map[string]string{
		"/W": "/Width", "/H": "/Height", "/BPC": "/BitsPerComponent", "/CS": "/ColorSpace", "/D": "/Decode", "/DP": "/DecodeParms",
		"/F": "/Filter", "/IM": "/ImageMask", "/AHx": "/ASCIIHexDecode", "/A85": "/ASCII85Decode", "/LZW": "/LZWDecode",
		"/Fl": "/FlateDecode", "/RL": "/RunLengthDecode", "/CCF": "/CCITTFaxDecode", "/DCT": "/DCTDecode",
	}
)

// InlineImage makes a stream of the entries and the data of an image that is given within a page's content.
// It is null if the entries cannot be parsed.
func (f *File) InlineImage(entries, data []byte) Value {
	entries = nameToken.ReplaceAllFunc(entries, func(name []byte) []byte {
		if long, ok := longNames[string(name)]; ok {
			return []byte(long)
		}
		return bytes.Clone(name)
	})
	own := &File{data: fmt.Appendf(nil, "1 0 obj\n<<%s/Length %d>>\nstream\n%s\nendstream\nendobj\n", entries, len(data), data), unpacked: f.unpacked, inflater: f.inflater}
	return own.mount(map[int]place{1: {}}, nil, []byte("1 0 R"))
}
