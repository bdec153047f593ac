package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/wording"
)

// removeBlanks puts a tab in place of each line to sign or fill in on, and notes where it was.
func (s *Stream) removeBlanks() {
	for l := range s.allLines {
		if isOrnament(l.Text) && !l.InTable() && !s.isLedInto(l) {
			s.setAside("blank_line", "***")
			l.replace(replacement{0, len(l.Text), ""})
		}
		var cuts []replacement
		for at, possible := 0, mayHoldBlank(l.Text); possible && at < len(l.Text); {
			first, size := utf8.DecodeRuneInString(l.Text[at:])
			if length := blankLength(l.Text[at:]); length > 0 {
				s.setAside("blank_line", strings.Repeat(string(first), 3))
				cuts, l.Blanks = append(cuts, replacement{at, at + length, "\t"}), append(l.Blanks, at)
				l.hadLeader, size = strokeOf(first) == dots, length
			}
			at += size
		}
		if l.replace(cuts...); l.Index > 0 && s.Doc.Traits.LaidOut {
			l.dropRestOfBlank(&s.Lines[l.Index-1])
			s.Lines[l.Index-1].dropStartOfBlank(l)
		}
	}
}

// isOrnament reports whether a line is only a row of stars.
func isOrnament(text string) bool {
	return strings.TrimLeft(text, "* \t") == "" && strings.Count(text, "*") >= 3
}

// isLedInto reports whether a line follows a colon, and so is a value even if it is only stars, as a hotel's class is.
func (s *Stream) isLedInto(l *Line) bool {
	return l.Index > 0 && strings.HasSuffix(strings.TrimSpace(s.Lines[l.Index-1].Text), ":")
}

// mayHoldBlank is a quick test that spares most lines the search.
func mayHoldBlank(text string) bool {
	return !wording.IsASCII(text) || strings.IndexByte(text, '_') >= 0 || repeats(text, '.') || repeats(text, '-')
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

// dropRestOfBlank removes the last strokes of a blank that was wrapped onto this line.
func (l *Line) dropRestOfBlank(previous *Line) {
	if len(previous.Blanks) == 0 || !strings.HasSuffix(previous.Text, "\t") {
		return
	}
	kind := strokeOf(wording.LastRune(strings.TrimSpace(previous.Line.Text)))
	rest := strings.TrimLeftFunc(l.Text, func(r rune) bool { return strokeOf(r) == kind })
	// One dash may be a bullet or a sign.
	if !unicode.IsDigit(wording.FirstRune(rest)) && kind != 0 && (kind != dashes || l.Continues && strings.HasPrefix(l.Text, "--")) {
		l.replace(replacement{0, len(l.Text) - len(rest), ""})
	}
}

// dropStartOfBlank removes the first hyphens of a row of them that goes on in the next line.
func (l *Line) dropStartOfBlank(next *Line) {
	if next.Continues && len(next.Blanks) > 0 && strings.HasPrefix(next.Line.Text, "----") && strings.HasSuffix(l.Text, "--") {
		l.replace(replacement{len(strings.TrimRight(l.Text, "-")), len(l.Text), ""})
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
	case r == '_' || r == '＿' || r >= '─' && r <= '╿' && r != '│':
		return underscores
	case r == '.' || r == '·' || r == '…':
		return dots
	case r == '-' || r == '–' || r == '—' || r == '―':
		return dashes
	}
	return 0
}

// blankLength gives the length of the line to sign or fill in on that text starts with, or 0.
// Three dots are an ellipsis and three hyphens a dash, and Chinese doubles both signs.
func blankLength(text string) (length int) {
	const needed = 12
	kind, weight := strokeOf(wording.FirstRune(text)), 0
	for at, r := range text {
		switch {
		case kind == 0:
			return 0
		case r == ' ' && isSignOfAmount(text[at+1:]) && !strings.Contains(text[:at], " "): // a spaced leader may run up to its figure
			return length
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

// isSignOfAmount reports whether text starts with a stroke that belongs to a figure, as in "-500" or ".5".
func isSignOfAmount(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	return strokeOf(first) != underscores && unicode.IsDigit(wording.FirstRune(text[size:]))
}

// isSpacedOut tells the rest of a leader such as ". . . ." from a solid one after a full stop.
func isSpacedOut(rest string) bool {
	_, size := utf8.DecodeRuneInString(rest)
	return strokeOf(wording.FirstRune(rest[size:])) == 0
}
