package compare_test

import (
	"strings"
	"testing"

	"chirograph/internal/document"
)

const pricedPages = "The prices on page {p:2} apply.\nStandard rates are low.\nPremium rates are high."

// pointingAt makes the page reference point into a paragraph, each of which takes 100 bytes and is followed by 100 more.
func pointingAt(number string, target int) *document.Document {
	return with(word(strings.Replace(pricedPages, "2", number, 1)), func(doc *document.Document) {
		for i := range doc.Lines {
			doc.Lines[i].SourceStart, doc.Lines[i].SourceEnd = 200*i, 200*i+100
		}
		doc.PageReferences = []document.PageReference{{Place: document.Place{Offset: len("The prices on page ")}, Target: target}}
	})
}

func printedAs(number, secondFooter, thirdFooter string) *document.Document {
	return pages("The prices on page " + number + " apply.\n===\nStandard rates are low." + secondFooter + "\n===\nPremium rates are high." + thirdFooter)
}

// placeRules are about words that mean what they do by where they point or stand.
func placeRules() []rule {
	const standard, between, premium = 250, 350, 450
	numbered := func(number string) *document.Document {
		return printedAs(number, "\nF2:Page {p:12} of {p:13}", "\nF3:Page {p:13} of {p:13}")
	}
	inFooter := with(word("It pays.\nF1:Page {p:1} of {p:9}"), func(doc *document.Document) {
		doc.PageReferences = []document.PageReference{{Place: document.Place{Line: 1, Offset: len("Page 1 of ")}}}
	})
	return append([]rule{
		{"page_reference: to another paragraph", pointingAt("2", standard), pointingAt("3", standard), pointingAt("2", premium), ""},
		{"a page reference that becomes another field", pointingAt("2", standard), word("The prices on page 2 apply.\nStandard rates are low.\nPremium rates are high."), word(strings.Replace(pricedPages, "2", "3", 1)), ""},
		{"a page reference brought up to date", pointingAt("7", standard), printedAs("2", "", ""), printedAs("3", "", ""), ""},
		{"a stale page reference", pointingAt("7", standard), printedAs("7", "", ""), printedAs("1", "", ""), ""},
		{"a bookmark between two pages", pointingAt("7", between), printedAs("2", "", ""), printedAs("1", "", ""), ""},
		{"a bookmark after a page's end", pointingAt("7", premium), printedAs("3", "", ""), printedAs("2", "", ""), ""},
		{"pages that bear other numbers", pointingAt("7", standard), numbered("12"), numbered("2"), ""},
		{"a page reference in a footer", inFooter, pages("It pays.\nF1:Page {p:1} of {p:4}"), pages("It pays.\nF1:Part 1 of 4"), ""},
		{"a page reference that gives the count of pages", pointingAt("7", standard), numbered("12"), numbered("13"), ""},
	}, tablePlaceRules()...)
}

func tablePlaceRules() []rule {
	const services = "Services:\nFree | of charge\nDelivery\nRemoval"
	floating := func(change func(*document.Line)) *document.Document {
		return with(word(services), func(doc *document.Document) {
			for _, l := range []*document.Line{&doc.Lines[1], &doc.Lines[2]} {
				l.Rung, l.Cell.Row, l.Cell.Floats, l.Cell.FromText, l.Cell.Down = 1, 0, true, true, 40
				change(l)
			}
		})
	}
	lowered := func(by float32) *document.Document {
		return displaced(displaced(unruled(services), 1, 300, by), 2, 300, by)
	}
	asDeclared := floating(func(*document.Line) {})
	pushing := with(word("It pays.\n"+services), func(doc *document.Document) {
		for _, l := range []*document.Line{&doc.Lines[2], &doc.Lines[3]} {
			l.Cell.Floats, l.Cell.FromText = true, true
		}
	})
	wide := at(word("Drums | 2 | 200 litres"), "2", func(l *document.Line) { l.Cell.Width = 100 })
	const steps = "Delivery\n+Fitting\n+Removal\nB1:Free of charge"
	beside := with(word(steps), func(doc *document.Document) {
		doc.Lines[0].SourceStart, doc.Lines[1].SourceStart, doc.Lines[2].SourceStart = 1, 1, 1
		doc.Lines[3].Frame = &document.Frame{Box: document.Box{Right: 90, Bottom: 18}, Margin: 72, From: 1}
	})
	const spanned = "Included | | Extra\nParts | Labour | Travel"
	heads := func(align float32) *document.Document {
		return with(word(spanned), func(doc *document.Document) {
			for i := range doc.Lines {
				doc.Lines[i].Cell.Width = 100
			}
			doc.Lines[0].Cell.Columns.Right, doc.Lines[0].Cell.Width, doc.Lines[0].Align = 2, 200, align
		})
	}
	// The first column starts 3.4 points before the page's edge, and "Included" is 40 wide.
	centredAt := func(centre float32) *document.Document { return displaced(unruled(spanned), 0, centre-3.4-22, 0) }
	moved := func(doc *document.Document) *document.Document { return displaced(doc, 4, -210, 0) }
	return []rule{
		{"a floating table printed lower", asDeclared, lowered(45), lowered(100), ""},
		{"a floating table printed higher", asDeclared, lowered(30), lowered(10), ""},
		{"a floating table whose first row is empty", floating(func(l *document.Line) { l.Cell.Row = 1 }), lowered(100), lowered(10), ""},
		{"a floating table whose first line is empty", floating(func(l *document.Line) { l.Rung = 2 }), lowered(100), lowered(10), ""},
		{"a table that floats from the page's top", lowered(100), floating(func(l *document.Line) { l.Cell.FromText = false }), asDeclared, ""},
		{"a floating table at the top of a page", asDeclared, unruled(strings.Replace(services, "\n", "\n===\n", 1)), lowered(10), ""},
		{"a floating table among columns", lowered(10), with(floating(func(*document.Line) {}), func(doc *document.Document) { doc.Sections = []document.Section{{Columns: 2}} }), asDeclared, ""},
		{"a floating table after another", lowered(10), at(floating(func(*document.Line) {}), "Services", func(l *document.Line) { l.Cell.Floats = true }), asDeclared, ""},
		{"a floating table that pushes a heading down", pushing, displaced(unruled("It pays.\n"+services), 1, 0, 100), displaced(displaced(unruled("It pays.\n"+services), 1, 0, 100), 0, 0, 90), ""},
		{"cells printed as one line", wide, unruled("Drums | 2 | 200 litres"), pages("Drums\t2 200 litres"), ""},
		{"words that fill their cell", pages("Drums\t2 200 litres"), at(word("Drums | 2 | 200 litres"), "2", func(l *document.Line) { l.Cell.Width = 8 }), wide, ""},
		{"words at the far end of their cell", pages("Drums\t2 200 litres"), at(word("Drums | 2 | 200 litres"), "2", func(l *document.Line) { l.Cell.Width, l.Align = 100, 1 }), wide, ""},
		{"a text box beside a paragraph of several lines", beside, displaced(pages(steps), 3, 0, -414), displaced(pages(steps), 3, 0, -386), ""},
		{"a head centred over fewer columns", heads(0.5), centredAt(100), centredAt(50), ""},
		{"a head that is only off its centre", heads(0.5), centredAt(75), centredAt(150), ""},
		{"a centred head with an indent", centredAt(50), at(heads(0.5), "Included", func(l *document.Line) { l.FarIndent = 100 }), heads(0.5), ""},
		{"a head that is not centred", centredAt(50), heads(0), heads(0.5), ""},
		{"columns printed to other widths", heads(0.5), displaced(centredAt(50), 4, 40, 0), moved(centredAt(100)), ""},
	}
}

func TestAHeadingMayNotBePrintedAsPlainText(t *testing.T) {
	const terms = "Terms\n#{b:Fees}\nThey are low.\n##{b:No refunds}\nIt pays."
	sized := func(doc *document.Document, second float32) *document.Document {
		for i, size := range []float32{20, 14, 10, second, 10} {
			doc.Lines[i].Size = size
		}
		return doc
	}
	plain := strings.Replace(terms, "##{b:No refunds}", "No refunds", 1)
	for name, c := range map[string]struct {
		declared, shown *document.Document
		edits           int
	}{
		"as declared":         {sized(word(terms), 12), sized(pages(terms), 12), 0},
		"smaller, but bold":   {sized(word(terms), 12), sized(pages(terms), 10), 0},
		"plain, but large":    {sized(word(terms), 12), sized(pages(plain), 11), 0},
		"plain and small":     {sized(word(terms), 12), sized(pages(plain), 10), 1},
		"made into a heading": {sized(word(plain), 10), sized(pages(terms), 12), 1},
	} {
		if r := report(t, c.declared, c.shown); r.Summary.Edits != c.edits {
			t.Errorf("%s: %s", name, outline(r))
		}
	}
}
