package content

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/font"
)

// longestCluster is how many glyphs an ActualText may stand for: a syllable or an emoji, but not a sentence.
const longestCluster = 12

// replace puts one glyph with the given text in the place of those from first on, if it tells what they show.
func (s *scene) replace(first int, actual string) {
	drawn := s.page.Glyphs[first:]
	if len(drawn) > longestCluster || !explains(actual, drawn) {
		return
	}
	shown, whole, own := font.NewGlyph(actual), drawn[0], s.letters[first]
	sin, cos := Direction(whole.Angle)
	start, end := float32(0), float32(0)
	for k, g := range drawn {
		along := (g.X-whole.X)*cos + (g.Y-whole.Y)*sin
		start, end = min(start, along), max(end, along+g.Advance)
		if g.Advance > drawn[0].Advance { // A mark may be drawn first, and off the baseline.
			whole.Y += (g.Y - whole.Y) * cos * cos
		}
		if s.letters[first+k].pen != own.pen || (g.Marks^whole.Marks)&document.Hidden != 0 {
			return
		}
	}
	whole.Glyph, whole.X, whole.Y, whole.Advance = &shown, whole.X+start*cos, whole.Y+start*sin, end-start
	s.truncate(first)
	s.page.Glyphs, s.letters = append(s.page.Glyphs, whole), append(s.letters, own)
}

// explains reports whether an ActualText tells what the glyphs show. Nobody sees that text, so it may spell
// out a ligature or a glyph that is not mapped, or put a syllable's letters in order, but add or drop nothing else.
func explains(actual string, drawn []Glyph) bool {
	var known strings.Builder
	unknown := 0
	for _, g := range drawn {
		if g.Class == font.Unmapped || font.IsStandIn(g.Text) {
			unknown++
		} else {
			known.WriteString(g.Text)
		}
	}
	if strings.TrimSpace(actual) == "" || actual == known.String() || font.NewGlyph(actual).Class == font.Invisible {
		return false
	}
	if len(drawn) == 1 && font.IsLigature(actual) && strings.HasPrefix(actual, known.String()) {
		return true
	}
	rest, from := signsOf(actual), 0
	for _, r := range signsOf(known.String()) {
		i := slices.Index(rest[from:], r)
		if i < 0 {
			return false
		}
		from += i
		rest = slices.Delete(rest, from, from+1)
	}
	const longestLigature = 3
	return len(rest) <= longestLigature*unknown
}

// signsOf leaves out accents, and the letters of scripts whose fonts join and reorder them.
// Small capitals may be mapped to either case.
func signsOf(text string) []rune {
	return slices.DeleteFunc([]rune(strings.ToLower(norm.NFKD.String(text))), func(r rune) bool {
		isShaped := r >= 0x590 && r < 0x1d00 && unicode.IsLetter(r) || r >= 0x1f000 && r < 0x20000
		return isShaped || unicode.IsSpace(r) || unicode.In(r, unicode.M, unicode.Cf, unicode.Sk, unicode.Lm)
	})
}
