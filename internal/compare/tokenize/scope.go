package tokenize

import (
	"regexp"
	"strings"
	"unicode"

	"chirograph/internal/wording"
)

// Scope says which document a reference is to. One that may be to another is never excused, and is still checked.
type Scope uint8

// The scopes.
const (
	ThisDocument Scope = iota
	Unclear
	AnotherDocument
)

var (
	ownDocument   = regexp.MustCompile(`(?i)^\s*(?:of|to|in)\s+(?:this|these|the\s+(?:agreement|contract|terms|conditions)\b)`)
	someDocument  = regexp.MustCompile(`^\s*(?:(?:of|thereof|therein|thereto|des|der|del|de|da|do|du|Abs|Nr|Satz)\b|(?:in|under|from)\s+(?:the|that|their|its)\s+(?:\S+\s+){0,3}?(?i:lease|agreement|contract|deed|order|policy|terms)\b|\p{Lu}\p{L}*\p{Lu}\b)`)
	namedDocument = regexp.MustCompile(`^\s*(?:of|des|der|del|de\s+la|da|do)\s+(?:the\s+|that\s+)?((?:(?:\p{Lu}|\d|\()\S*\s+(?:and\s+|of\s+)?){0,6}` +
		`(?:(?:Act|Code|Regulations?|Directive|Law|Rules|Convention|Statute|Ordinance|Order|Ley|Lei|Código)\b|\p{Lu}\p{Ll}+\s+(?:Agreement|Contract|Lease)\b|\p{Lu}\p{L}*\p{Lu}\b|\p{L}*gesetz))`)
	citedCode     = regexp.MustCompile(`^(?::\d\w*)?\s*(?:(?:Abs|Nr|Satz|lit|lid)\.?\s*\w{1,3}\s+)*\p{Lu}\p{L}*\p{Lu}(?:[.,;)]|\s+\p{Ll}|\s*$)`)
	afterAStatute = regexp.MustCompile(`(?:\b(?:Act|Code|Regulations?|Directive|Law)(?:\s+\d{4})?,?|U\.?S\.?C\.?|C\.?F\.?R\.?|[》法典])\s*$`)
	afterAName    = regexp.MustCompile(`(?:\p{Ll}\s+\p{Lu}\p{L}+|\p{Lu}{2,}|\d{4},|\b(?i:its|their|whose|said)|[^本]合同|[^本]协议)[ ]*$`)

	leadsElsewhere, speaksOfItself = regexp.MustCompile(`\b(?:to|under)\b|\b(?:of|des|der|del|de la|da|do)(?: the| that)?$`), regexp.MustCompile(`\b(?:this|these)\b`)
)

func (s *Stream) scopeOf(keyword, before, after string) Scope {
	// Statutes have sections and articles, and seldom clauses.
	statutory := keyword == "§" || keyword == "section" || strings.HasPrefix(keyword, "art")
	named := namedDocument.FindStringSubmatch(after)
	switch {
	case ownDocument.MatchString(after) || pointsBack.MatchString(after):
		return ThisDocument
	case named != nil && s.isCalled(named[1]):
		return Unclear
	case named != nil, afterAStatute.MatchString(before), statutory && citedCode.MatchString(after):
		return AnotherDocument
	case someDocument.MatchString(after) && !wording.IsCapitals(after[:min(len(after), 20)]), afterAName.MatchString(before) && !wording.IsCapitals(before):
		return Unclear
	}
	return ThisDocument
}

// isCalled reports whether the opening may give the document a name: after "this", in a title, or in brackets as in
// "This deal (the Supply Agreement)". "Amendment to the Supply Agreement" does not call itself the Supply Agreement.
func (s *Stream) isCalled(name string) bool {
	const opening = 600
	text := s.Text[:min(opening, len(s.Text))]
	if strings.Contains(plainWords(text), plainWords("this "+name)) {
		return true
	}
	for line := range strings.Lines(text) {
		lead, _, found := strings.Cut(plainWords(line), plainWords(name))
		if !found || leadsElsewhere.MatchString(lead) {
			continue
		}
		isTitle := !strings.HasSuffix(strings.TrimSpace(line), ".")
		if isTitle || speaksOfItself.MatchString(lead) && strings.Contains(line, "(") {
			return true
		}
	}
	return false
}

// plainWords sets each word in lower case between spaces, so that " act " is not found in " contract ".
func plainWords(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}
