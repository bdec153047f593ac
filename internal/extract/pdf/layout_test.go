package pdf

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestReadingOrder(t *testing.T) {
	left := []string{"The tenant shall pay the rent", "on the first day of a month", "and shall keep the house in", "good repair."}
	right := []string{"The landlord shall insure it", "against fire and flood and", "shall mend the roof and the", "drains."}
	columns, across := strings.Join(slices.Concat(left, right), " | "), ""
	for i := range left {
		across += at(72, 200+12*float64(i), left[i]) + at(320, 200+12*float64(i), right[i])
	}
	check(t, []example{
		{"columns", onePage(paragraph(72, 200, left...), paragraph(320, 200, right...)), columns},
		{"columns drawn straight across", onePage(across), columns},
		{"lines drawn out of turn", onePage(at(72, 224, "three"), at(72, 200, "one"), at(72, 212, "two")), "one | two | three"},
		{"labels drawn last", onePage(paragraph(100, 200, "first", "item", "second"), at(72, 200, "1."), at(72, 224, "2.")), "1.\tfirst | item | 2.\tsecond"},
		{"a watermark", onePage(at(72, 200, "text"), "BT /C 60 Tf 0.7 0.7 -0.7 0.7 150 250 Tm (DRAFT) Tj ET"), "header: DRAFT | text"},
		{"small slanted words are wording", onePage(at(72, 200, "the text"), "BT /C 10 Tf 0.7 0.7 -0.7 0.7 150 250 Tm (void) Tj ET"), "the text | box: void"},
	})
}

func TestWordsOnThePage(t *testing.T) {
	tight := grid([]float64{72, 92, 112}, []float64{100, 120})
	sections := ""
	for i, title := range []string{"Rent", "Term", "Law"} {
		y := 200 + 20*float64(i)
		sections += at(72, y, `\247`) + at(108, y, fmt.Sprint(i+1)) + at(144, y, title)
	}
	dropped := func(initial string) file {
		return onePage(sized(40, 72, 224, initial), paragraph(98, 200, "he tenant", "shall pay", "the rent"))
	}
	retyped := tagged(at(75, 112, "AC-"), at(225, 112, "Yes"))
	retyped.pages[0] += at(93, 112, "2 to 9")
	check(t, []example{
		{"cells with little padding", onePage(tight, at(73.5, 112, "100"), at(92.5, 112, "250")), "[1.1 @72] 100 | [1.1 @92] 250"},
		{"a number that overflows its cell", onePage(tight, at(74, 112, "100250")), "[1.1 @72] 100250"},
		{"words that overflow their cell", onePage(tight, "-3 Tw ", at(78, 112, "10 25")), "[1.1 @72] 10 25"},
		{"a section sign apart from its number", onePage(sections), "§ 1\tRent | § 2\tTerm | § 3\tLaw"},
		{"a drop capital", dropped("T"), "The tenant | shall pay | the rent"},
		{"a drop capital that is a paragraph", dropped("T "), "The tenant | shall pay | the rent"},
		{"a narrow letter struck again later", onePage("50 Tz ", at(72, 200, "I"), at(72, 212, "am"), at(72.1, 200, "I")), "{b I} | am"},
		{"text retyped in a tagged cell", retyped, "[1.1 @75] AC-2 to 9 | [1.1 @225] Yes"},
	})
}

func TestContinues(t *testing.T) {
	full := "The tenant shall pay the rent on the first day of"
	doc := mustRead(t, file{pages: []string{
		paragraph(72, 200, "Rent", full, "each month.", full),
		paragraph(72, 200, "each year."),
	}}.bytes())
	var got []bool
	for _, l := range doc.Lines {
		got = append(got, l.Continues)
	}
	if want := []bool{false, false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func row(y float64, cells ...string) (content string) {
	for i, text := range cells {
		content += paragraph(75+150*float64(i), y, strings.Split(text, "\n")...)
	}
	return content
}

func TestTables(t *testing.T) {
	xs := []float64{72, 222, 372}
	first := grid(xs, []float64{660, 680, 710}) + row(672, "Item", "Terms") + row(692, "Hosting", "The fee is payable upon\nthe first day of every")
	const start = "[1.1 @72] Item | [1.1 @222] Terms | [1.2 @72] Hosting | [1.2 @222] The fee is payable upon | [1.2 @222] the first day of every | "
	next := func(header string) string {
		return grid(xs, []float64{100, 120, 140, 160}) + row(112, "Item", header) + row(132, "", "month.") + row(152, "Audit", "Free")
	}
	check(t, []example{
		{"an empty cell beside a value", onePage(grid(xs, []float64{100, 120, 140}), row(112, "Debit", "Credit"), row(132, "", "500")),
			"[1.1 @72] Debit | [1.1 @222] Credit | [1.2 @222] 500"},
		{"gutters", onePage(row(112, "Item", "Debit", "Credit"), row(132, "Rent", "", "500"), row(152, "Tax", "20", "")),
			"[1.1 @75] Item | [1.1 @225] Debit | [1.1 @375] Credit | [1.2 @75] Rent | [1.2 @375] 500 | [1.3 @75] Tax | [1.3 @225] 20"},
		{"a title between two tables", file{pages: []string{
			at(75, 600, "Seller") + at(330, 600, "For the buyer") + at(75, 620, "Ann") + at(330, 620, "Bob"),
			at(230, 90, "Appendix of credits") + row(112, "Item", "Debit", "Credit") + row(132, "Rent", "", "500"),
		}}, "[1.1 @75] Seller | [1.1 @330] For the buyer | [1.2 @75] Ann | [1.2 @330] Bob | Appendix of credits | " +
			"[2.1 @75] Item | [2.1 @225] Debit | [2.1 @375] Credit | [2.2 @75] Rent | [2.2 @375] 500"},
		{"columns that share no row", onePage(row(112, "Rent", "", "500"), row(132, "Tax", "20"), row(152, "Fee", "30")),
			"[1.1 @75] Rent | [1.1 @375] 500 | [1.2 @75] Tax | [1.2 @225] 20 | [1.3 @75] Fee | [1.3 @225] 30"},
		{"figures to the right of their headings", onePage(row(112, "Item", "Debit", "Credit"), row(132, "Rent")+at(490, 132, "500"), row(152, "Tax")+at(340, 152, "20")),
			"[1.1 @75] Item | [1.1 @225] Debit | [1.1 @375] Credit | [1.2 @75] Rent | [1.2 @375] 500 | [1.3 @75] Tax | [1.3 @225] 20"},
		{"a last row with one value", onePage(row(112, "Seller", "Buyer"), row(132, "Duty"), row(152, "It is agreed.")),
			"[1.1 @75] Seller | [1.1 @225] Buyer | [1.2 @75] Duty | It is agreed."},
		{"level rules alone", onePage(row(112, "Item", "Fee"), row(132, "Audit"), rule(72, 138, 372, 138), row(152, "Hosting", "900"), row(172, "Tax", "20")),
			"[1.1 @75] Item | [1.1 @225] Fee | [1.2 @75] Audit | [1.3 @75] Hosting | [1.3 @225] 900 | [1.4 @75] Tax | [1.4 @225] 20"},
		{"two columns of labels are no table", onePage(row(112, "1", "(a)", "one"), row(132, "2", "(b)", "two"), row(152, "3", "(c)", "three")),
			"1\t(a)\tone | 2\t(b)\ttwo | 3\t(c)\tthree"},
		{"one tab is no table", onePage(row(112, "Seller", "Buyer")), "Seller\tBuyer"},
		{"hanging labels are no table", onePage(row(112, "(a)", "one"), row(132, "(b)", "two"), row(152, "(c)", "three")), "(a)\tone | (b)\ttwo | (c)\tthree"},
		{"labels with a keyword are no table", onePage(row(112, "Artikel 1", "one"), row(132, "Artikel 2", "two"), row(152, "Artikel 3", "three")),
			"Artikel 1\tone | Artikel 2\ttwo | Artikel 3\tthree"},
		{"contents are no table", onePage(row(112, "Rent", "2"), row(132, "Term", "2"), row(152, "Law", "5")), "Rent\t2 | Term\t2 | Law\t5"},
		{"a frame is no table", onePage(grid([]float64{72, 372}, []float64{100, 120}), row(112, "Notice")), "Notice"},
		{"a repeated header and a split row", file{pages: []string{first, next("Terms")}},
			start + "[1.2 @222] month. | [1.3 @72] Audit | [1.3 @222] Free | repeated_table_header: Item | repeated_table_header: Terms"},
		{"a header that differs is kept", file{pages: []string{first, next("Prices")}},
			start + "[1.3 @72] Item | [1.3 @222] Prices | [1.4 @222] month. | [1.5 @72] Audit | [1.5 @222] Free"},
		{"a split row without rules", file{pages: []string{
			row(660, "Terms", "Fee") + row(680, "Audit", "Free") + row(700, "Hosting in the first", "900"),
			row(112, "Terms", "Fee") + row(132, "and second year") + row(152, "Support", "Free"),
		}}, "[1.1 @75] Terms | [1.1 @225] Fee | [1.2 @75] Audit | [1.2 @225] Free | [1.3 @75] Hosting in the first | [1.3 @75] and second year | " +
			"[1.3 @225] 900 | [1.4 @75] Support | [1.4 @225] Free | repeated_table_header: Terms\tFee"},
	})
}

// tagged declares a table of two columns, whose cells are the pieces in turn.
func tagged(pieces ...string) file {
	var content, rows strings.Builder
	for i, piece := range pieces {
		fmt.Fprintf(&content, "/P<</MCID %d>>BDC %s EMC ", i, piece)
		if i%2 == 1 {
			fmt.Fprintf(&rows, "<</S/TR/K[<</S/TD/K %d>><</S/Cell/K %d>>]>>", i-1, i)
		}
	}
	return file{pages: []string{content.String()}, catalog: "/StructTreeRoot<</RoleMap<</Cell/TD>>/K<</S/Table/Pg 100 0 R/K[" + rows.String() + "]>>>>"}
}

func TestTags(t *testing.T) {
	check(t, []example{
		{"cells", tagged(at(75, 112, "Debit"), at(225, 112, "Credit"), "", at(230, 132, "500")), "[1.1 @75] Debit | [1.1 @225] Credit | [1.2 @225] 500"},
		{"a value moved out of its cell", tagged(at(75, 112, "Debit"), at(225, 112, "Credit"), at(75, 132, "20"), "", "", at(80, 152, "500")),
			"[1.1 @75] Debit | [1.1 @225] Credit | [1.2 @75] 20 | [1.3 @80] 500"},
		{"a row that runs on in the page's next column", tagged(at(75, 680, "Item"), at(200, 680, "Fee"), at(75, 700, "Rent in")+at(325, 200, "advance"), at(200, 700, "500"), at(325, 220, "Tax"), at(450, 220, "20")),
			"[1.1 @75] Item | [1.1 @200] Fee | [1.2 @75] Rent in | [1.2 @75] advance | [1.2 @200] 500 | [1.3 @75] Tax | [1.3 @200] 20"},
		{"a value moved among figures", tagged(at(75, 112, "Item"), at(200, 112, "Total fee"), at(215, 132, "5"), "", at(75, 152, "Tax"), at(242, 152, "20")),
			"[1.1 @75] Item | [1.1 @200] Total fee | [1.2 @215] 5 | [1.3 @75] Tax | [1.3 @200] 20"},
		{"a declared header", onePage("/Artifact<</Type/Pagination>>BDC "+at(72, 40, "Lease")+"EMC ", at(72, 200, "text")), "header: Lease | text"},
		{"wording that only claims to be a header", onePage(at(72, 200, "text"), "/Artifact<</Type/Pagination>>BDC "+at(72, 400, "No refunds.")+"EMC "), "text | No refunds."},
	})
	heading := file{pages: []string{"/H2<</MCID 0>>BDC " + at(72, 200, "Rent") + "EMC"}, catalog: "/StructTreeRoot<</K 10 0 R>>", objects: []string{"<</S/H2/Pg 100 0 R/K[0 10 0 R]>>"}}
	if got := mustRead(t, heading.bytes()).Lines[0].Heading; got != 2 {
		t.Errorf("heading level %d, want 2", got)
	}
}

// paged gives each page a word of its own, and what margins returns for it.
func paged(count int, margins func(page int) string) file {
	var f file
	for i := range count {
		f.pages = append(f.pages, at(72, 100, []string{"one", "two", "three", "four"}[i])+margins(i+1))
	}
	return f
}

func TestFurniture(t *testing.T) {
	pick := func(y float64, texts ...string) file {
		return paged(len(texts), func(page int) string { return at(72, y, texts[page-1]) })
	}
	check(t, []example{
		{"a header", pick(40, "Lease v2", "Lease v2"), "header: Lease v2 | one | header: Lease v2 | two"},
		{"odd and even", pick(40, "A", "B", "A", "B"), "header: A | one | header: B | two | header: A | three | header: B | four"},
		{"a header that differs once", pick(40, "Lease", "Void", "Lease"), "header: Lease | one | header: Void | two | header: Lease | three"},
		{"page numbers", pick(770, "Form 2, 1 of 2", "Form 2, 2 of 2"), "one | footer: Form 2, {page 1} of {page 2} | two | footer: Form 2, {page 2} of {page 2}"},
		{"a number worded p.", pick(770, "Lease, p. 1", "Lease, p. 2"), "one | footer: Lease, p. {page 1} | two | footer: Lease, p. {page 2}"},
		{"roman numbers", pick(770, "iv", "v"), "one | footer: {page iv} | two | footer: {page v}"},
		{"one page's number", pick(770, "- 1 -"), "one | footer: - {page 1} -"},
		{"a number of the wording", pick(770, "", "14"), "one | two | 14"},
		{"numbers that do not step", pick(770, "Cap 10", "Cap 30"), "one | Cap 10 | two | Cap 30"},
		{"a line that tops some pages", file{pages: []string{at(72, 100, "Term"), at(72, 100, "Fees"), at(72, 100, "Term"), at(72, 100, "Law")}}, "Term | Fees | Term | Law"},
	})
}

func TestAHeaderOfOneSectionAmongOthers(t *testing.T) {
	headed := paged(4, func(page int) string { return at(72, 35, []string{"Terms", "Terms", "Prices", "Parts"}[page-1]) })
	check(t, []example{{"on two pages of four", headed, "header: Terms | one | header: Terms | two | Prices | three | Parts | four"}})
}

func TestBodyIsNoFurniture(t *testing.T) {
	pages := func(header string, contents ...string) (f file) {
		for _, content := range contents {
			f.pages = append(f.pages, header+content)
		}
		return f
	}
	header, widow, last := at(72, 40, "Lease"), at(72, 80, "promptly."), at(72, 720, "Agreed.")
	declared := func(content string) string { return "/Artifact<</Type/Pagination>>BDC " + content + "EMC " }
	check(t, []example{
		{"a widow under the header", pages(header, at(72, 130, "Title"), widow+at(72, 100, "Fees"), widow+at(72, 120, "Law")),
			"header: Lease | Title | header: Lease | promptly. | Fees | header: Lease | promptly. | Law"},
		{"a widow without a header", pages("", at(72, 80, "No refunds.")+at(72, 100, "Term"), widow+at(72, 100, "Fees"), widow+at(72, 100, "Law")),
			"No refunds. | Term | promptly. | Fees | promptly. | Law"},
		{"a last line", pages("", at(72, 700, "Term")+last, at(72, 700, "Fees")+last, at(72, 300, "Law")), "Term | Agreed. | Fees | Agreed. | Law"},
		{"numbered headings", pages("", at(72, 130, "Title"), at(72, 80, "Annex 1")+at(72, 100, "Fees"), at(72, 80, "Annex 2")+at(72, 100, "Law")),
			"Title | Annex 1 | Fees | Annex 2 | Law"},
		{"a low header on every page", pages(at(72, 80, "Lease"), at(72, 100, "Fees"), at(72, 100, "Law")), "header: Lease | Fees | header: Lease | Law"},
		{"wording declared a header where the body starts", pages(declared(header), at(72, 80, "Fees"), declared(at(72, 80, "Item"))+at(72, 100, "Law")),
			"header: Lease | Fees | header: Lease | Item | Law"},
	})
}

func TestMargins(t *testing.T) {
	const stamp = "DocuSign Envelope ID: 0F1E2D3C-4B5A-6978-8796-A5B4C3D2E1F0"
	numbered := func(lines ...string) file {
		var content strings.Builder
		for i, text := range lines {
			content.WriteString(at(40, 200+12*float64(i), fmt.Sprint(i+1)) + at(72, 200+12*float64(i), text))
		}
		return onePage(content.String())
	}
	wrapped := []string{
		"The tenant shall pay the rent on the first day of every", "month and shall keep the whole house and its garden in",
		"good repair for as long as this lease is in force and", "afterwards.",
	}
	check(t, []example{
		{"a stamp", onePage(at(20, 20, stamp), at(72, 200, "text")), "text | esignature_stamp: " + stamp},
		{"a stamp with more words", onePage(at(20, 20, stamp+" void"), at(72, 200, "text")), stamp + " void | text"},
		{"a stamp in the body", onePage(at(72, 200, stamp)), stamp},
		{"line numbers", numbered(wrapped...), strings.Join(wrapped, " | ") + " | line_numbers: 1 2 3 4"},
		{"clause numbers", numbered("Rent.", "Term.", "Repair.", "Law."), "1\tRent. | 2\tTerm. | 3\tRepair. | 4\tLaw."},
	})
}

func TestNotes(t *testing.T) {
	cited := func(text, marker string) string {
		return shown("(" + text + ") Tj /C 6 Tf 4 Ts (" + marker + ") Tj 0 Ts")
	}
	separator := rule(72, 688, 216, 688)
	check(t, []example{
		{"a footnote", onePage(cited("Rent is due.", "1"), separator, sized(8, 72, 700, "1 In advance.")), "Rent is due.[^1] | note 1: In advance."},
		{"a note that opens with a decimal point", onePage(cited("Rent", "1"), separator, "BT /C 6 Tf 72 100 Td 3 Ts (1) Tj /C 8 Tf 0 Ts (.5% a month.) Tj ET "), "Rent[^1] | note 1: .5% a month."},
		{"two markers", onePage(cited("Rent", "1,2"), separator, sized(8, 72, 700, "1 One."), sized(8, 72, 710, "2 Two.")), "Rent[^1][^2] | note 1: One. | note 2: Two."},
		{"a note in larger type", onePage(cited("Rent", "1,2"), separator, sized(8, 72, 700, "1 One."), at(72, 712, "2 Two.")), "Rent[^1][^2] | note 1: One. | note 2: Two."},
		{"a clause in larger type", onePage(cited("Rent", "1"), separator, sized(8, 72, 700, "1 One."), at(72, 712, "2 Term")), "Rent{up 1} | 1 One. | 2 Term"},
		{"an exponent above a numbered clause", onePage(cited("Of 10", "2"), at(72, 700, "2 Term")), "Of 10{up 2} | 2 Term"},
		{"a note that nothing cites", onePage(cited("Rent", "1"), separator, sized(8, 72, 700, "3 Other.")), "Rent{up 1} | 3 Other."},
		{"an exponent in a note", file{pages: []string{
			cited("Rent", "1") + separator + "BT /C 8 Tf 72 100 Td (1 Per m) Tj /C 5 Tf 3 Ts (2) Tj 0 Ts ET ",
			cited("Tax", "2") + separator + sized(8, 72, 700, "2 Yearly."),
		}}, "Rent[^1] | note 1: Per m{up 2} | Tax[^2] | note 2: Yearly."},
		{"a note above the foot of the next column", onePage(cited("Rent", "1"), separator, sized(8, 72, 700, "1 Payable"), sized(8, 72, 710, "in"), sized(8, 72, 720, "advance."), at(320, 704, "More.")),
			"Rent[^1] | More. | note 1: Payable | note 1: in | note 1: advance."},
		{"a note that runs on", file{pages: []string{
			cited("Rent", "1") + separator + sized(8, 72, 700, "1 Payable in"),
			at(72, 200, "More.") + rule(72, 688, 528, 688) + sized(8, 72, 700, "advance."),
		}}, "Rent[^1] | note 1: Payable in | More. | note 1: advance."},
	})
}
