package judge

import (
	"regexp"
	"strings"
	"unicode"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

// amountStart is a figure, as in ".5" and "½", or a currency, as in "£", "US$" and "Rs. 5".
var amountStart = regexp.MustCompile(`^(?:\.?[\p{Nd}¼-¾⅐-⅞]|[A-Z]{0,3}\p{Sc}|(?:Rs|Rp|[Kk]r|Fr)\.? ?\d)`)

// startsAmount also knows a code such as GBP before a figure.
func startsAmount(s *align.Side, at int) bool {
	isCode := currencies[strings.ToLower(s.Word(at))] && at+1 < len(s.Tokens) && wording.IsDigit(s.Word(at + 1)[0])
	return isCode || amountStart.MatchString(s.Text[s.Tokens[at].Start:])
}

// checkAmountSigns finds a sign that belongs to an amount or a grade on one side only.
func (j *judge) checkAmountSigns() {
	dash, plus, dollar := tokenize.KeyOf("-"), tokenize.KeyOf("+"), tokenize.KeyOf("$")
	for p, run := range j.remarkedRuns {
		if j.Base.Raw(run.Base) == j.Candidate.Raw(run.Candidate) {
			continue
		}
		for a, b := run.Base.Lo+1, run.Candidate.Lo+1; a < run.Base.Hi; a, b = a+1, b+1 {
			if key := j.Base.Keys[a]; j.Base.Keys[a-1] != dash && key != dash && key != plus && key != dollar {
				continue
			}
			if (bindsSign(j.Base, a-1, b-1) || bindsSign(j.Candidate, b-1, a-1)) && !j.Base.IsPaging(a) && !j.Candidate.IsPaging(b) {
				j.found(p, Finding{Pair: tokens(a-1, b-1).Join(tokens(a, b)), Kind: api.KindNumber})
			}
		}
	}
}

// bindsSign reports whether a token and the next are one value, where the other side has two things.
func bindsSign(s *align.Side, own, theirs int) bool {
	return becomesMinus(s, own, theirs) || namesDollar(s, own, theirs) || endsGrade(s, own, theirs)
}

var grade = regexp.MustCompile(`^(?:[A-F]{1,3}[-−–+]|\d+\+)[ .,;)]`)

// endsGrade reports whether a token has a sign of its own after it, as "BBB-" and "65+" do, which the other side sets apart.
func endsGrade(s *align.Side, own, theirs int) bool {
	return s.Other.SpaceBefore(theirs+1) == " " && !s.StartsLine(own) && !s.LineOf(own).Equation && grade.MatchString(s.Text[s.Tokens[own].Start:])
}

// becomesMinus reports whether a token is the sign of an amount, as in "at -3", where the other side has a dash: "at - 3", "at —3", "at–3".
func becomesMinus(s *align.Side, own, theirs int) bool {
	if s.SpaceBefore(own+1) != "" || !s.IsOneOf(own, "-–−") || s.SpaceBefore(own) == "" || !startsAmount(s, own+1) {
		return false
	}
	other := s.Other
	if other.SpaceBefore(theirs) != "" {
		return other.SpaceBefore(theirs+1) == " " || other.IsOneOf(theirs, "—―")
	}
	// "2–3" is a range however it is spaced, and a page may break a line before the dash.
	return s.SpaceBefore(own) == " " && other.IsOneOf(theirs, "–—―") && unicode.IsLetter(wording.LastRune(other.Word(theirs-1)))
}

// namesDollar reports whether a letter says which dollar is meant, where on the other side it ends a name: "Plan A$500", "Plan A $500".
func namesDollar(s *align.Side, own, theirs int) bool {
	return s.Word(own+1) == "$" && s.SpaceBefore(own+1) == "" && s.Other.SpaceBefore(theirs+1) == " " && len(s.Word(own)) == 1 && wording.IsCapitals(s.Word(own)) &&
		own > 0 && s.SpaceBefore(own) == " " && unicode.IsUpper(wording.FirstRune(s.Word(own-1)))
}
