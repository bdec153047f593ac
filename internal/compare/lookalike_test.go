package compare_test

import (
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

// lookalikeRules are about wording that has the form of something harmless: a page number, a hyphenation, a label.
func lookalikeRules() []rule {
	footed := func(first, second string) *document.Document {
		return pages("It pays.\nF1:" + first + "\n===\nIt leaves.\nF2:" + second)
	}
	const terms, cited = "It pays.\nIt leaves.\nF1:", "Prices are on page 4 of the Quotation"
	const recited = "Prices are on page 7 of the Quotation"
	const headed = "Lease\n#Subject to Contract\nIt binds once signed.\n#Fees\nIt pays."
	const policy = "Policy\n#Buildings\nFire is covered.\n"
	const defined = "“Customer” means Birch.\nIt insures "
	const grid = "Plan | Basic | Gold\nMail | • | \nChat |  | •"
	listed := func(last string) string {
		return "Repairs..........1\nSpares..........1\nVisits.........." + last + "\n#Repairs\nIt mends.\n#Spares\nIt stocks" + strings.Repeat(" parts and", 40) + " oil.\n#Visits\nIt calls."
	}
	// letter has a line in the top margin of its second page, which starts after so many sentences.
	letter := func(first int, top string) *document.Document {
		body := []string{"It pays all of the rent.", "It leaves the site clean.", "It returns every one of the keys."}
		sketch := strings.Join(body[:first], "\n") + "\n===\nH2:" + top + "\n" + strings.Join(body[first:], "\n")
		return at(pages(sketch), top, func(l *document.Line) { l.Flow = document.Flow{} })
	}
	topped := func(top string) *document.Document {
		return at(pages("H1:"+top+"\n"+headed), top, func(l *document.Line) { l.Flow = document.Flow{} })
	}
	underlined := func(text string, from, to int) *document.Document {
		return with(word(text), func(doc *document.Document) {
			doc.Lines[0].Spans = []document.Span{{Start: from, End: to, Marks: document.Underlined}}
		})
	}
	return []rule{
		{"cited_page: typed in a footer", word(terms + cited), footed(cited, cited), footed(recited, recited), ""},
		{"the same between Word files", word(terms + "Lease, page 4"), word(terms + "Lease, page {p:7}"), word(terms + "Lease, page 7"), ""},
		{"the same between pages", footed("Lease, page 4", "Lease, page 4"), footed("Lease, page {p:1}", "Lease, page {p:2}"), footed("Lease, page 7", "Lease, page 7"), ""},
		{"a long dash that becomes a minus", word("The adjustment—£500 a month."), word("The adjustment — £500 a month."), word("The adjustment -£500 a month."), api.Cosmetic},
		{"a long dash that becomes short", word("It is kept at —18 °C."), word("It is kept at — 18 °C."), word("It is kept at -18 °C."), api.Cosmetic},
		{"a minus before a decimal point", word("The margin is - .75% a year."), word("The margin is – .75% a year."), word("The margin is -.75% a year."), api.Cosmetic},
		{"a minus before a country's dollar", word("It adjusts - US$500 a year."), word("It adjusts – US$500 a year."), word("It adjusts -US$500 a year."), api.Cosmetic},
		{"a range that is spaced otherwise", word("It takes 2–3 days at - 5 °C."), word("It takes 2 –3 days at - 5 °C."), word("It takes 2–3 days at -5 °C."), api.Cosmetic},
		{"a letter that names a dollar", word("For Plan A $500 or US $400 is due."), word("For Plan A $500 or US$400 is due."), word("For Plan A$500 or US $400 is due."), api.Cosmetic},
		{"a hyphen in an address", word("Write at once to pay@ashvale.example for whatever it is."), pages("Write at once to pay@ash-\n+vale.example for what-\n+ever it is."),
			pages("Write at once to pay@ash-\n+vale.example for whatever\n+it is."), ""},
		{"doubtful_hyphen: it makes another word", word("They shall resign whenever asked."), pages("They shall re-\n+sign when-\n+ever asked."), pages("They shall re-\n+sign whenever asked."), ""},
		{"a compound that a page parts", word("It gives no-cost estimates."), pages("It gives no-\n+cost estimates."), pages("It gives no - cost estimates."), ""},
		{"micrograms in capitals", word("The dose is 5 µg at most."), word("The {C:dose} is 5 µg at most."), word("The dose is 5 {C:µg} at most."), ""},
		{"a code in capitals", pages("The code is aB7xQ for it."), word("The {C:code} is aB7xQ for it."), word("The code is {C:aB7xQ} for it."), ""},
		{"bits that become bytes", word("It carries 10 Mbps daily."), word("It carries 10 Mbps Daily."), word("It carries 10 MBPS daily."), api.Typographic},
		{"a term in a compound", word(defined + "all Customer-owned goods."), word(defined + "all Customer-Owned goods."), word(defined + "all customer-owned goods."), api.Typographic},
		{"a heading that gives a status", word(headed), word(headed + "\nH1:Fees"), word(headed + "\nH1:Subject to Contract"), ""},
		{"a term in the form of a number", word(headed), word(headed + "\nH1:QL-2027-0318"), word(headed + "\nH1:VALID-UNTIL-2027-03-31"), ""},
		{"a clause that is headed as contents", word(policy + "Flood is not."), word(strings.Replace(policy, "#", "#Contents\n#", 1) + "Flood is not."), word(policy + "#Contents\nFlood is not."), ""},
		{"a comma in a rate", word("It pays 1,250 at 4,375%."), word("It pays 1250 at 4,375%."), word("It pays 1,250 at 4375%."), api.Typographic},
		{"a comma between two lots", word("It pays 1,250 for lots 12,114."), word("It pays 1250 for lots 12,114."), word("It pays 1,250 for lots 12114."), api.Typographic},
		{"a minus that starts a line", word("Price EUR 900\n- EUR 50 if early\nIt has:\n• 2 pumps\n• 3 valves"), word("Price EUR 900\n- EUR 50 if early\nIt has:\n- 2 pumps\n- 3 valves"),
			word("Price EUR 900\n• EUR 50 if early\nIt has:\n• 2 pumps\n• 3 valves"), ""},
		{"one ring among dots", word(grid), pages("Plan | Basic | Gold\nMail | ◦ | \nChat |  | ◦"), pages("Plan | Basic | Gold\nMail | • | \nChat |  | ◦"), ""},
		{"a bound that is underlined with its number", underlined("It is >99% pure.", 7, 10), underlined("It is >99% pure.", 0, 16), underlined("It is >99% pure.", 6, 10), api.Cosmetic},
		{"an amount that equals its label", word("<3.>Shares\n<3.1>million are issued.\n<3.2>They vote."), word("<3.>Shares\n<3.1>million are issued.\n<3.2>3.2 They vote."),
			word("<3.>Shares\n<3.1>3.1 million are issued.\n<3.2>They vote."), ""},
		{"a minus in a text file", txt("Price EUR 900\n- EUR 50 if early"), txt("Price EUR 900\n* EUR 50 if early"), txt("Price EUR 900\n• EUR 50 if early"), ""},
		{"figures under a caption with a unit", word("Time in days\n" + listed("1")), pages("Time in days\n" + listed("1")), word("Time in days\n" + listed("2")), ""},
		{"split_address: after a dot", word("Write to jo.lee@ash.example whenever due."), pages("Write to jo.-\n+lee@ash.example when-\n+ever due."), pages("Write to jo.-\n+lee@ash.example whenever\n+due."), ""},
		{"the same within a line", word("See www.ash.example whenever due."), pages("See www.ash.-\n+example when-\n+ever due."), pages("See www.ash.-example when-\n+ever due."), ""},
		{"the end of a cited range", word(terms + "See page 4-7 for fees"), footed("See page 4–7 for fees", "See page 4–7 for fees"), word(terms + "See page 4-9 for fees"), ""},
		{"a cited count that no field gives", word(terms + "See page 4 of {p:12} for fees"), word(terms + "See page 4 of 15 for fees"), word(terms + "See page 5 of 12 for fees"), ""},
		{"a cited page that goes", word(terms + "Fees are on page 4 only\tPage {p:1}"), word(terms + "Fees are on page 4 only\tPage {p:2}"), word(terms + "Fees are on only\tPage {p:1}"), ""},
		{"a dash that leads on from a year", word("It ends in 2027,—unless 5,– € is paid."), word("It ends in 2027,—unless 5 € is paid."), word("It ends in 2027 unless 5,– € is paid."), api.Typographic},
		{"an exhibit's letter that changes", word(terms + "A-{p:1}"), word(terms + "A-{p:2}"), word(terms + "B-{p:1}"), ""},
		{"numbered_margin: on a letter's second page", letter(1, "Lease, page 2"), letter(2, "Lease, page 2"), letter(2, "Sale, page 2"), ""},
		{"a page that a line at the top cites", letter(1, "the fees that are listed on page 2"), letter(1, "the fees that are listed on page 2"), letter(2, "the fees that are listed on page 2"), ""},
		{"a lone title with its page", word(headed), topped("Lease – Page 1 of 1"), topped("Draft – Page 1 of 1"), ""},
		{"an exhibit's letter before its page", word(headed), word(headed + "\nF1:A-{p:1}"), word(headed + "\nF1:Class A-{p:1}"), ""},
		{"a file's number in braces", word(headed), word(headed + "\nF1:{00123456.DOCX;2}"), word(headed + "\nF1:{VOID 00123456;2}"), ""},
		{"a line to sign on in a text file", word("Signed:\n____________\nAnn Reed\nBob Lane"), txt("Signed:\n\n____________\nAnn Reed\nBob Lane"), txt("Signed:\nAnn Reed\n\n____________\nBob Lane"), ""},
		{"a page number that joins a tabbed line", word(terms + "Lease\tAsh\nF1:Page {p:1}"), word(terms + "Lease\tAsh Page {p:1}"), word(terms + "Lease\tBirch Page {p:1}"), ""},
		{"a blank that is dashed out", word("Deposit: ________ on signing."), word("Deposit: ............ on signing."), word("Deposit: -------- on signing."), ""},
	}
}

func TestOnlyAnEntryMayLeaveAContentsField(t *testing.T) {
	const headed = "#Fees\nIt pays.\n#Term\nIt lasts."
	for line, want := range map[string]api.Class{"Prices\t1": api.Clean, "Fees are not due before 2028": api.Substantive} {
		base := with(word("Contents\nFees\t1\nTerm\t1\n"+line+"\n"+headed), func(doc *document.Document) {
			for i := 1; i <= 3; i++ {
				doc.Lines[i].Contents = true
			}
		})
		if got := report(t, base, pages("Contents\nFees\t1\nTerm\t1\n"+headed)); got.ExitClass != want {
			t.Errorf("%q: got %s", line, got.ExitClass)
		}
	}
}

func TestATextFilesRuleTakesASignatureButNoTerm(t *testing.T) {
	for value, want := range map[string]api.Class{"Ann Reed": api.Filled, "No refunds": api.Substantive} {
		if got := report(t, md("It pays.\n\n____________\n\nIt ends."), word("It pays.\n"+value+"\nIt ends."), options{Executed: true}); got.ExitClass != want {
			t.Errorf("%q: got %s", value, got.ExitClass)
		}
	}
}
