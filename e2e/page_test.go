//go:build e2e && linux

package e2e

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// tab is the web page in Chromium, behind a proxy that serves it under a path prefix.
type tab struct {
	t         *testing.T
	ctx       context.Context
	downloads string
}

func TestPage(t *testing.T) {
	page := openPage(t)
	for _, scenario := range []struct {
		name string
		run  func(tab)
	}{
		{"a wrong token", tab.wrongToken},
		{"the demo", tab.demo},
		{"an upload", tab.upload},
		{"markup in a document", tab.markup},
		{"a broken file", tab.brokenFile},
		{"cosmetic changes", tab.cosmetic},
		{"options in force", tab.optionsInForce},
		{"plain words", tab.plainWords},
		{"a signed copy", tab.signedCopy},
		{"many copies", tab.manyCopies},
		{"dropped files", tab.drops},
		{"an error stays in its view", tab.errorStaysInItsView},
		{"JSON", tab.outputs},
		{"faults in JSON", tab.jsonFaults},
		{"invisible differences", tab.invisibleDifferences},
		{"a batch", tab.batch},
		{"files that are no batch", tab.noBatch},
		{"a phone", tab.phone},
		{"forgetting the token", tab.forget},
	} {
		// The token that the first scenario gives must last through the reloads.
		if !t.Run(scenario.name, func(t *testing.T) {
			page.t = t
			page.do(chromedp.Reload())
			scenario.run(page)
		}) {
			return
		}
	}
}

func (p tab) wrongToken() {
	p.click("#demo")
	p.do(chromedp.SendKeys(chromedp.CSS("#token"), "wrong"+kb.Enter))
	p.awaitText("#token-refused", "refused")
	p.do(chromedp.SendKeys(chromedp.CSS("#token"), token+kb.Enter))
	p.awaitText(".verdict", "Substantive")
}

func (p tab) demo() {
	p.click("#demo")
	p.awaitText(".changes", "25,000")
	p.awaitText("#position", "3 changes")
	p.do(chromedp.KeyEvent("nnnp"))
	p.awaitText("#position", "2 of 3")
	p.awaitText("ins.current", "72")

	p.click("#side-by-side")
	p.awaitText(".two-sides > :first-child del.current", "24")
	p.awaitText(".two-sides > :last-child ins.current", "72")
	p.await(`!document.querySelector(".two-sides > :first-child ins, .two-sides > :last-child del")`)
}

func (p tab) upload() {
	p.compare(absolute(p.t, agreed), absolute(p.t, final))
	p.awaitText(".verdict", "final.pdf")
	for button, file := range map[chromedp.CSS]struct{ name, start string }{
		"#download-html": {"final-redline.html", "<!doctype html>"},
		"#download-docx": {"final-redline.docx", "PK"},
	} {
		p.click(button)
		eventually(p.t, file.name+" is saved", func() bool {
			content, _ := os.ReadFile(filepath.Join(p.downloads, file.name))
			return bytes.HasPrefix(content, []byte(file.start))
		})
	}
	p.click("#swap")
	p.await(`document.querySelector("#documents-result").hidden`)
}

func (p tab) markup() {
	const markup = `<img src=x onerror=go()>`
	p.compare(p.file("a.txt", "Two years."), p.file("<b>.txt", "Two "+markup+" years."))
	p.awaitText(".part ins", markup)
	p.awaitText(".verdict", "<b>.txt")
	p.await(`!document.querySelector("#report img, #report b")`)
}

func (p tab) brokenFile() {
	p.compare(absolute(p.t, agreed), p.file("cut.docx", string(readFile(p.t, agreed)[:2000])))
	p.awaitText("#failure", "Candidate: ")
	p.await(`document.querySelector("#documents-result").hidden`)
}

func (p tab) phone() {
	p.do(chromedp.EmulateViewport(320, 568))
	p.click(`a[href="#documents"]`)
	p.click("#demo")
	p.awaitText(".changes", "25,000")
	p.await(`document.documentElement.scrollWidth <= 320`)
	p.click("#next")
	p.awaitText("#position", "1 of 3")
	p.await(`document.querySelector(".toolbar").offsetHeight < innerHeight / 10`)
}

func openPage(t *testing.T) tab {
	at := freePort(t)
	startServer(t, program, at)
	const prefix = "/tools/compare"
	proxy := startProxy(t, http.StripPrefix(prefix, httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: at.address()})))

	page := tab{t: t, downloads: t.TempDir(), ctx: startChromium(t)}
	watchConsole(t, page.ctx)
	page.do(chromedp.Navigate(proxy.URL + prefix + "/"))
	_, err := chromedp.CallBrowser(page.ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: page.downloads})
	check(t, err)
	return page
}

func startChromium(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU,
		chromedp.WindowSize(1280, 900),
		chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		// Chromium does not start as root with its sandbox on.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	ctx, cancel := context.WithTimeout(context.Background(), 5*patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	check(t, chromedp.Do(ctx))
	return ctx
}

// watchConsole fails the test on an exception, a breach of the page's policy or a file that is missing.
func watchConsole(t *testing.T, ctx context.Context) { //nolint:revive // t comes first in a test helper.
	ctx, cancel := context.WithCancel(ctx)
	messages := chromedp.Console(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Source == "security" || strings.Contains(message.Text, "404") {
				t.Errorf("the browser's console says: %s", message)
			}
		}
	})
	t.Cleanup(func() {
		cancel()
		watcher.Wait()
	})
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	check(p.t, chromedp.Do(p.ctx, steps...))
}

func (p tab) click(selector chromedp.CSS) {
	p.t.Helper()
	p.do(chromedp.Click(selector))
}

func (p tab) compare(base, candidate string) {
	p.t.Helper()
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#base"), []string{base}), chromedp.SetUploadFiles(chromedp.CSS("#candidate"), []string{candidate}))
	p.click("#compare-documents")
}

func (p tab) file(name, content string) string {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), name)
	check(p.t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func (p tab) await(condition string) {
	p.t.Helper()
	eventually(p.t, condition, func() bool {
		holds, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](condition))
		check(p.t, err)
		return holds
	})
}

// awaitText waits until an element is in sight with the given text, however that is spaced.
func (p tab) awaitText(selector, text string) {
	p.t.Helper()
	const shows = `[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.innerText.replace(/\s+/g, " ").includes(%q))`
	p.await(fmt.Sprintf(shows, selector, text))
}
