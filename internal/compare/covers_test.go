package compare_test

import (
	"testing"

	"strings"

	"chirograph/internal/document"
)

// coverRules are about covers, sidebars and other designed pages.
func coverRules() []rule {
	const terms = "It pays.\nNo refunds are given."
	faint := func() *document.Document { return at(word(terms), "No", func(l *document.Line) { l.Faint = true }) }
	overPicture := func(top float32) *document.Document {
		return with(pages(terms), func(doc *document.Document) {
			doc.Graphics = []document.Graphic{{Page: 1, Plain: true, Box: document.Box{Top: top, Right: 600, Bottom: 800}}}
		})
	}
	const secondPage = "\n===\nH2:Owner Ash\nIt ends."
	covered := with(word("It pays.\nB1:Owner Ash\nIt ends.\nH1:Owner Ash"), func(doc *document.Document) {
		doc.Lines[2].Section, doc.Sections = 1, []document.Section{{Columns: 1}, {Columns: 1, NewPage: true, Headers: document.Margins{First: 1, Even: 1, Odd: 1}}}
	})
	const strokes = "______________"
	sidebar := at(word("Signed by\n"+strokes+"\nB1:Ash Ltd\nfor the Buyer"), "Ash", func(l *document.Line) {
		l.Frame = &document.Frame{Box: document.Box{Right: 60, Bottom: 40}, Margin: 72, From: document.FromMargin}
	})
	beside := func(line string) *document.Document {
		return displaced(displaced(pages("Signed by\n"+line+"\nfor the Buyer"), 0, 130, 0), 2, 130, 0)
	}
	const headings = "Terms\n#{b:Fees}\nThey are low.\n#{_:Late fees}\nThey are high."
	sized := func(doc *document.Document, second float32) *document.Document {
		for i, size := range []float32{20, 14, 10, second, 10} {
			doc.Lines[i].Size = size
		}
		return doc
	}
	// Its first cell spans two columns of the grid.
	timetable := with(word("Task | May | June\nBuild | | "), func(doc *document.Document) {
		doc.Shaded = []document.ShadedCell{{Cell: document.Cell{Table: 1, Row: 2, Columns: document.Extent{Left: 2, Right: 3}, Shading: 0x10000ff}, Before: 1}}
	})
	shaded := func(column int) *document.Document {
		return with(pages("Task | May | June\nBuild | | "), func(doc *document.Document) {
			left := float32(100 * column)
			doc.Patches = []document.Patch{{Page: 1, Column: column, Ground: document.Blue.Ground(), Box: document.Box{Left: left, Top: 112, Right: left + 100, Bottom: 126}}}
		})
	}
	const twoBlanks = "It pays.\n" + strokes + "\t" + strokes + "\nSeller\tBuyer"
	pastedOver := func(kind document.GraphicKind) *document.Document {
		return with(pages("It pays.\n{h:"+strokes+"}\nSeller"), func(doc *document.Document) {
			doc.Graphics = []document.Graphic{{Kind: kind, Page: 1, Plain: true, Box: doc.Lines[1].Box}}
		})
	}
	ruledPast := func(by float32) *document.Document {
		return with(pages("Name: Ash\nIt pays."), func(doc *document.Document) {
			box := doc.Lines[0].Box
			box.Left, box.Right = box.Right, box.Right+by
			doc.Blanks = []document.Blank{{Page: 1, Box: box}}
		})
	}
	const notes = "\nN1:In May.\nN2:In cash."
	titled := func(title string) *document.Document {
		return displaced(pages("Lease\n"+title+"\nIt pays."), 0, 0, -62)
	}
	return []rule{
		{"an underline that runs past its word", painted(word("Name: {b:Ash}\nIt pays."), document.Underlined), ruledPast(20), ruledPast(90), ""},
		{"between_markers: two notes", word("It pays{n:1}{n:2} all." + notes), word("It pays{n:1},{n:2} all." + notes), word("It pays{n:1}{n:2}, all." + notes), ""},
		{"a title under a header that repeats it", word("Lease\nIt pays.\nH1:Lease"), titled("Lease"), titled("Loan"), ""},
		{"one of two lines to sign on", word(twoBlanks), pages(strings.Replace(twoBlanks, "\t", "", 1)), pages(strings.Replace(twoBlanks, "\t"+strokes, "", 1)), ""},
		{"a line to sign on under a picture", word("It pays.\n" + strokes + "\nSeller"), pastedOver(document.Bitmap), pastedOver(document.Drawing), ""},
		{"a paragraph in white near a drawing", faint(), faint(), word(terms), ""},
		{"a paragraph in white over a picture", faint(), overPicture(0), overPicture(400), ""},
		{"a cover's box that repeats the header", covered, pages("H1:Owner Ash\nIt pays." + secondPage), pages("It pays." + secondPage), ""},
		{"a line to sign on beside a text box", sidebar, beside("Ash Ltd\t" + strokes), beside("Ash Ltd"), ""},
		{"a heading that is lowered, and so smaller", sized(word(headings), 14), sized(pages(headings), 8), sized(pages(strings.Replace(headings, "Late", "No", 1)), 8), ""},
		{"a timetable whose grid has more columns than it shows", timetable, shaded(1), shaded(2), ""},
		{"terms that are posted on a web page", txt("We post new terms on this page."), pages("We post new terms on this page."), pages("We post no terms on this page."), ""},
		{"a character in another region's shape", word("用户付款"), pages("用戶付款"), pages("用尸付款"), "cosmetic"},
	}
}

func TestATextBoxMayNotTradeALineWithTheHeader(t *testing.T) {
	declared := func(first, second string) *document.Document {
		return with(word("B1:"+first+"\nB1:"+second+"\nIt pays.\nH1:Deed of Sale"), func(doc *document.Document) {
			doc.Sections = []document.Section{{Columns: 1, NewPage: true, Headers: document.Margins{First: 1, Even: 1, Odd: 1}}}
		})
	}
	// The page's reader has taken the box for more of the header.
	printed := pages("H1:Deed of Sale\nH1:Ash Works and Yards\nH1:Deed of Sale\nIt pays.")
	if r := report(t, declared("Ash Works and Yards", "Deed of Sale"), printed); r.ExitCode != 0 {
		t.Errorf("in their order: %s", outline(r))
	}
	if r := report(t, declared("Deed of Sale", "Ash Works and Yards"), printed); r.ExitCode != 2 {
		t.Errorf("swapped: %s", outline(r))
	}
}
