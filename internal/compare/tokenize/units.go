package tokenize

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// Unit is a numbered or bulleted paragraph. Its label is kept out of the wording.
type Unit struct {
	notation.Item
	// Order is its place in Stream.Units, and At its first token.
	Order, At int
	Line      *Line
	// Parent is the unit that it lies in, First the first of its list, and Before the one that it counts on from.
	Parent, First, Before *Unit
	// LastNumbered is itself or, for a bullet, the last unit before it that has a number, if any.
	LastNumbered *Unit
	// Bullet is the one that it is, or that stands before its number, as in "□ 1. Monthly".
	Bullet string
	// Spelled: the other side has this label as wording, so it was put back among the words.
	Spelled bool
	// Repeats: a neighbour has the same number.
	Repeats bool
}

// symbolsBullet is the code of Word's usual bullet, in the font Symbol.
const symbolsBullet = '\uF0B7'

// Shape gives the sign that a bullet shows, or "" if that is not known. u may be nil.
func (u *Unit) Shape() string {
	switch {
	case u == nil:
		return ""
	case u.Line.Label != "•":
		return u.Bullet
	case u.Line.Bullet == symbolsBullet:
		return "•"
	case u.Line.Bullet == 0 || u.Line.Bullet == unicode.ReplacementChar || unicode.Is(unicode.Co, u.Line.Bullet):
		return ""
	}
	return string(u.Line.Bullet)
}

// findUnits takes the labels off the lines that have them.
func (s *Stream) findUnits(corrections []Correction) {
	confirmed := map[int]notation.Label{}
	for _, c := range corrections {
		if c.Action == ConfirmLabel {
			confirmed[c.Line] = c.Label
		}
	}
	body := &unitFinder{}
	finders := map[document.Flow]*unitFinder{{}: body}
	for l := range s.allLines {
		finder := body
		if !l.InBody() {
			if l.Flow.Kind > document.TextBox {
				continue
			}
			finder = cmp.Or(finders[l.Flow], &unitFinder{})
			finders[l.Flow] = finder
		}
		finder.read(s, l, confirmed[l.Index])
	}
	for _, finder := range finders {
		finder.decide()
	}
	for _, c := range corrections {
		if l := &s.Lines[c.Line]; c.Action == SpellLabel && l.Unit != nil {
			if l.Unit.Spelled = true; l.Skip == 0 {
				l.spellOutAutoLabel()
			}
			l.Skip = 0
		}
	}
}

// unitFinder gathers the possible labels of one flow.
type unitFinder struct {
	units    []*Unit
	previous *Line
	// closed is the rank that headings since the last label have closed.
	closed notation.Rank
}

func (f *unitFinder) read(s *Stream, l *Line, confirmed notation.Label) {
	if u := s.possibleUnit(l, f.previous, confirmed); u != nil {
		u.Closes, f.closed = f.closed, 0
		f.units = append(f.units, u)
	} else if rank := l.headingRank(); rank != 0 && !f.previous.isLabelAlone() {
		f.closed = min(rank, cmp.Or(f.closed, rank))
	}
	f.previous = l
}

func (f *unitFinder) decide() {
	notation.Sequence(each.Map(f.units, func(u *Unit) *notation.Item { return &u.Item }))
	dotted := &Unit{}
	for _, u := range f.units {
		// A confirmed label only counted as automatic so that the sequence would accept it.
		if u.Automatic = u.Automatic && u.Line.Skip == 0; !u.Accepted {
			u.reject()
			continue
		}
		if u.Item.First != nil {
			u.First = f.units[u.Item.First.Index]
		}
		if u.Previous != nil {
			u.Before = f.units[u.Previous.Index]
		}
		if u.Item.Parent != nil {
			u.Parent = f.units[u.Item.Parent.Index]
		}
		if u.Outer != nil {
			if u.Number == dotted.Number {
				u.Repeats, dotted.Repeats = true, true
			}
			dotted = u
		}
	}
}

// reject leaves a number that is no label as wording. A bullet before it stays a bullet.
func (u *Unit) reject() {
	l := u.Line
	l.Unit, l.Skip = nil, 0
	if bullet, automatic, skip := l.firstLabel(); u.Numbered() && bullet.Text != "" && !bullet.Numbered() && !u.MidSentence {
		l.Unit, l.Skip = &Unit{Line: l, Bullet: bullet.Text, Item: notation.Item{Label: bullet, Setting: notation.Setting{Automatic: automatic}}}, skip
	}
}

// headingRank gives the rank of the units that a heading without a label closes, or 0 for another line.
func (l *Line) headingRank() notation.Rank {
	switch {
	case l.Continues || !l.InBody() || l.InTable():
		return 0
	case l.Heading == 1 || l.Heading == 2:
		return notation.Article
	case l.Heading > 0 || len(l.Text) < 40 && !wording.EndsSentence(l.Text) && wording.LooksLikeTitle(l.Text):
		return notation.ListItem
	}
	return 0
}

func (l *Line) isLabelAlone() bool { return l != nil && l.Unit != nil && l.Wording() == "" }

func (s *Stream) possibleUnit(l, previous *Line, confirmed notation.Label) *Unit {
	first, declared, end := l.firstLabel()
	found, automatic, skip := l.labelAfter(first, declared, end)
	if at := strings.Index(l.Text, confirmed.Text); confirmed.Text != "" && at >= 0 {
		found, automatic, skip = confirmed, true, at+len(confirmed.Text)
	}
	index := l.Index
	rest := strings.TrimSpace(l.Text[skip:])
	// In "• 22.03.2018" the bullet is the label after all.
	if !automatic && found.Numbered() && !first.Numbered() && l.isMoreLikelyWording(found, rest) {
		found, automatic, skip, rest = first, declared, end, strings.TrimSpace(l.Text[end:])
	}
	if l.Emptied && !wording.HasWords(rest) {
		l.Skip = skip
		return nil
	}
	// A label may have a column to itself, with its text in the next.
	holder, start := index, skip
	if rest == "" && found.Numbered() && !l.SharesRow(previous) && index+1 < len(s.Lines) && l.SharesRow(&s.Lines[index+1]) {
		holder, start = index+1, 0
		rest = strings.TrimSpace(s.Lines[holder].Text)
	}
	if found.Text == "" || !automatic && l.isMoreLikelyWording(found, rest) {
		return nil
	}
	u := &Unit{Line: l, Item: notation.Item{Label: found, Setting: notation.Setting{
		Automatic:   automatic,
		InTable:     l.InTable(),
		Certain:     !l.Continues && (!s.Doc.Traits.LaidOut || l.Heading > 0),
		MidSentence: l.Continues && previous != nil && s.mayWrap(previous) && !found.IsPlainBullet(),
		Lower:       unicode.IsLower(wording.FirstRune(rest)),
		Indent:      float32(l.Depth),
	}}}
	if !found.Numbered() {
		u.Bullet = found.Text
	} else if !first.Numbered() {
		u.Bullet = first.Text
	}
	if s.Doc.Traits.LaidOut {
		const pointsPerLevel = 10
		u.Indent = l.Box.Left / pointsPerLevel
	}
	wraps := holder+1 < len(s.Lines) && s.Lines[holder+1].Continues && len(rest) > 50
	u.Heading = s.Lines[holder].Heading > 0 || !l.InTable() && l.isBoldFrom(skip)
	u.Title = u.Heading || s.Lines[holder].isBoldFrom(start) || !wraps && wording.LooksLikeTitle(rest)
	l.Unit, l.Skip = u, skip
	return u
}

// isMoreLikelyWording reports whether what could be a typed label is rather a number alone, a date or what a table cell holds.
func (l *Line) isMoreLikelyWording(found notation.Label, rest string) bool {
	bareNumber := found.Punctuation == notation.Bare && found.Keyword == "" && found.Numbered()
	if l.InTable() && l.Heading == 0 {
		return rest == "" || bareNumber && found.Outer == nil || isDayOfMonth(found, rest)
	}
	return bareNumber && rest == "" || isDayOfMonth(found, rest)
}

func isDayOfMonth(found notation.Label, rest string) bool {
	month, year, _ := strings.Cut(rest[:min(len(rest), 16)], " ")
	return found.Punctuation == notation.Stop && (year == "" || wording.IsDigit(year[0])) && wording.Months[strings.ToLower(month)]
}

// LeadingLabel reads the line's label. A number after a bullet takes the bullet's place.
func (l *Line) LeadingLabel() (found notation.Label, automatic bool, skip int) {
	return l.labelAfter(l.firstLabel())
}

func (l *Line) labelAfter(first notation.Label, declared bool, end int) (found notation.Label, automatic bool, skip int) {
	if first.Text != "" && !first.Numbered() {
		if typed, end := l.typedLabel(end); typed.Numbered() && (typed.Punctuation != notation.Bare || typed.Outer != nil) {
			return typed, false, end
		}
	}
	return first, declared, end
}

func (l *Line) firstLabel() (found notation.Label, automatic bool, skip int) {
	shown := l.Label
	if shown == "" {
		found, skip = l.typedLabel(0)
		return found, false, skip
	}
	if found, _ = notation.ParseLabel(shown); found.Text != shown {
		found = countedBy(shown)
	}
	return found, true, 0
}

func (l *Line) typedLabel(start int) (found notation.Label, end int) {
	rest := strings.TrimLeftFunc(l.Text[start:], unicode.IsSpace)
	// A dash on a blank, or just after it, says "nil".
	if found, ok := notation.ParseLabel(rest); ok && (found.Numbered() || found.IsPlainBullet() || len(l.Blanks) == 0 || l.Blanks[0] >= len(l.Text)-len(rest)) {
		return found, len(l.Text) - len(rest) + len(found.Text)
	}
	return notation.Label{}, start
}

// isMereLabel reports whether an automatic label is only a bullet or a number. A numbering format can hold any words.
func isMereLabel(shown string) bool {
	if found, ok := notation.ParseLabel(shown); ok && found.Text == shown || notation.MayBeBullet(shown) || notation.Choice(shown) != "" {
		return true
	}
	parts := strings.FieldsFunc(shown, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".:-–—()[]（）、．", r) })
	return !slices.ContainsFunc(parts, func(part string) bool { return notation.ReadNumeral(part) == nil && notation.KeywordRank(part) == 0 })
}

func (l *Line) spellOutAutoLabel() {
	if l.Label != "" {
		l.replace(replacement{0, 0, l.Label + " "})
		l.Label = ""
	}
}

// countedBy makes a label of an automatic one in a style that is never typed, such as "A" or "Article 1:".
func countedBy(shown string) notation.Label {
	for _, part := range slices.Backward(strings.FieldsFunc(shown, func(r rune) bool { return !wording.IsAlphanumeric(r) })) {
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

// mayWrap reports whether a line could have ended only for want of room.
func (s *Stream) mayWrap(l *Line) bool {
	const narrowest = 40
	return !endsItem(l.Text) && (s.Doc.Traits.LaidOut || len(l.Text) >= narrowest)
}

// endsItem reports whether a list's next item could follow the text.
func endsItem(text string) bool {
	text = strings.TrimRightFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || wording.IsRaised(r) || strings.ContainsRune(`”"’)`, r)
	})
	if at := strings.LastIndexByte(text, ' '); at > 0 && wording.Conjunctions[text[at+1:]] {
		return strings.ContainsRune(";,", wording.LastRune(text[:at]))
	}
	return text == "" || strings.ContainsRune(".:;。：；", wording.LastRune(text)) || len(text) < 45 && unicode.IsUpper(wording.FirstRune(strings.TrimLeft(text, wording.Digits+". ")))
}
