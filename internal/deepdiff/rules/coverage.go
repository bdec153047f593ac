package rules

import (
	"fmt"
	"maps"
	"slices"

	"chirograph/internal/deepdiff/tape"
)

// Coverage finds the selectors of a set that select nothing. A comparison cannot tell, since it
// passes over whatever is written alike on both sides. A Coverage is for one goroutine.
type Coverage struct {
	set *Set
	// selected has the rules that have been tried, and says whether each has selected a value.
	selected map[*rule]bool
	searches map[string]*search
	grew     func(bytes int)
}

// search is the automaton of one group's selectors.
type search struct {
	root *Scope
	// left counts those that have selected nothing here.
	left  int
	found []bool
}

// NewCoverage returns a Coverage that has seen no value. It tells grew of the bytes that it takes.
func (set *Set) NewCoverage(grew func(bytes int)) *Coverage {
	return &Coverage{set: set, selected: map[*rule]bool{}, searches: map[string]*search{}, grew: grew}
}

// Forget lets go of the automata, and keeps what they found.
func (c *Coverage) Forget() { clear(c.searches) }

// Look seeks a group's selectors in an output. inside returns the JSON in a string, or an absent value.
func (c *Coverage) Look(group []byte, output tape.Value, inside func(tape.Value) tape.Value) {
	if !c.set.HasGroup(group) {
		group = []byte("\xFF") // no group's name
	}
	s := c.searches[string(group)]
	if s == nil {
		s = c.begin(c.set.Group(string(group)).rules)
		c.searches[string(group)] = s
	}
	if s.left > 0 && output.Present() {
		c.visit(s, output, s.root, inside)
	}
}

func (c *Coverage) begin(rules []*rule) *search {
	s := &search{found: make([]bool, len(rules))}
	for i, r := range rules {
		s.found[i] = r.everywhere || c.selected[r]
		if c.selected[r] = s.found[i]; !s.found[i] {
			s.left++
		}
	}
	if s.left > 0 {
		s.root = (&machine{rules: rules, grew: c.grew, searching: true}).root()
	}
	return s
}

func (c *Coverage) visit(s *search, v tape.Value, scope *Scope, inside func(tape.Value) tape.Value) {
	for _, i := range scope.selecting {
		if !s.found[i] {
			s.found[i], s.left, c.selected[scope.machine.rules[i]] = true, s.left-1, true
		}
	}
	if scope.selecting = nil; len(scope.pending) == 0 {
		return
	}
	if scope.EmbeddedJSON && v.Kind() == tape.String {
		v = inside(v)
	}
	children := v.Children()
	for i := 0; s.left > 0; i++ {
		switch child := children.Next(); {
		case !child.Present():
			return
		case v.Kind() == tape.Object:
			c.visit(s, children.Next(), scope.Field(child.Text()), inside)
		default:
			c.visit(s, child, scope.Index(i), inside)
		}
	}
}

// Merge counts in what another Coverage of the same set has found.
func (c *Coverage) Merge(other *Coverage) {
	for r, selected := range other.selected {
		c.selected[r] = c.selected[r] || selected
	}
}

// Warnings names the selectors that were tried and selected nothing.
func (c *Coverage) Warnings() (warnings []string) {
	const most = 20
	idle := 0
	list := func(rules []*rule, where string) {
		for _, r := range rules {
			if selected, tried := c.selected[r]; tried && !selected {
				if idle++; idle <= most {
					warnings = append(warnings, fmt.Sprintf("The selector %.200s%s selected nothing.", r.Path, where))
				}
			}
		}
	}
	list(c.set.rules, "")
	for _, name := range slices.Sorted(maps.Keys(c.set.groups)) {
		list(c.set.groups[name], fmt.Sprintf(" of the group %.100q", name))
	}
	if idle > most {
		warnings = append(warnings, fmt.Sprintf("%d more selectors selected nothing.", idle-most))
	}
	return warnings
}
