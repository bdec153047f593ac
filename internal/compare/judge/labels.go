package judge

import (
	"regexp"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// checkLabels reports the changes of label that are more than a new number or style, and lists the new numbers.
func (j *judge) checkLabels() {
	hasMoves, overtaking := anyMoved(j.Base), [2]map[*tokenize.Unit]bool{overtakingUnits(j.Base), overtakingUnits(j.Candidate)}
	for _, s := range j.Sides() {
		for _, u := range s.Units {
			var changed bool
			switch theirs := s.UnitPartner(u); {
			case u.Spelled:
			case s.KeepsNumber(u) && u.Numbered():
				changed = s.IsBase() && (!isRelabelling(s, u) || overtaking[0][u] || overtaking[1][theirs] || j.losesNamedLetter(u, theirs) || j.losesNamedLetter(theirs, u) || hasMoves && (changedAttachment(s, u) || changedAttachment(s.Other, theirs)))
			case theirs == nil && (j.goesWithEdit(s, u) || isStruckOnBoth(s, u)):
			case !u.Numbered():
				changed = theirs == nil && (mayBeSign(s, u) || leftItsList(s, u) || wasSubheading(s, u) || u.Text == "*" && j.citesStar()) || s.IsBase() && isChoiceChanged(s, u, theirs)
			default:
				changed = !isStrayLabel(s, u)
			}
			if changed {
				j.foundLabel(s, u)
			} else if s.IsBase() {
				j.noteRenumbering(u)
			}
		}
	}
}

func isStruck(u *tokenize.Unit) bool { return u.Line.LabelInk&document.Struck != 0 }

// isStruckOnBoth reports whether the other side has a struck automatic label as struck text, as a page does.
func isStruckOnBoth(s *align.Side, u *tokenize.Unit) bool {
	if !isStruck(u) || u.Line.Tokens.Empty() || !s.Matched(u.At) {
		return false
	}
	theirs := s.Other.LineOf(s.Across(u.At)).Line
	return strings.HasPrefix(theirs.Text, u.Text) && len(theirs.Spans) > 0 && theirs.Spans[0].Start == 0 && theirs.Spans[0].Marks&document.Struck != 0
}

// checkStruckLabels finds the automatic labels that only one side strikes. A typed one is struck text.
func (j *judge) checkStruckLabels() {
	for _, s := range j.Sides() {
		for _, u := range s.Units {
			if theirs := s.UnitPartner(u); isStruck(u) && theirs != nil && !isStruck(theirs) && !u.Line.Tokens.Empty() {
				j.found(s.PassageOf(u.At), Finding{Pair: s.Pair(tokenize.At(u.At), tokenize.At(theirs.At)), Kind: api.KindWording, Texts: texts(s, "", theirs.Text), Note: "struck through in the " + s.Name()})
			}
		}
	}
}

func (j *judge) noteRenumbering(u *tokenize.Unit) {
	if theirs := j.Base.UnitPartner(u); u.Numbered() && j.Base.KeepsNumber(u) && !u.CountsAs(&theirs.Item) && !slices.Equal(u.Path(), theirs.Path()) {
		j.Renumbered = append(j.Renumbered, api.Renumbered{Base: u.FullLabel(), Candidate: theirs.FullLabel()})
	}
}

// echoesLabel reports whether words only say their unit's label again: typed after an automatic one,
// or alone on the line before, as a text export leaves for an empty list item.
func (j *judge) echoesLabel(d *difference) bool {
	s := j.SoleSide(d.Pair)
	if s == nil {
		return false
	}
	words := d.On(s)
	echoed := func(at int) bool {
		return slices.ContainsFunc(s.UnitsIn(at, at), func(u *tokenize.Unit) bool {
			return u.Numbered() && u.Text == s.Raw(words) && (u.Outer != nil || u.Reading.Numerals != notation.Decimal)
		})
	}
	l := s.LineOf(words.Lo)
	return echoed(words.Lo) && !mayOpenWording(s, words) || l.Tokens == words && (!l.InTable() && echoed(words.Hi) || isEmptyItem(s, l))
}

var initialOrFactor = regexp.MustCompile(`^[A-Z]\. \p{Lu}|^\d+\.\d+ ?(?:[\p{Ll}%×]|(?i:times|[mb]illion)\b)`)

// mayOpenWording reports whether what looks like a label may be the start of "B. Jones" or "3.1 million".
func mayOpenWording(s *align.Side, label tokenize.Span) bool {
	return initialOrFactor.MatchString(s.Text[s.Tokens[label.Lo].Start:])
}

// isEmptyItem reports whether a line on a page is only a bullet: where the other side declares an empty item, or under a like one in its cell.
func isEmptyItem(s *align.Side, l *tokenize.Line) bool {
	sign, units := s.Raw(l.Tokens), s.UnitsIn(0, l.Tokens.Lo-1)
	if l.Page == 0 || !notation.MayBeBullet(sign) {
		return false
	}
	place := s.FacingAfter(l.Tokens.Lo - 1)
	if slices.ContainsFunc(s.Other.Doc.EmptyItems, func(at document.Place) bool { return meet(place, tokenize.At(s.Other.TokenAtPlace(at))) }) {
		return true
	}
	if len(units) == 0 || l.Cell.Bounds == (document.Box{}) {
		return false
	}
	item := units[len(units)-1]
	return !item.Numbered() && notation.Choice(item.Text) == "" && item.Text == sign && item.Line.Page == l.Page && item.Line.Cell.Bounds == l.Cell.Bounds
}

// isRelabelling reports whether a unit's two labels differ only in style or by renumbering.
func isRelabelling(s *align.Side, u *tokenize.Unit) bool {
	switch theirs := s.UnitPartner(u); {
	case u.Keyword != theirs.Keyword && u.Keyword != "" && theirs.Keyword != "":
		return false
	case u.Text != theirs.Text && (mayBeValue(s, u) || mayBeValue(s.Other, theirs)), u.Number != theirs.Number && mayBeInitial(u) && mayBeInitial(theirs):
		return false
	case u.Number == theirs.Number:
		return true
	case !u.Counted || !theirs.Counted || startsElsewhere(s, u) || startsAgain(s, u) || startsAgain(s.Other, theirs):
		return u.CountsAs(&theirs.Item)
	case !u.CountsAs(&theirs.Item) && (breaksCount(s, u) || breaksCount(s.Other, theirs)):
		return false
	default:
		first := s.UnitPartner(u.First)
		keepsItsPlace := u.Reading.Value == theirs.Reading.Value && u.First.Siblings == theirs.First.Siblings && (first == nil || first == theirs.First)
		return keepsItsPlace || keepsItsParent(s, u) && keepsItsParent(s.Other, theirs)
	}
}

// mayBeValue reports whether nothing sets a label apart from the few words after it, as in "2 laptops", or it is all that its cell holds.
func mayBeValue(s *align.Side, u *tokenize.Unit) bool {
	const longest = 8
	l := u.Line
	isBare := u.Punctuation == notation.Bare && u.Keyword == "" && u.Outer == nil && u.Text == u.Number
	if l.Tokens.Empty() {
		return isBare && l.InTable()
	}
	words := tokenize.Between(u.At, s.ParagraphEnd(u.At))
	leadsToNext := words.Hi < s.Body.Hi && s.LineOf(words.Hi).Unit != nil && s.LineOf(words.Hi).Unit.First == u.First
	return isBare && !u.Heading && words.Len() <= longest && leadsToNext && !wording.EndsSentence(s.Raw(words))
}

// mayBeInitial reports whether a typed capital is in no list, as that of "A. Marsh" is.
func mayBeInitial(u *tokenize.Unit) bool {
	return !u.Automatic && len(u.Text) == len("A.") && wording.IsCapitals(u.Text) && u.Before == nil && !u.Continued
}

// losesNamedLetter reports whether one side's item has lost a letter that the wording calls it by, as in "The Buyer has chosen B" or "Selected: (b)".
func (j *judge) losesNamedLetter(u, theirs *tokenize.Unit) bool {
	s := j.Base
	if !isLettered(u.Reading.Numerals) || !j.isRelettered(u, theirs) || strings.Contains("AI", u.Number) {
		return false
	}
	if j.loneLetters == nil {
		j.loneLetters = map[string]bool{}
		for at := range s.Tokens {
			// An item of a list within a sentence has words after it.
			endsPhrase := at+1 < len(s.Tokens) && s.Word(at+1) == ")" && !s.StartsLine(at) && s.Word(at-1) == "(" && s.SpaceBefore(at-1) != "" && (s.StartsLine(at+2) || s.IsOneOf(at+2, ".,;"))
			if word := s.Word(at); len(word) == 1 && (wording.IsCapitals(word) || endsPhrase) && !s.InReference(tokenize.Only(at)) {
				j.loneLetters[word] = true
			}
		}
	}
	return j.loneLetters[u.Number]
}

// startsElsewhere reports whether an item opens a list on both sides, at 0 on one and 1 on the other.
func startsElsewhere(s *align.Side, u *tokenize.Unit) bool {
	theirs := s.UnitPartner(u)
	return u.First == u && theirs.First == theirs && u.Outer == nil && !u.Heading && u.Reading.Value != theirs.Reading.Value
}

// startsAgain reports whether a typed number opens a list where the other side counts on from an item that both have.
func startsAgain(s *align.Side, u *tokenize.Unit) bool {
	theirs := s.UnitPartner(u)
	opensList := u.First == u && !u.Heading && (u.Reading.Value == 1 || !u.Automatic && !theirs.Automatic)
	countsOn := theirs.First != nil && theirs.First != theirs
	return opensList && countsOn && s.Other.KeepsNumber(theirs.First) && s.Other.UnitPartner(theirs.First).First != u
}

// breaksCount reports whether a number counts on from the item before it or its parent, and on the other side
// no longer does although that one has kept its own: 6.3, 6.4 becomes 6.3, 4.4.
func breaksCount(s *align.Side, u *tokenize.Unit) bool {
	theirs := s.UnitPartner(u)
	kept := func(before *tokenize.Unit) *tokenize.Unit {
		if partner := s.UnitPartner(before); partner != nil && partner.Numbered() && partner.CountsAs(&before.Item) && partner.Order < theirs.Order && len(u.Outer) == len(theirs.Outer) {
			return partner
		}
		return nil
	}
	if before := kept(u.Before); before != nil {
		skips := slices.Equal(theirs.Outer, before.Outer) && theirs.Reading.Value > before.Reading.Value
		return !skips && (theirs.Before == nil || theirs.Before.Order < before.Order)
	}
	parent := kept(u.Parent)
	return parent != nil && u.Parent.Shows(u.Outer) && !parent.Shows(theirs.Outer) && (theirs.Parent == nil || !theirs.Parent.Shows(theirs.Outer) || theirs.Parent.Order < parent.Order)
}

// overtakingUnits finds the numbers that have risen to the next one's or past it, as the 2 of 1, 2, 3 has in 1, 4, 3. To renumber keeps the order.
func overtakingUnits(s *align.Side) map[*tokenize.Unit]bool {
	overtaking := map[*tokenize.Unit]bool{}
	for _, next := range s.Units {
		u, theirs, theirNext := next.Before, s.UnitPartner(next.Before), s.UnitPartner(next)
		if theirs == nil || theirNext == nil || u.Reading.Value >= next.Reading.Value || theirs.Reading.Value <= u.Reading.Value {
			continue
		}
		inOneList := theirs.Order < theirNext.Order && theirs.Reading.Numerals == theirNext.Reading.Numerals && slices.Equal(theirs.Outer, theirNext.Outer) && theirNext.Reading.Value > 1
		overtaking[u] = inOneList && theirs.Reading.Value >= theirNext.Reading.Value
	}
	return overtaking
}

// changedAttachment reports whether a clause went into a schedule that both sides have, or out of one.
func changedAttachment(s *align.Side, u *tokenize.Unit) bool {
	own := u.Attachment()
	return own != nil && own != u && s.KeepsNumber(own) && s.UnitPartner(u).Root() != s.UnitPartner(own)
}

// keepsItsParent reports whether a unit did not leave the unit above it while that one stayed.
func keepsItsParent(s *align.Side, u *tokenize.Unit) bool {
	was, is := s.UnitPartner(u.Parent), s.UnitPartner(u).Parent
	return was == nil || u.Rank <= notation.Titled || is == was || is != nil && s.Other.UnitPartner(is) == nil
}

// goesWithEdit reports whether a label without a partner belongs to words that are reported as put in or taken out, or to a stale contents entry.
func (j *judge) goesWithEdit(s *align.Side, u *tokenize.Unit) bool {
	standsAlone := u.Line.Tokens.Empty() && !u.Line.InTable() && u.Keyword != ""
	if u.At >= len(s.Tokens) || s.Matched(u.At) || standsAlone && s.GapOf(u.At).Passage.Only == nil {
		return false
	}
	gap := s.GapOf(u.At).Pair
	return j.isSubstantive(gap) || j.isStaleEntry(&difference{Pair: gap})
}

// isChoiceChanged reports whether two bullets are different answers. Filled and empty shapes are so only
// where they were typed, since word processors use them to tell the levels of a list apart.
// A list that mixes them at one level means something by them, and so does a plus that becomes a minus.
func isChoiceChanged(s *align.Side, a, b *tokenize.Unit) bool {
	switch {
	case b != nil && areOpposites(a.Text, b.Text) && (notation.Choice(a.Text) == "" || hasOppositeNeighbour(s, a) || hasOppositeNeighbour(s.Other, b)):
		return true
	case b != nil && a.Text != b.Text && (changesPattern(s, a, b, -1) || changesPattern(s, a, b, 1)):
		return true
	case b == nil || notation.Choice(a.Text) == notation.Choice(b.Text):
		return false
	case notation.IsAnswer(a.Text) || notation.IsAnswer(b.Text):
		return !mayShowSame(a, b)
	}
	return notation.Choice(a.Text) != "" && notation.Choice(b.Text) != "" && (!strings.ContainsAny(a.Text+b.Text, "●○■") || !a.Automatic && !b.Automatic)
}

// changesPattern reports whether a typed bullet traded signs with the item a step away, or if it is a ring or box, became like or unlike it.
// That picks another option, whatever the signs are.
func changesPattern(s *align.Side, a, b *tokenize.Unit, step int) bool {
	at := a.Order + step
	if at < 0 || at >= len(s.Units) || a.Automatic || b.Automatic || b.Numbered() {
		return false
	}
	own, theirs := s.Units[at], s.UnitPartner(s.Units[at])
	if theirs == nil || own.Numbered() || theirs.Numbered() || nestingOf(s, own.Line, a.Line) != level || nestingOf(s.Other, theirs.Line, b.Line) != level {
		return false
	}
	isOption := notation.Choice(own.Text) != "" && own.Text == theirs.Text
	return own.Text == b.Text && theirs.Text == a.Text && !strings.ContainsAny(a.Text+b.Text, "*-") || isOption && (own.Text == a.Text || own.Text == b.Text)
}

func areOpposites(a, b string) bool {
	if b == "+" {
		a, b = b, a
	}
	return a == "+" && b != "" && strings.Contains("-–−", b) || notation.Choice(a) != "" && notation.Choice(b) != "" && notation.Choice(a) != notation.Choice(b)
}

func hasOppositeNeighbour(s *align.Side, u *tokenize.Unit) bool {
	if u.Order > 0 && areOpposites(u.Shape(), s.Units[u.Order-1].Shape()) && nestingOf(s, u.Line, s.Units[u.Order-1].Line) == level {
		return true
	}
	return u.Order+1 < len(s.Units) && areOpposites(u.Shape(), s.Units[u.Order+1].Shape()) && nestingOf(s, s.Units[u.Order+1].Line, u.Line) == level
}

func mayShowSame(a, b *tokenize.Unit) bool {
	return a.Line.Page > 0 && notation.MayShow(a.Bullet, b.Bullet) || b.Line.Page > 0 && notation.MayShow(b.Bullet, a.Bullet)
}

// mayBeSign reports whether what was taken for a bullet could be a minus, a dash in mid-sentence, a note's star or a box to tick.
func mayBeSign(s *align.Side, u *tokenize.Unit) bool {
	if notation.IsAnswer(u.Text) {
		return true
	}
	switch {
	case u.At >= len(s.Tokens) || u.IsPlainBullet() && !strings.ContainsAny(u.Shape(), "~≈<>≤≥±−"):
		return false
	case u.Automatic:
		return !s.Other.Doc.Traits.Typed && startsAmount(s, u.At)
	case isOption(s, u.At): // "- [x]"
		return false
	case !s.Other.StartsLine(s.FacingBefore(u.At).Hi):
		return true
	case u.Text == "*": // it may point to a key that both sides have
		return !s.Doc.Traits.Typed && slices.ContainsFunc(s.Other.Units, func(key *tokenize.Unit) bool { return key.Text == "*" })
	}
	return startsAmount(s, u.At)
}

// leftItsList reports whether a bullet is missing on the other side, which keeps that of the item before or after it.
func leftItsList(s *align.Side, u *tokenize.Unit) bool {
	if u.Line.Tokens.Empty() || !s.Matched(u.At) || !u.Automatic && !u.IsPlainBullet() && !s.Other.Doc.Traits.Typed {
		return false
	}
	return slices.ContainsFunc(s.Units[max(0, u.Order-1):min(len(s.Units), u.Order+2)], func(next *tokenize.Unit) bool {
		first, second := u, next
		if next.Order < u.Order {
			first, second = next, u
		}
		return s.UnitPartner(next) != nil && next.Text == u.Text && nestingOf(s, second.Line, first.Line) == level && runsOn(s, first, second.At)
	})
}

// wasSubheading reports whether an item in mid-list is, on the other side, a line without a bullet that parts the list in two, as "Excluded" does.
func wasSubheading(s *align.Side, u *tokenize.Unit) bool {
	if u.Order == 0 || u.Order+1 == len(s.Units) || u.Line.Tokens.Empty() || !s.Matched(u.At) || s.Other.Doc.Traits.Typed && !s.Other.Doc.Traits.Styled {
		return false
	}
	before, after := s.Units[u.Order-1], s.Units[u.Order+1]
	inList := s.ParagraphEnd(before.At) == u.At && s.ParagraphEnd(u.At) == after.At && s.UnitPartner(before) != nil && s.UnitPartner(after) != nil
	return inList && !before.Numbered() && !after.Numbered() && s.Other.StartsLine(s.Across(u.At)) && isSetAsHeading(s.Other, partnerLine(s, u.Line))
}

// isStrayLabel reports whether a number stands before no text, as that of an empty item does.
func isStrayLabel(s *align.Side, u *tokenize.Unit) bool {
	hasTextBelow := u.At < len(s.Tokens) && s.LineOf(u.At).Unit == nil && (u.Keyword != "" || u.Line.InTable() || !u.Automatic)
	if u.Keyword != "" && u.At < len(s.Tokens) && s.LineOf(u.At).Unit != nil && s.LineOf(u.At).Unit.Parent == u {
		return false // "Article 5" over 5.1
	}
	return u.Line.Tokens.Empty() && !hasTextBelow && (u.Automatic || u.Counted && u.Rank != notation.Attachment)
}

func (j *judge) foundLabel(s *align.Side, u *tokenize.Unit) {
	theirs := s.UnitPartner(u)
	f := Finding{Pair: s.Pair(tokenize.At(u.At), tokenize.At(s.FacingBefore(u.At).Hi)), Kind: api.KindNumber, Texts: texts(s, u.Text, ""), Unit: u}
	if s.KeepsNumber(u) || isChoiceChanged(s, u, theirs) {
		f.Pair, f.Texts = s.Pair(tokenize.At(u.At), tokenize.At(theirs.At)), texts(s, u.Text, theirs.Text)
	}
	if u.Counted && (theirs == nil || theirs.Counted && u.Keyword == theirs.Keyword) && u.Rank != notation.Attachment {
		f.Kind = api.KindMoved
	}
	at := u.At
	if u.Line.InBody() {
		at = min(at, s.Body.Hi-1)
	}
	j.found(s.PassageOf(at), f)
}
