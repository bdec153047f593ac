package docx

import (
	"strconv"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/notation"
)

// ordinalEndings follow the digits of the first and of later ordinals in a language other than English: "Article 1er".
var ordinalEndings = map[string][2]string{
	"es": {"º", "º"}, "fr": {"er", "e"}, "it": {"°", "°"}, "pt": {"º", "º"},
	"cs": {".", "."}, "de": {".", "."}, "hu": {".", "."}, "pl": {".", "."}, "tr": {".", "."},
}

// numeralIn is numeral for a document's language.
func numeralIn(language string, n int, kind string) string {
	if kind == "cardinalText" && notation.CardinalIn(language, n) != "" {
		return capitalised(notation.CardinalIn(language, n))
	}
	endings, known := ordinalEndings[language]
	if !known || n < 1 || kind != "ordinal" && kind != "ordinalText" {
		return numeral(n, kind)
	}
	if words := notation.OrdinalIn(language, n); kind == "ordinalText" && words != "" {
		return capitalised(words)
	}
	return strconv.Itoa(n) + endings[min(n-1, 1)]
}

func ordinalSuffix(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		return [...]string{"st", "nd", "rd"}[last-1]
	}
	return "th"
}

func capitalised(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}
