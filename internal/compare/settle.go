package compare

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// amendments are changes to the sides' lines. They wait until all evidence has been read from the streams, which they outdate.
type amendments struct {
	// claimed holds the lines that are to change flow or label.
	claimed map[*line]bool
	changes []func()
	cuts    map[*line][]replacement
}

// claim books a change of some lines, unless one of them is already booked.
func (a *amendments) claim(change func(), lines ...*line) bool {
	if slices.ContainsFunc(lines, func(l *line) bool { return a.claimed[l] }) {
		return false
	}
	for _, l := range lines {
		a.claimed[l] = true
	}
	a.changes = append(a.changes, change)
	return true
}

func (a *amendments) apply() {
	for l, cuts := range a.cuts {
		slices.SortFunc(cuts, func(x, y replacement) int { return x.start - y.start })
		slices.SortStableFunc(l.citations, func(x, y document.Citation) int { return x.Offset - y.Offset })
		l.replace(cuts...)
	}
	for _, change := range a.changes {
		change()
	}
}

// settle lets each side correct what was guessed about the other, and reports whether anything changed.
func (c *comparison) settle() bool {
	a := &amendments{claimed: map[*line]bool{}, cuts: map[*line][]replacement{}}
	for _, s := range c.sides() {
		c.dropRepeatedTableHeads(s, a)
		c.takeBackLines(s, a)
	}
	for _, s := range c.sides() {
		if len(a.changes) == 0 {
			strays := s.other.strayLines()
			c.adoptMargins(s, strays, a)
			c.adoptFloats(s, strays, a)
		}
	}
	for _, s := range c.sides() {
		c.rejoinSplitRows(s, a)
		c.settleLabels(s, a)
	}
	a.apply()
	return len(a.changes) > 0 || len(a.cuts) > 0
}

// takeBackLines returns to the body a supposed header, footer or contents entry that the other side has as wording just there.
func (c *comparison) takeBackLines(s *side, a *amendments) {
	used := map[int]bool{}
	for _, f := range s.flows {
		if f.Kind != contentsFlow && (!isMargin(f.Kind) || !s.doc.Traits.LaidOut) {
			continue
		}
		for _, i := range f.lines {
			l := &s.lines[i]
			at, found := c.facesOwnWords(s, l)
			// What the other side has as a header too is one, but for a title on the first page.
			if !found || l.settled || used[at] || (l.Page > 1 || f.Kind == document.Footer) && c.isConfirmedMargin(s, f) {
				continue
			}
			// A text file's copy of a header is set aside, even where it happens to face one.
			if theirs := s.other.lineOf(at); !isMargin(f.Kind) || !s.other.doc.Traits.Typed || theirs.inTable() || !showsMargin(s, f, theirs) {
				used[at] = true
				a.claim(func() { l.flow, l.settled = document.Flow{}, true }, l)
			}
		}
	}
}

func (c *comparison) isConfirmedMargin(s *side, f *flow) bool {
	first := cmp.Or(f.repeats, f)
	if !isMargin(f.Kind) || first.partner == nil {
		return false
	}
	if s.isBase {
		return c.laidOutAlike(first, first.partner)
	}
	return c.laidOutAlike(first.partner, first)
}

// facesOwnWords finds a line's words among the other side's unmatched ones at the line's place in the body.
func (c *comparison) facesOwnWords(s *side, l *line) (at int, found bool) {
	places := []span{c.facingAfter(s, min(l.anchor, s.body.hi)-1)}
	if l.anchor < s.body.hi {
		places = append(places, c.facingBefore(s, l.anchor))
	}
	for _, facing := range places {
		if at := indexOf(s.other.keysOf(facing), s.keysOf(l.tokens)); at >= 0 && facing.hi <= s.other.body.hi {
			return facing.lo + at, true
		}
	}
	return 0, false
}

// settleLabels deals with the labels that the other side has as words.
func (c *comparison) settleLabels(s *side, a *amendments) {
	other := s.other
	for _, u := range s.units {
		if u.isKept() || u.spelled || !u.Numbered() && u.partner != nil && choices[u.Text] == "" {
			continue
		}
		facing := c.facingBefore(s, u.at)
		if facing.empty() && facing.lo > 0 && facing.lo <= other.body.hi && !other.matched(facing.lo-1) {
			// A clause that seems to be gone faces the end of the clause before.
			facing = c.gapOf(other, facing.lo-1).on(other)
		}
		if facing.empty() {
			continue
		}
		own := &s.lines[u.line]
		if theirs := other.lineOf(facing.hi - 1); (theirs.unit == nil || !theirs.unit.Numbered() && u.Numbered()) && facing.holds(theirs.tokens.lo) && other.startsLine(theirs.tokens.lo) {
			if found, skip, ok := showsLabel(theirs, u, other); ok {
				index := int(other.tokens[facing.hi-1].line)
				a.claim(func() { theirs.unit, theirs.skip = borrowedUnit(u, found, index), skip }, theirs)
				continue
			}
		}
		if indexOf(other.keysOf(facing), keysIn(u.Text)) >= 0 {
			a.claim(own.spellOutLabel, own)
		}
	}
}

// showsLabel reports whether a line starts with the number of the other side's unit, or with whatever its font drew that side's bullet with.
func showsLabel(l *line, theirs *unit, s *side) (found notation.Label, skip int, ok bool) {
	if theirs.Numbered() {
		// A narrow tab may leave no gap between a label and its title.
		if rest, cut := strings.CutPrefix(l.text, theirs.Text); cut && s.doc.Traits.LaidOut && theirs.Counted && unicode.IsUpper(firstRune(rest)) && unicode.IsLower(firstRune(rest[utf8.RuneLen(firstRune(rest)):])) {
			return theirs.Label, len(theirs.Text), true
		}
		found, _, skip = l.leadingLabel()
		sameValue := slices.ContainsFunc(found.Readings, func(r notation.Reading) bool { return r == theirs.Reading })
		return found, skip, sameValue && slices.Equal(found.Outer, theirs.Outer) && skip > 0 && (theirs.Counted || found.Text == theirs.Text)
	}
	glyph := s.word(l.tokens.lo)
	skip = l.textOffset(int(s.tokens[l.tokens.lo].end))
	return notation.Label{Text: glyph}, skip, isBulletGlyph(glyph) && skip <= len(l.text) && (s.doc.Traits.LaidOut || s.doc.Traits.Typed) &&
		(l.tokens.len() == 1 || s.spaceBefore(l.tokens.lo+1) != "") && (!isDigit(strings.TrimSpace(l.text[skip:] + " .")[0]) || glyph == "+" && theirs.Automatic)
}

// isBulletGlyph knows the characters that symbol fonts' bullets extract as, and the signs that people type for one.
func isBulletGlyph(word string) bool {
	return utf8.RuneCountInString(word) == 1 && (!hasWording(word) && !strings.ContainsAny(word, "☐☑☒✓✔✗✘$€£¥") || strings.ContainsAny(word, "oØüvqln"))
}

func borrowedUnit(theirs *unit, found notation.Label, line int) *unit {
	u := &unit{Item: theirs.Item, line: line}
	if u.Label, u.Automatic = found, false; theirs.parent != nil {
		u.parent = theirs.parent.partner
	}
	return u
}

func (l *line) spellOutLabel() {
	if l.unit.spelled = true; l.skip == 0 {
		l.spellOutAutoLabel()
	}
	l.skip = 0
}

// strayLines lists the body lines that the other side's body mostly lacks.
func (s *side) strayLines() (strays []int) {
	for i := range s.lines {
		if s.isStray(&s.lines[i]) {
			strays = append(strays, i)
		}
	}
	return strays
}

func (s *side) isStray(l *line) bool {
	return l.inBody() && 2*s.countMatched(l.tokens) < l.tokens.len()
}

// adoptMargins finds this side's headers and footers, and page numbers, among the other side's stray lines.
func (c *comparison) adoptMargins(s *side, strays []int, a *amendments) {
	other := s.other
	if !other.doc.Traits.LaidOut && !other.doc.Traits.Typed {
		return
	}
	const mostVariants = 20
	variants := filter(s.flows, func(f *flow) bool { return isMargin(f.Kind) && !f.repeat })
	variants = variants[:min(len(variants), mostVariants)]
	paged := slices.ContainsFunc(s.tokens[s.body.hi:], func(t token) bool { return t.flags&paging != 0 })
	numbers := other.risingNumbers(strays)
	for _, i := range strays {
		l := &other.lines[i]
		if l.settled || other.doc.Traits.LaidOut && !other.isAtPageEdge(i) {
			continue
		}
		at := slices.IndexFunc(variants, func(f *flow) bool { return showsMargin(s, f, l) })
		switch {
		case at >= 0 && other.doc.Traits.Typed:
			a.claim(func() { other.dropLines("other_sides_"+marginName(variants[at].Kind), l) }, l)
		case at >= 0:
			a.claim(func() {
				l.flow, l.settled, l.unit, l.skip = document.Flow{Kind: variants[at].Kind, ID: l.Page}, true, nil, 0
			}, l)
		case !l.inTable() && (pageLine.MatchString(strings.TrimSpace(l.text)) || paged && numbers[i]):
			a.claim(func() { other.dropLines("page_number", l) }, l)
		}
	}
}

// risingNumbers picks the lines that hold only a number which could be their page's: one of a row
// that counts up, or that of the last page at the very end.
func (s *side) risingNumbers(lines []int) map[int]bool {
	picked, last, lastValue := map[int]bool{}, -1, 0
	for _, i := range lines {
		l := &s.lines[i]
		value, err := strconv.Atoi(strings.TrimSpace(l.text))
		if err != nil || l.Continues || s.doc.Traits.LaidOut && value != l.Page {
			continue
		}
		const shortestPage = 50
		if last >= 0 && value == lastValue+1 && l.tokens.lo-s.lines[last].tokens.lo > shortestPage {
			picked[last], picked[i] = true, true
		}
		if l.tokens.hi == s.body.hi && (value == 1 || value == l.Page) {
			picked[i] = true
		}
		last, lastValue = i, value
	}
	return picked
}

// isAtPageEdge reports whether only stray lines of the body stand between a line and the top or foot of its page.
func (s *side) isAtPageEdge(index int) bool {
	const few = 8
	reaches := func(step int) bool {
		for i := index + step; i >= 0 && i < len(s.lines) && s.lines[i].Page == s.lines[index].Page; i += step {
			if l := &s.lines[i]; l.inBody() && !l.tokens.empty() && !s.isStray(l) || (i-index)*step > few {
				return false
			}
		}
		return true
	}
	return reaches(-1) || reaches(1)
}

// showsMargin reports whether a line of the other side is made of whole segments of a header or footer,
// perhaps with a page number. On a page, where it will then be compared, a likeness is enough.
func showsMargin(s *side, f *flow, l *line) bool {
	const leastLikeness = 0.6
	if s.other.doc.Traits.LaidOut {
		keys := s.other.keysOf(l.tokens)
		if len(keys) > 2 && indexOf(s.keysOf(f.span), keys) >= 0 || slices.ContainsFunc(f.lines, func(i int) bool {
			return overlap(s.keysOf(s.lines[i].tokens), keys) >= leastLikeness
		}) {
			return true
		}
	}
	rest, found := withoutSpaces(l.text), false
	for _, segment := range s.segments(f.span) {
		before, after, cut := strings.Cut(rest, withoutSpaces(s.raw(segment)))
		if cut {
			rest, found = before+" "+after, true
		}
	}
	rest = strings.Trim(rest, " |-–—·•")
	numbered := slices.ContainsFunc(s.tokens[f.lo:f.hi], func(t token) bool { return t.flags&paging != 0 })
	return found && (rest == "" || numbered && (pageLine.MatchString(rest) || len(rest) <= 3 && strings.Trim(rest, digits) == ""))
}
