package compare_test

import (
	"strings"

	"chirograph/internal/document"
)

// reflowRules are about one document on two sizes of paper.
func reflowRules() []rule {
	const wide = "This line is long enough to show how wide the text of the page is, and a little more."
	far := strings.TrimSpace(strings.Repeat("a b c ", 9))
	sentences := func(first, second string) *document.Document {
		return pages(wide + " " + wide + "\nIt pays." + first + "So " + far + "." + second + "It ends.")
	}
	unstopped := func(first, second string) *document.Document {
		return pages(wide + " " + wide + "\nIt pays." + first + "So " + far + second + "It ends.")
	}
	const typed = "the refund of any deposit is now no\ncharge is made to keep all my goods"
	// Its lines are stretched to one width, under a wider title.
	justified := func(sketch string) *document.Document {
		return with(pages(wide+"\n"+sketch), func(doc *document.Document) {
			for i := 1; i < len(doc.Lines); i++ {
				doc.Lines[i].Box.Right = 260
			}
		})
	}
	const prose = "It is one of the tasks for firms\nand their staff to test the plant\nthat they run in each of the towns"
	headedAfterFirst := func(sketch string) *document.Document { return pages(sketch + "\n===\nH3:No refunds\nIt ends.") }
	// A band of colour stands beside a line.
	banded := func(line int, height float32) *document.Document {
		return with(pages("Design\nBuild"), func(doc *document.Document) {
			top := doc.Lines[line].Box.Top
			doc.Patches = []document.Patch{{Page: 1, Ground: document.Blue.Ground(), Box: document.Box{Left: 300, Top: top, Right: 400, Bottom: top + height}}}
		})
	}
	// The price stands beside the first or the second line of its row's other cell, which may go on over the page.
	priced := func(sketch string, beside int) *document.Document {
		return with(pages(sketch), func(doc *document.Document) {
			for i := range doc.Lines {
				left := float32(i/2) * 200
				doc.Lines[i].Cell = document.Cell{Table: 1, Row: 1, Columns: document.Extent{Left: left, Right: left + 200}}
			}
			doc.Lines[2].Page, doc.Lines[2].Anchors[0].Page = doc.Lines[beside].Page, int32(doc.Lines[beside].Page)
			displaced(doc, 2, 200, doc.Lines[beside].Box.Top-doc.Lines[2].Box.Top)
		})
	}
	return []rule{
		{"a word that goes to the next short line", pages(wide + "\nRefund is none\ncharge for storage"), pages(wide + "\nRefund is none charge for storage"), pages(wide + "\nRefund is\nnone charge for storage"), ""},
		{"a justified column", justified(prose), justified(strings.NewReplacer("firms\nand ", "firms and\n", "plant\nthat ", "plant that\n").Replace(prose)), justified(strings.Replace(prose, "test", "rest", 1)), ""},
		{"a first page's term under the next one's header", headedAfterFirst("It pays.\nIt stays.\n===\nH2:No refunds\nIt goes."), pages("It pays.\nIt stays.\n===\nH2:No refunds\nIt goes.\nIt ends."), pages("It pays.\n===\nH2:No refunds\nIt stays.\n===\nH3:No refunds\nIt goes.\nIt ends."), ""},
		{"long words without a stop that change their line", unstopped("\n", " "), unstopped(" ", " "), unstopped(" ", "\n"), ""},
		{"typewritten lines of one length", pages(wide + "\n" + typed), pages(wide + "\n" + strings.Replace(typed, "\n", " ", 1)), pages(wide + "\n" + strings.Replace(typed, " no\n", "\nno ", 1)), ""},
		{"a row that a page's end cuts alike", priced("Pump and\n===\nvalve\n900", 1), priced("Pump and\n===\nvalve\n900", 1), priced("Pump and\n===\nvalve\n900", 0), ""},
		{"a panel down the side of a page", banded(0, 300), banded(1, 300), pages("Design\nBuilt"), ""},
		{"a bar beside another line", banded(0, 10), banded(0, 11), banded(1, 10), ""},
		{"a long sentence that changes its paragraph", sentences("\n", " "), sentences(" ", " "), sentences(" ", "\n"), ""},
		{"a row that a page's end cuts", priced("Pump and\nvalve\n900", 1), priced("Pump and\n===\nvalve\n900", 0), priced("Pump and\nvalve\n900", 0), ""},
	}
}
