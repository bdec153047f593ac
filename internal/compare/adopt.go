package compare

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"chirograph/internal/document"
)

// adoptFloats finds the notes and text boxes that only this side declares among the other side's stray lines.
func (c *comparison) adoptFloats(s *side, strays []int, a *amendments) {
	other := s.other
	lone := append(s.loneFlows(document.Note), s.loneFlows(document.TextBox)...)
	search := newStraySearch(other, strays, len(lone) > 0)
	adopted := map[*flow]int{}
	for _, f := range lone {
		indexes := search.find(s.keysOf(f.span), c.placeAcross(s, f.anchor))
		if indexes == nil {
			continue
		}
		lines := mapped(indexes, func(i int) *line { return &other.lines[i] })
		marker, _ := leadingMarker(lines[0])
		if n, err := strconv.Atoi(marker); err == nil && n > 2*len(s.flows) && (f.cited == nil || marker != f.cited.marker) {
			marker = "" // an amount, not the count of a note
		}
		if f.Kind == document.Note && marker == "" && !search.reachesFoot(indexes) || f.Kind == document.TextBox && !c.boxMayLieAt(s, f, lines[0]) {
			continue
		}
		// Readers count their flows up from 0, so these cannot clash.
		id := document.Flow{Kind: f.Kind, ID: -1 - indexes[0]}
		if a.claim(func() { other.adopt(lines, id, s.word(f.lo)) }, lines...) {
			search.take(indexes)
			adopted[f], other.adoptedMarkers[id.ID] = id.ID, marker
		}
	}
	for _, own := range s.citations {
		id, found := adopted[own.note]
		if theirs := own.note.partner; theirs != nil && own.partner == nil {
			id, found = theirs.ID, true
		}
		if found {
			c.adoptMarker(s, own, id, a)
		}
	}
}

// isAdopted reports whether a note was found among stray lines, where its marker may have been lost with its form.
func (f *flow) isAdopted() bool { return f.ID < 0 }

// boxMayLieAt allows a text box anywhere near its anchor, but not in another table cell than its own.
func (c *comparison) boxMayLieAt(s *side, box *flow, l *line) bool {
	if l.inTable() && !s.other.doc.Traits.LaidOut {
		return c.facingAfter(s, box.anchor-1).touches(l.tokens.lo)
	}
	return c.floatsNearby(s, box.anchor, l.tokens.lo+1)
}

// adopt moves lines into a note or text box. firstWord is how the other side's starts.
func (s *side) adopt(lines []*line, id document.Flow, firstWord string) {
	for _, l := range lines {
		l.flow = id
	}
	if id.Kind != document.Note {
		return
	}
	first, last := lines[0], lines[len(lines)-1]
	if marker, end := leadingMarker(first); s.adoptedMarkers[id.ID] != "" && (marker != firstWord || strings.HasPrefix(strings.TrimSpace(first.text[end:]), firstWord)) {
		first.replace(replacement{0, end, ""})
		first.unit, first.skip = nil, 0
	}
	// A web page ends each note with a link back to its citation.
	if text := strings.TrimRight(last.text, "↩↑ "); len(text) < len(last.text) {
		last.replace(replacement{len(text), len(last.text), ""})
	}
}

var noteMarker = regexp.MustCompile(`^\s*(?:\[\^?(\w{1,4})\]:?|([⁰¹²³⁴-⁹]+)|([*†‡]+)|\(?(\d{1,3}|[ivx]{1,5})[.)]?(?:\s|$))`)

// leadingMarker reads the number or sign that a note starts with.
func leadingMarker(l *line) (marker string, end int) {
	if l.unit != nil && l.unit.Numbered() && !l.unit.spelled {
		return l.unit.Number, l.skip
	}
	if found := noteMarker.FindStringSubmatch(l.text); found != nil {
		return transpose(strings.Join(found[1:], ""), raisedDigits, digits), len(found[0])
	}
	if rest := strings.TrimLeft(l.text, digits); len(l.text)-len(rest) <= 2 && (unicode.IsUpper(firstRune(rest)) || isUnspaced(firstRune(rest))) {
		return l.text[:len(l.text)-len(rest)], len(l.text) - len(rest)
	}
	return "", 0
}

// adoptMarker turns a note's marker, typed or raised in the other side's wording at the place of this side's citation, into a citation.
func (c *comparison) adoptMarker(s *side, own *citation, note int, a *amendments) {
	other, facing := s.other, c.facingCitation(s, own)
	marker := cmp.Or(other.adoptedMarkers[note], own.marker)
	if facing.empty() || marker == "" {
		return
	}
	const reach = 40
	for at := facing.lo; at < min(facing.hi, facing.lo+reach); at++ {
		l, t := other.lineOf(at), other.tokens[at]
		cut, found := markerAt(l, l.textOffset(int(t.start)), min(len(l.text), l.textOffset(int(t.end))), marker)
		if found && !slices.ContainsFunc(a.cuts[l], func(r replacement) bool { return r.start < cut.end && cut.start < r.end }) {
			a.cuts[l] = append(a.cuts[l], cut)
			l.citations = append(slices.Clip(l.citations), document.Citation{Offset: cut.start, Note: note, Marker: marker})
			return
		}
	}
}

// markerAt finds a marker that starts with the token text[start:end], or ends it. Plain digits are one only
// where they hang on a word or stop, and never on other digits.
func markerAt(l *line, start, end int, marker string) (replacement, bool) {
	for _, form := range []string{"[" + marker + "]", "[^" + marker + "]"} {
		if strings.HasPrefix(l.text[start:], form) {
			return replacement{start, start + len(form), ""}, true
		}
	}
	word := l.text[start:end]
	if raised := transpose(marker, digits, raisedDigits); raised != marker && strings.HasPrefix(word, raised) {
		return replacement{start, start + len(raised), ""}, true
	}
	stem, ends := strings.CutSuffix(word, marker)
	before := lastRune(l.text[:start+len(stem)])
	hangs := start+len(stem) > 0 && !unicode.IsSpace(before) && !unicode.IsDigit(before) && !strings.ContainsAny(stem, digits)
	return replacement{start + len(stem), end, ""}, ends && (hangs || !hasWording(marker))
}

// straySearch finds texts among a side's stray lines.
type straySearch struct {
	*side
	free  map[int]bool
	index phraseIndex
}

func newStraySearch(s *side, strays []int, needed bool) *straySearch {
	search := &straySearch{side: s, free: map[int]bool{}, index: phraseIndex{}}
	for _, i := range strays {
		if needed {
			keys := s.keysOf(s.lines[i].tokens)
			search.free[i] = true
			search.index.add(i, phrases(keys))
			search.index.add(i, keys[:min(len(keys), 2)])
		}
	}
	return search
}

func (search *straySearch) take(lines []int) {
	for _, i := range lines {
		search.free[i] = false
	}
}

// find gives the run of free lines that is most like the text, if it is like enough. Of equals it takes the nearest to a token.
func (search *straySearch) find(keys []uint64, near int) []int {
	const leastLikeness = 0.5
	distance := func(i int) int { return max(search.lines[i].tokens.lo-near, 2*(near-search.lines[i].tokens.lo)) }
	seed, most := -1, 0
	for i, count := range search.index.shared(append(slices.Clone(phrases(keys)), keys[:min(len(keys), 1)]...)) {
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
	search.spend(seed, wanted, 0)
	lines := []int{seed}
	for i := search.neighbour(seed, -1); i >= 0 && search.belongs(i, lines[0], wanted); i = search.neighbour(i, -1) {
		lines = slices.Insert(lines, 0, i)
	}
	for i := search.neighbour(seed, 1); i >= 0 && search.belongs(i, i, wanted); i = search.neighbour(i, 1) {
		lines = append(lines, i)
	}
	whole := span{search.lines[lines[0]].tokens.lo, search.lines[lines[len(lines)-1]].tokens.hi}
	if overlap(keys, search.keysOf(whole)) < leastLikeness {
		return nil
	}
	return lines
}

// neighbour gives the next body line in a direction, if it is free.
func (search *straySearch) neighbour(i, step int) int {
	for i += step; i >= 0 && i < len(search.lines); i += step {
		if l := &search.lines[i]; l.inBody() && !l.tokens.empty() {
			if search.free[i] {
				return i
			}
			break
		}
	}
	return -1
}

// belongs reports whether a line is mostly words that are still wanted, or is a marker or link that stands alone.
// lower is the lower of the line and the one that it would join.
func (search *straySearch) belongs(i, lower int, wanted map[uint64]int) bool {
	l := &search.lines[i]
	if marker, end := leadingMarker(l); i != lower && marker != "" && !hasWording(l.text[end:]) {
		own, _ := leadingMarker(&search.lines[lower])
		return own == ""
	}
	if strings.Trim(l.text, "↩↑ ") == "" {
		return i == lower
	}
	if search.lines[lower].Continues {
		return search.spend(i, wanted, 0.3)
	}
	return search.spend(i, wanted, 0.6)
}

// spend takes a line's words out of those wanted, if at least a share of them are.
func (search *straySearch) spend(i int, wanted map[uint64]int, share float64) bool {
	var spent []uint64
	keys := search.keysOf(search.lines[i].tokens)
	for _, key := range keys {
		if wanted[key] > 0 {
			wanted[key]--
			spent = append(spent, key)
		}
	}
	if float64(len(spent)) >= share*float64(len(keys)) {
		return true
	}
	for _, key := range spent {
		wanted[key]++
	}
	return false
}

// reachesFoot reports whether only stray lines follow these on their page, or in a document without pages.
func (search *straySearch) reachesFoot(lines []int) bool {
	last := lines[len(lines)-1]
	for i := last + 1; i < len(search.lines) && search.lines[i].Page == search.lines[last].Page; i++ {
		if _, stray := search.free[i]; search.lines[i].inBody() && !search.lines[i].tokens.empty() && !stray {
			return false
		}
	}
	return true
}
