package content

import (
	"errors"
	"slices"

	"chirograph/api"
	"chirograph/internal/extract/pdf/bitmap"
	"chirograph/internal/extract/pdf/colour"
	"chirograph/internal/extract/pdf/font"
	"chirograph/internal/extract/pdf/object"
)

// Limits on what one page may hold. A dense page of small print has some 20,000 glyphs.
const (
	maxGlyphs   = 500_000
	maxOperands = 200_000
	maxNesting  = 10_000
	maxForms    = 32
	// maxWork bounds the steps taken over a small file: a second or two. A larger one may take workPerByte more
	// for each byte, since Word draws each dot of a dotted border as a picture.
	maxWork, workPerByte = 200_000_000, 250
)

// usualGlyphs is enough for a page of a contract, and spares growing the slice step by step.
const usualGlyphs = 5000

// Interpreter reads the pages of one file.
type Interpreter struct {
	file     *object.File
	fonts    map[int]*font.Font
	forms    map[int][]byte
	spaces   map[int]*colour.Space
	shadings map[int]*colour.Shading
	textures map[texture]ink
	images   bitmap.Store
	layers   layers
	// missing stands in for a font that the file does not define.
	missing *font.Font
	// work counts the steps taken, of which reported have been counted as progress.
	work, reported int

	source []byte
	page   Page
	// toPage maps the page's own space to Page's.
	toPage matrix
	// base is the space that patterns are laid out in.
	base      matrix
	resources *resources
	state     state
	saved     []state
	text      textState
	path      path
	marked    []marked
	scene     scene
	// open holds the forms that are being drawn, outermost first.
	open       []int
	annotation int32
	// groups counts the see-through groups, and lenient the open sections in which unknown operators are to be ignored.
	groups  int32
	lenient int
}

// state is the part of the graphics state that bears on what is seen.
type state struct {
	ctm  matrix
	clip clip

	fill, stroke ink
	// fade and groupBlend are those of the groups that enclose the drawing, and group is the innermost that has either.
	fade              float32
	group             int32
	blend, groupBlend blend
	// unknown holds what is set and not understood, by what set it.
	unknown        [unknownSettings]*doubt
	lineWidth      float64
	dashed, capped bool

	font                                            *font.Font
	size, charSpace, wordSpace, stretch, lead, rise float64
	mode                                            int
}

// NewInterpreter returns an interpreter for the pages of file.
func NewInterpreter(file *object.File) *Interpreter {
	in := &Interpreter{
		file: file, fonts: map[int]*font.Font{}, forms: map[int][]byte{}, layers: readLayers(file.Catalog),
		spaces: map[int]*colour.Space{}, shadings: map[int]*colour.Shading{}, textures: map[texture]ink{},
	}
	in.images.Progress = file.Progress
	in.work = -workPerByte * file.Size()
	in.reported = in.work
	in.scene = scene{page: &in.page, work: &in.work, images: &in.images}
	return in
}

// Page interprets a page, turned so that most of its text is upright. The result is valid until the next call.
func (in *Interpreter) Page(dict object.Value) (*Page, error) {
	in.source = in.source[:0]
	whole := true
	for stream := range dict.Key("Contents").Each() {
		if !stream.IsStream() {
			whole = false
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
	in.draw(dict, 0)
	if quarters := in.page.quartersToUpright(); quarters != 0 {
		in.draw(dict, quarters)
	}
	if !whole {
		in.scene.doubt(missingDrawing, in.page.box())
	}
	if !dict.Key("AA").IsNull() {
		in.scene.doubt(&doubt{"the page runs a script or an action, which may change what it shows", dict.Key("AA").Digest()}, in.page.box())
	}
	in.scene.read()
	in.spend(0)
	return &in.page, in.file.Err()
}

func (in *Interpreter) draw(dict object.Value, quarters int) {
	in.page = Page{Quarters: quarters, Glyphs: slices.Grow(in.page.Glyphs[:0], usualGlyphs)}
	in.toPage, in.page.Width, in.page.Height = display(dict, -quarters)
	in.path.points = in.path.points[:0]
	in.scene.reset()
	in.reset()
	in.resources = newResources(dict.Inherited("Resources"))
	in.run(in.source)
	in.annotate(dict.Key("Annots"))
}

func (in *Interpreter) reset() {
	black := ink{known: true, alpha: 1, space: colour.DeviceGray}
	in.state = state{ctm: in.toPage, clip: clip{box: in.page.box()}, fill: black, stroke: black, fade: 1, lineWidth: 1, stretch: 1}
	in.text = textState{matrix: identity, line: identity}
	in.saved, in.marked, in.annotation, in.lenient, in.base = in.saved[:0], in.marked[:0], 0, 0, in.toPage
	in.path.reset()
}

// spend counts steps of work, and reports whether interpreting may go on.
func (in *Interpreter) spend(steps int) bool {
	if in.work += steps; in.work > maxWork {
		in.exceed("is too intricate to read: drawing it takes more than %d steps", maxWork+workPerByte*in.file.Size())
	}
	const often = 100_000
	if in.work-in.reported > often && in.work <= maxWork {
		in.file.Progress.Add(in.work - in.reported)
		in.reported = in.work
	}
	return in.file.Err() == nil
}

func (in *Interpreter) exceed(what string, limit int) {
	in.file.Fail(api.Errorf(api.LimitExceeded, "the PDF "+what+", which is the limit", limit))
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
