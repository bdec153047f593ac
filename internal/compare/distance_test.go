package compare_test

import "chirograph/internal/document"

// distanceRules are about what takes its meaning from something that is not next to it.
func distanceRules() []rule {
	const charges = "Item\tSeller\tBuyer\nFee\t400\nThese arise only when the goods are sent abroad, and are paid when the ship sails.\nDuty"
	tabbed := func(sketch string) *document.Document {
		doc := word(sketch)
		for i := range doc.Lines {
			doc.Lines[i].TabStops = []document.TabStop{{Position: 128}, {Position: 228}}
		}
		return doc
	}
	const parties = "It is between Ash Limited and Birch Limited.\n"
	headed := func(first, second string) *document.Document {
		return with(word("H1:"+first+"\n"+parties+"H2:"+second+"\nThe party named above pays."), func(doc *document.Document) {
			doc.Lines[3].Section = 1
			for id := range 2 {
				doc.Sections = append(doc.Sections, document.Section{Columns: 1, NewPage: true, Headers: document.Margins{First: id + 1, Even: id + 1, Odd: id + 1}})
			}
		})
	}
	printedUnder := func(first, second string) *document.Document {
		return pages("H1:" + first + "\n" + parties + "===\nH2:" + second + "\nThe party named above pays.")
	}
	signedFirst := with(word("Approved by\nRejected by\nIt ends."), func(doc *document.Document) {
		doc.Blanks = []document.Blank{{Place: document.Place{Line: 1}}}
	})
	return []rule{
		{"a value under heads that a note interrupts", tabbed(charges + "\t90"), pages(charges + "\t90"), tabbed(charges + "\t\t90"), ""},
		{"a value under such heads on a page", pages(charges + "\t90"), tabbed(charges + "\t90"), pages(charges + "\t\t90"), ""},
		{"parties that trade headers", headed("Ash Limited", "Birch Limited"), printedUnder("Ash Limited", "Birch Limited"), headed("Birch Limited", "Ash Limited"), ""},
		{"parties that trade headers on pages", headed("Ash Limited", "Birch Limited"), printedUnder("Ash Limited", "Birch Limited"), printedUnder("Birch Limited", "Ash Limited"), ""},
		{"a drawn line to sign on under another caption", signedFirst, pages("Approved by\n________\nRejected by\nIt ends."), pages("Approved by\nRejected by\n________\nIt ends."), ""},
	}
}
