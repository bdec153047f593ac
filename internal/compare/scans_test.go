package compare_test

import (
	"slices"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

// scanned sketches what OCR gives once each page is accepted. A word that ends in ¿ is not sure, and a page without lines is illegible.
func scanned(sketch string) *document.Document {
	doc := pages(strings.ReplaceAll(sketch, "¿", ""))
	doc.Pages = nil
	for page := range 1 + strings.Count(sketch, "===") {
		doc.Pages = append(doc.Pages, document.Size{Width: 600, Height: 800})
		doc.Scans = append(doc.Scans, document.Scan{Page: page + 1, Illegible: true})
	}
	for _, l := range doc.Lines {
		scan := &doc.Scans[l.Page-1]
		scan.Illegible = false
		for _, word := range l.Anchors {
			scan.Words = append(scan.Words, document.ScannedWord{Box: word.Box, Sure: !strings.Contains(sketch, l.Text[word.Start:word.End]+"¿")})
		}
	}
	return doc
}

func scanRules() []rule {
	const terms = "The Buyer pays within thirty days of each invoice.\nThe Seller delivers each week."
	withLogo := word(terms)
	withLogo.Graphics = []document.Graphic{{Flow: document.Flow{Kind: document.Header, ID: 1}, Size: document.Size{Width: 90, Height: 14}, Digest: "logo"}}
	// The picture itself is another rule's matter.
	logoAnd := func(sketch string) *document.Document {
		doc := scanned(sketch)
		doc.Graphics = withLogo.Graphics
		return doc
	}
	threePages := word("It pays each month.\nIt gives notice in writing.\nIt keeps the goods dry.")
	return []rule{
		{"scanned_signs: a lost space", word("It pays in full 1 500."), scanned("It pays infull 1 500."), scanned("It pays in full 1500."), ""},
		{"scanned_signs: a note's marker", word("It pays.{n:1} It ends.\nN1:In cash."), scanned("It pays.? It ends.\nN1:In cash."), scanned("It pays. It? ends.\nN1:In cash."), ""},
		{"scanned_signs: a blank that was taken for a rule", word("It is dated ______ 2027."), scanned("It is dated 2027."), scanned("It is dated 2028."), ""},
		{"scanned_blank: a name", word("Name: ______\nIt ends."), scanned("Name: 0dile Qu1ll\nIt ends."), scanned("Name: Odile, not liable\nIt ends."), ""},
		{"scanned_blank: words on no blank", word("Name: ______\nIt ends."), scanned("Name: Odile\nIt ends."), scanned("Name:\nIt ends. Odile"), ""},
		{"scanned_picture: a logo", withLogo, logoAnd("HARROW & VANE\n" + terms), scanned("All prices are subject to change at any time\n" + terms), ""},
		{"scanned_picture: elsewhere", withLogo, scanned("HARROW & VANE\n" + terms), scanned(terms + "\nHARROW & VANE"), ""},
		{"unread_page: between others", threePages, scanned("It pays each month.\n===\n===\nIt keeps the goods dry."), scanned("It pays each month.\n===\nIt keeps the goods dry.\n==="), ""},
		{"doubtful: still blocks", word("It pays 10."), scanned("It pays 10."), scanned("It pays l0."), ""},
	}
}

func TestScanRulesForgiveOnlyOnScans(t *testing.T) {
	for _, r := range scanRules() {
		if got := report(t, r.base, r.same); got.Summary.Edits > 0 {
			t.Errorf("%s: got\n%s", r.name, outline(got))
		}
		if got := report(t, r.base, r.nearMiss); got.Summary.Edits == 0 {
			t.Errorf("%s: the near miss has no edit", r.name)
		}
		r.same.Scans = nil
		if got := report(t, r.base, r.same); got.Summary.Edits == 0 && !strings.HasPrefix(r.name, "doubtful") {
			t.Errorf("%s: forgiven on a page that is no scan", r.name)
		}
	}
}

func TestMissingWordsAreDoubtfulOnlyWhereTheScanIsPoor(t *testing.T) {
	const terms = "The Buyer may not assign the lease to anyone."
	for _, c := range []struct {
		base, scan string
		doubtful   bool
	}{
		{terms, "The Buyer may assign the lease to anyone.", false},
		{terms, "The Buyer may assign the 1ease to anyone.", true},
		{"H1:Subject to board approval\n" + terms, terms, true},
	} {
		got := report(t, word(c.base), scanned(c.scan))
		if got.Summary.Edits == 0 || got.Differences[0].Edits[0].Doubtful != c.doubtful {
			t.Errorf("%s: got %+v", c.scan, got.Differences)
		}
	}
}

func TestDoubtfulEditsComeAfterTheSureOnes(t *testing.T) {
	base := word("# 1. Term\nIt runs for 30 days from the modern date.\n# 2. Fees\nIt pays 0.27 a jar, and 750 at most, and may recover costs. The employee is the employer's only lawful agent.")
	got := report(t, base, scanned("1. Term\nIt runs for 80¿ days from the modem date.\n2. Fees\nIt pays 027 a jar, and 150 at most, and may not recover costs. The employer is the employcr's only unlawful agent."))
	var edits []string
	for _, d := range got.Differences {
		for _, e := range d.Edits {
			edits = append(edits, e.Candidate+map[bool]string{true: "?"}[e.Doubtful])
		}
	}
	if want := "150 not employer unlawful 027? employcr's? 80? modem?"; strings.Join(edits, " ") != want || got.ExitClass != api.Substantive {
		t.Errorf("got %q, want %s", edits, want)
	}
}

// A signed copy is often all print but for the page with the ink.
func TestAScannedPageExcusesNothingOnTheOthers(t *testing.T) {
	withScan := func(doc *document.Document) *document.Document {
		longer := *doc
		if len(doc.Pages) > 0 {
			longer.Pages = append(slices.Clone(doc.Pages), doc.Pages[0])
			longer.Scans = []document.Scan{{Page: len(longer.Pages)}}
		}
		return &longer
	}
	for _, r := range ruleCases() {
		if r.nearMiss.Traits.LaidOut {
			if got := report(t, withScan(r.base), withScan(r.nearMiss)); got.ExitClass != api.Substantive {
				t.Errorf("%s: got %s", r.name, got.ExitClass)
			}
		}
	}
}
