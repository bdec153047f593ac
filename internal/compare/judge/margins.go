package judge

import (
	"maps"
	"slices"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

var marginKinds = []document.FlowKind{document.Header, document.Footer}

// listRepeats lists the page numbers, repeated headers and footers, and contents entries that are not compared.
func (j *judge) listRepeats() {
	for _, s := range j.Sides() {
		for _, f := range s.Flows {
			if f.Kind == tokenize.Contents {
				for _, l := range f.Lines {
					j.SetAside[s.Index] = append(j.SetAside[s.Index], document.SetAside{Rule: "contents", Text: l.Wording()})
				}
			}
			if !f.Kind.IsMargin() {
				continue
			}
			if f.Any(s.IsPaging) {
				j.setAside(s, "page_number", "in the "+f.Kind.String())
			}
			if text := s.MarginText(f); text != "" && (f.Repeat || s.Doc.Traits.LaidOut && s.FlowPartner(f) != nil) {
				j.setAside(s, "repeated_"+f.Kind.String(), text)
			}
		}
	}
}

// loneMargins yields the headers and footers that only one side has, with that side.
func (j *judge) loneMargins(yield func(*align.Passage, *align.Side) bool) {
	for _, p := range j.Passages {
		if p.Only != nil && p.Kind().IsMargin() && j.isJudged(p) && !yield(p, p.Only) {
			return
		}
	}
}

// setAsideHarmlessMargins leaves one whose words the other side crosses out. To strike "Confidential" says more than to leave it out.
func (j *judge) setAsideHarmlessMargins() {
	struck := [2]map[string]bool{struckWords(j.Base), struckWords(j.Candidate)}
	for p, s := range j.loneMargins {
		isStruckAcross := func(at int) bool { return struck[s.Other.Index][s.Word(at)] && !struck[s.Index][s.Word(at)] }
		if f := p.Flows[s.Index]; j.isHarmless(s, f) && !f.Any(isStruckAcross) {
			j.unjudged[p] = true
			j.setAside(s, "unmatched_"+f.Kind.String(), s.MarginText(f))
		}
	}
}

func struckWords(s *align.Side) map[string]bool {
	words := map[string]bool{}
	for _, aside := range s.SetAside {
		if aside.Rule == "struck_text" {
			maps.Copy(words, wording.Set(aside.Text))
		}
	}
	return words
}

// setAsideUnshownMargins goes by the other side's pages: the header of even pages is not shown by a document of one.
func (j *judge) setAsideUnshownMargins() {
	for p, s := range j.loneMargins {
		f := p.Flows[s.Index]
		if !f.Optional || !s.Other.Doc.Traits.LaidOut {
			continue
		}
		if !mustShow(declaredPages(s, f.Kind), f) {
			j.unjudged[p] = true
			j.setAside(s, "unshown_"+f.Kind.String(), s.MarginText(f))
		}
	}
}

// mustShow reports whether some page has no other choice than a header, or two in a row have it as one of two.
func mustShow(pages []stretch, f *tokenize.Flow) bool {
	for i, page := range pages {
		alternates := i > 0 && page.alternatesWith(pages[i-1])
		if slices.Contains(page.may, f) && (len(page.may) == 1 || alternates) {
			return true
		}
	}
	return false
}

// stretch is a part of a side's body, such as a page, that shows one of some headers. nil stands for none.
type stretch struct {
	// at is one of its tokens that the other side has too.
	at  int
	may []*tokenize.Flow
	// ids are those of the same headers, with or without words.
	ids []int
	// alternates: may holds the headers of odd and even pages.
	alternates bool
}

func (st *stretch) alternatesWith(before stretch) bool {
	return st.alternates && before.alternates && slices.Equal(st.may, before.may)
}

func (st *stretch) allow(variants map[int]*tokenize.Flow, ids ...int) {
	for _, id := range ids {
		if st.ids = append(st.ids, id); !slices.Contains(st.may, variants[id]) {
			st.may = append(st.may, variants[id])
		}
	}
}

// variantsByID gives, for the ID of each header or footer that says something, the first that says the same.
func variantsByID(s *align.Side, kind document.FlowKind) map[int]*tokenize.Flow {
	variants := map[int]*tokenize.Flow{}
	for _, f := range s.Flows {
		if f.Kind == kind && f.Repeats != nil {
			variants[f.ID] = f.Repeats
		} else if f.Kind == kind && !f.Repeat {
			variants[f.ID] = f
		}
	}
	return variants
}

func marginsOf(s *align.Side, section int, kind document.FlowKind) document.Margins {
	if kind == document.Header {
		return s.Doc.Sections[section].Headers
	}
	return s.Doc.Sections[section].Footers
}

// meeting is where a page or section of one side and one of the other start to share words.
type meeting struct {
	at, own, theirs int
	// opensOwn and opensTheirs: no shared word of that page or section comes before.
	opensOwn, opensTheirs bool
}

// meetings lists them in this side's order. A side is divided into pages if it has any, and else into sections.
func meetings(s *align.Side) (found []meeting) {
	division := func(l *tokenize.Line) int { return l.Page + l.Section }
	seenOwn, seenTheirs, seen := map[int]bool{}, map[int]bool{}, map[[2]int]bool{}
	for i := range s.Lines {
		l := &s.Lines[i]
		for _, at := range []int{l.Tokens.Lo, l.Tokens.Hi - 1} {
			if !l.InBody() || l.Tokens.Empty() || !s.Matched(at) {
				continue
			}
			if own, theirs := division(l), division(s.Other.LineOf(s.Across(at))); !seen[[2]int{own, theirs}] {
				found = append(found, meeting{at, own, theirs, !seenOwn[own], !seenTheirs[theirs]})
				seenOwn[own], seenTheirs[theirs], seen[[2]int{own, theirs}] = true, true, true
			}
		}
	}
	return found
}

// declaredPages says which of this side's headers each of the other side's pages may show. Its tokens are the other side's.
func declaredPages(s *align.Side, kind document.FlowKind) (pages []stretch) {
	if len(s.Doc.Sections) == 0 {
		return nil
	}
	variants, lastPage, startsOnFirst := variantsByID(s, kind), 0, false
	for _, m := range meetings(s.Other) {
		if m.opensOwn {
			pages = append(pages, stretch{at: m.at})
		}
		page, margins := &pages[len(pages)-1], marginsOf(s, m.theirs, kind)
		// A page shows the header of the section that it starts in.
		if m.opensTheirs && (m.opensOwn || !s.Doc.Sections[m.theirs].NewPage) {
			page.allow(variants, margins.First)
		}
		// A section may have begun on a page without words, or at the foot of the one before.
		isFirst := m.opensTheirs && m.opensOwn && m.own == lastPage+1 && s.Doc.Sections[m.theirs].NewPage
		if m.opensTheirs && m.theirs == 0 {
			startsOnFirst = m.own == 1
		}
		switch isEven := (m.own%2 == 0) != s.Doc.Sections[0].StartsEven; {
		case isFirst || !m.opensOwn:
		case m.theirs > 0 || !startsOnFirst: // an export may leave out the blank page before a section
			page.allow(variants, margins.Odd, margins.Even)
			page.alternates = !m.opensTheirs
		case isEven:
			page.allow(variants, margins.Even)
		default:
			page.allow(variants, margins.Odd)
		}
		if m.opensTheirs && m.theirs > 0 && !s.Doc.Sections[m.theirs].NewPage {
			before := marginsOf(s, m.theirs-1, kind)
			page.allow(variants, before.First, before.Odd, before.Even)
			page.alternates = false
		}
		lastPage = m.own
	}
	return pages
}

// facingPages says which of this side's headers each of the other side's pages may show, where both have pages
// that may break elsewhere: those of the pages that share its words, and of their neighbours if headers alternate.
func facingPages(s *align.Side, kind document.FlowKind) (pages []stretch) {
	variants := variantsByID(s, kind)
	for _, m := range meetings(s.Other) {
		if m.opensOwn {
			pages = append(pages, stretch{at: m.at})
		}
		page, own := &pages[len(pages)-1], variants[m.theirs]
		page.allow(variants, m.theirs)
		for _, step := range []int{-1, 1} {
			if next := variants[m.theirs+step]; m.own != m.theirs && (variants[m.theirs+2*step] == own || variants[m.theirs-step] == next) {
				page.allow(variants, m.theirs+step)
			}
		}
	}
	return pages
}

// checkMarginPlaces finds the headers and footers that both sides have, but over other words.
func (j *judge) checkMarginPlaces() {
	for _, kind := range marginKinds {
		if len(j.Base.Variants(kind)) == 0 || len(j.Candidate.Variants(kind)) == 0 {
			continue
		}
		report := j.marginReporter()
		if len(j.Base.Doc.Sections) > 0 && len(j.Candidate.Doc.Sections) > 0 {
			j.compareSections(kind, report)
		}
		for _, s := range j.Sides() {
			if !s.Doc.Traits.LaidOut {
				continue
			}
			pages, shown := declaredPages(s.Other, kind), variantsByID(s, kind)
			if s.Other.Doc.Traits.LaidOut {
				pages = facingPages(s.Other, kind)
			}
			for i, page := range pages {
				number := s.LineOf(page.at).Page
				report(s, shown[number], page)
				// Two pages in a row that show the same must agree with both the odd and the even one.
				if page.alternatesWith(pages[max(0, i-1)]) && s.LineOf(pages[max(0, i-1)].at).Page == number-1 && shown[number-1] == shown[number] {
					for _, f := range page.may {
						report(s, shown[number], stretch{at: page.at, may: []*tokenize.Flow{f}})
					}
				}
			}
		}
	}
}

func (j *judge) compareSections(kind document.FlowKind, report func(*align.Side, *tokenize.Flow, stretch)) {
	base, candidate := variantsByID(j.Base, kind), variantsByID(j.Candidate, kind)
	j.eachFacingMargin(kind, func(at, own, theirs int) {
		report(j.Base, base[own], stretch{at: at, may: []*tokenize.Flow{candidate[theirs]}})
	})
}

// eachFacingMargin visits the IDs of two Word files' headers that stand over the same token of the base.
func (j *judge) eachFacingMargin(kind document.FlowKind, visit func(at, own, theirs int)) {
	for _, m := range meetings(j.Base) {
		own, theirs := marginsOf(j.Base, m.own, kind), marginsOf(j.Candidate, m.theirs, kind)
		if !m.opensOwn {
			own.First = own.Odd
		}
		if !m.opensTheirs {
			theirs.First = theirs.Odd
		}
		for _, ids := range [][2]int{{own.First, theirs.First}, {own.Odd, theirs.Odd}, {own.Even, theirs.Even}} {
			visit(m.at, ids[0], ids[1])
		}
	}
}

// marginReporter returns a function that holds the header which a side shows over a stretch to those that the other
// side may show there. Each pair is reported once, and a header without a partner is an edit already.
func (j *judge) marginReporter() func(*align.Side, *tokenize.Flow, stretch) {
	reported := map[[2]*tokenize.Flow]bool{}
	saysNothing := func(s *align.Side, f *tokenize.Flow) bool { return f == nil || j.isHarmless(s, f) }
	isEdit := func(s *align.Side, f *tokenize.Flow) bool {
		return f != nil && s.FlowPartner(f) == nil && j.isJudged(s.PassageOf(f.Lo))
	}
	text := func(s *align.Side, f *tokenize.Flow) string {
		if f == nil {
			return ""
		}
		return s.MarginText(f)
	}
	return func(s *align.Side, own *tokenize.Flow, there stretch) {
		agrees := func(theirs *tokenize.Flow) bool {
			partners := own != nil && theirs != nil && (s.FlowPartner(own) == theirs || s.Other.FlowPartner(theirs) == own || s.MarginsAlike(own, theirs))
			// A party's name may come or go, but not give way to the other party's. On two sets of pages, a running title changes where each happens to turn.
			traded := own != nil && theirs != nil && s.FlowPartner(own) != nil && s.Other.FlowPartner(theirs) != nil && !j.bothOnPages()
			return partners || saysNothing(s, own) && saysNothing(s.Other, theirs) && !traded || isEdit(s.Other, theirs)
		}
		if len(there.may) == 0 || isEdit(s, own) || slices.ContainsFunc(there.may, agrees) {
			return
		}
		var pair [2]*tokenize.Flow
		if pair[s.Index], pair[s.Other.Index] = own, there.may[0]; !reported[pair] {
			reported[pair] = true
			place := s.Pair(tokenize.At(there.at), tokenize.At(s.Across(there.at)))
			j.found(s.PassageOf(there.at), Finding{Pair: place, Kind: api.KindMoved, Texts: texts(s, text(s, own), text(s.Other, there.may[0]))})
		}
	}
}
