package compare_test

import (
	"strings"

	"chirograph/internal/document"
)

// orderRules are about what stands above, under or within what, where the words alone keep their order.
func orderRules() []rule {
	split := func(first, second string) *document.Document {
		return unruled("It tests.\nIdentification and | " + first + "\n===\nclassification | " + second + "\nIt ends.")
	}
	declared := with(word("It tests.\nIdentification and classification | A case of one\n | Severity is high\nIt ends."), func(doc *document.Document) {
		doc.Lines[3].Cell = doc.Lines[2].Cell
	})
	const options = "It chooses:\n[ ] Support\n[ ] Nights\n[ ] Training"
	nested := func(by float32) *document.Document {
		return with(word(options), func(doc *document.Document) { doc.Lines[2].Indent = by })
	}
	pushed := func(tail string) *document.Document {
		return with(word("It pays for:\n+(a) freight; and\n+(b) duty,\n+in each case net."), func(doc *document.Document) {
			for i, space := range []string{"", "\t", "\t", tail} {
				doc.Lines[i].Text = space + doc.Lines[i].Text
			}
		})
	}
	const tailed = "It pays for:\n<(a)>freight; and\n<(b)>duty,\nin each case net."
	const signed = "Seller Ash\n__________\nBuyer Birch\nIt ends."
	const tables = "Supplier | Customer\nAsh | Birch\nIt signs.\nPays the duty |"
	floating := with(word(tables), func(doc *document.Document) { doc.Lines[5].Cell.Floats, doc.Lines[5].Cell.Across = true, 5 })
	const headed = "#Fees\nLow.\n#Term\nLong."
	listed := word("Contents\nFees\t1\nTerm\t1\n" + headed)
	wide := strings.NewReplacer("_", "        ").Replace
	const fee = "The fee is due.\nThe term is long."
	const polish = "#<1.>Czynsz\nPłaci co miesiąc.\n#<2.>Naprawy\nNaprawia sam.\n#<3.>Poręczenie\nDotyczy pkt 2 umowy."
	return []rule{
		{"a legend that is struck", word("H1:Confidential\n" + fee), word(fee), word("H1:{~:Confidential}\n" + fee), ""},
		{"a legend that a page strikes", word("H1:Confidential\n" + fee), pages(fee), pages("{~:Confidential}\n" + fee), ""},
		{"a Polish reference left behind", word(polish), pages(polish), word("#<1.>Naprawy\nNaprawia sam.\n#<2.>Czynsz\nPłaci co miesiąc.\n#<3.>Poręczenie\nDotyczy pkt 2 umowy."), ""},
		{"other_order: two paragraphs of a cell that a page break parts", declared, split("A case of one", "Severity is high"), split("Severity is high", "A case of one"), ""},
		{"an option nested under another", word(options), displaced(pages(options), 2, 1, 0), nested(36), ""},
		{"an option that a page nests", word(options), nested(1), displaced(pages(options), 2, 36, 0), ""},
		{"a tail pushed in after a typed break", pushed(""), pushed(" "), pushed("\t\t"), ""},
		{"a tail a tab beyond its item's words", word(tailed), pages(tailed), displaced(pages(tailed), 3, 45, 0), ""},
		{"a line to sign on that goes to the other party", word(signed), pages(signed), pages("Seller Ash\nBuyer Birch\n__________\nIt ends."), ""},
		{"a floating table dragged across a page", floating, pages(tables), displaced(pages(tables), 5, 250, 0), ""},
		{"a row of hyphens that wraps early", word("Cut here--------------- and sign."), pages("Cut here---\n+------------ and sign."), pages("Cut here---\n+and sign."), ""},
		{"a row of hyphens that wraps late", word("Rate--------------- now 5."), pages("Rate------------\n+--- now 5."), pages("Rate------------\n+- now 5."), ""},
		{"a contents entry with a leader of three dots", listed, pages("Contents\nFees..\t.1\nTerm\t1\n" + headed), pages("Contents\nCosts..\t.1\nTerm\t1\n" + headed), ""},
		{"a line that is justified after a tab", word("Shows\tthe work to all men"), pages(wide("Shows the_work_to_all\n+men")), pages(wide("Shows the_work to all\n+men")), ""},
		{"a cross among options that are evenly spaced", word("Plan:\tBasic X\tPlus\tFull\tMost"), pages(wide("Plan:_Basic X_Plus_Full_Most")), pages(wide("Plan:_Basic_X Plus_Full_Most")), ""},
		{"a legend that is struck beside another", word("H1:{~:Draft} Confidential\n" + fee), word("H1:{~:Draft}\n" + fee), word("H1:{~:Draft Confidential}\n" + fee), ""},
		{"a cross that a short tab parts from its answer", word("Insured: Yes X\tNo"), pages("Insured: Yes X\tNo"), pages("Insured: Yes        X No"), ""},
	}
}
