package annotate

import (
	"context"
	"fmt"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/font"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
	"golang.org/x/text/encoding/charmap"
)

// Paragraph is a part of the record.
type Paragraph struct {
	Style Style
	Text  string
}

// Style is how a paragraph is set.
type Style int

// The styles. A Detail belongs to the paragraph before it.
const (
	Plain Style = iota
	Detail
	Heading
	Title
)

var styles = [...]struct {
	font                string
	size, above, indent float64
}{
	Plain:   {"Helvetica", 9.5, 5, 0},
	Detail:  {"Helvetica", 9.5, 0, 14},
	Heading: {"Helvetica-Bold", 11, 14, 0},
	Title:   {"Helvetica-Bold", 16, 0, 0},
}

// The record's pages fit on both A4 and Letter paper.
const recordWidth, recordHeight, recordMargin = 595, 792, 56

// appendRecord puts a new root above the file's own, so that the record inherits no turn or size from it.
func (f *file) appendRecord(catalog types.Dict) {
	root := types.Dict{"Type": types.Name("Pages")}
	rootRef, kids, fonts := f.add(root), types.Array{catalog["Pages"]}, types.Dict{}
	f.dict(catalog["Pages"])["Parent"] = rootRef
	for _, style := range styles {
		fonts[style.font] = types.Dict{"Type": types.Name("Font"), "Subtype": types.Name("Type1"), "BaseFont": types.Name(style.font), "Encoding": types.Name("WinAnsiEncoding")}
	}
	for _, content := range typeset(f.plan.Record) {
		kids = append(kids, f.add(types.Dict{
			"Type": types.Name("Page"), "Parent": rootRef, "MediaBox": types.NewIntegerArray(0, 0, recordWidth, recordHeight),
			"Resources": types.Dict{"Font": fonts}, "Contents": f.add(types.StreamDict{Dict: types.Dict{}, Raw: content}),
		}))
	}
	root["Kids"], root["Count"], catalog["Pages"] = kids, types.Integer(len(f.pages)+len(kids)-1), rootRef
}

// typeset returns the content of each page.
func typeset(record []Paragraph) (pages [][]byte) {
	var y float64
	for _, p := range record {
		style := styles[p.Style]
		y -= style.above
		for _, line := range wrap(inWinAnsi(p.Text), style.font, 1000*(recordWidth-2*recordMargin-style.indent)/style.size) {
			if y -= 1.3 * style.size; y < recordMargin {
				pages, y = append(pages, nil), recordHeight-recordMargin-style.size
			}
			last := &pages[len(pages)-1]
			*last = fmt.Appendf(*last, "BT /%s %g Tf %g %.1f Td <%x> Tj ET\n", style.font, style.size, recordMargin+style.indent, y, line)
		}
	}
	return pages
}

var arrows = strings.NewReplacer("→", "->", "\n", " ", "\t", " ")

// inWinAnsi spells out what the standard fonts lack, as in "<U+4E2D>". The annotations have every character.
func inWinAnsi(text string) string {
	var out []byte
	for _, r := range arrows.Replace(text) {
		if code, has := charmap.Windows1252.EncodeRune(r); has && r >= ' ' {
			out = append(out, code)
		} else {
			out = fmt.Appendf(out, "<%U>", r)
		}
	}
	return string(out)
}

// wrap breaks a text at spaces, or anywhere in a word that is too long. Room is in thousandths of the type's size.
func wrap(text, face string, room float64) (lines []string) {
	for text != "" {
		end := 0
		for used := 0; end < len(text); end++ {
			width, _ := font.CharWidth(context.Background(), face, rune(text[end])) // It cannot fail for a standard font.
			if used += width; float64(used) > room {
				break
			}
		}
		if end < len(text) {
			if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
				end = space
			}
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return lines
}
