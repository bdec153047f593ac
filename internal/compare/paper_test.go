package compare_test

import (
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

// paperRules are about one document that is printed on two sizes of paper, so that its lines and pages end elsewhere.
func paperRules() []rule {
	const blocks = "Seller Ash\nIts bank\n>Buyer Birch\n>Their bank\n===\nIts director\nIts seal\n>Their agent\n>Their stamp"
	titled := func(sketch string) *document.Document {
		doc := inColumns("Vertrag\nüber\n>Contract\n===\n" + sketch)
		doc.Lines[1].Continues, doc.Lines[2].Continues = true, true
		return doc
	}
	// Its last two lines are 45 and 104 points wide, and have one middle.
	closed := func(by float32) *document.Document {
		return displaced(displaced(pages("It gives:\n<(a)>goods;\n<(b)>help\n+generally\nDuties of the importer"), 3, 29.5+by, 0), 4, by, 0)
	}
	const list = "It gives:\n<•>all goods in full\n<•>all help in full\n<•>aid"
	withoutRules := func(sketch string) *document.Document {
		return with(pages(sketch), func(doc *document.Document) {
			for i := range doc.Lines {
				doc.Lines[i].Cell.Bounds = document.Box{}
			}
		})
	}
	const items = "a.i | to give notice of\npurposes; | \na.ii | for consent"
	const head = "Part | Price\n"
	repeating := func(once bool) *document.Document {
		return with(word(head+"It ends."), func(doc *document.Document) { doc.Lines[0].Cell.Once = once })
	}
	long := strings.Repeat("It pays on time. ", 15)
	numbered := func(first, second, third, fourth string) *document.Document {
		return pages(long + "\n===\n" + first + "\n" + long + "\n===\n" + second + "\n" + long + third + "\n===\n" + fourth + long)
	}
	const tied = "<(a)>See the rules on forms.\u00a0Reference:\u00a0In\u00a0this\u00a0document the terms apply."
	const wrapped = "This line is long enough to show the page's width.\n<(a)>See the rules on\nforms. Reference: In this document the terms apply."
	return []rule{
		{"two columns that a page's end cuts", inColumns("Seller Ash\nIts bank\nIts director\nIts seal\n>Buyer Birch\n>Their bank\n>Their agent\n>Their stamp"), inColumns(blocks),
			inColumns(strings.NewReplacer("Its seal", "Their stamp", "Their stamp", "Its seal").Replace(blocks)), ""},
		{"a title in two columns", titled("Seller Ash\nIts bank\nIts director\nIts seal\n>Buyer Birch\n>Their bank\n>Their agent\n>Their stamp\n===\nContract"), titled(blocks + "\n===\nContract"), titled(blocks), ""},
		{"a word that joins the ruled cell before", pages("Item | Fee | Tax\nPump | 5 | net"), pages("Item | Fee | Tax\nPump | 5 | net"), pages("Item | Fee | Tax\nPump | 5 net | "), ""},
		{"a centred heading after a list", displaced(closed(0), 3, 30, 0), closed(20), displaced(closed(20), 3, 30, 0), ""},
		{"a list that is centred", pages(list), displaced(pages(list), 3, 29.5, 0), displaced(pages(list), 3, 40, 0), ""},
		{"a line that wraps into another column", withoutRules(items), withoutRules(strings.Replace(items, " of\n", "\nof ", 1)), withoutRules(strings.Replace(items, "purposes; | ", " | purposes;", 1)), ""},
		{"a head that repeats over empty rows", repeating(false), pages(head + "===\n" + head + "It ends."), pages(head + "===\nPart | Free\nIt ends."), ""},
		{"a head that is not set to repeat", pages(head + "===\n" + head + "It ends."), repeating(false), repeating(true), ""},
		{"page numbers that no reader knew", numbered("2", "3", "", ""), pages(long + "\n" + long + "\n" + long + "\n" + long), pages(long + "\n" + long + "\n7\n" + long + "\n" + long), ""},
		{"words that are tied together", pages(wrapped), word("This line is long enough to show the page's width.\n" + tied),
			word("This line is long enough to show the page's width.\n" + strings.ReplaceAll(tied, "\u00a0", " ")), ""},
	}
}

func TestAHeadingThatOnlyOnePaperWraps(t *testing.T) {
	const before, after = "{b:Fees}\nThey are low.\n", "\nIt is so.\n{b:Term}\nIt is long."
	if r := report(t, pages(before+"{b:Examples Of Other Terms}\n{b:For Cover Pages}"+after), pages(before+"{b:Examples Of Other Terms For}\n+{b:Cover Pages}"+after)); len(r.Differences) > 0 {
		t.Error(outline(r))
	}
}

func TestOnlyShadingOfAnEmptyCellSaysSomething(t *testing.T) {
	patched := func(sketch string, lines ...int) *document.Document {
		return with(pages(sketch), func(doc *document.Document) {
			for _, i := range lines {
				l := &doc.Lines[i]
				box := document.Box{Left: l.Box.Left + 20, Top: l.Box.Top, Right: l.Box.Left + 30, Bottom: l.Box.Bottom}
				doc.Patches = append(doc.Patches, document.Patch{Page: l.Page, Box: box, Ground: document.Blue.Ground()})
			}
		})
	}
	const spaces, split = "Order means [ ]\nData means [ ]", "Pumps | all year\nValves | in May"
	resumed := at(patched("Pumps | all\n===\n | year\nValves | in May", 2, 3), "year", func(l *document.Line) { l.Cell.Row = 1 })
	resumed.Lines[3].Cell.Row, resumed.Lines[4].Cell.Row = 2, 2
	for name, c := range map[string]struct {
		base, candidate *document.Document
		edits           int
	}{
		"spaces in a line":    {patched(spaces, 0), patched(spaces, 1), 0},
		"a row that goes on":  {patched(split, 2), resumed, 0},
		"another row's cells": {patched(split, 2), patched(split, 0), 2},
	} {
		if r := report(t, c.base, c.candidate); r.Summary.Edits != c.edits {
			t.Errorf("%s: %s", name, outline(r))
		}
	}
}

func TestEachPDFMayTraceTheOtherAfterWordsWereCutFromIt(t *testing.T) {
	const row = "\nPump | It is free in the "
	r := report(t, pages("It pays."+row+"first year"), pages(row[1:]+"{x:first year}\nN1:It pays."))
	if r.ExitClass != api.Substantive || r.Summary.Unverified+r.Summary.Edits < 2 {
		t.Error(outline(r))
	}
}
