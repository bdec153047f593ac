package layout

import (
	"cmp"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/structure"
)

// extent is a horizontal interval.
type extent struct{ left, right float32 }

func (e extent) width() float32 { return e.right - e.left }

func (e extent) overlaps(f extent) bool { return min(e.right, f.right)-max(e.left, f.left) > 0.5 }

func (e extent) union(f extent) extent { return extent{min(e.left, f.left), max(e.right, f.right)} }

// piece is text on one baseline, with no wide gap in it.
type piece struct {
	extent
	y, size   float32
	text      string
	spans     []document.Span
	citations []document.Citation
	anchors   []document.Anchor
	// box holds all its words, those that have been cut out too.
	box document.Box
	// firstWord is the width of the first word.
	firstWord float32
	// row is shared by the pieces that stand at about the same height.
	row  int
	rank rank
	tag  *structure.Tag
	// cell is declared or else ruled, and ruled is what rules alone say.
	cell, ruled *cell

	pagination, annotation, rightToLeft bool
}

// rank is a place in the order that the file itself suggests.
type rank struct{ declared, drawn int }

func (r rank) compare(s rank) int {
	return cmp.Or(cmp.Compare(r.declared, s.declared), cmp.Compare(r.drawn, s.drawn))
}

// measure sets the box from the anchors.
func (p *piece) measure() {
	for i := range p.anchors {
		if i == 0 {
			p.box = p.anchors[0].Box
		}
		extend(&p.box, p.anchors[i].Box)
	}
}

// cut removes text[start:end].
func (p *piece) cut(start, end int) {
	moved := func(at int) int { return at - max(min(at, end)-start, 0) }
	p.text = p.text[:start] + p.text[end:]
	for i := range p.spans {
		p.spans[i].Start, p.spans[i].End = moved(p.spans[i].Start), moved(p.spans[i].End)
	}
	p.spans = slices.DeleteFunc(p.spans, func(s document.Span) bool { return s.Start == s.End })
	for i := range p.anchors {
		a := &p.anchors[i]
		a.Start, a.End = int32(moved(int(a.Start))), int32(moved(int(a.End)))
		a.Undecided = a.Undecided && a.Start > 0
	}
	p.anchors = slices.DeleteFunc(p.anchors, func(a document.Anchor) bool { return a.Start == a.End })
	for i := range p.citations {
		p.citations[i].Offset = moved(p.citations[i].Offset)
	}
}

// mark adds a mark to text[start:end].
func (p *piece) mark(start, end int, mark document.Mark) {
	var spans []document.Span
	add := func(like document.Span, from, to int, extra document.Mark) {
		if from < to {
			spans = append(spans, document.Span{Start: from, End: to, Marks: like.Marks | extra, Link: like.Link})
		}
	}
	done := start
	for _, s := range p.spans {
		add(document.Span{}, done, min(s.Start, end), mark)
		add(s, s.Start, min(s.End, start), 0)
		add(s, max(s.Start, start), min(s.End, end), mark)
		add(s, max(s.Start, end), s.End, 0)
		done = max(done, s.End)
	}
	add(document.Span{}, done, end, mark)
	p.spans = spans
}

// line is the pieces that are read as one line, from left to right.
type line struct {
	extent
	y, size float32
	pieces  []*piece
	cell    *cell
	page    int
	// rule is how far a rule reaches that parts the line from the one before it.
	rule extent
	// note is the id of the note that the line is part of.
	note      int
	continues bool
}

func newLine(p *piece) *line {
	return &line{extent: p.extent, y: p.y, size: p.size, pieces: []*piece{p}, cell: p.cell}
}

func (l *line) add(p *piece) {
	if 2*p.width() > l.width() {
		l.y, l.size = p.y, p.size
	}
	l.extent = l.union(p.extent)
	at := len(l.pieces)
	for at > 0 && l.pieces[at-1].left > p.left {
		at--
	}
	l.pieces = slices.Insert(l.pieces, at, p)
}

func (l *line) first() *piece { return l.pieces[0] }

func (l *line) last() *piece { return l.pieces[len(l.pieces)-1] }

func (l *line) text() string {
	if len(l.pieces) == 1 {
		return l.first().text
	}
	return l.joined().text
}

// joined returns the line as one piece, in the order in which it is read.
func (l *line) joined() piece {
	if len(l.pieces) == 1 {
		return *l.first()
	}
	pieces := l.pieces
	if slices.ContainsFunc(pieces, func(p *piece) bool { return p.rightToLeft }) {
		pieces = slices.Clone(pieces)
		slices.Reverse(pieces)
	}
	whole := piece{box: l.first().box}
	var text strings.Builder
	text.Grow(len(l.first().text) + len(l.last().text) + 1)
	for i, p := range pieces {
		if i > 0 {
			text.WriteString(separator(pieces[i-1], p, i == 1 && isLabel(pieces[0].text) && !isJustified(l)))
		}
		for _, s := range p.spans {
			s.Start, s.End = s.Start+text.Len(), s.End+text.Len()
			whole.spans = append(whole.spans, s)
		}
		for _, c := range p.citations {
			c.Offset += text.Len()
			whole.citations = append(whole.citations, c)
		}
		for _, a := range p.anchors {
			a.Start, a.End = a.Start+int32(text.Len()), a.End+int32(text.Len())
			whole.anchors = append(whole.anchors, a)
		}
		whole.box = whole.box.Union(p.box)
		text.WriteString(p.text)
	}
	whole.text = text.String()
	return whole
}

// separator tells a tab from a space that justification has stretched.
func separator(a, b *piece, afterLabel bool) string {
	if max(b.left-a.right, a.left-b.right) > 2*b.size || afterLabel {
		return "\t"
	}
	return " "
}

func (l *line) render() document.Line {
	whole := l.joined()
	out := document.Line{Continues: l.continues, Size: l.size, Page: l.page, Box: whole.box}
	if n := signLength(whole.text, bullets); n > 0 {
		out.Label = "•"
		whole.cut(0, n)
	}
	out.Text, out.Spans, out.Citations, out.Anchors = whole.text, whole.spans, whole.citations, whole.anchors
	for i := range out.Anchors {
		out.Anchors[i].Page = int32(l.page)
	}
	if tag := l.last().tag; tag != nil {
		out.Heading, out.Contents = tag.Heading, tag.Contents
	}
	if c := l.cell; c != nil {
		out.Cell = document.Cell{Table: c.table, Row: c.row, Columns: document.Extent{Left: c.left, Right: c.right}}
		if ruled := l.first().ruled; ruled != nil {
			out.Cell.Bounds, out.Cell.RowsBelow = ruled.bounds, ruled.rowsBelow
		}
	}
	return out
}
