// Package font turns the character codes of a PDF font into text and widths.
package font

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/object"
)

// Font decodes the strings shown in one font.
type Font struct {
	Bold, Italic bool
	// Vertical says that glyphs advance downwards.
	Vertical bool
	// Em is the size of the type as a share of the font size. Only Type 3 fonts choose their own.
	Em float64
	// OwnSpace says that the font may flip its glyphs, as a Type 3 font does.
	OwnSpace bool

	source *source
	// codeLength is nil where every code is one byte.
	codeLength func([]byte) int
	describe   func(code []byte) evidence
	// Glyphs are worked out on first use, and kept by the length of their code.
	short [256]Glyph
	pairs [256]*[256]Glyph
	long  map[string]*Glyph
}

// Load reads a font dictionary. What it cannot make sense of shows later as Unmapped glyphs.
func Load(dict object.Value) *Font {
	f := &Font{Em: 1, long: map[string]*Glyph{}}
	base := dict
	if dict.Key("Subtype").Name() == "Type0" {
		for descendant := range dict.Key("DescendantFonts").Each() {
			base = descendant
		}
	}
	source := &source{dict: dict, base: base, descriptor: base.Key("FontDescriptor")}
	source.name = strings.ToLower(subsetPrefix.ReplaceAllString(base.Key("BaseFont").Name()+" "+source.descriptor.Key("FontName").Name(), ""))
	if data, err := dict.Key("ToUnicode").Stream(nil); err == nil {
		source.toUnicode = parseCMap(data)
	}
	f.source = source
	f.Bold = document.IsBoldFace(source.name) || source.flag(forceBoldFlag) || source.descriptor.Key("FontWeight").Int() >= 600
	f.Italic = italicName.MatchString(source.name) || source.flag(italicFlag)
	if dict.Key("Subtype").Name() == "Type0" {
		f.loadComposite(source)
	} else {
		f.loadSimple(source)
	}
	return f
}

var (
	subsetPrefix = regexp.MustCompile(`\b[A-Z]{6}\+`)
	italicName   = regexp.MustCompile(`ital|oblique|-it\b|^(cm|sf)(bx)?(ti|sl)`)
)

// Next returns the first glyph of a string that is not empty, and the length of its code.
func (f *Font) Next(s []byte) (*Glyph, int) {
	n := 1
	if f.codeLength != nil {
		n = min(f.codeLength(s), len(s))
	}
	g := &f.short[s[0]]
	if n > 1 {
		g = f.slot(s[:n])
	}
	if !g.known {
		found := f.describe(s[:n])
		*g = f.source.weigh(found)
		if g.Width = found.width; g.Class == Unmapped {
			g.Digest = object.Digest(cmp.Or(found.outline, object.Digest(f.source.dict.Digest(), s[:n])))
		}
	}
	return g, n
}

func (f *Font) slot(code []byte) *Glyph {
	if len(code) == 2 {
		if f.pairs[code[0]] == nil {
			f.pairs[code[0]] = new([256]Glyph)
		}
		return &f.pairs[code[0]][code[1]]
	}
	g := f.long[string(code)]
	if g == nil {
		g = new(Glyph)
		f.long[string(code)] = g
	}
	return g
}

// source is what a file says about a font.
type source struct {
	// base is the descendant of a composite font, and dict itself otherwise.
	dict, base, descriptor object.Value
	// name is in lower case.
	name      string
	toUnicode *cmap
	trueType  *trueType
	// digits are those that have been shown so far.
	digits []digit
}

// Flags of a font descriptor.
const (
	symbolicFlag  = 1 << 2
	italicFlag    = 1 << 6
	forceBoldFlag = 1 << 18
)

func (s *source) flag(bit int) bool { return s.descriptor.Key("Flags").Int()&bit != 0 }

func (s *source) embedded() bool {
	return s.descriptor.KeyID("FontFile")+s.descriptor.KeyID("FontFile2")+s.descriptor.KeyID("FontFile3") != 0
}

// program unpacks the embedded TrueType font on first use.
func (s *source) program() *trueType {
	if s.trueType == nil {
		data, _ := s.descriptor.Key("FontFile2").Stream(nil) // A damaged program leaves glyphs unmapped.
		s.trueType = parseTrueType(data)
	}
	return s.trueType
}

// declared returns the text that ToUnicode gives a code, or "" if that is nothing usable.
func (s *source) declared(code []byte) string {
	found, _ := s.toUnicode.lookup(codeOf(code))
	text := strings.TrimRight(found.text, "\x00")
	if text == "" || NewGlyph(text).Class == Unmapped {
		return ""
	}
	// Word for Mac maps its space to a run of tab, return and spaces, and its hyphen to several hyphens.
	if strings.TrimFunc(text, unicode.IsSpace) == "" {
		return " "
	}
	if strings.Trim(text, "-\u00ad\u2010\u2011") == "" {
		return "-"
	}
	return s.pictured(text)
}
