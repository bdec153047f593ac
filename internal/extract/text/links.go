package text

import (
	"html"
	"regexp"
	"strings"
)

// longestTarget leaves room for a link, but a picture may be written out as data.
const longestTarget = 4000

// bracket is a [ that may turn out to start a link or an image.
type bracket struct {
	token int
	// runs is how many emphasis runs came before it.
	runs  int
	image bool
}

var definition = regexp.MustCompile(`^\[([^\]^][^\]]*)\]:[ \t]*(<[^>]*>|\S+)([ \t]+("[^"]*"|'[^']*'|\(.*\)))?$`)

var targetLike = regexp.MustCompile(`^(<|#|\.{0,2}/|[a-z][a-z+.-]+:\S|www\.|[\w./-]+\.[a-z]{2,4}([#?/]|$))`)

// parseDefinition reads "[label]: target". A line such as "[Buyer]: Acme" is wording.
func parseDefinition(text string) (label, target string, ok bool) {
	if !strings.Contains(text, "]:") {
		return "", "", false
	}
	match := definition.FindStringSubmatch(text)
	if match == nil || !targetLike.MatchString(match[2]) {
		return "", "", false
	}
	return labelKey(match[1]), cleanTarget(match[2]), true
}

func labelKey(label string) string { return strings.ToLower(strings.Join(strings.Fields(label), " ")) }

var escaped = regexp.MustCompile(`\\([[:punct:]])`)

func cleanTarget(target string) string {
	if strings.HasPrefix(target, "<") {
		target = strings.TrimSuffix(target[1:], ">")
	}
	if strings.Contains(target, `\`) {
		target = escaped.ReplaceAllString(target, "$1")
	}
	return unescapeTarget(target)
}

var entities = regexp.MustCompile(`&#?\w+;`)

// unescapeTarget leaves a query such as ?a=1&copy=2 alone.
func unescapeTarget(target string) string {
	if !strings.Contains(target, ";") {
		return target
	}
	return entities.ReplaceAllStringFunc(target, html.UnescapeString)
}

func (in *inline) openBracket(at int) int {
	b := bracket{token: len(in.tokens), runs: len(in.runs)}
	start := at
	if at > 0 && in.text[at-1] == '!' && (len(in.tokens) == 0 || in.tokens[len(in.tokens)-1].end < at) {
		b.image, start = true, at-1
	}
	in.brackets = append(in.brackets, b)
	return in.add(token{start: start, end: at + 1, text: in.text[start : at+1]})
}

func (r *reader) closeBracket(at int) int {
	in := &r.inline
	if len(in.brackets) == 0 {
		return 0
	}
	b := in.brackets[len(in.brackets)-1]
	in.brackets = in.brackets[:len(in.brackets)-1]
	opener := &in.tokens[b.token]
	if end := in.styledSpan(b, at); end > 0 {
		return end
	}
	target, title, end := in.writtenTarget(at + 1)
	if end == 0 {
		target, end = r.definedTarget(in.text[opener.end:at], at+1)
	}
	if end == 0 {
		return 0
	}
	r.setAside(ruleLink, title)
	in.pairRuns(b.runs)
	closer := token{start: at, end: end, kind: linkEnd}
	opener.kind, opener.text = linkStart, target
	if b.image {
		opener.kind, closer.kind = imageStart, imageEnd
	}
	return in.add(closer)
}

var spanClasses = map[string]int{"{.underline}": underlined, "{.ul}": underlined, "{.smallcaps}": capitals}

// styledSpan reads Pandoc's [text]{.underline}.
func (in *inline) styledSpan(b bracket, at int) int {
	const longestAttributes = 200
	if b.image || in.ahead(at+1, 1) != "{" {
		return 0
	}
	class := attributes.FindString(in.ahead(at+1, longestAttributes))
	if class == "" {
		return 0
	}
	in.pairRuns(b.runs)
	opener, closer := &in.tokens[b.token], token{start: at, end: at + 1 + len(class), kind: delimiter}
	opener.kind, opener.text = delimiter, ""
	if mark, ok := spanClasses[class]; ok {
		opener.opens[mark], closer.closes[mark] = 1, 1
	}
	return in.add(closer)
}

var titleAndEnd = regexp.MustCompile(`^(?:\s+(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|\(([^()]*)\)))?\s*\)`)

// writtenTarget reads `(target "title")`, and returns where it ends, or 0.
func (in *inline) writtenTarget(at int) (target, title string, end int) {
	if in.ahead(at, 1) != "(" {
		return "", "", 0
	}
	start := len(in.text) - len(strings.TrimLeft(in.text[at+1:], " \n"))
	rest := in.ahead(start, longestTarget)
	if strings.HasPrefix(rest, "data:") {
		rest = in.text[start:]
	}
	length := targetLength(rest)
	if length < 0 {
		return "", "", 0
	}
	if target = cleanTarget(rest[:length]); strings.HasPrefix(rest[length:], ")") {
		return target, "", start + length + 1
	}
	match := titleAndEnd.FindStringSubmatch(in.ahead(start+length, longestTarget/4))
	if match == nil {
		return "", "", 0
	}
	return target, match[1] + match[2] + match[3], start + length + len(match[0])
}

// targetLength returns how long the target at the start of text is, or -1.
func targetLength(text string) int {
	const deepestBrackets = 8
	if strings.HasPrefix(text, "<") {
		if end := strings.IndexAny(text[1:], "<>\n") + 1; text[end] == '>' {
			return end + 1
		}
		return -1
	}
	depth := 0
	for i := 0; i < len(text) && depth <= deepestBrackets; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case c <= ' ' && depth > 0:
			return -1
		case c == ')' || c <= ' ':
			return i
		}
	}
	return -1
}

// definedTarget reads the forms [text][label], [label][] and [label].
func (r *reader) definedTarget(text string, at int) (target string, end int) {
	const longestLabel = 999
	if len(r.links) == 0 {
		return "", 0
	}
	label, end := text, at
	if rest, ok := strings.CutPrefix(r.inline.ahead(at, longestLabel), "["); ok && !strings.HasPrefix(rest, "^") {
		if given, _, closed := strings.Cut(rest, "]"); closed {
			if end += len(given) + 2; given != "" {
				label = given
			}
		}
	}
	if len(label) > longestLabel {
		return "", 0
	}
	if target, ok := r.links[labelKey(label)]; ok {
		return target, end
	}
	return "", 0
}

var autolink = regexp.MustCompile(`^<((?:(?:https?|ftps?|sftp|file)://|mailto:|tel:)[^\s<>]+|([\w.+-]+@[\w-]+(?:\.[\w-]+)+))>`)

// angle reads what starts with <: a comment, a link or a tag.
func (r *reader) angle(at int, place piece) int {
	in := &r.inline
	if in.ahead(at, 4) == "<!--" {
		return in.comment(at)
	}
	rest := in.ahead(at, longestTarget)
	if strings.HasPrefix(rest, "<img ") {
		rest = in.text[at:]
	}
	length := strings.IndexAny(rest[1:], "<>") + 2
	if rest[length-1] != '>' {
		return 0
	}
	rest, end := rest[:length], at+length
	if match := autolink.FindStringSubmatch(rest); match != nil {
		target := match[1]
		if match[2] != "" {
			target = "mailto:" + target
		}
		in.add(token{start: at, end: at + 1, kind: linkStart, text: target})
		return in.add(token{start: end - 1, end: end, kind: linkEnd})
	}
	if t, ok := parseTag(rest); ok && (t.closing || t.marks()&removing == 0 || r.isClosed(t, at, place)) {
		return in.add(token{start: at, end: end, kind: tag, text: rest})
	}
	return 0
}

// isClosed looks for a tag's end in its paragraph and, if the tag begins the paragraph or is a block, beyond.
func (r *reader) isClosed(t htmlTag, at int, place piece) bool {
	closing := "</" + t.written + ">"
	return tagKinds[t.name] == emptyTag || r.inline.find(closing, at) >= 0 ||
		(at == 0 || tagKinds[t.name] == blockTag) && r.closesLater(closing, place.end)
}

func (in *inline) comment(at int) int {
	const opening, closing = "<!--", "-->"
	end := in.find(closing, at+len(opening))
	if end < 0 {
		return 0
	}
	start, stop := token{start: at, end: at + len(opening), kind: delimiter}, token{start: end, end: end + len(closing), kind: delimiter}
	start.opens[hidden], stop.closes[hidden] = 1, 1
	in.add(start)
	return in.add(stop)
}
