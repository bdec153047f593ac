package text

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/extracttest"
)

type example struct{ name, source, want string }

var markdownExamples = []example{
	{"headings", "# One #\n\nTwo\n---\n\n### C# {#c}\ntext", "h1 One\nh2 Two\nh3 C#\ntext\naside markup: {#c}"},
	{"a wrapped number sign", "see invoice\n# 42 of May", "see invoice\n+ # 42 of May"},
	{"emphasis", "**a *b*** _c_ ~~d~~ snake_case_name", "{b|a }{b,i|b} {i|c} {struck|d} snake_case_name"},
	{"emphasis over a line end", "**a\nb** c", "{b|a}\n+ {b|b} c"},
	{"emphasis without spaces", "**定义：**是指", "{b|定义：}是指"},
	{"products keep their signs", "5*3*2 and P*R*T and (a)*(b)*(c) and 2**3**4", "5*3*2 and P*R*T and (a)*(b)*(c) and 2**3**4"},
	{"redactions and blanks", "[***] or [***], ___, 20___ and ______", "[***] or [***], ___, 20___ and ______"},
	{"escapes, entities and code", "\\*a\\* &amp; &#36;5 &copyright; AT&T `*b*` C:\\dir", "*a* & $5 &copyright; AT&T *b* C:\\dir"},
	{"hard breaks", "a\\\nb  \nc<br>d", "a\n+ b\n+ c\n+ d"},
	{"scripts", "10<sup>2</sup> 10^3^ H~2~O about ~5 to ~6", "10{sup|2} 10{sup|3} H{sub|2}O about ~5 to ~6"},
	{"links", `[a](https://x.example/(1) "T") [b][r] [r] <https://y.example> [c](#in)` + "\n\n[R]: https://z.example",
		"{>https://x.example/(1)|a} {>https://z.example|b} {>https://z.example|r} {>https://y.example|https://y.example} c\n" +
			"aside link_definition: T\naside link_definition: [R]: https://z.example"},
	{"placeholders", "[Buyer]: Acme\n\n[Name] <Company> <a party> <Address> 1 < 2", "[Buyer]: Acme\n[Name] <Company> <a party> <Address> 1 < 2"},
	{"images", `a ![the *seal*](s.png) <img src="t.png" alt="logo">`, "a\naside picture_description: the seal\naside picture_description: logo\npictures: 2"},
	{"comments", "a <!-- b --> c\n\n<!--\n# d\n\ne -->\n\nf <!-- g", "a {hidden| b } c\n{hidden|# d}\n+ {hidden|e }\nf <!-- g"},
	{"hidden and struck HTML", `<span style="display: none">a</span> <del>b</del> <u>c</u>`, "{hidden|a} {struck|b} {u|c}"},
	{"a tag that never closes strikes nothing", "fee<s> due <span>x</span>\n\n<s>old</s> new", "fee<s> due x\n{struck|old} new"},
	{"a tag around paragraphs", "<del>\n\na\n\n</del>\n\nb", "{struck|a}\nb"},
	{"HTML blocks", "<h2>T</h2>\n<ol start=\"3\"><li>a<li>b</ol>", "h2 T\nd1 [3.] a\nd1 [4.] b"},
	{"HTML tables", "<table>\n<tr><td rowspan=2>a<td colspan=2>b</tr>\n<tr><td></td><td>c</td></tr>\n</table>\nd", "T1.0.0 a\nT1.0.1-2 b\nT1.1.2 c\nd"},
	{"quotes", "> a\n> b\n>\n> > c", "a\n+ b\nc"},
	{"spacing in a quote makes no table", "> (a)      One\n> (b)      Two", "(a)      One\n+ (b)      Two"},
	{"a quote that starts in an item", "1. a\n   > b", "d1 [1.] a\nd1 + b"},
	{"other spaces", "##\u3000A\n##\u202FB\n1.\u2003c", "h2 A\nh2 B\nd1 [1.] c"},
	{"a wide space after a number stays", "1\u00A05\n\n2\u202F000\n\n3\u3000Term", "1\u00A05\n2\u202F000\n3\u3000Term"},
	{"bold words", "a **b** **c **d**\n\n**e(**) ** f**\n\n**f***g* **[h](https://x.example)**", "a {b|b} **c {b|d}\n{b|e(**) ** f}\n{b|f}{i|g} {b,>https://x.example|h}"},
	{"no-break spaces", "##\u00A0A\n1.\u00A0b\n\u00A0\u00A0-\u00A0c", "h2 A\nd1 [1.] b\nd2 [•] c"},
	{"a tab after a bullet and a label makes no table", "- a.\tOne\n- b.\tTwo", "d1 [•] a.\tOne\nd1 [•] b.\tTwo"},
	{"more than", "if delay is\n> 5 days\n\n>10 days", "if delay is\n+ > 5 days\n>10 days"},
	{"indents are not code", "a:\n\n    (i) **b**", "a:\n(i) {b|b}"},
	{"fenced code", "```json\n# *a*\n```\n*b*", "# *a*\n{i|b}\naside markup: json"},
	{"raw HTML", "```{=html}\n<b>a</b>\n```", "{b|a}\naside markup: {=html}"},
	{"front matter", "---\ntitle: \"Lease\"\ndraft: true\n---\ntext", "Lease\n{hidden|draft: true}\ntext"},
	{"rules around wording are not front matter", "---\nParty: Acme\n\nText\n\n---", "Party: Acme\nText\naside rule_line: ---\naside rule_line: ---"},
	{"lists count up", "1. a\n1. b\n   - c\n   - [x] d\n1. e\nf", "d1 [1.] a\nd1 [2.] b\nd2 [•] c\nd2 [•] ☒ d\nd1 [3.] e\nd1 + f"},
	{"lists restart after a paragraph", "1. a\n\nb\n\n1. c", "d1 [1.] a\nb\nd1 [1.] c"},
	{"a number out of sequence stays", "1. a\n\n7. b\n8. c until\n2027. Then", "d1 [1.] a\nd1 7. b\nd1 [8.] c until\nd1 + 2027. Then"},
	{"pipe tables", "| a | b |\n|---|:-:|\n|  | c\\|d | extra |\n\ne", "T1.0.0 a\nT1.0.1 b\nT1.1.1 c|d\nT1.1.2 extra\ne"},
	{"notes", "a[^x] b[^none]^[own]\n\n[^x]: one\ntwo\n\n    three\n\nbody\n\n[^y]: uncited",
		"a^(1→1) b[^none]^(2→3)\nnote1: one\nnote1: + two\nnote1: three\nbody\nnote2: uncited\nnote3: own"},
	{"a note given twice", "a[^x]\n\n[^x]: one\n\n[^x]: two", "a^(1→1)\nnote1: one\n^(1→1): two"},
	{"a definition in a paragraph is shown", "To:\n[Hirer]: mailto:a@b.example", "To:\n+ [Hirer]: mailto:a@b.example"},
	{"a definition in a comment is none", "[t]\n\n<!--\n[t]: /old\n-->\n\n[t]: /new", "{>/new|t}\n{hidden|[t]: /old}\naside link_definition: [t]: /new"},
	{"an indented definition is shown", "    [Annex]: prices.pdf", "[Annex]: prices.pdf"},
	{"items without text", "1.\n2. b\n\n- - c", "d1 [1.]\nd1 [2.] b\nd2 [•] c"},
	{"an indented list", "a:\n\n    1. b\n    2. c", "a:\nd1 [1.] b\nd1 [2.] c"},
	{"a blank in a list", "- ____\n- b", "d1 [•] ____\nd1 [•] b"},
	{"a note over two lines", "> a^[b\n> *c*] d", "a^(1→1) d\nnote1: b\nnote1: + {i|c}"},
	{"HTML that is understood", `<p align="center" style="color:#333; margin:0 1em;font-size:11pt">a</p><ol type="a"><li value=3>b<li>c</ol>`, "a\nd1 [c.] b\nd1 [d.] c"},
	{"a deletion without its line", `<del style="text-decoration:none">a</del> <i style="text-decoration:line-through;text-decoration:none">b</i>`, "a {i|b}"},
	{"hiding ends where a browser ends it", "<p hidden>a<div>b</div></p>\n\n<span hidden><span>c</span>\n\nd</span> <!-- e --!> f -->", "{hidden|a}\nb\n{hidden|c}\nd <!-- e --!> f -->"},
	{"Pandoc's styles stay", `[a]{.x style="color:white"}`, `[a]{.x style="color:white"}`},
	{"Pandoc's markup", "::: center\n[a]{.underline}\n:::", "{u|a}\naside markup: ::: center\naside markup: :::"},
}

var plainExamples = []example{
	{"signs stay", "1. a *b* _c_ <b> &amp;\n- d\n> e", "1. a *b* _c_ <b> &amp;\n+ - d\n+ > e"},
	{"a number sign is no heading", "# of units\nfive", "# of units\n+ five"},
	{"pasted Markdown", "## 1. Fees\n\nPay *now*.", "h2 1. Fees\nPay {i|now}."},
	{"pasted bold", "**1. Fees**\ntext", "{b|1. Fees}\n+ text"},
	{"line ends", "a\r\nb\r\r\n\rc\n\fd", "a\n+ b\nc\n+ d"},
	{"rules", "Title\n=====\ntext\n* * *", "Title\ntext\naside rule_line: =====\naside rule_line: * * *"},
	{"typed notes", "a.[1] b [1]\n\n[1] one\ntwo", "a.^(1→1) b [1]\nnote1: one\nnote1: + two"},
	{"references are not notes", "see [1]\n\n[1] A book", "see [1]\n[1] A book"},
	{"tabs", "Item\tSetup\tMonthly\nA\t\t500", "T1.0.0 Item\nT1.0.1 Setup\nT1.0.2 Monthly\nT1.1.0 A\nT1.1.2 500"},
	{"tabs that line up", "Name:\t\tAnn\nPosition:\tChair", "T1.0.0 Name:\nT1.0.1 Ann\nT1.1.0 Position:\nT1.1.1 Chair"},
	{"tabs after labels", "1.1\tOne\n(a)\tTwo\nSection 2\tThree", "1.1\tOne\n+ (a)\tTwo\n+ Section 2\tThree"},
	{"years are no labels", "2027\tFree\n2028\tFull", "T1.0.0 2027\nT1.0.1 Free\nT1.1.0 2028\nT1.1.1 Full"},
	{"tabs before page numbers", "Fees\t2\nTerm\t3", "Fees\t2\n+ Term\t3"},
	{"aligned columns", "" +
		"Item       Description         Fee\n" +
		"Platform   Hosting and      18,400\n" +
		"licence    upgrades\n" +
		"Travel                         200",
		"T1.0.0 Item\nT1.0.1 Description\nT1.0.2 Fee\nT1.1.0 Platform\nT1.1.0 + licence\nT1.1.1 Hosting and\nT1.1.1 + upgrades\nT1.1.2 18,400\nT1.2.0 Travel\nT1.2.2 200"},
	{"hanging indents", "(a)   One and\n      two\n(b)   Three", "(a)   One and\n+ two\n+ (b)   Three"},
	{"borders", "" +
		"+------+-----+\n| Item | Fee |\n+======+=====+\n| Long | 5   |\n| Name |     |\n+------+-----+\n| Both       |\n+------------+",
		"T1.0.0 Item\nT1.0.1 Fee\nT1.1.0 Long\nT1.1.0 + Name\nT1.1.1 5\nT1.2.0-1 Both\n" +
			"aside rule_line: +------+-----+\naside rule_line: +======+=====+\naside rule_line: +------+-----+\naside rule_line: +------------+"},
	{"borders around the header only", "┌───┬───┐\n│ a │ b │\n├───┼───┤\n│ c │ d │\n│ e │ f │",
		"T1.0.0 a\nT1.0.1 b\nT1.1.0 c\nT1.1.1 d\nT1.2.0 e\nT1.2.1 f\naside rule_line: ┌───┬───┐\naside rule_line: ├───┼───┤"},
	{"underlined columns", "名称 Fee\n---- ---\nA B  5\n\nafter", "T1.0.0 名称\nT1.0.1 Fee\nT1.1.0 A B\nT1.1.1 5\nafter\naside rule_line: ---- ---"},
	{"rows between rules", "---------\nItem  Fee\n----- ---\nLong  5\nName\n\nB     6\n---------\n\nafter",
		"T1.0.0 Item\nT1.0.1 Fee\nT1.1.0 Long\nT1.1.0 + Name\nT1.1.1 5\nT1.2.0 B\nT1.2.1 6\nafter\n" +
			"aside rule_line: ---------\naside rule_line: ----- ---\naside rule_line: ---------"},
	{"lines to sign on", "-----   -----\nAnn     Bob\n\nEnd", "T1.0.0 Ann\nT1.0.1 Bob\nEnd\naside rule_line: -----   -----"},
	{"a backslash at a line's end", "C:\\dir\\\nnext", "C:\\dir\\\n+ next"},
	{"a column that tabs line up", "Cost\t\tOwner\t\tHirer\nPost\t\t180\nRent\t\t\t\t950",
		"T1.0.0 Cost\nT1.0.1 Owner\nT1.0.2 Hirer\nT1.1.0 Post\nT1.1.1 180\nT1.2.0 Rent\nT1.2.2 950"},
	{"signs beside Markdown stay", "## Fees\n\n> 5 days\n\n500\n+ VAT\n* rate\n\nif it is\n> the cap\n\n> Quoted\n\n- item",
		"h2 Fees\n> 5 days\n500\nd1 + VAT\nd1 * rate\nif it is\n+ > the cap\nQuoted\nd1 [•] item"},
}

func TestMarkdown(t *testing.T) {
	for _, e := range markdownExamples {
		t.Run(e.name, func(t *testing.T) {
			doc, err := ReadMarkdown(t.Context(), []byte(e.source))
			extracttest.Want(t, doc, err, e.want)
		})
	}
}

func TestPlain(t *testing.T) {
	for _, e := range plainExamples {
		t.Run(e.name, func(t *testing.T) {
			doc, err := ReadPlain(t.Context(), []byte(e.source))
			extracttest.Want(t, doc, err, e.want)
		})
	}
}

func TestSourceBoundsIncludeMarkup(t *testing.T) {
	doc, err := ReadMarkdown(t.Context(), []byte("Title\r\n===\r\n\r\n  1. **a\r\n  b**  \r\n"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, line := range doc.Lines {
		got = append(got, doc.Source[line.SourceStart:line.SourceEnd])
	}
	if want := "Title\n===|  1. **a|  b**  "; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func mustRead(t *testing.T, source string) *document.Document {
	t.Helper()
	doc, err := ReadMarkdown(t.Context(), []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestWhatIsNotUnderstoodIsUnverified(t *testing.T) {
	for html, cause := range map[string]string{
		`<span style="color:white">b</span>`:              "the style color",
		`<span style="color:#fefefe">b</span>`:            "the style color",
		`<span style="background:#000">b</span>`:          "the style background",
		`<span style="font-size:1px">b</span>`:            "the style font-size",
		`<span style="margin-left:-999px">b</span>`:       "the style margin-left",
		`<span style="opacity:0">b</span>`:                "the style opacity",
		`<span hidden style="display:inline">b</span>`:    "the style display",
		`<span style="color:red; color:white">b</span>`:   "the style color",
		`<font face="Wingdings">b</font>`:                 "the attribute face",
		`<span dir="rtl" dir="ltr">b</span>`:              "the attribute dir",
		`<ol reversed><li>b</ol>`:                         "the attribute reversed",
		`<input type="checkbox" checked>`:                 "the element <input>",
		`<svg>b</svg>`:                                    "the element <svg>",
		`<style>p::after { content: "not" }</style>`:      "the element <style>",
		`<iframe src="https://a.example/terms"></iframe>`: "the element <iframe>",
	} {
		found := mustRead(t, "first\n\na"+html).Unverified
		if len(found) != 1 || !strings.Contains(found[0].Reason, cause+" ") || found[0].Place.Line == 0 || found[0].Digest == "" {
			t.Errorf("%s: got %+v, want %s", html, found, cause)
		}
	}
}

func TestAnUnverifiedElementIsKnownByAllOfIt(t *testing.T) {
	const white = `<span style="color:white">`
	digestOf := func(source string) string { return mustRead(t, source).Unverified[0].Digest }
	if digestOf(white+"a</span> b") == digestOf(white+"a b</span>") || digestOf(white+"a</span> b") != digestOf("c "+white+"a</span> d") {
		t.Error("the digest must cover the element's content, and nothing else")
	}
}

func TestIndents(t *testing.T) {
	var got []string
	for _, line := range mustRead(t, "1. a\nb\n   - c\n\n   d\n\ne\n\n    f\n\n> g\n\n<ul><li>h</li></ul>").Lines {
		got = append(got, fmt.Sprint(line.Text, " ", line.Indent, line.Hanging))
	}
	if want := "a 18 18|b 18 18|c 30 12|d 18 0|e 0 0|f 24 0|g 12 0|h 24 0"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCellSpans(t *testing.T) {
	lines := mustRead(t, "<table><tr><td rowspan=3 colspan=2>a<td><table><tr><td>b</table></table>").Lines
	if a, b := lines[0].Cell, lines[1].Cell; a.RowsBelow != 2 || a.Columns.Right != 2 || b.Outer == nil || b.Outer.Columns.Left != 2 {
		t.Errorf("got %+v and %+v", a, b)
	}
}

func TestPicturesAreGraphics(t *testing.T) {
	got := mustRead(t, "a\n\nbc ![](s.png) <img src=\"s.png\">\n\n![](t.png)\n\n![](data:image/png;base64,UE5H)").Graphics
	if len(got) != 4 || got[0].Digest != got[1].Digest || got[0].Digest == got[2].Digest || got[0].Image != nil || string(got[3].Image.File) != "PNG" {
		t.Fatalf("got %+v", got)
	}
	if got[0].Place != (document.Place{Line: 1, Offset: 2}) || got[2].Place != (document.Place{Line: 2}) {
		t.Errorf("got places %v and %v", got[0].Place, got[2].Place)
	}
}

func TestPlainTextClaimsOnlyTheMarkupThatItShows(t *testing.T) {
	for source, want := range map[string]document.Traits{
		"a":                            {Typed: true},
		"## A\n\nhttps://a.example":    {Typed: true},
		"**a** [b](https://a.example)": {Typed: true, Styled: true, Linked: true},
	} {
		if doc, err := ReadPlain(t.Context(), []byte(source)); err != nil || doc.Traits != want {
			t.Errorf("%q: got %+v, %v", source, doc, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for limit, source := range map[string]string{
		"1000000 lines":  strings.Repeat("\n", maxLines),
		"1000000 pieces": strings.Repeat(strings.Repeat(`\*`, 1000)+"\n\n", 1001),
		"1000 levels":    strings.Repeat("<b>", maxNesting+1),
		"of lists":       strings.Repeat("1. ", maxNesting+2) + "a",
		"one paragraph":  strings.Repeat("*a_ ", 100_000),
		"too much":       strings.Repeat("[a](<", 100_000),
		"nest it less":   strings.Repeat("1. ", maxNesting) + "a" + strings.Repeat("\n", 100_000),
	} {
		_, err := ReadMarkdown(t.Context(), []byte(source))
		extracttest.WantError(t, err, api.LimitExceeded, limit)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ReadMarkdown(ctx, []byte("a")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func longContract(clauses int) []byte {
	const sentence = " The Operator shall repair the standby generators within 9 Business Days after a written request."
	var source []byte
	for i := range clauses {
		source = fmt.Appendf(source, "## %d Maintenance\n\n", i+1)
		for j := range 8 {
			source = fmt.Appendf(source, "%d.%d **Payment.**%s\n\n", i+1, j+1, strings.Repeat(sentence, 3))
		}
	}
	return source
}

func BenchmarkLongMarkdown(b *testing.B) {
	source := longContract(125)
	b.SetBytes(int64(len(source)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := ReadMarkdown(b.Context(), source); err != nil {
			b.Fatal(err)
		}
	}
}
