package judge

import (
	"maps"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// blankGain is what the candidate has more than the base of the blanks at one place.
type blankGain struct {
	pieces, strokes int
	blanks          []*blank
}

// checkValuesOnBlanks finds a value that has moved to the next blank, as the X of "__X__ ____" may: what was after it is
// now before it. Wrapping changes only the count of pieces, and retyping only that of strokes, so both must have moved.
func (j *judge) checkValuesOnBlanks(blanks [2][]*blank) {
	const longestValue = 12
	gains := map[int]blankGain{}
	for _, s := range j.Sides() {
		for _, b := range blanks[s.Index] {
			at, sign := b.at, -1
			if !s.IsBase() {
				if at, sign = s.PlaceAcross(b.at), 1; b.at < b.line.Tokens.Hi && s.Matched(b.at) {
					at = s.Across(b.at)
				}
			}
			g := gains[at]
			gains[at] = blankGain{g.pieces + sign*b.pieces, g.strokes + sign*b.strokes, append(g.blanks, b)}
		}
	}
	places := slices.Sorted(maps.Keys(gains))
	for i := 1; i < len(places); i++ {
		value, before, after := tokenize.Between(places[i-1], places[i]), gains[places[i-1]], gains[places[i]]
		if value.Len() > longestValue || value.Hi > len(j.Base.Tokens) || !j.isJudgedAt(j.Base, value.Lo) || facing(j.Base, value).Empty() {
			continue
		}
		theirs := facing(j.Base, value)
		was, is := seatOf(j.Base, value), seatOf(j.Candidate, theirs)
		overtook := before.pieces*after.pieces < 0 && before.strokes*after.strokes < 0 && before.pieces*before.strokes > 0
		// A mark between two blanks belongs to the one that it touches.
		crossedOver := was^is == onLeft|onRight && was*is > 0 && isMark(j.Base, value)
		if overtook && (was+is > 0 || isMark(j.Base, value)) || crossedOver {
			j.found(j.Base.PassageOf(value.Lo), Finding{Pair: j.Base.Pair(value, theirs), Kind: api.KindMoved, Note: "now on another blank"})
			for _, b := range slices.Concat(before.blanks, after.blanks) {
				b.answered = true
			}
		}
	}
}

func isMark(s *align.Side, words tokenize.Span) bool {
	return strings.EqualFold(s.Raw(words), "x") || notation.IsAnswer(s.Raw(words))
}

// seat says how words stand on a blank. It is 0 if they stand on none.
type seat uint8

const (
	onLeft seat = 1 << iota
	onRight
	// within: they are underlined, or a space parts them from strokes on either side.
	within
)

func seatOf(s *align.Side, words tokenize.Span) (at seat) {
	l := s.LineOf(words.Lo)
	if words.Hi > l.Tokens.Hi {
		return 0
	}
	source := s.Sources(words)[0]
	before, after := l.Line.Text[:source.Start], l.Line.Text[source.End:]
	if isStroke(wording.LastRune(before)) {
		at |= onLeft
	}
	if isStroke(wording.FirstRune(after)) {
		at |= onRight
	}
	between := isStroke(wording.LastRune(strings.TrimSuffix(before, " "))) && isStroke(wording.FirstRune(strings.TrimPrefix(after, " ")))
	if at == 0 && (between || s.Marked(words.Lo, document.Underlined|document.Ruled)) {
		return within
	}
	return at
}

func isStroke(r rune) bool { return strings.ContainsRune("_＿.…", r) }

// isPlaced reports whether it is known where a blank stands. One that a Word file draws on a line without text is only known to come before the next.
func (b *blank) isPlaced() bool { return b.find != nil && (!b.drawn || b.line.Page > 0 || b.inText) }

func keepsItsWords(b, other *blank) bool {
	return !b.isPlaced() || !other.isPlaced() || b.leads || other.leads || other.doubtful || new(b.find()).keepsCompany(new(other.find()))
}

// checkBlankColumns finds the blanks between two words that stand under other heads than the other side's there, as a line to sign on under the other party.
func (j *judge) checkBlankColumns(blanks [2][]*blank) {
	s := j.Base
	var groups [2]map[int][]*blank
	for side := range groups {
		groups[side] = map[int][]*blank{}
		for _, b := range blanks[side] {
			groups[side][b.at] = append(groups[side][b.at], b)
		}
	}
	// One that has a caption before it stands where that ends.
	isFree := func(b *blank) bool { return b.isPlaced() && !b.inText }
	find := func(b *blank) wordless { return b.find() }
	for _, at := range slices.Sorted(maps.Keys(groups[s.Index])) {
		if at == 0 || !j.isJudgedAt(s, at-1) {
			continue
		}
		own, theirs := groups[s.Index][at], groups[s.Other.Index][s.Across(at-1)+1]
		if both := slices.Concat(own, theirs); len(each.Filter(both, isFree)) == len(both) && changeColumns(each.Map(own, find), each.Map(theirs, find)) {
			j.found(s.PassageOf(at-1), Finding{Pair: s.Pair(tokenize.At(at), tokenize.At(theirs[0].at)), Kind: api.KindMoved, Texts: &[2]string{"____", "____"}, Note: "now in another column"})
		}
	}
}
