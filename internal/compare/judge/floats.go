package judge

import (
	"chirograph/internal/compare/align"
	"chirograph/internal/document"
	"chirograph/internal/script"
)

// checkFloats finds the notes that are cited elsewhere than they were, and the text boxes that changed places.
func (j *judge) checkFloats() {
	j.checkCitations()
	last := map[*align.Section]int{}
	for _, p := range j.Passages {
		if p.Only != nil || p.Kind() != document.TextBox {
			continue
		}
		own, theirs := p.Flows[script.Base], p.Flows[script.Candidate]
		overtaken := j.spacingIsKnown() && theirs.Lines[0].Index < last[p.Section]
		last[p.Section] = max(last[p.Section], theirs.Lines[0].Index)
		if overtaken || !j.Base.FloatsNearby(own.Anchor, theirs.Anchor) {
			j.foundMoved(p, p.Pair)
		}
	}
	j.checkFrames()
	j.checkTablePlaces()
	inPrint((*judge).checkSideNotes)(j)
}
