package summary

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/deepdiff/tape"
)

const (
	// tableSize is how many paths a table holds before the rarer half is dropped.
	tableSize       = 4096
	entryBytes      = 256
	maxExampleBytes = 2048
)

// tally counts pairs by path. Counts are exact until a table fills. After that, a path that was
// dropped and comes again counts from there.
type tally struct {
	// Paths that seem to hold an id have a table of their own, so that they cannot crowd out the rest.
	named, numbered table
	bytes           int
	dropped         bool
	// seen counts the entries ever made.
	seen int
}

type table map[string]*entry

type entry struct {
	path         string
	count, order int
	example      *api.BatchExample
}

func (e *entry) bytes() int {
	size := entryBytes + len(e.path)
	if e.example != nil {
		size += len(e.example.ID) + len(e.example.OldValue) + len(e.example.NewValue)
	}
	return size
}

func (t *tally) count(path string, example func() *api.BatchExample) {
	if t.named == nil {
		t.named, t.numbered = table{}, table{}
	}
	in := t.named
	if holdsID(path) {
		in = t.numbered
	}
	e := in[path]
	if e == nil {
		if len(in) == tableSize {
			t.dropRarest(in)
		}
		e = &entry{path: path, order: t.seen, example: example()}
		in[path], t.seen, t.bytes = e, t.seen+1, t.bytes+e.bytes()
	}
	e.count++
}

// holdsID guesses whether a path or a name has an id in it. Fields such as line2 and p99 do not.
func holdsID(text string) bool {
	digits := 0
	for i := range len(text) {
		if text[i]-'0' <= 9 {
			digits++
		}
	}
	return digits > 2
}

func (t *tally) dropRarest(from table) {
	for _, e := range slices.SortedFunc(maps.Values(from), commonerFirst)[tableSize/2:] {
		delete(from, e.path)
		t.bytes -= e.bytes()
	}
	t.dropped = true
}

func commonerFirst(a, b *entry) int { return cmp.Or(b.count-a.count, a.order-b.order) }

// commonest returns up to limit entries, and whether anything is left out or cut.
func (t *tally) commonest(limit int) (entries []*entry, cut bool) {
	entries = slices.AppendSeq(slices.Collect(maps.Values(t.named)), maps.Values(t.numbered))
	slices.SortFunc(entries, commonerFirst)
	cut = t.dropped || len(entries) > limit || slices.ContainsFunc(entries, func(e *entry) bool { return len(e.path) > MaxPathBytes })
	return entries[:min(limit, len(entries))], cut
}

func shownPath(path string) string {
	if len(path) > MaxPathBytes {
		return strings.ToValidUTF8(path[:MaxPathBytes], "") + "…"
	}
	return path
}

func exampleOf(line *Line, f *Finding, longest int) *api.BatchExample {
	example := &api.BatchExample{Line: line.Number}
	keep := func(value []byte) []byte {
		if len(value) <= longest {
			return bytes.Clone(value)
		}
		example.Truncated = true
		return tape.AppendQuoted(nil, append(bytes.ToValidUTF8(value[:longest/4], nil), "…"...))
	}
	example.ID, example.OldValue, example.NewValue = keep(line.ID), keep(f.Old), keep(f.New)
	return example
}
