package report

import (
	"slices"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/script"
)

// Finding is an edit, a fill or an unverified thing that the report lists, with where it can be seen.
type Finding struct {
	ID string
	// One of these is set. An edit has its own class, and the title of its clause.
	Edit       *api.Edit
	Fill       *api.Fill
	Unverified *api.Unverified
	Class      api.Class
	Title      string
	// Side is whose pages the Places are on. There are none if it has no pages.
	Side   int
	Places []Place
}

// Place is where a finding stands on one page, as that is displayed. With no quads, it is the whole page.
type Place struct {
	Page  int
	Quads []document.Quad
	// Between: the side lacks the words, and the quad is where they would be.
	Between bool
}

// Pages is what workers made of the sides' own pages, for a rendering that shows them.
type Pages struct {
	// Excerpts are by their finding's id. Shortfall says why some findings have none.
	Excerpts  map[string]Excerpt
	Shortfall string
	MarkedPDF []byte
}

// Excerpt is a picture of a finding's part of the page.
type Excerpt struct {
	PNG  []byte
	Page int
}

// Findings lists the edits, as one side shows them, then the fills, and then what is unverified.
func (r *Result) Findings(side int) (all []Finding) {
	changes := map[string]*script.Change{}
	for _, section := range r.Script.Sections {
		for i := range section.Changes {
			changes[section.Changes[i].ID] = &section.Changes[i]
		}
	}
	for _, difference := range r.Report.Differences {
		for _, edit := range difference.Edits {
			change := changes[edit.ID]
			all = append(all, Finding{
				ID: edit.ID, Edit: &edit, Class: change.Class, Title: difference.ClauseTitle,
				Side: side, Places: placesOf(&r.Script.Sides[side], change.Sources[side]),
			})
		}
	}
	for _, fill := range r.Report.Summary.Filled {
		all = append(all, Finding{ID: fill.ID, Fill: &fill, Side: script.Candidate, Places: placeAt(fill.Page, fill.Box)})
	}
	for own, entries := range [][]api.Unverified{script.Base: r.Report.Base.Unverified, script.Candidate: r.Report.Candidate.Unverified} {
		for _, entry := range entries {
			all = append(all, Finding{ID: entry.ID, Unverified: &entry, Side: own, Places: placeAt(entry.Page, entry.Box)})
		}
	}
	return all
}

func placesOf(side *script.Side, sources []script.Source) (places []Place) {
	between := !slices.ContainsFunc(sources, func(s script.Source) bool { return s.Start < s.End })
	for _, at := range side.Boxes(sources) {
		if between {
			at.Left, at.Right = at.Left-3, at.Right+3
		}
		i := slices.IndexFunc(places, func(p Place) bool { return p.Page == at.Page })
		if i < 0 {
			i, places = len(places), append(places, Place{Page: at.Page, Between: between})
		}
		places[i].Quads = append(places[i].Quads, side.Document.DisplayedQuad(at.Page, at.Grown(0.7)))
	}
	return places
}

func placeAt(page *int, box *api.Box) []Place {
	switch {
	case page == nil:
		return nil
	case box == nil:
		return []Place{{Page: *page}}
	}
	return []Place{{Page: *page, Quads: []document.Quad{document.Box{Left: box[0], Top: box[1], Right: box[2], Bottom: box[3]}.Grown(1.5).Quad()}}}
}
