package content

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/font"
	"chirograph/internal/extract/pdf/object"
)

// Flags of an annotation, and of a form field.
const (
	hiddenFlag     = 1 << 1
	noViewFlag     = 1 << 5
	pushButtonFlag = 1 << 16
)

// annotate draws a page's annotations and form fields over it.
func (in *Interpreter) annotate(annotations object.Value) {
	number := int32(0)
	for a := range annotations.Each() {
		if !in.spend(2000) {
			return
		}
		in.reset()
		number++
		in.annotation = number
		off := a.Key("F").Int()&(hiddenFlag|noViewFlag) != 0 || !in.layers.shows(a.Key("OC"))
		in.marked = append(in.marked, marked{tag: Untagged, off: off})
		in.drawAnnotation(a)
	}
}

func (in *Interpreter) drawAnnotation(a object.Value) {
	switch a.Key("Subtype").Name() {
	case "Popup":
		return
	case "Link":
		in.link(a)
		in.drawAppearance(a)
		return
	case "Widget":
		in.drawField(a)
		return
	case "FreeText":
		if !in.drawAppearance(a) {
			in.write(a, a.Key("Contents").Text())
		}
		return
	case "StrikeOut", "Redact":
		in.strikeOut(a)
	case "Highlight", "Underline", "Squiggly", "Text":
	case "FileAttachment", "RichMedia", "Movie", "Sound", "3D":
		in.unread("a file is attached to the page")
	default:
		if in.drawAppearance(a) {
			return
		}
		in.drawShape(a)
	}
	if comment := strings.TrimSpace(a.Key("Contents").Text()); comment != "" && !in.top().off && in.spend(len(comment)) {
		in.page.Comments = append(in.page.Comments, comment)
	}
}

// areas returns the boxes that a link or a text markup covers.
func (in *Interpreter) areas(a object.Value) []document.Box {
	var boxes []document.Box
	for quad := range slices.Chunk(a.Key("QuadPoints").Floats(), 8) {
		boxes = append(boxes, in.toPage.bounds(quad))
	}
	if boxes == nil {
		return []document.Box{in.toPage.bounds(a.Key("Rect").Floats())}
	}
	return boxes
}

func (in *Interpreter) link(a object.Value) {
	action := a.Key("A")
	file := action.Key("F")
	target := cmp.Or(strings.ToValidUTF8(string(action.Key("URI").Bytes()), font.Unknown), file.Text(), file.Key("F").Text())
	if target == "" || !in.spend(len(target)) {
		return
	}
	in.page.Links = append(in.page.Links, target)
	for _, box := range in.areas(a) {
		for g := range in.glyphsIn(box) {
			g.Link = int32(len(in.page.Links))
		}
	}
}

func (in *Interpreter) strikeOut(a object.Value) {
	if in.top().off {
		return
	}
	for _, box := range in.areas(a) {
		for g := range in.glyphsIn(box) {
			g.Marks |= document.Struck
		}
	}
}

// drawAppearance reports whether the annotation's own drawing shows any text.
func (in *Interpreter) drawAppearance(a object.Value) bool {
	form := a.Key("AP").Key("N")
	if !form.IsStream() {
		form = form.Key(a.Key("AS").Name())
	}
	from, to := matrixOf(form.Key("Matrix")).bounds(form.Key("BBox").Floats()), identity.bounds(a.Key("Rect").Floats())
	if !form.IsStream() || from.Area() == 0 {
		return false
	}
	x, y := float64(to.Width()/from.Width()), float64(to.Height()/from.Height())
	in.state.ctm = matrix{x, 0, 0, y, float64(to.Left) - x*float64(from.Left), float64(to.Top) - y*float64(from.Top)}.then(in.toPage)
	if opacity := a.Key("CA"); opacity.IsNumber() {
		in.state.fade = float32(opacity.Float())
	}
	page, before := in.resources, len(in.page.Glyphs)
	in.resources = newResources(in.file.Catalog.Key("AcroForm").Key("DR"))
	in.drawForm(form)
	in.resources = page
	return len(in.page.Glyphs) > before
}

// drawShape stands in for the viewer where a line or a filled square comes without a drawing.
func (in *Interpreter) drawShape(a object.Value) {
	if in.top().off || !a.Key("AP").IsNull() {
		return
	}
	for stroke := range a.Key("InkList").Each() {
		in.canvas.addFreehand(in.toPage.bounds(stroke.Floats()))
	}
	if line := a.Key("L"); line.IsArray() {
		in.canvas.addFreehand(in.toPage.bounds(line.Floats()))
	}
	if opacity := a.Key("CA"); a.Key("Subtype").Name() == "Square" && a.Key("IC").Len() > 0 && (opacity.IsNull() || opacity.Float() == 1) {
		in.cover(in.toPage.bounds(a.Key("Rect").Floats()), false)
	}
}

func (in *Interpreter) drawField(a object.Value) {
	kind := a.Inherited("FT").Name()
	if kind == "Btn" && a.Inherited("Ff").Int()&pushButtonFlag == 0 {
		in.drawTickBox(a)
		return
	}
	var values []string
	for value := range a.Inherited("V").Each() {
		values = append(values, value.Text())
	}
	value := strings.TrimSpace(strings.Join(values, "\n"))
	// With NeedAppearances a viewer shows the value, whatever the stored drawing says.
	stale := kind == "Tx" && value != "" && in.file.Catalog.Key("AcroForm").Key("NeedAppearances").Bool()
	if stale || !in.drawAppearance(a) {
		in.write(a, value)
	}
}

func (in *Interpreter) drawTickBox(a object.Value) {
	if state := cmp.Or(a.Key("AS").Name(), a.Inherited("V").Name()); state != "" && state != "Off" {
		in.write(a, "☒")
		return
	}
	for range in.glyphsIn(in.toPage.bounds(a.Key("Rect").Floats())) {
		return // The page prints the empty box itself.
	}
	in.write(a, "☐")
}

// write sets text in an annotation's rectangle, as a viewer does when no drawing is stored.
func (in *Interpreter) write(a object.Value, text string) {
	box := in.toPage.bounds(a.Key("Rect").Floats())
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' })
	if len(in.page.Glyphs)+len(lines) > maxGlyphs || !in.spend(8*len(text)) {
		in.exceed("has more than %d glyphs on a page", maxGlyphs)
		return
	}
	const size = 10
	y := max((box.Top+box.Bottom)/2+0.3*size-0.6*size*float32(len(lines)-1), box.Top+size/2)
	for _, line := range lines {
		shown := font.NewGlyph(strings.TrimSpace(line))
		g := Glyph{Glyph: &shown, X: box.Left, Y: y, Size: size, Tag: Untagged, Annotation: in.annotation, Spaced: true}
		g.Advance = min(box.Width(), size/2*float32(utf8.RuneCountInString(line)))
		if in.top().off || box.Area() == 0 {
			g.Marks = document.Hidden
		}
		if strings.TrimSpace(line) != "" {
			in.page.Glyphs = append(in.page.Glyphs, g)
		}
		y += 1.2 * size
	}
}
