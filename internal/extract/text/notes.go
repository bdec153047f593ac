package text

import (
	"regexp"
	"strconv"
	"strings"

	"chirograph/internal/document"
)

// notes holds the footnotes: Markdown's [^a], or those typed as [1] with their text at the end.
type notes struct {
	// ids gives each note's flow by what stands between its brackets.
	ids map[string]int
	// definitions gives the note that starts at a line.
	definitions map[int]string
	markers     map[int]string
	count       int
	// flow is the note that is being read, or the body.
	flow document.Flow
	// typed says that the typed notes have begun, which run to the end.
	typed bool
	// written are the notes that stand where they are cited, as ^[this].
	written []writtenNote
}

type writtenNote struct {
	id int
	piece
}

var (
	noteStart      = regexp.MustCompile(`^\[(\^[^\]\s]+)\]:`)
	typedNoteStart = regexp.MustCompile(`^\[(\d{1,4})\]\s`)
)

// define records a note. A second note under one key stays in the body as text.
func (n *notes) define(key string, line int) {
	if n.ids == nil {
		n.ids, n.definitions = map[string]int{}, map[int]string{}
	}
	if n.ids[key] == 0 {
		n.count++
		n.ids[key], n.definitions[line] = n.count, key
	}
}

func (n *notes) leaveUnless(stays bool) {
	if !stays {
		n.flow = document.Flow{}
	}
}

// marker numbers the notes as they are first cited.
func (n *notes) marker(id int) string {
	if n.markers == nil {
		n.markers = map[int]string{}
	}
	if n.markers[id] == "" {
		n.markers[id] = strconv.Itoa(len(n.markers) + 1)
	}
	return n.markers[id]
}

// findDefinitions collects the notes and link targets, which may be used before they are given.
func (r *reader) findDefinitions() {
	r.links = map[string]string{}
	for i, line := range r.lines {
		text := strings.TrimLeft(line.text, " \t>")
		if !strings.HasPrefix(text, "[") {
			continue
		}
		if match := noteStart.FindStringSubmatch(text); match != nil {
			r.notes.define(match[1], i)
		} else if label, target, ok := parseDefinition(strings.TrimSpace(text)); ok && r.links[label] == "" {
			r.links[label] = target
		}
	}
}

// findTypedNotes takes lines that start with [1], [2] and so on for notes if they end
// the text, and each is cited before them, in order and hard against a word.
func (r *reader) findTypedNotes() {
	var starts []int
	for i, line := range r.lines {
		if !strings.HasPrefix(line.text, "[") {
			continue
		}
		if match := typedNoteStart.FindStringSubmatch(line.text); match != nil {
			if starts = append(starts, i); match[1] != strconv.Itoa(len(starts)) {
				return
			}
		}
	}
	if len(starts) == 0 || !r.endsText(starts) {
		return
	}
	body := r.source[:r.lines[starts[0]].start]
	for number := range starts {
		before, after, found := strings.Cut(body, "["+strconv.Itoa(number+1)+"]")
		if !found || before != "" && before[len(before)-1] <= ' ' {
			return
		}
		body = after
	}
	for number, line := range starts {
		r.notes.define(strconv.Itoa(number+1), line)
	}
}

// endsText reports whether only notes follow the first: each later paragraph starts one or is indented.
func (r *reader) endsText(starts []int) bool {
	for i := starts[0] + 1; i < len(r.lines); i++ {
		text := r.textAt(i)
		if isBlank(r.textAt(i-1)) && !isBlank(text) && text[0] > ' ' && !typedNoteStart.MatchString(text) {
			return false
		}
	}
	return true
}

// noteDefinition starts a note if the line just read is the first of one, and takes its marker off.
func (r *reader) noteDefinition(line *piece) bool {
	key := r.notes.definitions[r.next-1]
	if key == "" {
		return false
	}
	rest, ok := strings.CutPrefix(line.text, "["+key+"]")
	if !ok {
		return false
	}
	r.closeParagraph()
	r.notes.flow, r.notes.typed = document.Flow{Kind: document.Note, ID: r.notes.ids[key]}, key[0] != '^'
	line.text = strings.TrimSpace(strings.TrimPrefix(rest, ":"))
	return true
}

func (r *reader) finishNotes() {
	written := r.notes.written
	r.inline.inNote = true
	for _, note := range written {
		r.write([]piece{note.piece}, document.Line{Flow: document.Flow{Kind: document.Note, ID: note.id}})
	}
}
