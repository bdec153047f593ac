package content

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/font"
	"chirograph/internal/extract/pdf/object"
)

// Flags of a form field.
const (
	multilineFlag  = 1 << 12
	passwordFlag   = 1 << 13
	pushButtonFlag = 1 << 16
	comboFlag      = 1 << 17
)

const twoValues = "a form field's value is not what its drawing shows"

var markup = regexp.MustCompile(`<[^>]*>`)

// richText returns the words of an annotation's XHTML.
func richText(v object.Value) string {
	return strings.TrimSpace(html.UnescapeString(markup.ReplaceAllString(textOf(v), "")))
}

// textOf reads a text string, or a stream in its place.
func textOf(v object.Value) string {
	if data, err := v.Stream(nil); err == nil {
		return strings.ToValidUTF8(string(data), font.Unknown)
	}
	return v.Text()
}

// drawnText draws an annotation's appearance, and returns the text in it.
func (in *Interpreter) drawnText(a object.Value) (text string, drawn bool) {
	first := len(in.page.Glyphs)
	drawn = in.drawAppearance(a)
	var out strings.Builder
	for _, g := range in.page.Glyphs[first:] {
		out.WriteString(g.Text)
	}
	return out.String(), drawn
}

func withoutSpaces(text string) string {
	return strings.Join(strings.Fields(font.NewGlyph("x" + text).Text[1:]), "")
}

func (in *Interpreter) drawFreeText(a object.Value) {
	said := cmp.Or(a.Key("Contents").Text(), richText(a.Key("RC")))
	shown, drawn := in.drawnText(a)
	switch {
	case !drawn:
		in.drawGround(a, a.Key("C"))
		in.write(a, said)
	case said != "" && withoutSpaces(shown) != withoutSpaces(said):
		in.doubtAnnotation(a, "a text annotation's words are not what its drawing shows")
	}
}

// drawGround fills an annotation's rectangle, as a viewer does that draws it afresh.
func (in *Interpreter) drawGround(a, components object.Value) {
	if fill, _ := colourOperators(components.Floats()); fill != "" {
		box := identity.bounds(a.Key("Rect").Floats())
		in.run(fmt.Appendf(nil, "q %s%f %f %f %f re f Q", fill, box.Left, box.Top, box.Width(), box.Height()))
	}
}

func (in *Interpreter) drawField(a object.Value) {
	kind, flags, box := a.Inherited("FT").Name(), a.Inherited("Ff").Int(), in.rectOf(a)
	if kind == "Btn" && flags&pushButtonFlag == 0 {
		in.drawTickBox(a)
		return
	}
	value, glyphs := valueOf(a), len(in.page.Glyphs)
	shown, drawn := in.drawnText(a)
	if !drawn {
		in.drawGround(a, a.Key("MK").Key("BG"))
	}
	// With NeedAppearances most viewers show the value, whatever the stored drawing says.
	redrawn := !drawn || in.file.Catalog.Key("AcroForm").Key("NeedAppearances").Bool()
	switch {
	case kind == "Btn":
		if !drawn {
			in.write(a, a.Key("MK").Key("CA").Text())
		}
	case shown == "" && (value == "" && kind != "Sig" || a.Inherited("V").IsNull()):
		if !in.top().off && box.Area() > 0 {
			in.page.Blanks = append(in.page.Blanks, box)
		}
	case kind == "Sig" || showsValue(a, shown, value):
	case kind == "Ch" && flags&comboFlag == 0: // A list shows every choice, and the chosen one only by its shading.
		in.doubtAnnotation(a, "a form field is a list, which shows its choice only by shading")
	default:
		if shown != "" || !redrawn {
			in.doubtAnnotation(a, twoValues)
		}
		if shown == "" || redrawn {
			in.scene.truncate(glyphs)
			in.writeValue(a, value)
		}
	}
}

// writeValue sets a field's value on the field's own ground, and doubts one that a viewer would not show whole.
func (in *Interpreter) writeValue(a object.Value, value string) {
	const letterWidth = 0.45 // as a share of the size, in most text
	first, flags := len(in.scene.pens), a.Inherited("Ff").Int()
	in.write(a, value)
	for i := first; i < len(in.scene.pens); i++ {
		in.scene.pens[i].ownGround = a.Key("MK").Key("BG").Len() == 0
	}
	box := in.rectOf(a)
	overflows := letterWidth*float64(in.state.size)*float64(utf8.RuneCountInString(value)) > float64(longerSide(box))
	if flags&passwordFlag != 0 || overflows && flags&multilineFlag == 0 {
		in.doubtAnnotation(a, "a form field may not show all of its value")
	}
}

// valueOf returns a field's value as it is worded for the reader.
func valueOf(a object.Value) string {
	var values []string
	for value := range a.Inherited("V").Each() {
		text := textOf(value)
		for option := range a.Inherited("Opt").Each() {
			if option.IsArray() && option.Index(0).Text() == text {
				text = option.Index(1).Text()
				break
			}
		}
		values = append(values, text)
	}
	return strings.TrimSpace(strings.Join(values, "\n"))
}

// showsValue allows that a field with a format shows 1000 as "$1,000.00".
func showsValue(a object.Value, shown, value string) bool {
	if withoutSpaces(shown) == withoutSpaces(value) {
		return true
	}
	digits := func(text string) string {
		return strings.Trim(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), ""), "0")
	}
	return !a.Inherited("AA").Key("F").IsNull() && digits(value) != "" && digits(shown) == digits(value)
}

func (in *Interpreter) drawTickBox(a object.Value) {
	box, value := in.rectOf(a), a.Inherited("V").Name()
	state := cmp.Or(a.Key("AS").Name(), value)
	ticked := state != "" && state != "Off"
	glyphs, paints := len(in.page.Glyphs), len(in.scene.paints)
	shown, _ := in.drawnText(a)
	inked := in.scene.isInked(box, paints) || slices.ContainsFunc(in.page.Glyphs[glyphs:], func(g Glyph) bool { return isSeen(&g) && g.Text != "☐" })
	// A group of radio buttons has one value, which is the name of the state of the chosen one.
	chosen := value != "" && value != "Off" && (value == state || !a.Key("AP").Key("N").Key(value).IsNull())
	redrawn := a.Key("AP").IsNull() || ticked && in.file.Catalog.Key("AcroForm").Key("NeedAppearances").Bool()
	if !redrawn && inked != ticked || value != "" && chosen != ticked {
		in.doubtAnnotation(a, twoValues)
	}
	if utf8.RuneCountInString(shown) <= 2 && longerSide(box) <= 2*smallMark {
		in.scene.truncate(glyphs)
		for i := paints; i < len(in.scene.paints); i++ {
			in.scene.paints[i].accounted = true
		}
	}
	in.scene.frames = slices.DeleteFunc(in.scene.frames, func(frame document.Box) bool { return middle(frame).in(box) })
	for i := range in.scene.paints[:paints] {
		if p := &in.scene.paints[i]; p.plain && encloses(box.Grown(2), p.box) {
			p.accounted = true
		}
	}
	in.spend(paints)
	if ticked {
		in.write(a, tickedBox.Text)
	} else if in.scene.wordingIn(box) == "" { // Else the page prints the empty box itself.
		in.write(a, emptyBox.Text)
	}
}

// write sets text in an annotation's rectangle, as a viewer does when no drawing is stored.
func (in *Interpreter) write(a object.Value, text string) {
	box := in.rectOf(a)
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' })
	if len(in.page.Glyphs)+len(lines) > maxGlyphs || !in.spend(8*len(text)) {
		in.exceed("has more than %d glyphs on a page", maxGlyphs)
		return
	}
	in.run([]byte(cmp.Or(a.Inherited("DA").Text(), in.file.Catalog.Key("AcroForm").Key("DA").Text())))
	with := in.brush(in.state.fill, box)
	if tiny := in.state.size > 0 && in.state.size < smallestLegible; tiny || with.isWhite() {
		with.unknown = faintLetters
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
			in.scene.write(g, with)
		}
		y += 1.2 * size
	}
}
