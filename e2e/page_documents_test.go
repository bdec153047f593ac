//go:build e2e && linux

package e2e

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
)

const twoClauses = "## 1. Term\n\nIt runs for two years from \"the start\".[^a]\n\n## 2. Secrecy\n\nThe Recipient shall not disclose it.\n\n[^a]: Or for 30 days.\n"

// compareEdited compares twoClauses with a copy in which each old text is replaced by the new one after it.
func (p tab) compareEdited(oldNew ...string) {
	p.t.Helper()
	p.compare(p.file("a.md", twoClauses), p.file("b.md", strings.NewReplacer(oldNew...).Replace(twoClauses)))
}

func (p tab) cosmetic() {
	p.compareEdited("It runs", "It\nruns", "two", "**two**", `"the start"`, "“the start”", "shall not", "shall", "The Recipient", "The\nRecipient")
	p.awaitText("#position", "1 change")
	p.awaitText(".cosmetics summary", "4 cosmetic changes in 1 clause: spacing; now bold; quotation marks")
	p.awaitText(".part", "It runs for two years from “the start”.")
	p.await(`!document.querySelector(".part .uncounted")`)
	p.do(chromedp.KeyEvent("nn"))
	p.awaitText("#position", "1 of 1")
	p.awaitText("del.current", "not")

	p.click(".cosmetics summary")
	p.awaitText("#position", "1 of 5")
	p.click("#next")
	p.awaitText("mark.current", "It runs")
	p.awaitText(".part", "It runs for two years")
	p.await(`!document.querySelector(".cosmetics").innerText.includes("wording")`)
	p.click("#side-by-side")
	p.awaitText(".two-sides > :first-child", `It runs for two years from "the start".`)
	p.awaitText(".two-sides > :last-child .bold", "two")

	p.click("#document-options summary")
	p.click(`[name="strict_cosmetic"]`)
	p.click("#compare-documents")
	p.awaitText("#position", "5 changes")
}

func (p tab) optionsInForce() {
	p.click("#document-options summary")
	p.do(chromedp.SendKeys(chromedp.CSS("#ignore-clauses"), "secrecy"))
	p.click("#document-options summary")
	p.compareEdited("shall not", "may")
	p.awaitText(".verdict", "Filtered A filter left out 1 changed clause.")
	p.awaitText("#in-force", "Ignore clauses titled “secrecy”")
	p.awaitText("#position", "None shown")
	p.await(`!document.querySelector(".verdict.clean")`)
	p.click("#clear-options")
	p.awaitText(".verdict", "Substantive")
	p.await(`document.querySelector("#in-force").hidden`)
}

func (p tab) plainWords() {
	p.awaitText("#purpose", "see every word that changed")
	p.compareEdited("30 days", "90 days")
	p.awaitText(".entry", "in a note")
	p.compareEdited()
	p.awaitText(".verdict", "You can sign.")

	p.click("#demo")
	p.click(".set-aside:last-child summary")
	p.awaitText(".set-aside", "Page numbers They change with the layout")
	p.await(`!/_|not compared/.test(document.querySelector(".set-aside:last-child").innerText)`)
}

// drop lets files of the given names fall on an element, and waits until base and candidate are as wanted.
func (p tab) drop(selector, names, want string) {
	p.t.Helper()
	_, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		for (const name of %q.split(" ")) dataTransfer.items.add(new File(["text"], name));
		document.querySelector(%q).dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	}`, names, selector)))
	check(p.t, err)
	p.await(fmt.Sprintf(`["#base", "#candidate"].map(id => document.querySelector(id).files[0]?.name).join() === %q`, want))
}

func (p tab) drops() {
	p.drop("html", "a", "a,")
	p.drop("h1", "b", "a,b")
	p.drop("#candidate", "x y", "a,x")
	p.await(`document.querySelector("#candidate").files.length === 2`)
	p.drop("#base", "v w", "a,x")
	p.awaitText("#failure", "Drop one file on this box")
	p.drop("#candidate", "b", "a,b")
	p.drop("h1", "x", "a,b")
	p.awaitText("#failure", "Drop the file on the one that it replaces")
	p.drop("#candidate", "c", "a,c")
	p.drop("html", "x y z", "a,c")
	p.awaitText("#failure", "3 files")
	p.drop("html", "d e", "d,e")
	p.await(`document.querySelector("#failure").hidden`)
}

func (p tab) errorStaysInItsView() {
	p.click("#compare-documents")
	p.awaitText("#failure", "Choose both")
	p.click(`a[href="#batch"]`)
	p.await(`document.querySelector("#failure").hidden`)
}

func (p tab) forget() {
	p.click("#demo")
	p.awaitText(".changes", "25,000")
	_, err := chromedp.RunResponse(p.ctx, chromedp.Click(chromedp.CSS("#forget-token")))
	check(p.t, err)
	p.await(`!document.body.textContent.includes("25,000") && !document.querySelector("#base").files.length`)
	p.click("#demo")
	p.awaitText("#token-title", "Access token")
}
