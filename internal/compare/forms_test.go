package compare_test

import (
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

// formRules are about answers that are given without a tick or a word.
func formRules() []rule {
	on := func(doc *document.Document) *document.Document { return painted(doc, document.Yellow.Ground()) }
	const price = "Discount | _____ pounds"
	blackened := func(shading uint32) *document.Document {
		return with(word("Checked by | \nApproved by | Ash"), func(doc *document.Document) {
			doc.Shaded = []document.ShadedCell{{Cell: document.Cell{Table: 1, Row: 1, Columns: document.Extent{Left: 1, Right: 2}, Shading: shading}}}
		})
	}
	return []rule{
		{"marked_box: a highlighted box", word("Gold ☐ Silver ☐"), on(pages("Gold {b:☐} Silver {b:☐}")), on(pages("Gold ☐ Silver {b:☐}")), ""},
		{"a box that is its line's bullet", word("☐ Gold\n☐ Silver"), on(word("{b:☐} Gold\n{b:☐} Silver")), on(word("{b:☐} Gold\n☐ Silver")), ""},
		{"the option beside a box", word("☐ | Gold class\n☐ | Silver class"), on(pages("☐ | {b:Gold} class\n☐ | {b:Silver} class")), on(pages("☐ | Gold class\n☐ | {b:Silver} class")), ""},
		{"a dash on a blank", word(price), pages("Discount | ________ pounds"), pages("Discount | _____ — pounds"), ""},
		{"a row of dashes on a blank", word(price), pages("Discount | ____ ____ pounds"), pages("Discount | _____ ------ pounds"), ""},
		{"boxes in two colours", word("Gold ☐ Silver ☐"), on(pages("Gold {b:☐} Silver {b:☐}")), with(on(pages("Gold {b:☐} Silver {b:☐}")), func(doc *document.Document) {
			doc.Lines[0].Spans[0].Marks = document.Green.Ground()
		}), ""},
		{"the empty boxes beside a ticked one", word("Gold ☒ Silver ☐"), on(pages("Gold {b:☒} Silver {b:☐}")), on(pages("Gold ☒ Silver {b:☐}")), ""},
		{"dashes in an empty cell", word("Fee | \nTax | 5"), txt("Fee\n-----\nTax 5"), pages("Fee | -----\nTax | 5"), ""},
		{"a blackened cell", word("Checked by | \nApproved by | Ash"), blackened(0x1DDDDDD), blackened(0x1000000), api.Cosmetic},
	}
}

const threeClauses, currentEntries = "#1. Fees\nLow.\n#2. Term\nLong.\n#3. Law\nOurs.", "1. Fees\t1\n2. Term\t1\n3. Law\t1\n"

// underContents is a Word file whose contents field has these entries.
func underContents(entries string) *document.Document {
	return with(word(entries+threeClauses), func(doc *document.Document) {
		for i := range strings.Count(entries, "\n") {
			doc.Lines[i].Contents = true
		}
	})
}

// countRules are about figures that seem only to count.
func countRules() []rule {
	versions := func(second string, counts bool) *document.Document {
		sketch := "H1:Terms {p:1} of the lease\nIt starts.\n===\nH2:Terms {p:" + second + "} of the lease\nIt ends."
		if !counts {
			sketch = strings.NewReplacer("{p:", "", "}", "").Replace(sketch)
		}
		return pages(sketch)
	}
	const typed = "Contents\n1. Fees ..... 1\n2. Term ..... 1\n"
	const agenda = "It covers:\n(a) reports;\n(b) minutes;\n"
	return []rule{
		{"margin_figure: on one page", versions("1", false), versions("1", true), versions("2", true), ""},
		{"a typed figure that becomes a field", word("It ends.\nH1:Lease, phase 1\tPage 1"), word("It ends.\nH1:Lease, phase 1\tPage {p:1}"), word("It ends.\nH1:Lease, phase {p:1}\tPage 1"), ""},
		{"the last entry struck", underContents(currentEntries), pages(typed + "3. Law ..... 1\n" + threeClauses), pages(typed + "3. {~:Law} ..... 1\n" + threeClauses), ""},
		{"a number that passes the next", word("#1. Fees\nLow.\n#2. Term\nLong.\n#3. Law\nOurs.\n#4. Notices\nBy post."),
			word("#1. Fees\nLow.\n#3. Term\nLong.\n#4. Law\nOurs.\n#5. Notices\nBy post."), word("#1. Fees\nLow.\n#3. Term\nLong.\n#3. Law\nOurs.\n#4. Notices\nBy post."), ""},
		{"two items that trade labels", word("It covers:\n<(a)>reports;\n<(b)>minutes;\n<(c)>questions;\n<(d)>motions;\n<(e)>the rest."),
			pages(agenda + "(c) questions;\n(d) motions;\n(e) the rest."), pages(agenda + "(d) questions;\n(c) motions;\n(e) the rest."), ""},
	}
}

func TestAContentsFieldMayOnlyBeBroughtUpToDate(t *testing.T) {
	const stale = "1. Fees\t1\n2. Law\t1\n"
	for entries, want := range map[[2]string]int{{stale, currentEntries}: 0, {stale, stale}: 0, {currentEntries, stale}: 2} {
		if r := report(t, underContents(entries[0]), underContents(entries[1])); r.ExitCode != want {
			t.Errorf("%q: %s", entries, outline(r))
		}
	}
}
