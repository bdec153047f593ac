package tokenize

import (
	"slices"
	"strings"

	"chirograph/internal/notation"
)

// placeUnits lists the units in the order of the stream.
func (s *Stream) placeUnits() {
	for l := range s.allLines {
		if l.Unit != nil {
			l.Unit.At = l.Tokens.Lo
			s.Units = append(s.Units, l.Unit)
		}
	}
	if len(s.Flows) > 0 {
		slices.SortStableFunc(s.Units, func(a, b *Unit) int { return a.At - b.At })
	}
	var numbered *Unit
	for i, u := range s.Units {
		if u.Numbered() {
			numbered = u
		}
		u.Order, u.LastNumbered, s.unitStarts = i, numbered, append(s.unitStarts, u.At)
	}
}

// UnitsIn lists the units whose first token is one from lo to hi, both included.
func (s *Stream) UnitsIn(lo, hi int) []*Unit {
	from, _ := slices.BinarySearch(s.unitStarts, lo)
	to, _ := slices.BinarySearch(s.unitStarts, hi+1)
	return s.Units[from:max(from, to)]
}

// isAbsolute reports whether the label names its unit without its parent's.
func (u *Unit) isAbsolute() bool {
	return u.Parent == nil || u.Outer != nil || u.Keyword != "" || u.Rank < notation.ListItem && u.Parent.Rank != notation.Attachment
}

// FullLabel is the label as a cross-reference would give it, such as 7.2(a).
func (u *Unit) FullLabel() string {
	switch {
	case !u.isAbsolute() && u.Punctuation == notation.Brackets:
		return u.Parent.FullLabel() + u.Text
	case !u.isAbsolute():
		return u.Parent.FullLabel() + "(" + u.Number + ")"
	case u.Outer != nil || u.Keyword == "" && u.Punctuation != notation.Brackets:
		return u.Number
	}
	return strings.Join(strings.Fields(strings.TrimRight(u.Text, ".:")), " ")
}

// Path is FullLabel in numbers, which is the same in every style of label.
func (u *Unit) Path() []int {
	if u.isAbsolute() {
		return u.Values()
	}
	return append(u.Parent.Path(), u.Reading.Value)
}

// LocalPath is Path, counted within a schedule as if that were the whole document.
func (u *Unit) LocalPath() []int {
	if u.isAbsolute() || u.Parent.Rank == notation.Attachment {
		return u.Values()
	}
	return append(u.Parent.LocalPath(), u.Reading.Value)
}

// Root gives the outermost unit that u lies in or is.
func (u *Unit) Root() *Unit {
	for u.Parent != nil {
		u = u.Parent
	}
	return u
}

// Attachment gives the schedule that a unit lies in or is, or nil. u may be nil.
func (u *Unit) Attachment() *Unit {
	if u == nil || u.Root().Rank != notation.Attachment {
		return nil
	}
	return u.Root()
}

// LiesIn reports whether outer is one of the units around u.
func (u *Unit) LiesIn(outer *Unit) bool {
	return u.Parent != nil && (u.Parent == outer || u.Parent.LiesIn(outer))
}
