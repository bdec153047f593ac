package report

import (
	"fmt"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/each"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

// A report that is asked to be brief in both ways is held to these, so that it fits an agent's context.
const (
	briefEdits   = 50
	briefEntries = 20
)

// cut picks the sections that the report has room for, and warns of what it leaves out.
func cut(sections []script.Section, unverified bool, r *api.Report, options Options) []script.Section {
	if options.EditsOnly && len(sections) > 0 {
		warn(r, "base and candidate are cut to the changed sentences")
	}
	if options.MaxDifferences <= 0 {
		return sections
	}
	room := options.MaxDifferences
	if unverified {
		room--
	}
	if len(sections) > room {
		warn(r, "only the %d gravest of %d differences are listed; the verdict and counts cover all", options.MaxDifferences, len(sections)+options.MaxDifferences-room)
		sections = gravest(sections, room, func(sec script.Section) int {
			return slices.Max(append(each.Map(sec.Changes, weight), 2*sec.Class().Gravity()))
		})
	}
	if options.EditsOnly {
		cutEdits(sections, r)
		cutList(r, &r.Summary.Renumbered, "summary.renumbered")
		cutList(r, &r.Summary.Suppressed, "summary.suppressed")
		cutList(r, &r.Summary.Accepted, "summary.accepted")
		for i, side := range []*api.Side{&r.Base, &r.Candidate} {
			cutList(r, &side.TrackChanges, script.SideNames[i]+".track_changes")
			cutList(r, &side.Comments, script.SideNames[i]+".comments")
			cutList(r, &side.SetAside, script.SideNames[i]+".set_aside")
			cutList(r, &side.Unverified, script.SideNames[i]+".unverified")
		}
	}
	return sections
}

// weight orders changes by class and, within one, puts amounts, negations and modals first.
func weight(c script.Change) int {
	if !c.Doubtful && slices.Contains([]api.EditKind{api.KindNumber, api.KindDate, api.KindNegation, api.KindModal}, c.Kind) {
		return 2*c.Class.Gravity() + 1
	}
	return 2 * c.Class.Gravity()
}

// gravest keeps the heaviest items, in their order.
func gravest[T any](items []T, room int, weigh func(T) int) []T {
	weights, order := each.Map(items, weigh), make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return weights[b] - weights[a] })
	slices.Sort(order[:room])
	return each.Map(order[:room], func(i int) T { return items[i] })
}

// cutEdits shares the room for edits among the sections. Each keeps at least its gravest.
func cutEdits(listed []script.Section, r *api.Report) {
	total := func(most int) (sum int) {
		for _, sec := range listed {
			sum += min(most, len(sec.Changes))
		}
		return sum
	}
	most := briefEdits
	for most > 1 && total(most) > briefEdits {
		most--
	}
	dropped := 0
	for i, sec := range listed {
		if len(sec.Changes) > most {
			dropped += len(sec.Changes) - most
			listed[i].Changes = gravest(sec.Changes, most, weight)
		}
	}
	if dropped > 0 {
		warn(r, "%s of the listed differences left out: each shows at most %d", wording.Plural(dropped, "edit"), most)
	}
}

func cutList[T any](r *api.Report, list *[]T, name string) {
	if len(*list) > briefEntries {
		warn(r, "%s lists the first %d of %d entries", name, briefEntries, len(*list))
		*list = (*list)[:briefEntries]
	}
}

func warn(r *api.Report, format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// changedSentences gives the sentences of a side that hold a section's changes.
func changedSentences(sec script.Section, side int) string {
	const longestWhole = 400
	sentences := slices.DeleteFunc(each.Map(sec.Changes, func(c script.Change) string { return c.Sentences[side] }), func(text string) bool { return text == "" })
	text := strings.Join(slices.Compact(sentences), " … ")
	if sec.Whole {
		return wording.Shorten(text, longestWhole) // its edit has all of it
	}
	return text
}
