package docx

import (
	"testing"

	"chirograph/internal/document"
)

func TestHowWordsArePainted(t *testing.T) {
	const slight = document.Slight | document.Small
	for _, c := range []struct {
		properties, text string
		want             document.Mark
	}{
		{val("sz", 12), "not", 0},
		{val("sz", 6), "not", slight},
		{val("sz", 9), "not", document.Small},
		{val("sz", 9), ".", slight},
		{"<cs/>" + val("szCs", 6), "not", slight},
		{val("szCs", 6), "not", 0},
		{val("w", 12), "not", slight},
		{val("w", 80), "not", 0},
		{val("spacing", -100), "not", slight},
		{val("spacing", -20), "not", 0},
		{val("fitText", 60), "not liable", slight},
		{val("fitText", 1000), "not liable", 0},
		{val("color", "C00000"), "not", document.Red.Ink()},
		{val("color", "A6A6A6"), "not", document.Grey.Ink()},
		{val("color", "222222"), "not", 0},
		{val("highlight", "green"), "not", document.Green.Ground()},
		{val("bdr", "single"), "not", document.Boxed},
		{"<rtl/>", "1 - 2", document.RightToLeft},
	} {
		doc, err := Read(t.Context(), pack(t, files(p("", r(c.properties, c.text)), nil)))
		if err != nil {
			t.Fatal(err)
		}
		var got document.Mark
		for _, span := range doc.Lines[0].Spans {
			got |= span.Marks
		}
		if got != c.want || len(doc.Unverified) > 0 {
			t.Errorf("%s on %q: got %b and %v, want %b", c.properties, c.text, got, doc.Unverified, c.want)
		}
	}
}

func TestParagraphsTakeTheDefaultDirection(t *testing.T) {
	doc := read(t, plain("a")+p(val("bidi", "0"), r("", "b")), parts{"styles": "<docDefaults><pPrDefault><pPr><bidi/></pPr></pPrDefault></docDefaults>"})
	if !doc.Lines[0].RightToLeft || doc.Lines[1].RightToLeft {
		t.Errorf("got %+v", doc.Lines)
	}
}

func TestDirectionOfParagraphsAndTables(t *testing.T) {
	table := "<tbl><tblPr><bidiVisual/></tblPr><tr><tc>" + plain("a") + "</tc><tc>" + p("<bidi/>", r("", "b")) + "</tc></tr></tbl>"
	doc, err := Read(t.Context(), pack(t, files(table, nil)))
	if err != nil {
		t.Fatal(err)
	}
	if a, b := doc.Lines[0], doc.Lines[1]; !a.Cell.RightToLeft || a.RightToLeft || !b.RightToLeft {
		t.Errorf("got %+v", doc.Lines)
	}
}
