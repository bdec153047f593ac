package jsonargs

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/segmentio/asm/base64"

	"chirograph/api"
)

// Strings reads an array of at most limit strings.
func (d *Decoder) Strings(limit int) []string {
	var values []string
	for i := range d.Elements() {
		if i == limit {
			d.err = api.Errorf(api.LimitExceeded, "%s may hold at most %d strings.", d.name(), limit)
		} else if d.Kind() != String {
			d.Fail("must hold only strings")
		}
		values = append(values, string(d.Text()))
	}
	return values
}

// LenientText is Text, but takes a value of another kind for nil.
func (d *Decoder) LenientText() []byte {
	if d.Kind() == String {
		return d.Text()
	}
	d.Raw()
	return nil
}

// Text reads a string, which may share the decoder's data. It is nil only after a failure.
// Bytes that are not UTF-8 pass through, and half a surrogate pair becomes U+FFFD.
func (d *Decoder) Text() []byte {
	if !d.expect(String) {
		return nil
	}
	end := d.closingQuote()
	d.pos++
	var text []byte
	for {
		plain := d.data[d.pos:end]
		plain = plain[:plainLength(plain)]
		d.pos += len(plain)
		if d.pos == end || d.data[d.pos] != '\\' {
			return d.closeString(text, plain)
		}
		if text == nil {
			text = make([]byte, 0, len(plain)+end-d.pos)
		}
		r, size := unescape(d.data[d.pos:end])
		if size == 0 {
			d.failSyntax("invalid escape in a string")
			return nil
		}
		text = utf8.AppendRune(append(text, plain...), r)
		d.pos += size
	}
}

func (d *Decoder) closeString(text, rest []byte) []byte {
	if d.pos == len(d.data) || d.data[d.pos] != '"' {
		d.failSyntax(`a line break or control character in a string must be escaped, as in \n`)
		return nil
	}
	d.pos++
	if text == nil {
		return rest[:len(rest):len(rest)]
	}
	return append(text, rest...)
}

// closingQuote returns where the string at the cursor ends, or the end of the data if it never does.
func (d *Decoder) closingQuote() int {
	for end := d.pos + 1; ; end++ {
		skip := bytes.IndexByte(d.data[end:], '"')
		if skip < 0 {
			return len(d.data)
		}
		end += skip
		escaped := false
		for i := end - 1; d.data[i] == '\\'; i-- {
			escaped = !escaped
		}
		if !escaped {
			return end
		}
	}
}

// plainLength returns how many bytes come before the first backslash or control character.
// It tests eight at a time: subtracting borrows into a byte's top bit only where the byte was too small.
func plainLength(text []byte) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64(text[i : i+8])
		if found := ((word - ' '*ones) | (word ^ '\\'*ones - ones)) &^ word & tops; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] != '\\' {
		i++
	}
	return i
}

var shortEscapes = [256]rune{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape decodes the escape that text begins with. The size is 0 if it is not valid.
func unescape(text []byte) (r rune, size int) {
	if len(text) > 1 && shortEscapes[text[1]] != 0 {
		return shortEscapes[text[1]], 2
	}
	r, ok := codeUnit(text)
	if !ok {
		return 0, 0
	}
	if utf16.IsSurrogate(r) {
		low, _ := codeUnit(text[6:])
		if r = utf16.DecodeRune(r, low); r != utf8.RuneError {
			return r, 12
		}
	}
	return r, 6
}

func codeUnit(text []byte) (rune, bool) {
	if len(text) < 6 || text[0] != '\\' || text[1] != 'u' {
		return 0, false
	}
	unit, err := strconv.ParseUint(string(text[2:6]), 16, 16)
	return rune(unit), err == nil
}

// Base64 reads a string of base64 as tools write it: in either alphabet, with or without
// padding, wrapped in lines, or as a data: URL. It is nil only after a failure.
func (d *Decoder) Base64() []byte {
	text := d.Text()
	if bytes.HasPrefix(text, []byte("data:")) {
		if _, payload, ok := bytes.Cut(text, []byte(";base64,")); ok {
			text = payload
		}
	}
	decoded := make([]byte, base64.RawStdEncoding.DecodedLen(len(text)))
	n, err := base64.StdEncoding.Decode(decoded, text)
	if err != nil {
		n, err = base64.RawStdEncoding.Decode(decoded, bytes.TrimRight(bytes.Map(toStandardBase64, text), "="))
	}
	if err != nil {
		d.Fail("is not valid base64; send plain text as content_text")
	}
	if d.err != nil {
		return nil
	}
	return decoded[:n]
}

// toStandardBase64 keeps spaces, so that prose is not taken for base64.
func toStandardBase64(r rune) rune {
	switch r {
	case '-':
		return '+'
	case '_':
		return '/'
	case '\r', '\n':
		return -1
	}
	return r
}
