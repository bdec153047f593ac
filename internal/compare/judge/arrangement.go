package judge

import (
	"cmp"
	"fmt"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

// This file holds graphics that belong together, such as a plan and the boundary drawn on it, to their places against each other.

// placed is a graphic in the terms that its neighbours share.
type placed struct {
	*document.Graphic
	// box counts from the corner of a page, or of the paragraph that origin names.
	box    document.Box
	origin int
	// level: only how far across it stands is known.
	level bool
}

// placedOf is false where a graphic is placed by something that only a layout could tell.
func placedOf(s *align.Side, g *document.Graphic) (placed, bool) {
	switch {
	case g.Flow.Kind != document.Body:
	case g.Page > 0:
		return placed{g, g.Box, g.Page, false}, !isBackdrop(s.Doc, g)
	case g.Frame != nil && g.Frame.From > 0:
		return placed{g, g.Frame.Box, g.Frame.From, false}, true
	case g.Setting != nil:
		l, room := &g.Setting.Line, g.Setting.Room
		left := typeMetrics[0].reach(s, l, len(l.Text))
		left += l.Align * (room.Right - room.Left - l.FarIndent - left - g.Size.Width)
		return placed{g, document.Box{Left: left, Right: left + g.Size.Width, Bottom: g.Size.Height}, l.SourceStart, true}, l.Text == ""
	}
	return placed{}, false
}

// isBackdrop reports whether a graphic belongs to its page and not to the text, which may flow over it: it fills the page, or the next page has it too.
func isBackdrop(doc *document.Document, g *document.Graphic) bool {
	if g.Page > len(doc.Pages) {
		return true
	}
	page := doc.Pages[g.Page-1]
	from, _ := slices.BinarySearchFunc(doc.Graphics, g.Page-1, func(other document.Graphic, page int) int { return other.Page - page })
	const mostSearched = 200
	return g.Box.Area() > page.Width*page.Height*3/4 || slices.ContainsFunc(doc.Graphics[from:min(len(doc.Graphics), from+mostSearched)], func(other document.Graphic) bool {
		return other.Page != g.Page && other.Box == g.Box && other.Digest == g.Digest
	})
}

func (p placed) overlaps(q placed) bool {
	return p.origin == q.origin && (p.box.Grown(-nudge).Meets(q.box) || q.box.Grown(-nudge).Meets(p.box))
}

// offset is how far the middle of another graphic lies from this one's, in points at a certain width of this one.
func (p placed) offset(q placed, width float32) (across, down float32) {
	scale := width / max(p.box.Width(), 1) / 2
	return scale * (q.box.Left + q.box.Right - p.box.Left - p.box.Right), scale * (q.box.Top + q.box.Bottom - p.box.Top - p.box.Bottom)
}

// isRearranged takes two graphics of one side, and their partners.
func isRearranged(a, b, theirA, theirB placed) bool {
	// Two that look alike may have been paired either way round.
	if a.Digest == b.Digest || a.origin != b.origin || theirA.origin != theirB.origin {
		return false
	}
	if !a.overlaps(b) && !theirA.overlaps(theirB) {
		was, is := between(a.box, b.box), between(theirA.box, theirB.box)
		// Pictures in a line may wrap, but two that float from one paragraph stay level.
		float := a.Frame != nil && b.Frame != nil || theirA.Frame != nil && theirB.Frame != nil
		return was.down == 0 && is.down == 0 && was.across*is.across < 0 || float && abs(b.box.Top-a.box.Top-theirB.box.Top+theirA.box.Top) > nudgeAcross
	}
	if a.box.Area() < b.box.Area() {
		a, b, theirA, theirB = b, a, theirB, theirA
	}
	across, down := a.offset(b, a.box.Width())
	theirAcross, theirDown := theirA.offset(theirB, a.box.Width())
	isLevelKnown := !a.level && !b.level && !theirA.level && !theirB.level
	restacked := a.Kind == document.Bitmap && b.Kind == document.Bitmap && cmp.Compare(a.Layer, b.Layer)*cmp.Compare(theirA.Layer, theirB.Layer) < 0
	return abs(across-theirAcross) > nudgeDown || isLevelKnown && abs(down-theirDown) > nudgeDown || restacked
}

// checkArrangement finds graphics that overlap and have moved against each other or changed their order in depth, and those side by side that have changed sides.
func (j *judge) checkArrangement() {
	const neighbours = 16
	var known [][2]placed
	for _, pair := range j.pictures {
		own, isKnown := placedOf(j.Base, &j.Base.Doc.Graphics[pair[0]])
		theirs, isTheirsKnown := placedOf(j.Candidate, &j.Candidate.Doc.Graphics[pair[1]])
		if !isKnown || !isTheirsKnown {
			continue
		}
		if against := each.Filter(known[max(0, len(known)-neighbours):], func(other [2]placed) bool { return isRearranged(other[0], own, other[1], theirs) }); len(against) > 0 {
			j.doubtGraphic(j.Candidate, "stands otherwise against the graphic under or beside it", theirs, each.Map(against, func(other [2]placed) placed { return other[1] })...)
		}
		known = append(known, [2]placed{own, theirs})
	}
}

// checkLostMarks finds a plain line or box that a Word file draws on a picture, and that the other side's page lacks. Anywhere else it would be decoration.
func (j *judge) checkLostMarks(s *align.Side, pairs [][2]int) {
	paired, pictures := map[int]bool{}, map[int]placed{}
	for _, pair := range pairs {
		paired[pair[s.Index]] = true
		if p, known := placedOf(s, &s.Doc.Graphics[pair[s.Index]]); known && p.Setting != nil {
			pictures[p.origin] = p
		}
	}
	for i := 0; i < len(s.Doc.Graphics) && len(pictures) > 0 && s.Other.Doc.Traits.LaidOut; i++ {
		mark, known := placedOf(s, &s.Doc.Graphics[i])
		if picture := pictures[mark.origin]; known && mark.Plain && !paired[i] && picture.Graphic != nil && mark.overlaps(picture) && !framesText(s, mark.Frame) {
			j.doubtGraphic(s, "on a picture has no match in the "+s.Other.Name(), mark)
		}
	}
}

func framesText(s *align.Side, frame *document.Frame) bool {
	return slices.ContainsFunc(s.Flows, func(f *tokenize.Flow) bool { return f.Lines[0].Frame != nil && *f.Lines[0].Frame == *frame })
}

// doubtGraphic digests the places of its neighbours too, so that accepting one arrangement accepts no other.
func (j *judge) doubtGraphic(s *align.Side, reason string, p placed, neighbours ...placed) {
	u := document.Unverified{Page: p.Page, Place: &p.Place, Digest: fmt.Sprint(p.Digest, p.box, p.Layer), Reason: graphicNames[p.Kind] + " " + reason}
	for _, other := range neighbours {
		u.Digest += fmt.Sprint(other.Digest, other.box, other.Layer)
	}
	if p.Page > 0 {
		u.Box = p.Box
	}
	j.foundUnverified(s, u)
}
