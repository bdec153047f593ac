package judge

import (
	"fmt"
	"slices"
	"unicode"

	"chirograph/internal/compare/align"
	"chirograph/internal/wording"
)

const unnamedSign = "unnamed_sign"

// differsInUnnamedSigns reports whether a page has only unknown glyphs or private codes, as fonts of symbols give, where the other side has signs, Greek or an equation.
func (j *judge) differsInUnnamedSigns(d *difference) bool {
	base, candidate := []rune(wording.WithoutSpaces(d.base)), []rune(wording.WithoutSpaces(d.candidate))
	unnamed := func(s *align.Side, own, theirs rune) bool {
		return s.Doc.Traits.LaidOut && (unicode.Is(unicode.Co, own) || own == unicode.ReplacementChar) && (!wording.IsWordRune(theirs) || unicode.Is(unicode.Greek, theirs) || equationAt(s.Other, d.On(s.Other)) != nil)
	}
	return !slices.Equal(base, candidate) && slices.EqualFunc(base, candidate, func(a, b rune) bool {
		return a == b || unnamed(j.Base, a, b) || unnamed(j.Candidate, b, a)
	})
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
