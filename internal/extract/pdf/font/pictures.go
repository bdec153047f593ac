package font

import (
	"strings"
	"unicode/utf8"
)

// symbolArea is where Windows puts the codes of a font of symbols.
const symbolArea = 0xf000

// pictures returns what the codes of a well-known font of symbols show, or nil for any other font.
func (s *source) pictures() map[rune]rune {
	name := strings.TrimSpace(s.name)
	switch {
	case strings.HasPrefix(name, "symbol") && !strings.HasPrefix(name, "symbola"):
		return symbol
	case strings.Contains(name, "dingbats") || name == "zadb":
		return dingbats
	case strings.HasPrefix(strings.NewReplacer(" ", "", "-", "").Replace(name), "wingdings2"):
		return wingdings2
	case strings.HasPrefix(name, "wingdings") && !strings.Contains(name, "3"):
		return wingdings
	}
	return nil
}

// pictured replaces a code that a font of symbols passes off as a character by what it shows.
// A symbol that is not known stays in the private use area.
func (s *source) pictured(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	table := s.pictures()
	if table == nil || size != len(text) {
		return text
	}
	if r < 0x100 && strings.HasPrefix(s.name, "wingdings") {
		r += symbolArea
	}
	if shown, ok := table[r-symbolArea]; ok {
		return string(shown)
	}
	if text == "" {
		return ""
	}
	return string(r)
}

// table reads runs of characters, each given by its first code.
func table(runs map[rune]string) map[rune]rune {
	all := map[rune]rune{}
	for code, run := range runs {
		for _, r := range run {
			all[code] = r
			code++
		}
	}
	return all
}

var (
	symbol = table(map[rune]string{
		0x20: " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
		0xa0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
		0xbf: "↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
	})
	dingbats = table(map[rune]string{
		0x20: " ", 0x33: "✓✔✕✖✗✘", 0x48: "★", 0x6c: "●❍■❏❐❑❒▲▼◆❖",
	})
	wingdings = table(map[rune]string{
		0x20: " ", 0x28: "☎", 0x2a: "✉", 0x4a: "☺", 0x4c: "☹", 0x6c: "●", 0x6e: "■☐☐☐☐", 0x75: "◆❖", 0x78: "☒", 0x9f: "•",
		0xa1: "○", 0xa7: "▪☐", 0xd8: "➢", 0xdf: "←→", 0xe8: "➔", 0xf0: "⇨", 0xfb: "✗✓☒☑",
	})
	wingdings2 = table(map[rune]string{0x20: " ", 0x4f: "✗✓☒☑☒☒", 0xa3: "☐"})
)
