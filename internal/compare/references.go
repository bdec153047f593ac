package compare

import (
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// reference is a phrase such as "clauses 7.1 and 7.2(a)".
type reference struct {
	// span covers its numbers and what joins them.
	span
	// at is the token that announces it.
	at      int
	keyword string
	targets []target
	scope   scope
	// within is the reference that it is qualified by, as in "paragraph 2 of Schedule 1".
	within *reference
	// below: it says that its target is further down.
	below bool
}

// scope says which document a reference is to. One that may be to another is never excused, and is still checked.
type scope uint8

const (
	thisDocument scope = iota
	unclear
	anotherDocument
)

type target struct {
	span
	path []int
	// relative: it starts with a bracket, and is sought around the place where it stands.
	relative bool
	// endsRange: it is joined to the target before by "to" or a dash.
	endsRange bool
}

// referenceWords maps the key of each word that announces a reference to its singular.
var referenceWords = func() map[uint64]string {
	words := map[uint64]string{}
	for word := range wordSet(`section clause article paragraph schedule exhibit annex annexure appendix attachment part chapter subsection subclause
		subparagraph para limb item condition rule recital sec art cl s ss ziff § ziffer abschnitt artikel anlage anhang absatz nummer artículo cláusula sección anexo apartado
		artigo seção annexe articolo allegato bijlage статья статьи статье статьей пункт пункта пункте пунктом раздел раздела разделе 第`) {
		for _, ending := range []string{"", "s", "es", "n"} {
			words[keyOf(word+ending)] = word
		}
	}
	words[keyOf("appendices")] = "appendix"
	return words
}()

var (
	targetNumber  = regexp.MustCompile(`^(?:(\d{1,3}(?:\.\d{1,3})*(?:\.[a-z]\b)?|[IVXLC]+\b|[A-Z]\b(?:\.\d{1,3})*|[零一二三四五六七八九十百]+)\s?|\()`)
	targetBracket = regexp.MustCompile(`^\s?[(（](\d{1,2}|[a-zA-Z]|[ivx]{1,5}|[一二三四五六七八九十]+)[)）]`)
	// targetJoiner passes over a title, as in "clauses 1 (Services) and 4".
	targetJoiner = regexp.MustCompile(`^\s*(?:\(\p{Lu}[^()]{0,60}\)\s*)?(?:,?\s*(and/or|and|&|or|to|through|und|oder|bis|y|e|et|и)\s|([,–-]))\s*`)
	amountUnit   = regexp.MustCompile(`(?i)^\s*(?:%|per\s*cent|(?:business|working|calendar)\b|(?:hour|day|week|month|year|time)s?\b)`)
	pointsBack   = regexp.MustCompile(`^\s*(?:\([^()]{0,60}\)\s*)?(?:above|below|hereof|herein)\b`)

	ownDocument   = regexp.MustCompile(`(?i)^\s*(?:of|to|in)\s+(?:this|these|the\s+(?:agreement|contract|terms|conditions)\b)`)
	someDocument  = regexp.MustCompile(`^\s*(?:(?:of|des|der|del|de|da|do|du|Abs|Nr|Satz)\b|\p{Lu}\p{L}*\p{Lu}\b)`)
	namedDocument = regexp.MustCompile(`^\s*(?:of|des|der|del|de\s+la|da|do)\s+(?:the\s+|that\s+)?(?:(?:\p{Lu}|\d|\()\S*\s+(?:and\s+|of\s+)?){0,6}` +
		`(?:(?:Act|Code|Regulations?|Directive|Law|Rules|Convention|Statute|Ordinance|Order|Ley|Lei|Código)\b|\p{Lu}\p{Ll}+\s+(?:Agreement|Contract|Lease)\b|\p{Lu}\p{L}*\p{Lu}\b|\p{L}*gesetz)`)
	citedCode     = regexp.MustCompile(`^\s*(?:(?:Abs|Nr|Satz|lit)\.?\s*\w{1,3}\s+)*\p{Lu}\p{L}*\p{Lu}(?:[.,;)]|\s+\p{Ll}|\s*$)`)
	afterAStatute = regexp.MustCompile(`(?:\b(?:Act|Code|Regulations?|Directive|Law)(?:\s+\d{4})?,?|U\.?S\.?C\.?|C\.?F\.?R\.?|[》法典])\s*$`)
	afterAName    = regexp.MustCompile(`(?:\p{Ll}\s+\p{Lu}\p{L}+|\p{Lu}{2,}|\d{4},|[^本]合同|[^本]协议)[ ]*$`)
)

// referenceAt reads the reference that a token announces: a keyword, a declared reference, or a number such as "4.1 above".
func (s *side) referenceAt(at int) (ref reference, ok bool) {
	ref = reference{at: at, keyword: referenceWords[s.keys[at]]}
	declared := s.tokens[at].marks&document.Reference != 0 && (at == 0 || s.tokens[at-1].marks&document.Reference == 0)
	first := at
	if ref.keyword != "" {
		if first = s.numberAfterKeyword(at); first < 0 {
			return ref, false
		}
	} else if word := s.word(at); !declared && word != "(" && (!isDigit(word[0]) || !strings.Contains(word, ".")) {
		return ref, false
	}
	offset := s.readTargets(&ref, first, ref.keyword != "" && s.keys[at] != keyOf(ref.keyword) || s.word(first-min(first, 1)) == "§" && first > at+1)
	if len(ref.targets) == 0 {
		return ref, false
	}
	const reach = 14
	lo, hi := at, min(s.paragraphEnd(ref.hi-1), ref.hi+2*reach)
	for lo > max(0, at-reach) && !s.startsParagraph(lo) {
		lo--
	}
	before, rest := s.raw(span{lo, at}), s.text[offset:max(offset, int(s.tokens[hi-1].end))]
	if ref.keyword == "第" {
		if ref.keyword = string(firstRune(strings.TrimSpace(rest))); notation.KeywordRank(ref.keyword) == 0 {
			return ref, false
		}
	}
	ref.scope, ref.below = scopeOf(ref.keyword, before, rest), strings.HasPrefix(strings.TrimSpace(rest), "below")
	return ref, ref.keyword != "" || declared || pointsBack.MatchString(rest) || at > 0 && s.keys[at-1] == keyOf("see")
}

// qualify finds the unit that a reference is said to lie in: "of Schedule 1" after it, or "Schedule 1," before.
func (s *side) qualify(ref reference) reference {
	if ref.hi+1 < len(s.tokens) && s.keys[ref.hi] == keyOf("of") {
		if outer, ok := s.referenceAt(ref.hi + 1); ok && outer.keyword != "" {
			ref.within, ref.scope = &outer, outer.scope
		}
	} else if ref.at >= 3 && s.isOneOf(ref.at-1, ",") {
		if outer, ok := s.referenceAt(ref.at - 3); ok && outer.hi == ref.at-1 && notation.KeywordRank(outer.keyword) == notation.Attachment && notation.KeywordRank(ref.keyword) != notation.Attachment && ref.keyword != "clause" {
			ref.within = &outer
		}
	}
	return ref
}

// numberAfterKeyword passes over the stop of an abbreviation and a "No.", or gives -1.
func (s *side) numberAfterKeyword(at int) int {
	is := func(i int, word string) bool { return i < len(s.tokens) && s.keys[i] == keyOf(word) }
	first := at + 1
	abbreviated := len(s.word(at)) <= len("paras") && is(first, ".")
	if len(s.word(at)) <= len("ss") && isASCII(s.word(at)) && (!abbreviated && !is(at, "cl") || s.spaceBefore(at) == "") {
		return -1
	}
	if abbreviated || is(first, "§") {
		first++
	}
	if is(first, "no") && is(first+1, ".") {
		first += 2
	}
	if first >= len(s.tokens) || s.startsParagraph(first) {
		return -1
	}
	return first
}

// readTargets reads a list of numbers from a token on, and gives where its text ends.
func (s *side) readTargets(ref *reference, first int, plural bool) (end int) {
	const mostTargets, window = 40, 100
	from := func(offset int) string { return s.text[offset:min(len(s.text), offset+window)] }
	all, joiner := span{first, len(s.tokens)}, ""
	for next := int(s.tokens[first].start); len(ref.targets) < mostTargets; {
		t, length := parseTarget(from(next))
		// In "Section 2, 30 days" the second number is no clause's.
		isAmount := joiner != "" && (amountUnit.MatchString(from(next+length)) || joiner == "," && !plural && len(t.path) == 1 && !t.relative)
		t.span = span{s.tokenFrom(all, next), s.tokenFrom(all, next+length)}
		if length == 0 || isAmount || t.empty() || int(s.tokens[t.hi-1].end) > next+length {
			break
		}
		if n := len(ref.targets); t.relative && n > 0 && !ref.targets[n-1].relative {
			previous := ref.targets[n-1].path
			t.path, t.relative = slices.Concat(previous[:max(1, len(previous)-len(t.path))], t.path), false
		}
		t.endsRange = slices.Contains([]string{"to", "through", "bis", "–", "-"}, joiner)
		ref.targets, ref.span, end = append(ref.targets, t), span{first, t.hi}, next+length
		found := targetJoiner.FindStringSubmatch(from(end))
		if found == nil {
			break
		}
		next, joiner = end+len(found[0]), found[1]+found[2]
	}
	return end
}

func scopeOf(keyword, before, after string) scope {
	// Statutes have sections and articles, and seldom clauses.
	statutory := keyword == "§" || keyword == "section" || strings.HasPrefix(keyword, "art")
	switch {
	case ownDocument.MatchString(after) || pointsBack.MatchString(after):
		return thisDocument
	case namedDocument.MatchString(after), afterAStatute.MatchString(before), statutory && citedCode.MatchString(after):
		return anotherDocument
	case someDocument.MatchString(after) && !isCapitals(after[:min(len(after), 20)]), afterAName.MatchString(before) && !isCapitals(before):
		return unclear
	}
	return thisDocument
}

// parseTarget reads a number such as 7.2(a), and gives its length.
func parseTarget(text string) (t target, length int) {
	found := targetNumber.FindStringSubmatch(text)
	if found == nil {
		return t, 0
	}
	var numerals []string
	if t.relative, length = found[1] == "", len(found[1]); !t.relative {
		numerals = strings.Split(found[1], ".")
	}
	for {
		bracket := targetBracket.FindStringSubmatch(text[length:])
		if bracket == nil {
			break
		}
		numerals, length = append(numerals, bracket[1]), length+len(bracket[0])
	}
	for _, numeral := range numerals {
		readings := notation.ReadNumeral(numeral)
		if readings == nil {
			return t, 0
		}
		t.path = append(t.path, readings[0].Value)
	}
	return t, length
}

// inReference reports whether a span lies among the numbers of a cross-reference.
func (s *side) inReference(sp span) bool {
	const reach = 12
	for at := min(sp.lo, len(s.tokens)-1); at >= max(0, sp.lo-reach) && !sp.empty(); at-- {
		if ref, ok := s.referenceAt(at); ok {
			return sp.hi > ref.lo && sp.hi <= ref.hi
		}
	}
	return false
}
