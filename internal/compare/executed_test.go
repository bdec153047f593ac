package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/compare"
	"chirograph/internal/compare/fill"
	"chirograph/internal/document"
)

var executed = options{Executed: true}

func fillsOf(r api.Report) string {
	var list []string
	for _, f := range r.Summary.Filled {
		if f.Value == nil {
			f.Value = new("(ink)")
		}
		list = append(list, f.Caption+"="+*f.Value)
	}
	return strings.Join(list, "; ")
}

// over prints words at a place on the last page, as a signing service does. They are read after all the others.
func over(doc *document.Document, left, top, size float32, text string) *document.Document {
	l := pages(text).Lines[0]
	l.Page, l.Size = len(doc.Pages), size
	shift := func(b document.Box) document.Box {
		return document.Box{Left: b.Left - 74 + left, Top: top, Right: b.Right - 74 + left, Bottom: top + size}
	}
	l.Box = shift(l.Box)
	for i := range l.Anchors {
		l.Anchors[i].Page, l.Anchors[i].Box = int32(l.Page), shift(l.Anchors[i].Box)
	}
	doc.Lines = append(doc.Lines, l)
	return doc
}

func inked(doc *document.Document, box document.Box) *document.Document {
	size := document.Size{Width: box.Width(), Height: box.Height()}
	doc.Graphics = append(doc.Graphics, document.Graphic{Kind: document.Ink, Page: len(doc.Pages), Box: box, Size: size, Digest: "ink", Place: document.Place{Line: len(doc.Lines)}})
	return doc
}

// The lines of signingPage are 14 points apart, from 100 down. Its blanks reach from 102 to 202.
const (
	agreedSentence = "The Buyer shall pay the whole of the price before it takes the goods away."
	signingPage    = agreedSentence + "\nSigned for the Buyer\nSign: ____________________\nName: ____________________"
	certificate    = "\n===\nCertificate Of Completion\nEnvelope Id: 7C1E44B29A0D4F6B8E2155D3A90C17FE\tStatus: Completed\nSigner Events\nWill Quill\tSigned: 11 May 2027\n"
)

func fillRules() []rule {
	signed := func() *document.Document { return pages(signingPage) }
	return []rule{
		{"filled_blank: a name", word(signingPage), over(signed(), 110, 138, 9, "Odile Quill"), over(signed(), 110, 170, 9, "Odile Quill"), api.Filled},
		{"initials: at the foot", word(signingPage), over(signed(), 540, 770, 10, "OQ"), over(signed(), 540, 770, 10, "NOT"), api.Filled},
		{"signature_frame: its caption", word(signingPage), over(signed(), 300, 120, 5, "DocuSigned by:"), over(signed(), 300, 120, 5, "Varied by:"), api.Filled},
		{"certificate_page: with a term", word(signingPage), pages(signingPage + certificate), pages(signingPage + certificate + "Delivery is free"), api.Filled},
	}
}

func TestValuesInTheBasesRoomsAreFills(t *testing.T) {
	for _, c := range []struct{ base, signed, fills string }{
		{"It is dated ________ and binds both.", "It is dated 12 May 2027 and binds both.", "It is dated=12 May 2027"},
		{"Name: __________", "Name: __Will Quill____", "Name=Will Quill"},
		{"Made this ...... day of ........ 2027.", "Made this 3rd day of May 2027.", "Made this=3rd; day of=May"},
		{"It is with [Name] of [Address] alone.", "It is with Ash Ltd of No. 4 Mill Lane alone.", "It is with [Name]=Ash Ltd; of [Address]=No. 4 Mill Lane"},
		{"Title: [Title of Director]\nIt ends.", "Title: Non-Executive Director\nIt ends.", "Title [Title of Director]=Non-Executive Director"},
		{"It pays.\nName:\nDate:", "It pays.\nName: Odile Quill\nDate: 5/11/2027", "Name=Odile Quill; Date=5/11/2027"},
		{"Bank | \nDeposit | 900", "Bank | Ludlow Mutual\nDeposit | 900", "Bank=Ludlow Mutual"},
		{"It pays.\n____________\nPrint name", "It pays.\nJ. Okafor\nPrint name", "Print name=J. Okafor"},
		{"It pays.\nBuyer's signature", "It pays.\nOdile Quill\nBuyer's signature", "Buyer's signature=Odile Quill"},
		{"Date: Click or tap to enter a date.", "Date: 5 June 2027", "Date Click or tap to enter a date.=5 June 2027"},
		{"Made in May, 20____ by both.", "Made in May, 2027 by both.", "Made in May 20=2027"},
		{"It starts in 202_ and ends.", "It starts in 2027 and ends.", "It starts in 202_=2027"},
		{"Phone: ______ Date: ___/___/____", "Phone: N/A Date: _04_/_05_/_2027_", "Phone=N/A; Date=04; Date=05; Date=2027"},
		{"Signature: __________", "Signature: /s/ Will Quill", "Signature=/s/ Will Quill"},
		{"Title: __________", "Title: head of global sales", "Title=head of global sales"},
		{"Title: __________", "Title: Head of IS", "Title=Head of IS"},
		{"Date: __________", "Date: 12 de mayo de 2027", "Date=12 de mayo de 2027"},
		{"Deposit: __________", "Deposit: £900 per flat", "Deposit=£900 per flat"},
		{"It pays.\n[Name]\n[Street]\nIt ends.", "It pays.\nOdile Quill\nMill Lane\nIt ends.", "[Name]=Odile Quill; [Street]=Mill Lane"},
		{"Made on the 4th of ........ 20......", "Made on the 4th of March 2027", "Made on the 4th of=March 2027"},
		{"Title: __________", "Title: Head of Payment Services", "Title=Head of Payment Services"},
		{"Name: __________", "Name: Helen Price, self employed", "Name=Helen Price, self employed"},
		{"Company: __________", "Company: Allied Warranty Limited", "Company=Allied Warranty Limited"},
		{"Address: __________", "Address: Section 4, Deposit Road", "Address=Section 4, Deposit Road"},
		{"Title: __________", "Title: Director, legal affairs", "Title=Director, legal affairs"},
		{"Name: __________", "Name: p.p. Amir al Rashid, solicitor", "Name=p.p. Amir al Rashid, solicitor"},
		{"Name: __________", "Name: jo park", "Name=jo park"},
		{"Address: __________", "Address: Chez Luc, 12 rue des petits champs", "Address=Chez Luc, 12 rue des petits champs"},
		{"Date: __________", "Date: Friday 5 March 2027, 9:14 Eastern Standard Time", "Date=Friday 5 March 2027, 9:14 Eastern Standard Time"},
		{"Title: __________", "Title: Director, strategic partnerships", "Title=Director, strategic partnerships"},
		{"Date: __________", "Date: 3 giugno 2027", "Date=3 giugno 2027"},
		{"Payment: __________", "Payment: Net 30", "Payment=Net 30"},
		{"日期：________", "日期：2027年5月12日", "日期=2027年5月12日"},
	} {
		for _, formats := range [][2]func(string) *document.Document{{word, word}, {word, pages}, {pages, pages}} {
			base, signed := formats[0](c.base), formats[1](c.signed)
			got := report(t, base, signed, executed)
			if got.ExitCode != 5 || got.OK || fillsOf(got) != c.fills || got.Summary.Edits > 0 {
				t.Errorf("%q as %+v: got %s with %q\n%s", c.signed, signed.Traits, got.ExitClass, fillsOf(got), outline(got))
			}
			plain := result(t, base, signed, options{})
			if plain.Report.ExitClass != api.Substantive || !compare.OnlyFilled(t.Context(), base, signed, &plain.Script) {
				t.Errorf("%q without executed: got %s, or no hint", c.signed, plain.Report.ExitClass)
			}
		}
	}
}

func TestTermsAreNoFills(t *testing.T) {
	for _, c := range [][2]string{
		{"Date: ________", "Date: 5 June, but clause 4 shall lapse"},
		{"Title: ________", "Title: Director without liability"},
		{"Title: ________", "Title: Director, subject to approval"},
		{"Title: ________", "Title: The Buyer May Withdraw"},
		{"Date: ________", "Date: 4 May 2027, rent £900"},
		{"It begins on [Start Date] at noon.", "It begins on 1 June, rent free for summer, at noon."},
		{"It has space number ____ too.", "It has space number 17 and the large garage too."},
		{"It pays $______ at once.", "It pays $5,000 each quarter at once."},
		{"Address: ________", "Address: 9 Mill Road, rent halved each year"},
		{"Reference: ________", "Reference: the rent is halved"},
		{"Name: ________", "Name: Odile Quill. CLAUSE 2 IS DELETED"},
		{"Name: ________", "Name: Tenant May sublet"},
		{"Name: ________", "Name: Odile Quill. SECTION 2 IS"},
		{"Title: ________", "Title: WAIVED"},
		{"Date: ________\n900", "Date: 900/2"},
		{"Name: ________", "Name: Jo Park, awaiting approval"},
		{"Its: ________", "Its: VP; Consultant keeps IP"},
		{"Title: ________", "Title: Owner. Auto-renews annually"},
		{"Signature: ________", "Signature: Trial Basis Only"},
		{"Date: ________", "Date: June 2, 2027 to Dec 2027"},
		{"Date: ________", "Date: June 2, 2027 Tenant Keeps Garage"},
		{"Agreed as of ________", "Agreed as of June 1, 2027 or later"},
		{"Date: ________", "Date: 3 June 2027 (expires 30 June)"},
		{"Company: ________", "Company: Ash Ltd or nominee"},
		{"Login: ________", "Login: patents licensed"},
		{"Title: ________", "Title: CEO, Notice Waived"},
		{"Title: ________", "Title: Director, exclusive supply"},
		{"Name (in capitals): ________", "Name (in capitals): JO PARK, NET 90"},
		{"Occupation: ________", "Occupation: see clause 3"},
		{"Ort: ________", "Ort: Köln, unter Vorbehalt"},
		{"Made on the 4th of ........ 20......", "Made on the 4th of March"},
		{"It starts in 202_ and ends.", "It starts in 2031 and ends."},
		{"It pays 20____ in all.", "It pays 20000 in all."},
		{"It pays 20 in all.", "It pays 2027 in all."},
		{"Name: ________", "Name: a b c d e f g h i j k l m"},
		{"Name: ________\nIt ends.", "Name: Odile Quill\nFee halved\nIt ends."},
		{"Name: Odile Quill", "Name: Tobias Marsh"},
		{"Name: Odile Quill", "Name: Odile Quill as agent"},
		{"Pay ________ net each month.", "Pay 900 each month."},
		{"Pay within [30] days.", "Pay within 90 days."},
		{"Pay within [thirty] days.", "Pay within ninety days."},
		{"It is an [exclusive] licence.", "It is an exclusive licence."},
		{"It pays. [It may withdraw.] It ends.", "It pays. Rent free. It ends."},
		{"It is dated [DATE] today.", "It is dated today."},
		{"Fee ............ 500", "Fee ............ minus 500"},
		{"Excluded items:\n(a) glass;\n(b) tin.", "Excluded items: wood and\n(a) glass;\n(b) tin."},
		{"Bank | \nDeposit | GBP 900", "Bank | \nDeposit | GBP 900 refundable"},
		{"Bank | \nDeposit | 900", "Bank charges | \nDeposit | 900"},
	} {
		for _, formats := range [][2]func(string) *document.Document{{word, word}, {word, pages}, {pages, pages}} {
			base, signed := formats[0](c[0]), formats[1](c[1])
			if got := report(t, base, signed, executed); got.ExitClass != api.Substantive {
				t.Errorf("%q as %+v: got %s with %q", c[1], signed.Traits, got.ExitClass, fillsOf(got))
			}
			if compare.OnlyFilled(t.Context(), base, signed, &result(t, base, signed, options{}).Script) {
				t.Errorf("%q is said to be only filled", c[1])
			}
		}
	}
}

func TestWhatIsPrintedOverAPageIsSeatedByItsBox(t *testing.T) {
	signed := func() *document.Document { return pages(signingPage) }
	for want, candidates := range map[string][]*document.Document{
		"Sign=(ink)":     {inked(signed(), document.Box{Left: 105, Top: 112, Right: 190, Bottom: 142})},
		"Initials=(ink)": {inked(signed(), document.Box{Left: 540, Top: 760, Right: 570, Bottom: 780})},
		"": {
			over(signed(), 330, 142, 9, "as agent"),
			over(signed(), 540, 100, 9, "VOID"),
			inked(signed(), document.Box{Left: 105, Top: 98, Right: 190, Bottom: 142}),
			inked(signed(), document.Box{Left: 105, Top: 125, Right: 500, Bottom: 400}),
			inked(signed(), document.Box{Left: 105, Top: 300, Right: 190, Bottom: 330}),
		},
	} {
		for i, candidate := range candidates {
			for _, base := range []*document.Document{word(signingPage), signed()} {
				if got := report(t, base, candidate, executed); fillsOf(got) != want || (got.ExitClass == api.Substantive) != (want == "") {
					t.Errorf("%q, case %d: got %s with %q", want, i, got.ExitClass, fillsOf(got))
				}
			}
		}
	}
}

func TestInkOverAFigureIsNoFill(t *testing.T) {
	const form = agreedSentence + "\nRent: GBP 900\nOrder: ____________________"
	for top, want := range map[float32]api.Class{126: api.Filled, 112: api.Substantive} {
		signed := inked(pages(form), document.Box{Left: 105, Top: top, Right: 190, Bottom: 140})
		if got := report(t, word(form), signed, executed); got.ExitClass != want {
			t.Errorf("ink from %v down: got %s with %q", top, got.ExitClass, fillsOf(got))
		}
	}
}

func TestABorderMayCrossAValueButNoAgreedWord(t *testing.T) {
	for left, want := range map[float32]api.Class{105: api.Filled, 70: api.Substantive} {
		signed := inked(over(pages(signingPage), 110, 141, 9, "Odile Quill"), document.Box{Left: left, Top: 146, Right: 250, Bottom: 146.5})
		signed.Graphics[0].Kind, signed.Graphics[0].Border = document.Drawing, true
		if got := report(t, word(signingPage), signed, executed); got.ExitClass != want || fillsOf(got) != "Name=Odile Quill" {
			t.Errorf("a border from %v on: got %s with %q", left, got.ExitClass, fillsOf(got))
		}
	}
}

func TestFillsAreListedDownThePage(t *testing.T) {
	const form = agreedSentence + "\nTitle: ________________________________________\nName: ____________________"
	for _, top := range []float32{110, 114} {
		signed := over(over(pages(form), 200, top, 9, "Director"), 110, top+14, 5, "Odile Quill")
		if got := fillsOf(report(t, word(form), signed, executed)); got != "Title=Director; Name=Odile Quill" {
			t.Errorf("from %v down: got %q", top, got)
		}
	}
}

func TestAValueThatWrapsIsListedAfterThoseBeforeIt(t *testing.T) {
	got := fill.List(pages(signingPage), []fill.Fill{
		{Caption: "party", Page: 1, Box: document.Box{Left: 72, Top: 100, Right: 520, Bottom: 124}},
		{Caption: "date", Page: 1, Box: document.Box{Left: 200, Top: 100, Right: 260, Bottom: 111}},
	})
	if got[0].Caption != "date" {
		t.Errorf("got %+v", got)
	}
}

func TestACopyThatNobodySignedGetsAWarning(t *testing.T) {
	for want, signed := range []*document.Document{over(pages(signingPage), 110, 138, 9, "Odile Quill"), pages(signingPage)} {
		if got := report(t, word(signingPage), signed, executed).Warnings; strings.Count(fmt.Sprint(got), "no signature") != want {
			t.Errorf("want %d, got %q", want, got)
		}
	}
}

func TestACertificateHoldsNoTerms(t *testing.T) {
	for _, line := range []string{"Fee Reduced To GBP 900", "ALL FEES ARE WAIVED", "Status: Buyer keeps the jars", "Supplier May Terminate Now", "Notice Period: 10 Days", "Payment Terms: Net 90", "Late Charges Waived", "Governing Law: Texas", "Signed by Odile Quill, not the Buyer"} {
		if got := report(t, word(signingPage), pages(signingPage+certificate+line), executed); got.Summary.Edits != 1 || len(got.Summary.Filled) != 1 {
			t.Errorf("%q: got %s", line, outline(got))
		}
	}
	const record = "Subject: Please DocuSign: jar order final.docx\nSecurity Level: Email, Account Authentication\n(None)\nIT Director\nPortland, OR 97201\nTime Zone: (UTC-08:00) Pacific Time (US & Canada)\n" +
		"Not Offered via DocuSign\nDocument e-signed by Theresa May (tm@ash.example)\nSignature Date: 2027-05-12 - 1:29:25 PM GMT - Time Source: server"
	if got := report(t, word(signingPage), pages(signingPage+certificate+record), executed); got.ExitClass != api.Filled {
		t.Errorf("the service's own lines: got %s", outline(got))
	}
	if got := report(t, word(signingPage), pages(signingPage+certificate+"===\nSchedule Two"), executed); got.Summary.Edits != 1 {
		t.Errorf("a page after it: got %s", outline(got))
	}
	disclosure := "===\nELECTRONIC RECORD AND SIGNATURE DISCLOSURE\nYou may ask us for paper copies."
	if got := report(t, word(signingPage), pages(signingPage+certificate+disclosure), executed); got.Summary.Edits != 0 || got.Summary.Unverified != 1 {
		t.Errorf("the sender's terms: got %s", outline(got))
	}
}

func TestFillsStayListedBesideAnEdit(t *testing.T) {
	base, signed := word("Pay 900.\nName: ______\nName: ______"), word("Pay 950.\nName: Ann Ash\nName: Ann Ash")
	got := report(t, base, signed, executed)
	if got.ExitCode != 2 || got.Summary.Edits != 1 || fillsOf(got) != "Name=Ann Ash; Name=Ann Ash" {
		t.Fatalf("got %s with %q", outline(got), fillsOf(got))
	}
	ids := append(idsOf(got), got.Summary.Filled[0].ID, got.Summary.Filled[1].ID)
	for n, want := range map[int]api.Class{1: api.Filled, 2: api.Filled, 3: api.Clean} {
		if got := report(t, base, signed, options{Executed: true, Accept: ids[:n]}); got.ExitClass != want {
			t.Errorf("with %d accepted: got %s", n, got.ExitClass)
		}
	}
	if merged := fmt.Sprint(result(t, base, signed, options{Executed: true, Redline: true}).Redline); strings.Count(merged, "Ann Ash") != 2 {
		t.Errorf("the redline lacks the values: %s", merged)
	}
}

func TestABrokenSealBlocksOnlyASignedCopy(t *testing.T) {
	sealed := pages(signingPage)
	sealed.Signatures = []document.Signature{{Signer: "Ash Ltd", Intact: true}, {Signer: "Elm plc"}}
	got := report(t, word(signingPage), sealed, executed).Candidate.Unverified
	if !slices.EqualFunc(got, []string{"Elm plc"}, func(u api.Unverified, name string) bool { return strings.Contains(u.Reason, name) }) {
		t.Errorf("got %+v", got)
	}
	if got := report(t, word(signingPage), sealed); got.ExitClass != api.Clean {
		t.Errorf("without executed: got %s", got.ExitClass)
	}
}

func TestAValueInOtherTypeMakesNoHeadingOfItsCaption(t *testing.T) {
	base := pages("It is agreed.\n{b:Company Name:}\n{b:Date Signed:}")
	signed := with(pages("It is agreed.\n{b:Company Name:}\n{b:Date Signed:} 4 March 2027"), func(doc *document.Document) { doc.Lines[2].Size = 12 })
	if got := report(t, base, signed, executed); got.ExitClass != api.Filled {
		t.Errorf("got %s: %s", got.ExitClass, outline(got))
	}
}
