package compare_test

import (
	"strings"

	"chirograph/internal/document"
)

// inColumns sets each line that starts with > in the right column. Each column starts at the top of its page.
func inColumns(sketch string) *document.Document {
	doc, rows := pages(strings.ReplaceAll(sketch, ">", "")), map[[2]int]float32{}
	for i, source := range strings.Split(strings.ReplaceAll(sketch, "===\n", ""), "\n") {
		column := [2]int{doc.Lines[i].Page, strings.Count(source, ">")}
		displaced(doc, i, float32(250*column[1]), 100+14*rows[column]-doc.Lines[i].Box.Top)
		rows[column]++
	}
	return doc
}

// sidewaysRules are about words that keep their order, and cross to the other party's side.
func sidewaysRules() []rule {
	const parties = "Seller Ash\nAccount 4070\nIts bank\n>Buyer Birch\n>Account 9000\n>Their bank"
	traded := strings.NewReplacer("4070", "9000", "9000", "4070").Replace(parties)
	declared := with(word(strings.ReplaceAll(parties, ">", "")), func(doc *document.Document) { doc.Sections = []document.Section{{Columns: 2}} })
	last := func(sketch string, change func(*document.Line)) *document.Document {
		return with(word(sketch), func(doc *document.Document) { change(&doc.Lines[len(doc.Lines)-1]) })
	}
	indent := func(by float32) func(*document.Line) { return func(l *document.Line) { l.Indent = by } }
	const table, row = "Supplier | Customer\nAsh | Birch\n", "Supplier\t\t\t\t\tCustomer\n"
	long := strings.Repeat("_", 90)
	const duty = "Pays the duty"
	boxed := with(word("It pays.\nB1:Seller signs\nB1:Its seal"), func(doc *document.Document) {
		for i := range doc.Lines[1:] {
			doc.Lines[i+1].Frame = &document.Frame{Box: document.Box{Right: 90, Bottom: 40}, Margin: 72, From: document.FromMargin}
		}
	})
	scale := with(word("It asks.\nB1:Strongly agree now\nB2:Strongly disagree now\nB3:No"), func(doc *document.Document) {
		for i, left := range []float32{0, 228} {
			doc.Lines[i+1].Frame = &document.Frame{Box: document.Box{Left: left, Right: left + 60, Bottom: 40}, Margin: 72, From: document.FromMargin}
		}
	})
	answers := func(left, right string) *document.Document {
		return pages("It asks.\nStrongly\t\tNo Strongly\n" + left + " now\t\t" + right + " now")
	}
	const boxes = "It pays.\nB1:Seller signs\nB1:Its seal"
	return []rule{
		{"other_column: two lines traded", declared, inColumns(parties), inColumns(traded), ""},
		{"two lines traded between two PDFs", inColumns(parties), inColumns(parties), inColumns(traded), ""},
		{"a last line under the other column", inColumns(parties + "\n>Its agent"), inColumns(parties + "\n===\nIts agent"), inColumns(parties + "\nIts agent"), ""},
		{"a line indented under a table", word(table + duty), last(table+duty, indent(100)), last(table+duty, indent(230)), ""},
		{"a line aligned under a row", word(row + duty), last(row+duty, indent(20)), last(row+duty, func(l *document.Line) { l.Align = 1 }), ""},
		{"a caption that wraps after its blank", word(row + long + " (name)\n" + duty), pages(row + long + "\n(name)\n" + duty), pages(row + long + "\n(name)\nPays no duty"), ""},
		{"a line with a blank after its words", word(table + duty + " ____"), last(table+duty+" ____", indent(20)), last(table+duty+" ____", indent(460)), ""},
		{"a line under no row", last(table+"#Tax\n"+duty, indent(230)), word(table + "#Tax\n" + duty), last(table+"#Tax\nPays no duty", indent(230)), ""},
		{"a line that leaves its text box", boxed, displaced(pages(boxes), 2, 30, 0), displaced(pages(boxes), 2, 250, 0), ""},
		{"two text boxes that start alike", scale, answers("agree", "disagree"), answers("disagree", "agree"), ""},
		{"a cross that goes to the next answer", word("Insured: Yes X\tNo"), word("Insured: Yes X No"), word("Insured: Yes\tX No"), "cosmetic"},
		{"a cross that a page has at the next answer", word("Insured: Yes X\tNo"), pages("Insured: Yes X\tNo"), pages("Insured: Yes\t\tX No"), ""},
	}
}
