package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"chirograph/api"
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
	const items = "It gives:\n<•>goods\n<•>help"
	pushedBy := func(right float32) *document.Document {
		return with(displaced(pages(items), 2, 36, 0), func(doc *document.Document) {
			doc.Graphics = []document.Graphic{{Page: 1, Plain: true, Box: document.Box{Left: 10, Top: 127, Right: right, Bottom: 170}, Place: document.Place{Line: 2}}}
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
	emptyItem := with(word("It gives:\n<•>goods\n<•>help"), func(doc *document.Document) { doc.EmptyItems = []document.Place{{Line: 2}} })
	bulletedCell := func(rest string) *document.Document {
		return with(unruled("Set up | 500\n"+rest+"\nEnd | 1"), func(doc *document.Document) { doc.Lines[0].Label = "•" })
	}
	const heads = "Language rules  Reference | Criteria Reference\nJSON | 3"
	wrappedHeads := func(last string) *document.Document {
		return with(unruled("Language | Criteria\nrules | "+last+"\nReference | \nJSON | 3"), func(doc *document.Document) {
			l := doc.Lines
			l[1], l[2], l[3], l[4] = l[2], l[4], l[1], l[3]
			for i, column := range []float32{0, 0, 0, 100, 100} {
				l[i].Cell = document.Cell{Table: 1, Row: 1, Columns: document.Extent{Left: column, Right: column + 100}}
			}
		})
	}
	const blackHead = "Term | \nFee | 5\nTax | 1\nFree | "
	shaded := with(word(blackHead), func(doc *document.Document) { doc.Lines[0].Cell.Shading = 1 << 24 })
	unruledAt := func(line int) *document.Document {
		return with(pages(blackHead), func(doc *document.Document) { doc.Lines[line].Cell.Bounds.Right = 200 })
	}
	const headings = "\n#Fees\nLow.\n#Term\nLong.\n#End\nNow."
	const updated = "Contents\n1\tFees .... 1\n1.1\tTerm .... 1\n"
	const long = "send(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v);"
	spacedIn := func(last string) *document.Document {
		return with(word("It runs:\nstart;\n"+last), func(doc *document.Document) {
			doc.Lines[1].Text, doc.Lines[2].Text = "    start;", "    "+last
		})
	}
	stretched := func(last string) *document.Document {
		return with(pages("It runs:\nstart;\n"+last), func(doc *document.Document) {
			doc.Lines[1].Box.Left, doc.Lines[2].Box.Left = 86, 120
		})
	}
	brokenCell := with(word("It has more | • goods\n+ | • help\nEnd | 1"), func(doc *document.Document) { doc.Lines[2].Cell = doc.Lines[1].Cell })
	bulletsInCell := func(last string) *document.Document {
		return with(unruled("It has | goods\nmore | "+last+"\nEnd | 1"), func(doc *document.Document) {
			doc.Lines[1].Label, doc.Lines[3].Label = "•", "•"
		})
	}
	return []rule{
		{"spaces that justifying stretches", spacedIn(long), stretched(long), stretched(long + " stop;"), ""},
		{"spaces before a line too short to be justified", spacedIn("stop;"), displaced(displaced(pages("It runs:\nstart;\nstop;"), 1, 12, 0), 2, 12, 0), stretched("stop;"), ""},
		{"an item that a picture pushes in", word(items), pushedBy(100), pushedBy(20), ""},
		{"a doubled slash that an export makes single", linkedTo(word, "https://a.example/b//c"), linkedTo(pages, "https://a.example/b/c"), linkedTo(word, "https://a.example/b/c"), ""},
		{"a scheme's slash that an export drops", linkedTo(word, "https://a.example/b"), linkedTo(pages, "https:/a.example/b"), linkedTo(pages, "https:/b.example/b"), ""},
		{"an entry whose number two others spell", with(contents(word("Contents\n2\tFees\t1\n2.1\tTerm\t1\n1.1.1\tEnd\t1"+headings)), func(doc *document.Document) { doc.Lines[3].Contents = true }), pages(updated + "End .... 1" + headings), pages(updated + "No End .... 1" + headings), ""},
		{"a black cell with no rule beside it", shaded, unruledAt(0), unruledAt(5), ""},
		{"a word that ends two cells", word(heads), wrappedHeads("Reference"), wrappedHeads("Exclusion"), ""},
		{"a title that wraps", word("{b:Release Notes}\nIt pays.\n{b:Term}\nIt ends."), pages("{b:Release}\n{b:Notes}\nIt pays.\n{b:Term}\nIt ends."), pages("{b:Release}\n{b:Notes}\nIt pays.\n{b:Notes}\nIt ends."), ""},
		{"typed bullets in cells", word("\uF0B7 Set up and test | 500 net\nEnd | 1"), bulletedCell("and test | net"), bulletedCell("net | and test"), ""},
		{"printed_entry: two in one paragraph", word(twoInOne), pages(strings.Replace(twoInOne, "1\tTerm", "1\n+Term", 1)), pages(strings.Replace(twoInOne, "1\tTerm", "1\n+Term is short", 1)), ""},
		{"a hyphen that ends a paragraph", word("Risks-\nThe buyer bears them."), pages("Risks-\nThe buyer bears them."), pages("Risks\nThe buyer bears them."), ""},
		{"a line that ends at a link", word("See also{@a.example:Terms} now."), pages("See also\n+{@a.example:Terms} now."), pages("See al\n+so{@a.example:Terms} now."), ""},
		{"a slash that an export drops", word("See {@a.example//b:terms}"), pages("See {@a.example/b:terms}"), pages("See {@a.example/c/b:terms}"), ""},
		{"an empty item in a list", emptyItem, pages("It gives:\n<•>goods\no\n<•>help"), pages("It gives:\no\n<•>goods\n<•>help"), ""},
		{"a short word that is raised with its sentence", word("It is an made {^:by} Ash"), pages("It is an made by Ash"), pages("It is a{^:n} made by Ash"), ""},
		{"an entry whose bookmark is gone", contents(word("Fees\t1\nOld term\t2" + clauses)), contents(pages("Fees\t1\nOld term ......" + lost + clauses)), contents(pages("Fees\t1\nNo term ......" + lost + clauses)), ""},
		{"a leader of underscores before an error", contents(word("Fees\t1\nOld term\t" + lost + " 2" + clauses)), contents(pages("Fees\t1\nOld term ______ " + lost + " 2" + clauses)), contents(pages("Fees\t1\nOld term\t" + lost + " 2" + clauses + " ______")), ""},
		{"an error that runs into its entry", contents(word("Fees\t1\nOld term\t2" + clauses)), pages("Fees\t1\nOld term" + lost + clauses), pages("Fees\t1\nOld term\t2\nTerm\t2\n#Fees\nLow. " + lost + "\n#Term\nLong."), ""},
		{"stop_in_leader: after an abbreviation", word("Signed for Ash Ltd. ____ today"), pages("Signed for Ash Ltd......... today"), pages("Signed for Ash Ltd ____ today"), ""},
		{"a hyphen set apart in a cell", word("Work | Fee\nSet-up and test | 500 net"), unruled("Work | Fee\nSet‸-‸up | 500\nand test | net"), unruled("Work | Fee\nSet - up | 500\nand test | 50"), ""},
		{"lines that wrap at a picture", word(wide), pictureFrom(230), pictureFrom(480), ""},
		{"a date that is all of an item", word("It meets:\n<•>22.03.2018\n<•>29.03.2018"), pages("It meets:\n●\t22.03.2018\n●\t29.03.2018"), pages("It meets:\n●\t22.03.2018\n●\t29.04.2018"), ""},
		{"a box for a bullet before a number", shaped(word("It keeps:\n<•>1.1.1 goods\n<•>1.1.2 help"), "◻◻"), pages("It keeps:\n◻\t1.1.1 goods\n◻\t1.1.2 help"), pages("It keeps:\n◻\t1.1.1 goods\n◼\t1.1.2 help"), ""},
		{"a bullet after a line break in a cell", brokenCell, bulletsInCell("help"), bulletsInCell("no help"), ""},
		{"a leader of one dot", contents(word("Fees\t1\nOld term\t2" + clauses + "\n#Old term\nGone.")), pages("Contents\nFees\t1\nOld term. .2" + clauses + "\n#Old term\nGone."), pages("Contents\nFees\t1\nNo term. .2" + clauses + "\n#Old term\nGone."), ""},
		{"the default port", linkedTo(word, "https://a.example:443"), linkedTo(pages, "https://a.example/"), linkedTo(pages, "https://a.example:80/"), ""},
		{"a host in Punycode", linkedTo(word, "https://bücher.example/b"), linkedTo(pages, "https://xn--bcher-kva.example/b"), linkedTo(pages, "https://bucher.example/b"), ""},
		{"a note's marker after a space", word("It pays {n:1}or ends.\nN1:Net."), pages("It pays {^:1}or ends.\n1 Net."), pages("It pays{^:1}or ends.\n1 Net."), ""},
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

func TestAHiddenFooterMayBeOnEveryPage(t *testing.T) {
	for last, edits := range map[string]int{"Ref 7": 0, "It waives": 1} {
		if r := report(t, word("It pays.\nIt ends.\nF1:{h:Ref 7}"), pages("It pays.\nF1:{h:Ref 7}\n===\nIt ends.\nF2:{h:"+last+"}")); r.Summary.Edits != edits {
			t.Errorf("%s: got\n%s", last, outline(r))
		}
	}
}

func TestOnlyACellOrBoxMayClipItsWords(t *testing.T) {
	for shown, edits := range map[string]int{"Test | Repor{x:t}\nIt is not due.": 0, "Test | Repor{h:t}\nIt is not due.": 1, "Test | Report\nIt is {x:not} due.": 1} {
		if r := report(t, word("Test | Report\nIt is not due."), pages(shown)); r.Summary.Edits != edits || r.Summary.Unverified != 1-edits {
			t.Errorf("%q: got %+v and\n%s", shown, r.Candidate.Unverified, outline(r))
		}
	}
}

func TestLabelsOfAChartOrDiagramNeedOnlyALook(t *testing.T) {
	const around = "It pays.\nIt ends."
	floating := func(worded bool) *document.Document {
		return with(word(around), func(doc *document.Document) {
			doc.Graphics = []document.Graphic{{Kind: document.Drawing, Floats: true, Worded: worded, Place: document.Place{Line: 1}}}
		})
	}
	labelled := with(word(around+"\nB1:Server"), func(doc *document.Document) { doc.Lines[2].Drawn = true })
	pictured := func(sketch string) *document.Document {
		return with(pages(sketch), func(doc *document.Document) {
			doc.Graphics = []document.Graphic{{Page: 1, Box: document.Box{Top: 600, Right: 90, Bottom: 700}}}
		})
	}
	for name, c := range map[string]struct {
		base, shown *document.Document
		edited      bool
	}{
		"a chart's axis":                  {floating(true), pages(around + "\n0 50 100"), false},
		"a sentence beside a chart":       {floating(true), pages(around + "\nIt waives 100."), true},
		"figures beside a shape":          {floating(false), pages(around + "\n0 50 100"), true},
		"a label that is a picture":       {labelled, pictured(around), false},
		"a label that says another thing": {labelled, pictured(around + "\nServer room"), true},
	} {
		if r := report(t, c.base, c.shown); r.Summary.Edits > 0 != c.edited || r.ExitClass != api.Substantive {
			t.Errorf("%s: got %s\n%s", name, r.ExitClass, outline(r))
		}
	}
}

func linkedTo(read func(string) *document.Document, target string) *document.Document {
	return with(read("See {@a:terms}"), func(doc *document.Document) { doc.Lines[0].Spans[0].Link = target })
}

func TestAGlyphWithoutANameMayBeALigature(t *testing.T) {
	for declared, edits := range map[string]int{"It is no meeting": 0, "It is no meeming": 1, "It is no meetings": 1} {
		if r := report(t, word(declared), pages("It is no mee\uFFFDng")); r.Summary.Edits != edits || r.ExitClass != api.Substantive {
			t.Errorf("%s: got %s\n%s", declared, r.ExitClass, outline(r))
		}
	}
}

func TestACoverMayHideTheOtherSidesFooter(t *testing.T) {
	declared := word("F1:Depot lease\nIt pays.\nIt ends.")
	for hidden, edits := range map[string]int{"Depot lease": 0, "No refunds": 1} {
		if r := report(t, declared, pages("It pays.\nF1:{h:"+hidden+"}\n===\nIt ends.\nF2:Depot lease")); r.Summary.Edits != edits {
			t.Errorf("%q: %s", hidden, outline(r))
		}
	}
}

// Each language of the contract is one cell, and their one row runs over all the pages.
func TestTwoLanguagesSideBySideForManyPages(t *testing.T) {
	const count = 8
	english := func(n int) string { return fmt.Sprintf("Term%d binds a%d b%d", n, n, n) }
	german := func(n int) string { return fmt.Sprintf("Satz%d gilt c%d d%d", n, n, n) }
	var cells [2][]string
	var rows []string
	for n := range count {
		cells[0], cells[1], rows = append(cells[0], english(n)+" | "), append(cells[1], " | "+german(n)), append(rows, english(n)+" | "+german(n))
	}
	declared := with(word(strings.Join(slices.Concat(cells[0], cells[1]), "\n")), func(doc *document.Document) {
		for i := range doc.Lines {
			doc.Lines[i].Cell.Row = 0
		}
	})
	shown := strings.Join(rows, "\n===\n")
	for sketch, want := range map[string]api.Class{shown: api.Clean, strings.NewReplacer(german(5), german(6), german(6), german(5)).Replace(shown): api.Substantive} {
		if r := report(t, declared, pages(sketch)); r.ExitClass != want {
			t.Errorf("got %s, want %s: %s", r.ExitClass, want, outline(r))
		}
	}
}

func TestABlankStaysOnItsLineWhereverTheReaderPutIt(t *testing.T) {
	const between = "\nIt is signed below.\n"
	for name, c := range map[string]struct {
		declared, shown *document.Document
		want            api.Class
	}{
		"after its caption":  {word("Name: ________" + between), displaced(pages("Name:"+between+"________"), 2, 160, -28), api.Clean},
		"after another line": {word("Name: ________" + between), displaced(pages("Name:"+between+"________"), 2, 160, -14), api.Substantive},
		"before its caption": {word("________ Date" + strings.Repeat(between, 20)), displaced(displaced(pages("Date"+strings.Repeat(between, 20)+"________"), 0, 60, 0), 21, 0, -294), api.Clean},
	} {
		if r := report(t, c.declared, c.shown); r.ExitClass != c.want {
			t.Errorf("%s: got %s: %s", name, r.ExitClass, outline(r))
		}
	}
}

// printRules are about how contracts that were laid out by hand come out on a page.
func printRules() []rule {
	const header = "H1:Insert the Name Insert Day\nIt pays.\n===\nH2:Insert the Name Insert Day\nIt ends."
	const signers = "Ash\t____,\tBirch\nCedar\t\t\t"
	underlined := func(sketch string) *document.Document {
		return with(painted(pages(sketch), document.Ruled), func(doc *document.Document) {
			doc.Blanks = []document.Blank{{Place: document.Place{Offset: 6}, Page: 1, Box: document.Box{Left: 104, Top: 98, Right: 200, Bottom: 112}}}
		})
	}
	return []rule{
		{"a word that an indent pushes over the line's end", word("Address: Leeds"), displaced(pages("A\n+ddress: Leeds"), 0, 200, 0), pages("A\n+ddress: Leeds"), ""},
		{"an amount that an indent pushes over the line's end", word("2500 litres"), displaced(pages("2500\n+litres"), 0, 200, 0), displaced(pages("2\n+500 litres"), 0, 200, 0), ""},
		{"a header whose parts start alike", word("H1:Insert the Name  Insert Day\nIt pays.\nIt ends."), pages(header), pages(strings.ReplaceAll(header, "Day", "Fee")), ""},
		{"a file's number with its version", word("It pays."), pages("It pays.\nF1:53133074_6"), pages("It pays.\nF1:5313_6"), ""},
		{"a comma after a blank", word(signers + ","), pages(strings.Replace(signers, "\t\t\t", "\t", 1) + ","), pages(signers + "X"), ""},
		{"an underline that justifying stretches", word("Return goods now"), underlined("{b:Return}\t{b:goods} now"), word("Return ____ goods now"), ""},
	}
}

func TestANumberInWhiteIsNoHiddenWording(t *testing.T) {
	for sketch, edits := range map[string]int{"{h:10}\tFees": 0, "Fees {h:10}": 1, "{h:No}\tFees": 1} {
		if r := report(t, word("Fees"), pages(sketch)); r.Summary.Edits != edits {
			t.Errorf("%q: %s", sketch, outline(r))
		}
	}
}

func TestEvenPagesMayCountInAPlaceOfTheirOwn(t *testing.T) {
	for second, edits := range map[string]bool{"12": false, "40": true} {
		shown := pages("It pays.\n===\nIt ends.\n10\n===\nIt binds.\n===\nIt stays.\n" + second)
		if r := report(t, word("It pays.\nIt ends.\nIt binds.\nIt stays.\nF1:{p:8}"), shown); r.Summary.Edits > 0 != edits {
			t.Errorf("%s: got\n%s", second, outline(r))
		}
	}
}

func TestAPageNumberCannotStandInForALostAmount(t *testing.T) {
	for _, lead := range []string{"Fee | 5\nTax | ", "It costs:\n", "Vans:\n1\nCars:\n", "Vans:\n3\nBikes:\n1\nCars:\n"} {
		shown := func(amount string) *document.Document {
			return pages("It pays.\nF1:{p:1}\n===\n" + lead + amount + "\nF2:{p:2}\n===\nIt ends.\nF3:{p:3}")
		}
		for _, base := range []*document.Document{word("It pays.\n" + lead + "2\nIt ends."), shown("2")} {
			if kept, lost := report(t, base, shown("2")), report(t, base, shown("")); kept.ExitClass != api.Clean || lost.ExitClass != api.Substantive {
				t.Errorf("%q: got %s and %s", lead, kept.ExitClass, lost.ExitClass)
			}
		}
	}
}

func TestADrawingAmongWordsMayBePrintedAsText(t *testing.T) {
	base := with(word("It pays:\nThe rate is per year.\nIt ends."), func(doc *document.Document) {
		doc.Graphics = []document.Graphic{{Kind: document.Drawing, Place: document.Place{Line: 1, Offset: len("The rate is")}, Size: document.Size{Width: 20, Height: 12}}}
	})
	for shown, edits := range map[string]int{"Q+Z": 0, "never to be charged by anyone": 1} {
		if r := report(t, base, pages("It pays:\nThe rate is\t"+shown+"\n+per year.\nIt ends.")); r.Summary.Edits != edits || r.ExitClass != api.Substantive {
			t.Errorf("%s: got %s\n%s", shown, r.ExitClass, outline(r))
		}
	}
}

func TestDashesMayStandBesideACellThatGoesOnOverThePage(t *testing.T) {
	base := with(word("Set up | 5\nLate | \nfees | --\nEnd | 1"), func(doc *document.Document) { doc.Lines[2].Cell.Row = doc.Lines[3].Cell.Row })
	for last, want := range map[string]api.Class{"--": api.Clean, "--5": api.Substantive} {
		if r := report(t, base, pages("Set up | 5\nLate | "+last+"\n===\nfees | \nEnd | 1")); r.ExitClass != want {
			t.Errorf("%s: got %s\n%s", last, r.ExitClass, outline(r))
		}
	}
}

func TestPageNumbersMayBeTypedInTheBody(t *testing.T) {
	shown := pages("It pays.\nF1:{p:1}\n===\nIt binds.\nF2:{p:2}\n===\nIt ends.\nF3:{p:3}")
	if r := report(t, word("It pays.\n1\nIt binds.\n2\nIt ends.\n3"), shown); r.ExitClass != api.Clean {
		t.Error(outline(r))
	}
}

func TestAnUnnamedGlyphMayBeTheShorterOfTwoLigatures(t *testing.T) {
	for shown, want := range map[string][2]int{"e\ufffdicient": {0, 1}, "e\ufffdcient": {0, 1}, "e\ufffdient": {1, 0}} {
		r := report(t, word("It is efficient."), pages("It is "+shown+"."))
		if got := [2]int{r.Summary.Edits, r.Summary.Unverified}; got != want {
			t.Errorf("%s: got %v edits and things to look at, want %v", shown, got, want)
		}
	}
}
