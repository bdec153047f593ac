// Package syntax splits PDF content streams, CMaps and cross-reference tables into tokens.
package syntax

import (
	"bytes"
	"strings"
)

// Kind tells tokens apart.
type Kind uint8

// The kinds of token. Arrays and dictionaries arrive flat, between their brackets.
const (
	End Kind = iota
	Number
	String
	Name
	Keyword
	ArrayOpen
	ArrayClose
	DictOpen
	DictClose
)

// Token is one lexical unit. Bytes holds a string or name unescaped, or a keyword.
type Token struct {
	Bytes  []byte
	Number float64
	Kind   Kind
}

// Is reports whether t is the given keyword.
func (t Token) Is(keyword string) bool { return t.Kind == Keyword && string(t.Bytes) == keyword }

// Lexer reads tokens from Data. It accepts any input and always makes progress.
type Lexer struct {
	Data []byte
	Pos  int
	// unescaped backs the tokens that are not a plain slice of Data.
	unescaped []byte
}

const (
	regular = iota
	blank
	delimiter
)

var classes = func() (c [256]uint8) {
	for _, b := range []byte("\x00\t\n\f\r ") {
		c[b] = blank
	}
	for _, b := range []byte("()<>[]{}/%") {
		c[b] = delimiter
	}
	return c
}()

// IsSpace reports whether b is white space in PDF syntax.
func IsSpace(b byte) bool { return classes[b] == blank }

// Release lets the lexer reuse the memory of the tokens read so far.
func (l *Lexer) Release() { l.unescaped = l.unescaped[:0] }

// Next returns the next token, or one of kind End.
func (l *Lexer) Next() Token {
	var t Token
	l.Scan(&t)
	return t
}

// Scan is Next without a copy of the token, which shows in a loop over a long document.
func (l *Lexer) Scan(t *Token) {
	for l.Pos < len(l.Data) {
		c := l.Data[l.Pos]
		if classes[c] == regular {
			l.numberOrKeyword(t)
			return
		}
		l.Pos++
		if classes[c] == delimiter && l.delimited(c, t) {
			return
		}
	}
	t.Kind = End
}

// delimited reads what the delimiter c opens, and reports whether that is a token.
func (l *Lexer) delimited(c byte, t *Token) bool {
	t.Number = 0
	switch c {
	case '/':
		t.Kind, t.Bytes = Name, l.name()
	case '(':
		t.Kind, t.Bytes = String, l.literal()
	case '[':
		t.Kind = ArrayOpen
	case ']':
		t.Kind = ArrayClose
	case '<':
		if l.skip('<') {
			t.Kind = DictOpen
		} else {
			t.Kind, t.Bytes = String, l.hex()
		}
	case '>':
		t.Kind = DictClose
		return l.skip('>')
	case '%':
		for l.Pos < len(l.Data) && l.Data[l.Pos] != '\n' && l.Data[l.Pos] != '\r' {
			l.Pos++
		}
		return false
	default:
		return false
	}
	return true
}

func (l *Lexer) skip(c byte) bool {
	if l.Pos < len(l.Data) && l.Data[l.Pos] == c {
		l.Pos++
		return true
	}
	return false
}

func (l *Lexer) word() []byte {
	start, end := l.Pos, l.Pos
	for end < len(l.Data) && classes[l.Data[end]] == regular {
		end++
	}
	l.Pos = end
	return l.Data[start:end]
}

// numberOrKeyword ends a number at its last digit, as viewers do with "0 0Td".
func (l *Lexer) numberOrKeyword(t *Token) {
	data, i := l.Data, l.Pos
	if c := data[i]; c > '9' || c < '+' || c == ',' {
		t.Kind, t.Bytes, t.Number = Keyword, l.word(), 0
		return
	}
	value, scale := 0.0, 1.0
	for ; i < len(data) && (data[i] == '-' || data[i] == '+'); i++ {
		if data[i] == '-' {
			scale = -1
		}
	}
	for ; i < len(data) && data[i]-'0' < 10; i++ {
		value = value*10 + float64(data[i]-'0')
	}
	if i < len(data) && data[i] == '.' {
		for i++; i < len(data) && data[i]-'0' < 10; i++ {
			if value < largest && scale < largest && scale > -largest {
				value, scale = value*10+float64(data[i]-'0'), scale*10
			}
		}
	}
	l.Pos = i
	t.Kind, t.Number = Number, min(value, largest*10)/scale
}

// largest keeps numbers finite however many digits they have.
const largest = 1e17

func (l *Lexer) name() []byte {
	raw := l.word()
	if bytes.IndexByte(raw, '#') < 0 {
		return raw
	}
	start := len(l.unescaped)
	for i := 0; i < len(raw); i++ {
		c := raw[i]
		if c == '#' && i+2 < len(raw) && nibbles[raw[i+1]] < 16 && nibbles[raw[i+2]] < 16 {
			c = nibbles[raw[i+1]]<<4 | nibbles[raw[i+2]]
			i += 2
		}
		l.unescaped = append(l.unescaped, c)
	}
	return l.unescaped[start:]
}

var nibbles = func() (n [256]byte) {
	for i := range n {
		n[i] = 0xff
	}
	for i := range byte(16) {
		n["0123456789abcdef"[i]], n["0123456789ABCDEF"[i]] = i, i
	}
	return n
}()

func (l *Lexer) hex() []byte {
	out, start, odd := l.unescaped, len(l.unescaped), false
	i := l.Pos
	for ; i < len(l.Data) && l.Data[i] != '>'; i++ {
		n := nibbles[l.Data[i]]
		if n >= 16 {
			continue
		}
		if odd = !odd; odd {
			out = append(out, n<<4)
		} else {
			out[len(out)-1] |= n
		}
	}
	l.Pos, l.unescaped = min(i+1, len(l.Data)), out
	return out[start:]
}

func (l *Lexer) literal() []byte {
	start, depth := len(l.unescaped), 1
	for l.Pos < len(l.Data) {
		c := l.Data[l.Pos]
		l.Pos++
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return l.unescaped[start:]
			}
		case '\\':
			l.escape()
			continue
		}
		l.unescaped = append(l.unescaped, c)
	}
	return l.unescaped[start:]
}

func (l *Lexer) escape() {
	if l.Pos == len(l.Data) {
		return
	}
	c := l.Data[l.Pos]
	l.Pos++
	switch named := strings.IndexByte("nrtbf", c); {
	case named >= 0:
		c = "\n\r\t\b\f"[named]
	case c == '\r':
		l.skip('\n')
		return
	case c == '\n':
		return
	case c-'0' < 8:
		c -= '0'
		for n := 0; n < 2 && l.Pos < len(l.Data) && l.Data[l.Pos]-'0' < 8; n++ {
			c = c<<3 | (l.Data[l.Pos] - '0')
			l.Pos++
		}
	}
	l.unescaped = append(l.unescaped, c)
}
