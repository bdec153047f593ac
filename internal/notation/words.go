package notation

import (
	"strings"
	"sync"
	"unicode"
)

var (
	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens         = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	oddOrdinals  = [][2]string{
		{"one", "first"}, {"two", "second"}, {"three", "third"}, {"five", "fifth"},
		{"eight", "eighth"}, {"nine", "ninth"}, {"twelve", "twelfth"}, {"y", "ieth"},
	}
)

// Cardinal writes a number from 0 in English: "twenty-one".
func Cardinal(n int) string {
	var head, joint string
	var rest int
	switch {
	case n < 20:
		return smallNumbers[n]
	case n < 100:
		head, joint, rest = tens[n/10-2], "-", n%10
	case n < 1000:
		head, joint, rest = Cardinal(n/100)+" hundred", " ", n%100
	default:
		head, joint, rest = Cardinal(n/1000)+" thousand", " ", n%1000
	}
	if rest == 0 {
		return head
	}
	return head + joint + Cardinal(rest)
}

// Ordinal writes a number from 0 in English: "twenty-first".
func Ordinal(n int) string {
	words := Cardinal(n)
	for _, odd := range oddOrdinals {
		if stem, ok := strings.CutSuffix(words, odd[0]); ok {
			return stem + odd[1]
		}
	}
	return words + "th"
}

// foreignOrdinals run from first to twentieth.
var foreignOrdinals = map[string]string{
	"de": "erste,zweite,dritte,vierte,fünfte,sechste,siebte,achte,neunte,zehnte,elfte,zwölfte,dreizehnte,vierzehnte,fünfzehnte,sechzehnte,siebzehnte,achtzehnte,neunzehnte,zwanzigste",
	"es": "primero,segundo,tercero,cuarto,quinto,sexto,séptimo,octavo,noveno,décimo,undécimo,duodécimo,decimotercero,decimocuarto,decimoquinto,decimosexto,decimoséptimo,decimoctavo,decimonoveno,vigésimo",
	"fr": "premier,deuxième,troisième,quatrième,cinquième,sixième,septième,huitième,neuvième,dixième,onzième,douzième,treizième,quatorzième,quinzième,seizième,dix-septième,dix-huitième,dix-neuvième,vingtième",
	"it": "primo,secondo,terzo,quarto,quinto,sesto,settimo,ottavo,nono,decimo,undicesimo,dodicesimo,tredicesimo,quattordicesimo,quindicesimo,sedicesimo,diciassettesimo,diciottesimo,diciannovesimo,ventesimo",
	"pt": "primeiro,segundo,terceiro,quarto,quinto,sexto,sétimo,oitavo,nono,décimo,décimo primeiro,décimo segundo,décimo terceiro,décimo quarto,décimo quinto,décimo sexto,décimo sétimo,décimo oitavo,décimo nono,vigésimo",
}

// foreignCardinals run from one to twenty.
var foreignCardinals = map[string]string{
	"de": "eins,zwei,drei,vier,fünf,sechs,sieben,acht,neun,zehn,elf,zwölf,dreizehn,vierzehn,fünfzehn,sechzehn,siebzehn,achtzehn,neunzehn,zwanzig",
	"es": "uno,dos,tres,cuatro,cinco,seis,siete,ocho,nueve,diez,once,doce,trece,catorce,quince,dieciséis,diecisiete,dieciocho,diecinueve,veinte",
	"fr": "un,deux,trois,quatre,cinq,six,sept,huit,neuf,dix,onze,douze,treize,quatorze,quinze,seize,dix-sept,dix-huit,dix-neuf,vingt",
	"it": "uno,due,tre,quattro,cinque,sei,sette,otto,nove,dieci,undici,dodici,tredici,quattordici,quindici,sedici,diciassette,diciotto,diciannove,venti",
	"pt": "um,dois,três,quatro,cinco,seis,sete,oito,nove,dez,onze,doze,treze,catorze,quinze,dezesseis,dezessete,dezoito,dezenove,vinte",
}

// otherSenses are cardinals that may follow "article" as mere words: "the clause due to lapse", "à cet article un avenant".
var otherSenses = []string{"once", "due", "seize", "un", "um"}

// OrdinalIn writes an ordinal in a language other than English, such as "fr". It gives "" if it cannot.
func OrdinalIn(language string, n int) string { return nth(foreignOrdinals[language], n) }

// CardinalIn is the same for a cardinal.
func CardinalIn(language string, n int) string { return nth(foreignCardinals[language], n) }

func nth(list string, n int) string {
	if words := strings.Split(list, ","); n >= 1 && n <= len(words) {
		return words[n-1]
	}
	return ""
}

// wordValues holds the numbers that headings spell out, with spaces for their hyphens.
var wordValues = sync.OnceValue(func() map[string]int {
	values := map[string]int{}
	for n := 1; n < 100; n++ {
		spellings := []string{Cardinal(n), Ordinal(n)}
		for language := range foreignOrdinals {
			words := OrdinalIn(language, n)
			feminine := strings.ReplaceAll(words+" ", "o ", "a ") // "Cláusula Décima Primeira"
			spellings = append(spellings, words, strings.TrimSpace(feminine), CardinalIn(language, n))
		}
		for _, words := range spellings {
			values[strings.ReplaceAll(words, "-", " ")] = n
		}
	}
	for _, word := range append(otherSenses, "") {
		delete(values, word)
	}
	return values
})

// IsOrdinal reports whether a number in words gives a place, as "third" does, and not a count.
func IsOrdinal(words string, value int) bool {
	words = strings.ToLower(strings.ReplaceAll(words, " ", "-"))
	for language := range foreignCardinals {
		if words == CardinalIn(language, value) {
			return false
		}
	}
	return words != Cardinal(value)
}

// ReadWords reads a number in one word or two, such as "ONE" or "Twenty-first", and says where it ends. It gives 0 for any other word.
func ReadWords(text string, start int) (value, end int) {
	first := skip(text, start, unicode.IsLetter)
	word := strings.ToLower(text[start:first])
	if first < len(text) && (text[first] == ' ' || text[first] == '-') {
		second := skip(text, first+1, unicode.IsLetter)
		if value := wordValues()[word+" "+strings.ToLower(text[first+1:second])]; value > 0 {
			return value, second
		}
	}
	return wordValues()[word], first
}
