package tokenize

import (
	"regexp"
	"slices"
	"strings"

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

// isCalled reports whether the opening gives the document a name: as a line, as a part of its title, or after "this".
// "Amendment to the Supply Agreement" does not call itself the Supply Agreement.
func (s *Stream) isCalled(name string) bool {
	const opening = 600
	plain := func(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }
	text := s.Text[:min(opening, len(s.Text))]
	name = plain(name)
	lines := strings.Split(text, "\n")
	parts := strings.FieldsFunc(lines[0], func(r rune) bool { return strings.ContainsRune(`()“”„":–—`, r) })
	return strings.Contains(plain(text), "this "+name) || slices.ContainsFunc(append(lines, parts...), func(title string) bool { return plain(title) == name })
}
