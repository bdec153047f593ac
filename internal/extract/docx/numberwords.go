package docx

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ordinals holds how a language other than English writes them: "Cláusula Primeira", "Article 1er".
type ordinals struct {
	// first and later follow the digits.
	first, later string
	// words runs from first to twentieth, with commas.
	words string
}

var ordinalsByLanguage = map[string]ordinals{
	"de": {".", ".", "erste,zweite,dritte,vierte,fünfte,sechste,siebte,achte,neunte,zehnte,elfte,zwölfte,dreizehnte,vierzehnte,fünfzehnte,sechzehnte,siebzehnte,achtzehnte,neunzehnte,zwanzigste"},
	"es": {"º", "º", "primero,segundo,tercero,cuarto,quinto,sexto,séptimo,octavo,noveno,décimo,undécimo,duodécimo,decimotercero,decimocuarto,decimoquinto,decimosexto,decimoséptimo,decimoctavo,decimonoveno,vigésimo"},
	"fr": {"er", "e", "premier,deuxième,troisième,quatrième,cinquième,sixième,septième,huitième,neuvième,dixième,onzième,douzième,treizième,quatorzième,quinzième,seizième,dix-septième,dix-huitième,dix-neuvième,vingtième"},
	"it": {"°", "°", "primo,secondo,terzo,quarto,quinto,sesto,settimo,ottavo,nono,decimo,undicesimo,dodicesimo,tredicesimo,quattordicesimo,quindicesimo,sedicesimo,diciassettesimo,diciottesimo,diciannovesimo,ventesimo"},
	"pt": {"º", "º", "primeiro,segundo,terceiro,quarto,quinto,sexto,sétimo,oitavo,nono,décimo,décimo primeiro,décimo segundo,décimo terceiro,décimo quarto,décimo quinto,décimo sexto,décimo sétimo,décimo oitavo,décimo nono,vigésimo"},
}

// numeralIn is numeral for a document's language.
func numeralIn(language string, n int, kind string) string {
	if kind != "ordinal" && kind != "ordinalText" {
		return numeral(n, kind)
	}
	own, known := ordinalsByLanguage[language]
	switch words := strings.Split(own.words, ","); {
	case !known || n < 1:
		return numeral(n, kind)
	case kind == "ordinalText" && n <= len(words):
		return capitalised(words[n-1])
	case n == 1:
		return "1" + own.first
	}
	return strconv.Itoa(n) + own.later
}

var (
	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens         = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	oddOrdinals  = [][2]string{
		{"one", "first"}, {"two", "second"}, {"three", "third"}, {"five", "fifth"},
		{"eight", "eighth"}, {"nine", "ninth"}, {"twelve", "twelfth"}, {"y", "ieth"},
	}
)

func cardinal(n int) string {
	var head, joint string
	var rest int
	switch {
	case n < 20:
		return smallNumbers[n]
	case n < 100:
		head, joint, rest = tens[n/10-2], "-", n%10
	case n < 1000:
		head, joint, rest = cardinal(n/100)+" hundred", " ", n%100
	default:
		head, joint, rest = cardinal(n/1000)+" thousand", " ", n%1000
	}
	if rest == 0 {
		return head
	}
	return head + joint + cardinal(rest)
}

func ordinal(n int) string {
	words := cardinal(n)
	for _, odd := range oddOrdinals {
		if stem, ok := strings.CutSuffix(words, odd[0]); ok {
			return stem + odd[1]
		}
	}
	return words + "th"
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
