package reconcile

import (
	"cmp"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

// straySearch finds texts among a side's stray lines.
type straySearch struct {
	*align.Side
	// free has an entry for each stray line, by its index, that is true until the line is taken.
	free  map[int]bool
	index align.PhraseIndex
}

func newStraySearch(s *align.Side) *straySearch {
	search := &straySearch{Side: s, free: map[int]bool{}, index: align.PhraseIndex{}}
	for _, l := range strayLines(s) {
		keys := s.KeysOf(l.Tokens)
		search.free[l.Index] = true
		search.index.Add(l.Index, align.Phrases(keys))
		search.index.Add(l.Index, keys[:min(len(keys), 2)])
	}
	return search
}

func (search *straySearch) take(lines []*tokenize.Line) {
	for _, l := range lines {
		search.free[l.Index] = false
	}
}

// find gives the run of free lines that is most like the text, if it is like enough. Of equals it takes the nearest to a token.
func (search *straySearch) find(keys []uint64, near int) []*tokenize.Line {
	const leastLikeness = 0.5
	distance := func(i int) int { return max(search.Lines[i].Tokens.Lo-near, 2*(near-search.Lines[i].Tokens.Lo)) }
	seed, most := -1, 0
	for i, count := range search.index.Shared(append(slices.Clone(align.Phrases(keys)), keys[:min(len(keys), 1)]...)) {
		if search.free[i] && (count > most || count == most && cmp.Or(distance(i)-distance(seed), i-seed) < 0) {
			seed, most = i, count
		}
	}
	if seed < 0 {
		return nil
	}
	wanted := map[uint64]int{}
	for _, key := range keys {
		wanted[key]++
	}
	lines := []*tokenize.Line{&search.Lines[seed]}
	search.takeWords(lines[0], wanted, 0)
	for l := search.neighbour(lines[0], -1); l != nil && search.belongs(l, lines[0], wanted); l = search.neighbour(l, -1) {
		lines = slices.Insert(lines, 0, l)
	}
	for l := search.neighbour(&search.Lines[seed], 1); l != nil && search.belongs(l, l, wanted); l = search.neighbour(l, 1) {
		lines = append(lines, l)
	}
	if align.Overlap(keys, search.KeysOf(lines[0].Tokens.Join(lines[len(lines)-1].Tokens))) < leastLikeness {
		return nil
	}
	return lines
}

// neighbour gives the next body line in a direction, if it is free.
func (search *straySearch) neighbour(from *tokenize.Line, step int) *tokenize.Line {
	for i := from.Index + step; i >= 0 && i < len(search.Lines); i += step {
		if l := &search.Lines[i]; l.InBody() && !l.Tokens.Empty() {
			if search.free[i] {
				return l
			}
			break
		}
	}
	return nil
}

// belongs reports whether a line is mostly words that are still wanted, or is a marker that stands alone.
// lower is the lower of the line and the one that it would join.
func (search *straySearch) belongs(l, lower *tokenize.Line, wanted map[uint64]int) bool {
	switch marker, end := leadingMarker(l); {
	case l != lower && marker != "" && !wording.HasWords(l.Text[end:]):
		own, _ := leadingMarker(lower)
		return own == ""
	case lower.Continues:
		return search.takeWords(l, wanted, 0.3)
	}
	return search.takeWords(l, wanted, 0.6)
}

// takeWords takes a line's words out of those wanted, if at least a share of them are.
func (search *straySearch) takeWords(l *tokenize.Line, wanted map[uint64]int, share float64) bool {
	var taken []uint64
	for _, key := range search.KeysOf(l.Tokens) {
		if wanted[key] > 0 {
			wanted[key]--
			taken = append(taken, key)
		}
	}
	if float64(len(taken)) >= share*float64(l.Tokens.Len()) {
		return true
	}
	for _, key := range taken {
		wanted[key]++
	}
	return false
}

// reachesFoot reports whether only stray lines follow these on their page, or in a document without pages.
func (search *straySearch) reachesFoot(lines []*tokenize.Line) bool {
	last := lines[len(lines)-1]
	for i := last.Index + 1; i < len(search.Lines) && search.Lines[i].Page == last.Page; i++ {
		if _, stray := search.free[i]; search.Lines[i].InBody() && !search.Lines[i].Tokens.Empty() && !stray {
			return false
		}
	}
	return true
}
