package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/notation"
)

// wrapping guesses which lines of one flow go on with the paragraph before them.
type wrapping struct {
	leading float32
	// previous is the last line seen, and margin how far it could have reached.
	previous *line
	margin   float32
}

func (w *wrapping) mark(lines []*line) {
	for i, l := range lines {
		l.continues = w.previous != nil && w.continues(l)
		w.previous, w.margin = l, rightMargin(lines, i)
	}
}

// rightMargin returns how far the lines around this one reach.
func rightMargin(lines []*line, i int) float32 {
	const around = 10
	own := lines[i]
	if own.cell != nil {
		return max(own.right, own.cell.reach(own.size))
	}
	// Where all the lines are short, as in an address, none of them is full.
	margin := max(own.right, own.left+param.narrowestColumn*own.size)
	for _, l := range lines[max(i-around, 0):min(i+around, len(lines))] {
		if l.overlaps(own.extent) && l.left > own.left-8*own.size {
			margin = max(margin, l.right)
		}
	}
	return margin
}

func (w *wrapping) continues(l *line) bool {
	before := w.previous
	if before.note != l.note || !before.cell.isSame(l.cell) {
		return false
	}
	below := l.page == before.page && l.y > before.y
	if tag := before.last().tag; below && tag.isApartFrom(l.first().tag) && tag.Block != 0 {
		return false
	}
	if l.hasLabel() {
		return false
	}
	spacedOff := below && l.y-before.y > 1.2*max(w.leading, 1.25)*l.size
	if abs(l.size-before.size) > param.sizeSpread*l.size || spacedOff && !startsLower(l.first().text) {
		return false
	}
	if before.last().rightToLeft {
		return before.left <= l.left+l.size+l.last().firstWord && before.width() > param.narrowestColumn*before.size
	}
	return before.isFull(l, w.margin)
}

// isFull reports whether the first word of the next line would not have fitted on this one.
func (l *line) isFull(next *line, margin float32) bool {
	slack := param.wrapSlack * l.size
	if startsLower(next.first().text) && !endsSentence(l.last().text) {
		slack = param.midSentenceSlack * l.size
	}
	return l.right+slack+next.first().firstWord > margin
}

func (l *line) hasLabel() bool {
	text := l.first().text
	bullet, _ := leadingBullet(text)
	return bullet > 0 || strings.Contains(text[:min(len(text), longestLabel+1)], "\t") ||
		len(l.segments) > 1 && notation.IsLabel(text) && !isJustified(l)
}

// isJustified reports whether a line's gaps are stretched spaces, all alike.
func isJustified(l *line) bool {
	return len(l.segments) > 2 && abs(l.segments[1].left-l.segments[0].right-(l.segments[2].left-l.segments[1].right)) < 0.5
}

func startsLower(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(r)
}

func endsSentence(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"'”’) `))
	return strings.ContainsRune(".:;!?。：；", r)
}
