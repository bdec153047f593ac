package judge

import (
	"maps"
	"slices"
)

// offTheirSpans picks the centred cells that a page has centred over other columns, which is all that shows a span without rules:
//
//	   Included        Extra            Included      Extra
//	Parts   Labour    Travel      →      Parts    Labour   Travel
func offTheirSpans(part []*printed) (off []*printed) {
	const most = 400
	part = part[:min(len(part), most)]
	edges := printedEdges(part)
	centre := func(left, right float32) float32 { return (edges[left] + edges[right]) / 2 }
	for _, p := range part {
		own, shown := p.cell.Columns, (p.box.Left+p.box.Right)/2
		_, hasLeft := edges[own.Left]
		_, hasRight := edges[own.Right]
		if p.align != 0.5 || p.inset || !hasLeft || !hasRight || abs(shown-centre(own.Left, own.Right)) < 4*boxSlack {
			continue
		}
		if slices.ContainsFunc(slices.Collect(maps.Keys(edges)), func(edge float32) bool {
			return edge > own.Left && abs(shown-centre(own.Left, edge)) < boxSlack || edge < own.Right && abs(shown-centre(edge, own.Right)) < boxSlack
		}) {
			off = append(off, p)
		}
	}
	return off
}

// printedEdges gives where a page has each line of a table's grid. A cell of one column tells by its words, its alignment and its
// declared width. If two disagree, the table was printed to other widths, and none is given.
func printedEdges(part []*printed) map[float32]float32 {
	const padding = 5.4 // Word's default
	edges := map[float32]float32{}
	for _, p := range part {
		if p.cell.Columns.Right-p.cell.Columns.Left != 1 || p.cell.Row == part[0].cell.Row || p.cell.Width == 0 {
			continue
		}
		left := p.box.Left - padding - p.align*(p.cell.Width-2*padding-p.box.Width())
		for edge, at := range map[float32]float32{p.cell.Columns.Left: left, p.cell.Columns.Right: left + p.cell.Width} {
			if known, found := edges[edge]; found && abs(known-at) > boxSlack {
				return nil
			}
			edges[edge] = at
		}
	}
	return edges
}
