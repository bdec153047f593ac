package fill

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/each"
	"chirograph/internal/wording"
)

const mostWords = 12

var (
	// qualifier makes a term of a few words that have no negation or modal.
	qualifier = regexp.MustCompile(`(?i)n['’]t\b|\b(subject to|provided that|under protest|conditional|on condition|only if|void|vorbehalt\w*|sous réserve)\b`)
	// innocent matches what only looks like a negation or a modal: a month, a number's sign, a director's title.
	innocent = regexp.MustCompile(`(?i:\d(?:st|nd|rd|th)?[ ./-]*(?:day )?(?:of )?may\b|\bmay[ ,./-]*\d|^may$|\bno\.? ?\d|\bno\. ?[a-z]{1,3}-?\d|\bnon-executive\b)`)
	asksName = regexp.MustCompile(`(?i)\b(name|by|sign\w*|witness|attention|contact)\b`)
	// asksFigures matches a caption that ends by asking for a date or a number.
	asksFigures = regexp.MustCompile(`(?i)\b(dated?|datum|fecha|day of|as of|number|no|telephone|phone)\W*$|\p{Sc}$`)
	amount      = regexp.MustCompile(`\p{Sc}|%|\b(?:GBP|USD|EUR) ?\d`)

	// verbs make a sentence of a few words.
	verbs = wording.Set("is are was were been has have agree agrees apply applies pays waive waives waived")
	// termWords are found in terms, and not in names, titles and addresses.
	termWords = wording.Set(`be agreed pay payable due each every any all per if until after before within instead only but this that
		days month months year years weeks percent`)
	// joiners are the small words of a name, a date or an event.
	joiners = wording.Set("of and the for behalf duly from to at on by in de del la le van von der den da di bin day am pm pdf docx doc")
)

// isValue tells a value, such as a name or a date, from a term. The more that a caption says of what it asks for, the less passes.
func isValue(text, caption string) bool {
	if !wording.HasWords(text) || countWords(text) > mostWords || qualifier.MatchString(text) {
		return false
	}
	if text = innocent.ReplaceAllString(text, " "); asksName.MatchString(caption) {
		text = withoutModalNames(text)
	}
	small := smallWords(text)
	has := func(set map[string]bool) bool {
		return slices.ContainsFunc(small, func(word string) bool { return set[word] })
	}
	// At either end, "Are" may be a name and "IS" a department.
	words := wordsOf(text)
	switch {
	case binds(text) || rules(text) || has(verbs) || len(words) > 2 && slices.ContainsFunc(words[1:len(words)-1], func(word string) bool { return verbs[word] }):
		return false
	case asksFigures.MatchString(caption):
		// One may be a month.
		return !namesTerm(text) && !has(termWords) && len(each.Filter(small, func(word string) bool { return !wording.NumberWords[word] })) <= 1 &&
			(!asksDate.MatchString(caption) || isOneDate(text))
	}
	return !asksParticulars(caption) || !namesTerm(text) && !has(termWords) && isParticulars(text, caption)
}

// asksParticulars reports whether a caption or its placeholder asks who signs, or where they are found.
func asksParticulars(caption string) bool {
	if asked, _, _ := strings.Cut(caption, " ("); asked != caption && asksParticulars(asked) {
		return true
	}
	words := wordsOf(caption)
	return len(words) > 0 && particulars[words[len(words)-1]] || asksSignature(caption)
}

var particulars = wording.Set("name names signature sign signed signatory witness title its position capacity address email initials")

// smallWords gives the words of a text that start in lower case and are no joiners, codes or e-mail addresses.
func smallWords(text string) (small []string) {
	for field := range strings.FieldsSeq(text) {
		if words := wordsOf(field); len(words) > 0 && !joiners[words[0]] && !strings.ContainsAny(field, wording.Digits) &&
			unicode.IsLower(wording.FirstRune(strings.TrimLeftFunc(field, unicode.IsPunct))) {
			small = append(small, words[0])
		}
	}
	return small
}

// capitalised matches a run of words that start with a capital, and a word in lower case that goes on from it.
var capitalised = regexp.MustCompile(`(\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*)*)(?: (\p{Ll}+)(?:\s|$))?`)

// withoutModalNames replaces "Will" and "May" at either end of a name of two or three words, unless a sentence goes on from it.
func withoutModalNames(text string) string {
	return capitalised.ReplaceAllStringFunc(text, func(match string) string {
		parts := capitalised.FindStringSubmatch(match)
		name := strings.Fields(parts[1])
		if len(name) < 2 || len(name) > 3 || parts[2] != "" && !joiners[parts[2]] {
			return match
		}
		for _, end := range []int{0, len(name) - 1} {
			if name[end] == "Will" || name[end] == "May" {
				name[end] = "Name"
			}
		}
		return strings.Join(name, " ") + match[len(parts[1]):]
	})
}

// binds reports whether text has a negation or a modal.
func binds(text string) bool {
	return slices.ContainsFunc(wordsOf(text), func(word string) bool { return wording.Negations[word] || wording.Modals[word] })
}

// wordsOf gives the runs of letters in lower case, and each Chinese character by itself. An e-mail address has none.
func wordsOf(text string) (words []string) {
	for field := range strings.FieldsSeq(strings.ToLower(text)) {
		if address.MatchString(field) {
			continue
		}
		words = append(words, strings.FieldsFunc(field, func(r rune) bool { return !wording.IsSpacedLetter(r) })...)
		for _, r := range field {
			if wording.IsUnspaced(r) {
				words = append(words, string(r))
			}
		}
	}
	return words
}

var address = regexp.MustCompile(`^\W*[\w.+-]{1,40}@[\w-]+(\.[\w-]+)+\W*$`)

// countWords takes two Chinese characters for a word.
func countWords(text string) int {
	halves := 0
	for field := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(field, func(r rune) bool { return wording.IsAlphanumeric(r) && !wording.IsUnspaced(r) }) {
			halves += 2
		}
		for _, r := range field {
			if wording.IsUnspaced(r) {
				halves++
			}
		}
	}
	return (halves + 1) / 2
}

// isPlaceholder tells what stands in brackets for a value to come from agreed wording in brackets: "[Party 1]" from "[30] days".
func isPlaceholder(inside string) bool {
	const mostWords = 10
	words := wordsOf(inside)
	numbered := len(words) > 0 && wording.HasWords(inside) && !unicode.IsDigit(wording.FirstRune(inside)) && wordedNumber.MatchString(inside)
	if strings.ContainsAny(inside, wording.Digits) && !numbered || countWords(inside) > mostWords || wording.EndsSentence(inside) && len(words) > 3 {
		return false
	}
	return !binds(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(inside), "no."), " no")) && !(len(words) > 0 && all(words, wording.NumberWords))
}

var wordedNumber = regexp.MustCompile(`(?i)^\D*\b(party|line|name|signatory|signer|witness|director|address|date|title) ?\d\D*$`)

// signingWords are what the captions of a signature block are made of.
var signingWords = wording.Set(`by name names title its date dated signature signatures signed sign signatory signer witness position capacity role
	print printed full job authorised authorized director secretary place address email e mail occupation company initials telephone phone tel mobile fax attention attn contact
	 of and the s for
	unterschrift datum ort nom titre qualité fonction lieu fait le à nombre firma fecha cargo nome assinatura data подпись дата должность 签 字 名 章 盖 日 期 姓 职 务`)

// isSigningCaption reports whether text is nothing but such words, as "Print name" is.
func isSigningCaption(text string) bool {
	words := wordsOf(text)
	return len(words) > 0 && len(words) <= 6 && !strings.ContainsAny(text, wording.Digits) && all(words, signingWords) && (!all(words, glue) || words[0] == "its")
}

// namesSignature matches a caption that also names a party.
var namesSignature = regexp.MustCompile(`(?i)^(?:\S+ ){1,3}signature$|^(?:signature (?:of|du|de)|unterschrift|firma del?)(?: \S+){1,3}[^.]$`)

var glue = wording.Set("of and the s for e le à its")

func all(words []string, set map[string]bool) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !set[word] })
}

// isCaption reports whether text is short enough to name a value, and is no sentence.
func isCaption(text string) bool {
	const mostWords = 8
	return strings.ContainsFunc(text, unicode.IsLetter) && countWords(text) <= mostWords && !slices.ContainsFunc(wordsOf(text), func(word string) bool { return wording.Modals[word] })
}

var opensBlock = regexp.MustCompile(`(?i)^(signed|executed|for and on behalf|on behalf|in the presence)\b`)

// isInSignatureBlock reports whether a line is one that a signature may stray over.
func isInSignatureBlock(text string) bool {
	return isCaption(text) || opensBlock.MatchString(text) && !binds(text)
}

// asksSignature reports whether a caption is one of a signature block.
func asksSignature(text string) bool {
	return isSigningCaption(text) || opensBlock.MatchString(text) || namesSignature.MatchString(text)
}

func endsInColon(text string) bool { return strings.ContainsRune(":：", wording.LastRune(text)) }
