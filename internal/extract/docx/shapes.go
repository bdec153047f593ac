package docx

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"chirograph/internal/document"
)

const (
	// plainShape is the Picture digest of every shape without text.
	plainShape = "shape"
	// thinnestShape, in points, tells a shape from a rule or a line to sign on.
	thinnestShape = 4
	emusPerPoint  = 12700
)

// figure is one drawing as Word places it: a picture, a shape, or a group or canvas of them.
type figure struct {
	floats bool
	size   document.Size
	// shapes describes those that are more than decoration.
	shapes strings.Builder
}

// placing is how the enclosing groups and shape show their content.
type placing struct {
	size document.Size
	// unit is the size in points of one unit of the enclosing group. It is zero outside any.
	unit     document.Size
	turn     int
	mirrored bool
	trim     trim
	// outline is the geometry that a picture is cut to, unless that is a rectangle.
	outline string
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

// place reads the properties of a DrawingML picture, shape or group.
func (p *placing) place(properties node) {
	frame := properties.ChildIn(spaceDrawing, "xfrm")
	p.transform(isTrue(frame.Attr("flipH")), isTrue(frame.Attr("flipV")), number(frame.Attr("rot"))/60000)
	if size := sizeOf(frame.Child("ext"), cmp.Or(p.unit, emu)); p.unit != (document.Size{}) || p.size == (document.Size{}) {
		p.size = size
	}
	if inner := sizeOf(frame.Child("chExt"), document.Size{Width: 1, Height: 1}); inner.Width > 0 && inner.Height > 0 {
		p.unit = document.Size{Width: p.size.Width / inner.Width, Height: p.size.Height / inner.Height}
	}
	var outline strings.Builder
	if preset := properties.ChildIn(spaceDrawing, "prstGeom"); preset.Attr("prst") != "rect" {
		describeMarkup(&outline, cmp.Or(preset, properties.ChildIn(spaceDrawing, "custGeom")))
	}
	p.outline = outline.String()
}

var emu = document.Size{Width: 1.0 / emusPerPoint, Height: 1.0 / emusPerPoint}

func sizeOf(extent node, unit document.Size) document.Size {
	return document.Size{Width: number(extent.Attr("cx")) * unit.Width, Height: number(extent.Attr("cy")) * unit.Height}
}

// shape is what DrawingML and VML both say of one.
type shape struct {
	// geometry is "" for a rectangle.
	geometry        string
	isLine          bool
	filled, stroked bool
	fill            colour
	hasContent      bool
}

// addShape counts a shape towards its figure, unless it is a rule, or the box round a text or picture.
func (s *story) addShape(sh shape) {
	size := s.placed.size
	thin := min(size.Width, size.Height) < thinnestShape
	if !s.isShown() {
		return
	}
	if !thin && !sh.isLine && sh.filled && !sh.hasContent {
		s.doc.Pictures = append(s.doc.Pictures, document.Picture{Digest: plainShape})
	}
	isRule := thin && s.placed.turn%90 == 0
	if isRule || !sh.filled && !sh.stroked || sh.geometry == "" && sh.hasContent {
		return
	}
	fmt.Fprintf(&s.figure.shapes, "%s %t %x %d %t;", sh.geometry, sh.filled, sh.fill, s.placed.turn, s.placed.mirrored)
}

func (s *story) drawingShape(n node) {
	properties := n.Child("spPr")
	s.placed.place(properties)
	fill := properties.ChildIn(spaceDrawing, "solidFill")
	s.background = parseColour(value(fill, "srgbClr")).over(unknownColour)
	if scheme := fill.Child("schemeClr"); (scheme.Attr("val") == "bg1" || scheme.Attr("val") == "lt1") && !hasChildren(scheme) {
		s.background = white
	}
	preset := properties.ChildIn(spaceDrawing, "prstGeom").Attr("prst")
	s.addShape(shape{
		geometry: s.placed.outline, isLine: preset == "line" || strings.Contains(preset, "Connector"), fill: s.background,
		filled:     !properties.ChildIn(spaceDrawing, "noFill").Exists(),
		stroked:    !properties.ChildIn(spaceDrawing, "ln").Child("noFill").Exists(),
		hasContent: holdsText(n.Child("txbx")) || properties.ChildIn(spaceDrawing, "blipFill").Exists(),
	})
}

func hasChildren(n node) bool {
	for range n.Children() {
		return true
	}
	return false
}

func holdsText(box node) bool {
	for n := range box.Descendants() {
		if name := wordName(n); name == "t" || name == "drawing" || name == "pict" {
			return true
		}
	}
	return false
}
