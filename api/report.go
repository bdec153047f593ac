package api

// Class says how grave a difference between two documents is.
type Class string

// The classes. Clean and Filled are only ever verdicts; Added and Removed never are.
const (
	Clean       Class = "clean"
	Moved       Class = "moved"
	Cosmetic    Class = "cosmetic"
	Typographic Class = "typographic"
	Filled      Class = "filled"
	Substantive Class = "substantive"
	Added       Class = "added"
	Removed     Class = "removed"
)

// Gravity orders the classes: the higher, the graver.
func (c Class) Gravity() int {
	switch c {
	case Clean:
		return 0
	case Moved:
		return 1
	case Cosmetic:
		return 2
	case Typographic:
		return 3
	case Filled:
		return 4
	default:
		return 5
	}
}

// Format names the kind of file that a document was read from.
type Format string

// The formats, as a report names them.
const (
	FormatDOCX        Format = "docx"
	FormatPDF         Format = "pdf"
	FormatImage       Format = "image"
	FormatMarkdown    Format = "markdown"
	FormatText        Format = "text"
	FormatNegotiation Format = "negotiation"
)

// Report is the result of comparing two documents.
type Report struct {
	OK          bool         `json:"ok"`
	ExitClass   Class        `json:"exit_class"`
	ExitCode    int          `json:"exit_code"`
	Base        Side         `json:"base"`
	Candidate   Side         `json:"candidate"`
	Summary     Summary      `json:"summary"`
	Differences []Difference `json:"differences"`
	Warnings    []string     `json:"warnings"`
}

// Side describes one of the two documents.
type Side struct {
	Path                  string          `json:"path"`
	Format                Format          `json:"format"`
	Lossiness             string          `json:"lossiness"`
	ClausesTotal          int             `json:"clauses_total"`
	DetectionTier         string          `json:"detection_tier"`
	TrackChanges          []TrackedChange `json:"track_changes"`
	NegotiationResolution string          `json:"negotiation_resolution,omitempty"`
	SHA256                string          `json:"sha256"`
	SetAside              []SetAside      `json:"set_aside"`
	Unverified            []Unverified    `json:"unverified"`
	// Comments is nil on a side that is not Word.
	Comments []Comment `json:"comments,omitzero"`
	// Signatures is nil for a side that is no PDF.
	Signatures []Signature `json:"signatures,omitzero"`
}

// Signature is a digital signature in a PDF. Its digests were checked; whether the signer is to be trusted was not.
type Signature struct {
	Signer string `json:"signer"`
	// Time is the one that the signature claims, in RFC 3339, or empty.
	Time            string `json:"time"`
	Intact          bool   `json:"intact"`
	CoversWholeFile bool   `json:"covers_whole_file"`
}

// TrackedChange is a pending revision in a Word file. Op is "ins" or "del".
type TrackedChange struct {
	Op     string `json:"op"`
	Text   string `json:"text"`
	Author string `json:"author"`
	Date   string `json:"date"`
}

// Comment is a reviewer's remark in a Word file. Quote is the wording that it is on, and Label the finest numbered unit there.
type Comment struct {
	Author string `json:"author"`
	Date   string `json:"date"`
	Text   string `json:"text"`
	Label  string `json:"label"`
	Quote  string `json:"quote"`
}

// SetAside is text that was read and not compared, with the rule that says why.
type SetAside struct {
	Rule  string `json:"rule"`
	Text  string `json:"text"`
	Count int    `json:"count"`
}

// Unverified is something that could not be read. Page is nil where the format has no pages.
type Unverified struct {
	ID     string `json:"id"`
	Page   *int   `json:"page"`
	Reason string `json:"reason"`
	// Label is the finest numbered unit that it stands in.
	Label string `json:"label,omitempty"`
	Box   *Box   `json:"box,omitempty"`
}

// Box is a place on a page: its left, top, right and bottom, in points from the page's top left corner.
type Box [4]float32

// Fill is something that was added in signing: a value on a blank, a signature, initials, a certificate page.
type Fill struct {
	ID      string `json:"id"`
	Caption string `json:"caption"`
	// Value is nil for a picture or ink.
	Value *string `json:"value"`
	Page  *int    `json:"page"`
	Box   *Box    `json:"box,omitempty"`
}

// Accepted is an edit, a fill or an unverified thing that the caller accepted, and that so left the verdict.
type Accepted struct {
	ID          string      `json:"id"`
	ClauseTitle string      `json:"clause_title,omitempty"`
	Edit        *Edit       `json:"edit,omitempty"`
	Fill        *Fill       `json:"fill,omitempty"`
	Side        string      `json:"side,omitempty"`
	Unverified  *Unverified `json:"unverified,omitempty"`
}

// Suppressed is a difference that a filter dropped.
type Suppressed struct {
	ClauseTitle string `json:"clause_title"`
	Class       Class  `json:"class"`
}

// Summary counts the differences.
type Summary struct {
	ClausesTotal       int          `json:"clauses_total"`
	ClausesChanged     int          `json:"clauses_changed"`
	ClausesMoved       int          `json:"clauses_moved"`
	ClausesAdded       int          `json:"clauses_added"`
	ClausesRemoved     int          `json:"clauses_removed"`
	Differences        ClassCounts  `json:"differences"`
	SuppressedByFilter int          `json:"suppressed_by_filter"`
	Renumbered         []Renumbered `json:"renumbered"`
	// Edits counts the edits that block, ClausesBlocking the differences that hold them, and Unverified both sides' entries.
	Edits           int          `json:"edits"`
	ClausesBlocking int          `json:"clauses_blocking"`
	Unverified      int          `json:"unverified"`
	Filled          []Fill       `json:"filled"`
	Suppressed      []Suppressed `json:"suppressed"`
	Accepted        []Accepted   `json:"accepted"`
	// Untracked lists what the candidate changed and did not show. It and Turn are nil unless the candidate has tracked changes.
	Untracked []Edit `json:"untracked,omitzero"`
	Turn      *Turn  `json:"turn,omitempty"`
}

// Turn counts the edits that a candidate tracked, and those that it did not.
type Turn struct {
	Tracked   int `json:"tracked"`
	Untracked int `json:"untracked"`
}

// ClassCounts counts the differences of each class.
type ClassCounts struct {
	Cosmetic    int `json:"cosmetic"`
	Typographic int `json:"typographic"`
	Substantive int `json:"substantive"`
	Added       int `json:"added"`
	Removed     int `json:"removed"`
	Moved       int `json:"moved"`
}

// Renumbered gives the two labels of a unit whose number changed.
type Renumbered struct {
	Base      string `json:"base"`
	Candidate string `json:"candidate"`
}

// Difference is a clause that differs. Its index and text are nil on a side that lacks it.
type Difference struct {
	Class                Class   `json:"class"`
	ClauseTitle          string  `json:"clause_title"`
	ClauseIndexBase      *int    `json:"clause_index_base"`
	ClauseIndexCandidate *int    `json:"clause_index_candidate"`
	Base                 *string `json:"base"`
	Candidate            *string `json:"candidate"`
	Edits                []Edit  `json:"edits"`
}

// EditOp says what an edit does to the base.
type EditOp string

// The operations.
const (
	OpInsert  EditOp = "insert"
	OpDelete  EditOp = "delete"
	OpReplace EditOp = "replace"
)

// EditKind says what sort of words an edit touches.
type EditKind string

// The kinds of edit.
const (
	KindNumber      EditKind = "number"
	KindDate        EditKind = "date"
	KindNegation    EditKind = "negation"
	KindModal       EditKind = "modal"
	KindReference   EditKind = "reference"
	KindLookalike   EditKind = "lookalike"
	KindDefinedTerm EditKind = "defined_term"
	KindMoved       EditKind = "moved"
	KindWording     EditKind = "wording"
	KindSpacing     EditKind = "spacing"
	KindEmphasis    EditKind = "emphasis"
)

// Edit holds only the words that changed, and says where. Before and After are context:
// Before + Base + After reads as the base does, spaces included. A page is nil where the format has none.
type Edit struct {
	// ID is a digest of the edit and the words around it, the same in every run.
	ID        string   `json:"id"`
	Op        EditOp   `json:"op"`
	Base      string   `json:"base"`
	Candidate string   `json:"candidate"`
	Kind      EditKind `json:"kind"`
	Label     string   `json:"label"`
	// In is "note" or "text box" for an edit that is not in the running text.
	In            string `json:"in,omitempty"`
	PageBase      *int   `json:"page_base"`
	PageCandidate *int   `json:"page_candidate"`
	Before        string `json:"before"`
	After         string `json:"after"`
	// Note says what the words do not show, such as "no longer underlined".
	Note string `json:"note,omitempty"`
	// Doubtful: it is on a scan, and may be a misreading.
	Doubtful bool `json:"doubtful,omitempty"`
	// Tracked: the candidate shows all of it as tracked changes, which Author made on Date.
	Tracked bool   `json:"tracked,omitempty"`
	Author  string `json:"author,omitempty"`
	Date    string `json:"date,omitempty"`
}

// InferredLayout ends the warning that every PDF side gets, after the side's name. It asks nothing of the reader.
const InferredLayout = " was extracted from PDF: its paragraphs and tables were inferred from the layout"
