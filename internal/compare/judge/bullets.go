package judge

import (
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// A key names a sign with one of these words just before or after it: "marked ▪", "◦ means".
var (
	beforeSign = keyed(map[string]bool{"marked with by bullet bullets symbol sign mit marqués marquées marcados marcadas con met": true})
	afterSign  = keyed(map[string]bool{"= means indicates marks denotes shows bedeutet kennzeichnet signifie indique significa indica betekent": true})
)

// checkBullets finds the bullets whose shape has changed and says something.
func (j *judge) checkBullets() {
	s := j.Base
	keys := map[[2]string]bool{}
	for _, u := range s.Units {
		theirs := s.UnitPartner(u)
		was, is := u.Shape(), theirs.Shape()
		if was == is || theirs == nil || isChoiceChanged(s, u, theirs) {
			continue
		}
		shapes := [2]string{was, is}
		if changesAnswer(s, u, theirs) {
			j.foundBullet(u, theirs, shapes)
			continue
		}
		if was == "" || is == "" {
			continue
		}
		if _, known := keys[shapes]; !known {
			keys[shapes] = hasKey(s, was, is) && hasKey(s.Other, was, is)
		}
		tradesWithAny := tokenize.Between(-listReach, listReach+1).Any(func(step int) bool { return tradesShapes(s, u, step) })
		if keys[shapes] || changesDirection(s, u, was, is) || wasMinus(s, u, is) || wasMinus(s.Other, theirs, was) || tradesWithAny || changesRank(s, u, theirs) || changesRank(s.Other, theirs, u) || (was == "*" || is == "*") && j.citesStar() {
			j.foundBullet(u, theirs, shapes)
		}
	}
}

func (j *judge) foundBullet(u, theirs *tokenize.Unit, shapes [2]string) {
	j.found(j.Base.PassageOf(u.At), Finding{Pair: j.Base.Pair(tokenize.At(u.At), tokenize.At(theirs.At)), Kind: api.KindWording, Texts: &shapes, Unit: u})
}

// changesAnswer holds to isChoiceChanged's rules what a unit's label does not show: the shape of an automatic bullet, and a bullet before a number.
func changesAnswer(s *align.Side, u, theirs *tokenize.Unit) bool {
	was, is := u.Shape(), theirs.Shape()
	if !areOpposites(was, is) {
		isTicked := (notation.IsAnswer(was) || notation.IsAnswer(is)) && notation.Choice(was) != notation.Choice(is)
		return isTicked && u.Numbered() && theirs.Numbered() && !mayShowSame(u, theirs)
	}
	return u.Numbered() || hasOppositeNeighbour(s, u) || hasOppositeNeighbour(s.Other, theirs)
}

// listReach is how many items apart two of one list are sought.
const listReach = 8

// changesRank reports whether a typed bullet like the one before it has become that of the item which leads into both:
//
//   - All parts except:      • All parts except:
//     – seals              →   – seals
//     – motors                 • motors
func changesRank(s *align.Side, u, theirs *tokenize.Unit) bool {
	if u.Order == 0 || u.Automatic || theirs.Automatic || u.Numbered() || s.Units[u.Order-1].Text != u.Text || s.UnitPartner(s.Units[u.Order-1]).Shape() != u.Text {
		return false
	}
	return slices.ContainsFunc(s.Units[max(0, u.Order-listReach):u.Order], func(lead *tokenize.Unit) bool {
		return lead.Text == theirs.Text && strings.HasSuffix(lead.Line.Wording(), ":")
	})
}

// citesStar reports whether the wording has a star straight after a word, as in "900*", and so needs the one that starts its note.
// In a text file a star is the usual bullet.
func (j *judge) citesStar() bool {
	s := j.Base
	if j.starIsCited == nil {
		j.starIsCited = new(!s.Doc.Traits.Typed && !s.Other.Doc.Traits.Typed && s.Body.Any(func(at int) bool {
			return at > 0 && s.Word(at) == "*" && s.SpaceBefore(at) == "" && (s.StartsLine(at+1) || s.SpaceBefore(at+1) != "")
		}))
	}
	return *j.starIsCited
}

// isCellsBullet reports whether a page shows, in whatever shape, a bullet that is all that a declared cell holds.
func (j *judge) isCellsBullet(d *difference) bool {
	s := j.declared()
	own, theirs := d.On(s), d.On(s.Other)
	if j.sameFormat() || own.Len() != 1 || theirs.Len() != 1 || s.Raw(own) != "•" {
		return false
	}
	shown := s.Other.Raw(theirs)
	isMere := notation.IsMereBullet(wording.FirstRune(shown)) || strings.Contains("●■o", shown)
	if !isMere || !s.LineOf(own.Lo).InTable() || !isAllOfLine(s, own) || !isAllOfLine(s.Other, theirs) {
		return false
	}
	// One ring among dots is another answer.
	return !slices.ContainsFunc(around(s, s.LineOf(own.Lo).Index), func(l tokenize.Line) bool {
		return l.Cell.Table == s.LineOf(own.Lo).Cell.Table && s.Raw(l.Tokens) == "•" && s.Matched(l.Tokens.Lo)
	})
}

// isTypedBox reports whether a text file has "[x]" or "[ ]" where another format has a box with the same answer.
func (j *judge) isTypedBox(d *difference) bool {
	spells := func(s *align.Side, typed, sign string) bool {
		return s.Doc.Traits.Typed && !j.sameFormat() && notation.TypedBox(typed) != "" && notation.Choice(notation.TypedBox(typed)) == notation.Choice(sign)
	}
	return spells(j.Base, d.base, d.candidate) || spells(j.Candidate, d.candidate, d.base)
}

// changesDirection reports whether a bullet such as ▲ or > became another of that kind, or came or went before an amount.
// A plus or a cross says something before any words, except in a text file, where people type them for want of a bullet.
func changesDirection(s *align.Side, u *tokenize.Unit, was, is string) bool {
	const directions = "▲▼△▽↑↓⬆⬇<>≤≥±−"
	had, has := strings.Contains(directions, was), strings.Contains(directions, is)
	if speaks := strings.ContainsAny(was+is, "+x"); speaks && !s.Doc.Traits.Typed && !s.Other.Doc.Traits.Typed {
		return true
	}
	if had == has || u.Line.Tokens.Empty() {
		return had && has
	}
	return startsAmount(s, u.At)
}

// wasMinus reports whether a typed dash that is in no list, and stands before an amount, has become a bullet. A text file's may stand for another format's.
func wasMinus(s *align.Side, u *tokenize.Unit, bullet string) bool {
	if u.Automatic || s.Doc.Traits.Typed && !s.Other.Doc.Traits.Typed || !strings.Contains("-–—", u.Text) || strings.Contains("-–—*", bullet) || u.Line.Tokens.Empty() || !startsAmount(s, u.At) {
		return false
	}
	isLike := func(next *tokenize.Unit) bool { return next != u && next.Text == u.Text }
	return !slices.ContainsFunc(s.Units[max(0, u.Order-1):min(len(s.Units), u.Order+2)], isLike)
}

// hasKey reports whether a side's wording explains one of two signs, or has both in one line.
func hasKey(s *align.Side, was, is string) bool {
	signs := []uint64{tokenize.KeyOf(was), tokenize.KeyOf(is)}
	for at, key := range s.Keys {
		own := slices.Index(signs, key)
		if own < 0 || wording.HasWords(s.Word(at)) || s.IsOneOf(at, "-–—*") {
			continue
		}
		hasBoth := slices.Contains(s.KeysOf(s.LineOf(at).Tokens), signs[1-own])
		if hasBoth || s.StartsParagraph(at) && s.LineOf(at).Unit == nil || at > 0 && beforeSign[s.Keys[at-1]] || at+1 < len(s.Keys) && afterSign[s.Keys[at+1]] {
			return true
		}
	}
	// A key may be a list itself, or a note that both sides start with a star.
	return slices.ContainsFunc(s.Units, func(u *tokenize.Unit) bool {
		shape := u.Shape()
		isNote := shape == "*" && s.UnitPartner(u).Shape() == shape && !u.Automatic && !s.Doc.Traits.Typed && !s.Other.Doc.Traits.Typed
		return (shape == was || shape == is) && u.At < len(s.Keys) && (s.Word(u.At) == "=" || isNote)
	})
}

// tradesShapes reports whether an item and the one a step away, at its level, have each other's bullets on the other side.
func tradesShapes(s *align.Side, u *tokenize.Unit, step int) bool {
	if at := u.Order + step; step == 0 || at < 0 || at >= len(s.Units) {
		return false
	}
	next := s.Units[u.Order+step]
	theirs, theirNext := s.UnitPartner(u), s.UnitPartner(next)
	return u.Shape() == theirNext.Shape() && next.Shape() == theirs.Shape() && !strings.ContainsAny(u.Shape()+next.Shape(), "*-") &&
		nestingOf(s, next.Line, u.Line) == level && nestingOf(s.Other, theirNext.Line, theirs.Line) == level
}
