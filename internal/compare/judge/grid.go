package judge

import (
	"maps"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

// This file finds a cell that covers other columns in a table without upright rules, where only its words' place shows that:
//
//	   Included        Extra            Included      Extra
//	Parts   Labour    Travel      →      Parts    Labour   Travel

// cellPadding is Word's default, in points.
const cellPadding = 5.4

// offTheirSpans picks the declared cells that a page has centred over other columns, or starting at a later one of their own.
func offTheirSpans(part []*printed) (off []*printed) {
	const most = 400
	part = part[:min(len(part), most)]
	edges := printedEdges(part)
	all := slices.Collect(maps.Keys(edges))
	centre := func(left, right float32) float32 { return (edges[left] + edges[right]) / 2 }
	for _, p := range part {
		own, shown := p.cell.Columns, (p.box.Left+p.box.Right)/2
		_, hasLeft := edges[own.Left]
		_, hasRight := edges[own.Right]
		if p.inset || !hasLeft || !hasRight {
			continue
		}
		isCentredOtherwise := func(edge float32) bool {
			return edge > own.Left && abs(shown-centre(own.Left, edge)) < boxSlack || edge < own.Right && abs(shown-centre(edge, own.Right)) < boxSlack
		}
		startsLater := func(edge float32) bool {
			return edge > own.Left && edge < own.Right && abs(p.box.Left-cellPadding-edges[edge]) < 1
		}
		if p.align == 0.5 && abs(shown-centre(own.Left, own.Right)) >= 4*boxSlack && slices.ContainsFunc(all, isCentredOtherwise) || p.align == 0 && slices.ContainsFunc(all, startsLater) {
			off = append(off, p)
		}
	}
	return off
}

// offTheirAnchors picks the short cells that stand about a column's width from the one before in their column that is aligned as they are.
// Under heads that are narrow too, a cross may get into the next column without passing any words.
func offTheirAnchors(part []*printed) (off []*printed) {
	type kind struct {
		columns      document.Extent
		align, width float32
	}
	latest := map[kind]*printed{}
	anchor := func(p *printed) float32 { return p.box.Left + p.align*p.box.Width() }
	for _, p := range part {
		own := kind{p.cell.Columns, p.align, p.cell.Width}
		switch before := latest[own]; {
		case p.inset || p.nests || p.ruled() || p.cell.RightToLeft || 2*p.box.Width() > p.cell.Width:
		case before != nil && abs(anchor(p)-anchor(before)) > 0.8*p.cell.Width:
			off = append(off, p)
		default:
			latest[own] = p
		}
	}
	return off
}

// printedEdges gives where a page has each line of a table's grid, by the row that shows most of them.
func printedEdges(part []*printed) (edges map[float32]float32) {
	rows := map[int][]*printed{}
	for _, p := range part {
		if p.cell.Columns.Right-p.cell.Columns.Left == 1 && p.cell.Width > 0 {
			rows[p.cell.Row] = append(rows[p.cell.Row], p)
		}
	}
	for _, row := range slices.Sorted(maps.Keys(rows)) {
		if own := edgesOfRow(rows[row]); len(own) > len(edges) && len(rows[row]) > 1 {
			edges = own
		}
	}
	return edges
}

// edgesOfRow goes by the words of each cell, its alignment and its declared width. If two disagree, the table was printed to other widths, and none is given.
func edgesOfRow(row []*printed) map[float32]float32 {
	edges := map[float32]float32{}
	for _, p := range row {
		left := p.box.Left - cellPadding - p.align*(p.cell.Width-2*cellPadding-p.box.Width())
		for edge, at := range map[float32]float32{p.cell.Columns.Left: left, p.cell.Columns.Right: left + p.cell.Width} {
			if known, found := edges[edge]; found && abs(known-at) > boxSlack {
				return nil
			}
			edges[edge] = at
		}
	}
	return edges
}

// checkCentring finds the same between two sets of pages: a value is in line with other parts of a row that has kept its widths.
func (j *judge) checkCentring() {
	s := j.Base
	for i := 0; i < len(s.Lines) && j.bothOnPages(); i++ {
		l := &s.Lines[i]
		if !l.InTable() && !l.Tabbed || !j.startsOnBoth(l) || l.Cell.Bounds != (document.Box{}) && partnerLine(s, l).Cell.Bounds != (document.Box{}) {
			continue
		}
		for _, value := range s.Segments(l.Tokens) {
			own, theirs := extentsOf(s, value)
			if theirs == own || facing(s, value).Empty() {
				continue
			}
			heads, theirHeads := keptRowNear(s, l)
			if was, is := inLineWith(own, heads), inLineWith(theirs, theirHeads); was >= 0 && is >= 0 && was != is && slid(own, theirs, theirHeads[0].Left-heads[0].Left) {
				j.foundMoved(s.PassageOf(value.Lo), s.Pair(value, facing(s, value)))
			}
		}
	}
}

// extentsOf gives how far some words reach across their page, and their partners across theirs.
func extentsOf(s *align.Side, words tokenize.Span) (own, theirs document.Extent) {
	own, _ = placeOnPage(s, words)
	theirs, _ = placeOnPage(s.Other, facing(s, words))
	return own, theirs
}

// slid reports whether words have moved across by more than their row of heads has, whichever way they are aligned.
func slid(own, theirs document.Extent, heads float32) bool {
	left, right := theirs.Left-own.Left-heads, theirs.Right-own.Right-heads
	return min(abs(left), abs(right), abs(left+right)/2) >= 4*boxSlack
}

// keptRowNear gives the parts of the fullest row near a line whose parts stand as far apart on both sides.
func keptRowNear(s *align.Side, own *tokenize.Line) (heads, theirs []document.Extent) {
	const fewest = 3
	rows := map[float32][]tokenize.Span{}
	lines := around(s, own.Index)
	for i := range lines {
		if l := &lines[i]; l.Page == own.Page && !l.Tokens.Empty() && !areLevel(l, own) && (l.InTable() || l.Tabbed) && s.Matched(l.Tokens.Lo) && partnerLine(s, l).Page == partnerLine(s, own).Page {
			rows[l.Box.Bottom] = append(rows[l.Box.Bottom], s.Segments(l.Tokens)...)
		}
	}
	for _, bottom := range slices.Sorted(maps.Keys(rows)) {
		row := rows[bottom]
		if len(row) < max(fewest, len(heads)+1) || !allFace(s, row) {
			continue
		}
		here := each.Map(row, func(part tokenize.Span) document.Extent { own, _ := extentsOf(s, part); return own })
		there := each.Map(row, func(part tokenize.Span) document.Extent { _, theirs := extentsOf(s, part); return theirs })
		if slices.EqualFunc(here, there, func(a, b document.Extent) bool { return abs(b.Left-a.Left-there[0].Left+here[0].Left) < 1 }) {
			heads, theirs = here, there
		}
	}
	return heads, theirs
}

// inLineWith gives the sum of the indexes of the first and last head that words are centred under, or twice that of the one that they start with. It is -1 for neither.
func inLineWith(words document.Extent, heads []document.Extent) int {
	for i, first := range heads {
		if abs(words.Left-first.Left) < 1 {
			return 2 * i
		}
	}
	for i, first := range heads {
		for k, last := range heads[i:] {
			if abs(words.Left+words.Right-(first.Left+first.Right+last.Left+last.Right)/2) < 2 {
				return 2*i + k
			}
		}
	}
	return -1
}
