package notation

import (
	"fmt"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"7.2 Cap": "7.2 [7] 2", "7.2.Cap": "7.2. [7] 2", "12) x": "12) [] 12", "(iv) x": "(iv) [] 4", "(aa) x": "(aa) [] 27",
		"B. x": "B. [] 2", "б) x": "б) [] 2", "A.1 x": "A.1 [1] 1", "②甲": "② [] 2", "（十二）甲": "（十二） [] 12", "3、甲": "3、 [] 3",
		"ARTICLE XIV": "ARTICLE XIV [] 14", "Art. 5 x": "Art. 5 [] 5", "§ 3 Miete": "§ 3 [] 3", "Exhibit C: x": "Exhibit C [] 3", "第二十一条 甲": "第二十一条 [] 21",
		"• x": "•", "- x": "-",
		"-5 degrees": "", "A party": "", "e.g. this": "", "1.5% a year": "", "1000. It": "1000. [] 1000", "1,000 units": "", "(the Fee)": "", "Section headings": "", "第三方": "", "": "",
	} {
		got := ""
		if l, ok := ParseLabel(text); ok && l.Numbered() {
			got = fmt.Sprint(l.Text, " ", l.Outer, " ", l.Readings[0].Value)
		} else if ok {
			got = l.Text
		}
		if got != want {
			t.Errorf("ParseLabel(%q) = %q, want %q", text, got, want)
		}
	}
}

// Each case lists labels, with ! after those that head a title, and wants each one's depth and value, or - for wording.
func TestSequence(t *testing.T) {
	for labels, want := range map[string]string{
		"1. (a) (i) (ii) (b) 2.":     "0:1 1:1 2:1 2:2 1:2 0:2",
		"(g) (h) (i) (j)":            "0:7 0:8 0:9 0:10",
		"(g) (h) (i) (ii) (i)":       "0:7 0:8 1:1 1:2 0:9",
		"1! 1.1 1.2 2! 30! 2.1":      "0:1 1:1 1:2 0:2 - 1:1",
		"(1) (2) 1.! 2.!":            "0:1 0:2 0:1 0:2",
		"1.! Schedule_1! 1. 2.":      "0:1 0:1 1:1 1:2",
		"1. 2. 4. 5. 15.":            "0:1 0:2 0:4 0:5 -",
		"ARTICLE_I! 1.1 ARTICLE_II!": "0:1 1:1 0:2",
		"1 2.5 7":                    "- - -",
		"998.! 999.! 1000.! 1001.!":  "0:998 0:999 0:1000 0:1001",
		"1.! 2026.! 2027.!":          "0:1 - -",
	} {
		var items []*Item
		for text := range strings.FieldsSeq(labels) {
			text, title := strings.CutSuffix(text, "!")
			l, _ := ParseLabel(strings.ReplaceAll(text, "_", " "))
			items = append(items, &Item{Label: l, Setting: Setting{Title: title}})
		}
		Sequence(items)
		var got []string
		for _, it := range items {
			depth := 0
			for parent := it.Parent; parent != nil; parent = parent.Parent {
				depth++
			}
			if got = append(got, "-"); it.Accepted {
				got[len(got)-1] = fmt.Sprint(depth, ":", it.Reading.Value)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", labels, got, want)
		}
	}
}
