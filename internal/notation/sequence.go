package notation

import (
	"cmp"
	"slices"
)

// Setting is what the text around a label says about it.
type Setting struct {
	// Automatic: the file declares it as a label.
	Automatic bool
	// Certain: the line is known to start a paragraph.
	Certain bool
	// MidSentence: the line may only be a wrapped one.
	MidSentence bool
	// Title: what follows looks like a heading.
	Title bool
	// Heading: the file marks the line as one, by style or in bold.
	Heading bool
	// InTable: it may be a value, such as the year of a term.
	InTable bool
	// Lower: what follows starts in lower case.
	Lower bool
	// Closes is the rank from which units were closed by a heading without a label since the label before, or 0.
	Closes Rank
	// Indent is larger for lists that lie deeper. 0 is unknown.
	Indent float32
}

// Item is a possible label in its place in a document.
type Item struct {
	Label
	Setting

	// The rest is set by Sequence.

	Index int
	// Accepted: it is a label, not wording. Fits: its neighbours confirm its number. Continued: its list goes on.
	Accepted, Fits, Continued bool
	// Counted: its number is only its place in a list that is counted from the start, and so can change without saying anything new.
	Counted bool
	Reading Reading
	Rank    Rank
	// Parent is the unit that it lies in, and First the first of its list, which may be itself.
	Parent, First *Item
	// Siblings counts the list that it is the first of.
	Siblings int
	// Previous is the item that it counts on from, or nil.
	Previous *Item
}

// Values gives the numbers that the label shows: 7 and 2 for "7.2".
func (it *Item) Values() []int { return append(slices.Clone(it.Outer), it.Reading.Value) }

// CountsAs reports whether two labels show the same numbers, in whatever style.
func (it *Item) CountsAs(other *Item) bool {
	return it.Reading.Value == other.Reading.Value && slices.Equal(it.Outer, other.Outer)
}

// Shows reports whether the label's numbers are the given ones, as those of 7.2 are the outer ones of 7.2.1.
func (it *Item) Shows(outer []int) bool {
	n := len(it.Outer)
	return len(outer) == n+1 && outer[n] == it.Reading.Value && slices.Equal(outer[:n], it.Outer)
}

// family is a style of label. One list keeps to one.
type family struct {
	keyword     string
	dots        int
	numerals    Numerals
	punctuation Punctuation
}

func (it *Item) family(reading Reading) family {
	f := family{it.Keyword, len(it.Outer), reading.Numerals, it.Punctuation}
	if f.keyword != "" || f.dots > 0 {
		f.punctuation = Bare
	}
	return f
}

// Sequence decides which of a document's items are labels, and how they nest.
func Sequence(items []*Item) {
	var s sequence
	for i, it := range items {
		if it.Index = i; it.Closes != 0 {
			s.open = slices.DeleteFunc(s.open, func(open *Item) bool { return open.Rank >= it.Closes })
		}
		if !it.Numbered() {
			it.Accepted = !it.MidSentence || it.Automatic
			continue
		}
		coming := items[i+1 : min(len(items), i+1+lookahead)]
		s.read(it, coming)
		// 2027 is a year or an amount, unless the count has come all the way there.
		mayCount := it.Previous != nil || it.Reading.Value < len(decimalReadings) && (it.Outer == nil || it.Outer[0] < len(decimalReadings) || s.isOpen(it.Outer[:1]))
		it.Fits = it.Automatic || mayCount && s.fits(it, coming)
		if it.Accepted = it.Fits || mayCount && it.Certain && it.unmistakable(); it.Accepted {
			// References to "Article Two" are not followed, so a heading that stops being it must show.
			it.Counted = it.Reading.Numerals != Words && s.counted(it, coming)
			s.nest(it, coming)
		}
	}
}

const (
	lookahead = 40
	deepest   = 12
	// These bound how many lists are remembered as unfinished.
	mostOfAFamily, mostUnfinished = 8, 200
)

type sequence struct {
	// unfinished holds the last item of each list that may still go on, the latest last.
	unfinished []*Item
	// open holds the units that the current line lies in, the outermost first.
	open []*Item
}

// read picks the reading that the item's neighbours agree with best.
func (s *sequence) read(it *Item, coming []*Item) {
	const follows, leads, opens = 4, 3, 2
	if it.Reading = it.Readings[0]; len(it.Readings) == 1 {
		it.Previous = s.predecessor(it, it.Reading)
		return
	}
	best := -1
	for _, reading := range it.Readings {
		score, previous := 0, s.predecessor(it, reading)
		if previous != nil {
			score += follows
		}
		if it.leads(reading, coming) {
			score += leads
		}
		if reading.Value <= 1 {
			score += opens
		}
		if score > best {
			best, it.Reading, it.Previous = score, reading, previous
		}
	}
}

// fits asks the more of a label's neighbours the more the label looks like wording.
func (s *sequence) fits(it *Item, coming []*Item) bool {
	follows, opens := it.Previous != nil, it.Reading.Value <= 1
	leads := !follows && it.leads(it.Reading, coming)
	bare := it.Punctuation == Bare && it.Keyword == "" && it.Reading.Numerals == Decimal
	switch {
	case it.Keyword != "" && it.Lower, bare && it.Outer == nil && it.Lower:
		return false
	case it.MidSentence:
		return follows && !it.Lower && it.Keyword == "" && (!bare || it.Outer != nil)
	case follows:
		return true
	case it.Outer != nil:
		return leads || opens && (s.isOpen(it.Outer) || !it.Lower && slices.Max(it.Outer) <= 1)
	case bare:
		return opens && leads || it.Title && it.heads(coming)
	}
	return opens || leads || it.heads(coming)
}

// unmistakable reports whether a label needs no neighbours to be told from wording. (100) is not: it may be a loss.
func (it *Item) unmistakable() bool {
	if it.Keyword != "" {
		return it.Title && !it.Lower
	}
	return it.Punctuation != Bare && (it.Heading || it.Punctuation >= Bracket && it.Reading.Numerals != Decimal)
}

func (s *sequence) counted(it *Item, coming []*Item) bool {
	switch {
	case it.Previous != nil && it.Previous.Counted:
		return true
	case !it.Fits:
		return false
	case it.Outer == nil && it.Reading.Value <= 1:
		return true
	case it.Reading.Value <= 1 && (slices.Max(it.Outer) <= 1 || slices.ContainsFunc(s.open, func(open *Item) bool { return open.Counted && open.Shows(it.Outer) })):
		return true
	}
	// A list may skip the number of an item that was taken out, or go on under a heading that has none.
	return (it.leads(it.Reading, coming) || it.heads(coming) || it.Outer != nil && it.Reading.Value <= 1) && slices.ContainsFunc(s.unfinished, func(last *Item) bool {
		const widestGap = 3
		before, own := last.Values(), it.Values()
		at := 0
		for at < min(len(before), len(own))-1 && before[at] == own[at] {
			at++
		}
		return last.Counted && last.family(last.Reading) == it.family(it.Reading) && own[at] > before[at] && own[at] <= before[at]+widestGap
	})
}

func (s *sequence) predecessor(it *Item, reading Reading) *Item {
	var found *Item
	for _, last := range slices.Backward(s.unfinished) {
		if !precedes(last.Outer, last.Reading.Value, it.Outer, reading.Value) || last.family(last.Reading) != it.family(reading) {
			continue
		}
		if it.level(last) {
			return last
		}
		found = cmp.Or(found, last)
	}
	return found
}

func (it *Item) level(other *Item) bool {
	return it.Indent-other.Indent < 1 && other.Indent-it.Indent < 1
}

func precedes(outer []int, value int, nextOuter []int, nextValue int) bool {
	return nextValue == value+1 && slices.Equal(outer, nextOuter)
}

// leads reports whether the next label of the item's family, lists inside it aside, has the next number.
func (it *Item) leads(reading Reading, coming []*Item) bool {
	for _, next := range coming {
		for _, r := range next.Readings {
			if next.family(r) != it.family(reading) {
				continue
			}
			if precedes(it.Outer, reading.Value, next.Outer, r.Value) {
				return true
			}
			if !next.MidSentence && next.Indent <= it.Indent && len(it.Readings) > 1 {
				return false
			}
		}
	}
	return false
}

// heads reports whether the next label is the first beneath the item, as 7.1 is beneath 7.
func (it *Item) heads(coming []*Item) bool {
	if len(coming) == 0 || len(coming[0].Outer) != len(it.Outer)+1 {
		return false
	}
	return coming[0].Readings[0].Value <= 1 && it.Shows(coming[0].Outer)
}

func (s *sequence) isOpen(values []int) bool {
	return slices.ContainsFunc(s.open, func(open *Item) bool { return open.Shows(values) })
}

func (s *sequence) nest(it *Item, coming []*Item) {
	f := it.family(it.Reading)
	it.First = it
	if it.Previous == nil {
		it.Rank = it.rank(coming)
	} else {
		it.First, it.Rank, it.Previous.Continued = it.Previous.First, it.Previous.Rank, true
	}
	it.First.Siblings++
	s.remember(it, f)

	s.open = s.open[:s.depth(it, f)]
	if len(s.open) > 0 {
		it.Parent = s.open[len(s.open)-1]
	}
	s.open = append(s.open, it)
}

// remember makes an item the last of its list. The lists of its family that began since its predecessor are over.
func (s *sequence) remember(it *Item, f family) {
	kin := 0
	for at, last := range slices.Backward(s.unfinished) {
		if last.family(last.Reading) != f {
			continue
		}
		if kin++; it.Previous != nil || kin == mostOfAFamily {
			s.unfinished = slices.Delete(s.unfinished, at, at+1)
		}
		if last == it.Previous || it.Previous == nil && kin == mostOfAFamily {
			break
		}
	}
	s.unfinished = append(s.unfinished[max(0, len(s.unfinished)-mostUnfinished):], it)
}

func (it *Item) rank(coming []*Item) Rank {
	numerals := it.Reading.Numerals
	switch {
	case it.Outer != nil && keywordRanks[it.Keyword] != Attachment:
		return Titled + Rank(len(it.Outer))
	case it.Keyword != "":
		return keywordRanks[it.Keyword]
	case it.Punctuation == Brackets || numerals == LowerLetters || numerals == LowerRoman:
		return ListItem
	case it.Title && numerals != Decimal:
		return Article
	case it.Title || it.heads(coming):
		return Titled
	}
	return ListItem
}

// followsRecitals reports whether a list comes after the parties (1), (2) or the recitals (A), (B), and does not lie in the last of them.
func (s *sequence) followsRecitals(it *Item) bool {
	if len(s.open) == 0 || s.open[0].Rank != ListItem || s.open[0].Punctuation != Brackets || it.Indent >= s.open[0].Indent+1 {
		return false
	}
	outer, own := s.open[0].Reading.Numerals, it.Reading.Numerals
	return (outer == Decimal || outer == UpperLetters) && own == Decimal && it.Punctuation != Brackets || outer == Decimal && own == UpperLetters && len(s.open) == 1
}

// depth says how many of the open units the item lies in.
func (s *sequence) depth(it *Item, f family) int {
	if at := slices.Index(s.open, it.Previous); at >= 0 {
		return at
	}
	if s.followsRecitals(it) {
		return 0
	}
	if n := len(s.open); n > 0 && n < deepest && it.Outer == nil && it.Keyword == "" && it.Reading.Value <= 1 {
		if top := s.open[n-1]; top.Indent > 0 && it.Indent >= top.Indent+1 && top.Rank < ListItem {
			it.Rank = ListItem
			return n
		}
	}
	for at, open := range s.open {
		deeper := it.Indent >= open.Indent+1 && it.Reading.Value <= 1
		if it.Rank < ListItem && open.Rank >= it.Rank || open.family(open.Reading) == f && !deeper {
			return at
		}
	}
	return min(len(s.open), deepest)
}
