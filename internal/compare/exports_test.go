package compare_test

import (
	"strings"
	"testing"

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
	const twoInOne = "Contents\nStart....1\nFees....1\tTerm....2\nEnd....2\n#Start\nNow.\n#Fees\nLow.\n#Term\nLong.\n#End\nLater."
	const listed = "It gives:\n<•>goods\n<•>help"
	emptyItem := func(left float32) *document.Document {
		return with(pages("It gives:\n<•>goods\n•\n<•>help"), func(doc *document.Document) {
			doc.Lines[2].Box.Left += left
			doc.Lines[2].Cell = document.Cell{Table: 1, Row: 1}
		})
	}
	return []rule{
		{"printed_entry: two in one paragraph", word(twoInOne), pages(strings.Replace(twoInOne, "1\tTerm", "1\n+Term", 1)), pages(strings.Replace(twoInOne, "1\tTerm", "1\n+Term is short", 1)), ""},
		{"a hyphen that ends a paragraph", word("Risks-\nThe buyer bears them."), pages("Risks-\nThe buyer bears them."), pages("Risks\nThe buyer bears them."), ""},
		{"a line that ends at a link", word("See also{@a.example:Terms} now."), pages("See also\n+{@a.example:Terms} now."), pages("See al\n+so{@a.example:Terms} now."), ""},
		{"a slash that an export drops", word("See {@a.example//b:terms}"), pages("See {@a.example/b:terms}"), pages("See {@a.example/c/b:terms}"), ""},
		{"an empty item in a list", word(listed), emptyItem(0), emptyItem(200), ""},
		{"a short word that is raised with its sentence", word("It is xn made {^:by} Ash"), pages("It is xn made by Ash"), pages("It is x{^:n} made by Ash"), ""},
		{"an entry whose bookmark is gone", contents(word("Fees\t1\nOld term\t2" + clauses)), contents(pages("Fees\t1\nOld term ......" + lost + clauses)), contents(pages("Fees\t1\nNo term ......" + lost + clauses)), ""},
		{"an error that runs into its entry", contents(word("Fees\t1\nOld term\t2" + clauses)), pages("Fees\t1\nOld term" + lost + clauses), pages("Fees\t1\nOld term\t2\nTerm\t2\n#Fees\nLow. " + lost + "\n#Term\nLong."), ""},
		{"stop_in_leader: after an abbreviation", word("Signed for Ash Ltd. ____ today"), pages("Signed for Ash Ltd......... today"), pages("Signed for Ash Ltd ____ today"), ""},
		{"a hyphen set apart in a cell", word("Work | Fee\nSet-up and test | 500 net"), unruled("Work | Fee\nSet‸-‸up | 500\nand test | net"), unruled("Work | Fee\nSet - up | 500\nand test | 50"), ""},
		{"lines that wrap at a picture", word(wide), pictureFrom(230), pictureFrom(480), ""},
		{"a blank over lines that are far apart", word("It is for:\n" + blank + blank + "\nIt ends."), doubleSpaced(2), doubleSpaced(3), ""},
	}
}

func TestChartsWithNoTextBetweenThemShareTheirRoom(t *testing.T) {
	shown := pages("It pays.\n10 20\n30 40\n50 60\n70 80\nIt ends.")
	for charts, edits := range map[int]bool{1: true, 2: false} {
		base := word("It pays.\nIt ends.")
		for range charts {
			base.Graphics = append(base.Graphics, document.Graphic{Kind: document.Drawing, Place: document.Place{Line: 1}, Size: document.Size{Width: 100, Height: 20}})
		}
		if r := report(t, base, shown); r.Summary.Edits > 0 != edits {
			t.Errorf("with %d, got\n%s", charts, outline(r))
		}
	}
}

func TestABulletBesideADrawingIsNoPartOfIt(t *testing.T) {
	base := with(word("It gives:\n<->goods\n<->help"), func(doc *document.Document) {
		doc.Graphics = []document.Graphic{{Kind: document.Drawing, Place: document.Place{Line: 1}, Size: document.Size{Width: 100, Height: 20}}}
	})
	shown := with(pages("It gives:\n- goods\n- help"), func(doc *document.Document) {
		doc.Graphics = []document.Graphic{{Kind: document.Drawing, Page: 1, Place: document.Place{Line: 1}, Box: document.Box{Left: 40, Top: 80, Right: 60, Bottom: 90}}}
	})
	if r := report(t, base, shown); r.Summary.Edits > 0 {
		t.Error(outline(r))
	}
}
