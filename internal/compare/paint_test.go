package compare_test

import (
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

// painted gives the words that a sketch sets in bold other marks instead.
func painted(doc *document.Document, marks document.Mark) *document.Document {
	for _, l := range doc.Lines {
		for i := range l.Spans {
			l.Spans[i].Marks = marks
		}
	}
	return doc
}

const slight = document.Slight | document.Small

func paintRules() []rule {
	const choice, tiny = "Only the underlined rent applies.\n", "It is {b:not} liable."
	turned := func(doc *document.Document) {
		for i := range doc.Lines {
			doc.Lines[i].RightToLeft = true
		}
	}
	turnedTable := with(word("10%|90%"), func(doc *document.Document) {
		doc.Lines[0].Cell.RightToLeft, doc.Lines[1].Cell.RightToLeft = true, true
	})
	toned := func(legend string, rgb uint32) *document.Document {
		return painted(word("What is "+legend+" is free.\n{b:Repairs}"), document.InkOf(rgb))
	}
	keyed := func(hue document.Hue) *document.Document {
		return with(word("{b:Included}\n{b:Extra}\n{b:Repairs}"), func(doc *document.Document) {
			for i, hue := range []document.Hue{document.Green, document.Red, hue} {
				doc.Lines[i].Spans[0].Marks = hue.Ground()
			}
		})
	}
	timetable := func(rgb uint32, column float32) *document.Document {
		return with(word("Task|May|June\nBuild||"), func(doc *document.Document) {
			doc.Shaded = []document.ShadedCell{{Cell: document.Cell{Table: 1, Row: 2, Columns: document.Extent{Left: column, Right: column + 1}, Shading: 1<<24 | rgb}, Before: int(column)}}
		})
	}
	return []rule{
		{"slight_text: on a page", painted(word(tiny), slight), painted(pages(tiny), document.Small), pages("It is not liable."), ""},
		{"underlined_sign: less or equal", painted(word("It is {b:<} 30."), document.Underlined), painted(pages("It is {b:<} 30."), document.Ruled), pages("It is < 30."), ""},
		{"exponent: a letter", word("It is P(1+r){^:n} in all."), pages("It is P(1+r){^:n} in all."), pages("It is P(1+r)n in all."), ""},
		{"exponent: its extent", word("It is r{^:n+k}."), word("It is r{^:n+k}."), word("It is r{^:n}+k."), ""},
		{"direction: a subtraction", word("It is 100 - 20."), word("It is 100 - 20."), with(word("It is 100 - 20."), turned), ""},
		{"direction: a table", word("10%|90%"), with(word("10%|90%"), turned), turnedTable, ""},
		{
			"telling_mark: underlined", painted(word(choice+"{b:fixed} / indexed"), document.Underlined),
			painted(pages(choice+"{b:fixed} / indexed"), document.Ruled), painted(pages(choice+"fixed / {b:indexed}"), document.Ruled), "",
		},
		{"one of the options is picked out", word("It is {b:net} / gross."), pages("It is {b:net} / gross."), pages("It is net / {b:gross}."), ""},
		{
			"a highlight that moves to the next words", painted(word("It is {b:12} or 36."), document.Yellow.Ground()),
			pages("It is 12 or 36."), painted(pages("It is 12 or {b:36}."), document.Yellow.Ground()), "",
		},
		{"all of the options are marked", word("It is net / gross."), pages("It is {b:net / gross}."), pages("It is net / {b:gross}."), ""},
		{"a tone that the legend names", toned("in dark blue", 0x002060), toned("in dark blue", 0x000080), toned("in dark blue", 0x00B0F0), ""},
		{"orange for yellow", toned("in orange", 0xED7D31), toned("in orange", 0xFFC000), toned("in orange", 0xFFFF00), ""},
		{"the colours of a key", keyed(document.Green), keyed(document.Blue), keyed(document.Red), api.Cosmetic},
		{"a timetable's cells", timetable(0x4472C4, 1), timetable(0xFF0000, 1), timetable(0x4472C4, 2), api.Cosmetic},
		{"page_count: of the pages", painted(word("It has {b:7} pages."), document.PageNumber|document.PageCount), pages("It has 1 pages."), pages("It has 9 pages."), ""},
	}
}

func TestSlightTextNeedsALookUnlessBothSetItSo(t *testing.T) {
	const sketch = "It is {b:not} liable."
	for marks, want := range map[document.Mark]int{0: 1, document.Small: 0, slight: 0} {
		if got := report(t, painted(word(sketch), marks), painted(pages(sketch), slight)); got.Summary.Unverified != want {
			t.Errorf("against marks %b: %d looks, want %d", marks, got.Summary.Unverified, want)
		}
	}
}

func TestMarkingCountsWhereTheDocumentGivesItAMeaning(t *testing.T) {
	yellow, red := document.Yellow.Ground(), document.Red.Ink()
	for _, c := range []struct {
		legend string
		marks  document.Mark
		counts bool
	}{
		{"The highlighted option applies.", yellow, true},
		{"The highlighted option applies.", document.Bold, false},
		{"The audit highlighted that it leaks.", yellow, false},
		{"The option in red applies.", red, true},
		{"The option in red applies.", document.Blue.Ink(), false},
		{"It lies in Red Street, and buys red paint.", red, false},
		{"Red means forbidden.", red, true},
		{"The option in light blue applies.", document.Grey.Ink(), true},
		{"The amber option applies.", document.Red.Ground(), true},
		{"The rent is:", document.Boxed, true},
		{"Es gilt die fettgedruckte Variante.", document.Bold, true},
		{"以加粗的选项为准。", document.Bold, true},
		{"以黄色标示的选项为准。", yellow, true},
		{"黄色的货物由买方支付。", yellow, false},
		{"Seule l'option entourée vaut.", document.Boxed, true},
		{"Rent (mark as applicable):", document.Boxed, true},
		{"Rent (mark as applicable):", document.Italic, false},
		{"Mark one.\nIt pays.\nIt ends.", yellow, false},
	} {
		first, second := c.legend+"\n{b:fixed} or indexed", c.legend+"\nfixed or indexed"
		within, across := api.Cosmetic, api.Clean
		if c.counts {
			within, across = api.Substantive, api.Substantive
		}
		for _, pair := range []struct {
			base, candidate func(string) *document.Document
			want            api.Class
		}{{word, word, within}, {pages, pages, within}, {word, pages, across}} {
			got := report(t, painted(pair.base(first), c.marks), painted(pair.candidate(second), c.marks))
			if got.ExitClass != pair.want || got.Summary.Unverified > 0 {
				t.Errorf("%q with marks %b: got %s, want %s", c.legend, c.marks, got.ExitClass, pair.want)
			}
		}
	}
}

func TestAFrameRoundALinkPicksNothingOut(t *testing.T) {
	const sketch = "See {@a.example:the terms} first."
	framed := with(pages(sketch), func(doc *document.Document) { doc.Lines[0].Spans[0].Marks = document.Boxed })
	if got := report(t, word(sketch), framed); got.ExitClass != api.Clean {
		t.Errorf("got %s", outline(got))
	}
}

func TestMarkingThatOneSideCannotShowNeedsALook(t *testing.T) {
	const legend = "The highlighted option applies.\n"
	got := report(t, painted(word(legend+"{b:fixed} / indexed"), document.Yellow.Ground()), md(legend+"\nfixed / indexed"))
	if len(got.Base.Unverified) != 1 || !strings.Contains(got.Base.Unverified[0].Reason, `on yellow: "fixed"`) {
		t.Errorf("got %+v", got.Base.Unverified)
	}
}

func TestAnEditSaysWhatItsWordsDoNotShow(t *testing.T) {
	bulleted := func(hue document.Hue) *document.Document {
		return with(word("Green is allowed.\n<•>Pets"), func(doc *document.Document) { doc.Lines[1].LabelInk = hue.Ink() })
	}
	patched := func(column int) *document.Document {
		return with(pages("It is open on the shaded days.\nAccess"), func(doc *document.Document) {
			doc.Patches = []document.Patch{{Page: 1, Box: doc.Lines[1].Box, Column: column, Ground: document.Grey.Ground()}}
		})
	}
	for want, pair := range map[string][2]*document.Document{
		"cosmetic: no longer bold, now in red":                                {word("It {b:pays}."), painted(word("It {b:pays}."), document.Red.Ink())},
		"substantive: no longer boxed":                                        {painted(pages("Break: {b:Yes} No"), document.Boxed), pages("Break: Yes No")},
		"substantive: its bullet or number is no longer in green, now in red": {bulleted(document.Green), bulleted(document.Red)},
		"substantive: other empty cells of its row are shaded":                {patched(1), patched(2)},
		"substantive: still in the file, but hidden or covered":               {word("It is not liable."), pages("It is {h:not} liable.")},
	} {
		got := report(t, pair[0], pair[1])
		if len(got.Differences) != 1 || string(got.ExitClass)+": "+got.Differences[0].Edits[0].Note != want {
			t.Errorf("want %s, got %+v", want, got.Differences)
		}
	}
}

func TestAnIDIsAcceptedInCapitals(t *testing.T) {
	base, candidate := word("It pays 5."), word("It pays 6.")
	id := strings.ToUpper(report(t, base, candidate).Differences[0].Edits[0].ID)
	if got := report(t, base, candidate, options{Accept: []string{id}}); got.ExitClass != api.Clean {
		t.Errorf("got %s, %v", got.ExitClass, got.Warnings)
	}
}

func TestFoldedDetailsNeedALook(t *testing.T) {
	for tag, want := range map[string]int{"<details>": 1, "<details open>": 0} {
		if got := report(t, md("It is void."), md(tag+"It is void.</details>")); got.Summary.Unverified != want {
			t.Errorf("%s: %d looks", tag, got.Summary.Unverified)
		}
	}
}

func TestMarkdownLeavesATablesHeadToItsRenderer(t *testing.T) {
	const legend = "Terms in bold are defined.\n"
	base := md(legend + "\n|Item|Fee|\n|-|-|\n|Kiln|5|")
	for table, want := range map[string]api.Class{"{b:Item}|{b:Fee}\nKiln|5": api.Clean, "Item|Fee\n{b:Kiln}|5": api.Substantive} {
		if got := report(t, base, word(legend+table)); got.ExitClass != want {
			t.Errorf("%q: got %s", table, outline(got))
		}
	}
}

func TestAPageMayShowOnlyTheFootOfAFrame(t *testing.T) {
	const sketch = "Break: {b:Yes} No"
	for shown, want := range map[document.Mark]api.Class{document.Ruled: api.Clean, 0: api.Substantive} {
		if got := report(t, painted(word(sketch), document.Boxed), painted(pages(sketch), shown)); got.ExitClass != want {
			t.Errorf("got\n%s", outline(got))
		}
	}
}
