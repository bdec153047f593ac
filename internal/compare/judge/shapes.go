package judge

import (
	"fmt"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

// mayFloatAt reports whether a Word file's graphic may be as far down one of the other side's pages as a box is.
func (j *judge) mayFloatAt(s *align.Side, g *document.Graphic, page int, box document.Box) bool {
	own, theirs := j.spotOf(s, g), &spot{Graphic: &document.Graphic{Page: page, Box: box}, side: s.Other}
	return own.isOnPageOf(theirs) && own.isLevelWith(theirs)
}

// isDrawnBox reports whether a page's only extra is a ☐ where a Word file floats an empty square.
func (j *judge) isDrawnBox(d *difference) bool {
	s := j.SoleSide(d.Pair)
	if s == nil || s.Raw(d.On(s)) != "☐" || !s.Doc.Traits.LaidOut {
		return false
	}
	l := s.LineOf(d.On(s).Lo)
	across, _ := placeOnPage(s, d.On(s))
	shown := document.Box{Left: across.Left, Top: l.Box.Top, Right: across.Right, Bottom: l.Box.Bottom}
	return slices.ContainsFunc(s.Other.Doc.Graphics, func(g document.Graphic) bool {
		isSquare := g.Plain && !g.Black && g.Frame != nil && max(g.Size.Width, g.Size.Height) <= smallGraphic && abs(g.Size.Width-g.Size.Height) < 2*nudge
		return isSquare && abs(g.Frame.Margin+g.Frame.Box.Left-shown.Left) < smallGraphic/2 && j.mayFloatAt(s.Other, &g, l.Page, shown)
	})
}

// checkBars finds a plain bar of a Word file, such as a timetable's, where the other side's page has a longer or shorter one, or one further along.
func (j *judge) checkBars(s *align.Side) {
	const most = 200
	patches := s.Other.Doc.Patches
	bars := each.Filter(s.Doc.Graphics, func(g document.Graphic) bool {
		return g.Plain && (g.Frame != nil || g.Band != nil && g.Cell.Table != 0) && g.Flow.Kind == document.Body
	})
	for _, g := range bars[:min(len(bars), most)] {
		level := each.Filter(patches, func(p document.Patch) bool {
			return abs(p.Box.Height()-g.Size.Height) < nudge && j.mayFloatAt(s, &g, p.Page, p.Box)
		})
		fits := func(p document.Patch) bool {
			if g.Frame == nil {
				return abs(p.Box.Width()-g.Size.Width) < 2*nudge
			}
			// The page shows no more of it than is on the paper.
			left := g.Frame.Margin + g.Frame.Box.Left
			left, right := max(left, 0), min(left+g.Size.Width, s.Other.Doc.Pages[p.Page-1].Width)
			return abs(p.Box.Width()-right+left) < 2*nudge && abs(p.Box.Left-left) < nudgeAcross/2
		}
		if len(level) > 0 && !slices.ContainsFunc(level, fits) {
			j.foundUnverified(s.Other, document.Unverified{Page: level[0].Page, Box: level[0].Box, Digest: fmt.Sprint(level[0].Box), Reason: "a bar has another length or place in the " + s.Name()})
		}
	}
}
