package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/compare/align"
	"chirograph/internal/wording"
)

const unnamedSign = "unnamed_sign"

// differsInUnnamedSigns reports whether a page differs only in glyphs that it does not name.
func (j *judge) differsInUnnamedSigns(d *difference) bool {
	texts := [2]string{wording.WithoutSpaces(d.base), wording.WithoutSpaces(d.candidate)}
	return texts[0] != texts[1] && slices.ContainsFunc([]*align.Side{j.Base, j.Candidate}, func(s *align.Side) bool {
		return s.Doc.Traits.LaidOut && mayShow([]rune(texts[s.Index]), texts[s.Other.Index], equationAt(s.Other, d.On(s.Other)) != nil)
	})
}

// ligatures are the letters that fonts join in one glyph, the longest first.
var ligatures = strings.Fields("ffi ffl fft ttf tti ff fi fl fb fk ft tf ti tt Th")

// mayShow lets an unknown glyph or a private code stand for a sign, a Greek letter or a ligature, and in an equation for any character.
func mayShow(glyphs []rune, text string, inEquation bool) bool {
	// Fonts of these scripts join letters in many ways, and have glyphs that only link two.
	if unknown := string(unicode.ReplacementChar); slices.Contains(glyphs, unicode.ReplacementChar) && strings.ContainsFunc(text, wording.IsRightToLeft) {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(string(glyphs)), unknown, `[\p{Arabic}\p{Hebrew}]{0,3}`)
		if fits, _ := regexp.MatchString("^"+pattern+"$", text); fits {
			return true
		}
	}
	for _, g := range glyphs {
		r, size := utf8.DecodeRuneInString(text)
		at := slices.IndexFunc(ligatures, func(letters string) bool { return strings.HasPrefix(text, letters) })
		switch unnamed := unicode.Is(unicode.Co, g) || g == unicode.ReplacementChar; {
		case size == 0:
			return false
		case g == r, unnamed && (!wording.IsWordRune(r) || unicode.Is(unicode.Greek, r) || inEquation):
		case unnamed && at >= 0:
			size = len(ligatures[at])
		default:
			return false
		}
		text = text[size:]
	}
	return text == ""
}

func (j *judge) doubtSign(words align.Pair) {
	s := j.Candidate
	if !s.Doc.Traits.LaidOut {
		s = j.Base
	}
	theirs := s.Other.Raw(words.On(s.Other))
	reason := fmt.Sprintf("the page draws a sign without saying which it is, where the %s has %q", s.Other.Name(), wording.Shorten(theirs, 40))
	j.Unverified[s.Index] = append(j.Unverified[s.Index], unverifiedAt(s, words.On(s), reason, theirs+s.Raw(words.On(s))))
}
