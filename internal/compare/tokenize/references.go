package tokenize

import (
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/notation"
	"chirograph/internal/wording"
)

// Reference is a phrase such as "clauses 7.1 and 7.2(a)".
type Reference struct {
	// Span covers its numbers and what joins them.
	Span
	// At is the token that announces it.
	At      int
	Keyword string
	Targets []Target
	Scope   Scope
	// Within is the reference that it is qualified by, as in "paragraph 2 of Schedule 1".
	Within *Reference
	// Below: it says that its target is further down.
	Below bool
	// Onwards: its last target starts a range that runs to the end, as in "clause 4 et seq."
	Onwards bool
}

// Target is one number of a reference.
type Target struct {
	Span
	Path []int
	// Numerals is how the last of its numbers is written.
	Numerals notation.Numerals
	// Relative: it starts with a bracket, and is sought around the place where it stands.
	Relative bool
	// EndsRange: it is joined to the target before by "to" or a dash.
	EndsRange bool
}

// referenceWords maps the key of each word that announces a reference to its singular.
var referenceWords = func() map[uint64]string {
	words := map[uint64]string{}
	for word := range wording.Set(`section clause article paragraph schedule exhibit annex annexure appendix attachment part chapter subsection subclause
		subparagraph para limb item condition provision point rule recital sec art cl s ss ziff § ¶ nr punkt ziffer abschnitt artikel anlage anhang absatz nummer artículo cláusula sección anexo apartado
		estipulación artigo seção annexe articolo clausola allegato bijlage pkt punkten kohta kohdan kohdassa п статья статьи статье статьей пункт пункта пункте пунктом раздел раздела разделе 第`) {
		for _, ending := range []string{"", "s", "es", "n"} {
			words[KeyOf(word+ending)] = word
		}
	}
	words[KeyOf("appendices")] = "appendix"
	return words
}()

var (
	targetNumber  = regexp.MustCompile(`^(?:(\p{Nd}{1,3}(?:\.\p{Nd}{1,3})*(?:\.[a-z]\b|\.?[ºª])?|[IVXLC]+\b|[A-Z]\b(?:\.\d{1,3})*|[零一二三四五六七八九十百]+)\s?|\()`)
	targetBracket = regexp.MustCompile(`^\s?[(（](\p{Nd}{1,2}|[a-zA-Z]|[ivx]{1,5}|[一二三四五六七八九十]+)[)）]`)
	// targetJoiner passes over a title, as in "clauses 1 (Services) and 4".
	targetJoiner = regexp.MustCompile(`^\s*(?:\(\p{Lu}[^()]{0,60}\)\s*)?(?:,?\s*(and/or|and|&|or|to|through|und|oder|bis|y|e|et|и)\s|([,–-]))\s*`)
	amountUnit   = regexp.MustCompile(`(?i)^\s*(?:%|per\s*cent|(?:business|working|calendar)\b|(?:hour|day|week|month|year|time)s?\b)`)
	// "The cost of (b) is capped" refers to an item, and "consists of (b) goods" is one.
	afterPreposition, endsPhrase = regexp.MustCompile(`\b(?:of|in|under|to|for)$`), regexp.MustCompile(`^\s*(?:[.,;]|(?:is|are|shall|will|must|may|applies|apply|does)\b)`)
	runsOn                       = regexp.MustCompile(`^\s*(?:et\s+seq|ff\b|onwards?\b|to\s+the\s+end\b|et\s+suivant|[ye]\s+s[ie]gui?ent|and\s+(?:(?:all|the|each|every)\s+)*(?:following|subsequent|later)\b)`)
	pointsBack                   = regexp.MustCompile(`^\s*(?:\([^()]{0,60}\)\s*)?(?:above|below|hereof|herein)\b`)
)

// ReferenceAt reads the reference that a token announces: a keyword, a declared reference, or a number such as "4.1 above".
func (s *Stream) ReferenceAt(at int) (ref Reference, ok bool) {
	if ref, ok = s.readReference(at); ok {
		return ref, true
	}
	return s.spelledReferenceAt(at)
}

// readReference gives the numbers that start at a token or after its keyword, and whether anything says that they are a reference.
func (s *Stream) readReference(at int) (ref Reference, announced bool) {
	ref = Reference{At: at, Keyword: referenceWords[s.Keys[at]]}
	declared := s.Tokens[at].Marks&document.Reference != 0 && (at == 0 || s.Tokens[at-1].Marks&document.Reference == 0)
	first := at
	if ref.Keyword != "" {
		if first = s.numberAfterKeyword(at); first < 0 {
			return ref, false
		}
	} else if word := s.Word(at); !declared && word != "(" && !wording.IsDigit(word[0]) {
		return ref, false
	}
	offset := s.readTargets(&ref, first, ref.Keyword != "" && s.Keys[at] != KeyOf(ref.Keyword) || s.Word(first-min(first, 1)) == "§" && first > at+1)
	if len(ref.Targets) == 0 {
		return ref, false
	}
	const reach = 14
	lo, hi := at, min(s.ParagraphEnd(ref.Hi-1), ref.Hi+2*reach)
	for lo > max(0, at-reach) && !s.StartsParagraph(lo) {
		lo--
	}
	before, rest := s.Raw(Span{lo, at}), s.Text[offset:max(offset, int(s.Tokens[hi-1].End))]
	if ref.Keyword == "第" {
		if ref.Keyword = string(wording.FirstRune(strings.TrimSpace(rest))); notation.KeywordRank(ref.Keyword) == 0 {
			return ref, false
		}
	}
	ref.Scope, ref.Below, ref.Onwards = s.scopeOf(ref.Keyword, before, rest), strings.HasPrefix(strings.TrimSpace(rest), "below"), runsOn.MatchString(rest)
	return ref, ref.Keyword != "" || declared || pointsBack.MatchString(rest) || at > 0 && s.Keys[at-1] == KeyOf("see") ||
		ref.Targets[0].Relative && afterPreposition.MatchString(before) && endsPhrase.MatchString(rest)
}

// NamesUnits reports whether a token is a word such as "clause" or "paragraphs".
// An abbreviation such as "s" or "art" is too often something else.
func (s *Stream) NamesUnits(at int) bool {
	return len(referenceWords[s.Keys[at]]) > len("pkt")
}

// Qualify finds the unit that a reference is said to lie in: "of Schedule 1" after it, or "Schedule 1," before.
func (s *Stream) Qualify(ref Reference) Reference {
	if ref.Hi+1 < len(s.Tokens) && s.Keys[ref.Hi] == KeyOf("of") {
		if outer, ok := s.ReferenceAt(ref.Hi + 1); ok && outer.Keyword != "" {
			ref.Within, ref.Scope = &outer, outer.Scope
		}
	} else if ref.At >= 3 && s.IsOneOf(ref.At-1, ",") {
		if outer, ok := s.ReferenceAt(ref.At - 3); ok && outer.Hi == ref.At-1 && notation.KeywordRank(outer.Keyword) == notation.Attachment && notation.KeywordRank(ref.Keyword) != notation.Attachment && ref.Keyword != "clause" {
			ref.Within = &outer
		}
	}
	return ref
}

// numberAfterKeyword passes over the stop of an abbreviation and a "No.", or gives -1.
func (s *Stream) numberAfterKeyword(at int) int {
	is := func(i int, word string) bool { return i < len(s.Tokens) && s.Keys[i] == KeyOf(word) }
	first := at + 1
	abbreviated := len(s.Word(at)) <= len("paras") && is(first, ".")
	if len(s.Word(at)) <= len("ss") && wording.IsASCII(s.Word(at)) && (!abbreviated && !is(at, "cl") || s.SpaceBefore(at) == "") {
		return -1
	}
	if abbreviated || is(first, "§") {
		first++
	}
	if is(first, "no") && is(first+1, ".") {
		first += 2
	}
	if first >= len(s.Tokens) || s.StartsParagraph(first) {
		return -1
	}
	return first
}

// readTargets reads a list of numbers from a token on, and gives where its text ends.
func (s *Stream) readTargets(ref *Reference, first int, plural bool) (end int) {
	const mostTargets, window = 40, 100
	from := func(offset int) string { return s.Text[offset:min(len(s.Text), offset+window)] }
	all, joiner := Span{first, len(s.Tokens)}, ""
	for next := int(s.Tokens[first].Start); len(ref.Targets) < mostTargets; {
		t, length := parseTarget(from(next))
		// In "Section 2, 30 days" the second number is no clause's.
		isAmount := joiner != "" && (amountUnit.MatchString(from(next+length)) || joiner == "," && !plural && len(t.Path) == 1 && !t.Relative)
		t.Span = Span{s.tokenFrom(all, next), s.tokenFrom(all, next+length)}
		if length == 0 || isAmount || t.Empty() || int(s.Tokens[t.Hi-1].End) > next+length {
			break
		}
		if n := len(ref.Targets); t.Relative && n > 0 && !ref.Targets[n-1].Relative {
			previous := ref.Targets[n-1].Path
			t.Path, t.Relative = slices.Concat(previous[:max(1, len(previous)-len(t.Path))], t.Path), false
		}
		t.EndsRange = slices.Contains([]string{"to", "through", "bis", "–", "-"}, joiner)
		ref.Targets, ref.Span, end = append(ref.Targets, t), Span{first, t.Hi}, next+length
		found := targetJoiner.FindStringSubmatch(from(end))
		if found == nil {
			break
		}
		next, joiner = end+len(found[0]), found[1]+found[2]
	}
	return end
}

// parseTarget reads a number such as 7.2(a), and gives its length.
func parseTarget(text string) (t Target, length int) {
	found := targetNumber.FindStringSubmatch(text)
	if found == nil {
		return t, 0
	}
	var numerals []string
	if t.Relative, length = found[1] == "", len(found[1]); !t.Relative {
		numerals = strings.Split(strings.TrimRight(found[1], ".ºª"), ".")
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
		t.Path, t.Numerals = append(t.Path, readings[0].Value), readings[0].Numerals
	}
	return t, length
}

// InReference reports whether a span lies among the numbers of a cross-reference.
func (s *Stream) InReference(sp Span) bool {
	const reach = 12
	for at := min(sp.Lo, len(s.Tokens)-1); at >= max(0, sp.Lo-reach) && !sp.Empty(); at-- {
		if ref, ok := s.ReferenceAt(at); ok {
			return sp.Hi > ref.Lo && sp.Hi <= ref.Hi
		}
	}
	return false
}
