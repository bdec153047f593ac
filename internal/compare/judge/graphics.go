package judge

import (
	"fmt"

	"chirograph/internal/compare/align"
	"chirograph/internal/document"
	"chirograph/internal/picture"
	"chirograph/internal/wording"
)

const (
	// smallGraphic, in points, is the size up to which a page's reader knows the word that a graphic stands before.
	smallGraphic = 24
	// nudge is how many points a shape may move and still cover the same words.
	nudge = 2
	// marginShare is how much of a page's top and foot may be header and footer.
	marginShare = 0.25
	// fewestRepeats is on how many pages a graphic must lie in one spot to be taken for a watermark.
	fewestRepeats = 3
	// longestStretch bounds the search, in tokens, for the ends of a row or a matched word.
	longestStretch = 2000
)

var graphicNames = map[document.GraphicKind]string{document.Bitmap: "a picture", document.Drawing: "a drawing", document.Ink: "ink", document.Stamp: "a stamp"}

// checkGraphics reports each graphic that the other side does not show in the same place.
func (j *judge) checkGraphics() {
	var spots [2][]spot
	for _, s := range j.Sides() {
		for i := range s.Doc.Graphics {
			spots[s.Index] = append(spots[s.Index], j.spotOf(s, &s.Doc.Graphics[i]))
		}
	}
	columns := map[tableOf][]column{}
	matching := picture.Match(j.ctx, [2]*document.Document{j.Base.Doc, j.Candidate.Doc}, func(a, b int) picture.Standing {
		return standing(&spots[0][a], &spots[1][b], columns)
	})
	for _, s := range j.Sides() {
		j.reportGraphics(s, matching.Lone[s.Index])
		j.checkBars(s)
		j.checkLostMarks(s, matching.Pairs)
	}
	j.pictures = matching.Pairs
	j.checkArrangement()
	j.checkMarginPictures(matching.Repeats)
}

// reportGraphics makes one entry for each graphic, but only one for a letterhead or watermark that many pages repeat.
func (j *judge) reportGraphics(s *align.Side, indexes []int) {
	type copyOf struct {
		digest string
		box    document.Box
	}
	keyOf := func(g *document.Graphic) copyOf {
		if g.Flow.Kind.IsMargin() {
			return copyOf{digest: g.Digest}
		}
		return copyOf{g.Digest, g.Box}
	}
	copies := map[copyOf]int{}
	for _, i := range indexes {
		copies[keyOf(&s.Doc.Graphics[i])]++
	}
	figures := figuresOf(s.Doc, indexes, func(g *document.Graphic) bool { return copies[keyOf(g)] < fewestRepeats })
	for _, g := range figures {
		u, where, count := document.Unverified{Page: g.Page, Place: &g.Place, Digest: g.Digest}, "", copies[keyOf(g)]
		if g.Flow.Kind.IsMargin() {
			u.Place, where = nil, " in a header or footer"
		} else if g.Page > 0 && count >= fewestRepeats {
			where = fmt.Sprintf(" on %d pages", count)
		}
		if count < 0 {
			continue
		} else if where != "" {
			copies[keyOf(g)] = -1
		}
		if g.Link != "" && j.sameFormat() {
			where, u.Digest = fmt.Sprintf("%s that links to %q", where, wording.Shorten(g.Link, 120)), u.Digest+g.Link
		}
		if u.Reason = fmt.Sprintf("%s%s has no match in the %s", graphicNames[g.Kind], where, s.Other.Name()); g.Page > 0 {
			u.Box = g.Box
		} else {
			u.Digest += fmt.Sprint(g.Box, g.Cell.Columns)
		}
		j.foundUnverified(s, u)
	}
}

func (j *judge) foundUnverified(s *align.Side, u document.Unverified) {
	j.Fired[j.rule]++
	j.Unverified[s.Index] = append(j.Unverified[s.Index], u)
}
