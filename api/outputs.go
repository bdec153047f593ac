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
	// Warnings name selectors that selected nothing, and fields that seem misspelled.
	Warnings []string `json:"warnings,omitempty"`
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
	Rules []OutputRule `json:"rules,omitempty"`
	// Groups hold for the lines of a batch that have that group, after the rest. "" is for pairs with none.
	Groups   map[string]GroupOptions `json:"groups,omitempty"`
	MaxDiffs *int                    `json:"maxDiffs,omitempty"`
}

// GroupOptions are the options of one group of a batch's lines.
type GroupOptions struct {
	Ignore []string     `json:"ignore,omitempty"`
	Rules  []OutputRule `json:"rules,omitempty"`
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
	TimeTolerance  json.Number `json:"timeTolerance,omitempty"`
	Pattern        *string     `json:"pattern,omitempty"`
	NullIsMissing  *bool       `json:"nullIsMissing,omitempty"`
	EmbeddedJSON   *bool       `json:"embeddedJson,omitempty"`
	AnyKeys        *bool       `json:"anyKeys,omitempty"`
	NumericStrings *bool       `json:"numericStrings,omitempty"`
	EmptyIsNull    *bool       `json:"emptyIsNull,omitempty"`
	AllowAdded     *bool       `json:"allowAdded,omitempty"`
	Form           *OutputForm `json:"form,omitempty"`
}

// OutputForm says how the selected values, and none beneath them, may vary.
type OutputForm struct {
	// Mask is an RE2 expression for the parts of a string that may differ: its groups, or else all that it matches.
	Mask string `json:"mask,omitempty"`
	// Seconds is how far apart the times in two strings may be, if they are spelled alike.
	Seconds json.Number `json:"seconds,omitempty"`
	// Two numbers match if both lie from Min to Max, and with Integer if neither has a fraction.
	Min     json.Number `json:"min,omitempty"`
	Max     json.Number `json:"max,omitempty"`
	Integer bool        `json:"integer,omitempty"`
	// Boolean lets true match false, Nullable null match any value, and Optional a key be absent.
	Boolean  bool `json:"boolean,omitempty"`
	Nullable bool `json:"nullable,omitempty"`
	Optional bool `json:"optional,omitempty"`
	// Keys narrows anyKeys to the keys that this RE2 expression matches in whole.
	Keys string `json:"keys,omitempty"`
}

// BatchSummary is the result of comparing many pairs of outputs.
type BatchSummary struct {
	// Match is true only with at least one pair, and nothing mismatched or invalid, and no fault of the
	// whole run, which Warnings then names.
	Match      bool        `json:"match"`
	Total      int         `json:"total"`
	Matched    int         `json:"matched"`
	Mismatched int         `json:"mismatched"`
	Invalid    int         `json:"invalid"`
	Paths      []BatchPath `json:"paths"`
	// Groups is present if some line has one. Those with the most mismatches come first.
	Groups []BatchGroup `json:"groups,omitempty"`
	Noise  []BatchNoise `json:"noise"`
	Errors []BatchError `json:"errors"`
	// SuggestedOptions are the batch's own options and the narrowest ones that explain its noise.
	SuggestedOptions OutputOptions `json:"suggestedOptions"`
	Truncated        bool          `json:"truncated,omitempty"`
	Warnings         []string      `json:"warnings,omitempty"`
	// Learned is the part of SuggestedOptions that the batch was not given.
	Learned OutputOptions `json:"-"`
}

// BatchGroup sums up the lines of one group.
type BatchGroup struct {
	Group      string      `json:"group"`
	Total      int         `json:"total"`
	Mismatched int         `json:"mismatched"`
	Paths      []BatchPath `json:"paths"`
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
