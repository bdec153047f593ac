package judge

import (
	"slices"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
)

// offTheirRuledRows picks, between two sets of pages, the words that have left the ruled row of one cell for that of another.
// Their order need not show it, and a rule that only comes or goes moves nothing:
//
//	Included │ Pumps           Included │ Pumps
//	         │ Cabling    →    ─────────┼─────────
//	─────────┼─────────                 │ Cabling
//	Excluded │ Power           Excluded │ Power
func (j *judge) offTheirRuledRows(texts []cellText) (off []cellText) {
	const reach = 20
	for i, p := range texts {
		own, theirs := p.lines(j.Base)
		changes := func(leaves bool) bool {
			return slices.ContainsFunc(texts[max(0, i-reach):min(len(texts), i+reach)], func(q cellText) bool {
				left, theirsLeft := q.lines(j.Base)
				return isRuledLeftOf(left, own) && isRuledLeftOf(theirsLeft, theirs) && sharesRuledRow(left, own) == leaves && sharesRuledRow(theirsLeft, theirs) != leaves
			})
		}
		if changes(true) && changes(false) {
			off = append(off, p)
		}
	}
	return off
}

func isRuledLeftOf(a, b *tokenize.Line) bool {
	return a.Cell.Bounds != document.Box{} && b.Cell.Bounds != document.Box{} && a.Page == b.Page && a.Cell.Bounds.Right < b.Cell.Bounds.Left+boxSlack
}

func sharesRuledRow(a, b *tokenize.Line) bool { return between(a.Cell.Bounds, b.Cell.Bounds).down == 0 }
