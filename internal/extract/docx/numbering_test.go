package docx

import (
	"fmt"
	"testing"
)

func lvl(index int, kind, pattern, more string) string {
	return fmt.Sprintf(`<lvl ilvl="%d">%s</lvl>`, index, val("start", 1)+val("numFmt", kind)+val("lvlText", pattern)+more)
}

func abstract(id int, content string) string {
	return fmt.Sprintf(`<abstractNum abstractNumId="%d">%s</abstractNum>`, id, content)
}

func num(id, definition int, overrides string) string {
	return fmt.Sprintf(`<num numId="%d">%s</num>`, id, val("abstractNumId", definition)+overrides)
}

func numPr(id, index int) string {
	return "<numPr>" + val("ilvl", index) + val("numId", id) + "</numPr>"
}

func item(id, index int) string { return p(numPr(id, index), r("", "x")) }

var articles = abstract(0, lvl(0, "upperRoman", "Article %1", "")+lvl(1, "decimalZero", "%1.%2", "<isLgl/>"+val("pStyle", "Section"))+lvl(2, "lowerLetter", "(%3)", val("lvlRestart", 1))) + num(1, 0, "")

var numberingExamples = []example{
	{name: "levels and restarts", body: item(1, 0) + item(1, 1) + item(1, 2) + item(1, 1) + item(1, 2) + item(1, 0) + item(1, 2), parts: parts{"numbering": articles},
		want: "d1 [Article I] x\nd2 [1.01] x\nd3 [(a)] x\nd2 [1.02] x\nd3 [(b)] x\nd1 [Article II] x\nd3 [(a)] x"},
	{name: "a number of no size", body: item(1, 0), parts: parts{"numbering": abstract(0, lvl(0, "decimal", "%1.", "<rPr>"+val("sz", 0)+"</rPr>")) + num(1, 0, "")}, want: "d1 x"},
	{name: "a number in white", body: item(1, 0) + item(1, 1) + p(numPr(1, 0)+`<shd val="clear" fill="000000"/>`, r(val("color", "FFFFFF"), "x")), want: "d1 x\nd2 [1.1] x\nd1 [2.] x",
		parts: parts{"numbering": abstract(0, lvl(0, "decimal", "%1.", "<rPr>"+val("color", "FFFFFF")+"</rPr>")+lvl(1, "decimal", "%1.%2", "")) + num(1, 0, "")}},
	{name: "a letter starts again in a list that restates every start", body: item(1, 1) + item(1, 1) + item(2, 1), want: "d2 [(a)] x\nd2 [(b)] x\nd2 [(a)] x",
		parts: parts{"numbering": abstract(0, lvl(0, "decimal", "%1.", "")+lvl(1, "lowerLetter", "(%2)", val("pStyle", "Item"))) + num(1, 0, "") +
			num(2, 0, `<lvlOverride ilvl="1">`+val("startOverride", 1)+`</lvlOverride><lvlOverride ilvl="8">`+val("startOverride", 0)+`</lvlOverride>`)}},
	{name: "a covered cell does not count", parts: parts{"numbering": articles}, want: "d1 T1.0.0 [Article I] x\nd1 [Article II] x",
		body: tbl("", tr("", "<tc><tcPr>"+val("vMerge", "restart")+"</tcPr>"+item(1, 0)+"</tc>"), tr("", "<tc><tcPr><vMerge/></tcPr>"+p(numPr(1, 0))+"</tc>")) + item(1, 0)},
	{name: "a skipped level counts", body: item(1, 1) + item(1, 0), parts: parts{"numbering": articles}, want: "d2 [1.01] x\nd1 [Article II] x"},
	{name: "lists share counters until one restarts", body: item(1, 0) + item(2, 0) + item(3, 0) + item(3, 0),
		parts: parts{"numbering": articles + num(2, 0, `<lvlOverride ilvl="0">`+lvl(0, "decimal", "%1)", "")+`</lvlOverride>`) + num(3, 0, `<lvlOverride ilvl="0">`+val("startOverride", 5)+`</lvlOverride>`)},
		want:  "d1 [Article I] x\nd1 [2)] x\nd1 [Article V] x\nd1 [Article VI] x"},
	{name: "a nested list's restarts leave the outer one counting", body: item(1, 0) + item(1, 0) + item(2, 2) + item(1, 0),
		parts: parts{"numbering": articles + num(2, 0, `<lvlOverride ilvl="0">`+val("startOverride", 1)+`</lvlOverride>`)},
		want:  "d1 [Article I] x\nd1 [Article II] x\nd3 [(a)] x\nd1 [Article III] x"},
	{name: "through styles", body: p(val("pStyle", "Own"), r("", "x")) + p(val("pStyle", "Own")+numPr(0, 0), r("", "y")),
		parts: parts{"numbering": articles, "styles": paragraphStyle("Section", "<pPr><numPr>"+val("numId", 1)+"</numPr></pPr>") + paragraphStyle("Own", val("basedOn", "Section"))},
		want:  "d2 [1.01] x\ny"},
	{name: "through a numbering style", body: item(1, 0) + item(2, 0),
		parts: parts{"numbering": abstract(1, val("numStyleLink", "List")) + articles + num(2, 1, ""), "styles": `<style type="numbering" styleId="List"><pPr>` + numPr(1, 0) + `</pPr></style>`},
		want:  "d1 [Article I] x\nd1 [Article II] x"},
	{name: "an empty hidden item makes the list skip a number",
		body:  p(numPr(1, 0)+"<rPr><vanish/></rPr>") + item(1, 0),
		parts: parts{"numbering": articles}, want: "d1 [Article II] x"},
	{name: "empty items count, but deleted and hidden ones do not",
		body:  p(numPr(1, 0)) + p(numPr(1, 0)+deletedMark) + p(numPr(1, 0)+"<rPr><vanish/></rPr>", r("<vanish/>", "h")) + item(1, 0),
		parts: parts{"numbering": articles}, want: "d1 [Article I]\n{hidden|h}\nd1 [Article II] x\ndeleted by \"A\": ¶"},
	{name: "a currency for a bullet", body: item(1, 0), parts: parts{"numbering": abstract(0, lvl(0, "bullet", "£", "")) + num(1, 0, "")}, want: "d1 [£] x"},
	{name: "bullets", body: item(1, 0) + item(1, 1) + item(1, 2) + item(1, 3),
		parts: parts{"numbering": abstract(0, lvl(0, "bullet", "\uF0B7", "")+lvl(1, "bullet", "o", "")+lvl(2, "bullet", "Not", "")+lvl(3, "bullet", "\uF0FE", `<rPr><rFonts ascii="Wingdings"/></rPr>`)) + num(1, 0, "")},
		want:  "d1 [•] x\nd2 [•] x\nd3 [Not] x\nd4 ☑ x"},
	{name: "the document's language", body: item(1, 0),
		parts: parts{"numbering": abstract(0, lvl(0, "ordinalText", "%1.", "")) + num(1, 0, ""), "styles": "<docDefaults><rPrDefault><rPr>" + val("lang", "es-MX") + "</rPr></rPrDefault></docDefaults>"},
		want:  "d1 [Primero.] x"},
	{name: "a cardinal in it", body: item(1, 0),
		parts: parts{"numbering": abstract(0, lvl(0, "cardinalText", "%1.", "")) + num(1, 0, ""), "styles": "<docDefaults><rPrDefault><rPr>" + val("lang", "fr-FR") + "</rPr></rPrDefault></docDefaults>"},
		want:  "d1 [Un.] x"},
}

func TestNumbering(t *testing.T) { runExamples(t, numberingExamples) }

func TestNumerals(t *testing.T) {
	for kind, wants := range map[string]map[int]string{
		"upperRoman":              {0: "0", 4: "IV", 1994: "MCMXCIV", 40000: "40000"},
		"lowerLetter":             {1: "a", 26: "z", 27: "aa", 54: "bbb"},
		"ordinal":                 {1: "1st", 12: "12th", 23: "23rd", 111: "111th"},
		"cardinalText":            {21: "Twenty-one", 1200: "One thousand two hundred"},
		"ordinalText":             {12: "Twelfth", 20: "Twentieth", 101: "One hundred first"},
		"chineseCountingThousand": {10: "十", 11: "十一", 20: "二十", 101: "一百零一", 110: "一百一十", 1005: "一千零五"},
		"japaneseCounting":        {101: "百一", 210: "二百十"},
		"chineseLegalSimplified":  {12: "壹拾贰"},
		"ideographDigital":        {10: "一〇"},
		"decimalEnclosedCircle":   {20: "⑳", 21: "21"},
		"hebrew1":                 {11: "יא", 15: "טו"},
		"chicago":                 {2: "†", 5: "**"},
		"001, 002, 003, ...":      {7: "007"},
		"none":                    {1: ""},
		"taiwaneseCounting":       {0: "○"},
		"neverHeardOf":            {3: "3"},
	} {
		for n, want := range wants {
			if got := numeral(n, kind); got != want {
				t.Errorf("%d as %s: got %q, want %q", n, kind, got, want)
			}
		}
	}
}
