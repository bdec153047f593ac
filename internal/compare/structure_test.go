package compare_test

import (
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

// at changes the line of a sketch that starts with some words.
func at(doc *document.Document, words string, change func(*document.Line)) *document.Document {
	for i := range doc.Lines {
		if strings.HasPrefix(doc.Lines[i].Text, words) {
			change(&doc.Lines[i])
			return doc
		}
	}
	panic("no line starts with " + words)
}

// shifted moves a line on a page to the right.
func shifted(by float32) func(*document.Line) {
	return func(l *document.Line) {
		l.Box.Left, l.Box.Right = l.Box.Left+by, l.Box.Right+by
		for i := range l.Anchors {
			box := &l.Anchors[i].Box
			box.Left, box.Right = box.Left+by, box.Right+by
		}
	}
}

func structureRules() []rule {
	const bullets = "It covers:\n• parts\n• labour\n• except on Sundays"
	const prices = "Item | Year 1 | Year 2\nSupport | Free | \nHosting | 10 | 20"
	const stages = "## Survey\n\nIt looks.\n\n## Design\n\nIt draws.\n\n## Build\n\nIt builds.\n\n## Test\n\nIt tries."
	const parts = "- Survey\n- Design\n- Build\n- Test\n\n"
	const timetable = "Survey ..... 2\n\nDesign ..... 5\n\nBuild ..... 9\n\n"
	const nested = "It pays:\n<(a)>rent;\n<(b)>for:\n<(i)>parts;\n<(ii)>labour;\n"
	const twoParagraphs = "It pays:\n\n- rent\n- repairs\n\n  These include parts.\n\n"
	signedBy := func(alignment float32) *document.Document {
		doc := at(word("For Ash\tFor Birch\nAnn Lee"), "For", func(l *document.Line) { l.TabStops = []document.TabStop{{Position: 380}} })
		return at(doc, "Ann", func(l *document.Line) { l.Align = alignment })
	}
	const twoLists = "1. Parts\n2. Labour\n   1. By day\n   2. By night\n"
	const unlabelled = "It covers:\nparts;\nlabour;\nbut not on Sundays."
	const twoFree = "Item | Year 1 | Year 2\nSupport | Free | \nHosting | Nil | "
	ruled := with(word(twoFree), func(doc *document.Document) {
		for i := range doc.Lines {
			doc.Lines[i].Cell.Ruled = true
		}
	})
	widen := func(l *document.Line) { l.Cell.Columns.Right, l.Cell.Bounds.Right = 300, 300 }
	conditional := func(indent float32) *document.Document {
		doc := at(word("If it defaults:\ninterest runs.\nThe Owner may enter."), "interest", func(l *document.Line) { l.Indent = 36 })
		return at(doc, "The Owner", func(l *document.Line) { l.Indent = indent })
	}
	tabbedTail := func(spacing float32) *document.Document {
		doc := at(word("It pays:\n<(a)>rent;\n<(b)>tax,\nin each case net."), "in each", func(l *document.Line) { l.Text = "\t" + l.Text })
		doc.TabSpacing = spacing
		return doc
	}
	shaded := func(column float32) *document.Document {
		return with(word(prices), func(doc *document.Document) {
			doc.Shaded = []document.ShadedCell{{Cell: document.Cell{Table: 1, Row: 2, Columns: document.Extent{Left: column, Right: column + 1}, Shading: 0x1cccccc}}}
		})
	}
	// Each appearance is that of a scanned page between the two lines.
	unread := func(appearances ...string) *document.Document {
		return with(pages("It pays.\nIt ends."), func(doc *document.Document) {
			for _, appearance := range appearances {
				doc.Unverified = append(doc.Unverified, document.Unverified{Reason: "a scan", Place: &document.Place{Line: 1}, Appearance: appearance})
			}
		})
	}
	return []rule{
		{"same_unverified: a scanned page", unread("a"), unread("a"), unread("b"), ""},
		{"scanned pages in another order", unread("a", "b"), unread("a", "b"), unread("b", "a"), ""},
		{"a scanned page twice", unread("a"), unread("a"), unread("a", "a"), ""},
		{"a scanned page elsewhere", unread("a"), unread("a"), with(unread("a"), func(doc *document.Document) { doc.Unverified[0].Place.Line = 0 }), ""},
		{"lone_blank: a blank that comes", word("Fee: ______ a month."), pages("Fee: ___ a month."), pages("Fee: a month."), ""},
		{"a line to sign on that goes", md("Signed:\n\nAsh ________\n\nBirch ________"), word("Signed:\nAsh ____\nBirch ____"), word("Signed:\nAsh ____\nBirch"), ""},
		{"item_level: a bullet that is promoted", md("It covers:\n\n- parts\n- labour\n  - except on Sundays"), at(pages(bullets), "• except", shifted(20)), pages(bullets), ""},
		{"a closing paragraph that is indented", md("It pays:\n\n1. rent; and\n2. tax,\n\nin each case net."), word("It pays:\n<1.>rent; and\n<2.>tax,\nin each case net."), md("It pays:\n\n1. rent; and\n2. tax,\n\n   in each case net."), ""},
		{"an item that keeps its place in the count", word(nested + "<(iii)>tax."), pages("It pays:\n(a) rent;\n(b) for:\n(i) parts;\n(ii) labour;\n(iii) tax."), word(nested + "<(c)>tax."), ""},
		{"a paragraph after an indented one", md(twoParagraphs + "None is due."), md(strings.ReplaceAll(twoParagraphs, "- ", "* ") + "None is due."), md(twoParagraphs + "  None is due."), ""},
		{"a name that is set under the other party", signedBy(0), pages("For Ash\t\t\tFor Birch\nAnn Lee"), signedBy(1), ""},
		{"a term that a colon defines", md("Losses: direct ones.\n\nIt pays all Losses."), md("losses: direct ones.\n\nIt pays all Losses."), md("Losses: direct ones.\n\nIt pays all losses."), api.Typographic},
		{"an item that loses its bullet", md("- parts\n- labour\n- up to 500"), word("parts\nlabour\nup to 500"), md("- parts\n- labour\n\nup to 500"), ""},
		{"a number that fits two lists", md(twoLists + "3. Not on Sundays"), word("<1.>Parts\n<2.>Labour\n<(a)>By day\n<(b)>By night\n<3.>Not on Sundays"), md(twoLists + "   3. Not on Sundays"), ""},
		{"a heading that is promoted", word("#Terms\n##Warranty\nIt works.\n###Exclusions\nWear."), word("#Terms\n##Warranty\nIt works.\n####Exclusions\nWear."), word("#Terms\n##Warranty\nIt works.\n##Exclusions\nWear."), ""},
		{"a list that only indents show", word(unlabelled), pages(unlabelled), at(word(unlabelled), "but", func(l *document.Line) { l.Indent = 36 }), ""},
		{"plain_list: two lines that become one", word("Goods:\nOil\nFilters"), pages("Goods:\nOil\nFilters"), word("Goods:\nOil Filters"), ""},
		{"a paragraph that goes under a condition", conditional(0), conditional(1), conditional(36), ""},
		{"paragraph_break: between sentences", word("It pays. It insures."), word("It pays.\nIt insures."), word("It pays.\nIt ensures."), api.Cosmetic},
		{"minus_sign: a dash that joins its number", word("The margin is 2 - 3%."), pages("The margin is 2 -\n+3%."), pages("The margin is 2 -3%."), ""},
		{"unit_in_capitals: milliwatts", word("Supply is 5 mW."), word("{C:Supply} is 5 mW."), word("Supply is 5 {C:mW}."), ""},
		{"the case of a code", md("The code is aB7xQ."), md("The Code is aB7xQ."), md("The code is Ab7Xq."), api.Typographic},
		{"a plus that becomes a minus", word("<+>repairs\n<+>tax"), word("<•>repairs\n<•>tax"), word("<–>repairs\n<+>tax"), ""},
		{"a filled bullet among hollow ones", word("<●>Parking\n<○>Storage"), word("<•>Parking\n<•>Storage"), word("<○>Parking\n<●>Storage"), ""},
		{"a list that starts at 0", md("1. Interest\n2. Capital"), word("<(a)>Interest\n<(b)>Capital"), md("0. Interest\n1. Capital"), ""},
		{"one of two lines to sign on", pages("For Ash\tFor Birch\n______\t______"), pages("For Ash\tFor Birch\n____\t\t________"), pages("For Ash\tFor Birch\n______"), ""},
		// After four strokes, one tab stops short of the second head.
		{"both lines under one party", pages("For Ash\tFor Birch\n______\t______"), pages("For Ash\tFor Birch\n________\t________"), pages("For Ash\tFor Birch\n____\t________"), ""},
		{"words that a page wraps under a head", word("Ash\t\t\tBirch\nsigns\t\t\tsigns here"), pages("Ash\tBirch\nsigns\tsigns\nhere"), pages("Ash\tBirch\nsigns\tsigns\nthere"), ""},
		{"tabs that lead nowhere", pages("It pays:\n(a) rent;\n(b) tax,\nin each case net."), tabbedTail(0.25), tabbedTail(36), ""},
		{"cell_span: a cell that spans", word(prices), pages(prices), at(word(prices), "Free", func(l *document.Line) { l.Cell.Columns.Right++ }), ""},
		{"two cells of a ruled table that span", ruled, pages(twoFree), at(at(pages(twoFree), "Free", widen), "Nil", widen), ""},
		{"cell_shading: of an empty cell", word(prices), shaded(2), word(strings.Replace(prices, "Free | ", " | Free", 1)), api.Cosmetic},
		{"telling_case: a defined term", md(`The "Goods" are kilns. It sells the Goods to the buyer.`), md(`The "Goods" are kilns. It sells the Goods to the Buyer.`), md(`The "Goods" are kilns. It sells the goods to the buyer.`), api.Typographic},
		{"the case of a unit", md("It draws 5 kW and sends 2 mW."), md("It draws 5 KW and sends 2 mW."), md("It draws 5 kW and sends 2 MW."), api.Typographic},
		{"a cross for a bullet", word("<•>Support"), word("<–>Support"), word("<✗>Support"), ""},
		{"an automatic number that does not count", word("Notice:\n<30>days"), pages("Notice:\n30 days"), word("Notice:\n<90>days"), ""},
		{"the clauses of an amendment", md("## 4. Fees\n\nDeleted.\n\n## 12. Law\n\nOurs."), word("#4. Fees\nDeleted.\n#12. Law\nOurs."), md("## 5. Fees\n\nDeleted.\n\n## 12. Law\n\nOurs."), ""},
		{"parts that a sentence leads into", md("Only these bind:\n\n" + parts + stages), md("Only these bind:\n\n" + strings.ReplaceAll(parts, "-", "*") + stages), md("Only these bind:\n\n" + stages), ""},
		{"figures that are not pages", md(timetable + stages), md(strings.ReplaceAll(timetable, ".....", "........") + stages), md(strings.Replace(timetable, "5", "6", 1) + stages), ""},
	}
}

func loneMarginRules() []rule {
	const body = "#Kiln Hire Agreement\nAsh Kilns Ltd hires out a kiln.\n#Fees\nThe fee is due."
	headed := func(name, harmless, telling string) rule {
		return rule{name, word(body), word("H1:" + harmless + "\n" + body), word("H1:" + telling + "\n" + body), ""}
	}
	// Each heading starts a section with the next of the headers.
	sections := func(headers ...document.Margins) *document.Document {
		return with(word("H1:Binding\nH2:Not binding\n#Terms\nThe fee is due.\n#Notes\nThe term is long."), func(doc *document.Document) {
			for i, margins := range headers {
				doc.Sections = append(doc.Sections, document.Section{Columns: 1, NewPage: true, Headers: margins})
				doc.Lines[2+2*i].Section, doc.Lines[3+2*i].Section = i, i
			}
		})
	}
	all := func(id int) document.Margins { return document.Margins{First: id, Even: id, Odd: id} }
	forEvenPages := at(sections(document.Margins{First: 1, Even: 2, Odd: 1}), "Not binding", func(l *document.Line) { l.Flow.Optional = true })
	topped := func(legend string) *document.Document {
		return at(pages("H1:"+legend+"\n"+body), legend, func(l *document.Line) { l.Flow = document.Flow{} })
	}
	printedUnder := func(first, second string) *document.Document {
		return pages("H1:" + first + "\nTerms\nThe fee is due.\n===\nH2:" + second + "\nNotes\nThe term is long.")
	}
	return []rule{
		headed("the title", "KILN HIRE AGREEMENT", "Kiln Sale Agreement"),
		headed("a party and a heading", "Ash Kilns Ltd\tFees", "Ash Kilns Ltd pays Fees"),
		headed("a legend", "Confidential – Execution version", "Confidential – Draft"),
		headed("a file's name", "Kiln Hire v3.docx", "Fees are not due.docx"),
		{"lone_legend: on a single page", word(body), topped("Confidential"), topped("Draft"), ""},
		{"a legend in the place of another header", word("H1:Execution version\n" + body), topped("Execution version"), topped("Confidential"), ""},
		headed("a sign", "–", "✗"),
		headed("a document's number", "QL-2027-0318", "GBP 20,318"),
		{"margin_place: headers that changed places", sections(all(1), all(2)), printedUnder("Binding", "Not binding"), printedUnder("Not binding", "Binding"), ""},
		{"sections that changed headers", sections(all(1), all(2)), sections(all(1), all(2)), sections(all(2), all(1)), ""},
		{"unshown_margin: for even pages", forEvenPages, pages("H1:Binding\nTerms\nThe fee is due.\nNotes\nThe term is long."), printedUnder("Binding", "Binding"), ""},
		{"odd and even pages", forEvenPages, printedUnder("Binding", "Not binding"), printedUnder("Not binding", "Binding"), ""},
	}
}

func TestWhatMayShowAnythingBlocksOnBothSides(t *testing.T) {
	doc := with(pages("It pays."), func(doc *document.Document) {
		doc.Unverified = []document.Unverified{{Reason: "a script", Digest: "a"}}
	})
	if r := report(t, doc, doc); r.ExitClass != api.Substantive || len(r.Base.Unverified) != 1 || len(r.Candidate.Unverified) != 1 {
		t.Error(outline(r))
	}
}

func TestAMoveSaysFromWhereToWhere(t *testing.T) {
	const prices = "Item | Year 1 | Year 2\nSupport | Free | \nHosting | 10 | 20"
	for want, pair := range map[string][2]*document.Document{
		"was under “labour”, now at the margin":                                                 {md("- parts\n- labour\n  - except on Sundays"), md("- parts\n- labour\n- except on Sundays")},
		"was under “Ash”, now under “Birch”":                                                    {word("Task\tAsh\tBirch\nTax\tX"), word("Task\tAsh\tBirch\nTax\t\tX")},
		"was beside “Support” under “Year 1”, now beside “Support” under “Year 2”":              {word(prices), word(strings.Replace(prices, "Free | ", " | Free", 1))},
		"was beside “Support” under “Year 1”, now beside “Support” under “Year 1” and “Year 2”": {word(prices), at(word(prices), "Free", func(l *document.Line) { l.Cell.Columns.Right++ })},
	} {
		if got := report(t, pair[0], pair[1]).Differences[0].Edits[0].Note; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
