package report

import (
	"slices"

	"chirograph/api"
	"chirograph/internal/each"
	"chirograph/internal/script"
)

// describeTurn lists what a candidate with tracked changes did not show. No filter or acceptance takes an edit off that list.
func describeTurn(r *api.Report, s script.Script, options Options) {
	if s.Turn == nil {
		return
	}
	counts := func(c script.Change) bool { return c.Class != api.Cosmetic || options.StrictCosmetic }
	untracked := each.Filter(s.Turn.Untracked, counts)
	turn := &api.Turn{Untracked: len(untracked)}
	for _, sec := range slices.Concat(s.Sections, s.Suppressed) {
		turn.Tracked += len(each.Filter(sec.Changes, func(c script.Change) bool { return c.Tracked && counts(c) }))
		if sec.Move != 0 && !slices.ContainsFunc(untracked, func(c script.Change) bool { return c.Class == api.Moved && c.Base == sec.Title }) {
			turn.Tracked++
		}
	}
	turn.Tracked += len(each.Filter(s.Accepted, func(a api.Accepted) bool { return a.Edit != nil && a.Edit.Tracked }))
	if options.MaxDifferences > 0 && options.EditsOnly && len(untracked) > briefEdits {
		warn(r, "summary.untracked lists the %d gravest of %d edits", briefEdits, len(untracked))
		untracked = gravest(untracked, briefEdits, weight)
	}
	r.Summary.Turn, r.Summary.Untracked = turn, each.Map(untracked, func(c script.Change) api.Edit { return c.Edit })
}
