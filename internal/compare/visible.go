package compare

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chirograph/internal/document"
)

// visible reduces a line to the wording that a person sees, written the same way whatever the format.
func (s *side) visible(source *document.Line) line {
	l := line{Line: source, text: source.Text, spans: source.Spans, citations: source.Citations, flow: source.Flow}
	if l.autoLabel = strings.TrimSpace(source.Label); l.autoLabel != "" && !isMereLabel(l.autoLabel) {
		l.spellOutAutoLabel()
	}
	if slices.ContainsFunc(l.spans, func(sp document.Span) bool { return sp.Marks&^document.Emphasis != 0 }) {
		s.removeStruckAndHidden(&l)
		l.spellOutRaised()
	}
	if isOrnament(l.text) && !l.inTable() {
		s.setAside("blank_line", "***")
		l.replace(replacement{0, len(l.text), ""})
	}
	if !isPlain(l.text) {
		l.undoTypesetting()
		s.removeBlanks(&l)
	}
	return l
}

// isOrnament reports whether a line is only a row of stars.
func isOrnament(text string) bool {
	return strings.TrimLeft(text, "* \t") == "" && strings.Count(text, "*") >= 3
}

// isPlain is a quick test that spares most lines the searches for ligatures and blanks.
func isPlain(text string) bool {
	return isASCII(text) && strings.IndexByte(text, '_') < 0 && !repeats(text, '.') && !repeats(text, '-')
}

// repeats reports whether a sign comes twice with at most a space between.
func repeats(text string, sign byte) bool {
	for at := strings.IndexByte(text, sign); at >= 0; at = strings.IndexByte(text, sign) {
		if text = strings.TrimPrefix(text[at+1:], " "); text != "" && text[0] == sign {
			return true
		}
	}
	return false
}

func (s *side) removeStruckAndHidden(l *line) {
	const gone = document.Struck | document.Hidden
	var cuts []replacement
	for i := 0; i < len(l.spans); i++ {
		sp := l.spans[i]
		if sp.Marks&gone == 0 {
			continue
		}
		for ; i+1 < len(l.spans) && l.spans[i+1].Start == sp.End && l.spans[i+1].Marks&gone == sp.Marks&gone; i++ {
			sp.End = l.spans[i+1].End
		}
		text := l.text[sp.Start:sp.End]
		switch {
		case strings.TrimSpace(text) == "" && (sp.Marks&document.Hidden == 0 || s.doc.Traits.LaidOut):
			continue // such a space still keeps its neighbours apart
		case sp.Marks&document.Hidden != 0:
			l.concealed = strings.TrimSpace(l.concealed + " " + text)
			s.setAside("hidden_text", text)
		default:
			s.setAside("struck_text", text)
		}
		cuts = append(cuts, l.cutWords(sp.Start, sp.End, s.doc.Traits.LaidOut || sp.Marks&document.Hidden == 0))
	}
	l.replace(cuts...)
	l.emptied = len(cuts) > 0
}

// cutWords removes a stretch of text. If it took up room and held a space, its neighbours stay apart.
func (l *line) cutWords(start, end int, tookRoom bool) replacement {
	before, after := lastRune(l.text[:start]), firstRune(l.text[end:])
	if tookRoom && isWordRune(before) && isWordRune(after) && strings.ContainsFunc(l.text[start:end], unicode.IsSpace) {
		return replacement{start, end, " "}
	}
	return replacement{start, end, ""}
}

var ordinalEndings = wordSet("st nd rd th e er re ère ème eme o a os as º ª do ro to mo vo no na da ra ta й я го")

// spellOutRaised writes raised and lowered figures as Unicode has them, so that 10² never reads as 102.
func (l *line) spellOutRaised() {
	var changes []replacement
	for _, sp := range l.spans {
		text, afterDigit := l.text[sp.Start:sp.End], unicode.IsDigit(lastRune(l.text[:sp.Start]))
		switch {
		case sp.Marks&document.Raised != 0 && strings.ContainsAny(text, digits):
			changes = append(changes, replacement{sp.Start, sp.End, transpose(text, digits, raisedDigits)})
		case sp.Marks&document.Raised != 0 && afterDigit && unicode.IsLetter(firstRune(text)) && !ordinalEndings[squeeze(text)]:
			changes = append(changes, replacement{sp.Start, sp.End, "^" + text})
		case sp.Marks&document.Lowered != 0 && afterDigit:
			changes = append(changes, replacement{sp.Start, sp.End, transpose(text, digits, loweredDigits)})
		}
	}
	l.replace(changes...)
}

// undoTypesetting opens ligatures and drops the characters that only guide line breaking and shaping.
func (l *line) undoTypesetting() {
	var changes []replacement
	for at, r := range l.text {
		if r < softHyphen {
			continue
		}
		end := at + utf8.RuneLen(r)
		switch {
		case r == softHyphen && strings.TrimSpace(l.text[end:]) == "", r == '\u2010', r == '\u2011':
			changes = append(changes, replacement{at, end, "-"})
		case isInvisible(r):
			changes = append(changes, replacement{at, end, ""})
		case isPresentationForm(r):
			changes = append(changes, replacement{at, end, plainForm(r)})
		}
	}
	l.replace(changes...)
}

const softHyphen = '\u00ad'

// isInvisible leaves out the direction overrides, which can make 12 read as 21.
func isInvisible(r rune) bool {
	return r == softHyphen || r >= '\u200b' && r <= '\u200f' || r >= '\u202a' && r <= '\u202c' ||
		r == '\u2060' || r == '\ufeff' || r >= '\ufe00' && r <= '\ufe0f'
}

func isPresentationForm(r rune) bool {
	return r >= '\ufb00' && r <= '\ufdff' || r >= '\ufe70' && r <= '\ufefc' || r >= '\u2e80' && r <= '\u2fdf'
}

// Fonts draw these radicals with the glyph of a character that Unicode does not fold them to.
const (
	radicals          = "⺟⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⻑⻫⻭⻯⻲"
	radicalCharacters = "母民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟長斉歯竜亀"
)

func plainForm(r rune) string {
	return norm.NFKC.String(transpose(string(r), radicals, radicalCharacters))
}

func (s *side) removeBlanks(l *line) {
	var cuts []replacement
	for at := 0; at < len(l.text); {
		length := blankLine(l.text[at:])
		if length == 0 {
			_, size := utf8.DecodeRuneInString(l.text[at:])
			at += size
			continue
		}
		s.setAside("blank_line", strings.Repeat(string(firstRune(l.text[at:])), 3))
		cuts = append(cuts, replacement{at, at + length, "\t"})
		l.hadLeader = strokeOf(firstRune(l.text[at:])) == dots
		at += length
	}
	if l.hadBlank = len(cuts) > 0; l.hadBlank {
		l.blankFirst, l.blankLast = !hasWording(l.text[:cuts[0].start]), !hasWording(l.text[cuts[len(cuts)-1].end:])
	}
	l.replace(cuts...)
}

// noteBlankCells counts a cell that is only a blank as a blank beside the words of a neighbour with one line.
func (s *side) noteBlankCells() {
	isWholeCell := func(i int) bool {
		return (i == 0 || s.lines[i-1].Cell != s.lines[i].Cell) && (i+1 == len(s.lines) || s.lines[i+1].Cell != s.lines[i].Cell)
	}
	for i := 1; i < len(s.lines); i++ {
		if left, right := &s.lines[i-1], &s.lines[i]; right.sharesRow(left) && isWholeCell(i-1) && isWholeCell(i) {
			right.blankFirst = right.blankFirst || left.hadBlank && !hasWording(left.text)
			left.blankLast = left.blankLast || right.hadBlank && !hasWording(right.text)
		}
	}
}

// dropRestOfBlank removes the last strokes of a blank that was wrapped onto this line.
func (l *line) dropRestOfBlank(previous *line) {
	if !previous.hadBlank || !strings.HasSuffix(previous.text, "\t") {
		return
	}
	kind := strokeOf(lastRune(strings.TrimSpace(previous.Text)))
	if rest := strings.TrimLeftFunc(l.text, func(r rune) bool { return strokeOf(r) == kind }); !unicode.IsDigit(firstRune(rest)) && kind != dashes && kind != 0 {
		l.replace(replacement{0, len(l.text) - len(rest), ""})
	}
}

// stroke is a kind of character that blanks are drawn with.
type stroke uint8

const (
	underscores stroke = iota + 1
	dots
	dashes
)

func strokeOf(r rune) stroke {
	switch {
	case r == '_' || r == '＿' || r >= '─' && r <= '╿':
		return underscores
	case r == '.' || r == '·' || r == '…':
		return dots
	case r == '-' || r == '–' || r == '—' || r == '―':
		return dashes
	}
	return 0
}

// isSpacedOut tells the rest of a leader such as ". . . ." from a solid one after a full stop.
func isSpacedOut(rest string) bool {
	_, size := utf8.DecodeRuneInString(rest)
	return strokeOf(firstRune(rest[size:])) == 0
}

// blankLine gives the length of the line to sign or fill in on that text starts with, or 0.
// Three dots are an ellipsis and three hyphens a dash, and Chinese doubles both signs.
func blankLine(text string) (length int) {
	const needed = 12
	kind, weight := strokeOf(firstRune(text)), 0
	for at, r := range text {
		switch {
		case kind == 0:
			return 0
		case r == ' ' && text[at-1] != ' ' && (weight >= needed || isSpacedOut(text[at+1:])):
			continue
		case strokeOf(r) != kind:
			return length
		case kind == underscores:
			weight += needed / 2
		case r == '…' || r == '—' || r == '―':
			weight += needed / 3
		default:
			weight += needed / 4
		}
		if weight >= needed {
			length = at + utf8.RuneLen(r)
		}
	}
	return length
}
