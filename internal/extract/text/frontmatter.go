package text

import (
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/document"
)

var (
	metadataLine = regexp.MustCompile(`^([a-z_][\w-]*) *[:=]( +(.*))?$`)
	// titleKeys are what Pandoc prints at the top of the first page.
	titleKeys = []string{"title", "subtitle", "author", "date"}
)

// frontMatter reads the metadata at the start of a file: its title block as wording, and the rest as hidden.
func (r *reader) frontMatter() {
	end := r.frontMatterEnd()
	if end == 0 {
		return
	}
	r.next = end + 1
	heading := ""
	if at := slices.IndexFunc(r.lines[r.next:], func(line piece) bool { return !isBlank(line.text) }); at >= 0 {
		_, heading = cutHeading(r.textAt(r.next + at))
	}
	for _, line := range r.lines[1:end] {
		match, shown := metadataLine.FindStringSubmatch(strings.TrimRight(line.text, " ")), ""
		if match != nil && slices.Contains(titleKeys, match[1]) {
			shown = strings.Trim(match[3], `"'`)
		}
		if shown != "" && shown != heading && !strings.ContainsAny(shown[:1], "|>") {
			r.write([]piece{line.with(shown)}, document.Line{})
		} else if text := strings.TrimSpace(line.text); text != "" {
			r.addLine(document.Line{
				Text: text, Spans: []document.Span{{End: len(text), Marks: document.Hidden}}, SourceStart: line.start, SourceEnd: line.end,
			})
		}
	}
}

// frontMatterEnd returns the index of the line that closes the metadata, or 0.
func (r *reader) frontMatterEnd() int {
	opening := strings.TrimSpace(r.textAt(0))
	if opening != "---" && opening != "+++" || !metadataLine.MatchString(strings.TrimSpace(r.textAt(1))) {
		return 0
	}
	for i := 2; i < len(r.lines); i++ {
		switch text := strings.TrimRight(r.textAt(i), " "); {
		case text == opening || text == "...":
			return i
		case text != "" && !strings.ContainsAny(text[:1], " \t-#") && !metadataLine.MatchString(strings.ToLower(text)):
			return 0
		}
	}
	return 0
}
