package document

// The marks that say how words are painted. A colour is known only by its hue, which survives any export.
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
	Painted = Slight | Small | Ruled | Boxed | Inks | Grounds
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

// The hues. Yellow takes in orange and brown.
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

// InkOf gives the mark of letters in the colour 0xRRGGBB.
func InkOf(rgb uint32) Mark {
	const nearBlack, nearWhite, leastColour = 0x55, 0xF0, 0x38
	hue, brightest := hueOf(rgb, leastColour)
	if hue == Grey && (brightest < nearBlack || brightest > nearWhite) {
		return 0
	}
	return hue.Ink()
}

// GroundOf gives the mark of words on the colour 0xRRGGBB.
func GroundOf(rgb uint32) Mark {
	const nearWhite, leastColour = 0xF6, 0x0E
	hue, brightest := hueOf(rgb, leastColour)
	if hue == Grey && brightest > nearWhite {
		return 0
	}
	return hue.Ground()
}

// hueOf takes a colour for grey unless its parts differ by leastColour.
func hueOf(rgb uint32, leastColour int) (hue Hue, brightest int) {
	r, g, b := int(rgb>>16&0xFF), int(rgb>>8&0xFF), int(rgb&0xFF)
	brightest = max(r, g, b)
	spread := brightest - min(r, g, b)
	if spread < leastColour {
		return Grey, brightest
	}
	degrees := (360 + 60*(g-b)/spread) % 360
	switch brightest {
	case g:
		degrees = 120 + 60*(b-r)/spread
	case b:
		degrees = 240 + 60*(r-g)/spread
	}
	for i, limit := range [...]int{17, 70, 170, 257, 333} {
		if degrees < limit {
			return Red + Hue(i), brightest
		}
	}
	return Red, brightest
}

// Patch is shading on a page on which no letter stands, such as an empty cell's.
type Patch struct {
	Page int
	Box  Box
	// Column counts the upright rules to its left, less one.
	Column int
	Ground Mark
}
