package summary

import (
	"cmp"
	"slices"

	"chirograph/api"
)

const (
	// maxGroups are followed from their first line. Past that, as many more get a place at their first mismatch.
	maxGroups       = 2000
	maxGroupsListed = 250
	maxGroupPaths   = 20
	// maxGroupPathBytes bounds the paths and examples of all groups together.
	maxGroupPathBytes    = 4 << 20
	maxGroupExampleBytes = 256
	groupBytes           = nodeBytes + 128
)

// group sums up the lines that have one group, or none.
type group struct {
	name                     string
	total, mismatched, order int
	paths                    []*entry
	// root holds the evidence. A group that came late has none.
	root node
	late bool
}

type groups struct {
	byName           map[string]*group
	bytes, pathBytes int
	// named says that some line has a group, and cut that something found no room.
	named, cut bool
}

// of returns a line's group, or nil if there is no room for it.
func (gs *groups) of(name []byte, mismatched bool) *group {
	gs.named = gs.named || len(name) > 0
	name = name[:min(len(name), MaxPathBytes+1)]
	if g := gs.byName[string(name)]; g != nil {
		return g
	}
	late := len(name) > 0 && (len(gs.byName) >= maxGroups || len(name) > MaxPathBytes)
	if gs.cut = gs.cut || late; late && (!mismatched || len(gs.byName) >= 2*maxGroups) {
		return nil
	}
	if gs.byName == nil {
		gs.byName = map[string]*group{}
	}
	g := &group{name: string(name), order: len(gs.byName), late: late}
	gs.byName[g.name], gs.bytes = g, gs.bytes+groupBytes+len(name)
	return g
}

func (gs *groups) count(g *group, line *Line, f *Finding) {
	at := slices.IndexFunc(g.paths, func(e *entry) bool { return e.path == f.Path })
	switch {
	case at >= 0:
		g.paths[at].count++
	case len(g.paths) == maxGroupPaths || gs.pathBytes > maxGroupPathBytes:
		gs.cut = gs.cut || g.name != ""
	default:
		e := &entry{path: f.Path, count: 1, order: len(g.paths), example: exampleOf(line, f, maxGroupExampleBytes)}
		g.paths, gs.pathBytes = append(g.paths, e), gs.pathBytes+e.bytes()
	}
}

// sorted returns the groups with the most mismatches first.
func (gs *groups) sorted() []*group {
	all := make([]*group, 0, len(gs.byName))
	for _, g := range gs.byName {
		all = append(all, g)
	}
	slices.SortFunc(all, func(a, b *group) int { return cmp.Or(b.mismatched-a.mismatched, a.order-b.order) })
	return all
}

func (gs *groups) list() (listed []api.BatchGroup, cut bool) {
	if !gs.named {
		return nil, false
	}
	all := gs.sorted()
	for _, g := range all[:min(len(all), maxGroupsListed)] {
		slices.SortFunc(g.paths, commonerFirst)
		listed = append(listed, api.BatchGroup{Group: shownPath(g.name), Total: g.total, Mismatched: g.mismatched, Paths: pathsOf(g.paths)})
	}
	return listed, gs.cut || len(all) > maxGroupsListed
}
