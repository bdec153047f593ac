package font

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chirograph/internal/wording"
)

// evidence is what a font says about one code.
type evidence struct {
	// declared is the text that copying it from a viewer gives.
	declared string
	width    float64
	// drawn has, for each table by which the glyph is chosen or named, the characters that the table takes it for.
	drawn [][]string
	// outline identifies the glyph's shape, where that can be read. blank says that it has none.
	outline string
	blank   bool
	// flat says that its shape is a dash's. guessed says that it is declared to be its own code, as Word for Mac 2011 has
	// it for the glyphs that several characters share: the space and the hyphen.
	flat, guessed bool
	// joining says that its shape is that of the stroke with which justifying lengthens an Arabic word.
	joining bool
	// unsure says that what it shows is not the font's to tell.
	unsure bool
}

// isAccent reports whether the font takes the glyph for a mark over another, which needs no width.
func (e evidence) isAccent() bool {
	return len(e.drawn) > 0 && unicode.Is(unicode.Mn, wording.FirstRune(e.drawn[0][0]))
}

// symbolSpace is the code that a font of symbols has for its space.
const symbolSpace = "\uf020"

// weigh returns the glyph that the evidence shows. Nobody sees what a font declares, so its own tables count for more.
func (s *source) weigh(e evidence) Glyph {
	if len(e.drawn) == 0 {
		if letters := s.ligatureFor(e.declared, e.width); letters != "" {
			return NewGlyph(letters)
		}
	}
	g := NewGlyph(s.substituted(e.declared, e.width))
	for _, own := range e.drawn {
		if !slices.ContainsFunc(own, func(text string) bool { return agrees(text, g.Text) }) {
			g = NewGlyph(own[0])
			g.Disputed = !IsLigature(g.Text)
			return g
		}
		if at := slices.IndexFunc(own, isQuote); at >= 0 && isQuote(g.Text) && !slices.Contains(own, g.Text) {
			return NewGlyph(own[at]) // Word 2007 and 2010 declare the apostrophe of "Buyer’s" as ‟
		}
	}
	switch {
	case e.blank && (e.guessed && len(e.drawn) == 0 || g.Text == symbolSpace) && e.width > 0:
		return NewGlyph(" ")
	case e.flat && e.guessed && len(e.drawn) == 0 && !strings.ContainsAny(g.Text, "_~="):
		return NewGlyph("-")
	case e.joining && g.Class == Unmapped:
		return NewGlyph(string(wording.Tatweel))
	case (g.Class == Space || g.Class == Invisible) && e.outline != "" && (e.width > 0 || e.isAccent()):
		if len(e.drawn) > 0 {
			return NewGlyph(e.drawn[0][0]) // as Word declares the × of an equation, or a stress accent
		}
		return NewGlyph(Unknown)
	case isAlphanumeric(g.Text) && (e.blank || e.unsure || s.hasRival(g.Text, e)):
		g.Disputed = true
	}
	return g
}

func isQuote(text string) bool { return unicode.Is(unicode.Quotation_Mark, wording.FirstRune(text)) }

// IsLigature reports whether fonts commonly draw the letters as one glyph.
func IsLigature(text string) bool {
	return len(text) > 1 && len(text) <= 3 && strings.Trim(text[:len(text)-1], "ft") == "" && strings.Contains("bfhijklt", text[len(text)-1:])
}

// IsStandIn reports whether text only holds the place of a character: a private one, or the radical that shares an ideograph's glyph.
func IsStandIn(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return isPrivate(text) || r >= 0x2e80 && r <= 0x2eff
}

// agrees reports whether two accounts of a glyph are the same for all that wording depends on.
// Fonts and producers differ without deceit over dashes, quotes, accents and the forms of other scripts' letters.
func agrees(drawn, declared string) bool {
	plain := func(text string) string { return strings.ToLower(baseLetters(norm.NFKC.String(text))) }
	matters := func(r rune) bool {
		return r < utf8.RuneSelf && strings.ContainsRune("%+<>=.,*", r) || unicode.In(r, unicode.Sc, unicode.Nd, unicode.Latin, unicode.Cyrillic, unicode.Han) ||
			r >= '☐' && r <= '☒'
	}
	if drawn == declared || IsStandIn(drawn) || IsStandIn(declared) && !isPrivate(declared) {
		return true
	}
	drawn, declared = plain(drawn), plain(declared)
	return drawn == declared || !strings.ContainsFunc(drawn+declared, matters)
}

// digit is a shape that a font uses for a digit.
type digit struct {
	text, outline string
	width         float64
}

// hasRival reports whether the font has used one shape for two digits, or two shapes of one width for one digit.
// That is what relabelling or redrawing a digit leaves in a font that has no names to check.
func (s *source) hasRival(text string, e evidence) bool {
	const most = 100
	if !unicode.IsDigit(rune(text[0])) || e.outline == "" || len(s.digits) == most {
		return false
	}
	s.digits = append(s.digits, digit{text, e.outline, e.width})
	return slices.ContainsFunc(s.digits, func(d digit) bool {
		return d.text != text && d.outline == e.outline || d.text == text && d.outline != e.outline && d.width == e.width
	})
}

// examine adds what the embedded TrueType program knows of a glyph. Its cmap is no witness where it only repeats the code.
func (s *source) examine(e *evidence, glyph int, code rune) {
	t := s.program()
	if glyph == 0 || s.pictures() != nil {
		return
	}
	e.outline, e.blank = string(t.outline(glyph)), t.isBlank(glyph) && !t.hasPictures()
	e.flat, e.joining = t.asBar(glyph)
	e.guessed = code > ' ' && code < unicode.MaxASCII && e.declared == string(code)
	var mapped []string
	for _, r := range t.runes[glyph] {
		if r != code && !isPrivate(string(r)) && r >= ' ' {
			mapped = append(mapped, string(r))
		}
	}
	if len(mapped) > 0 && !slices.Contains(t.runes[glyph], code) {
		e.drawn = append(e.drawn, mapped)
	}
	if named := t.textOfName(glyph); named != "" {
		e.drawn = append(e.drawn, append([]string{named}, mapped[min(1, len(mapped)):]...))
	}
}
