package judge

import (
	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
)

// partAtRows makes two findings of a changed cell and the whole rows that one side has next to it.
// As one, a new price and a new row would read "12.50" → "15.50 Freight 1 900.00".
func (j *judge) partAtRows(p *align.Passage) {
	parted := make([]*Finding, 0, len(j.Findings[p.Index]))
	for _, f := range j.Findings[p.Index] {
		parted = append(parted, f)
		if f.Texts != nil || f.Kind != "" || f.Class != api.Substantive || f.Base.Empty() || f.Candidate.Empty() {
			continue
		}
		for _, s := range j.Sides() {
			if head, tail, ok := cutAtRow(s, f.Pair); ok {
				rest := *f
				f.Pair, rest.Pair = head, tail
				parted = append(parted, &rest)
				break
			}
		}
	}
	j.Findings[p.Index] = parted
}

// cutAtRow cuts a pair that starts or ends within a row on both sides, and takes in further rows on one.
func cutAtRow(s *align.Side, p align.Pair) (head, tail align.Pair, ok bool) {
	own, theirs := p.On(s), p.On(s.Other)
	first, last := rowStarts(s, own)
	if crossed, _ := rowStarts(s.Other, theirs); first == 0 || crossed != 0 || !s.Other.LineOf(theirs.Lo).InTable() {
		return head, tail, false
	}
	inRow := func(a, b int) bool { return !startsRow(s, a) && !startsRow(s.Other, b) }
	between := func(a, b int) bool { return startsRow(s, a) && startsRow(s.Other, b) }
	switch {
	case inRow(own.Lo, theirs.Lo) && between(own.Hi, theirs.Hi):
		return s.Pair(tokenize.Between(own.Lo, first), theirs), s.Pair(tokenize.Between(first, own.Hi), tokenize.At(theirs.Hi)), true
	case between(own.Lo, theirs.Lo) && inRow(own.Hi, theirs.Hi):
		return s.Pair(tokenize.Between(own.Lo, last), tokenize.At(theirs.Lo)), s.Pair(tokenize.Between(last, own.Hi), theirs), true
	}
	return head, tail, false
}

// startsRow also holds for a paragraph outside a table.
func startsRow(s *align.Side, at int) bool { return s.StartsParagraph(at) && !s.StartsLaterCell(at) }

// rowStarts gives the first and last start of a row after a span's first token, or zeros.
func rowStarts(s *align.Side, sp tokenize.Span) (first, last int) {
	for at := sp.Hi - 1; at > sp.Lo; at-- {
		if startsRow(s, at) {
			first, last = at, max(last, at)
		}
	}
	return first, last
}
