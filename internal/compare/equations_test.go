package compare_test

import (
	"testing"

	"chirograph/internal/document"
)

func equation(sketch string) *document.Document {
	return with(word(sketch), func(doc *document.Document) { doc.Lines[0].Equation = true })
}

func TestADrawnBarInAnEquationIsNoBlank(t *testing.T) {
	for line, edits := range []int{0, 1} {
		shown := with(pages("It is 𝑎 + 𝑏\nIt is net"), func(doc *document.Document) {
			box := doc.Lines[line].Box
			box.Left, box.Right = box.Right, box.Right+60
			doc.Blanks = []document.Blank{{Page: 1, Box: box, Place: document.Place{Line: line, Offset: len(doc.Lines[line].Text)}}}
		})
		if got := report(t, equation("It is a+b\nIt is net"), shown); got.Summary.Edits != edits {
			t.Errorf("on line %d: %s", line, outline(got))
		}
	}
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
		"a root over more":             {equation("It is √a+b net"), "It is √(𝑎 + 𝑏) net", true, false},
		"a capital for a letter":       {equation("It is n+b net"), "It is 𝑁 + 𝑏 net", true, false},
		"limits that differ in case":   {equation("It is ∑n=0N x net"), "It is ∑𝑁 𝑥\n𝑛=0 net", false, true},
		"a bold power that went up":    {equation("It is 20 net"), "It is 𝟐{^:𝟎} net", true, false},
		"a bold power":                 {equation("It is 2{^:0} net"), "It is 𝟐{^:𝟎} net", false, false},
		"rows":                         {equation("It is a=1; b=2"), "It is 𝑎 = 1\n𝑏 = 2", false, true},
		"a row that is lost":           {equation("It is a=1; b=2"), "It is 𝑎 = 1", true, false},
		"a stretched accent":           {equation("It is ab\u0305 net"), "It is 𝑎\u0305\u0305𝑏 net", false, true},
		"letters that are no word":     {equation("It is ∑i=1 abc net"), "It is ∑ 𝑎𝑏𝑖𝑐\n=1 net", false, true},
		"a hyphen at a line's end":     {equation("It is x{^:n} independent"), "It is 𝑥 independ- 𝑛\nent", false, true},
		"a minus at a line's end":      {equation("It is ∑i=1 x y"), "It is ∑ 𝑥−\n𝑖=1 𝑦", true, false},
		"words set without spaces":     {equation("It is ∑i=1 net income"), "It is ∑ netincome\n𝑖=1", false, true},
		"a long subscript by itself":   {equation("I{_:max}"), "{^:𝐼}max", false, false},
		"a subscript on the line":      {equation("It is t{_:o} net"), "It is {^:𝑡}o net", false, false},
		"a power for a subscript":      {equation("I{_:max}"), "𝐼{^:max}", true, false},
		"a skewed fraction":            {equation("It is 3/a net"), "It is 3⁄𝑎 net", false, true},
		"a raised part beside a limit": {equation("It is b{^:t} ← ∑i=1 x"), "It is 𝑏𝑡 ← ∑ 𝑥\n𝑖=1", false, true},
		"no equation":                  {word("It is not due"), "It is 𝑛𝑜𝑡 due", true, false},
	} {
		got := report(t, c.declared, pages(c.shown))
		if edited, looks := got.Summary.Edits > 0, got.Summary.Unverified > 0; edited != c.edited || looks != c.looks {
			t.Errorf("%s: %s", name, outline(got))
		}
	}
}
