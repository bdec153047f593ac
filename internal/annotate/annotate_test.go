package annotate

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/pdf"
	"chirograph/internal/extract/pdf/object"
)

// fileOf makes a PDF of one page that says "Pay" at 100, 700. Its page inherits from the tree.
func fileOf(catalog, tree, page string) []byte {
	const content = "BT /F 10 Tf 100 700 Td (Pay) Tj ET"
	file, xref := []byte("%PDF-1.4\n"), "xref\n0 5\n0000000000 65535 f \n"
	for i, value := range []string{
		"<</Type/Catalog/Pages 2 0 R" + catalog + ">>",
		"<</Type/Pages/Count 1/Kids[3 0 R]/MediaBox[0 0 600 800]" + tree + ">>",
		"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>" + page + ">>",
		fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content),
	} {
		xref += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, value)
	}
	return fmt.Appendf(file, "%strailer\n<</Size 5/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", xref, len(file))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func annotationsOf(file []byte) object.Value {
	return must(must(object.Open(file, nil)).Pages())[0].Key("Annots")
}

func TestAMarkLiesOnItsWordHoweverThePageIsSetUp(t *testing.T) {
	for _, setUp := range [][2]string{{}, {"/Rotate 90"}, {"/Rotate 180/CropBox[50 40 500 760]"}, {"/Rotate 90", "/Rotate -90/CropBox[500 760 50 40]"}, {"", "/UserUnit 2"}} {
		file := fileOf("", setUp[0], setUp[1])
		doc := must(pdf.Read(file))
		mark := Mark{Shape: Highlight, Page: 1, Quads: []document.Quad{doc.DisplayedQuad(1, doc.Lines[0].Box)}, Text: "合同 (a\\b"}
		got := annotationsOf(must(Apply(file, Plan{Marks: []Mark{mark}}, func() {}))).Index(0)
		// The first corner is the word's top left, and the last its bottom right.
		q := got.Key("QuadPoints").Floats()
		if len(q) != 8 || q[0] < 99 || q[0] > 101 || q[1] < 705 || q[1] > 712 || q[6] < 115 || q[6] > 119 || q[7] < 696 || q[7] > 701 {
			t.Errorf("%s: the corners are %v", setUp, q)
		}
		if got.Key("Subtype").Name() != "Highlight" || got.Key("Contents").Text() != mark.Text || got.Key("AP").Key("N").IsNull() {
			t.Errorf("%s: got %q", setUp, got.Key("Contents").Text())
		}
	}
}

func TestTheRecordFollowsUprightAndWhole(t *testing.T) {
	record := []Paragraph{{Title, "Record of 合 (£5)"}, {Plain, strings.Repeat("Long wording ", 900) + "ends."}, {Detail, strings.Repeat("w", 200)}}
	doc := must(pdf.Read(must(Apply(fileOf("", "/Rotate 90", ""), Plan{Record: record}, func() {}))))
	var text string
	for _, l := range doc.Lines {
		if text += l.Text + " "; l.Page > 1 && (l.Box.Right > recordWidth-recordMargin+1 || doc.TurnOf(l.Page).Quarters != 0) {
			t.Errorf("page %d: %q is at %v", l.Page, l.Text, l.Box)
		}
	}
	for _, want := range []string{"Pay ", "Record of <U+5408> (£5)", " ends. www"} {
		if !strings.Contains(text, want) || len(doc.Pages) < 3 {
			t.Errorf("%q is not on the %d pages", want, len(doc.Pages))
		}
	}
}

func TestTheCopyKeepsAnnotationsButNoScriptOrSignature(t *testing.T) {
	file := fileOf("/OpenAction<</S/JavaScript/JS(hide)>>", "", "/Annots[<</Subtype/Widget/FT/Sig/Rect[0 0 9 9]/V<</ByteRange[0 1 2 3]>>>>]")
	marked := must(Apply(file, Plan{Marks: slices.Repeat([]Mark{{Shape: Note, Page: 1}}, 2)}, func() {}))
	all := annotationsOf(marked)
	if all.Len() != 3 || slices.Equal(all.Index(1).Key("Rect").Floats(), all.Index(2).Key("Rect").Floats()) {
		t.Errorf("want the widget and two notes apart, got %d", all.Len())
	}
	if bytes.Contains(marked, []byte("JavaScript")) || bytes.Contains(marked, []byte("ByteRange")) {
		t.Errorf("got\n%s", marked)
	}
}

func TestADamagedFileIsNamed(t *testing.T) {
	for _, file := range [][]byte{[]byte("%PDF-1.4 and no more"), bytes.Replace(fileOf("", "", ""), []byte("[3 0 R]"), []byte("[2 0 R]"), 1)} {
		_, err := Apply(file, Plan{}, func() {})
		if failure, ok := errors.AsType[*api.Error](err); !ok || failure.Code != api.InputMalformed {
			t.Errorf("got %v", err)
		}
	}
}
