package trackchanges

import (
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// A page has no cells. Words that both sides have are known to be in the host's, and the rest are
// placed here by their boxes: level with a row's kept words, and in line with a column's.

// outline is where the pages show the kept words of a table.
type outline struct {
	rows    map[int][]band
	columns map[document.Extent]document.Extent
}

// band is the height that a row takes on a page.
type band struct {
	row         int
	top, bottom float32
}

// boxOf gives where some of the other side's text is. Its page is 0 if that is not known.
func (f *flow) boxOf(index, start, end int) (page int, box document.Box) {
	for _, a := range f.theirs.Lines[index].Origins(start, end) {
		if page == 0 {
			page, box = int(a.Page), a.Box
		}
		box = box.Union(a.Box)
	}
	return page, box
}

// seatAt gives the cell of a host's line as a seat. Its table's id is negative, so that it is none of the other side's.
func (f *flow) seatAt(line int) *document.Cell {
	if line < 0 {
		return &document.Cell{}
	}
	c := &f.ourLine(line).Cell
	return &document.Cell{Table: -c.Table, Row: c.Row, Columns: c.Columns}
}

func (f *flow) outlineTables(matches []redline.Match) {
	f.outlines = map[int]outline{}
	for _, m := range matches {
		from, to := m.From[f.other], m.To[f.other]
		line := m.From[f.host].Line
		c := f.seatAt(line)
		if c.Table == 0 || from.Line != to.Line {
			continue
		}
		f.pairCell(c, line)
		page, box := f.boxOf(f.Lines[f.other][from.Line].Index, from.Offset, to.Offset)
		o, known := f.outlines[c.Table]
		if !known {
			o = outline{map[int][]band{}, map[document.Extent]document.Extent{}}
			f.outlines[c.Table] = o
		}
		if bands := o.rows[page]; len(bands) > 0 && bands[len(bands)-1].row == c.Row {
			last := &bands[len(bands)-1]
			last.top, last.bottom = min(last.top, box.Top), max(last.bottom, box.Bottom)
		} else {
			o.rows[page] = append(bands, band{c.Row, box.Top, box.Bottom})
		}
		if width, known := o.columns[c.Columns]; known {
			box.Left, box.Right = min(box.Left, width.Left), max(box.Right, width.Right)
		}
		o.columns[c.Columns] = box.Extent()
	}
}

// seatOf gives the cell of a table for a word, or nil. A word that is level with no row is in a new one, if its page's
// reader saw a row there, and that lies within the table or just beside it.
func (f *flow) seatOf(a atom, table int, within bool) *document.Cell {
	page, box := f.boxOf(a.index, a.start, a.end)
	o, own := f.outlines[table], &f.theirs.Lines[a.index].Cell
	if page == 0 || len(o.columns) == 0 {
		return nil
	}
	seat, level, read := &document.Cell{Table: table}, false, row{own.Table, own.Row}
	middle, height := (box.Top+box.Bottom)/2, box.Bottom-box.Top
	for _, b := range o.rows[page] {
		if b.top <= middle && middle <= b.bottom {
			seat.Row, level = b.row, true
		}
		const lines = 2
		within = within || b.top-lines*height <= middle && middle <= b.bottom+lines*height
	}
	switch known, seen := f.seatedRows[read]; {
	case level:
	case own.Table == 0 || !seen && !within:
		return nil
	case seen:
		seat.Row = known
	default:
		seat.Row = -2 - len(f.seatedRows) // none of the host's
	}
	if own.Table != 0 {
		f.seatedRows[read] = seat.Row
	}
	var least [2]float32
	for column, width := range o.columns {
		// Of two columns that hold the word, the wider is a merged cell.
		distance := [2]float32{max(0, width.Left-box.Right, box.Left-width.Right), column.Right - column.Left + column.Left/1000}
		if seat.Columns == (document.Extent{}) || slices.Compare(distance[:], least[:]) < 0 {
			seat.Columns, least = column, distance
		}
	}
	return seat
}

// seat cuts the other side's words of a gap beside a table into its cells.
func (f *flow) seat(g *gap) {
	tail, head := g.theirs[0], g.theirs[len(g.theirs)-1]
	before, after := f.seatAt(g.ours[0].first), f.seatAt(g.ours[len(g.ours)-1].first)
	table := before.Table
	if f.columns[table] == nil {
		table = after.Table
	}
	if f.columns[table] == nil || len(g.ours) < 2 || len(g.theirs) < 2 {
		return
	}
	tail.atoms, head.atoms = nil, nil
	var whole []segment
	for i, s := range g.theirs {
		for _, part := range f.bySeat(s, table, before.Table == after.Table) {
			// A page's reader may take each line of a cell for a paragraph.
			n, paragraphs := len(whole), s.exists() && f.Lines[f.other][s.first].Label.Text != ""
			switch {
			case i == 0 && (part.seat == nil || sameCell(part.seat, before)), !paragraphs && !sameCell(before, after) && sameCell(part.seat, before):
				tail.atoms = runOn(tail.atoms, part.atoms, i > 0)
			case i == len(g.theirs)-1 && (part.seat == nil || sameCell(part.seat, after)):
				head.atoms = append(head.atoms, part.atoms...)
			case !paragraphs && n > 0 && sameCell(part.seat, whole[n-1].seat):
				whole[n-1].atoms = runOn(whole[n-1].atoms, part.atoms, true)
			default:
				whole = append(whole, part)
			}
		}
	}
	g.theirs = slices.Concat([]segment{tail}, whole, []segment{head})
}

func sameCell(a, b *document.Cell) bool { return a != nil && b != nil && cellOf(a) == cellOf(b) }

func runOn(atoms, more []atom, spaced bool) []atom {
	if spaced && len(more) > 0 {
		atoms = append(atoms, atom{text: " ", index: more[0].index})
	}
	return append(atoms, more...)
}

// bySeat cuts a segment wherever its words pass into another cell, and drops the space there.
func (f *flow) bySeat(s segment, table int, within bool) []segment {
	parts, start, end := []segment{{first: s.first, last: s.last}}, 0, 0
	for i, a := range s.atoms {
		if a.isSpace() || a.note != 0 {
			continue
		}
		seat, last := f.seatOf(a, table, within), &parts[len(parts)-1]
		switch {
		case end == 0:
			last.seat = seat
		case seat != nil && last.seat != nil && cellOf(seat) != cellOf(last.seat):
			last.atoms, start = s.atoms[start:end:end], i
			parts = append(parts, segment{first: s.first, last: s.last, seat: seat})
		}
		end = i + 1
	}
	parts[len(parts)-1].atoms = slices.Clip(s.atoms[start:])
	if first := &parts[0]; first.seat != nil && len(first.atoms) > 0 && first.atoms[0].text == "\t" {
		first.atoms = first.atoms[1:]
	}
	return parts
}
