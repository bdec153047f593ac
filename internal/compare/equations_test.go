package compare_test

import (
	"testing"

	"chirograph/internal/document"
)

func equation(sketch string) *document.Document {
	return with(word(sketch), func(doc *document.Document) { doc.Lines[0].Equation = true })
}

func TestAnEquationAgainstAPage(t *testing.T) {
	const sum = "Ash pays Birch ∑i=1 x*15"
	for name, c := range map[string]struct {
		declared      *document.Document
		shown         string
		edited, looks bool
	}{
		"in one line":                  {equation(sum), "Ash pays Birch ∑𝑖 = 1 𝑥 ∗ 15", false, false},
		"with its limit below":         {equation(sum), "Ash pays Birch ∑ 𝑥 ∗ 15\n𝑖=1", false, true},
		"another number":               {equation(sum), "Ash pays Birch ∑ 𝑥 ∗ 51\n𝑖=1", true, false},
		"another letter":               {equation(sum), "Ash pays Birch ∑ 𝑦 ∗ 15\n𝑖=1", true, false},
		"the parties swapped":          {equation(sum), "Birch pays Ash ∑ 𝑥 ∗ 15\n𝑖=1", true, false},
		"a power that came down":       {equation("It is ab{^:c}"), "It is 𝑎𝑏𝑐", true, false},
		"terms swapped in one line":    {equation("It is a-b net"), "It is 𝑏 − 𝑎 net", true, false},
		"brackets lost in one line":    {equation("It is (a+b)*c"), "It is 𝑎 + 𝑏 ∗ 𝑐", true, false},
		"spaced otherwise in one line": {equation("It is f(2, 5) net"), "It is 𝑓(2,5) net", false, true},
		"a glyph without a name":       {equation(sum), "Ash pays Birch � 𝑥 ∗ 15\n�=1", false, true},
		"another number beside one":    {equation(sum), "Ash pays Birch � 𝑥 ∗ 51\n�=1", true, false},
		"two parts lost for one glyph": {equation(sum), "Ash pays Birch � ∗ 15\n=1", true, false},
		"a bar of underscores":         {equation("It is a+b net"), "It is 𝑎 + 𝑏 ____ net", false, false},
		"a blank outside it":           {equation("It is a+b\nIt is net"), "It is 𝑎 + 𝑏\nIt is ____ net", true, false},
		"dots set otherwise":           {equation("It is a{^:2}+…+b"), "It is 𝑎{^:2} + ⋯ + 𝑏", false, false},
		"another sign beside them":     {equation("It is a{^:2}+…+b"), "It is 𝑎{^:2} + ⋯ − 𝑏", true, false},
		"no equation":                  {word("It is not due"), "It is 𝑛𝑜𝑡 due", true, false},
	} {
		got := report(t, c.declared, pages(c.shown))
		if edited, looks := got.Summary.Edits > 0, got.Summary.Unverified > 0; edited != c.edited || looks != c.looks {
			t.Errorf("%s: %s", name, outline(got))
		}
	}
}
