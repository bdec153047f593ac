package fill

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/wording"
)

const mostWords = 12

var (
	// qualifier makes a term of a few words that have no negation or modal.
	qualifier = regexp.MustCompile(`(?i)n['’]t\b|\b(subject to|provided that|under protest|conditional|on condition|only if|void|vorbehaltlich|sous réserve)\b`)
	// innocent matches what only looks like a negation or a modal: a month, a number's sign, a director's title.
	innocent  = regexp.MustCompile(`(?i:\d(?:st|nd|rd|th)?[ ./-]*(?:day )?(?:of )?may\b|\bmay[ ,./-]*\d|^may$|\bno\.? ?\d|\bno\. ?[a-z]{1,3}-?\d|\bnon-executive\b)`)
	givenName = regexp.MustCompile(`^(?:Will|May)(?: \p{Lu}[\p{L}.'’-]*){1,2}$|^(?:\p{Lu}[\p{L}.'’-]* ){1,2}(?:Will|May)$`)
	asksName  = regexp.MustCompile(`(?i)\b(name|by|sign\w*|witness|attention|contact)\b`)
)

// isValue tells a value, such as a name or a date, from a term.
func isValue(text, caption string) bool {
	if !wording.HasWords(text) || countWords(text) > mostWords || qualifier.MatchString(text) {
		return false
	}
	return givenName.MatchString(text) && asksName.MatchString(caption) || !binds(innocent.ReplaceAllString(text, " "))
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
	unterschrift datum ort nom titre lieu fait le à nombre firma fecha cargo nome assinatura data подпись дата должность 签 字 名 章 盖 日 期 姓 职 务`)

// isSigningCaption reports whether text is nothing but such words, as "Print name" is.
func isSigningCaption(text string) bool {
	words := wordsOf(text)
	return len(words) > 0 && len(words) <= 6 && !strings.ContainsAny(text, wording.Digits) && all(words, signingWords) && !all(words, glue)
}

// namesSignature matches a caption that also names a party.
var namesSignature = regexp.MustCompile(`(?i)^(?:\S+ ){1,3}signature$|^signature of(?: \S+){1,3}[^.]$`)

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
