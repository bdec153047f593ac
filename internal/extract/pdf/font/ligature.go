package font

import (
	"math"
	"strings"
)

// ligature is a glyph that is told by its width, in thousandths of an em.
type ligature struct {
	text  string
	width float64
	// unless holds the characters that really are as wide.
	unless string
}

// Calibri joins pairs such as "ti" that Unicode has no character for, and macOS maps those
// glyphs to arbitrary characters. The widths are Carlito's, which shares Calibri's metrics.
var calibriLigatures = map[bool][]ligature{
	false: {{"ti", 557, ""}, {"tt", 634.5, ""}, {"tti", 856, "M"}, {"ft", 615.7, "D"}, {"tf", 612.3, ""}, {"ttf", 911.6, ""}},
	true:  {{"ti", 585.4, ""}, {"tt", 656.2, "N"}, {"tti", 894.5, ""}, {"ft", 635.7, ""}, {"tf", 632.8, ""}, {"ttf", 942.4, ""}},
}

// glyphNumbers are the characters that those glyphs' numbers make, which other producers give.
const glyphNumbers = "ƟƩƫŌƞƪ"

// unligated returns the letters of a ligature that passes for another character, or else text.
func (s *source) unligated(text string, width float64, bold bool) string {
	if len(text) > 1 && !strings.Contains(glyphNumbers, text) && !isPrivate(text) ||
		!strings.HasPrefix(s.name, "calibri") || strings.Contains(s.name, "light") || !s.embedded() {
		return text
	}
	for _, l := range calibriLigatures[bold] {
		if math.Abs(1000*width-l.width) < 0.9 && (text == "" || !strings.Contains(l.unless, text)) {
			return l.text
		}
	}
	return text
}
