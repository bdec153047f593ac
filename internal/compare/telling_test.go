package compare_test

import (
	"slices"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

// tellingRules are about what passes for layout or decoration, except where it says something.
func tellingRules() []rule {
	return slices.Concat(blankValueRules(), typedContentsRules(), shapeRules(), lineRules(), signRules(), formRules(), countRules())
}

func blankValueRules() []rule {
	return []rule{
		{"a cross on the next blank", pages("Yes __X__  _____ No"), pages("Yes _____X__  ___ No"), pages("Yes _____  __X__ No"), ""},
		{"blanks that one space parts", word("Yes __X__ _____ No"), word("Yes _____X__ __ No"), word("Yes _____ __X__ No"), ""},
		{"a date on the next blank", word("From __1 May__  ______ to"), pages("From __1 May__  ___\n+___ to"), pages("From ______  __1 May__ to"), ""},
		{"a cross that touches the other blank", word("Yes ___X ___ No"), pages("Yes __X _____ No"), pages("Yes ___ X___ No"), ""},
	}
}

func typedContentsRules() []rule {
	const clauses = "#1. Fees\nLow.\n#2. Term\nLong.\n#3. Law\nOurs."
	listing := func(entries ...string) string {
		return "Contents\n" + strings.Join(entries, " ..... 1\n") + " ..... 1\n" + clauses
	}
	whole, swapped, short := listing("1. Fees", "2. Term", "3. Law"), listing("1. Fees", "3. Law", "2. Term"), listing("1. Fees", "3. Law")
	field := with(word(short), func(doc *document.Document) {
		for i := range 3 {
			doc.Lines[i].Contents = true
		}
	})
	return []rule{
		{"typed_contents: swapped entries", word(whole), pages(whole), word(swapped), ""},
		{"a title with a number", word(clauses), pages("0." + whole), pages("0.Binding " + whole), ""},
		{"a year before the title", word("2026 " + whole), pages("2026 " + whole), pages("2027 " + whole), ""},
		{"an entry that goes", word(whole), field, pages(short), ""},
		{"an entry under another number", word(whole), word(clauses), word(listing("1. Fees", "20. Term", "3. Law")), ""},
	}
}

func shapeRules() []rule {
	const key, items = "Items marked ◦ cost extra.\n", "<•>Repairs\n<•>Training"
	shaped := func(doc *document.Document, signs ...rune) *document.Document {
		for i, sign := range signs {
			doc.Lines[len(doc.Lines)-len(signs)+i].Bullet = sign
		}
		return doc
	}
	const numbered = "It covers:\n<(a)>parts;\n<(b)>labour."
	struck := func(doc *document.Document) *document.Document {
		return at(doc, "labour", func(l *document.Line) { l.LabelInk = document.Struck })
	}
	const gap = "Special terms:\nIt ends."
	patched := func(black bool, height float32) *document.Document {
		return with(pages(gap), func(doc *document.Document) {
			doc.Patches = []document.Patch{{Page: 1, Box: document.Box{Left: 72, Top: 300, Right: 372, Bottom: 300 + height}, Ground: document.Grey.Ground(), Black: black}}
		})
	}
	panelled := with(word(gap), func(doc *document.Document) {
		doc.Graphics = []document.Graphic{{Kind: document.Drawing, Plain: true, Black: true, Place: document.Place{Line: 1}, Size: document.Size{Width: 300, Height: 60}}}
	})
	return []rule{
		{"telling_bullet: by a key", shaped(word(key+items), '•', '•'), shaped(pages(key+items), '▪', '▪'), shaped(pages(key+items), '•', '◦'), ""},
		{"bullets that trade shapes", shaped(pages(items), '▪', '▫'), shaped(pages(items), '•', '•'), shaped(pages(items), '▫', '▪'), ""},
		{"struck_label: a number", struck(word(numbered)), pages("It covers:\n(a) parts;\n{~:(b)} labour."), word(numbered), ""},
		{"black_panel: on empty paper", pages(gap), patched(false, 60), patched(true, 60), ""},
		{"a heavy rule", word(gap), patched(true, 6), patched(true, 60), ""},
		{"a Word file's black panel", panelled, patched(true, 60), word(gap), ""},
	}
}

func lineRules() []rule {
	const single, double = document.Underlined, document.Underlined | document.Doubled
	const key, fee = "Double-underlined words are added.\n", "It includes {b:travel}."
	centred := func(sketch string) *document.Document {
		return with(painted(word(sketch), single), func(doc *document.Document) { doc.Lines[0].Align, doc.Lines[1].Align = 0.5, 0.5 })
	}
	const prices, wide = "Item|Price\nPump|\nValve|Free", "These terms apply to every order that is placed under this agreement, whoever places it.\n"
	return []rule{
		{"a double underline by a key", painted(word(key+fee), double), painted(pages(key+fee), document.Ruled|document.Doubled), painted(word(key+fee), single), ""},
		{"a double underline without one", painted(word(fee), single), painted(word(fee), double), painted(word(fee), document.Struck), api.Cosmetic},
		{"an underline that is a fraction's bar", centred("{b:Days lost}\n365"), centred("{b:Days lost}\n{b:365}"), centred("Days lost\n365"), api.Cosmetic},
		{"a cell that opens onto the one above", word(prices), pages(prices), at(word(prices), "Free", func(l *document.Line) { l.Cell.RowsAbove = 1 }), ""},
		{"a hyphen before a typed break", word("They re-\n+sign it."), word("They re-sign it."), word("They resign it."), ""},
		{"a hyphen on a line that has room", pages(wide + "They re-\n+sign it."), word(wide + "They re-sign it."), word(wide + "They resign it."), ""},
	}
}

func signRules() []rule {
	signal := func(sketch func(string) *document.Document, hue document.Hue) *document.Document {
		return painted(sketch("Backup | {b:●}"), hue.Ink())
	}
	rising := func(sign rune) *document.Document {
		return at(word("Prices:\n<•>5% a year"), "5%", func(l *document.Line) { l.Bullet = sign })
	}
	const owed, options = "Red figures are owed.\nIt is {b:400} net.", "Delivery by:\tAir\t{b:Sea}"
	return []rule{
		{"a signal's colour", signal(word, document.Green), signal(pages, document.Green), signal(pages, document.Red), ""},
		{"a bullet that points", rising('▲'), pages("Prices:\n▲\t5% a year"), rising('▼'), ""},
		{"a sign for a bullet before an amount", rising('•'), rising('▪'), rising('>'), ""},
		{"figures in a colour that is named", painted(word(owed), document.Red.Ink()), painted(pages(owed), document.Red.Ink()), painted(pages(owed), 0), ""},
		{"an option that tabs part", painted(word(options), 0), painted(word(options), document.Italic), painted(word(options), document.Underlined), api.Cosmetic},
		{"a long dash that becomes a minus", word("It is — 500 a month."), word("It is —500 a month."), word("It is −500 a month."), api.Cosmetic},
		{"an abbreviation in lower case", word("It keeps IT in order."), word("It keeps IT In Order."), word("It keeps it in order."), api.Typographic},
		{"a grade's sign", word("It is rated BBB- or more."), pages("It is rated BBB\n+- or more."), word("It is rated BBB - or more."), ""},
		{"a plus after an age", word("Cover is for 65+ staff."), pages("Cover is for 65+\n+staff."), pages("Cover is for 65 + staff."), ""},
		{"a short word shown in capitals", word("It goes to us depots now."), word("{C:It goes to us depots now.}"), word("It goes to {C:us} depots now."), ""},
		{"one letter shown as a capital", word("It goes As agreed."), word("It goes {C:A}s agreed."), word("It goes {C:As} agreed."), ""},
		{"a line's end in a query", word("See a.example/?__a=1&id=123456 now."), pages("See a.example/?__a=1&id=123\n+456 now."), pages("See a.example/?__a=1&id=123 456 now."), ""},
		{"a line's end in what is no query", word("It is P&L=1500 net."), pages("It is P&L=1500\n+net."), pages("It is P&L=15\n+00 net."), ""},
		{"the case of an address", word("See ash.example/terms now."), word("See Ash.example/terms now."), word("See ash.example/Terms now."), api.Typographic},
	}
}

// shaped gives the automatic bullets after a first line their shapes.
func shaped(doc *document.Document, shapes string) *document.Document {
	for i, shape := range []rune(shapes) {
		doc.Lines[i+1].Bullet = shape
	}
	return doc
}

func TestABulletAnswersBeforeANumberToo(t *testing.T) {
	list := func(read func(string) *document.Document, first, second string) *document.Document {
		return read("It is paid:\n" + first + "1. monthly\n" + second + "2. yearly")
	}
	boxes := func(shapes string) *document.Document {
		return shaped(word("It is paid:\n<•>monthly\n<•>yearly"), shapes)
	}
	for name, c := range map[string]struct {
		base, candidate *document.Document
		edits           int
	}{
		"a box is ticked":          {list(word, "<☐>", "<☐>"), list(word, "<☐>", "<☒>"), 1},
		"a tick goes":              {list(word, "<✓>", "<✓>"), list(word, "<✓>", ""), 1},
		"the other ring is filled": {list(txt, "○ ", "● "), list(txt, "● ", "○ "), 2},
		"a typed box is filled":    {list(txt, "□ ", "□ "), list(txt, "□ ", "■ "), 1},
		"a minus becomes a plus":   {list(word, "<+>", "<–>"), list(word, "<+>", "<+>"), 1},
		"plain bullets go":         {list(word, "<•>", "<•>"), list(txt, "", ""), 0},
		"bullets change shape":     {list(word, "<•>", "<•>"), list(pages, "●\t", "●\t"), 0},
		"one automatic box fills":  {boxes("□□"), boxes("□■"), 1},
		"a list gets other boxes":  {boxes("□□"), boxes("■■"), 0},
	} {
		for _, got := range []api.Report{report(t, c.base, c.candidate), report(t, c.candidate, c.base)} {
			if got.Summary.Edits != c.edits {
				t.Errorf("%s: got\n%s", name, outline(got))
			}
		}
	}
}
