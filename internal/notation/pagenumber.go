package notation

import (
	"regexp"
	"strings"
	"unicode"
)

// PageField stands in for each byte of a number that is known to be a page's, as a Word field is.
const PageField = "\x00"

const (
	pageWord = `(?:\b(?:page|pg\.?|seite|p[aá]gina|p[aá]g\.?|blz\.?|sida|side|strona|strana|sivu)|страница|стр\.?)`
	// shortPageWord also cites other works, as in "OJ L 119, p. 1", so it counts only beside a known page number or alone.
	shortPageWord = `\b[ps]\.`
	pageOf        = `\s*(?:页|頁|ページ)?(?:\s*(?:of|von|de|di|sur|van|av|af|z|из|/|[,，/]?\s*共)\s*(?:\x00+|\d{1,3}\b)\s*(?:页|頁|pages\b)?)?`
	wordedPage    = `(?:` + pageWord + `\s*:?\s*(?:\x00+|\d{1,4}\b)(?:[-–](?:\x00+|\d{1,3}\b))?|第\s*(?:\x00+|\d{1,4})\s*[页頁])` + pageOf
)

var (
	pageWording   = regexp.MustCompile(`(?i)[-–—|·•(\[]?\s*(?:` + wordedPage + `|(?:` + shortPageWord + `\s*)?\x00+` + pageOf + `(?:\s*\|\s*p ?a ?g ?e\b)?)\s*[-–—|·•)\]]?`)
	pageLine      = regexp.MustCompile(`(?i)^(?:` + wordedPage + `|` + shortPageWord + `\s*\d{1,4}` + pageOf + `|[-–—]\s*\d{1,4}\s*[-–—])$`)
	pageWordAlone = regexp.MustCompile(`(?i)^(?:` + pageWord + `|` + shortPageWord + `)$`)
	loneNumber    = regexp.MustCompile(`(?i)^[-–—\[(|\s]*(?:(?:` + pageWord + `|[ps]\.?|第)\s*:?\s*)?(?:\d{1,4}|[ivxl]{1,7})` +
		`(?:\s*[|,]\s*\d{1,3}|\s\(\d{1,3}\)|` + pageOf + `)[-–—\])|.\s]*$`)
	// A full line leaves room for too few dots to be known as a leader: "Waiver.. .23".
	entryPage = regexp.MustCompile(`(?:^|\s|\.{1,3}\s\.)\s*(?:\d{1,4}|[ivxl]{1,6}|[IVXL]{1,6}|[A-Z]-\d{1,3})\s*$`)
)

// FindPageNumbers gives the byte ranges of a header's page numbers with their words and signs, as in "- Page 2 of 9 -".
func FindPageNumbers(header []byte) [][]int { return pageWording.FindAllIndex(header, -1) }

// IsWordedPageNumber reports whether a line says that it is a page number, and nothing else. A bare "2" does not.
func IsWordedPageNumber(line string) bool { return pageLine.MatchString(line) }

var closingPage = regexp.MustCompile(`(?i)(?:^|[,|·•\t–—-])\s*` + pageWord + `\s*(\d{1,4})` + pageOf + `\s*$`)

// ClosingPageNumber gives the number of a page whose wording ends a line and is set off from the rest, as in "Lease – Page 2 of 9", or 0.
func ClosingPageNumber(line string) int {
	found := closingPage.FindStringSubmatch(line)
	if found == nil {
		return 0
	}
	value, _ := decimal(found[1])
	return value
}

// TrailingPageNumber gives where the space and page number start that end a contents entry, or -1.
func TrailingPageNumber(entry string) int {
	if at := LostPageNumber(entry); at >= 0 {
		return at
	}
	if found := entryPage.FindStringIndex(entry); found != nil {
		return found[0]
	}
	return -1
}

// MayBePageNumber reports whether all of text could be a page's number: "iv", "- 2 -", "p. 2 of 9".
func MayBePageNumber(text string) bool { return len(text) < 40 && loneNumber.MatchString(text) }

// EndsInPageWord reports whether a page number may come next, as after "Lease, page ".
func EndsInPageWord(text string) bool {
	text = strings.TrimRight(text, " \t:")
	before := strings.TrimRightFunc(strings.TrimSuffix(text, "."), unicode.IsLetter)
	return strings.HasSuffix(text, "第") || pageWordAlone.MatchString(text[len(before):])
}

// PageValue reads a number that a page could have, arabic or roman.
func PageValue(word string) (value int, ok bool) {
	if strings.Trim(word, "ivxlIVXL") == "" {
		return roman(strings.ToLower(word))
	}
	return decimal(word)
}

// lostPages are what Word prints, in the language of its menus, for the page of a contents entry whose bookmark is gone.
var lostPages = []string{
	"Error! Bookmark not defined.", "Fehler! Textmarke nicht definiert.", "Erreur ! Signet non défini.", "¡Error! Marcador no definido.",
	"Erro! Indicador não definido.", "Erro! Marcador não definido.", "Errore. Il segnalibro non è definito.", "Fout! Bladwijzer niet gedefinieerd.",
	"Błąd! Nie zdefiniowano zakładki.", "Chyba! Záložka není definována.", "Hiba! A könyvjelző nem létezik.", "Fel! Bokmärket är inte definierat.",
	"Fejl! Bogmærke er ikke defineret.", "Feil! Bokmerke er ikke definert.", "Hata! Yer işareti tanımlanmamış.", "Ошибка! Закладка не определена.", "错误!未定义书签。",
}

// LostPageNumber gives where the space and the error start that Word has put for a contents entry's page, or -1.
func LostPageNumber(entry string) int {
	entry = strings.TrimRightFunc(entry, unicode.IsSpace)
	for _, message := range lostPages {
		if at := len(entry) - len(message); at >= 0 && entry[len(entry)-1] == message[len(message)-1] && strings.EqualFold(entry[at:], message) {
			return len(strings.TrimRightFunc(entry[:at], unicode.IsSpace))
		}
	}
	return -1
}
