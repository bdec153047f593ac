package reconcile

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// settleLabels deals with this side's labels that the other side has as words. A "(b)" that starts a line there
// becomes a label too. One in mid-line, as in "or (b) pay", makes this side's a word as well.
func (p *proposal) settleLabels(s *align.Side) {
	other := s.Other
	for _, u := range s.Units {
		if theirs := s.UnitPartner(u); theirs != nil && u.Automatic && !u.Spelled && theirs.Line.Skip > 0 {
			if whole := typedInFull(theirs.Line, u.Text); len(whole) > len(theirs.Text) {
				label := theirs.Label
				label.Text = whole
				p.claim(other, tokenize.Correction{Action: tokenize.ConfirmLabel, Label: label}, theirs.Line)
			}
		}
		isPairedBullet := !u.Numbered() && s.UnitPartner(u) != nil && notation.Choice(u.Text) == ""
		if s.KeepsNumber(u) || u.Spelled || isPairedBullet {
			continue
		}
		facing := s.FacingBefore(u.At)
		if facing.Empty() && facing.Lo > 0 && facing.Lo <= other.Body.Hi && !other.Matched(facing.Lo-1) {
			// A clause that seems to be gone faces the end of the clause before.
			facing = other.GapOf(facing.Lo - 1).On(other)
		}
		if facing.Empty() {
			continue
		}
		theirs := other.LineOf(facing.Hi - 1)
		lacksLabel := theirs.Unit == nil || !theirs.Unit.Numbered() && u.Numbered()
		if lacksLabel && facing.Holds(theirs.Tokens.Lo) && other.StartsLine(theirs.Tokens.Lo) {
			if found, ok := showsLabel(other, theirs, u); ok {
				p.claim(other, tokenize.Correction{Action: tokenize.ConfirmLabel, Label: found}, theirs)
				continue
			}
		}
		if indexOf(other.KeysOf(facing), tokenize.KeysIn(u.Text)) >= 0 {
			p.claim(s, tokenize.Correction{Action: tokenize.SpellLabel}, u.Line)
		}
	}
}

// typedInFull gives the words that a line starts with, if they spell an automatic label. Of "Article 1 – Fees" only
// "Article 1" is known as a label when it is typed, while a numbering format may hold the dash too.
func typedInFull(l *tokenize.Line, label string) string {
	text, rest := strings.TrimSpace(l.Text), wording.WithoutSpaces(label)
	for at, r := range text {
		switch next, size := utf8.DecodeRuneInString(rest); {
		case unicode.IsSpace(r) && rest == "":
			return text[:at]
		case unicode.IsSpace(r):
		case wording.FoldCase(wording.PlainSign(r)) != wording.FoldCase(wording.PlainSign(next)):
			return ""
		default:
			rest = rest[size:]
		}
	}
	return ""
}

// showsLabel reports whether a line starts with the number of the other side's unit, or with whatever its font drew that side's bullet with.
func showsLabel(s *align.Side, l *tokenize.Line, theirs *tokenize.Unit) (found notation.Label, ok bool) {
	if theirs.Numbered() {
		// A narrow tab may leave no gap between a label and its title, as in "ARTICLE IITerm".
		if rest, cut := strings.CutPrefix(l.Text, theirs.Text); cut && s.Doc.Traits.LaidOut && theirs.Counted && startsCapitalised(rest) {
			return theirs.Label, true
		}
		found, _, skip := l.LeadingLabel()
		sameValue := slices.Contains(found.Readings, theirs.Reading) && slices.Equal(found.Outer, theirs.Outer)
		return found, sameValue && skip > 0 && (theirs.Counted || found.Text == theirs.Text)
	}
	sign := s.Word(l.Tokens.Lo)
	standsApart := l.Tokens.Len() == 1 || s.SpaceBefore(l.Tokens.Lo+1) != ""
	// In "+ 2% a year" it may be the amount's own sign, unless the other side declares that very bullet.
	declared := theirs.Automatic && (sign == theirs.Text || sign == string(theirs.Line.Bullet))
	beforeAmount := l.Tokens.Len() > 1 && wording.IsDigit(s.Word(l.Tokens.Lo + 1)[0]) && !declared
	return notation.Label{Text: sign}, notation.MayBeBullet(sign) && (s.Doc.Traits.LaidOut || s.Doc.Traits.Typed || unicode.Is(unicode.Co, wording.FirstRune(sign))) && standsApart && !beforeAmount
}

func startsCapitalised(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first) && unicode.IsLower(wording.FirstRune(text[size:]))
}
