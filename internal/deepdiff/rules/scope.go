package rules

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// Scope holds the settings at a path, and leads to the scopes beneath it. Scopes are the states of
// an automaton that is built as it is used, so a step costs at most one lookup however many
// selectors there are. Those from one call of Root are for one goroutine.
type Scope struct {
	Settings

	machine *machine
	// pending are the selectors that may still match beneath, and covering the rules that matched here or above.
	pending  []progress
	covering []int
	// selecting has, for a Coverage, the rules that matched here.
	selecting []int

	// named and indexed have an entry, nil until it is used, for each step that a selector spells out.
	named   map[string]*Scope
	indexed map[int]*Scope
	other   *Scope

	exactKey, lenientKey *Scope
}

// progress says how many steps of a rule's selector have matched.
type progress struct{ rule, steps int }

// The two scopes that need no automaton. They lead only to themselves, so goroutines may share them.
var (
	Exact   = uniform(Settings{})
	ignored = uniform(Settings{Ignored: true})
)

func uniform(settings Settings) *Scope {
	s := &Scope{Settings: settings}
	s.other = s
	return s
}

// Root returns the scope of $. The automaton tells grew of the bytes that it takes.
func (set *Set) Root(grew func(bytes int)) *Scope {
	if len(set.rules) == 0 {
		return Exact
	}
	return (&machine{rules: set.rules, grew: grew}).root()
}

func (m *machine) root() *Scope {
	m.scopes = map[string]*Scope{}
	var reached []progress
	for i, r := range m.rules {
		if r.everywhere {
			m.everywhere = append(m.everywhere, i)
		} else {
			reached = append(reached, progress{rule: i})
		}
	}
	return m.scope(reached, nil)
}

// Field returns the scope of an object's member.
func (s *Scope) Field(name []byte) *Scope {
	if s.named == nil {
		return s.Any()
	}
	child, spelled := s.named[string(name)]
	if !spelled {
		return s.Any()
	}
	if child == nil {
		child = s.advance(step{kind: byName, name: string(name)})
		s.named[string(name)] = child
	}
	return child
}

// Index returns the scope of an array's element.
func (s *Scope) Index(i int) *Scope {
	if s.indexed == nil {
		return s.Any()
	}
	child, spelled := s.indexed[i]
	if !spelled {
		return s.Any()
	}
	if child == nil {
		child = s.advance(step{kind: byIndex, index: i})
		s.indexed[i] = child
	}
	return child
}

// Any returns the scope of a member or element that no selector spells out.
func (s *Scope) Any() *Scope {
	if s.other == nil {
		s.other = s.advance(step{kind: wildcard})
	}
	return s.other
}

// SpellsIndexes reports whether some elements of an array here have scopes of their own.
func (s *Scope) SpellsIndexes() bool { return s.indexed != nil }

// KeyScopes returns scopes for this array's elements that ignore all but the fields of Key.
// The first compares those exactly, and the second by their settings.
func (s *Scope) KeyScopes() (exact, lenient *Scope) {
	if s.exactKey == nil {
		s.exactKey, s.lenientKey = Exact.only(s.Key), s.Any().only(s.Key)
	}
	return s.exactKey, s.lenientKey
}

func (s *Scope) only(fields []string) *Scope {
	only := &Scope{Settings: s.Settings, named: map[string]*Scope{}, other: ignored}
	only.Order, only.Key, only.AnyKeys, only.AllowAdded = ByIndex, nil, false, false
	for _, field := range fields {
		only.named[field] = s.Field([]byte(field))
	}
	return only
}

func (s *Scope) advance(taken step) *Scope {
	var reached []progress
	for _, p := range s.pending {
		next := s.machine.rules[p.rule].selector[p.steps]
		if next.deep {
			reached = append(reached, p)
		}
		if next.kind == wildcard || next.kind == taken.kind && next.name == taken.name && next.index == taken.index {
			reached = append(reached, progress{p.rule, p.steps + 1})
		}
	}
	slices.SortFunc(reached, func(a, b progress) int { return cmp.Or(a.rule-b.rule, a.steps-b.steps) })
	return s.machine.scope(slices.Compact(reached), s.covering)
}

// machine makes each distinct scope once.
type machine struct {
	rules      []*rule
	everywhere []int
	scopes     map[string]*Scope
	grew       func(bytes int)
	// searching is set for a Coverage, which goes on beneath what is ignored.
	searching bool
}

// scope returns the state in which the selectors have come so far, beneath the inherited rules.
func (m *machine) scope(reached []progress, inherited []int) *Scope {
	const scopeBytes, entryBytes = 512, 96
	key := binary.AppendUvarint(nil, uint64(len(reached)))
	for _, p := range reached {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(p.rule)), uint64(p.steps))
	}
	for _, i := range inherited {
		key = binary.AppendUvarint(key, uint64(i))
	}
	s := m.scopes[string(key)]
	if s == nil {
		s = m.build(reached, inherited)
		m.scopes[string(key)] = s
		m.grew(scopeBytes + len(key) + entryBytes*len(s.pending) + 16*len(s.covering))
	}
	return s
}

func (m *machine) build(reached []progress, inherited []int) *Scope {
	s := &Scope{machine: m}
	selecting := slices.Clone(m.everywhere)
	for _, p := range reached {
		switch r := m.rules[p.rule]; {
		case p.steps < len(r.selector):
			s.pending = append(s.pending, p)
		case r.ignore && !m.searching:
			return ignored
		default:
			selecting = append(selecting, p.rule)
		}
	}
	slices.Sort(selecting)
	for _, i := range selecting {
		s.selectBy(m.rules[i])
	}
	if m.searching {
		s.selecting = slices.Clone(selecting)
	}
	s.covering = slices.Compact(slices.Sorted(slices.Values(append(selecting, inherited...))))
	for _, i := range s.covering {
		s.inherit(m.rules[i])
	}
	for _, p := range s.pending {
		s.spell(m.rules[p.rule].selector[p.steps])
	}
	return s
}

func (s *Scope) spell(next step) {
	switch next.kind {
	case byName:
		if s.named == nil {
			s.named = map[string]*Scope{}
		}
		s.named[next.name] = nil
	case byIndex:
		if s.indexed == nil {
			s.indexed = map[int]*Scope{}
		}
		s.indexed[next.index] = nil
	case wildcard:
	}
}
