package docx

import (
	"cmp"
	"strings"

	"chirograph/internal/document"
)

// flag is an on/off property of a run.
type flag uint32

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
	flagComplex
	flagRightToLeft
	flagDisplaced
	flagBordered
	flagDoubled
	// flagOwnUnderline: its underline has a colour of its own, and so shows under white letters.
	flagOwnUnderline
	// flagEffect: it has a glow, a shadow, a reflection or a relief, for which Word prints the words as a picture.
	flagEffect
	// flagHeavyFace: its typeface is bold by itself.
	flagHeavyFace
	flagShadowed
	flagEmbossed
	flagEngraved
	flagOutlined

	// flagsEdged draw a letter's edge in a colour that is not its own.
	flagsEdged  = flagEffect | flagShadowed | flagEmbossed | flagEngraved | flagOutlined
	flagsStruck = flagStrike | flagDoubleStrike
	// toggles are the properties that one kind of style turns off again if another has turned them on.
	toggles = flagBold | flagItalic | flagCaps | flagSmallCaps | flagStrike | flagVanish
)

const (
	defaultSize = 10
	// unspaced is the widest spacing, as a format's condensed, that leaves letters looking like one word.
	unspaced = -0.5
	// Text below this many points, or this percentage of its width, is a speck on the page.
	smallestLegibleSize  = 2
	smallestLegibleWidth = 10
	// A baseline shift of this many points shows; converters from PDF leave smaller ones all over.
	visibleShift = 2.5
	// One of this many takes text to another line.
	farShift = 40
	// Text under this many points must stand out from its background.
	paleSize = 6
)

var flagsByElement = map[string]flag{
	"b": flagBold, "i": flagItalic, "caps": flagCaps, "smallCaps": flagSmallCaps,
	"strike": flagStrike, "dstrike": flagDoubleStrike, "vanish": flagVanish, "cs": flagComplex, "rtl": flagRightToLeft,
	"shadow": flagShadowed, "emboss": flagEmbossed, "imprint": flagEngraved,
}

// format is what a style or a run says of its text. Zero fields are left to what lies beneath.
type format struct {
	set, on           flag
	size, complexSize float32
	// sizeless: its size is given as 0, which a fault in Word does to the numbers of headings. They print as a speck.
	sizeless bool
	// condensed is how many points are taken from each letter's width, and fit the width that the run is forced into.
	condensed, fit float32
	// width is the share of their own width that letters have.
	width float32
	// strange is a property that is not understood.
	strange               node
	ink, shade, highlight colour
	font                  font
}

var runProperties = understood["rPr"]

func parseFormat(properties node) format {
	var f format
	for n := range settingsOf(properties) {
		switch name := wordName(n); name {
		case "u":
			f.turn(flagUnderline, n.Attr("val") != "none" && n.Attr("val") != "")
			f.turn(flagDoubled, n.Attr("val") == "double")
			f.turn(flagOwnUnderline, parseColour(n.Attr("color")).isRGB() && !parseColour(n.Attr("color")).resembles(white))
		case "vertAlign":
			f.turn(flagSuperscript, n.Attr("val") == "superscript")
			f.turn(flagSubscript, n.Attr("val") == "subscript")
		case "position":
			shift, _ := halfPoints(n.Attr("val"))
			f.turn(flagShiftedUp, shift >= visibleShift)
			f.turn(flagShiftedDown, shift <= -visibleShift)
			f.turn(flagDisplaced, shift > farShift || shift < -farShift)
		case "w":
			width := integer(strings.TrimSuffix(n.Attr("val"), "%"), 0)
			f.turn(flagSqueezed, width > 0 && width < smallestLegibleWidth)
			f.width = float32(max(width, 0)) / 100
		case "bdr":
			f.turn(flagBordered, isDrawn(n))
		case "sz":
			if size, ok := halfPoints(n.Attr("val")); ok && size > 0 {
				f.size = size
			} else {
				f.sizeless = ok
			}
		case "szCs":
			f.complexSize, _ = halfPoints(n.Attr("val"))
		case "spacing":
			// It is never 0, which would leave it to the style.
			added, _ := twips(n.Attr("val"))
			f.condensed = cmp.Or(-added, unspaced)
		case "fitText":
			f.fit, _ = twips(n.Attr("val"))
		case "color":
			f.ink = parseInk(n)
		case "shd":
			f.shade = parseShade(n)
		case "highlight":
			f.highlight = cmp.Or(highlights[n.Attr("val")], unknownColour)
		case "rFonts":
			if f.font = fontNamed(n.Attr("ascii")); n.Attr("asciiTheme") != "" {
				f.font = textFont
			}
			if f.font != 0 {
				f.turn(flagHeavyFace, n.Attr("asciiTheme") == "" && document.IsBoldFace(strings.ToLower(n.Attr("ascii"))))
			}
		default:
			switch which := flagsByElement[name]; {
			case which != 0:
				f.turn(which, isOn(n))
			case n.Is(spaceWord2010, "textFill"):
				f.turn(flagUnfilled, isTransparent(n) && !hasOutline(properties))
				if paint := paintOf(n); paint.isRGB() && !hasOutline(properties) {
					f.ink = paint
				}
			case n.Is(spaceWord2010, "textOutline"):
				f.turn(flagOutlined, hasOutline(properties))
			case n.Is(spaceWord2010, "glow"), n.Is(spaceWord2010, "shadow"), n.Is(spaceWord2010, "reflection"), n.Is(spaceWord2010, "props3d"):
				f.turn(flagEffect, true)
			case isStrange(n, runProperties):
				f.strange = n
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
		size: cmp.Or(top.size, f.size), font: cmp.Or(top.font, f.font), complexSize: cmp.Or(top.complexSize, f.complexSize),
		condensed: cmp.Or(top.condensed, f.condensed), fit: cmp.Or(top.fit, f.fit), width: cmp.Or(top.width, f.width), strange: cmp.Or(top.strange, f.strange),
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
	{flagBold | flagHeavyFace, document.Bold},
	{flagItalic, document.Italic},
	{flagUnderline, document.Underlined},
	{flagDoubled, document.Doubled},
	{flagCaps | flagSmallCaps, document.Capitals},
	{flagSuperscript | flagShiftedUp, document.Raised},
	{flagSubscript | flagShiftedDown, document.Lowered},
	{flagsStruck, document.Struck},
	{flagVanish, document.Hidden},
	{flagBordered, document.Boxed},
	{flagRightToLeft, document.RightToLeft},
}

func (f format) marks() document.Mark {
	var marks document.Mark
	for _, m := range marksByFlag {
		if f.on&m.flags != 0 {
			marks |= m.mark
		}
	}
	if f.condensed < unspaced {
		marks |= document.Spaced
	}
	return marks
}

// lineSize is the size that a page has for the text, which is smaller if it is raised or lowered.
func (f format) lineSize() float32 {
	const script = 2.0 / 3
	if f.on&(flagSuperscript|flagSubscript) != 0 {
		return script * f.size
	}
	return f.size
}

func (f format) isSpeck() bool {
	return f.on&(flagSqueezed|flagUnfilled) != 0 || f.size > 0 && f.size < smallestLegibleSize
}

// isHardToSee reports whether text, though painted, is too pale or too far from its line to count on a reader's seeing it.
func (f format) isHardToSee(background colour) bool {
	const pale, veryPale = 56, 20
	ground, ink := f.highlight.over(f.shade.over(background)), f.ink
	size, contrast := f.shownSize(), ink.distance(ground)
	if !ink.isRGB() && f.highlight.isRGB() {
		ink = black
	}
	isMurky := ink.isRGB() && ground.isRGB() && document.IsLostOn(uint32(ink), uint32(ground)) && !f.blendsInto(background)
	return isMurky || size >= document.SlightSize && size < paleSize && contrast <= pale || contrast <= veryPale || f.on&flagDisplaced != 0
}

// blendsInto reports whether the text has the colour of what is behind it, and nothing that sets it off: Word turns embossed letters white.
func (f format) blendsInto(background colour) bool {
	if f.on&flagsEdged != 0 {
		return false
	}
	background = f.highlight.over(f.shade.over(background))
	if f.ink.isRGB() {
		return f.ink.resembles(background)
	}
	// Automatic ink turns white on dark shading, but not on a dark highlight.
	return f.highlight.resembles(black)
}
