package docx

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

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
	const dense = 70 // From this share on, a pattern of dots looks like one colour.
	if percent := integer(strings.TrimPrefix(n.Attr("val"), "pct"), 0); percent >= dense && percent <= 100 {
		return parseColour(n.Attr("color")).over(black).mixed(parseColour(n.Attr("fill")).over(white), colour(percent))
	}
	return unknownColour
}

// mixed returns so many hundredths of c, and the rest of the other colour.
func (c colour) mixed(other, percent colour) colour {
	sum := rgb
	for shift := 0; shift < 24; shift += 8 {
		sum |= (c>>shift&0xFF*percent + other>>shift&0xFF*(100-percent)) / 100 << shift
	}
	return sum
}

func (c colour) isRGB() bool { return c&rgb != 0 }

// over returns what shows where c is painted over another colour.
func (c colour) over(beneath colour) colour {
	if c == 0 || c == noColour {
		return beneath
	}
	return c
}

// distance is the most that the colours differ in red, green or blue, or the greatest int if either is not known.
func (c colour) distance(other colour) int {
	if !c.isRGB() || !other.isRGB() {
		return math.MaxInt
	}
	most := 0
	for shift := 0; shift < 24; shift += 8 {
		gap := int(c>>shift&0xFF) - int(other>>shift&0xFF)
		most = max(most, gap, -gap)
	}
	return most
}

func (c colour) resembles(other colour) bool {
	const tolerance = 12
	return c.distance(other) <= tolerance
}

// isDark reports whether black letters would be lost on the colour.
func (c colour) isDark() bool { return c.distance(black) < 0x50 }

var schemeColours = map[string]colour{"bg1": white, "lt1": white, "tx1": black, "dk1": black, "white": white, "black": black, "window": white, "windowText": black}

// lit applies the shade or tint that a colour's element gives it, as in "White, Darker 25%".
func (c colour) lit(n node) colour {
	const whole = 100_000
	kept := colour(min(max(integer(value(n, "lumMod"), whole), 0), whole) / 1000)
	switch {
	case !c.isRGB() || kept == 100:
		return c
	case n.Child("lumOff").Exists():
		return c.mixed(white, kept)
	}
	return c.mixed(black, kept)
}

// paintOf returns the colour of a DrawingML fill that has only one, and that one not tinted.
func paintOf(fill node) colour {
	var paint colour
	for n := range fill.Descendants() {
		if !strings.HasSuffix(n.Name(), "Clr") || n.Attr("val") == "" {
			continue
		}
		own := cmp.Or(schemeColours[n.Attr("val")], parseColour(n.Attr("val"))).lit(n)
		if paint != 0 && own != paint || hasChildren(n) && n.Name() != "srgbClr" {
			return unknownColour
		}
		paint = own
	}
	return paint.over(unknownColour)
}
