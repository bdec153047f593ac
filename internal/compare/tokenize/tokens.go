package tokenize

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// Token is a word, a number, a sign, or one character of a script without spaces.
// A hyphenated compound is one word, and so is a word that a line's end has split.
type Token struct {
	// Start and End bound it in the stream's text.
	Start, End int32
	Line       int32
	Marks      document.Mark
	flags      tokenFlags
}

type tokenFlags uint8

const (
	lineStart tokenFlags = 1 << iota
	paragraphStart
	paging
)

// addLine appends a line's tokens. previous is the line before it in its flow.
func (s *Stream) addLine(l, previous *Line) {
	at := l.start
	joined := previous != nil && s.splitsWord(previous, l)
	if joined {
		// The hyphen's token goes, and the word before it takes in the rest.
		last := len(s.Tokens) - 2
		s.Tokens, s.Keys = s.Tokens[:last+1], s.Keys[:last+1]
		previous.Tokens.Hi = last + 1
		if n := len(s.Links); n > 0 && s.Links[n-1].Hi > last+1 {
			s.Links[n-1].Span = Span{min(s.Links[n-1].Lo, last), last + 1}
		}
		at = wordEnd(s.Text[:l.end], at)
		s.Tokens[last].End = int32(at)
		s.Keys[last] = KeyOf(s.Word(last))
	}
	if previous != nil && s.splitsDash(previous, l) {
		at = l.end - len(strings.TrimLeft(s.Text[at:l.end], "-"))
		s.Tokens[len(s.Tokens)-1].End, joined = int32(at), true
	}
	l.Tokens.Lo = len(s.Tokens)
	s.Tokens, s.Keys = appendTokens(s.Tokens, s.Keys, s.Text[:l.end], at, int32(l.Index))
	if l.Tokens.Hi = len(s.Tokens); l.Tokens.Empty() {
		return
	}
	if first := &s.Tokens[l.Tokens.Lo]; !joined {
		first.flags |= lineStart
		if !l.Continues || l.Unit != nil || previous == nil || previous.Tokens.Empty() && previous.Unit != nil {
			first.flags |= paragraphStart
		}
	}
	s.markTokens(l)
}

// splitsWord reports whether a hyphen at the end of one line may be there only because the line ended.
func (s *Stream) splitsWord(previous, next *Line) bool {
	stem, hyphenated := strings.CutSuffix(s.Text[previous.start:previous.end], "-")
	if !hyphenated || next.Unit != nil || previous.Cell != next.Cell || next.startsTracedParagraph(previous) || !s.Doc.Traits.LaidOut && (!s.Doc.Traits.Typed || !next.Continues) {
		return false
	}
	return wording.IsSpacedLetter(wording.LastRune(stem)) && wording.IsSpacedLetter(wording.FirstRune(s.Text[next.start:next.end])) && s.Word(len(s.Tokens)-1) == "-"
}

// splitsDash reports whether a page's line ends in the middle of "--".
func (s *Stream) splitsDash(previous, next *Line) bool {
	return s.Doc.Traits.LaidOut && next.Continues && next.Unit == nil && previous.Cell == next.Cell && !previous.Tokens.Empty() &&
		strings.HasSuffix(s.Text[previous.start:previous.end], " -") && strings.HasPrefix(s.Text[next.start:next.end], "-") && !wording.IsWordRune(wording.FirstRune(s.Text[next.start+1:next.end]))
}

func (s *Stream) markTokens(l *Line) {
	for _, sp := range l.Spans {
		covered := Span{s.TokenAt(l, sp.Start), s.TokenAt(l, sp.End)}
		if covered.Lo > l.Tokens.Lo && int(s.Tokens[covered.Lo-1].End) > l.streamOffset(sp.Start) {
			covered.Lo--
		}
		for at := covered.Lo; at < covered.Hi; at++ {
			s.Tokens[at].Marks |= sp.Marks
		}
		if s.Marks |= sp.Marks; sp.Link == "" || covered.Empty() {
			continue
		}
		if n := len(s.Links); n > 0 && s.Links[n-1].Target == sp.Link && s.Links[n-1].Hi >= covered.Lo {
			s.Links[n-1].Hi = covered.Hi
		} else {
			s.Links = append(s.Links, Link{covered, sp.Link})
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

func appendTokens(tokens []Token, keys []uint64, text string, at int, line int32) ([]Token, []uint64) {
	for at < len(text) {
		// Nearly all tokens are ASCII letters up to a space or stop, and are hashed as they are scanned.
		key, end := plainWord(text, at)
		if end == at || end < len(text) && text[end] != ' ' && text[end] != '.' && text[end] != ',' {
			r, size := utf8.DecodeRuneInString(text[at:])
			if unicode.IsSpace(r) {
				at += size
				continue
			}
			end = tokenEnd(text, at, r, size)
			key = KeyOf(text[at:end])
		}
		// A token that is built first and then copied in takes as long again as all the rest.
		tokens, keys = append(tokens, Token{}), append(keys, key)
		t := &tokens[len(tokens)-1]
		t.Start, t.End, t.Line = int32(at), int32(end), line
		if at = end; at < len(text) && text[at] == ' ' {
			at++
		}
	}
	return tokens, keys
}

// plainWord hashes the ASCII letters from an offset on, as KeyOf would.
func plainWord(text string, at int) (key uint64, end int) {
	for key = keySeed; at < len(text) && smallLetters[text[at]] != 0; at++ {
		key = (key ^ uint64(text[at]|0x20)) * keyFactor
	}
	return key, at
}

func tokenEnd(text string, at int, first rune, size int) int {
	rest := text[at+size:]
	switch {
	case wording.IsWordRune(first):
		return wordEnd(text, at)
	case wording.IsRaised(first):
		return len(text) - len(strings.TrimLeftFunc(rest, wording.IsRaised))
	case first == '-':
		return len(text) - len(strings.TrimLeft(rest, "-"))
	case first == '.' && strings.HasPrefix(rest, ".."):
		return at + len("...")
	case first == '.' && rest != "" && wording.IsDigit(rest[0]) && startsAmount(wording.LastRune(text[:at])):
		return wordEnd(text, at+size)
	case wording.IsUnspaced(first):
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
		if !wording.IsWordRune(r) {
			next := wording.FirstRune(text[at+size:])
			inNumber := (r == '.' || r == ',' || r == '\'' || r == '’') && unicode.IsDigit(previous) && unicode.IsDigit(next)
			if !inNumber && (r != '-' || !wording.IsSpacedLetter(previous) || !wording.IsSpacedLetter(next)) {
				break
			}
		}
		previous, at = r, at+size
	}
	return at
}

// KeyOf hashes a token without its case, inner hyphens and the other things that may not matter.
func KeyOf(word string) uint64 {
	if !wording.IsASCII(word) {
		word = strings.ReplaceAll(strings.ReplaceAll(norm.NFC.String(word), "…", "..."), "ß", "ss")
	}
	key := uint64(keySeed)
	for _, r := range word {
		if r >= utf8.RuneSelf {
			r = wording.FoldCase(wording.PlainDigit(wording.PlainSign(r)))
		} else if smallLetters[r] != 0 {
			r = rune(smallLetters[r])
		}
		if r != '-' && r != '\n' {
			key = (key ^ uint64(r)) * keyFactor
		}
	}
	return key
}

// KeysIn gives the keys of a text that is not in a stream.
func KeysIn(text string) []uint64 {
	_, keys := appendTokens(nil, nil, text, 0, 0)
	return keys
}

// isSign reports whether a word is a sign that belongs to the amount after it.
func isSign(word string) bool {
	r := wording.FirstRune(word)
	return r == '-' || r == '−' || r == '+' || unicode.Is(unicode.Sc, r)
}

// Fingerprint hashes a row of keys.
func Fingerprint(keys []uint64) uint64 {
	hash := uint64(keySeed)
	for _, key := range keys {
		hash = (bits.RotateLeft64(hash, 23) ^ key) * keyFactor
	}
	return hash
}
