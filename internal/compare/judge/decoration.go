package judge

import (
	"chirograph/api"
	"chirograph/internal/compare/align"
)

// checkDecoration finds a page whose words all stand where they did, while its rules or shading do not. No export does that, so
// someone has drawn on it. A page with another finding is passed over, since that may be this very paint.
func (j *judge) checkDecoration() {
	base, candidate := j.Base.Doc.Decoration, j.Candidate.Doc.Decoration
	if len(base) == 0 || len(candidate) == 0 || len(j.Candidate.Fills) > 0 {
		return
	}
	passed, first := map[int]bool{}, map[int]int{}
	for _, s := range j.Sides() {
		j.notePagesWithFindings(s, passed)
		for at := s.Body.Hi - 1; at >= 0; at = min(at, s.LineOf(at).Tokens.Lo) - 1 {
			page := s.LineOf(at).Page
			if passed[page] = passed[page] || !isUnmoved(s, at); s.IsBase() {
				first[page] = at
			}
		}
	}
	for i := range min(len(base), len(candidate)) {
		if at, hasWords := first[i+1]; hasWords && !passed[i+1] && base[i] != candidate[i] {
			j.found(j.Base.PassageOf(at), Finding{Pair: tokens(at, j.Base.Across(at)), Class: api.Cosmetic, Kind: api.KindEmphasis, Note: "its page has other rules or shading"})
		}
	}
}

func (j *judge) notePagesWithFindings(s *align.Side, pages map[int]bool) {
	for _, u := range j.Unverified[s.Index] {
		pages[u.Page] = true
	}
	for _, findings := range j.Findings {
		for _, f := range findings {
			if at := f.On(s).Lo; at < len(s.Tokens) {
				pages[s.LineOf(at).Page] = true
			}
		}
	}
}
