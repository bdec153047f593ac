package compare

import (
	"hash/maphash"
	"slices"

	"chirograph/internal/seqdiff"
)

// skim marks long lines in the middle of stretches that both sides have letter for letter. Each then makes
// one token, which spares a long contract with a few edits most of its work. It reports whether it marked any.
func (c *comparison) skim() (marked bool) {
	const shortest = 100
	if c.base.doc.Traits != c.candidate.doc.Traits {
		return false
	}
	seed := maphash.MakeSeed()
	keys := func(s *side) []uint64 {
		keys := make([]uint64, len(s.lines))
		for i := range s.lines {
			keys[i] = maphash.String(seed, s.lines[i].text)
		}
		return keys
	}
	left, right := keys(c.base), keys(c.candidate)
	for _, run := range seqdiff.Align(left, right) {
		for i := 1; i < run.Len-1; i++ {
			a, b := &c.base.lines[run.A+i], &c.candidate.lines[run.B+i]
			if len(a.wording()) >= shortest && a.isOnlyWording() && b.isOnlyWording() && !a.Continues && !b.Continues && a.skip == b.skip && slices.Equal(a.spans, b.spans) {
				a.skimKey, b.skimKey, marked = left[run.A+i]|1, left[run.A+i]|1, true
			}
		}
	}
	return marked
}

// isOnlyWording reports whether nothing else depends on where the line's words are.
func (l *line) isOnlyWording() bool {
	return l.inBody() && len(l.citations) == 0 && l.Heading == 0 && lastRune(l.text) != '-' && !isNumberedHeading(l) && !isNumberedParagraph(l)
}

// skimmingSufficed reports whether the skimmed lines all found each other, with no reference in them to check and no clause to weigh.
func (c *comparison) skimmingSufficed() bool {
	for _, s := range c.sides() {
		for i := range s.lines {
			if l := &s.lines[i]; l.skimKey != 0 && !s.matched(l.tokens.lo) {
				return false
			}
		}
		if slices.ContainsFunc(s.clauses, func(cl *clause) bool { return cl.unpaired() || cl.moved }) {
			return false
		}
	}
	return !c.numberingChanged()
}

func (c *comparison) stopSkimming() {
	for _, s := range c.sides() {
		for i := range s.lines {
			s.lines[i].skimKey = 0
		}
	}
}
