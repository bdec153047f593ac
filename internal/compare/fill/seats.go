package fill

import (
	"slices"
	"strings"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
)

// seatOf finds the room that an addition stands in, if any. previous is the addition before it.
func (f *finder) seatOf(a, previous *addition) seat {
	var s seat
	switch {
	case a.page > 0:
		s = f.seatOnPage(a, previous)
	case a.graphic != nil:
		s = f.seatGraphicInText(a)
	default:
		s = f.seatInText(a)
	}
	if s.room != nil && s.caption == "" {
		s.caption = s.room.caption
	}
	if s.room != nil && a.graphic != nil && a.page > 0 && f.crossesOutValue(a, s) {
		return seat{}
	}
	return s
}

// agreedAround gives the candidate's last agreed token before some, and its first after them. Either may lie outside the stream.
func (f *finder) agreedAround(sp tokenize.Span) (before, after int) {
	const reach = 400
	for before = sp.Lo - 1; before >= 0 && sp.Lo-before < reach && !f.isAgreed(before); {
		before--
	}
	for after = sp.Hi; after < len(f.Candidate.Tokens) && after-sp.Hi < reach && !f.isAgreed(after); {
		after++
	}
	return before, after
}

// roomsAfter gives the rooms that follow the partner of one of the candidate's tokens, and roomsBefore those that precede it.
func (f *finder) roomsAfter(at int) []*room {
	if at >= 0 && !f.isAgreed(at) {
		return nil
	} else if at >= 0 {
		at = f.partner(at)
	}
	return f.after[at]
}

func (f *finder) roomsBefore(at int) []*room {
	if !f.isAgreed(at) {
		return nil
	}
	return f.before[f.partner(at)]
}

// replacesWords reports whether the base has agreed words between the partners of two tokens.
func (f *finder) replacesWords(before, after int) bool {
	if !f.isAgreed(before) {
		return false
	}
	next := f.partner(before) + 1
	for f.replaced[next] {
		next++
	}
	isLost := next < f.Base.Body.Hi && !f.Base.Matched(next) && !f.kept[next]
	return isLost && (!f.isAgreed(after) || f.partner(after) > next)
}

// first gives the first of some rooms that passes a test, and one that is still free if there is such.
func first(rooms []*room, test func(*room) bool) (found *room) {
	for _, r := range rooms {
		if test(r) && (found == nil || found.taken && !r.taken) {
			found = r
		}
	}
	return found
}

func follows(r *room) bool     { return r.follows }
func precedes(r *room) bool    { return r.precedes && r.kind != lineRoom }
func isFreeAlone(r *room) bool { return r.isAlone() && !r.taken }

// seatInText seats words by the paragraph and the cell that they are in.
func (f *finder) seatInText(a *addition) seat {
	s := f.Candidate
	before, after := f.agreedAround(a.tokens)
	if f.replacesWords(before, after) {
		return seat{}
	}
	joinsBefore := f.isAgreed(before) && !tokenize.Between(before+1, a.tokens.Lo+1).Any(s.StartsParagraph)
	joinsAfter := f.isAgreed(after) && !tokenize.Between(a.tokens.Hi, after+1).Any(s.StartsParagraph)
	// A line of its own within a paragraph may stand for one that held only a blank.
	isLine := !a.line.Tokens.Any(f.isAgreed) && a.line.Unit == nil || a.start < a.line.Skip
	if r := first(f.roomsAfter(before), func(r *room) bool {
		return isFreeAlone(r) && (isLine || !joinsBefore && !joinsAfter && a.line.Label == r.line.Label) && f.isInCellOf(a.line.Cell, r)
	}); r != nil {
		return seat{room: r}
	}
	if r := first(f.roomsAfter(before), follows); r != nil && joinsBefore {
		return seat{room: r}
	}
	if r := first(f.roomsBefore(after), precedes); r != nil && joinsAfter {
		return seat{room: r}
	}
	if joinsBefore || joinsAfter {
		return seat{}
	}
	if r := f.captionAt(after); r != nil && !r.forInk && a.tokens == a.line.Tokens && a.tokens.Hi == after && a.line.Cell.Columns == s.LineOf(after).Cell.Columns {
		return seat{room: r}
	}
	return f.seatInCell(a.line.Cell, before)
}

// captionAt gives the room over one of the candidate's tokens, or nil.
func (f *finder) captionAt(at int) *room {
	if !f.isAgreed(at) {
		return nil
	}
	return f.captions[f.partner(at)]
}

// isInCellOf reports whether a cell of the candidate can be a room's: where both sides declare columns, it is in the same.
func (f *finder) isInCellOf(cell document.Cell, r *room) bool {
	own := r.line.Cell
	return r.drawn != nil || f.Base.Doc.Traits != f.Candidate.Doc.Traits || (cell.Table == 0) == (own.Table == 0) && cell.Columns == own.Columns
}

// seatInCell seats what has a cell to itself, after the caption in its row or under the one that heads its column.
func (f *finder) seatInCell(cell document.Cell, before int) seat {
	s := f.Candidate
	if r := f.captionUnder(cell, before); r != nil {
		return seat{room: r, part: cell}
	}
	if cell.Table == 0 || !f.isAgreed(before) || s.LineOf(before).Cell.Table != cell.Table || s.LineOf(before).Cell == cell {
		return seat{}
	}
	if r := f.cells[f.Base.LineOf(f.partner(before)).Cell]; r != nil && s.LineOf(before).Cell.Row == cell.Row {
		return seat{room: r, part: cell}
	}
	const reach = 1000
	for at := before; at >= max(0, before-reach) && s.LineOf(at).Cell.Table == cell.Table; at-- {
		if head := s.LineOf(at).Cell; f.isAgreed(at) && head.Columns == cell.Columns && head.Row < cell.Row {
			if r := f.captions[f.partner(at)]; r != nil && !r.forInk && (head.Row == cell.Row-1 || r.headsColumn()) {
				return seat{room: r, part: cell}
			}
			break
		}
	}
	return seat{}
}

// captionUnder gives the room over the caption in the cell below one, if the base leaves that row empty.
func (f *finder) captionUnder(cell document.Cell, before int) *room {
	s := f.Candidate
	for at := before + 1; cell.Table != 0 && at < len(s.Tokens) && s.LineOf(at).Cell.Table == cell.Table && s.LineOf(at).Cell.Row <= cell.Row+1; at++ {
		if below := s.LineOf(at).Cell; below.Row > cell.Row && below.Columns == cell.Columns {
			if r := f.captionAt(at); r != nil && !r.forInk && r.inEmptyRow {
				return r
			}
			break
		}
	}
	return nil
}

// seatGraphicInText seats a graphic by where it is anchored.
func (f *finder) seatGraphicInText(a *addition) seat {
	const farthest = 60 // points from its anchor at which a floating one is still beside that line
	s, g := f.Candidate, a.graphic
	before, after := f.agreedAround(a.tokens)
	if g.Box.Top < -farthest || g.Box.Top > farthest {
		return seat{}
	}
	near := slices.Concat(f.roomsAfter(before), f.roomsBefore(after))
	if g.Floats && g.Place.Line < len(s.Lines) {
		for at, l := after, &s.Lines[g.Place.Line]; l.Tokens.Holds(at); at++ {
			near = slices.Concat(f.roomsAfter(at), near)
		}
	}
	if r := first(near, func(r *room) bool { return g.Cell.Table == 0 || f.isInCellOf(g.Cell, r) }); r != nil {
		return seat{room: r}
	}
	if inCell := f.seatInCell(g.Cell, before); inCell.room != nil || !f.isAgreed(after) {
		return inCell
	}
	if r := f.captions[f.partner(after)]; r != nil && !strings.Contains(strings.ToLower(r.caption), "date") {
		return seat{room: r}
	}
	return seat{}
}
