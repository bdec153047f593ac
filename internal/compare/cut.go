package compare

import (
	"fmt"
	"slices"
	"strings"

	"chirograph/api"
)

// A report that is asked to be brief in both ways is held to these, so that it fits an agent's context.
const (
	briefEdits   = 50
	briefEntries = 20
)

// cut picks the sections that the report has room for, and warns of what it leaves out.
func (c *comparison) cut(kept []*section, unverified bool, report *api.Report, options Options) []*section {
	if options.EditsOnly && len(kept) > 0 {
		c.warn("base and candidate are cut to the changed sentences")
	}
	if options.MaxDifferences <= 0 {
		return kept
	}
	room := options.MaxDifferences
	if unverified {
		room--
	}
	if len(kept) > room {
		c.warn("only the %d gravest of %d differences are listed; the verdict and counts cover all", options.MaxDifferences, len(kept)+options.MaxDifferences-room)
		gravest := slices.Clone(kept)
		slices.SortStableFunc(gravest, func(a, b *section) int { return b.class.Gravity() - a.class.Gravity() })
		listed := map[*section]bool{}
		for _, sec := range gravest[:room] {
			listed[sec] = true
		}
		kept = filter(kept, func(sec *section) bool { return listed[sec] })
	}
	if options.EditsOnly {
		c.cutEdits(kept)
		cutList(c, &report.Summary.Renumbered, "summary.renumbered")
		for i, side := range []*api.Side{&report.Base, &report.Candidate} {
			cutList(c, &side.TrackChanges, c.sides()[i].name()+".track_changes")
			cutList(c, &side.SetAside, c.sides()[i].name()+".set_aside")
		}
	}
	return kept
}

// cutEdits shares the room for edits among the sections. Each keeps at least its gravest.
func (c *comparison) cutEdits(listed []*section) {
	total := func(each int) (sum int) {
		for _, sec := range listed {
			sum += min(each, len(sec.findings))
		}
		return sum
	}
	each := briefEdits
	for each > 1 && total(each) > briefEdits {
		each--
	}
	dropped := 0
	for _, sec := range listed {
		if len(sec.findings) > each && !sec.isWhole() {
			dropped += len(sec.findings) - each
			slices.SortStableFunc(sec.findings, func(a, b *finding) int { return b.class.Gravity() - a.class.Gravity() })
			sec.findings = sec.findings[:each]
			slices.SortFunc(sec.findings, func(a, b *finding) int { return a.change - b.change })
		}
	}
	if dropped > 0 {
		c.warn("%s of the listed differences left out: each shows at most %d", plural(dropped, "edit"), each)
	}
}

func cutList[T any](c *comparison, list *[]T, name string) {
	if len(*list) > briefEntries {
		c.warn("%s lists the first %d of %d entries", name, briefEntries, len(*list))
		*list = (*list)[:briefEntries]
	}
}

// changedSentences gives the sentences of a side that hold a section's findings.
func (c *comparison) changedSentences(s *side, sec *section) string {
	const reach, longest = 30, 400 // tokens around a finding; characters of a whole clause
	var sentences []span
	for _, f := range sec.findings {
		own, within := f.on(s), f.passage.on(s)
		if own.lo < within.lo || own.hi > within.hi {
			continue
		}
		for floor := max(within.lo, own.lo-reach); own.lo > floor && !s.startsSentence(own.lo); {
			own.lo--
		}
		for ceiling := min(within.hi, own.hi+reach); own.hi < ceiling && !s.startsSentence(own.hi); {
			own.hi++
		}
		if n := len(sentences); n > 0 && sentences[n-1].touches(own.lo) {
			sentences[n-1] = sentences[n-1].join(own)
		} else if !own.empty() {
			sentences = append(sentences, own)
		}
	}
	text := strings.Join(mapped(sentences, func(sp span) string { return c.display(s, sp) }), " … ")
	if sec.isWhole() {
		return shorten(text, longest) // its edit has all of it
	}
	return text
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
