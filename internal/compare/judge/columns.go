package judge

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// These are in points.
const defaultTab, usualSize, usualLine, widestLine = 36, 11, 450, 560

// metric is one guess at how a line without a page is set.
type metric struct {
	// letter and space are widths in Word, as parts of the type's size.
	letter, space float32
	// typedTab is the distance between a text file's tab stops, in characters.
	typedTab float32
}

// typeMetrics are a usual, a narrow and a fixed-width font. A text file's tabs may also just part its columns, however wide.
var typeMetrics = []metric{{0.5, 0.27, 8}, {0.42, 0.22, 4}, {0.6, 0.6, 1000}}

// reach estimates how far from the margin a byte of a declared line starts.
func (m metric) reach(s *align.Side, l *document.Line, offset int) float32 {
	size := cmp.Or(l.Size, usualSize)
	letter, space, tab, x := m.letter*size, m.space*size, cmp.Or(s.Doc.TabSpacing, defaultTab), l.Indent-l.Hanging
	if l.Label != "" || l.Depth > 0 || l.Continues {
		x = l.Indent
	}
	if s.Doc.Traits.Typed {
		const character = 6
		letter, space, tab = character, character, m.typedTab*character
	}
	width := func(text string) (sum float32) {
		for _, r := range text {
			switch {
			case r == ' ':
				sum += space
			case wording.IsUnspaced(r):
				sum += 2 * letter
			default:
				sum += letter
			}
		}
		return sum
	}
	for text := l.Text; ; {
		end := strings.IndexByte(text, '\t')
		if end < 0 || offset <= end {
			return x + width(text[:min(offset, len(text))])
		}
		x, text, offset = x+width(text[:end]), text[end+1:], offset-end-1
		next := document.TabStop{Position: (float32(math.Floor(float64(x/tab))) + 1) * tab}
		if at := slices.IndexFunc(l.TabStops, func(stop document.TabStop) bool { return stop.Position > x }); at >= 0 {
			next = l.TabStops[at]
		}
		if x < l.Indent && (l.Indent < next.Position || len(l.TabStops) == 0) {
			next = document.TabStop{Position: l.Indent}
		}
		value, _, _ := strings.Cut(text, "\t")
		x = max(x, next.Position-next.Align*width(value))
	}
}

// placeOnPage is how far the first line of some words reaches across its page.
func placeOnPage(s *align.Side, words tokenize.Span) (place document.Extent, known bool) {
	sources := s.Sources(words)
	if len(sources) == 0 {
		return place, false
	}
	anchors := s.Doc.Lines[sources[0].Line].Origins(sources[0].Start, sources[0].End)
	if len(anchors) == 0 {
		return place, false
	}
	return anchors[0].Box.Union(anchors[len(anchors)-1].Box).Extent(), true
}

// isTabbedAlike reports whether two pictures in a line stand as far from its start, where tabs lead to one, as to a tick under a head.
func isTabbedAlike(a, b *spot) bool {
	const slack = 2 * defaultTab
	return slices.ContainsFunc(typeMetrics, func(m metric) bool {
		own, tabbed := m.offset(a)
		theirs, theirsTabbed := m.offset(b)
		return own < 0 || theirs < 0 || !tabbed && !theirsTabbed || abs(own-theirs) < slack
	})
}

// offset is how far a small picture stands from the start of the words before it on its line, or -1 if that cannot be told.
func (m metric) offset(sp *spot) (offset float32, tabbed bool) {
	s := sp.side
	if sp.Place.Offset == 0 || sp.Place.Line >= len(s.Lines) || sp.floats || max(sp.Size.Width, sp.Size.Height) > smallGraphic {
		return -1, false
	}
	l := s.Lines[sp.Place.Line].Line
	if l.Page > 0 {
		return sp.Box.Left - l.Box.Left, false
	}
	at := min(sp.Place.Offset, len(l.Text))
	if offset = m.reach(s, l, at) - leftEdge(s, &s.Lines[sp.Place.Line]); l.Align > 0 || offset > usualLine {
		return -1, false
	}
	return offset, strings.HasSuffix(l.Text[:at], "\t")
}

// place is where some words stand across the page or their table.
func (m metric) place(s *align.Side, words tokenize.Span) (place document.Extent, known bool) {
	if s.Doc.Traits.LaidOut {
		return placeOnPage(s, words)
	}
	source := s.Sources(words)[0]
	l := &s.Doc.Lines[source.Line]
	place = document.Extent{Left: m.reach(s, l, source.Start), Right: m.reach(s, l, source.End)}
	if l.Frame != nil && l.Align == 0 {
		return document.Extent{Left: place.Left + l.Frame.Box.Left, Right: place.Right + l.Frame.Box.Left}, true
	}
	if l.Align > 0 {
		// Where the far margin lies is a guess, which only another Word file shares.
		by := l.Align * max(0, usualLine-m.reach(s, l, len(l.Text)))
		return document.Extent{Left: place.Left + by, Right: place.Right + by}, s.Doc.Traits == s.Other.Doc.Traits
	}
	return place, s.Doc.Traits.Typed || place.Right < widestLine
}

// column gives the head that a value stands under, or -1 if that is not plain.
func (m metric) column(s *align.Side, value tokenize.Span, heads []tokenize.Span) int {
	own, known := m.place(s, value)
	if !known && !areInGrid(s, heads) {
		return -1
	}
	return m.columnAt(s, own, s.LineOf(value.Lo).Line, heads)
}

func areInGrid(s *align.Side, heads []tokenize.Span) bool {
	return !s.Doc.Traits.LaidOut && s.LineOf(heads[0].Lo).Cell != s.LineOf(heads[1].Lo).Cell
}

// columnAt is column for a place in a line.
func (m metric) columnAt(s *align.Side, own document.Extent, l *document.Line, heads []tokenize.Span) int {
	first, inGrid, known := s.LineOf(heads[0].Lo), areInGrid(s, heads), true
	if inGrid {
		own, known = l.Cell.Columns, l.Cell.Table == first.Cell.Table
	}
	nearest, covered, least, second := -1, 0, float32(math.MaxFloat32), float32(math.MaxFloat32)
	for i, words := range heads {
		head, isKnown := m.place(s, words)
		if inGrid {
			head, isKnown = s.LineOf(words.Lo).Cell.Columns, true
		}
		// The heads must still be side by side, and the value on a line of its own below them.
		beside := inGrid || s.LineOf(words.Lo) == first || s.Doc.Traits.LaidOut && s.LineOf(words.Lo).Box.Top < first.Box.Bottom
		if !known || !isKnown || !beside || s.LineOf(words.Lo).Line == l {
			return -1
		}
		// What runs under two heads, as a caption may, is in the column of neither.
		if own.Left < head.Right && head.Left < own.Right {
			covered++
		}
		// Columns are flush left, flush right or centred.
		off := min(abs(own.Left-head.Left), abs(own.Right-head.Right), abs(own.Left+own.Right-head.Left-head.Right)/2)
		if second = min(second, max(least, off)); off < least {
			nearest, least = i, off
		}
	}
	if 3*least >= second || covered > 1 && !inGrid {
		return -1
	}
	return nearest
}

func abs(x float32) float32 { return max(x, -x) }

// tabbedParts cuts a line at its tabs and wide spaces.
func tabbedParts(s *align.Side, l *tokenize.Line) (parts []tokenize.Span) {
	if l.Tokens.Empty() || l.Flow.Kind >= tokenize.Contents || !l.Tabbed {
		return nil
	}
	return s.Segments(l.Tokens)
}

// mayBeLoneValue reports whether a line without tabs may still stand under a head, as a name does in a signature block.
// Flush left in a text file, it may only have lost its indent.
func mayBeLoneValue(s *align.Side, l *tokenize.Line) bool {
	const longest = 10
	if l.Unit != nil || l.Heading > 0 || l.Tokens.Empty() || l.Flow.Kind >= tokenize.Contents {
		return false
	}
	return s.Doc.Traits.Typed && l.Indent > 0 || s.Doc.Traits.Typed == s.Other.Doc.Traits.Typed && l.Tokens.Len() <= longest && (s.StartsParagraph(l.Tokens.Lo) || s.Doc.Traits.LaidOut && s.Other.Doc.Traits.LaidOut)
}

// checkTabColumns finds a value that stands under another head, in rows that are lined up with tabs or spaces.
func (j *judge) checkTabColumns() {
	reported := map[align.Pair]bool{}
	for _, s := range j.Sides() {
		var heads []tokenize.Span
		const mostUntabbed = 3
		untabbed := 0
		for i := range s.Lines {
			l := &s.Lines[i]
			parts := tabbedParts(s, l)
			if untabbed++; parts != nil {
				untabbed = 0
			} else if mayBeLoneValue(s, l) && (untabbed <= mostUntabbed || l.Indent > 0 && s.Doc.Traits.Typed) {
				parts = []tokenize.Span{l.Tokens}
			}
			if len(parts) == 0 && len(l.Blanks) == 0 || len(heads) > 0 && l.Cell != s.LineOf(heads[0].Lo).Cell {
				heads = nil
			}
			heads = j.holdRow(s, parts, heads, reported)
		}
		j.holdToEarlierHeads(s, reported)
	}
}

// holdToEarlierHeads holds a short row to the fullest one of late, since a note or a subheading does not end a list's columns.
func (j *judge) holdToEarlierHeads(s *align.Side, reported map[align.Pair]bool) {
	const longestInterruption = 12
	var heads []tokenize.Span
	lastRow := 0
	for i := range s.Lines {
		l := &s.Lines[i]
		parts := tabbedParts(s, l)
		// A page's reader takes tabbed rows for a table, if there are several.
		if j.bothOnPages() && l.InTable() && l.Cell.Bounds == (document.Box{}) && (i == 0 || !l.SharesRow(&s.Lines[i-1])) {
			parts = cellStarts(s, l)
		}
		if len(parts) < 2 || l.Page > 0 && l.Continues {
			continue
		}
		if len(parts) >= len(heads) || i-lastRow > longestInterruption || !shareMargin(s.LineOf(heads[0].Lo), l) {
			heads = parts
		} else {
			j.holdRow(s, parts, heads, reported)
		}
		lastRow = i
	}
}

// cellStarts gives the first line of each cell in a line's row.
func cellStarts(s *align.Side, l *tokenize.Line) []tokenize.Span {
	return slices.CompactFunc(rowOf(s, l), func(a, b tokenize.Span) bool { return s.LineOf(a.Lo).Cell == s.LineOf(b.Lo).Cell })
}

// shareMargin reports whether two lines count their tabs from one place.
func shareMargin(a, b *tokenize.Line) bool {
	return a.Flow == b.Flow && a.Page == b.Page && a.Section == b.Section && (a.Page > 0 || a.Cell == b.Cell)
}

// holdRow holds the shorter of a row and the heads above it to the longer, and gives the heads for the next row.
func (j *judge) holdRow(s *align.Side, parts, heads []tokenize.Span, reported map[align.Pair]bool) []tokenize.Span {
	values, columns := parts, heads
	if len(parts) > max(1, len(heads)) {
		values, columns = heads, parts
	}
	// A full row has a value in each column, whatever its tabs.
	for i := 0; i < len(values) && len(values) < len(columns); i++ {
		j.holdToHeads(s, values[i], columns, reported)
	}
	if len(parts) > 1 && (len(parts) > len(heads) || len(parts) == len(heads) && !allFace(s, heads)) {
		return parts
	}
	return heads
}

func (j *judge) holdToHeads(s *align.Side, value tokenize.Span, heads []tokenize.Span, reported map[align.Pair]bool) {
	isStop := value.Len() == 1 && s.IsOneOf(value.Lo, ".,;") // as after a blank
	if len(heads) == 0 || isStop || !allFace(s, append([]tokenize.Span{value}, heads...)) || !j.isJudgedAt(s, value.Lo) {
		return
	}
	if mayFlowApart(s, value.Lo, heads[0].Lo) || mayFlowApart(s.Other, s.Across(value.Lo), s.Across(heads[0].Lo)) {
		return
	}
	// A page may have wrapped it from the middle of a line.
	if s.Other.SpaceBefore(s.Across(value.Lo)) == " " && s.StartsLine(value.Lo) && !isSetOff(s, value.Lo) {
		return
	}
	if words, note := s.Pair(value, facing(s, value)), j.changeOfColumn(s, value, heads); !reported[words] && note != "" {
		reported[words] = true
		j.found(s.PassageOf(value.Lo), Finding{Pair: words, Kind: api.KindMoved, Note: note})
	}
}

// isSetOff reports whether a line starts to the right of where the one before it ends, and so was not wrapped from that.
func isSetOff(s *align.Side, at int) bool {
	if at == 0 {
		return false
	}
	before, isKnown := typeMetrics[0].place(s, tokenize.Only(at-1))
	own, _ := typeMetrics[0].place(s, tokenize.Only(at))
	return isKnown && own.Left > before.Right+defaultTab && !s.LineOf(at).RightToLeft && !wording.IsRightToLeft(wording.FirstRune(s.Word(at)))
}

// mayFlowApart reports whether a section's columns, and not tabs, may be what sets two tokens apart on the other side's pages.
// They are in one such column if they share a section, and the page's lines run down from one to the other.
func mayFlowApart(s *align.Side, a, b int) bool {
	own, other := s.LineOf(a).Section, s.LineOf(b).Section
	if !s.Other.Doc.Traits.LaidOut || !hasColumns(s, own) && !hasColumns(s, other) {
		return false
	}
	lines := s.Other.Lines
	from, to := s.Other.LineOf(s.Across(a)).Index, s.Other.LineOf(s.Across(b)).Index
	for i := min(from, to); i < max(from, to); i++ {
		if lines[i+1].Page != lines[i].Page || lines[i+1].Box.Bottom <= lines[i].Box.Top {
			return true
		}
	}
	return own != other
}

// changeOfColumn says from which head to which a value went, or is "". Every metric must agree, unless
// the sides are measured alike: then the same line gives the same answer.
func (j *judge) changeOfColumn(s *align.Side, value tokenize.Span, heads []tokenize.Span) (note string) {
	theirHeads := each.Map(heads, func(head tokenize.Span) tokenize.Span { return facing(s, head) })
	for _, m := range typeMetrics {
		own, theirs := m.column(s, value, heads), m.column(s.Other, facing(s, value), theirHeads)
		if own >= 0 && theirs >= 0 && own != theirs {
			names := texts(s, s.Raw(heads[own]), s.Raw(heads[theirs]))
			note = fmt.Sprintf("was under “%s”, now under “%s”", wording.Shorten(names[0], longestName), wording.Shorten(names[1], longestName))
		} else if !j.sameFormat() {
			return ""
		}
	}
	return note
}

// facing gives the partners of some words, if the other side has them all in a row, or else an empty span.
func facing(s *align.Side, words tokenize.Span) tokenize.Span {
	first := s.Across(words.Lo)
	if first < 0 || s.Across(words.Hi-1) != first+words.Len()-1 {
		return tokenize.Span{}
	}
	return tokenize.Between(first, first+words.Len())
}

func allFace(s *align.Side, all []tokenize.Span) bool {
	return !slices.ContainsFunc(all, func(words tokenize.Span) bool { return facing(s, words).Empty() })
}
