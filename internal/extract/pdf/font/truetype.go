package font

import (
	"slices"

	"chirograph/internal/extract/symbols"
)

// trueType reads from an embedded program which character each glyph is. Subsets often
// lack tables that a general parser insists on, so only the few that matter are looked at.
type trueType struct {
	tables map[string][]byte
	// runes maps a glyph to its characters, glyphs a character to its glyph, and codes a one-byte code to its glyph.
	runes  map[int][]rune
	glyphs map[rune]int
	// names are the glyph names that the post table spells out, read on first use.
	names []string
	codes map[byte]int
}

// uint16At, like its kin, reads zeros beyond the end.
func uint16At(b []byte, at int) int {
	if at < 0 || at+2 > len(b) {
		return 0
	}
	return int(b[at])<<8 | int(b[at+1])
}

func uint32At(b []byte, at int) int { return uint16At(b, at)<<16 | uint16At(b, at+2) }

func from(b []byte, at int) []byte { return b[min(max(at, 0), len(b)):] }

const maxSubtables = 8

func parseTrueType(data []byte) *trueType {
	t := &trueType{tables: map[string][]byte{}, runes: map[int][]rune{}, glyphs: map[rune]int{}, codes: map[byte]int{}}
	for i := range uint16At(data, 4) {
		if record := from(data, 12+16*i); len(record) >= 16 {
			body := from(data, uint32At(record, 8))
			t.tables[string(record[:4])] = body[:min(len(body), uint32At(record, 12))]
		}
	}
	maps := t.tables["cmap"]
	for i := range min(uint16At(maps, 2), maxSubtables) {
		platform, encoding := uint16At(maps, 4+8*i), uint16At(maps, 6+8*i)
		isUnicode := platform == 0 || platform == 3 && encoding != 0
		eachMapping(from(maps, uint32At(maps, 8+8*i)), func(r rune, glyph int) {
			if glyph != 0 && (isUnicode || r >= symbols.Area) && t.glyphs[r] == 0 {
				t.runes[glyph], t.glyphs[r] = append(t.runes[glyph], r), glyph
			}
			if r&^symbols.Area < 0x100 {
				t.codes[byte(r)] = glyph
			}
		})
	}
	return t
}

// eachMapping reads a cmap subtable of format 0, 4, 6 or 12.
func eachMapping(table []byte, visit func(r rune, glyph int)) {
	budget := 1 << 17 // Ranges may overlap, or claim all of Unicode.
	span := func(first, last int, glyph func(r int) int) {
		for r := first; r <= last && budget > 0; r++ {
			visit(rune(r), glyph(r))
			budget--
		}
	}
	switch uint16At(table, 0) {
	case 0:
		span(0, min(256, len(table)-6)-1, func(r int) int { return int(table[6+r]) })
	case 4:
		n := uint16At(table, 6)
		for at := 0; at < n; at += 2 {
			first, delta, offset := uint16At(table, 16+n+at), uint16At(table, 16+2*n+at), uint16At(table, 16+3*n+at)
			span(first, uint16At(table, 14+at), func(r int) int {
				if offset != 0 {
					if r = uint16At(table, 16+3*n+at+offset+2*(r-first)); r == 0 {
						return 0
					}
				}
				return (r + delta) & 0xffff
			})
		}
	case 6:
		first := uint16At(table, 6)
		span(first, first+uint16At(table, 8)-1, func(r int) int { return uint16At(table, 10+2*(r-first)) })
	case 12:
		for groups := from(table, 16); len(groups) >= 12 && budget > 0; groups = groups[12:] {
			first := uint32At(groups, 0)
			span(first, uint32At(groups, 4), func(r int) int { return uint32At(groups, 8) + r - first })
		}
	}
}

func (t *trueType) textOfCode(code byte) string {
	text := t.textOfGlyph(t.codes[code])
	if isPrivate(text) { // Subsetters number their glyphs in the symbol area, which says nothing.
		return ""
	}
	return text
}

func (t *trueType) textOfGlyph(glyph int) string {
	if runes := t.runes[glyph]; runes != nil {
		return string(slices.Min(runes))
	}
	if t.isBlank(glyph) {
		return " "
	}
	return ""
}

// outline returns a glyph's data, which is empty if it has none, and nil if the program does not say.
func (t *trueType) outline(glyph int) []byte {
	offsets, shapes := t.tables["loca"], t.tables["glyf"]
	start, end, size := 2*uint16At(offsets, 2*glyph), 2*uint16At(offsets, 2*glyph+2), 2
	if uint16At(t.tables["head"], 50) == 1 {
		start, end, size = uint32At(offsets, 4*glyph), uint32At(offsets, 4*glyph+4), 4
	}
	if len(shapes) == 0 || size*(glyph+2) > len(offsets) || start > end || end > len(shapes) {
		return nil
	}
	// A space may be a single point, or be made of another space.
	field := func(n int) int { return uint16At(shapes[:end], start+2*n) }
	if contours, left, right := field(0), field(1), field(3); contours == 0 || left == right {
		return shapes[:0]
	}
	return shapes[start:end]
}

func (t *trueType) isBlank(glyph int) bool {
	outline := t.outline(glyph)
	return glyph != 0 && outline != nil && len(outline) == 0
}

// asBar reports whether a glyph's box is much wider than high, and lies above the baseline or on it.
func (t *trueType) asBar(glyph int) (above, on bool) {
	box := from(t.outline(glyph), 2)
	edge := func(i int) int { return int(int16(uint16At(box, 2*i))) }
	isBar := len(box) >= 8 && 2*(edge(2)-edge(0)) > 5*(edge(3)-edge(1))
	return isBar && edge(1) > 0, isBar && edge(1) <= 0 && edge(3) > 0
}

// hasPictures reports whether glyphs may be drawn from something else than their outlines, as emoji are.
func (t *trueType) hasPictures() bool {
	return slices.ContainsFunc([]string{"COLR", "CBDT", "EBDT", "sbix", "SVG "}, func(tag string) bool { return t.tables[tag] != nil })
}

// textOfName returns the text of a glyph's name in the post table, or "".
func (t *trueType) textOfName(glyph int) string {
	// The names that need no spelling out have ASCII from the space on at 3.
	const version, firstASCII, lastASCII, firstSpelled = 2, 3, 97, 258
	post := t.tables["post"]
	count := uint16At(post, 32)
	if uint16At(post, 0) != version || glyph >= count {
		return ""
	}
	if t.names == nil {
		for rest := from(post, 34+2*count); len(rest) > 0 && int(rest[0]) < len(rest); rest = rest[1+int(rest[0]):] {
			t.names = append(t.names, string(rest[1:1+int(rest[0])]))
		}
	}
	switch index := uint16At(post, 34+2*glyph); {
	case index >= firstASCII && index <= lastASCII:
		return string(rune(index - firstASCII + ' '))
	case index >= firstSpelled && index-firstSpelled < len(t.names):
		return textOfName(t.names[index-firstSpelled])
	}
	return ""
}
