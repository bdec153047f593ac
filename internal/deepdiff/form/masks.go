package form

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/deepdiff/decimal"
)

const (
	// MaxMaskedBytes is the longest text that a mask applies to, since a search cannot be cancelled.
	MaxMaskedBytes = 64 << 10
	// A mask's groups of this name hold a time since 1970.
	timeName  = "time"
	timeGroup = "(?P<" + timeName + ">"

	maxSites, siteBytes = 12, 192
)

// scattered is the words that vary in strings with no one template, such as pages.
type scattered struct {
	broken bool
	// all takes them for one kind of word. sites tells them apart by their captions, unless it is crowded.
	all     site
	sites   []site
	crowded bool
}

// site is a kind of word that varies, with the text that always stood around it.
type site struct {
	// caption is the word before it and the gap between, such as `nonce="`.
	caption       string
	word          word
	before, after string
}

// add returns how many bytes it has taken.
func (s *scattered) add(old, control []byte, grain class) (size int) {
	const context = 24
	steadyFrom := 0
	for rest := old; len(rest) > 0 && !s.broken; {
		var a, b []byte
		_, a, rest = cut(rest, grain)
		_, b, control = cut(control, grain)
		if bytes.Equal(a, b) {
			continue
		}
		end := len(old) - len(rest)
		before := old[max(steadyFrom, end-len(a)-context) : end-len(a)]
		before, steadyFrom = before[bytes.LastIndexAny(before, "0123456789")+1:], end
		s.all.add(before, a, b, rest, grain)
		known := len(s.sites)
		if site := s.siteOf(captionOf(before)); site != nil {
			site.add(before, a, b, rest, grain)
			size += (len(s.sites) - known) * siteBytes
		}
	}
	return size
}

func captionOf(before []byte) []byte {
	start := len(before)
	for start > 0 && !isLetter(before[start-1]) {
		start--
	}
	for start > 0 && isLetter(before[start-1]) {
		start--
	}
	return before[start:]
}

// siteOf returns nil once there are too many.
func (s *scattered) siteOf(caption []byte) *site {
	for i := range s.sites {
		if s.sites[i].caption == string(caption) {
			return &s.sites[i]
		}
	}
	if s.crowded = s.crowded || len(s.sites) == maxSites; s.crowded {
		s.sites = nil
		return nil
	}
	s.sites = append(s.sites, site{caption: string(caption)})
	return &s.sites[len(s.sites)-1]
}

func (s *site) add(before, old, control, after []byte, grain class) {
	const context = 4
	if !s.word.seen {
		s.before, s.after = string(before), string(after[:min(len(after), context)])
	}
	s.before, s.after = s.before[len(s.before)-commonSuffix(s.before, before):], s.after[:commonPrefix(s.after, after)]
	s.word.addPair(old, control, grain)
}

func (s *site) merge(other *site) {
	if !other.word.seen {
		return
	}
	if !s.word.seen {
		s.before, s.after = other.before, other.after
	}
	s.before, s.after = s.before[len(s.before)-commonSuffix(s.before, other.before):], s.after[:commonPrefix(s.after, other.after)]
	s.word.merge(&other.word)
}

func (s *scattered) merge(other *scattered) {
	s.broken, s.crowded = s.broken || other.broken, s.crowded || other.crowded
	s.all.merge(&other.all)
	for i := range other.sites {
		if site := s.siteOf([]byte(other.sites[i].caption)); site != nil {
			site.merge(&other.sites[i])
		}
	}
}

// masks returns those worth trying, the best first.
func (s *scattered) masks(grain class, scarce bool) []string {
	all, anchored := s.all.mask(grain, scarce)
	if s.crowded || len(s.sites) < 2 {
		return []string{all}
	}
	each := make([]string, len(s.sites))
	for i := range s.sites {
		each[i], _ = s.sites[i].mask(grain, scarce)
	}
	slices.Sort(each)
	if anchored {
		return []string{all, strings.Join(each, "|")} // the captions may depend on the request, as in "Ada 12ms"
	}
	return []string{strings.Join(each, "|"), all}
}

// mask anchors the word on one side only, or two words in a row would compete for the text between them.
func (s *site) mask(grain class, scarce bool) (mask string, anchored bool) {
	quoted := func(text string) string { return regexp.QuoteMeta(strings.ToValidUTF8(text, "")) }
	group, captioned := s.word.group(grain, scarce), classes([]byte(s.before))&letters != 0
	if !captioned && classes([]byte(s.after))&letters != 0 && !hasDigit([]byte(s.after)) {
		return group + quoted(s.after), true
	}
	return quoted(s.before) + group, captioned
}

// samples are a few whole pairs of the old runs, on which to try a mask.
type samples []struct{ old, control []byte }

// add returns how many bytes it has taken.
func (s *samples) add(old, control []byte) (size int) {
	const most, long = 6, 8 << 10
	if len(*s) == most || len(*s) >= most/2 && len(old) > long || max(len(old), len(control)) > MaxMaskedBytes {
		return 0
	}
	*s = append(*s, struct{ old, control []byte }{bytes.Clone(old), bytes.Clone(control)})
	return len(old) + len(control)
}

// spares reports whether a mask covers the samples' noise and leaves alone what the old runs agree on, such as
// a page's price. Noise may agree by chance, but not in the same place of every sample, counted from either end.
func (s samples) spares(mask string) bool {
	const longest = 2000 // what options may hold
	expression, err := regexp.Compile(mask)
	if err != nil || len(mask) > longest {
		return false
	}
	steady := map[int]int{}
	for _, pair := range s {
		if !bytes.Equal(Masked(expression, pair.old), Masked(expression, pair.control)) {
			return false
		}
		old, control := maskedParts(expression, pair.old), maskedParts(expression, pair.control)
		for i, part := range old {
			if bytes.Equal(part.in(pair.old), control[i].in(pair.control)) {
				steady[i]++
				steady[i-len(old)]++
			}
		}
	}
	for _, count := range steady {
		if count == len(s) {
			return false
		}
	}
	return true
}

// ends counts the words that the old runs always share at the beginning and the end of free text.
type ends struct {
	seen       bool
	head, tail int
}

func endsOf(old, control []byte) ends {
	prefix, space := commonPrefix(old, control), []byte(" ")
	head := bytes.LastIndexByte(old[:prefix], ' ') + 1
	tail := old[len(old)-commonSuffix(old[head:], control[head:]):]
	return ends{true, bytes.Count(old[:head], space), bytes.Count(tail, space)}
}

func (e *ends) merge(other ends) {
	switch {
	case !e.seen:
		*e = other
	case other.seen:
		e.head, e.tail = min(e.head, other.head), min(e.tail, other.tail)
	}
}

// telling reports whether they are more than two sentences share by chance.
func (e ends) telling() bool { return e.head+e.tail >= 3 }

func (e ends) mask() string {
	return fmt.Sprintf(`(?s)^(?:[^ ]* ){%d}(.*\S.*)(?: [^ ]*){%d}$`, e.head, e.tail)
}

// part is where a mask covers a text, and by which group; 0 is the whole match.
type part struct{ start, end, group int }

func (p part) in(text []byte) []byte { return text[p.start:p.end] }

// maskedParts returns each match of a mask, or each group of it if it has any.
func maskedParts(mask *regexp.Regexp, text []byte) (parts []part) {
	covered := 0
	for _, match := range mask.FindAllSubmatchIndex(text, -1) {
		for group := min(1, mask.NumSubexp()); group <= mask.NumSubexp(); group++ {
			if start, end := match[2*group], match[2*group+1]; start >= covered {
				parts, covered = append(parts, part{start, end, group}), end
			}
		}
	}
	return parts
}

// Masked returns a text with a mark for each part that a mask covers.
func Masked(mask *regexp.Regexp, text []byte) []byte {
	const mark = 0xFF // in no text
	out, copied := make([]byte, 0, len(text)), 0
	for _, part := range maskedParts(mask, text) {
		out, copied = append(append(out, text[copied:part.start]...), mark), part.end
	}
	return append(out, text[copied:]...)
}

// EpochsNear reports whether the groups named "time" of a mask, which may be nil, hold times since 1970
// that are within so many seconds in two texts.
func EpochsNear(mask *regexp.Regexp, a, b []byte, seconds float64) bool {
	if mask == nil || mask.SubexpIndex(timeName) < 0 || max(len(a), len(b)) > MaxMaskedBytes {
		return true
	}
	epochs := func(text []byte) (found [][]byte) {
		for _, part := range maskedParts(mask, text) {
			if mask.SubexpNames()[part.group] == timeName {
				found = append(found, part.in(text))
			}
		}
		return found
	}
	return slices.EqualFunc(epochs(a), epochs(b), func(x, y []byte) bool {
		if !decimal.Valid(x) || !decimal.Valid(y) {
			return bytes.Equal(x, y)
		}
		s := stepOf(x, y)
		return bytes.Equal(x, y) || s.absolute <= seconds*epochUnit(s.a)
	})
}
