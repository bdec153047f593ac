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

// ligatures are the letters that fonts join in one glyph.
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
	// A glyph may be the "ff" or the "ffi" of "efficient", so each reading keeps its own rest of the text.
	rests := []string{text}
	for _, g := range glyphs {
		var next []string
		for _, rest := range rests {
			next = append(next, restsAfter(g, rest, inEquation)...)
		}
		slices.Sort(next)
		rests = slices.Compact(next)
	}
	return slices.Contains(rests, "")
}

// restsAfter lists what is left of a text for each start of it that a glyph may show.
func restsAfter(g rune, text string, inEquation bool) (rests []string) {
	r, size := utf8.DecodeRuneInString(text)
	unnamed := unicode.Is(unicode.Co, g) || g == unicode.ReplacementChar
	if size > 0 && (g == r || unnamed && (!wording.IsWordRune(r) || unicode.Is(unicode.Greek, r) || inEquation)) {
		return []string{text[size:]}
	}
	for _, letters := range ligatures {
		if rest, found := strings.CutPrefix(text, letters); found && unnamed {
			rests = append(rests, rest)
		}
	}
	return rests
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
