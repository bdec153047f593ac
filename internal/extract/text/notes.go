package text

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// notes holds the footnotes: Markdown's [^a], Pandoc's ^[written in place], or those typed as [1] with their text at the end.
type notes struct {
	// ids gives each note's flow by what stands between its brackets.
	ids   map[string]int
	count int
	// markers numbers the notes as they are first cited.
	markers map[int]string
	// typed holds the indexes of the lines at which typed notes start.
	typed []int
}

var (
	noteStart      = regexp.MustCompile(`^\[(\^[^\]\s]+)\]:`)
	typedNoteStart = regexp.MustCompile(`^\[(\d{1,4})\]\s`)
)

func (n *notes) cite(id, end int) ast.Node {
	if n.markers[id] == "" {
		n.markers[id] = strconv.Itoa(len(n.markers) + 1)
	}
	return &inline{note: id, end: end}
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
	r.notes.typed = starts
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

// note starts a note, and takes its marker off. A second note under one key stays in the body as text.
func (r *reader) note(at position) *block {
	if at.text[0] != '[' {
		return nil
	}
	n, start := &r.notes, noteStart
	if len(n.typed) > 0 && n.typed[0] == at.index {
		n.typed, start = n.typed[1:], typedNoteStart
	} else if !r.markup {
		return nil
	}
	line, _ := at.cursor.PeekLine()
	match := start.FindStringSubmatch(r.source[at.start:r.lines[at.index].end()])
	if match == nil || n.ids[match[1]] != 0 {
		return nil
	}
	n.count++
	n.ids[match[1]] = n.count
	at.cursor.Advance(bytes.IndexByte(line, '[') + len(match[0]))
	return &block{note: n.count, indent: 1}
}

func (r *reader) citation(s sign) ast.Node {
	const longestKey = 100
	key, _, closed := strings.Cut(s.text[1:min(len(s.text), longestKey)], "]")
	id := r.notes.ids[key]
	if !closed || id == 0 {
		return nil
	}
	// A typed note is cited once, hard against a word. The same number in brackets elsewhere is wording.
	if key[0] != '^' && (r.notes.markers[id] != "" || s.start > 0 && r.source[s.start-1] <= ' ') {
		return nil
	}
	return s.take(len(key)+2, r.notes.cite(id, s.start+len(key)+1))
}

// writtenNote moves the text of ^[this] to the end of the tree, where goldmark has yet to look for markup.
func (r *reader) writtenNote(s sign) ast.Node {
	if !strings.HasPrefix(s.text, "^[") {
		return nil
	}
	end := s.start + closingBracket(r.paragraphFrom(s))
	if end == s.start {
		return nil
	}
	r.notes.count++
	note := &block{note: r.notes.count}
	s.cursor.Advance(len("^["))
	for line, rest := s.cursor.PeekLine(); line != nil; line, rest = s.cursor.PeekLine() {
		if rest.Start < end {
			note.Lines().Append(text.NewSegment(rest.Start, min(rest.Stop, end)))
		}
		if end < rest.Stop {
			s.cursor.Advance(max(end+1-rest.Start, 0))
			break
		}
		s.cursor.AdvanceLine()
	}
	root := s.parent.OwnerDocument()
	root.AppendChild(root, note)
	return r.notes.cite(note.note, end)
}
