package fill

import (
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/wording"
)

// A term in a note's style has no verb to know it by. It says what is done to a thing, or names what contracts are about.

var (
	phraseEnd = regexp.MustCompile(`[,;()|/]|\. | [-–—] `)
	// rulings say what is done to a right or a duty, in capitals too.
	rulings = wording.Set(`waived excluded included deleted removed struck omitted amended replaced capped uncapped halved doubled reduced increased extended
		cancelled canceled revoked rejected disputed suspended deferred forfeited allowed permitted prohibited reserved exempt excepted refundable applies
		gestrichen entfällt ausgeschlossen ausgenommen gilt supprimé supprimée exclu exclue annulé annulée excluido excluida anulado anulada`)
	// states end as a ruling does, but describe a person or a company.
	states = wording.Set("limited incorporated chartered retired employed unemployed authorised authorized signed married deceased")
	// subjects are what terms are about, and everyday those of them that are also names when they have a capital.
	subjects = wording.Set(`liability indemnity warranty warranties penalty penalties payment terms fees prices discount rebate refund deposit royalty royalties
		exclusive exclusivity renewal termination arbitration jurisdiction waiver lockup haftung zahlung rabatt kündigung responsabilité remise`)
	everyday = wording.Set("price fee rent free interest notice term rights guarantee delivery")
	// bearers make a title, a company or an address of a phrase that has such a word.
	bearers = wording.Set(`head director manager officer counsel lead chief president vp analyst specialist adviser advisor administrator clerk driver engineer agent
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

func hasAny(words []string, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(word string) bool { return set[word] })
}
