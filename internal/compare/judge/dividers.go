package judge

import (
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

// This file holds words to the level rules and bands that part a table's rows. Their order and their boxes need not show the row:
//
//	            Deliver                      Deliver
//	Supplier    Install          Supplier    Install
//	            Insure      →    ───────────────────
//	───────────────────                      Insure
//	Buyer       Pay              Buyer       Pay

// dividers are those of one page.
type dividers []document.Divider

func dividersOn(doc *document.Document, page int) dividers {
	byPage := func(d document.Divider, page int) int { return d.Page - page }
	from, _ := slices.BinarySearchFunc(doc.Dividers, page, byPage)
	to, _ := slices.BinarySearchFunc(doc.Dividers, page+1, byPage)
	return doc.Dividers[from:to]
}

// spans reports whether a divider reaches from one end of some words to the other.
func spans(d document.Divider, words document.Box) bool {
	return d.Left < words.Left+boxSlack && d.Right > words.Right-boxSlack
}

// liesBetween reports whether a divider is under the last line of some words, and over the first line of others.
func liesBetween(d document.Divider, above, below document.Box) bool {
	return d.Y > above.Bottom-boxSlack && d.Y < below.Top+boxSlack
}

// part reports whether one of them runs between two boxes, across both.
func (all dividers) part(a, b document.Box) bool {
	return slices.ContainsFunc(all, func(d document.Divider) bool {
		return (liesBetween(d, a, b) || liesBetween(d, b, a)) && spans(d, a) && spans(d, b)
	})
}

// offTheirDividers picks, in one part of a declared table, the cells that a row's edge runs through or parts from their own row, and those that have lost theirs.
func offTheirDividers(part []*printed, all dividers) (off []*printed) {
	const reach = 40
	if len(all) == 0 || part[0].cell.RightToLeft {
		return nil
	}
	for i, p := range part {
		near := part[max(0, i-reach):min(len(part), i+reach)]
		isOff := slices.ContainsFunc(near, func(q *printed) bool {
			return !p.nests && !q.nests && q.holdsRowsOf(p) && all.part(p.box, q.box) || p.hasLostEdgeTo(q, all)
		})
		if isOff || !p.nests && slices.ContainsFunc(all, func(d document.Divider) bool { return p.isCutBy(d, near) }) {
			off = append(off, p)
		}
	}
	return off
}

// offTheirTops picks, in a table without rules, the cells that start a line or more above the rest of their row, or level with the next.
func offTheirTops(part []*printed) (off []*printed) {
	const reach = 20
	for i, p := range part {
		if !p.atTop || p.ruled() {
			continue
		}
		near := each.Filter(part[max(0, i-reach):min(len(part), i+reach)], func(q *printed) bool { return q.atTop && q != p })
		row := each.Filter(near, func(q *printed) bool { return q.cell.Row == p.cell.Row })
		if len(row) == 0 || slices.ContainsFunc(row, func(q *printed) bool { return abs(q.box.Top-row[0].box.Top) > 1 }) {
			continue
		}
		// The space before one other cell's paragraph could set that lower.
		rises := len(row) > 1 && p.box.Top < row[0].box.Top-usualSize
		sinks := p.box.Top > row[0].box.Top+usualSize && slices.ContainsFunc(near, func(q *printed) bool { return q.cell.Row > p.cell.Row && abs(q.box.Top-p.box.Top) < 1 })
		if rises || sinks {
			off = append(off, p)
		}
	}
	return off
}

// holdsRowsOf reports whether a cell stands beside another in all of that one's rows.
func (p *printed) holdsRowsOf(q *printed) bool {
	return p.cell.Columns != q.cell.Columns && p.cell.Row <= q.cell.Row && q.cell.Row+q.cell.RowsBelow <= p.cell.Row+p.cell.RowsBelow
}

// isCutBy reports whether a divider runs between a cell's lines, and reaches further than the border or the shading of one of its paragraphs could.
func (p *printed) isCutBy(d document.Divider, near []*printed) bool {
	if d.Y < p.box.Top+2*boxSlack || d.Y > p.box.Bottom-2*boxSlack || !spans(d, p.box) {
		return false
	}
	inOtherColumn := func(q *printed) bool {
		return q.cell.Columns.Right <= p.cell.Columns.Left || p.cell.Columns.Right <= q.cell.Columns.Left
	}
	if !slices.ContainsFunc(near, inOtherColumn) {
		return p.cell.Width > 0 && abs(d.Right-d.Left-p.cell.Width) < boxSlack
	}
	return slices.ContainsFunc(near, func(q *printed) bool { return inOtherColumn(q) && spans(d, q.box) && between(p.box, q.box).across != 0 })
}

// hasLostEdgeTo reports whether the rule that is declared between a cell's row and the next or the one before is missing across the cell, on a page that has the rule beyond.
func (p *printed) hasLostEdgeTo(q *printed, all dividers) bool {
	upper, lower := p, q
	if q.cell.Row < p.cell.Row {
		upper, lower = q, p
	}
	if !p.cell.RuledAcross || upper.cell.Row+upper.cell.RowsBelow+1 != lower.cell.Row {
		return false
	}
	across := func(from, to float32) bool {
		return slices.ContainsFunc(all, func(d document.Divider) bool {
			return d.Y > from && d.Y < to && d.Left < p.box.Right && p.box.Left < d.Right
		})
	}
	const tallestRow = 400
	isRuled := across(upper.box.Top-tallestRow, upper.box.Top+boxSlack) && across(lower.box.Bottom-boxSlack, lower.box.Bottom+tallestRow)
	return isRuled && !across(upper.box.Bottom-usualSize/2, lower.box.Top+usualSize/2)
}

// checkDividers finds, between two sets of pages, a line that a divider has come to part from some words, and no longer parts from others.
func (j *judge) checkDividers() {
	const reach = 12
	s := j.Base
	for i := 0; i < len(s.Lines) && len(s.Other.Doc.Dividers) > 0; i++ {
		l := &s.Lines[i]
		if len(dividersOn(s.Doc, l.Page)) == 0 || !j.startsOnBoth(l) {
			continue
		}
		var left, joined bool
		for k := max(0, i-reach); k < min(len(s.Lines), i+reach); k++ {
			if other := &s.Lines[k]; other.Page == l.Page && j.startsOnBoth(other) && partnerLine(s, other).Page == partnerLine(s, l).Page {
				joined = joined || isPartedOnlyOn(s, l.Tokens.Lo, other.Tokens.Lo)
				left = left || isPartedOnlyOn(s.Other, s.Across(l.Tokens.Lo), s.Across(other.Tokens.Lo))
			}
		}
		if left && joined {
			j.foundLineMoved(s, l.Tokens.Lo)
		}
	}
}

// checkLostDividers finds, between two sets of pages, two rows that have become one: the rule between them is gone, and those above and below them are not.
func (j *judge) checkLostDividers() {
	for _, s := range j.Sides() {
		for i := 1; i < len(s.Lines) && j.bothOnPages() && len(s.Other.Doc.Dividers) > 0; i++ {
			before, l := &s.Lines[i-1], &s.Lines[i]
			if !l.InTable() && !before.InTable() || l.Page != before.Page || !l.InBody() || l.Tokens.Empty() || before.Tokens.Empty() || !j.isJudgedAt(s, l.Tokens.Lo) || !s.Matched(before.Tokens.Lo) {
				continue
			}
			upper, lower := bandOf(s, before), bandOf(s, l)
			if upper == (document.Box{}) || upper.Bottom != lower.Top || partnerLine(s, before).Page != partnerLine(s, l).Page {
				continue
			}
			joined := bandOf(s.Other, partnerLine(s, l))
			if joined != (document.Box{}) && joined == bandOf(s.Other, partnerLine(s, before)) && tokensIn(s.Other, partnerLine(s, l), joined) == tokensIn(s, l, upper.Union(lower)) {
				j.foundLineMoved(s, l.Tokens.Lo)
			}
		}
	}
}

// bandOf gives the room between the dividers next above and below a line, if the two are as long.
func bandOf(s *align.Side, l *tokenize.Line) document.Box {
	var above document.Divider
	for _, d := range dividersOn(s.Doc, l.Page) {
		switch {
		case !spans(d, l.Box):
		case d.Y < l.Box.Top+boxSlack:
			above = d
		case above.Page > 0 && abs(d.Left-above.Left)+abs(d.Right-above.Right) < 2*boxSlack:
			return document.Box{Left: d.Left, Top: above.Y, Right: d.Right, Bottom: d.Y}
		default:
			return document.Box{}
		}
	}
	return document.Box{}
}

// tokensIn counts those in a band on a line's page.
func tokensIn(s *align.Side, near *tokenize.Line, band document.Box) (count int) {
	for _, l := range around(s, near.Index) {
		if l.Page == near.Page && band.Contains((l.Box.Left+l.Box.Right)/2, (l.Box.Top+l.Box.Bottom)/2) {
			count += l.Tokens.Len()
		}
	}
	return count
}

// isPartedOnlyOn reports whether a divider runs between the lines of two tokens and past the start of one, as a highlight's edge does not,
// while on the other side, where the lines may wrap otherwise, none runs between the two words themselves.
func isPartedOnlyOn(s *align.Side, a, b int) bool {
	first, second := s.LineOf(a).Box, s.LineOf(b).Box
	if first.Left < second.Left {
		first, second = second, first
	}
	first.Left -= boxSlack + nudge
	other, theirs := s.Other, s.Across(a)
	return dividersOn(s.Doc, s.LineOf(a).Page).part(first, second) && !dividersOn(other.Doc, other.LineOf(theirs).Page).part(boxAt(other, theirs), boxAt(other, s.Across(b)))
}

func boxAt(s *align.Side, at int) document.Box {
	across, _ := placeOnPage(s, tokenize.Only(at))
	line := s.LineOf(at).Box
	return document.Box{Left: across.Left, Top: line.Top, Right: across.Right, Bottom: line.Bottom}
}

func (j *judge) startsOnBoth(l *tokenize.Line) bool {
	return l.InBody() && !l.Tokens.Empty() && j.isJudgedAt(j.Base, l.Tokens.Lo)
}
