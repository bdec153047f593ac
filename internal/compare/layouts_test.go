package compare_test

import "chirograph/internal/document"

// layoutRules are about unusual layouts whose pages look as if words had moved.
func layoutRules() []rule {
	const outline = "Risks | | All\n | Factor | Some"
	declared := at(word(outline), "Risks", func(l *document.Line) { l.Cell.Columns.Right = 2 })
	// The first cell is open to the empty one below it, so its rules end at the foot of the table.
	open := func(sketch string) *document.Document {
		return at(pages(sketch), "Risks", func(l *document.Line) {
			l.Cell.Columns.Right, l.Cell.Bounds.Right, l.Cell.Bounds.Bottom = 200, 200, l.Cell.Bounds.Bottom+14
		})
	}
	const captioned = "Fee | 5\nTax | 1\nB1:Table A"
	under := func(floats bool) *document.Document {
		return with(word(captioned), func(doc *document.Document) {
			for i := range 4 {
				doc.Lines[i].Cell.Floats = floats
			}
			doc.Lines[4].Frame = &document.Frame{Box: document.Box{Top: 450, Right: 90, Bottom: 470}, Margin: 72, From: 1}
		})
	}
	return []rule{
		{"a cell that wraps round the next row's", declared, open(outline), open("Risks | | All\n | Some | Factor"), ""},
		{"a caption under a floating table", pages(captioned), under(true), under(false), ""},
	}
}
