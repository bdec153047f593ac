package judge

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"chirograph/internal/compare/tokenize"
)

// settings name what no reader keeps. Of colours, they are those that lie between the hues that are told apart, or within one.
const settings = "typeface font print lettering shade navy indigo cyan turquoise teal olive lime maroon burgundy crimson magenta brown"

// A style key picks out terms by how or where they are set, in a way that no reader keeps: "text in Courier typeface", "items above the line".
var (
	styleWords = keyed(map[string]bool{settings + " box frame border line underline bar page": true})
	styleKey   = regexp.MustCompile(`(?i)\b(?:text|words|wording|terms|items|paragraphs|clauses|provisions|passages|prices|amounts|figures|options?|anything)\s+(?:\w+\s+){0,2}?` +
		`(?:(?:in|with)\s+(?:\w+[\s-]+){0,3}(?:` + strings.ReplaceAll(settings, " ", "|") + `)|on\s+this\s+page|` +
		`(?:in|inside|within)\s+(?:an?|the|this)\s+(?:box|frame|border)|` +
		`(?:with|above|below)\s+(?:an?|the|this)\s+(?:(?:wavy|dotted|dashed|double|thick|vertical)\s+)?(?:box|frame|border|line|bar)|with\s+(?:an?|the)\s+(?:wavy|dotted|dashed|thick)\s+underline)$`)
)

// eastAsianKeys name dots and wavy lines beside the letters.
var eastAsianKeys = []string{"傍点", "圏点", "着重号", "著重號", "波浪线", "波浪線", "波線"}

// webPage is the other sense of "on this page", as in "by posting the new terms on this page".
var webPage = regexp.MustCompile(`(?i)\b(?:post|publish)\w*\s[^.]*\spage$`)

// checkStyleKeys asks for a look at each such key, since what it points at is not compared.
func (j *judge) checkStyleKeys() {
	const longestKey = 80
	s := j.Candidate
	if j.spacingIsAuthors() || s.Doc.File != nil && bytes.Equal(s.Doc.File, j.Base.Doc.File) {
		return
	}
	reason := fmt.Sprintf("the document gives a meaning to how terms are set, and only a look can tell that the %s sets the same ones so", s.Other.Name())
	for _, key := range eastAsianKeys {
		if at := strings.Index(s.Text, key); at >= 0 {
			j.doubtWords(s, tokenize.Between(s.TokenFrom(at), s.TokenFrom(at+len(key))), reason)
		}
	}
	// A lookup for each word would cost more than all the other rules together.
	var mayBeStyleWord [256]bool
	for word := range styleWords {
		mayBeStyleWord[byte(word)] = true
	}
	for at, word := range s.Keys {
		if !mayBeStyleWord[byte(word)] || !styleWords[word] {
			continue
		}
		if f := s.FlowOf(at); f != nil && f.Repeat {
			continue
		}
		end := int(s.Tokens[at].End)
		before := s.Text[max(0, end-longestKey):end]
		if key := styleKey.FindString(before); key != "" && !webPage.MatchString(before) {
			j.doubtWords(s, tokenize.Between(s.TokenFrom(end-len(key)), at+1), reason)
		}
	}
}
