package judge

import (
	"fmt"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/document"
)

// thinnestPanel, in points, tells a panel from a heavy rule.
const thinnestPanel = 8

// blackPanels lists where a side has black panels without words. Those of a Word file that have no size are paragraphs or cells.
func (j *judge) blackPanels(s *align.Side) (panels []spot) {
	const most = 500
	for i := range s.Doc.Graphics {
		if g := &s.Doc.Graphics[i]; g.Black && len(panels) < most {
			panels = append(panels, j.spotOf(s, g))
		}
	}
	for _, c := range s.Doc.Shaded {
		// On a page, a black cell may run into its borders.
		if isBlack := c.Shading != 0 && c.Shading&0xE0E0E0 == 0; isBlack && j.sameFormat() && len(panels) < most {
			panels = append(panels, j.spotOf(s, &document.Graphic{Place: placeOfRow(s.Doc, c.Cell)}))
		}
	}
	for _, p := range s.Doc.Patches {
		if p.Black && len(panels) < most {
			g := &document.Graphic{Page: p.Page, Box: p.Box, Size: document.Size{Width: p.Box.Width(), Height: p.Box.Height()}, Place: placeBelow(s.Doc, p)}
			panels = append(panels, j.spotOf(s, g))
		}
	}
	return panels
}

// placeOfRow gives the start of the last line of a table that is in a cell's row or above it, or else of its first.
func placeOfRow(doc *document.Document, cell document.Cell) (place document.Place) {
	found := false
	for i := range doc.Lines {
		if own := &doc.Lines[i].Cell; own.Table == cell.Table && (own.Row <= cell.Row || !found) {
			place.Line, found = i, true
		}
	}
	return place
}

// placeBelow gives the start of the first line of the body that is level with a patch or comes after it.
func placeBelow(doc *document.Document, p document.Patch) document.Place {
	at, _ := slices.BinarySearchFunc(doc.Lines, p.Page, func(l document.Line, page int) int { return l.Page - page })
	for at < len(doc.Lines) && (doc.Lines[at].Flow.Kind != document.Body || doc.Lines[at].Page == p.Page && doc.Lines[at].Box.Bottom < p.Box.Top) {
		at++
	}
	return document.Place{Line: at}
}

// checkBlackPanels asks for a look at each black panel that nothing on the other side accounts for.
func (j *judge) checkBlackPanels() {
	panels := [2][]spot{j.blackPanels(j.Base), j.blackPanels(j.Candidate)}
	for _, s := range j.Sides() {
		if shownMarkings(s.Other) != markings {
			continue
		}
		for _, own := range panels[s.Index] {
			isRule := own.Size != document.Size{} && min(own.Size.Width, own.Size.Height) < thinnestPanel
			// Between Word files, one that lies over the text is a picture like any other.
			if isRule || own.Flow.Kind.IsMargin() || own.mayBeOnScan() || j.sameFormat() && own.Box != (document.Box{}) ||
				slices.ContainsFunc(panels[s.Other.Index], own.mayBePanel) || j.mayPaintBlack(&own) {
				continue
			}
			u := document.Unverified{Page: own.Page, Place: &own.Place, Digest: fmt.Sprint(own.Size), Reason: "a black panel has no match in the " + s.Other.Name()}
			if own.Page > 0 {
				u.Box = own.Box
			}
			j.foundUnverified(s, u)
		}
	}
}

// mayBeOnScan reports whether the other side has the words next to it on a scanned page, whose panels are not read.
func (sp *spot) mayBeOnScan() bool {
	other := sp.side.Other.Doc
	return other.ScanOf(sp.firstPage) != nil || sp.below != nil && other.ScanOf(sp.lastPage) != nil
}

// mayBePanel reports whether a panel of the other side could be this one.
func (sp *spot) mayBePanel(other spot) bool {
	switch {
	case sp.Page > 0 && other.Page > 0:
		alike := abs(sp.Size.Width-other.Size.Width) < 0.1*sp.Size.Width && abs(sp.Size.Height-other.Size.Height) < thinnestPanel+0.1*sp.Size.Height
		return sp.Box == other.Box || alike && sp.isOnPageOf(&other)
	case sp.Page > 0:
		return other.Flow.Kind.IsMargin() || other.isOnPageOf(sp)
	case other.Page > 0:
		return sp.isOnPageOf(&other)
	}
	return meet(sp.near, other.near)
}

// mayPaintBlack reports whether the other format has something on a panel's page that may be the same paint: a drawing,
// shading that words stand on, or a dark cell.
func (j *judge) mayPaintBlack(panel *spot) bool {
	other := panel.side.Other
	if other.Doc.Traits == panel.side.Doc.Traits {
		return false
	}
	isNear := func(g *document.Graphic) bool { return panel.mayBePanel(j.spotOf(other, g)) }
	isDark := func(c document.Cell) bool { return c.Shading != 0 && document.IsMurky(c.Shading>>1&0x7F7F7F) }
	for i := range other.Doc.Graphics {
		if g := &other.Doc.Graphics[i]; g.Kind == document.Drawing && !g.Plain && isNear(g) {
			return true
		}
	}
	for i := range other.Lines {
		l := &other.Lines[i]
		isShaded := isDark(l.Cell) || (l.Page > 0 || !l.InTable()) && !l.Tokens.Empty() && other.Tokens[l.Tokens.Lo].Marks&document.Grounds == document.Grey.Ground()
		if isShaded && (l.Page > 0 && l.Page >= panel.firstPage && l.Page <= panel.lastPage || l.Page == 0 && isNear(&document.Graphic{Flow: l.Flow, Place: document.Place{Line: i}})) {
			return true
		}
	}
	return slices.ContainsFunc(other.Doc.Shaded, func(c document.ShadedCell) bool { return isDark(c.Cell) })
}
