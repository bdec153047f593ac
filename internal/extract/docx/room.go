package docx

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/each"
)

// Pages are not laid out here. These checks estimate the least room that text can take, and report
// text that cannot be seen whole even so.

const (
	// narrowLetter is the mean width of a letter in a narrow font, as a share of the type size.
	narrowLetter = 0.36
	// lowestLine is the least line height, as a share of the type size, at which letters can be told apart.
	lowestLine = 0.55
	// overhang is how many points of text may lie past the page's edge, or be cut off, unremarked.
	overhang = 6
)

// page is a section's paper, in points.
type page struct {
	document.Size
	left, right float32
}

// page returns the paper of the section that is being read.
func (s *story) page() page {
	if s.pages == nil {
		for n := range s.main.root.Descendants() {
			if n.Is(spaceWord, "sectPr") && n.Child("pgSz").Exists() {
				size, margins := n.Child("pgSz"), n.Child("pgMar")
				measure := func(n node, attr string) float32 { points, _ := twips(n.Attr(attr)); return points }
				s.pages = append(s.pages, page{
					document.Size{Width: measure(size, "w"), Height: measure(size, "h")},
					measure(margins, "left"), measure(margins, "right"),
				})
			}
		}
		if s.pages == nil {
			s.pages = []page{{document.Size{Width: 612, Height: 792}, 72, 72}}
		}
	}
	if s.part == s.main {
		return s.pages[min(len(s.sections), len(s.pages)-1)]
	}
	// A header or note may be shown on any of them.
	largest := s.pages[0]
	for _, p := range s.pages[1:min(len(s.pages), 100)] {
		largest = page{document.Size{Width: max(p.Width, largest.Width), Height: max(p.Height, largest.Height)}, max(p.left, largest.left), max(p.right, largest.right)}
	}
	return largest
}

func (p page) textWidth() float32 { return max(p.Width-p.left-p.right, 1) }

func leastWidth(line *document.Line) float32 {
	return float32(utf8.RuneCountInString(strings.TrimSpace(line.Text))) * line.Size * narrowLetter
}

// checkParagraph reports a paragraph whose lines are squashed, or pushed off the page.
func (s *story) checkParagraph(shape *layout, lines []document.Line) {
	if len(lines) == 0 {
		return
	}
	size := lines[0].Size
	if height := cmp.Or(shape.spacing.exact, shape.spacing.multiple*size); height > 0 && height < size*lowestLine {
		s.cutOff("lines are set too close to be read", lines, height, size)
	}
	start := shape.indent.left - max(shape.indent.hanging, 0)
	const plainIndent = 300
	if start < -overhang || shape.indent.left > plainIndent || shape.indent.right < -overhang {
		p := s.page()
		end := p.left + shape.indent.left + min(leastWidth(&lines[0]), p.textWidth()-shape.indent.left-shape.indent.right)
		if s.cell == nil && s.nesting == 0 && (p.left+start < -overhang || p.left+shape.indent.left > p.Width || end > p.Width+overhang) {
			s.cutOff(offPage, lines, shape.indent, p)
		}
	}
	if frame := shape.frame; frame.isPositioned() {
		width, _ := twips(frame.setting("w"))
		if height, _ := twips(frame.setting("h")); frame.setting("hRule") == "exact" {
			s.checkFit(document.Size{Width: width, Height: height}, lines)
		}
		x, _ := twips(frame.setting("x"))
		y, _ := twips(frame.setting("y"))
		s.checkOnPage(document.Box{Left: x, Top: y, Right: x + max(width, leastWidth(&lines[0])), Bottom: y + size}, lines)
	}
	if shape.strange.Exists() {
		s.strangeProperty(shape.strange, textOf(lines))
	}
}

const offPage = "text is placed off the page"

// checkOnPage reports text in a box that lies off the page, whether its offsets count from the page's edge or its margin.
func (s *story) checkOnPage(box document.Box, lines []document.Line) {
	p := s.page()
	paper := document.Box{Left: -p.left, Top: -p.Height, Right: p.Width, Bottom: p.Height}
	if s.cell != nil {
		paper.Left = -p.Width
	}
	if !paper.Meets(box) {
		s.cutOff(offPage, lines, box, paper)
	}
}

// checkColumnsOnPage reports the text in columns of a fixed width that start past the paper's edge. The table starts at x.
func (s *story) checkColumnsOnPage(table node, x float32, edges []float32, lines []document.Line) {
	startsAtMargin := slices.Contains([]string{"", "left", "start"}, value(table, "jc")) && !table.Child("tblpPr").Exists()
	if table.Child("tblLayout").Attr("type") != "fixed" || table.Child("tblW").Attr("type") == "pct" || !startsAtMargin {
		return
	}
	p := s.page()
	beyond := slices.IndexFunc(edges[:len(edges)-1], func(edge float32) bool { return p.left+x+edge >= p.Width })
	if beyond > 0 {
		s.cutOff(offPage, each.Filter(lines, func(l document.Line) bool { return l.Cell.Outer == nil && int(l.Cell.Columns.Left) >= beyond }), edges)
	}
}

// checkFit reports lines that a box, frame or row of a fixed height is too small for. A width of 0 is unknown.
func (s *story) checkFit(room document.Size, lines []document.Line) {
	var needed, last float32
	for i := range lines {
		rows := 1.0
		if room.Width > 0 {
			rows = math.Ceil(float64(leastWidth(&lines[i]) / room.Width))
		}
		lines[i].Confined = room.Height
		needed, last = needed+float32(rows)*lines[i].Size, lines[i].Size
	}
	if room.Height > 0 && needed-last*(1-lowestLine) > room.Height {
		s.cutOff("text does not fit its box or row, which may cut it off", lines, room, needed)
	}
}

func (s *story) cutOff(reason string, lines []document.Line, setting ...any) {
	if text := textOf(lines); s.isShown() && !isBlank(text) {
		s.unverifiedWhole(reason+": "+quote(text), text, setting...)
	}
}

// textOf joins the text of lines, without what is hidden anyway.
func textOf(lines []document.Line) string {
	var text strings.Builder
	for i := range lines {
		from := 0
		for _, span := range lines[i].Spans {
			if span.Marks&document.Hidden != 0 {
				text.WriteString(lines[i].Text[from:span.Start])
				from = span.End
			}
		}
		text.WriteString(lines[i].Text[from:] + " ")
	}
	return strings.TrimSpace(text.String())
}

// coversWords estimates whether a box, placed from the top left corner of the paragraph that is being read, lies over its letters.
func (s *story) coversWords(box document.Box) bool {
	size := s.formatOf(node{}).size
	width, column := float32(s.letters())*size*narrowLetter, s.page().textWidth()
	if s.cell != nil && s.cell.Width > 0 {
		column = s.cell.Width
	}
	rows := float32(math.Ceil(float64(width / column)))
	// An underline or a line to sign on runs below the letters of the last row.
	letters := document.Box{Left: s.paragraphLayout.indent.left, Top: size * 2 / 5, Right: s.paragraphLayout.indent.left + min(width, column), Bottom: rows*size - size/5}
	shared := letters.Intersect(box)
	return width > 0 && shared.Width() > size && shared.Height() >= 0
}

// letters counts those of the paragraph that is being read, once.
func (s *story) letters() int {
	if s.counted.paragraph != s.paragraphNode {
		s.counted.paragraph, s.counted.letters = s.paragraphNode, 0
		for run := range s.paragraphNode.Children() {
			s.counted.letters += utf8.RuneCountInString(strings.Trim(run.Child("t").Text(), " _"))
		}
	}
	return s.counted.letters
}
