package fill

import (
	"math"
	"slices"
	"strings"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// On a page, a value is often printed over its blank, and read in any order. So it is seated by its box.

// Distances on a page, in points.
const (
	// floating is how far above its blank the middle of a value may be, and slack how far it may miss it otherwise.
	floating, slack = 10, 4
	// farthestValue is how far to the right of its caption a value may start, and farthestCaption how far above or below it.
	farthestValue, farthestCaption = 300, 30
)

// page is the agreed words and the blanks on one of the candidate's pages.
type page struct {
	words  []word
	blanks []*shownBlank
	// tints are the drawings that are as low as a line, and cells the ruled ones that hold any words.
	tints, cells []document.Box
}

type word struct {
	at  int
	box document.Box
	// cell is the bounds of the one that holds it, if any.
	cell document.Box
}

// shownBlank is one of the base's blanks, where a page shows it.
type shownBlank struct {
	box document.Box
	seat
}

func middleOf(b document.Box) float32 { return (b.Top + b.Bottom) / 2 }
func abs(v float32) float32           { return float32(math.Abs(float64(v))) }

// overlap is how far two boxes lie over or under each other.
func overlap(a, b document.Box) float32 { return min(a.Right, b.Right) - max(a.Left, b.Left) }

func (f *finder) page(number int) *page {
	if f.pages[number] != nil {
		return f.pages[number]
	}
	s, p := f.Candidate, &page{}
	f.pages[number] = p
	var lines []*tokenize.Line
	for i := range s.Lines {
		if l := &s.Lines[i]; l.Page == number && mayHoldFills(l) {
			lines = append(lines, l)
			for at := l.Tokens.Lo; at < l.Tokens.Hi; at++ {
				if f.isAgreed(at) {
					p.words = append(p.words, word{at, tokenBox(s, at), l.Cell.Bounds})
				}
			}
		}
	}
	p.tints = tintsOn(s.Doc, number)
	for _, l := range lines {
		if l.Cell.Bounds.Height() > 0 {
			p.cells = append(p.cells, l.Cell.Bounds)
		}
		for _, offset := range l.Blanks {
			if offset < len(l.Text) {
				f.showBlank(p, boxOf(l, offset, offset+1), s.TokenAt(l, offset), nil)
			}
		}
	}
	for _, b := range s.Doc.Blanks {
		if b.Page == number {
			f.showBlank(p, b.Box, s.TokenAtPlace(b.Place), nil)
		}
	}
	// A form field that has been filled is no blank any more, but lies where the base has it.
	for _, r := range f.drawn {
		if r.drawn.Page == number && f.isLaidOutAlike(p, r.drawn) {
			f.showBlank(p, r.drawn.Box, 0, r)
		}
	}
	return p
}

func tintsOn(doc *document.Document, page int) (tints []document.Box) {
	const tallestField = 24
	for _, g := range doc.Graphics {
		if g.Page == page && g.Kind == document.Drawing && !g.Border && g.Box.Height() < tallestField {
			tints = append(tints, g.Box)
		}
	}
	return tints
}

// isLaidOutAlike reports whether the agreed word that is nearest to one of the base's blanks has the same place on both sides.
func (f *finder) isLaidOutAlike(p *page, b *document.Blank) bool {
	near, found := nearest(p.words, func(w word) (float32, bool) {
		return abs(middleOf(w.box)-middleOf(b.Box)) + max(0, -overlap(w.box, b.Box))/10, true
	})
	if !found {
		return false
	}
	partner := f.partner(near.at)
	theirs := tokenBox(f.Base, partner)
	return f.Base.LineOf(partner).Page == b.Page && abs(theirs.Left-near.box.Left) < slack && abs(theirs.Top-near.box.Top) < slack
}

// showBlank notes a blank that stands before a token, if the base has it too.
func (f *finder) showBlank(p *page, box document.Box, at int, known *room) {
	before, after := f.agreedAround(tokenize.At(at))
	// A tinted field hides the strokes under it.
	for _, g := range p.tints {
		if g.Grown(slack).Meets(box) && abs(middleOf(g)-middleOf(box)) < slack {
			box.Left, box.Right = min(box.Left, g.Left), max(box.Right, g.Right)
		}
	}
	isBlank := func(r *room) bool { return r.kind == blankRoom }
	b, near := &shownBlank{box: box}, slices.Concat(f.roomsAfter(before), f.roomsBefore(after))
	if r := first(near, func(r *room) bool { return isBlank(r) && !r.shown }); r != nil && known == nil {
		r.shown = true
	}
	if left, found := p.leftOf(box, 0); found && box.Left-left.box.Right < farthestValue/2 {
		b.seat = f.seatAfter(left, box)
	}
	if below, found := p.under(box); b.room == nil && found {
		if r := f.captions[f.partner(below.at)]; r != nil && !r.forInk {
			b.room = r
		}
	}
	if b.room != nil {
		b.caption, b.overCaption = b.room.caption, b.room.kind == captionRoom
	}
	switch {
	case known != nil:
		b.room = known
	case b.room == nil:
		b.room = first(near, isBlank)
	}
	// The pieces of a blank that a value has parted are one.
	if n := len(p.blanks); n > 0 && p.blanks[n-1].room == b.room && b.room != nil && b.room.follows && abs(p.blanks[n-1].box.Bottom-box.Bottom) < slack {
		p.blanks[n-1].box = p.blanks[n-1].box.Union(box)
	} else if b.part = b; b.room != nil {
		p.blanks = append(p.blanks, b)
	}
}

// nearest gives the item with the least distance among those that count.
func nearest[T any](items []T, distance func(T) (float32, bool)) (best T, found bool) {
	var least float32
	for _, item := range items {
		if d, counts := distance(item); counts && (!found || d < least) {
			best, least, found = item, d, true
		}
	}
	return best, found
}

// leftOf gives the agreed word that a box stands after. It may be higher or lower by reach, or anywhere in a row that holds the box.
func (p *page) leftOf(box document.Box, reach float32) (word, bool) {
	return nearest(p.words, func(w word) (float32, bool) {
		level := middleOf(w.box) >= box.Top-reach && middleOf(w.box) <= box.Bottom+reach ||
			w.cell.Top < middleOf(box) && middleOf(box) < w.cell.Bottom && box.Left > w.cell.Right-slack
		return (box.Left-w.box.Right)/10 + abs(middleOf(w.box)-middleOf(box)), level && w.box.Left < box.Left && w.box.Right <= box.Left+floating
	})
}

// under gives the agreed word just below a box, and over the one just above it.
func (p *page) under(box document.Box) (word, bool) {
	return nearest(p.words, func(w word) (float32, bool) {
		gap := w.box.Top - box.Bottom
		return abs(gap) + abs(w.box.Left-box.Left)/10, middleOf(w.box) > middleOf(box)+slack && gap < farthestCaption && overlap(w.box, box) > -farthestCaption
	})
}

func (p *page) over(box document.Box) (word, bool) {
	return nearest(p.words, func(w word) (float32, bool) {
		gap := box.Top - w.box.Bottom
		return abs(gap) + abs(w.box.Left-box.Left)/10, middleOf(w.box) < box.Top && gap < farthestCaption && overlap(w.box, box) > 0
	})
}

func (f *finder) seatOnPage(a, previous *addition) seat {
	p := f.page(a.page)
	if a.graphic != nil && f.coversWording(p, a.box) {
		return seat{}
	}
	joinsBefore, joinsAfter := f.joins(a)
	if b, found := nearest(p.blanks, func(b *shownBlank) (float32, bool) { return b.distanceTo(a, joinsBefore || joinsAfter) }); found {
		return f.seatOnBlank(p, b, a.box)
	}
	before, after := f.agreedAround(a.tokens)
	if a.graphic == nil && f.replacesWords(before, after) {
		return seat{}
	}
	s := f.seatBetweenWords(p, a, joinsBefore, joinsAfter)
	if s.room == nil && !joinsBefore && !joinsAfter {
		s = f.seatApart(p, a, previous)
	}
	// A placeholder is always taken before a caption's room, or it would be left over.
	if line := f.seatLine(a, before); line.room != nil && (s.room == nil || line.room.kind == placeholderRoom && (s.room.kind != placeholderRoom || s.room.taken && s.room.isAlone())) {
		s = line
	}
	// What misses a blank that is there to be seen does not stand on it.
	if s.room == nil || (!joinsBefore || !a.leadsToBlank()) && slices.ContainsFunc(p.blanks, func(b *shownBlank) bool { return b.room == s.room && (b.room.kind != captionRoom || a.graphic == nil) }) {
		return seat{}
	}
	return s
}

// seatOnBlank gives the part of a blank that a box stands on. One long rule may have several captions under it.
func (f *finder) seatOnBlank(p *page, b *shownBlank, box document.Box) seat {
	if b.room.kind != captionRoom {
		return b.seat
	}
	box.Top, box.Bottom = b.box.Top, b.box.Bottom
	if below, found := p.under(box); found && overlap(below.box, b.box) > 0 {
		if r := f.captions[f.partner(below.at)]; r != nil && !r.forInk && r != b.room {
			return seat{room: r, part: b}
		}
	}
	return b.seat
}

// leadsToBlank reports whether the rest of a blank comes next on the line. A field may hide the strokes between.
func (a *addition) leadsToBlank() bool {
	return slices.ContainsFunc(a.line.Blanks, func(at int) bool { return at >= a.end && strings.TrimSpace(a.line.Text[a.end:at]) == "" })
}

// joins reports whether an addition goes on from the agreed word before it, and into the one after it, as words of a sentence do.
func (f *finder) joins(a *addition) (before, after bool) {
	s := f.Candidate
	runsOn := func(at int) bool {
		left, right := tokenBox(s, at-1), tokenBox(s, at)
		if abs(middleOf(left)-middleOf(right)) < slack {
			return right.Left-left.Right < right.Height() && right.Left > left.Left
		}
		return !s.StartsParagraph(at) && right.Top > left.Top && abs(left.Height()-right.Height()) < 1
	}
	return a.graphic == nil && f.isAgreed(a.tokens.Lo-1) && runsOn(a.tokens.Lo), a.graphic == nil && f.isAgreed(a.tokens.Hi) && runsOn(a.tokens.Hi)
}

// distanceTo says how well an addition stands on a blank. One that is part of a sentence must be level with it.
func (b *shownBlank) distanceTo(a *addition, inSentence bool) (float32, bool) {
	across, middle := overlap(a.box, b.box), middleOf(a.box)
	if a.graphic != nil {
		touches := a.box.Top < b.box.Bottom && a.box.Bottom > b.box.Top-floating
		return abs(middle + a.box.Height()/6 - middleOf(b.box)), touches && across > 0.4*min(a.box.Width(), b.box.Width())
	}
	top := b.box.Top - floating
	if inSentence {
		top = b.box.Top
	} else if b.room.inEmptyRow {
		top -= farthestCaption
	}
	// Typing into a blank pushes its strokes aside.
	adjoins := middle >= b.box.Top && across > -a.box.Height()/2
	isOver := across > 0.5*min(a.box.Width(), b.box.Width()) || across > 0 && a.box.Left >= b.box.Left-slack
	return abs(a.box.Bottom-b.box.Bottom) + max(0, -across), middle >= top && middle <= b.box.Bottom+1 && (isOver || adjoins)
}

// coversWording reports whether a graphic lies over more than captions, as a line that strikes something out does.
func (f *finder) coversWording(p *page, box document.Box) bool {
	return slices.ContainsFunc(p.words, func(w word) bool {
		return box.Contains((w.box.Left+w.box.Right)/2, middleOf(w.box)) && !isInSignatureBlock(f.Candidate.LineOf(w.at).Wording())
	})
}

// crossesOutValue reports whether a graphic in a room that asks for no signature lies over a figure on another line, or over
// another row of its table. It may cross that out, however short it is.
func (f *finder) crossesOutValue(a *addition, s seat) bool {
	if s.room.forInk || asksSignature(s.caption) {
		return false
	}
	return slices.ContainsFunc(f.page(a.page).words, func(w word) bool {
		if !a.box.Contains((w.box.Left+w.box.Right)/2, middleOf(w.box)) {
			return false
		}
		line := f.Base.LineOf(f.partner(w.at))
		if line == s.room.line || asksSignature(line.Wording()) {
			return false
		}
		return strings.ContainsAny(line.Wording(), wording.Digits) || s.room.kind == cellRoom && !line.SharesRow(s.room.line)
	})
}

// crossesOnlyFills reports whether a graphic is a table's border through a value that was set a little low, and through no agreed word.
func (f *finder) crossesOnlyFills(g *document.Graphic, fills []Fill) bool {
	crossesFill := func(fill Fill) bool { return fill.Page == g.Page && fill.Value != "" && fill.Box.Meets(g.Box) }
	crossesWord := func(w word) bool {
		return overlap(w.box, g.Box) > 0 && abs(middleOf(w.box)-middleOf(g.Box)) < 0.4*w.box.Height()
	}
	return g.Border && slices.ContainsFunc(fills, crossesFill) && !slices.ContainsFunc(f.page(g.Page).words, crossesWord)
}

// seatAfter gives the room after an agreed word that a box to its right may be in.
func (f *finder) seatAfter(left word, box document.Box) seat {
	if r := first(f.roomsAfter(left.at), follows); r != nil {
		return seat{room: r}
	}
	if box.Left-left.box.Right < left.box.Height() || box.Left < f.Candidate.LineOf(left.at).Cell.Bounds.Right-slack {
		return seat{}
	}
	line := f.Base.LineOf(f.partner(left.at))
	if r := first(f.roomsAfter(left.at), func(r *room) bool { return r.line.SharesRow(line) }); r != nil {
		return seat{room: r}
	}
	return seat{room: f.cells[line.Cell], part: int(box.Left / farthestCaption)}
}

// seatBetweenWords seats an addition by the agreed words on its line.
func (f *finder) seatBetweenWords(p *page, a *addition, joinsBefore, joinsAfter bool) seat {
	if r := first(f.roomsAfter(a.tokens.Lo-1), follows); r != nil && joinsBefore {
		return seat{room: r}
	}
	if r := first(f.roomsBefore(a.tokens.Hi), precedes); r != nil && joinsAfter {
		return seat{room: r}
	}
	if left, found := p.leftOf(a.box, slack); found && (a.box.Left-left.box.Right < farthestValue || left.cell.Width() > 0 && a.line != nil && a.line.InTable()) {
		return f.seatAfter(left, a.box)
	}
	return seat{}
}

// seatLine lets a line of its own stand for one that held only a placeholder or a typed blank.
func (f *finder) seatLine(a *addition, before int) seat {
	if a.graphic != nil || a.tokens != a.line.Tokens {
		return seat{}
	}
	return seat{room: first(f.roomsAfter(before), func(r *room) bool { return isFreeAlone(r) && r.drawn == nil && !r.shown })}
}

// seatApart seats what is part of no sentence: a value's second line, or what stands over a caption or under a column's head.
func (f *finder) seatApart(p *page, a, previous *addition) seat {
	if previous != nil && previous.seat.room != nil && a.wrapsFrom(previous) {
		if previous.seat.room.kind == lineRoom {
			return seat{}
		}
		return previous.seat
	}
	// A row that has no rules round it may be taller than its caption.
	if left, found := p.leftOf(a.box, floating+slack); found && left.cell.Height() == 0 && a.box.Left-left.box.Right < farthestValue/2 {
		if s := f.seatAfter(left, a.box); s.room != nil && s.room.kind == cellRoom && !s.room.taken {
			return s
		}
	}
	if below, found := p.under(a.box); found {
		if r := f.captions[f.partner(below.at)]; r != nil && (!r.forInk || a.graphic != nil) {
			return seat{room: r}
		}
	}
	if s := f.seatUnderHead(p, a.box); s.room != nil {
		return s
	}
	if above, found := p.over(a.box); found {
		if r := f.captions[f.partner(above.at)]; r != nil && !r.forInk && r.headsColumn() && !r.taken {
			return seat{room: r, part: "under"}
		}
		// A caption's value may stand under it, if none stands beside it.
		isOpen := func(r *room) bool {
			return (r.kind == lineRoom || r.kind == cellRoom && endsInColon(r.line.Wording())) && isSigningCaption(r.caption) && !r.taken
		}
		end := f.endOfCaption(above.at)
		if r := first(f.roomsAfter(end), isOpen); r != nil {
			return seat{room: r}
		}
		if r := f.cells[f.Base.LineOf(f.partner(end)).Cell]; r != nil && isOpen(r) {
			return seat{room: r}
		}
	}
	return seat{}
}

// endOfCaption gives the last of the agreed tokens that stand together with one.
func (f *finder) endOfCaption(at int) int {
	for f.Candidate.LineOf(at).Tokens.Holds(at+1) && f.isAgreed(at+1) && !isApart(f.Candidate, at+1) {
		at++
	}
	return at
}

// seatUnderHead seats a box in any row of a ruled column that has no agreed words but its head, as one for signatures has.
func (f *finder) seatUnderHead(p *page, box document.Box) seat {
	x, y := (box.Left+box.Right)/2, middleOf(box)
	row := slices.IndexFunc(p.cells, func(c document.Box) bool { return c.Top < y && y < c.Bottom })
	if row < 0 {
		return seat{}
	}
	cell := p.cells[row]
	head, found := nearest(p.words, func(w word) (float32, bool) {
		return -w.box.Top, middleOf(w.box) < cell.Bottom && (w.cell.Height() == 0 || w.cell.Left < x && x < w.cell.Right)
	})
	isInItsTable := slices.ContainsFunc(p.words, func(w word) bool {
		return w.cell.Bottom == head.cell.Bottom && abs(w.cell.Left-cell.Left)+abs(w.cell.Right-cell.Right) < slack
	})
	if !found || !isInItsTable || head.cell.Bottom >= y {
		return seat{}
	}
	if r := f.captions[f.partner(head.at)]; r != nil && !r.forInk && r.headsColumn() {
		return seat{room: r, part: cell.Top}
	}
	return seat{}
}

// wrapsFrom reports whether words are the next line of others: just under them, in the same type and the same cell.
func (a *addition) wrapsFrom(previous *addition) bool {
	if a.graphic != nil || previous.graphic != nil || a.page != previous.page || a.line.Cell.Bounds != previous.line.Cell.Bounds {
		return false
	}
	return overlap(previous.box, a.box) > 0 && abs(a.box.Top-previous.box.Bottom) < slack && abs(a.box.Height()-previous.box.Height()) < 1
}
