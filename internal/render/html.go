package render

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"chirograph/api"
	"chirograph/internal/each"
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
	ContentSecurityPolicy = "default-src 'none'; img-src data:; style-src " + StyleHash + "; base-uri 'none'; form-action 'none'"

	pageTemplate = sync.OnceValue(func() *template.Template {
		functions := template.FuncMap{"harmless": Harmless, "value": fillValue}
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
		Policy                                       string
		Style                                        template.CSS
		Verdict, Advice, Tally, Renumbers            string
		Sides                                        []htmlSide
		Unverified, Signatures, Accepted, Suppressed []finding
		Clauses                                      []htmlClause
		Untracked                                    []htmlEntry
		Comments                                     []finding
		// Cosmetic clauses are folded away behind their summary, unless they may be what blocks.
		Cosmetic        []htmlClause
		CosmeticSummary string
		CosmeticBlocks  bool
		Parts           []htmlPart
		Fills           []htmlFill
		// Undrawn says why findings lack their part of the page.
		Undrawn string
		Record  []string
	}
	htmlSide struct {
		*api.Side
		Role, Description string
		LeftOut           []setAsideGroup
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
		ID, Caption, nature                      string
		Before, Deleted, Inserted, Marked, After string
		moved                                    bool
		Excerpt                                  *htmlExcerpt
	}
)

func writeHTML(w io.Writer, result *report.Result, options Options) error {
	report := &result.Report
	marked := newHTMLRedline(gatherFacts(result.Redline.Paragraphs))
	page := htmlPage{
		Report:     report,
		Policy:     ContentSecurityPolicy,
		Style:      template.CSS(Stylesheet),
		Verdict:    standing(report),
		Advice:     advice(report),
		Tally:      tally(report),
		Renumbers:  renumbering(report.Summary),
		Unverified: unverified(report),
		Untracked:  each.Map(report.Summary.Untracked, newUntrackedEntry),
		Comments:   comments(report),
		Signatures: signatures(report),
		Accepted:   accepted(report),
		Suppressed: suppressed(report),
		Record:     circumstances(result, options),
		Parts:      marked.parts(newLayout(withoutEchoes(result.Redline.Paragraphs))),
	}
	for _, side := range sides(report) {
		page.Sides = append(page.Sides, htmlSide{side.Side, side.role, describeSide(side.Side), groupSetAside(side.SetAside)})
	}
	var natures []string
	for _, difference := range gravestFirst(report) {
		if standsForUnverified(report, difference.Difference) {
			continue
		}
		clause := newHTMLClause(difference, marked.facts)
		if difference.Class != api.Cosmetic || slices.ContainsFunc(clause.Entries, func(entry htmlEntry) bool { return entry.moved }) {
			page.Clauses = append(page.Clauses, clause)
			continue
		}
		page.Cosmetic = append(page.Cosmetic, clause)
		for _, entry := range clause.Entries {
			natures = append(natures, entry.nature)
		}
	}
	page.CosmeticSummary = strings.TrimSuffix(counted(len(natures), "cosmetic change")+" in "+counted(len(page.Cosmetic), "clause")+": "+distinct(natures), ": ")
	page.CosmeticBlocks = strictnessBlocks(report)
	for i, entry := range report.Summary.Accepted {
		if entry.Edit != nil {
			page.Accepted[i].Text, page.Accepted[i].Edit = entry.ClauseTitle, new(newHTMLEntry(api.Substantive, entry.Edit, changeFacts{}))
		}
	}
	page.illustrate(result.Pages)
	out := bufio.NewWriter(w)
	if err := pageTemplate().Execute(out, page); err != nil {
		return err
	}
	return out.Flush()
}

func newHTMLClause(difference numbered, known map[int]changeFacts) htmlClause {
	var entries []htmlEntry
	for i, edit := range difference.Edits {
		entries = append(entries, newHTMLEntry(difference.Class, &edit, known[difference.change(i)]))
	}
	if entries == nil {
		entries = []htmlEntry{{Before: withoutEdits(difference.Difference)}}
	}
	for i := range entries {
		if _, shown := known[difference.change(i)]; shown {
			entries[i].Change = difference.change(i)
		}
	}
	return htmlClause{difference.Class, difference.ClauseTitle, entries}
}

func newHTMLEntry(class api.Class, edit *api.Edit, facts changeFacts) htmlEntry {
	entry := htmlEntry{ID: edit.ID, Before: leadIn(edit), After: edit.After, moved: class == api.Cosmetic && facts.class == api.Moved}
	switch {
	case entry.moved:
		entry.nature = "the clause moved; " + nature(class, edit)
	default:
		entry.nature = nature(cmp.Or(facts.class, class), edit)
	}
	entry.Caption = strings.Join(append(whereabouts(edit), entry.nature), " · ")
	if edit.Base == edit.Candidate || facts.sameWords() {
		entry.Marked = excerpt(edit.Candidate)
	} else {
		entry.Deleted, entry.Inserted = excerpt(visible(edit.Base)), excerpt(visible(edit.Candidate))
	}
	return entry
}
