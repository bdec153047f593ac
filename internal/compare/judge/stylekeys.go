package judge

import (
	"bytes"
	"fmt"
	"iter"
	"regexp"

	"chirograph/internal/compare/tokenize"
)

// A style key picks out terms by how or where they are set, in a way that no reader keeps: "text in Courier typeface", "items above the line".
var (
	styleWords = keyed(map[string]bool{"typeface font print lettering navy teal shade box frame border line bar page": true})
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
	for at := range keysAmong(s.Keys, styleWords) {
		end := int(s.Tokens[at].End)
		if key := styleKey.FindString(s.Text[max(0, end-longestKey):end]); key != "" {
			j.doubtWords(s, tokenize.Between(s.TokenFrom(end-len(key)), at+1),
				fmt.Sprintf("the document gives a meaning to how terms are set, and only a look can tell that the %s sets the same ones so", s.Other.Name()))
		}
	}
}

// keysAmong yields the places of a few rare keys. Their last bytes rule out most others without a lookup.
func keysAmong(keys []uint64, wanted map[uint64]bool) iter.Seq[int] {
	var ends [256]bool
	for key := range wanted {
		ends[byte(key)] = true
	}
	return func(yield func(int) bool) {
		for at, key := range keys {
			if ends[byte(key)] && wanted[key] && !yield(at) {
				return
			}
		}
	}
}
