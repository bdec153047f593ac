package docx

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"chirograph/internal/document"
)

// settleRungs moves the lines of a row's centred and bottom-aligned cells down. That can be told only where the row is as high as its lines, and none wraps.
func (s *story) settleRungs(row node) {
	cells := s.table.cells
	s.table.cells = cells[:0]
	if !slices.ContainsFunc(cells, func(c *tableCell) bool { return c.sinks > 0 }) {
		return
	}
	most, known := 0, true
	for _, c := range cells {
		most = max(most, c.rungs)
		known = known && !slices.ContainsFunc(s.out.lines[c.from:c.to], func(l document.Line) bool {
			const wideLetter, padding = 0.6, 12
			return l.Cell.Table != c.Table || l.Indent+padding+float32(utf8.RuneCountInString(l.Text))*cmp.Or(l.Size, defaultSize)*wideLetter > c.Width
		})
	}
	height, _ := twips(value(row, "trHeight"))
	for _, c := range cells {
		drop := c.sinks * float32(most-c.rungs)
		for i := c.from; i < c.to && c.sinks > 0; i++ {
			if l := &s.out.lines[i]; l.Cell.Table != c.Table {
				continue
			} else if l.Rung += int(drop); !known || drop != float32(int(drop)) || height > float32(most)*defaultSize {
				l.Rung = 0
			}
		}
	}
}
