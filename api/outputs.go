package api

import "encoding/json"

// OutputsReport is the result of comparing two JSON outputs.
type OutputsReport struct {
	Match bool `json:"match"`
	// DiffCount is the full count, even where Diffs is cut short.
	DiffCount int    `json:"diffCount"`
	Diffs     []Diff `json:"diffs"`
	// Noise lists the paths that a control run excused. It is present only with a control.
	Noise     []string `json:"noise,omitzero"`
	Truncated bool     `json:"truncated,omitempty"`
}

// Diff is one differing value, echoed as written. A side that lacks the value is left out.
type Diff struct {
	Path     string          `json:"path"`
	OldValue json.RawMessage `json:"oldValue,omitempty"`
	NewValue json.RawMessage `json:"newValue,omitempty"`
}

// OutputOptions say which differences between two outputs do not matter.
type OutputOptions struct {
	// Ignore holds selectors of values that may differ or be missing.
	Ignore []string `json:"ignore,omitempty"`
	// Rules apply in order, and the later one wins.
	Rules    []OutputRule `json:"rules,omitempty"`
	MaxDiffs *int         `json:"maxDiffs,omitempty"`
}

// OutputRule changes how the values at Path, or all values, are compared.
// A setting that is left out keeps what earlier rules gave it.
type OutputRule struct {
	Path              string      `json:"path,omitempty"`
	Unordered         *bool       `json:"unordered,omitempty"`
	Key               []string    `json:"key,omitempty"`
	Align             *bool       `json:"align,omitempty"`
	Tolerance         json.Number `json:"tolerance,omitempty"`
	RelativeTolerance json.Number `json:"relativeTolerance,omitempty"`
	Dates             *bool       `json:"dates,omitempty"`
	// TimeTolerance is in seconds, and implies Dates.
	TimeTolerance json.Number `json:"timeTolerance,omitempty"`
	Pattern       *string     `json:"pattern,omitempty"`
	NullIsMissing *bool       `json:"nullIsMissing,omitempty"`
	EmbeddedJSON  *bool       `json:"embeddedJson,omitempty"`
}

// BatchSummary is the result of comparing many pairs of outputs.
type BatchSummary struct {
	// Match is true only with at least one pair, and nothing mismatched or invalid.
	Match      bool         `json:"match"`
	Total      int          `json:"total"`
	Matched    int          `json:"matched"`
	Mismatched int          `json:"mismatched"`
	Invalid    int          `json:"invalid"`
	Paths      []BatchPath  `json:"paths"`
	Noise      []BatchNoise `json:"noise"`
	Errors     []BatchError `json:"errors"`
	// SuggestedOptions are the batch's own options and the narrowest ones that explain its noise.
	SuggestedOptions OutputOptions `json:"suggestedOptions"`
	Truncated        bool          `json:"truncated,omitempty"`
}

// BatchPath counts the pairs that differ at a path, with indexes folded to [*].
type BatchPath struct {
	Path    string       `json:"path"`
	Count   int          `json:"count"`
	Example BatchExample `json:"example"`
}

// BatchExample is the first diff at a path.
type BatchExample struct {
	Line     int             `json:"line"`
	ID       json.RawMessage `json:"id,omitempty"`
	OldValue json.RawMessage `json:"oldValue,omitempty"`
	NewValue json.RawMessage `json:"newValue,omitempty"`
	// Truncated says that a long value was replaced by a string with its beginning.
	Truncated bool `json:"truncated,omitempty"`
}

// BatchNoise counts the pairs in which a control run excused a difference at a path.
type BatchNoise struct {
	Path  string `json:"path"`
	Count int    `json:"count"`
}

// BatchError names a line that could not be compared.
type BatchError struct {
	Line  int    `json:"line"`
	Error string `json:"error"`
}
