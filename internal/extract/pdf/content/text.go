package content

import (
	"math"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/font"
	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
)

type textState struct {
	matrix, line matrix
	// spaced and moved are for the next glyph.
	spaced, moved bool
}

func (in *Interpreter) textOperator(operator []byte, args operands) bool {
	s := &in.state
	switch string(operator) {
	case "BT":
		in.text.startLine(identity)
	case "ET":
	case "Tm":
		in.text.startLine(args.matrix())
	case "TD":
		s.lead = -args.number(1)
		in.text.moveLine(args.number(2), args.number(1))
	case "Td":
		in.text.moveLine(args.number(2), args.number(1))
	case "T*":
		in.text.moveLine(0, -s.lead)
	case "Tf":
		s.font, s.size = in.fontNamed(args.bytes(2)), args.number(1)
	case "Tc":
		s.charSpace = args.number(1)
	case "Tw":
		s.wordSpace = args.number(1)
	case "Tz":
		s.stretch = args.number(1) / 100
	case "TL":
		s.lead = args.number(1)
	case "Ts":
		s.rise = args.number(1)
	case "Tr":
		s.mode = int(args.number(1))
	case "TJ":
		in.show(args)
	case `"`:
		s.wordSpace, s.charSpace = args.number(3), args.number(2)
		fallthrough
	case "'":
		in.text.moveLine(0, -s.lead)
		fallthrough
	case "Tj":
		in.show(args[max(len(args)-1, 0):])
	default:
		return false
	}
	return true
}

func (t *textState) startLine(m matrix) { t.matrix, t.line, t.moved = m, m, true }

func (t *textState) moveLine(x, y float64) {
	t.line.shift(x, y)
	t.startLine(t.line)
}

// cursor holds what the glyphs of one text operator share.
type cursor struct {
	model Glyph
	// origin maps a distance along the text, in its x, to the page.
	origin matrix
	// along is the distance covered so far, and unit its length on the page.
	along, unit float64
	letter      letter
}

// smallestLegible is the type size, in points, below which text counts as hidden.
const smallestLegible = 2

func (in *Interpreter) newCursor() cursor {
	s := &in.state
	m := in.text.matrix.then(s.ctm)
	m.shift(0, s.rise)
	if s.font.Vertical {
		m.a, m.b, m.c, m.d = -m.c, -m.d, m.a, m.b
	} else {
		m.a, m.b = m.a*s.stretch, m.b*s.stretch
	}
	p := cursor{origin: m, unit: math.Sqrt(m.a*m.a + m.b*m.b)}
	em := math.Abs(s.size * s.font.Em)
	top := in.top()
	p.model = Glyph{Angle: angleOf(m.a*s.size, m.b*s.size), Tag: top.tag, Annotation: in.annotation}
	if p.unit > 0 {
		p.model.Size = bounded(em * math.Abs(m.a*m.d-m.b*m.c) / p.unit)
	}
	fills, strokes := s.mode%2 == 0, s.mode%4 == 1 || s.mode%4 == 2
	with := in.textBrush(fills, strokes, p.model.Size)
	if mirrored := m.a*m.d > m.b*m.c; mirrored && !s.font.Vertical && !s.font.OwnSpace {
		with.unknown = mirroredLetters
	}
	if s.font.Bold || fills && strokes {
		p.model.Marks |= document.Bold
	}
	if s.font.Italic || math.Abs(m.a*m.c+m.b*m.d) > 0.15*math.Abs(m.a*m.d-m.b*m.c) {
		p.model.Marks |= document.Italic
	}
	p.model.Marks |= with.inkMark() | slightness(p.model.Size, bounded(em*p.unit)/max(p.model.Size, 0.1))
	p.letter = letter{pen: in.scene.penFor(&with), unseen: (!fills && !strokes || with.alpha < faintest) && with.unknown == nil}
	if p.letter.unseen || top.off || p.model.Size < smallestLegible || em*p.unit < smallestLegible/4. {
		p.model.Marks |= document.Hidden
	}
	p.model.Size = max(p.model.Size, 0.1)
	return p
}

var (
	mirroredLetters = &doubt{reason: "some letters are mirrored"}
	blottedLetters  = &doubt{reason: "some letters are outlined too heavily to be read"}
	clippingLetters = &doubt{reason: "some letters are cut out of other paint"}
)

func (in *Interpreter) textBrush(fills, strokes bool, size float32) brush {
	s := &in.state
	with := in.brush(s.fill, s.clip.box)
	if strokes && (!fills || with.isWhite()) {
		with = in.brush(s.stroke, s.clip.box)
	}
	const firstClippingMode = 4
	switch {
	case s.mode >= firstClippingMode || s.mode < 0:
		with.unknown, s.unknown[byClipping] = clippingLetters, clippingLetters
	case strokes && s.stroke.alpha >= faintest && bounded(s.lineWidth*s.ctm.scale()) > 0.15*size:
		with.unknown = blottedLetters
	}
	return with
}

// show draws the strings among items, moved apart by the numbers between them.
func (in *Interpreter) show(items operands) {
	s := &in.state
	if s.font == nil {
		s.font = in.loadFont(object.Value{})
	}
	p := in.newCursor()
	for i := range items {
		switch item := &items[i]; {
		case item.Kind == syntax.String:
			in.showString(&p, item.Bytes)
		case item.Kind == syntax.Number && s.font.Vertical:
			p.along += item.Number / 1000 * s.size
		case item.Kind == syntax.Number:
			p.along -= item.Number / 1000 * s.size
		}
	}
	if s.font.Vertical {
		in.text.matrix.shift(0, -p.along)
	} else {
		in.text.matrix.shift(p.along*s.stretch, 0)
	}
}

func (in *Interpreter) showString(p *cursor, codes []byte) {
	s := &in.state
	if len(in.page.Glyphs)+len(codes)/4 > maxGlyphs {
		in.exceed("has more than %d glyphs on a page", maxGlyphs)
		return
	}
	in.work += 8 * len(codes)
	for len(codes) > 0 {
		shown, n := s.font.Next(codes)
		advance := shown.Width * s.size
		switch shown.Class {
		case font.Space:
			in.text.spaced = true
		case font.Invisible:
		default:
			in.place(p, shown, advance)
		}
		p.along += advance + s.charSpace
		if n == 1 && codes[0] == ' ' {
			p.along += s.wordSpace
		}
		codes = codes[n:]
	}
}

func (in *Interpreter) place(p *cursor, shown *font.Glyph, advance float64) {
	in.page.Glyphs = append(in.page.Glyphs, p.model)
	g := &in.page.Glyphs[len(in.page.Glyphs)-1]
	g.Glyph, g.Advance = shown, bounded(math.Abs(advance)*p.unit)
	g.X, g.Y = bounded(p.origin.e+p.along*p.origin.a), bounded(p.origin.f+p.along*p.origin.b)
	g.Spaced, g.Moved = in.text.spaced, in.text.moved
	in.text.spaced, in.text.moved = false, false
	in.scene.letters = append(in.scene.letters, p.letter)
	if shown.Disputed && !p.letter.unseen {
		in.scene.letters[len(in.scene.letters)-1].doubt = disputedLetters
	}
}

var disputedLetters = &doubt{reason: "a font draws other letters than it declares"}
