package compose

import (
	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

// comments lists a Word side's, each with the wording that it is on.
func (c *composer) comments(s *align.Side) []api.Comment {
	const longestQuote, mostTokens = 200, 100
	if s.Doc.File == nil {
		return nil
	}
	return each.Map(s.Doc.Comments, func(own document.Comment) api.Comment {
		comment := api.Comment{Author: own.Author, Date: own.Date, Text: own.Text}
		from, to := s.TokenAtPlace(own.From), s.TokenAtPlace(own.To)
		if from < to {
			comment.Quote = wording.Shorten(c.display(s, tokenize.Between(from, min(to, from+mostTokens))), longestQuote)
		} else if own.From.Offset > 0 {
			from--
		}
		if flow := s.FlowOf(from); flow != nil {
			from = flow.Anchor - 1
		}
		if u := s.UnitHolding(min(from, s.Body.Hi-1)); u != nil {
			comment.Label = u.FullLabel()
		}
		return comment
	})
}

// placesOf gives the word of the body that stands at a place, and the one that faces it on the other side.
func placesOf(s *align.Side, place document.Place) (both [2]script.Source) {
	at := min(s.TokenAtPlace(place), s.Body.Hi)
	for side, token := range map[*align.Side]int{s: at, s.Other: s.PlaceAcross(at)} {
		if sources := side.Sources(tokenize.Only(max(0, min(token, side.Body.Hi-1)))); len(sources) > 0 {
			both[side.Index] = sources[0]
		}
	}
	return both
}
