package content

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"chirograph/api"
	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
)

var missingDrawing = &doubt{reason: "something that the page draws is missing from the file"}

func (in *Interpreter) drawObject(xobject object.Value) {
	in.spend(400)
	in.marked = append(in.marked, in.layers.apply(in.top(), xobject.Key("OC")))
	switch subtype := xobject.Key("Subtype").Name(); {
	case subtype == "Image":
		in.drawImage(xobject)
	case subtype == "Form" && xobject.Key("Ref").IsNull() && xobject.Key("Subtype2").IsNull():
		in.drawForm(xobject)
	case xobject.IsNull():
		in.scene.doubt(missingDrawing, in.state.clip.box)
	default:
		in.scene.doubt(&doubt{"the page draws an object of a kind that is not understood", xobject.Digest()}, in.state.clip.box)
	}
	in.marked = in.marked[:len(in.marked)-1]
}

func (in *Interpreter) formContent(form object.Value) []byte {
	source, ok := in.forms[form.ID()]
	if ok {
		in.file.Spend(len(source))
		return source
	}
	source, err := form.Stream(nil)
	if err != nil {
		in.file.Fail(err)
	}
	in.forms[form.ID()] = source
	return source
}

var knockout = &doubt{reason: "some wording lies in a group whose parts erase each other"}

// mayBeSeeThrough finds the operators that set or may hold transparency. Opaque parts erase each other in any group, and LibreOffice makes all its groups knock out.
var mayBeSeeThrough = regexp.MustCompile(`gs|Do|BI|sh|(?i:scn)`)

func (in *Interpreter) drawForm(form object.Value) {
	outer, s := in.state, &in.state
	s.ctm = matrixOf(form.Key("Matrix")).then(s.ctm)
	if group := form.Key("Group"); !group.IsNull() {
		if s.fill.alpha < 1-faintest || s.blend != nil {
			in.groups++
			s.group = in.groups
		}
		if s.blend != nil {
			s.groupBlend = s.blend
		}
		for _, d := range s.unknown {
			s.unknown[byGroup] = cmp.Or(s.unknown[byGroup], d)
		}
		if group.Key("K").Bool() && mayBeSeeThrough.Match(in.formContent(form)) {
			s.unknown[byGroup] = knockout
		}
		s.fade, s.fill.alpha, s.stroke.alpha, s.blend = s.fade*s.fill.alpha, 1, 1, nil
	}
	in.drawContent(form)
	in.state = outer
}

// drawContent runs the stream of a form or a pattern, within its bounds.
func (in *Interpreter) drawContent(form object.Value) {
	if slices.Contains(in.open, form.ID()) || len(in.open) == maxForms {
		in.file.Fail(api.Errorf(api.InputMalformed, "the PDF is damaged: a drawing in it contains itself; export it again"))
		return
	}
	outerSaved, outerText, outerResources, outerMarked, outerBase := in.saved, in.text, in.resources, in.marked, in.base
	top := in.top()
	in.open, in.saved, in.base = append(in.open, form.ID()), nil, in.state.ctm
	in.marked = []marked{{tag: top.tag, off: top.off, disputed: top.disputed}}
	if box := form.Key("BBox").Floats(); len(box) == 4 {
		in.path.reset()
		in.path.addRectangle(&in.state.ctm, box[0], box[1], box[2]-box[0], box[3]-box[1])
		in.clipToPath()
		in.path.reset()
	}
	if own := form.Key("Resources"); !own.IsNull() {
		in.resources = newResources(own)
	}
	in.run(in.formContent(form))
	in.open = in.open[:len(in.open)-1]
	in.saved, in.text, in.resources, in.marked, in.base = outerSaved, outerText, outerResources, outerMarked, outerBase
}

// inlineImage draws the image whose entries start at the given offset, and whose data follows the ID just read.
func (in *Interpreter) inlineImage(lexer *syntax.Lexer, dict operands, start int) {
	data := lexer.Data
	for at := min(lexer.Pos+1+plainImageSize(dict), len(data)); ; at += 2 {
		next := bytes.Index(data[at:], []byte("EI"))
		if next < 0 {
			lexer.Pos = len(data)
			in.scene.doubt(&doubt{"an image on the page has no end, and what follows it is lost", object.Digest(string(data[start:]))}, in.page.box())
			return
		}
		if at += next; endsImage(data[at+2:]) {
			if in.spend(4000) {
				in.drawImage(in.file.InlineImage(data[start:lexer.Pos-len("ID")], data[min(lexer.Pos+1, at):at]))
			}
			lexer.Pos = at + 2
			return
		}
	}
}

// endsImage reports whether what follows an "EI" is operators again, and not more of the image.
func endsImage(after []byte) bool {
	if len(after) > 0 && !syntax.IsSpace(after[0]) {
		return false
	}
	for _, b := range after[:min(len(after), 10)] {
		if b == '(' {
			break
		}
		if b > '~' || b < ' ' && (b == 0 || !syntax.IsSpace(b)) {
			return false
		}
	}
	return true
}

func (o operands) either(short, long string) (syntax.Token, bool) {
	if t, ok := o.entry(short); ok {
		return t, true
	}
	return o.entry(long)
}

// plainImageSize returns the least size of an inline image's data, or 0 if it is compressed.
func plainImageSize(dict operands) int {
	if _, filtered := dict.either("F", "Filter"); filtered {
		return 0
	}
	width, _ := dict.either("W", "Width")
	height, _ := dict.either("H", "Height")
	depth, _ := dict.either("BPC", "BitsPerComponent")
	bits := max(depth.Number, 1)
	switch space, _ := dict.either("CS", "ColorSpace"); string(space.Bytes) {
	case "RGB", "DeviceRGB":
		bits *= 3
	case "CMYK", "DeviceCMYK":
		bits *= 4
	}
	return int(min(max(width.Number*bits/8*height.Number, 0), object.MaxUnpacked))
}
