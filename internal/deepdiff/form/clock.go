package form

import (
	"bytes"
	"math"
	"regexp"
	"strconv"

	"chirograph/internal/deepdiff/decimal"
)

// A time is recognised by its clock alone, as in 14:05, 14:05:09.120 or 20270101T140509. The date and
// the zone around it are text like any other, which must stay as it is. So any spelling is understood,
// and no change of spelling is excused.

const (
	day = 24 * 60 * 60
	// nearSeconds is how far one pair lets a time stray. It is well under the smallest step between zones.
	nearSeconds = 120
	// leastSeconds is the least that a learned rule allows, for an answer that is slow.
	leastSeconds = 10
	// tickSeconds is how far a clock moves on between runs that happened to agree.
	tickSeconds = 2
)

// clock is a time of day in a text. Its fraction, with the point, is text[whole:end].
type clock struct {
	start, whole, end int
	seconds           float64
}

func clocksIn(text []byte) (clocks []clock) {
	if bytes.IndexByte(text, ':') < 0 && !bytes.Contains(text, []byte("20")) {
		return nil
	}
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) {
			continue
		}
		if c, ok := clockAt(text, i); ok {
			clocks, i = append(clocks, c), c.end
		} else {
			i += digitsAt(text, i)
		}
	}
	return clocks
}

// clockAt reads a clock at the start of a run of digits.
func clockAt(text []byte, i int) (c clock, ok bool) {
	var fields [3]int
	two := func(at int) int { return int(text[at]-'0')*10 + int(text[at+1]-'0') }
	switch n := digitsAt(text, i); {
	case n <= 2 && byteAt(text, i+n) == ':' && digitsAt(text, i+n+1) == 2:
		fields[0], _ = strconv.Atoi(string(text[i : i+n]))
		fields[1], c = two(i+n+1), clock{start: i, whole: i + n + len(":00")}
		hasSeconds := byteAt(text, c.whole) == ':' && digitsAt(text, c.whole+1) == 2
		if hasSeconds {
			fields[2], c.whole = two(c.whole+1), c.whole+len(":00")
		}
		if byteAt(text, c.whole) == ':' || !mayPrecedeClock(text[:i], hasSeconds) {
			return c, false
		}
	case isCompactDate(text[i:i+n]) && (n == 14 || n == 8 && byteAt(text, i+n) == 'T' && digitsAt(text, i+n+1) == 6):
		c.start = i + len("20060102")
		if text[c.start] == 'T' {
			c.start++
		}
		c.whole, fields = c.start+6, [3]int{two(c.start), two(c.start + 2), two(c.start + 4)}
	default:
		return c, false
	}
	c.end, c.seconds = c.whole, float64(fields[0]*3600+fields[1]*60+fields[2])
	if point, n := byteAt(text, c.end), digitsAt(text, c.end+1); n > 0 && (point == '.' || point == ',') {
		fraction, _ := strconv.ParseFloat("."+string(text[c.end+1:][:n]), 64)
		c.end, c.seconds = c.end+1+n, c.seconds+fraction
	}
	return c, fields[0] < 24 && fields[1] < 60 && fields[2] <= 60
}

// mayPrecedeClock rules out a zone's offset, a port, and the end of a MAC or IPv6 address.
func mayPrecedeClock(before []byte, hasSeconds bool) bool {
	switch last := byteAt(before, len(before)-1); last {
	case '+', '-':
		return hasSeconds
	case ':':
		return hasSeconds && len(before) > 4 && digitsAt(before, len(before)-5) == 4 // 01/Jan/2027:14:05:09
	default:
		return last != '.' && (last == 'T' || !isLetter(last))
	}
}

func isCompactDate(digits []byte) bool {
	return len(digits) >= 8 && string(digits[:2]) == "20" && string(digits[4:6]) <= "12" && string(digits[6:8]) <= "31"
}

// apart returns the most seconds between the clocks of two texts, and whether midnight lies between
// any two. It is infinite if their numbers differ.
func apart(a, b []clock) (seconds float64, midnight bool) {
	if len(a) != len(b) {
		return math.Inf(1), false
	}
	for i := range a {
		distance := math.Abs(a[i].seconds - b[i].seconds)
		seconds, midnight = max(seconds, min(distance, day-distance)), midnight || distance > day/2
	}
	return seconds, midnight
}

// stopped writes zeros for the digits of the clocks, which leaves their spelling.
func stopped(text []byte, clocks []clock) []byte {
	if len(clocks) == 0 {
		return text
	}
	text = bytes.Clone(text)
	for _, c := range clocks {
		for i := c.start; i < c.end; i++ {
			if isDigit(text[i]) {
				text[i] = '0'
			}
		}
	}
	return text
}

var datePart = regexp.MustCompile(`\b(?:\d{1,8}(?:\b|T)|[A-Z][a-z]{2,8}\b)`)

// undated blanks what may be part of a date, for times on either side of midnight.
func undated(text []byte) []byte { return datePart.ReplaceAll(text, []byte("0")) }

// Near reports whether the times in two texts are within so many seconds, and the texts are the same
// once their clocks read zero.
func Near(a, b []byte, seconds float64, same func(a, b []byte) bool) bool {
	x, y := clocksIn(a), clocksIn(b)
	distance, midnight := apart(x, y)
	if distance > seconds {
		return false
	}
	a, b = stopped(a, x), stopped(b, y)
	return same(a, b) || midnight && same(undated(a), undated(b))
}

func sameInstant(a, b []byte) bool {
	x, ok := decimal.Instant(a)
	if !ok {
		return false
	}
	y, ok := decimal.Instant(b)
	return ok && decimal.Compare(x, y) == 0
}

// epochUnit returns how many units make a second, if x could be a time of this century in seconds,
// milliseconds, microseconds or nanoseconds since 1970. Otherwise it is 0.
func epochUnit(x float64) float64 {
	const earliest, latest = 1e9, 4.1e9
	for unit := 1.0; unit <= 1e9; unit *= 1e3 {
		if x >= earliest*unit && x <= latest*unit {
			return unit
		}
	}
	return 0
}
