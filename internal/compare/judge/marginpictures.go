package judge

import (
	"cmp"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

// marginPictures says which pictures each header, footer or page shows, among those that both sides repeat. Pictures that show the same have one name.
type marginPictures struct {
	*judge
	shown [2]map[document.Flow][]namedPicture
	// reported gives the index of the entry for each picture of a side.
	reported map[string]int
}

type namedPicture struct {
	*document.Graphic
	name string
}

// holderOf is a Word file's header or footer, or else the whole page, since a watermark lies among the body's words.
func holderOf(g *document.Graphic) document.Flow {
	if g.Page > 0 {
		return document.Flow{ID: g.Page}
	}
	return document.Flow{Kind: g.Flow.Kind, ID: g.Flow.ID}
}

// checkMarginPictures finds a logo, initials or a watermark that both sides have, but over other words.
func (j *judge) checkMarginPictures(repeats [][2]int) {
	if len(repeats) == 0 {
		return
	}
	m := marginPictures{judge: j, shown: [2]map[document.Flow][]namedPicture{{}, {}}, reported: map[string]int{}}
	names := j.namePictures(repeats)
	for _, s := range j.Sides() {
		for i := range s.Doc.Graphics {
			if g := &s.Doc.Graphics[i]; names[g.Digest] != "" && (g.Page > 0 || g.Flow.Kind.IsMargin()) && !g.Plain {
				m.shown[s.Index][holderOf(g)] = append(m.shown[s.Index][holderOf(g)], namedPicture{g, names[g.Digest]})
			}
		}
	}
	switch s := j.declared(); {
	case j.bothOnPages():
		m.holdPages(j.Base)
	case s.Other.Doc.Traits.LaidOut:
		m.holdPages(s.Other)
	case len(s.Doc.Sections) > 0 && len(s.Other.Doc.Sections) > 0:
		for _, kind := range marginKinds {
			j.eachFacingMargin(kind, func(at, own, theirs int) {
				m.hold(s, at, document.Flow{Kind: kind, ID: own}, [][]document.Flow{{{Kind: kind, ID: theirs}}})
			})
		}
	}
}

// namePictures gives each digest that of the first picture which was found to show the same.
func (j *judge) namePictures(repeats [][2]int) map[string]string {
	names := map[string]string{}
	for _, pair := range repeats {
		own, theirs := j.Base.Doc.Graphics[pair[0]].Digest, j.Candidate.Doc.Graphics[pair[1]].Digest
		name := cmp.Or(names[own], names[theirs], own)
		if other := names[theirs]; other != "" && other != name {
			for digest := range names {
				if names[digest] == other {
					names[digest] = name
				}
			}
		}
		names[own], names[theirs] = name, name
	}
	return names
}

// holdPages holds each of a side's pages to the headers, footers or pages that the other side may have there.
func (m marginPictures) holdPages(s *align.Side) {
	choices := map[int][][]document.Flow{}
	var starts []int
	for _, kind := range marginKinds {
		pages, holder := declaredPages(s.Other, kind), kind
		if m.bothOnPages() {
			pages, holder = facingPages(s.Other, kind), document.Body
		}
		for _, page := range pages {
			if choices[page.at] == nil {
				starts = append(starts, page.at)
			}
			if len(page.ids) > 0 {
				choices[page.at] = append(choices[page.at], each.Map(page.ids, func(id int) document.Flow { return document.Flow{Kind: holder, ID: id} }))
			}
		}
	}
	for _, at := range starts {
		page := s.LineOf(at).Page
		if s.Doc.ScanOf(page) == nil {
			m.hold(s, at, document.Flow{ID: page}, choices[at])
		}
	}
}

// hold compares what a side shows over a token with the other side's choices there: each list has those of which one is shown.
func (m marginPictures) hold(s *align.Side, at int, own document.Flow, choices [][]document.Flow) {
	lacks := func(s *align.Side, name string) func(document.Flow) bool {
		return func(holder document.Flow) bool {
			return !slices.ContainsFunc(m.shown[s.Index][holder], func(p namedPicture) bool { return p.name == name })
		}
	}
	all := slices.Concat(choices...)
	for _, p := range m.shown[s.Index][own] {
		if p.Flow.Kind.IsMargin() || p.Page > 0 && isBackdrop(s.Doc, p.Graphic) {
			if len(all) > 0 && len(each.Filter(all, lacks(s.Other, p.name))) == len(all) {
				m.report(s, at, p.Graphic)
			}
		}
	}
	for _, choice := range choices {
		for _, p := range m.shown[s.Other.Index][choice[0]] {
			if (p.Flow.Kind.IsMargin() || isBackdrop(s.Other.Doc, p.Graphic)) && !slices.ContainsFunc(choice, lacks(s.Other, p.name)) && lacks(s, p.name)(own) {
				m.report(s.Other, s.Across(at), p.Graphic)
			}
		}
	}
}

// report makes one entry for each picture of a side. Its digest takes in all the words that it should not stand over, so that accepting one place accepts no other.
func (m marginPictures) report(s *align.Side, at int, g *document.Graphic) {
	key := s.Name() + g.Digest
	if _, known := m.reported[key]; !known {
		m.reported[key] = len(m.Unverified[s.Index])
		u := document.Unverified{Page: g.Page, Place: &document.Place{Line: s.LineOf(at).Index}, Digest: g.Digest, Reason: "a picture in a header or footer stands over other words than in the " + s.Other.Name()}
		if g.Page > 0 {
			u.Box = g.Box
		}
		m.foundUnverified(s, u)
	}
	m.Unverified[s.Index][m.reported[key]].Digest += "\n" + s.Raw(s.LineOf(at).Tokens)
}
