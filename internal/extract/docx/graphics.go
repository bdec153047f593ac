package docx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/extract/docx/xmltree"
)

// graphic reads a drawing, in DrawingML or VML, with its text boxes and pictures.
func (s *story) graphic(n node, f format) {
	outer := s.surroundings
	if f.on&flagVanish != 0 || s.fieldState().code != nil {
		s.marks |= document.Hidden
	}
	around, boxed := s.figure, len(s.draft.floats.lines)
	s.figure, s.placed = &figure{}, placing{}
	s.graphicPart(n)
	s.endFigure(n)
	for i := boxed; i < len(s.draft.floats.lines) && s.figure.ornate; i++ {
		const longestLabel = 40
		l := &s.draft.floats.lines[i]
		l.Drawn = l.Drawn || len(l.Text) <= longestLabel && !strings.HasSuffix(l.Text, ".")
	}
	if last, _ := utf8.DecodeLastRune(s.draft.text); s.figure.understood && !s.figure.floats && isLetterOrDigit(last) {
		s.write(" ", f) // a picture in the line parts two words as a space does
	}
	s.surroundings, s.figure = outer, around
}

func (s *story) graphicPart(n node) {
	outer, placed := s.surroundings, s.placed
	var done bool
	switch n.Space() {
	case spaceWord:
		done = s.wordGraphic(n)
	case spaceVML:
		s.vmlGraphic(n)
	case spaceCompatibility:
		if isAlternatives(n) {
			n = s.branch(n)
		}
	default:
		done = s.drawingGraphic(n)
	}
	if !done {
		for child := range n.Children() {
			s.graphicPart(child)
		}
	}
	s.surroundings, s.placed = outer, placed
}

// wordGraphic reports, like drawingGraphic, whether it has read all that n holds.
func (s *story) wordGraphic(n node) bool {
	switch n.Name() {
	case "txbxContent", "p", "tbl", "r", "t":
		s.textBox(n)
		return true
	case "contentPart":
		s.ink(n)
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
	text := box.finish()
	if s.placed.unit != (document.Size{}) { // within a group or canvas
		markDrawn(text.lines)
	}
	// A caption's box is stored a point high, and takes the height of its text.
	if s.placed.clips && s.placed.size.Height > 1.01 {
		s.checkFit(s.placed.size, text.lines)
	}
	if s.figure.floats {
		s.checkOnPage(s.figure.box(), text.lines)
	}
	frame, inCell := s.floatingFrame(), s.frameInCell()
	for i := range text.lines {
		text.lines[i].Floats, text.lines[i].Frame, text.lines[i].InCell = true, cmp.Or(frame, text.lines[i].Frame), inCell
	}
	s.figure.understood = true
	s.draft.floats.append(text)
}

func (s *story) drawingGraphic(n node) bool {
	switch name := n.Name(); {
	case name == "txbxContent": // Strict files have it in the drawing's namespace
		s.textBox(n)
		return true
	case n.Is(spacePlacement, "anchor"), n.Is(spacePlacement, "inline"):
		s.placement(n)
	case name == "wsp":
		s.drawingShape(n)
	case name == "pic":
		s.placed.place(n.Child("spPr"))
	case name == "wgp", name == "grpSp":
		s.placed.place(n.Child("grpSpPr"))
		s.placed.unit = cmp.Or(s.placed.unit, emu)
	case name == "wpc":
		s.placed.unit, s.figure.understood = emu, true
	case name == "blipFill":
		s.placed.trim = drawingTrim(n.ChildIn(spaceDrawing, "srcRect"))
	case n.Is(spaceDrawing, "blip"):
		s.blip(n)
		return true
	case name == "contentPart":
		s.ink(n)
	case n.Is(spaceDrawing, "p"):
		s.floatText(drawingText(n))
		return true
	case name == "chart":
		s.chart(s.part.target(n, "id"))
	case n.Is(spaceDiagram, "relIds"):
		s.diagram(s.part.target(n, "dm"))
	case n.Is(spaceOffice, "OLEObject"):
		s.object(n)
	case name == "t" && n.Space() == xmltree.Unknown:
		s.unknownElement(n, s.element)
		return true
	}
	return false
}

func (s *story) placement(n node) {
	properties := n.Child("docPr")
	s.placed.size = sizeOf(n.Child("extent"), emu)
	f, across, down := s.figure, n.Child("positionH"), n.Child("positionV")
	f.link = s.part.target(properties.ChildIn(spaceDrawing, "hlinkClick"), "id").target
	f.size, f.floats, f.behind = s.placed.size, n.Name() == "anchor", isTrue(n.Attr("behindDoc"))
	if f.layer = integer(n.Attr("relativeHeight"), 0); f.floats {
		p := s.page()
		f.x, f.y = offsetOf(across, p.textWidth()-f.size.Width), offsetOf(down, p.Height-f.size.Height)
		if across.Attr("relativeFrom") == "page" {
			f.x -= p.left
			f.offPage = f.box().Right <= -p.left
		}
		f.from = s.frameOrigin(across.Attr("relativeFrom"), down.Attr("relativeFrom"))
		if !hasPlainOffset(across) || !down.Child("posOffset").Exists() {
			f.from = 0
		}
		f.inCell = s.table != nil && isTrue(n.Attr("layoutInCell")) && across.Attr("relativeFrom") == "column" && across.Child("posOffset").Exists()
		if down.Child("posOffset").Exists() || down.Child("align").Exists() && down.Attr("relativeFrom") == "page" {
			f.down = down.Attr("relativeFrom")
		}
		f.overlaid, f.byParagraph = n.Child("wrapNone").Exists(), down.Attr("relativeFrom") == "paragraph" || down.Attr("relativeFrom") == "line"
	}
	if isTrue(properties.Attr("hidden")) {
		s.marks, f.understood = s.marks|document.Hidden, true
	}
	s.describe(properties.Attr("descr"))
}

// hasPlainOffset is false for a share of the page, and for a side that depends on the page's number.
func hasPlainOffset(position node) bool {
	return position.Child("posOffset").Exists() || position.Attr("relativeFrom") != "page" && slices.Contains([]string{"left", "center", "right"}, position.Child("align").Text())
}

var alignments = map[string]float32{"center": 0.5, "right": 1, "bottom": 1, "outside": 1}

// offsetOf reads a position in points. Slack is the room that an alignment shares out.
func offsetOf(position node, slack float32) float32 {
	return number(position.Child("posOffset").Text())/emusPerPoint + alignments[position.Child("align").Text()]*slack
}

// object reads an embedded object. One that is shown in place is the picture that Word keeps of it, whose digest covers the object.
func (s *story) object(n node) {
	isInPlace := n.Attr("DrawAspect") == "Content" && n.Attr("Type") == "Embed"
	if last := len(s.graphics) - 1; isInPlace && s.figure.pictured {
		s.graphics[last].Digest = digestOf(s.graphics[last].Digest + s.file(s.part.target(n, "id")).digest)
	} else {
		s.embedded(n, "an embedded object")
	}
}

func (s *story) ink(n node) {
	if g := s.picture(s.part.target(n, "id"), ""); g != nil {
		g.Kind = document.Ink
	}
}

func (s *story) describe(description string) {
	if !s.deleted {
		s.setAside(ruleDescription, description)
	}
}

// floatText adds text that a drawing holds outside any Word paragraph. Each paragraph floats by itself, as a diagram's nodes do.
func (s *story) floatText(paragraphs ...string) {
	s.figure.understood = true
	for _, text := range paragraphs {
		if s.stopped() {
			return
		}
		box := s.floating()
		box.write(lineEnds.Replace(text), format{})
		drawn := box.finish()
		markDrawn(drawn.lines)
		s.draft.floats.append(drawn)
	}
}

func markDrawn(lines []document.Line) {
	for i := range lines {
		lines[i].Drawn = true
	}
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

// drawingPart reads the paragraphs of a chart or diagram, and returns its root.
func (s *story) drawingPart(rel relationship, what string) node {
	if s.deleted {
		return node{}
	}
	if !s.archive.has(rel.target) {
		s.unverified(fmt.Sprintf("%s is missing from the file", what), rel.target)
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

func (s *story) diagram(rel relationship) {
	// Its words are compared as text, so the arrows between them are what is left.
	var links strings.Builder
	for n := range s.drawingPart(rel, "a SmartArt diagram").Descendants() {
		if n.Is(spaceDiagram, "cxn") && n.Attr("type") == "" {
			links.WriteString(n.Attr("srcOrd") + " ")
		}
		links.WriteString(n.Attr("loTypeId"))
	}
	if s.isShown() {
		s.addGraphic(s.placed.size, links.String())
	}
}

// chartSetting spells what changes how a chart's figures read: their places, format, unit and scale.
// It leaves out the defaults, which programs differ in writing down.
func chartSetting(n node) string {
	var setting string
	switch n.Name() {
	case "pt":
		setting = n.Attr("idx")
	case "numFmt":
		if linked := n.Attr("sourceLinked"); linked != "1" && linked != "true" {
			setting = n.Attr("formatCode")
		}
	case "formatCode":
		setting = n.Text()
	case "min", "max", "logBase", "builtInUnit", "custUnit":
		setting = n.Attr("val")
	}
	if setting == "" || strings.EqualFold(setting, "General") {
		return ""
	}
	return n.Name() + "=" + setting + "\x00"
}

// chart reads a chart's titles as text. Its figures and their names identify it as a picture.
func (s *story) chart(rel relationship) {
	root := s.drawingPart(rel, "a chart")
	var figures strings.Builder
	inValue := false
	for n := range root.Descendants() {
		if inValue && n.Space() == xmltree.CharData {
			figures.WriteString(n.Text() + "\x00")
		}
		figures.WriteString(chartSetting(n))
		inValue = n.Name() == "v" || n.Name() == "pt"
	}
	if s.isShown() {
		s.addGraphic(s.placed.size, figures.String()).Worded = true
	}
}
