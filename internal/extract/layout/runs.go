package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/document"
)

// run is glyphs that were drawn one after the other along a line, close together.
type run struct {
	extent
	glyphs  []Glyph
	y, size float32
	order   order
	tag     *Tag
	// cell is declared or else ruled, and ruled is what rules alone say.
	cell, ruled *cell
}

// segmenter makes segments of glyphs. It keeps its buffers from page to page.
type segmenter struct {
	links []string
	// pageDrawsSpaces: most words of the current page have a space drawn before them, so a mere gap is suspect even in a line of one word.
	pageDrawsSpaces bool
	// pageRunsLeftward: the current page has right-to-left letters.
	pageRunsLeftward bool
	// signatureRules are where those of the current page were dropped.
	signatureRules []document.Box

	runs []run
	// glyphs are those of the segment in hand, from left to right, and gaps what stands before each.
	glyphs  []*Glyph
	gaps    []gap
	anchors []document.Anchor
	// levels has that of each glyph and gap in turn, once they are reordered.
	levels []uint8
	text   []byte
}

// cellFinder returns the cell that a point's tag declares or else rules draw, and the one that rules draw.
type cellFinder func(x, y float32, tag *Tag) (own, ruled *cell)

func noCells(float32, float32, *Tag) (own, ruled *cell) { return nil, nil }

// segments returns the segments of upright glyphs, from top to bottom and left to right.
func (s *segmenter) segments(glyphs []Glyph, cellAt cellFinder) []*segment {
	s.findRuns(compose(glyphs), cellAt)
	slices.SortFunc(s.runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.y, b.y), a.order.drawn-b.order.drawn) })
	var segments []*segment
	for rest, row := s.runs, 0; len(rest) > 0; row++ {
		n := 1
		for n < len(rest) && rest[0].sharesRow(&rest[n]) {
			n++
		}
		segments, rest = s.appendRow(segments, rest[:n], row), rest[n:]
	}
	return segments
}

// sharesRow takes a run that is no higher. A note's marker is raised by the measure of its line's type, not its own.
func (r *run) sharesRow(lower *run) bool {
	size := min(r.size, lower.size)
	if r.glyphs[0].isHidden() != lower.glyphs[0].isHidden() && r.size == lower.size {
		return lower.y-r.y < param.fullSizeShift*size // a line that its row cuts off may lie anywhere behind the next row's
	}
	if len(r.glyphs) <= 3 && r.size < lower.size && unicode.IsDigit(r.glyphs[0].firstRune()) {
		size = max(size, min(0.75*lower.size, 1.5*r.size))
	}
	return lower.y-r.y < param.lineSpread*size
}

func (s *segmenter) appendRow(segments []*segment, runs []run, row int) []*segment {
	slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(a.left, b.left) })
	before := -1 // the first run of the segment before
	for start, end := 0, 0; start < len(runs); start = end {
		right := runs[start].right
		for end++; end < len(runs) && belongTogether(&runs[end-1], &runs[end], right); end++ {
			right = max(right, runs[end].right)
		}
		seg := s.newSegment(runs[start:end], false)
		endsLine := end == len(runs) || runs[end].cell != runs[start].cell
		if n := len(segments) - 1; s.pageRunsLeftward && before >= 0 && endsLine && seg.isLabelOf(segments[n]) {
			segments, seg = segments[:n], s.newSegment(runs[before:end], true)
		} else if s.pageRunsLeftward && !seg.rightToLeft && strings.Contains(seg.text, " ") && seg.endsInBullet() {
			seg = s.newSegment(runs[start:end], true)
		}
		if seg.text != "" {
			seg.row = row
			segments, before = append(segments, seg), start
		}
	}
	return segments
}

// belongTogether reports whether run b goes on with a segment that ends in run a and reaches as far as right.
func belongTogether(a, b *run, right float32) bool {
	first, widest := &b.glyphs[0], param.segmentGap
	switch runsOn := a.order.drawn+len(a.glyphs) == b.order.drawn && (first.Spaced || !first.Moved); {
	case isSectionNumber(a, b):
		widest = param.widestIndent
	case !runsOn && first.Annotation == 0:
		widest = param.cellGap
	}
	overlaid := b.left < right-b.size || first.Annotation != 0
	// What an editor has retyped has lost its tag, but not its cell.
	retyped := (a.tag == nil || b.tag == nil) && a.ruled == b.ruled
	return b.left-right < widest*min(a.size, b.size) && (a.cell == b.cell || overlaid || retyped) && a.glyphs[0].Pagination == first.Pagination
}

// isSectionNumber reports whether two runs are the sign and the number of "§ 1", which a tab may part.
func isSectionNumber(sign, number *run) bool {
	return len(sign.glyphs) == 1 && sign.glyphs[0].Text == "§" && unicode.IsDigit(number.glyphs[0].firstRune())
}

func (s *segmenter) findRuns(glyphs []Glyph, cellAt cellFinder) {
	s.runs = s.runs[:0]
	tagged := 0
	for start := 0; start < len(glyphs); {
		rest, n := glyphs[start:], 1
		if len(rest) > 1 {
			liftDropCapital(&rest[0], &rest[1])
		}
		for n < len(rest) && follows(&rest[n-1], &rest[n]) {
			n++
		}
		r := newRun(rest[:n], cellAt)
		if inside := r.withinCell(); inside < n {
			r = newRun(rest[:inside], cellAt)
		}
		// What has no tag keeps its place after the last thing that has.
		if r.tag != nil {
			tagged = r.tag.Order
		}
		r.order = order{tagged, start}
		s.runs, start = append(s.runs, r), start+len(r.glyphs)
	}
}

func newRun(glyphs []Glyph, cellAt cellFinder) run {
	r := run{glyphs: glyphs, extent: extent{glyphs[0].X, glyphs[len(glyphs)-1].right()}, tag: glyphs[0].Tag}
	r.y, r.size = baseline(glyphs)
	r.cell, r.ruled = cellAt(r.left+min(r.width(), r.size)/2, r.y-param.letterMiddle*r.size, r.tag)
	return r
}

// withinCell counts the glyphs before a gap that holds the rule to the right of the run's cell.
// Cells with little padding leave less room between their texts than a space takes.
func (r *run) withinCell() int {
	for i := 1; r.ruled != nil && r.right > r.ruled.right && i < len(r.glyphs); i++ {
		before, g, rule := &r.glyphs[i-1], &r.glyphs[i], r.ruled.right
		overflows := g.Spaced && !g.Moved
		if before.right() < rule && rule < g.X && !overflows {
			return i
		}
	}
	return len(r.glyphs)
}

// liftDropCapital moves an initial that reaches down over several lines up to the first of them.
// It may or may not be a word by itself ("A" of "A tenant" or "All"), so the gap after it is undecided.
func liftDropCapital(initial, next *Glyph) {
	drop := initial.Y - next.Y
	if initial.Size > 2*next.Size && drop > next.Size && drop < initial.Size && abs(next.X-initial.right()) < next.Size && initial.isLetter() {
		initial.Y, initial.Size, initial.Advance, next.Spaced = next.Y, next.Size, next.X-initial.X, true
	}
}

// follows reports whether b goes on with the run that a ends.
func follows(a, b *Glyph) bool {
	size := a.Size
	if b.Size != size || b.Y != a.Y {
		size = max(a.Size, b.Size)
		if abs(b.Y-a.Y) > param.lineSpread*min(size, 2*a.Size, 2*b.Size) {
			return false
		}
	}
	gap := b.X - a.X - a.Advance
	return gap < param.runGap*size && gap > -0.35*size && b.X >= a.X-0.05*size && areOfOneKind(a, b)
}

// areOfOneKind keeps apart what may lie over or beside a line without being part of it: hidden text,
// a form field, the blank that the field is typed on, a header, another cell.
func areOfOneKind(a, b *Glyph) bool {
	sameCell := a.Tag == b.Tag || a.Tag != nil && b.Tag != nil && a.Tag.Cell == b.Tag.Cell
	sameSource := a.Annotation == b.Annotation && a.Pagination == b.Pagination
	return sameCell && sameSource && a.isHidden() == b.isHidden() && (a.class == underscore) == (b.class == underscore)
}

// baselineVote finds the baseline and size that most of some text has. Large type weighs more, so
// that a short word outweighs its exponent.
type baselineVote struct {
	levels [6]struct{ y, size, weight float32 }
	used   int
}

func (vote *baselineVote) add(y, size float32, count int) {
	i := 0
	for i < vote.used && (abs(vote.levels[i].y-y) > 0.05*size || abs(vote.levels[i].size-size) > 0.05*size) {
		i++
	}
	if i == len(vote.levels) {
		return
	}
	if i == vote.used {
		vote.levels[i].y, vote.levels[i].size = y, size
		vote.used++
	}
	vote.levels[i].weight += float32(count) * size * size * size * size
}

func (vote *baselineVote) best() (y, size float32) {
	best := vote.levels[0]
	for _, level := range vote.levels[:vote.used] {
		if level.weight > best.weight {
			best = level
		}
	}
	return best.y, best.size
}

func baseline(glyphs []Glyph) (y, size float32) {
	var vote baselineVote
	for start, end := 0, 0; start < len(glyphs); start = end {
		g := &glyphs[start]
		for end < len(glyphs) && glyphs[end].Y == g.Y && glyphs[end].Size == g.Size {
			end++
		}
		vote.add(g.Y, g.Size, end-start)
	}
	return vote.best()
}
