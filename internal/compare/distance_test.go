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
	// The picture and its label are both some way down, and the label some way across.
	plan := func(down, across float32) *document.Document {
		doc := displaced(pages("It is let as shown:\nBins"), 1, across, 40+down)
		box := document.Box{Left: 72, Top: 120 + down, Right: 472, Bottom: 260 + down}
		doc.Graphics = []document.Graphic{{Digest: "plan", Page: 1, Box: box, Size: document.Size{Width: 400, Height: 140}, Place: document.Place{Line: 1}}}
		return doc
	}
	noted := func(blanks string) *document.Document {
		return with(pages("Seller | Buyer\n"+blanks+"\nAsh | Birch\nIt ends."), func(doc *document.Document) {
			doc.Blanks = []document.Blank{{Place: document.Place{Line: len(doc.Lines) - 1}, Page: 1, Box: document.Box{Left: 72, Top: 300, Right: 200, Bottom: 312}}}
		})
	}
	witnessed := func(blank string) *document.Document {
		return with(pages("Guarantor: "+blank+"\nWitness"), func(doc *document.Document) {
			displaced(doc, 1, 0, 50)
			doc.Blanks = []document.Blank{{Place: document.Place{Line: 1}, Page: 1, Box: document.Box{Left: 72, Top: 146, Right: 200, Bottom: 158}}}
		})
	}
	afterColumns := func(rows string) *document.Document {
		return with(word("It is in columns.\nIt is not.\nSign here:\n"+rows), func(doc *document.Document) {
			doc.Sections = []document.Section{{Columns: 2}, {Columns: 1}}
			for i := range doc.Lines[1:] {
				doc.Lines[i+1].Section = 1
			}
		})
	}
	const beforeRows = "It is in columns.\nIt is not.\nSign here:\n"
	return []rule{
		{"picture_label: on a plan", plan(0, 40), plan(60, 45), plan(0, 240), ""},
		{"a label that leaves its plan", plan(0, 40), plan(0, 45), displaced(plan(0, 40), 1, 0, 200), ""},
		{"a lost blank above the notes' rule", noted("____ | ____"), word("Seller | Buyer\n____ | ____\nAsh | Birch\nIt ends."), noted("____ | "), ""},
		{"a lost blank above a witness's line", witnessed("____"), word("Guarantor: ____\nWitness"), witnessed(""), ""},
		{"a blank in the next row, after a section in columns", afterColumns("Approved | ____\nRejected | "), pages(beforeRows + "Approved | ____\nRejected | "), pages(beforeRows + "Approved | \nRejected | ____"), ""},
		{"a value under heads that a note interrupts", tabbed(charges + "\t90"), pages(charges + "\t90"), tabbed(charges + "\t\t90"), ""},
		{"a value under such heads on a page", pages(charges + "\t90"), tabbed(charges + "\t90"), pages(charges + "\t\t90"), ""},
		{"parties that trade headers", headed("Ash Limited", "Birch Limited"), printedUnder("Ash Limited", "Birch Limited"), headed("Birch Limited", "Ash Limited"), ""},
		{"parties that trade headers on pages", headed("Ash Limited", "Birch Limited"), printedUnder("Ash Limited", "Birch Limited"), printedUnder("Birch Limited", "Ash Limited"), ""},
		{"a drawn line to sign on under another caption", signedFirst, pages("Approved by\n________\nRejected by\nIt ends."), pages("Approved by\nRejected by\n________\nIt ends."), ""},
	}
}
