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
		"ARTICLE XIV": "ARTICLE XIV [] 14", "Art. 5 x": "Art. 5 [] 5", "§ 3 Miete": "§ 3 [] 3", "Exhibit C: x": "Exhibit C: [] 3", "第二十一条 甲": "第二十一条 [] 21",
		"§\t1\tMiete": "§\t1 [] 1", "Appendix A:": "Appendix A: [] 1", "Section 2:15": "Section 2 [] 2", "1.a x": "1.a [1] 1", "2.b.ii. x": "2.b.ii. [2 2] 2",
		"1.A. x": "1.A. [1] 1", "1.A party": "", "ARTICLE ONE": "ARTICLE ONE [] 1", "Article Twenty-First. x": "Article Twenty-First. [] 21",
		"Part Two Fees": "Part Two [] 2", "CLÁUSULA DÉCIMA PRIMEIRA - x": "CLÁUSULA DÉCIMA PRIMEIRA [] 11", "One. x": "", "Part one-off": "",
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

func TestOnlyNumeralsAreCounted(t *testing.T) {
	for text, want := range map[string]bool{"ARTICLE I": true, "ARTICLE ONE": false} {
		l, _ := ParseLabel(text)
		it := &Item{Label: l, Setting: Setting{Title: true}}
		if Sequence([]*Item{it}); !it.Accepted || it.Counted != want {
			t.Errorf("%s: accepted %t, counted %t", text, it.Accepted, it.Counted)
		}
	}
}

func TestWholeTexts(t *testing.T) {
	for name, c := range map[string]struct {
		is      func(string) bool
		yes, no string
	}{
		"IsLabel":            {IsLabel, "7|7.2|A.1|(iv)|b)|[3]|1000.|•|o|§|§ 1|Artikel 1|Appendix A:|1.a|第三条", "|a|of|1500|1500.25|1,5|7.2 Cap|e.g.|Article"},
		"MayBePageNumber":    {MayBePageNumber, "2|2.|2 (9)|iv|- 2 -|[2]|p. 1|Page 2 of 9|2/9|Seite 2 von 9|第 2 页 共 9 页|стр. 2", "|Cap 2|2 days|12345|2.5"},
		"IsWordedPageNumber": {IsWordedPageNumber, "Page 2|Page 2-9|p. 1|S. 2 von 9|- 2 -", "2|OJ L 119, p. 1"},
		"StartsWithBox":      {StartsWithBox, "[ ] Support|[x] Support|☒ Support|❏ Support", "[1] Support|• Support"},
		"EndsInPageWord":     {EndsInPageWord, "Lease, page |Lease, p. |第", "Cap. |Homepage "},
	} {
		for want, texts := range map[bool]string{true: c.yes, false: c.no} {
			for text := range strings.SplitSeq(texts, "|") {
				if c.is(text) != want {
					t.Errorf("%s(%q) = %t", name, text, !want)
				}
			}
		}
	}
	if found := FindPageNumbers([]byte("OJ L 119, p. 1")); found != nil {
		t.Errorf("a cited page is taken for the page's own number: %v", found)
	}
}

func TestMarkers(t *testing.T) {
	if got := fmt.Sprint(FindMarkers("1, (b)†", 9)); got != "[{1 0 1} {b 3 6} {† 6 9}]" {
		t.Errorf("FindMarkers gave %s", got)
	}
	for note, want := range map[string]string{"[3] See": "3", "³See": "3", "3See": "3", "† See": "†", "a party": "", "§ 3 BGB": "", "2027 is": ""} {
		if got, _ := LeadingMarker(note); got != want {
			t.Errorf("LeadingMarker(%q) = %q, want %q", note, got, want)
		}
	}
}
