package summary

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"chirograph/api"
	"chirograph/internal/deepdiff/rules"
)

const maxSuggestions = 5000

// suggester gathers options. Where none would explain some noise without hiding a diff that
// looks real, it offers none.
type suggester struct {
	judge  Judge
	budget *rules.Budget
	count  int
	cut    bool

	// group is the one being visited, and options are what it has earned.
	group   *group
	options api.GroupOptions
}

// position is a node, with all that a selector of it would reach.
type position struct {
	*node
	path string
	// shadowed are the nodes that the path's wildcards also select.
	shadowed []*node
	// inShuffled says that the array just above is unordered.
	inShuffled bool
	// mispaired says that an array above only seemed to be shuffled, so that unrelated elements were compared.
	mispaired bool
	// least is how many variations it takes to learn from.
	least int
}

func (s *suggester) suggest(g *group) api.GroupOptions {
	s.group, s.options = g, api.GroupOptions{}
	// Among so many lines, one variation is more likely data that changed between the runs than noise.
	const manyLines = 50
	root := position{node: &g.root, path: "$", least: 1}
	if g.total >= manyLines {
		root.least = 2
	}
	s.visit(root)
	return s.options
}

func (s *suggester) visit(at position) {
	at.generalise()
	if at.comesAndGoes() && at.isRare() {
		if at.bugsWithin() == 0 && s.admit(api.OutputRule{Path: at.path}) {
			s.options.Ignore = append(s.options.Ignore, at.path)
		}
		return
	}
	var rule api.OutputRule
	switch {
	case at.mispaired && at.inPlace == 0 || at.shadowsBugs():
	case !at.inShuffled && at.rows.areRows():
		for i := range at.rows.columns {
			s.offer(strings.TrimSuffix(at.path, anyElement)+"["+strconv.Itoa(i)+"]", at.rows.columns[i].rule(s.judge, at.least))
		}
	default:
		rule = at.rule(s.judge, at.least)
	}
	if len(at.children) > 0 && !at.embedded {
		rule.Tolerance, rule.RelativeTolerance = "", "" // it would hold for all beneath
	}
	at.addStructure(&rule)
	s.offer(at.path, rule)
	for _, step := range at.steps() {
		s.visit(at.descend(step))
	}
}

func (s *suggester) offer(path string, rule api.OutputRule) {
	if reflect.ValueOf(rule).IsZero() {
		return
	}
	if rule.Path = path; s.admit(rule) {
		s.options.Rules = append(s.options.Rules, rule)
	}
}

func (s *suggester) admit(rule api.OutputRule) bool {
	if s.count == maxSuggestions || !s.budget.Admit(s.group.name, rule) {
		s.cut = true
		return false
	}
	s.count++
	return true
}

func (at position) descend(step string) position {
	next := position{node: at.children[step], path: at.path + step, inShuffled: at.isShuffled(), least: at.least}
	next.mispaired = at.mispaired || at.order.varied > 0 && !next.inShuffled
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

// addStructure adds the settings for all noise but that within numbers and strings.
func (at position) addStructure(rule *api.OutputRule) {
	if at.isShuffled() {
		if rule.Key = at.steadyKey(); rule.Key == nil {
			rule.Unordered = new(true)
		}
	}
	if at.rekeying.varied > 0 && at.rekeying.changed == 0 {
		if rule.AnyKeys = new(true); at.keys.Texts != nil && at.keys.KeyPattern() != "" {
			formOf(rule).Keys = at.keys.KeyPattern()
		}
	}
	if at.nullForMissing.isChance() && at.bugsWithin() == 0 {
		rule.NullIsMissing = new(true)
	}
	if at.emptyForNull.isChance() && at.bugsWithin() == 0 {
		rule.EmptyIsNull = new(true)
	}
	if at.embedded {
		rule.EmbeddedJSON = new(true)
	}
	if at.shadowsBugs() {
		return
	}
	if at.flips(at.truth) {
		formOf(rule).Boolean = true
	}
	if at.flips(at.null) {
		formOf(rule).Nullable = true
	}
	if at.comesAndGoes() {
		formOf(rule).Optional = true
	}
}

// isShuffled reports whether an array's order is noise. Elements with noise of their own, such as rows
// of small random numbers, now and then look shuffled by chance.
func (n *node) isShuffled() bool {
	const seldom, countless = 10, 7 // seven elements have 5,040 orders
	return n.order.varied > 0 && seldom*n.order.varied >= n.keptOrder && n.order.allows(n.order.changed, n.longest >= countless)
}

func (at position) flips(t toggle) bool { return t.varied >= at.least && t.isChance() }

// comesAndGoes reports whether a named field is there by chance, such as one that is left out when it is empty.
func (at position) comesAndGoes() bool {
	named := !strings.HasSuffix(at.path, anyMember) && !strings.HasSuffix(at.path, anyElement)
	return named && at.flips(at.presence) && !at.shadowsBugs()
}

// isRare reports whether two runs have had a field at once too seldom to tell what its value may do.
func (n *node) isRare() bool {
	const enough, seldom = 5, 4
	alwaysSteady := n.steady > 0 && n.steady == n.twice
	return !alwaysSteady && seldom*n.twice < n.presence.gained+n.presence.lost && n.variationsWithin() < enough
}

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
		if inner := elements.children[string(rules.AppendName(nil, []byte(field)))]; inner == nil || inner.variations() == 0 {
			return []string{field}
		}
	}
	return nil
}
