package object

import (
	"bytes"
	"slices"
	"strings"

	"chirograph/internal/extract/pdf/syntax"
)

// respell rewrites, in the library's view of the file, the strings of an object that are valid but that
// the library refuses: "\q" means "q", and "\777" means "\377". It reports whether there were any.
func (f *File) respell(id int) (found bool) {
	at, known := f.places[id]
	part, offset := 1, at.offset
	if offset >= len(f.data) {
		part, offset = 2, offset-len(f.data)
	}
	lexer := syntax.Lexer{Data: f.view[part], Pos: offset}
	for known && offset >= 0 {
		start := lexer.Pos
		t := lexer.Next()
		if t.Kind == syntax.End || t.Is("stream") || t.Is("endobj") {
			break
		}
		spelled := lexer.Data[start:lexer.Pos]
		if plain := plainEscapes(spelled); t.Kind == syntax.String && !bytes.Equal(plain, spelled) {
			if !f.respelled {
				f.view[1], f.respelled = slices.Clone(f.data), true
			}
			copy(f.view[part][start:], plain)
			found = true
		}
	}
	return found
}

// plainEscapes keeps the length, with spaces after the string, so that no offset moves.
func plainEscapes(spelled []byte) []byte {
	isOctal := func(i int) bool { return i < len(spelled) && spelled[i]-'0' < 8 }
	out := make([]byte, 0, len(spelled))
	for i := 0; i < len(spelled); i++ {
		if spelled[i] != '\\' || i+1 == len(spelled) {
			out = append(out, spelled[i])
			continue
		}
		switch i++; {
		case isOctal(i) && isOctal(i+1) && isOctal(i+2):
			out = append(out, '\\', '0'+(spelled[i]-'0')%4)
		case isOctal(i) || strings.IndexByte("nrtbf()\\\r\n", spelled[i]) >= 0:
			out = append(out, '\\', spelled[i])
		default:
			out = append(out, spelled[i])
		}
	}
	return append(out, bytes.Repeat([]byte{' '}, len(spelled)-len(out))...)
}
