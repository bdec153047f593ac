package judge

import (
	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/wording"
)

func (j *Judgement) blocking(yield func(*Finding) bool) {
	for _, findings := range j.Findings {
		for _, f := range findings {
			if f.Class == api.Substantive && !yield(f) {
				return
			}
		}
	}
}

// Weight counts the blocking findings and their tokens.
func (j *Judgement) Weight() (weight int) {
	for f := range j.blocking {
		weight += 1 + f.Size()
	}
	return weight
}

// MayBeMisread reports whether a blocking finding could come of reading pages in the wrong order: its
// words are all among the other side's unmatched ones, or are in a table or at the head of a page and on one side only.
func (j *Judgement) MayBeMisread(a *align.Alignment) bool {
	unmatched := [2]map[uint64]bool{{}, {}}
	for f := range j.blocking {
		for _, s := range a.Sides() {
			for _, key := range s.KeysOf(f.On(s)) {
				unmatched[s.Index][key] = true
			}
		}
	}
	for f := range j.blocking {
		for _, s := range a.Sides() {
			own := f.On(s)
			if own.Empty() || !wording.HasWords(s.Raw(own)) {
				continue
			}
			l := s.LineOf(own.Lo)
			opensPage := own.Lo > 0 && s.LineOf(own.Lo-1).Page != l.Page
			if f.On(s.Other).Empty() && (l.InTable() || opensPage) || !own.Any(func(at int) bool { return !unmatched[s.Other.Index][s.Keys[at]] }) {
				return true
			}
		}
	}
	return false
}
