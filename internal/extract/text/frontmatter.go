package text

import (
	"regexp"
	"strings"
)

var (
	metadataLine = regexp.MustCompile(`^([a-z_][\w-]*) *[:=]( +(.*))?$`)
	// titleLine matches what Pandoc prints at the top of the first page.
	titleLine = regexp.MustCompile(`^(?:title|subtitle|author|date) *[:=] +["']*([^|>"' ].*?)["' ]*$`)
)

// frontMatter reads the metadata at the start of a file: its title block as wording, and the rest as hidden.
func (r *reader) frontMatter(at position) *block {
	if at.start > 0 {
		return nil
	}
	end := r.frontMatterEnd()
	if end == 0 {
		return nil
	}
	heading, _, _ := strings.Cut(strings.TrimSpace(r.source[r.lines[end].end():]), "\n")
	matter := new(block)
	for _, line := range r.lines[1:end] {
		var shown piece
		if match := titleLine.FindStringSubmatchIndex(line.text); match != nil {
			shown = line.slice(match[2], match[3])
		}
		repeated := headingLine.MatchString(heading) && shown.text == strings.Trim(heading, "# ")
		if shown.text != "" && !repeated {
			r.add(matter, new(block), shown)
		} else {
			r.add(matter, &block{hidden: true}, line.trimmed())
		}
	}
	at.take(end + 1)
	return matter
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
