package docx

import (
	"fmt"
	"strings"
	"testing"
)

const (
	sentence = "The Owner is liable for any damage that is done to the kiln while it is on hire."
	recent   = ` xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml"`
	word2010 = ` xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"`
)

func alternatives(choice, fallback string) string {
	return p("", `<mc:AlternateContent`+recent+`><mc:Choice Requires="w15">`+r("", choice)+`</mc:Choice><mc:Fallback>`+r("", fallback)+`</mc:Fallback></mc:AlternateContent>`)
}

func bound(kind, path, text string) string {
	return p("", `<sdt><sdtPr><dataBinding xpath="/customXml/`+path+`"/>`+kind+`</sdtPr><sdtContent>`+r("", text)+`</sdtContent></sdt>`)
}

func fixedRow(twips int) string {
	return tbl("", tr(fmt.Sprintf(`<trHeight hRule="exact" val="%d"/>`, twips), tc(`<tcW type="dxa" w="2000"/>`, sentence)))
}

// floatingShape is a rectangle at the top of its paragraph, in points, that text does not make way for.
func floatingShape(x, width, height int, content string) string {
	return fmt.Sprintf(`<r><drawing><wp:anchor><wp:positionH><wp:posOffset>%d</wp:posOffset></wp:positionH><wp:positionV relativeFrom="paragraph"/><wp:extent cx="%d" cy="%d"/><wp:wrapNone/>`+
		`<wps:wsp><wps:spPr><a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill></wps:spPr><wps:txbx><txbxContent>%s</txbxContent></wps:txbx></wps:wsp></wp:anchor></drawing></r>`,
		x*emusPerPoint, width*emusPerPoint, height*emusPerPoint, content)
}

func dropDown(stored string) string {
	return p("", `<r><fldChar fldCharType="begin"><ffData><ddList>`+val("listEntry", "Owner")+`</ddList></ffData></fldChar><instrText>FORMDROPDOWN</instrText></r>`,
		fieldChar("separate"), r("", stored), fieldChar("end"))
}

// Each body must be unverified for its reason, and its innocent twin must not be.
func TestWhatIsNotUnderstoodBlocks(t *testing.T) {
	const (
		date     = `<date fullDate="2027-03-01T00:00:00Z"/>`
		list     = `<dropDownList><listItem displayText="the Hirer" value="h"/><listItem displayText="the Owner" value="o"/></dropDownList>`
		checkBox = `<w14:checkbox` + word2010 + `/>`
	)
	data := parts{"customXml": `<day>2027-03-01T00:00:00Z</day><day>2031-09-30</day><who>h</who><on>true</on><v id="fee">900</v><v id="tax">5</v><none/>`}
	for _, c := range []struct{ reason, body, twin string }{
		{`property that is not understood ("fade")`, p("", r("<fade/>", "a")), p("", r(`<x:fade/><fade val="0"/><keepNext/>`, "a"))},
		{`property that is not understood ("fold")`, p("<fold/>", r("", "a")), p("<fold/>")},
		{`property that is not understood ("tcFitText")`, tbl("", tr("", tc("<tcFitText/>", "a"))), tbl("", tr("", tc("<noWrap/>", "a")))},
		{`markup that is not understood ("stamp")`, p("", "<r><stamp/></r>"), p("", "<permStart/><r><x:stamp/></r>")},
		{"two ways", alternatives("", "not"), alternatives("not", "not")},
		{"stored as deleted", p("", "<r><delText>not</delText></r>"), p("", "<del><r><delText>not</delText></r></del>")},
		{"pale", p("", r(whiteInk+"<emboss/>", "a")), p("", r(whiteInk+val("emboss", 0), "a"))},
		{"pale", p("", r(whiteInk+"<shadow/>", "a")), p("", r("<shadow/>", "a"))},
		{"pale", p("", r(whiteInk+`<w14:textOutline`+word2010+`><w14:solidFill/></w14:textOutline>`, "a")), p("", r(whiteInk+`<w14:textOutline`+word2010+`><w14:noFill/></w14:textOutline>`, "a"))},
		{"pale", p("", r(val("color", "EEEEEE"), "a")), p("", r(val("color", "CCCCCC"), "a"))},
		{"pale", p("", r(val("color", "595959")+val("highlight", "black"), "a")), p("", r(val("color", "A6A6A6")+val("highlight", "black"), "a"))},
		{"pale", p("", r(val("highlight", "darkBlue"), "a")), p("", r(val("highlight", "darkGreen"), "a"))},
		{"pale", p("", r(val("color", "000000")+`<shd val="pct90"/>`, "a")), p("", r(val("color", "000000")+`<shd val="pct20"/>`, "a"))},
		{"too close", p(`<spacing line="20" lineRule="exact"/>`, r("", "a")), p(`<spacing line="20" lineRule="atLeast"/>`, r("", "a"))},
		{"off the page", p(`<ind left="-9000"/>`, r("", "a")), p(`<ind left="-900"/>`, r("", "a"))},
		{"off the page", p(`<ind left="10000" right="-9000"/>`, r("", sentence)), p(`<ind left="7000"/>`, r("", sentence))},
		{"off the page", tbl(`<tblInd w="20000"/>`, tr("", tc("", "a"))), tbl(`<tblInd w="-200"/>`, tr("", tc("", "a")))},
		{"off the page", p("", floatingShape(900, 90, 20, plain("a"))), p("", floatingShape(400, 90, 20, plain("a")))},
		{"off the page", twoColumns("fixed"), twoColumns("autofit")},
		{"does not fit", fixedRow(240), fixedRow(1000)},
		{"does not fit", p("", floatingShape(0, 90, 14, plain(sentence))), p("", floatingShape(0, 400, 14, plain(sentence)))},
		{"bound to data", bound(date, "day[2]", "1 March 2027"), bound(date, "day[1]", "1 March 2027")},
		{"bound to data", bound(date, "day[1]", "9 March 2027"), bound(date, "day[1]", "03/01/27")},
		{"bound to data", bound(list, "who", "the Owner"), bound(list, "who", "the Hirer")},
		{"bound to data", bound(checkBox, "on", "☐"), bound(checkBox, "on", "☒")},
		{"bound to data", bound("", "v[@id='tax']", "900"), bound("", "v[@id='fee']", "900")},
		{"bound to data", bound("", "none", "900"), bound("<showingPlcHdr/>", "none", "[Fee]")},
		{"path that is not understood", bound("", "v[last()]", "5"), bound("", "missing", "5")},
		{"not the entry", dropDown("Hirer"), dropDown("Owner")},
		{"compute anew", p("", `<fldSimple instr="DOCPROPERTY Fee" dirty="1">`+r("", "5")+"</fldSimple>"), p("", `<fldSimple instr="SEQ Table" dirty="1">`+r("", "5")+"</fldSimple>")},
	} {
		found := read(t, plain("first")+c.body, data).Unverified
		if len(found) != 1 || !strings.Contains(found[0].Reason, c.reason) || found[0].Digest == "" || found[0].Place.Line == 0 {
			t.Errorf("%s: want %q, got %+v", c.body, c.reason, found)
		}
		if found := read(t, c.twin, data).Unverified; len(found) > 0 {
			t.Errorf("%s: %+v", c.twin, found)
		}
	}
}

func TestShapes(t *testing.T) {
	vml := func(shape string) string { return "<r><pict>" + shape + "</pict></r>" }
	line := func(y int) string {
		return vml(fmt.Sprintf(`<v:line style="position:absolute" from="0,%dpt" to="250pt,%[1]dpt"/>`, y))
	}
	for _, c := range []struct{ name, shape, want string }{
		{"a line through the words", line(6), "drawing"},
		{"a line under them", line(14), "plain"},
		{"a white box over them", floatingShape(0, 200, 12, plain(" ")), "drawing"},
		{"a white box beside them", floatingShape(400, 50, 12, plain(" ")), "plain"},
		{"a rule among them", vml(`<v:rect style="width:90pt;height:1pt"/>`), ""},
		{"an oval", vml(`<v:oval style="width:20pt;height:20pt"/>`), "drawing"},
		{"a kind of drawing that is not known", `<r><drawing><wp:inline><wp:extent cx="90000" cy="90000"/><x:model/></wp:inline></drawing></r>`, "drawing"},
	} {
		got := ""
		for _, g := range read(t, p("", c.shape, r("", sentence)), nil).Graphics {
			got += map[bool]string{true: "plain", false: "drawing"}[g.Plain]
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAsWordShows(t *testing.T) {
	var restated strings.Builder
	for level := range listLevels {
		fmt.Fprintf(&restated, `<lvlOverride ilvl="%d">%s</lvlOverride>`, level, val("startOverride", min(2/(level+1), 1)))
	}
	headings := parts{"numbering": `<abstractNum abstractNumId="0"><lvl ilvl="0">` + val("start", 1) + val("lvlText", "%1") + `</lvl><lvl ilvl="1">` + val("start", 1) + val("pStyle", "H2") + val("lvlText", "%1.%2") +
		`</lvl></abstractNum><num numId="1">` + val("abstractNumId", 0) + `</num><num numId="2">` + val("abstractNumId", 0) + restated.String() + `</num>`}
	item := func(list, level int) string { return p(numPr(list, level), r("", "a")) }
	cite := func(id int) string { return fmt.Sprintf(`<r><footnoteReference id="%d"/></r>`, id) }
	runExamples(t, []example{
		{name: "a section break has no number", body: item(1, 0) + p(numPr(1, 0)+"<sectPr/>") + item(1, 0), parts: headings, want: "d1 [1] a\nd1 [2] a"},
		{name: "a pasted heading counts on", body: item(1, 0) + item(1, 0) + item(1, 1) + item(2, 1), parts: headings, want: "d1 [1] a\nd1 [2] a\nd2 [2.1] a\nd2 [2.2] a"},
		{name: "but restarts at the top", body: item(1, 0) + item(2, 0), parts: headings, want: "d1 [1] a\nd1 [1] a"},
		{name: "a result that is not printed", body: p("", withResult("SET Fee 5", "5"), r("", "a")), want: "a\naside field_code: 5"},
		{name: "the date of printing is wording", body: p("", withResult("PRINTDATE", "00/00/00")), want: "{refreshed|00/00/00}"},
		{name: "a page reference needs a target", body: p("", `<bookmarkStart name="here"/>`, withResult("PAGEREF here", "3"), withResult("PAGEREF nowhere", "30")), want: "{page|3}30"},
		{name: "a style of another type", body: p(val("pStyle", "X"), r("", "a")), parts: parts{"styles": `<style type="character" styleId="X"><rPr><strike/></rPr></style>`}, want: "a"},
		{name: "a darker white", body: p("", r(`<w14:textFill`+word2010+`><w14:solidFill><w14:srgbClr val="FFFFFF"><w14:lumMod val="75000"/></w14:srgbClr></w14:solidFill></w14:textFill>`, "a")), want: "a"},
		{name: "a black that is lightened away", body: p("", r(`<w14:textFill`+word2010+`><w14:solidFill><w14:srgbClr val="000000"><w14:lumMod val="0"/><w14:lumOff val="100000"/></w14:srgbClr></w14:solidFill></w14:textFill>`, "a")), want: "{hidden|a}"},
		{name: "a character style for a table", body: tbl(val("tblStyle", "Loud"), tr("", tc("", "a"))), want: "T1.0.0 {caps|a}",
			parts: parts{"styles": `<style type="character" styleId="Loud"><rPr><caps/></rPr></style>`}},
		{name: "a white fill", body: p("", r(`<w14:textFill`+word2010+`><w14:solidFill><w14:srgbClr val="FFFFFF"/></w14:solidFill></w14:textFill>`, "a")), want: "{hidden|a}"},
		{name: "notes that restart on each page", body: p("", r("", "a"), cite(1), "<r><lastRenderedPageBreak/></r>", cite(2)) + "<sectPr><footnotePr>" + val("numRestart", "eachPage") + "</footnotePr></sectPr>",
			parts: parts{"footnotes": `<footnote id="1"/><footnote id="2"/>`}, want: "a^(1→1)^(1→2)"},
	})
}

// twoColumns is a table whose first column is as wide as the paper.
func twoColumns(layout string) string {
	return tbl(`<tblLayout type="`+layout+`"/>`, `<tblGrid><gridCol w="12000"/><gridCol w="2000"/></tblGrid>`, tr("", tc("", "a"), tc("", "b")))
}
