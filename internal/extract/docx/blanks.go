package docx

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
)

// fewestBlankSpaces tells a blank from an underline that was dragged a little past its word.
const fewestBlankSpaces = 4

// endLine ends the line that is being written, and notes its blanks.
func (s *story) endLine(stops []tabStop) {
	if d := &s.draft; !d.contents {
		shown := d.shownText()
		gaps := d.underlinedGaps(shown)
		offsets := slices.Concat(gaps, d.leaderedTabs(stops))
		slices.Sort(offsets)
		for i, offset := range offsets {
			if i == 0 || areTwoBlanks(shown[offsets[i-1]:offset], slices.Contains(gaps, offsets[i-1]), slices.Contains(gaps, offset)) {
				s.addBlank(offset)
			}
		}
	}
	rung := 0
	if s.rungs != nil {
		*s.rungs++
		rung = *s.rungs
	}
	s.draft.endLine(rung)
}

// areTwoBlanks is given the text from the start of one to that of the next, and whether each is an underlined gap or else a leader.
// Two leadered tabs in a row draw one line. Two underlined gaps have a plain one between them.
func areTwoBlanks(between []byte, firstIsGap, secondIsGap bool) bool {
	if hasText := len(bytes.TrimSpace(between)) > 0; hasText || firstIsGap != secondIsGap {
		return hasText
	}
	return firstIsGap && len(between) > 0 || bytes.Count(between, []byte("\t")) > 1
}

func (s *story) addBlank(offset int) {
	blank := &document.Blank{}
	s.draft.pin(&blank.Place)
	blank.Place.Offset = offset
	s.blanks = append(s.blanks, blank)
}

// shownText is the line's text with spaces for its padding.
func (d *draft) shownText() []byte {
	if d.padding == nil {
		return d.text
	}
	shown := slices.Clone(d.text)
	for _, sp := range d.padding {
		copy(shown[sp.Start:], bytes.Repeat([]byte(" "), sp.End-sp.Start))
	}
	return shown
}

// underlinedGaps returns where underlined white space starts, but not that between two underlined words.
func (d *draft) underlinedGaps(shown []byte) (offsets []int) {
	underlined := func(i int) bool { return d.spans[i].Marks&(document.Underlined|document.Hidden) == document.Underlined }
	for i := 0; i < len(d.spans); i++ {
		if !underlined(i) {
			continue
		}
		start := d.spans[i].Start
		for i+1 < len(d.spans) && underlined(i+1) && d.spans[i+1].Start == d.spans[i].End {
			i++
		}
		text := shown[start:d.spans[i].End]
		lead := len(text) - len(bytes.TrimLeftFunc(text, unicode.IsSpace))
		if isWideGap(text[:lead]) {
			offsets = append(offsets, start)
		}
		if tail := len(bytes.TrimRightFunc(text, unicode.IsSpace)); tail > 0 && isWideGap(text[tail:]) {
			offsets = append(offsets, start+tail)
		}
	}
	return offsets
}

func isWideGap(space []byte) bool {
	return bytes.IndexByte(space, '\t') >= 0 || utf8.RuneCount(space) >= fewestBlankSpaces
}

// leaderedTabs returns the tabs that draw a line to write on, taking the nth tab to lead to the nth stop.
// Dots that lead to a value, as in a price list, are no such line.
func (d *draft) leaderedTabs(stops []tabStop) (offsets []int) {
	at := 0
	for _, stop := range stops {
		next := bytes.IndexByte(d.text[at:], '\t')
		if next < 0 {
			break
		}
		at += next + 1
		after, _, _ := bytes.Cut(d.text[at:], []byte("\t"))
		isRule := stop.leader == "underscore" || stop.leader == "heavy"
		if isRule || stop.leader != "" && stop.leader != "none" && len(bytes.TrimSpace(after)) == 0 {
			offsets = append(offsets, at-1)
		}
	}
	return offsets
}
