package fill

import (
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// A term in a note's style has no verb to know it by. It says what is done to a thing, or names what contracts are about.

var (
	phraseEnd = regexp.MustCompile(`[,;()|/]|\. | [-–—] `)
	// rulings say what is done to a right or a duty, in capitals too.
	rulings = wording.Set(`waived excluded included deleted removed struck omitted amended replaced capped uncapped halved doubled reduced increased extended
		cancelled canceled revoked rejected disputed suspended deferred forfeited allowed permitted prohibited reserved exempt excepted refundable applies
		gestrichen entfällt ausgeschlossen ausgenommen gilt supprimé supprimée exclu exclue annulé annulée excluido excluida anulado anulada`)
	// states describe a person or a company, though most end as a ruling does.
	states = wording.Set("self limited incorporated chartered retired employed unemployed authorised authorized signed married deceased")
	// subjects are what terms are about, and everyday those of them that are also names when they have a capital.
	subjects = wording.Set(`liability indemnity warranty warranties penalty penalties payment terms fees prices discount rebate refund deposit royalty royalties
		exclusive exclusivity renewal termination arbitration jurisdiction waiver lockup only until unless pending instead haftung zahlung rabatt kündigung responsabilité remise`)
	everyday = wording.Set("price fee rent free interest notice term rights guarantee delivery")
	// bearers make a title, a company or an address of a phrase that has such a word.
	bearers = wording.Set(`head director manager officer counsel lead chief president vp analyst specialist adviser advisor administrator clerk driver engineer agent
		owner proprietor partner founder member secretary treasurer trustee executor attorney signatory representative assistant executive chair chairman
		sales marketing operations finance affairs resources development engineering purchasing procurement
		team department dept services solutions systems group company partnership ltd limited llc llp inc plc corp gmbh street st road rd lane avenue house`)
	reference = regexp.MustCompile(`(?i)(?:\b(?:net|clauses?|article|paragraph|ziffer|klausel)|§) ?\d|\bsection \d+(?:[^,\d]|$)`)
)

// rules reports whether a phrase says what is done to something: "patents excluded".
func rules(text string) bool {
	return slices.ContainsFunc(phraseEnd.Split(text, -1), func(phrase string) bool {
		words := wordsOf(phrase)
		if len(words) == 0 || countWords(phrase) < 2 {
			return false
		}
		last := words[len(words)-1]
		isParticiple := len(last) > 5 && strings.HasSuffix(last, "ed") && !states[last] && slices.Contains(smallWords(phrase), last)
		return isParticiple || hasAny(words, rulings) && !bearers[last]
	})
}

// namesTerm reports whether text has an amount, a clause's number, a ruling or a term's subject, as no name, title, address or date has.
func namesTerm(text string) bool {
	return amount.MatchString(text) || reference.MatchString(text) || slices.ContainsFunc(phraseEnd.Split(text, -1), func(phrase string) bool {
		words := wordsOf(phrase)
		hasSubject := countWords(phrase) > 1 && (hasAny(words, subjects) || hasAny(smallWords(phrase), everyday))
		return (hasSubject || hasAny(words, rulings)) && !hasAny(words, bearers)
	})
}

// What is asked for by name is also held to its usual form, since no list of words knows every term.

var (
	asksTitle   = regexp.MustCompile(`(?i)\b(title|its|position|capacity|role|occupation|titre|fonction|qualité|cargo)|должность`)
	asksAddress = regexp.MustCompile(`(?i)\b(address|place|ort|lieu)\b|à$`)
	asksDate    = regexp.MustCompile(`(?i)\b(dated?|datum|fecha|as of)\W*$`)
	// shortened matches what goes with a signature, such as "/s/", "p.p." or "gez.".
	shortened = regexp.MustCompile(`(?:^|\s)(?:/s/|(?:\p{Ll}{1,3}\.)+)`)
	// department matches the end of "Director, strategic partnerships".
	department = regexp.MustCompile(`^ ?\p{Ll}+ \p{Ll}+$`)
	fullYear   = regexp.MustCompile(`\b20\d\d\b`)
	// widening words make more of a party than its name: "Ash Ltd or nominee".
	widening  = wording.Set("or with affiliates")
	timeWords = wording.Set("monday tuesday wednesday thursday friday saturday sunday time standard daylight eastern central pacific mountain")
)

// isParticulars reports whether text reads as a name, a title or an address. These have capitals, but for the words of a role,
// a street, the start of a title, and a short name that is typed without any.
func isParticulars(text, caption string) bool {
	const longestName = 3
	phrases := phraseEnd.Split(strings.TrimSpace(shortened.ReplaceAllString(text, " ")), -1)
	for i, phrase := range phrases {
		small := smallWords(phrase)
		switch {
		case hasAny(small, widening):
			return false
		case len(small) == 0 || hasAny(wordsOf(phrase), bearers) || all(small, states):
		case asksAddress.MatchString(caption) && (i == 0 || len(small) == 1 || strings.ContainsAny(phrase, wording.Digits)):
		case i == 0 && (asksTitle.MatchString(caption) || phrase == strings.ToLower(phrase) && countWords(phrase) <= longestName):
		case i == 1 && asksTitle.MatchString(caption) && hasAny(wordsOf(phrases[0]), bearers) && department.MatchString(phrase):
		case len(small) == 1 && (i == 0 || countWords(phrase) == 1): // "Amir al Rashid", "Jo Park, solicitor"
		default:
			return false
		}
	}
	return true
}

// isOneDate reports whether text has one year at most, and hardly a word that is no part of a date. A place may go with it.
func isOneDate(text string) bool {
	const placeWords = 2
	others := each.Filter(wordsOf(text), func(word string) bool {
		return len(word) > 3 && !wording.Months[word] && !wording.NumberWords[word] && !timeWords[word] && !joiners[word]
	})
	// Where the month is known, a word in lower case is no month of another language.
	hasRemark := hasAny(wordsOf(text), wording.Months) && slices.ContainsFunc(smallWords(text), func(word string) bool { return slices.Contains(others, word) })
	return len(fullYear.FindAllString(text, 2)) < 2 && len(others) <= placeWords && !hasRemark
}

func hasAny(words []string, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(word string) bool { return set[word] })
}
