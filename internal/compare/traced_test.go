package compare_test

import (
	"slices"
	"strings"
	"testing"

	"chirograph/internal/compare/trace"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

func with(doc *document.Document, change func(*document.Document)) *document.Document {
	change(doc)
	return doc
}

// tracedRules are about a side that declares its structure, against pages.
func tracedRules() []rule {
	const grid = "Item | Now | Later\nSetup | 500 | \nSupport | 20 | 30"
	const wrapped = "Work | Fee\nSet up and test | 500 net\nEnd | 1"
	const noted = "The fee is due.{n:1} It is final.{n:2}\nThe term is long.\nN1:Unless it is disputed.\nN2:Save for fraud."
	const boxed = "The rent is due on the first day.\nB1:It renews in 90 days.\nIt is final."
	const code = "urn:example:agreement:schedule:transaction:"
	wrappedOnPage := func() *document.Document {
		doc := pages("Work | Fee\nSet up | 500\nand test | net\nEnd | 1")
		l := doc.Lines
		l[4].Continues, l[5].Continues, l[4].Cell.Row, l[5].Cell.Row = true, true, l[2].Cell.Row, l[2].Cell.Row
		l[4].Cell, l[5].Cell = l[2].Cell, l[3].Cell
		l[3], l[4] = l[4], l[3]
		return doc
	}
	figures := strings.Repeat("101,202,", 8)
	floating := func(sketch string) *document.Document {
		return with(word(sketch), func(doc *document.Document) {
			for i := range doc.Lines {
				doc.Lines[i].Cell.Floats = doc.Lines[i].Cell.Table != 0
			}
		})
	}
	inColumns := func(opener int) *document.Document {
		return with(word("Ash pays\nroof\nBirch pays\nyard"), func(doc *document.Document) {
			doc.Sections, doc.Lines[opener].OpensColumn = []document.Section{{Columns: 2}}, true
		})
	}
	once := func(sketch string) *document.Document {
		return with(word(sketch), func(doc *document.Document) {
			for i := range doc.Lines {
				doc.Lines[i].Cell.Once = true
			}
		})
	}
	noteBeside := func(line int) *document.Document {
		return with(pages("It pays rates.\nIt pays tax.\nIt ends.\nDoes not apply"), func(doc *document.Document) {
			doc.Lines[3].Box = document.Box{Left: 400, Top: doc.Lines[line].Box.Top, Right: 470, Bottom: doc.Lines[line].Box.Bottom}
		})
	}
	filler := strings.Repeat("a\nb\nc\n", 5)
	numbered := func(doc *document.Document) { doc.Sections = []document.Section{{Columns: 1, LineNumbers: true}} }
	oneColumn := func(doc *document.Document) { doc.Sections = []document.Section{{Columns: 1}} }
	narrow := func(width float32) func(*document.Document) {
		return func(doc *document.Document) {
			for i := range doc.Lines {
				doc.Lines[i].Cell.Width = width
			}
		}
	}
	framed := func(frames ...document.Frame) *document.Document {
		doc := word("Sign:\nB1:Ash Ltd\nB2:Birch Ltd")
		doc.Lines[1].Frame, doc.Lines[2].Frame = &frames[0], &frames[1]
		return doc
	}
	left, right := document.Frame{Box: document.Box{Right: 90, Bottom: 40}, Margin: 72, From: 1}, document.Frame{Box: document.Box{Left: 100, Right: 190, Bottom: 40}, Margin: 72, From: 1}
	later := document.Frame{Box: left.Box, Margin: 72, From: 9}
	caption := with(word("It is shown here.\nB1:Plan A"), func(doc *document.Document) {
		doc.Lines[0].SourceStart, doc.Lines[1].Frame = 1, &document.Frame{Box: document.Box{Top: 400, Right: 90, Bottom: 400}, Margin: 72, From: 1}
	})
	turned := func(start, end string) *document.Document {
		return with(pages("Stage | "+start+"\n | "+end+"\nStart | 1"), func(doc *document.Document) {
			for i, box := range []document.Box{{Left: 102, Top: 60, Right: 112, Bottom: 110}, {Left: 115, Top: 100, Right: 125, Bottom: 110}} {
				l := &doc.Lines[1+i]
				l.Box, l.Anchors[0].Box, l.Cell = box, box, doc.Lines[1].Cell
			}
		})
	}
	// Each cell has two lines, and its first is spread out.
	justified := func(last string) *document.Document {
		return with(pages("A | a bb c d | 1\n | bb\nB | a bb c d | 2\n | bb\nC | a bb c "+last+" | 3\n | bb"), func(doc *document.Document) {
			for i := 1; i < len(doc.Lines); i += 4 {
				doc.Lines[i+1], doc.Lines[i+2] = doc.Lines[i+2], doc.Lines[i+1]
				l := &doc.Lines[i]
				for k := range l.Anchors {
					l.Anchors[k].Box.Left += 13 * float32(k)
					l.Anchors[k].Box.Right += 13 * float32(k)
				}
				l.Box.Right += 39
				doc.Lines[i+1].Cell, doc.Lines[i+1].Continues = l.Cell, true
			}
		})
	}
	const captioned = "It starts.\nIt is shown here.\nB1:Plan A"
	pushed := with(word(captioned), func(doc *document.Document) { doc.Lines[1].SourceStart, doc.Lines[2].Frame = 1, caption.Lines[1].Frame })
	lowered := func(lines ...int) *document.Document {
		return with(pages(captioned), func(doc *document.Document) {
			for _, i := range lines {
				l := &doc.Lines[i]
				l.Box.Top, l.Box.Bottom = l.Box.Top+300, l.Box.Bottom+300
				for k := range l.Anchors {
					l.Anchors[k].Box.Top, l.Anchors[k].Box.Bottom = l.Box.Top, l.Box.Bottom
				}
			}
		})
	}
	const stale = "1.\tFees\t1\n2.\tOld bb\t2\n3.\tEnd\t2\n#<1.>Fees\nLow as agreed\n#End\nIt is."
	staleContents := with(word(stale), func(doc *document.Document) {
		doc.Lines[0].Contents, doc.Lines[1].Contents, doc.Lines[2].Contents = true, true, true
	})
	ruleAfter := func(line, word int) *document.Document {
		return with(pages(stale), func(doc *document.Document) {
			box := doc.Lines[line].Anchors[word].Box
			box.Left, box.Right = box.Right, 500
			doc.Blanks = []document.Blank{{Place: document.Place{Line: line}, Page: 1, Box: box}}
		})
	}
	underlinedOn := with(pages("Name\nIt is."), func(doc *document.Document) {
		box := doc.Lines[0].Box
		box.Left, box.Right = box.Right, 300
		doc.Blanks = []document.Blank{{Place: document.Place{Offset: 4}, Page: 1, Box: box}}
	})
	return []rule{
		{"a caption that grows with its text", caption, pages("It is shown here.\nB1:Plan A"), pages("It is shown here.\nN1:Plan A"), ""},
		{"a rule for a leader in stale contents", staleContents, ruleAfter(1, 2), ruleAfter(4, 2), ""},
		{"a note's last line without words", word("It is due.{n:1} It ends.{n:2}\nN1:Unless late\nN1:.\nN2:Never"), pages("It is due.{n:1} It ends.{n:2}\nN1:Unless late\nN1:.\nN2:Never"), pages("It is due.{n:1} It ends.{n:2}\nN1:Unless late\nN2:Never\nN2:."), ""},
		{"an underline that runs on through spaces", with(word("Name\nIt is."), func(doc *document.Document) { doc.Lines[0].Text += "         " }), underlinedOn, word("Name ____\nIt is."), ""},
		{"text boxes that changed sides", framed(left, right), pages("Sign:\nAsh Ltd\tBirch Ltd"), pages("Sign:\nBirch Ltd\tAsh Ltd"), ""},
		{"text boxes that were dragged", framed(left, right), framed(left, right), framed(right, left), ""},
		{"text boxes in the other order", framed(left, later), pages("Sign:\nAsh Ltd\nBirch Ltd"), pages("Sign:\nBirch Ltd\nAsh Ltd"), ""},
		{"contents that name a heading before them", word("#Notes\nNone.\n#Fees\nLow.\n#Term\nLong.\nNotes"), word("#Notes\nNone.\nContents\nNotes\t1\nFees\t1\nTerm\t2\n#Fees\nLow.\n#Term\nLong.\nNotes"), word("#Notes\nNone.\nContents\nNotes\t1\nFees\t1\nTerm is short\t2\n#Fees\nLow.\n#Term\nLong.\nNotes"), ""},
		{"traced_paragraph: cells read across", word(wrapped), unruled("Work | Fee\nSet up | 500\nand test | net\nEnd | 1"), unruled("Work | Fee\nSet up | 500\nnet | and test\nEnd | 1"), ""},
		{"a row split by a page", word(wrapped), pages("Work | Fee\nSet up | 500\n===\nWork | Fee\nand test | net\nEnd | 1"), pages("Work | Fee\nSet up | 500\n===\nWork | Fee\nnet | and test\nEnd | 1"), ""},
		{"a row split by one side's page", wrappedOnPage(), pages("Work | Fee\nSet up | 500\n===\nWork | Fee\nand test | net\nEnd | 1"), pages("Work | Fee\nSet up | 500\n===\nWork | Fee\nnet | and test\nEnd | 1"), ""},
		{"cells swapped between pages", pages(grid), unruled(grid), pages(strings.Replace(grid, "20 | 30", "30 | 20", 1)), ""},
		{"values swapped between pages", unruled("Ash | 500\nBirch | 700"), pages("Ash | 500\nBirch | 700"), unruled("Ash | 700\nBirch | 500"), ""},
		{"lines swapped between pages", pages("It pays.\nIt ends.\nIt goes."), pages("It pays.\n===\nIt ends.\nIt goes."), pages("It ends.\n===\nIt pays.\nIt goes."), ""},
		{"a long code wrapped at two places", pages(code + "ab\n+cd"), pages(code + "abc\n+d"), pages(code + "abc d"), ""},
		{"a page's number in a word", word("See sheet {p:1}a."), pages("See sheet 7a."), pages("See sheet 7b."), ""},
		{"a bullet pasted from Word", word("It gives:\n\uF0B7 goods\n\uF0B7 help"), pages("It gives:\n• goods\n• help"), pages("It gives:\n• goods\n✗ help"), ""},
		{"lone_figure: wrapped", word("It covers 40 m {^:2}"), with(pages("It covers 40 m\n+2"), func(doc *document.Document) { doc.Lines[1].Size = 6 }), pages("It covers 40 m\n+2"), ""},
		{"letters that are set apart", word("F1:{S:Page} 15\nIt is {S:notable}."), pages("It is n o t a b l e.\nF1:P a g e 15"), pages("It is n o t a b l e.\nF1:P a g e 1 5"), ""},
		{"a link whose area takes in another word", word("It pays. See {@a.example:terms}"), pages("It {@a.example:pays}. See {@a.example:terms}"), pages("It {@b.example:pays}. See {@a.example:terms}"), ""},
		{"a paragraph that wraps anywhere", with(word("It is notable now."), func(doc *document.Document) { doc.Lines[0].WrapsAnywhere = true }), pages("It is nota\n+ble now."), pages("It is not able\n+now."), ""},
		{"a link to a file, made relative", linkedTo(word, `file:///C:\a\b.pdf`), linkedTo(pages, "../a/b.pdf"), linkedTo(pages, "../c/b.pdf"), ""},
		{"a gap beside Hangul", word("fclose함수를 15일"), pages("fclose 함수를 15 일"), pages("fclose 함수를 1 5 일"), ""},
		{"a list of figures too long for a line", word(figures + "129,455"), pages(figures + "12\n+9,455"), pages(figures + "12 9,455"), ""},
		{"a floating table pages after the last words", floating("It pays.\nFee | 5\nTax | 1\nThe fees are these"), pages("It pays.\n===\n===\nThe fees are these\nFee | 5\nTax | 1"), pages("It pays.\n===\n===\nThe fees are these\nFee | 1\nTax | 5"), ""},
		{"a date that holds its page's number", word("F1:Made 03.01.2021\nIt pays."), pages("It pays.\nF1:Made 03.{p:01}.2021"), pages("It pays.\nF1:Made 03.02.2021"), ""},
		{"a bullet typed in a font of symbols", word("It gives:\n\uF09F goods"), pages("It gives:\n<•>goods"), pages("It gives:\n<•>no goods"), ""},
		{"a text box under the other party", framed(left, later), pages("Sign:\nAsh Ltd\nBirch Ltd"), unruled("Sign:\nAsh Ltd\n | | | Birch Ltd"), ""},
		{"a text box that was dragged far", framed(left, later), framed(left, document.Frame{Box: left.Box.Grown(9), From: 9}), framed(left, document.Frame{Box: right.Box, From: 9}), ""},
		{"column_break: moved", inColumns(2), inColumns(2), inColumns(1), ""},
		{"a row of values under the head, twice", once("Item | Fee\nKeys | 50\nLocks | 80"), pages("Item | Fee\nKeys | 50\n===\nItem | Fee\nLocks | 80"), pages("Item | Fee\nKeys | 50\n===\nItem | Fee\nKeys | 50\nLocks | 80"), ""},
		{"a first row of values, twice", once("Keys | 50\nLocks | 80"), pages("Keys | 50\n===\nLocks | 80"), pages("Keys | 50\n===\nKeys | 50\nLocks | 80"), ""},
		{"a side note beside another line", noteBeside(0), noteBeside(0), noteBeside(1), ""},
		{"two cells swapped", word(grid), unruled(grid), unruled(strings.Replace(grid, "20 | 30", "30 | 20", 1)), ""},
		{"two rows' values swapped", word("Ash | 500\nBirch | 700"), unruled("Ash | 500\nBirch | 700"), unruled("Ash | 700\nBirch | 500"), ""},
		{"two rows swapped", word("Ash | 500\nBirch | 700"), pages("Ash | 500\nBirch | 700"), pages("Birch | 700\nAsh | 500"), ""},
		{"a value in the empty cell beside it", word(grid), unruled(grid), unruled(strings.Replace(grid, "500 | ", " | 500", 1)), ""},
		{"a value alone on its page", word(grid + "\nTax | 5 | "), unruled(grid + "\n===\nTax | 5 | "), unruled(grid + "\n===\nTax | | 5"), ""},
		{"paragraphs swapped", word("It pays.\nIt ends.\nIt goes."), pages("It pays.\nIt ends.\nIt goes."), pages("It ends.\nIt pays.\nIt goes."), ""},
		{"a paragraph moved far up its page", word(filler + "It\nNo refunds."), pages(filler + "It\nNo refunds."), pages("No refunds.\n" + filler + "It"), ""},
		{"lines swapped", word("It pays all. It ends now. It goes."), pages("It pays all.\n+It ends now.\n+It goes."), pages("It pays all.\n+It goes.\n+It ends now."), ""},
		{"a line in the next paragraph", word("It pays. It waives.\nIt ends."), pages("It pays.\n+It waives.\nIt ends."), pages("It pays.\nIt ends.\n+It waives."), ""},
		{"a line on the next page", word("It pays. It waives.\nIt ends."), pages("It pays.\n===\n+It waives.\nIt ends."), pages("It pays.\n===\nIt ends.\n+It waives."), ""},
		{"rows read as columns", with(word("Ash 500\nBirch 700"), oneColumn), pages("Ash\t500\nBirch\t700"), pages("Ash\tBirch\n500\t700"), ""},
		{"repeated_table_header: on each page", word(grid), unruled("Item | Now | Later\nSetup | 500 | \n===\nItem | Now | Later\nSupport | 20 | 30"), unruled("Item | Now | Later\nSetup | 500 | \n===\nItem | Later | Now\nSupport | 20 | 30"), ""},
		{"a table's head under a header", word("H1:Draft\n" + grid), unruled("H1:Draft\nItem | Now | Later\nSetup | 500 | \n===\nH2:Draft\nH2:Item | Now | Later\nSupport | 20 | 30"), unruled("H1:Draft\nItem | Now | Later\nSetup | 500 | \nItem | Now | Later\nSupport | 20 | 30"), ""},
		{"traced_note: read as the body", word(noted), pages("The fee is due.{^:1} It is final.{^:2}\n{^:1} Unless it is disputed.\n{^:2} Save for fraud.\n===\nThe term is long."), pages("The fee is due.{^:2} It is final.{^:1}\n{^:1} Unless it is disputed.\n{^:2} Save for fraud.\n===\nThe term is long."), ""},
		{"notes that changed their numbers", word(noted), pages("The fee is due.{^:7} It is final.{^:8}\nThe term is long.\n{^:7} Unless it is disputed.\n{^:8} Save for fraud."), pages("The fee is due.{^:1} It is final.{^:2}\nThe term is long.\n{^:1} Save for fraud.\n{^:2} Unless it is disputed."), ""},
		{"traced_box: beside the body", word(boxed), pages("The rent is due\tIt renews\n+on the first day.\tin 90 days.\nIt is final."), pages("The rent is due\tin 90 days.\n+on the first day.\tIt renews\nIt is final."), ""},
		{"a header's lines swapped", word("H1:Ash Ltd\nH1:Birch Ltd\nIt pays."), pages("H1:Ash Ltd\nH1:Birch Ltd\nIt pays."), pages("H1:Birch Ltd\nH1:Ash Ltd\nIt pays."), ""},
		{"a footer's parts swapped", word("F1:Ash Ltd\tBirch Ltd\nIt pays."), pages("It pays.\nF1:Ash Ltd\tBirch Ltd"), pages("It pays.\nF1:Birch Ltd\tAsh Ltd"), ""},
		{"a footer that repeats the header", word("H1:Confidential\nIt pays.\nF2:Confidential Ref 7"), pages("It pays.\nF1:Confidential Ref 7"), pages("It pays.\nF1:Confidential Ref 8"), ""},
		{"a link to a server's file", linkedTo(word, `file:///\\host\a.pdf`), linkedTo(pages, "file://HOST/a.pdf"), linkedTo(pages, "file://other/a.pdf"), ""},
		{"a label that runs into its title", word("#<Annex A—>Fees\nLow."), pages("#Annex A—Fees\nLow."), pages("#Annex A—Fines\nLow."), ""},
		{"dots in a text box", word("It pays.\nB1:One\nB1:…\nB1:Ten\nIt ends."), pages("It pays.\nOne\n…\nTen\nIt ends."), pages("It pays.\nOne\nTen\nIt ends."), ""},
		{"a small marker on the line", word("It is version 2.0{n:1} now.\nN1:Or later."), with(pages("It is version 2.0{^:1} now.\n1 Or later."), func(doc *document.Document) { doc.Lines[0].Spans = nil }), pages("It is version 2.01 now.\n1 Or later."), ""},
		{"a word broken in a turned cell", word("Stage | Unsequenced\nStart | 1"), turned("Unsequenc", "ed"), turned("Sequenc", "ed"), ""},
		{"a link with a space at its end", linkedTo(word, "https://a.example/b%20"), linkedTo(pages, "https://a.example/b"), linkedTo(pages, "https://a.example/b%20c"), ""},
		{"justified cells that say the same", word("A | a bb c d bb | 1\nB | a bb c d bb | 2\nC | a bb c d bb | 3"), justified("d"), justified("e"), ""},
		{"a caption under a picture that pushes the text down", pushed, lowered(1), lowered(0, 1), ""},
		{"traced_margin: in another order", with(word("H1:Ash Ltd\nH1:Ref 7\nIt pays."), func(doc *document.Document) { doc.Lines[1].Floats = true }), pages("H1:Ref 7\tAsh Ltd\nIt pays."), pages("H1:Ref Ltd\tAsh 7\nIt pays."), ""},
		{"a line that only the header has", word("H1:No refunds\nIt pays.\nNo refunds\nIt ends."), pages("H1:No refunds\nIt pays.\n===\nH2:No refunds\nNo refunds\nIt ends."), pages("H1:No refunds\nIt pays.\n===\nH2:No refunds\nIt ends."), ""},
		{"lone_margin: one page", word("F1:Ref 7, p. {p:1}\nIt pays."), pages("It pays.\nRef 7, p. 1"), pages("It pays.\nRef 8, p. 1"), ""},
		{"a number that does not count the pages", word("F1:{p:1}\nIt pays in full."), pages("It pays in full.\n1"), pages("It pays in full.\n14"), ""},
		{"a header that follows the headings", word("H1:Ash\t{R:Term}\n#Term\nLong.\n#Fees\nLow."), pages("H1:Ash\tTerm\n#Term\nLong.\n===\nH2:Ash\tFees\n#Fees\nLow."), pages("H1:Ash\tTerm\n#Term\nLong.\n===\nH2:Ash\tFees waived\n#Fees\nLow."), ""},
		{"line numbers after a number that leaps", with(word("It pays within days."), numbered), pages("31\tIt pays within\n32\tdays."), pages("31\tIt pays within\n322\tdays."), ""},
		{"line numbers that go on from a leap", with(word("It pays within days."), numbered), pages("2\tIt pays\n779\twithin\n780\tdays."), pages("2\tIt pays\n779\twithin\n3\tdays."), ""},
		{"line_numbers: in the margin", with(word("It pays within days."), numbered), pages("1\tIt pays within\n2\tdays."), pages("1\tIt pays within\n2\t30 days."), ""},
		{"undecided_gap: both ways", word("Class of a kind, not able"), pages("C‸lass of⁁a kind, not able"), pages("C‸lass of⁁a kind, notable"), ""},
		{"broken_word: in a narrow cell", with(word("Responsibility | 1500"), narrow(30)), pages("Responsibil | 15\nity | 00"), pages("Responsibility | 15 00"), ""},
		{"an amount with room to spare", with(word("Fee | 1500"), narrow(100)), pages("Fee | 1500"), pages("Fee | 15\n | 00"), ""},
	}
}

func TestNumbersPrintedAsPicturesNeedOneLook(t *testing.T) {
	base, bare := word("<1.>It pays.\n<2.>It ends."), pages("It pays.\nIt ends.")
	if r := report(t, base, bare); r.Summary.Edits == 0 {
		t.Error("the lost numbers are no edit")
	}
	for i, l := range bare.Lines {
		box := document.Box{Left: 50, Top: l.Box.Top, Right: 60, Bottom: l.Box.Bottom}
		bare.Graphics = append(bare.Graphics, document.Graphic{Page: 1, Box: box, Place: document.Place{Line: i}, Digest: l.Text})
	}
	if r := report(t, base, bare); r.Summary.Edits != 0 || len(r.Candidate.Unverified) != 1 {
		t.Errorf("got %+v and\n%s", r.Candidate.Unverified, outline(r))
	}
}

func underFloatingBox(doc *document.Document) {
	doc.Graphics = []document.Graphic{{Kind: document.Drawing, Floats: true, Plain: true}}
}

func TestCoveredWordsAreAnEditUnlessTheOtherSideMayCoverThem(t *testing.T) {
	const text, covered = "It pays in full.\nIt ends.", "It pays {h:in full}.\nIt ends."
	if r := report(t, word(text), pages(covered)); r.Summary.Edits != 1 {
		t.Errorf("with nothing over them, got\n%s", outline(r))
	}
	for _, hiding := range []func(*document.Document){underFloatingBox, func(doc *document.Document) { doc.Lines[0].Confined = 14 }} {
		if r := report(t, with(word(text), hiding), pages(covered)); r.Summary.Edits != 0 || len(r.Candidate.Unverified) != 1 {
			t.Errorf("got %+v and\n%s", r.Candidate.Unverified, outline(r))
		}
	}
}

func TestOneTextBoxMayCoverAnother(t *testing.T) {
	const covered = "It pays.\n===\nTo{h::}\nAsh Ltd\nIt ends."
	for boxes, edits := range map[string]bool{"B1:To:\nB2:Ash Ltd": false, "B1:To:\nAsh Ltd": true} {
		if r := report(t, word("It pays.\n"+boxes+"\nIt ends."), pages(covered)); r.ExitCode != 2 || r.Summary.Edits > 0 != edits {
			t.Errorf("%q: got %s\n%s", boxes, r.ExitClass, outline(r))
		}
	}
}

func TestHiddenWordsBesideADrawingNeedALook(t *testing.T) {
	base := with(word("It pays.\nIt ends."), func(doc *document.Document) {
		doc.Graphics = []document.Graphic{{Kind: document.Drawing, Place: document.Place{Line: 1}}}
	})
	if r := report(t, base, pages("It pays.\n{h:Made with a trial version}\nIt ends.")); r.Summary.Edits != 0 || len(r.Candidate.Unverified) != 1 {
		t.Errorf("got %+v and\n%s", r.Candidate.Unverified, outline(r))
	}
}

func TestOnlyANumberInTheMarginMayBeCovered(t *testing.T) {
	for sketch, want := range map[string]int{"It pays.\nF1:{h:9}": 0, "It pays.\nF1:{h:9 days}": 1, "It pays.\n{h:9}": 1} {
		if r := report(t, word("It pays."), pages(sketch)); r.Summary.Edits != want {
			t.Errorf("%q: got\n%s", sketch, outline(r))
		}
	}
}

func TestAListThatIsFlushRightHasNoLevels(t *testing.T) {
	const list = "It gives:\n<•>goods in full\n<•>help"
	shown := with(pages(list), func(doc *document.Document) {
		l := &doc.Lines[2]
		l.Box.Left, l.Anchors[0].Box.Left = l.Box.Left+40, l.Box.Left+40
	})
	for align, want := range map[float32]int{0.5: 0, 0: 1} {
		base := with(word(list), func(doc *document.Document) { doc.Lines[1].Align, doc.Lines[2].Align = align, align })
		if r := report(t, base, shown); r.Summary.Edits != want {
			t.Errorf("align %v: got\n%s", align, outline(r))
		}
	}
}

func TestWordsThatARowCutsOffMayLieBehindTheNext(t *testing.T) {
	base := with(word("Ash | It pays and it goes\nBirch | It ends"), func(doc *document.Document) { doc.Lines[1].Confined = 14 })
	for shown, edits := range map[string]int{"It pays": 0, "It stays": 1} {
		r := report(t, base, pages("Ash | "+shown+"\nBirch | It ends{h:and it goes}"))
		if r.Summary.Edits != edits || len(r.Candidate.Unverified) != 1 {
			t.Errorf("%s: got %+v and\n%s", shown, r.Candidate.Unverified, outline(r))
		}
	}
}

func TestAChartsFiguresAreNoEditOfATableFurtherDown(t *testing.T) {
	charted := func(doc *document.Document) {
		doc.Graphics = []document.Graphic{{Kind: document.Drawing, Worded: true, Place: document.Place{Line: 1}, Size: document.Size{Width: 400, Height: 60}}}
	}
	got := report(t, with(word("It sells:\nIt lists:\nSales 40 a day"), charted), pages("It sells:\nSales 40\nIt lists:\nSales 45 a day"))
	if want := "substantive Document: number 40→45\nsubstantive Unverified:"; outline(got) != want {
		t.Errorf("got %s", outline(got))
	}
}

// Each of the lost cell's words could be followed by any of several, on the next line.
func TestACellWithManyFalseStartsLeavesSearchForTheRest(t *testing.T) {
	const rows = 24
	lost := strings.Repeat("x ", rows) + "y | Sum\n"
	base := word(lost + "Set up and test | 500 net")
	candidate := unruled(strings.Repeat("x | x | x\n", rows) + "Set up | 500\nand test | net")
	lines := trace.Reread(base, candidate).Pages.Lines
	got := each.Map(lines[len(lines)-4:], func(l document.Line) string { return l.Text })
	if !slices.Equal(got, []string{"Set up", "and test", "500", "net"}) {
		t.Errorf("got %q", got)
	}
}
