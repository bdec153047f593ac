package script

import (
	"fmt"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// Filter returns the script with only the sections that the caller is interested in. Patterns are
// parts of titles, in any letter case. One that matches no title gives a warning and drops nothing.
func (s Script) Filter(only, ignore []string) Script {
	s.Warnings = slices.Clip(s.Warnings)
	usable := func(option string, patterns []string) (found []string) {
		for _, pattern := range patterns {
			plain := []string{strings.ToLower(strings.TrimSpace(pattern))}
			if plain[0] != "" && slices.ContainsFunc(s.Sections, func(sec Section) bool { return matches(sec.Titles, plain) }) {
				found = append(found, plain...)
			} else {
				s.Warnings = append(s.Warnings, fmt.Sprintf("%s: %q matches no clause title", option, wording.Shorten(pattern, 100)))
			}
		}
		return found
	}
	only, ignore = usable("only_clauses", only), usable("ignore_clauses", ignore)
	s.Sections = each.Filter(s.Sections, func(sec Section) bool {
		// A new title can bring a clause into view, but cannot take it out.
		kept := (len(only) == 0 || matches(sec.Titles, only)) && !matches(sec.Titles[:1], ignore)
		if !kept && sec.Class() != api.Clean {
			s.Suppressed = append(slices.Clip(s.Suppressed), sec)
		}
		return kept
	})
	return s
}

func matches(titles, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return slices.ContainsFunc(titles, func(title string) bool { return strings.Contains(strings.ToLower(title), pattern) })
	})
}

// Accept returns the script without the changes, fills and unverified things that have one of the ids.
// An id that matches nothing gives a warning.
func (s Script) Accept(ids []string) Script {
	if len(ids) == 0 {
		return s
	}
	ids = each.Map(ids, strings.ToLower)
	used := map[string]bool{}
	for _, id := range ids {
		used[id] = false
	}
	s.Accepted, s.Warnings, s.Sections = slices.Clip(s.Accepted), slices.Clip(s.Warnings), slices.Clone(s.Sections)
	stays := func(entry api.Accepted) bool {
		_, accepted := used[entry.ID]
		if accepted {
			used[entry.ID], s.Accepted = true, append(s.Accepted, entry)
		}
		return !accepted
	}
	for i, sec := range s.Sections {
		s.Sections[i].Changes = each.Filter(sec.Changes, func(c Change) bool {
			return stays(api.Accepted{ID: c.ID, ClauseTitle: sec.Title, Edit: &c.Edit})
		})
	}
	s.Filled = each.Filter(s.Filled, func(f api.Fill) bool { return stays(api.Accepted{ID: f.ID, Fill: &f}) })
	for i, side := range s.Sides {
		s.Sides[i].Unverified = each.Filter(side.Unverified, func(u api.Unverified) bool {
			return stays(api.Accepted{ID: u.ID, Side: SideNames[i], Unverified: &u})
		})
	}
	for _, id := range ids {
		if !used[id] {
			used[id], s.Warnings = true, append(s.Warnings, fmt.Sprintf("accept: %q matches nothing", wording.Shorten(id, 100)))
		}
	}
	return s
}
