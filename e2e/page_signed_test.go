//go:build e2e && linux

package e2e

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

func (p tab) signedFile(name string) string {
	return absolute(p.t, "internal/accuracy/testdata/signed/"+name)
}

func (p tab) saved(name, holding string) string {
	path := filepath.Join(p.downloads, name)
	eventually(p.t, name+" is saved", func() bool {
		content, _ := os.ReadFile(path)
		return bytes.Contains(content, []byte(holding))
	})
	return path
}

// signedCopy accepts a changed amount in one signed copy, and carries that over to the next.
func (p tab) signedCopy() {
	p.compare(p.signedFile("agreed.docx"), p.signedFile("signed.pdf"))
	p.awaitText(".findings", "if it has been signed, set executed")
	p.click("#executed")
	p.compare(p.signedFile("agreed.docx"), p.signedFile("signed-cap.pdf"))
	p.awaitText(".verdict", "Substantive The wording has changed: 1 change in 1 clause.")
	p.awaitText(".fills li", "Name (For Oxbow Preserves plc) · page 4 Odile Quill")
	p.await(`document.querySelector(".changes .excerpt img").naturalWidth > 0`)

	p.click(".changes .id button")
	p.awaitText(".verdict", "Filled You accepted 1 finding.")
	p.awaitText(".acceptances", "150,000")
	p.click("#download-pdf")
	p.saved("signed-cap-redline.pdf", "%PDF")
	p.click("#save-accepted")
	accepted := p.saved("accepted.txt", "[-750,000-]{+150,000+}")
	p.click(".acceptances .id button")
	p.awaitText(".verdict", "Substantive")

	p.click("#document-options summary")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#load-accepted"), []string{p.file("report.txt", "verdict: substantive")}))
	p.awaitText("#failure", "line 1: “verdict:” is not an id")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#load-accepted"), []string{accepted}))
	p.awaitText(".verdict", "Filled You accepted 1 finding.")
	p.compare(p.signedFile("agreed.docx"), p.signedFile("signed-price.pdf"))
	p.awaitText(".changes", "0.37")
	p.awaitText("#accepted", "1 finding accepted")
}

func (p tab) manyCopies() {
	const rows = `[...document.querySelectorAll("#copies tbody tr")].map(row => row.cells[0].textContent + " " + row.cells[1].textContent).join() === `
	copies := []string{p.file("same.txt", "Pay 5."), p.file("one.txt", "Pay 6."), p.file("bad.pdf", "%PDF-1.4"), p.file("two.txt", "Pay 6."), p.file("three.txt", "Pay 7.")}
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#base"), []string{p.file("agreed.txt", "Pay 5.")}), chromedp.SetUploadFiles(chromedp.CSS("#candidate"), copies))
	p.click("#compare-documents")
	p.await(rows + `"error bad.pdf,substantive one.txt,substantive two.txt,substantive three.txt,clean same.txt"`)
	p.click("#copies tbody tr:nth-child(2) button")
	p.awaitText(".verdict", "one.txt")
	p.click(".changes .id button")
	p.await(rows + `"error bad.pdf,substantive three.txt,clean same.txt,accepted one.txt,accepted two.txt"`)
	p.click("#clear-accepted")
	p.await(rows + `"error bad.pdf,substantive one.txt,substantive two.txt,substantive three.txt,clean same.txt"`)
	p.click("#executed")
	p.await(`document.querySelector("#copies").hidden && document.querySelector("#documents-result").hidden`)
}
