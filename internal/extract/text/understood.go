package text

import (
	"regexp"
	"strings"
	"sync"

	"chirograph/internal/document"
)

// This file lists the HTML that the reader understands. Whatever else a tag says is unverified.

// tagKind is what an element does to the lines.
type tagKind uint8

const (
	inlineTag tagKind = iota + 1
	blockTag
	emptyTag
)

var tagKinds = byName(map[string]tagKind{
	"a abbr b big cite code del dfn em font i ins kbd mark nobr s samp small span strike strong sub sup template time tt u var":   inlineTag,
	"address article aside blockquote center dd details div dl dt figcaption figure footer header main nav p pre section summary": blockTag,
	"h1 h2 h3 h4 h5 h6 li ol ul caption colgroup table tbody td tfoot th thead tr":                                                blockTag,
	"br col hr img wbr": emptyTag,
})

var marksByTag = byName(map[string]document.Mark{
	"b strong": document.Bold, "i em cite": document.Italic, "u ins": document.Underlined, "sup": document.Raised, "sub": document.Lowered,
	"s del strike": document.Struck, "script style template": document.Hidden,
})

// Any dark colour can be read on any light one. Green counts for most of a colour's brightness.
const (
	darkColour  = `black|navy|blue|red|green|gr[ae]y|maroon|purple|teal|brown|dark(blue|red|green)|windowtext|inherit|#\w\d\w|#\w\w\d\w{3}|rgb\(\d+, ?(1[0-5]|\d)?\d, ?\d+\)`
	lightColour = `white|transparent|none|yellow|lightgr[ae]y|#[d-f]{2}\w|#([d-f]\w){2}\w\w|rgb\((2[1-5]\d, ?){2}\d+\)`
	// smallLength is too short to push anything off a page, and never negative.
	smallLength = `(0|auto|\d?\d(\.\d+)?(px|pt)|[0-4]?(\.\d+)?(r?em|cm)|[01]?(\.\d+)?in)`
)

// understoodAttributes gives the values that are modelled, or that leave every word as legible as it was.
var understoodAttributes = patterns(map[string]string{
	"id name class title lang role style hidden open nowrap markdown href target rel src alt datetime cite scope headers span align valign": `(?s).*`,
	"colspan rowspan start value":    `[1-9]\d{0,2}`,
	"border cellpadding cellspacing": `\d\d?`,
	"width height":                   `\d+(\.\d+)?%|[1-9]\d+(px)?`,
	"type":                           `[1ai]|disc|circle|square`,
	"size":                           `\+?[1-7]`,
	"dir":                            `ltr|auto`,
	"face":                           textFonts,
	"color":                          darkColour,
	"bgcolor":                        lightColour,
})

// textFonts draw letters as letters, which Wingdings does not.
const textFonts = `(["']?(arial|calibri|cambria|courier( new)?|garamond|georgia|helvetica( neue)?|times( new roman)?|verdana|(sans-)?serif|monospace)["']?,? *)+`

// understoodStyles does the same for CSS properties.
var understoodStyles = patterns(map[string]string{
	"text-align font-weight font-style border-collapse white-space":                              `[\w-]+`,
	"page-break-before page-break-after page-break-inside break-before break-after break-inside": `[\w-]+`,
	"margin margin-top margin-right margin-bottom margin-left text-indent":                       `(` + smallLength + ` *)+`,
	"padding padding-top padding-right padding-bottom padding-left":                              `(` + smallLength + ` *)+`,
	"border border-top border-right border-bottom border-left":                                   `((0|[0-3]?(\.\d+)?p[xt]|[a-z]+|#\w+) *)+`,
	"width min-width max-width":            `auto|\d+(\.\d+)?%|[1-9]\d+(\.\d+)?p[xt]`,
	"font-size":                            `([6-9]|[1-4]\d)(\.\d+)?p[xt]|(0?\.[7-9]\d*|[12](\.\d+)?)r?em|([7-9]|[12]\d)\d%|(x-)?(small|large)|medium|smaller|larger`,
	"line-height":                          `normal|[12](\.\d+)?(em)?|[12]\d\d%`,
	"font-family":                          textFonts,
	"color":                                darkColour,
	"background background-color":          lightColour,
	"vertical-align":                       `baseline|top|middle|bottom|super|sub`,
	"text-decoration text-decoration-line": `none|underline|line-through`,
	"font-variant text-transform":          `normal|none|small-caps|uppercase`,
	"display":                              `none`,
	"visibility":                           `hidden`,
})

// marksByStyle gives the marks that the values of understood properties set.
var marksByStyle = byName(map[string]document.Mark{
	"display:none visibility:hidden": document.Hidden, "text-decoration:line-through": document.Struck, "text-decoration:underline": document.Underlined,
	"font-weight:bold font-weight:700": document.Bold, "font-style:italic": document.Italic, "vertical-align:super": document.Raised,
	"vertical-align:sub": document.Lowered, "font-variant:small-caps text-transform:uppercase": document.Capitals,
})

// byName gives each of the names in a key an entry of its own.
func byName[T any](grouped map[string]T) map[string]T {
	single := map[string]T{}
	for names, value := range grouped {
		for name := range strings.FieldsSeq(names) {
			single[name] = value
		}
	}
	return single
}

// patterns returns a test of whether a name is listed, with a pattern that matches the value.
// They are compiled when first needed, since few texts hold HTML.
func patterns(grouped map[string]string) func(name, value string) bool {
	compiled := sync.OnceValue(func() map[string]*regexp.Regexp {
		byGroup := map[string]*regexp.Regexp{}
		for names, pattern := range grouped {
			byGroup[names] = regexp.MustCompile(`(?i)^(` + pattern + `)$`)
		}
		return byName(byGroup)
	})
	return func(name, value string) bool {
		pattern := compiled()[name]
		return pattern != nil && pattern.MatchString(value)
	}
}
