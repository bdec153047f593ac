package content

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/font"
	"chirograph/internal/extract/pdf/object"
)

// Flags of an annotation.
const (
	hiddenFlag       = 1 << 1
	printFlag        = 1 << 2
	noViewFlag       = 1 << 5
	toggleNoViewFlag = 1 << 8
)

var (
	screenOrPrint = &doubt{reason: "something shows on screen or in print, but not in both"}
	// secondAccount marks what an annotation's entries describe, where it also has a drawing. Some viewers go by each.
	secondAccount = &doubt{reason: "a mark on some wording is drawn otherwise than it is described"}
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
		flags, m := a.Key("F").Int(), marked{tag: Untagged}
		onScreen, inPrint := flags&noViewFlag == 0, flags&printFlag != 0
		if m.off = flags&hiddenFlag != 0 || !onScreen && !inPrint; !m.off && (onScreen != inPrint || flags&toggleNoViewFlag != 0) {
			m.disputed = screenOrPrint
		}
		in.marked = append(in.marked, in.layers.apply(m, a.Key("OC")))
		in.drawAnnotation(a)
	}
}

func (in *Interpreter) rectOf(a object.Value) document.Box {
	return in.toPage.bounds(a.Key("Rect").Floats())
}

// doubtAnnotation reports an annotation that is shown as unverified.
func (in *Interpreter) doubtAnnotation(a object.Value, reason string) {
	if box := in.rectOf(a); !in.top().off {
		in.scene.doubtOf(&doubt{reason, a.Digest()}, box, in.scene.wordingIn(box))
	}
}

func (in *Interpreter) drawAnnotation(a object.Value) {
	glyphs, paints := len(in.page.Glyphs), len(in.scene.paints)
	switch subtype := a.Key("Subtype").Name(); subtype {
	case "Popup":
		if !a.Key("Parent").IsNull() { // It shows its parent's comment.
			return
		}
	case "Link":
		in.link(a)
		// A border may fill a link that is only a little higher.
		if width := borderWidth(a); !in.drawAppearance(a) && (width > thickestRule || width > 1 && float64(in.rectOf(a).Height()) < 4*width) {
			in.drawDescribed(a, "Square")
		}
		return
	case "Widget":
		in.drawField(a)
		return
	case "FreeText":
		in.drawFreeText(a)
		return
	case "Text":
		const iconSize = 32
		if longerSide(in.rectOf(a)) > iconSize {
			in.drawAppearance(a)
		}
	case "Highlight", "Underline", "Squiggly", "StrikeOut":
		in.drawMarkup(a, subtype)
	case "Ink", "Line", "Square", "Circle", "Polygon", "PolyLine":
		if in.scene.kinds[in.annotation] = document.Ink; !in.drawAppearance(a) || len(in.scene.paints) == paints {
			in.drawDescribed(a, subtype)
		}
	case "Stamp", "Caret", "Watermark":
		if in.scene.kinds[in.annotation] = document.Stamp; !in.drawAppearance(a) {
			in.doubtAnnotation(a, "a stamp has no drawing, so each viewer shows its own")
		}
	case "Redact":
		in.doubtAnnotation(a, "some wording is marked for redaction, which has not been applied")
	case "FileAttachment", "RichMedia", "Movie", "Sound", "Screen", "3D":
		in.doubtAnnotation(a, "a file is attached to the page")
	default:
		in.drawAppearance(a)
		in.doubtAnnotation(a, "the page has an annotation of a kind that is not understood")
	}
	if comment := cmp.Or(strings.TrimSpace(a.Key("Contents").Text()), richText(a.Key("RC"))); comment != "" && !in.top().off && len(in.page.Glyphs) == glyphs && in.spend(len(comment)) {
		in.page.Comments = append(in.page.Comments, comment)
	}
}

// areas returns the boxes, in the page's own space, that a link or a text markup covers.
func areas(a object.Value) []document.Box {
	var boxes []document.Box
	for quad := range slices.Chunk(a.Key("QuadPoints").Floats(), 8) {
		boxes = append(boxes, identity.bounds(quad))
	}
	if boxes == nil {
		return []document.Box{identity.bounds(a.Key("Rect").Floats())}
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
	for _, box := range areas(a) {
		for _, g := range in.scene.glyphsIn(in.toPage.boundsOf(box)) {
			g.Link = int32(len(in.page.Links))
		}
	}
}

func appearanceOf(a object.Value) object.Value {
	form := a.Key("AP").Key("N")
	if !form.IsStream() {
		form = form.Key(a.Key("AS").Name())
	}
	return form
}

// drawAppearance reports whether the annotation has a drawing of its own.
func (in *Interpreter) drawAppearance(a object.Value) bool {
	form := appearanceOf(a)
	from, to := matrixOf(form.Key("Matrix")).bounds(form.Key("BBox").Floats()), identity.bounds(a.Key("Rect").Floats())
	if !form.IsStream() || from.Area() == 0 {
		if unchosen := len(a.Key("AP").Key("N").Keys()) > 0 && a.Key("AS").IsNull(); unchosen && to.Area() > 0 {
			in.doubtAnnotation(a, "an annotation does not say how it is to be drawn, so viewers differ")
		}
		return false
	}
	outer, page := in.state, in.resources
	x, y := float64(to.Width()/from.Width()), float64(to.Height()/from.Height())
	in.state.ctm = matrix{x, 0, 0, y, float64(to.Left) - x*float64(from.Left), float64(to.Top) - y*float64(from.Top)}.then(in.toPage)
	in.resources = newResources(in.file.Catalog.Key("AcroForm").Key("DR"))
	if mode, understood := blends[cmp.Or(a.Key("BM").Name(), "Normal")]; understood {
		in.state.groupBlend = mode
	} else {
		in.state.unknown[byGroup] = &doubt{"a blend mode may hide or change some wording", a.Digest()}
	}
	paints, pens := len(in.scene.paints), len(in.scene.pens)
	in.drawForm(form)
	in.state, in.resources = outer, page
	// Only some viewers fade a drawing by the annotation's opacity, which matters once that would make it vanish.
	if opacity := a.Key("CA"); opacity.IsNumber() && opacity.Float() < legible && len(in.scene.paints)+len(in.scene.pens) > paints+pens {
		in.doubtAnnotation(a, "an annotation is invisible in some viewers and not in others")
	}
	return true
}

// drawMarkup draws a highlight or a line on some wording, both as it is stored and as it is described.
func (in *Interpreter) drawMarkup(a object.Value, subtype string) {
	first := len(in.scene.paints)
	if in.drawAppearance(a) {
		in.marked[0].disputed = secondAccount
	}
	for i := first; i < len(in.scene.paints); i++ {
		// A highlighter's stroke has round ends.
		if p := &in.scene.paints[i]; p.shape != nil && p.halfWidth == 0 && (p.blend != nil || p.alpha < 1) {
			p.plain = !slices.ContainsFunc(p.shape.parts, func(part subpath) bool { return abs(part.area()) < 0.75*part.box.Area() })
		}
	}
	in.drawDescribed(a, subtype)
	for i := first; i < len(in.scene.paints); i++ {
		// A strike that is not printed is a reviewer's, and strikes all the same.
		if p := &in.scene.paints[i]; subtype == "StrikeOut" && p.disputed == screenOrPrint && isThin(p.box) && !p.isWhite() {
			p.disputed = nil
		}
	}
}

func borderWidth(a object.Value) float64 {
	for _, width := range []object.Value{a.Key("BS").Key("W"), a.Key("Border").Index(2)} {
		if width.IsNumber() {
			return width.Float()
		}
	}
	return 1
}

// colourOperators spells the operators that select a colour given by its components, to fill and to stroke.
func colourOperators(components []float64) (fill, stroke string) {
	name, ok := map[int]string{1: " g ", 3: " rg ", 4: " k "}[len(components)]
	if !ok {
		return "", ""
	}
	numbers := strings.Trim(fmt.Sprintf("%f", components), "[]")
	return numbers + name, numbers + strings.ToUpper(name)
}

// lineEndings spells what a line has at its two ends: an arrowhead, which may point back along it, or for any other kind a bar.
func lineEndings(a object.Value) (source []byte) {
	const size = 6
	path := slices.Concat(a.Key("L").Floats(), a.Key("Vertices").Floats())
	if len(path) < 4 {
		return nil
	}
	n := len(path)
	for i, end := range [2][4]float64{{path[0], path[1], path[2], path[3]}, {path[n-2], path[n-1], path[n-4], path[n-3]}} {
		kind, x, y := cmp.Or(a.Key("LE").Index(i).Name(), "None"), end[0], end[1]
		if kind == "None" {
			continue
		}
		dy, dx := math.Sincos(math.Atan2(end[3]-y, end[2]-x))
		back := map[string]float64{"OpenArrow": size, "ClosedArrow": size, "ROpenArrow": -size, "RClosedArrow": -size}[kind]
		source = fmt.Appendf(source, "%f %f m %f %f l %f %f l S ", x+back*dx-size/2*dy, y+back*dy+size/2*dx, x, y, x+back*dx+size/2*dy, y+back*dy-size/2*dx)
	}
	return source
}

// drawDescribed stands in for the viewer, and draws an annotation from its entries.
func (in *Interpreter) drawDescribed(a object.Value, subtype string) {
	ownFill, ownStroke := colourOperators(a.Key("C").Floats())
	interior, _ := colourOperators(a.Key("IC").Floats())
	source := fmt.Appendf(nil, "%s%s%f w ", ownStroke, interior, borderWidth(a))
	finish := map[bool]string{false: "s ", true: "b "}[interior != ""]
	polyline := func(v object.Value, end string) {
		operator := "m"
		for pair := range slices.Chunk(v.Floats(), 2) {
			source, operator = fmt.Appendf(source, "%f %f %s ", pair[0], pair[len(pair)-1], operator), "l"
		}
		source = append(source, end...)
	}
	for _, box := range areas(a) {
		x, y, w, h := box.Left, box.Top, box.Width(), box.Height()
		switch subtype {
		case "Highlight":
			in.state.blend = blends["Multiply"]
			source = fmt.Appendf(source, "%s%f %f %f %f re f ", cmp.Or(ownFill, "1 1 0 rg "), x, y, w, h)
		case "Underline", "Squiggly":
			source = fmt.Appendf(source, "0.5 w %f %f m %f %[2]f l S ", x, y+0.07*h, x+w)
		case "StrikeOut":
			source = fmt.Appendf(source, "1 w %f %f m %f %[2]f l S ", x, y+0.45*h, x+w)
		case "Square":
			source = fmt.Appendf(source, "%f %f %f %f re %s", x, y, w, h, finish)
		case "Circle":
			source = fmt.Appendf(source, "q %f 0 0 %f %f %f cm 1 0 m 1 .55 .55 1 0 1 c -.55 1 -1 .55 -1 0 c -1 -.55 -.55 -1 0 -1 c .55 -1 1 -.55 1 0 c Q %s",
				w/2, h/2, x+w/2, y+h/2, finish)
		}
	}
	for stroke := range a.Key("InkList").Each() {
		polyline(stroke, "1 J S ")
	}
	polyline(a.Key("L"), "S ")
	source = append(source, lineEndings(a)...)
	polyline(a.Key("Vertices"), map[bool]string{false: "S", true: finish}[subtype == "Polygon"])
	if opacity := a.Key("CA"); opacity.IsNumber() {
		in.state.fade = share(opacity)
	}
	in.run(source)
}
