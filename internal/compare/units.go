package compare

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// unit is a numbered or bulleted paragraph. Its label is kept out of the wording.
type unit struct {
	notation.Item
	line   int
	parent *unit
	// first is the first unit of its list.
	first *unit
	// spelled: the other side has this label as wording, so it was put back among the words.
	spelled bool
	// repeats: a neighbour has the same number.
	repeats bool

	// at is its first token.
	at      int
	partner *unit
	// finding reports its label, if that is a change.
	finding *finding
}

// findUnits takes the labels off the lines that have them.
func (s *side) findUnits() {
	var body unitFinder
	others := map[document.Flow]*unitFinder{}
	for i := range s.lines {
		switch flow := s.lines[i].flow; {
		case flow.Kind == document.Body:
			body.read(s, i)
		case flow.Kind <= document.TextBox:
			if others[flow] == nil {
				others[flow] = &unitFinder{}
			}
			others[flow].read(s, i)
		}
	}
	body.decide(s)
	for _, finder := range others {
		finder.decide(s)
	}
}

// unitFinder gathers the possible labels of one flow.
type unitFinder struct {
	units    []*unit
	previous *line
	// heading is the rank that headings since the last label have closed.
	heading notation.Rank
}

func (f *unitFinder) read(s *side, index int) {
	l := &s.lines[index]
	if u := s.possibleUnit(index, f.previous); u != nil {
		u.Closes, f.heading = f.heading, 0
		f.units = append(f.units, u)
	} else if rank := l.headingRank(); rank != 0 && !f.previous.isLabelAlone() {
		f.heading = min(rank, cmp.Or(f.heading, rank))
	}
	f.previous = l
}

func (f *unitFinder) decide(s *side) {
	notation.Sequence(mapped(f.units, func(u *unit) *notation.Item { return &u.Item }))
	dotted := &unit{}
	for _, u := range f.units {
		if !u.Accepted {
			s.rejectLabel(u)
			continue
		}
		if u.First != nil {
			u.first = f.units[u.First.Index]
		}
		if u.Parent != nil {
			u.parent = f.units[u.Parent.Index]
		}
		if u.Outer != nil {
			if u.Number == dotted.Number {
				u.repeats, dotted.repeats = true, true
			}
			dotted = u
		}
	}
}

// rejectLabel leaves a number that is no label as wording. A bullet before it stays a bullet.
func (s *side) rejectLabel(u *unit) {
	l := &s.lines[u.line]
	l.unit, l.skip = nil, 0
	if bullet, automatic, skip := l.firstLabel(); u.Numbered() && bullet.Text != "" && !bullet.Numbered() && !u.MidSentence {
		l.unit, l.skip = &unit{line: u.line, Item: notation.Item{Label: bullet, Setting: notation.Setting{Automatic: automatic}}}, skip
	}
}

// headingRank gives the rank of the units that a heading without a label closes, or 0 for another line.
func (l *line) headingRank() notation.Rank {
	switch {
	case l.Continues || !l.inBody() || l.inTable():
		return 0
	case l.Heading == 1 || l.Heading == 2:
		return notation.Article
	case l.Heading > 0 || len(l.text) < 40 && !endsSentence(l.text) && looksLikeTitle(l.text):
		return notation.ListItem
	}
	return 0
}

func (l *line) isLabelAlone() bool { return l != nil && l.unit != nil && l.wording() == "" }

func (s *side) possibleUnit(index int, previous *line) *unit {
	l := &s.lines[index]
	found, automatic, skip := l.leadingLabel()
	rest := strings.TrimSpace(l.text[skip:])
	if l.emptied = l.emptied && !hasWording(rest); l.emptied {
		l.skip = skip
		return nil
	}
	// A label may have a column to itself, with its text in the next.
	holder, start := index, skip
	if rest == "" && found.Numbered() && !l.sharesRow(previous) && index+1 < len(s.lines) && l.sharesRow(&s.lines[index+1]) {
		holder, start = index+1, 0
		rest = strings.TrimSpace(s.lines[holder].text)
	}
	if found.Text == "" || !automatic && l.isMoreLikelyWording(found, rest) {
		return nil
	}
	u := s.newUnit()
	*u = unit{line: index, Item: notation.Item{Label: found, Setting: notation.Setting{
		Automatic:   automatic,
		InTable:     l.inTable(),
		Certain:     !l.Continues && (!s.doc.Traits.LaidOut || l.Heading > 0),
		MidSentence: l.Continues && previous != nil && s.mayWrap(previous) && !isPlainBullet(found),
		Lower:       unicode.IsLower(firstRune(rest)),
		Indent:      float32(l.Depth),
	}}}
	if s.doc.Traits.LaidOut {
		const pointsPerLevel = 10
		u.Indent = l.Box.Left / pointsPerLevel
	}
	wraps := holder+1 < len(s.lines) && s.lines[holder+1].Continues && len(rest) > 50
	u.Heading = s.lines[holder].Heading > 0 || !l.inTable() && l.isBoldFrom(skip)
	u.Title = u.Heading || s.lines[holder].isBoldFrom(start) || !wraps && looksLikeTitle(rest)
	l.unit, l.skip = u, skip
	return u
}

func (l *line) sharesRow(other *line) bool {
	return other != nil && l.inTable() && other.Cell.Table == l.Cell.Table && other.Cell.Row == l.Cell.Row
}

// isMoreLikelyWording reports whether what could be a typed label is rather a number alone, a date or what a table cell holds.
func (l *line) isMoreLikelyWording(found notation.Label, rest string) bool {
	bareNumber := found.Punctuation == notation.Bare && found.Keyword == "" && found.Numbered()
	if l.inTable() && l.Heading == 0 {
		return rest == "" || bareNumber && found.Outer == nil || isDayOfMonth(found, rest)
	}
	return bareNumber && rest == "" || isDayOfMonth(found, rest)
}

func isDayOfMonth(found notation.Label, rest string) bool {
	month, year, _ := strings.Cut(rest[:min(len(rest), 16)], " ")
	return found.Punctuation == notation.Stop && year != "" && isDigit(year[0]) && months[strings.ToLower(month)]
}

// newUnit hands out units from a block, since a long contract has thousands.
func (s *side) newUnit() *unit {
	const block = 64
	if len(s.spareUnits) == 0 {
		s.spareUnits = make([]unit, min(block, len(s.lines)))
	}
	u := &s.spareUnits[0]
	s.spareUnits = s.spareUnits[1:]
	return u
}

// leadingLabel reads the line's label. A number after a bullet takes the bullet's place.
func (l *line) leadingLabel() (found notation.Label, automatic bool, skip int) {
	found, automatic, skip = l.firstLabel()
	if found.Text != "" && !found.Numbered() {
		if typed, end := l.typedLabel(skip); typed.Numbered() && (typed.Punctuation != notation.Bare || typed.Outer != nil) {
			return typed, false, end
		}
	}
	return found, automatic, skip
}

func (l *line) firstLabel() (found notation.Label, automatic bool, skip int) {
	shown := l.autoLabel
	if shown == "" {
		found, skip = l.typedLabel(0)
		return found, false, skip
	}
	if found, _ = notation.ParseLabel(shown); found.Text != shown {
		found = countedBy(shown)
	}
	return found, true, 0
}

func (l *line) typedLabel(start int) (found notation.Label, end int) {
	rest := strings.TrimLeftFunc(l.text[start:], unicode.IsSpace)
	if found, ok := notation.ParseLabel(rest); ok {
		return found, len(l.text) - len(rest) + len(found.Text)
	}
	return notation.Label{}, start
}

// isMereLabel reports whether an automatic label is only a bullet or a number. A numbering format can hold any words.
func isMereLabel(shown string) bool {
	if found, ok := notation.ParseLabel(shown); ok && found.Text == shown || isBulletGlyph(shown) || choices[shown] != "" {
		return true
	}
	parts := strings.FieldsFunc(shown, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".:-–—()[]（）、．", r) })
	return !slices.ContainsFunc(parts, func(part string) bool { return notation.ReadNumeral(part) == nil && notation.KeywordRank(part) == 0 })
}

func (l *line) spellOutAutoLabel() {
	if l.autoLabel != "" {
		l.replace(replacement{0, 0, l.autoLabel + " "})
		l.autoLabel = ""
	}
}

// countedBy makes a label of an automatic one in a style that is never typed, such as "A" or "Article 1:".
func countedBy(shown string) notation.Label {
	for _, part := range slices.Backward(strings.FieldsFunc(shown, func(r rune) bool { return !isAlphanumeric(r) })) {
		if found, ok := notation.ParseLabel(part + "."); ok {
			if first, _ := notation.ParseLabel(shown); first.Number == part {
				found = first
			}
			found.Text = shown
			return found
		}
	}
	return notation.Label{Text: shown}
}

// isPlainBullet tells a bullet that is never anything else from one that may be a dash or a sign.
func isPlainBullet(l notation.Label) bool {
	return !l.Numbered() && !strings.ContainsAny(l.Text, "-–—*·")
}

var conjunctions = wordSet("and or und oder et ou y e o и или")

// mayWrap reports whether a line could have ended only for want of room.
func (s *side) mayWrap(l *line) bool {
	const narrowest = 40
	return !endsItem(l.text) && (s.doc.Traits.LaidOut || len(l.text) >= narrowest)
}

// endsItem reports whether a list's next item could follow the text.
func endsItem(text string) bool {
	text = strings.TrimRightFunc(text, func(r rune) bool { return unicode.IsSpace(r) || isRaised(r) || strings.ContainsRune(`”"’)`, r) })
	if at := strings.LastIndexByte(text, ' '); at > 0 && conjunctions[text[at+1:]] {
		return strings.ContainsRune(";,", lastRune(text[:at]))
	}
	return text == "" || strings.ContainsRune(".:;。：；", lastRune(text)) || len(text) < 45 && unicode.IsUpper(firstRune(strings.TrimLeft(text, digits+". ")))
}

// looksLikeTitle reports whether a whole line is short, and not a sentence or a part of one.
func looksLikeTitle(text string) bool {
	const mostWords, mostCharacters, mostWordsWithStop = 12, 20, 4
	endsInStop := strings.HasSuffix(text, ".") || strings.HasSuffix(text, ":")
	if len(text) > 160 || endsInStop && len(text) > 60 && !isCapitals(text) || unicode.IsLower(firstRune(text)) || strings.ContainsRune(",;，；。：", lastRune(text)) {
		return false
	}
	if isUnspaced(firstRune(text)) {
		return utf8.RuneCountInString(text) <= mostCharacters
	}
	count, last, minor := 0, "", false
	for word := range strings.FieldsSeq(text) {
		if count, last, minor = count+1, word, minor || len(word) > 3 && unicode.IsLower(firstRune(word)); count > mostWords {
			return false
		}
	}
	if endsInStop && !isCapitals(text) {
		return count <= mostWordsWithStop && !minor
	}
	return !conjunctions[last]
}

func isCapitals(text string) bool {
	return !strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper)
}

// placeUnits lists the units in the order of the stream.
func (s *side) placeUnits() {
	s.units = slices.Grow(s.units[:0], len(s.lines))
	for i := range s.lines {
		if l := &s.lines[i]; l.unit != nil && l.flow.Kind <= document.TextBox {
			l.unit.at, l.unit.partner = l.tokens.lo, nil
			s.units = append(s.units, l.unit)
		}
	}
	if len(s.flows) > 0 {
		slices.SortStableFunc(s.units, func(a, b *unit) int { return a.at - b.at })
	}
	s.unitStarts = mapped(s.units, func(u *unit) int { return u.at })
}

// unitsIn lists the units whose first token is one from lo to hi, both included.
func (s *side) unitsIn(lo, hi int) []*unit {
	from, _ := slices.BinarySearch(s.unitStarts, lo)
	to, _ := slices.BinarySearch(s.unitStarts, hi+1)
	return s.units[from:max(from, to)]
}

// isAbsolute reports whether the label names its unit without its parent's.
func (u *unit) isAbsolute() bool {
	return u.parent == nil || u.Outer != nil || u.Keyword != "" || u.Rank < notation.ListItem && u.parent.Rank != notation.Attachment
}

// fullLabel is the label as a cross-reference would give it, such as 7.2(a).
func (u *unit) fullLabel() string {
	switch {
	case !u.isAbsolute() && u.Punctuation == notation.Brackets:
		return u.parent.fullLabel() + u.Text
	case !u.isAbsolute():
		return u.parent.fullLabel() + "(" + u.Number + ")"
	case u.Outer != nil || u.Keyword == "" && u.Punctuation != notation.Brackets:
		return u.Number
	}
	return strings.Join(strings.Fields(strings.TrimRight(u.Text, ".:")), " ")
}

// path is fullLabel in numbers, which is the same in every style of label.
func (u *unit) path() []int {
	if u.isAbsolute() {
		return u.Values()
	}
	return append(u.parent.path(), u.Reading.Value)
}
