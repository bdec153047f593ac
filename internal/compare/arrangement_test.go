package compare_test

import "chirograph/internal/document"

// arrangementRules are about graphics and words that take their meaning from each other's places.
func arrangementRules() []rule {
	const text = "It is let as shown.\nIt ends."
	type part struct {
		digest string
		box    document.Box
	}
	at := func(digest string, left, top, width, height float32) part {
		return part{digest, document.Box{Left: left, Top: top, Right: left + width, Bottom: top + height}}
	}
	// Each lies over those before it.
	graphics := func(doc *document.Document, place func(*document.Graphic, document.Box), parts []part) *document.Document {
		for i, p := range parts {
			g := document.Graphic{Digest: p.digest, Layer: i, Place: document.Place{Line: 1}, Size: document.Size{Width: p.box.Width(), Height: p.box.Height()}}
			place(&g, p.box)
			doc.Graphics = append(doc.Graphics, g)
		}
		return doc
	}
	floated := func(parts ...part) *document.Document {
		return graphics(word(text), func(g *document.Graphic, box document.Box) {
			g.Floats, g.Frame = true, &document.Frame{Box: box, Margin: 72, From: 1}
		}, parts)
	}
	printedAt := func(down float32, parts ...part) *document.Document {
		return graphics(displaced(displaced(pages(text), 0, 0, down), 1, 0, 400+down), func(g *document.Graphic, box document.Box) {
			g.Page, g.Box = 1, document.Box{Left: box.Left + 72, Top: box.Top + 120 + down, Right: box.Right + 72, Bottom: box.Bottom + 120 + down}
		}, parts)
	}
	plan, oak, pine := at("plan", 0, 0, 400, 200), at("oak", 0, 0, 90, 50), at("pine", 0, 0, 90, 50)
	ring := func(left float32) part { return at("ring", left, 40, 60, 60) }
	fenced := with(floated(plan, at("fence", 200, 10, 0, 110)), func(doc *document.Document) {
		doc.Graphics[0].Floats, doc.Graphics[0].Frame, doc.Graphics[0].Setting = false, nil, &document.Setting{Line: document.Line{SourceStart: 1}, Room: document.Extent{Left: 72, Right: 528}}
		doc.Graphics[1].Kind, doc.Graphics[1].Plain = document.Drawing, true
	})
	withFence := func(left float32) *document.Document {
		return with(printedAt(0, plan, at("line", left, 10, 1, 110)), func(doc *document.Document) { doc.Graphics[1].Kind = document.Drawing })
	}

	const parts = "The terms bind.\nThe prices are a guide."
	stamped := func(first, second string) *document.Document {
		doc := word(parts)
		doc.Lines[1].Section = 1
		for i, digest := range []string{first, second} {
			doc.Sections = append(doc.Sections, document.Section{Columns: 1, NewPage: true, Headers: document.Margins{First: i + 1, Even: i + 1, Odd: i + 1}})
			if digest != "" {
				doc.Graphics = append(doc.Graphics, document.Graphic{Digest: digest, Floats: true, Flow: document.Flow{Kind: document.Header, ID: i + 1}, Place: document.Place{Line: 2}})
			}
		}
		return doc
	}
	stampedPages := func(first, second string) *document.Document {
		doc := pages("The terms bind.\n===\nThe prices are a guide.")
		for i, digest := range []string{first, second} {
			if digest != "" {
				box := document.Box{Left: 72, Top: 20, Right: 172, Bottom: 60}
				doc.Graphics = append(doc.Graphics, document.Graphic{Digest: digest, Page: i + 1, Box: box, Flow: document.Flow{Kind: document.Header, ID: i + 1}, Place: document.Place{Line: i}})
			}
		}
		return doc
	}
	initialled := func(across float32) *document.Document {
		return with(stampedPages("", "initials"), func(doc *document.Document) {
			doc.Graphics[0].Box.Left += across
			doc.Graphics[0].Box.Right += across
		})
	}
	crossed := func(left float32) *document.Document {
		return with(word("Task | Seller | Buyer\nDesign | | \nB1:X\nIt ends."), func(doc *document.Document) {
			doc.Lines[3].SourceStart = 9
			doc.Lines[4].InCell = &document.CellFrame{Frame: document.Frame{Box: document.Box{Left: left, Right: left + 20, Bottom: 15}, From: 9}, Cell: doc.Lines[3].Cell}
		})
	}
	inEmptyCell := func(column float32) *document.Document {
		return with(crossed(10), func(doc *document.Document) {
			frame := doc.Lines[4].InCell
			frame.From, frame.Cell.Width, frame.Cell.Columns = 99, 100, document.Extent{Left: column, Right: column + 1}
		})
	}
	crossedPage := func(left float32) *document.Document {
		return displaced(pages("Task | Seller | Buyer\nDesign | | \nB1:X\nIt ends."), 4, left-72, -400)
	}
	return []rule{
		{"a ring on a plan", floated(plan, ring(20)), printedAt(0, plan, ring(22)), printedAt(0, plan, ring(50)), ""},
		{"a ring on a plan that is printed further down", printedAt(0, plan, ring(20)), printedAt(30, plan, ring(20)), printedAt(30, plan, ring(100)), ""},
		{"two pictures on one spot", floated(oak, pine), printedAt(0, oak, pine), floated(pine, oak), ""},
		{"signatures side by side", floated(oak, at("pine", 100, 0, 90, 50)), printedAt(0, oak, at("pine", 110, 0, 90, 50)), printedAt(0, pine, at("oak", 100, 0, 90, 50)), ""},
		{"a signature that leaves its neighbour", floated(oak, at("pine", 100, 0, 90, 50)), printedAt(0, oak, at("pine", 100, 8, 90, 50)), printedAt(0, oak, at("pine", 100, 120, 90, 50)), ""},
		{"a fence on a plan that goes", fenced, withFence(200), printedAt(0, plan), ""},
		{"a fence on a plan that shifts", fenced, withFence(203), withFence(230), ""},
		{"a watermark of one section", stamped("", "specimen"), stampedPages("", "specimen"), stamped("specimen", "specimen"), ""},
		{"a watermark on other pages", stamped("", "specimen"), stamped("", "specimen"), stampedPages("specimen", ""), ""},
		{"logos that trade pages", stampedPages("ash", "birch"), stamped("ash", "birch"), stampedPages("birch", "ash"), ""},
		{"initials that slide along a header", initialled(0), initialled(10), initialled(90), ""},
		{"a cross that hangs from a cell", crossed(110), crossedPage(112), crossed(210), ""},
		{"a cross that hangs from an empty cell", inEmptyCell(1), crossedPage(112), inEmptyCell(2), ""},
		{"a cross from an empty cell on a page", inEmptyCell(1), inEmptyCell(1), crossedPage(212), ""},
		{"such a cross on a page", crossed(110), crossed(115), crossedPage(212), ""},
	}
}

// ledRules are about the entries of a list, and what leads them.
func ledRules() []rule {
	// The head of the second part stands beside one of four entries.
	sideHeads := func(down float32, entry int) *document.Document {
		doc := pages("Seller\nBuyer\nDeliver\nInstall\nTest\nInsure\nStore")
		displaced(displaced(doc, 0, 0, down), 1, 0, down+14*float32(entry-1))
		for i := 2; i < len(doc.Lines); i++ {
			displaced(doc, i, 150, down-28)
		}
		return doc
	}
	// Each head is centred beside its entries, of which so many are above the rule.
	ruled := func(included int) *document.Document {
		doc := pages("Included\nPumps\nValves\nCabling\nExcluded\nPower\nPermits")
		rule := 98 + 14*float32(included)
		for i, entry := range []int{-1, 0, 1, 2, -2, 3, 4} {
			l, cell := &doc.Lines[i], document.Cell{Table: 1, Row: 1, Columns: document.Extent{Left: 70, Right: 200}}
			top, bottom, across, at := float32(98), rule, float32(0), 100+14*float32(entry)
			if entry == -2 || entry >= included {
				cell.Row, top, bottom = 2, rule, 168
			}
			if entry < 0 {
				at = (top+bottom)/2 - 5
			} else {
				cell.Columns, across = document.Extent{Left: 200, Right: 400}, 130
			}
			l.Cell = cell
			displaced(doc, i, across, at-l.Box.Top)
		}
		for _, y := range []float32{98, rule, 168} {
			doc.Dividers = append(doc.Dividers, document.Divider{Page: 1, Y: y, Extent: document.Extent{Left: 70, Right: 400}})
		}
		if included == 2 {
			doc.Lines[3], doc.Lines[4] = doc.Lines[4], doc.Lines[3]
		}
		return doc
	}
	declared := with(word("Included | Pumps\nValves\nCabling\nExcluded | Power\nPermits"), func(doc *document.Document) {
		for i := range doc.Lines {
			doc.Lines[i].Cell = document.Cell{Table: 1, Row: i / 4, Columns: document.Extent{Left: float32(min(i%4, 1)), Right: float32(min(i%4, 1) + 1)}}
		}
	})
	indented := func(sketch string, indents ...float32) *document.Document {
		return with(word(sketch), func(doc *document.Document) {
			for i, indent := range indents {
				doc.Lines[i].Indent = indent
			}
		})
	}
	// Rules part the rows, from some point across. "Critical" may span two.
	ruledFrom := func(sketch string, left float32) *document.Document {
		doc := unruled(sketch)
		doc.Dividers = []document.Divider{
			{Page: 1, Y: 98, Extent: document.Extent{Right: 200}}, {Page: 1, Y: 112, Extent: document.Extent{Left: left, Right: 200}}, {Page: 1, Y: 126, Extent: document.Extent{Right: 200}},
		}
		return doc
	}
	const faults = "Critical | Outage\n | Data loss"
	spanning := func(rowsBelow int) *document.Document {
		return with(word(faults), func(doc *document.Document) {
			for i := range doc.Lines {
				doc.Lines[i].Cell.RuledAcross = true
			}
			doc.Lines[0].Cell.RowsBelow = rowsBelow
		})
	}
	boxed := with(word("It does:\nSupply\nTest\nPay"), func(doc *document.Document) {
		for i, row := range []int{1, 1, 2} {
			doc.Lines[i+1].Cell = document.Cell{Table: 1, Row: row, Columns: document.Extent{Right: 1}, Width: 300}
		}
	})
	boxedAbove := func(y float32) *document.Document {
		return with(pages("It does:\nSupply\nTest\nPay"), func(doc *document.Document) {
			doc.Dividers = []document.Divider{{Page: 1, Y: y, Extent: document.Extent{Left: 70, Right: 370}}}
		})
	}
	// The rule starts where the lines above the table do.
	flush := func(y float32) *document.Document {
		doc := displaced(displaced(displaced(pages("Rates apply.\nLeast order 500\nBrackets 4"), 0, 0, -14), 1, 0, -14), 2, 6, -14)
		doc.Dividers = []document.Divider{{Page: 1, Y: y, Extent: document.Extent{Left: 74, Right: 370}}}
		if y < 100 {
			displaced(doc, 1, 6, 0)
		}
		return doc
	}
	highlighted := func(y float32) *document.Document {
		return with(boxedAbove(y), func(doc *document.Document) { doc.Dividers[0].Left = doc.Lines[0].Box.Left })
	}
	title := func(letter float32) *document.Document {
		return with(pages("Subcontractin\n+g"), func(doc *document.Document) {
			l := &doc.Lines[0]
			l.Size, l.Box.Right = 2*letter, l.Box.Left+14*letter
			l.Anchors[0].Box = l.Box
		})
	}
	const cover = "It covers:\n<•>tyres\n"
	const rows = "Item | Price\nPumps | 900\nHoses | 40\nValves | 70"
	signing := func(last string, indent float32) *document.Document {
		return with(indented("Seller\tBuyer\nDirector"+last, 0, 0), func(doc *document.Document) {
			doc.Lines[0].TabStops, doc.Lines[len(doc.Lines)-1].Indent = []document.TabStop{{Position: 300}}, indent
		})
	}
	// The cell beside it is centred on its two lines, so that the reader takes them for one.
	broken := func(cell string, down float32) *document.Document {
		return with(unruled("Task | "+cell), func(doc *document.Document) {
			l := &doc.Lines[1]
			last := &l.Anchors[1].Box
			if down > 0 {
				*last = document.Box{Left: 102, Top: last.Top + down, Right: 107, Bottom: last.Bottom + down}
			}
			l.Box = l.Box.Union(*last)
		})
	}
	const options = "☐ Extended cover\n☒ Flood\nExcess waived\n☒ Legal costs"
	const interrupted = "It ends if:\n<(a)>it is late; or\n<(b)>these are missed:\nUptime | 99%\nafter notice."
	const costs = "It pays.\nH1:Cost | Seller | Buyer\nH1:Freight | "
	return []rule{
		{"side_head: beside the next entry", sideHeads(0, 3), sideHeads(20, 3), sideHeads(20, 4), ""},
		{"an entry under the rule, beside a centred head", declared, ruled(3), ruled(2), ""},
		{"such an entry between two sets of pages", ruled(3), ruled(3), ruled(2), ""},
		{"a rule through a cell that spans", spanning(1), ruledFrom(faults, 100), ruledFrom(faults, 0), ""},
		{"a rule that stops short of a cell", spanning(0), ruledFrom(faults, 0), ruledFrom(faults, 100), ""},
		{"a line in the next box of a column", boxed, boxedAbove(140), boxedAbove(126), ""},
		{"such a line between two sets of pages", boxedAbove(140), boxedAbove(139), boxedAbove(126), ""},
		{"a highlight that wraps otherwise", highlighted(126), highlighted(140), pages("It does:\nSupply\nPay\nTest"), ""},
		{"a title too wide for its page", word("Subcontracting"), title(30), title(10), ""},
		{"a value that joins its caption", unruled("Hose | 5\nCable Cat | 6"), displaced(displaced(unruled("Hose | 5\nCable Cat | 6"), 1, 20, 0), 3, 20, 0), displaced(pages("Hose | 5\nCable Cat 6"), 2, -72, 0), ""},
		{"a subheading that becomes an item", word(cover + "{b:Excluded}\n<•>fuel"), pages(cover + "{b:Excluded}\n<•>fuel"), indented(cover+"<•>Excluded\n<•>fuel", 0, 0, 20), ""},
		{"a row that is indented under the one before", word(rows), indented(rows, 0, 0, 15, 0, 15, 0, 15), indented(rows, 0, 0, 0, 0, 15), ""},
		{"a line that joins the other party's", signing("\nNo liability", 300), signing("\nNo liability", 304), signing(" No liability", 0), ""},
		{"a word that a centred cell breaks", word("Task | Customer"), broken("Custome r", 12), broken("Custome r", 0), ""},
		{"figures one over the other in a wide cell", with(word("Task | 1500"), func(doc *document.Document) { doc.Lines[1].Cell.Width = 200 }), unruled("Task | 1500"), broken("15 00", 12), ""},
		{"a line from the margin that drops under a table's top rule", flush(112), flush(113), flush(98), ""},
		{"an option after another's terms", indented(options, 0, 20, 20, 0), indented(options, 0, 30, 30, 0), indented(options, 0, 20, 20, 20), ""},
		{"an option's terms", indented(options, 0, 20, 20, 0), indented(options, 0, 30, 30, 0), indented(options, 0, 20, 0, 0), ""},
		{"a list's tail after a table", indented(interrupted, 0, 20, 20, 0, 0, 0), indented(interrupted, 0, 30, 30, 0, 0, 0), indented(interrupted, 0, 20, 20, 0, 0, 40), ""},
		{"a value in a header's table", word(costs + "all | "), word(costs + "all | "), word(costs + " | all"), ""},
	}
}
