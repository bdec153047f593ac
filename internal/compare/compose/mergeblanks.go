package compose

import (
	"strings"
	"unicode"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// Lines to sign or fill in on are no tokens, so they are copied from the text around those.

// typedBlanks gives the blanks in a part of a line as read, with the spaces around them, or "".
func typedBlanks(l *tokenize.Line, from, to int) string {
	if len(l.Blanks) == 0 || from >= to || strings.TrimSpace(l.Line.Text[from:to]) == "" {
		return ""
	}
	if text := l.Line.Text[from:to]; !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return text
	}
	return ""
}

// writeBlanksBefore writes those that a token's line starts with.
func (m *merger) writeBlanksBefore(op redline.Op, s *align.Side, at, change int) {
	if l := s.LineOf(at); len(l.Blanks) > 0 && at == l.Tokens.Lo {
		_, from := l.SourceRange(0, l.Skip)
		m.write(op, strings.TrimLeftFunc(typedBlanks(l, from*min(l.Skip, 1), s.Sources(tokenize.Only(at))[0].Start), unicode.IsSpace), 0, change)
	}
}

// writeBlanksAfter writes those between a token and the next: on its line, and then each line that holds nothing else.
func (m *merger) writeBlanksAfter(op redline.Op, s *align.Side, at, change int) {
	l := s.LineOf(at)
	if len(l.Blanks) > 0 {
		to := len(l.Line.Text)
		if at+1 < l.Tokens.Hi {
			to = s.Sources(tokenize.Only(at + 1))[0].Start
		}
		m.write(op, strings.TrimRightFunc(typedBlanks(l, s.Sources(tokenize.Only(at))[0].End, to), unicode.IsSpace), 0, change)
	}
	for i := l.Index + 1; at+1 == l.Tokens.Hi && l.Flow.Kind == document.Body && i < len(s.Lines) && s.Lines[i].Tokens.Empty(); i++ {
		if blank := &s.Lines[i]; blank.InBody() && typedBlanks(blank, 0, len(blank.Line.Text)) != "" {
			m.startParagraph(op)
			m.paragraphs[len(m.paragraphs)-1].lines[s.Index] = blank
			m.write(op, strings.TrimSpace(blank.Line.Text), 0, change)
		}
	}
}
