package compare

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chirograph/internal/document"
)

// token is a word, a number, a sign, or one character of a script without spaces.
// A hyphenated compound is one word, and so is a word that a line's end has split.
type token struct {
	start, end int32
	line       int32
	marks      document.Mark
	flags      tokenFlags
}

type tokenFlags uint8

const (
	lineStart tokenFlags = 1 << iota
	paragraphStart
	// paging: part of a page number's wording in a header or footer.
	paging
	// retargeted: part of a cross-reference that followed its renumbered target.
	retargeted
)

// addLine appends a line's tokens. previous is the line before it in its flow.
func (s *side) addLine(index int, previous *line) {
	l := &s.lines[index]
	at := l.start
	joined := previous != nil && s.splitsWord(previous, l)
	if joined {
		// The hyphen's token goes, and the word before it takes in the rest.
		last := len(s.tokens) - 2
		s.tokens, s.keys = s.tokens[:last+1], s.keys[:last+1]
		previous.tokens.hi = last + 1
		at = wordEnd(s.text[:l.end], at)
		s.tokens[last].end = int32(at)
		s.keys[last] = keyOf(s.word(last))
	}
	l.tokens.lo = len(s.tokens)
	if l.skimKey != 0 && !joined {
		s.tokens, s.keys = append(s.tokens, token{start: int32(at), end: int32(l.end), line: int32(index)}), append(s.keys, l.skimKey)
	} else {
		s.tokens, s.keys = appendTokens(s.tokens, s.keys, s.text[:l.end], at, int32(index))
	}
	l.tokens.hi = len(s.tokens)
	if l.tokens.empty() {
		return
	}
	if first := &s.tokens[l.tokens.lo]; !joined {
		first.flags |= lineStart
		if !l.Continues || l.unit != nil || previous == nil || previous.tokens.empty() && previous.unit != nil {
			first.flags |= paragraphStart
			s.paragraphs = append(s.paragraphs, l.tokens.lo)
		}
	}
	if l.skimKey == 0 {
		s.markTokens(l)
	}
}

// splitsWord reports whether a hyphen at the end of one line may be there only because the line ended.
func (s *side) splitsWord(previous, next *line) bool {
	stem, hyphenated := strings.CutSuffix(s.text[previous.start:previous.end], "-")
	if !hyphenated || next.unit != nil || previous.Cell != next.Cell || !s.doc.Traits.LaidOut && (!s.doc.Traits.Typed || !next.Continues) {
		return false
	}
	return isSpacedLetter(lastRune(stem)) && isSpacedLetter(firstRune(s.text[next.start:next.end])) && s.word(len(s.tokens)-1) == "-"
}

func isSpacedLetter(r rune) bool { return (unicode.IsLetter(r) || unicode.IsMark(r)) && !isUnspaced(r) }

func (s *side) markTokens(l *line) {
	for _, sp := range l.spans {
		covered := span{s.tokenAt(l, sp.Start), s.tokenAt(l, sp.End)}
		if covered.lo > l.tokens.lo && int(s.tokens[covered.lo-1].end) > l.streamOffset(sp.Start) {
			covered.lo--
		}
		for at := covered.lo; at < covered.hi; at++ {
			s.tokens[at].marks |= sp.Marks
		}
		if sp.Link == "" || covered.empty() {
			continue
		}
		if n := len(s.links); n > 0 && s.links[n-1].target == sp.Link && s.links[n-1].hi >= covered.lo {
			s.links[n-1].hi = covered.hi
		} else {
			s.links = append(s.links, link{covered, sp.Link})
		}
	}
}

const keySeed, keyFactor = 0xcbf29ce484222325, 0x100000001b3

// smallLetters maps each ASCII letter to its lower case, and every other byte to 0.
var smallLetters = func() (table [256]byte) {
	for c := byte('a'); c <= 'z'; c++ {
		table[c], table[c-'a'+'A'] = c, c
	}
	return table
}()

func appendTokens(tokens []token, keys []uint64, text string, at int, line int32) ([]token, []uint64) {
	for at < len(text) {
		if text[at] == ' ' {
			at++
			continue
		}
		// Nearly all tokens are ASCII letters up to a space or stop, and are hashed as they are scanned.
		key, end := uint64(keySeed), at
		for ; end < len(text) && smallLetters[text[end]] != 0; end++ {
			key = (key ^ uint64(smallLetters[text[end]])) * keyFactor
		}
		if end == at || end < len(text) && text[end] != ' ' && text[end] != '.' && text[end] != ',' {
			r, size := utf8.DecodeRuneInString(text[at:])
			if unicode.IsSpace(r) {
				at += size
				continue
			}
			end = tokenEnd(text, at, r, size)
			key = keyOf(text[at:end])
		}
		tokens, keys = append(tokens, token{start: int32(at), end: int32(end), line: line}), append(keys, key)
		at = end
	}
	return tokens, keys
}

func tokenEnd(text string, at int, first rune, size int) int {
	rest := text[at+size:]
	switch {
	case isWordRune(first):
		return wordEnd(text, at)
	case isRaised(first):
		return len(text) - len(strings.TrimLeftFunc(rest, isRaised))
	case first == '-':
		return len(text) - len(strings.TrimLeft(rest, "-"))
	case first == '.' && strings.HasPrefix(rest, ".."):
		return at + len("...")
	case first == '.' && rest != "" && isDigit(rest[0]) && startsAmount(lastRune(text[:at])):
		return wordEnd(text, at+size)
	case isUnspaced(first):
		return len(text) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return r == '\u3099' || r == '\u309a' }))
	}
	return at + size
}

// startsAmount reports whether a point after r is a decimal point, as in $.50.
func startsAmount(r rune) bool {
	return unicode.IsSpace(r) || unicode.Is(unicode.Sc, r) || r == '(' || r == '-' || r == utf8.RuneError
}

func wordEnd(text string, at int) int {
	var previous rune
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if !isWordRune(r) {
			next := firstRune(text[at+size:])
			inNumber := (r == '.' || r == ',' || r == '\'' || r == '’') && unicode.IsDigit(previous) && unicode.IsDigit(next)
			if !inNumber && (r != '-' || !isSpacedLetter(previous) || !isSpacedLetter(next)) {
				break
			}
		}
		previous, at = r, at+size
	}
	return at
}

// keyOf hashes a token without its case, inner hyphens and the other things that may not matter.
func keyOf(word string) uint64 {
	if !isASCII(word) {
		word = strings.ReplaceAll(strings.ReplaceAll(norm.NFC.String(word), "…", "..."), "ß", "ss")
	}
	key := uint64(keySeed)
	for _, r := range word {
		if r >= utf8.RuneSelf {
			r = foldCase(plainDigit(plainSign(r)))
		} else if smallLetters[r] != 0 {
			r = rune(smallLetters[r])
		}
		if r != '-' && r != '\n' {
			key = (key ^ uint64(r)) * keyFactor
		}
	}
	return key
}

// keysIn gives the keys of a text that is not in a stream.
func keysIn(text string) []uint64 {
	_, keys := appendTokens(nil, nil, text, 0, 0)
	return keys
}
