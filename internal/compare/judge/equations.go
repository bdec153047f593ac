package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

// checkEquations finds the declared equations that a page sets in two dimensions, as a sum with its limits. Their parts come in another order there.
func (j *judge) checkEquations() {
	s := j.declared()
	if s.Doc.Traits.LaidOut || !s.Other.Doc.Traits.LaidOut || len(s.Other.Tokens) == 0 {
		return
	}
	j.inEquation, j.doubtedEquations = map[align.Pair]bool{}, map[*tokenize.Line]bool{}
	for _, p := range j.Passages {
		for gaps := p.Gaps; len(gaps) > 0 && j.isJudged(p); {
			n := 1
			if l := equationAt(s, gaps[0].On(s)); l != nil {
				for n < len(gaps) && equationAt(s, gaps[n].On(s)) != nil && gaps[n].On(s).Lo <= l.Tokens.Hi {
					l, n = equationAt(s, gaps[n].On(s)), n+1
				}
				j.doubtEquation(s, gaps[:n])
			}
			gaps = gaps[n:]
		}
	}
}

// equationAt gives the last line of a span, if it starts and ends in lines with equations. An empty span may touch one.
func equationAt(s *align.Side, sp tokenize.Span) *tokenize.Line {
	holds := func(at int) bool { return at >= 0 && at < len(s.Tokens) && s.LineOf(at).Equation }
	switch {
	case holds(sp.Lo) && sp.Empty():
		return s.LineOf(sp.Lo)
	case holds(sp.Hi-1) && (sp.Empty() || holds(sp.Lo)):
		return s.LineOf(sp.Hi - 1)
	}
	return nil
}

func (j *judge) doubtEquation(s *align.Side, gaps []align.Pair) {
	whole := gaps[0].Join(gaps[len(gaps)-1])
	declared, shown := s.Raw(whole.On(s)), s.Other.Raw(whole.On(s.Other))
	isLegible := !strings.ContainsRune(shown, unicode.ReplacementChar)
	if isLegible && isOnOneLevel(s.Other, whole.On(s.Other)) && inOrder(declared) != inOrder(shown) {
		return
	}
	if !mayBeSameParts(partsOf(declared), partsOf(shown)) || !keepsProse(declared, asPrinted(s.Other, whole.On(s.Other))) || !slices.ContainsFunc(gaps, j.isSubstantive) {
		return
	}
	for _, g := range gaps {
		j.inEquation[g] = true
		j.doubtedEquations[equationAt(s, g.On(s))] = true
	}
	reason := fmt.Sprintf("the page has the parts of an equation, but only a look can tell that they stand alike: %q", wording.Shorten(declared, 120))
	place := whole.On(s.Other)
	if place.Empty() {
		place = tokenize.Only(min(place.Lo, len(s.Other.Tokens)-1))
	}
	j.foundUnverified(s.Other, unverifiedAt(s.Other, place, reason, declared+shown))
}

// isOnOneLevel reports whether a page has words and their neighbours on one line, none raised or lowered. Their order then tells: b−a is not a−b.
func isOnOneLevel(s *align.Side, words tokenize.Span) bool {
	l := s.LineOf(min(words.Lo, len(s.Tokens)-1))
	isWithin := l.Tokens.Lo < words.Lo && words.Hi < l.Tokens.Hi
	// A term that lies on a line of its own leaves the rest of its paragraph on another.
	isWhole := words.Hi <= l.Tokens.Hi && s.Matched(l.Tokens.Lo) && s.Other.LineOf(s.Across(l.Tokens.Lo)).Equation && s.ParagraphEnd(words.Lo) == l.Tokens.Hi
	return (isWithin || isWhole) && !words.Any(func(at int) bool { return s.Marked(at, document.Raised|document.Lowered) })
}

// inOrder spells an equation as typed, without the spaces that a page adds and drops, the accents that it repeats to stretch them, and what parts rows.
func inOrder(equation string) string {
	var typed strings.Builder
	for _, r := range strings.Join(strings.Fields(equation), "") {
		if !unicode.Is(unicode.Mn, r) && r != ';' {
			typed.WriteString(strings.ReplaceAll(wording.PlainMath(r), "⁄", "/"))
		}
	}
	return typed.String()
}

// A part is a number, a letter or a sign of arithmetic. Roots, braces, bars and dots are built from pieces, in each program's own way.
var equationPart, proseWord = regexp.MustCompile(`[0-9]+|[\pL\pN\p{Sc}+−=<>≤≥≠≈±*∗×⋅·÷%!\x{FFFD}-]`), regexp.MustCompile(`[A-Za-z]{3,}`)

// lineEndHyphen is one that a page may have added to a word.
var lineEndHyphen = regexp.MustCompile(`(\pL{3})-\s`)

// partsOf ignores case, as aligning does: it may have paired an n with an N, and left the other two.
func partsOf(equation string) (parts []string) {
	for _, part := range equationPart.FindAllString(lineEndHyphen.ReplaceAllString(equation, "$1"), -1) {
		if wording.IsNumber(part) {
			parts = append(parts, part)
			continue
		}
		for _, r := range norm.NFKD.String(wording.PlainMath(wording.FirstRune(part))) {
			parts = append(parts, string(unicode.ToLower(r)))
		}
	}
	slices.Sort(parts)
	return parts
}

// mayBeSameParts lets each glyph that the page does not name stand for one declared part, or for a piece of a tall sign.
func mayBeSameParts(declared, shown []string) bool {
	unnamed := 0
	for _, part := range shown {
		if at := slices.Index(declared, part); at >= 0 {
			declared = slices.Delete(declared, at, at+1)
		} else if unnamed++; part != string(unicode.ReplacementChar) {
			return false
		}
	}
	return len(declared) <= unnamed
}

// asPrinted gives some words of a page with the letters of an equation still set apart from those of prose.
func asPrinted(s *align.Side, words tokenize.Span) string {
	return strings.Join(each.Map(s.Sources(words), func(at script.Source) string { return s.Doc.Lines[at.Line].Text[at.Start:at.End] }), " ")
}

// keepsProse reports whether the words that a page does not set as mathematics come in their declared order.
func keepsProse(declared, shown string) (found bool) {
	declared = wording.WithoutSpaces(declared) // some programs print an equation's words without them
	for _, word := range proseWord.FindAllString(shown, -1) {
		if _, declared, found = strings.Cut(declared, word); !found {
			return false
		}
	}
	return true
}

// changesVariable reports whether two tokens that differ only in case are letters of an equation, where n is not N.
func (j *judge) changesVariable(a, b int) bool {
	isLetter := utf8.RuneCountInString(j.Base.Word(a)) == 1 && j.Base.Word(a) != j.Candidate.Word(b)
	return isLetter && j.Base.LineOf(a).Equation && j.Candidate.LineOf(b).Equation
}

// inDoubtedEquation reports whether two paired tokens are in an equation that needs a look, whose parts may be paired wrongly.
func (j *judge) inDoubtedEquation(a, b int) bool {
	return len(j.doubtedEquations) > 0 && (j.doubtedEquations[j.Base.LineOf(a)] || j.doubtedEquations[j.Candidate.LineOf(b)])
}

// unverifiedAt places something to look at on some words of a page.
func unverifiedAt(s *align.Side, words tokenize.Span, reason, digest string) document.Unverified {
	source := s.Sources(words)[0]
	l := &s.Doc.Lines[source.Line]
	u := document.Unverified{Page: l.Page, Place: &document.Place{Line: source.Line, Offset: source.Start}, Reason: reason, Digest: digest}
	if origins := l.Origins(source.Start, source.End); len(origins) > 0 {
		u.Box = origins[0].Box.Union(origins[len(origins)-1].Box)
	}
	return u
}
