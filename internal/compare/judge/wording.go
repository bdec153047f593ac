package judge

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// difference is two stretches of wording that are not the same, as an excuse sees them.
type difference struct {
	align.Pair
	// base and candidate are the texts, with their line ends.
	base, candidate string
	// wrapsAnywhere: a line may have ended in mid-word here.
	wrapsAnywhere bool
}

// checkWording judges each gap, and each pair of tokens that have one key and two spellings.
func (j *judge) checkWording() {
	for _, p := range j.Passages {
		for _, g := range p.Gaps {
			if j.isJudged(p) && !j.inEquation[g] {
				j.judgeWords(p, g)
			}
		}
	}
	for p, run := range j.unlikeRuns {
		if j.Base.Raw(run.Base) == j.Candidate.Raw(run.Candidate) {
			continue
		}
		for a, b := run.Base.Lo, run.Candidate.Lo; a < run.Base.Hi; a, b = a+1, b+1 {
			if j.Base.Word(a) != j.Candidate.Word(b) && !j.inDoubtedEquation(a, b) {
				j.judgeWords(p, tokens(a, b))
			}
		}
	}
}

func (j *judge) judgeWords(p *align.Passage, words align.Pair) {
	switch class, rule := j.classify(words); {
	case class != api.Clean:
		j.found(p, Finding{Pair: words, Class: class, Rule: rule})
	case rule == unnamedSign:
		j.Fired[rule]++
		j.doubtSign(words)
	case rule == doubtfulHyphen:
		j.Fired[rule]++
		j.doubtHyphen(words)
	case rule == "lone_legend":
		s := j.SoleSide(words)
		j.Fired[rule]++
		j.SetAside[s.Index] = append(j.SetAside[s.Index], document.SetAside{Rule: "unmatched_" + marginAt(s, words.On(s)).String(), Text: s.Raw(words.On(s))})
	case rule == "line_break" || rule == "capitals":
		j.Respelled[words] = true
		fallthrough
	case rule != "":
		j.Fired[rule]++
	}
}

// classify says how two stretches of wording differ, and by which excuse.
func (j *judge) classify(p align.Pair) (class api.Class, rule string) {
	const longest = 200 // nothing but a rewording goes on for so many tokens
	if p.Size() > longest {
		return api.Substantive, ""
	}
	d := &difference{Pair: p, base: j.Base.Raw(p.Base), candidate: j.Candidate.Raw(p.Candidate)}
	if d.base == d.candidate {
		return api.Clean, ""
	}
	for _, s := range j.Sides() {
		d.wrapsAnywhere = d.wrapsAnywhere || isUnbreakable(s, p.On(s)) || overfillsCell(s, p)
	}
	d.base, d.candidate = withTypedHyphens(j.Base, p.Base, d.base), withTypedHyphens(j.Candidate, p.Candidate, d.candidate)
	for _, r := range excuses {
		if r.explains(j, d) {
			return r.class, r.Name
		}
	}
	return api.Substantive, ""
}

func (j *judge) isSubstantive(p align.Pair) bool {
	class, _ := j.classify(p)
	return class == api.Substantive
}

func (j *judge) followsTarget(d *difference) bool {
	return j.all(d.Pair, func(s *align.Side, at int) bool { return j.retargeted[s.Index][at] })
}

// all reports whether a test holds for every token of a pair.
func (j *judge) all(p align.Pair, test func(s *align.Side, at int) bool) bool {
	return !p.Base.Any(func(at int) bool { return !test(j.Base, at) }) && !p.Candidate.Any(func(at int) bool { return !test(j.Candidate, at) })
}

// countsPages excuses a header's page number, and one number for another where a field gives a page's number or the count of pages.
func (j *judge) countsPages(d *difference) bool {
	declares := func(s *align.Side) bool {
		return !s.Doc.Traits.LaidOut && s.Marked(d.On(s).Lo, document.PageNumber) && (s.Other.Doc.Traits.LaidOut || s.Other.Marked(d.On(s.Other).Lo, document.PageNumber))
	}
	// The field may run into a word, as in "7a".
	rest, otherRest := strings.TrimLeft(d.base, wording.Digits), strings.TrimLeft(d.candidate, wording.Digits)
	numbered := rest != d.base && otherRest != d.candidate && rest == otherRest
	return j.all(d.Pair, (*align.Side).IsPaging) || numbered && (declares(j.Base) || declares(j.Candidate)) && !j.miscountsPages(d)
}

// miscountsPages reports whether pages show a number for a field that counts them, and it is not their count. A signing service may have added a few.
func (j *judge) miscountsPages(d *difference) bool {
	const mostAdded = 3
	for _, s := range j.Sides() {
		if pages := len(s.Doc.Pages); s.Doc.Traits.LaidOut && s.Other.Marked(d.On(s.Other).Lo, document.PageCount) {
			shown, err := strconv.Atoi(s.Raw(d.On(s)))
			return err == nil && (shown > pages || shown < pages-mostAdded)
		}
	}
	return false
}

func (j *judge) isLoneContentsTitle(d *difference) bool {
	s := j.SoleSide(d.Pair)
	return s != nil && s.IsLoneContentsTitle(d.On(s))
}

func (j *judge) isStaleEntry(d *difference) bool {
	isEntry := func(s *align.Side, at int) bool {
		l := s.LineOf(at)
		return s.IsBase() && l.Contents && !s.Doc.Traits.LaidOut && notation.TrailingPageNumber(l.Line.Text) > 0 && strings.Contains(l.Line.Text, "\t") && d.Base.Lo <= l.Tokens.Lo && l.Tokens.Hi <= d.Base.Hi
	}
	return j.all(d.Pair, isEntry) && slices.ContainsFunc(j.Candidate.Flows, func(f *tokenize.Flow) bool { return f.Kind == tokenize.Contents })
}

// isStopInLeader excuses the stop of "Fees etc.⇥5" where a page has "Fees etc........5".
func (j *judge) isStopInLeader(d *difference) bool {
	s := j.SoleSide(d.Pair)
	if s == nil || s.Raw(d.On(s)) != "." || !s.Other.Doc.Traits.LaidOut || d.On(s.Other).Lo == 0 {
		return false
	}
	l := s.Other.LineOf(d.On(s.Other).Lo - 1)
	return slices.ContainsFunc(l.Blanks, func(offset int) bool {
		from, _ := l.SourceRange(offset, offset+1)
		return s.Other.TokenAt(l, offset) == d.On(s.Other).Lo && strings.HasPrefix(l.Line.Text[from:], ".")
	})
}

// differsInLineBreaks leaves white space that the author typed to be cosmetic.
func (j *judge) differsInLineBreaks(d *difference) bool {
	typed := j.spacingIsAuthors() || j.spacingIsKnown() && !strings.ContainsAny(d.base+d.candidate, "\n\t")
	return !typed && d.sameButForLineEnds() && !j.partsCompound(d)
}

// isLoneFigure excuses "2" for "²" where a page has nothing beside it to be raised above, and sets it smaller than the line before.
func (j *judge) isLoneFigure(d *difference) bool {
	const small = 0.85
	for _, s := range j.Sides() {
		own := d.On(s)
		if !s.Doc.Traits.LaidOut || own.Empty() || own.Lo == 0 || wording.Transpose(s.Raw(own), wording.Digits, wording.RaisedDigits) != s.Other.Raw(d.On(s.Other)) {
			continue
		}
		l := s.LineOf(own.Lo)
		before := max(0, l.Tokens.Lo-1)
		for before > 0 && own.Lo-before < 20 && wording.IsNumber(s.LineOf(before).Text) {
			before--
		}
		isAlone := l.Tokens == own || l.Tokens == tokenize.Between(own.Lo-1, own.Hi+1) && s.IsOneOf(own.Lo-1, "[(")
		return isAlone && l.Size < small*s.LineOf(before).Size
	}
	return false
}

func (j *judge) isShownInCapitals(d *difference) bool {
	shown := func(s *align.Side) bool { return !d.On(s).Empty() && s.Marked(d.On(s).Lo, document.Capitals) }
	unaccented := func(s *align.Side, printed string) bool {
		allShown := shown(s) && !d.On(s).Any(func(at int) bool { return !s.Marked(at, document.Capitals) })
		return allShown && s.Other.Doc.Traits.LaidOut && wording.IsASCII(printed) && d.sameAs(frenchCapitals)
	}
	return (shown(j.Base) || shown(j.Candidate)) && !d.sameButForLineEnds() && d.sameAs(shownInCapitals) ||
		unaccented(j.Base, d.candidate) || unaccented(j.Candidate, d.base)
}

func (j *judge) differsInSigns(d *difference) bool { return d.sameAs(plainSigns) }

var partingDash = regexp.MustCompile(`\pL [–—―-]+ \pL|\pL[—―]\pL`)

// partsCompound leaves out an equation, where a page sets a minus apart.
func (j *judge) partsCompound(d *difference) bool {
	parts := func(s *align.Side, theirs string) bool {
		return d.On(s).Len() == 1 && !s.LineOf(d.On(s).Lo).Equation && partingDash.MatchString(theirs)
	}
	return parts(j.Base, d.candidate) || parts(j.Candidate, d.base)
}

// changesBySign reports whether signs that are alike in shape say something else.
func (j *judge) changesBySign(d *difference) bool {
	turns := d.base+d.candidate == "‹›" || d.base+d.candidate == "›‹"
	if startsOption(j.Base, d.Base) != startsOption(j.Candidate, d.Candidate) {
		return true
	}
	return turns && d.Base.Hi < len(j.Base.Tokens) && startsAmount(j.Base, d.Base.Hi) || j.partsCompound(d)
}

var longOption = regexp.MustCompile(`(?:^|\s)--[a-z]`)

// startsOption reports whether a stretch lies at the two hyphens that start a command's option, as in "purge --all".
func startsOption(s *align.Side, sp tokenize.Span) bool {
	if sp.Lo >= len(s.Tokens) {
		return false
	}
	start := int(s.Tokens[sp.Lo].Start)
	return longOption.MatchString(s.Text[max(0, start-len(" --")):min(len(s.Text), start+len("--a"))])
}

func (j *judge) differsInCase(d *difference) bool {
	return sameButForCase(plainSigns(d.base), plainSigns(d.candidate), d.wrapsAnywhere)
}

func (j *judge) differsInFigures(d *difference) bool {
	// A quick test first spares most edits the search for the documents' decimal sign.
	withoutZeros := func(text string) string { return strings.ReplaceAll(wording.Squeeze(text), "0", "") }
	return withoutZeros(d.base) == withoutZeros(d.candidate) &&
		sameButForCase(j.plainFigures(j.Base, d.Base), j.plainFigures(j.Candidate, d.Candidate), d.wrapsAnywhere)
}

func (d *difference) sameButForLineEnds() bool {
	return sameAcrossLineEnds(d.base, d.candidate, d.wrapsAnywhere)
}

// sameAs reports whether the two texts are the same, line ends aside, once both are rewritten.
func (d *difference) sameAs(rewrite func(string) string) bool {
	return sameAcrossLineEnds(rewrite(d.base), rewrite(d.candidate), d.wrapsAnywhere)
}

func (j *judge) partsMarkers(d *difference) bool {
	s := j.SoleSide(d.Pair)
	return s != nil && s.Raw(d.On(s)) == "," && isCited(s, d.On(s).Lo) && isCited(s, d.On(s).Hi)
}

// isCited reports whether a note's marker stands just before a token.
func isCited(s *align.Side, at int) bool {
	_, found := slices.BinarySearchFunc(s.Citations, at, func(c *tokenize.Citation, at int) int { return c.At - at })
	return found
}

// dressesMarker excuses the signs of a marker such as a raised "[1]", or "1." at the head of its note, which a page's reader takes for part of it.
func (j *judge) dressesMarker(d *difference) bool {
	s := j.SoleSide(d.Pair)
	if s == nil || s.Doc.Traits.LaidOut || !s.Other.Doc.Traits.LaidOut {
		return false
	}
	signs, text := d.On(s), s.Raw(d.On(s))
	if !slices.Contains([]string{".", ")", "]", "/", "()", "[]"}, text) {
		return false
	}
	if f := s.FlowOf(signs.Lo); f != nil && f.Kind == document.Note && f.Lo == signs.Lo {
		return signs.Hi < f.Hi && s.SpaceBefore(signs.Hi) != "" // not the point of ".5"
	}
	return text != "." && s.Marked(signs.Lo, document.Raised) && isCited(s, signs.Hi-1)
}
