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

// Calibri and Aptos join letters, such as "ti" and "ff", in glyphs that they give no character. Word then
// leaves those out of ToUnicode, or maps them to arbitrary ones, and LibreOffice may give only the first letter. Carlito has Calibri's widths.
var ligatures = map[string][]ligature{
	"calibri":             {{"ff", 583.5, ""}, {"ti", 557.1, ""}, {"tt", 634.3, ""}, {"tti", 856, "M"}, {"ft", 615.7, "D"}, {"tf", 612.3, ""}, {"ttf", 911.6, ""}, {"fft", 894.5, "@"}, {"fb", 825.2, ""}, {"fk", 754.4, ""}},
	"calibri italic":      {{"ff", 583.5, ""}, {"ti", 557.1, ""}, {"tt", 634.3, ""}, {"tti", 856, "M"}, {"ft", 611, ""}, {"tf", 612.6, ""}, {"ttf", 911.6, ""}, {"fft", 890.1, "W"}},
	"calibri bold":        {{"ff", 600.6, ""}, {"ti", 585.4, ""}, {"tt", 656.2, "N"}, {"tti", 894.5, ""}, {"ft", 635.7, ""}, {"tf", 632.8, ""}, {"ttf", 942.4, ""}, {"fft", 920.9, ""}},
	"calibri bold italic": {{"ff", 600.6, ""}, {"ti", 585.4, ""}, {"tt", 656.2, "N"}, {"tti", 894.5, ""}, {"ft", 631.3, "DH"}, {"tf", 632.8, ""}, {"ttf", 942.4, ""}, {"fft", 916.5, ""}},

	"aptos":                {{"ff", 602.5, ""}},
	"aptos italic":         {{"ff", 576.7, ""}},
	"aptos bold":           {{"ff", 670.4, ""}},
	"aptos bold italic":    {{"ff", 649.9, ""}},
	"aptos display":        {{"ff", 574.2, "V"}},
	"aptos display italic": {{"ff", 567.9, ""}},
	"aptos display bold":   {{"ff", 647.9, ""}},
	"aptos narrow":         {{"ff", 556.2, "R"}},
	"aptos narrow bold":    {{"ff", 607.4, ""}},
}

// glyphNumbers are the characters that those glyphs' numbers make, which other producers give.
const glyphNumbers = "ƟƩƫŌƞƪƯ"

// privateLigatures are the codes that Arial, Times and others of their age give to two.
var privateLigatures = map[string]string{"\uF001": "fi", "\uF002": "fl"}

// faceOf spells "aptosdisplay,bold" as "aptos display bold". Faces of other weights get no entry.
func faceOf(name string) string {
	var words []string
	name = strings.ReplaceAll(name, "carlito", "calibri")
	for _, word := range []string{"calibri", "aptos", "display", "narrow", "serif", "mono", "light", "black", "semi", "extra", "bold", "italic"} {
		if strings.Contains(name, word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// ligatureFor returns the letters of a ligature that passes for text, or "".
func (s *source) ligatureFor(text string, width float64) string {
	if len(text) > 1 && !strings.Contains(glyphNumbers, text) && !isPrivate(text) || !s.embedded() {
		return ""
	}
	if letters := privateLigatures[text]; letters != "" && s.pictures() == nil {
		return letters
	}
	for _, l := range ligatures[faceOf(s.name)] {
		if math.Abs(1000*width-l.width) < 0.9 && (text == "" || !strings.Contains(l.unless, text)) {
			return l.text
		}
	}
	return ""
}
