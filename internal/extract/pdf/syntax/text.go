package syntax

import (
	"bytes"
	"strings"
	"unicode/utf16"
)

// Text decodes a text string, which is UTF-16 or UTF-8 after a byte order mark and PDFDocEncoding otherwise.
func Text(raw []byte) string {
	if rest, ok := bytes.CutPrefix(raw, []byte("\xfe\xff")); ok {
		return UTF16(rest)
	}
	if rest, ok := bytes.CutPrefix(raw, []byte("\xef\xbb\xbf")); ok {
		return strings.ToValidUTF8(string(rest), "\ufffd")
	}
	runes := make([]rune, len(raw))
	for i, b := range raw {
		runes[i] = rune(b)
		if b >= 0x80 && b <= 0xa0 {
			runes[i] = docEncoding[b-0x80]
		}
	}
	return string(runes)
}

// docEncoding is where PDFDocEncoding departs from Latin-1, from 0x80.
var docEncoding = []rune("•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€")

// UTF16 decodes big-endian UTF-16. A single byte, which some CMaps hold, stands for itself.
func UTF16(raw []byte) string {
	if len(raw) == 1 {
		return string(rune(raw[0]))
	}
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = uint16(raw[2*i])<<8 | uint16(raw[2*i+1])
	}
	return string(utf16.Decode(units))
}
