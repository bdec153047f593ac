package text

import (
	"regexp"
	"strings"
)

var inlineMarkup = regexp.MustCompile(`(^|[^*\w\[])\*\*[^*\s\]]([^*]*[^*\s\[])?\*\*($|[^*])|~~[^~\s]([^~]*[^~\s])?~~|\[[^\]]+\]\((https?|mailto):[^\s)]+\)|^\[\^[^\]\s]+\]: `)

// hasMarkup reports whether text holds something that nobody types unless it is Markdown.
func hasMarkup(lines []piece) bool {
	for i, line := range lines {
		text := strings.TrimSpace(line.text)
		// A lone # also stands for "number", at the head of a column or of a wrapped line.
		level, title := cutHeading(text)
		standsAlone := (i == 0 || isBlank(lines[i-1].text)) && (i+1 == len(lines) || isBlank(lines[i+1].text))
		if title != "" && (level > 1 || standsAlone) {
			return true
		}
		hinted := strings.Contains(text, "**") || strings.Contains(text, "~~") || strings.IndexByte(text, '[') >= 0
		if hinted && inlineMarkup.MatchString(text) {
			return true
		}
	}
	return false
}
