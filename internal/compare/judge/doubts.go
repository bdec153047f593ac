package judge

import (
	"slices"
	"strings"
	"unicode/utf8"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// doubtScanned marks the findings that may be misreadings. They still block.
func (j *judge) doubtScanned() {
	for _, s := range j.Sides() {
		if len(s.Doc.Scans) == 0 {
			continue
		}
		known := map[uint64]bool{}
		for _, key := range s.Other.Keys {
			known[key] = true
		}
		for _, findings := range j.Findings {
			for i, f := range findings {
				r := reading{s, f, s.Raw(f.On(s)), s.Other.Raw(f.On(s.Other)), findings[max(i-2, 0):min(i+3, len(findings))], known}
				if isScanned(s, f.On(s)) && slices.ContainsFunc(doubts, func(doubt func(reading) bool) bool { return doubt(r) }) {
					f.Doubtful = true
					j.Fired[j.rule]++
				}
			}
		}
	}
}

// reading is a finding as a scanned side has it.
type reading struct {
	side *align.Side
	*Finding
	own, theirs string
	// near holds the findings around it, and known the keys of the other side's words.
	near  []*Finding
	known map[uint64]bool
}

// doubts are the reasons for doubt. Any one is enough.
var doubts = []func(reading) bool{
	reading.isOfStructure, reading.isKnownSlip, reading.isNoWord, reading.isTiny, reading.isLabel,
	reading.isOutOfOrder, reading.isUnsure, reading.isBesideUnread, reading.isLostMargin, reading.isLostAmidSlips,
}

// isOfStructure holds for labels, cells and indents, which are the first things that OCR gets wrong.
func (r reading) isOfStructure() bool {
	return r.Texts != nil || r.Kind != "" || r.Class != api.Substantive
}

func (r reading) isKnownSlip() bool { return wording.MayBeMisread(r.own, r.theirs) }

// isNoWord holds for "employce" where the other side has "employee", but not for "employer" if it uses that word too.
// One page's header is held against each of the other side's.
func (r reading) isNoWord() bool {
	other := r.side.Other
	return r.On(r.side).Any(func(at int) bool { return !r.known[r.side.Keys[at]] }) && (wording.IsNearly(r.own, r.theirs) ||
		r.Passage.Kind().IsMargin() && slices.ContainsFunc(other.Flows, func(f *tokenize.Flow) bool {
			return f.Kind.IsMargin() && wording.IsNearly(r.own, other.Raw(f.Span))
		}))
}

// isTiny holds for one character that comes or goes, and for raised ones, which are too small to be read.
func (r reading) isTiny() bool {
	other := r.side.Other
	isRaised := func(at int) bool { return other.Marked(at, document.Raised|document.Lowered) }
	return utf8.RuneCountInString(r.own+r.theirs) == 1 ||
		r.Size() <= 3 && (r.On(other).Any(isRaised) || strings.ContainsFunc(r.theirs, wording.IsRaised))
}

// isLabel holds for a few characters at the start of a line, where the other side has a label: "7A" for "7.1".
func (r reading) isLabel() bool {
	other, at := r.side.Other, r.On(r.side.Other).Lo
	return r.theirs == "" && len(r.own) <= 8 && r.side.StartsLine(r.On(r.side).Lo) && !wording.Negations[strings.ToLower(r.own)] &&
		at < len(other.Tokens) && other.StartsLine(at) && (other.LineOf(at).Label != "" || other.LineOf(at).Skip > 0)
}

// isOutOfOrder holds for words that go in one place and come at the next, as when the lines of two columns are mixed up.
func (r reading) isOutOfOrder() bool {
	return (r.own == "") != (r.theirs == "") && !wording.Negations[strings.ToLower(r.own+r.theirs)] && slices.ContainsFunc(r.near, func(f *Finding) bool {
		return wording.Squeeze(r.side.Raw(f.On(r.side))) == wording.Squeeze(r.theirs) && wording.Squeeze(r.side.Other.Raw(f.On(r.side.Other))) == wording.Squeeze(r.own)
	})
}

// isUnsure allows a long edit a few words that were not surely read.
func (r reading) isUnsure() bool {
	sure, all := 0, 0
	for _, source := range r.side.Sources(r.On(r.side)) {
		l := &r.side.Doc.Lines[source.Line]
		scan := r.side.Doc.ScanOf(l.Page)
		for _, word := range l.Origins(source.Start, source.End) {
			if all++; scan == nil || scan.IsSure(word.Box) {
				sure++
			}
		}
	}
	return 4*sure < 3*all || all < 8 && sure < all
}

// isBesideUnread holds for words that are missing where some ink gave no word: between the lines on either side of their place.
func (r reading) isBesideUnread() bool {
	s, at := r.side, r.On(r.side).Lo
	before, after := s.LineOf(max(at-1, 0)), s.LineOf(min(at, len(s.Tokens)-1))
	return r.isLoss() && slices.ContainsFunc([]int{before.Page, after.Page}, func(page int) bool {
		scan := s.Doc.ScanOf(page)
		return scan != nil && slices.ContainsFunc(scan.Unread, func(ink document.Box) bool {
			isAfterBefore := at == 0 || before.Page < page || ink.Bottom > before.Box.Top
			return isAfterBefore && (at >= s.Body.Hi || after.Page > page || ink.Top < after.Box.Bottom)
		})
	})
}

// isLoss holds if the scan lacks most of the other side's words.
func (r reading) isLoss() bool { return len(r.own) <= len(r.theirs)*2/3 }

// isLostMargin holds for a header or footer that is missing. Scanners crop the edges, and drop pale print.
func (r reading) isLostMargin() bool { return r.isLoss() && r.Passage.Kind().IsMargin() }

// isLostAmidSlips holds for words that are missing where those around them were misread, as in a shaded table.
// What is missing has no confidence of its own to go by.
func (r reading) isLostAmidSlips() bool {
	const reach = 6 // tokens
	own, other := r.On(r.side), r.side.Other
	return r.isLoss() && slices.ContainsFunc(r.near, func(f *Finding) bool {
		near := reading{side: r.side, Finding: f, own: r.side.Raw(f.On(r.side)), theirs: other.Raw(f.On(other)), known: r.known}
		isClose := f.On(r.side).Lo <= own.Hi+reach && own.Lo <= f.On(r.side).Hi+reach
		return f != r.Finding && isClose && len(near.own) > 1 && (near.isKnownSlip() || near.isUnsure())
	})
}
