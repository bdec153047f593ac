package render

import (
	"fmt"

	"chirograph/internal/redline"
)

func (m *wordMarkup) table(rows []row, style string) {
	m.out.WriteString(`<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="5000" w:type="pct"/></w:tblPr><w:tblGrid>`)
	for _, width := range columnWidths(rows) {
		fmt.Fprintf(&m.out, `<w:gridCol w:w="%d"/>`, width)
	}
	m.out.WriteString("</w:tblGrid>\n")
	for _, cells := range rows {
		m.out.WriteString("<w:tr>")
		if run := cells.whole(); run.Op != redline.Kept {
			m.out.WriteString("<w:trPr><" + m.revision(run) + "/></w:trPr>")
		}
		for _, paragraphs := range cells {
			m.cell(paragraphs, style)
		}
		m.out.WriteString("</w:tr>\n")
	}
	m.out.WriteString("</w:tbl>")
}

func (m *wordMarkup) cell(paragraphs cell, style string) {
	m.out.WriteString("<w:tc>")
	if len(paragraphs) == 0 {
		m.out.WriteString("<w:p/>")
	}
	for i, source := range paragraphs {
		paragraph := *source
		paragraph.Depth = 0
		if i == len(paragraphs)-1 {
			paragraph.End = redline.Kept // Its mark is the cell's own.
		}
		m.paragraph(&paragraph, style)
	}
	m.out.WriteString("</w:tc>")
}

// columnWidths shares the page's width by the length of each column's fullest cell, within bounds
// that leave a short column room for a word.
func columnWidths(rows []row) []int {
	const shortest, longest = 16, 48
	widths, total := make([]int, len(rows[0])), 0
	for column := range widths {
		for _, cells := range rows {
			widths[column] = max(widths[column], shortest, min(cells[column].length(), longest))
		}
		total += widths[column]
	}
	for column := range widths {
		widths[column] = widths[column] * textWidth / total
	}
	return widths
}

func (c cell) length() int {
	length := 0
	for _, paragraph := range c {
		for _, run := range paragraph.Runs {
			length += len(run.Text)
		}
	}
	return length
}
