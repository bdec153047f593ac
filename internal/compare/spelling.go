package compare

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"chirograph/api"
	"chirograph/internal/document"
)

// classify says how two stretches of wording differ.
func (c *comparison) classify(p pair) api.Class {
	const longest = 200 // nothing but a rewording goes on for so many tokens
	if p.size() > longest {
		return api.Substantive
	}
	a, b := c.base.raw(p.base), c.candidate.raw(p.candidate)
	if a == b {
		return api.Clean
	}
	wrapped := c.base.isUnbreakable(p.base) || c.candidate.isUnbreakable(p.candidate) || c.base.overfillsCell(p) || c.candidate.overfillsCell(p)
	if sameAcrossLineEnds(a, b, wrapped) {
		if c.spacingIsAuthors() || c.spacingIsKnown() && !strings.ContainsAny(a+b, "\n\t") {
			return api.Cosmetic
		}
		return api.Clean
	}
	if c.base.shownInCapitals(p.base) || c.candidate.shownInCapitals(p.candidate) {
		if a, b = upperCase(a), upperCase(b); sameAcrossLineEnds(a, b, wrapped) {
			return api.Clean
		}
	}
	if a, b = plainSigns(a), plainSigns(b); sameAcrossLineEnds(a, b, wrapped) {
		return api.Cosmetic
	}
	if sameButForCase(a, b, wrapped) {
		return api.Typographic
	}
	if sameButForZeros(a, b) && sameButForCase(c.plainFigures(c.base, p.base), c.plainFigures(c.candidate, p.candidate), wrapped) {
		return api.Typographic
	}
	return api.Substantive
}

// sameWord reports whether two tokens are no difference at all.
func (c *comparison) sameWord(a, b int) bool {
	return c.base.keys[a] == c.candidate.keys[b] && c.classify(pair{span{a, a + 1}, span{b, b + 1}}) == api.Clean
}

func (c *comparison) spacingIsAuthors() bool {
	return c.base.doc.Traits.Typed && c.candidate.doc.Traits.Typed
}

func (c *comparison) spacingIsKnown() bool {
	return !c.base.doc.Traits.LaidOut && !c.candidate.doc.Traits.LaidOut
}

func (s *side) shownInCapitals(sp span) bool {
	return !sp.empty() && s.tokens[sp.lo].marks&document.Capitals != 0
}

func upperCase(text string) string { return strings.ReplaceAll(strings.ToUpper(text), "ß", "SS") }

// sameButForCase knows that ß becomes SS in capitals, and that Maße is not Masse.
func sameButForCase(a, b string, wrapped bool) bool {
	if isCapitals(a) || isCapitals(b) {
		return sameAcrossLineEnds(upperCase(a), upperCase(b), wrapped)
	}
	return sameAcrossLineEnds(strings.Map(foldCase, a), strings.Map(foldCase, b), wrapped)
}

var typedSigns = strings.NewReplacer("…", "...", "---", "-", "--", "-")

// plainSigns undoes the cosmetic choices: the shape of quotes and dashes, and Unicode composition.
func plainSigns(text string) string {
	previous := ' '
	return typedSigns.Replace(strings.Map(func(r rune) rune {
		if isLowered(r) && !unicode.IsDigit(previous) {
			r = plainDigit(r)
		}
		previous = r
		return plainSign(r)
	}, norm.NFC.String(text)))
}

// sameButForZeros is a quick test that spares most edits the search for the documents' decimal sign.
func sameButForZeros(a, b string) bool {
	return strings.ReplaceAll(squeeze(a), "0", "") == strings.ReplaceAll(squeeze(b), "0", "")
}

// plainFigures writes a stretch without its thousands separators, zero decimals and serial commas.
func (c *comparison) plainFigures(s *side, sp span) string {
	var text strings.Builder
	for at := sp.lo; at < sp.hi; at++ {
		if !s.isSerialComma(at) {
			if at == sp.lo || !s.isSpacedThousands(at) {
				text.WriteString(s.spaceBefore(at))
			}
			text.WriteString(c.plainNumber(s.word(at)))
		}
	}
	return plainSigns(text.String())
}

// isSpacedThousands reports whether three digits follow a number after the thin space that typesetters group digits with.
func (s *side) isSpacedThousands(at int) bool {
	group, _, _ := strings.Cut(s.word(at), ",")
	space, before := s.spaceBefore(at), s.word(at-1)
	return (space == "\u202f" || space == "\u2009") && len(group) == 3 && len(before) <= 3 && strings.Trim(before+group, digits) == ""
}

func (s *side) isSerialComma(at int) bool {
	if s.word(at) != "," || at+1 >= len(s.tokens) {
		return false
	}
	next := strings.ToLower(s.word(at + 1))
	return next == "and" || next == "or"
}

var address = regexp.MustCompile(`://|www\.|\w@\w|\w\.\w+/\w`)

// isUnbreakable reports whether a stretch lies in a run with no place to wrap at, which a page then wraps anywhere:
// an address, or a code that is longer than any word.
func (s *side) isUnbreakable(sp span) bool {
	if sp.empty() {
		return false
	}
	start, end := int(s.tokens[sp.lo].start), int(s.tokens[sp.hi-1].end)
	const reach, longestWord, breaks = 300, 40, " \t\n"
	before, after := s.text[max(0, start-reach):start], s.text[end:min(len(s.text), end+reach)]
	run := before[strings.LastIndexAny(before, breaks)+1:] + s.text[start:end] + after[:max(0, strings.IndexAny(after, breaks))]
	if strings.ContainsAny(run, breaks) {
		return false
	}
	isCode := len(run) > longestWord && !strings.ContainsFunc(run, isUnspaced) && strings.ContainsFunc(s.raw(sp), unicode.IsLetter)
	return isCode || strings.ContainsAny(run, "/@.") && address.MatchString(run)
}

// overfillsCell reports whether a stretch starts with a line that one word fills, in a table cell, so that the rest of
// the word had to wrap. An amount is never joined up so, but a code of letters and digits is.
func (s *side) overfillsCell(p pair) bool {
	own, theirs := p.on(s), p.on(s.other)
	if !s.doc.Traits.LaidOut || own.len() < 2 || theirs.empty() {
		return false
	}
	l, next := s.lineOf(own.lo), s.lineOf(own.hi-1)
	if !l.inTable() && !s.other.lineOf(theirs.lo).inTable() || strings.ContainsFunc(l.wording(), unicode.IsSpace) || !strings.ContainsFunc(l.text, unicode.IsLetter) {
		return false
	}
	const padding = 12 // points, on the two sides together
	room := max(next.Box.Right-next.Box.Left, l.Cell.Columns.Right-l.Cell.Columns.Left-padding)
	// Without a cell to measure, a short word before a shorter one proves nothing.
	const shortestUnmeasured = 5
	return l.Box.Right-l.Box.Left+1.5*l.Size >= room && l.Cell == next.Cell && (l.inTable() || len(l.text) >= shortestUnmeasured)
}

// glyph is a character with what stands before it.
type glyph struct {
	r rune
	// apart: white space is before it. broken: that space is a line's end.
	apart, broken bool
	// optional: a hyphen between letters at a line's end.
	optional bool
}

func glyphsOf(text string) []glyph {
	glyphs := make([]glyph, 0, len(text))
	var next glyph
	for _, r := range text {
		if unicode.IsSpace(r) {
			next.apart, next.broken = true, r == '\n'
			continue
		}
		if n := len(glyphs); n > 1 && next.broken && glyphs[n-1].r == '-' && !glyphs[n-1].apart {
			glyphs[n-1].optional = isSpacedLetter(glyphs[n-2].r) && isSpacedLetter(r)
		}
		next.r = r
		glyphs, next = append(glyphs, next), glyph{}
	}
	return glyphs
}

// sameAcrossLineEnds reports whether two texts differ only in hyphenation and in white space that neither
// joins nor splits a word or number. With wrapped, a line may also end in mid-word without a hyphen.
func sameAcrossLineEnds(textA, textB string, wrapped bool) bool {
	a, b := glyphsOf(textA), glyphsOf(textB)
	i, j := 0, 0
	for i < len(a) && j < len(b) {
		switch {
		case a[i].r == b[j].r:
			if i > 0 && j > 0 && a[i].apart != b[j].apart && isInsideWord(a, i) && isInsideWord(b, j) {
				mayBreak := wrapped || unicode.Is(unicode.Hangul, a[i].r)
				if !mayBreak || !a[i].broken && !b[j].broken {
					return false
				}
			}
			i, j = i+1, j+1
		case a[i].optional:
			a, i = dropHyphen(a, i), i+1
		case b[j].optional:
			b, j = dropHyphen(b, j), j+1
		default:
			return false
		}
	}
	return i == len(a) && j == len(b)
}

func dropHyphen(glyphs []glyph, at int) []glyph {
	glyphs[at].r = glyphs[at-1].r
	glyphs[at+1].apart, glyphs[at+1].broken = false, false
	return glyphs
}

// isInsideWord reports whether a space before a glyph would split a word or a number.
func isInsideWord(glyphs []glyph, at int) bool {
	digitAt := func(i int) bool { return i >= 0 && i < len(glyphs) && unicode.IsDigit(glyphs[i].r) }
	separatorAt := func(i int) bool { return strings.ContainsRune(".,'’", glyphs[i].r) }
	return isWordRune(glyphs[at-1].r) && isWordRune(glyphs[at].r) ||
		separatorAt(at) && digitAt(at-1) && digitAt(at+1) || separatorAt(at-1) && digitAt(at) && (digitAt(at-2) || at == 1)
}
