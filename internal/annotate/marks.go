package annotate

import (
	"fmt"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"chirograph/internal/document"
	"chirograph/internal/each"
)

// mark adds an annotation, with an appearance of its own: not every viewer makes one up.
func (f *file) mark(p *page, m Mark) {
	const printed = 4
	if m.Shape == Note {
		m.Quads = []document.Quad{p.nextNote().Quad()}
	}
	quads := each.Map(m.Quads, p.inOwnSpace)
	bounds := quads[0].Bounds()
	var corners []float64
	for _, quad := range quads {
		bounds = bounds.Union(quad.Bounds())
		for _, at := range quad {
			corners = append(corners, float64(at.X), float64(at.Y))
		}
	}
	bounds = bounds.Grown(2)
	rectangle := types.NewNumberArray(float64(bounds.Left), float64(bounds.Top), float64(bounds.Right), float64(bounds.Bottom))
	appearance := types.StreamDict{Raw: []byte(drawing(m, quads)), Dict: types.Dict{
		"Type": types.Name("XObject"), "Subtype": types.Name("Form"), "BBox": rectangle,
		"Resources": types.Dict{"ExtGState": types.Dict{"Wash": types.Dict{"BM": types.Name("Multiply"), "ca": types.Float(0.35)}}},
	}}
	annotation := types.Dict{
		"Type": types.Name("Annot"), "Subtype": types.Name(m.Shape), "Rect": rectangle, "F": types.Integer(printed),
		"C": types.NewNumberArray(m.Colour[:]...), "AP": types.Dict{"N": f.add(appearance)},
		"T": textString(f.plan.Author), "Subj": textString(m.Subject), "Contents": textString(m.Text),
		"NM": textString(fmt.Sprintf("%s-%d", m.ID, len(p.added))), "M": types.StringLiteral(types.DateString(f.plan.Time)),
	}
	if m.Shape == Highlight {
		annotation["QuadPoints"] = types.NewNumberArray(corners...)
	}
	p.added = append(p.added, f.add(annotation))
}

// nextNote gives the place of a note: down the left margin, and then beside those.
func (p *page) nextNote() document.Box {
	const size, pitch, inColumn = 16, 22, 24
	left, top := float32(8+pitch*(p.notes/inColumn%inColumn)), float32(28+pitch*(p.notes%inColumn))
	p.notes++
	return document.Box{Left: left, Top: top, Right: left + size, Bottom: top + size}
}

// drawing is the content of a mark's appearance.
func drawing(m Mark, quads []document.Quad) string {
	var content strings.Builder
	fmt.Fprintf(&content, "%.2f %.2f %.2f rg %.2[1]f %.2f %.2f RG 1.2 w 1 j\n", m.Colour[0], m.Colour[1], m.Colour[2])
	for _, q := range quads {
		outline := path(q, 0, 0, 1, 0, 1, 1, 0, 1)
		switch m.Shape {
		case Highlight:
			content.WriteString("q /Wash gs " + outline + "h f Q " + path(q, 0, 1, 1, 1) + "S\n")
		case Caret:
			content.WriteString(path(q, 0.5, 0, 0.5, 0.8) + "S " + path(q, 0, 1, 0.5, 0.7, 1, 1) + "h B\n")
		case Square:
			content.WriteString(outline + "h S\n")
		case Note:
			content.WriteString(outline + "h B 1 G " + path(q, 0.2, 0.3, 0.8, 0.3) + path(q, 0.2, 0.5, 0.8, 0.5) + path(q, 0.2, 0.7, 0.6, 0.7) + "S\n")
		}
	}
	return content.String()
}

// path joins points of a quad, each given as its share of the way across and then down.
func path(q document.Quad, shares ...float32) (content string) {
	for i, operator := 0, "m"; i < len(shares); i, operator = i+2, "l" {
		across, down := shares[i], shares[i+1]
		x, y := q[0].X+across*(q[1].X-q[0].X)+down*(q[2].X-q[0].X), q[0].Y+across*(q[1].Y-q[0].Y)+down*(q[2].Y-q[0].Y)
		content += fmt.Sprintf("%.2f %.2f %s ", x, y, operator)
	}
	return content
}
