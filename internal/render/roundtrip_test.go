package render_test

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chirograph/api"
	"chirograph/internal/compare"
	"chirograph/internal/document"
	"chirograph/internal/extract"
	"chirograph/internal/render"
	"chirograph/internal/report"
)

// node is an XML element.
type node struct {
	XMLName  xml.Name
	Text     string `xml:",chardata"`
	ID       string `xml:"id,attr"`
	Children []node `xml:",any"`
}

func (n node) has(path ...string) bool {
	return len(path) == 0 || slices.ContainsFunc(n.Children, func(child node) bool {
		return child.XMLName.Local == path[0] && child.has(path[1:]...)
	})
}

// without is the text that Word leaves when the revisions of one kind go: "ins" to reject all, "del" to accept all.
func (n node) without(revision string) string {
	var text strings.Builder
	for _, child := range n.Children {
		text.WriteString(child.without(revision))
	}
	switch name := n.XMLName.Local; {
	case name == revision, n.has("trPr", revision):
		return ""
	case name == "footnoteReference":
		return "[^" + n.ID + "]"
	case name == "t", name == "delText":
		return n.Text
	case name == "tab", name == "br", name == "p" && !n.has("pPr", "rPr", revision):
		return text.String() + "\n"
	}
	return text.String()
}

func resolved(t *testing.T, result *report.Result, revision string) []string {
	t.Helper()
	parts := unzipped(t, rendered(t, render.DOCX, result, render.Options{}))
	parse := func(name string) (root node) {
		content := parts[slices.IndexFunc(parts, func(p part) bool { return p.name == name })].content
		if err := xml.Unmarshal([]byte(content), &root); err != nil {
			t.Fatal(err)
		}
		return root
	}
	text := parse("word/document.xml").without(revision)
	for _, note := range parse("word/footnotes.xml").Children {
		text = strings.Replace(text, "[^"+note.ID+"]", note.without(revision), 1)
	}
	return strings.Fields(text)
}

var vocabulary = strings.Fields("the Supplier shall not pay Customer within days of notice fees data any breach written may 30 1,000 audit term year")

func sentence(random *rand.Rand) string {
	words := []string{"Each"}
	for range 3 + random.IntN(12) {
		words = append(words, vocabulary[random.IntN(len(vocabulary))])
	}
	return strings.Join(words, " ") + "."
}

// contract is a list of Markdown blocks.
func contract(random *rand.Rand) []string {
	var blocks []string
	for clause := range 5 {
		blocks = append(blocks, fmt.Sprintf("## Subject %c", 'A'+clause), sentence(random)+" "+sentence(random), sentence(random))
	}
	return append(blocks, "| Item | Fee |\n|---|---|\n| Travel | 40 |\n| Support | 900 |\n| Hosting | 70 |")
}

// revised edits words, and adds, removes, moves and splits paragraphs and rows.
func revised(random *rand.Rand, blocks []string) []string {
	blocks = slices.Clone(blocks)
	for range 1 + random.IntN(4) {
		at := random.IntN(len(blocks))
		block := blocks[at]
		switch random.IntN(6) {
		case 0:
			blocks[at] = strings.Replace(block, " "+vocabulary[random.IntN(len(vocabulary))]+" ", " never ", 1)
		case 1:
			blocks = slices.Insert(blocks, at, sentence(random))
		case 2:
			blocks = slices.Delete(blocks, at, at+1)
		case 3:
			blocks = slices.Insert(slices.Delete(blocks, at, at+1), random.IntN(len(blocks)-1), block)
		case 4:
			blocks[at] = strings.Replace(block, ". ", ".\n\n", 1)
		default:
			rows := []string{"", "| Support | 950 |\n", "| Support | 900 |\n| Training | 80 |\n"}
			last := len(blocks) - 1
			blocks[last] = strings.Replace(blocks[last], "| Support | 900 |\n", rows[random.IntN(len(rows))], 1)
		}
	}
	return blocks
}

func readMarkdown(t testing.TB, blocks []string) (doc *document.Document, words []string) {
	t.Helper()
	source := strings.Join(blocks, "\n\n")
	doc, _, err := extract.Reader{}.Read(t.Context(), extract.Input{Data: []byte(source), Format: api.FormatMarkdown})
	if err != nil {
		t.Fatal(err)
	}
	return doc, strings.Fields(strings.NewReplacer("#", "", "|", "", "-", "").Replace(source))
}

func compared(t *testing.T, base, candidate *document.Document, ignored ...string) *report.Result {
	t.Helper()
	changes, err := compare.Documents(t.Context(), base, candidate, true)
	if err != nil {
		t.Fatal(err)
	}
	return report.New(changes.Filter(nil, ignored), report.Options{})
}

func TestFootnotesGoWithTheirCitations(t *testing.T) {
	const fees, law = "## Fees\n\nPay the agreed sum each month.%s", "## Law\n\nEnglish law governs all of this."
	cited := fmt.Sprintf(fees, "[^a]")
	versions := map[string][]string{
		"Fees Pay the agreed sum each month. Net of tax. Law English law governs all of this.":   {cited, law, "[^a]: Net of tax."},
		"Fees Pay the agreed sum each month. Net of costs. Law English law governs all of this.": {cited, law, "[^a]: Net of costs."},
		"Law English law governs all of this. Fees Pay the agreed sum each month. Net of tax.":   {law, cited, "[^a]: Net of tax."},
		"Fees Pay the agreed sum each month. Law English law governs all of this. Net of tax.":   {fmt.Sprintf(fees, ""), law + "[^a]", "[^a]: Net of tax."},
		"Fees Pay the agreed sum each month. Law English law governs all of this.":               {fmt.Sprintf(fees, ""), law},
	}
	for baseWords, baseBlocks := range versions {
		for candidateWords, candidateBlocks := range versions {
			base, _ := readMarkdown(t, baseBlocks)
			candidate, _ := readMarkdown(t, candidateBlocks)
			result := compared(t, base, candidate)
			got := []string{strings.Join(resolved(t, result, "ins"), " "), strings.Join(resolved(t, result, "del"), " ")}
			if diff := cmp.Diff([]string{baseWords, candidateWords}, got); diff != "" {
				t.Error(diff)
			}
		}
	}
}

func TestRemovedRowOfOneCellIsARowOfItsOwn(t *testing.T) {
	base, _ := readMarkdown(t, []string{"| 111 |\n|---|\n| 666 |\n| 777 |"})
	candidate, _ := readMarkdown(t, []string{"| 111 |\n|---|\n| 777 |"})
	result := compared(t, base, candidate)
	if rows := strings.Count(rendered(t, render.HTML, result, render.Options{}), "<tr>"); rows != 3 {
		t.Errorf("the redline has %d rows, want 3", rows)
	}
}

func TestRejectingGivesTheBaseAndAcceptingTheCandidate(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		blocks := contract(random)
		base, baseWords := readMarkdown(t, blocks)
		candidate, candidateWords := readMarkdown(t, revised(random, blocks))
		for _, ignored := range [][]string{nil, {"subject b"}} {
			result := compared(t, base, candidate, ignored...)
			if diff := cmp.Diff(baseWords, resolved(t, result, "ins")); diff != "" {
				t.Fatalf("seed %d, rejecting all (-base +got):\n%s", seed, diff)
			}
			if diff := cmp.Diff(candidateWords, resolved(t, result, "del")); diff != "" {
				t.Fatalf("seed %d, accepting all (-candidate +got):\n%s", seed, diff)
			}
		}
	}
}
