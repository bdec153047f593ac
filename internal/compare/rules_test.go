package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

func spellingRules() []rule {
	cosmetic, typographic := api.Cosmetic, api.Typographic
	return []rule{
		{"line_break: hyphenation", word("They shall cooperate today."), pages("They shall co-\n+operate today."), pages("They shall co-operate today."), ""},
		{"a real hyphen at a line's end", word("They shall re-sign today."), pages("They shall re-\n+sign today."), pages("They shall re\n+sign today."), ""},
		{"hyphenation across pages", word("H1:Draft deed\nIt is unreasonable."), pages("H1:Draft deed\nIt is unreas-\n===\nH2:Draft deed\n+onable."), pages("H1:Draft deed\nIt is reas-\n===\nH2:Draft deed\n+onable."), ""},
		{"two hyphens at a line's end", word("It goes from A --> B."), pages("It goes from A -\n+-> B."), pages("It goes from A -\n+-< B."), ""},
		{"a hanging hyphen", word("Both pre- and post-sale."), pages("Both pre-\n+and post-sale."), pages("Both pre\n+and post-sale."), ""},
		{"digits are never joined", word("Pay 10-20 days."), pages("Pay 10-\n+20 days."), word("Pay 1020 days."), ""},
		{"wording: a line break between words", word("It is not able to."), pages("It is not\n+able to."), pages("It is notable to."), ""},
		{"a wrapped address", word("See https://a.example/terms/latest now."), pages("See https://a.example/terms/lat\n+est now."), pages("See https://a.example/terms/lat est now."), ""},
		{"a wrapped code", word("Pay 0x0F25c1DC2a9922304f2eac71DCa9B07E310e8E5a, not able."), pages("Pay 0x0F25c1DC2a9922304f2eac71DCa9B07E31\n+0e8E5a, not able."), pages("Pay 0x0F25c1DC2a9922304f2eac71DCa9B07E31\n+0e8E5a, no\n+t able."), ""},
		{"typesetting: ligatures", word("The final offer."), pages("The ﬁnal oﬀer."), pages("The ﬂnal oﬀer."), ""},
		{"invisible characters", word("Pay 12 now."), word("Pay\u200b 1\u00ad2 now."), word("Pay \u202e12\u202c now."), ""},
		{"capitals: capitals as a format", word("{C:Straße} rules"), pages("STRASSE rules"), pages("STRESSE rules"), ""},
		{"raised_figures: raised figures", word("Up to 10{^:2} units."), txt("Up to 10² units."), txt("Up to 102 units."), ""},
		{"raised letters", word("By the 1{^:st}, 2{^:n} units."), pages("By the 1st, 2{^:n} units."), pages("By the 1st, 2n units."), ""},
		{"lowered figures", word("Of CO{_:2}, 10{_:2} tonnes."), txt("Of CO2, 10₂ tonnes."), txt("Of CO2, 102 tonnes."), ""},
		{"blank_line: blanks", word("Name: ________ Date: ......"), pages("Name: ___ Date: ____"), pages("Name: __Ada__ Date: ____"), ""},
		{"other_blank: the other party's blank", word("For Ash\tFor Birch\nAnn Lee\t______"), pages("For Ash For Birch\nAnn Lee ____"), pages("For Ash For Birch\n____ Ann Lee"), ""},
		{"a blank in a cell", word("For Ash\tFor Birch\nAnn Lee\t______"), pages("For Ash | For Birch\nAnn Lee | ____"), pages("For Ash | For Birch\n____ | Ann Lee"), ""},
		{"blanks that wrap in their cells", word("By: ____ | By: ____"), unruled("By: | By:\n+____ | ____"), word("By: ____ | ____ By:"), ""},
		{"a stop after a blank", txt("Dated ________. Signed"), word("Dated ＿＿＿. Signed"), word("Dated ____ Signed"), ""},
		{"a row of stars", md("It pays.\n\nIt ends."), word("It pays.\n* * *\nIt ends."), word("It pays. ***\nIt ends."), ""},
		{"a heading's markup", md("## 1. Term\n\nLong."), md("**1. Term**\n\nLong."), md("**1. ~~Term~~**\n\nLong."), ""},
		{"a wrapped blank", word("Under art. ……….. of the Act, at .5"), pages("Under art.\n+………\n+.. of the Act, at .5"), pages("Under art. ……….. of the Act, at ....\n+5"), ""},
		{"struck_text: struck text", word("It shall pay."), word("It shall {~:not} pay."), word("It {~:shall} pay."), ""},
		{"hidden_text: a hidden word is not there", word("It shall {h:not }pay."), pages("It shall {h:not} pay."), word("It shall not pay."), ""},
		{"Korean wraps in mid-word", word("계약을 해지한다."), pages("계약을 해지\n+한다."), pages("계약을 해지 한다."), ""},
		{"scripts without spaces", word("乙方不得要求增加价款1280元。"), pages("乙方不得要求\n+增加价款 1280 元。"), pages("乙方不得要求\n+增加价款 12 80 元。"), ""},
		{"white_space: spacing", md("Rate of 1 1/2 %."), md("Rate  of\u00a01 1/2%."), md("Rate of 11/2 %."), cosmetic},
		{"spacing in a number", md("Sizes 1, 000, or more."), md("Sizes 1, 000 , or more."), md("Sizes 1,000, or more."), cosmetic},
		{"wrapping", txt("One two\nthree."), txt("One\ntwo three."), txt("One twothree."), cosmetic},
		{"emphasis: emphasis", md("It *shall* pay."), md("It shall **pay**."), md("It ~~shall~~ pay."), cosmetic},
		{"signs: quotes and dashes", md(`The 5" pipe -- "Fee"...`), md("The 5” pipe – “Fee”…"), md(`The 5' pipe -- "Fee"...`), cosmetic},
		{"a minus", md("At -5 degrees."), md("At −5 degrees."), md("At 5 degrees."), cosmetic},
		{"composition", md("Caf\u00e9 Ltd"), md("Cafe\u0301 Ltd"), md("Cafe Ltd"), cosmetic},
		{"letter_case: case", md("Die Maße"), md("DIE MASSE"), md("Die Masse"), typographic},
		{"number_format: thousands", md("Pay $1,000 now."), md("Pay $1000.00 now."), md("Pay $1.000 now."), typographic},
		{"thousands with a thin space", md("Pay 1000 now."), md("Pay 1\u202f000 now."), md("Pay 1 000 now."), typographic},
		{"zero decimals", md("Pay 5 EUR."), md("Pay 5.00 EUR."), md("Pay 5.000 EUR."), typographic},
		{"dotted numbers", md("Use 1.5 and 2.0."), md("Use 1.5 and 2."), md("Use 1.0.5 and 2.0."), typographic},
		{"decimal commas", md("Zins 2,50 auf 1000 Euro."), md("Zins 2,50 auf 1.000,00 Euro."), md("Zins 2,50 auf 1,000 Euro."), typographic},
		{"a comma among two conjunctions", md("Ash and Oak or Fir pay, and then Yew"), md("Ash and Oak or Fir pay and then Yew"), md("Ash and Oak, or Fir pay, and then Yew"), typographic},
		{"serial commas", md("Ash, Birch, and Cedar"), md("Ash, Birch and Cedar"), md("Ash Birch, and Cedar"), typographic},
	}
}

const twoItems = "<1.>The fee is due.\n<(a)>in cash; and\n<(b)>on time.\n<2.>The term is long."

func labelRules() []rule {
	const listed, rest = "Contents\n1.\tFees\t1\n2.\tTerm\t1\n3.\tLaw\t2\n", "Low.\n#<2.>Term\nLong.\n#<3.>Law\nOurs."
	field := func(sketch string) *document.Document {
		return with(word(sketch), func(doc *document.Document) {
			for i := range 4 {
				doc.Lines[i].Contents = true
			}
		})
	}
	bulletUnder := func(sameCell bool) *document.Document {
		return with(pages("Goods | • cash\n | •"), func(doc *document.Document) {
			if l := doc.Lines; sameCell {
				l[0].Cell.Bounds.Bottom, l[1].Cell.Bounds.Bottom = l[2].Cell.Bounds.Bottom, l[2].Cell.Bounds.Bottom
				l[2].Cell = l[1].Cell
			}
		})
	}
	const lead = "The buyer shall pay for all of the following things, on the day of delivery:\n"
	const wrapsEarly = lead + "(a) cash; and\n(b) goods of all kinds, in each\ncase net."
	narrowed := with(word(lead+"<(a)>cash; and\n<(b)>goods of all kinds, in each case net."), func(doc *document.Document) { doc.Lines[2].FarIndent = 190 })
	return []rule{
		{"typed against automatic", word(twoItems), txt("1. The fee is due.\n\n(a) in cash; and\n\n(b) on time.\n\n2. The term is long."), txt("1. The fee is due.\n\n(a) in cash; and\n\n2. on time.\n\n3. The term is long."), ""},
		{"changed_label: label style", word(twoItems), pages("1) The fee is due.\ni. in cash; and\nii. on time.\n2) The term is long."), pages("1) The fee is due.\ni. in cash; and on time.\n2) The term is long."), ""},
		{"a list that lost its numbers", word("Items:\n<(a)>cash;\n<(b)>goods."), txt("Items:\n\na) cash;\nb) goods."), txt("Items:\n\n- cash;\n- goods."), ""},
		{"a sentence under the next number", word("<1.1>It pays.\nIt insures.\n<1.2>It leaves."), md("1.1 It pays.\n\nIt insures.\n\n1.2 It leaves."), md("1.1 It pays.\n\n1.2 It insures.\n\nIt leaves."), ""},
		{"a bare number", md("## 1 Term\n\nLong.\n\n## 2 Notice\n\nShort."), md("## 1. Term\n\nLong.\n\n## 2. Notice\n\nShort."), md("## 1 Term\n\nLong.\n\n## 30 Notice\n\nShort."), ""},
		{"a date is no label", word("Due on:\n30. June 2027 at noon."), pages("Due on:\n30. June 2027 at noon."), pages("Due on:\n15. June 2027 at noon."), ""},
		{"a loss in brackets", word("Fee | (100)"), pages("Fee | (100)"), pages("Fee | 100"), ""},
		{"a lone number in brackets", word("Call:\n(212) 555 0100"), pages("Call:\n(212) 555 0100"), word("Call:\n(646) 555 0100"), ""},
		{"the first of a month", word("Start:\n1. Januar 2026\n2. Mai 2026"), pages("Start:\n1. Januar 2026\n2. Mai 2026"), word("Start:\n1. Januar 2026\n1. Mai 2026"), ""},
		{"an initial", word("By:\nA. Smith"), pages("By:\nA. Smith"), word("By:\nB. Smith"), ""},
		{"a list that is not counted from one", word("See:\nArticle 5 GDPR\nArticle 6 GDPR"), pages("See:\nArticle 5 GDPR\nArticle 6 GDPR"), word("See:\nArticle 6 GDPR\nArticle 7 GDPR"), ""},
		{"a last number that leaves the count", md("## 1 Fees\n\nLow.\n\n## 2 Term\n\nLong.\n\n## 3 Law\n\nOurs."), word("#<1>Fees\nLow.\n#<2>Term\nLong.\n#<3>Law\nOurs."), word("#<1>Fees\nLow.\n#<2>Term\nLong.\n#<1>Law\nOurs."), ""},
		{"an item that becomes 0", word("<1.>It pays.\n<2.>It stays.\n<3.>It ends."), word("<a.>It pays.\n<b.>It stays.\n<c.>It ends."), word("<1.>It pays.\n<2.>It stays.\n<0.>It ends."), ""},
		{"a number that leaves its parent's", word("#<1>Fees\nLow.\n#<2>Term\n<2.1>It stays."), word("#<1>Fees\nLow.\n#<2>Term\n2.1 It stays."), word("#<1>Fees\nLow.\n#<2>Term\n<1.1>It stays."), ""},
		{"a heading that is only a label", word("Article 1\n<1.1>It pays.\nArticle 2\n<2.1>It ends."), pages("Article 1\n1.1 It pays.\nArticle 2\n2.1 It ends."), word("Article 1\n<1.1>It pays.\n<2.1>It ends."), ""},
		{"a first heading that only the contents keep", field(listed + "#<1.>Fees\n" + rest), word("#<1.>Fees\n" + rest), field(listed + rest), ""},
		{"a tick stored as a letter", word("It gives:\n<✓>goods\n<✓>help"), pages("It gives:\nü\tgoods\nü\thelp"), pages("It gives:\no\tgoods\no\thelp"), ""},
		{"a gap in the count", md("1) It pays.\n\n2) It stays.\n\n3) It goes.\n\n4) It ends."), word("1) It pays.\n2) It stays.\n4) It goes.\n5) It ends."), word("1) It pays.\n2) It stays.\n30) It goes.\n31) It ends."), ""},
		{"a cell that names a schedule", word("Fees | Schedule 1\nTerm | Schedule 2"), pages("Fees | Schedule 1\nTerm | Schedule 2"), word("Fees | Schedule 1\nTerm | Schedule 1"), ""},
		{"a sign is no bullet", md("Rate:\n\n- 2% a year"), word("Rate:\n<•>2% a year"), md("Rate:\n\n+ 2% a year"), ""},
		{"a tick", word("<✓>Support"), pages("✓ Support"), word("<✗>Support"), ""},
		{"a box", word("☒ Renew"), pages("<☒>Renew"), pages("<☐>Renew"), ""},
		{"list_tail: words after a list", word("<(a)>cash; and\n<(b)>goods,\nin each case net."), pages("(a) cash; and\n(b) goods,\nin each case net."), pages("(a) cash; and\n(b) goods, in each case net."), ""},
		{"a label against its title", word("#<ARTICLE I>Supply\nIt is due.\n#<ARTICLE II>Term\nIt is long."), pages("ARTICLE I Supply\nIt is due.\nARTICLE IITerm\nIt is long."), pages("ARTICLE I Supply\nIt is due.\nARTICLE IIITerm\nIt is long."), ""},
		{"years in a column", word("1. | Ten pounds\n2. | Two pounds"), pages("1. | Ten pounds\n2. | Two pounds"), word("2. | Ten pounds\n3. | Two pounds"), ""},
		{"a count that starts again", md("(a) cash;\n\n(b) goods."), md("(i) cash;\n\n(ii) goods."), md("(a) cash;\n\n(a) goods."), ""},
		{"a wrapped number", word("It ends under clause 1. Then it is void."), pages("It ends under clause\n1. Then it is void."), pages("It ends under clause\n2. Then it is void."), ""},
		{"a label in mid-line", word("It shall: (a) pay; (b) leave."), pages("It shall:\n(a) pay;\n(b) leave."), pages("It shall:\n(a) pay;\n(c) leave."), ""},
		{"a keyword", md("## Schedule 1 Fees\n\nNone."), word("#<SCHEDULE 1>Fees\nNone."), md("## Annex 1 Fees\n\nNone."), ""},
		{"a reference that opens a paragraph", md("Section 1 shall not apply."), word("Section 1 shall not apply."), md("Section 2 shall not apply."), ""},
		{"label_words: words in an automatic label", word("<Condition 1:>pay the fee."), pages("Condition 1: pay the fee."), word("<Never 1:>pay the fee."), ""},
		{"bullets that trade places", word("▪ Renew\n▫ End"), word("• Renew\n• End"), word("▫ Renew\n▪ End"), ""},
		{"a ring that is dotted", pages("○ Renew\n○ End"), word("○ Renew\n○ End"), pages("◉ Renew\n○ End"), ""},
		{"a choice is no bullet", word("● Renew\n○ End"), pages("● Renew\n○ End"), pages("○ Renew\n● End"), ""},
		{"label: a bullet's glyph", word("<•>software is free"), pages("o software is free"), pages("no software is free"), ""},
		{"a dash is no bullet", word("The change is\n20 degrees."), word("The change is\n<•>20 degrees."), pages("The change is\n- 20 degrees."), ""},
		{"echoed_label: an echoed label", word("<i.>It pays.\n<ii.>It leaves."), pages("i. It pays.\nii. ii. It leaves."), pages("i. It pays.\nii. iv. It leaves."), ""},
		{"an empty item in a cell", word("Goods | • cash"), bulletUnder(true), bulletUnder(false), ""},
		{"a right indent", narrowed, pages(wrapsEarly), pages(strings.Replace(wrapsEarly, "in each\n", "\nin each ", 1)), ""},
		{"an empty item", word("#<1.>Grant\n<1.1>It pays."), txt("1. Grant\n1.1\n1.1 It pays."), txt("1. Grant\n1.5\n1.1 It pays."), ""},
	}
}

func referenceRules() []rule {
	contract := func(first, second, references string) *document.Document {
		return md("## 1. Scope\n\n" + references + "\n\n## 2. " + first + "\n\n## 3. " + second)
	}
	lettered := func(first, second, cited string) *document.Document {
		return word("It may:\n<" + first + ">reject the goods; or\n<" + second + ">keep them.\nCosts under item " + cited + " are refunded.")
	}
	const limit, audit = "Cap\n\nLiability is capped.", "Audit\n\nAudits are yearly."
	swapped := func(name, was, follows, wrong string) rule {
		return rule{name, contract(limit, audit, was), contract(audit, limit, follows), contract(audit, limit, wrong), api.Moved}
	}
	return []rule{
		swapped("stale_reference: left behind", "Subject to Section 2.", "Subject to Section 3.", "Subject to Section 2."),
		{"a list that loses its letters", lettered("(a)", "(b)", "(b)"), lettered("a)", "b)", "(b)"), lettered("(i)", "(ii)", "(b)"), ""},
		swapped("followed_reference: sent elsewhere", "Subject to clause 2.", "Subject to clause 3.", "Subject to clause 1."),
		swapped("a list", "See Sections 1, 2 and 3.", "See Sections 1, 3 and 2.", "See Sections 1, 3 or 2."),
		swapped("another document", "Under section 2 of the Act.", "Under section 2 of the Act.", "Under section 3 of the Act."),
		swapped("a statute before it", "Under the Act 2006, section 2.", "Under the Act 2006, section 2.", "Under the Act 2006, section 3."),
		swapped("a code after it", "Nach § 2 Abs. 1 BGB.", "Nach § 2 Abs. 1 BGB.", "Nach § 3 Abs. 1 BGB."),
		swapped("in capitals", "UNDER SECTION 2 THE BUYER PAYS.", "UNDER SECTION 3 THE BUYER PAYS.", "UNDER SECTION 2 THE BUYER PAYS."),
		swapped("with titles", "Clauses 1 (Scope) and 2 (Cap).", "Clauses 1 (Scope) and 3 (Cap).", "Clauses 1 (Scope) and 2 (Cap)."),
		swapped("abbreviated", "See cl. 2 or 1.", "See cl. 3 or 1.", "See cl. 2 or 1."),
		swapped("with an ampersand", "See clauses 1 & 2.", "See clauses 1 & 3.", "See clauses 1 & 2."),
		swapped("of the conditions", "See clause 2 of the Conditions.", "See clause 3 of the Conditions.", "See clause 2 of the Conditions."),
		swapped("an amount after it", "Under Section 2, 3 days.", "Under Section 3, 3 days.", "Under Section 3, 2 days."),
	}
}

// Each case inserts "Zero." and has a reference that must be reported only if it was left as it was.
func TestReferencesFindTheirTargets(t *testing.T) {
	const contract = "## Background\n\n%s\n\n## 1. Scope\n\n%s\n\n1.1 It may:\n\n%s\n\n1.2 %s\n\n## 2. End\n\nNow.\n\n## Schedule 1\n\n%s\n\n%s"
	lists := [][2]string{
		{"(A) Ash sells.\n\n(B) Birch buys.", "(A) Zero.\n\n(B) Ash sells.\n\n(C) Birch buys."},
		{"(a) pay;\n\n(b) leave.", "(a) Zero.\n\n(b) pay;\n\n(c) leave."},
		{"1. Goods are kept.\n\n2. Goods are sent.", "1. Zero.\n\n2. Goods are kept.\n\n3. Goods are sent."},
	}
	const recitals, items, schedule = 0, 1, 2
	for _, c := range []struct {
		list       int
		inSchedule bool
		was, is    string
	}{
		{recitals, false, "Recital (B)", "Recital (C)"},
		{items, false, "paragraph (b) above", "paragraph (c) above"},
		{items, false, "(b) above", "(c) above"},
		{items, true, "limb (b) of clause 1.1", "limb (c) of clause 1.1"},
		{items, true, "clause 1.1(b)", "clause 1.1(c)"},
		{schedule, false, "paragraph 2 of Schedule 1", "paragraph 3 of Schedule 1"},
		{schedule, false, "Schedule 1, paragraph 2", "Schedule 1, paragraph 3"},
		{schedule, true, "paragraph 2", "paragraph 3"},
		{schedule, true, "clause 2", "clause 2"},
	} {
		write := func(changed int, reference string) *document.Document {
			var texts [3]string
			for i, list := range lists {
				if texts[i] = list[0]; i == changed {
					texts[i] = list[1]
				}
			}
			inBody, inSchedule := "Under "+reference+".", "None."
			if c.inSchedule {
				inBody, inSchedule = inSchedule, inBody
			}
			return md(fmt.Sprintf(contract, texts[0], "Agreed.", texts[1], inBody, texts[2], inSchedule))
		}
		for _, text := range []string{c.was, c.is} {
			got := outline(report(t, write(-1, c.was), write(c.list, text)))
			if strings.Contains(got, "reference") != (text != c.is) {
				t.Errorf("%q became %q:\n%s", c.was, text, got)
			}
		}
	}
}

func TestARangeMustKeepItsClauses(t *testing.T) {
	r := report(t, clauses(term+" See clauses 1 to 3.", fees, law), clauses(term+" See clauses 1 to 2.", law, fees))
	if r.ExitClass != api.Substantive {
		t.Error(outline(r))
	}
}

func TestAClauseCannotSlipIntoASchedule(t *testing.T) {
	const first, schedule, last = "## 1. Term\n\nLong.\n\n", "## Schedule 1\n\nPrices are fixed.\n\n", "## 2. Law\n\nOurs.\n\n"
	if r := report(t, md(first+last+schedule), md(first+schedule+last)); r.ExitClass != api.Substantive {
		t.Error(outline(r))
	}
}

func marginRules() []rule {
	const body = "The fee is due.\n===\nThe term is long."
	page := strings.Repeat("It pays in full. ", 20)
	numbered := func(first, second string) *document.Document {
		return txt(page + "\n\n" + first + "\n\nThe term is long. " + page + "\n\n" + second)
	}
	running := func(first, second string) *document.Document {
		return pages("H1:" + first + "\n" + strings.Replace(body, "===", "===\nH2:"+second, 1))
	}
	return []rule{
		{"repeated_margin: repeats", word("H1:Not binding\n" + body), running("Not binding", "Not binding"), running("Not binding", "binding"), ""},
		{"page numbers", word("H1:Draft 7\tPage {p:1} of {p:9}\n" + body), running("Draft 7\t{p:1}", "Draft 7\t{p:2}"), running("Draft 8\t{p:1}", "Draft 8\t{p:2}"), ""},
		{"a year is no count of pages", word("F1:Ref {p:1} / 2025\n" + body), word("F1:Ref {p:7} / 2025\n" + body), word("F1:Ref {p:1} / 2026\n" + body), ""},
		{"page_count: the count of pages in the body", word("It has {p:1} pages and 2 parts."), pages("It has 9 pages and 2 parts."), pages("It has 1 pages and 9 parts."), ""},
		{"a footer's words in a clause", pages("It pays.\nF1:No VAT\n===\nIt ends.\nF2:No VAT"), word("It pays.\nIt ends.\nF1:No VAT"), word("It pays.\nNo VAT\nIt ends.\nF1:No VAT"), ""},
		{"page_number: a page number on a line of its own", word("The fee is due.\nThe term is long."), txt("The fee is due.\n\nPage 1 of 2\n\nThe term is long."), txt("The fee is due.\n\nPage 1 is void\n\nThe term is long."), ""},
		{"bare page numbers in a text file", word("F1:{p:1}\n" + page + "\nThe term is long. " + page), numbered("1", "2"), numbered("1", "14"), ""},
		{"a count that starts above one", word("F1:Ref 7 {p:1}\nThe fee is due."), pages("The fee is due.\nF1:Ref 7 8"), pages("The fee is due.\nF1:Ref 8 8"), ""},
		{"unmatched_margin: on one side only", md("The fee is due.\n\nThe term is long."), running("Confidential", "Confidential"), running("Draft", "Draft"), ""},
		{"a lone page", word("H1:Subject to contract\nF1:Page {p:1}\nThe fee is due."), pages("Subject to contract\nThe fee is due.\nPage 1"), pages("Subject to survey\nThe fee is due.\nPage 1"), ""},
		{"margin_in_body: a text file's copy", word("F1:Ref 88\t{p:1}\nThe fee is due."), txt("The fee is due.\n\nRef 88"), txt("The fee is due.\n\nRef 89"), ""},
		{"body_line: wording taken for a header", txt("Fees are due. No refunds. The term is long."), pages("Fees are due.\n===\nH2:No refunds.\nThe term is long."), pages("Fees are due.\n===\nH2:Refunds.\nThe term is long."), ""},
		{"a number at a page's foot", word("F1:{p:1}\nPay within days."), pages("Pay within\nF1:{p:1}\n===\n+days.\nF2:{p:2}"), pages("Pay within\n+14\nF1:{p:1}\n===\n+days.\nF2:{p:2}"), ""},
	}
}

func TestOnlyAHeaderThatMayNotShowCanBeAbsent(t *testing.T) {
	for optional, want := range map[bool]api.Class{true: api.Clean, false: api.Substantive} {
		base := word("H1:Draft deed\nH2:Not binding\nThe fee is due.")
		base.Lines[1].Flow.Optional = optional
		if r := report(t, base, pages("H1:Draft deed\nThe fee is due.")); r.ExitClass != want {
			t.Errorf("optional %v: got %s, want %s", optional, r.ExitClass, want)
		}
	}
}

func flowRules() []rule {
	const noted = "The fee is due.{n:1} It is final.\nThe term is long.\nN1:Unless it is disputed within 10 days."
	const boxed = "#Rent\nThe rent is due.\nB1:This lease renews in 90 days.\nIt is final.\n#Term\nThe term is long."
	const clauses = "#<1.>Support\nIt helps.\n#<2.>Training\nIt teaches."
	const grid = "Item | Now | Later\nSetup | 500 | \nSupport | 20 | 30"
	return []rule{
		{"a note at the end", word(noted), txt("The fee is due.[1] It is final.\n\nThe term is long.\n\n[1] Unless it is disputed within 10 days."), txt("The fee is due. It is final.[1]\n\nThe term is long.\n\n[1] Unless it is disputed within 10 days."), ""},
		{"a note at a page's foot", word(noted), pages("The fee is due.{^:1} It is\n{^:1} Unless it is disputed\n+within 10 days.\n===\n+final.\nThe term is long."), pages("The fee is due.{^:1} It is\n{^:1} Unless it is disputed\n+within 70 days.\n===\n+final.\nThe term is long."), ""},
		{"a note's link back", word(noted), pages("The fee is due.{^:1} It is final.\nThe term is long.\n1. Unless it is disputed within 10 days. ↩"), pages("The fee is due.{^:1} It is final.\nThe term is long.\n1. Unless it is disputed within 10 days. ↩ Void"), ""},
		{"moved_float: a note's place", word(noted), md("The fee is due.[^a] It is final.\n\nThe term is long.\n\n[^a]: Unless it is disputed within 10 days."), md("The fee is due. It is final.\n\nThe term is long.[^a]\n\n[^a]: Unless it is disputed within 10 days."), ""},
		{"a note is not the body", word(noted), pages(noted), word("The fee is due.\nUnless it is disputed within 10 days.\nIt is final.\nThe term is long."), ""},
		{"float_in_body: a plain marker", word("Pay 500{n:1} by May{n:2} now.\nN1:Net of all tax.\nN2:Or else by June."), txt("Pay 500[1] by May2 now.\n\n1 Net of all tax.\n\n2 Or else by June."), txt("Pay 5001 by May2 now.\n\n1 Net of all tax.\n\n2 Or else by June."), ""},
		{"a text box", word(boxed), md("## Rent\n\nThis lease renews in 90 days.\n\nThe rent is due.\n\nIt is final.\n\n## Term\n\nThe term is long."), md("## Rent\n\nThe rent is due.\n\nIt is final.\n\n## Term\n\nThe term is long.\n\nThis lease renews in 90 days."), ""},
		{"two text boxes", word("Sign:\nB1:Ash Ltd\nB2:Birch Ltd"), pages("Sign:\nBirch Ltd\nAsh Ltd"), word("Sign:\nB1:Birch Ltd\nB2:Ash Ltd"), ""},
		{"contents: contents", word(clauses), pages("Contents\n1. Support ........ 1\n2. Training ........ 2\n" + clauses), pages("Contents\n1. Support ........ 1\n2. Training is free ........ 2\n" + clauses), ""},
		{"a price list is no contents", word("Support\t5\nTraining\t7\n" + clauses), pages("Support\t5\nTraining\t7\n" + clauses), pages("Support\t6\nTraining\t7\n" + clauses), ""},
		{"prices after leaders", word("Support ..... 500\nTraining ..... 700\n" + clauses), pages("Support ......... 500\nTraining .... 700\n" + clauses), word("Support ..... 600\nTraining ..... 700\n" + clauses), ""},
		{"empty_contents: an empty table of contents", word(clauses), word("Table of Contents\n" + clauses), word("Table of Fees\n" + clauses), ""},
		{"a tick in a cell", word("Task | Ash | Birch\nTax | ✓ | "), pages("Task | Ash | Birch\nTax | ✓ | "), pages("Task | Ash | Birch\nTax | | ✓"), ""},
		{"a row on a page", word("Item | Fee\nAsh | 500"), pages("Item | Fee\nAsh | 500"), pages("Item | Fee\nAsh | \n | 500"), ""},
		{"tab_column: a column of tabs", word("Task\tAsh\tBirch\nTax\tX"), pages("Task Ash Birch\nTax X"), word("Task\tAsh\tBirch\nTax\t\tX"), ""},
		{"a note that lost its citation", md("Due.[^1]\n\n[^1]: Net of all tax."), txt("Due.\n\nNet of all tax."), word("Due.\nN1:Net of all tax."), ""},
		{"wording after the contents", word("Contents\n1. Support\t1\n2. Training\t2\nFee\t500\n" + clauses), word("Fee\t500\n" + clauses), word("Contents\n1. Support\t1\n2. Training\t2\nFee\t900\n" + clauses), ""},
		{"other_cell: a cell", word(grid), md("| Item | Now | Later |\n|-|-|-|\n| Setup | 500 | |\n| Support | 20 | 30 |"), word(strings.Replace(grid, "500 | ", " | 500", 1)), ""},
		{"a cell on a page", word(grid), pages(grid), pages(strings.Replace(grid, "500 | ", " | 500", 1)), ""},
		{"a value below its table", word("Item | Now | Later\nSetup | 500 | "), pages("Item | Now | Later\nSetup | 500 | "), pages("Item | Now | Later\nSetup | | \n500"), ""},
		{"a cell on two pages", pages(grid), pages(grid), pages(strings.Replace(grid, "500 | ", " | 500", 1)), ""},
		{"a table of one row", word("Fee | 500 | "), txt("Fee 500"), word("Fee | | 500"), ""},
		{"a cell's bounds", word("Fee due | 500\nTax | 20"), pages("Fee due | 500\nTax | 20"), word("Fee | due 500\nTax | 20"), ""},
		{"a row", word("Ash | 500\n | \nEnd | 1"), word("Ash | 500\nEnd | 1"), word("Ash | \n | 500\nEnd | 1"), ""},
		{"link_target: a link's target", word("See {@a.example/1:the policy}."), pages("See {@A.example/1/:the policy}."), pages("See {@a.example/2:the policy}."), ""},
		{"a link that is gone", word("See {@a.example/1:the policy}."), txt("See the policy."), md("See the policy."), ""},
		{"a link that shows its target", md("See a.example/1 now."), word("See {@a.example/1:a.example/1} now."), word("See {@a.example/2:a.example/1} now."), ""},
	}
}
