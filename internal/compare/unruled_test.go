package compare_test

import (
	"strings"

	"chirograph/internal/document"
)

// unruledRules are about tables that show their rows and spans only by where the words stand, or by level rules.
func unruledRules() []rule {
	const years = "Term\t2027\t2028\t2029\nSupport\tFree"
	// The heads are 20 wide and 100 apart, and so is the value.
	free := func(across float32) *document.Document {
		return with(pages(years), func(doc *document.Document) {
			l := &doc.Lines[1]
			l.Anchors[1].Box.Left, l.Anchors[1].Box.Right, l.Box.Right = 200+across, 220+across, 220+across
		})
	}
	const duties = "Supplier | | Buyer\nParts | Labour | Travel"
	spanning := with(word(duties), func(doc *document.Document) {
		for i := range doc.Lines {
			doc.Lines[i].Cell.Width = 100
		}
		doc.Lines[0].Cell.Columns.Right, doc.Lines[0].Cell.Width = 2, 200
	})
	const hours = "Build | Delivered | 50%\nLaunch | Refundable | 30%\nClose | Retained | 20%"
	aligned := func(sinks bool) *document.Document {
		return with(word(hours), func(doc *document.Document) {
			for i := range doc.Lines {
				doc.Lines[i].Rung, doc.Lines[i].Cell.Sinks = 1, sinks
			}
		})
	}
	// spaced has rows 40 apart, and the second one's middle cell lower by so much.
	spaced := func(down float32) *document.Document {
		doc := unruled(hours)
		for i := range doc.Lines {
			displaced(doc, i, 0, float32(i/3)*26)
		}
		return displaced(doc, 4, 0, down)
	}
	ruledAt := func(heights ...float32) *document.Document {
		return with(pages("Item | Fee\nHosting | 1,200\nSupport | \nEscrow | 750"), func(doc *document.Document) {
			for i := range doc.Lines {
				doc.Lines[i].Cell.Bounds = document.Box{}
			}
			for _, y := range heights {
				doc.Dividers = append(doc.Dividers, document.Divider{Page: 1, Y: y, Extent: document.Extent{Right: 200}})
			}
		})
	}
	const grades = "Grade\tRate\nApprentice\t\t\nDriver\t20"
	inCell := func(sketch string) *document.Document {
		return with(word(sketch), func(doc *document.Document) {
			for i := range doc.Lines {
				doc.Lines[i].Cell = document.Cell{Table: 1, Columns: document.Extent{Right: 1}}
			}
		})
	}
	headed := func(second string) *document.Document {
		return pages("H1:Confidential\nIt pays.\n===\nH2:" + second + "\tPage {p:2}\nIt stays.\n===\nH3:Confidential\nIt ends.")
	}
	// The heads stand at the far end of their narrow columns.
	const ticked = "Task | A | B\nRoof | X | \nDoors | X | "
	narrow := with(word(ticked), func(doc *document.Document) {
		for i := range doc.Lines {
			doc.Lines[i].Cell.Width = 100
		}
	})
	crossed := func(by float32) *document.Document {
		return displaced(displaced(displaced(unruled(ticked), 1, 60, 0), 2, 60, 0), 6, by, 0)
	}
	return []rule{
		{"a cross under narrow heads", narrow, crossed(20), crossed(100), ""},
		{"a value that is centred under two heads", free(0), free(20), free(50), ""},
		{"a value that starts under a later head of its span", spanning, displaced(unruled(duties), 0, 30, 0), displaced(unruled(duties), 0, 100, 0), ""},
		{"a cell that starts above its row", aligned(false), spaced(6), spaced(-14), ""},
		{"a cell that is centred in its row", spaced(-14), aligned(true), aligned(false), ""},
		{"the one rule between two rows", ruledAt(98, 112, 126, 140, 154), ruledAt(98, 112, 154), ruledAt(98, 112, 140, 154), ""},
		{"two tabbed entries that become one", word(grades), pages(grades), word(strings.Replace(grades, "\t\t\n", " ", 1)), ""},
		{"two entries of a cell that become one", inCell("Payable by\n+the Buyer\nApprentice\nDriver"), inCell("Payable by the Buyer\nApprentice\nDriver"), inCell("Payable by\n+the Buyer\nApprentice Driver"), ""},
		{"a legend that one page strikes through", headed("Confidential"), pages("H1:Confidential\nIt pays.\n===\nIt stays.\n===\nH3:Confidential\nIt ends."), headed("{~:Confidential}"), ""},
	}
}
