package compare_test

import (
	"strings"
	"testing"

	"chirograph/internal/document"
)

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
	// nested puts the last row's words in a table of their own, within a cell of the second row.
	nested := func(column float32) *document.Document {
		return with(word("Included | Excluded\nPump | 1"), func(doc *document.Document) {
			outer := &document.Cell{Table: 1, Row: 2, Columns: document.Extent{Left: column, Right: column + 1}}
			for i := 2; i < 4; i++ {
				doc.Lines[i].Cell.Table, doc.Lines[i].Cell.Row, doc.Lines[i].Cell.Outer = 2, 0, outer
			}
		})
	}
	const signing = "Supplier\t\t\tCustomer\nB1:Pays nothing"
	boxed := func(left float32) *document.Document {
		return at(word(signing), "Pays", func(l *document.Line) {
			l.Frame = &document.Frame{Box: document.Box{Left: left, Right: left + 90, Bottom: 600}, Margin: 72, From: document.FromPage}
		})
	}
	const choice = "Only the underlined rent applies.\nIt is {b:low}."
	inRelief := func(marks document.Mark) *document.Document {
		return at(painted(word(choice), marks), "It is", func(l *document.Line) { l.InRelief = true })
	}
	const phase = "The phases of the work are shown in this chart.\nB1:Programming"
	framed := func(width float32) *document.Document {
		return at(word(phase), "Programming", func(l *document.Line) {
			l.Frame = &document.Frame{Box: document.Box{Right: width, Bottom: 600}, Margin: 72, From: document.FromPage}
		})
	}
	return []rule{
		{"a word broken in a narrow text box", pages(strings.Replace(phase, "ming", "\nB1:+ming", 1)), framed(50), framed(200), ""},
		{"capitals that lose another language's accent", word("{C:Año} uno"), pages("AÑO uno"), pages("ANO uno"), ""},
		{"an accent that is lost beside capitals", word("{C:Élu} dû"), pages("ELU dû"), pages("ELU DU"), ""},
		{"marking of words in relief", inRelief(document.Underlined), painted(pages(choice), document.Ruled), painted(pages(choice), 0), ""},
		{"French capitals without accents", word("{C:Matériel} requis"), pages("MATERIEL requis"), pages("MATÈRIEL requis"), ""},
		{"a nested table in the other cell", nested(0), nested(0), nested(1), ""},
		{"a nested table against a page", nested(0), unruled("Included | | Excluded\nPump | 1 | "), unruled("Included | Excluded | \n | Pump | 1"), ""},
		{"a text box under the second head", boxed(140), unruled("Supplier\tCustomer\n | | Pays nothing"), pages("Supplier\tCustomer\nPays nothing"), ""},
		{"a cell that wraps round the next row's", declared, open(outline), open("Risks | | All\n | Some | Factor"), ""},
		{"a caption under a floating table", pages(captioned), under(true), under(false), ""},
	}
}

func TestWordsThatOneSideOnlyDraws(t *testing.T) {
	const around = "It pays.\nIt ends."
	object := func(height float32) *document.Document {
		return showing(word(around), document.Graphic{Kind: document.Drawing, Place: document.Place{Line: 1}, Size: document.Size{Width: 400, Height: height}})
	}
	titled := func(inRelief bool) *document.Document {
		return at(word("Grand Title\n"+around), "Grand", func(l *document.Line) { l.InRelief = inRelief })
	}
	pictured := showing(pages(around), document.Graphic{Page: 1, Box: document.Box{Left: 72, Top: 60, Right: 200, Bottom: 80}})
	listing := pages("It pays.\n...\nrun code\n...\nIt ends.")
	for name, c := range map[string]struct {
		declared, shown *document.Document
		edited          bool
	}{
		"an object's dots":     {object(40), listing, false},
		"dots that do not fit": {object(5), listing, true},
		"a title in relief":    {titled(true), pictured, false},
		"a title in relief that is printed with another word": {titled(true), showing(pages("Small Title\n"+around), pictured.Graphics...), true},
		"a plain title": {titled(false), pictured, true},
	} {
		if got := report(t, c.declared, c.shown); got.Summary.Edits > 0 != c.edited || got.Summary.Unverified == 0 {
			t.Errorf("%s: %s", name, outline(got))
		}
	}
}
