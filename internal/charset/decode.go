package charset

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

// sampleSize is how much of a file is looked at to tell what it is.
const sampleSize = 16 << 10

// ErrBinary says that the data is not text in any encoding.
var ErrBinary = errors.New("it is binary data, not text")

var errLoneSurrogate = errors.New("the UTF-16 text holds half of a character")

// Decode returns text of unknown encoding as valid UTF-8. If the encoding had to be guessed,
// guessed names it. No byte is dropped or replaced by a sign that another byte could give too.
func Decode(data []byte) (text, guessed string, err error) {
	form, _ := detectWide(data)
	if form.size == 0 {
		if form = wideByZeros(data); form.size != 0 {
			data, _, err = transform.Bytes(form, data)
		}
	}
	if err == nil {
		data, err = UTF8(data)
	}
	if err != nil {
		return "", "", err
	}
	// Old programs pad a file, or end it with Ctrl-Z.
	content := bytes.TrimRight(data, "\x00\x1A")
	switch {
	case isBinary(content) || len(content) == 0 && len(data) > 1:
		return "", "", ErrBinary
	case utf8.Valid(content):
		return string(content), "", nil
	case form.size != 0:
		return "", "", errLoneSurrogate
	case isMostlyUTF8(content):
		return decodeMixed(content), "UTF-8 mixed with Windows-1252", nil
	}
	text, guessed = decodeLegacy(content)
	return text, guessed, nil
}

// wideByZeros recognises UTF-16 that has no mark and does not start in ASCII: its spaces and
// line ends have their zero byte on one side.
func wideByZeros(data []byte) wide {
	sample := data[:min(len(data), sampleSize)]
	if len(data)%2 != 0 || bytes.IndexByte(sample, 0) < 0 {
		return wide{}
	}
	little, big := 0, 0
	for i := 0; i+1 < len(sample); i += 2 {
		switch string(sample[i : i+2]) {
		case " \x00", "\n\x00", "\r\x00":
			little++
		case "\x00 ", "\x00\n", "\x00\r":
			big++
		}
	}
	const longestLine = 1000
	if most := max(little, big); most*longestLine < len(sample) || most <= 4*min(little, big) {
		return wide{}
	}
	form := wide{size: 2, bigEndian: big > little}
	if decoded, _, err := transform.Bytes(form, data); err != nil || !utf8.Valid(decoded) {
		return wide{}
	}
	return form
}

func isBinary(data []byte) bool {
	sample, controls := data[:min(len(data), sampleSize/4)], 0
	for _, b := range sample {
		if b < '\t' || b > '\r' && b < 0x1B {
			controls++
		}
	}
	return controls*50 > len(sample)
}

// isMostlyUTF8 recognises UTF-8 that was cut short, or into which legacy text was pasted.
func isMostlyUTF8(data []byte) bool {
	good, bad, typographic := 0, 0, 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		switch {
		case size > 1:
			good++
			if r >= '–' && r <= '…' {
				typographic++
			}
		case r == utf8.RuneError:
			bad++
		}
		data = data[size:]
	}
	return good >= 2*bad || typographic*10 > bad
}

func decodeMixed(data []byte) string {
	var text strings.Builder
	text.Grow(len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 {
			r = decodeByte(charmap.Windows1252, data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}

// decodeByte gives a byte that the code page leaves undefined a private-use character of its own.
func decodeByte(page *charmap.Charmap, b byte) rune {
	const privateUse = 0xF700
	if r := page.DecodeByte(b); r != utf8.RuneError {
		return r
	}
	return privateUse + rune(b)
}
