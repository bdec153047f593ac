package compare_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chirograph/api"
	"chirograph/internal/compare"
	"chirograph/internal/document"
)

const (
	term    = "Term\n\nIt lasts two years."
	fees    = "Fees\n\nPay $1,000 monthly."
	law     = "Law\n\nEnglish law governs."
	signing = "\n\nSigned for Ash Ltd\n\nName: ______"
)

func clauses(texts ...string) *document.Document {
	var source strings.Builder
	for i, text := range texts {
		fmt.Fprintf(&source, "## %d. %s\n\n", i+1, text)
	}
	return md(source.String())
}

func TestDifferences(t *testing.T) {
	for _, c := range []struct {
		name            string
		base, candidate *document.Document
		want            string
	}{
		{"one inserted clause", clauses(term, law), clauses(term, fees, law), "added 2. Fees: wording 2 →Fees Pay $1,000 monthly."},
		{"a clause before the signatures", clauses(term, law+signing), clauses(term, law, fees+signing), "added 3. Fees: wording 3 →Fees Pay $1,000 monthly."},
		{"a clause moved before the signatures", clauses(fees, term, law+signing), clauses(term, law, fees+signing), "moved 1. Fees:"},
		{"a shortened table after a lost clause", word("#<1.>Term\nLong.\n#<2.>Law\nOurs.\nItem sold | Net price\nCold storage | 12\nRoad and rail haulage | 9"), word("#<1.>Term\nLong.\nItem sold | Net price\nCold storage | 12"),
			"substantive 1. Term: number 2 Road and rail haulage 9→\nremoved 2. Law: wording 2 Law Ours.→"},
		{"a sentence left behind by a move", clauses(fees, term, law+"\n\nThis is void."), clauses(term, law, fees+"\n\nThis is void."),
			"substantive 1. Fees: moved 3 →This is void.\nsubstantive 3. Law: moved 3 This is void.→"},
		{"one clause for another", clauses(term, fees), clauses(term, law), "removed 2. Fees: wording 2 Fees Pay $1,000 monthly.→\nadded 2. Law: wording 2 →Law English law governs."},
		{"a reworded heading", clauses(term, fees), clauses(term, "Price"+fees[4:]), "substantive 2. Fees: wording 2 Fees→Price"},
		{"a longer heading", pages("1. Term\nLong.\n2. Liability\nIt is capped at ten."), word("#<1.>Term\nLong.\n#<2.>Limits of Liability\nIt is capped at ten."), "substantive 2. Liability: wording 2 →Limits of"},
		{"numbers in a column", word("1. | Term\n1.1 | It is long.\n2. | Law\n2.1 | It is ours."), word("1. | Law\n1.1 | It is ours.\n2. | Term\n2.1 | It is long."), "moved 1. Term:"},
		{"an extract", txt("11. Term\n\nIt is long.\n\n12. Law\n\nIt is ours."), txt("11. Law\n\nIt is ours.\n\n12. Term\n\nIt is long."),
			"substantive 11. Term: number 11 11.→12.\nsubstantive 12. Law: number 12 12.→11."},
		{"a clause after the recitals", txt("(A) Ash sells.\n\n(B) Birch buys.\n\n1. Fee. It is due now.\n\n2. Law. It is ours."), txt("(A) Ash sells.\n\n(B) Birch buys.\n\n1. Term. All ends today.\n\n2. Fee. It is due now.\n\n3. Law. It is ours."),
			"added 1. Term: wording 1 →Term. All ends today."},
		{"a column that is gone", word("Item | Unit | Rate\nIce | tonne | 5"), word("Item | Rate\nIce | 5"), "substantive Document: wording Unit→; wording tonne→"},
		{"the blank line under a heading", md("## A\n\nIt pays.\n\nIt ends."), md("## A\nIt pays.\n\nIt ends."), ""},
		{"a blank line within a clause", md("## A\n\nIt pays.\n\nIt ends."), md("## A\n\nIt pays.\n\n\nIt ends."), "cosmetic A: spacing . It→. It"},
		{"a heading that wraps", pages("#Term of\n+#the Lease\nTen years.\n#Law\nOurs."), pages("#Term of the Lease\nTwo years.\n#Law\nOurs."), "substantive Term of the Lease: number Ten→Two"},
		{"capitals that wrap are one heading", txt("FEES\nDue now.\nNO WARRANTY IS\nGIVEN AT ALL\nfor ten days."), txt("FEES\nDue now.\nNO WARRANTY IS\nGIVEN AT ALL\nfor two days."), "substantive NO WARRANTY IS: number ten→two"},
		{"an automatic label in an untyped style", word("<A>It pays.\n<B>It ends."), word("<A>It pays.\n<B>It stays.\n<C>It ends."), "added B: wording B →It stays."},
		{"a hyphen before a break is shown", word("They resign it."), word("They re-\n+sign it."), "substantive Document: wording resign→re- sign"},
		{"a swap", clauses(term, fees), clauses(fees, term), "moved 1. Term:"},
		{"the preamble", md("Between Ash and Birch.\n\n## A\n\nx"), md("Between Ash and Cedar.\n\n## A\n\nx"), "substantive Preamble: wording Birch→Cedar"},
		{"a header", word("H1:Draft 1\nText."), word("H1:Draft 2\nText."), "substantive Header: number 1→2"},
		{"a note", word("#<1>Fee\nDue.{n:1}\n#<2>Law\nOurs.\nN1:By 1 May 2027."), word("#<1>Fee\nDue.{n:1}\n#<2>Law\nOurs.\nN1:By 1 June 2027."), "substantive 1 Fee: date 1 May→June"},
		{"a text box is placed by the side that declares it", pages("1. Fee\nDue now.\n2. Law\nOurs alone.\nNote that 500 is the cap."), word("#<1.>Fee\nDue now.\nB1:Note that 900 is the cap.\n#<2.>Law\nOurs alone."),
			"substantive 1. Fee: number 1 500→900"},
		{"a note goes with its clause", word("#A\nx\n#B\nDue.{n:1}\n#C\ny\nN1:Net."), word("#A\nx\n#C\ny"), "removed B: wording B Due. Net.→"},
		{"the finest label", word("#<7>Cap\n<7.1>None.\n<7.2>It may:\n<(a)>not pay;\n<(b)>leave.\n#<8>End\nNow."), pages("7 Cap\n7.1 None.\n7.2 It must:\n(a) pay;\n(b) leave.\n8 End\nNow."),
			"substantive 7 Cap: modal 7.2 may→must; negation 7.2(a) not→"},
		{"an inserted item", md("## A\n\n(a) cash;\n\n(b) goods."), md("## A\n\n(a) cash;\n\n(b) land;\n\n(c) goods."), "substantive A: wording (b) →land;"},
		{"a sentence past a run-in heading", md("## A\n\n1.1 **Fee.** It pays. It also insures the whole site.\n\n1.2 **End.** It leaves."), md("## A\n\n1.1 **Fee.** It pays.\n\n1.2 **End.** It also insures the whole site. It leaves."),
			"substantive A: moved 1.1 It also insures the whole site.→; moved 1.2 →It also insures the whole site."},
		{"whole words", md("At -20 or 10² on a.example/x."), md("At 20 or 10³ on b.example/x."), "substantive Document: number -20→20; number 10²→10³; wording a.example/x→b.example/x"},
		{"kinds", md(`The "Buyer" and Quillon; lawful. Ask the Buyer, see clause 4.`), md(`The "Buyer" and Quillоn; unlawful. Ask the Seller, see clause 5.`),
			"substantive Document: lookalike Quillon→Quillоn; negation lawful→unlawful; defined_term Buyer→Seller; reference 4→5"},
		{"characters", txt("乙方不得要求增加价款。"), txt("乙方得要求增加价款。"), "substantive Document: negation 不→"},
		{"hidden in the candidate", word("It pays."), word("It pays.{h:It waives.}"), "substantive Document: wording →It waives."},
		{"hidden in both", word("It pays.{h:Note}"), word("It pays.{h:Note}"), ""},
		{"hidden in the base", word("It pays.{h:Note}"), pages("It pays."), ""},
		{"newly hidden", word("It pays. It waives."), word("It pays. {h:It waives.}"), "substantive Document: wording It waives.→"},
		{"a reference to a clause that is gone", clauses(term+" See clause 3.", fees, law), clauses(term+" See clause 3.", fees),
			"substantive 1. Term: reference 1 3→3\nremoved 3. Law: wording 3 Law English law governs.→"},
		{"a declared reference", word("#<1>A\nAs {r:2} says.\n#<2>B\nIt pays all.\n#<3>C\nIt ends now."), word("#<1>A\nAs {r:3} says.\n#<2>C\nIt ends now.\n#<3>B\nIt pays all."), "moved 2 B:"},
		{"headings that a page does not show", word("#Term\nTwo years.\n#Fees\nPay ten."), pages("Term\nTwo years.\nFees\nPay two."), "substantive Fees: number ten→two"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := outline(report(t, c.base, c.candidate)); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestClauseTiers(t *testing.T) {
	for tier, source := range map[string]string{
		"h2":          "**1. No**\n\n## One\nx\n### Sub\n## Two\n\ny",
		"bold-prefix": "INTRO\n\n**1. One**\nx\n\n**2. Two**\n\ny",
		"numbered":    "INTRO\n\nARTICLE I\nOne\n\nx\n\n§ 2 Two\n\ny",
		"all-caps":    "intro\n\nFIRST\nx\n\nSECOND\n\ny",
	} {
		r := report(t, txt(source), txt(source+"z"))
		if d := r.Differences; r.Base.DetectionTier != tier || r.Base.ClausesTotal != 2 || len(d) != 1 || *d[0].Base != "y" || *d[0].ClauseIndexBase != 2 {
			t.Errorf("%s: got %s with %d clauses, and %s", tier, r.Base.DetectionTier, r.Base.ClausesTotal, must(json.Marshal(d)))
		}
	}
	r := report(t, txt(" one\n\ntwo\n"), txt("one\n\nthree"))
	if d := r.Differences[0]; r.Base.DetectionTier != "synthetic" || d.ClauseTitle != "Document" || *d.Base != "one\n\ntwo" {
		t.Errorf("got %s and %s", r.Base.DetectionTier, must(json.Marshal(d)))
	}
}

func TestEditSaysWhere(t *testing.T) {
	r := report(t, word("#<1>Cap\nNone.\n#<2>Fee\n<2.1>The fee is GBP 250,000 a year."), pages("1 Cap\nNone.\n===\n2 Fee\n2.1 The fee is GBP\n+25,000 a year."))
	want := api.Edit{Op: api.OpReplace, Base: "250,000", Candidate: "25,000", Kind: api.KindNumber, Label: "2.1", PageCandidate: new(2), Before: "The fee is GBP ", After: " a year."}
	want.ID = r.Differences[0].Edits[0].ID
	if diff := cmp.Diff([]api.Edit{want}, r.Differences[0].Edits); diff != "" {
		t.Error(diff)
	}
}

func TestRenumberingIsListed(t *testing.T) {
	r := report(t, clauses(term, law+"\n\n2.1 Courts.\n\n(a) here;\n\n(b) there."), clauses(term, fees, law+"\n\n3.1 Courts.\n\n(a) here;\n\n(b) there."))
	if diff := cmp.Diff([]api.Renumbered{{Base: "2", Candidate: "3"}, {Base: "2.1", Candidate: "3.1"}}, r.Summary.Renumbered); diff != "" {
		t.Error(diff)
	}
}

func warned(r api.Report, text string) bool {
	return slices.ContainsFunc(r.Warnings, func(w string) bool { return strings.Contains(w, text) })
}

func TestAChangedClauseThatMovedKeepsItsClass(t *testing.T) {
	r := report(t, clauses(term, fees, law), clauses(fees, law, term+" Or more."))
	if r.Summary.ClausesMoved != 0 || r.Summary.ClausesChanged != 1 || !warned(r, `"1. Term" also moved`) {
		t.Errorf("got %+v and %q", r.Summary, r.Warnings)
	}
}

func TestOptions(t *testing.T) {
	base := clauses(term, fees, law)
	changed := clauses(term+" Or more.", strings.Replace(fees, ",", "", 1), strings.Replace(law, " ", "  ", 1))
	for _, c := range []struct {
		options          options
		code, suppressed int
		warning          string
	}{
		{options{}, 2, 0, ""},
		{options{IgnoreClauses: []string{"TERM"}}, 3, 1, ""},
		{options{IgnoreClauses: []string{"term"}, Strict: true}, 2, 1, ""},
		{options{OnlyClauses: []string{"fee"}, StrictCosmetic: true}, 3, 2, ""},
		{options{OnlyClauses: []string{"law"}, StrictCosmetic: true}, 2, 2, ""},
		{options{OnlyClauses: []string{"law", "fee"}, IgnoreClauses: []string{"law", "fee"}}, 0, 3, ""},
		{options{OnlyClauses: []string{"trem"}}, 2, 0, `"trem" matches no clause`},
		{options{IgnoreClauses: []string{"1.", ""}}, 2, 0, `"1." matches no clause`},
		{options{MaxDifferences: 1}, 2, 0, "1 gravest of 3"},
	} {
		r := report(t, base, changed, c.options)
		if r.ExitCode != c.code || r.Summary.SuppressedByFilter != c.suppressed || r.OK != (c.code == 0) || c.warning != "" && !warned(r, c.warning) {
			t.Errorf("%+v: got code %d, %d suppressed, warnings %q", c.options, r.ExitCode, r.Summary.SuppressedByFilter, r.Warnings)
		}
	}
	if r := report(t, clauses(term, fees), clauses(term, "Notices"+fees[4:]), options{IgnoreClauses: []string{"notices"}}); r.ExitCode != 2 {
		t.Error("a clause hid behind a new title")
	}
}

func TestWhatCannotBeVerifiedBlocks(t *testing.T) {
	scanned := clauses(term, fees)
	scanned.Unverified = []document.Unverified{{Page: 2, Reason: "a scan"}}
	r := report(t, clauses(term, fees), scanned, options{OnlyClauses: []string{"term"}, IgnoreClauses: []string{"unverified"}, MaxDifferences: 1})
	if got := outline(r); got != "substantive Unverified:" || r.ExitCode != 2 || *r.Candidate.Unverified[0].Page != 2 {
		t.Errorf("got %q, code %d", got, r.ExitCode)
	}
}

func TestWhatIsSetAsideIsListed(t *testing.T) {
	r := report(t, md("One two. ____"), pages("H1:Confidential\t{p:1}\nOne {~:old}\n===\nH2:Confidential\t{p:2}\n+two. ____"))
	want := []api.SetAside{
		{Rule: "page_number", Text: "in the header", Count: 2}, {Rule: "repeated_header", Text: "Confidential", Count: 1}, {Rule: "unmatched_header", Text: "Confidential", Count: 1},
		{Rule: "struck_text", Text: "old", Count: 1}, {Rule: "blank_line", Text: "___", Count: 1},
	}
	if diff := cmp.Diff(want, r.Candidate.SetAside); diff != "" || !r.OK {
		t.Errorf("%s%q", diff, r.Warnings)
	}
}

func TestThreeHundredEditsFitASmallContext(t *testing.T) {
	for _, perClause := range []int{1, 10, 300} {
		var base, candidate strings.Builder
		for i := range 300 {
			const sentence = "The Contractor shall inspect works number %d at the yard within %d Business Days after a written request. Nothing else changes in it. "
			if i%perClause == 0 {
				heading := fmt.Sprintf("\n\n## Works %d\n\n", i)
				base.WriteString(heading)
				candidate.WriteString(heading)
			}
			fmt.Fprintf(&base, sentence, i, 10)
			fmt.Fprintf(&candidate, sentence, i, 20)
		}
		r := report(t, md(base.String()), md(candidate.String()), options{EditsOnly: true, MaxDifferences: 50})
		size := len(must(json.Marshal(r)))
		if size > 50_000 || r.Summary.ClausesChanged != 300/perClause || len(r.Warnings) < 2 || strings.Contains(*r.Differences[0].Base, "Nothing else") {
			t.Errorf("%d edits a clause: %d bytes, %+v, %q", perClause, size, r.Summary, r.Warnings)
		}
	}
}

func TestEndlessEditsAreJoined(t *testing.T) {
	r := report(t, txt(strings.Repeat("a b ", 60_000)+"last"), txt(strings.Repeat("A b ", 60_000)+"least"))
	edits := r.Differences[0].Edits
	if r.ExitCode != 2 || len(edits) > 50_001 || !strings.HasSuffix(edits[len(edits)-1].Candidate, "least") || !warned(r, "past 50000 edits") {
		t.Errorf("code %d, %d edits, %q", r.ExitCode, len(edits), r.Warnings)
	}
}

func TestCancellationStopsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := compare.Documents(ctx, md("a"), md("b"), false); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
