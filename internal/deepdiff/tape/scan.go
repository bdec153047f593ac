package tape

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unicode/utf8"
)

// maxExponentDigits keeps exact arithmetic on exponents cheap.
const maxExponentDigits = 1000

// Limits bound a Parse.
type Limits struct {
	// Depth is how many containers may nest.
	Depth int
	// Grow, if set, is asked before the tape allocates that many bytes. Its error ends the Parse.
	Grow func(bytes int) error
}

// Parse validates text, which must be UTF-8, and returns its value. Duplicate names and lone
// surrogate escapes are accepted. A fault in the text is an *Error.
func (t *Tape) Parse(text []byte, limits Limits) (Value, error) {
	s := scanner{text: text, nodes: t.nodes[:0], limits: limits}
	if len(text) > math.MaxInt32 {
		return Value{}, &Error{Line: 1, Column: 1, Reason: "the text is over the limit of 2 GiB", Limit: true}
	}
	s.scan()
	t.text, t.nodes, t.depth = text, s.nodes, s.deepest
	if s.err != nil {
		return Value{}, s.err
	}
	return Value{tape: t}, nil
}

// scanner's methods take an offset and return the one after what they read, or failed.
type scanner struct {
	text    []byte
	nodes   []node
	limits  Limits
	models  models
	deepest int
	err     error
}

const failed = -1

// scan reads one value without recursion. An open container's node holds its parent's index.
func (s *scanner) scan() {
	var (
		i, depth int
		open     uint32 // the innermost open container
		closer   byte   // the bracket that closes it
	)
	for {
		if closer == '}' {
			if i = s.name(i); i == failed {
				return
			}
		}
		var c byte
		if c, i = s.peek(i); !s.room(i, 1) {
			return
		}
		switch c {
		case '"':
			i = s.quoted(i)
		case '{', '[':
			if end := s.echo(i, depth); end != i {
				i = end
				break
			}
			if depth++; depth > s.limits.Depth {
				s.exceed(i, "the nesting is over the limit of 10,000 levels")
				return
			}
			s.deepest = max(s.deepest, depth)
			s.nodes = append(s.nodes, node{start: uint32(i), inner: open})
			open, closer = uint32(len(s.nodes)-1), closing(c)
			if c, i = s.peek(i + 1); c != closer {
				continue
			}
		default:
			i = s.scalar(i, c)
		}
		if i == failed {
			return
		}
		for c, i = s.peek(i); c == closer && depth > 0; c, i = s.peek(i + 1) {
			n := &s.nodes[open]
			open, n.end, n.inner = n.inner, uint32(i+1), uint32(len(s.nodes)-1)-open
			closer = closing(s.text[s.nodes[open].start])
			depth--
		}
		if c != ',' || depth == 0 {
			s.finish(i, depth, closer)
			return
		}
		i++
	}
}

// closing returns '}' for '{' and ']' for '['.
func closing(bracket byte) byte { return bracket + 2 }

func (s *scanner) finish(i, depth int, closer byte) {
	if depth > 0 {
		s.expected(i, "',' or '"+string(closer)+"'")
	} else if i < len(s.text) {
		s.expected(i, "the end of the text")
	}
}

// peek returns the first byte from i on that is not white space, with its offset, or 0 at the end.
func (s *scanner) peek(i int) (byte, int) {
	for ; uint(i) < uint(len(s.text)); i++ {
		if c := s.text[i]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c, i
		}
	}
	return 0, i
}

// room makes sure that count nodes and the next name fit, so that append never grows the tape unasked.
func (s *scanner) room(i, count int) bool {
	return cap(s.nodes)-len(s.nodes) > count || s.grow(i, count)
}

// grow sizes the tape by the density so far, so that most texts need one large allocation.
func (s *scanner) grow(i, count int) bool {
	const sample = 1024
	have, most := len(s.nodes), len(s.nodes)+(len(s.text)-i)/2+4
	want := sample
	if have >= sample/2 {
		want = have + max(have/2, int(1.1*float64(have)/float64(i)*float64(len(s.text)-i)))
		if i < len(s.text)/256 {
			want = min(want, len(s.text)/128+2*have) // too small a sample to stake much memory on
		}
	}
	want = max(min(want, most), have+count+1)
	if s.limits.Grow != nil {
		if s.err = s.limits.Grow(want * nodeBytes); s.err != nil {
			return false
		}
	}
	s.nodes = append(make([]node, 0, want), s.nodes...)
	return true
}

// name reads a member's name and its colon.
func (s *scanner) name(i int) int {
	c, i := s.peek(i)
	if c != '"' {
		return s.expected(i, "a name in double quotes")
	}
	if i = s.quoted(i); i == failed {
		return failed
	}
	if c, i = s.peek(i); c != ':' {
		return s.expected(i, "':'")
	}
	return i + 1
}

// special sets the top bit of the first byte in word that is a quote, a backslash, a control
// character or not ASCII. Bits above that one mean nothing.
func special(word uint64) uint64 {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	return (word | (word - ' '*ones) | ((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones)) & tops
}

// quoted reads a string. Most of JSON is plain text in strings, so it takes eight bytes a step.
func (s *scanner) quoted(start int) int {
	text, flags := s.text, uint32(0)
	for i := start + 1; i != failed; {
		if i+8 <= len(text) {
			found := special(binary.LittleEndian.Uint64(text[i : i+8]))
			if found == 0 {
				i += 8
				continue
			}
			i += bits.TrailingZeros64(found) / 8
		} else if i == len(text) {
			return s.expected(i, "a closing '\"'")
		}
		switch c := text[i]; {
		case c == '"':
			s.nodes = append(s.nodes, node{uint32(start), uint32(i + 1), flags})
			return i + 1
		case c == '\\':
			i, flags = s.escape(i), escaped
		case c >= utf8.RuneSelf:
			i = s.multibyte(i)
		case c < ' ':
			return s.fail(i, "a string holds the control character "+describe(text[i:])+", which must be escaped")
		default:
			i++
		}
	}
	return failed
}

func (s *scanner) escape(i int) int {
	if i+1 < len(s.text) && unescaped[s.text[i+1]] != 0 {
		return i + 2
	}
	if _, ok := codeUnit(s.text[i:]); ok {
		return i + len(`\u0000`)
	}
	return s.fail(i, `a string holds a bad escape; write a backslash as \\`)
}

func (s *scanner) multibyte(i int) int {
	for i < len(s.text) && s.text[i] >= utf8.RuneSelf {
		_, size := utf8.DecodeRune(s.text[i:])
		if size == 1 {
			return s.fail(i, "a string is not valid Unicode; save the text as UTF-8")
		}
		i += size
	}
	return i
}

func (s *scanner) scalar(start int, c byte) int {
	var end int
	switch rest := s.text[start:]; {
	case kinds[c] == Number:
		end = s.number(start)
	case len(rest) >= 4 && (string(rest[:4]) == "true" || string(rest[:4]) == "null"):
		end = start + 4
	case len(rest) >= 5 && string(rest[:5]) == "false":
		end = start + 5
	default:
		return s.expected(start, "a value")
	}
	s.nodes = append(s.nodes, node{start: uint32(start), end: uint32(end)})
	return end
}

func (s *scanner) number(i int) int {
	if s.at(i) == '-' {
		i++
	}
	if s.at(i) == '0' {
		i++
	} else {
		i = s.digits(i)
	}
	if s.at(i) == '.' {
		i = s.digits(i + 1)
	}
	if s.at(i)|0x20 != 'e' {
		return i
	}
	if i++; s.at(i) == '+' || s.at(i) == '-' {
		i++
	}
	end := s.digits(i)
	if end-i > maxExponentDigits {
		return s.exceed(i, "an exponent is over the limit of 1,000 digits")
	}
	return end
}

// at returns the byte at i, or 0 past the end or after a failure.
func (s *scanner) at(i int) byte {
	if uint(i) < uint(len(s.text)) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) digits(start int) int {
	i := start
	for s.at(i)-'0' <= 9 {
		i++
	}
	if i == start {
		return s.expected(i, "a digit")
	}
	return i
}
