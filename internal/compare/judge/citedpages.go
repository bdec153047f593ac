package judge

import (
	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// checkCitedPages finds a changed number that is worded as a page's, but counts none: "Prices are those on page 4 of the Quotation".
func (j *judge) checkCitedPages() {
	for _, p := range j.Passages {
		if p.Only != nil || !p.Kind().IsMargin() {
			continue
		}
		own, theirs := pagesInWording(j.Base, p.Flows[j.Base.Index]), pagesInWording(j.Candidate, p.Flows[j.Candidate.Index])
		if len(own) != len(theirs) {
			continue
		}
		for i, a := range own {
			b := theirs[i]
			if j.Base.Word(a) != j.Candidate.Word(b) && staysOnEveryPage(j.Base, p.Flows[j.Base.Index], i) && staysOnEveryPage(j.Candidate, p.Flows[j.Candidate.Index], i) {
				j.found(p, Finding{Pair: tokens(a, b), Kind: api.KindNumber})
			}
		}
	}
}

// pagesInWording lists the numbers after "page" that other words of their line run up to, or on from.
func pagesInWording(s *align.Side, f *tokenize.Flow) (numbers []int) {
	isClose := func(at, next int) bool { return f.Holds(at) && !s.IsPaging(at) && s.SpaceBefore(next) == " " }
	for at := f.Lo + 1; at < f.Hi; at++ {
		if !s.IsPaging(at) || !wording.IsNumber(s.Word(at)) {
			continue
		}
		word := at - 1
		if s.IsOneOf(word, ".:") && word > f.Lo {
			word--
		}
		if notation.EndsInPageWord(s.Raw(tokenize.Between(word, at))) && (isClose(word-1, word) || isClose(at+1, at+1)) {
			numbers = append(numbers, at)
		}
	}
	return numbers
}

// staysOnEveryPage reports whether one of those numbers is no field, and the same in each repeat of its header or footer.
// One that a single page shows may be that page's own, and have changed with the pages before it.
func staysOnEveryPage(s *align.Side, f *tokenize.Flow, index int) bool {
	at := pagesInWording(s, f)[index]
	if !s.Doc.Traits.LaidOut && s.Marked(at, document.PageNumber) {
		return false
	}
	repeats := 0
	for _, other := range s.Flows {
		if other.Repeats != f {
			continue
		}
		if numbers := pagesInWording(s, other); index >= len(numbers) || s.Word(numbers[index]) != s.Word(at) {
			return false
		}
		repeats++
	}
	return repeats > 0 || !s.Doc.Traits.LaidOut || !s.Other.Doc.Traits.LaidOut || len(s.Doc.Pages) == len(s.Other.Doc.Pages)
}
