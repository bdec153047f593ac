package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// changesByCase reports whether words that differ only in letter case mean something else.
func (j *judge) changesByCase(d *difference) bool {
	if d.Base.Len() != d.Candidate.Len() || !slices.Equal(j.Base.KeysOf(d.Base), j.Candidate.KeysOf(d.Candidate)) {
		return false
	}
	return d.Base.Any(func(a int) bool {
		b := a - d.Base.Lo + d.Candidate.Lo
		return j.changesVariable(a, b) || changesSymbol(j.Base, a, j.Candidate.Word(b)) ||
			losesAbbreviation(j.Base, a, j.Base.Word(a), j.Candidate.Word(b)) || losesAbbreviation(j.Candidate, b, j.Candidate.Word(b), j.Base.Word(a)) ||
			j.losesCapital(j.Base, a, b) || j.losesCapital(j.Candidate, b, a)
	})
}

// changesSymbol reports whether a token is a unit, a code or a path, and another one in a second spelling.
func changesSymbol(s *align.Side, own int, theirs string) bool {
	return changesUnit(s, own, theirs) || changesCode(s, own, theirs) || changesPath(s, own, theirs)
}

// casedUnits are told from another by nothing but their case: pence from pounds, or µg from the MG that it shows as in capitals.
var casedUnits = regexp.MustCompile(`^[\d.,]*(?:GBp|ZAc|ILa|Cal|[µμ]\pL{1,3})$`)

var unitSymbol = regexp.MustCompile(`^[\d.,]*([mMkKgGtTpPмМкКгГ]?)(Btu|Вт|В|А|Гц|Па|Дж|Wh|Wp|We|Wth|W|VAr|VA|V|Ah|A|Hz|Pa|J|Nm|N|Ω|[oO]hms?|Sv|Gy|Bq|eV|cal|bar|mol|F|H|bps|Bps|BPS|bits?|b|B|g|l|L|m|s|t)$`)

// changesUnit reports whether both spellings of a token are units, and other ones: mW and MW, or Mb and MB. kW and KW are one.
func changesUnit(s *align.Side, own int, theirs string) bool {
	a, b := unitSymbol.FindStringSubmatch(s.Word(own)), unitSymbol.FindStringSubmatch(theirs)
	isMeasure := wording.IsDigit(s.Word(own)[0]) || own > 0 && (wording.IsDigit(s.Word(own - 1)[0]) || s.IsOneOf(own-1, "/()") || measureWords[strings.ToLower(s.Word(own-1))])
	if a == nil || b == nil {
		return isMeasure && casedUnits.MatchString(s.Word(own)) != casedUnits.MatchString(theirs)
	}
	otherPrefix := a[1] != b[1] && strings.ContainsAny(a[1], "mMpPмМ")
	otherUnit := a[2] != b[2] && !strings.EqualFold(a[2], "l") && a[2][0] != b[2][0]
	return a[1] != "" && (isMeasure || len(a[0]) > 2) && (otherPrefix || otherUnit)
}

// checkUnitsInCapitals finds a unit, a code, a path or a short word that is typed alike on both sides, and shown in capitals on one.
func (j *judge) checkUnitsInCapitals() {
	for p, run := range j.unlikeRuns {
		for a, b := run.Base.Lo, run.Candidate.Lo; a < run.Base.Hi; a, b = a+1, b+1 {
			if j.Base.Marked(a, document.Capitals) == j.Candidate.Marked(b, document.Capitals) || j.Base.Doc.Traits.Typed || j.Candidate.Doc.Traits.Typed {
				continue
			}
			shown, at := j.Base, a
			if j.Candidate.Marked(b, document.Capitals) {
				shown, at = j.Candidate, b
			}
			word := j.Base.Word(a)
			becomesAbbreviation := shown.IsAllMarked(at, document.Capitals) && losesAbbreviation(shown, at, upperCase(word), word)
			if word == j.Candidate.Word(b) && (becomesAbbreviation || changesSymbol(j.Base, a, upperCase(word))) {
				j.found(p, Finding{Pair: tokens(a, b), Texts: texts(shown, upperCase(word), word)})
			}
		}
	}
}

// changesCode reports whether a token is part of a code of digits and letters in mixed case, such as aB7xQ, whose case is all its own.
func changesCode(s *align.Side, own int, theirs string) bool {
	word := s.Word(own)
	isMixed := func(text string) bool {
		return len(text) > 1 && strings.ContainsFunc(text[1:], unicode.IsUpper) && !wording.IsCapitals(text)
	}
	return word != theirs && (isMixed(word) || isMixed(theirs)) && !unitSymbol.MatchString(word) && strings.ContainsFunc(wholeWord(s, own), unicode.IsDigit)
}

var addressToPath = regexp.MustCompile(`\w\.[A-Za-z]{2,}/\S*$`)

// changesPath reports whether a token is in a web address after its host, where "/terms" and "/Terms" may be two pages.
func changesPath(s *align.Side, own int, theirs string) bool {
	const longest = 200
	start := int(s.Tokens[own].Start)
	return s.Word(own) != theirs && addressToPath.MatchString(s.Text[max(0, start-longest):start])
}

// losesAbbreviation reports whether a few capitals in mid-sentence have become another word or symbol: "maintain IT", "all CO", "2 × P".
// In a passage of capitals the word may have been either, and some short words are set in capitals to stress them.
func losesAbbreviation(s *align.Side, own int, word, theirs string) bool {
	const longest = 3
	inLowerCase := func(at int) bool {
		return strings.ContainsFunc(s.Word(at), unicode.IsLower) && !s.Marked(at, document.Capitals)
	}
	small := strings.ToLower(theirs)
	isShort := utf8.RuneCountInString(word) <= longest && word == strings.ToUpper(word) && word != theirs
	isStressed := wording.Negations[small] || wording.Modals[small] || wording.NumberWords[small] || len(word) > 1 && wording.Conjunctions[small]
	isUnit := len(word) > 1 && unitSymbol.MatchString(word) && unitSymbol.MatchString(theirs)
	isOpening := s.StartsSentence(own) && utf8.RuneCountInString(word) == 1
	return isShort && !isStressed && !isUnit && !isOpening && !isInTitle(s, own) && tokenize.Between(max(0, own-2), min(own+3, len(s.Tokens))).Any(inLowerCase)
}

var measureWords = wording.Set("per in of each every one two three four five six seven eight nine ten twenty fifty hundred thousand")

// politeForms are "you" and "your" in German and Italian, and without their capital "they", "she" or "their".
var politeForms = wording.Set("Sie Ihnen Ihr Ihre Ihrem Ihren Ihrer Ihres Lei Loro Suo Sua Suoi Sue")

// losesCapital reports whether a token is a polite form or part of a defined term on this side, and starts in lower case on the other.
func (j *judge) losesCapital(s *align.Side, own, theirs int) bool {
	word := s.Word(own)
	if j.losesCapitalInCompound(s, own, theirs) {
		return true
	}
	if !unicode.IsUpper(wording.FirstRune(word)) || !unicode.IsLower(wording.FirstRune(s.Other.Word(theirs))) {
		return false
	}
	// A heading may be set in title case, and a whole passage in capitals.
	inCapitals := func(at int) bool {
		return at >= 0 && at < len(s.Tokens) && len(s.Word(at)) > 1 && wording.IsCapitals(s.Word(at))
	}
	if isInTitle(s, own) || inCapitals(own) && (inCapitals(own-1) || inCapitals(own+1)) {
		return false
	}
	if politeForms[word] && !s.StartsSentence(own) {
		return true
	}
	return j.isUsedAsTerm(s, own) || slices.ContainsFunc(j.placesInTerms(word), func(place termPlace) bool {
		start := own - place.index
		if place.hinted && start >= 0 && s.StartsSentence(start) {
			return false
		}
		whole := tokenize.Between(start, start+len(place.term))
		return start >= 0 && whole.Hi <= len(s.Tokens) && !whole.Any(func(at int) bool { return stem(s.Word(at)) != place.term[at-start] })
	})
}

// losesCapitalInCompound is losesCapital for a part of "Customer-owned" or "intra-Group".
func (j *judge) losesCapitalInCompound(s *align.Side, own, theirs int) bool {
	split := func(word string) []string { return strings.Split(strings.ReplaceAll(word, "\n", ""), "-") }
	parts, theirParts := split(s.Word(own)), split(s.Other.Word(theirs))
	if len(parts) == 1 || len(parts) != len(theirParts) || wording.IsCapitals(s.Word(own)) || isInTitle(s, own) {
		return false
	}
	return tokenize.Between(0, len(parts)).Any(func(i int) bool {
		return unicode.IsUpper(wording.FirstRune(parts[i])) && unicode.IsLower(wording.FirstRune(theirParts[i])) &&
			slices.ContainsFunc(j.placesInTerms(parts[i]), func(place termPlace) bool { return len(place.term) == 1 && !place.hinted })
	})
}

func (j *judge) placesInTerms(word string) []termPlace {
	if j.terms == nil {
		j.terms = map[string][]termPlace{}
		j.noteTerms(j.Base)
		j.noteTerms(j.Candidate)
	}
	return j.terms[stem(word)]
}

func isInTitle(s *align.Side, at int) bool {
	cl := s.ClauseHolding(at)
	if l := s.LineOf(at); l.Heading > 0 {
		return isHeading(s, l) || isInCaption(s, l, at)
	}
	return cl != nil && cl.Heading.Holds(at)
}

// isInCaption reports whether a token is in the few words that open a clause, as in "Permitted Use. It may…".
func isInCaption(s *align.Side, l *tokenize.Line, at int) bool {
	const longest = 6
	for end := l.Tokens.Lo; end < min(l.Tokens.Hi-1, l.Tokens.Lo+longest) && !l.Continues; end++ {
		if s.IsOneOf(end, ".:") {
			return at < end
		}
	}
	return false
}

// isUsedAsTerm knows a term however it is defined and in whatever language: the word has a capital in mid-sentence here,
// and so has some form of it in another place, as "Товар" is of "Товара".
func (j *judge) isUsedAsTerm(s *align.Side, own int) bool {
	const shortest = 4
	start := func(at int) string {
		if word := []rune(s.Word(at)); len(word) >= shortest && unicode.IsUpper(word[0]) && unicode.IsLower(word[1]) && !s.StartsSentence(at) && !isInTitle(s, at) {
			return string(word[:shortest])
		}
		return ""
	}
	if j.capitalised[s.Index] == nil {
		j.capitalised[s.Index] = map[string][]string{}
		for at := range s.Tokens {
			j.capitalised[s.Index][start(at)] = append(j.capitalised[s.Index][start(at)], s.Word(at))
		}
	}
	forms := each.Filter(j.capitalised[s.Index][start(own)], func(word string) bool { return areFormsOfOneWord(word, s.Word(own)) })
	return start(own) != "" && len(forms) > 1
}

// areFormsOfOneWord reports whether two words differ only in their last few letters.
func areFormsOfOneWord(a, b string) bool {
	const longestEnding = 3
	x, y := []rune(a), []rune(b)
	shared := max(len(x), len(y)) - longestEnding
	return shared <= min(len(x), len(y)) && (shared <= 0 || slices.Equal(x[:shared], y[:shared]))
}

// termPlace is one word of a defined term. The term is the stems of its words.
type termPlace struct {
	term  []string
	index int
	// hinted: it may only be a caption, so its capital counts in mid-sentence alone.
	hinted bool
}

// stem is the same for a word's singular and plural.
func stem(word string) string {
	word = strings.ToLower(word)
	if root, cut := strings.CutSuffix(word, "ies"); cut {
		return root + "y"
	}
	return strings.TrimRight(word, "es")
}

// noteTerms gathers the capitalised phrases that a side defines.
func (j *judge) noteTerms(s *align.Side) {
	const longest = 8
	isQuote := func(at int) bool { return at >= 0 && at < len(s.Tokens) && s.IsOneOf(at, `"'“”„‘’«»`) }
	capitalised := func(at int) bool { return unicode.IsUpper(wording.FirstRune(s.Word(at))) }
	known := map[string]bool{}
	for lo := range s.Tokens {
		quoted := isQuote(lo - 1)
		if !capitalised(lo) || !quoted && !mayOpenTerm(s, lo) {
			continue
		}
		for hi := lo + 1; hi < len(s.Tokens) && hi-lo <= longest; hi++ {
			words := tokenize.Between(lo, hi)
			defined := quoted && (isQuote(hi) || isQuote(hi+1) && s.IsOneOf(hi, ".,")) || !quoted && isDefined(s, words)
			if defined || !quoted && isHintedAsTerm(s, words) {
				j.noteTerm(s, words, !defined, known)
				break
			}
			if !quoted && !capitalised(hi) && len(s.Word(hi)) > len("and") {
				break
			}
		}
	}
}

func mayOpenTerm(s *align.Side, at int) bool {
	return s.StartsSentence(at) || s.Marked(at, document.Emphasis) && !s.Marked(at-1, document.Emphasis) || namingWords[s.Word(at-1)]
}

// isDefined knows a term without quotes by a verb after it, or by its bold type.
func isDefined(s *align.Side, words tokenize.Span) bool {
	return definingWords[strings.ToLower(s.Word(words.Hi))] || isFollowedBy(s, words.Hi, "shall mean", "has the meaning", "shall have the meaning") ||
		s.Marked(words.Lo, document.Bold) && isHintedAsTerm(s, words)
}

// isHintedAsTerm knows "(called the Site)", "Site: the yard", and a row that starts with it.
func isHintedAsTerm(s *align.Side, words tokenize.Span) bool {
	if s.StartsSentence(words.Lo) {
		return s.IsOneOf(words.Hi, ":–—") || s.StartsLaterCell(words.Hi) && s.StartsLine(words.Hi) || strings.Contains(s.SpaceBefore(words.Hi), "\t")
	}
	return s.Word(words.Hi) == ")"
}

var (
	definingWords = wording.Set("means mean bedeutet bezeichnet désigne signifie significa")
	namingWords   = wording.Set("the this a an as called")
)

func (j *judge) noteTerm(s *align.Side, words tokenize.Span, hinted bool, known map[string]bool) {
	var term []string
	for at := words.Lo; at < words.Hi; at++ {
		term = append(term, stem(s.Word(at)))
	}
	if key := fmt.Sprint(term, hinted); !known[key] {
		known[key] = true
		for i, word := range term {
			j.terms[word] = append(j.terms[word], termPlace{term, i, hinted})
		}
	}
}

func isFollowedBy(s *align.Side, at int, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.HasPrefix(s.Text[s.Tokens[at].Start:], phrase) })
}
