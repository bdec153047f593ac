package judge

import (
	"cmp"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

// checkFrames finds two text boxes that have changed sides, as the parties' boxes under a contract could, or that stand in the other order down the page.
func (j *judge) checkFrames() {
	const neighbours = 8
	wordingOf := func(p *align.Passage) uint64 { return tokenize.Fingerprint(j.Base.KeysOf(p.Base)) }
	boxes := each.Filter(j.Passages, func(p *align.Passage) bool { return p.Only == nil && p.Kind() == document.TextBox })
	// Two boxes that say the same may have been paired either way round.
	copies := map[uint64]int{}
	for _, p := range boxes {
		copies[wordingOf(p)]++
	}
	boxes = each.Filter(boxes, func(p *align.Passage) bool { return copies[wordingOf(p)] == 1 })
	for i, p := range boxes {
		for _, q := range boxes[max(0, i-neighbours):i] {
			own, theirs := bearing(j.Base, p, q), bearing(j.Candidate, p, q)
			if own.across*theirs.across < 0 || own.down*theirs.down < 0 {
				j.foundMoved(p, p.Pair)
				break
			}
		}
	}
}

// direction is -1 or 1 where one thing lies wholly to the left or right of another, or above or below it, and 0 where that is not known.
type direction struct{ across, down int }

func bearing(s *align.Side, p, q *align.Passage) direction {
	a, b := p.Flows[s.Index], q.Flows[s.Index]
	first, second := a.Lines[0], b.Lines[0]
	if first.Page > 0 && first.Page == second.Page {
		return between(boxOf(a), boxOf(b))
	}
	own, other := first.Frame, second.Frame
	if own == nil || other == nil || first.Section != second.Section || first.Section < len(s.Doc.Sections) && s.Doc.Sections[first.Section].Columns > 1 {
		return direction{}
	}
	d := between(own.Box, other.Box)
	if own.From != other.From {
		// Offsets from two paragraphs cannot be compared, but of two boxes in one column, that which hangs as low under a later paragraph is the lower.
		const line = 12
		later := cmp.Compare(own.From, other.From)
		if d.down = 0; min(own.From, other.From) > 0 && d.across == 0 && float32(later)*(own.Box.Top-other.Box.Top) > -line {
			d.down = later
		}
	}
	return d
}

func between(a, b document.Box) direction {
	side := func(from, to, otherFrom, otherTo float32) int {
		if to <= otherFrom+boxSlack || otherTo <= from+boxSlack {
			return cmp.Compare(from, otherFrom)
		}
		return 0
	}
	return direction{side(a.Left, a.Right, b.Left, b.Right), side(a.Top, a.Bottom, b.Top, b.Bottom)}
}

func boxOf(f *tokenize.Flow) document.Box {
	box := f.Lines[0].Box
	for _, l := range f.Lines {
		box = box.Union(l.Box)
	}
	return box
}
