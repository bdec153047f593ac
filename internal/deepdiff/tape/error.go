package tape

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// Error is a fault in a JSON text. Lines and columns count from 1, and columns count characters.
type Error struct {
	Line, Column int
	Reason       string
	// Limit says that the text may be valid, but is past a limit.
	Limit bool
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Reason)
}

func (s *scanner) errorAt(i int, reason string) *Error {
	before := s.text[:i]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return &Error{Line: bytes.Count(before, []byte("\n")) + 1, Column: utf8.RuneCount(line) + 1, Reason: reason}
}

func (s *scanner) fail(i int, reason string) int {
	s.err = s.errorAt(i, reason)
	return failed
}

func (s *scanner) expected(i int, what string) int {
	return s.fail(i, "expected "+what+", found "+describe(s.text[i:]))
}

func (s *scanner) exceed(i int, reason string) int {
	err := s.errorAt(i, reason)
	err.Limit = true
	s.err = err
	return failed
}

// describe names the first character of rest.
func describe(rest []byte) string {
	switch r, size := utf8.DecodeRune(rest); {
	case size == 0:
		return "the end of the text"
	case r == 0:
		return "a zero byte, as in UTF-32, or UTF-16 without a byte order mark; save it as UTF-8"
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%02X", rest[0])
	default:
		return fmt.Sprintf("%q", r)
	}
}
