package form

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"chirograph/internal/deepdiff/decimal"
)

// class is a set of the kinds of character that a word may have.
type class uint16

const (
	digit class = 1 << iota
	hexLower
	lower // g to z
	hexUpper
	upper
	underscore
	plus
	slash
	equals
	point
	hyphen

	letters = hexLower | lower | hexUpper | upper
	alnum   = digit | letters
	// marks are in the order of their classes.
	marks = "_+/=.-"
)

var classOf = func() (table [256]class) {
	for _, r := range []struct {
		from, to byte
		class    class
	}{{'0', '9', digit}, {'a', 'f', hexLower}, {'g', 'z', lower}, {'A', 'F', hexUpper}, {'G', 'Z', upper}} {
		for c := r.from; c <= r.to; c++ {
			table[c] = r.class
		}
	}
	for i := range len(marks) {
		table[marks[i]] = underscore << i
	}
	return table
}()

func classes(text []byte) (all class) {
	for _, c := range text {
		all |= classOf[c]
	}
	return all
}

func (c class) expression() string {
	var set strings.Builder
	if c&digit != 0 {
		set.WriteString("0-9")
	}
	for _, r := range []struct {
		hex, rest     class
		short, entire string
	}{{hexUpper, upper, "A-F", "A-Z"}, {hexLower, lower, "a-f", "a-z"}} {
		if c&r.rest != 0 {
			set.WriteString(r.entire)
		} else if c&r.hex != 0 {
			set.WriteString(r.short)
		}
	}
	for i := range len(marks) {
		if c&(underscore<<i) != 0 {
			set.WriteByte(marks[i])
		}
	}
	return "[" + set.String() + "]"
}

// A grain is the class of the characters that words are made of. All else is a gap between words.
// What is a gap in one form, such as the hyphen in "eu-4f2a", is part of the word in another, such as base64.
const (
	numberGrain = digit
	tokenGrain  = alnum | underscore | hyphen | plus | slash | equals
)

// grains go from the finest to the coarsest.
var grains = [...]class{numberGrain, alnum, alnum | underscore | hyphen, tokenGrain}

// cut returns a text's first gap and word, and the rest. The word is empty only at the end.
// A number with a fraction is one word, and so is a UUID.
func cut(text []byte, grain class) (gap, word, rest []byte) {
	start := 0
	for start < len(text) && classOf[text[start]]&grain == 0 {
		start++
	}
	end := start
	for end < len(text) && classOf[text[end]]&grain != 0 {
		end++
	}
	switch {
	case grain == numberGrain && byteAt(text, end) == '.' && byteAt(text, start-1) != '.':
		if n := digitsAt(text, end+1); n > 0 && (byteAt(text, end+1+n) != '.' || digitsAt(text, end+2+n) == 0) { // not 10.0.0.7
			end += 1 + n
		}
	case grain == alnum && beginsWithUUID(text[start:]):
		end = start + uuidLength
	}
	return text[:start], text[start:end], text[end:]
}

// sameGaps reports whether two texts differ in nothing but their words.
func sameGaps(a, b []byte, grain class) bool {
	for len(a) > 0 || len(b) > 0 {
		var gapA, gapB, wordA, wordB []byte
		gapA, wordA, a = cut(a, grain)
		gapB, wordB, b = cut(b, grain)
		if !bytes.Equal(gapA, gapB) || (len(wordA) == 0) != (len(wordB) == 0) {
			return false
		}
	}
	return true
}

const uuidLength = 36

func beginsWithUUID(text []byte) bool {
	if len(text) < uuidLength || text[8] != '-' {
		return false
	}
	for i, c := range text[:uuidLength] {
		if dash := i == 8 || i == 13 || i == 18 || i == 23; dash != (c == '-') || classOf[c]&(digit|hexLower|hexUpper|hyphen) == 0 {
			return false
		}
	}
	return true
}

const anyVersion = '*'

// uuidVersion returns a UUID's version digit, anyVersion if it follows no standard, and 0 for other text.
func uuidVersion(text []byte) byte {
	switch {
	case len(text) != uuidLength || !beginsWithUUID(text):
		return 0
	case strings.IndexByte("89abAB", text[19]) < 0:
		return anyVersion
	}
	return text[14]
}

// word sums up the words at one place in a text.
type word struct {
	seen, varies bool
	class        class
	// shortest and longest are lengths. Those of a number leave out its fraction.
	shortest, longest           int
	leastDecimals, mostDecimals int
	// version is the uuidVersion of them all.
	version byte
	// prefix is what they all begin with.
	prefix string
	// moved is the most seconds between two that read as times since 1970, and timeless says that some two did not.
	moved    float64
	timeless bool
}

// addPair counts in the words of an old run and its control, which may be the same.
func (w *word) addPair(old, control []byte, grain class) {
	const shortestEpoch = 10
	if w.add(old, grain); bytes.Equal(old, control) {
		return
	}
	w.add(control, grain)
	w.varies = true
	if !w.timeless && len(old) >= shortestEpoch && decimal.Valid(old) && decimal.Valid(control) {
		if s := stepOf(old, control); s.clockUnit() > 0 {
			w.moved = max(w.moved, s.absolute/s.clockUnit())
			return
		}
	}
	w.timeless = true
}

func (w *word) isEpoch() bool { return w.varies && !w.timeless }

func (w *word) epochSeconds() float64 {
	if !w.isEpoch() {
		return 0
	}
	return w.moved
}

// group returns the word's part of a mask.
func (w *word) group(grain class, scarce bool) string {
	if w.isEpoch() {
		return timeGroup + w.expression(grain, scarce) + ")"
	}
	return "(" + w.expression(grain, scarce) + ")"
}

func (w *word) add(text []byte, grain class) {
	const longestPrefix = 24
	one := word{seen: true, class: classes(text), shortest: len(text), version: uuidVersion(text), prefix: w.prefix[:commonPrefix(w.prefix, text)]}
	if grain == numberGrain {
		one.shortest, one.leastDecimals = digitsAt(text, 0), decimalsOf(text)
	}
	if !w.seen {
		one.prefix = string(text[:min(len(text), longestPrefix)])
	}
	one.longest, one.mostDecimals = one.shortest, one.leastDecimals
	w.merge(&one)
}

func (w *word) merge(other *word) {
	switch {
	case !other.seen:
		return
	case !w.seen:
		*w = *other
		return
	case w.version == 0 || other.version == 0:
		w.version = 0
	case w.version != other.version:
		w.version = anyVersion
	}
	w.varies, w.class, w.prefix = w.varies || other.varies, w.class|other.class, w.prefix[:commonPrefix(w.prefix, other.prefix)]
	w.moved, w.timeless = max(w.moved, other.moved), w.timeless || other.timeless
	w.shortest, w.longest = min(w.shortest, other.shortest), max(w.longest, other.longest)
	w.leastDecimals, w.mostDecimals = min(w.leastDecimals, other.leastDecimals), max(w.mostDecimals, other.mostDecimals)
}

// isConstant reports whether it was always one word with no digits, which another day will hardly change.
func (w *word) isConstant() bool {
	return !w.varies && w.longest == len(w.prefix) && w.class&digit == 0
}

// steady returns an expression for any word that might stand here.
func (w *word) steady(grain class) string {
	switch {
	case w.isConstant():
		return regexp.QuoteMeta(w.prefix)
	case grain == numberGrain:
		return "[0-9.]+"
	}
	return (grain | w.class).expression() + "+"
}

// expression matches the words of this form. scarce says that few were seen, which tell less.
func (w *word) expression(grain class, scarce bool) string {
	const telling = 8 // characters, from which on one word shows its alphabet and length
	set := w.class
	switch {
	case w.version != 0:
		hex := (set&^hyphen | digit).expression()
		third := hex + "{4}"
		if w.version != anyVersion {
			third = string(w.version) + hex + "{3}"
		}
		return fmt.Sprintf("%s{8}-%[1]s{4}-%s-%[1]s{4}-%[1]s{12}", hex, third)
	case grain == numberGrain:
		return w.number()
	case scarce && w.longest < telling:
		set = alnum | set
	case scarce && set&lower != 0 && set&upper != 0:
		set |= digit | underscore | hyphen // base64 that had none by chance
	}
	prefix := w.prefix[:strings.LastIndexAny(w.prefix, marks)+1]
	if hasDigit([]byte(prefix)) || len(prefix) >= w.shortest {
		prefix = ""
	}
	shortest, longest := w.shortest-len(prefix), w.longest-len(prefix)
	switch {
	case set == digit:
		return w.number()
	case shortest < longest || scarce && longest < telling:
		shortest, longest = shortest/2, 2*longest+2
	}
	return regexp.QuoteMeta(prefix) + set.expression() + repeat(shortest, longest)
}

func (w *word) number() string {
	// From code digits on, a fixed length is taken to stay. From fine decimals on, chance will not make them all 0.
	const code, fine = 6, 4
	whole := "[0-9]" + repeat(w.shortest-1, w.longest+1)
	switch {
	case w.shortest == w.longest && w.shortest >= code:
		whole = "[0-9]" + repeat(w.shortest, w.longest)
	case w.shortest < w.longest:
		whole = "[0-9]" + repeat(w.shortest/3, w.longest+1)
	}
	switch {
	case w.mostDecimals == 0:
		return whole
	case w.leastDecimals == w.mostDecimals:
		return whole + `\.[0-9]` + repeat(w.mostDecimals, w.mostDecimals)
	case w.leastDecimals >= fine:
		return whole + `\.[0-9]+`
	}
	return whole + `(?:\.[0-9]+)?`
}

func repeat(least, most int) string {
	const longest = 256 // a counted repeat is written out when it is compiled
	switch least = cmp.Or(least, 1); {
	case most > longest:
		return fmt.Sprintf("{%d,}", min(least, longest/4))
	case least == most:
		return fmt.Sprintf("{%d}", most)
	}
	return fmt.Sprintf("{%d,%d}", least, most)
}
