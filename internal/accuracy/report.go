package accuracy

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"chirograph/api"
)

// report is the part of the JSON report that is judged or recorded.
type report struct {
	Verdict   api.Class `json:"exit_class"`
	Base      side      `json:"base"`
	Candidate side      `json:"candidate"`
	Summary   struct {
		Moved  int `json:"clauses_moved"`
		Filled []struct {
			Caption string `json:"caption"`
			Value   string `json:"value"`
		} `json:"filled"`
		Untracked []edit `json:"untracked"`
	} `json:"summary"`
	Differences []difference `json:"differences"`
}

type side struct {
	Unverified []struct {
		Page   int    `json:"page"`
		Reason string `json:"reason"`
	} `json:"unverified"`
	Signatures []struct {
		Intact bool `json:"intact"`
	} `json:"signatures"`
	Comments []comment `json:"comments"`
}

type comment struct {
	Author string `json:"author"`
	Text   string `json:"text"`
}

type difference struct {
	Class api.Class `json:"class"`
	Title string    `json:"clause_title"`
	Edits []edit    `json:"edits"`
}

type edit struct {
	Base          string `json:"base"`
	Candidate     string `json:"candidate"`
	Kind          string `json:"kind"`
	Label         string `json:"label"`
	PageBase      int    `json:"page_base"`
	PageCandidate int    `json:"page_candidate"`
	Doubtful      bool   `json:"doubtful"`
	Tracked       bool   `json:"tracked"`
	Author        string `json:"author"`
}

// String gives the result as it is recorded: the id and verdict, then an indented line for each finding.
func (o Outcome) String() string {
	if o.Refusal != nil {
		return fmt.Sprintf("%s\n  refused %s\n", o.Pair.ID, o.Refusal.Code)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n  verdict %s\n", o.Pair.ID, o.report.Verdict)
	for _, d := range o.report.Differences {
		fmt.Fprintf(&text, "  %s %s\n", d.Class, quote(d.Title))
		for _, e := range d.Edits {
			fmt.Fprintf(&text, "    %s\n", e)
		}
	}
	for _, fill := range o.report.Summary.Filled {
		fmt.Fprintf(&text, "  filled %s with %s\n", quote(fill.Caption), quote(fill.Value))
	}
	for _, e := range o.report.Summary.Untracked {
		fmt.Fprintf(&text, "  untracked %s\n", e)
	}
	for _, entry := range o.report.Base.Unverified {
		fmt.Fprintf(&text, "  unverified base%s %s\n", onPage(entry.Page), quote(entry.Reason))
	}
	for _, entry := range o.report.Candidate.Unverified {
		fmt.Fprintf(&text, "  unverified candidate%s %s\n", onPage(entry.Page), quote(entry.Reason))
	}
	return text.String()
}

// String gives an edit as in: number at "4.2": "30" -> "90" p3
func (e edit) String() string {
	head := e.Kind
	if e.Doubtful {
		head = "doubtful " + head
	}
	if e.Tracked {
		head = "tracked " + head
	}
	if e.Label != "" {
		head += " at " + quote(e.Label)
	}
	return fmt.Sprintf("%s: %s%s -> %s%s", head, quote(e.Base), onPage(e.PageBase), quote(e.Candidate), onPage(e.PageCandidate))
}

func onPage(page int) string {
	if page == 0 {
		return ""
	}
	return fmt.Sprintf(" p%d", page)
}

// quote puts a checksum for the middle of a long text, so that a change there still shows.
func quote(text string) string {
	const ends = 70
	runes := []rune(text)
	if len(runes) <= 3*ends {
		return fmt.Sprintf("%q", text)
	}
	return fmt.Sprintf("%q…%08x…%q", string(runes[:ends]), crc32.ChecksumIEEE([]byte(text)), string(runes[len(runes)-ends:]))
}

// alarms returns the differences that claim a change of wording, but for those that the label allows.
func (o Outcome) alarms() []difference {
	return slices.DeleteFunc(slices.Clone(o.report.Differences), func(d difference) bool {
		blocks := d.Class == api.Substantive || d.Class == api.Added || d.Class == api.Removed
		return !blocks || d.Title == "Unverified" || slices.Contains(o.Pair.MayBlock, d.Title)
	})
}

func (o Outcome) blockingEdits() (edits []edit) {
	for _, d := range o.alarms() {
		edits = append(edits, d.Edits...)
	}
	return edits
}

func (o Outcome) needsLook() bool {
	return len(o.report.Base.Unverified)+len(o.report.Candidate.Unverified) > 0
}

func (o Outcome) blocked() bool {
	return o.report.Verdict == api.Substantive && (len(o.alarms()) > 0 || o.needsLook())
}
