package docx

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	godocx "github.com/fumiama/go-docx"
	"golang.org/x/text/encoding/unicode"

	"chirograph/api"
	"chirograph/internal/extract/docx/xmltree"
	"chirograph/internal/extract/extracttest"

	"chirograph/internal/document"
)

const mainName = "word/document.xml"

func TestWaysToSaveOneDocument(t *testing.T) {
	for name, change := range map[string]func(files map[string]string){
		"Strict": func(files map[string]string) {
			strict := strings.NewReplacer("schemas.openxmlformats.org/wordprocessingml/2006", "purl.oclc.org/ooxml/wordprocessingml",
				"schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument")
			for name := range files {
				files[name] = strict.Replace(files[name])
			}
		},
		"another main part, and a decoy": func(files map[string]string) {
			files["_rels/.rels"] = relationships(related("main", "officeDocument", "/Word/My%20Document2.xml"))
			files[`word\my document2.xml`], files[mainName] = files[mainName], strings.ReplaceAll(files[mainName], "Café", "Decoy")
			files["word/_rels/my document2.xml.rels"] = files["word/_rels/document.xml.rels"]
		},
		"UTF-16": func(files map[string]string) {
			files[mainName], _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(files[mainName])
		},
		"a declared encoding": func(files map[string]string) {
			files[mainName] = strings.NewReplacer("é", "\xE9", "?>", ` encoding="ISO-8859-1"?>`).Replace(files[mainName])
		},
		"indented": func(files map[string]string) {
			files[mainName] = "\uFEFF" + strings.ReplaceAll(files[mainName], "><", ">\r\n  <")
		},
	} {
		t.Run(name, func(t *testing.T) {
			contents := files(p("", `<hyperlink r:id="link">`+r("<b/>", "Café")+`</hyperlink>`), nil)
			change(contents)
			doc, err := Read(t.Context(), packBy(t, zip.Deflate, contents))
			extracttest.Want(t, doc, err, "{b,>https://a.example/terms|Café}")
		})
	}
}

func TestFileFromAnotherWriter(t *testing.T) {
	file := godocx.New().WithDefaultTheme()
	paragraph := file.AddParagraph()
	paragraph.AddText("Fees").Bold()
	paragraph.AddText(":")
	file.AddTable(1, 2, 0, nil).TableRows[0].TableCells[1].AddParagraph().AddText("500")
	var data bytes.Buffer
	if _, err := file.WriteTo(&data); err != nil {
		t.Fatal(err)
	}
	doc, err := Read(t.Context(), data.Bytes())
	extracttest.Want(t, doc, err, "{b|Fees}:\nT1.0.1 500")
}

func TestDigestsFollowContent(t *testing.T) {
	digests := func(image, figure string) []string {
		body := drawing(`<a:blip r:embed="image"/><c:chart r:id="chart"/>`)
		doc, err := Read(t.Context(), pack(t, files(body, parts{"image": image, "chart": "<c:v>" + figure + "</c:v>"})))
		if err != nil {
			t.Fatal(err)
		}
		return []string{doc.Graphics[0].Digest, doc.Graphics[1].Digest}
	}
	first, again, other := digests("a", "5"), digests("a", "5"), digests("b", "6")
	if !slices.Equal(first, again) || first[0] == other[0] || first[1] == other[1] {
		t.Errorf("got %v, %v and %v", first, again, other)
	}
}

func TestCommonestSize(t *testing.T) {
	doc, err := Read(t.Context(), pack(t, files(p("", r(val("sz", 48), "A"), r(val("sz", "11.5pt"), "bcd")), nil)))
	if err != nil || doc.Lines[0].Size != 11.5 {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func TestBrokenFiles(t *testing.T) {
	good := pack(t, files(plain("a"), nil))
	withMain := func(content string) []byte { return pack(t, map[string]string{mainName: content}) }
	flipped := slices.Clone(good)
	flipped[bytes.Index(flipped, []byte(">a<"))+1]++
	twice := files(plain("a"), nil)
	twice["WORD/document.xml"] = "other"
	noHeader := files("<sectPr>"+reference("header", "default", "header")+"</sectPr>", parts{"header": ""})
	delete(noHeader, "word/header.xml")

	for cause, data := range map[string][]byte{
		"truncated":                 good[:len(good)/2],
		"cannot be unpacked":        flipped,
		"two different parts":       pack(t, twice),
		`header.xml" is missing`:    pack(t, noHeader),
		"ends before":               withMain("<document" + namespaces + "><body>"),
		"is not closed":             withMain("<a><b></a>"),
		"document type declaration": withMain("<!DOCTYPE a><a/>"),
		"not in the encoding":       withMain("<a>\xE9</a>"),
		"not a Word document":       withMain("<a/>"),
		"OpenDocument":              pack(t, map[string]string{"content.xml": ""}),
		"Excel":                     pack(t, map[string]string{"_rels/.rels": relationships(related("main", "officeDocument", "xl/workbook.xml"))}),
		"a ZIP archive":             pack(t, map[string]string{"contract.pdf": ""}),
	} {
		_, err := Read(t.Context(), data)
		extracttest.WantError(t, err, api.InputMalformed, cause)
	}
}

func TestLimits(t *testing.T) {
	var swelling bytes.Buffer
	archive := zip.NewWriter(&swelling)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: mainName, Method: zip.Deflate, UncompressedSize64: maxUnpacked + 1})
	if err = errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	nested := func(open, closing string, depth int) []byte {
		return pack(t, files(strings.Repeat(open, depth)+strings.Repeat(closing, depth), nil))
	}
	for limit, data := range map[string][]byte{
		"256 MiB":      swelling.Bytes(),
		"10000 levels": nested("<customXml>", "</customXml>", xmltree.MaxDepth),
		"32 levels":    nested("<p><r><pict><txbxContent>", "</txbxContent></pict></r></p>", maxBoxNesting+1),
	} {
		_, err := Read(t.Context(), data)
		extracttest.WantError(t, err, api.LimitExceeded, limit)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, pack(t, files(plain("a"), nil))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// FuzzRead varies the XML, since a mutated archive hardly ever gets past its checksums.
func FuzzRead(f *testing.F) {
	for _, e := range slices.Concat(textExamples, changeExamples, tableExamples, fieldExamples, flowExamples, numberingExamples) {
		f.Add(e.body, e.parts["styles"], e.parts["numbering"], e.parts["footnotes"])
	}
	f.Fuzz(func(t *testing.T, body, styles, numbering, notes string) {
		contents := files(body, parts{"styles": styles, "numbering": numbering, "footnotes": notes, "header": notes, "customXml": notes})
		doc, err := Read(t.Context(), pack(t, contents))
		if err == nil {
			extracttest.Check(t, doc)
		} else if failure := new(api.Error); !errors.As(err, &failure) {
			t.Fatalf("an error without a code: %v", err)
		}
	})
}

func TestAnEmptyItemKeepsItsPlace(t *testing.T) {
	lists := parts{"numbering": abstract(0, lvl(0, "bullet", "o", "")) + num(1, 0, "")}
	doc := read(t, item(1, 0)+p("<numPr>"+val("numId", 1)+"</numPr>")+item(1, 0), lists)
	same(t, doc.EmptyItems, []document.Place{{Line: 1}})
}

func BenchmarkLongContract(b *testing.B) {
	var body strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&body, `<p rsidR="%08X"><pPr>%s</pPr>%s`, i*7919, numPr(1, i%3), r("<b/><bCs/>", "Payment."))
		for j := range 6 {
			fmt.Fprintf(&body, `<proofErr type="spellStart"/><r rsidR="%08X"><t xml:space="preserve"> The Operator shall repair it within %d days.</t></r>`, j*104729, i*j%97)
		}
		body.WriteString("</p>")
	}
	data := packBy(b, zip.Deflate, files(body.String(), parts{"numbering": articles}))
	b.SetBytes(int64(body.Len()))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Read(b.Context(), data); err != nil {
			b.Fatal(err)
		}
	}
}

func TestLinesAreCountedFromTheTopOfTheirCell(t *testing.T) {
	cell := func(properties string) string {
		return "<tc><tcPr>" + properties + "</tcPr>" + p("") + p("", "<r><br/></r>", r("", "a")) + "</tc>"
	}
	doc, err := Read(t.Context(), pack(t, files(tbl("", tr("", cell(""), cell(val("vAlign", "bottom")))), nil)))
	if err != nil || doc.Lines[0].Rung != 3 || doc.Lines[1].Rung != 0 {
		t.Errorf("got %+v, %v", doc, err)
	}
	centred := `<style type="table" styleId="Grid"><tcPr>` + val("vAlign", "center") + `</tcPr></style>`
	doc, err = Read(t.Context(), pack(t, files(tbl(val("tblStyle", "Grid"), tr("", cell(val("vAlign", "top")), cell(""))), parts{"styles": centred})))
	if err != nil || doc.Lines[0].Rung != 3 || doc.Lines[1].Rung != 0 {
		t.Errorf("in a style that centres them: got %+v, %v", doc, err)
	}
}

func TestAFloatingShapeSaysHowFarDownItIs(t *testing.T) {
	for from, want := range map[string]document.Band{"paragraph": {Top: 10, Bottom: 30, FromText: true}, "page": {Top: 10, Bottom: 30}} {
		shape := strings.Replace(floatingShape(0, 50, 20, ""), `"paragraph"/>`, `"`+from+`"><wp:posOffset>127000</wp:posOffset></wp:positionV>`, 1)
		doc, err := Read(t.Context(), pack(t, files(p("", shape), nil)))
		if err != nil || *doc.Graphics[0].Band != want {
			t.Errorf("from the %s: got %+v, %v", from, doc.Graphics[0].Band, err)
		}
	}
}

func TestAChartIsKnownByHowItsFiguresRead(t *testing.T) {
	digest := func(setting string) string {
		return read(t, drawing(`<c:chart r:id="chart"/>`), parts{"chart": "<c:v>5</c:v>" + setting}).Graphics[0].Digest
	}
	for setting, differs := range map[string]bool{
		`<c:numFmt formatCode="0%"/>`:                  true,
		`<c:builtInUnit val="thousands"/>`:             true,
		`<c:max val="4"/>`:                             true,
		`<c:numFmt formatCode="General"/>`:             false,
		`<c:numFmt formatCode="0%" sourceLinked="1"/>`: false,
	} {
		if got := digest(setting) != digest(""); got != differs {
			t.Errorf("%s: differs is %v", setting, got)
		}
	}
}
