package docx

import (
	"cmp"
	"strings"

	"chirograph/internal/document"
)

// vmlGraphic reads an element of VML, the drawing language of Word before 2007.
func (s *story) vmlGraphic(n node) {
	switch n.Name() {
	case "textpath":
		s.floatText(n.Attr("string"))
	case "imagedata", "fill":
		s.placed.trim = vmlTrim(n)
		effects := n.Attr("gain") + n.Attr("blacklevel") + n.Attr("chromakey") + n.Attr("grayscale") + n.Attr("bilevel")
		s.picture(cmp.Or(s.part.target(n, "id"), s.part.byID[n.AttrIn(spaceOffice, "relid")]), effects)
	case "group":
		s.vmlPlace(n)
		if width, height := vmlPair(cmp.Or(n.Attr("coordsize"), "1000,1000"), document.Size{Width: 1, Height: 1}); width > 0 && height > 0 {
			s.placed.unit = document.Size{Width: s.placed.size.Width / width, Height: s.placed.size.Height / height}
		}
	case "shape", "rect", "roundrect", "oval", "line", "polyline", "curve", "arc", "image":
		s.vmlPlace(n)
		s.vmlShape(n)
	}
}

func (s *story) vmlPlace(n node) {
	style := map[string]string{}
	for declaration := range strings.SplitSeq(n.Attr("style"), ";") {
		name, setting, _ := strings.Cut(declaration, ":")
		style[strings.TrimSpace(name)] = strings.TrimSpace(setting)
	}
	if style["visibility"] == "hidden" {
		s.marks, s.figure.understood = s.marks|document.Hidden, true
	}
	s.describe(n.Attr("alt"))

	at := &s.placed
	at.size.Width, at.size.Height = vmlPair(style["width"]+","+style["height"], at.unit)
	x, y := vmlPair(cmp.Or(style["margin-left"], style["left"])+","+cmp.Or(style["margin-top"], style["top"]), at.unit)
	at.clips = !strings.Contains(n.Child("textbox").Attr("style"), "mso-") && !strings.Contains(n.Child("textbox").Attr("style"), "layout-flow") && style["mso-wrap-style"] != "none"
	if n.Name() == "line" {
		left, top := vmlPair(n.Attr("from"), at.unit)
		right, bottom := vmlPair(n.Attr("to"), at.unit)
		at.size = document.Size{Width: max(right-left, left-right), Height: max(bottom-top, top-bottom)}
		x, y = x+min(left, right), y+min(top, bottom)
	}
	degrees, isFixed := strings.CutSuffix(style["rotation"], "fd")
	turn := number(degrees)
	if isFixed {
		turn /= 1 << 16
	}
	at.transform(strings.Contains(style["flip"], "x"), strings.Contains(style["flip"], "y"), turn)
	if at.unit != (document.Size{}) {
		at.at = [2]float32{at.at[0] + x, at.at[1] + y}
		return
	}
	f, wrap := s.figure, n.ChildIn(spaceOffice, "wrap").Attr("type")
	f.size, f.floats, f.behind = at.turned(at.size), style["position"] == "absolute", strings.HasPrefix(style["z-index"], "-")
	if f.x, f.y = x, y; style["mso-position-horizontal-relative"] == "page" {
		f.x -= s.page().left
	}
	from := style["mso-position-vertical-relative"]
	if cmp.Or(style["mso-position-horizontal"], "absolute") == "absolute" && cmp.Or(style["mso-position-vertical"], "absolute") == "absolute" {
		f.from = s.frameOrigin(style["mso-position-horizontal-relative"], from)
	}
	f.overlaid, f.byParagraph = f.floats && (wrap == "" || wrap == "none"), from == "" || from == "text" || from == "line"
}

// vmlPair reads "x,y" as points. A bare number counts its group's units, or else pixels.
func vmlPair(attr string, unit document.Size) (x, y float32) {
	across, down, _ := strings.Cut(attr, ",")
	x, _ = length(strings.TrimSpace(across), float64(cmp.Or(unit.Width, 0.75)))
	y, _ = length(strings.TrimSpace(down), float64(cmp.Or(unit.Height, 0.75)))
	return x, y
}

func isOff(attr string) bool { return attr == "f" || attr == "false" }

func (s *story) vmlShape(n node) {
	sh := shape{
		filled: !isOff(n.Attr("filled")), stroked: !isOff(n.Attr("stroked")),
		hasText: holdsText(n.Child("textbox")),
	}
	for _, end := range []string{"startarrow", "endarrow"} {
		if head := n.Child("stroke").Attr(end); head != "" && head != "none" {
			sh.arrows += end
		}
	}
	s.background = unknownColour
	if paint, _, _ := strings.Cut(n.Attr("fillcolor"), " "); sh.filled && paint == "" {
		s.background = white
	} else if sh.filled && (len(paint) == len("#rrggbb") || schemeColours[paint] != 0) {
		s.background = parseColour(paint).over(unknownColour)
	}
	const textBoxType = "#_x0000_t202"
	if kind := n.Attr("type"); !rectangles[n.Name()] && n.Name() != "roundrect" && kind != textBoxType {
		sh.geometry = n.Name() + kind + n.Attr("path") + n.Attr("points") + n.Attr("adj")
	}
	// A picture's frame and WordArt's outline are read as what they hold.
	if !n.Child("imagedata").Exists() && !n.Child("textpath").Exists() {
		s.addShape(sh)
	}
}
