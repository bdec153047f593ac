package docx

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"chirograph/internal/extract/extracttest"
)

// wrappers are nested at random, whether the schema allows it or not.
var wrappers = [][2]string{
	{"<p>", "</p>"}, {"<p><pPr>" + deletedMark + "</pPr>", "</p>"}, {"<p><pPr>" + numPr(1, 1) + `<framePr w="9"/></pPr>`, "</p>"},
	{"<p><pPr><rPr><vanish/></rPr></pPr>", "</p>"}, {"<r>", "</r>"}, {"<ins>", "</ins>"}, {"<del>", "</del>"},
	{"<tbl><tr><tc>", "</tc></tr></tbl>"}, {"<tbl>", "</tbl>"}, {"<tr>", "</tr>"}, {"<tc>", "</tc>"},
	{"<tbl><tr><trPr><del/></trPr><tc>", "</tc></tr></tbl>"}, {"<sdt><sdtContent>", "</sdtContent></sdt>"}, {"<sdt>", "</sdt>"},
	{`<hyperlink r:id="link">`, "</hyperlink>"}, {`<fldSimple instr="PAGE">`, "</fldSimple>"}, {"<bookmarkStart>", "</bookmarkStart>"},
	{"<r><pict><txbxContent>", "</txbxContent></pict></r>"}, {"<r><drawing>", "</drawing></r>"}, {"<x:unknown>", "</x:unknown>"},
	{"<m:oMath>", "</m:oMath>"}, {"<r><ruby><rubyBase>", "</rubyBase></ruby></r>"},
	{fieldChar("begin"), ""}, {fieldChar("separate"), ""}, {fieldChar("end"), ""}, {begin("MACROBUTTON x "), fieldChar("end")},
	{`<r><br/><footnoteReference id="1" customMarkFollows="1"/></r>`, ""},
}

func randomContent(random *rand.Rand, depth int, words *[]string) string {
	var out strings.Builder
	for range 1 + random.IntN(3) {
		if depth == 0 || random.IntN(3) == 0 {
			word := fmt.Sprintf("word%d;", len(*words))
			*words = append(*words, word)
			out.WriteString(r([]string{"", "<b/>", whiteInk}[random.IntN(3)], word))
			continue
		}
		w := wrappers[random.IntN(len(wrappers))]
		out.WriteString(w[0] + randomContent(random, depth-1, words) + w[1])
	}
	return out.String()
}

func TestNoWordIsLostInAnyNesting(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	others := parts{"numbering": articles, "footnotes": `<footnote id="1">` + plain("note") + "</footnote>"}
	for range 2000 {
		var words []string
		body := randomContent(random, 4, &words)
		doc, err := Read(t.Context(), pack(t, files(body, others)))
		if err != nil {
			t.Fatal(err)
		}
		extracttest.Check(t, doc)
		described := extracttest.Describe(doc)
		for _, word := range words {
			if !strings.Contains(described, word) {
				t.Fatalf("%s is lost from %s\n%s", word, body, described)
			}
		}
	}
}
