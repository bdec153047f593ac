package form

import (
	"bytes"
	"math"

	"chirograph/internal/deepdiff/decimal"
)

// TextFits reports whether a new string has the form of two old ones that differ. Two values tell
// little, so it asks only for what they can hardly share by chance.
func TextFits(old, control, changed []byte) bool {
	switch {
	case isBlank(old) || isBlank(control):
		return true
	case isBlank(changed):
		return false
	case sameInstant(old, control):
		return sameInstant(old, changed)
	case decimal.Valid(old) && decimal.Valid(control) && !areCodes(old, control):
		return decimal.Valid(changed) && NumberFits(old, control, changed)
	case areCodes(old, control) && classes(changed) != digit:
		return false
	}
	a, b, c := clocksIn(old), clocksIn(control), clocksIn(changed)
	if noise, midnight := apart(a, b); len(a) > 0 && !math.IsInf(noise, 0) {
		moved, crossed := apart(a, c)
		if moved > nearSeconds+4*noise {
			return false
		}
		trimmed := trimsZeros([3][]byte{old, control, changed}, [3]clock{a[0], b[0], c[0]})
		if old, control, changed = stopped(old, a), stopped(control, b), stopped(changed, c); trimmed {
			old, control, changed = withoutFraction(old, a[0]), withoutFraction(control, b[0]), withoutFraction(changed, c[0])
		}
		if midnight || crossed {
			old, control, changed = undated(old), undated(control), undated(changed)
		}
	}
	return wordsFit(old, control, changed)
}

// TextResembles reports whether a new string has what form a single old one shows.
func TextResembles(model, changed []byte) bool {
	switch {
	case isBlank(model) || isBlank(changed):
		return isBlank(model)
	case decimal.Valid(model):
		return decimal.Valid(changed) && NumberResembles(model, changed)
	case len(clocksIn(model)) > 0:
		return Near(model, changed, nearSeconds, bytes.Equal)
	}
	return uuidVersion(model) == 0 || uuidVersion(changed) != 0
}

// areCodes reports whether two strings of digits are more like random codes than amounts.
func areCodes(a, b []byte) bool {
	const shortest = 4
	return len(a) == len(b) && len(a) >= shortest && digitsAt(a, 0)+digitsAt(b, 0) == 2*len(a) && stepOf(a, b).relative > driftShare
}

// trimsZeros reports whether the fractions of three clocks differ in length only as they do when
// trailing zeros are left out. From milliseconds to microseconds is a step of three, and is not that.
func trimsZeros(texts [3][]byte, clocks [3]clock) bool {
	var lengths [3]int
	for i, c := range clocks {
		if lengths[i] = c.end - c.whole; lengths[i] > 0 && texts[i][c.end-1] == '0' {
			return lengths[0] != clocks[1].end-clocks[1].whole
		}
	}
	if lengths[0] != lengths[1] {
		return true
	}
	return lengths[2] != lengths[0] && lengths[0] > 0 && max(lengths[2]-lengths[0], lengths[0]-lengths[2]) < 3
}

func withoutFraction(text []byte, c clock) []byte {
	return append(text[:c.whole:c.whole], text[c.end:]...)
}

func wordsFit(old, control, changed []byte) bool {
	const page = 256
	switch {
	case bytes.Equal(old, control):
		return bytes.Equal(old, changed)
	case sameGaps(old, control, numberGrain) && (namesItself(old) || sameGaps(old, changed, numberGrain)):
		return eachWordFits(old, control, changed, numberGrain, digitsFit)
	case sameGaps(old, control, tokenGrain) && !isProse(old, control):
		return eachWordFits(old, control, changed, tokenGrain, tokenFits)
	case len(old) > page || endsOf(old, control).telling():
		// A page, or a sentence with a part that varies, keeps its beginning and its end.
		head := old[:bytes.LastIndexByte(old[:commonPrefix(old, control)], ' ')+1]
		_, tail, _ := bytes.Cut(old[len(old)-commonSuffix(old, control):], []byte(" "))
		return bytes.HasPrefix(changed, head) && bytes.HasSuffix(changed, tail)
	}
	return true
}

// namesItself reports whether a text has more around its numbers than two short ids share by chance,
// as "12ms" and "10.0.0.7:80" have. The few letters of a hex id may well be another's too.
func namesItself(text []byte) bool {
	if isHexID(text) {
		return false
	}
	others := 0
	for _, c := range text {
		if !isDigit(c) {
			others++
		}
	}
	return others >= 2 && uuidVersion(text) == 0
}

func isHexID(text []byte) bool {
	const shortest = 8
	return len(text) >= shortest && len(bytes.Trim(text, "0123456789abcdefABCDEF")) == 0
}

// isProse reports whether two texts with the same gaps are sentences that differ in ordinary words.
func isProse(a, b []byte) bool {
	const longestWord = 15
	if bytes.IndexByte(a, ' ') < 0 {
		return classes(a)&^letters == 0 && classes(b)&^letters == 0 && max(len(a), len(b)) <= longestWord
	}
	return !eachWordFits(a, b, b, tokenGrain, func(x, y, _ []byte) bool { return hasDigit(x) || hasDigit(y) || len(x) > longestWord })
}

// eachWordFits needs old and control to have the same gaps. Where their words agree, so must the new one.
func eachWordFits(old, control, changed []byte, grain class, fits func(old, control, changed []byte) bool) bool {
	if !sameGaps(old, changed, grain) {
		return false
	}
	for len(old) > 0 {
		var a, b, c []byte
		_, a, old = cut(old, grain)
		_, b, control = cut(control, grain)
		_, c, changed = cut(changed, grain)
		if !bytes.Equal(a, c) && (bytes.Equal(a, b) || !fits(a, b, c)) {
			return false
		}
	}
	return true
}

func digitsFit(old, control, changed []byte) bool {
	a, b, c := digitsAt(old, 0), digitsAt(control, 0), digitsAt(changed, 0)
	if a == b && decimal.Valid(old) && decimal.Valid(control) && stepOf(old, control).clockUnit() > 0 {
		return decimal.Valid(changed) && NumberFits(old, control, changed)
	}
	return c >= min(a, b)-1 && c <= max(a, b)+1 && (decimalsOf(changed) == 0 || decimalsOf(old)+decimalsOf(control) > 0)
}

// tokenFits judges one word, such as req_4f2a or /orders/7/receipts/9c1e.
func tokenFits(old, control, changed []byte) bool {
	const telling = 8
	head, tail := sharedEnds(old, control)
	if len(changed) <= head+tail || !bytes.HasPrefix(changed, old[:head]) || !bytes.HasSuffix(changed, old[len(old)-tail:]) {
		return false
	}
	old, control, changed = old[head:len(old)-tail], control[head:len(control)-tail], changed[head:len(changed)-tail]
	set, shortest := classes(old)|classes(control), min(len(old), len(control))
	if a, b, c := uuidVersion(old), uuidVersion(control), uuidVersion(changed); a != 0 && b != 0 {
		if c == 0 || a == b && a != anyVersion && c != a {
			return false
		}
	}
	if shortest < telling {
		return true
	}
	if len(old) == len(control) && max(len(changed)-shortest, shortest-len(changed)) > shortest/telling || 2*len(changed) < shortest {
		return false
	}
	return classes(changed)&letters&^plausible(set, shortest) == 0
}

// plausible returns the letters that a random word may have, given two of some length that have set.
func plausible(set class, length int) class {
	const long = 16
	switch {
	case set&(lower|upper) == 0 && set&hexUpper == 0:
		return hexLower
	case set&(lower|upper) == 0 && set&hexLower == 0:
		return hexUpper
	case length >= long && set&(hexUpper|upper) == 0:
		return hexLower | lower
	case length >= long && set&(hexLower|lower) == 0:
		return hexUpper | upper
	}
	return letters
}

// sharedEnds returns the lengths of the whole parts that two words begin and end with, such as "req_"
// or "==". It never cuts into a UUID, whose first groups may be a time.
func sharedEnds(a, b []byte) (head, tail int) {
	same := commonPrefix(a, b)
	head = bytes.LastIndexAny(a[:same], marks) + 1
	for start := max(same-uuidLength+1, 0); start < head; start++ {
		if beginsWithUUID(a[start:]) {
			head = start
		}
	}
	rest := head
	if beginsWithUUID(a[head:]) && beginsWithUUID(b[head:]) {
		rest += uuidLength
	}
	ending := a[len(a)-commonSuffix(a[rest:], b[rest:]):]
	if mark := bytes.IndexAny(ending, marks); mark >= 0 {
		tail = len(ending) - mark
	}
	// One mark alone, as base64 may begin or end with, is chance.
	if head == 1 && a[0] != '/' {
		head = 0
	}
	if tail == 1 && a[len(a)-1] != '=' {
		tail = 0
	}
	return head, tail
}

// LooksGenerated reports whether an object's key is more like an id than a field's name.
func LooksGenerated(key []byte) bool {
	const shortest, long = 6, 16
	set := classes(key)
	if set&digit != 0 {
		return true
	}
	capitals := 0
	for _, c := range key {
		if classOf[c]&(hexUpper|upper) != 0 {
			capitals++
		}
	}
	return len(key) >= shortest && set&^(hexLower|hyphen) == 0 || len(key) >= long && 4*capitals > len(key) && set&(hexLower|lower) != 0
}
