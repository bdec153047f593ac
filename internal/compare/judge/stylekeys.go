package judge

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/wording"
)

// A style key picks out terms by how or where they are set, in a way that no reader keeps: "text in Courier typeface", "items above the line".
var (
	styleWords = strings.Fields("typeface font print lettering navy teal shade box frame border line bar page")
	styleKey   = regexp.MustCompile(`(?i)\b(?:text|words|wording|terms|items|paragraphs|clauses|provisions|passages|prices|amounts|figures|options?|anything)\s+(?:\w+\s+){0,2}?` +
		`(?:(?:in|with)\s+(?:\w+[\s-]+){0,3}(?:typeface|font|print|lettering|navy|teal|shade)|on\s+this\s+page|` +
		`(?:in|inside|within)\s+(?:an?|the|this)\s+(?:box|frame|border)|` +
		`(?:with|above|below)\s+(?:an?|the|this)\s+(?:(?:wavy|dotted|dashed|double|thick|vertical)\s+)?(?:box|frame|border|line|bar))$`)
)

// checkStyleKeys asks for a look at each such key, since what it points at is not compared.
func (j *judge) checkStyleKeys() {
	const longestKey = 80
	s := j.Candidate
	if j.spacingIsAuthors() || s.Doc.File != nil && bytes.Equal(s.Doc.File, j.Base.Doc.File) {
		return
	}
	for _, word := range styleWords {
		for end := 0; ; {
			at := strings.Index(s.Text[end:], word)
			if at < 0 {
				break
			}
			end += at + len(word)
			if wording.IsWordRune(wording.FirstRune(s.Text[end:])) || wording.IsWordRune(wording.LastRune(s.Text[:end-len(word)])) {
				continue
			}
			if key := styleKey.FindString(s.Text[max(0, end-longestKey):end]); key != "" {
				words := tokenize.Between(s.TokenFrom(end-len(key)), s.TokenFrom(end))
				j.doubtWords(s, words, fmt.Sprintf("the document gives a meaning to how terms are set, and only a look can tell that the %s sets the same ones so", s.Other.Name()))
			}
		}
	}
}
