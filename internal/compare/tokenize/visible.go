package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/wording"
)

func (s *Stream) spellOutWordyLabels() {
	for l := range s.allLines {
		if l.Label != "" && !isMereLabel(l.Label) {
			l.spellOutAutoLabel()
			s.Fired["label_words"]++
		}
	}
}

// removeMarked takes out the text that is hidden, or that is struck.
func (s *Stream) removeMarked(mark document.Mark, rule string) {
	// Hidden text in a Word file takes up no room, so its neighbours close up.
	tookRoom := s.Doc.Traits.LaidOut || mark == document.Struck
	for l := range s.allLines {
		var cuts []replacement
		for i := 0; i < len(l.Spans); i++ {
			sp := l.Spans[i]
			if sp.Marks&mark == 0 {
				continue
			}
			for ; i+1 < len(l.Spans) && l.Spans[i+1].Start == sp.End && l.Spans[i+1].Marks&mark != 0; i++ {
				sp.End = l.Spans[i+1].End
			}
			text := l.Text[sp.Start:sp.End]
			if tookRoom && strings.TrimSpace(text) == "" {
				continue
			}
			if mark == document.Hidden {
				l.Concealed = strings.TrimSpace(l.Concealed + " " + text)
			}
			s.setAside(rule, text)
			cut := replacement{sp.Start, sp.End, ""}
			betweenWords := wording.IsWordRune(wording.LastRune(l.Text[:sp.Start])) && wording.IsWordRune(wording.FirstRune(l.Text[sp.End:]))
			if tookRoom && betweenWords && strings.ContainsFunc(text, unicode.IsSpace) {
				cut.text = " "
			}
			cuts, l.Emptied = append(cuts, cut), true
		}
		l.replace(cuts...)
	}
}

var ordinalEndings = wording.Set("st nd rd th e er re ère ème eme o a os as º ª do ro to mo vo no na da ra ta й я го")

// spellOutRaised writes raised and lowered figures as Unicode has them, so that 10² never reads as 102.
func (s *Stream) spellOutRaised() {
	for l := range s.allLines {
		var changes []replacement
		for _, sp := range l.Spans {
			if sp.Marks&(document.Raised|document.Lowered) == 0 {
				continue
			}
			text, afterDigit := l.Text[sp.Start:sp.End], unicode.IsDigit(wording.LastRune(l.Text[:sp.Start]))
			switch raised := sp.Marks&document.Raised != 0; {
			case raised && strings.ContainsAny(text, wording.Digits):
				changes = append(changes, respellDigits(text, sp.Start, wording.RaisedDigits)...)
			case raised && afterDigit && unicode.IsLetter(wording.FirstRune(text)) && !ordinalEndings[wording.Squeeze(text)]:
				changes = append(changes, replacement{sp.Start, sp.Start, "^"})
			case !raised && afterDigit:
				changes = append(changes, respellDigits(text, sp.Start, wording.LoweredDigits)...)
			}
		}
		s.rewrite("raised_figures", l, changes)
	}
}

// respellDigits replaces the digits of a text at an offset one by one, so that the words among them keep their own origins.
func respellDigits(text string, offset int, digits string) (changes []replacement) {
	for i := range len(text) {
		if wording.IsDigit(text[i]) {
			changes = append(changes, replacement{offset + i, offset + i + 1, wording.Transpose(text[i:i+1], wording.Digits, digits)})
		}
	}
	return changes
}

// undoTypesetting opens ligatures and drops the characters that only guide line breaking and shaping.
func (s *Stream) undoTypesetting() {
	for l := range s.allLines {
		if wording.IsASCII(l.Text) {
			continue
		}
		var changes []replacement
		for at, r := range l.Text {
			switch end := at + utf8.RuneLen(r); {
			case r < wording.SoftHyphen:
			case r == wording.SoftHyphen && strings.TrimSpace(l.Text[end:]) == "", r == '\u2010', r == '\u2011':
				changes = append(changes, replacement{at, end, "-"})
			case wording.IsInvisible(r), r == wording.Tatweel && lengthensWord(l.Text[:at]):
				changes = append(changes, replacement{at, end, ""})
			case l.Equation && wording.IsSetAsMath(r):
				changes = append(changes, replacement{at, end, wording.PlainMath(r)})
			case wording.IsPresentationForm(r):
				changes = append(changes, replacement{at, end, wording.PlainForm(r)})
			}
		}
		s.rewrite("typesetting", l, changes)
	}
}

// lengthensWord reports whether a tatweel after some text is part of a word. Elsewhere it is typed for a dash or a blank.
func lengthensWord(before string) bool {
	const longest = 40 // bytes
	last := wording.LastRune(strings.TrimRight(before[max(0, len(before)-longest):], string(wording.Tatweel)))
	return wording.IsRightToLeft(last) || last == '،' || unicode.Is(unicode.Mn, last)
}

func (s *Stream) rewrite(rule string, l *Line, changes []replacement) {
	if len(changes) > 0 {
		s.Fired[rule] += len(changes)
		l.replace(changes...)
	}
}
