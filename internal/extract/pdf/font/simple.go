package font

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	metrics "github.com/pdfcpu/pdfcpu/pkg/font"
	"golang.org/x/text/encoding/charmap"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
	"chirograph/internal/extract/symbols"
)

// simple is a font with one-byte codes.
type simple struct {
	*source
	// names holds the glyph names that /Differences gives.
	names    map[byte]string
	encoding string
	// builtIn is the encoding of an embedded Type 1 or CFF program, read on first use.
	builtIn map[byte]string
	widths  []float64
	first   int
	// unit turns a width into a share of the font size.
	unit float64
}

func (f *Font) loadSimple(from *source) {
	encoding := from.dict.Key("Encoding")
	s := &simple{
		source:   from,
		names:    differences(encoding.Key("Differences")),
		encoding: encoding.Name() + encoding.Key("BaseEncoding").Name(),
		widths:   from.dict.Key("Widths").Floats(),
		first:    from.dict.Key("FirstChar").Int(),
		unit:     0.001,
	}
	if s.isType3() {
		s.unit = from.dict.Key("FontMatrix").Index(0).Float()
		f.Em, f.OwnSpace = type3Em(s.widths, s.unit), true
	}
	f.describe = s.describe
}

func (s *simple) describe(codes []byte) evidence {
	code := codes[0]
	e := evidence{declared: s.text(code)}
	e.width = s.width(code, e.declared) * s.unit
	_, renamed := s.names[code]
	isTrueType := s.descriptor.KeyID("FontFile2") != 0
	byName := !isTrueType || !s.flag(symbolicFlag) && (renamed || s.encoding != "")
	switch {
	case s.isType3():
		procedure, _ := s.dict.Key("CharProcs").Key(s.names[code]).Stream(nil)
		if uses(procedure, "f", "F", "f*", "S", "s", "B", "B*", "b", "b*", "BI", "Do", "sh", "Tj", "TJ") {
			e.outline = string(procedure)
		}
		e.blank = procedure != nil && e.outline == ""
		e.unsure = uses(procedure, "d0") && uses(procedure, "g", "rg", "k", "sc", "scn", "gs") // It chooses its own colour.
	case !s.embedded() || s.pictures() != nil:
	case byName:
		own := s.encoded(code)
		if own != "" && s.declared(codes) != "" {
			e.drawn = append(e.drawn, []string{own})
		}
		if r, size := utf8.DecodeRuneInString(own); isTrueType && size == len(own) {
			s.examine(&e, s.program().glyphs[r], -1)
		}
	default:
		s.examine(&e, s.program().codes[code], rune(code))
	}
	return e
}

// uses reports whether the procedure of a Type 3 glyph has any of the operators.
func uses(procedure []byte, operators ...string) bool {
	lexer := syntax.Lexer{Data: procedure}
	for t := lexer.Next(); t.Kind != syntax.End; t = lexer.Next() {
		if t.Kind == syntax.Keyword && slices.Contains(operators, string(t.Bytes)) {
			return true
		}
	}
	return false
}

func (s *simple) isType3() bool { return s.dict.Key("Subtype").Name() == "Type3" }

// type3Em guesses the size of a font whose units are its own, from letters being about half an em wide.
func type3Em(widths []float64, unit float64) float64 {
	used := slices.DeleteFunc(slices.Clone(widths), func(w float64) bool { return w <= 0 })
	if len(used) == 0 {
		return 1
	}
	slices.Sort(used)
	if typical := used[len(used)/2] * unit; typical > 0 && (typical < 0.15 || typical > 1.5) {
		return 2 * typical
	}
	return 1
}

func differences(list object.Value) map[byte]string {
	names, code := map[byte]string{}, 0
	for item := range list.Each() {
		if item.IsNumber() {
			code = item.Int()
			continue
		}
		if code >= 0 && code < 256 {
			names[byte(code)] = item.Name()
		}
		code++
	}
	return names
}

func (s *simple) text(code byte) string {
	declared := s.declared([]byte{code})
	if declared == "" || isPrivate(declared) {
		// A subset numbers its glyphs as they come, so a code that names no sign does not tell one from another.
		if encoded := s.pictured(s.encoded(code)); encoded != "" && (declared == "" || !isPrivate(encoded) || !s.embedded()) {
			return encoded
		}
		return declared
	}
	// Without a program of its own the font shows what its encoding says, whatever ToUnicode claims.
	if !s.embedded() && !s.isType3() {
		if encoded := s.encoded(code); encoded != "" && !agrees(encoded, declared) {
			return encoded
		}
	}
	return declared
}

func isAlphanumeric(text string) bool {
	return len(text) == 1 && (text[0]-'0' < 10 || text[0]|0x20-'a' < 26)
}

// encoded returns the text that the font's encoding gives a code.
func (s *simple) encoded(code byte) string {
	if name, ok := s.names[code]; ok {
		return s.named(code, name)
	}
	switch {
	// Quartz re-encodes the fonts of symbols that it embeds.
	case s.pictures() != nil && (s.encoding != "MacRomanEncoding" || !s.embedded()):
		return string(symbols.Area + rune(code))
	case s.encoding == "WinAnsiEncoding":
		return winAnsi(code)
	case s.encoding == "MacRomanEncoding":
		return string(charmap.Macintosh.DecodeByte(code))
	case !s.embedded() && s.dict.Key("Subtype").Name() == "TrueType":
		return winAnsi(code)
	case s.isType3() || s.dict.IsNull():
		return ""
	case !s.embedded() || !s.flag(symbolicFlag) && s.descriptor.KeyID("FontFile2") != 0:
		return standardText(code)
	case s.descriptor.KeyID("FontFile2") != 0:
		return s.program().textOfCode(code)
	}
	if s.builtIn == nil {
		s.builtIn = builtInEncoding(s.descriptor)
	}
	return s.builtIn[code]
}

func (s *simple) named(code byte, name string) string {
	if text := textOfName(name); text != "" {
		return text
	}
	if s.pictures() != nil {
		return string(symbols.Area + rune(code))
	}
	if namesItsCode(name, code) {
		return texText(code)
	}
	return ""
}

func winAnsi(code byte) string {
	if r := charmap.Windows1252.DecodeByte(code); r != utf8.RuneError && code != 0x7f {
		return string(r)
	}
	return "•"
}

func (s *simple) width(code byte, text string) float64 {
	if i := int(code) - s.first; i >= 0 && i < len(s.widths) {
		return s.widths[i]
	}
	if len(s.widths) > 0 {
		return s.descriptor.Key("MissingWidth").Float()
	}
	face := standardFace(s.name)
	if s.pictures() != nil {
		return standardWidth(face, code)
	}
	// The metrics go by Windows-1252. A letter outside it is as wide as its base, or else as an "n".
	total := 0.0
	for _, r := range baseLetters(text) {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			b = 'n'
		} else if r == '\u00a0' {
			b = ' '
		}
		total += standardWidth(face, b)
	}
	return total
}

func standardWidth(face string, code byte) float64 {
	width, _ := metrics.CharWidth(context.Background(), face, rune(code)) // It cannot fail for a standard font.
	return float64(width)
}

// standardFace names the one of the 14 standard fonts that a viewer would show for a font without widths.
func standardFace(name string) string {
	bold, italic := document.IsBoldFace(name), italicName.MatchString(name)
	switch {
	case strings.Contains(name, "symbol"):
		return "Symbol"
	case strings.Contains(name, "dingbats"):
		return "ZapfDingbats"
	case strings.Contains(name, "courier"):
		return "Courier"
	case !strings.Contains(name, "times") && bold:
		return "Helvetica-Bold"
	case !strings.Contains(name, "times"):
		return "Helvetica"
	case bold && italic:
		return "Times-BoldItalic"
	case bold:
		return "Times-Bold"
	case italic:
		return "Times-Italic"
	}
	return "Times-Roman"
}
