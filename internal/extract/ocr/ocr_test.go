package ocr

import (
	"strings"
	"testing"

	"chirograph/internal/document"
)

// lineOf sets words in 10 points, 5 to a letter. An empty one widens the gap.
func lineOf(text string, confidence float32) (words []Word) {
	left := float32(72)
	for word := range strings.SplitSeq(text, " ") {
		box := document.Box{Left: left, Top: 103, Right: left + 5*float32(len(word)), Bottom: 108}
		if left = box.Right + 4; word != "" {
			words = append(words, Word{Text: word, Box: box, Baseline: 108, Size: 10, Confidence: confidence})
		}
	}
	return words
}

func TestAFurtherReadingCannotTalkAChangeAway(t *testing.T) {
	for _, c := range []struct {
		agreed, readings, want string
		disputed               bool
	}{
		{"750", "150 150 150", "150", false},
		{"750", "150 150 750", "150", true},
		{"750", "150 750 750", "750", false},
		{"750", "150 180 750", "150", true},
		{"10", "l0 l0 10", "10", false},
		{"750", "150 180 180", "180", true},
	} {
		var readings [][]Word
		for text := range strings.FieldsSeq(c.readings) {
			readings = append(readings, lineOf(text, 90))
		}
		if got := choose(readings, func(text string) bool { return text == c.agreed })[0]; got.Text != c.want || got.Disputed != c.disputed {
			t.Errorf("%+v: got %q, disputed %v", c, got.Text, got.Disputed)
		}
	}
}

func TestOnlyLabelsAreMended(t *testing.T) {
	expected := WordingOf(&document.Document{Lines: []document.Line{
		{Text: "1.1\tThe rent"}, {Text: "4. Fees"}, {Label: "•", Text: "keys"}, {Text: "1.5 million"}, {Label: "☐", Text: "Renew"},
	}})
	for read, want := range map[string]string{
		"11 The": "1.1 The", "4, Fees": "4. Fees", "e  keys": "• keys",
		"1.2 The": "1.2 The", "15 million": "15 million", "a keys": "a keys", "no  keys": "no keys", "x  Renew": "x Renew", "pay 11 The": "pay 11 The",
	} {
		page := Page{Words: lineOf(read, 90)}
		if page.MendLabels(expected); textOf(page.Words) != want {
			t.Errorf("%q became %q", read, textOf(page.Words))
		}
	}
}

func TestAScrawlIsInkAndNoWord(t *testing.T) {
	for confidence, wantMarks := range map[float32]int{60: 1, 95: 0} {
		page := Page{Words: append(lineOf("Signed for the Tenant", 95), Word{Text: "CARE?", Box: document.Box{Left: 200, Top: 90, Right: 270, Bottom: 112}, Size: 20, Confidence: confidence})}
		for _, w := range page.Words {
			page.Ink = append(page.Ink, w.Box)
		}
		if got := page.unread(page.legibleWords()); len(got) != wantMarks {
			t.Errorf("at a confidence of %v, got %v", confidence, got)
		}
	}
}
