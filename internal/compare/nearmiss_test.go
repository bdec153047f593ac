package compare_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/compare"
	"chirograph/internal/document"
)

// A rule forgives one difference from a base, and must still block a near miss.
type rule struct {
	// name starts with that of the rule that decides the case, and a colon, where one case stands for the rule.
	name                 string
	base, same, nearMiss *document.Document
	// class is what the forgiven difference counts as. Clean if unset.
	class api.Class
}

func ruleCases() []rule {
	return slices.Concat(
		spellingRules(),
		labelRules(),
		referenceRules(),
		marginRules(),
		flowRules(),
		tracedRules(),
		exportRules(),
		settingRules(),
		structureRules(),
		loneMarginRules(),
		paintRules(),
		groupingRules(),
		tellingRules(),
		layoutRules(),
		placeRules(),
		paperRules(),
		sidewaysRules(),
		orderRules(),
		coverRules(),
		printRules(),
		valueRules(),
		caseRules(),
		peerRules(),
		pointerRules(),
		directionRules(),
		combinedRules(),
		wordlessRules(),
		distanceRules(),
		arrangementRules(),
		ledRules(),
		reflowRules(),
		formatRules(),
		unruledRules(),
		languageRules(),
		lookalikeRules(),
	)
}

func TestRules(t *testing.T) {
	for _, r := range ruleCases() {
		t.Run(r.name, func(t *testing.T) {
			for other, want := range map[*document.Document]api.Class{r.same: cmp.Or(r.class, api.Clean), r.nearMiss: api.Substantive} {
				for direction, got := range map[string]api.Report{"forwards": report(t, r.base, other), "backwards": report(t, other, r.base)} {
					if got.ExitClass != want {
						t.Errorf("%s: got %s, want %s\n%s", direction, got.ExitClass, want, outline(got))
					}
				}
			}
		})
	}
}

// A rule that forgives must fire on its case's harmless pair, and one that blocks on its near miss.
// Those that only look at the candidate have a pair of their own, since a case is tried both ways.
func TestEachRuleHasANearMiss(t *testing.T) {
	cases := slices.Concat(ruleCases(), oneWayRules(), fillRules(), scanRules())
	for _, listed := range compare.Rules() {
		at := slices.IndexFunc(cases, func(r rule) bool { return strings.HasPrefix(r.name, listed.Name+":") })
		if at < 0 {
			t.Errorf("%s has no near miss", listed.Name)
			continue
		}
		r := cases[at]
		o := options{Executed: r.class == api.Filled}
		same, nearMiss := result(t, r.base, r.same, o), result(t, r.base, r.nearMiss, o)
		if same.Report.ExitClass == api.Substantive || nearMiss.Report.ExitClass != api.Substantive {
			t.Errorf("%s: got %s and %s", r.name, same.Report.ExitClass, nearMiss.Report.ExitClass)
		}
		decided := same
		if listed.Blocks {
			decided = nearMiss
		}
		if decided.Script.Fired[listed.Name] == 0 {
			t.Errorf("%s did not fire, but %v", r.name, decided.Script.Fired)
		}
	}
}

func oneWayRules() []rule {
	pictured := func(digest string) *document.Document {
		doc := word("It pays.")
		doc.Graphics = []document.Graphic{{Digest: digest}}
		return doc
	}
	const headed = "#Fees\nLow.\n#Term\nLong."
	listed := func(last string) *document.Document {
		return with(word("Contents\nFees\t1\nTerm\t1\n"+last+"\n"+headed), func(doc *document.Document) {
			for i := range 4 {
				doc.Lines[i].Contents = true
			}
		})
	}
	drawn := func(doc *document.Document) {
		doc.Graphics = []document.Graphic{{Kind: document.Drawing, Place: document.Place{Line: 1}, Size: document.Size{Width: 400}, Page: doc.Lines[0].Page, Box: document.Box{Top: 100, Right: 400, Bottom: 130}, Digest: "a"}}
	}
	return []rule{
		{"drawn_words: a chart's", with(word("It pays.\nIt ends."), drawn), with(word("It pays.\nIt ends."), drawn), with(pages("It pays.\nSales 40\nIt ends."), drawn), ""},
		{"covered_words: under a box", with(word("It pays in full."), underFloatingBox), pages("It pays in full."), pages("It pays {h:in full}."), ""},
		{"equation: on two lines", equation("It is P*(a+b)/c."), pages("It is 𝑃 ∗ (𝑎 + 𝑏)/𝑐."), pages("𝑎 + 𝑏\nIt is 𝑃 ∗\n𝑐."), ""},
		{"unnamed_sign: for another", word("It is ≤ 5."), pages("It is ≤ 5."), pages("It is \uF001 5."), ""},
		{"a stale entry with a number", listed("<3.>Prices\t1"), pages("Contents\nFees\t1\nTerm\t1\n" + headed), pages("Contents\nFees\t1\nTerm\t1\n3. Costs\t1\n" + headed), ""},
		{"stale_contents: brought up to date", listed("Prices\t1"), pages("Contents\nFees\t1\nTerm\t1\n" + headed), pages("Contents\nFees\t1\nTerm\t1\nCosts\t1\n" + headed), ""},
		{"hidden_wording: only in the candidate", word("It pays.{h:Note}"), word("It pays."), word("It pays.{h:It waives.}"), ""},
		{"style_key: a typeface", txt("Text in Courier font is a guide."), txt("Text in Courier font is a guide."), pages("Text in Courier font is a guide."), ""},
		{"picture: another file", pictured("a"), pictured("a"), pictured("b"), ""},
	}
}
