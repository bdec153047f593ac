package compare

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/document"
)

func isMargin(kind document.FlowKind) bool { return kind == document.Header || kind == document.Footer }

func marginName(kind document.FlowKind) string {
	if kind == document.Header {
		return "header"
	}
	return "footer"
}

// alignMargins compares the distinct headers of the two sides, and then their footers.
func (c *comparison) alignMargins() {
	for _, kind := range []document.FlowKind{document.Header, document.Footer} {
		section := c.sections.margin(kind)
		variants := map[*side][]*flow{c.base: c.base.variants(kind), c.candidate: c.candidate.variants(kind)}
		c.pairMargins(variants[c.base], variants[c.candidate])
		for _, s := range c.sides() {
			for _, f := range variants[s] {
				switch {
				case f.partner != nil && f.partner.partner == f:
					if s.isBase {
						c.addFlow(s, f, f.partner, section).quiet = c.laidOutAlike(f, f.partner)
					}
				case f.partner != nil:
					c.addFlow(s, f, nil, section).quiet = true
				case len(variants[s.other]) == 0 || f.Optional && s.other.doc.Traits.LaidOut:
					c.addFlow(s, f, nil, section).quiet = true
					c.warn("only the %s has the %s %q, so it was not compared", s.name(), marginName(kind), shorten(s.marginText(f), 200))
					f.unmatched = true
				default:
					c.addFlow(s, f, nil, section)
				}
			}
		}
	}
	// Repeats and page numbers are in no passage, and face nothing.
	nowhere := ^int32(len(c.gaps))
	c.gaps = append(c.gaps, gap{passage: &passage{section: c.sections.margin(document.Header)}})
	for _, s := range c.sides() {
		for _, f := range s.flows {
			for at := f.lo; f.repeat && at < f.hi; at++ {
				s.across[at] = nowhere
			}
		}
	}
}

func (c *comparison) warn(format string, args ...any) {
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
}

// variants lists the first of each header or footer that says something other than its page's number.
func (s *side) variants(kind document.FlowKind) []*flow {
	var distinct []*flow
	seen := map[string]*flow{}
	for _, f := range s.flows {
		if f.Kind != kind {
			continue
		}
		text := s.marginText(f)
		if f.repeat = seen[text] != nil || !hasWording(text); !f.repeat {
			seen[text], distinct = f, append(distinct, f)
		} else if f.repeats = seen[text]; f.repeats != nil {
			seen[text].Optional = seen[text].Optional && f.Optional
		}
	}
	return distinct
}

// marginText is a header's or footer's text without its page number.
func (s *side) marginText(f *flow) string {
	return strings.Join(mapped(s.segments(f.span), func(sp span) string { return strings.Join(strings.Fields(s.raw(sp)), " ") }), " ")
}

// segments splits a header or footer at its line ends, tabs and page numbers.
func (s *side) segments(sp span) []span {
	var found []span
	for at := sp.lo; at < sp.hi; at++ {
		switch n := len(found); {
		case s.has(at, paging):
		case n > 0 && found[n-1].hi == at && !strings.ContainsAny(s.spaceBefore(at), "\t\n") && len(s.spaceBefore(at)) < len("   "):
			found[n-1].hi++
		default:
			found = append(found, span{at, at + 1})
		}
	}
	return found
}

// pairMargins gives a partner to each variant that the other side has too, then pairs the rest by likeness.
// Several variants may have one partner, which then names only the first of them.
func (c *comparison) pairMargins(left, right []*flow) {
	const mostVariants = 200
	left, right = left[:min(len(left), mostVariants)], right[:min(len(right), mostVariants)]
	for _, a := range left {
		for _, b := range right {
			switch {
			case a.partner != nil && b.partner != nil || !c.laidOutAlike(a, b):
			case a.partner == nil && b.partner == nil:
				joinFlows(a, b)
			case a.partner == nil:
				a.partner = b
			default:
				b.partner = a
			}
		}
	}
	for _, a := range left {
		var closest *flow
		best := 0.0
		for _, b := range right {
			if a.partner == nil && b.partner == nil {
				score := overlap(c.base.keysOf(a.span), c.candidate.keysOf(b.span))
				if score > best || closest == nil && !a.Optional && !b.Optional {
					closest, best = b, score
				}
			}
		}
		if closest != nil {
			joinFlows(a, closest)
		}
	}
}

// laidOutAlike reports whether two headers or footers are the same but for their page numbers and,
// where one was read off a page, the order of their left, middle and right parts.
func (c *comparison) laidOutAlike(a, b *flow) bool {
	if c.samePageNumberAside(a.span, b.span) {
		return true
	}
	laidOut := c.base.doc.Traits.LaidOut || c.candidate.doc.Traits.LaidOut
	return laidOut && (tiles(c.base, a.span, b.span) || tiles(c.candidate, b.span, a.span))
}

// samePageNumberAside lets a page number stand for nothing, for the same words, or for a number that a lone page could not tell as one.
func (c *comparison) samePageNumberAside(a, b span) bool {
	const longest = 400
	if a.len() > longest || b.len() > longest {
		return false
	}
	failed := map[[2]int]bool{}
	var same func(i, j int) bool
	same = func(i, j int) bool {
		if i == a.hi && j == b.hi || failed[[2]int{i, j}] {
			return i == a.hi && j == b.hi
		}
		failed[[2]int{i, j}] = true
		both := i < a.hi && j < b.hi
		return both && (c.sameWord(i, j) || standsForPage(c.base, i, j) || standsForPage(c.candidate, j, i)) && same(i+1, j+1) ||
			i < a.hi && c.base.has(i, paging) && same(i+1, j) ||
			j < b.hi && c.candidate.has(j, paging) && same(i, j+1)
	}
	return same(a.lo, b.lo)
}

func standsForPage(s *side, own, theirs int) bool {
	if s.tokens[own].marks&document.PageNumber == 0 || !s.other.doc.Traits.LaidOut {
		return false
	}
	// A field says that a page's number stands here, wherever the count starts. A guess does not.
	number := s.other.word(theirs)
	return number == fmt.Sprint(s.other.lineOf(theirs).Page) || !s.doc.Traits.LaidOut && strings.Trim(number, digits) == ""
}

// countsPages reports whether a gap is one number for another where a field gives a page's number or the count of pages.
func (c *comparison) countsPages(g pair) bool {
	declares := func(s *side) bool {
		own := g.on(s)
		return !s.doc.Traits.LaidOut && s.tokens[own.lo].marks&document.PageNumber != 0 &&
			(s.other.doc.Traits.LaidOut || s.other.tokens[g.on(s.other).lo].marks&document.PageNumber != 0)
	}
	return g.base.len() == 1 && g.candidate.len() == 1 && strings.Trim(c.base.raw(g.base)+c.candidate.raw(g.candidate), digits) == "" &&
		(declares(c.base) || declares(c.candidate))
}

// tiles reports whether the other side's text is made up of exactly this side's segments, in any order.
func tiles(s *side, own, theirs span) bool {
	rest := withoutSpaces(strings.Join(mapped(s.other.segments(theirs), s.other.raw), ""))
	parts := mapped(s.segments(own), func(sp span) string { return withoutSpaces(s.raw(sp)) })
	slices.SortStableFunc(parts, func(a, b string) int { return len(b) - len(a) })
	for len(parts) > 0 {
		at := slices.IndexFunc(parts, func(part string) bool { return strings.HasPrefix(rest, part) })
		if at < 0 {
			return false
		}
		rest, parts = rest[len(parts[at]):], slices.Delete(parts, at, at+1)
	}
	return rest == "" && slices.Equal(s.sortedWords(own), s.other.sortedWords(theirs))
}

func (s *side) sortedWords(sp span) []uint64 {
	var keys []uint64
	for _, segment := range s.segments(sp) {
		keys = append(keys, s.keysOf(segment)...)
	}
	slices.Sort(keys)
	return keys
}

// numberSign stands in for the digits of a declared page number while its wording is sought.
const numberSign = "\x00"

const (
	pageWord   = `(?:\b(?:page|pg\.?|seite|p[aá]gina|p[aá]g\.?|blz\.?|sida|side|strona|strana|sivu)|страница|стр\.?)`
	pageOf     = `\s*(?:页|頁|ページ)?(?:\s*(?:of|von|de|di|sur|van|av|af|z|из|/|[,，/]?\s*共)\s*(?:\x00+|\d{1,3}\b)\s*(?:页|頁|pages\b)?)?`
	wordedPage = `(?:` + pageWord + `\s*:?\s*(?:\x00+|\d{1,4}\b)|第\s*(?:\x00+|\d{1,4})\s*[页頁])` + pageOf
)

var (
	pageWording = regexp.MustCompile(`(?i)[-–—|·•(\[]?\s*(?:` + wordedPage + `|\x00+` + pageOf + `(?:\s*\|\s*p ?a ?g ?e\b)?)\s*[-–—|·•)\]]?`)
	pageLine    = regexp.MustCompile(`(?i)^(?:` + wordedPage + `|[-–—]\s*\d{1,4}\s*[-–—])$`)
)

// markPaging flags the page numbers in headers and footers, with the words and signs that go with them.
func (s *side) markPaging() {
	for _, f := range s.flows {
		if !isMargin(f.Kind) || f.empty() {
			continue
		}
		start, text := int(s.tokens[f.lo].start), []byte(s.raw(f.span))
		for at := f.lo; at < f.hi; at++ {
			if t := s.tokens[at]; t.marks&document.PageNumber != 0 && hasWording(s.word(at)) {
				copy(text[int(t.start)-start:], strings.Repeat(numberSign, int(t.end-t.start)))
			}
		}
		for _, found := range pageWording.FindAllIndex(text, -1) {
			for at := s.tokenFrom(f.span, start+found[0]); at < f.hi && int(s.tokens[at].end) <= start+found[1]; at++ {
				s.tokens[at].flags |= paging
			}
		}
	}
}

// flowAsides lists the headers, footers, page numbers and contents entries that were not compared.
func (s *side) flowAsides() (asides []document.SetAside) {
	add := func(rule, text string) { asides = append(asides, document.SetAside{Rule: rule, Text: text}) }
	for _, f := range s.flows {
		if f.Kind == contentsFlow {
			for _, i := range f.lines {
				add("contents", s.lines[i].wording())
			}
		}
		if !isMargin(f.Kind) {
			continue
		}
		if slices.ContainsFunc(s.tokens[f.lo:f.hi], func(t token) bool { return t.flags&paging != 0 }) {
			add("page_number", "in the "+marginName(f.Kind))
		}
		switch text := s.marginText(f); {
		case f.unmatched:
			add("unmatched_"+marginName(f.Kind), text)
		case text != "" && (f.repeat || s.doc.Traits.LaidOut):
			add("repeated_"+marginName(f.Kind), text)
		}
	}
	return asides
}
