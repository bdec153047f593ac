package rules

import (
	"regexp"

	"chirograph/internal/deepdiff/decimal"
)

// Order says how two arrays' elements are paired.
type Order uint8

// The orders.
const (
	ByIndex Order = iota
	Unordered
	Keyed
	Aligned
)

// Settings say how the values at one path are compared.
type Settings struct {
	Ignored bool
	Order   Order
	// Key is set with Keyed. With Unordered or Aligned it helps to pair the elements that changed.
	Key []string
	// Numbers is nil where numbers must be equal.
	Numbers *decimal.Tolerance
	Dates   bool
	// Times is nil where instants must be equal.
	Times                                   *decimal.Tolerance
	Pattern                                 *regexp.Regexp
	NullIsMissing                           bool
	EmbeddedJSON                            bool
	NumericStrings, EmptyIsNull, AllowAdded bool
	AnyKeys                                 bool
	// Form is nil where there is none.
	Form *Form
}

// selectBy applies a rule that selects this very value.
func (s *Settings) selectBy(r *rule) {
	take(&s.AnyKeys, r.AnyKeys)
	if r.form != nil {
		s.Form = r.form
	}
	if isFalse(r.Unordered) && s.Order != Aligned || isFalse(r.Align) && s.Order == Aligned {
		s.Order, s.Key = ByIndex, nil
	}
	if isTrue(r.Unordered) {
		s.Order = Unordered
	}
	if r.Key != nil {
		s.Order, s.Key = Keyed, r.Key
	}
	if isTrue(r.Align) {
		s.Order = Aligned
	}
}

// inherit applies a rule that selects this value or one above it.
func (s *Settings) inherit(r *rule) {
	s.Numbers = amend(s.Numbers, string(r.Tolerance), string(r.RelativeTolerance))
	take(&s.Dates, r.Dates)
	if isFalse(r.Dates) {
		s.Times = nil
	}
	if r.TimeTolerance != "" {
		s.Dates, s.Times = true, amend(nil, string(r.TimeTolerance), "")
	}
	if r.pattern != nil {
		s.Pattern = r.pattern
	}
	take(&s.NullIsMissing, r.NullIsMissing)
	take(&s.EmbeddedJSON, r.EmbeddedJSON)
	take(&s.NumericStrings, r.NumericStrings)
	take(&s.EmptyIsNull, r.EmptyIsNull)
	take(&s.AllowAdded, r.AllowAdded)
}

// take sets a flag, if a rule gives it.
func take(flag, given *bool) {
	if given != nil {
		*flag = *given
	}
}

// amend returns was with the bounds that are given replaced, or nil if that allows nothing.
func amend(was *decimal.Tolerance, absolute, relative string) *decimal.Tolerance {
	if absolute == "" && relative == "" {
		return was
	}
	var t decimal.Tolerance
	if was != nil {
		t = *was
	}
	if absolute != "" {
		t.Absolute = decimal.Parse([]byte(absolute))
	}
	if relative != "" {
		t.Relative = decimal.Parse([]byte(relative))
	}
	if t.IsZero() {
		return nil
	}
	return &t
}
