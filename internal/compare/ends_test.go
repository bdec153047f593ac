package compare_test

import (
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

// These edits lie where a rule that looks at a neighbour finds none.

func TestANewWordThatOpensACellIsAnEdit(t *testing.T) {
	base, candidate := pages("Fee | ____ net\nIt ends."), pages("Fee | 0 net\nIt ends.")
	for _, r := range []api.Report{report(t, base, candidate), report(t, candidate, base)} {
		if r.Summary.Edits != 1 {
			t.Error(outline(r))
		}
	}
}

func TestANewWordMayOpenATabbedDocument(t *testing.T) {
	const rest = "Ash\tElm\nSeller\tBuyer\tAgent"
	for _, read := range []func(string) *document.Document{word, pages} {
		if r := report(t, read(rest), pages("Mr "+rest)); !strings.Contains(outline(r), "wording →Mr") {
			t.Error(outline(r))
		}
	}
}

func TestAnEditAtEitherEndOfTheWordingIsReported(t *testing.T) {
	for name, pair := range map[string][2]*document.Document{
		"a sign goes before words that turn bold":    {word("$Fee is due if in bold."), word("{b:Fee is due} if in bold.")},
		"a link ends in the hyphen of the last word": {pages("It is {@a.example:pay-}\n+able"), word("It is {@b.example:payable}")},
	} {
		if r := report(t, pair[0], pair[1]); r.ExitCode != 2 {
			t.Errorf("%s: %s", name, outline(r))
		}
	}
}
