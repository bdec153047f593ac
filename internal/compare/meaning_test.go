package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

// retyped makes a case of a Word text, and of two copies in which some of it is typed otherwise.
func retyped(name, text, own, harmless, telling string, class api.Class) rule {
	return rule{name, word(text), word(strings.Replace(text, own, harmless, 1)), word(strings.Replace(text, own, telling, 1)), class}
}

// valueRules are about signs and labels that look like mere style, and are part of a value.
func valueRules() []rule {
	listed := func(first, second, rest string) *document.Document {
		return word("We supply:\n<" + first + ">server\n<" + second + ">laptops" + rest)
	}
	titled := func(first, second string) *document.Document {
		return word("#<" + first + ">Fees\n#<" + second + ">Term\nIt is long.")
	}
	sentences := func(first, second string) *document.Document {
		return word("<" + first + ">It pays.\n<" + second + ">It ends.")
	}
	captioned := func(first, second string) *document.Document {
		return word("<" + first + ">Fees\nThey are low.\n<" + second + ">Term\nIt is long.")
	}
	counted := func(first, second string) *document.Document {
		return with(word("Count | Item\n- | Crane\n- | Vans"), func(doc *document.Document) {
			doc.Lines[2].Text, doc.Lines[2].Label, doc.Lines[4].Text, doc.Lines[4].Label = "", first, "", second
		})
	}
	bulleted := func(sign rune) *document.Document {
		return at(word("The fee is 900.\n<•>VAT"), "VAT", func(l *document.Line) { l.Bullet = sign })
	}
	const chosen = "\nThe Buyer has chosen B."
	return []rule{
		retyped("telling_sign: a dash in a compound", "Fee: No-charge applies", "No-charge", "No–charge", "No — charge", api.Cosmetic),
		retyped("a closed dash in a compound", "Fee: No-charge applies", "No-charge", "No–charge", "No—charge", api.Cosmetic),
		{"an angle before an amount", word("Gap: ‹ 5 mm, or ‹small"), word("Gap: ‹ 5 mm, or ›small"), word("Gap: › 5 mm, or ‹small"), api.Cosmetic},
		retyped("a minus after a leader", "Change ---------- 500", "- 500", "---- 500", " -500", ""),
		retyped("a point after a leader", "Rate..........5", "..........", " . . . . . .", "......... .", ""),
		{"a comma in a German number", word("The price is 1,250 a ton.\n" + filler + "Der Preis ist 1,250 EUR."), word("The price is 1250 a ton.\n" + filler + "Der Preis ist 1,250 EUR."),
			word("The price is 1,250 a ton.\n" + filler + "Der Preis ist 1250 EUR."), api.Typographic},
		{"a comma in a Russian number", word("Цена 1,250 рубля"), word("ЦЕНА 1,250 рубля"), word("Цена 1250 рубля"), api.Typographic},
		{"a label that becomes a quantity", listed("1.", "2.", ""), listed("(a)", "(b)", ""), listed("1", "2", ""), ""},
		{"a quantity that becomes a fraction", listed("1", "2", ""), listed("1", "2", ""), listed("0.1", "0.2", ""), ""},
		{"a bare number before a heading", titled("1", "2"), titled("1.", "2."), titled("30", "60"), ""},
		{"a bare number before a sentence", sentences("1", "2"), sentences("1.", "2."), sentences("30", "60"), ""},
		{"a bare number before a caption", captioned("1", "2"), captioned("1.", "2."), captioned("30", "60"), ""},
		{"a count that is all of its cell", counted("1", "2"), counted("1", "2"), counted("a", "b"), ""},
		{"days that become letters", word("Due:\n1. März\n2. Juni"), pages("Due:\n1. März\n2. Juni"), word("Due:\na) März\nb) Juni"), ""},
		{"a letter that the wording names", listed("A.", "B.", chosen), listed("(A)", "(B)", chosen), listed("I.", "II.", chosen), ""},
		{"a letter that nothing names", listed("A.", "B.", "\nA fee is due."), listed("I.", "II.", "\nA fee is due."), listed("I.", "II.", "\nNo fee is due."), ""},
		{"a bullet that becomes a plus", bulleted('•'), bulleted('▪'), bulleted('+'), ""},
		{"a bullet that is typed as a plus", bulleted('•'), txt("The fee is 900.\n\n+ VAT"), bulleted('x'), ""},
		{"an answer that runs into the next line", word("Parking: Free\nDelivery by van\nName: Ann\nDate: today"), pages("Parking: Free\nDelivery by van\nName: Ann Date: today"),
			pages("Parking: Free Delivery by van\nName: Ann\nDate: today"), ""},
	}
}

var filler = strings.Repeat("It pays on time. ", 6) + "\n"

// caseRules are about capitals that say something, though no quotes define a term.
func caseRules() []rule {
	const russian = "Он передаёт насосы (далее – Товар). Он отвечает за дефекты Товара на складе в Туле."
	const english = "We insure the Equipment and an Equipage, and mend the Equipment in Leeds."
	const bulleted = "It covers:\n##<•>Goods\n##<•>Freight"
	indentedLast := func(by float32) *document.Document {
		return at(word(bulleted), "Freight", func(l *document.Line) { l.Indent = by })
	}
	const styled = "##Use of Goods. It may not sell the Goods or lend the Goods to anyone else."
	return []rule{
		{"a bullet in a heading's style", word(bulleted), indentedLast(0), indentedLast(36), ""},
		{"a clause in a heading's style", word(styled), word(strings.Replace(styled, "of Goods", "of goods", 1)), word(strings.Replace(styled, "sell the Goods", "sell the goods", 1)), api.Typographic},
		{"a term in another of its forms", word(russian), word(strings.Replace(russian, "Туле", "туле", 1)), word(strings.Replace(russian, "Товара", "товара", 1)), api.Typographic},
		{"a word that only starts like a term", word(english), word(strings.Replace(english, "Equipage", "equipage", 1)), word(strings.Replace(english, "Equipment in", "equipment in", 1)), api.Typographic},
		{"a term that starts a sentence", word("Goods are sold. We send the Goods and the Goods."), word("goods are sold. We send the Goods and the Goods."), word("Goods are sold. We send the goods and the Goods."), api.Typographic},
		retyped("a polite form", "Sie liefern. Die Kosten tragen Sie allein.", "Sie liefern. Die Kosten tragen Sie", "sie liefern. Die Kosten tragen Sie", "Sie liefern. Die Kosten tragen sie", api.Typographic),
		{"a symbol in capitals", word("It removes NOT all CO here."), word("It removes not all CO here."), word("It removes NOT all Co here."), api.Typographic},
		{"a lone letter", word("A fee of 2 × P is due."), word("a fee of 2 × P is due."), word("A fee of 2 × p is due."), api.Typographic},
		{"a short word in a heading", word("#Use OF goods\nIt is IT work."), word("#Use of goods\nIt is IT work."), word("#Use OF goods\nIt is it work."), api.Typographic},
		{"a longer word in capitals", word("It pays EACH US fee."), word("It pays each US fee."), word("It pays EACH us fee."), api.Typographic},
		{"a Russian unit", word("Мощность 5 МВт"), word("мощность 5 МВт"), word("Мощность 5 мВт"), api.Typographic},
	}
}

// peerRules are about marking that sorts the entries of a list or table.
func peerRules() []rule {
	bold := func(text string, words ...string) string {
		for _, w := range words {
			text = strings.Replace(text, w, "{b:"+w+"}", 1)
		}
		return text
	}
	const prices = "Service | Fee\nCleaning | 100\nCatering | 200\nSecurity | 300"
	const items = "It gives:\n<•>cleaning\n<•>catering\n<•>security\n<1.>Other:\n<•>repairs\n<•>paint"
	const counted = "It gives:\n<(a)>cleaning\n<(b)>catering\n<(c)>security"
	const either = "It is paid by the sender or the receiver.\nIt ends."
	const header = "H1:Lease\nH1:Renewal: Yes / No\nIt pays."
	sorted := bold(prices, "Cleaning")
	return []rule{
		{"an entry that joins the bold ones", word(sorted), word(bold(sorted, "100", "Fee")), word(bold(sorted, "Catering")), api.Cosmetic},
		{"the same on a page", word(sorted), pages(bold(sorted, "200")), pages(bold(sorted, "Catering")), ""},
		{"an entry under a bold head", word(bold(prices, "Service", "Fee")), word(bold(prices, "Service", "Fee", "Catering")), word(bold(prices, "Service", "Fee") + " net"), api.Cosmetic},
		{"a head that becomes bold", word(sorted), word(bold(sorted, "Service", "Fee")), word(bold(sorted, "Security")), api.Cosmetic},
		{"a first row that is not a head", word(bold(prices, "Service")), word(bold(prices, "Service", "Fee")), word(bold(prices, "Service", "Catering")), api.Cosmetic},
		{"a bullet that joins the bold ones", word(bold(items, "cleaning")), word(bold(items, "cleaning", "paint")), word(bold(items, "cleaning", "catering")), api.Cosmetic},
		{"an item of which one word is bold", word(bold(counted+" daily", "cleaning")), word(bold(counted+" daily", "cleaning", "daily")), word(bold(counted+" daily", "cleaning", "catering")), api.Cosmetic},
		{"bold that moves within a line", word(bold(either, "receiver")), word(bold(either, "ends")), word(bold(either, "sender")), api.Cosmetic},
		{"an answer marked in a header", word(bold(header, "Yes")), word(bold(header, "Yes", "Lease")), word(bold(header, "No")), api.Cosmetic},
		{"decoration: on a page that has not moved", decorated(1, "It pays."), decorated(2, "It pays."), decorated(2, "It stays."), api.Cosmetic},
		{"other rules on a page that has moved", decorated(1, "It pays."), displaced(decorated(2, "It pays."), 0, 0, 5), decorated(2, "It stays."), ""},
	}
}

func decorated(checksum uint32, text string) *document.Document {
	return with(pages(text), func(doc *document.Document) { doc.Decoration = []uint32{checksum} })
}

func TestPaintThatMarksWordsIsReportedOnce(t *testing.T) {
	if r := report(t, decorated(1, "It pays now."), decorated(2, "It pays {b:now}.")); len(r.Differences) != 1 || len(r.Differences[0].Edits) != 1 {
		t.Error(outline(r))
	}
}

// pointerRules are about words that name a clause which has moved.
func pointerRules() []rule {
	const term, warranty, training = "Term\nIt runs for two years.\n", "Warranty\nIt mends all defects.\n", "Training\nIt trains the staff.\n"
	clauses := func(all ...string) *document.Document {
		var text strings.Builder
		for i, clause := range all {
			text.WriteString("#<" + string(rune('1'+i)) + ".>" + clause)
		}
		return word(text.String())
	}
	general := func(text string) string { return "General\n" + text + "\n" }
	back, on := general("The preceding clause is free."), general("The next clause is free.")
	rules := []rule{
		{"stale_pointer: the preceding clause", clauses(term, warranty, training, back), clauses(warranty, term, training, back), clauses(term, training, warranty, back), api.Moved},
		{"the next clause", clauses(on, term, warranty, training), clauses(on, term, training, warranty), clauses(on, warranty, term, training), api.Moved},
	}
	for _, stale := range []string{"The duty under 3 above ends.", "The duty in ¶ 3 ends.", "Die Pflicht nach Nr. 3 endet.", "Обязанность по п. 3 прекращается.",
		"The duty in clause three ends.", "The duty in the third clause ends.", "Cesa la obligación de la cláusula tercera.",
		"The duty in Paragraph Three ends.", "The duty in No. 3 ends.", "The duty in #3 ends.", "The first two clauses are void.", "The last two clauses are void.", "The penultimate section is void.",
		"Les prestations de l’article trois sont gratuites.", "Die Leistungen nach Paragraph drei sind frei.", "Cesa la obligación de la cláusula 3ª.", "第３条に定める業務は無償とする。",
		"L’article qui précède est nul.", "La estipulación que antecede es nula.", "Die vorige Bestimmung ist nichtig.", "上一条规定的服务免费。"} {
		rules = append(rules, rule{stale, clauses(term, warranty, training, general(stale)), clauses(warranty, term, training, general(stale)), clauses(term, training, warranty, general(stale)), api.Moved})
	}
	for _, elsewhere := range []string{"There is a lease. Its clause 3 lapses.", "The lease loses clause 3 thereof.", "It waives section 3 in the 2019 lease."} {
		followed := general(strings.Replace(elsewhere, "3", "2", 1))
		rules = append(rules, rule{elsewhere, clauses(term, warranty, training, general(elsewhere)), clauses(warranty, term, training, general(elsewhere)), clauses(term, training, warranty, followed), api.Moved})
	}
	for _, words := range []string{"The terms above are for consumers.", "It overrides any earlier clause.", "loose_pointer: All aforesaid duties are guaranteed.", "Les stipulations qui précèdent survivent."} {
		above := general(words)
		rules = append(rules, rule{words, clauses(term, warranty, training, above), clauses(warranty, term, training, above), clauses(warranty, training, above, term), api.Moved})
	}
	below, final := general("The provisions that follow are void."), general("The final clause is void.")
	numbered := func(words string) *document.Document {
		return word("#<1.>Term\n<1.1>It runs for two years.\n#<2.>Warranty\n<2.1>It mends all defects.\n#<3.>Training\n<3.1>It trains the staff.\n#<4.>" + general(words))
	}
	swapped := func(words string) *document.Document {
		return word("#<1.>Warranty\n<1.1>It mends all defects.\n#<2.>Term\n<2.1>It runs for two years.\n#<3.>Training\n<3.1>It trains the staff.\n#<4.>" + general(words))
	}
	const subject = "Subject to 3.1, the rate for version 1.1 is 1.1% or EUR 2.1 a day."
	const sure, garanti, egitim, genel = "Süre\nİki yıl sürer.\n", "Garanti\nKusurları giderir.\n", "Eğitim\nPersoneli eğitir.\n", "Genel\nMadde 3 uyarınca borç sona erer.\n"
	return append(rules,
		rule{"a keyword that is not known", clauses(sure, garanti, egitim, genel), clauses(garanti, sure, egitim, genel), clauses(sure, egitim, garanti, genel), api.Moved},
		rule{"the provisions that follow", clauses(below, term, warranty, training), clauses(below, term, training, warranty), clauses(training, below, term, warranty), api.Moved},
		rule{"a range to the end", clauses(term, warranty, training, general("Clause 2 et seq. survive.")), clauses(term, warranty, general("Clause 2 et seq. survive."), training),
			clauses(training, term, warranty, general("Clause 3 et seq. survive.")), api.Moved},
		rule{"the final clause", clauses(final, term, warranty, training), clauses(final, warranty, term, training), clauses(final, term, training, warranty), api.Moved},
		rule{"bare_reference: subject to 3.1", numbered(subject), swapped(subject),
			word("#<1.>Term\n<1.1>It runs for two years.\n#<2.>Training\n<2.1>It trains the staff.\n#<3.>Warranty\n<3.1>It mends all defects.\n#<4.>" + general(subject)), api.Moved},
	)
}

func TestAMoveBlocksWhereTheWordsDependOnTheOrder(t *testing.T) {
	const term, warranty = "Term\nIt runs for two years.\n", "Warranty\nIt mends all defects.\n"
	for words, want := range map[string]api.Class{
		"The clauses rank in the order in which they appear.":            api.Substantive,
		"Its sections apply in numerical order.":                         api.Substantive,
		"An earlier clause prevails over a later one.":                   api.Substantive,
		"In a conflict, the provision that appears first applies.":       api.Substantive,
		"Items are paid in the order in which they appear on the bill.":  api.Moved,
		"Orders are filled in the order in which they are received.":     api.Moved,
		"The order of precedence is the form, and then the price list.":  api.Moved,
		"Under this clause two notices are due, and one clause is void.": api.Moved,
		"The party of the first part pays for 2 vans.":                   api.Moved,
		"It is subject to section two of the Sale of Goods Act.":         api.Moved,
	} {
		for _, place := range []string{words + "\n%s", "%s#<3.>General\n" + words} {
			base, moved := fmt.Sprintf(place, "#<1.>"+term+"#<2.>"+warranty), fmt.Sprintf(place, "#<1.>"+warranty+"#<2.>"+term)
			if got := report(t, word(base), word(moved)); got.ExitClass != want {
				t.Errorf("%q: got %s, want %s\n%s", base, got.ExitClass, want, outline(got))
			}
		}
	}
}

func TestAWordThatPointsAtNoClauseLetsOneMovePast(t *testing.T) {
	const term, warranty = "Term\nIt runs for two years.\n", "Warranty\nIt mends all defects.\n"
	for words, want := range map[string]api.Class{
		"Such sum is refunded.":                                      api.Substantive,
		"The same applies to spares.":                                api.Substantive,
		"It warrants only what is stated earlier in this Agreement.": api.Substantive,
		"It pays a fee. Such sum is refunded.":                       api.Moved,
		"This agreement is governed by Irish law.":                   api.Moved,
		"Er geldt de rente van artikel 2:119a BW.":                   api.Moved,
		"The duties set out above survive.":                          api.Substantive,
		"Notwithstanding the foregoing, it pays.":                    api.Substantive,
		"It is late. Notwithstanding the foregoing, it pays.":        api.Moved,
		"It pays all sums above the cap, and none below £5.":         api.Moved,
		"Notices go to the address given above.":                     api.Moved,
		"The insurer is rated A or above.":                           api.Moved,
		"It pays for the previous year, following termination.":      api.Moved,
		"It delivers what is listed below: pumps and valves.":        api.Moved,
		"Of two Statements of Work, the later one prevails.":         api.Moved,
		"It pays Invoice No. 2, and the Buyer (hereinafter “Acme”).": api.Moved,
	} {
		own := "General\n" + words + "\n"
		if got := report(t, word("#<1.>"+term+"#<2.>"+warranty+"#<3.>"+own), word("#<1.>"+term+"#<2.>"+own+"#<3.>"+warranty)); got.ExitClass != want {
			t.Errorf("%q: got %s, want %s\n%s", words, got.ExitClass, want, outline(got))
		}
	}
}

func TestAReferenceByTheDocumentsOwnNameIsChecked(t *testing.T) {
	const term, warranty = "Term\nIt runs for two years.\n", "Warranty\nIt mends all defects.\n"
	const general = "#<3.>General\nClause 2 of the Supply Agreement survives."
	for opening, want := range map[string]api.Class{
		"SUPPLY AGREEMENT":                                 api.Substantive,
		"Supply Agreement – Pumps":                         api.Substantive,
		"This Supply Agreement is made in Cork.":           api.Substantive,
		"Terms for pumps (“Supply Agreement”)":             api.Substantive,
		"Rider\nIt adds to a deal (“Supply Agreement”).":   api.Moved,
		"Supply Agreement - Pumps":                         api.Substantive,
		"The Supply Agreement":                             api.Substantive,
		"Master Supply Agreement No. 12":                   api.Substantive,
		"CONFIDENTIAL\nSupply Agreement for Pumps":         api.Substantive,
		"Pumps\nThis deal (the ‘Supply Agreement’) binds.": api.Substantive,
		"Rider\nThe Supply Agreement stays in force.":      api.Moved,
		"Termination of the Supply Agreement":              api.Moved,
		"Resupply Agreement":                               api.Moved,
		"Loan Agreement":                                   api.Moved,
		"First Amendment to the Supply Agreement":          api.Moved,
	} {
		base, moved := word(opening+"\n#<1.>"+term+"#<2.>"+warranty+general), word(opening+"\n#<1.>"+warranty+"#<2.>"+term+general)
		if got := report(t, base, moved); got.ExitClass != want {
			t.Errorf("%q: got %s, want %s\n%s", opening, got.ExitClass, want, outline(got))
		}
	}
}

// The name may still be another document's, whose clauses did not move.
func TestAReferenceByNameIsNeverExcusedForFollowingAClause(t *testing.T) {
	base := word("Supply Agreement\n#<1.>Term\nIt runs.\n#<2.>Notice\nIt is written.\n#<3.>General\nClause 2 of the Supply Agreement survives.")
	changed := word("Supply Agreement\n#<1.>Notice\nIt is written.\n#<2.>Term\nIt runs.\n#<3.>General\nClause 1 of the Supply Agreement survives.")
	if got := report(t, base, changed); got.ExitClass != api.Substantive {
		t.Errorf("got %s, want substantive\n%s", got.ExitClass, outline(got))
	}
}

func TestANumberInWordsIsNeverExcusedForFollowingAClause(t *testing.T) {
	base := word("#<1.>Term\nIt runs.\n#<2.>Notice\nIt is written.\n#<3.>General\nIt is due under clause two.")
	changed := word("#<1.>Notice\nIt is written.\n#<2.>Term\nIt runs.\n#<3.>General\nIt is due under clause one.")
	if got := report(t, base, changed); !strings.Contains(outline(got), "one") || got.ExitClass != api.Substantive {
		t.Error(outline(got))
	}
}

func TestAShortClauseThatMovedIsFoundOnAPage(t *testing.T) {
	const first, second, third = "Term\nIt runs for two years from its date of signing.\n", "Warranty\nIt mends all defects that are found in a year.\n", "Training\nIt trains staff.\n"
	declared := word("#<1.>" + first + "#<2.>" + second + "#<3.>" + third + "#<4.>End\nIt ends.")
	if r := report(t, declared, pages("1. "+first+"2. "+third+"3. "+second+"4. End\nIt ends.")); r.ExitClass != api.Moved {
		t.Error(outline(r))
	}
}
