package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const bullet = "•"

// listLevel is a list that is still open.
type listLevel struct {
	indent int
	// sign is the bullet, or what follows the number.
	sign byte
	// typed is the last item's number as written, and shown as a renderer counts it.
	typed, shown int
}

// marker is what starts a list item.
type marker struct {
	sign    byte
	ordered bool
	number  int
	rest    string
}

func cutMarker(text string) (m marker, ok bool) {
	digits := 0
	for digits < len(text) && digits < 9 && isDigit(text[digits]) {
		digits++
	}
	if digits+1 >= len(text) || !startsWithSpace(text[digits+1:]) {
		return m, false
	}
	m = marker{sign: text[digits], ordered: digits > 0, rest: strings.TrimSpace(text[digits+1:])}
	if m.ordered {
		m.number, _ = strconv.Atoi(text[:digits])
		return m, m.sign == '.' || m.sign == ')'
	}
	return m, m.sign == '-' || m.sign == '*' || m.sign == '+'
}

// listItem starts a new paragraph if the line is a list item, and moves its marker to the label.
func (r *reader) listItem(line *piece, indent int) {
	m, ok := cutMarker(line.text)
	midParagraph := len(r.open.pieces) > 0
	if !ok {
		for !midParagraph && len(r.lists) > 0 && indent <= r.lists[len(r.lists)-1].indent {
			r.lists = r.lists[:len(r.lists)-1]
		}
		return
	}
	// Items one space apart are siblings.
	depth := 0
	for depth < len(r.lists) && indent > r.lists[depth].indent+1 {
		depth++
	}
	if depth == maxNesting {
		r.err = errTooDeep()
	}
	level := listLevel{indent: indent, sign: m.sign, typed: m.number, shown: m.number}
	counts := m.number <= 1
	if m.ordered && depth < len(r.lists) && r.lists[depth].sign == m.sign {
		if previous := r.lists[depth]; m.number == previous.typed || m.number == previous.typed+1 {
			level.shown, counts = previous.shown+1, true
		}
	}
	// A number that fits no sequence may be wording, such as a year at the start of a wrapped line.
	if !counts && midParagraph {
		return
	}
	r.closeParagraph()
	r.lists = append(r.lists[:depth], level)
	r.open.first.Depth = depth + 1
	switch first, _ := utf8.DecodeRuneInString(m.rest); {
	case !m.ordered && m.sign != '*' && (unicode.IsDigit(first) || unicode.Is(unicode.Sc, first)):
		// It may be the amount's sign, so it stays in the text.
	case !m.ordered:
		r.open.first.Label, line.text = bullet, withCheckBox(m.rest)
	case counts:
		r.open.first.Label, line.text = strconv.Itoa(level.shown)+string(m.sign), withCheckBox(m.rest)
	}
}

func withCheckBox(text string) string {
	switch text[:min(len(text), 4)] {
	case "[ ] ":
		return "☐" + text[3:]
	case "[x] ", "[X] ":
		return "☒" + text[3:]
	}
	return text
}
