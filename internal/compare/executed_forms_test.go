package compare_test

import (
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

func wantFills(t *testing.T, base, signed *document.Document, class api.Class, fills string) {
	t.Helper()
	if got := report(t, base, signed, executed); got.ExitClass != class || fillsOf(got) != fills {
		t.Errorf("want %s with %q, got %s with %q\n%s", class, fills, got.ExitClass, fillsOf(got), outline(got))
	}
}

// inCell prints words in a table whose columns are 150 points wide from 70 on, and whose rows are 50 high from 200 on.
func inCell(doc *document.Document, row, column int, down float32, text string) *document.Document {
	left, top := float32(70+150*column), float32(200+50*row)
	over(doc, left+5, top+down, 10, text).Lines[len(doc.Lines)-1].Cell = document.Cell{
		Table: 1, Row: row, Columns: document.Extent{Left: left, Right: left + 150}, Bounds: document.Box{Left: left, Top: top, Right: left + 150, Bottom: top + 50},
	}
	return doc
}

func TestASignatureMayStandAnywhereInATallRow(t *testing.T) {
	form := func() *document.Document {
		return inCell(inCell(inCell(pages(agreedSentence), 0, 0, 2, "Signature"), 1, 0, 2, "Role"), 1, 1, 2, "Buyer")
	}
	wantFills(t, form(), inked(form(), document.Box{Left: 230, Top: 222, Right: 340, Bottom: 246}), api.Filled, "Signature=(ink)")
	wantFills(t, form(), inked(form(), document.Box{Left: 230, Top: 322, Right: 340, Bottom: 346}), api.Substantive, "")
}

func TestEachRowUnderAHeadTakesValues(t *testing.T) {
	const heads = agreedSentence + "\nWitness name | Date"
	wantFills(t, word(heads), word(heads+"\nJo Park | 3/3/27\nAl Cho | 4/3/27"), api.Filled, "Witness name=Jo Park; Date=3/3/27; Witness name=Al Cho; Date=4/3/27")
	wantFills(t, word(heads+"\nJo Park | 3/3/27"), word(heads+"\nJo Park | 3/3/27\nAl Cho | 4/3/27"), api.Substantive, "")

	form := func() *document.Document {
		return inCell(inCell(pages(agreedSentence), 0, 0, 2, "Witness name"), 0, 1, 2, "Date")
	}
	witnessed := func() *document.Document { return inCell(form(), 1, 0, 30, "Jo Park") }
	wantFills(t, form(), inCell(witnessed(), 2, 0, 30, "Al Cho"), api.Filled, "Witness name=Jo Park; Witness name=Al Cho")
	wantFills(t, witnessed(), inCell(witnessed(), 2, 0, 30, "Al Cho"), api.Substantive, "")
}

func TestTheEmptyRowOverCaptionsTakesValues(t *testing.T) {
	base := word(agreedSentence + "\nLandlord | Tenant")
	base.Lines[1].Cell.Row, base.Lines[2].Cell.Row = 1, 1
	signed := word(agreedSentence + "\nKim Ito | Will Quill\nLandlord | Tenant")
	wantFills(t, base, signed, api.Filled, "Landlord=Kim Ito; Tenant=Will Quill")
	base.Lines[1].Cell.Row, base.Lines[2].Cell.Row = 0, 0
	wantFills(t, base, signed, api.Substantive, "")
}

func TestInitialsTypedInAWordFooterAreFills(t *testing.T) {
	const form = agreedSentence + "\nF1:Buyer's initials: "
	wantFills(t, word(form+"_____"), word(form+"_OQ_"), api.Filled, "Initials=OQ")
	wantFills(t, word(form+"_____"), word(form+"NOT"), api.Substantive, "")
	wantFills(t, word(form+"AB"), word(form+"OQ"), api.Substantive, "Initials=OQ")
}

func TestADigitalSignaturesBoxHoldsNoTerms(t *testing.T) {
	for middle, class := range map[string]api.Class{
		"DN: cn=Odile Quill, o=Ash Ltd":        api.Filled,
		"Reason: I am approving this document": api.Filled,
		"Reason: the price is not agreed":      api.Substantive,
		"DN: cn=Odile Quill, o=without effect": api.Substantive,
		"fee cut to £900":                      api.Substantive,
	} {
		rows := []string{"Digitally signed", "by Odile Quill", middle, "Date: 2027.05.04", "10:12:44 +01'00'"}
		signed, fills := pages(signingPage), ""
		for i, text := range rows {
			over(signed, 300, float32(300+9*i), 8, text)
		}
		if class == api.Filled {
			fills = "Digital signature's box=" + strings.Join(rows, " ")
		}
		wantFills(t, word(signingPage), signed, class, fills)
	}
}

func TestAValueSetLowMakesNoRowOfItsOwn(t *testing.T) {
	// The reader has put the right column into later rows. It is only a move if it stands lower.
	form := func(lateRows int, lower float32) *document.Document {
		doc := pages(agreedSentence)
		for i, text := range []string{"Name:", "Witness:", "Title:", "Address:"} {
			line := &inCell(doc, i/2, i%2, 2+lower*float32(i%2), text).Lines[i+1]
			line.Cell.Bounds, line.Cell.Row = document.Box{}, line.Cell.Row+lateRows*((i+1)/2)
		}
		return doc
	}
	wantFills(t, form(0, 0), over(form(1, 0), 110, 204, 9, "Odile Quill"), api.Filled, "Name=Odile Quill")
	wantFills(t, form(0, 0), over(form(1, 20), 110, 204, 9, "Odile Quill"), api.Substantive, "Name=Odile Quill")
}

func TestATintedFieldMayHideItsBlank(t *testing.T) {
	tinted := func(left float32) *document.Document {
		signed := over(over(pages(agreedSentence+"\nName:"), 250, 114, 10, "______"), left+2, 114, 9, "Odile Quill")
		inked(signed, document.Box{Left: left, Top: 113, Right: left + 120, Bottom: 125}).Graphics[0].Kind = document.Drawing
		return signed
	}
	base := word(agreedSentence + "\nName: ______________________________")
	wantFills(t, base, tinted(130), api.Filled, "Name=(ink); Name=Odile Quill")
	wantFills(t, base, tinted(330), api.Substantive, "")
}

func TestWordsOnAScansBlankAreListed(t *testing.T) {
	base := word(agreedSentence + "\nDate: ______")
	wantFills(t, base, scanned(agreedSentence+"\nDate: rent is halved"), api.Filled, "Date=rent is halved")
	wantFills(t, base, scanned(agreedSentence+"\nDate: rent is not due"), api.Substantive, "")
}

func TestTheGapBetweenTwoCaptionsTakesAValue(t *testing.T) {
	const form = agreedSentence + "\nLandlord |  | Tenant | \n"
	wantFills(t, word(form+"Print name |  | Print name | "), word(form+"Print name | Kim Ito | Print name | Jo Park"), api.Filled,
		"Print name (Landlord)=Kim Ito; Print name (Tenant)=Jo Park")
	wantFills(t, word(form+"Deposit |  | 900 | "), word(form+"Deposit | minus | 900 | "), api.Substantive, "")
}

func TestACaptionThatRepeatsNamesItsParty(t *testing.T) {
	for _, c := range [][3]string{
		{"BUYER\tSELLER\nName: ____\tName: ____", "BUYER\tSELLER\nName: ____\tName: Jo Park", "Name (SELLER)=Jo Park"},
		{"COMPANY:\nBy: ____\nDate: ____\nINVESTOR:\nBy: ____\nDate: ____", "COMPANY:\nBy: ____\nDate: 3/3/27\nINVESTOR:\nBy: ____\nDate: 4/3/27", "Date (COMPANY)=3/3/27; Date (INVESTOR)=4/3/27"},
		{"Signatures below\nName: ____\nName: ____", "Signatures below\nName: ____\nName: Jo Park", "Name=Jo Park"},
	} {
		wantFills(t, word(agreedSentence+"\n"+c[0]), word(agreedSentence+"\n"+c[1]), api.Filled, c[2])
	}
}

func TestAnEmptyColumnTakesAValueInEachRow(t *testing.T) {
	const table = agreedSentence + "\nMember | Signature\n"
	wantFills(t, word(table+"101 | \n102 | "), word(table+"101 | Jo Park\n102 | Al Cho"), api.Filled, "Signature=Jo Park; Signature=Al Cho")
	wantFills(t, word(table+"101 | Jo Park\n102 | "), word(table+"101 | Jo Park\n102 | Al Cho"), api.Substantive, "")

	form := func() *document.Document {
		doc := inCell(inCell(pages(agreedSentence), 0, 0, 2, "Member"), 0, 1, 2, "Signature")
		return inCell(inCell(doc, 1, 0, 2, "101"), 2, 0, 2, "102")
	}
	wantFills(t, form(), inked(form(), document.Box{Left: 230, Top: 310, Right: 340, Bottom: 340}), api.Filled, "Signature=(ink)")
	wantFills(t, form(), inked(form(), document.Box{Left: 72, Top: 300, Right: 180, Bottom: 330}), api.Substantive, "")
}

func TestAValueMayStandUnderItsCaption(t *testing.T) {
	form := func() *document.Document { return pages(agreedSentence + "\nAddress:") }
	wantFills(t, form(), over(form(), 76, 134, 9, "Mill Lane"), api.Filled, "Address=Mill Lane")
	wantFills(t, form(), over(form(), 76, 170, 9, "Mill Lane"), api.Substantive, "")
	wantFills(t, form(), over(over(form(), 130, 114, 9, "Mill Lane"), 76, 134, 9, "And Garage"), api.Substantive, "Address=Mill Lane")
}

func TestAValueMayStandHighOverACellsBorder(t *testing.T) {
	form := func() *document.Document {
		doc := over(pages(agreedSentence), 74, 242, 10, "Site manager")
		doc.Blanks = []document.Blank{{Page: 1, Place: document.Place{Line: 1}, Box: document.Box{Left: 70, Top: 228, Right: 220, Bottom: 240}}}
		return doc
	}
	wantFills(t, form(), over(form(), 74, 202, 9, "Kim Ito"), api.Filled, "Site manager=Kim Ito")
	wantFills(t, form(), over(form(), 74, 160, 9, "Kim Ito"), api.Substantive, "")
}

func TestEachCaptionUnderARuleHasItsOwnValue(t *testing.T) {
	form := func() *document.Document {
		return over(pages(agreedSentence+"\n"+strings.Repeat("_", 80)+"\nTitle"), 350, 128, 10, "Date")
	}
	wantFills(t, form(), over(over(form(), 76, 111, 9, "Owner"), 352, 111, 9, "3/3/27"), api.Filled, "Title=Owner; Date=3/3/27")

	const captions = "\nPlace\tSignature"
	wantFills(t, word(agreedSentence+"\n______\t______"+captions), word(agreedSentence+"\n___Bonn___\t___Jo Park___"+captions), api.Filled, "Place=Bonn; Signature=Jo Park")
}

func TestAFramesBracketIsPartOfIt(t *testing.T) {
	for left, class := range map[float32]api.Class{290: api.Filled, 250: api.Substantive} {
		signed := inked(over(pages(signingPage), 300, 300, 5, "DocuSigned by:"), document.Box{Left: left, Top: 302, Right: left + 8, Bottom: 303})
		signed.Graphics[0].Kind = document.Drawing
		wantFills(t, word(signingPage), signed, class, "Signing service's frame=DocuSigned by:")
	}
}

func TestUnderlinedTabsBelongToTheCaptionBeforeThem(t *testing.T) {
	form := func(value string) *document.Document {
		doc := word(agreedSentence + "\nBUYER\tSELLER\nName: " + value + "\t\tName: \t")
		doc.Blanks = []document.Blank{{Place: document.Place{Line: 2, Offset: 6 + len(value)}}, {Place: document.Place{Line: 2, Offset: 14 + len(value)}}}
		return doc
	}
	wantFills(t, form(""), form("Jo Park"), api.Filled, "Name (BUYER)=Jo Park")
}

func TestAValueKeepsAFigureThatALineOfTheBaseHasToo(t *testing.T) {
	wantFills(t, word(agreedSentence+"\nDate: ______\n3"), word(agreedSentence+"\nDate: 3/5/2027"), api.Substantive, "Date=3/5/2027")
}

func TestAValueInAGridNamesItsColumn(t *testing.T) {
	const heads = agreedSentence + "\n | Provider | Customer\n"
	wantFills(t, word(heads+"Name |  | "), word(heads+"Name | Kim Ito | Jo Park"), api.Filled, "Name (Provider)=Kim Ito; Name (Customer)=Jo Park")
}

func TestTheLastCaptionOfACellsBlockTakesAValue(t *testing.T) {
	form := func(first, last string) *document.Document {
		doc := word(agreedSentence + "\n" + first + " | " + last + " | Customer")
		doc.Lines[2].Cell = doc.Lines[1].Cell
		return doc
	}
	wantFills(t, form("Title:", "Name:"), form("Title:", "Name: Jo Park"), api.Filled, "Name=Jo Park")
	wantFills(t, form("Buyer", "Name:"), form("Buyer", "Name: Jo Park"), api.Substantive, "")
}

func TestLinesThatStandWhereTheyDidAreReadInTheBasesOrder(t *testing.T) {
	form := func(last string, order ...int) *document.Document {
		doc := pages(agreedSentence)
		texts := []string{"For the Buyer", "Name:", "Title:", "Signature:", "For the Seller", "Name:", "Title:", last}
		for _, i := range order {
			over(doc, float32(74+230*(i/4)), float32(200+25*(i%4)), 10, texts[i])
		}
		return doc
	}
	base := form("Signature:", 0, 1, 2, 3, 4, 5, 6, 7)
	for last, class := range map[string]api.Class{"Signature:": api.Filled, "Witness:": api.Substantive} {
		signed := inked(form(last, 0, 1, 2, 4, 5, 3, 6, 7), document.Box{Left: 80, Top: 292, Right: 190, Bottom: 326})
		if got := report(t, base, signed, executed); got.ExitClass != class {
			t.Errorf("with %q: got %s", last, outline(got))
		}
	}
}
