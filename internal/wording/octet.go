package wording

import (
	"encoding/binary"
	"strings"
)

// Octet is eight bytes of text, the first one lowest. Testing them at once spares a branch at the
// end of each word, which the processor cannot foresee. A test gives the top bit of each byte that passes.
type Octet uint64

// EachByte repeats a byte that it is multiplied by, and AllBytes is what a test gives if all eight pass.
const (
	EachByte Octet = 0x0101010101010101
	AllBytes       = 0x80 * EachByte
)

// OctetAt needs eight bytes from an offset on.
func OctetAt(text string, at int) Octet {
	return Octet(binary.LittleEndian.Uint64([]byte(text[at : at+8])))
}

// Between tests for a range of ASCII, both ends included.
func (o Octet) Between(lo, hi byte) Octet {
	low := o &^ AllBytes
	return (low + Octet(0x80-lo)*EachByte) &^ (low + Octet(0x7F-hi)*EachByte) &^ o & AllBytes
}

// Letters tests for ASCII letters.
func (o Octet) Letters() Octet { return (o | 0x20*EachByte).Between('a', 'z') }

// HasWideGap reports whether text holds a tab or three spaces in a row. A plain search would stop at every space.
func HasWideGap(text string) bool {
	// Three spaces hold two that start at an even offset, and those leave a zero to borrow from.
	const eachPair = 0x0001000100010001
	at := 0
	for ; at+8 <= len(text); at += 8 {
		if pairs := OctetAt(text, at) ^ ' '*EachByte; (pairs-eachPair)&^pairs&(0x8000*eachPair) != 0 {
			break
		}
	}
	return strings.Contains(text[max(0, at-1):], "   ") || strings.IndexByte(text, '\t') >= 0
}
