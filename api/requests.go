package api

import "encoding/json"

// DocumentsRequest asks for a candidate to be compared with either a base or a negotiation.
type DocumentsRequest struct {
	Base        *Source      `json:"base,omitempty"`
	Negotiation *Negotiation `json:"negotiation,omitempty"`
	Candidate   *Source      `json:"candidate,omitempty"`

	RequireSignoffs bool     `json:"require_signoffs,omitempty"`
	Strict          bool     `json:"strict,omitempty"`
	StrictCosmetic  bool     `json:"strict_cosmetic,omitempty"`
	OnlyClauses     []string `json:"only_clauses,omitempty"`
	IgnoreClauses   []string `json:"ignore_clauses,omitempty"`
	// Accept holds the ids of what is to leave the verdict.
	Accept []string `json:"accept,omitempty"`
	// Executed says that the candidate has been signed, so that values on the base's blanks are no edits.
	Executed bool `json:"executed,omitempty"`

	OCR          bool     `json:"ocr,omitempty"`
	OCRLanguages []string `json:"ocr_languages,omitempty"`

	Detail             Detail `json:"detail,omitempty"`
	MaxDifferences     int    `json:"max_differences,omitempty"`
	IncludeHumanReport bool   `json:"include_human_report,omitempty"`
	// Author names the tracked changes of a Word redline.
	Author string `json:"author,omitempty"`
}

// Source is one document. Exactly one of Path, Content and Text is set.
type Source struct {
	Path    string `json:"path,omitempty"`
	Content []byte `json:"content_base64,omitzero"`
	Text    Text   `json:"content_text,omitzero"`
	// Format is "docx", "pdf", "md" or "txt", or empty to go by content and then by name.
	Format string `json:"format,omitempty"`
	// Encoding names that of a text file that is not UTF-8 and has no byte order mark, such as "windows-1252".
	Encoding string `json:"encoding,omitempty"`
	// Name is what the report calls Content or Text, such as the name of an uploaded file.
	Name string `json:"-"`
}

// Negotiation is the state of a negotiation. Exactly one of Path and JSON is set.
type Negotiation struct {
	Path string          `json:"path,omitempty"`
	JSON json.RawMessage `json:"content_json,omitempty"`
	// Name is what the report calls JSON.
	Name string `json:"-"`
}

// Text is a JSON string held as bytes, which spares a long document a copy.
type Text []byte

// MarshalText implements encoding.TextMarshaler.
func (t Text) MarshalText() ([]byte, error) { return t, nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Text) UnmarshalText(text []byte) error {
	*t = append(Text{}, text...)
	return nil
}

// Detail says how much of a changed clause a report quotes.
type Detail string

// The levels of detail. The default is DetailFull.
const (
	DetailFull  Detail = "full"
	DetailEdits Detail = "edits"
)

// Health is the reply of GET /health.
type Health struct {
	Status  string `json:"status"`
	Version string `json:"version"`
}
