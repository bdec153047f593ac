package judge

import (
	"math"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/picture"
)

// spot is where a graphic stands, told in the base's tokens so that the sides can be compared.
type spot struct {
	*document.Graphic
	side *align.Side
	// exact lies between the matched words on either side of it, and near takes in its paragraph or row.
	exact, near tokenize.Span
	// among says which words it stands with, on first need.
	among *wordless
	// firstPage and lastPage are those of the other side that show the words around it.
	firstPage, lastPage int
	// above and below are the other side's lines between which its paragraph starts, if there are any.
	above, below *tokenize.Line
	// unmoved: the words on either side of it stand at the same spot of both sides' pages.
	unmoved bool
	// floats is also set in a text box or note, whose own place on a page is not known.
	floats bool
}

func (j *judge) spotOf(s *align.Side, g *document.Graphic) spot {
	at := s.Body.Hi
	if g.Place.Line < len(s.Lines) {
		if l := &s.Lines[g.Place.Line]; l.InBody() {
			at = s.TokenAtPlace(g.Place)
		} else if g.Page > 0 || !l.Flow.Kind.IsMargin() {
			at = l.Anchor
		}
	}
	sp := spot{Graphic: g, side: s, floats: g.Floats && g.Page == 0 || g.Flow.Kind != document.Body}
	own, theirs := betweenMatched(s, tokenize.At(at))
	around := stretchAround(s, at)
	if g.Place.Offset > 0 && at > 0 {
		// On a page, a tall picture at the end of a paragraph starts above the last line.
		around = around.Join(stretchAround(s, at-1))
	}
	ownNear, theirsNear := betweenMatched(s, around)
	if sp.exact, sp.near = own, ownNear; !s.IsBase() {
		sp.exact, sp.near = theirs, theirsNear
	}
	sp.firstPage, sp.lastPage = 1, len(s.Other.Doc.Pages)
	if theirsNear.Lo > 0 {
		sp.above = s.Other.LineOf(theirsNear.Lo - 1)
		sp.firstPage = sp.above.Page
	}
	if at > 0 && s.LineOf(at-1).Cell.Floats {
		sp.above = nil // the paragraph after a floating table may start beside or above it
	}
	if theirsNear.Hi < s.Other.Body.Hi {
		sp.below = s.Other.LineOf(theirsNear.Hi)
		sp.lastPage = sp.below.Page
	}
	switch {
	case g.Cell.Table != 0 && g.Band != nil:
		sp.above, sp.below = linesRoundRow(s, g)
	case g.Place.Offset > 0 && at > 0 && s.Matched(at-1):
		sp.below = s.Other.LineOf(s.Across(at - 1))
	}
	sp.unmoved = j.bothOnPages() && at > 0 && isUnmoved(s, at-1) && (at == s.Body.Hi || isUnmoved(s, at))
	return sp
}

func isUnmoved(s *align.Side, at int) bool {
	return s.Matched(at) && s.LineOf(at).Box == s.Other.LineOf(s.Across(at)).Box && s.LineOf(at).Page == s.Other.LineOf(s.Across(at)).Page
}

// linesRoundRow gives the other side's lines for the words before and after the table row that holds a graphic.
func linesRoundRow(s *align.Side, g *document.Graphic) (above, below *tokenize.Line) {
	nearest := func(from, step int) *tokenize.Line {
		for i := from; i >= 0 && i < len(s.Lines) && (i-from)*step < longestStretch; i += step {
			l := &s.Lines[i]
			if inRow := l.Cell.Table == g.Cell.Table && l.Cell.Row <= g.Cell.Row && g.Cell.Row <= l.Cell.Row+l.Cell.RowsBelow || l.Cell.Outer != nil || l.Cell.Floats && l.Cell.Table != g.Cell.Table; !inRow && l.InBody() && !l.Tokens.Empty() && s.Matched(l.Tokens.Lo) {
				return partnerLine(s, l)
			}
		}
		return nil
	}
	if g.Cell.Outer != nil || g.Cell.RowsBelow > 0 {
		return nil, nil
	}
	return nearest(g.Place.Line-1, -1), nearest(g.Place.Line, 1)
}

// betweenMatched widens a span of the body until a matched token is on either side, and gives the other side's span between their partners.
func betweenMatched(s *align.Side, sp tokenize.Span) (own, theirs tokenize.Span) {
	inBody := func(at int) bool { return s.Matched(at) && s.Other.Body.Holds(s.Across(at)) }
	own, theirs = sp, s.Other.Body
	for own.Lo > 0 && sp.Lo-own.Lo < longestStretch && !inBody(own.Lo-1) {
		own.Lo--
	}
	for own.Hi < s.Body.Hi && own.Hi-sp.Hi < longestStretch && !inBody(own.Hi) {
		own.Hi++
	}
	if own.Lo > 0 && inBody(own.Lo-1) {
		theirs.Lo = s.Across(own.Lo-1) + 1
	}
	if own.Hi < s.Body.Hi && inBody(own.Hi) {
		theirs.Hi = s.Across(own.Hi)
	}
	// Where a clause has moved, the words on either side have parted.
	return own, tokenize.Between(min(theirs.Lo, theirs.Hi), max(theirs.Lo, theirs.Hi))
}

// stretchAround gives the lines or table rows that meet at a place. A page's reader may put a graphic anywhere among them.
func stretchAround(s *align.Side, at int) tokenize.Span {
	goesOn := func(at int) bool { return !s.StartsLine(at) || s.StartsLaterCell(at) }
	sp := tokenize.At(at)
	if at > 0 && (goesOn(at) || s.LineOf(at-1).InTable()) {
		for sp.Lo--; sp.Lo > 0 && at-sp.Lo < longestStretch && goesOn(sp.Lo); {
			sp.Lo--
		}
	}
	if at < s.Body.Hi && (goesOn(at) || s.LineOf(at).InTable()) {
		for sp.Hi++; sp.Hi < s.Body.Hi && sp.Hi-at < longestStretch && goesOn(sp.Hi); {
			sp.Hi++
		}
	}
	return sp
}

func meet(a, b tokenize.Span) bool { return a.Lo <= b.Hi && b.Lo <= a.Hi }

func standing(a, b *spot, columns map[tableOf][]column) picture.Standing {
	if a.Page > 0 && b.Page == 0 {
		a, b = b, a
	}
	var together bool
	switch {
	case a.side.Doc.Traits == b.side.Doc.Traits && a.Link != b.Link:
	case a.Flow.Kind.IsMargin() || b.Flow.Kind.IsMargin():
		if a.mayBeInMargin(b) && b.mayBeInMargin(a) && (b.Page > 0 || a.Flow.Kind == b.Flow.Kind && coverSame(a, b)) && a.sharesMarginColumn(b, columns) && a.keepsCompany(b) {
			return picture.Repeated
		}
		// A page's reader may take what stands at the head of a page for a header.
		together = a.Page == 0 && b.Page > 0 && !a.Flow.Kind.IsMargin() && a.isOnPageOf(b) || a.Page > 0 && meet(a.near, b.near) && a.sharesMarginColumn(b, columns)
	case b.Page == 0:
		together = meet(a.exact, b.exact) && coverSame(a, b) && (a.Cell.Table == 0 || b.Cell.Table == 0 || a.Cell.Columns == b.Cell.Columns) && isTabbedAlike(a, b)
	case a.Page > 0 && max(a.Size.Width, a.Size.Height) <= smallGraphic:
		together = meet(a.exact, b.exact) && (!a.unmoved || !b.unmoved || a.Box.Grown(nudgeAcross).Meets(b.Box))
	case a.Page > 0:
		together = meet(a.near, b.near) && math.Abs(float64(a.across()-b.across())) < marginShare && (!a.unmoved || !b.unmoved || a.Box.Meets(b.Box))
	case a.floats:
		together = a.isOnPageOf(b) && (a.Frame == nil || !isAcrossFrom(a.Frame, b.Box)) && a.isLevelWith(b) && (a.Flow.Kind != document.Body || a.isInColumnOf(b, columns))
	default:
		together = meet(a.near, b.near) && a.isInColumnOf(b, columns) && a.isInRowOf(b) && isTabbedAlike(a, b)
	}
	if together && !hasCrossedPage(a, b) && a.keepsCompany(b) {
		return picture.Together
	}
	return picture.Apart
}

// sharesMarginColumn reports whether two graphics in headers or footers stand in the same part of them.
func (sp *spot) sharesMarginColumn(other *spot, columns map[tableOf][]column) bool {
	switch {
	case sp.Page > 0:
		staysPut := !sp.unmoved || !other.unmoved || abs(sp.Box.Left-other.Box.Left) < nudgeAcross
		return staysPut && abs(sp.across()-other.across()) < marginShare
	case other.Page > 0:
		return sp.Floats || sp.isInColumnOf(other, columns)
	}
	return sp.Cell.Table == 0 || other.Cell.Table == 0 || sp.Cell.Columns == other.Cell.Columns
}

// keepsCompany reports whether two graphics stand with the same words and under the same head. One that floats has no such words.
func (sp *spot) keepsCompany(other *spot) bool {
	return sp.Page == 0 && sp.Floats || other.Page == 0 && other.Floats || sp.company().standsAlike(other.company())
}

func (sp *spot) company() *wordless {
	switch {
	case sp.among != nil:
	case sp.Page > 0:
		sp.among = new(onPage(sp.side, sp.Place.Line, sp.Page, sp.Box))
	case sp.Setting != nil:
		end := len(sp.Setting.Line.Text)
		sp.among = &wordless{side: sp.side, index: sp.Place.Line, line: &sp.Setting.Line, from: end, to: end}
	case sp.Apart:
		sp.among = &wordless{side: sp.side, index: sp.Place.Line}
	default:
		sp.among = new(atPlace(sp.side, sp.Place, sp.Flow, sp.Cell))
	}
	return sp.among
}

// mayBeInMargin reports whether a graphic is in a header or footer, or lies on its page where the other's could.
func (sp *spot) mayBeInMargin(other *spot) bool {
	if sp.Flow.Kind.IsMargin() || sp.Page == 0 || sp.Page > len(sp.side.Doc.Pages) {
		return sp.Flow.Kind.IsMargin()
	}
	height := sp.side.Doc.Pages[sp.Page-1].Height
	return other.Floats && other.Page == 0 || sp.Box.Top < height*marginShare || sp.Box.Bottom > height*(1-marginShare)
}

func (sp *spot) isOnPageOf(other *spot) bool {
	return other.Page >= sp.firstPage && other.Page <= sp.lastPage
}

// isLevelWith reports whether a page shows a graphic as far down as this one is declared to float.
func (sp *spot) isLevelWith(other *spot) bool {
	if sp.Band == nil || sp.Flow.Kind != document.Body || other.Page > len(other.side.Doc.Pages) {
		return true
	}
	from, to := float32(0), float32(0)
	if height := other.side.Doc.Pages[other.Page-1].Height; sp.Band.FromText {
		// Text in columns does not run down the page.
		if to = height; hasColumnsBy(sp.side, sp.Place.Line) {
			return true
		}
		if sp.above != nil && sp.above.Page == other.Page {
			from = sp.above.Box.Top
		}
		if sp.below != nil && sp.below.Page == other.Page && sp.below.Box.Top >= from {
			if to = sp.below.Box.Top; sp.Cell.Table != 0 {
				to -= usualSize // its paragraph has a line of that row
			}
		}
		// Word keeps it on the page.
		from = min(from, height*(1-marginShare/2)-sp.Band.Bottom)
	}
	middle := (other.Box.Top + other.Box.Bottom) / 2
	return middle >= from+sp.Band.Top-nudge && middle <= to+sp.Band.Bottom+nudge
}

// isInRowOf reports whether a page shows a graphic between the rows above and below its cell. A tick may be all that a cell has.
func (sp *spot) isInRowOf(other *spot) bool {
	if sp.Cell.Table == 0 || sp.Cell.Floats || hasColumnsBy(sp.side, sp.Place.Line) {
		return true
	}
	above, below := linesRoundRow(sp.side, sp.Graphic)
	middle := (other.Box.Top + other.Box.Bottom) / 2
	tooHigh := above != nil && (above.Page > other.Page || above.Page == other.Page && middle < above.Box.Bottom)
	tooLow := below != nil && (below.Page < other.Page || below.Page == other.Page && middle > below.Box.Top)
	return !tooHigh && !tooLow
}

// across is how far the middle of a graphic lies across its page, from 0 to 1.
func (sp *spot) across() float32 {
	return (sp.Box.Left + sp.Box.Right) / 2 / max(sp.side.Doc.Pages[sp.Page-1].Width, 1)
}

// hasCrossedPage reports whether a graphic with a line of its own stands in another part of it, as a signature under the other party does.
func hasCrossedPage(a, b *spot) bool {
	return a.Setting != nil && !slices.ContainsFunc(typeMetrics, func(m metric) bool {
		own, known := a.setAcross(m)
		theirs, theirsKnown := b.setAcross(m)
		return !known || !theirsKnown || abs(own-theirs) < marginShare
	})
}

// setAcross is across for a graphic that may have no page.
func (sp *spot) setAcross(m metric) (share float32, known bool) {
	if sp.Page > 0 {
		return sp.across(), true
	}
	if sp.Setting == nil || sp.mayBeSetElsewhere() {
		return 0, false
	}
	l, room := &sp.Setting.Line, sp.Setting.Room
	left := room.Left + m.reach(sp.side, l, len(l.Text))
	spare := room.Right - l.FarIndent - left - sp.Size.Width
	return (left + l.Align*spare + sp.Size.Width/2) / (room.Left + room.Right), spare >= 0
}

// mayBeSetElsewhere reports whether more than its Setting places a graphic: columns, a tab that it ends at, or something that floats beside it.
func (sp *spot) mayBeSetElsewhere() bool {
	s, line := sp.side, sp.Place.Line
	return hasColumns(s, sp.Setting.Line.Section) || slices.ContainsFunc(sp.Setting.Line.TabStops, func(stop document.TabStop) bool { return stop.Align > 0 }) ||
		slices.ContainsFunc(s.Doc.Graphics, func(g document.Graphic) bool {
			const reach = 3 // lines
			return g.Floats && g.Box == document.Box{} && g.Place.Line <= line && g.Place.Line >= line-reach
		})
}

// coverSame reports whether two graphics of Word files lie over or under the same stretch of text, or neither does.
func coverSame(a, b *spot) bool {
	holds := func(outer, inner document.Box) bool { return outer.Grown(nudge).Union(inner) == outer.Grown(nudge) }
	return holds(a.Box, b.Box) && holds(b.Box, a.Box)
}

type tableOf struct {
	side  *align.Side
	table int
}

// column ties the grid columns of a declared cell to where the other side's page shows its first words.
type column struct{ declared, shown document.Extent }

// isInColumnOf reports whether a page shows a graphic to the right of the columns before its cell, and to the left of those after.
func (sp *spot) isInColumnOf(other *spot, known map[tableOf][]column) bool {
	if sp.Cell.Table == 0 {
		return true
	}
	if _, done := known[tableOf{sp.side, 0}]; !done {
		indexColumns(sp.side, known)
	}
	box := asDeclared(sp.Cell, other.Box)
	middle, own := (box.Left+box.Right)/2, sp.Cell.Columns
	for _, c := range known[tableOf{sp.side, sp.Cell.Table}] {
		if c.declared.Right <= own.Left && middle < c.shown.Right || c.declared.Left >= own.Right && middle > c.shown.Left {
			return false
		}
	}
	return true
}

func indexColumns(s *align.Side, known map[tableOf][]column) {
	const mostColumns = 64
	known[tableOf{s, 0}] = nil
	for i := range s.Lines {
		l := &s.Lines[i]
		key := tableOf{s, l.Cell.Table}
		seen := known[key]
		isNew := len(seen) == 0 || len(seen) < mostColumns && seen[len(seen)-1].declared.Right <= l.Cell.Columns.Left
		if !l.InTable() || !isNew || l.Tokens.Empty() || !s.Matched(l.Tokens.Lo) {
			continue
		}
		for _, source := range s.Other.Sources(tokenize.Only(s.Across(l.Tokens.Lo))) {
			if words := s.Other.Doc.Lines[source.Line].Origins(source.Start, source.End); len(words) > 0 {
				known[key] = append(seen, column{l.Cell.Columns, asDeclared(l.Cell, words[0].Box).Extent()})
			}
		}
	}
}
