package text

import (
	"html"
	"strings"
	"unicode/utf8"

	"chirograph/api"
	"chirograph/internal/document"
)

// maxTokens bounds the memory that a text's markup takes.
const maxTokens = 1_000_000

type tokenKind uint8

const (
	// literal is a stretch that is shown as its text says.
	literal tokenKind = iota
	// delimiter is a run of emphasis signs; its text is those that found no partner.
	delimiter
	linkStart
	linkEnd
	imageStart
	imageEnd
	citation
	// marked is text that has the marks in opens.
	marked
	tag
)

// token is a stretch of a paragraph that is not shown as it was typed.
type token struct {
	start, end int
	kind       tokenKind
	// text is what is shown, or a link's target.
	text string
	// note is the flow that a citation cites.
	note int
	// opens and closes hold the marks that begin after the token and end before it.
	opens, closes markCounts
}

// markCounts counts bold, italic and the rest, in the order of countedMarks, because they nest.
type markCounts [len(countedMarks)]int16

var countedMarks = [...]document.Mark{document.Bold, document.Italic, document.Struck, document.Underlined, document.Raised, document.Lowered, document.Hidden, document.Capitals}

const (
	bold = iota
	italic
	struck
	underlined
	raised
	lowered
	hidden
	capitals
)

// inline finds the markup in one paragraph. Its slices are reused from one to the next.
type inline struct {
	text     string
	tokens   []token
	runs     []run
	brackets []bracket
	// earlier counts the tokens of the paragraphs before.
	earlier int
	// found holds where each closing sign was last found, or -1.
	found map[string]int
	// inNote is set in a note that stands where it is cited, which cannot hold another.
	inNote bool
}

var special = func() (table [256]uint8) {
	for _, c := range "\\`*_~^[]<&" {
		table[c] = 1
	}
	return table
}()

// nextSpecial looks at eight bytes at a time, which halves the time for a long contract.
func nextSpecial(text string, from int) int {
	for ; from+8 <= len(text); from += 8 {
		b := text[from : from+8]
		if special[b[0]]|special[b[1]]|special[b[2]]|special[b[3]]|special[b[4]]|special[b[5]]|special[b[6]]|special[b[7]] != 0 {
			break
		}
	}
	for from < len(text) && special[text[from]] == 0 {
		from++
	}
	return from
}

// findMarkup fills r.inline.tokens for a paragraph, which lies at the given place in the source.
func (r *reader) findMarkup(text string, place piece) {
	in := &r.inline
	in.earlier += len(in.tokens)
	in.text, in.tokens, in.runs, in.brackets, in.found = text, in.tokens[:0], in.runs[:0], in.brackets[:0], nil
	if !r.markup && r.notes.ids == nil {
		return
	}
	for at, steps := nextSpecial(text, 0), 1; at < len(text); at, steps = nextSpecial(text, at), steps+1 {
		if in.earlier+len(in.tokens) > maxTokens {
			r.err = api.Errorf(api.LimitExceeded, "the text has more than the limit of %d pieces of markup", maxTokens)
		}
		if r.err != nil || steps%4096 == 0 && r.stopped() {
			break
		}
		at = max(r.markupAt(at, place), at+1)
	}
	in.pairRuns(0)
}

// markupAt reads what starts at a special byte, and returns where it ends, or 0 if it is only text.
func (r *reader) markupAt(at int, place piece) int {
	in := &r.inline
	switch c := in.text[at]; {
	case c == '[':
		if end := r.citationAt(at); end > 0 || !r.markup {
			return end
		}
		return in.openBracket(at)
	case !r.markup:
		return 0
	case c == ']':
		return r.closeBracket(at)
	case c == '\\':
		return in.escape(at)
	case c == '`':
		return in.code(at)
	case c == '&':
		return in.entity(at)
	case c == '<':
		return r.angle(at, place)
	case c == '^':
		if end := r.writtenNote(at, place); end > 0 {
			return end
		}
		return in.script(at, raised)
	case c == '~' && leading(in.text[at:], '~') == 1:
		return in.script(at, lowered)
	}
	return in.addRun(at)
}

func (in *inline) add(t token) int {
	in.tokens = append(in.tokens, t)
	return t.end
}

// find returns where sign next stands, or -1. The answer is remembered, so that many openers cost one search.
func (in *inline) find(sign string, from int) int {
	if at, known := in.found[sign]; known && (at < 0 || at >= from) {
		return at
	}
	at := strings.Index(in.text[from:], sign)
	if at >= 0 {
		at += from
	}
	if in.found == nil {
		in.found = map[string]int{}
	}
	in.found[sign] = at
	return at
}

// ahead returns a bounded stretch of text, in which a short construct must end.
func (in *inline) ahead(from, length int) string {
	return in.text[from:min(from+length, len(in.text))]
}

func isPunctuation(c byte) bool {
	return strings.IndexByte("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", c) >= 0
}

func (in *inline) escape(at int) int {
	switch next := in.ahead(at+1, 1); {
	case next == "\n":
		return in.add(token{start: at, end: at + 1})
	case next != "" && isPunctuation(next[0]):
		return in.add(token{start: at, end: at + 2, text: next})
	}
	return 0
}

func (in *inline) code(at int) int {
	const longestFence = 16
	length := leading(in.text[at:], '`')
	from := at + length
	for length <= longestFence {
		closer := in.find(in.text[at:at+length], from)
		if closer < 0 {
			break
		}
		if from = closer + leading(in.text[closer:], '`'); from-closer != length {
			continue
		}
		padding := 0
		if content := in.text[at+length : closer]; content[0] == ' ' && content[len(content)-1] == ' ' && !isBlank(content) {
			padding = 1
		}
		in.add(token{start: at, end: at + length + padding})
		return in.add(token{start: closer - padding, end: from})
	}
	return at + length
}

func (in *inline) entity(at int) int {
	const longestEntity = 34
	length := strings.IndexAny(in.ahead(at+1, longestEntity), "; &\n") + 2
	if length < 2 || in.text[at+length-1] != ';' {
		return 0
	}
	// The decoder also takes a known name off the front of an unknown one.
	text := html.UnescapeString(in.text[at : at+length])
	if utf8.RuneCountInString(text) > 2 || len(text) > 1 && strings.HasSuffix(text, ";") || text == string(utf8.RuneError) {
		return 0
	}
	if text == "\n" || text == "\r" {
		text = " "
	}
	return in.add(token{start: at, end: at + length, text: text})
}

// script reads Pandoc's 10^2^ and H~2~O, which follow their word directly.
func (in *inline) script(at, mark int) int {
	const longestScript = 16
	rest := in.ahead(at+1, longestScript)
	length := strings.IndexAny(rest, " \n\\[]*_`<&^~")
	if length <= 0 || rest[length] != in.text[at] || mark == lowered && (at == 0 || in.text[at-1] <= ' ') {
		return 0
	}
	t := token{start: at, end: at + length + 2, kind: marked, text: rest[:length]}
	t.opens[mark] = 1
	return in.add(t)
}

func (r *reader) citationAt(at int) int {
	const longestKey = 100
	in := &r.inline
	if r.notes.ids == nil {
		return 0
	}
	key, _, closed := strings.Cut(in.ahead(at+1, longestKey), "]")
	id := r.notes.ids[key]
	// A typed note is cited once; the same number in brackets elsewhere is wording.
	if !closed || id == 0 || key[0] != '^' && (r.notes.markers[id] != "" || at > 0 && in.text[at-1] <= ' ') {
		return 0
	}
	return in.add(token{start: at, end: at + len(key) + 2, kind: citation, note: id, text: r.notes.marker(id)})
}

func (r *reader) writtenNote(at int, place piece) int {
	const longestNote, deepestBrackets = 2000, 8
	in := &r.inline
	if in.inNote || in.ahead(at, 2) != "^[" {
		return 0
	}
	depth := 0
	for i, c := range []byte(in.ahead(at+1, longestNote)) {
		depth += count(c == '[') - count(c == ']')
		if depth > deepestBrackets {
			break
		}
		if depth == 0 {
			r.notes.count++
			text := strings.ReplaceAll(in.text[at+2:at+1+i], "\n", " ")
			r.notes.written = append(r.notes.written, writtenNote{r.notes.count, place.with(text)})
			return in.add(token{start: at, end: at + 2 + i, kind: citation, note: r.notes.count, text: r.notes.marker(r.notes.count)})
		}
	}
	return 0
}
