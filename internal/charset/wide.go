package charset

import (
	"errors"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

var (
	errCutShort  = errors.New("the UTF-16 or UTF-32 text ends in the middle of a character")
	errBadScalar = errors.New("the UTF-32 text holds a value that is not a character")
)

// wide decodes UTF-16 or UTF-32. The decoders of x/text replace what is broken with U+FFFD,
// which would make two different inputs equal.
type wide struct {
	transform.NopResetter
	size      int
	bigEndian bool
}

// detectWide returns the encoding that data starts in, of size 0 if none, and the length of its mark.
func detectWide(data []byte) (form wide, mark int) {
	head := string(data[:min(len(data), headSize)])
	switch {
	case head == "\xFF\xFE\x00\x00":
		return wide{size: 4}, 4
	case head == "\x00\x00\xFE\xFF":
		return wide{size: 4, bigEndian: true}, 4
	case strings.HasPrefix(head, "\xFF\xFE"):
		return wide{size: 2}, 2
	case strings.HasPrefix(head, "\xFE\xFF"):
		return wide{size: 2, bigEndian: true}, 2
	}
	for _, form := range [...]wide{{size: 4}, {size: 4, bigEndian: true}, {size: 2}, {size: 2, bigEndian: true}} {
		if len(data) < form.size {
			continue
		}
		if first := form.unit(data); first >= '\t' && first < utf8.RuneSelf {
			return form, 0
		}
	}
	return wide{}, 0
}

func (w wide) unit(data []byte) rune {
	var value rune
	for i, b := range data[:w.size] {
		if w.bigEndian {
			value = value<<8 | rune(b)
		} else {
			value |= rune(b) << (8 * i)
		}
	}
	return value
}

// Transform implements transform.Transformer.
func (w wide) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for len(src)-read >= w.size {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		r, size := w.unit(src[read:]), w.size
		if w.size == 2 && utf16.IsSurrogate(r) {
			if len(src)-read >= 4 {
				if pair := utf16.DecodeRune(r, w.unit(src[read+2:])); pair != utf8.RuneError {
					r, size = pair, 4
				}
			} else if !atEOF {
				return written, read, transform.ErrShortSrc
			}
		}
		switch {
		case utf16.IsSurrogate(r):
			written += copy(dst[written:], []byte{0xED, 0x80 | byte(r>>6)&0x3F, 0x80 | byte(r)&0x3F})
		case !utf8.ValidRune(r):
			return written, read, errBadScalar
		default:
			written += utf8.EncodeRune(dst[written:], r)
		}
		read += size
	}
	switch {
	case read == len(src):
		return written, read, nil
	case atEOF:
		return written, read, errCutShort
	}
	return written, read, transform.ErrShortSrc
}
