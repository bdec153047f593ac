package trackchanges

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/script"
)

const twipsPerPoint = 20

var alignments = map[float32]string{0: "left", 0.5: "center", 1: "right"}

// shiftedLines pairs the lines whose words are the same and mean something else where they now stand, as a list's tail does under its last item.
func shiftedLines(s *script.Script, host int) map[int]int {
	lines := map[int]int{}
	for _, section := range s.Sections {
		for _, change := range section.Changes {
			ours, theirs := change.Sources[host], change.Sources[1-host]
			if change.Kind == api.KindMoved && change.Class == api.Substantive && change.Base == change.Candidate && len(ours) > 0 && len(theirs) > 0 {
				lines[ours[0].Line] = theirs[0].Line
			}
		}
	}
	return lines
}

// shift gives those of them that stay in their paragraph the other side's indents, alignment and tab stops.
func (f *flow) shift() {
	for line, partner := range f.partners {
		if partner < 0 || !f.Lines[f.host][partner].Starts {
			continue
		}
		if theirs, ok := f.shifted[f.Lines[f.host][partner].Index]; !ok || theirs != f.Lines[f.other][line].Index {
			continue
		}
		ours, theirs := f.ourLine(partner), f.theirLine(line)
		p := f.paragraph(ours)
		// One that has been given another's properties has its indents too.
		if p == nil || p.child("pPr").child("pPrChange") != nil {
			continue
		}
		properties := shape(p.child("pPr"))
		if f.bothWord {
			setLike(properties, ours, theirs)
		} else if left, ok := f.indentOnPage(line); ok && math.Abs(float64(left-ours.Indent)) > 2 {
			properties.set(indents(left, ours.Hanging, ours.FarIndent))
		}
		reshape(p, f.added, properties, &revision{author: f.caller})
	}
}

// setLike changes the properties of one Word line where another declares other ones.
func setLike(properties *element, ours, theirs *document.Line) {
	if ours.Indent != theirs.Indent || ours.Hanging != theirs.Hanging || ours.FarIndent != theirs.FarIndent {
		properties.set(indents(theirs.Indent, theirs.Hanging, theirs.FarIndent))
	}
	if ours.Align != theirs.Align && !ours.RightToLeft && !theirs.RightToLeft {
		properties.set(create(`jc w:val="` + alignments[theirs.Align] + `"`))
	}
	if !slices.Equal(ours.TabStops, theirs.TabStops) {
		properties.set(tabs(properties.child("tabs"), ours.TabStops, theirs.TabStops))
	}
}

// tabs makes the w:tabs that turns some stops into others. One that goes is cleared, since it may be the style's. One that stays keeps its leader.
func tabs(old *element, has, wants []document.TabStop) *element {
	stops := map[int]*element{}
	at := func(s document.TabStop) int { return int(math.Round(float64(s.Position * twipsPerPoint))) }
	put := func(kind string, s document.TabStop) {
		stops[at(s)] = create(fmt.Sprintf(`tab w:val="%s" w:pos="%d"`, kind, at(s)))
	}
	for stop := range old.children {
		if position, err := strconv.Atoi(stop.source.Attr("pos")); err == nil {
			stops[position] = stop
		}
	}
	for _, s := range has {
		if !slices.Contains(wants, s) {
			put("clear", s)
		}
	}
	for _, s := range wants {
		if !slices.Contains(has, s) {
			put(alignments[s.Align], s)
		}
	}
	all := create("tabs")
	for _, position := range slices.Sorted(maps.Keys(stops)) {
		all.add(stops[position])
	}
	return all
}

// indentOnPage gives the left indent of an unlabelled line on a page, measured from the nearest paragraph above it that is set flush left on both sides.
func (f *flow) indentOnPage(line int) (left float32, ok bool) {
	own, theirs := f.ourLine(f.partners[line]), f.theirLine(line)
	isPlain := func(l *document.Line) bool { return l.Align == 0 && l.Cell.Table == 0 && !l.RightToLeft }
	if theirs.Page == 0 || f.Lines[f.other][line].Label.Text != "" || !isPlain(own) {
		return 0, false
	}
	for i := line - 1; i >= 0 && f.theirLine(i).Page == theirs.Page && f.theirLine(i).Box.Top <= theirs.Box.Top; i-- {
		if !f.isModel(i) || !f.Lines[f.host][f.partners[i]].Starts {
			continue
		}
		model := f.ourLine(f.partners[i])
		if _, shifted := f.shifted[f.Lines[f.host][f.partners[i]].Index]; !shifted && isPlain(model) {
			margin := f.theirLine(i).Box.Left - (model.Indent - model.Hanging)
			return theirs.Box.Left - margin + own.Hanging, true
		}
	}
	return 0, false
}

// indents makes a w:ind. It names each side, since one that it left out would be the style's.
func indents(left, hanging, far float32) *element {
	first := fmt.Sprintf(`hanging="%.0f"`, hanging*twipsPerPoint)
	if hanging <= 0 {
		first = fmt.Sprintf(`firstLine="%.0f"`, math.Abs(float64(hanging*twipsPerPoint)))
	}
	return create(fmt.Sprintf(`ind w:left="%.0f" w:right="%.0f" w:%s`, left*twipsPerPoint, far*twipsPerPoint, first))
}
