package compare_test

import (
	"chirograph/api"
	"chirograph/internal/document"
)

// groupingRules are about what words belong with, where their order stays the same.
func groupingRules() []rule {
	const (
		intro  = "These terms apply to every order that is placed under this agreement, whoever places it.\n"
		refund = intro + "Refund: No\nCharge for storage"
		moved  = intro + "Refund:\nNo Charge for storage"
	)
	headed := func(doc func(string) *document.Document, sizes ...float32) *document.Document {
		return with(doc("It is agreed.\n##Excluded\n###Repairs\n###Training"), func(doc *document.Document) {
			for i, size := range sizes {
				doc.Lines[i+1].Size = size
			}
		})
	}
	discount := func(rung int) *document.Document {
		return with(word("Pump|\nValve|10%"), func(doc *document.Document) {
			for i, own := range []int{1, 2, rung} {
				doc.Lines[i].Cell.Row, doc.Lines[i].Rung = 1, own
			}
		})
	}
	indented := func(sketch string, indents ...float32) *document.Document {
		return with(word(sketch), func(doc *document.Document) {
			for i, indent := range indents {
				doc.Lines[i].Indent = indent
			}
		})
	}
	const extras, late = "Extras|\nCover|\nTraining|", "If it pays late\ninterest is due.\nWork may stop."
	boxUnder := func(sketch string, top float32) *document.Document {
		return at(word(sketch), "Chosen", func(l *document.Line) {
			l.Frame = &document.Frame{Box: document.Box{Left: 200, Top: top, Right: 300, Bottom: top + 14}, From: 1}
		})
	}
	const first, second = "Basic plan\nB1:Chosen\nPremium plan", "Basic plan\nPremium plan\nB1:Chosen"
	return []rule{
		{"moved_break: between Word files", word("It pays. It insures.\nIt ends."), word("It pays. It insures. It ends."), word("It pays.\nIt insures. It ends."), api.Cosmetic},
		{"a break that moved on a page", word(refund), pages(refund), pages(moved), ""},
		{"a break that moved between pages", pages(refund), pages(refund), pages(moved), ""},
		{"an answer that joins the next line", word(refund), pages(refund), pages(intro + "Refund: No Charge for storage"), ""},
		{"short lines without a colon", word("Parts\nPump\nCover\nCables"), pages("Parts\nPump\nCover\nCables"), word("Parts\nPump Cover\nCables"), ""},
		{"a line break between entries", word("Goods:\n+Oil\n+Filters"), word("Goods:\nOil\nFilters"), word("Goods:\n+Oil Filters"), ""},
		{"a heading that comes out from its fellows", word("It is.\n##Excluded\n###Repairs\n###Training"), word("It is.\n##Excluded\n####Repairs\n####Training"), word("It is.\n##Excluded\n###Repairs\n##Training"), ""},
		{"a heading's rank on a page", headed(word, 14, 12, 12), headed(pages, 16, 11, 11), headed(pages, 14, 12, 14), ""},
		{"cell_line: a value beside another entry", discount(1), discount(0), discount(2), ""},
		{"a row that joins a group", indented(extras, 0, 20, 0), indented(extras, 0, 30, 0), indented(extras, 0, 20, 20), ""},
		{"a lead-in without a colon", indented(late, 0, 36, 0), indented(late, 0, 18, 0), indented(late, 0, 36, 36), ""},
		{"a list that starts again", word("<1.>oil\n<2.>belts\n<3.>pumps\n<4.>valves"), word("1. oil\n2. belts\n3. pumps\n4. valves"), word("<1.>oil\n<2.>belts\n<1.>pumps\n<2.>valves"), ""},
		{"a box under another paragraph", boxUnder(first, 0), boxUnder(second, -14), boxUnder(second, 0), ""},
	}
}
