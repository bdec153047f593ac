package docx

import (
	"strings"
	"testing"
)

func paragraphStyle(id, content string) string {
	return `<style type="paragraph" styleId="` + id + `">` + content + `</style>`
}

var whiteInk = val("color", "FFFFFF")

var textExamples = []example{
	{name: "runs and breaks", body: p("", r("<b/>", "a"), r("<b/>", "b"), `<r><tab/><t> c </t><noBreakHyphen/><softHyphen/><t>d&amp;</t><br/><t>e</t></r>`) + p(""),
		want: "{b|ab}\tc\u2011d&\n+ e"},
	{name: "marks", body: p("", r("<dstrike/>", "a"), r(val("vanish", "false"), "b"), r(val("vertAlign", "superscript"), "2"), r(val("position", 8), "3"), r("<smallCaps/>"+val("u", "single"), "c"), r("<webHidden/>", "d")),
		want: "{struck|a}b{sup|23}{u,caps|c}d"},
	{name: "an attribute of another namespace switches nothing off", body: p("", r(`<vanish x:val="0"/>`, "a")), want: "{hidden|a}"},
	{name: "styles inherit and toggle", body: p(val("pStyle", "Child"), r("", "a"), r(val("rStyle", "Off"), "b"), r(val("strike", 0), "c")),
		parts: parts{"styles": paragraphStyle("Parent", "<rPr><strike/></rPr>") + paragraphStyle("Child", val("basedOn", "Parent")+"<rPr><i/></rPr>") +
			`<style type="character" styleId="Off"><rPr><strike/></rPr></style>`},
		want: "{i,struck|a}{i|bc}"},
	{name: "circular styles", body: p(val("pStyle", "A"), r("", "a")),
		parts: parts{"styles": paragraphStyle("A", val("basedOn", "B")) + paragraphStyle("B", val("basedOn", "A")+"<rPr><b/></rPr>")}, want: "{b|a}"},
	{name: "headings", body: p(val("pStyle", "berschrift2"), r("", "a")) + p(val("pStyle", "Toc"), r("", "b")) + p(val("outlineLvl", 0), r("", "c")) + p(val("pStyle", "Heading3"), r("", "d")),
		parts: parts{"styles": paragraphStyle("berschrift2", val("name", "Überschrift 2")) + paragraphStyle("Toc", val("basedOn", "berschrift2")+"<pPr>"+val("outlineLvl", 9)+"</pPr>")},
		want:  "h2 a\nb\nh1 c\nh3 d"},
	{name: "text that cannot be seen", body: p("", r("", "a"), r(whiteInk, " "), r(whiteInk, "b"), r(val("sz", 2), "c"), r(val("highlight", "black"), "d"), r(val("w", 1), "e")),
		want: "a {hidden|bcde}"},
	{name: "white text on shading", body: p(`<shd val="clear" fill="003366"/>`, r(whiteInk, "a"), r(val("color", "003366"), "b")), want: "a{hidden|b}"},
	{name: "white text over a drawing", body: p("", `<r><drawing><wp:anchor behindDoc="1"/></drawing></r>`) + p("", r(whiteInk, "Cover")) + p("", r("", "shall "), r(whiteInk, "not")),
		want: "Cover\nshall {hidden|not}"},
	{name: "white text before a drawing on its page", body: p("", r(whiteInk, "a"), `<r><br type="page"/></r>`) + p("", r(whiteInk, "Cover")) + p("", `<r><drawing><wp:anchor behindDoc="1"/></drawing></r>`),
		want: "{hidden|a}\nCover"},
	{name: "symbols", body: p("", `<r><sym font="Symbol" char="F0A3"/><sym font="Wingdings" char="F0FE"/><sym font="Webdings" char="0061"/></r>`, r(`<rFonts ascii="Symbol"/>`, "m")),
		want: "≤☑✓μ"},
	{name: "a forced direction", body: p("", `<bdo val="rtl">`+r("", "15")+`</bdo>`), want: "\u202E15\u202C"},
	{name: "ruby", body: p("", ruby("こう", "甲")), want: "甲\nbox1: こう"},
	{name: "ruby on neighbours", body: p("", ruby("あずま", "東"), ruby("はじめ", "一"), r("", "と"), ruby("こう", "甲")), want: "東一と甲\nbox1: あずま\nbox1: + はじめ\nbox3: こう"},
	{name: "equations", body: p("", `<m:oMath><m:f><m:num><m:r><m:t>a+b</m:t></m:r></m:num><m:den><m:sSup><m:e><m:r><m:t>c</m:t></m:r></m:e><m:sup><m:r><ins author="A"><m:t>2</m:t></ins></m:r></m:sup></m:sSup></m:den></m:f></m:oMath>`),
		want: "(a+b)/(c{sup|2})\ninserted by \"A\": 2"},
	{name: "a root over a product", body: p("", `<m:oMath><m:rad><m:e><m:r><m:t>ab</m:t></m:r></m:e></m:rad><m:rad><m:e><m:r><m:t>2.5</m:t></m:r></m:e></m:rad></m:oMath>`), want: "√(ab)√2.5"},
	{name: "a numbered equation", body: p("", `<m:oMath><m:eqArr><m:e><m:r><m:t>a&amp;=b#(1)</m:t></m:r></m:e></m:eqArr><m:r><m:t>#</m:t></m:r></m:oMath>`), want: "a=b (1)#"},
	{name: "the rows of an array of equations", body: p("", `<m:oMath><m:eqArr><m:e><m:r><m:t>a=1</m:t></m:r></m:e><m:e><m:r><m:t>b=2</m:t></m:r></m:e></m:eqArr></m:oMath>`), want: "a=1; b=2"},
	{name: "plain text in an array of equations", body: p("", `<m:oMath><m:eqArr><m:e><m:r><m:rPr><m:nor/></m:rPr><m:t>R&amp;D #2</m:t></m:r></m:e></m:eqArr></m:oMath>`), want: "R&D #2"},
	{name: "a heavy typeface", body: p("", `<r><rPr><rFonts ascii="Arial Black"/></rPr><t>net</t></r><r><rPr><rFonts ascii="Book Antiqua"/></rPr><t>gross</t></r>`), want: "{b|net}gross"},
	{name: "a stack is no fraction", body: p("", `<m:oMath><m:f><m:fPr><m:type m:val="noBar"/></m:fPr><m:num><m:r><m:t>a</m:t></m:r></m:num><m:den><m:r><m:t>b</m:t></m:r></m:den></m:f></m:oMath>`), want: "a¦b"},
	{name: "a fraction on one line", body: p("", `<m:oMath><m:f><m:fPr><m:type m:val="lin"/></m:fPr><m:num><m:r><m:t>ab</m:t></m:r></m:num><m:den><m:d><m:e><m:r><m:t>a+b</m:t></m:r></m:e></m:d></m:den></m:f></m:oMath>`), want: "ab/(a+b)"},
	{name: "a struck term", body: p("", `<m:oMath><m:borderBox><m:borderBoxPr><m:strikeH/></m:borderBoxPr><m:e><m:r><m:t>a</m:t></m:r></m:e></m:borderBox></m:oMath>`), want: "{struck|a}"},
	{name: "frames in two places", body: p(`<framePr x="100"/>`, r("", "a")) + p(`<framePr x="100"/>`, r("", "b")) + p(`<framePr x="900"/>`, r("", "c")), want: "box1: a\nbox1: b\nbox2: c"},
	{name: "a picture between two words", body: p("", r("", "a"), `<r><drawing><wp:inline><a:blip r:embed="image"/></wp:inline></drawing></r>`, r("", "b")), parts: parts{"image": ""}, want: "a b\npictures: 1"},
	{name: "a drop cap", body: p(`<framePr dropCap="drop"/>`, r("", "T")) + plain("his"), want: "This"},
	{name: "a hidden paragraph mark", body: p("<rPr><vanish/><specVanish/></rPr>", r("", "Fees.")) + plain("Pay."), want: "Fees.\n+ Pay."},
	{name: "unknown markup", body: p("", r("", "shall "), "<x:wrap>"+r("", "not")+"</x:wrap><x:empty/>"),
		want: "shall not\nunverified: text in markup that is not understood (\"wrap\"), which may or may not be shown"},
	{name: "alternatives", body: p("", `<mc:AlternateContent><mc:Choice Requires="x">`+r("", "a")+`</mc:Choice><mc:Fallback>`+r("", "b")+`</mc:Fallback></mc:AlternateContent>`), want: "b"},
	{name: "links", body: p("", `<hyperlink r:id="link" anchor="s2">`+r("", "a")+`</hyperlink><hyperlink anchor="in">`+r("", "b")+`</hyperlink>`),
		want: "{>https://a.example/terms#s2|a}b"},
}

func TestText(t *testing.T) { runExamples(t, textExamples) }

const deletedMark = `<rPr><del author="A"/></rPr>`

var changeExamples = []example{
	{name: "insertions and deletions", body: p("", r("", "in "), `<del author="A"><r><delText>30</delText></r></del><ins author="B">`+r("", "60")+`<del author="A">`+r("", "0")+`</del></ins>`),
		want: "in 60\ndeleted by \"A\": 30\ndeleted by \"A\": 0\ninserted by \"B\": 60"},
	{name: "moves", body: p("", `<moveFrom author="A">`+r("", "a")+`</moveFrom>`, r("", "b"), `<moveTo author="A">`+r("", "a")+`</moveTo>`),
		want: "ba\ndeleted by \"A\": a\ninserted by \"A\": a"},
	{name: "a deleted mark joins paragraphs", body: p(deletedMark, r("", "a ")) + p(val("outlineLvl", 0), r("", "b")), want: "h1 a b\ndeleted by \"A\": ¶"},
	{name: "a deleted mark before a table", body: p(deletedMark, r("", "a")) + tbl("", tr("", tc("", "b"))), want: "a\nT1.0.0 b\ndeleted by \"A\": ¶"},
	{name: "a deleted row", body: tbl("", tr(`<del author="A"/>`, tc("", "a")), tr("", tc("", "b"))), want: "T1.0.0 b\ndeleted by \"A\": a"},
	{name: "former formatting", body: p("", r(`<rPrChange><rPr><strike/></rPr></rPrChange>`, "a")), want: "a"},
	{name: "comments", body: p("", r("", "a"), `<r><commentReference id="1"/></r>`), parts: parts{"comments": `<comment id="1">` + plain("Too low?") + `</comment>`},
		want: "a\naside comment: Too low?\nwarning: has comments (1), which were set aside and not compared"},
}

func TestTrackedChanges(t *testing.T) { runExamples(t, changeExamples) }

func tbl(properties string, rows ...string) string {
	return "<tbl><tblPr>" + properties + "</tblPr>" + strings.Join(rows, "") + "</tbl>"
}

func tr(properties string, cells ...string) string {
	return "<tr><trPr>" + properties + "</trPr>" + strings.Join(cells, "") + "</tr>"
}

func tc(properties, text string) string {
	return "<tc><tcPr>" + properties + "</tcPr>" + plain(text) + "</tc>"
}

var whiteCell = "<tc>" + p("", r(whiteInk, "a")) + "</tc>"

var tableExamples = []example{
	{name: "a grid", body: tbl("", tr("", tc(val("gridSpan", 2), "a"), tc(val("vMerge", "restart"), "b")), tr(val("gridBefore", 1), tc("", "c"), tc("<vMerge/>", "d")), tr("", tc("", ""), tc("", "e"))),
		want: "T1.0.0-1 a\nT1.0.2 b\nT1.1.1 c\nT1.1.2 {hidden|d}\nT1.2.1 e"},
	{name: "nested", body: tbl("", tr("", "<tc>"+tbl("", tr("", tc("", "a")))+plain("b")+"</tc>", tc("", "c"))) + plain("d"), want: "T2.0.0 a\nT1.0.0 b\nT1.0.1 c\nd"},
	{name: "rows in a control", body: tbl("", "<sdt><sdtContent>"+tr("", tc("", "a"))+"</sdtContent></sdt>", tr("", tc("", "b"))), want: "T1.0.0 a\nT1.1.0 b"},
	{name: "a style shades the first row", body: tbl(val("tblStyle", "Dark"), tr("", whiteCell), tr("", whiteCell)),
		parts: parts{"styles": `<style type="table" styleId="Dark"><tblStylePr type="firstRow"><rPr><b/></rPr><tcPr><shd val="clear" fill="000000"/></tcPr></tblStylePr></style>`},
		want:  "T1.0.0 {b|a}\nT1.1.0 {hidden|a}"},
}

func TestTables(t *testing.T) { runExamples(t, tableExamples) }

func fieldChar(kind string) string { return `<r><fldChar fldCharType="` + kind + `"/></r>` }

func begin(code string) string {
	return fieldChar("begin") + "<r><instrText>" + code + "</instrText></r>"
}

func withResult(code, result string) string {
	return begin(code) + fieldChar("separate") + r("", result) + fieldChar("end")
}

func formField(code, data string) string {
	return `<r><fldChar fldCharType="begin"><ffData>` + data + `</ffData></fldChar><instrText>` + code + `</instrText></r>` + fieldChar("end")
}

func boundControl(text string) string {
	return `<sdt><sdtPr><dataBinding xpath="/ns0:customXml[1]/ns0:fee[2]"/><text/></sdtPr><sdtContent>` + r("", text) + `</sdtContent></sdt>`
}

var fieldExamples = []example{
	{name: "results", body: p("", withResult(" PAGE ", "3"), withResult(`REF _Ref1 \r \h`, "7.2"), withResult("REF Party", "Acme"), `<fldSimple instr="date \@ d">`+r("", "1 May")+"</fldSimple>"),
		want: "{page|3}{ref|7.2}Acme{refreshed|1 May}"},
	{name: "links", body: p("", withResult(`HYPERLINK \o "tip" "https://a.example" \l "s2"`, "a"), withResult(`HYPERLINK \l "in"`, "b")), want: "{>https://a.example#s2|a}b"},
	{name: "contents", body: p("", begin("TOC"), fieldChar("separate"), r("", "Fees"), withResult("PAGEREF x", "2")) + p("", fieldChar("end"), r("", "Body")),
		want: "contents Fees{page|2}\nBody"},
	{name: "a field in another's code", body: p("", begin("IF "), withResult("REF x", "1"), fieldChar("separate"), r("", "yes"), fieldChar("end")), want: "yes\naside field_code: 1"},
	{name: "forms", body: p("", formField("FORMCHECKBOX", "<checkBox>"+val("default", 0)+"<checked/></checkBox>"), formField("FORMCHECKBOX", "<checkBox>"+val("default", 1)+val("checked", 0)+"</checkBox>"),
		formField("FORMDROPDOWN", "<ddList>"+val("result", 1)+val("listEntry", "30")+val("listEntry", "60")+"</ddList>")), want: "☒☐60"},
	{name: "fields without results", body: p("", begin(`SYMBOL 163 \f "Symbol"`), fieldChar("end"), begin("MACROBUTTON NoMacro [Your name]"), fieldChar("end"), begin(`XE "index"`), fieldChar("end")),
		want: "≤[Your name]"},
	{name: "numbers", body: p("", begin("AUTONUM"), fieldChar("end"), r("", "a")) + p("", begin("AUTONUM"), fieldChar("end"), r("", "b "), begin(`LISTNUM NumberDefault \l 5 \s 3`), fieldChar("end")),
		want: "[1.] a\n[2.] b (c)"},
	{name: "a damaged field code", body: p("", begin("REF!x"), fieldChar("separate"), r("", "old"), fieldChar("end"), r("", "rest")),
		want: "rest\naside field_code: old\nunverified: a field's code is damaged: \"REF!x\""},
	{name: "a field that never ends", body: p("", begin("PAGE")) + plain("rest"),
		want: "aside field_code: rest\nunverified: a field begins and never ends, so the text after it may or may not be shown"},
	{name: "bound controls", body: p("", boundControl("500")), parts: parts{"customXml": "<fee>1</fee><fee>500</fee>"}, want: "500"},
	{name: "a control bound to other text", body: p("", boundControl("500")), parts: parts{"customXml": "<fee>500</fee><fee>900</fee>"},
		want: "500\nunverified: a content control is bound to data that Word shows in place of its text: \"900\""},
}

func TestFields(t *testing.T) { runExamples(t, fieldExamples) }

func textBox(text string) string {
	content := "<txbxContent>" + plain(text) + "</txbxContent>"
	return `<r><mc:AlternateContent><mc:Choice Requires="wps"><drawing><wp:anchor><wp:posOffset>5</wp:posOffset><wps:wsp><wps:txbx>` + content +
		`</wps:txbx></wps:wsp></wp:anchor></drawing></mc:Choice><mc:Fallback><pict><v:shape><v:textbox>` + content + `</v:textbox></v:shape></pict></mc:Fallback></mc:AlternateContent></r>`
}

func drawing(content string) string { return p("", "<r><drawing>"+content+"</drawing></r>") }

func reference(kind, pages, id string) string {
	return "<" + kind + `Reference type="` + pages + `" r:id="` + id + `"/>`
}

var flowExamples = []example{
	{name: "a text box follows its paragraph", body: p("", r("", "a"), textBox("box"), r("", "b")) + plain("c"), want: "ab\nbox1: box\nc"},
	{
		name:  "a frame that its style places",
		body:  p(val("pStyle", "Side")+`<framePr wrap="around"/>`, r("", "a")) + p(val("pStyle", "Side")+`<framePr w="0" wrap="auto"/>`, r("", "b")),
		parts: parts{"styles": paragraphStyle("Side", `<pPr><framePr w="1400" xAlign="right"/></pPr>`)},
		want:  "box1: a\nb",
	},
	{name: "frames", body: p(`<framePr w="2000"/>`, r("", "a")) + p(`<framePr w="2000"/>`, r("", "b")) + plain("c"), want: "box1: a\nbox1: b\nc"},
	{name: "pictures", body: drawing(`<wp:inline><wp:docPr descr="Seal"/><a:blip r:embed="image"/></wp:inline>`), parts: parts{"image": ""},
		want: "aside picture_description: Seal\npictures: 1"},
	{name: "a shape may cover words, but a line is no picture", body: p("", `<r><pict><v:rect style="position:absolute;width:90pt;height:12pt"/></pict><pict><v:rect style="width:90pt;height:1pt"/></pict></r>`), want: "pictures: 1"},
	{name: "SmartArt and charts", body: drawing(`<dgm:relIds r:dm="data"/><c:chart r:id="chart"/>`),
		parts: parts{"data": "<a:p><a:r><a:t>Step</a:t></a:r></a:p>", "chart": "<a:p><a:r><a:t>Fees</a:t></a:r></a:p><c:v>5</c:v>"}, want: "box1: Step\nbox2: Fees\npictures: 2"},
	{name: "embedded files", body: `<altChunk r:id="chunk"/>` + p("", `<r><object><o:OLEObject r:id="sheet"/></object></r>`), parts: parts{"chunk": "", "sheet": ""},
		want: "unverified: an embedded document (\"word/chunk.xml\") could not be read\nunverified: an embedded object (\"word/sheet.xml\") could not be read"},
	{name: "notes", body: p("", r("", "a"), `<r><endnoteReference id="1"/></r><r><footnoteReference id="2" customMarkFollows="1"/><t>*</t></r>`, r("", "b"), `<r><footnoteReference id="1"/></r>`) +
		"<sectPr><footnotePr>" + val("numStart", 4) + "</footnotePr></sectPr>",
		parts: parts{
			"footnotes": `<footnote type="separator" id="0"><p><r><separator/></r></p></footnote><footnote id="1">` + p("", "<r><footnoteRef/></r>", r("", "one"), textBox("box")) +
				`</footnote><footnote id="2">` + p("", r("", "*"), r("", "star")) + `</footnote><footnote id="3">` + plain("uncited") + `</footnote>`,
			"endnotes": `<endnote id="1">` + plain("end") + `</endnote>`,
		},
		want: "a^(i→1)^(*→2)b^(4→3)\nnote1: end\nnote2: star\nnote3: one\nnote3: box\nnote9: {hidden|uncited}"},
	{name: "a deleted note", body: p("", r("", "a"), `<del><r><footnoteReference id="1"/></r></del>`), parts: parts{"footnotes": `<footnote id="1">` + plain("one") + `</footnote>`},
		want: "a\ndeleted by \"\": one"},
	{name: "a missing note", body: p("", r("", "a"), `<r><footnoteReference id="1"/></r>`), want: "a\nunverified: a footnote is cited whose text is missing from the file"},
	{name: "headers that no page shows", body: "<sectPr>" + reference("header", "default", "header1") + reference("header", "first", "header2") + reference("footer", "even", "footer") + "</sectPr>",
		parts: parts{"header1": p("", r("", "a"), `<r><pict><v:shape><v:textpath string="DRAFT"/></v:shape></pict></r>`), "header2": plain("b"), "footer": plain("c")},
		want:  "header1: a\nheader1: DRAFT\naside unused_header_or_footer: c\naside unused_header_or_footer: b"},
	{name: "headers that a page may show", body: "<sectPr>" + reference("header", "default", "header1") + reference("header", "first", "header2") + reference("footer", "even", "footer") + "<titlePg/></sectPr>",
		parts: parts{"header1": plain("a"), "header2": plain("b"), "footer": plain("c"), "settings": "<evenAndOddHeaders/>"},
		want:  "header1: b\nheader2: optional a\nfooter3: optional c"},
	{name: "a later section inherits a header", body: p("<sectPr>"+reference("header", "default", "header")+"<titlePg/></sectPr>") + "<sectPr/>", parts: parts{"header": plain("a")}, want: "header1: a"},
}

func TestFlows(t *testing.T) { runExamples(t, flowExamples) }

func ruby(reading, base string) string {
	return "<r><ruby><rt>" + r("", reading) + "</rt><rubyBase>" + r("", base) + "</rubyBase></ruby></r>"
}
