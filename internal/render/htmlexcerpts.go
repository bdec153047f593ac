package render

import (
	"encoding/base64"
	"html/template"
	"slices"

	"chirograph/api"
	"chirograph/internal/report"
)

type (
	// htmlExcerpt is a finding's part of the page.
	htmlExcerpt struct {
		Source template.URL
		Page   int
	}
	htmlFill struct {
		api.Fill
		Excerpt *htmlExcerpt
	}
)

// illustrate gives each finding its excerpt, if it has one.
func (p *htmlPage) illustrate(pages report.Pages) {
	excerptOf := func(id string) *htmlExcerpt {
		drawn, has := pages.Excerpts[id]
		if !has {
			return nil
		}
		return &htmlExcerpt{template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(drawn.PNG)), drawn.Page}
	}
	for i, entry := range p.Unverified {
		p.Unverified[i].Excerpt = excerptOf(entry.ID)
	}
	for _, clause := range slices.Concat(p.Clauses, p.Cosmetic) {
		for i, entry := range clause.Entries {
			clause.Entries[i].Excerpt = excerptOf(entry.ID)
		}
	}
	for _, fill := range p.Summary.Filled {
		p.Fills = append(p.Fills, htmlFill{fill, excerptOf(fill.ID)})
	}
	p.Undrawn = pages.Shortfall
}
