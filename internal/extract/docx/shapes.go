package docx

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"chirograph/internal/document"
)

const (
	// thinnestShape, in points, tells a shape from a rule or a line to sign on.
	thinnestShape = 4
	emusPerPoint  = 12700
)

// figure is one drawing as Word places it: a picture, a shape, or a group or canvas of them.
type figure struct {
	size document.Size
	// x and y are its offsets, if it floats. They count from its paragraph's corner if byParagraph.
	x, y                float32
	floats, byParagraph bool
	// from is that of its Frame, or 0 if it is placed by something that only a layout could tell, such as a character.
	from  int
	layer int
	// inCell: x counts from the start of its table cell's text.
	inCell bool
	// link is where a click on it leads.
	link string
	// down names what y counts from, as Word does.
	down string
	// overlaid says that text does not make way for it, and behind that the text is on top.
	overlaid, behind bool
	// offPage says that it lies wholly to the left of the paper.
	offPage bool
	// shapes describes those that show, and ornate says that one is more than a rule or a box.
	shapes strings.Builder
	ornate bool
	// obscures says that a rule or box could strike or cover words.
	obscures bool
	// black says that a box is black, and has no text.
	black bool
	// understood says that something in it was read, and pictured that the last graphic is its picture.
	understood, pictured bool
}

func (f *figure) box() document.Box {
	return document.Box{Left: f.x, Top: f.y, Right: f.x + f.size.Width, Bottom: f.y + f.size.Height}
}

// frameOrigin gives a Frame's From for the things that a drawing's offsets count from.
func (s *story) frameOrigin(across, down string) int {
	if s.table != nil || s.nesting > 0 || !slices.Contains([]string{"", "text", "column", "margin", "page"}, across) {
		return 0
	}
	paragraph, _ := s.paragraphNode.Bounds()
	return map[string]int{"": paragraph, "text": paragraph, "paragraph": paragraph, "page": document.FromPage, "margin": document.FromMargin}[down]
}

// floatingFrame places the shape that is being read, unless it is in a group or turned.
func (s *story) floatingFrame() *document.Frame {
	if f := s.figure; f.floats && f.from != 0 && s.placed.unit == (document.Size{}) && s.placed.turn == 0 {
		return &document.Frame{Box: f.box(), Margin: s.page().left, From: f.from, Layer: f.layer}
	}
	return nil
}

// frameInCell is floatingFrame in a table.
func (s *story) frameInCell() *document.CellFrame {
	if f := s.figure; f.inCell && s.cell != nil && f.down == "paragraph" && s.placed.unit == (document.Size{}) && s.placed.turn == 0 {
		paragraph, _ := s.paragraphNode.Bounds()
		return &document.CellFrame{Frame: document.Frame{Box: f.box(), From: paragraph, Layer: f.layer}, Cell: *s.cell}
	}
	return nil
}

// floatingBand says how far down the figure that is being read floats.
func (s *story) floatingBand() *document.Band {
	const widestMargin = 144
	f := s.figure
	band := &document.Band{Top: f.y, Bottom: f.y + f.size.Height}
	switch {
	case !f.floats || s.nesting > 0:
		return nil
	case f.from > 0, f.down == "paragraph", f.down == "line":
		band.FromText = true
	case s.table != nil:
		return nil
	case f.from == document.FromMargin, f.down == "margin":
		band.Bottom += widestMargin
	case f.from != document.FromPage && f.down != "page" && f.down != "topMargin":
		return nil
	}
	return band
}

// endFigure adds the Drawing that a figure's shapes make. Rules and boxes that text makes way for are decoration.
func (s *story) endFigure(n node) {
	switch f := s.figure; {
	case !s.isShown():
	case f.ornate:
		s.addGraphic(f.size, f.shapes.String())
	case f.overlaid && f.obscures:
		g := s.addGraphic(f.size, f.shapes.String())
		g.Plain = !f.byParagraph || !s.coversWords(f.box())
		g.Black = g.Plain && f.black
	case f.black:
		s.addBlackPanel(f.size)
	case !f.understood && f.size.Width*f.size.Height > 0:
		s.addGraphic(f.size, markupOf(n))
	}
}

func (s *story) addBlackPanel(size document.Size) {
	g := s.addGraphic(size, "a black panel")
	g.Plain, g.Black = true, true
}

// placing is how the enclosing groups and shape show their content.
type placing struct {
	size document.Size
	// unit is the size in points of one unit of the enclosing group. It is zero outside any.
	unit document.Size
	// at is the shape's corner in its group, in points.
	at       [2]float32
	turn     int
	mirrored bool
	trim     trim
	// outline is the geometry of a shape or picture, unless that is a rectangle.
	outline string
	// clips says that text which is too long for the shape is cut off.
	clips bool
}

// transform adds a shape's own flips and turn to those of its group.
func (p *placing) transform(flipAcross, flipDown bool, degrees float32) {
	turn := int(math.Round(math.Mod(float64(degrees), 360)))
	if flipDown {
		turn += 180
	}
	if p.mirrored {
		turn = -turn
	}
	p.turn, p.mirrored = ((p.turn+turn)%360+360)%360, p.mirrored != (flipAcross != flipDown)
}

func (p *placing) turned(size document.Size) document.Size {
	if p.turn%180 > 45 && p.turn%180 < 135 {
		return document.Size{Width: size.Height, Height: size.Width}
	}
	return size
}

var rectangles = set("rect roundRect flowChartProcess flowChartAlternateProcess")

// place reads the properties of a DrawingML picture, shape or group.
func (p *placing) place(properties node) {
	frame := properties.ChildIn(spaceDrawing, "xfrm")
	p.transform(isTrue(frame.Attr("flipH")), isTrue(frame.Attr("flipV")), number(frame.Attr("rot"))/60000)
	if size := sizeOf(frame.Child("ext"), cmp.Or(p.unit, emu)); p.unit != (document.Size{}) || p.size == (document.Size{}) {
		p.size = size
	}
	p.at[0] += number(frame.Child("off").Attr("x")) * p.unit.Width
	p.at[1] += number(frame.Child("off").Attr("y")) * p.unit.Height
	if inner := sizeOf(frame.Child("chExt"), document.Size{Width: 1, Height: 1}); inner.Width > 0 && inner.Height > 0 {
		p.unit = document.Size{Width: p.size.Width / inner.Width, Height: p.size.Height / inner.Height}
	}
	if p.outline = properties.ChildIn(spaceDrawing, "prstGeom").Attr("prst"); rectangles[p.outline] {
		p.outline = ""
	}
	p.outline += markupOf(properties.ChildIn(spaceDrawing, "custGeom").Child("pathLst"))
}

var emu = document.Size{Width: 1.0 / emusPerPoint, Height: 1.0 / emusPerPoint}

func sizeOf(extent node, unit document.Size) document.Size {
	return document.Size{Width: number(extent.Attr("cx")) * unit.Width, Height: number(extent.Attr("cy")) * unit.Height}
}

// shape is what DrawingML and VML both say of one.
type shape struct {
	// geometry is "" for a rectangle, and arrows names the heads on its ends.
	geometry, arrows string
	filled, stroked  bool
	hasText          bool
}

// addShape counts a shape towards its figure. Its fill is the background by now.
func (s *story) addShape(sh shape) {
	f, at := s.figure, &s.placed
	if f.understood = true; !s.isShown() || !sh.filled && !sh.stroked {
		return
	}
	thin := min(at.size.Width, at.size.Height) < thinnestShape
	if at.turn%90 == 0 && sh.arrows == "" && (thin || sh.geometry == "") {
		hidesLetters := sh.filled && (!f.behind || s.background.isDark() && !sh.hasText)
		f.obscures = f.obscures || thin || hidesLetters || !sh.hasText && !f.behind
		f.black = f.black || sh.filled && !thin && !sh.hasText && s.background.isDark()
		sh.geometry = ""
	} else {
		f.ornate = true
		fmt.Fprint(&f.shapes, at.turn, at.mirrored)
	}
	// Places in a group are told in twentieths of its size, so that scaling it changes nothing.
	share := func(part, whole float32) int { return int(math.Round(float64(20 * part / max(whole, 1)))) }
	fmt.Fprintln(&f.shapes, sh.geometry, sh.arrows, sh.filled && !thin, sh.filled && !thin && s.background.isDark(),
		share(at.at[0], f.size.Width), share(at.at[1], f.size.Height))
}

func (s *story) drawingShape(n node) {
	properties := n.Child("spPr")
	s.placed.place(properties)
	body := n.Child("bodyPr")
	isUpright := cmp.Or(body.Attr("vert"), "horz") == "horz"
	// Text flows on from a box that is linked to another, and a box may grow with it.
	s.placed.clips = isUpright && n.Child("txbx").Attr("id") == "" && body.Attr("wrap") != "none" && !body.ChildIn(spaceDrawing, "spAutoFit").Exists()

	outline, styled := properties.ChildIn(spaceDrawing, "ln"), n.Child("style").Exists()
	fill := cmp.Or(properties.ChildIn(spaceDrawing, "solidFill"), properties.ChildIn(spaceDrawing, "gradFill"), properties.ChildIn(spaceDrawing, "pattFill"), properties.ChildIn(spaceDrawing, "grpFill"))
	s.background = paintOf(fill)
	sh := shape{
		geometry: s.placed.outline, hasText: holdsText(n.Child("txbx")),
		filled:  fill.Exists() || styled && !properties.ChildIn(spaceDrawing, "noFill").Exists() && !properties.ChildIn(spaceDrawing, "blipFill").Exists(),
		stroked: (styled || hasChildren(outline)) && !outline.Child("noFill").Exists(),
	}
	for _, end := range []string{"headEnd", "tailEnd"} {
		if head := outline.Child(end).Attr("type"); head != "" && head != "none" {
			sh.arrows += end
		}
	}
	s.addShape(sh)
}

func hasChildren(n node) bool {
	for range n.Children() {
		return true
	}
	return false
}

func holdsText(box node) bool {
	for n := range box.Descendants() {
		if name := wordName(n); name == "t" && !isBlank(n.Text()) || name == "drawing" || name == "pict" {
			return true
		}
	}
	return false
}
