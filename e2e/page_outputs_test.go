//go:build e2e && linux

package e2e

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// paste puts text in a box, with characters that no key gives.
func (p tab) paste(selector, text string) {
	p.t.Helper()
	quoted, _ := json.Marshal(text)
	p.await(fmt.Sprintf(`(document.querySelector(%q).value = %s, true)`, selector, quoted))
}

func (p tab) outputs() {
	p.click(`a[href="#outputs"]`)
	p.do(chromedp.SendKeys(chromedp.CSS("#old-output"), `{"id":9007199254740993,"x":{"oldValue":[1.10,"\"}"]}}`))
	p.do(chromedp.SendKeys(chromedp.CSS("#new-output"), `{"id":9007199254740992`))
	p.click("#compare-outputs")
	p.awaitText("#failure", "The new output is not JSON: line 1, column 23")
	p.do(chromedp.KeyEvent(kb.End + "}"))
	p.paste("#options", `{"ignore":["$.ID"]}`)
	p.click("#compare-outputs")
	p.awaitText("#outputs-result", "$.id 9007199254740993 9007199254740992")
	p.awaitText("#outputs-result", `$.x {"oldValue":[1.10,"\"}"]} absent`)
	p.awaitText("#outputs-result", "The selector $.ID selected nothing.")
}

func (p tab) jsonFaults() {
	p.click(`a[href="#outputs"]`)
	p.paste("#new-output", `{"a":[{},[ ],-1.5e3,"\u00e9"]}`)
	for text, want := range map[string]string{
		"\n\n  {\"a\": nope}": "line 3, column 9: expected a value, found n",
		"[1,\n2,]":            "line 2, column 3: expected a value, found ]",
		"{\"😀\":1 2}":         "line 1, column 8: expected a comma or }, found 2",
		"{“a”:1}":             "line 1, column 2: expected a name in double quotes, found U+201C",
		"[\"a\nb\"]":          "line 1, column 4: expected a closing quote",
		"{} {}":               "line 1, column 4: expected the end of the text",
	} {
		p.paste("#old-output", text)
		p.click("#compare-outputs")
		p.awaitText("#failure", "The old output is not JSON: "+want)
	}
}

func (p tab) invisibleDifferences() {
	p.click(`a[href="#outputs"]`)
	p.paste("#old-output", `["a b","ab","pay","x","café"]`)
	p.paste("#new-output", "[\"a\u00a0b\",\"a\u200bb\",\"p\u0430y\",\"x \",\"cafe\u0301\"]")
	p.click("#compare-outputs")
	for _, want := range []string{`"a␣b" "a<U+00A0>b"`, `"a<U+200B>b"`, "U+0430", `"x␣"`, "U+00E9", "U+0301"} {
		p.awaitText("#outputs-result", want)
	}
	const page = `"<script nonce=%s></script><h1>Your bill</h1><p>Due by the end of the month: %d</p>"`
	p.paste("#old-output", fmt.Sprintf(page, "a1", 277))
	p.paste("#new-output", fmt.Sprintf(page, "b2", 278))
	p.click("#compare-outputs")
	p.await(`[...document.querySelectorAll("#outputs-result mark")].map(e => e.innerText).join() === "a1,277,b2,278"`)
}

func (p tab) summarise(name, content string) {
	p.t.Helper()
	p.click(`a[href="#batch"]`)
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#pairs"), []string{p.file(name, content)}))
	p.click("#compare-batch")
}

func (p tab) batch() {
	var pairs bytes.Buffer
	zipper := gzip.NewWriter(&pairs)
	fmt.Fprintln(zipper, `{"options":{"rules":[{"tolerance":0.5}]}}`)
	for i := range 20 {
		const line = `{"group":"GET /<b>%d","oldOutput":{"rid":"a%d","n":0},"controlOutput":{"rid":"b%[2]d","n":0},"newOutput":{"rid":"c%[2]d","n":%d}}` + "\n"
		fmt.Fprintf(zipper, line, i/10, i, i/18)
	}
	fmt.Fprintln(zipper, "{broken")
	check(p.t, zipper.Close())

	p.summarise("pairs.ndjson.gz", pairs.String())
	p.awaitText("#batch-result", "GET /<b>1 10 2 $.n × 2 GET /<b>0 10 0")
	p.awaitText("#batch-result pre", `{"path": "$.rid", "pattern":`)
	p.click("#apply-options")
	p.await(`!document.querySelector("#batch-result").hidden && !document.querySelector("#apply-options")`)
	p.awaitText("#batch-result", "21 pairs: 18 matched, 2 mismatched, 1 invalid")
	p.awaitText("#batch-result", "$.n 2 line 20")
	p.await(`!document.querySelector("#batch-result").innerText.includes("Noise") && document.querySelector("#batch-options").value.includes("$.rid")`)
}

func (p tab) noBatch() {
	for content, want := range map[string]string{
		"":                                "is empty",
		"\x89PNG\r\n\x1a\n\x00":           "is a picture",
		`[{"oldOutput":1,"newOutput":1}]`: "is a JSON array",
		"id,old,new\n1,2,3":               "No line of pairs can be compared. Line 1",
	} {
		p.summarise("pairs", content)
		p.awaitText("#failure", want)
		p.await(`document.querySelector("#batch-result").hidden`)
	}
}
