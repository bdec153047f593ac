package document

import (
	"regexp"
	"slices"
)

// The marks that say how words are painted. A colour is known only as a legend would name it, which survives any export:
// by its hue, with Grey added if it is light. Orange is Red and Yellow.
const (
	// Slight: too small, narrow or crowded to count on its being read. Small: that, or so nearly that an export may make it so.
	Slight Mark = 1 << (16 + iota)
	Small
	// Ruled: on a page, a line is drawn close under it. Boxed: a frame is drawn round it.
	Ruled
	Boxed
	firstInk
	firstGround = firstInk << hues

	// Inks are the colours of letters other than black and white, and Grounds those of highlights and shading.
	Inks    = firstGround - firstInk
	Grounds = Inks << hues
	// Painted is all of these.
	Painted = Slight | Small | Ruled | Doubled | Boxed | Inks | Grounds
)

// Sizes in points, and shares of a letter's own width, under which type is Slight and Small.
const (
	SlightSize = 4
	SmallSize  = 5
	// A point or a minus is lost sooner, among larger figures.
	SlightSign = 5.6
	SmallSign  = 6.5

	SlightWidth = 0.36
	SmallWidth  = 0.45
	// These are how far letters may overlap, in shares of their size. A capital, as in "AV", may do so by Kerning more.
	SlightOverlap = 0.15
	SmallOverlap  = 0.11
	Kerning       = 0.07
)

// Hue is a colour as a legend would name it.
type Hue uint8

// The hues.
const (
	Grey Hue = iota
	Red
	Yellow
	Green
	Blue
	Purple
	hues = iota
)

// Hues lists them all.
var Hues = [hues]Hue{Grey, Red, Yellow, Green, Blue, Purple}

func (h Hue) String() string {
	return [hues]string{"grey", "red", "yellow", "green", "blue", "purple"}[h]
}

// Ink is the mark of letters in this hue.
func (h Hue) Ink() Mark { return firstInk << h }

// Ground is the mark of words that stand on it.
func (h Hue) Ground() Mark { return firstGround << h }

// InkOf gives the marks of letters in the colour 0xRRGGBB.
func InkOf(rgb uint32) Mark {
	const nearBlack, nearWhite, leastColour = 0x55, 0xF0, 0x38
	ink, brightest := colourOf(rgb, leastColour)
	if ink == Grey.Ink() && (brightest < nearBlack || brightest > nearWhite) {
		return 0
	}
	return ink
}

// GroundOf gives the marks of words on the colour 0xRRGGBB.
func GroundOf(rgb uint32) Mark {
	const nearWhite, leastColour = 0xF6, 0x0E
	ink, brightest := colourOf(rgb, leastColour)
	if ink == Grey.Ink() && brightest > nearWhite {
		return 0
	}
	return ink << hues
}

// colourOf gives a colour as Inks. It takes it for grey unless its parts differ by leastColour.
func colourOf(rgb uint32, leastColour int) (ink Mark, brightest int) {
	const lastOrange, leastOrange, light = 50, 0x60, 0x210
	r, g, b := int(rgb>>16&0xFF), int(rgb>>8&0xFF), int(rgb&0xFF)
	brightest = max(r, g, b)
	spread := brightest - min(r, g, b)
	if spread < leastColour {
		return Grey.Ink(), brightest
	}
	degrees := (360 + 60*(g-b)/spread) % 360
	switch brightest {
	case g:
		degrees = 120 + 60*(b-r)/spread
	case b:
		degrees = 240 + 60*(r-g)/spread
	}
	hue := Red
	if i := slices.IndexFunc([]int{17, 70, 170, 257, 333}, func(limit int) bool { return degrees < limit }); i >= 0 {
		hue += Hue(i)
	}
	switch {
	case hue == Yellow && degrees < lastOrange && spread >= leastOrange:
		return Red.Ink() | Yellow.Ink(), brightest
	case hue != Yellow && r+2*g+b > light:
		return hue.Ink() | Grey.Ink(), brightest
	}
	return hue.Ink(), brightest
}

// IsLostOn reports whether dark letters are lost on a darker ground, as the grey of much body text is under a black highlighter.
func IsLostOn(ink, ground uint32) bool {
	const darkGrey = 0x68
	return IsMurky(ground) && (IsMurky(ink) || max(ink>>16&0xFF, ink>>8&0xFF, ink&0xFF) <= darkGrey)
}

// IsMurky reports whether the colour 0xRRGGBB is nearly black, as navy is.
func IsMurky(rgb uint32) bool {
	const darkest = 0x28
	return 299*(rgb>>16&0xFF)+587*(rgb>>8&0xFF)+114*(rgb&0xFF) < 1000*darkest
}

// InkName names the colour of letters with these marks, or is "".
func (m Mark) InkName() string {
	if m&Inks == Red.Ink()|Yellow.Ink() {
		return "orange"
	}
	name := ""
	for _, hue := range Hues {
		if m&hue.Ink() == 0 {
			continue
		}
		if name != "" {
			return "light " + hue.String()
		}
		name = hue.String()
	}
	return name
}

// GroundName is InkName for what they stand on.
func (m Mark) GroundName() string { return (m & Grounds >> hues).InkName() }

var boldFace = regexp.MustCompile(`bold|black|heavy|demi\b|-medi\b|^(cm|sf)(ss)?bx`)

// IsBoldFace reports whether a typeface's name, in lower case, says that it is bold, as "arial black" does.
func IsBoldFace(name string) bool { return boldFace.MatchString(name) }

// ShadedCell is a declared cell with shading and no text.
type ShadedCell struct {
	Cell
	// Before counts the cells before it in its row. A page shows those, and not the grid that they span.
	Before int
}

// Divider is a level rule on a page, or the top or foot of some shading. It may part a table's rows.
type Divider struct {
	Page int
	Y    float32
	Extent
}

// Patch is shading on a page on which no letter stands, such as an empty cell's.
type Patch struct {
	Page int
	Box  Box
	// Column counts the upright rules to its left, less one.
	Column int
	Ground Mark
	// Black: it is that, and hides no letter.
	Black bool
}
