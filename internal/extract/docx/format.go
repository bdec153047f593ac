package docx

import (
	"cmp"
	"strconv"
	"strings"

	"chirograph/internal/document"
)

// flag is an on/off property of a run.
type flag uint16

const (
	flagBold flag = 1 << iota
	flagItalic
	flagCaps
	flagSmallCaps
	flagStrike
	flagVanish
	flagDoubleStrike
	flagUnderline
	flagSuperscript
	flagSubscript
	flagShiftedUp
	flagShiftedDown
	flagSqueezed
	flagUnfilled

	// toggles are the properties that one kind of style turns off again if another has turned them on.
	toggles = flagBold | flagItalic | flagCaps | flagSmallCaps | flagStrike | flagVanish
)

const (
	defaultSize = 10
	// Text below this many points, or this percentage of its width, is a speck on the page.
	smallestLegibleSize  = 2
	smallestLegibleWidth = 10
	// A baseline shift of this many points shows; converters from PDF leave smaller ones all over.
	visibleShift = 2.5
)

var flagsByElement = map[string]flag{
	"b": flagBold, "i": flagItalic, "caps": flagCaps, "smallCaps": flagSmallCaps,
	"strike": flagStrike, "dstrike": flagDoubleStrike, "vanish": flagVanish,
}

// format is what a style or a run says of its text. Zero fields are left to what lies beneath.
type format struct {
	set, on               flag
	size                  float32
	ink, shade, highlight colour
	font                  font
}

func parseFormat(properties node) format {
	var f format
	for n := range settingsOf(properties) {
		switch name := wordName(n); name {
		case "u":
			f.turn(flagUnderline, n.Attr("val") != "none" && n.Attr("val") != "")
		case "vertAlign":
			f.turn(flagSuperscript, n.Attr("val") == "superscript")
			f.turn(flagSubscript, n.Attr("val") == "subscript")
		case "position":
			shift, _ := halfPoints(n.Attr("val"))
			f.turn(flagShiftedUp, shift >= visibleShift)
			f.turn(flagShiftedDown, shift <= -visibleShift)
		case "w":
			width := integer(strings.TrimSuffix(n.Attr("val"), "%"), 0)
			f.turn(flagSqueezed, width > 0 && width < smallestLegibleWidth)
		case "sz":
			if size, ok := halfPoints(n.Attr("val")); ok && size > 0 {
				f.size = size
			}
		case "color":
			f.ink = parseInk(n)
		case "shd":
			f.shade = parseShade(n)
		case "highlight":
			f.highlight = cmp.Or(highlights[n.Attr("val")], unknownColour)
		case "rFonts":
			f.font = fontNamed(n.Attr("ascii"))
		case "":
			if n.Is(spaceWord2010, "textFill") {
				f.turn(flagUnfilled, isTransparent(n) && !hasOutline(properties))
			}
		default:
			if which := flagsByElement[name]; which != 0 {
				f.turn(which, isOn(n))
			}
		}
	}
	return f
}

// isTransparent reads a fill, in which Word's alpha is the transparency in thousandths of a percent.
func isTransparent(fill node) bool {
	const nearlyAll = 97_000
	for paint := range fill.Child("solidFill").Children() {
		if integer(value(paint, "alpha"), 0) >= nearlyAll {
			return true
		}
	}
	return fill.Child("noFill").Exists()
}

func hasOutline(properties node) bool {
	outline := properties.ChildIn(spaceWord2010, "textOutline")
	return outline.Exists() && !isTransparent(outline)
}

func (f *format) turn(which flag, on bool) {
	f.set |= which
	f.on &^= which
	if on {
		f.on |= which
	}
}

// with returns f overridden by what top sets.
func (f format) with(top format) format {
	return format{
		set: f.set | top.set, on: f.on&^top.set | top.on,
		size: cmp.Or(top.size, f.size), font: cmp.Or(top.font, f.font),
		ink: cmp.Or(top.ink, f.ink), shade: cmp.Or(top.shade, f.shade), highlight: cmp.Or(top.highlight, f.highlight),
	}
}

// withStyle lays a style of another kind over f: a character style over a paragraph's, or that over a table's.
func (f format) withStyle(top format) format {
	merged := f.with(top)
	merged.on = merged.on&^toggles | (f.on^top.on)&toggles
	return merged
}

var marksByFlag = [...]struct {
	flags flag
	mark  document.Mark
}{
	{flagBold, document.Bold},
	{flagItalic, document.Italic},
	{flagUnderline, document.Underlined},
	{flagCaps | flagSmallCaps, document.Capitals},
	{flagSuperscript | flagShiftedUp, document.Raised},
	{flagSubscript | flagShiftedDown, document.Lowered},
	{flagStrike | flagDoubleStrike, document.Struck},
	{flagVanish, document.Hidden},
}

func (f format) marks() document.Mark {
	var marks document.Mark
	for _, m := range marksByFlag {
		if f.on&m.flags != 0 {
			marks |= m.mark
		}
	}
	return marks
}

func (f format) isSpeck() bool {
	return f.on&(flagSqueezed|flagUnfilled) != 0 || f.size > 0 && f.size < smallestLegibleSize
}

// blendsInto reports whether the text has the colour of what is behind it.
func (f format) blendsInto(background colour) bool {
	background = f.highlight.over(f.shade.over(background))
	if f.ink.isRGB() {
		return f.ink.resembles(background)
	}
	// Automatic ink turns white on dark shading, but not on a dark highlight.
	return f.highlight.resembles(black)
}

// colour is 0 where none is given, one of the constants, or rgb with its bits.
type colour uint32

const (
	noColour colour = iota + 1
	unknownColour

	rgb   colour = 1 << 24
	black        = rgb
	white        = rgb | 0xFFFFFF
)

var highlights = map[string]colour{
	"none": noColour, "black": black, "white": white, "yellow": rgb | 0xFFFF00, "green": rgb | 0x00FF00,
	"cyan": rgb | 0x00FFFF, "magenta": rgb | 0xFF00FF, "blue": rgb | 0x0000FF, "red": rgb | 0xFF0000,
	"darkBlue": rgb | 0x000080, "darkCyan": rgb | 0x008080, "darkGreen": rgb | 0x008000, "darkMagenta": rgb | 0x800080,
	"darkRed": rgb | 0x800000, "darkYellow": rgb | 0x808000, "darkGray": rgb | 0x808080, "lightGray": rgb | 0xC0C0C0,
}

func parseColour(hex string) colour {
	if bits, err := strconv.ParseUint(strings.TrimPrefix(hex, "#"), 16, 24); err == nil {
		return rgb | colour(bits)
	}
	return cmp.Or(highlights[hex], noColour)
}

func parseInk(n node) colour {
	// A theme colour overrides the value beside it.
	if theme := n.Attr("themeColor"); (theme == "background1" || theme == "light1") && n.Attr("themeShade") == "" {
		return white
	}
	return parseColour(n.Attr("val"))
}

func parseShade(n node) colour {
	switch n.Attr("val") {
	case "nil":
		return noColour
	case "solid":
		return parseColour(n.Attr("color")).over(black)
	case "clear", "":
		if !n.Exists() {
			return 0
		}
		return parseColour(n.Attr("fill"))
	}
	return unknownColour
}

func (c colour) isRGB() bool { return c&rgb != 0 }

// over returns what shows where c is painted over another colour.
func (c colour) over(beneath colour) colour {
	if c == 0 || c == noColour {
		return beneath
	}
	return c
}

func (c colour) resembles(other colour) bool {
	const tolerance = 12
	if !c.isRGB() || !other.isRGB() {
		return false
	}
	for shift := 0; shift < 24; shift += 8 {
		if gap := int(c>>shift&0xFF) - int(other>>shift&0xFF); gap > tolerance || gap < -tolerance {
			return false
		}
	}
	return true
}
