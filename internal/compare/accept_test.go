package compare_test

import (
	"slices"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

func idsOf(r api.Report) (ids []string) {
	for _, d := range r.Differences {
		for _, e := range d.Edits {
			ids = append(ids, e.ID)
		}
	}
	for _, u := range slices.Concat(r.Base.Unverified, r.Candidate.Unverified) {
		ids = append(ids, u.ID)
	}
	return ids
}

func withPicture(doc *document.Document, digest string, line int) *document.Document {
	doc.Graphics = append(doc.Graphics, document.Graphic{Digest: digest, Flow: doc.Lines[line].Flow, Place: document.Place{Line: line}})
	return doc
}

func TestAnIdCoversOneThingInOnePlace(t *testing.T) {
	const sentence = "The Buyer shall pay the sum of 900 on the first day of each month without any deduction. "
	repeated := func(changed int, to string) *document.Document {
		sentences := slices.Repeat([]string{sentence}, 4)
		sentences[changed] = strings.Replace(sentence, "900", to, 1)
		return md(strings.Join(sentences, ""))
	}
	logoOver := func(sections ...bool) *document.Document {
		doc := word("It pays.\nIt ends.\nIt is void.")
		for i, shown := range sections {
			doc.Lines[i].Section = i
			doc.Sections = append(doc.Sections, document.Section{Columns: 1, NewPage: true, Headers: document.Margins{First: i + 1, Even: i + 1, Odd: i + 1}})
			if shown {
				doc.Graphics = append(doc.Graphics, document.Graphic{Digest: "logo", Floats: true, Flow: document.Flow{Kind: document.Header, ID: i + 1}, Place: document.Place{Line: 3}})
			}
		}
		return doc
	}
	ringed := func(planLeft float32) *document.Document {
		doc := word("It is let.")
		doc.Graphics = []document.Graphic{
			{Digest: "plan", Floats: true, Frame: &document.Frame{From: 1, Box: document.Box{Left: planLeft, Right: planLeft + 300, Bottom: 200}}},
			{Digest: "ring", Floats: true, Frame: &document.Frame{From: 1, Box: document.Box{Left: 100, Right: 150, Bottom: 50}}},
		}
		return doc
	}
	const text, rates = "It pays.\nIt ends.\nIt is void.", "Item | Year 1 | Year 2\nIce | 5 | 5\n"
	for name, c := range map[string]struct{ base, known, other *document.Document }{
		"another value":          {repeated(0, "900"), repeated(1, "950"), repeated(1, "990")},
		"a repeated sentence":    {repeated(0, "900"), repeated(1, "950"), repeated(2, "950")},
		"another empty cell":     {word(rates + "Salt | | "), word(rates + "Salt | 7 | "), word(rates + "Salt | | 7")},
		"a clause elsewhere":     {clauses(term, law), clauses(term, fees, law), clauses(term, law, fees)},
		"another clause":         {clauses(term, law), clauses(term, fees, law), clauses(term, fees+" Or more.", law)},
		"another item":           {md("## A\n\n(a) cash;\n\n(b) goods."), md("## A\n\n(a) cash; land\n\n(b) goods."), md("## A\n\n(a) cash;\n\n(b) land goods.")},
		"a note elsewhere":       {word(text), word("It pays.{n:1}\nIt ends.\nIt is void.\nN1:Or not."), word("It pays.\nIt ends.{n:1}\nIt is void.\nN1:Or not.")},
		"another link":           {word("See {@a.example:this}."), word("See {@b.example:this}."), word("See {@c.example:this}.")},
		"a footer for a header":  {word("H1:Rev 1\nF1:Rev 1\n" + text), word("H1:Rev 2\nF1:Rev 1\n" + text), word("H1:Rev 1\nF1:Rev 2\n" + text)},
		"a logo in more places":  {logoOver(true, false, false), logoOver(true, true, false), logoOver(true, true, true)},
		"a plan under its ring":  {ringed(0), ringed(30), ringed(60)},
		"another picture":        {word(text), withPicture(word(text), "a", 1), withPicture(word(text), "b", 1)},
		"the picture elsewhere":  {word(text), withPicture(word(text), "a", 1), withPicture(word(text), "a", 2)},
		"the picture once again": {word(text), withPicture(word(text), "a", 1), withPicture(withPicture(word(text), "a", 1), "a", 2)},
	} {
		t.Run(name, func(t *testing.T) {
			first := report(t, c.base, c.known)
			ids := idsOf(first)
			if again := idsOf(report(t, c.base, c.known)); first.ExitCode != 2 || !slices.Equal(ids, again) {
				t.Fatalf("code %d with %q, then %q", first.ExitCode, ids, again)
			}
			if got := report(t, c.base, c.known, options{Accept: ids}); got.ExitClass != api.Clean || len(got.Summary.Accepted) != len(ids) || warned(got, "accept") {
				t.Errorf("accepted: got %s, %+v, %q", got.ExitClass, got.Summary.Accepted, got.Warnings)
			}
			if got := report(t, c.base, c.other, options{Accept: ids}); got.ExitCode != 2 {
				t.Errorf("the ids passed another copy: %+v", got.Summary.Accepted)
			}
		})
	}
}

func TestAnIdLastsIntoTheNextCopy(t *testing.T) {
	base, raised := clauses(term, fees, law), strings.Replace(fees, "1,000", "1,200", 1)
	ids := idsOf(report(t, base, clauses(term, raised, law)))
	next := pages("1. Start\nIt starts today.\n2. Term\nIt lasts two years.\n===\n3. Fees\nPay\n+$1,200 monthly.\n4. Law\nEnglish law governs.")
	if got := report(t, base, next, options{Accept: ids}); got.Summary.Edits != 1 || len(got.Summary.Accepted) != 1 {
		t.Errorf("got %s", outline(got))
	}
}

func TestALetterheadIsAcceptedOnceForEveryDocument(t *testing.T) {
	onLetterhead := func(text string) *document.Document {
		return withPicture(word("H1:Ash Ltd, 4 Mill Lane, is registered in Wales\n"+text), "logo", 0)
	}
	const one, other = "It pays.", "#<1>Term\nIt lasts two years.\n#<2>Law\nOurs."
	ids := idsOf(report(t, word(one), onLetterhead(one)))
	if got := report(t, word(other), onLetterhead(other), options{Accept: ids}); len(ids) == 0 || got.ExitClass != api.Clean || warned(got, "accept") {
		t.Errorf("%q: got %s, %q", ids, outline(got), got.Warnings)
	}
}

func TestAnIdThatMatchesNothingIsNamed(t *testing.T) {
	base, candidate := clauses(term, fees), clauses(term+" Or more.", fees)
	got := report(t, base, candidate, options{Accept: append(idsOf(report(t, base, candidate)), "f00"), IgnoreClauses: []string{"term"}})
	if want := []string{`accept: "f00" matches nothing`}; !slices.Equal(got.Warnings, want) || len(got.Summary.Suppressed) > 0 {
		t.Errorf("got %q and %v", got.Warnings, got.Summary.Suppressed)
	}
}

func TestTheSummaryCountsWhatBlocks(t *testing.T) {
	candidate := clauses("Term\n\nIt lasts ten whole months.", strings.Replace(fees, ",", "", 1), "Law\n\nFrench law governs only.")
	candidate.Unverified = []document.Unverified{{Reason: "a scan"}}
	for strict, want := range map[bool][3]int{false: {3, 2, 1}, true: {4, 3, 1}} {
		s := report(t, clauses(term, fees, law), candidate, options{Strict: strict, MaxDifferences: 1}).Summary
		if got := [3]int{s.Edits, s.ClausesBlocking, s.Unverified}; got != want {
			t.Errorf("strict %t: got %v, want %v", strict, got, want)
		}
	}
	got := report(t, clauses(term, fees), clauses(term, fees+" Or more."), options{IgnoreClauses: []string{"fees"}}).Summary.Suppressed
	if !slices.Equal(got, []api.Suppressed{{ClauseTitle: "2. Fees", Class: api.Substantive}}) {
		t.Errorf("got %v", got)
	}
}

func TestAShortReportKeepsTheChangedAmount(t *testing.T) {
	got := report(t, clauses(term, fees, law), clauses(term+" Or more.", strings.Replace(fees, "1,000", "9,000", 1), law+" Always."), options{MaxDifferences: 1})
	if want := "substantive 2. Fees: number 2 $1,000→$9,000"; outline(got) != want {
		t.Errorf("got %s", outline(got))
	}
}

func TestAnEditNamesItsFlowAndWhatIsCosmetic(t *testing.T) {
	edits := func(base, candidate string) []api.Edit {
		return report(t, word(base), word(candidate)).Differences[0].Edits
	}
	if got := edits("Pay 5.{n:1}\nN1:Net of 7.", "Pay 6.{n:1}\nN1:Net of 8."); got[0].In != "" || got[1].In != "note" {
		t.Errorf("got %+v", got)
	}
	if got := edits("It pays the whole sum now.", "{b:It} pays the whole  sum now."); got[0].Kind != api.KindEmphasis || got[1].Kind != api.KindSpacing {
		t.Errorf("got %+v", got)
	}
}
