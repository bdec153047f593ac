package compare_test

import (
	"strings"
	"testing"

	"chirograph/internal/document"
)

// settingRules are about what the same words say by how they are set.
func settingRules() []rule {
	const ledger = "Item | Debit\tCredit\nRebate | 400"
	aligned := func(align float32) *document.Document {
		return with(word(ledger), func(doc *document.Document) { doc.Lines[3].Align = align })
	}
	shifted := func(by float32) *document.Document {
		return with(pages(ledger), func(doc *document.Document) {
			l := &doc.Lines[3]
			l.Box.Left, l.Box.Right = l.Box.Left+by, l.Box.Right+by
			l.Anchors[0].Box = l.Box
		})
	}
	const lists = "It pays for:\n<(a)>freight;\n<(b)>duty.\nIt is paid for:\n<(i)>packing;\n<(ii)>tests.\n"
	traded := strings.NewReplacer("<(a)>", "<(i)>", "<(b)>", "<(ii)>", "<(i)>", "<(a)>", "<(ii)>", "<(b)>").Replace(lists)
	const starred = "It gives:\n<•>goods\n<•>help\n* Charged apart."
	bulleted := func(second rune) *document.Document {
		return with(word(starred), func(doc *document.Document) { doc.Lines[1].Bullet, doc.Lines[2].Bullet = '•', second })
	}
	const headed = "Terms\n#Fees\nThey are low.\nNo refunds\nIt pays."
	return []rule{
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
