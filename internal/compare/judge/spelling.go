package judge

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

func upperCase(text string) string { return strings.ReplaceAll(strings.ToUpper(text), "ß", "SS") }

// shownInCapitals also folds the capitals that only some programs know: Turkish İ for i, and ẞ.
func shownInCapitals(text string) string { return rareCapitals.Replace(upperCase(text)) }

var rareCapitals = strings.NewReplacer("İ", "I", "ẞ", "SS")

// frenchCapitals drops the accents that Word leaves off French in capitals. Others stay: AÑO is not ANO.
func frenchCapitals(text string) string {
	return wording.Transpose(upperCase(text), "ÀÂÇÉÈÊËÎÏÔÙÛ", "AACEEEEIIOUU")
}

// sameButForCase knows that ß becomes SS in capitals, and that Maße is not Masse.
func sameButForCase(a, b string, wrapped bool) bool {
	if wording.IsCapitals(a) || wording.IsCapitals(b) {
		return sameAcrossLineEnds(upperCase(a), upperCase(b), wrapped)
	}
	return sameAcrossLineEnds(strings.Map(wording.FoldCase, a), strings.Map(wording.FoldCase, b), wrapped)
}

var typedSigns = strings.NewReplacer("…", "...", "⋯", "...", "---", "-", "--", "-")

// plainSigns undoes the cosmetic choices: the shape of quotes and dashes, and Unicode composition.
func plainSigns(text string) string {
	previous := ' '
	return typedSigns.Replace(strings.Map(func(r rune) rune {
		if wording.IsLowered(r) && !unicode.IsDigit(previous) {
			r = wording.PlainDigit(r)
		}
		previous = r
		return wording.PlainSign(r)
	}, norm.NFC.String(text)))
}

var address = regexp.MustCompile(`://|www\.|\w@\w|\w\.\w+/\w|=\S*&\w+=`)

// isUnbreakable reports whether a stretch lies in a run with no place to wrap at, which a page then wraps anywhere:
// an address, or a code that is longer than any word.
func isUnbreakable(s *align.Side, sp tokenize.Span) bool {
	if sp.Empty() {
		return false
	}
	start, end := int(s.Tokens[sp.Lo].Start), int(s.Tokens[sp.Hi-1].End)
	const reach, longestWord, breaks = 300, 40, " \t\n"
	before, after := s.Text[max(0, start-reach):start], s.Text[end:min(len(s.Text), end+reach)]
	run := before[strings.LastIndexAny(before, breaks)+1:] + s.Text[start:end] + after[:max(0, strings.IndexAny(after, breaks))]
	// Between two sets of pages, each may have wrapped it at another place.
	if run, _, _ = strings.Cut(run, "\n"); strings.ContainsAny(s.Text[start:end], " \t") || strings.Contains(s.Text[start:end], "\n") && (len(run) <= longestWord || !s.Doc.Traits.LaidOut) {
		return false
	}
	isCode := len(run) > longestWord && !strings.ContainsFunc(run, wording.IsUnspaced) && strings.ContainsFunc(s.Raw(sp), unicode.IsLetter)
	return isCode || strings.ContainsAny(run, "/@.&") && address.MatchString(run)
}

// overfillsCell reports whether a stretch starts with a line that one word fills, in a table cell, so that the rest of
// the word had to wrap. An amount is never joined up so, but a code of letters and digits is.
func overfillsCell(s *align.Side, p align.Pair) bool {
	own, theirs := p.On(s), p.On(s.Other)
	if !s.Doc.Traits.LaidOut || own.Len() < 2 || theirs.Empty() {
		return false
	}
	l, next := s.LineOf(own.Lo), s.LineOf(own.Hi-1)
	if !l.InTable() && !s.Other.LineOf(theirs.Lo).InTable() || strings.ContainsFunc(l.Wording(), unicode.IsSpace) || !strings.ContainsFunc(l.Text, unicode.IsLetter) {
		return false
	}
	const padding = 12 // points, on the two sides together
	room := max(next.Box.Right-next.Box.Left, l.Cell.Columns.Right-l.Cell.Columns.Left-padding)
	// Without a cell to measure, a short word before a shorter one proves nothing.
	const shortestUnmeasured = 5
	return l.Box.Right-l.Box.Left+1.5*l.Size >= room && l.Cell == next.Cell && (l.InTable() || len(l.Text) >= shortestUnmeasured)
}

// withTypedHyphens gives a stretch's text with a tab for the end of a line that its author broke after a hyphen, which is then no hyphenation.
func withTypedHyphens(s *align.Side, sp tokenize.Span, text string) string {
	if s.Doc.Traits.Typed || !strings.Contains(text, "-\n") {
		return text
	}
	l := s.LineOf(sp.Lo)
	if s.Doc.Traits.LaidOut && !leavesRoomForWord(s, l) || strings.HasSuffix(strings.TrimSpace(l.Line.Text), string(wording.SoftHyphen)) {
		return text
	}
	return strings.Replace(text, "-\n", "-\t", 1)
}

// leavesRoomForWord reports whether a line on a page stops so far short of its column's edge that no word had to be split there.
func leavesRoomForWord(s *align.Side, l *tokenize.Line) bool {
	if l.InTable() || !l.InBody() || l.Index+1 == len(s.Lines) || !isShortLine(s, l) {
		return false
	}
	if hasColumnBeyond(s, l) {
		return false
	}
	// A column may be narrow for a stretch, beside a picture or other text.
	const reach = 4
	for i := max(0, l.Index-reach); i < min(len(s.Lines), l.Index+reach+1); i++ {
		near := &s.Lines[i]
		isBeside := near.Box.Top < l.Box.Bottom-l.Size/2 && l.Box.Top < near.Box.Bottom-l.Size/2
		wrapsAlike := (i == l.Index+1 || i == l.Index-1 && l.Continues) && abs(near.Box.Right-l.Box.Right) < 3*l.Size && near.Heading == l.Heading && !wording.EndsSentence(near.Text)
		if i != l.Index && near.Page == l.Page && (isBeside || wrapsAlike) {
			return false
		}
	}
	return s.Doc.ScanOf(l.Page) == nil && !slices.ContainsFunc(s.Doc.Graphics, func(g document.Graphic) bool {
		return g.Page == l.Page && g.Box.Top < l.Box.Bottom && l.Box.Top < g.Box.Bottom
	})
}

// hasColumnBeyond reports whether a line's page has a column of text to the right of it, however far a title above them reaches.
func hasColumnBeyond(s *align.Side, l *tokenize.Line) bool {
	const reach, fewest = 150, 5
	starts := map[float32]int{}
	return slices.ContainsFunc(s.Lines[max(0, l.Index-reach):min(len(s.Lines), l.Index+reach)], func(other tokenize.Line) bool {
		if other.Page == l.Page && other.InBody() && other.Continues && !other.InTable() && other.Box.Left > l.Box.Right {
			starts[other.Box.Left]++
		}
		return starts[other.Box.Left] >= fewest
	})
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
			glyphs[n-1].optional = wording.IsSpacedLetter(glyphs[n-2].r) && wording.IsSpacedLetter(r)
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
	return wording.IsWordRune(glyphs[at-1].r) && wording.IsWordRune(glyphs[at].r) ||
		separatorAt(at) && digitAt(at-1) && digitAt(at+1) || separatorAt(at-1) && digitAt(at) && (digitAt(at-2) || at == 1)
}
