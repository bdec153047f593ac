package compare

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chirograph/api"
)

var (
	negations = wordSet(`not no never neither nor none nothing without cannot non unless except nicht kein keine keinen ohne nie ne pas sans ni sin não sem не нет без
		不 无 未 非 没 否 無`)
	modals = wordSet(`shall may must will should can could would might muss müssen darf dürfen kann können soll doit peut debe deberá puede podrá deve pode
		должен обязан может вправе 应 可 须 必 当 以`)
	numberWords = wordSet(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty
		thirty forty fifty sixty seventy eighty ninety hundred thousand million billion half once twice first second third fourth fifth
		zwei drei vier fünf sechs sieben acht neun zehn zwölf 一 二 两 三 四 五 六 七 八 九 十 百 千 万 壹 贰 叁 肆 伍 陆 柒 捌 玖 拾 佰 仟`)
	months = wordSet(`january february march april may june july august september october november december jan feb mar apr jun jul aug sep sept oct nov dec
		januar februar märz mai juni juli oktober dezember enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
		janvier février mars avril juin juillet août septembre octobre novembre décembre`)
	writtenDate = regexp.MustCompile(`\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?/\d\d?/\d\d|\d{4}\s*年(?:\s*\d\d?\s*月(?:\s*\d\d?\s*日)?)?|\d\d?\s*月\s*\d\d?\s*日`)
)

// kindOf says what sort of words a finding touches. Only a short edit is about one sort.
func (c *comparison) kindOf(f *finding) api.EditKind {
	const short = 6
	a, b := c.base.raw(f.base), c.candidate.raw(f.candidate)
	holds := func(test func(s *side, at int) bool) bool {
		return c.base.anyToken(f.base, test) || c.candidate.anyToken(f.candidate, test)
	}
	among := func(words map[string]bool) func(*side, int) bool {
		return func(s *side, at int) bool { return words[strings.ToLower(s.word(at))] }
	}
	switch {
	case f.kind != "":
		return f.kind
	case f.texts != nil || f.class == api.Cosmetic:
		return api.KindWording
	case c.base.inReference(f.base) || c.candidate.inReference(f.candidate):
		return api.KindReference
	case f.class == api.Substantive && looksAlike(a, b):
		return api.KindLookalike
	case f.size() > short:
		return api.KindWording
	case holds((*side).isInDate):
		return api.KindDate
	case f.class == api.Substantive && (holds(among(negations)) || negatesByPrefix(a, b) || negatesByPrefix(b, a)):
		return api.KindNegation
	case f.class == api.Substantive && holds(among(modals)):
		return api.KindModal
	case holds(among(numberWords)) || strings.ContainsFunc(a+b, unicode.IsNumber):
		return api.KindNumber
	case holds(c.isDefinedTerm):
		return api.KindDefinedTerm
	}
	return api.KindWording
}

func (s *side) anyToken(sp span, test func(s *side, at int) bool) bool {
	for at := sp.lo; at < sp.hi; at++ {
		if test(s, at) {
			return true
		}
	}
	return false
}

func negatesByPrefix(word, stem string) bool {
	prefix, found := strings.CutSuffix(strings.ToLower(word), strings.ToLower(stem))
	return found && len(stem) > 3 && slices.Contains([]string{"un", "in", "im", "ir", "il", "non", "non-", "dis"}, prefix) ||
		strings.HasSuffix(word, "n’t") || strings.HasSuffix(word, "n't")
}

// isInDate reports whether a token is a month's name beside a number, a number beside that, or part of a date in figures.
func (s *side) isInDate(at int) bool {
	isNumber := func(i int) bool { return i >= 0 && i < len(s.tokens) && isDigit(s.word(i)[0]) }
	isMonth := func(i int) bool {
		if i < 0 || i >= len(s.tokens) || !months[strings.ToLower(s.word(i))] || s.word(i) == "may" {
			return false
		}
		return isNumber(i-1) || isNumber(i+1) || isNumber(i-2) || len(s.word(i)) > len("may")
	}
	if !isNumber(at) {
		return isMonth(at)
	}
	if isMonth(at-1) || isMonth(at+1) || isMonth(at+2) && len(s.word(at+1)) <= len("of") || isMonth(at-3) && isNumber(at-2) {
		return true
	}
	const reach = 24
	start := int(s.tokens[at].start)
	from := max(0, start-reach)
	return slices.ContainsFunc(writtenDate.FindAllStringIndex(s.text[from:min(len(s.text), start+reach)], -1), func(date []int) bool {
		return from+date[0] <= start && start < from+date[1]
	})
}

// isDefinedTerm reports whether a capitalised word is one that either side puts in quotes.
func (c *comparison) isDefinedTerm(s *side, at int) bool {
	if !unicode.IsUpper(firstRune(s.word(at))) {
		return false
	}
	if c.definedTerms == nil {
		c.definedTerms = map[uint64]bool{}
		for _, s := range c.sides() {
			for term := range quotedTerms(s.text) {
				for _, key := range keysIn(term) {
					c.definedTerms[key] = true
				}
			}
		}
	}
	return c.definedTerms[s.keys[at]]
}

// quotedTerms yields the short capitalised phrases that stand between two quotation marks.
func quotedTerms(text string) iter.Seq[string] {
	const longest = 60
	return func(yield func(string) bool) {
		opened := -1
		for at, r := range text {
			if r != '"' && (r < utf8.RuneSelf || plainSign(r) != '"') {
				continue
			}
			if opened >= 0 && at-opened < longest && unicode.IsUpper(firstRune(text[opened:])) && !yield(text[opened:at]) {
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
	drawn := func(text string) string { return transpose(norm.NFKC.String(text), impostors, originals) }
	return a != b && len(a) < longest && len(b) < longest && !strings.ContainsFunc(a+b, isRaised) && drawn(a) == drawn(b)
}

// markMoves gives the kind "moved" to words that were taken out in one place and put in at another.
func (c *comparison) markMoves(findings []*finding) {
	const fewestWords = 3
	only := func(s *side) []*finding {
		return filter(findings, func(f *finding) bool {
			return f.kind == "" && f.on(s.other).empty() && f.on(s).len() >= fewestWords
		})
	}
	words := func(s *side) func(*finding) uint64 {
		return func(f *finding) uint64 { return keyOf(squeeze(s.raw(f.on(s)))) }
	}
	pairEqual(only(c.base), only(c.candidate), words(c.base), words(c.candidate), func(out, in *finding) {
		out.kind, in.kind = api.KindMoved, api.KindMoved
	})
}
