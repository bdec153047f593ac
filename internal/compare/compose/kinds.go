package compose

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/judge"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

var writtenDate = regexp.MustCompile(`\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?/\d\d?/\d\d|\d{4}\s*年(?:\s*\d\d?\s*月(?:\s*\d\d?\s*日)?)?|\d\d?\s*月\s*\d\d?\s*日`)

// kindOf says what sort of words a finding touches. Only a short edit is about one sort.
func (c *composer) kindOf(f *judge.Finding) api.EditKind {
	const short = 6
	a, b := c.Base.Raw(f.Base), c.Candidate.Raw(f.Candidate)
	holds := func(test func(s *align.Side, at int) bool) bool {
		return f.Base.Any(func(at int) bool { return test(c.Base, at) }) || f.Candidate.Any(func(at int) bool { return test(c.Candidate, at) })
	}
	among := func(words map[string]bool) func(*align.Side, int) bool {
		return func(s *align.Side, at int) bool { return words[strings.ToLower(s.Word(at))] }
	}
	switch {
	case f.Kind != "":
		return f.Kind
	case f.Class == api.Cosmetic && f.Texts == nil && strings.Join(strings.Fields(a), "") == strings.Join(strings.Fields(b), ""):
		return api.KindSpacing
	case f.Texts != nil || f.Passage.Only != nil && loneClass(f.Passage.Section) != "" || f.Class == api.Cosmetic:
		return api.KindWording
	case c.Base.InReference(f.Base) || c.Candidate.InReference(f.Candidate):
		return api.KindReference
	case f.Class == api.Substantive && looksAlike(a, b):
		return api.KindLookalike
	case f.Size() > short:
		return api.KindWording
	case holds(isInDate):
		return api.KindDate
	case f.Class == api.Substantive && (holds(among(wording.Negations)) || negatesByPrefix(a, b) || negatesByPrefix(b, a)):
		return api.KindNegation
	case f.Class == api.Substantive && holds(among(wording.Modals)):
		return api.KindModal
	case holds(among(wording.NumberWords)) || strings.ContainsFunc(a+b, unicode.IsNumber):
		return api.KindNumber
	case holds(c.isDefinedTerm):
		return api.KindDefinedTerm
	}
	return api.KindWording
}

func negatesByPrefix(word, stem string) bool {
	prefix, found := strings.CutSuffix(strings.ToLower(word), strings.ToLower(stem))
	return found && len(stem) > 3 && slices.Contains([]string{"un", "in", "im", "ir", "il", "non", "non-", "dis"}, prefix) ||
		strings.HasSuffix(word, "n’t") || strings.HasSuffix(word, "n't")
}

// isInDate reports whether a token is a month's name beside a number, a number beside that, or part of a date in figures.
func isInDate(s *align.Side, at int) bool {
	isNumber := func(i int) bool { return i >= 0 && i < len(s.Tokens) && wording.IsDigit(s.Word(i)[0]) }
	isMonth := func(i int) bool {
		if i < 0 || i >= len(s.Tokens) || !wording.Months[strings.ToLower(s.Word(i))] || s.Word(i) == "may" {
			return false
		}
		return isNumber(i-1) || isNumber(i+1) || isNumber(i-2) || len(s.Word(i)) > len("may")
	}
	if !isNumber(at) {
		return isMonth(at)
	}
	if isMonth(at-1) || isMonth(at+1) || isMonth(at+2) && len(s.Word(at+1)) <= len("of") || isMonth(at-3) && isNumber(at-2) {
		return true
	}
	const reach = 24
	start := int(s.Tokens[at].Start)
	from := max(0, start-reach)
	return slices.ContainsFunc(writtenDate.FindAllStringIndex(s.Text[from:min(len(s.Text), start+reach)], -1), func(date []int) bool {
		return from+date[0] <= start && start < from+date[1]
	})
}

// isDefinedTerm reports whether a capitalised word is one that either side puts in quotes.
func (c *composer) isDefinedTerm(s *align.Side, at int) bool {
	if !unicode.IsUpper(wording.FirstRune(s.Word(at))) {
		return false
	}
	if c.definedTerms == nil {
		c.definedTerms = map[uint64]bool{}
		for _, s := range c.Sides() {
			for term := range quotedTerms(s.Text) {
				for _, key := range tokenize.KeysIn(term) {
					c.definedTerms[key] = true
				}
			}
		}
	}
	return c.definedTerms[s.Keys[at]]
}

// quotedTerms yields the short capitalised phrases that stand between two quotation marks.
func quotedTerms(text string) iter.Seq[string] {
	const longest = 60
	return func(yield func(string) bool) {
		opened := -1
		for at, r := range text {
			if r != '"' && (r < utf8.RuneSelf || wording.PlainSign(r) != '"') {
				continue
			}
			if opened >= 0 && at-opened < longest && unicode.IsUpper(wording.FirstRune(text[opened:])) && !yield(text[opened:at]) {
				return
			}
			opened = at + utf8.RuneLen(r)
		}
	}
}

// Letters of other scripts, and figures, that are drawn like a Latin letter.
const (
	impostors = "аеорсухіјѕԁһԛԝАВЕКМНОРСТХУІЈЅοανρυΑΒΕΖΗΙΚΜΝΟΡΤΥΧıɑɡ01I"
	originals = "aeopcyxijsdhqwABEKMHOPCTXYlJSoavpuABEZHlKMNOPTYXiagOll"
)

// looksAlike reports whether two different texts are drawn much the same.
func looksAlike(a, b string) bool {
	const longest = 200
	drawn := func(text string) string { return wording.Transpose(norm.NFKC.String(text), impostors, originals) }
	return a != b && len(a) < longest && len(b) < longest && !strings.ContainsFunc(a+b, wording.IsRaised) && drawn(a) == drawn(b)
}
