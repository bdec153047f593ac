package compare_test

import (
	"strings"

	"chirograph/internal/document"
)

// exportRules are about what a word processor does to a document as it prints it.
func exportRules() []rule {
	contents := func(doc *document.Document) *document.Document {
		return with(doc, func(doc *document.Document) {
			doc.Lines[0].Contents, doc.Lines[1].Contents, doc.Lines[2].Contents = true, true, true
		})
	}
	const clauses = "\nTerm\t2\n#Fees\nLow.\n#Term\nLong."
	const lost = "Error! Bookmark not defined."
	const narrow = "The buyer shall pay for all of the following things, on the day of delivery:\n(a) cash; and\n(b) goods of all kinds, in each\ncase net."
	const wide = "The buyer shall pay for all of the following things, on the day of delivery:\n<(a)>cash; and\n<(b)>goods of all kinds, in each case net."
	pictureFrom := func(left float32) *document.Document {
		return with(pages(narrow), func(doc *document.Document) {
			doc.Graphics = []document.Graphic{{Page: 1, Plain: true, Box: document.Box{Left: left, Top: 115, Right: 590, Bottom: 160}, Place: document.Place{Line: 1}}}
		})
	}
	blank := strings.Repeat("_", 80)
	doubleSpaced := func(lines int) *document.Document {
		return with(pages("It is for:\n"+strings.Repeat(blank+"\n", lines)+"It ends."), func(doc *document.Document) {
			for i := range doc.Lines {
				l := &doc.Lines[i]
				l.Box.Top, l.Box.Bottom = l.Box.Top+10*float32(i), l.Box.Bottom+10*float32(i)
			}
		})
	}
	return []rule{
		{"an entry whose bookmark is gone", contents(word("Fees\t1\nOld term\t2" + clauses)), contents(pages("Fees\t1\nOld term ......" + lost + clauses)), contents(pages("Fees\t1\nNo term ......" + lost + clauses)), ""},
		{"an error that runs into its entry", contents(word("Fees\t1\nOld term\t2" + clauses)), pages("Fees\t1\nOld term" + lost + clauses), pages("Fees\t1\nOld term\t2\nTerm\t2\n#Fees\nLow. " + lost + "\n#Term\nLong."), ""},
		{"stop_in_leader: after an abbreviation", word("Signed for Ash Ltd. ____ today"), pages("Signed for Ash Ltd......... today"), pages("Signed for Ash Ltd ____ today"), ""},
		{"a hyphen set apart in a cell", word("Work | Fee\nSet-up and test | 500 net"), unruled("Work | Fee\nSet‸-‸up | 500\nand test | net"), unruled("Work | Fee\nSet - up | 500\nand test | 50"), ""},
		{"lines that wrap at a picture", word(wide), pictureFrom(230), pictureFrom(480), ""},
		{"a blank over lines that are far apart", word("It is for:\n" + blank + blank + "\nIt ends."), doubleSpaced(2), doubleSpaced(3), ""},
	}
}
