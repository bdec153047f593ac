// Package symbols says which signs the well-known symbol fonts draw for their codes.
// Readers must agree on that, or a ticked box would differ between a Word file and its PDF.
package symbols

// Area is where Windows puts the 256 codes of a symbol font. A sign without a known
// equivalent stays there, in the private-use area, where it equals nothing but itself.
const Area = 0xF000

// The signs of each font, by code.
var (
	Symbol = table(map[rune]string{
		0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
		0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
		0xBF: "↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
	})
	Wingdings = table(map[rune]string{
		0x20: " ", 0x28: "☎", 0x2A: "✉", 0x4A: "☺", 0x4C: "☹", 0x6C: "●❍■☐☐☐☐⬧⧫◆❖⬥☒", 0x9E: "·•▪○", 0xA4: "●", 0xA7: "▪☐",
		0xD8: "➢", 0xDF: "←→", 0xE8: "➔⬆⬇", 0xF0: "⇨", 0xFB: "✗✓☒☑",
	})
	Wingdings2 = table(map[rune]string{0x20: " ", 0x2A: "☐", 0x4F: "✗✓☒☑☒☒", 0x97: "•●○", 0xA2: "■☐"})
	Webdings   = table(map[rune]string{0x20: " ", 0x61: "✓", 0x63: "☐", 0x67: "■", 0x6E: "●", 0x72: "✗"})
	Dingbats   = table(map[rune]string{0x20: " ", 0x33: "✓✔✕✖✗✘", 0x48: "★", 0x6C: "●❍■❏❐❑❒▲▼◆❖"})
)

// table reads runs of signs, each given by its first code.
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
