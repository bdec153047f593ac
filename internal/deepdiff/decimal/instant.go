package decimal

import (
	"bytes"
	"strconv"
	"time"
)

// Instant reads an RFC 3339 date and time as a positive count of seconds from a fixed origin,
// with every digit of its fraction. A leap second has no such count.
func Instant(text []byte) (Number, bool) {
	const (
		clockEnd = len("2006-01-02T15:04:05")
		origin   = -100_000_000_000 // before the year 0
	)
	if len(text) <= clockEnd || text[4] != '-' || text[13] != ':' || !bytes.ContainsAny(text[10:11], "Tt ") {
		return Number{}, false
	}
	fraction, zone := text[:0], text[clockEnd:]
	if zone[0] == '.' {
		digits, rest := cutDigits(zone[1:])
		fraction, zone = zone[:1+len(digits)], rest
	}
	if len(fraction) == 1 || len(zone) != len("Z") && len(zone) != len("+07:00") || zone[0] == ',' || zone[0] == '.' {
		return Number{}, false
	}
	whole, err := time.Parse(time.RFC3339, string(text[:10])+"T"+string(text[11:clockEnd])+string(bytes.ToUpper(zone)))
	if err != nil {
		return Number{}, false
	}
	seconds := strconv.AppendInt(make([]byte, 0, 12+len(fraction)), whole.Unix()-origin, 10)
	return Parse(append(seconds, fraction...)), true
}
