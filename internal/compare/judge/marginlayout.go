package judge

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// checkMarginLayout holds a header or footer whose words are the same to its blanks.
func (j *judge) checkMarginLayout() {
	for _, p := range j.Passages {
		if p.Only != nil || !p.Kind().IsMargin() || len(p.Gaps) > 0 && !p.Alike {
			continue
		}
		if own, theirs := captionedBlanks(p.Flows[j.Base.Index]), captionedBlanks(p.Flows[j.Candidate.Index]); len(own)*len(theirs) > 0 && !slices.Equal(own, theirs) {
			j.found(p, Finding{Pair: j.Base.Pair(tokenize.At(p.Base.Hi), tokenize.At(p.Candidate.Hi)), Kind: api.KindWording, Texts: &[2]string{strings.Join(own, " "), strings.Join(theirs, " ")}})
		}
	}
	j.checkNamedCounts()
	j.checkStruckMargins()
}

// checkStruckMargins finds a header or footer that one page strikes through and others keep. If it is harmless, that page would pass for one that lacks it.
func (j *judge) checkStruckMargins() {
	for _, s := range j.Sides() {
		for i := range s.Lines {
			l := &s.Lines[i]
			if l.Page == 0 || !l.Flow.Kind.IsMargin() || !l.HasMark(document.Struck) || s.Body.Empty() {
				continue
			}
			struck := l.Line.Spans[slices.IndexFunc(l.Line.Spans, func(sp document.Span) bool { return sp.Marks&document.Struck != 0 })]
			text := l.Line.Text[struck.Start:struck.End]
			isKept := func(f *tokenize.Flow) bool {
				return s.FlowPartner(f) != nil && j.isHarmless(s, f) && strings.Contains(wording.Squeeze(s.Raw(f.Span)), wording.Squeeze(text))
			}
			if first, _, _ := strings.Cut(text, " "); slices.ContainsFunc(s.Variants(l.Flow.Kind), isKept) && wording.HasWords(text) && !struckWords(s.Other)[first] {
				at := min(l.Anchor, s.Body.Hi-1)
				j.found(s.PassageOf(at), Finding{Pair: s.Pair(tokenize.At(at), tokenize.At(s.PlaceAcross(at))), Kind: api.KindWording, Texts: texts(s, "", text), Note: "struck through in the " + l.Flow.Kind.String()})
			}
		}
	}
}

// checkNamedCounts finds, between two documents of as many pages, a number that counts with the pages but is named otherwise, as in "Year 2", and has changed.
func (j *judge) checkNamedCounts() {
	if !j.bothOnPages() || len(j.Base.Doc.Pages) != len(j.Candidate.Doc.Pages) {
		return
	}
	named := func(s *align.Side) map[document.Flow]int {
		counts := map[document.Flow]int{}
		for _, f := range s.Flows {
			for at := f.Lo + 1; at < f.Hi && f.Kind.IsMargin(); at++ {
				if s.IsPaging(at) && !s.IsPaging(at-1) && wording.IsNumber(s.Word(at)) && wording.HasWords(s.Word(at-1)) && s.SpaceBefore(at) == " " && s.StartsLine(at-1) {
					counts[f.Flow] = at
				}
			}
		}
		return counts
	}
	own, theirs := named(j.Base), named(j.Candidate)
	for _, f := range j.Base.Flows {
		a, b := own[f.Flow], theirs[f.Flow]
		if a > 0 && b > 0 && j.Base.Keys[a-1] == j.Candidate.Keys[b-1] && j.Base.Word(a) != j.Candidate.Word(b) && !j.Base.Body.Empty() {
			at := min(f.Anchor, j.Base.Body.Hi-1)
			was, is := j.Base.Raw(tokenize.Between(a-1, a+1)), j.Candidate.Raw(tokenize.Between(b-1, b+1))
			j.found(j.Base.PassageOf(at), Finding{Pair: j.Base.Pair(tokenize.At(at), tokenize.At(j.Base.PlaceAcross(at))), Kind: api.KindNumber, Texts: &[2]string{was, is}})
		}
	}
}

// captionedBlanks lists the rows of underscores, each with the word before it on its line. Any other blank may be drawn otherwise in the next format.
func captionedBlanks(f *tokenize.Flow) (blanks []string) {
	for _, l := range f.Lines {
		caption := ""
		for word := range strings.FieldsSeq(l.Line.Text) {
			lead, _, isBlank := strings.Cut(word, "___")
			if caption = cmp.Or(lead, caption); isBlank && l.Tokens.Len() > 0 {
				blanks = append(blanks, strings.TrimSpace(caption+" ____"))
			}
		}
	}
	slices.Sort(blanks)
	return blanks
}
