package docx

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/internal/document"
)

// indent is a paragraph's, in points. Each measure may be left to what lies beneath.
type indent struct {
	left, right, hanging          float32
	hasLeft, hasRight, hasHanging bool
}

func parseIndent(n node) indent {
	var i indent
	i.left, i.hasLeft = twips(cmp.Or(n.Attr("left"), n.Attr("start")))
	i.right, i.hasRight = twips(cmp.Or(n.Attr("right"), n.Attr("end")))
	if i.hanging, i.hasHanging = twips(n.Attr("hanging")); !i.hasHanging {
		first, ok := twips(n.Attr("firstLine"))
		i.hanging, i.hasHanging = 0-first, ok
	}
	return i
}

func (i indent) with(top indent) indent {
	if top.hasLeft {
		i.left, i.hasLeft = top.left, true
	}
	if top.hasRight {
		i.right, i.hasRight = top.right, true
	}
	if top.hasHanging {
		i.hanging, i.hasHanging = top.hanging, true
	}
	return i
}

// tabStop is a stop that a style or paragraph sets, or clears.
type tabStop struct {
	document.TabStop
	leader  string
	cleared bool
}

// maxTabStops is as many as Word lets a paragraph have.
const maxTabStops = 64

var tabAlignments = map[string]float32{"center": 0.5, "right": 1, "end": 1, "decimal": 1}

func parseTabs(tabs node) []tabStop {
	var stops []tabStop
	for n := range tabs.Children() {
		kind := n.Attr("val")
		if position, ok := twips(n.Attr("pos")); ok && kind != "bar" && len(stops) < maxTabStops {
			stops = append(stops, tabStop{document.TabStop{Position: position, Align: tabAlignments[kind]}, n.Attr("leader"), kind == "clear"})
		}
	}
	return stops
}

// withTabs returns the stops that hold once top is laid over those beneath, from left to right.
func withTabs(beneath, top []tabStop) []tabStop {
	if len(top) == 0 {
		return beneath
	}
	stops := slices.Clone(beneath)
	for _, stop := range top {
		stops = slices.DeleteFunc(stops, func(old tabStop) bool { return old.Position == stop.Position })
		if !stop.cleared && len(stops) < maxTabStops {
			stops = append(stops, stop)
		}
	}
	slices.SortFunc(stops, func(a, b tabStop) int { return cmp.Compare(a.Position, b.Position) })
	return stops
}

func tabStopsOf(text string, stops []tabStop) []document.TabStop {
	if len(stops) == 0 || !strings.Contains(text, "\t") {
		return nil
	}
	all := make([]document.TabStop, len(stops))
	for i := range stops {
		all[i] = stops[i].TabStop
	}
	return all
}
