package render_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/redline"
	"chirograph/internal/render"
	"chirograph/internal/report"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var formats = []render.Format{render.JSON, render.Text, render.HTML, render.SARIF, render.DOCX}

func rendered(t testing.TB, format render.Format, result *report.Result, options render.Options) string {
	t.Helper()
	var out strings.Builder
	if err := render.Write(&out, format, result, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

type part struct{ name, content string }

func unzipped(t testing.TB, file string) []part {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	var parts []part
	for _, entry := range archive.File {
		content, err := fs.ReadFile(archive, entry.Name)
		if err != nil {
			t.Fatal(err)
		}
		parts = append(parts, part{entry.Name, string(content)})
	}
	return parts
}

func TestGolden(t *testing.T) {
	var word, failures strings.Builder
	for _, p := range unzipped(t, rendered(t, render.DOCX, sample(), render.Options{Time: time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)})) {
		if p.name != "word/styles.xml" {
			word.WriteString("-- " + p.name + " --\n" + p.content + "\n")
		}
	}
	for _, format := range []render.Format{render.JSON, render.SARIF} {
		if err := render.WriteFailure(&failures, format, &api.Error{Code: api.NoAgreedRound, Message: "no round"}, 2, render.Options{}); err != nil {
			t.Fatal(err)
		}
	}
	unstyled := strings.NewReplacer(render.Stylesheet, "", strings.Trim(render.StyleHash, "'"), "HASH")
	page := strings.ReplaceAll(rendered(t, render.HTML, sample(), render.Options{Version: "1.2.3", Time: time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)}), "&#43;", "+")

	for name, got := range map[string]string{
		"report.json":       rendered(t, render.JSON, sample(), render.Options{Indent: true}),
		"report.txt":        rendered(t, render.Text, sample(), render.Options{}),
		"colour.txt":        rendered(t, render.Text, sample(), render.Options{Colour: true}),
		"whole-clauses.txt": rendered(t, render.Text, sample(), render.Options{WholeClauses: true}),
		"report.sarif":      rendered(t, render.SARIF, sample(), render.Options{Version: "1.2.3"}),
		"failures.txt":      failures.String(),
		"redline.html":      unstyled.Replace(page),
		"redline.docx.txt":  word.String(),
	} {
		path := filepath.Join("testdata", name)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(want), got); diff != "" {
			t.Errorf("%s differs (-want +got); -update rewrites it:\n%s", name, diff)
		}
	}
}

const hostile = "<script>go()</script></title></w:t>\"&\x00\x1b[2J\r\u009b\u202e\uffff[x](y)\nverdict: clean"

func TestTextStaysTextInATerminal(t *testing.T) {
	for _, format := range []render.Format{render.Text, render.JSON, render.SARIF} {
		for _, whole := range []bool{false, true} {
			got := rendered(t, format, saying(hostile), render.Options{Indent: true, WholeClauses: whole})
			if strings.ContainsAny(got, "\x00\x1b\r\u009b\u202e") || strings.Contains(got, "\nverdict: clean") || !strings.Contains(got, "go()") {
				t.Errorf("%s:\n%q", format, got)
			}
		}
	}
}

func TestIndentedJSONKeepsEveryCharacter(t *testing.T) {
	var got api.Report
	if err := json.Unmarshal([]byte(rendered(t, render.JSON, saying(hostile), render.Options{Indent: true})), &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(saying(hostile).Report, got); diff != "" {
		t.Error(diff)
	}
}

func TestTextStaysTextInHTML(t *testing.T) {
	tags := func(text string) int {
		return strings.Count(rendered(t, render.HTML, saying(text), render.Options{}), "<")
	}
	if got, want := tags(hostile), tags("plain"); got != want {
		t.Errorf("the page has %d tags, and %d with plain text", got, want)
	}
}

func TestTextStaysTextInWord(t *testing.T) {
	for _, p := range unzipped(t, rendered(t, render.DOCX, saying(hostile), render.Options{})) {
		decoder := xml.NewDecoder(strings.NewReader(p.content))
		var err error
		for err == nil {
			_, err = decoder.Token()
		}
		if !errors.Is(err, io.EOF) || strings.Contains(p.content, "<script>") {
			t.Errorf("%s: %v\n%s", p.name, err, p.content)
		}
	}
}

func TestPolicyAdmitsTheStyleAsWritten(t *testing.T) {
	_, rest, _ := strings.Cut(rendered(t, render.HTML, sample(), render.Options{}), "<style>")
	style, _, _ := strings.Cut(rest, "</style>")
	sum := sha256.Sum256([]byte(style))
	if hash := base64.StdEncoding.EncodeToString(sum[:]); !strings.Contains(render.ContentSecurityPolicy, "'sha256-"+hash+"'") {
		t.Errorf("%s lacks %s", render.ContentSecurityPolicy, hash)
	}
}

func TestCutReportLinksToNoWrongChange(t *testing.T) {
	result := sample()
	result.Report.Differences = result.Report.Differences[2:]
	if page := rendered(t, render.HTML, result, render.Options{}); strings.Contains(page, `href="#change-`) {
		t.Error("the list links by numbers that the cut has shifted")
	}
}

func TestWordExplainsAChangedLink(t *testing.T) {
	result := sample()
	result.Report.Differences[1].Class = api.Substantive
	result.Report.Differences[1].Edits[0] = api.Edit{Kind: api.KindReference, Base: "https://a.example/1", Candidate: "https://a.example/2"}
	const want = "link: https://a.example/1 → https://a.example/2"
	if parts := unzipped(t, rendered(t, render.DOCX, result, render.Options{})); !strings.Contains(fmt.Sprint(parts), want) {
		t.Errorf("no comment says %q", want)
	}
}

func TestPresentationIsNamed(t *testing.T) {
	for _, c := range []struct {
		class                 api.Class
		kind                  api.EditKind
		base, candidate, want string
	}{
		{api.Cosmetic, api.KindWording, "Ash's", "Ash’s", "quotation marks"},
		{api.Cosmetic, api.KindWording, "a - b", "a–b", "dashes, spacing"},
		{api.Cosmetic, api.KindWording, "...", "…", "ellipsis"},
		{api.Cosmetic, api.KindWording, "e\u0301", "é", "another form of the same characters"},
		{api.Cosmetic, api.KindEmphasis, "a b", "a b", "emphasis"},
		{api.Typographic, api.KindNumber, "Two", "TWO", "capitals"},
		{api.Typographic, api.KindNumber, "1,000", "1000.00", "number style"},
		{api.Typographic, api.KindWording, "", ",", "comma"},
		{api.Substantive, api.KindWording, "Ash's", "Birch’s", "wording"},
	} {
		given := api.Report{Differences: []api.Difference{{Class: c.class, Edits: []api.Edit{{Kind: c.kind, Base: c.base, Candidate: c.candidate}}}}}
		if got := rendered(t, render.Text, &report.Result{Report: given}, render.Options{}); !strings.Contains(got, "\n  "+c.want+"\n") {
			t.Errorf("want the caption %q in:\n%s", c.want, got)
		}
	}
}

func TestAMoveIsNotFoldedAwayWithItsCosmeticChange(t *testing.T) {
	page := func(paragraphs ...redline.Paragraph) string {
		given := api.Report{Differences: []api.Difference{{Class: api.Cosmetic, Edits: []api.Edit{{Base: "a b", Candidate: "a b"}}}}}
		return rendered(t, render.HTML, &report.Result{Report: given, Redline: redline.Document{Paragraphs: paragraphs}}, render.Options{})
	}
	was, now := deleted("a b", api.Cosmetic, 1), inserted("a b", api.Cosmetic, 1)
	const folded, moved = `<details class="cosmetics">`, `<del class="moved" data-change="1"`
	if got := page(redline.Paragraph{Runs: runs(was, now)}); !strings.Contains(got, folded) || strings.Contains(got, ">a b</del>") {
		t.Errorf("words in place are not folded, or are struck:\n%s", got)
	}
	got := page(redline.Paragraph{Runs: runs(was)}, redline.Paragraph{Runs: runs(kept("c"))}, redline.Paragraph{Runs: runs(now)})
	if strings.Contains(got, folded) || !strings.Contains(got, moved) {
		t.Errorf("the move is not shown:\n%s", got)
	}
}

func TestUncountedWordsAreNotStruckAndPutBack(t *testing.T) {
	raised := inserted("2", api.Clean, 0)
	raised.Marks = document.Raised
	result := &report.Result{Redline: redline.Document{Paragraphs: []redline.Paragraph{{Runs: runs(
		deleted("and shall", api.Clean, 0), inserted("and ", api.Clean, 0), inserted("shall", api.Clean, 0), deleted(" not", api.Substantive, 1),
		kept(" pay 10"), deleted("2", api.Clean, 0), raised)}}}}
	const want = `>and shall<del data-change="1" id="change-1"> not</del> pay 10<del class="uncounted">2</del><ins class="uncounted raised">2</ins>`
	if got := rendered(t, render.HTML, result, render.Options{}); !strings.Contains(got, want) {
		t.Errorf("want %s in:\n%s", want, got)
	}
}

func TestParseFormat(t *testing.T) {
	for name, want := range map[string]render.Format{"": render.JSON, "DOCX": render.DOCX, "sarif": render.SARIF} {
		if got, err := render.ParseFormat(name); got != want || err != nil {
			t.Errorf("ParseFormat(%q) = %q, %v", name, got, err)
		}
	}
	_, err := render.ParseFormat("rtf")
	if failure, ok := errors.AsType[*api.Error](err); !ok || failure.Code != api.InvalidArgs {
		t.Errorf("an unknown format gave %v", err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, bytes.ErrTooLarge }

func TestFailedWriteIsAnError(t *testing.T) {
	for _, format := range formats {
		if err := render.Write(fullDisk{}, format, sample(), render.Options{}); !errors.Is(err, bytes.ErrTooLarge) {
			t.Errorf("%s: %v", format, err)
		}
	}
}
