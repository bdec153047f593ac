package render

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"
	"sync"

	"chirograph/api"
	"chirograph/internal/report"
)

var (
	//go:embed redline.html
	pageSource string
	//go:embed redline.css
	styleSource string

	// Stylesheet styles the HTML rendering. Browsers hash it without carriage returns, which a checkout may add.
	Stylesheet = strings.ReplaceAll(styleSource, "\r", "")
	// StyleHash admits Stylesheet in a Content-Security-Policy.
	StyleHash = sourceHash(Stylesheet)
	// ContentSecurityPolicy is the strictest policy under which the HTML rendering shows whole.
	ContentSecurityPolicy = "default-src 'none'; style-src " + StyleHash + "; base-uri 'none'; form-action 'none'"

	pageTemplate = sync.OnceValue(func() *template.Template {
		functions := template.FuncMap{"harmless": Harmless}
		return template.Must(template.New("page").Funcs(functions).Parse(pageSource))
	})
)

func sourceHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

type (
	htmlPage struct {
		*api.Report
		Policy                   string
		Style                    template.CSS
		Advice, Tally, Renumbers string
		Sides                    []htmlSide
		Unverified               []string
		Clauses                  []htmlClause
		Parts                    []htmlPart
	}
	htmlSide struct {
		*api.Side
		Role, Description string
	}
	// htmlClause is a difference in the list of changes.
	htmlClause struct {
		Class   api.Class
		Title   string
		Entries []htmlEntry
	}
	htmlEntry struct {
		// Change is 0 where the redline has no place to link to.
		Change                                   int
		Caption                                  string
		Before, Deleted, Inserted, Marked, After string
	}
)

func writeHTML(w io.Writer, result *report.Result) error {
	report := &result.Report
	marked := newHTMLRedline()
	page := htmlPage{
		Report:     report,
		Policy:     ContentSecurityPolicy,
		Style:      template.CSS(Stylesheet),
		Advice:     advice(report),
		Tally:      tally(report.Summary),
		Renumbers:  renumbering(report.Summary),
		Unverified: unverified(report),
		Parts:      marked.parts(newLayout(result.Redline.Paragraphs)),
	}
	for _, side := range sides(report) {
		page.Sides = append(page.Sides, htmlSide{side.Side, side.role, describeSide(side.Side)})
	}
	for _, difference := range gravestFirst(report) {
		page.Clauses = append(page.Clauses, newHTMLClause(difference, marked.anchored))
	}
	out := bufio.NewWriter(w)
	if err := pageTemplate().Execute(out, page); err != nil {
		return err
	}
	return out.Flush()
}

func newHTMLClause(difference numbered, anchored map[int]bool) htmlClause {
	var entries []htmlEntry
	for _, edit := range difference.Edits {
		entry := htmlEntry{Caption: caption(&edit), Before: leadIn(&edit), After: edit.After}
		if edit.Base == edit.Candidate {
			entry.Marked = excerpt(edit.Base)
		} else {
			entry.Deleted, entry.Inserted = excerpt(visible(edit.Base)), excerpt(visible(edit.Candidate))
		}
		entries = append(entries, entry)
	}
	if entries == nil {
		entries = []htmlEntry{{Before: withoutEdits(difference.Difference)}}
	}
	for i := range entries {
		if change := difference.change(i); anchored[change] {
			entries[i].Change = change
		}
	}
	return htmlClause{difference.Class, difference.ClauseTitle, entries}
}
