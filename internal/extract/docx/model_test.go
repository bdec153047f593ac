package docx

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chirograph/internal/document"
)

func read(t *testing.T, body string, others parts) *document.Document {
	t.Helper()
	return readFiles(t, files(body, others))
}

func readFiles(t *testing.T, contents map[string]string) *document.Document {
	t.Helper()
	doc, err := Read(t.Context(), pack(t, contents))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// shown writes a place as its line's text with a bar in it.
func shown(doc *document.Document, p document.Place) string {
	if p.Line == len(doc.Lines) {
		return "end"
	}
	text := doc.Lines[p.Line].Text
	return text[:p.Offset] + "|" + text[p.Offset:]
}

// runText reads the run that starts a piece of XML with another parser than the reader's.
func runText(t *testing.T, source string) string {
	t.Helper()
	var run struct {
		XMLName  xml.Name `xml:"r"`
		Children []struct {
			XMLName xml.Name
			Text    string `xml:",chardata"`
		} `xml:",any"`
	}
	if err := xml.NewDecoder(strings.NewReader(source)).Decode(&run); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, child := range run.Children {
		text.WriteString(map[string]string{"t": child.Text, "tab": "\t", "br": "\n", "noBreakHyphen": "\u2011"}[child.XMLName.Local])
	}
	return text.String()
}

func TestEachAnchorGivesBackItsSourceText(t *testing.T) {
	random, literal := rand.New(rand.NewPCG(5, 6)), 0
	const mixed = `<r><t>a&amp;é</t><tab/><t>b</t><br/><lastRenderedPageBreak/><t>c</t><noBreakHyphen/><t>d</t></r>`
	for range 500 {
		var words []string
		content := func() string { return strings.Replace(randomContent(random, 3, &words), "</r>", "</r>"+mixed, 1) }
		contents := files(content()+`<sectPr>`+reference("header", "default", "header")+`</sectPr>`,
			parts{"numbering": articles, "header": content(), "footnotes": `<footnote id="1">` + content() + "</footnote>"})
		contents["word/document.xml"] = "\uFEFF" + contents["word/document.xml"]
		doc := readFiles(t, contents)
		for _, line := range doc.Lines {
			covered := 0
			for _, a := range line.Anchors {
				if int(a.Start) != covered {
					t.Fatalf("a gap in the anchors of %+v", line)
				}
				covered = int(a.End)
				source := contents[doc.Parts[a.Part]]
				if p := source[line.SourceStart:line.SourceEnd]; p != "" && (!strings.HasPrefix(p, "<p>") || !strings.HasSuffix(p, "</p>")) {
					t.Fatalf("%q is no paragraph", p)
				}
				if a.Derived {
					continue
				}
				literal++
				if got, want := runText(t, source[a.Run:])[a.Offset:], line.Text[a.Start:a.End]; !strings.HasPrefix(got, want) {
					t.Fatalf("%q is anchored at %q", want, got)
				}
			}
			if covered != len(line.Text) {
				t.Fatalf("anchors do not cover %+v", line)
			}
		}
	}
	if literal < 2000 {
		t.Errorf("only %d anchors were literal", literal)
	}
}

func TestIndentsAndTabStops(t *testing.T) {
	list := `<abstractNum abstractNumId="0"><lvl ilvl="0"><pPr><ind left="720" hanging="360"/></pPr></lvl></abstractNum><num numId="1">` + val("abstractNumId", 0) + `</num>`
	styles := paragraphStyle("Deep", `<pPr><ind left="2000"/><tabs><tab val="left" pos="400"/><tab val="right" pos="8000"/></tabs></pPr>`) +
		paragraphStyle("Listed", `<pPr>`+numPr(1, 0)+`<ind left="1000"/></pPr>`)
	a := r("", "a") + "<r><tab/></r>"
	doc := read(t, p(val("pStyle", "Deep")+`<tabs><tab val="clear" pos="400"/><tab val="center" pos="4000"/></tabs>`, a)+
		p(val("pStyle", "Deep")+numPr(1, 0), a)+p(val("pStyle", "Listed"), a)+p(numPr(1, 0)+`<ind firstLine="200"/>`, a)+
		p(val("pStyle", "Listed")+numPr(0, 0), a)+p(`<ind left="700" hanging="700"/>`, "<r><br/></r>"+a), parts{"numbering": list, "styles": styles})
	var got [][2]float32
	for _, line := range doc.Lines {
		got = append(got, [2]float32{line.Indent, line.Hanging})
	}
	same(t, got, [][2]float32{{100, 0}, {36, 18}, {50, 18}, {36, -10}, {0, 0}, {35, 0}})
	same(t, doc.Lines[0].TabStops, []document.TabStop{{Position: 200, Align: 0.5}, {Position: 400, Align: 1}})
}

func TestSections(t *testing.T) {
	first := "<sectPr>" + reference("header", "default", "header1") + reference("footer", "even", "footer") + `<titlePg/><lnNumType countBy="1"/></sectPr>`
	doc := read(t, p(first, r("", "a"))+plain("b")+`<sectPr>`+val("type", "continuous")+`<cols num="2"/></sectPr>`,
		parts{"header1": plain("h"), "footer": plain("f"), "settings": "<evenAndOddHeaders/>"})
	same(t, doc.Sections, []document.Section{
		{Columns: 1, NewPage: true, LineNumbers: true, Headers: document.Margins{Odd: 1}, Footers: document.Margins{Even: 2}},
		{Columns: 2, Headers: document.Margins{First: 1, Odd: 1}, Footers: document.Margins{Even: 2}},
	})
	same(t, []int{doc.Lines[0].Section, doc.Lines[1].Section}, []int{0, 1})
}

func TestAFirstPageThatIsNumberedZeroIsEven(t *testing.T) {
	const zero = `<pgNumType start="0"/>`
	for properties, want := range map[string]int{"": 1, zero: 2, zero + "<titlePg/>": 0} {
		section := "<sectPr>" + reference("header", "default", "header1") + reference("header", "even", "header2") + properties + "</sectPr>"
		doc := read(t, plain("a")+section, parts{"header1": plain("odd"), "header2": plain("even"), "settings": "<evenAndOddHeaders/>"})
		same(t, doc.Sections[0].Headers, document.Margins{First: want, Even: 2, Odd: 1})
	}
}

func TestCellsKnowTheirSpans(t *testing.T) {
	grid := `<tblGrid><gridCol w="1000"/><gridCol w="2000"/></tblGrid>`
	nested := "<tc><tcPr>" + val("vMerge", "restart") + `<shd val="clear" fill="DDEEFF"/></tcPr>` + plain("a") + tbl("", tr("", tc("", "inner"))) + "</tc>"
	doc := read(t, tbl("<tblpPr/>", grid, tr("", nested, tc("", "b")), tr("", tc("<vMerge/>", ""), tc("", "")), tr("", tc(val("hMerge", "restart"), "c"), tc("<hMerge/>", ""))), nil)
	tall := document.Cell{Table: 1, RowsBelow: 1, Columns: document.Extent{Right: 1}, Width: 50, Shading: 0x1DDEEFF, Once: true, Floats: true}
	same(t, doc.Lines[0].Cell, tall)
	same(t, doc.Lines[1].Cell.Outer, &tall)
	same(t, doc.Lines[2].Cell.RowsBelow, 0)
	same(t, doc.Lines[3].Cell, document.Cell{Table: 1, Row: 2, Columns: document.Extent{Right: 2}, Width: 150, Once: true, Floats: true})
}

func TestBlanks(t *testing.T) {
	const tab = "<r><tab/></r>"
	u := val("u", "single")
	leader := func(kind string) string { return `<tabs><tab val="left" pos="4000" leader="` + kind + `"/></tabs>` }
	doc := read(t, p("", r("", "By:"), r(u, "      "))+p("", r(u, "1.\tTerms "))+p(leader("underscore"), r("", "Name"), tab)+
		p(leader("dot"), r("", "Fee"), tab, r("", "500"))+p("", r(u, "\t\t"))+p("", r("", "Date:"), formField("FORMTEXT", "<textInput/>")), nil)
	var got []string
	for _, blank := range doc.Blanks {
		got = append(got, shown(doc, blank.Place))
	}
	same(t, got, []string{"By:|      ", "Name|\t", "|Date:", "Date:|"})
}

func TestRevisionsAndCommentsHavePlaces(t *testing.T) {
	doc := read(t, p("", r("", "first"), textBox("box"))+p("", r("", "in "), `<commentRangeStart id="7"/><del><r><delText>30</delText></r></del><ins>`+r("", "60")+`</ins>`,
		r("", " days"), `<commentRangeEnd id="7"/>`, r("", "."), `<r><commentReference id="7"/></r>`), parts{"comments": `<comment id="7" author="A">` + plain("Why?") + `</comment>`})
	var got []string
	for _, place := range []document.Place{doc.Revisions[0].From, doc.Revisions[0].To, doc.Revisions[1].From, doc.Revisions[1].To, doc.Comments[0].From, doc.Comments[0].To} {
		got = append(got, shown(doc, place))
	}
	same(t, got, []string{"in |60 days.", "in |60 days.", "in |60 days.", "in 60| days.", "in |60 days.", "in 60 days|."})
	same(t, doc.Comments[0].Author+doc.Comments[0].Text, "AWhy?")
}

// pictured reads a paragraph that holds a picture of 100 by 50 points times a scale.
func pictured(t *testing.T, scale int, crop, turn string) (*document.Document, document.Graphic) {
	t.Helper()
	contents := files(plain("a")+p("", r("", "see "), fmt.Sprintf(`<r><drawing><wp:inline><wp:extent cx="%d" cy="%d"/><a:pic><a:blipFill><a:blip r:embed="image"/><a:srcRect %s/></a:blipFill>`+
		`<a:spPr><a:xfrm %s/></a:spPr></a:pic></wp:inline></drawing></r>`, scale*100*emusPerPoint, scale*50*emusPerPoint, crop, turn), r("", " here")), parts{"image": ""})
	contents["word/image.xml"] = "\x89PNG pixels"
	doc := readFiles(t, contents)
	if len(doc.Graphics) != 1 {
		t.Fatalf("graphics: %+v", doc.Graphics)
	}
	return doc, doc.Graphics[0]
}

func TestPictures(t *testing.T) {
	doc, g := pictured(t, 1, `l="25000"`, `rot="5400000" flipH="1"`)
	same(t, shown(doc, g.Place), "see | here")
	same(t, g.Size, document.Size{Width: 50, Height: 100})
	same(t, g.Image, &document.Image{File: []byte("\x89PNG pixels"), Crop: document.Box{Left: 0.25, Right: 1, Bottom: 1}, Turn: 90, Mirrored: true})

	_, whole := pictured(t, 1, "", "")
	_, larger := pictured(t, 2, "", "")
	_, cropped := pictured(t, 1, `b="10000"`, "")
	if whole.Digest != larger.Digest || whole.Digest == cropped.Digest {
		t.Error("a digest must cover the crop and not the scale")
	}
}

func TestFieldMarks(t *testing.T) {
	runExamples(t, []example{
		{name: "a sum of page numbers", body: p("", begin("= "), withResult("NUMPAGES", "4"), "<r><instrText> - 1</instrText></r>", fieldChar("separate"), r("", "3"), fieldChar("end")),
			want: "{page|3}\naside field_code: 4"},
		{name: "a locked date", body: p("", `<fldSimple instr="DATE" fldLock="1">`+r("", "1 May")+"</fldSimple>", withResult("NOTEREF x", "2")), want: "1 May{ref|2}"},
		{name: "a running head", body: "<sectPr>" + reference("header", "default", "header") + "</sectPr>", parts: parts{"header": p("", withResult("STYLEREF 1", "Fees"))},
			want: "header1: {refreshed,running|Fees}"},
	})
}

func TestALineKnowsThatItHoldsAnEquation(t *testing.T) {
	doc := read(t, p("", `<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>`)+plain("x"), nil)
	same(t, []bool{doc.Lines[0].Equation, doc.Lines[1].Equation}, []bool{true, false})
}

func TestAPageReferenceKnowsItsTarget(t *testing.T) {
	body := p("", r("", "See page "), withResult("PAGEREF Rates", "3")) + plain("Fees") + p("", `<bookmarkStart name="rates"/>`, r("", "Rates"))
	doc, err := Read(t.Context(), pack(t, files(body, nil)))
	if err != nil || len(doc.PageReferences) != 1 {
		t.Fatalf("got %+v, %v", doc, err)
	}
	got, rates := doc.PageReferences[0], doc.Lines[2]
	if got.Place != (document.Place{Offset: len("See page ")}) || got.Target < rates.SourceStart || got.Target >= rates.SourceEnd {
		t.Errorf("got %+v for %+v", got, rates)
	}
}

func TestAFloatingTableKnowsWhatItHangsFrom(t *testing.T) {
	for place, want := range map[string]bool{`vertAnchor="text"`: true, `vertAnchor="page"`: false, `vertAnchor="text" tblpYSpec="bottom"`: false} {
		doc, err := Read(t.Context(), pack(t, files(`<tbl><tblPr><tblpPr `+place+`/></tblPr><tr><tc>`+plain("Free")+`</tc></tr></tbl>`, nil)))
		if err != nil || doc.Lines[0].Cell.FromText != want {
			t.Errorf("%s: got %+v, %v", place, doc, err)
		}
	}
}

func TestTwoUnderlinedGapsAreTwoBlanks(t *testing.T) {
	gap := r(val("u", "single"), "      ")
	same(t, len(read(t, p("", r("", "By:"), gap, r("", "   "), gap), nil).Blanks), 2)
	same(t, len(read(t, p("", r("", "By:"), gap, gap), nil).Blanks), 1)
}

func TestATableStartsWhereItIsAligned(t *testing.T) {
	const page = `<sectPr><pgSz w="12000" h="16000"/><pgMar left="1000" right="1000"/></sectPr>`
	for align, want := range map[string]float32{"left": 0, "center": 200, "right": 400} {
		doc := read(t, tbl(val("jc", align), `<tblGrid><gridCol w="2000"/></tblGrid>`, tr("", tc("", "Free")))+page, nil)
		same(t, doc.Lines[0].Cell.Across, want)
	}
	for _, table := range []string{
		tbl(val("jc", "center"), "<tblGrid/>", tr("", tc("", "Free"))),
		tbl(val("jc", "center"), `<tblGrid><gridCol w="100"/></tblGrid>`, tr("", tc(`<tcW w="10000" type="dxa"/>`, "Free"))),
		tbl(`<tblpPr tblpX="100" tblpXSpec="right"/>`, tr("", tc("", "Free"))),
	} {
		same(t, read(t, table+page, nil).Lines[0].Cell.Across, 0)
	}
}

func TestAPictureWithAParagraphOfItsOwnKnowsHowItIsSet(t *testing.T) {
	const picture = `<r><drawing><wp:inline><a:blip r:embed="image"/></wp:inline></drawing></r>`
	doc := read(t, p(val("jc", "right"), "<r><tab/></r>", picture)+p("", r("", "By"), picture)+tbl("", tr("", "<tc>"+p("", picture)+"</tc>")), parts{"image": ""})
	start := doc.Lines[0].SourceStart - len(p(val("jc", "right"), "<r><tab/></r>", picture))
	same(t, doc.Graphics[0].Setting, &document.Setting{Line: document.Line{Text: "\t", Align: 1, SourceStart: start}, Room: document.Extent{Left: 72, Right: 540}})
	same(t, doc.Graphics[1].Setting == nil && doc.Graphics[2].Setting == nil, true)
	same(t, []bool{doc.Graphics[0].Apart, doc.Graphics[1].Apart, doc.Graphics[2].Apart}, []bool{true, false, false})
	// Only the first, at the left, starts where the next paragraph does.
	for properties, want := range map[string][]bool{"": {false, true}, val("jc", "center"): {true, true}, `<ind left="4000"/>`: {true, true}} {
		both := read(t, p(properties, picture, picture)+plain("End"), parts{"image": ""}).Graphics
		same(t, []bool{both[0].Apart, both[1].Apart}, want)
		same(t, both[0].Setting == nil && both[1].Setting == nil, true)
	}
}

func TestWhiteStrokesAreABlankIfTheirUnderlineShows(t *testing.T) {
	for underline, want := range map[string]int{`<u val="single" color="000000"/>`: 1, `<u val="single" color="FFFFFF"/>`: 0, val("u", "single"): 0} {
		strokes := r(val("color", "FFFFFF")+underline, "---")
		same(t, len(read(t, p("", r("", "By:"), strokes, strokes), nil).Blanks), want)
	}
}

func TestATableStyleAndADisplayedEquationAlignTheirLines(t *testing.T) {
	const style = `<style type="table" styleId="Right"><tblStylePr type="firstCol"><pPr><jc val="right"/></pPr></tblStylePr></style>`
	display := func(properties string) string {
		return p("", `<m:oMathPara><m:oMathParaPr>`+properties+`</m:oMathParaPr><m:oMath><m:r><m:t>a=1</m:t></m:r></m:oMath></m:oMathPara>`)
	}
	table := tbl(val("tblStyle", "Right")+`<tblLook firstColumn="1"/>`, tr("", tc("", "Fee"), tc("", "5")), tr("", "<tc>"+p(val("jc", "left"), r("", "Tax"))+"</tc>"))
	var got []float32
	for _, l := range read(t, table+display("")+display(`<m:jc m:val="right"/>`)+display(`<m:jc m:val="left"/>`)+plain("End"), parts{"styles": style}).Lines {
		got = append(got, l.Align)
	}
	same(t, got, []float32{1, 0, 0, 0.5, 1, 0, 0})
}

func TestABulletThatIsAllOfACellIsItsText(t *testing.T) {
	lists := parts{"numbering": abstract(0, lvl(0, "bullet", "•", "")) + num(1, 0, "")}
	bare, listed := "<tc>"+p(numPr(1, 0))+"</tc>", "<tc>"+item(1, 0)+p(numPr(1, 0))+"</tc>"
	var got []string
	for _, l := range read(t, tbl("", tr("", tc("", "Support"), bare, listed))+plain("End")+tbl("", "<tblGrid><gridCol/></tblGrid>", tr("", bare)), lists).Lines {
		got = append(got, l.Text)
	}
	same(t, got, []string{"Support", "•", "x", "End"})
}

func TestANoteNumberOnTheLineAfterAFigureIsUnverified(t *testing.T) {
	notes := parts{"footnotes": `<footnote id="1">` + plain("Net.") + `</footnote>`}
	cite := func(text, properties string) string {
		return p("", r("", text), `<r><rPr>`+properties+`</rPr><footnoteReference id="1"/></r>`)
	}
	for body, want := range map[string]int{cite("GBP 40", ""): 1, cite("GBP 40", val("vertAlign", "superscript")): 0, cite("the fee", ""): 0} {
		same(t, len(read(t, body, notes).Unverified), want)
	}
}

func TestAPlainTabPartsTwoLeaders(t *testing.T) {
	for middle, want := range map[string]int{"none": 2, "underscore": 1} {
		stops := fmt.Sprintf(`<tabs><tab val="left" pos="3000" leader="underscore"/><tab val="left" pos="5000" leader=%q/><tab val="left" pos="8000" leader="underscore"/></tabs>`, middle)
		same(t, len(read(t, p(stops, "<r><tab/><tab/><tab/></r>"), nil).Blanks), want)
	}
}

func TestAPictureKeepsItsLink(t *testing.T) {
	shape := func(click string) string {
		return `<r><drawing><wp:inline><wp:extent cx="900000" cy="900000"/><wp:docPr id="1">` + click + `</wp:docPr></wp:inline></drawing></r>`
	}
	var got []string
	for _, g := range read(t, p("", shape(`<a:hlinkClick r:id="link"/>`), shape(""), `<hyperlink r:id="link">`+shape("")+`</hyperlink>`), nil).Graphics {
		got = append(got, g.Link)
	}
	same(t, got, []string{"https://a.example/terms", "", "https://a.example/terms"})
}
