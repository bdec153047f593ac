package docx

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/extract/docx/xmltree"
)

// plainShape is the digest of every shape without text. Programs rewrite a shape's geometry
// when they save, so only their number is compared; a new one may cover words.
const plainShape = "shape"

// thinnestShape, in points, tells a shape from a rule or a line to sign on.
const thinnestShape = 4

// graphic reads a drawing, in DrawingML or VML, with its text boxes and pictures.
func (s *story) graphic(n node, f format) {
	outer := s.surroundings
	if f.on&flagVanish != 0 || s.fieldState().code != nil {
		s.marks |= document.Hidden
	}
	s.graphicPart(n)
	s.surroundings = outer
}

func (s *story) graphicPart(n node) {
	outer := s.surroundings
	var done bool
	switch n.Space() {
	case spaceWord:
		done = s.wordGraphic(n)
	case spaceVML:
		s.vmlGraphic(n)
	case spaceCompatibility:
		if isAlternatives(n) {
			n = chosen(n)
		}
	default:
		done = s.drawingGraphic(n)
	}
	if !done {
		for child := range n.Children() {
			s.graphicPart(child)
		}
	}
	s.surroundings = outer
}

// wordGraphic reports, like drawingGraphic, whether it has read all that n holds.
func (s *story) wordGraphic(n node) bool {
	switch n.Name() {
	case "txbxContent", "p", "tbl", "r", "t":
		s.textBox(n)
		return true
	case "contentPart":
		s.picture(s.part.target(n, "id"))
	case "control":
		s.embedded(n, "an ActiveX control")
	case "objectEmbed", "objectLink", "movie":
		s.embedded(n, "an embedded object")
	}
	return false
}

func (s *story) textBox(n node) {
	box := s.floating()
	if n.Name() == "txbxContent" {
		box.walk(n)
	} else {
		box.element(n)
	}
	s.draft.floats = append(s.draft.floats, box.finish()...)
}

func (s *story) drawingGraphic(n node) bool {
	switch name := n.Name(); {
	case name == "txbxContent": // Strict files have it in the drawing's namespace
		s.textBox(n)
		return true
	case n.Is(spacePlacement, "anchor"), n.Is(spacePlacement, "inline"):
		s.placement(n)
	case name == "wsp":
		s.shape(n)
	case n.Is(spaceDrawing, "blip"):
		s.picture(cmp.Or(s.part.target(n, "embed"), s.part.target(n, "link")))
		return true
	case name == "contentPart":
		s.picture(s.part.target(n, "id"))
	case n.Is(spaceDrawing, "p"):
		s.floatText(drawingText(n))
		return true
	case name == "chart":
		s.chart(s.part.target(n, "id"))
	case n.Is(spaceDiagram, "relIds"):
		s.diagram(s.part.target(n, "dm"))
	case n.Is(spaceOffice, "OLEObject"):
		s.embedded(n, "an embedded object")
	case name == "t" && n.Space() == xmltree.Unknown:
		s.unknownElement(n, s.element)
		return true
	}
	return false
}

func (s *story) placement(n node) {
	properties := n.Child("docPr")
	if isTrue(properties.Attr("hidden")) {
		s.marks |= document.Hidden
	}
	if isTrue(n.Attr("behindDoc")) && !s.deleted {
		s.backdrop = backdropReach
	}
	s.describe(properties.Attr("descr"))
}

func (s *story) describe(description string) {
	if !s.deleted {
		s.setAside(ruleDescription, description)
	}
}

func (s *story) shape(n node) {
	const unitsPerPoint = 12700
	properties := n.Child("spPr")
	fill := properties.ChildIn(spaceDrawing, "solidFill")
	s.background = parseColour(value(fill, "srgbClr")).over(unknownColour)
	if scheme := fill.Child("schemeClr"); (scheme.Attr("val") == "bg1" || scheme.Attr("val") == "lt1") && !hasChildren(scheme) {
		s.background = white
	}
	size := properties.ChildIn(spaceDrawing, "xfrm").Child("ext")
	thickness := min(integer(size.Attr("cx"), 0), integer(size.Attr("cy"), 0)) / unitsPerPoint
	geometry := properties.ChildIn(spaceDrawing, "prstGeom").Attr("prst")
	isLine := geometry == "line" || strings.Contains(geometry, "Connector")
	if thickness >= thinnestShape && !isLine && !properties.ChildIn(spaceDrawing, "noFill").Exists() && !holdsText(n.Child("txbx")) {
		s.addPicture(plainShape)
	}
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

func (s *story) vmlGraphic(n node) {
	switch n.Name() {
	case "textpath":
		s.floatText(n.Attr("string"))
	case "imagedata", "fill":
		s.picture(cmp.Or(s.part.target(n, "id"), s.part.byID[n.AttrIn(spaceOffice, "relid")]))
	case "shape", "rect", "roundrect", "oval":
		s.vmlShape(n)
	}
}

func (s *story) vmlShape(n node) {
	style := map[string]string{}
	for declaration := range strings.SplitSeq(n.Attr("style"), ";") {
		name, setting, _ := strings.Cut(declaration, ":")
		style[strings.TrimSpace(name)] = strings.TrimSpace(setting)
	}
	if style["visibility"] == "hidden" {
		s.marks |= document.Hidden
	}
	if strings.HasPrefix(style["z-index"], "-") && !s.deleted {
		s.backdrop = backdropReach
	}
	s.describe(n.Attr("alt"))
	filled := n.Attr("filled") != "f" && n.Attr("filled") != "false"
	s.background = unknownColour
	if paint, _, _ := strings.Cut(n.Attr("fillcolor"), " "); filled && paint == "" {
		s.background = white
	} else if filled && len(paint) == len("#rrggbb") {
		s.background = parseColour(paint).over(unknownColour)
	}
	width, _ := points(style["width"])
	height, _ := points(style["height"])
	hasContent := holdsText(n.Child("textbox")) || n.Child("imagedata").Exists() || n.Child("textpath").Exists()
	if filled && min(width, height) >= thinnestShape && !hasContent && n.AttrIn(spaceOffice, "hr") == "" && n.AttrIn(spaceOffice, "connectortype") == "" {
		s.addPicture(plainShape)
	}
}

// floatText adds text that a drawing holds outside any Word paragraph.
func (s *story) floatText(paragraphs ...string) {
	box := s.floating()
	for _, text := range paragraphs {
		if s.stopped() {
			return
		}
		box.write(lineEnds.Replace(text), format{})
		box.flush()
	}
	s.draft.floats = append(s.draft.floats, box.finish()...)
}

func drawingText(paragraph node) string {
	var text strings.Builder
	for n := range paragraph.Children() {
		if n.Is(spaceDrawing, "br") {
			text.WriteByte(' ')
		}
		text.WriteString(n.ChildIn(spaceDrawing, "t").Text())
	}
	return text.String()
}

func (s *story) picture(rel relationship) {
	switch {
	case rel.target == "" || s.deleted:
	case rel.external || !s.archive.has(rel.target):
		s.addPicture(digestOf(rel.target))
	default:
		digest, err := s.archive.digest(s.ctx, rel.target)
		s.fail(err)
		s.addPicture(digest)
	}
}

func digestOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

func (s *story) addPicture(digest string) {
	if !s.deleted && s.marks&document.Hidden == 0 {
		s.doc.Pictures = append(s.doc.Pictures, document.Picture{Digest: digest})
	}
}

// drawingPart reads the paragraphs of a chart or diagram, and returns its root.
func (s *story) drawingPart(rel relationship, what string) node {
	if s.deleted {
		return node{}
	}
	if !s.archive.has(rel.target) {
		s.unverified(fmt.Sprintf("%s is missing from the file", what))
		return node{}
	}
	root := s.load(rel.target).root
	var paragraphs []string
	for n := range root.Descendants() {
		if n.Is(spaceDrawing, "p") {
			paragraphs = append(paragraphs, drawingText(n))
		}
	}
	s.floatText(paragraphs...)
	return root
}

func (s *story) diagram(rel relationship) { s.drawingPart(rel, "a SmartArt diagram") }

// chart reads a chart's titles as text. Its figures and their names identify it as a picture.
func (s *story) chart(rel relationship) {
	root := s.drawingPart(rel, "a chart")
	var figures strings.Builder
	inValue := false
	for n := range root.Descendants() {
		if inValue && n.Space() == xmltree.CharData {
			figures.WriteString(n.Text() + "\x00")
		}
		inValue = n.Name() == "v" || n.Name() == "pt"
	}
	s.addPicture(digestOf(figures.String()))
}
