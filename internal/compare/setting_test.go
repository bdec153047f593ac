package compare_test

import (
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

// displaced moves a line of a sketched page, with its words.
func displaced(doc *document.Document, line int, across, down float32) *document.Document {
	move := func(b *document.Box) {
		*b = document.Box{Left: b.Left + across, Top: b.Top + down, Right: b.Right + across, Bottom: b.Bottom + down}
	}
	l := &doc.Lines[line]
	move(&l.Box)
	for i := range l.Anchors {
		move(&l.Anchors[i].Box)
	}
	return doc
}

// settingRules are about what the same words say by how they are set.
func settingRules() []rule {
	const ledger = "Item | Debit\tCredit\nRebate | 400"
	aligned := func(align float32) *document.Document {
		return with(word(ledger), func(doc *document.Document) { doc.Lines[3].Align = align })
	}
	pushed := func(indent float32) *document.Document {
		return with(word(ledger), func(doc *document.Document) { doc.Lines[3].Indent, doc.Lines[3].Cell.Width = indent, 200 })
	}
	shifted := func(by float32) *document.Document { return displaced(pages(ledger), 3, by, 0) }
	const lists = "It pays for:\n<(a)>freight;\n<(b)>duty.\nIt is paid for:\n<(i)>packing;\n<(ii)>tests.\n"
	traded := strings.NewReplacer("<(a)>", "<(i)>", "<(b)>", "<(ii)>", "<(i)>", "<(a)>", "<(ii)>", "<(b)>").Replace(lists)
	const starred = "It gives:\n<•>goods\n<•>help\n* Charged apart."
	bulleted := func(second rune) *document.Document {
		return with(word(starred), func(doc *document.Document) { doc.Lines[1].Bullet, doc.Lines[2].Bullet = '•', second })
	}
	priced := func(sign rune) *document.Document {
		return at(word("It pays:\n<•>GBP 500"), "GBP", func(l *document.Line) { l.Bullet = sign })
	}
	const headed = "Terms\n#Fees\nThey are low.\nNo refunds\nIt pays."
	const initials = "It pays.\nF1:Initials: ____ ____"
	const ticked = "H1:Draft | Final\nH1:X | \nIt pays."
	const options = "Renewal: | Air | Sea\nTerm: | 1 | 2"
	listed := func(second string) *document.Document {
		return with(word("Fees\t1\n"+second+"\nEnd\t2\n#Fees\nLow.\n#Term\nLong.\n#End\nNow."), func(doc *document.Document) {
			doc.Lines[0].Contents, doc.Lines[1].Contents, doc.Lines[2].Contents = true, true, true
		})
	}
	const noticed = "Refunds | In full\nNotice is required."
	inLastCell := with(pages(noticed), func(doc *document.Document) {
		doc.Lines[1].Cell.Bounds.Bottom += 14
		doc.Lines[2].Cell = doc.Lines[1].Cell
	})
	const duties = "Rates\nWater\nInsurance\nPower"
	inColumns := func(second int) *document.Document {
		return with(pages(duties), func(doc *document.Document) {
			for i := second; i < len(doc.Lines); i++ {
				l := &doc.Lines[i]
				l.Box = document.Box{Left: l.Box.Left + 250, Top: l.Box.Top - 14*float32(second), Right: l.Box.Right + 250, Bottom: l.Box.Bottom - 14*float32(second)}
				l.Anchors[0].Box = l.Box
			}
		})
	}
	sectioned := func(sketch string, section document.Section) *document.Document {
		return with(word(sketch), func(doc *document.Document) { doc.Sections = []document.Section{section} })
	}
	const underHeads = "Included\tExcluded\nLinen\nFlowers"
	twoColumns := document.Section{Columns: 2}
	underSecond := displaced(pages(underHeads), 2, 126, 0)
	columnsUnderHeads := with(word(underHeads), func(doc *document.Document) {
		doc.Sections, doc.Lines[1].Section, doc.Lines[2].Section = []document.Section{{Columns: 1}, twoColumns}, 1, 1
	})
	leftward := func(line int) *document.Document {
		return with(word("It is so:\nIt ends.\n"+underHeads), func(doc *document.Document) { doc.Lines[line].RightToLeft = true })
	}
	const headers = "H1:Binding\nIt pays.\nIt answers.\nH2:Guidance only\nIt smiles."
	twoSections := with(word(headers), func(doc *document.Document) {
		doc.Lines[4].Section = 1
		for id := range 2 {
			doc.Sections = append(doc.Sections, document.Section{Columns: 1, NewPage: true, Headers: document.Margins{First: id + 1, Even: id + 1, Odd: id + 1}})
		}
	})
	stacked := func(top int, second document.Box) *document.Document {
		return with(word("Fee:\nB1:GBP 100\nB2:GBP 900"), func(doc *document.Document) {
			doc.Lines[1].Frame, doc.Lines[2].Frame = &document.Frame{Box: document.Box{Right: 90, Bottom: 40}, From: 1}, &document.Frame{Box: second, From: 1}
			doc.Lines[top].Frame.Layer = 1
		})
	}
	over := document.Box{Left: 5, Top: 5, Right: 95, Bottom: 45}
	dragged := func(across, down float32) *document.Document {
		return with(word("Delivery\nFree | of charge\nRemoval"), func(doc *document.Document) {
			for _, cell := range []*document.Cell{&doc.Lines[1].Cell, &doc.Lines[2].Cell} {
				cell.Floats, cell.Across, cell.Down = true, across, down
			}
		})
	}
	return []rule{
		{"a text box brought to the front", stacked(1, over), stacked(1, over.Grown(1)), stacked(2, over), ""},
		{"a table dragged down", dragged(0, 0), dragged(30, 5), dragged(0, 50), ""},
		{"a table dragged across", dragged(0, 0), dragged(30, 5), dragged(220, 0), ""},
		{"a minus for a bullet before a currency's code", priced('•'), priced('▪'), priced('−'), ""},
		{"margin_layout: a blank for initials", word(initials), pages(initials), pages(strings.TrimSuffix(initials, " ____")), ""},
		{"a cross in a header's table", word(ticked), word(ticked), word(strings.Replace(ticked, "X | ", " | X", 1)), ""},
		{"a value tabbed across a header", word("H1:In\tOut\nH1:VAT\nIt pays."), pages("H1:In\tOut\nH1:VAT\nIt pays."), unruled("H1:In\tOut\nH1: | VAT\nIt pays."), ""},
		{"a head over another column", pages("Item\tRefundable\nVan\t200\t900"), pages("Item\tRefundable\nVan\t200\t900"), pages("Item\t\t\tRefundable\nVan\t200\t\t900"), ""},
		{"an option picked from a row of cells", word(options), word(strings.Replace(options, "Renewal:", "{b:Renewal:}", 1)), word(strings.Replace(options, "Sea", "{b:Sea}", 1)), api.Cosmetic},
		{"an entry of a contents field struck", listed("Term\t1"), listed("Term\t2"), listed("{~:Term\t1}"), ""},
		{"a paragraph taken into a cell", word(noticed), pages(noticed), inLastCell, ""},
		{"an entry in the other column of a page", inColumns(3), inColumns(3), inColumns(2), ""},
		{"columns from right to left", sectioned(duties, twoColumns), sectioned(duties, twoColumns), sectioned(duties, document.Section{Columns: 2, RightToLeft: true}), ""},
		{"columns under tabbed heads", columnsUnderHeads, underSecond, pages(underHeads + " free"), ""},
		{"a value that flows into the next column", sectioned(underHeads, twoColumns), displaced(pages(underHeads), 2, 126, -28), underSecond, ""},
		{"a tabbed line from right to left", word("It is so:\nIt ends.\n" + underHeads), leftward(0), leftward(3), ""},
		{"a term under the next section's header", twoSections, pages("H1:Binding\nIt pays.\nIt answers.\n===\nH2:Guidance only\nIt smiles."), pages("H1:Binding\nIt pays.\n===\nH2:Guidance only\nIt answers.\nIt smiles."), ""},
		{"a value that is indented under the far head", aligned(0), pushed(20), pushed(160), ""},
		{"cell_alignment: flush right", aligned(0), aligned(0.5), aligned(1), ""},
		{"a value across its cell on a page", aligned(0), shifted(5), shifted(105), ""},
		{"a bare reference to lists that trade styles", word(lists + "The cost of (ii) is capped."), pages(lists + "The cost of (ii) is capped."), word(traded + "The cost of (ii) is capped."), ""},
		{"a bullet that becomes a note's star", bulleted('•'), bulleted('▪'), bulleted('*'), ""},
		{"stars that are a value", word("Hotel class:\n* * * *\nIt ends.\n* * * *"), word("Hotel class:\n* * * *\nIt ends.\n* * *"), word("Hotel class:\n* * *\nIt ends.\n* * * *"), ""},
		{"a paragraph that speaks of itself", word("It may end. It pays.\nThis paragraph lapses."), pages("It may end.\n+It pays.\nThis paragraph lapses."), word("It may end. It pays. This paragraph lapses."), ""},
		{"a term that becomes a heading", word(headed), pages(headed), word(strings.Replace(headed, "No", "##No", 1)), ""},
	}
}

func TestOnlyAKeyToHowTermsAreSetNeedsALook(t *testing.T) {
	for text, looks := range map[string]int{
		"Only the items above the line are included.": 1,
		"Words with a wavy line are open.":            1,
		"Terms in smaller print do not bind.":         1,
		"Only the prices on this page are fixed.":     1,
		"Type the text in the search box.":            0,
		"Items in the line are billed apart.":         0,
		"Items in the boxes travel by sea.":           0,
		"Figures in the blueprint are in metres.":     0,
	} {
		if r := report(t, word(text), pages(text)); r.Summary.Unverified != looks || r.Summary.Edits > 0 {
			t.Errorf("%q: got %+v", text, r.Candidate.Unverified)
		}
	}
}

func TestATickMayNotBeTabbedToAnotherColumn(t *testing.T) {
	tickAfter := func(tabs string) *document.Document {
		return with(word("Duty\tUs\tYou\nInsure"), func(doc *document.Document) {
			l := &doc.Lines[1]
			l.Text, l.TabStops = l.Text+tabs, []document.TabStop{{Position: 150}, {Position: 300}}
			doc.Graphics = []document.Graphic{{Digest: "tick", Place: document.Place{Line: 1, Offset: len(l.Text)}, Size: document.Size{Width: 14, Height: 14}}}
		})
	}
	printedAt := func(left float32) *document.Document {
		return with(pages("Duty\tUs\tYou\nInsure\nIt ends."), func(doc *document.Document) {
			box := document.Box{Left: left, Top: 112, Right: left + 14, Bottom: 126}
			doc.Graphics = []document.Graphic{{Digest: "tick", Page: 1, Place: document.Place{Line: 1, Offset: 6}, Box: box, Size: document.Size{Width: 14, Height: 14}}}
		})
	}
	for name, c := range map[string]struct {
		base, candidate *document.Document
		looks           int
	}{
		"in place":         {tickAfter("\t"), tickAfter(" \t"), 0},
		"a tab further":    {tickAfter("\t"), tickAfter("\t\t"), 2},
		"nudged on a page": {printedAt(220), printedAt(230), 0},
		"moved on a page":  {printedAt(220), printedAt(370), 2},
	} {
		if r := report(t, c.base, c.candidate); r.Summary.Unverified != c.looks {
			t.Errorf("%s: got %+v", name, r.Candidate.Unverified)
		}
	}
}

func TestALowerRowNeedsALookIfItsWordsWrap(t *testing.T) {
	row := func(height float32) *document.Document {
		return with(word("Fee | It is refunded in full, less a charge of forty per cent."), func(doc *document.Document) {
			doc.Lines[1].Confined, doc.Lines[1].Cell.Width = height, 150
		})
	}
	for height, looks := range map[float32]int{0: 0, 45: 0, 25: 1} {
		if r := report(t, row(60), row(height)); r.Summary.Unverified != looks {
			t.Errorf("%v points: got %+v", height, r.Candidate.Unverified)
		}
	}
}
