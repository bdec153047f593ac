package summary

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"chirograph/api"
	"chirograph/internal/deepdiff/rules"
)

const maxSuggestions = 1000

// suggester gathers options. Where none would explain some noise without hiding a diff that
// looks real, it offers none.
type suggester struct {
	options api.OutputOptions
	cut     bool
}

// position is a node, with all that a selector of it would reach.
type position struct {
	*node
	path string
	// shadowed are the nodes that the path's wildcards also select.
	shadowed []*node
	// unsure says that an array above is shuffled. When the control happens to keep its order,
	// unrelated elements are compared, and their diffs mean nothing.
	unsure bool
	// inShuffled says that it is the array just above.
	inShuffled bool
}

func (t *tree) suggest() (options api.OutputOptions, cut bool) {
	s := suggester{cut: t.cut}
	s.visit(position{node: &t.root, path: "$"})
	return s.options, s.cut
}

func (s *suggester) visit(at position) {
	at.generalise()
	rule, ignore := at.explain()
	if ignore || rule.Path != "" {
		for _, rule.Path = range at.selectors() {
			s.offer(rule, ignore)
		}
	}
	if ignore && !at.inRows() {
		return
	}
	for _, step := range at.steps() {
		s.visit(at.descend(step))
	}
}

func (s *suggester) offer(rule api.OutputRule, ignore bool) {
	switch {
	case len(s.options.Ignore)+len(s.options.Rules) == maxSuggestions:
		s.cut = true
	case ignore:
		s.options.Ignore = append(s.options.Ignore, rule.Path)
	default:
		s.options.Rules = append(s.options.Rules, rule)
	}
}

// inRows reports whether the position is the elements of arrays in which only some columns are noisy.
func (at position) inRows() bool { return !at.inShuffled && at.columns.steps() != nil }

// selectors returns the position's path, or one for each noisy column.
func (at position) selectors() []string {
	if !at.inRows() {
		return []string{at.path}
	}
	selectors := at.columns.steps()
	for i, step := range selectors {
		selectors[i] = strings.TrimSuffix(at.path, anyElement) + step
	}
	return selectors
}

func (at position) descend(step string) position {
	next := position{node: at.children[step], path: at.path + step, inShuffled: at.seen&shuffled != 0}
	next.unsure = at.unsure || next.inShuffled
	for _, n := range append([]*node{at.node}, at.shadowed...) {
		if step != anyMember && step != anyElement {
			if child := n.children[step]; child != nil && child != next.node {
				next.shadowed = append(next.shadowed, child)
			}
			continue
		}
		for _, child := range n.children {
			if child != next.node {
				next.shadowed = append(next.shadowed, child)
			}
		}
	}
	return next
}

// explain returns the rule for the noise at a position, which has no path if there is none,
// or says to ignore it.
func (at position) explain() (rule api.OutputRule, ignore bool) {
	if at.comesAndGoes() {
		return rule, true
	}
	set := func() *api.OutputRule {
		rule.Path = at.path
		return &rule
	}
	if at.seen&shuffled != 0 {
		if set().Key = at.steadyKey(); rule.Key == nil {
			rule.Unordered = new(true)
		}
	}
	if at.seen&respelledDate != 0 {
		set().Dates = new(true)
	}
	if at.seen&nullForMissing != 0 {
		set().NullIsMissing = new(true)
	}
	if at.seen&embeddedJSON != 0 {
		set().EmbeddedJSON = new(true)
	}
	small := at.jitter
	risky := at.changesLookReal() || at.hidesBugs()
	if !risky {
		small.add(at.drift)
	}
	if small.pairs > 0 {
		set().Tolerance, rule.RelativeTolerance = small.tolerance()
	}
	if at.wild == 0 || risky {
		return rule, false
	}

	switch distance := max(at.wildDistance, small.absolute); {
	case at.seen&wildShape != 0:
		return rule, !outweigh(at.reshapes, at.wild)
	case at.reshapes == 0 && at.seen&embeddedJSON == 0 && !at.amongStrings():
		return rule, true
	case at.seen&wildBool != 0:
		return rule, at.unsure
	case at.seen&wildNumber != 0 && distance < 1e300:
		// The value is noise, but somewhere it has vanished or changed its type, which ignore would hide.
		set().Tolerance, rule.RelativeTolerance = withMargin(distance), ""
	}
	if at.seen&wildString != 0 {
		set().Pattern = new(at.wildForm.pattern())
	}
	return rule, false
}

// comesAndGoes reports whether a named field is there by chance, such as one that is left out when
// it is empty, and nothing about its value looks like a bug.
func (at position) comesAndGoes() bool {
	if !at.presence.isChance() || at.retypes > 0 || strings.HasSuffix(at.path, anyMember) {
		return false
	}
	valueNoise := at.wild - at.presence.arrivals + at.drift.pairs
	if at.changes > 0 && (valueNoise <= 0 || outweigh(at.changes, valueNoise)) {
		return false
	}
	return at.bugsWithin() == at.bugs() && !at.shadowsBugs()
}

// amongStrings reports whether the noise is in a list of strings, of which ignore would hide all the others.
func (at position) amongStrings() bool {
	return at.seen&(wildString|wildBool) == wildString && strings.HasSuffix(at.path, anyElement)
}

// hidesBugs reports whether excusing everything at a position would excuse unexplained diffs too.
func (at position) hidesBugs() bool { return at.bugsWithin() > 0 || at.shadowsBugs() }

func (at position) shadowsBugs() bool {
	return slices.ContainsFunc(at.shadowed, func(n *node) bool { return n.bugsWithin() > 0 })
}

// steadyKey returns the best field that always told an array's elements apart and has no noise itself.
func (n *node) steadyKey() []string {
	elements := n.children[anyElement]
	for _, field := range n.key {
		if elements == nil {
			return []string{field}
		}
		if inner := elements.children[string(rules.AppendName(nil, []byte(field)))]; inner == nil || !inner.noisy() {
			return []string{field}
		}
	}
	return nil
}

// tolerance returns an absolute or a relative tolerance: the one that allows less beyond what was
// seen, at the end of the range where it fits worst.
func (s spread) tolerance() (absolute, relative json.Number) {
	absoluteExcess, relativeExcess := s.absolute/(s.relative*s.smallest), s.relative*s.largest/s.absolute
	switch {
	case s.relative > driftShare || absoluteExcess <= 1.01*relativeExcess:
		return withMargin(s.absolute), ""
	case s.relative <= jitterShare:
		return "", withMargin(min(s.relative, jitterShare/2)) // no more than a control would excuse
	}
	return "", withMargin(s.relative)
}

// withMargin doubles a bound, and rounds it up to a round number.
func withMargin(bound float64) json.Number {
	wanted := 1.999 * max(bound, 1e-300) // just under 2, so that rounding does not turn 0.01 into 0.03
	for exponent := int(math.Floor(math.Log10(wanted))); ; exponent++ {
		for _, digits := range []string{"1", "1.5", "2", "3", "4", "5", "6", "8"} {
			if round, _ := strconv.ParseFloat(fmt.Sprintf("%se%d", digits, exponent), 64); round >= wanted {
				text, _ := json.Marshal(round)
				return json.Number(text)
			}
		}
	}
}
