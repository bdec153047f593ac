package rules

import (
	"errors"
	"fmt"
	"regexp"

	"chirograph/api"
	"chirograph/internal/deepdiff/decimal"
)

// Form is a compiled api.OutputForm.
type Form struct {
	Mask, Keys *regexp.Regexp
	// Seconds is negative where times must be equal.
	Seconds                     float64
	Boolean, Nullable, Optional bool

	bounded, integer bool
	low, high        decimal.Number
}

// compileForm's error continues the rule's name.
func compileForm(given api.OutputForm, patterns *patternCache) (f *Form, err error) {
	f = &Form{
		Seconds: -1, Boolean: given.Boolean, Nullable: given.Nullable, Optional: given.Optional,
		bounded: given.Min != "", integer: given.Integer, low: decimal.Parse([]byte(given.Min)), high: decimal.Parse([]byte(given.Max)),
	}
	switch {
	case f.bounded != (given.Max != "") || f.integer && !f.bounded:
		return nil, errors.New(".form needs both min and max for numbers")
	case decimal.Compare(f.low, f.high) > 0:
		return nil, errors.New(".form has a min above its max")
	case given.Seconds != "":
		f.Seconds = decimal.Parse([]byte(given.Seconds)).Float()
	}
	if given.Mask != "" {
		if f.Mask, err = patterns.compile("", given.Mask, ""); err != nil {
			return nil, fmt.Errorf(".form.mask is not usable: %w", err)
		}
	}
	if given.Keys != "" {
		if f.Keys, err = patterns.whole(given.Keys); err != nil {
			return nil, fmt.Errorf(".form.keys is not usable: %w", err)
		}
	}
	return f, nil
}

// Holds reports whether a number is within the form's bounds. The form may be nil.
func (f *Form) Holds(number []byte) bool {
	if f == nil || !f.bounded || f.integer && !decimal.IsInteger(number) {
		return false
	}
	x := decimal.Parse(number)
	return decimal.Compare(f.low, x) <= 0 && decimal.Compare(x, f.high) <= 0
}

// MayVanish reports whether any value may match null, or no value. The form may be nil.
func (f *Form) MayVanish() bool { return f != nil && (f.Nullable || f.Optional) }
