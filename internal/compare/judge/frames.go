package judge

import (
	"cmp"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
)

// checkFrames finds two text boxes that have changed sides, as the parties' boxes under a contract could, or that stand in the other order down the page or over each other.
func (j *judge) checkFrames() {
	const neighbours = 8
	wordingOf := func(p *align.Passage) uint64 { return tokenize.Fingerprint(j.Base.KeysOf(p.Base)) }
	boxes := each.Filter(j.Passages, func(p *align.Passage) bool { return p.Only == nil && p.Kind() == document.TextBox })
	// Two boxes that say the same may have been paired either way round.
	copies := map[uint64]int{}
	for _, p := range boxes {
		copies[wordingOf(p)]++
	}
	boxes = each.Filter(boxes, func(p *align.Passage) bool { return copies[wordingOf(p)] == 1 })
	columns := map[tableOf][]column{}
	for i, p := range boxes {
		if j.isDragged(j.Base, p) || j.isDragged(j.Candidate, p) || isDraggedInTable(j.declared(), p, columns) {
			j.foundMoved(p, p.Pair)
			continue
		}
		for _, q := range boxes[max(0, i-neighbours):i] {
			own, theirs := bearing(j.Base, p, q), bearing(j.Candidate, p, q)
			if own.across*theirs.across < 0 || own.down*theirs.down < 0 || layering(j.Base, p, q)*layering(j.Candidate, p, q) < 0 {
				j.foundMoved(p, p.Pair)
				break
			}
		}
	}
}

// A box may be nudged by so many points, and other margins or spacing move it on a page.
const nudgeAcross, nudgeDown = 36, 10

// isDragged reports whether the other side has a text box far from where this one declares it, and so beside or under other words.
func (j *judge) isDragged(s *align.Side, p *align.Passage) bool {
	box, theirs := p.Flows[s.Index], p.Flows[s.Other.Index]
	frame, l := box.Lines[0].Frame, theirs.Lines[0]
	if frame == nil || hasColumns(s, box.Lines[0].Section) {
		return false
	}
	if l.Frame != nil {
		sameOrigin := frame.From == l.Frame.From && frame.From < 0 || frame.From > 0 && l.Frame.From > 0 && s.FacingAfter(box.Anchor-1).Join(tokenize.At(theirs.Anchor)) == s.FacingAfter(box.Anchor-1)
		moved := between(frame.Box.Grown(-nudgeDown/2), l.Frame.Box.Grown(-nudgeDown/2))
		// Under a later paragraph, only a lesser offset could keep it where it was.
		anchoredLater := frame.From > 0 && l.Frame.From > 0 && theirs.Anchor > s.FacingAfter(box.Anchor-1).Hi && l.Frame.Box.Top > frame.Box.Top-nudgeDown/2
		return moved.across != 0 || sameOrigin && moved.down != 0 || anchoredLater
	}
	if l.Page == 0 {
		return false
	}
	shown := boxOf(theirs)
	if frame.Box.Width() > 0 && !l.Drawn && shown.Width() > frame.Box.Width()+nudgeAcross { // a line has gone to another box
		return true
	}
	top, known := anchorTop(s, box)
	if hasNoText := box.Anchor > 0 && s.LineOf(box.Anchor-1).SourceStart < frame.From; hasNoText || frame.From == document.FromPage {
		band := &document.Band{Top: frame.Box.Top - nudgeDown/2, Bottom: frame.Box.Bottom + nudgeDown/2, FromText: hasNoText}
		own := j.spotOf(s, &document.Graphic{Place: document.Place{Line: box.Lines[0].Index}, Band: band})
		if first := (&document.Graphic{Page: l.Page, Box: l.Box}); !own.isLevelWith(&spot{Graphic: first, side: s.Other}) {
			return true
		}
	}
	// A box that grows with its text, as a caption's does, is declared with no height.
	bottom := max(frame.Box.Bottom, frame.Box.Top+shown.Height()+usualSize)
	return isAcrossFrom(frame, shown) || known && s.Other.LineOf(s.Across(anchorLine(s, box).Tokens.Lo)).Page == l.Page &&
		(shown.Bottom > top+bottom+nudgeDown/2 || shown.Bottom < endOfTextBefore(s, box)+frame.Box.Top-nudgeDown/2)
}

// isDraggedInTable is isDragged for a box that hangs from a table's cell, as a cross on a form may.
func isDraggedInTable(s *align.Side, p *align.Passage, columns map[tableOf][]column) bool {
	box, theirs := p.Flows[s.Index], p.Flows[s.Other.Index]
	frame, l := box.Lines[0].InCell, theirs.Lines[0]
	if frame == nil {
		return false
	}
	if l.InCell != nil {
		return between(frame.Box, l.InCell.Box) != direction{} || frame.Cell.Columns != l.InCell.Cell.Columns || !meet(s.FacingAfter(box.Anchor-1), tokenize.At(theirs.Anchor))
	}
	if l.Page == 0 || box.Anchor == 0 {
		return false
	}
	// One that lies within its cell is held to that, as a picture is. The cell may have no words to measure from.
	own, printed := spot{Graphic: &document.Graphic{Cell: frame.Cell, Place: document.Place{Line: box.Lines[0].Index}}, side: s}, &spot{Graphic: &document.Graphic{Page: l.Page, Box: l.Box}}
	if isWithin := frame.Box.Left >= 0 && frame.Box.Right <= frame.Cell.Width && abs(frame.Box.Top) < usualSize/2; isWithin && (!own.isInColumnOf(printed, columns) || !own.isInRowOf(printed)) {
		return true
	}
	anchor := anchorLine(s, box)
	if anchor.SourceStart != frame.From || anchor.Align > 0 || anchor.Label != "" || anchor.RightToLeft || !s.Matched(anchor.Tokens.Lo) || partnerLine(s, anchor).Page != l.Page {
		return false
	}
	origin, shown := partnerLine(s, anchor).Box, boxOf(theirs)
	left := origin.Left - leftEdge(s, anchor)
	return !frame.Box.Grown(nudge).Meets(document.Box{Left: shown.Left - left, Top: shown.Top - origin.Top, Right: shown.Right - left, Bottom: shown.Bottom - origin.Top})
}

// endOfTextBefore gives how far down its page the other side has the body's last words before a box's paragraph. That paragraph
// starts there at the earliest, however far something that floats has pushed its own words down.
func endOfTextBefore(s *align.Side, box *tokenize.Flow) float32 {
	first := s.Across(anchorLine(s, box).Tokens.Lo)
	if first == 0 || s.Other.LineOf(first-1).Page != s.Other.LineOf(first).Page {
		return 0
	}
	return min(s.Other.LineOf(first-1).Box.Bottom, s.Other.LineOf(first).Box.Top)
}

func hasColumns(s *align.Side, section int) bool {
	return section < len(s.Doc.Sections) && s.Doc.Sections[section].Columns > 1
}

// hasColumnsBy reports whether a line or one next to it is set in columns. What has no words is only known to lie between two lines.
func hasColumnsBy(s *align.Side, line int) bool {
	near := s.Lines[min(max(0, line-1), len(s.Lines)):min(line+2, len(s.Lines))]
	return slices.ContainsFunc(near, func(l tokenize.Line) bool { return hasColumns(s, l.Section) })
}

// isAcrossFrom reports whether something on a page lies well to the left or right of its frame.
func isAcrossFrom(frame *document.Frame, shown document.Box) bool {
	return shown.Left > frame.Margin+frame.Box.Right+nudgeAcross || shown.Right < frame.Margin+frame.Box.Left-nudgeAcross
}

// anchorLine gives the first line of the last paragraph before a box.
func anchorLine(s *align.Side, box *tokenize.Flow) *tokenize.Line {
	l := s.LineOf(box.Anchor - 1)
	for l.Continues && l.Tokens.Lo > 0 {
		l = s.LineOf(l.Tokens.Lo - 1)
	}
	return l
}

// anchorTop gives how far down its page the other side has the paragraph that a box moves with.
func anchorTop(s *align.Side, box *tokenize.Flow) (top float32, known bool) {
	if box.Anchor == 0 {
		return 0, false
	}
	l := anchorLine(s, box)
	if l.SourceStart != box.Lines[0].Frame.From || l.Continues || !s.Matched(l.Tokens.Lo) {
		return 0, false
	}
	return s.Other.LineOf(s.Across(l.Tokens.Lo)).Box.Top, true
}

// checkSideNotes finds, between two sets of pages, words that are drawn out of turn beside other lines than they were, while the text stayed where it was.
func (j *judge) checkSideNotes() {
	s := j.Base
	for i := 1; i < len(s.Lines) && j.bothOnPages(); i++ {
		l, before := &s.Lines[i], &s.Lines[i-1]
		at := l.Tokens.Lo
		if !l.Tokens.Empty() && j.isJudgedAt(s, at) && (wasDraggedAlone(s, l) || wasDraggedAlone(s.Other, partnerLine(s, l))) {
			j.foundLineMoved(s, at)
			continue
		}
		if l.Page != before.Page || l.Box.Bottom > before.Box.Top || l.InTable() || l.Tokens.Empty() || before.Tokens.Empty() || !j.isJudgedAt(s, at) || !s.Matched(before.Tokens.Lo) {
			continue
		}
		theirs, theirsBefore := s.Other.LineOf(s.Across(at)), s.Other.LineOf(s.Across(before.Tokens.Lo))
		if theirsBefore.Box == before.Box && theirs.Page == theirsBefore.Page && theirs.Tokens.Lo == s.Across(at) && theirs.Box.Bottom <= before.Box.Top && !l.Box.Meets(theirs.Box) {
			j.foundLineMoved(s, at)
		}
	}
}

// wasDraggedAlone reports whether a line has left the one beside it, while that and the next stand just where they did.
func wasDraggedAlone(s *align.Side, l *tokenize.Line) bool {
	at := l.Tokens.Lo
	if at == 0 || l.Tokens.Hi >= s.Body.Hi || !s.Matched(at) || !isUnmoved(s, at-1) || !isUnmoved(s, l.Tokens.Hi) {
		return false
	}
	beside := s.LineOf(at - 1)
	return beside.Page == l.Page && between(beside.Box, l.Box) == direction{across: -1} && between(beside.Box, partnerLine(s, l).Box).down != 0
}

// checkColumnBreaks finds words that a column break put at the head of a column, and that the other side has under those before them.
func (j *judge) checkColumnBreaks() {
	for _, s := range j.Sides() {
		for i := range s.Lines {
			l := &s.Lines[i]
			at := l.Tokens.Lo
			if !l.OpensColumn && !j.opensColumnInPlace(s, l) || l.Tokens.Empty() || at == 0 || l.Page == 0 && !hasColumns(s, l.Section) || !j.isJudgedAt(s, at) || s.Across(at-1) != s.Across(at)-1 {
				continue
			}
			before, theirs := s.Other.LineOf(s.Across(at)-1), s.Other.LineOf(s.Across(at))
			staysBelow := theirs.Page > 0 && theirs.Page == before.Page && between(before.Box, theirs.Box) == direction{down: -1}
			// Between Word files, a break that only comes or goes may just even out the columns.
			movedOn := s.IsBase() && l.Page == 0 && !theirs.OpensColumn && slices.ContainsFunc(s.Other.Lines, func(other tokenize.Line) bool {
				return other.OpensColumn && other.Section == theirs.Section && j.isJudgedAt(s.Other, other.Tokens.Lo) && !s.LineOf(s.Other.Across(other.Tokens.Lo)).OpensColumn
			})
			if staysBelow || movedOn {
				j.foundLineMoved(s, at)
			}
		}
	}
}

// opensColumnInPlace reports, between two sets of pages, whether a short entry heads a column although the line before it stands just where it did.
func (j *judge) opensColumnInPlace(s *align.Side, l *tokenize.Line) bool {
	at := l.Tokens.Lo
	if !j.bothOnPages() || at == 0 || l.Tokens.Empty() || !l.InBody() {
		return false
	}
	before := s.LineOf(at - 1)
	return l.Page == before.Page && between(before.Box, l.Box) == direction{across: -1, down: 1} && isUnmoved(s, at-1) && isEntry(s, at)
}

// direction is -1 or 1 where one thing lies wholly to the left or right of another, or above or below it, and 0 where that is not known.
type direction struct{ across, down int }

func bearing(s *align.Side, p, q *align.Passage) direction {
	a, b := p.Flows[s.Index], q.Flows[s.Index]
	first, second := a.Lines[0], b.Lines[0]
	if first.Page > 0 && first.Page == second.Page {
		return between(boxOf(a), boxOf(b))
	}
	own, other := first.Frame, second.Frame
	if own == nil || other == nil || first.Section != second.Section || hasColumns(s, first.Section) {
		return direction{}
	}
	d := between(own.Box, other.Box)
	if own.From != other.From {
		// Offsets from two paragraphs cannot be compared, but of two boxes in one column, that which hangs as low under a later paragraph is the lower.
		const line = 12
		later := cmp.Compare(own.From, other.From)
		if d.down = 0; min(own.From, other.From) > 0 && d.across == 0 && float32(later)*(own.Box.Top-other.Box.Top) > -line {
			d.down = later
		}
	}
	return d
}

// layering is 1 if one text box is declared to lie over another, -1 if under it, and 0 if they do not overlap.
func layering(s *align.Side, p, q *align.Passage) int {
	own, other := p.Flows[s.Index].Lines[0].Frame, q.Flows[s.Index].Lines[0].Frame
	if own == nil || other == nil || own.From != other.From || between(own.Box, other.Box) != (direction{}) {
		return 0
	}
	return cmp.Compare(own.Layer, other.Layer)
}

// checkTablePlaces finds a table that floats at another height or has been dragged across the page.
func (j *judge) checkTablePlaces() {
	const farAcross = 4 * nudgeAcross
	s := j.declared()
	for i := 0; i < len(s.Lines) && len(s.Columns) > 0; i++ {
		l := &s.Lines[i]
		if !l.InTable() || i > 0 && s.Lines[i-1].Cell.Table == l.Cell.Table || l.Tokens.Empty() || !j.isJudgedAt(s, l.Tokens.Lo) {
			continue
		}
		own, theirs := l.Cell, partnerLine(s, l).Cell
		dragged := abs(own.Across-theirs.Across) > farAcross || own.Floats && theirs.Floats && abs(own.Down-theirs.Down) > nudgeDown
		if j.sameFormat() && theirs.Table != 0 && dragged || floatsElsewhere(s, l) {
			j.foundLineMoved(s, l.Tokens.Lo)
		}
	}
}

// floatsElsewhere reports whether a page has the first line of a floating table higher or lower than the text round it allows.
// The paragraph that it hangs from starts between the words before the table and those after.
func floatsElsewhere(s *align.Side, first *tokenize.Line) bool {
	const roomAbove = 2 * usualSize // a cell's padding, and the space before its paragraph
	after := first.Tokens.Lo
	for after < s.Body.Hi && s.LineOf(after).Cell.Floats {
		after = max(after+1, s.LineOf(after).Tokens.Hi)
	}
	before, shown := first.Tokens.Lo-1, partnerLine(s, first)
	if !first.Cell.FromText || shown.Page == 0 || before < 0 || after >= s.Body.Hi || !s.Matched(before) || !s.Matched(after) || s.LineOf(before).Cell.Floats || hasColumns(s, first.Section) {
		return false
	}
	above, below := s.Other.LineOf(s.Across(before)), s.Other.LineOf(s.Across(after))
	if above.Box.Top > shown.Box.Top && above.Tokens.Lo > 0 { // the table's own margin may push the last line before it down
		above = s.Other.LineOf(above.Tokens.Lo - 1)
	}
	tooHigh := shown.Box.Top < above.Box.Top+first.Cell.Down
	tooLow := first.Cell.Row == 0 && first.Rung == 1 && shown.Box.Top > below.Box.Top+first.Cell.Down+roomAbove
	return above.Page == shown.Page && below.Page == shown.Page && (tooHigh || tooLow)
}

func between(a, b document.Box) direction {
	side := func(from, to, otherFrom, otherTo float32) int {
		if to <= otherFrom+boxSlack || otherTo <= from+boxSlack {
			return cmp.Compare(from, otherFrom)
		}
		return 0
	}
	return direction{side(a.Left, a.Right, b.Left, b.Right), side(a.Top, a.Bottom, b.Top, b.Bottom)}
}

func boxOf(f *tokenize.Flow) document.Box {
	box := f.Lines[0].Box
	for _, l := range f.Lines {
		box = box.Union(l.Box)
	}
	return box
}
