package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// line is the segments that are read as one line, from left to right.
type line struct {
	extent
	y, size  float32
	segments []*segment
	cell     *cell
	page     int
	// rule is how far a rule reaches that parts the line from the one before it.
	rule extent
	// note is the id of the note that the line is part of.
	note      int
	continues bool
}

func newLine(seg *segment) *line {
	return &line{extent: seg.extent, y: seg.y, size: seg.size, segments: []*segment{seg}, cell: seg.cell}
}

func (l *line) add(seg *segment) {
	if 2*seg.width() > l.width() {
		l.y, l.size = seg.y, seg.size
	}
	l.extent = l.union(seg.extent)
	at := len(l.segments)
	for at > 0 && l.segments[at-1].left > seg.left {
		at--
	}
	l.segments = slices.Insert(l.segments, at, seg)
}

func (l *line) first() *segment { return l.segments[0] }

func (l *line) last() *segment { return l.segments[len(l.segments)-1] }

func (l *line) text() string { return l.joined().text }

// joined returns the line as one segment, in the order in which it is read.
func (l *line) joined() segment {
	if len(l.segments) == 1 {
		return *l.first()
	}
	segments, level := l.segments, uint8(0)
	isMixed := slices.ContainsFunc(segments, func(seg *segment) bool { return seg.levels != nil })
	if slices.ContainsFunc(segments, func(seg *segment) bool { return seg.rightToLeft }) {
		segments, level = slices.Clone(segments), 1
		slices.Reverse(segments)
	}
	whole := segment{box: l.first().box, anchors: make([]document.Anchor, 0, len(l.first().anchors)+len(l.last().anchors))}
	var text strings.Builder
	text.Grow(len(l.first().text) + len(l.last().text) + 1)
	for i, seg := range segments {
		if i > 0 {
			text.WriteString(separator(segments[i-1], seg, i == 1 && notation.IsLabel(segments[0].text) && !isJustified(l)))
		}
		for _, s := range seg.spans {
			s.Start, s.End = s.Start+text.Len(), s.End+text.Len()
			whole.spans = append(whole.spans, s)
		}
		for _, c := range seg.citations {
			c.Offset += text.Len()
			whole.citations = append(whole.citations, c)
		}
		for _, a := range seg.anchors {
			a.Start, a.End = a.Start+int32(text.Len()), a.End+int32(text.Len())
			whole.anchors = append(whole.anchors, a)
		}
		if isMixed {
			whole.levels = append(append(whole.levels, slices.Repeat([]uint8{level}, min(i, 1))...), seg.levelsWithin(level)...)
		}
		whole.box = whole.box.Union(seg.box)
		text.WriteString(seg.text)
	}
	whole.text = text.String()
	return whole
}

// separator tells a tab from a space that justification has stretched.
func separator(a, b *segment, afterLabel bool) string {
	if max(b.left-a.right, a.left-b.right) > param.tabGap*b.size || afterLabel {
		return "\t"
	}
	return " "
}

func (l *line) render() document.Line {
	whole := l.joined()
	out := document.Line{Continues: l.continues, Size: l.size, Page: l.page, Box: whole.box}
	if n, mere := leadingBullet(whole.text); mere {
		out.Bullet, _ = utf8.DecodeRuneInString(whole.text)
		if out.Label = "•"; len(whole.spans) > 0 && whole.spans[0].Start == 0 {
			out.LabelInk = whole.spans[0].Marks & (document.Inks | document.Struck)
		}
		whole.cut(0, n)
	}
	out.Text, out.Spans, out.Citations, out.Anchors, out.Levels = whole.text, whole.spans, whole.citations, whole.anchors, whole.levels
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

// longestLabel is in bytes, and allows for "Schedule 12.".
const longestLabel = 14

func (l *line) isLabel() bool { return len(l.segments) == 1 && notation.IsLabel(l.first().text) }

// leadingBullet returns the length of the bullet that text starts with, if any, with the space after it.
// A mere one says nothing by its shape, as "●" beside "○" may. A symbol font's own sign is taken for one.
func leadingBullet(text string) (length int, mere bool) {
	r, size := utf8.DecodeRuneInString(text)
	rest := strings.TrimLeft(text[size:], " \t")
	// A sign with nothing after it may be a cell's value.
	if r < utf8.RuneSelf || rest == "" || len(rest) == len(text)-size {
		return 0, false
	}
	mere = notation.IsMereBullet(r) || r == utf8.RuneError || unicode.Is(unicode.Co, r)
	if label, ok := notation.ParseLabel(text); mere || ok && label.IsPlainBullet() {
		return len(text) - len(rest), mere
	}
	return 0, false
}
