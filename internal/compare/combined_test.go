package compare_test

import (
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

// combinedRules are about two ordinary features that meet, such as a list and a table.
func combinedRules() []rule {
	markers := func(doc *document.Document, first, second string) *document.Document {
		doc.Lines[0].Citations[0].Marker, doc.Lines[1].Citations[0].Marker = first, second
		return doc
	}
	notes := func(last string) *document.Document {
		return word("Pump{n:1}\nValve{n:2}\n" + last + "\nN1:Includes tax.\nN2:Excludes tax.")
	}
	const fees = "Delivery is 50.\nSupport is 900.\n"
	const cited = "Delivery is 50.{n:1}\nSupport is 900.\nN1:Waived in the first year."
	const options = "It is paid:\n<(a)>monthly\n<(b)>yearly\n"
	const romans = "It is paid:\n<(i)>monthly\n<(ii)>yearly\n"
	square := func(top float32) *document.Document {
		return with(word("It gives:\nwarranty\nIt ends."), func(doc *document.Document) {
			doc.Graphics = []document.Graphic{{
				Kind: document.Drawing, Plain: true, Floats: true, Place: document.Place{Line: 1}, Size: document.Size{Width: 10, Height: 10},
				Frame: &document.Frame{Margin: 72, From: 1}, Band: &document.Band{Top: top, Bottom: top + 10},
			}}
		})
	}
	signing := func(tabs string) *document.Document {
		return with(word("Supplier\tBuyer\n________\nIt ends."), func(doc *document.Document) {
			doc.Lines[1].Text = tabs + doc.Lines[1].Text
			doc.Lines[0].TabStops, doc.Lines[1].TabStops = []document.TabStop{{Position: 250}}, []document.TabStop{{Position: 250}}
		})
	}
	signed := func(across float32) *document.Document {
		return displaced(pages("Supplier\t\t\tBuyer\n________\nIt ends."), 1, across, 0)
	}
	counted := func(name, first, second string) *document.Document {
		return pages("H1:" + name + " {p:" + first + "}\nPump 400\n===\nH2:" + name + " {p:" + second + "}\nPump 450")
	}
	initialled := func(buyer string) *document.Document {
		return pages("It pays.\nF1:Seller ____ Buyer " + buyer + " {p:1}\n===\nIt ends.\nF2:Seller ____ Buyer " + buyer + " {p:2}")
	}
	excepted := func(across float32) *document.Document {
		return displaced(displaced(pages("<•>It covers all but:\n<•>seals\n===\n<•>bearings"), 1, 25, 0), 2, across, 0)
	}
	noted := func(down float32) *document.Document {
		return displaced(displaced(displaced(pages("Set up\nFree\nTraining\nIt ends."), 1, 200, down-14), 2, 0, -14), 3, 0, -14)
	}
	field := with(word("It runs for\nIt ends."), func(doc *document.Document) {
		doc.Lines[0].Text += "\u2002\u2002\u2002\u2002\u2002"
		doc.Blanks = []document.Blank{{Place: document.Place{Offset: len(doc.Lines[0].Text)}}}
	})
	return []rule{
		{"cell_bullet: in a matrix", word("Duty | Seller | Buyer\nInsure | • | \nUnload | | •"), pages("Duty | Seller | Buyer\nInsure | ● | \nUnload | | ●"), pages("Duty | Seller | Buyer\nInsure | – | \nUnload | | ●"), ""},
		{"drawn_box: a square before a line", square(114), pages("It gives:\n☐\twarranty\nIt ends."), pages("It gives:\n☒\twarranty\nIt ends."), ""},
		{"a box where no square floats", square(114), pages("It gives:\n☐\twarranty\nIt ends."), pages("It gives:\nwarranty\n☐\tIt ends."), ""},
		{"a note that becomes a paragraph", word(cited), txt(fees + "\nWaived in the first year."), word(fees + "Waived in the first year."), ""},
		{"a note that is called by its number", markers(notes("See note 2."), "1", "2"), markers(notes("See note 2."), "i", "2"), markers(notes("See note 2."), "2", "3"), ""},
		{"a note's mark that is typed again", markers(notes("Hose*"), "*", "†"), markers(notes("Hose*"), "*", "‡"), markers(notes("Hose*"), "†", "*"), ""},
		{"a star that points to a key", word("Set up\n* Training\n* Charged apart"), word("Set up\nTraining\nCharged apart"), word("Set up\nTraining\n* Charged apart"), ""},
		{"a dash for a bullet before an amount", word("Pump | 400\nRebate | 250"), txt("Pump\t400\nRebate\t250"), with(word("Pump | 400\nRebate | 250"), func(doc *document.Document) { doc.Lines[3].Label = "-" }), ""},
		{"an initial", word("Notices go to:\nA. Marsh\nHull"), pages("Notices go to:\nA. Marsh\nHull"), word("Notices go to:\nI. Marsh\nHull"), ""},
		{"an item that is chosen by its letter", word(options + "Selected: (b)"), pages("It is paid:\n(a) monthly\n(b) yearly\nSelected: (b)"), word(romans + "Selected: (b)"), ""},
		{"a list within a sentence", word(options + "It is (a) due and (b) net."), word(romans + "It is (a) due and (b) net."), word(romans + "It is (a) due and (c) net."), ""},
		{"a line to sign on under one of two heads", signing(""), signed(0), signing("\t"), ""},
		{"the same on a page", signing("\t"), signed(230), signed(0), ""},
		{"a year that counts with the pages", counted("Year", "1", "2"), counted("Year", "1", "2"), counted("Year", "2", "3"), ""},
		{"pages that count from elsewhere", counted("Lease, page", "1", "2"), counted("Lease, page", "2", "3"), counted("Loan, page", "1", "2"), ""},
		{"a cross before a page's number", word("It pays.\nIt ends.\nF1:Seller ____ Buyer ____ {p:1}"), initialled("____"), initialled("__X__"), ""},
		{"an exception that is alone on its page", excepted(25), excepted(26), excepted(0), ""},
		{"a word beside an item", noted(0), noted(1), noted(14), ""},
		{"an empty field at a line's end", field, pages("It runs for\nIt ends."), pages("It runs for 5\nIt ends."), ""},
	}
}

func TestAClauseMayNotMoveFromUnderAHeaderOrATableThatCitesIt(t *testing.T) {
	const first, swapped = "#<1>Price\nIt is low.\n#<2>Term\nIt is long.\n", "#<1>Term\nIt is long.\n#<2>Price\nIt is low.\n"
	for citing, want := range map[string]api.Class{
		"H1:Only clause 2 is binding":             api.Substantive,
		"Clause | Expires\n2 | in June":           api.Substantive,
		"Clause that lapses | 2\nStart | in June": api.Substantive,
		"Pumps | Expires\n2 | in June":            api.Moved,
	} {
		const last = "#<3>Law\nThe law and the courts shall be ours.\n"
		if got := report(t, word(first+last+citing), word(swapped+last+citing)); got.ExitClass != want {
			t.Errorf("%q: got %s\n%s", citing, got.ExitClass, outline(got))
		}
	}
}

func TestASignatureKeepsItsRowAndItsPartOfAFooter(t *testing.T) {
	at := func(sketch string, line int, left, top float32) *document.Document {
		doc := pages(sketch)
		doc.Graphics = []document.Graphic{{
			Digest: "a", Page: 1, Flow: doc.Lines[line].Flow, Place: document.Place{Line: line},
			Box: document.Box{Left: left, Top: top, Right: left + 60, Bottom: top + 10}, Size: document.Size{Width: 60, Height: 10},
		}}
		return doc
	}
	inCell := func(column float32) *document.Document {
		doc := word("It pays.\nF1:Seller | | Buyer | ")
		doc.Graphics = []document.Graphic{{Digest: "a", Flow: doc.Lines[1].Flow, Cell: document.Cell{Table: 1, Columns: document.Extent{Left: column, Right: column + 1}}}}
		return doc
	}
	const rows, footer = "Approved | \nRejected | ", "It pays.\nF1:Seller\t\tBuyer"
	for name, c := range map[string]struct {
		base, candidate *document.Document
		want            api.Class
	}{
		"nudged in its row":      {at(rows, 0, 120, 100), displaced(at(rows, 0, 125, 100), 1, 0, 3), api.Clean},
		"in the next row":        {at(rows, 0, 120, 100), displaced(at(rows, 1, 120, 114), 1, 0, 3), api.Substantive},
		"nudged in a footer":     {at(footer, 1, 120, 760), at(footer, 1, 140, 760), api.Clean},
		"across a footer":        {at(footer, 1, 120, 760), at(footer, 1, 420, 760), api.Substantive},
		"in a footer's own cell": {inCell(1), inCell(1), api.Clean},
		"in its other cell":      {inCell(1), inCell(3), api.Substantive},
	} {
		if got := report(t, c.base, c.candidate); got.ExitClass != c.want {
			t.Errorf("%s: got %s", name, got.ExitClass)
		}
	}
}

// wordlessRules are about a thing that stays between the same two words, and yet goes with others.
func wordlessRules() []rule {
	const answers = "Question | Yes | No\nRenew? | | "
	tick := func(doc *document.Document, place document.Place, change func(*document.Graphic)) *document.Document {
		g := document.Graphic{Digest: "tick", Place: place, Size: document.Size{Width: 10, Height: 10}, Flow: doc.Lines[place.Line].Flow}
		change(&g)
		doc.Graphics = []document.Graphic{g}
		return doc
	}
	inText := func(sketch string, line, offset int) *document.Document {
		return tick(word(sketch), document.Place{Line: line, Offset: offset}, func(*document.Graphic) {})
	}
	printedAt := func(left float32) *document.Document {
		return tick(pages(answers), document.Place{Line: 3, Offset: len("Renew?")}, func(g *document.Graphic) {
			g.Page, g.Box = 1, document.Box{Left: left, Top: 114, Right: left + 10, Bottom: 124}
		})
	}
	linked := func(target string) *document.Document {
		return tick(word("Pay here:"), document.Place{Offset: 9}, func(g *document.Graphic) { g.Link = target })
	}
	tabbed := func(tabs string) *document.Document {
		doc := inText("Question\tYes\tNo\nRenew?", 1, len("Renew?"+tabs))
		doc.Lines[1].Text += tabs
		doc.Lines[0].TabStops, doc.Lines[1].TabStops = []document.TabStop{{Position: 200}, {Position: 240}}, []document.TabStop{{Position: 200}, {Position: 240}}
		return doc
	}
	const options, header = "Renew\nTerminate", "It pays.\nH1:Firm order: Yes No"
	const note = "\nN1:Free of charge."
	const listed = "\t1\nTraining\t1\n#Delivery\nBy road.\n#Training\nOn site."
	return []rule{
		{"a tick at the start of the next line", inText(options, 0, 5), inText("Renew Terminate", 0, 5), inText(options, 1, 0), api.Cosmetic},
		{"a tick one tab further", tabbed("\t"), tabbed("\t"), tabbed("\t\t"), ""},
		{"a tick in the next column of a page", printedAt(102), printedAt(106), printedAt(202), ""},
		{"a tick before the other answer in a header", inText(header, 1, 12), inText(header, 1, 11), inText(header, 1, 16), ""},
		{"a picture's link", linked("https://a.example"), linked("https://a.example"), linked("https://b.example"), ""},
		{"a blank in the other party's cell", word("Seller | Buyer\n____ | "), pages("Seller | Buyer\n____ | "), word("Seller | Buyer\n | ____"), ""},
		{"a blank in the next row", word("Approved | ____\nRejected | "), pages("Approved | ____\nRejected | "), pages("Approved | \nRejected | ____"), ""},
		{"a blank after the other caption of a footer", word("It pays.\nF1:Seller ____\tBuyer"), word("It pays.\nF1:Seller ______\tBuyer"), word("It pays.\nF1:Seller\tBuyer ____"), ""},
		{"a note's marker on the next item", word("Delivery{n:1}\nTraining" + note), pages("Delivery{n:1}\nTraining" + note), word("Delivery\n{n:1}Training" + note), ""},
		{"a note's marker in the next cell", word("Item | Basic | Gold\nRepair | {n:1} | " + note), word("Item | Basic | Gold\nRepair | {n:1} | " + note), word("Item | Basic | Gold\nRepair | | {n:1}" + note), ""},
		{"a star that the wording cites", word("Pump 900*\n* Includes tax"), pages("Pump 900*\n* Includes tax"), word("Pump 900*\nIncludes tax"), ""},
		{"the same star as a bullet", word("Pump 900*\n* Includes tax"), txt("Pump 900*\n* Includes tax"), word("Pump 900*\n• Includes tax"), ""},
		{"a box before a contents entry", word("Contents\n☒ Delivery" + listed), pages("Contents\n☒ Delivery" + listed), word("Contents\n☐ Delivery" + listed), ""},
		{"a minus in a header", word("It pays.\nH1:Adjustment - 5%"), word("It pays.\nH1:Adjustment - 5%"), word("It pays.\nH1:Adjustment -5%"), ""},
		{"a word on the next line of a header", word("It pays.\nH1:Refund: No\nH1:Charge for storage"), word("It pays.\nH1:Refund: No\nH1:Charge for storage"), word("It pays.\nH1:Refund:\nH1:No Charge for storage"), ""},
		{"an exception with its lead's bullet", word("• All parts but:\n– seals\n– motors"), word("• All parts but:\n- seals\n- motors"), word("• All parts but:\n– seals\n• motors"), ""},
		{"an arrow two items further", shaped(word("By:\n<•>hand\n<•>post\n<•>air"), "→••"), shaped(word("By:\n<•>hand\n<•>post\n<•>air"), "➔••"), shaped(word("By:\n<•>hand\n<•>post\n<•>air"), "••→"), ""},
		{"a tilde for a bullet before an amount", word("Price:\nGBP 900"), shaped(word("Price:\n<•>GBP 900"), "•"), shaped(word("Price:\n<•>GBP 900"), "~"), ""},
	}
}
