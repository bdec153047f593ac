package content

import (
	"bytes"
	"slices"

	"chirograph/api"
	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
)

func (in *Interpreter) drawObject(xobject object.Value) {
	in.spend(400)
	switch xobject.Key("Subtype").Name() {
	case "Form":
		in.drawForm(xobject)
	case "Image":
		if in.layers.shows(xobject.Key("OC")) {
			in.drawImage(xobject)
		}
	case "":
		in.unread("something that the page draws is missing from the file")
	}
}

func (in *Interpreter) unread(reason string) {
	if !slices.Contains(in.page.Unread, reason) {
		in.page.Unread = append(in.page.Unread, reason)
	}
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

func (in *Interpreter) drawForm(form object.Value) {
	if slices.Contains(in.open, form.ID()) || len(in.open) == maxForms {
		in.file.Fail(api.Errorf(api.InputMalformed, "the PDF is damaged: a drawing in it contains itself; export it again"))
		return
	}
	outerState, outerSaved, outerText, outerResources, outerMarked := in.state, in.saved, in.text, in.resources, in.marked
	top := in.top()
	in.open, in.saved = append(in.open, form.ID()), nil
	in.marked = []marked{{tag: top.tag, off: top.off || !in.layers.shows(form.Key("OC"))}}
	s := &in.state
	s.ctm = matrixOf(form.Key("Matrix")).then(s.ctm)
	if box := form.Key("BBox"); box.Len() == 4 {
		s.clip, s.shaped = s.clip.Intersect(s.ctm.bounds(box.Floats())), s.shaped || !s.ctm.keepsAxes()
	}
	if !form.Key("Group").IsNull() {
		s.fade, s.fill.alpha, s.stroke.alpha = s.fade*s.fill.alpha, 1, 1
		s.inBlend = s.inBlend || s.blended || s.masked
	}
	if own := form.Key("Resources"); !own.IsNull() {
		in.resources = newResources(own)
	}
	in.run(in.formContent(form))
	in.open = in.open[:len(in.open)-1]
	in.state, in.saved, in.text, in.resources, in.marked = outerState, outerSaved, outerText, outerResources, outerMarked
}

// drawPattern reads one tile of a pattern that shows text.
func (in *Interpreter) drawPattern(pattern object.Value) {
	if !pattern.IsStream() || !in.spend(len(in.canvas.patterns)) || slices.Contains(in.canvas.patterns, pattern.ID()) {
		return
	}
	in.canvas.patterns = append(in.canvas.patterns, pattern.ID())
	if !bytes.Contains(in.formContent(pattern), []byte("BT")) {
		return
	}
	outer := in.state
	in.state.ctm, in.state.fill, in.state.shaped = in.toPage, ink{known: true, alpha: outer.fill.alpha}, true
	in.drawForm(pattern)
	in.state = outer
}

// inlineImage skips the data that follows ID.
func (in *Interpreter) inlineImage(lexer *syntax.Lexer, dict operands) {
	in.drawImage(object.Value{})
	data := lexer.Data
	for at := min(lexer.Pos+1+plainImageSize(dict), len(data)); ; at += 2 {
		next := bytes.Index(data[at:], []byte("EI"))
		if next < 0 {
			lexer.Pos = len(data)
			in.unread("an image on the page has no end, and what follows it is lost")
			return
		}
		if at += next; endsImage(data[at+2:]) {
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
