package content

import (
	"errors"
	"slices"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/font"
	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
)

// Limits on what one page may hold. A dense page of small print has some 20,000 glyphs.
const (
	maxGlyphs   = 500_000
	maxOperands = 200_000
	maxNesting  = 10_000
	maxForms    = 32
	// maxWork bounds the steps taken over a whole file: a second or two.
	maxWork = 200_000_000
)

// usualGlyphs is enough for a page of a contract, and spares growing the slice step by step.
const usualGlyphs = 5000

// Interpreter reads the pages of one file.
type Interpreter struct {
	file   *object.File
	fonts  map[int]*font.Font
	forms  map[int][]byte
	masks  map[int]*mask
	layers layers
	// missing stands in for a font that the file does not define.
	missing *font.Font
	work    int

	source []byte
	page   Page
	// toPage maps the page's own space to Page's.
	toPage    matrix
	resources *resources
	state     state
	saved     []state
	text      textState
	path      path
	marked    []marked
	canvas    canvas
	// open holds the forms that are being drawn, outermost first.
	open       []int
	annotation int32
}

// state is the part of the graphics state that bears on what is seen.
type state struct {
	ctm matrix
	// clip is the box around the clipping path; shaped says that the path is not that box.
	clip   document.Box
	shaped bool

	fill, stroke ink
	// fade is the opacity of the groups that enclose the drawing.
	fade float32
	// blended and masked say that what is beneath may show through, here or in an enclosing group.
	blended, masked, inBlend bool
	lineWidth                float64

	font                                            *font.Font
	size, charSpace, wordSpace, stretch, lead, rise float64
	mode                                            int
}

// NewInterpreter returns an interpreter for the pages of file.
func NewInterpreter(file *object.File) *Interpreter {
	return &Interpreter{file: file, fonts: map[int]*font.Font{}, forms: map[int][]byte{}, masks: map[int]*mask{}, layers: readLayers(file.Catalog)}
}

// Page interprets a page. The result is valid until the next call.
func (in *Interpreter) Page(dict object.Value) (*Page, error) {
	in.page = Page{Glyphs: slices.Grow(in.page.Glyphs[:0], usualGlyphs)}
	in.toPage, in.page.Width, in.page.Height = display(dict)
	in.canvas.reset()
	in.reset()
	in.resources = newResources(dict.Inherited("Resources"))
	in.source = in.source[:0]
	for stream := range dict.Key("Contents").Each() {
		if !stream.IsStream() {
			in.unread("something that the page draws is missing from the file")
			continue
		}
		data, err := stream.Stream(in.source)
		if err != nil {
			return nil, err
		}
		in.source = append(data, '\n')
	}
	if dict.KeyID("Contents") != 0 && dict.Key("Contents").IsNull() {
		in.file.Fail(errors.New("the content of one of its pages is missing"))
	}
	in.run(in.source)
	in.annotate(dict.Key("Annots"))
	in.strikeByRules()
	in.noteCovered()
	return &in.page, in.file.Err()
}

func (in *Interpreter) reset() {
	black := ink{known: true, alpha: 1}
	in.state = state{
		ctm: in.toPage, clip: document.Box{Right: in.page.Width, Bottom: in.page.Height},
		fill: black, stroke: black, fade: 1, lineWidth: 1, stretch: 1,
	}
	in.text = textState{matrix: identity, line: identity}
	in.saved, in.marked, in.annotation = in.saved[:0], in.marked[:0], 0
	in.path.reset()
}

// spend counts steps of work, and reports whether interpreting may go on.
func (in *Interpreter) spend(steps int) bool {
	if in.work += steps; in.work > maxWork {
		in.exceed("is too intricate to read: drawing it takes more than %d steps", maxWork)
	}
	return in.file.Err() == nil
}

func (in *Interpreter) exceed(what string, limit int) {
	in.file.Fail(api.Errorf(api.LimitExceeded, "the PDF "+what+", which is the limit", limit))
}

// operands are the tokens before an operator.
type operands []syntax.Token

// number returns the nth operand from the end, counting from 1, so that stray ones before do no harm.
func (o operands) number(n int) float64 {
	if n > len(o) {
		return 0
	}
	return o[len(o)-n].Number
}

func (o operands) bytes(n int) []byte {
	if n > len(o) || o[len(o)-n].Kind != syntax.Name && o[len(o)-n].Kind != syntax.String {
		return nil
	}
	return o[len(o)-n].Bytes
}

func (o operands) matrix() matrix {
	return matrix{o.number(6), o.number(5), o.number(4), o.number(3), o.number(2), o.number(1)}
}

// entry returns the token after a name, in a dictionary that is given inline.
func (o operands) entry(key string) (syntax.Token, bool) {
	for i := 0; i+1 < len(o); i++ {
		if o[i].Kind == syntax.Name && string(o[i].Bytes) == key {
			return o[i+1], true
		}
	}
	return syntax.Token{}, false
}

func (in *Interpreter) run(source []byte) {
	lexer := syntax.Lexer{Data: source}
	args := make(operands, 0, 16)
	for len(args) < maxOperands {
		args = append(args, syntax.Token{})
		t := &args[len(args)-1]
		lexer.Scan(t)
		switch {
		case t.Kind == syntax.End:
			return
		case t.Kind != syntax.Keyword || len(t.Bytes) > 3: // true, false and null are operands
			continue
		case string(t.Bytes) == "ID":
			in.inlineImage(&lexer, args)
		default:
			in.execute(t.Bytes, args[:len(args)-1])
		}
		if !in.spend(4 + len(args)) {
			return
		}
		args = args[:0]
		lexer.Release()
	}
	in.exceed("gives one operator more than %d operands", maxOperands)
}

func (in *Interpreter) execute(operator []byte, args operands) {
	switch string(operator) {
	case "q":
		if in.saved = append(in.saved, in.state); len(in.saved) > maxNesting {
			in.exceed("nests its drawing more than %d levels deep", maxNesting)
		}
	case "Q":
		if last := len(in.saved) - 1; last >= 0 {
			in.state, in.saved = in.saved[last], in.saved[:last]
		}
	case "cm":
		in.state.ctm = args.matrix().then(in.state.ctm)
	case "w":
		in.state.lineWidth = args.number(1)
	case "gs":
		in.setParameters(in.resources.find("ExtGState", args.bytes(1)))
	case "Do":
		in.drawObject(in.resources.find("XObject", args.bytes(1)))
	case "sh":
		in.canvas.add(paint{box: in.state.clip})
	case "BMC", "BDC":
		in.beginMarked(args)
	case "EMC":
		in.endMarked()
	default:
		_ = in.textOperator(operator, args) || in.pathOperator(operator, args) || in.colourOperator(operator, args)
	}
}

func (in *Interpreter) setParameters(dict object.Value) {
	s := &in.state
	if alpha := dict.Key("ca"); alpha.IsNumber() {
		s.fill.alpha = float32(alpha.Float())
	}
	if alpha := dict.Key("CA"); alpha.IsNumber() {
		s.stroke.alpha = float32(alpha.Float())
	}
	if width := dict.Key("LW"); width.IsNumber() {
		s.lineWidth = width.Float()
	}
	if mode := dict.Key("BM"); !mode.IsNull() {
		s.blended = mode.Name() != "Normal" && mode.Name() != "Compatible"
	}
	if mask := dict.Key("SMask"); !mask.IsNull() {
		s.masked = mask.Name() != "None"
	}
	if chosen := dict.Key("Font"); chosen.IsArray() {
		s.font, s.size = in.loadFont(chosen.Index(0)), chosen.Index(1).Float()
	}
	in.spend(100)
}

// resources are the named objects that a page or form may use.
type resources struct {
	dict  object.Value
	fonts map[string]*font.Font
}

func newResources(dict object.Value) *resources {
	return &resources{dict: dict, fonts: map[string]*font.Font{}}
}

func (r *resources) find(kind string, name []byte) object.Value {
	return r.dict.Key(kind).Key(string(name))
}

func (in *Interpreter) fontNamed(name []byte) *font.Font {
	f := in.resources.fonts[string(name)]
	if f == nil {
		f = in.loadFont(in.resources.find("Font", name))
		in.resources.fonts[string(name)] = f
	}
	return f
}

func (in *Interpreter) loadFont(dict object.Value) *font.Font {
	f := in.fonts[dict.ID()]
	if dict.IsNull() {
		f = in.missing
	}
	if f != nil {
		return f
	}
	in.spend(10_000)
	f = font.Load(dict)
	if dict.IsNull() {
		in.missing = f
	} else if dict.ID() != 0 {
		in.fonts[dict.ID()] = f
	}
	return f
}
