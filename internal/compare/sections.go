package compare

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
)

// section is what one difference is about: a clause with its counterpart, the preamble, the headers or the footers.
type section struct {
	// clauses are the base's and the candidate's.
	clauses [2]*clause
	// kind is Body, Header or Footer.
	kind     document.FlowKind
	passages []*passage
	findings []*finding
	class    api.Class
	// change numbers a difference that has no edits.
	change int
}

type sections struct {
	all      []*section
	byClause map[*clause]*section
	margins  map[document.FlowKind]*section
}

// of gives the section of a side's clause, or with nil the preamble's.
func (all *sections) of(s *side, cl *clause) *section {
	if found := all.byClause[cl]; found != nil {
		return found
	}
	if all.byClause == nil {
		all.byClause = map[*clause]*section{}
	}
	made := &section{}
	if cl != nil {
		if made.clauses = [2]*clause{cl, cl.partner}; !s.isBase {
			slices.Reverse(made.clauses[:])
		}
		if cl.paired() {
			all.byClause[cl.partner] = made
		}
	}
	all.byClause[cl], all.all = made, append(all.all, made)
	return made
}

func (all *sections) margin(kind document.FlowKind) *section {
	if all.margins == nil {
		all.margins = map[document.FlowKind]*section{}
	}
	if all.margins[kind] == nil {
		all.margins[kind] = &section{kind: kind}
		all.all = append(all.all, all.margins[kind])
	}
	return all.margins[kind]
}

func (sec *section) isClause() bool { return sec.clauses != [2]*clause{} }
func (sec *section) moved() bool    { return sec.clauses[0] != nil && sec.clauses[0].moved }

// index is the section's number on a side: 0 outside clauses, and nil where the side lacks it.
func (sec *section) index(side int) *int {
	switch {
	case !sec.isClause():
		return new(0)
	case sec.clauses[side] == nil:
		return nil
	}
	return new(sec.clauses[side].index)
}

// differing gives the sections that differ, in the report's order, with their findings and class.
func (c *comparison) differing() []*section {
	for _, p := range c.passages {
		p.section.passages = append(p.section.passages, p)
		p.section.findings = append(p.section.findings, p.findings...)
	}
	var differing []*section
	for _, sec := range c.sections.all {
		if sec.classify(); sec.class != api.Clean {
			differing = append(differing, sec)
		}
	}
	order := func(index *int) int {
		if index == nil {
			return math.MaxInt32
		}
		return *index
	}
	slices.SortStableFunc(differing, func(a, b *section) int {
		return cmp.Or(order(a.index(0))-order(b.index(0)), order(a.index(1))-order(b.index(1)), int(a.kind)-int(b.kind))
	})
	return differing
}

func (sec *section) classify() {
	if sec.class = api.Clean; sec.moved() {
		sec.class = api.Moved
	}
	for _, f := range sec.findings {
		if f.class.Gravity() > sec.class.Gravity() {
			sec.class = f.class
		}
	}
	if sec.class.Gravity() > api.Cosmetic.Gravity() {
		// They would only bury the edits that matter.
		sec.findings = filter(sec.findings, func(f *finding) bool { return f.class != api.Cosmetic })
	}
	lone := cmp.Or(sec.clauses[0], sec.clauses[1])
	switch {
	case lone == nil || lone.paired() || len(sec.findings) == 0:
	case lone.line < 0 && slices.ContainsFunc(sec.passages, func(p *passage) bool { return p.only == nil }):
	case sec.clauses[1] == nil:
		sec.class = api.Removed
	default:
		sec.class = api.Added
	}
}

// titles gives the section's title for the report, and its titles without their numbers, the base's first.
func (c *comparison) titles(sec *section) (shown string, bare []string) {
	for i, s := range c.sides() {
		if cl := sec.clauses[i]; cl != nil {
			numbered, plain := c.title(s, cl)
			shown, bare = cmp.Or(shown, numbered), append(bare, plain)
		}
	}
	switch {
	case sec.isClause():
		return shown, bare
	case sec.kind == document.Header:
		shown = "Header"
	case sec.kind == document.Footer:
		shown = "Footer"
	default:
		shown = "Preamble"
	}
	return shown, []string{shown}
}

// applyFilters drops the sections that the caller is not interested in.
func (c *comparison) applyFilters(differing []*section, options Options) []*section {
	if len(options.OnlyClauses)+len(options.IgnoreClauses) == 0 {
		return differing
	}
	titles := map[*section][]string{}
	var all []string
	for _, sec := range c.sections.all {
		_, bare := c.titles(sec)
		titles[sec] = mapped(bare, strings.ToLower)
		if sec.isClause() || slices.ContainsFunc(sec.passages, func(p *passage) bool { return !p.empty() }) {
			all = append(all, titles[sec]...)
		}
	}
	matches := func(titles, patterns []string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			return slices.ContainsFunc(titles, func(title string) bool { return strings.Contains(title, pattern) })
		})
	}
	usable := func(name string, patterns []string) (found []string) {
		for _, pattern := range patterns {
			if plain := strings.ToLower(strings.TrimSpace(pattern)); plain != "" && matches(all, []string{plain}) {
				found = append(found, plain)
			} else {
				c.warn("%s: %q matches no clause title", name, shorten(pattern, 100))
			}
		}
		return found
	}
	only, ignore := usable("only_clauses", options.OnlyClauses), usable("ignore_clauses", options.IgnoreClauses)
	// A new title can bring a clause into view, but cannot take it out.
	return filter(differing, func(sec *section) bool {
		return (len(only) == 0 || matches(titles[sec], only)) && !matches(titles[sec][:1], ignore)
	})
}
