package judge

import (
	"slices"
	"unicode"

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
		if len(own) > len(theirs) {
			j.checkLostPages(j.Base, p, own)
			continue
		} else if len(own) < len(theirs) {
			j.checkLostPages(j.Candidate, p, theirs)
			continue
		}
		for i := range own {
			if j.citesOtherPages(own[i], theirs[i]) && staysOnEveryPage(j.Base, p, i) && staysOnEveryPage(j.Candidate, p, i) {
				j.found(p, Finding{Pair: j.Base.Pair(own[i], theirs[i]), Kind: api.KindNumber})
			}
		}
	}
}

// checkLostPages finds the pages that a sentence cites, on the side that has more of them.
func (j *judge) checkLostPages(s *align.Side, p *align.Passage, cited []tokenize.Span) {
	for i, page := range cited {
		inSentence := unicode.IsLower(wording.FirstRune(s.Word(page.Lo-1))) && unicode.IsLower(wording.FirstRune(s.Word(max(0, page.Lo-2))))
		if inSentence && staysOnEveryPage(s, p, i) {
			j.found(p, Finding{Pair: s.Pair(page, tokenize.At(s.PlaceAcross(page.Lo))), Kind: api.KindNumber})
		}
	}
}

// citesOtherPages compares the first numbers, and the rest of "4-7" or "4 of 12" unless a field gives it.
func (j *judge) citesOtherPages(own, theirs tokenize.Span) bool {
	if hasPageField(j.Base, own) || hasPageField(j.Candidate, theirs) {
		own, theirs = tokenize.Only(own.Lo), tokenize.Only(theirs.Lo)
	}
	return !slices.Equal(j.Base.KeysOf(own), j.Candidate.KeysOf(theirs))
}

func hasPageField(s *align.Side, words tokenize.Span) bool {
	return !s.Doc.Traits.LaidOut && words.Any(func(at int) bool { return s.Marked(at, document.PageNumber) })
}

// pagesInWording lists the numbers after "page", each with its range or count, that other words of their line run up to, or on from.
func pagesInWording(s *align.Side, f *tokenize.Flow) (pages []tokenize.Span) {
	isClose := func(at, next int) bool { return f.Holds(at) && !s.IsPaging(at) && s.SpaceBefore(next) == " " }
	isNumber := func(at int) bool { return f.Holds(at) && s.IsPaging(at) && wording.IsNumber(s.Word(at)) }
	for at := f.Lo + 1; at < f.Hi; at++ {
		if !isNumber(at) {
			continue
		}
		word, page := at-1, tokenize.Only(at)
		if s.IsOneOf(word, ".:") && word > f.Lo {
			word--
		}
		for s.IsPaging(page.Hi) && isNumber(page.Hi+1) && !notation.EndsInPageWord(s.Word(page.Hi)) {
			page.Hi += 2
		}
		if notation.EndsInPageWord(s.Raw(tokenize.Between(word, at))) && (isClose(word-1, word) || isClose(page.Hi, page.Hi)) {
			pages = append(pages, page)
		}
	}
	return pages
}

// staysOnEveryPage reports whether one of those numbers is no field, and the same in each repeat of its header or footer.
// One that a single page shows may be that page's own, and have changed with the pages before it.
func staysOnEveryPage(s *align.Side, p *align.Passage, index int) bool {
	f := p.Flows[s.Index]
	at := pagesInWording(s, f)[index].Lo
	if hasPageField(s, tokenize.Only(at)) {
		return false
	}
	repeats := 0
	for _, other := range s.Flows {
		if other.Repeats != f {
			continue
		}
		if pages := pagesInWording(s, other); index >= len(pages) || s.Word(pages[index].Lo) != s.Word(at) {
			return false
		}
		repeats++
	}
	return repeats > 0 || !s.Doc.Traits.LaidOut || !s.Other.Doc.Traits.LaidOut || len(s.Doc.Pages) == len(s.Other.Doc.Pages)
}
