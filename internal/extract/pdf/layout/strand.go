package layout

import (
	"cmp"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/content"
	"chirograph/internal/extract/pdf/font"
	"chirograph/internal/extract/pdf/structure"
)

// strand is glyphs that were drawn one after the other along a line, close together.
type strand struct {
	extent
	glyphs  []content.Glyph
	y, size float32
	rank    rank
	tag     *structure.Tag
	// cell is declared or else ruled, and ruled is what rules alone say.
	cell, ruled *cell
}

// Distances, in ems.
const (
	// strandGap is narrow enough that two table cells are never one strand.
	strandGap = 0.5
	// pieceGap is wider than a space, unless justification has stretched that a long way.
	pieceGap = 0.95
	// cellGap is enough where the text does not run straight on, as between two cells.
	cellGap = 0.65
	// rowHeight is how far baselines may differ within a line.
	rowHeight = 0.6
)

// setter makes pieces of glyphs. It keeps its buffers from page to page.
type setter struct {
	links  []string
	tags   structure.Page
	cellAt func(x, y float32, tag *structure.Tag) (own, ruled *cell)

	// signatureRules counts those dropped from the current page.
	signatureRules int

	strands []strand
	glyphs  []*content.Glyph
	gaps    []gap
	anchors []document.Anchor
	text    []byte
}

func (s *setter) start(links []string, tags structure.Page, cellAt func(x, y float32, tag *structure.Tag) (own, ruled *cell)) {
	s.links, s.tags, s.cellAt, s.signatureRules = links, tags, cellAt, 0
}

// pieces returns the pieces of upright glyphs, from top to bottom and left to right.
func (s *setter) pieces(glyphs []content.Glyph) []*piece {
	s.findStrands(compose(glyphs))
	slices.SortFunc(s.strands, func(a, b strand) int { return cmp.Or(cmp.Compare(a.y, b.y), a.rank.drawn-b.rank.drawn) })
	var pieces []*piece
	for rest, row := s.strands, 0; len(rest) > 0; row++ {
		n := 1
		for n < len(rest) && rest[n].y-rest[0].y < rowHeight*min(rest[0].size, rest[n].size) {
			n++
		}
		pieces, rest = s.appendRow(pieces, rest[:n], row), rest[n:]
	}
	return pieces
}

func (s *setter) appendRow(pieces []*piece, strands []strand, row int) []*piece {
	slices.SortStableFunc(strands, func(a, b strand) int { return cmp.Compare(a.left, b.left) })
	for len(strands) > 0 {
		n, right := 1, strands[0].right
		for ; n < len(strands) && belongTogether(&strands[n-1], &strands[n], right); n++ {
			right = max(right, strands[n].right)
		}
		if p := s.newPiece(strands[:n]); p.text != "" {
			p.row = row
			pieces = append(pieces, p)
		}
		strands = strands[n:]
	}
	return pieces
}

func belongTogether(a, b *strand, right float32) bool {
	overlaid := b.left < right-b.size || b.glyphs[0].Annotation != 0
	widest := float32(pieceGap)
	if first := &b.glyphs[0]; first.Annotation == 0 && (a.rank.drawn+len(a.glyphs) != b.rank.drawn || first.Moved && !first.Spaced) {
		widest = cellGap
	}
	return b.left-right < widest*min(a.size, b.size) && (a.cell == b.cell || overlaid) &&
		(a.glyphs[0].Tag == content.Pagination) == (b.glyphs[0].Tag == content.Pagination)
}

// compose puts accents on their letters, and drops a glyph that is struck twice to look bold.
func compose(glyphs []content.Glyph) []content.Glyph {
	n := min(len(glyphs), 1)
	for i := 1; i < len(glyphs); i++ {
		before, g := &glyphs[n-1], &glyphs[i]
		apart := g.X > before.X+0.6*before.Advance && g.Class != font.Combining
		if apart || !merge(before, g) {
			if n != i {
				glyphs[n] = *g
			}
			n++
		}
	}
	return glyphs[:n]
}

// merge reports whether it has made g part of the glyph before it.
func merge(before, g *content.Glyph) bool {
	if (before.Marks^g.Marks)&document.Hidden != 0 || abs(g.Y-before.Y) > rowHeight*g.Size || len(before.Text) > 32 {
		return false
	}
	centred := abs(g.X+g.Advance/2-before.X-before.Advance/2) < 0.35*max(g.Advance, before.Advance)
	switch {
	case isDouble(before, g):
		before.Marks |= document.Bold
	case g.Class == font.Combining && before.Class != font.RightToLeft && abs(g.X-before.X) < 1.5*g.Size && g.Text < "\u0590",
		g.Class == font.Accent && before.Class == font.Plain && centred:
		before.Glyph = before.With(g.Glyph)
	case before.Class == font.Accent && g.Class == font.Plain && centred:
		g.Glyph, g.Spaced = g.With(before.Glyph), before.Spaced
		*before = *g
	default:
		return false
	}
	return true
}

func isDouble(a, b *content.Glyph) bool {
	return abs(a.X-b.X) < min(0.1*a.Size, 0.4*a.Advance) && abs(a.Y-b.Y) < 0.15*a.Size && a.Text == b.Text
}

func (s *setter) findStrands(glyphs []content.Glyph) {
	s.strands = s.strands[:0]
	declared := 0
	var end int
	for start := 0; start < len(glyphs); start = end {
		if start+1 < len(glyphs) {
			liftDropCapital(&glyphs[start], &glyphs[start+1])
		}
		for end = start + 1; end < len(glyphs) && s.follows(&glyphs[end-1], &glyphs[end]); {
			end++
		}
		own := glyphs[start:end]
		st := strand{glyphs: own, extent: extent{own[0].X, own[len(own)-1].X + own[len(own)-1].Advance}, tag: s.tags[own[0].Tag]}
		st.y, st.size = baseline(own)
		// What has no tag keeps its place after the last thing that has.
		if st.tag != nil {
			declared = st.tag.Order
		}
		st.rank = rank{declared, start}
		st.cell, st.ruled = s.cellAt(st.left+min(st.width(), st.size)/2, st.y-0.3*st.size, st.tag)
		s.strands = append(s.strands, st)
	}
}

// liftDropCapital moves an initial that reaches down over several lines up to the first of them.
func liftDropCapital(initial, next *content.Glyph) {
	if drop := initial.Y - next.Y; initial.Size > 2*next.Size && drop > next.Size && drop < initial.Size &&
		abs(next.X-initial.X-initial.Advance) < next.Size && !next.Spaced {
		initial.Y, initial.Size, initial.Advance = next.Y, next.Size, next.X-initial.X
	}
}

func (s *setter) follows(a, b *content.Glyph) bool {
	size := a.Size
	if b.Size != size || b.Y != a.Y {
		size = max(a.Size, b.Size)
		if abs(b.Y-a.Y) > rowHeight*min(size, 2*a.Size, 2*b.Size) {
			return false
		}
	}
	gap := b.X - a.X - a.Advance
	return gap < strandGap*size && gap > -0.35*size && b.X >= a.X-0.05*size &&
		(a.Marks^b.Marks)&document.Hidden == 0 && a.Annotation == b.Annotation &&
		(a.Class == font.Underscore) == (b.Class == font.Underscore) && (a.Tag == b.Tag || s.sameCell(a.Tag, b.Tag))
}

func (s *setter) sameCell(a, b int32) bool {
	first, second := s.tags[a], s.tags[b]
	return first != nil && second != nil && first.Cell == second.Cell
}

// tally finds the baseline and size that most of some text has. Large type weighs more, so
// that a short word outweighs its exponent.
type tally struct {
	levels [6]struct{ y, size, weight float32 }
	used   int
}

func (t *tally) add(y, size float32, count int) {
	i := 0
	for i < t.used && (abs(t.levels[i].y-y) > 0.05*size || abs(t.levels[i].size-size) > 0.05*size) {
		i++
	}
	if i == len(t.levels) {
		return
	}
	if i == t.used {
		t.levels[i].y, t.levels[i].size = y, size
		t.used++
	}
	t.levels[i].weight += float32(count) * size * size * size * size
}

func (t *tally) best() (y, size float32) {
	best := t.levels[0]
	for _, level := range t.levels[:t.used] {
		if level.weight > best.weight {
			best = level
		}
	}
	return best.y, best.size
}

func baseline(glyphs []content.Glyph) (y, size float32) {
	var t tally
	for start, end := 0, 0; start < len(glyphs); start = end {
		g := &glyphs[start]
		for end < len(glyphs) && glyphs[end].Y == g.Y && glyphs[end].Size == g.Size {
			end++
		}
		t.add(g.Y, g.Size, end-start)
	}
	return t.best()
}
